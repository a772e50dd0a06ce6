// Bounds in floats, measured from some origin.
#ifndef SORTIE_COLLISION_BOX_H
#define SORTIE_COLLISION_BOX_H

#include "base/maths.h"

typedef struct Box {
    float min[3], max[3];
} Box;

static inline Box box_empty(void) {
    return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline Box box_add(Box box, const float point[3]) {
    return (Box){{MIN(box.min[0], point[0]), MIN(box.min[1], point[1]), MIN(box.min[2], point[2])},
                 {MAX(box.max[0], point[0]), MAX(box.max[1], point[1]), MAX(box.max[2], point[2])}};
}

static inline Vec3 vec3_from_floats(const float values[3]) {
    return (Vec3){values[0], values[1], values[2]};
}

static inline void vec3_to_floats(Vec3 point, float values[3]) {
    values[0] = (float)point.x;
    values[1] = (float)point.y;
    values[2] = (float)point.z;
}

static inline sortie_bounds box_to_bounds(Box box, Vec3 origin) {
    return (sortie_bounds){vec3_add(origin, vec3_from_floats(box.min)), vec3_add(origin, vec3_from_floats(box.max))};
}

#endif
