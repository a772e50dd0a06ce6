#include "agent/vertex.h"

enum { MOST_POLYGONS_AT_VERTEX = 64 };

static const Edge *edge_from(Face face, Vec2 point) {
    const Edge *edges = face_edges(face);
    for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++) {
        Vec2 start = edge_start(face.tile, &edges[i]);
        if (start.x == point.x && start.z == point.z)
            return &edges[i];
    }
    return NULL;
}

bool srt_vertex_is_on_wall(const Costs *costs, Face face, Vec2 point) {
    Face around = face;
    for (int i = 0; i < MOST_POLYGONS_AT_VERTEX; i++) {
        const Edge *edge = edge_from(around, point);
        if (!edge)
            return false;
        around = costs_face_across(costs, around, edge);
        if (!around.tile)
            return true;
        if (face_equal(around, face))
            break;
    }
    return false;
}
