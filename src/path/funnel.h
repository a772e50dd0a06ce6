// String pulling: the shortest line through a corridor, seen from above.
#ifndef SORTIE_PATH_FUNNEL_H
#define SORTIE_PATH_FUNNEL_H

#include "path/corridor.h"

typedef enum CornerKind {
    CORNER_LEFT,  // the line turns left, round a vertex on its left
    CORNER_RIGHT, // and the reverse
    CORNER_LINK,  // the start of the crossing of its step
    CORNER_END,
} CornerKind;

typedef struct Corner {
    Vec2 point;
    uint32_t step; // the last one whose polygon holds the point before the line moves on
    CornerKind kind;
} Corner;

// Writes the corners after `from`, which lies in the first step, and returns how many: at least one. It stops when
// `capacity` is used up, at the first link, or at `to`, which lies in the last step; `step_count` corners are always
// enough. With less capacity, it reads only as many steps as it needs. Steps without a crossing must be followed by a
// neighbour.
uint32_t srt_funnel_pull(const Step *steps, uint32_t step_count, Vec2 from, Vec2 to, Corner *corners,
                         uint32_t capacity);

// The opening between two polygons, as seen by one who leaves `from`.
typedef struct Gate {
    Vec2 left, right;
} Gate;

// False if they are not neighbours. Where they share several edges in a row, the gate spans them all.
bool srt_funnel_gate(Face from, Face to, Gate *gate);

#endif
