// The state of an exact search, shared by its geometry (exact_sight.c) and its main loop (exact.c).
#ifndef SORTIE_PATH_EXACT_STATE_H
#define SORTIE_PATH_EXACT_STATE_H

#include "path/exact.h"
#include "path/nearest.h"

#define NO_INDEX UINT32_MAX

// A point from which the path runs straight: the start, a wall's corner, or the far end of a link.
typedef struct Root {
    Vec3 point;
    double length, flat_length;             // from the start; the second is seen from above
    double least_length, least_flat_length; // of all the ways found to this point so far
    bool beaten;                            // by a later root at the same point
} Root;

// The directions between two rays from a root. A zero ray sets no bound.
typedef struct Cone {
    Vec2 right, left;
} Cone;

// One polygon of one way from the start.
typedef struct Visit {
    Face face;
    const Crossing *crossing; // the link that led here, if one did
    uint32_t previous;
} Visit;

typedef enum NodeKind {
    NODE_CONE,       // enters the polygon through `edge`
    NODE_TURN_LEFT,  // turns round the corner at the start of `edge`; both rays are the direction of arrival
    NODE_TURN_RIGHT, // and the other way
    NODE_LANDING,    // looks all round from the start or a link's end
    NODE_GOAL,
} NodeKind;

typedef struct Node {
    Cone cone;
    uint32_t root, visit;
    uint8_t kind, edge;
} Node;

typedef struct Exact {
    sortie_search *search;
    const Costs *costs;
    Place goal;
    ARRAY(Root) roots;
    ARRAY(Visit) visits;
    ARRAY(Node) nodes;
    ARRAY(uint32_t) landed; // visits to the polygons that touch the landing being expanded
    uint64_t held;          // the best key made by the last expansion, kept off the heap as it is often the next
    double bound;           // the length of the shortest whole path so far
    bool out_of_memory;

    // The best end for a search that runs out of budget, among the first `judged` visits.
    Nearest nearest;
    uint32_t nearest_visit, judged;
} Exact;

#define NO_KEY UINT64_MAX

// Returns NO_INDEX when memory runs out.
static inline uint32_t exact_visit(Exact *exact, Face face, const Crossing *crossing, uint32_t previous) {
    if (ARRAY_PUSH(exact->search->host, exact->visits, (Visit){face, crossing, previous}))
        return exact->visits.count - 1;
    exact->out_of_memory = true;
    return NO_INDEX;
}

// `estimate` is no more than the length of any path through the node.
static inline void exact_queue(Exact *exact, Node node, double estimate) {
    const sortie_host *host = exact->search->host;
    uint64_t key = sort_key((float)estimate, exact->nodes.count), other = MAX(key, exact->held);
    exact->held = MIN(key, exact->held);
    if (!ARRAY_PUSH(host, exact->nodes, node) || (other != NO_KEY && !heap_push(host, &exact->search->heap, other)))
        exact->out_of_memory = true;
}

// Queues all that the node's root sees next.
void srt_exact_expand(Exact *exact, Node node);

#endif
