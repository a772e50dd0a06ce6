// Splitting a tile's border edges where its seams ask for it.
#include "base/error.h"
#include "map/stitch.h"

#include <string.h>

// One of the tile's own border edges, as it is being split.
typedef struct Split {
    Face face;
    uint32_t edge;
    Side side;
    float from, to; // along the border
    float reached;
} Split;

// Of the stitches on the edge that lie ahead, the nearest.
static const Stitch *next_stitch(const Stitcher *stitcher, const Seam *seam, const Split *split) {
    const Stitch *next = NULL;
    bool rising = split->from < split->to;
    for (uint32_t index = seam->first; index < seam->first + seam->count; index++) {
        const Stitch *stitch = &stitcher->stitches.items[index];
        if (stitch->edges[seam_half(split->side)] != split->edge)
            continue;
        bool ahead = rising ? stitch->low >= split->reached : stitch->high <= split->reached;
        if (ahead && (!next || (stitch->low < next->low) == rising))
            next = stitch;
    }
    return next;
}

static bool push_edge(Stitcher *stitcher, Edge edge, bool added) {
    const sortie_host *host = &stitcher->map->host;
    return (!added || ARRAY_PUSH(host, stitcher->added, stitcher->edges.count)) &&
           ARRAY_PUSH(host, stitcher->edges, edge);
}

static bool push_piece(Stitcher *stitcher, Split *split, float end, uint16_t neighbour) {
    if (end == split->reached)
        return true;
    const Tile *tile = split->face.tile;
    Edge piece = tile->edges[split->edge];
    piece.neighbour = neighbour;
    bool added = split->reached != split->from;
    if (added) {
        *(split->side == SIDE_WEST || split->side == SIDE_EAST ? &piece.z : &piece.x) = split->reached;
        piece.y = (float)(srt_face_height(split->face, edge_start(tile, &piece)) - tile->origin.y);
    }
    split->reached = end;
    return push_edge(stitcher, piece, added);
}

static bool split_edge(Stitcher *stitcher, Face face, uint32_t edge, const Seam *seam) {
    const Edge *start = &face.tile->edges[edge], *end = own_edge_end(face.tile, face_polygon(face), edge);
    Side side = start->side;
    float from = border_position(start, side), to = border_position(end, side);
    if (from == to)
        return push_edge(stitcher, *start, false);
    Split split = {face, edge, side, from, to, from};
    for (const Stitch *stitch; split.reached != to && (stitch = next_stitch(stitcher, seam, &split));)
        if (!push_piece(stitcher, &split, from < to ? stitch->low : stitch->high, NO_POLYGON) ||
            !push_piece(stitcher, &split, from < to ? stitch->high : stitch->low, stitch->polygons[!seam_half(side)]))
            return false;
    return push_piece(stitcher, &split, to, NO_POLYGON);
}

static bool sew_polygon(Stitcher *stitcher, Face face, const Seam seams[SIDE_COUNT]) {
    const Polygon *polygon = face_polygon(face);
    for (uint32_t index = polygon->first_edge; index < polygon->first_edge + polygon->edge_count; index++) {
        const Edge *edge = &face.tile->edges[index];
        const Seam *seam = &seams[edge->side];
        bool added = edge_is_added(face.tile, index);
        if (seam->renewed ? !added && !split_edge(stitcher, face, index, seam) : !push_edge(stitcher, *edge, added))
            return false;
    }
    return true;
}

static sortie_status copy_mesh(const Stitcher *stitcher, Mesh *mesh, sortie_error *error) {
    uint32_t polygon_count = stitcher->polygons.count, edge_count = stitcher->edges.count;
    Polygon *polygons = srt_allocate(&stitcher->map->host, mesh_size(polygon_count, edge_count), 1);
    if (!polygons)
        return FAIL_MEMORY(error);
    mesh->polygons = memcpy(polygons, stitcher->polygons.items, polygon_count * sizeof(Polygon));
    mesh->edges = memcpy(polygons + polygon_count, stitcher->edges.items, edge_count * sizeof(Edge));
    mesh->added = memset(mesh->edges + edge_count, 0, (edge_count + 7) / 8);
    mesh->edge_count = edge_count;
    for (uint32_t index = 0; index < stitcher->added.count; index++)
        mesh->added[stitcher->added.items[index] / 8] |= (uint8_t)(1 << stitcher->added.items[index] % 8);
    return SORTIE_OK;
}

sortie_status srt_mesh_sew(Stitcher *stitcher, const Tile *tile, const Seam seams[SIDE_COUNT], Mesh *mesh,
                           sortie_error *error) {
    stitcher->edges.count = stitcher->added.count = 0;
    if (!ARRAY_RESIZE(&stitcher->map->host, stitcher->polygons, tile->polygon_count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < tile->polygon_count; index++) {
        uint32_t first = stitcher->edges.count;
        if (!sew_polygon(stitcher, (Face){tile, index}, seams))
            return FAIL_MEMORY(error);
        if (stitcher->edges.count - first > MAX_CORNERS)
            return FAIL(error, SORTIE_ERROR_LIMIT,
                        "a polygon near (%g, %g) would need over %d corners to meet the next tile, where too many "
                        "volumes or faces end on the border; join them, or use a smaller cell",
                        tile->origin.x, tile->origin.z, MAX_CORNERS);
        const Polygon *own = &tile->polygons[index];
        uint8_t count = (uint8_t)(stitcher->edges.count - first);
        bool has_links = tile->added && own->has_links; // a draft's flags mean nothing
        stitcher->polygons.items[index] = (Polygon){first, own->areas, own->sheet, count, has_links};
    }
    return copy_mesh(stitcher, mesh, error);
}
