// Rooms, and the doorways, windows and pinch points between them.
//
// Polygons run through doorways as readily as they stop at them, so a grid first cuts them into small parcels. Each
// border between two parcels gets a level: the greatest distance from any wall along it. The parcels are then flooded
// from the highest level down. Two pools that meet become one, unless they meet well under the peak of each: then they
// are rooms, and the place is a passage. Rays tell the rest.
//
// A layout is scratch: it points into the map, and goes into no snapshot. Copy the passages that you mean to keep.
#ifndef SORTIE_TACTICS_LAYOUT_LAYOUT_H
#define SORTIE_TACTICS_LAYOUT_LAYOUT_H

#include <sortie/layout.h>

#include "agent/archive.h"
#include "agent/terrain.h"
#include "base/heap.h"
#include "collision/volume.h"

typedef struct Tactics Tactics;

#define NO_ROOM SORTIE_NO_ROOM
#define NO_INDEX UINT32_MAX

enum { ROOF_SAMPLES = 9, NEAR_WALLS = 8, MOST_PARCEL_CORNERS = MAX_CORNERS + 4 };

typedef struct Room {
    Vec3 centre;
    float width, area;
    bool roofed, partial;
    sortie_volume volume;
    uint32_t sample_count;
    Vec3 samples[ROOF_SAMPLES]; // an even choice of its ground
    uint64_t ranks[ROOF_SAMPLES];
} Room;

// The fields are those of sortie_passage.
typedef struct Passage {
    sortie_passage_kind kind;
    sortie_volume volume;
    Vec3 position;
    Vec2 direction;
    float width;
    uint32_t rooms[2];
    Vec3 stands[2];
} Passage;

// The part of a polygon that lies in one square of the grid.
typedef struct Parcel {
    Face face;
    int32_t column, row;
    Vec3 centre;
    float area;
    float peak;            // its highest level; while flooding, the highest of the pool that it heads
    float wall_distance;   // from its centre to
    uint32_t nearest_wall; // or NO_INDEX
    uint32_t first_border;
    uint32_t room;
    const Volume *volume; // the authored room that holds it, or null
    bool at_bounds;
    uint8_t wall_count;
    uint32_t walls[NEAR_WALLS]; // those that may be the nearest to some part of it
} Parcel;

typedef struct Border {
    Vec2 from, to;
    uint32_t parcels[2];
    uint32_t next[2]; // among the borders of each
    float level;      // with the body's radius, so that it is half of the true width
    float along;      // where it is highest, from 0 to 1
} Border;

typedef struct Rim {
    Face face; // on its left
    Vec2 from, to;
    float girth; // the length of the whole outline that it is part of
} Rim;

// The highest point of a gap between two pools.
typedef struct Saddle {
    Vec3 position;
    float level;
} Saddle;

// A zeroed one is empty.
typedef struct Layout {
    ARRAY(Room) rooms;
    ARRAY(Passage) passages;

    sortie_layout_settings settings;
    ARRAY(Parcel) parcels;
    Table parcel_indices;
    ARRAY(Border) borders;
    ARRAY(Rim) walls;
    Table wall_ends;
    ARRAY(Saddle) saddles;
    ARRAY(Face) faces;
    ARRAY(const Volume *) markup;
    ARRAY(uint32_t) pools;
    Heap keys;
} Layout;

// The game's last survey.
typedef struct Surveyed {
    Layout layout;
    sortie_terrain terrain; // null before the first
    uint64_t revision;      // the map's
} Surveyed;

// Analyses all floors within the bounds; `settings` may be null. While the game owes casts the outcome is pending, and
// the layout empty; the same call finishes it in a later step. A lack of memory is noted in the crowd, and is pending
// too.
sortie_outcome srt_layout_survey(Tactics *tactics, const Terrain *terrain, sortie_bounds bounds,
                                 const sortie_layout_settings *settings, Layout *layout);
void srt_layout_release(const sortie_host *host, Layout *layout);
sortie_status srt_layout_check_settings(const sortie_layout_settings *settings, sortie_error *error);

// The place may lack a face. These give NO_ROOM and NO_INDEX beyond the survey.
uint32_t srt_layout_room_at(const Layout *layout, Place place);
uint32_t srt_layout_parcel_at(const Layout *layout, Place place);

static inline bool passage_serves(const Passage *passage, uint32_t room) {
    return passage->rooms[0] == room || passage->rooms[1] == room;
}

static inline Passage passage_reversed(Passage passage) {
    Passage reversed = passage;
    reversed.direction = vec2_scale(passage.direction, -1);
    for (int side = 0; side < 2; side++) {
        reversed.rooms[side] = passage.rooms[1 - side];
        reversed.stands[side] = passage.stands[1 - side];
    }
    return reversed;
}

// As seen from a room that it serves: stands[0] is inside, and stands[1] outside.
static inline Passage passage_out_of(Passage passage, uint32_t room) {
    return passage.rooms[0] == room ? passage : passage_reversed(passage);
}

// exits.c: see sortie_layout_get_exits.
typedef void PassageVisitor(void *user, const Passage *passage);
void srt_layout_visit_exits(Tactics *tactics, const Terrain *terrain, const Layout *layout, Place from, double range,
                            PassageVisitor *visit, void *user);

// Returns the number of corners.
uint32_t srt_parcel_outline(const Layout *layout, const Parcel *parcel, Vec2 corners[MOST_PARCEL_CORNERS]);

#endif
