// With a two-sided material an object that is inside out looks right in every editor, so such objects get shipped. They
// show by the volume under their faces, which is negative; so is that of a sheet that faces down. A room that faces
// inward cannot be told from them, so faces are only ever turned up: its floor stays, and its roof becomes ground too.
#include "tools/loading.h"

#include "tools/vectors.h"

// Volume is measured down to this far under the lowest corner, so that a level sheet has some.
static const double base_depth = 0.01;

// Relative to the placement's position.
static sortie_triangle placed_triangle(const WeldedMesh *mesh, uint32_t index, const sortie_placement *placement) {
    sortie_triangle triangle = {0};
    for (size_t corner = 0; corner < 3; corner++) {
        const float *vertex = &mesh->vertices[3 * (size_t)mesh->indices[3 * (size_t)index + corner]];
        triangle.corners[corner] = transform_direction(placement, (sortie_vec3){vertex[0], vertex[1], vertex[2]});
    }
    return triangle;
}

// -1 for a mirror, whose triangles the library winds the other way; else 1.
static double handedness_of(const sortie_placement *placement) {
    const sortie_vec3 *axes = placement->axes;
    sortie_vec3 normal = triangle_area_vector(&(sortie_triangle){.corners = {{0, 0, 0}, axes[0], axes[1]}});
    return normal.x * axes[2].x + normal.y * axes[2].y + normal.z * axes[2].z < 0 ? -1 : 1;
}

Orientation orientation_start(void) {
    return (Orientation){.lowest = INFINITY};
}

void orientation_add(Orientation *orientation, const WeldedMesh *mesh, const sortie_placement *placement) {
    double handedness = handedness_of(placement);
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        sortie_triangle triangle = placed_triangle(mesh, index, placement);
        const sortie_vec3 *corners = triangle.corners;
        double area = handedness * triangle_area_vector(&triangle).y;
        orientation->upward_area += area;
        orientation->moment += area * (corners[0].y + corners[1].y + corners[2].y) / 3;
        orientation->lowest = fmin(orientation->lowest, fmin(corners[0].y, fmin(corners[1].y, corners[2].y)));
    }
}

bool orientation_is_inverted(const Orientation *orientation) {
    return isfinite(orientation->lowest) &&
           orientation->moment < orientation->upward_area * (orientation->lowest - base_depth);
}

uint32_t *turn_faces_up(const WeldedMesh *mesh, const sortie_placement *placement) {
    double handedness = handedness_of(placement);
    uint32_t *indices = memory_allocate(mesh->triangle_count, 3 * sizeof *indices);
    for (uint32_t index = 0; index < mesh->triangle_count; index++) {
        sortie_triangle triangle = placed_triangle(mesh, index, placement);
        bool faces_down = handedness * triangle_area_vector(&triangle).y < 0;
        for (size_t corner = 0, first = 3 * (size_t)index; corner < 3; corner++)
            indices[first + corner] = mesh->indices[first + (faces_down ? 2 - corner : corner)];
    }
    return indices;
}
