// One placed shape, as the baker and the ray tree read it. Its triangles never change once it is added.
#ifndef SORTIE_COLLISION_SHAPE_H
#define SORTIE_COLLISION_SHAPE_H

#include <sortie/collision.h>

#include "base/maths.h"

#include <stddef.h>

typedef struct Shape {
    uint64_t id, user;
    uint64_t memory_bytes;
    uint64_t supplied_for;       // the tag of the one tile that it belongs to, or zero
    long shares;                 // the geometry's, and those of rebuilds that read it
    struct Shape *next_departed; // see history.h
    Vec3 origin;
    sortie_bounds bounds;
    float *vertices;     // x, y, z from `origin`, with the placement's axes applied
    uint32_t *indices;   // null for a heightmap, whose triangles follow from `columns`
    uint16_t *materials; // one for each triangle, or null
    uint32_t vertex_count, triangle_count;
    uint32_t columns;
    uint32_t navmesh; // if not zero, it is finished ground for the maps of this tag, and nothing to any other
    uint32_t areas;   // of that ground
    uint16_t material;
    bool mirrored; // a heightmap whose triangles must be turned over
    bool solid;    // closed and convex, with nothing inside
    bool navigation_only;
    bool of_level; // it was there before the game began
} Shape;

// The triangle's vertex numbers, counter-clockwise seen from outside.
static inline void shape_triangle(const Shape *shape, uint32_t triangle, uint32_t corners[3]) {
    if (shape->indices) {
        for (size_t corner = 0; corner < 3; corner++)
            corners[corner] = shape->indices[3 * (size_t)triangle + corner];
        return;
    }
    uint32_t square = triangle / 2, first = square + square / (shape->columns - 1);
    bool swapped = (triangle & 1) != shape->mirrored;
    corners[0] = triangle & 1 ? first + shape->columns + 1 : first;
    corners[1] = swapped ? first + 1 : first + shape->columns;
    corners[2] = swapped ? first + shape->columns : first + 1;
}

static inline Vec3 shape_vertex(const Shape *shape, uint32_t vertex) {
    const float *offset = shape->vertices + 3 * (size_t)vertex;
    return vec3_add(shape->origin, (Vec3){offset[0], offset[1], offset[2]});
}

static inline void shape_corners(const Shape *shape, uint32_t triangle, Vec3 corners[3]) {
    uint32_t vertices[3];
    shape_triangle(shape, triangle, vertices);
    for (size_t corner = 0; corner < 3; corner++)
        corners[corner] = shape_vertex(shape, vertices[corner]);
}

// Judged by the triangle's bounds.
static inline bool shape_triangle_touches(const Shape *shape, uint32_t triangle, sortie_bounds box) {
    Vec3 corners[3];
    shape_corners(shape, triangle, corners);
    return bounds_overlap(bounds_add(bounds_add((sortie_bounds){corners[0], corners[0]}, corners[1]), corners[2]), box);
}

static inline uint16_t shape_material(const Shape *shape, uint32_t triangle) {
    return shape->materials ? shape->materials[triangle] : shape->material;
}

#endif
