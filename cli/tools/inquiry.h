// Running a position query in a scene that is set up for it, for `sortie query` and `sortie image`.
#ifndef SORTIE_TOOLS_INQUIRY_H
#define SORTIE_TOOLS_INQUIRY_H

#include "config/queries.h"
#include "tools/map_source.h"
#include "tools/picture.h"

#define NO_CANDIDATE UINT32_MAX

// A scene, as flags give it.
typedef struct SceneOptions {
    const char *query; // null if none is asked for
    OptionalPosition npc, target, point, zone;
    bool crouching;
    double zone_radius;
    float least_range, most_range;
    PositionList allies, candidates;
} SceneOptions;

extern const Option scene_option_table[];

SceneOptions scene_options_default(void);
void scene_options_release(SceneOptions *options);

// The scene points into the options.
bool scene_options_read(const SceneOptions *options, QueryScene *scene, Failure *failure);

// A world with the map's queries, and the last result. It starts zeroed.
typedef struct Inquiry {
    sortie_world *world;
    sortie_terrain terrain;
    const MapSource *source;
    LIST(sortie_agent) agents;

    sortie_choice choice;
    LIST(sortie_candidate) candidates;
    uint32_t first;     // of those of the last query that ran, which is a fallback unless this is 0
    sortie_query query; // that one
    uint32_t rays;      // that the choice took, without those for explaining it
} Inquiry;

bool inquiry_open(Inquiry *inquiry, const MapSource *source, Failure *failure);
void inquiry_close(Inquiry *inquiry);
bool inquiry_run(Inquiry *inquiry, const QueryScene *scene, Failure *failure);

// The candidate of the last query that stands for a spot, or NO_CANDIDATE if none is near.
uint32_t inquiry_find(const Inquiry *inquiry, sortie_vec3 spot);

// Its own name, or else its measure's.
const char *test_get_name(const sortie_test *test);

// The test that rejected it, "unreachable" or "claimed"; null if nothing did.
const char *inquiry_get_rejecter(const Inquiry *inquiry, const sortie_candidate *candidate);

// Release each set's markers with free().
enum { INQUIRY_MARKER_SETS = 10 };
void inquiry_mark(const Inquiry *inquiry, const QueryScene *scene, MarkerSet sets[INQUIRY_MARKER_SETS]);

#endif
