// The search through the overlay. Costs climb from the patch at each end toward the top, with no heap. The cheapest
// node that both climbs reach is where the way turns over, and its arcs are then unpacked into polygons.
#ifndef SORTIE_PATH_CLIMB_H
#define SORTIE_PATH_CLIMB_H

#include "path/overlay.h"
#include "path/search.h"

// One cell on the way up from an end.
typedef struct Rung {
    const Cell *cell;
    uint32_t first_cost; // in the climb's costs, of one for each of the cell's nodes
} Rung;

typedef struct Ladder {
    ARRAY(Rung) rungs;
    uint32_t first_seed; // in the climb's costs, of those between the end itself and its patch's nodes
    Heading heading;     // inward at the goal, where costs are those of getting there
} Ladder;

// An arc of a cell, in a list that runs from the start to the goal.
typedef struct Arc {
    const Cell *cell;
    uint32_t next;
    uint16_t from, to;
    const uint8_t *via; // its entry in the cell, while it is being unpacked
} Arc;

// An arc on its way down into a child, and the numbers that its nodes have there.
typedef struct Sinking {
    const uint16_t *below;
    uint32_t arc;
} Sinking;

// The best way so far to a rim node of a top cell, from inside that cell.
typedef struct TopLabel {
    float cost;
    uint32_t parent; // the side at which that way left the top before; NO_PARTNER in the start's own
    bool open;
} TopLabel;

typedef struct Climb {
    Ladder start, goal;
    ARRAY(float) room;
    float *costs; // in `room`
    Stops stops;
    ARRAY(Arc) arcs;
    ARRAY(uint32_t) queue;
    ARRAY(Sinking) sinking;
    ARRAY(TopLabel) labels;
    float cost;    // of the way found, from stop to stop; infinite if there is none
    uint32_t work; // in units of about one node of a plain search
} Climb;

// All are false when memory runs out. The filter's overlay must be current and usable.

// Lays out both climbs, and sets `work` to what they will take.
bool srt_climb_prepare(const sortie_host *host, const Overlay *overlay, Climb *climb, Face from, Face to);

// Sets `cost`, and `route` if there is a way. A search among the tops adds to `work`.
bool srt_climb_run(sortie_search *search, const sortie_filter *filter, Climb *climb, Place from, Place to,
                   Corridor *route);

void srt_climb_release(const sortie_host *host, Climb *climb);

static inline Rung ladder_top(const Ladder *ladder) {
    return ladder->rungs.items[ladder->rungs.count - 1];
}

// Looks for a way cheaper than `climb->cost` that leaves the start's top. If there is one, it lowers the cost and sets
// `last` to the side by which that way leaves the last top but one; the labels lead back from there.
bool srt_climb_across_tops(sortie_search *search, const sortie_filter *filter, Climb *climb, Vec2 goal, uint32_t *last);

// Turns the arcs, from the first along their list, into the polygons that they cross, and appends those.
bool srt_climb_unpack(const sortie_host *host, Climb *climb, uint32_t first_arc, Corridor *route);

#define NO_ARC UINT32_MAX

// The link that a way takes if it leaves a patch's polygon by this node, or null.
static inline const Crossing *patch_exit(const Cell *patch, Face face, uint32_t node) {
    return patch->below[node] == NO_NODE ? NULL : srt_face_exits(face).first + patch->below[node];
}

#endif
