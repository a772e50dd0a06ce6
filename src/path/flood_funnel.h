// The funnels of a flood. They share one tree of taut lines from the start, so each takes constant room (Guibas,
// Hershberger, Leven, Sharir and Tarjan, 1987), and the way to any point is measured along a pulled string.
#ifndef SORTIE_PATH_FLOOD_FUNNEL_H
#define SORTIE_PATH_FLOOD_FUNNEL_H

#include "base/array.h"
#include "base/maths.h"

#define NO_BOUNDARY UINT32_MAX
#define IN_LINE_METRES 1e-5

// The end of a taut line: a vertex, the start, or where a link lands.
typedef struct Bend {
    Vec3 point;
    double length, cost;
    uint32_t parent;   // an earlier bend; unused where a funnel starts afresh
    uint32_t boundary; // the last one crossed on the way
} Bend;

// An edge at which the ground's areas change.
typedef struct Boundary {
    Vec2 from, to;
    double price_before, entry_cost;
    uint32_t previous;
} Boundary;

typedef struct FunnelTree {
    ARRAY(Bend) bends;
    ARRAY(Boundary) boundaries;
} FunnelTree;

// One way into a polygon: the bends at the ends of the edge that it enters by, and the last that their lines share.
typedef struct Funnel {
    uint32_t left, right, apex;
    uint32_t boundary;
    double price; // of a metre in the polygon
} Funnel;

static inline uint32_t funnel_apex(const FunnelTree *tree, uint32_t left, uint32_t right) {
    while (left != right)
        if (left > right)
            left = tree->bends.items[left].parent;
        else
            right = tree->bends.items[right].parent;
    return left;
}

// `hand` is 1 for a turn to the left, and -1 for one to the right. A point in line but for rounding makes no turn: it
// may lie short of the bend. Nor does a vertex that the start stands on, whose direction means nothing.
static inline bool funnel_turns_at(const Bend *bends, uint32_t at, Vec2 point, double hand) {
    Vec2 from = vec2_of(bends[bends[at].parent].point), to = vec2_of(bends[at].point);
    double span = fabs(to.x - from.x) + fabs(to.z - from.z);
    return span > IN_LINE_METRES && hand * vec2_side(from, to, point) > IN_LINE_METRES * span;
}

// The last bend on the way to `point`.
static inline uint32_t funnel_tangent(const FunnelTree *tree, const Funnel *funnel, Vec2 point) {
    const Bend *bends = tree->bends.items;
    for (uint32_t at = funnel->left; at != funnel->apex; at = bends[at].parent)
        if (funnel_turns_at(bends, at, point, 1))
            return at;
    for (uint32_t at = funnel->right; at != funnel->apex; at = bends[at].parent)
        if (funnel_turns_at(bends, at, point, -1))
            return at;
    return funnel->apex;
}

// How far along a line. One that runs along the boundary crosses it at the end that costs less.
static inline double boundary_crossed_at(const Boundary *boundary, Vec2 from, Vec2 to, double price_beyond) {
    double before = vec2_side(boundary->from, boundary->to, from), beyond = vec2_side(boundary->from, boundary->to, to);
    if (before - beyond > IN_LINE_METRES * vec2_distance(boundary->from, boundary->to))
        return before / (before - beyond);
    double first = vec2_project(from, to, boundary->from), second = vec2_project(from, to, boundary->to);
    return boundary->price_before < price_beyond ? MAX(first, second) : MIN(first, second);
}

// The taut line to a point in the funnel's polygon. Each stretch of it pays the price of the ground that it crosses.
static inline Bend funnel_reach(const FunnelTree *tree, const Funnel *funnel, Vec3 point) {
    uint32_t parent = funnel_tangent(tree, funnel, vec2_of(point));
    const Bend *last = &tree->bends.items[parent];
    double length = vec3_distance(last->point, point), cost = last->cost, price = funnel->price, unpaid = 1;
    for (uint32_t at = funnel->boundary; at != last->boundary; at = tree->boundaries.items[at].previous) {
        const Boundary *boundary = &tree->boundaries.items[at];
        double share = boundary_crossed_at(boundary, vec2_of(last->point), vec2_of(point), price);
        double crossed = CLAMP(share, 0.0, unpaid);
        cost += price * (unpaid - crossed) * length + boundary->entry_cost;
        price = boundary->price_before;
        unpaid = crossed;
    }
    return (Bend){point, last->length + length, cost + price * unpaid * length, parent, funnel->boundary};
}

#endif
