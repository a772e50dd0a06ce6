// Generating links, a tile at a time.
//
// Rays fan out from every wall of the mesh, and each piece of ground that one meets, level or lower, is a candidate
// (probe.c). Candidates are taken shortest first, and one is kept if walking and the links kept so far make a long way
// round (detour.c) and the body fits along some arc (clearance.c). That is the greedy spanner of Althöfer and others
// (1993), so whatever the candidates would join stays joined. Like neighbours then become the lanes of one link
// (tile_links.c). Only the higher end probes: the way up is the same arc backward.
//
// A tile's links depend on the ground and geometry around it, and on no other link, so tiles may go in any order.
#ifndef SORTIE_BAKE_LINKS_LEAP_H
#define SORTIE_BAKE_LINKS_LEAP_H

#include "collision/cast.h"
#include "map/map.h"

// A body's abilities as distances between points of its mesh, in metres.
typedef struct Limits {
    sortie_abilities abilities;
    Capsule body;
    double step;       // the body's climb: ends this near in height are level
    double slack;      // by which stored heights may be out
    double ankle;      // how far a standing capsule is lifted, to clear the steepest ground
    double margin;     // from the mesh to the rim of a ledge, at most
    double nearest;    // landing that clears the rim
    double close;      // the longest climb or plain drop
    double vault_span; // the longest vault
    double longest;    // of all
    int32_t rings;     // of tiles around its own that a tile's links depend on
} Limits;

Limits srt_limits_of(const sortie_map *map);

typedef struct Leap {
    Place from, to;
    uint32_t wall; // the edge that it starts at, among its tile's
    bool between;  // it lies between the evenly spaced lanes that are tried first
    bool invited;
    bool forward, backward; // the directions that the body manages
    bool kept;
    uint8_t kind, return_kind, form;
    float height;
} Leap;

typedef ARRAY(Leap) Leaps;

static inline double leap_span(const Leap *leap) {
    return vec2_distance(vec2_of(leap->from.position), vec2_of(leap->to.position));
}

static inline double leap_depth(const Leap *leap) {
    return leap->from.position.y - leap->to.position.y;
}

#endif
