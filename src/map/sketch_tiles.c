// A polygon meets the ground only at its corners, so it is halved along a grid until its pieces hug the stored heights.
#include "map/sketch.h"

enum { MOST_HALVINGS = 10 };
static const double HUG = 0.08;      // metres that a drawing may stray from the ground
static const double LEAST_PIECE = 1; // metres
static const double MOST_PIECE = 7;  // a longer one may hide a bump between the points that are tested
static const double GROUND_OPACITY = 0.5;
#define PLAIN_GROUND 0x24647AFFU

typedef struct Piece {
    uint32_t count;
    Vec3 corners[MAX_CORNERS + MOST_HALVINGS];
} Piece;

static Vec3 on_ground(Face face, Vec3 point) {
    return vec3_of(vec2_of(point), srt_face_height(face, vec2_of(point)));
}

static bool strays(Face face, Vec3 from, Vec3 to) {
    double length = vec2_distance(vec2_of(from), vec2_of(to));
    Vec3 middle = vec3_lerp(from, to, 0.5);
    return face_polygon(face)->sheet != NO_SHEET && length > LEAST_PIECE &&
           (length > MOST_PIECE || fabs(on_ground(face, middle).y - middle.y) > HUG);
}

static bool piece_strays(Face face, const Piece *piece) {
    for (uint32_t index = 1; index < piece->count; index++)
        if (strays(face, piece->corners[0], piece->corners[index]) ||
            strays(face, piece->corners[index - 1], piece->corners[index]))
            return true;
    return false;
}

static void take_half(Face face, const Piece *piece, uint32_t axis, double cut, double sign, Piece *half) {
    half->count = 0;
    for (uint32_t index = 0; index < piece->count && half->count + 2 <= COUNT_OF(half->corners); index++) {
        Vec3 corner = piece->corners[index], next = piece->corners[corner_after(index, piece->count)];
        double here = sign * (vec3_axis(corner, axis) - cut), there = sign * (vec3_axis(next, axis) - cut);
        if (here >= 0)
            half->corners[half->count++] = corner;
        if (here * there < 0)
            half->corners[half->count++] = on_ground(face, vec3_lerp(corner, next, here / (here - there)));
    }
}

// The piece lies within the cell.
static void drape(sortie_sketch *sketch, Face face, const Piece *piece, sortie_bounds cell, uint32_t halvings) {
    if (halvings == MOST_HALVINGS || !piece_strays(face, piece)) {
        for (uint32_t index = 2; index < piece->count; index++) {
            srt_sketch_point(sketch, piece->corners[0]);
            srt_sketch_point(sketch, piece->corners[index - 1]);
            srt_sketch_point(sketch, piece->corners[index]);
        }
        return;
    }
    uint32_t axis = halvings % 2 ? 2 : 0;
    double cut = (vec3_axis(cell.min, axis) + vec3_axis(cell.max, axis)) / 2;
    Piece half;
    take_half(face, piece, axis, cut, -1, &half);
    drape(sketch, face, &half, (sortie_bounds){cell.min, vec3_with_axis(cell.max, axis, cut)}, halvings + 1);
    take_half(face, piece, axis, cut, 1, &half);
    drape(sketch, face, &half, (sortie_bounds){vec3_with_axis(cell.min, axis, cut), cell.max}, halvings + 1);
}

static void sketch_polygon(const sortie_map *map, Face face, const uint32_t *colours, sortie_sketch *sketch) {
    const Polygon *polygon = face_polygon(face);
    Piece piece;
    piece.count = polygon->edge_count;
    for (uint32_t index = 0; index < piece.count; index++)
        piece.corners[index] = edge_start_3d(face.tile, face_edges(face) + index);
    uint32_t colour = srt_colour_of_areas(colours, polygon->areas, PLAIN_GROUND);
    srt_sketch_begin(sketch, SORTIE_MARK_TRIANGLES, colour_faded(colour, GROUND_OPACITY), 0, NULL);
    drape(sketch, face, &piece, map_tile_bounds(map, face.tile->x, face.tile->z, 0), 0);
    srt_sketch_areas(sketch, map->geometry, polygon->areas);
    srt_sketch_row(sketch, (const float[]){(float)face.index, (float)face.tile->x, (float)face.tile->z,
                                           (float)piece.count, (float)srt_face_area(face)});
}

static void drape_edge(sortie_sketch *sketch, Face face, Vec3 from, Vec3 to) {
    if (!strays(face, from, to)) {
        srt_sketch_point(sketch, from);
        srt_sketch_point(sketch, to);
        return;
    }
    Vec3 middle = on_ground(face, vec3_lerp(from, to, 0.5));
    drape_edge(sketch, face, from, middle);
    drape_edge(sketch, face, middle, to);
}

static void sketch_edges(const Tile *tile, bool walls, sortie_sketch *sketch) {
    if (!sortie_sketch_open_layer(sketch, walls ? "outline" : "edges", 0))
        return;
    srt_sketch_begin(sketch, SORTIE_MARK_LINES, walls ? colour_faded(COLOUR_CYAN, 0.8) : colour_faded(COLOUR_INK, 0.3),
                     0, NULL);
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++) {
        const Edge *edges = face_edges(face);
        for (uint32_t index = 0, count = face_polygon(face)->edge_count; index < count; index++) {
            uint64_t beyond = face_id(edge_across(tile, &edges[index])).id;
            if (walls ? !beyond : beyond > face_id(face).id)
                drape_edge(sketch, face, edge_start_3d(tile, &edges[index]),
                           edge_start_3d(tile, &edges[corner_after(index, count)]));
        }
    }
}

static void sketch_bounds(const sortie_map *map, const Tile *tile, sortie_sketch *sketch) {
    sortie_bounds box = map_tile_bounds(map, tile->x, tile->z, 0), ground = bounds_empty();
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        ground = bounds_add(ground, edge_start_3d(tile, &tile->edges[edge]));
    box.min.y = ground.min.y;
    box.max.y = ground.max.y;
    srt_sketch_box(sketch, box, colour_faded(COLOUR_WHITE, 0.4), NULL);
    sortie_sketch_add_number(sketch, "tile x", tile->x);
    sortie_sketch_add_number(sketch, "tile z", tile->z);
    sortie_sketch_add_number(sketch, "polygons", tile->polygon_count);
}

static uint64_t subject_of(const Tile *tile) {
    uint64_t subject = tile_key(tile->x, tile->z);
    for (Side side = 0; side < SIDE_COUNT; side++)
        subject = hash_combine(subject, tile->neighbours[side] ? tile->neighbours[side]->hash : 0);
    return subject | 1;
}

void srt_map_sketch_tiles(const sortie_map *map, sortie_sketch *sketch) {
    static const char *const columns[] = {"polygon", "tile x", "tile z", "corners", "square metres"};
    uint32_t colours[SORTIE_AREA_COUNT];
    srt_choose_area_colours(map->geometry, colours);
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const Tile *tile = map_tile_in_order(map, rank);
        sketch->subject = subject_of(tile);
        if (sortie_sketch_open_layer(sketch, "polygons", 0)) {
            srt_sketch_columns(sketch, columns, COUNT_OF(columns));
            for (uint32_t index = 0; index < tile->polygon_count; index++)
                sketch_polygon(map, (Face){tile, index}, colours, sketch);
        }
        sketch_edges(tile, false, sketch);
        sketch_edges(tile, true, sketch);
        if (sortie_sketch_open_layer(sketch, "tiles", 0))
            sketch_bounds(map, tile, sketch);
    }
    sketch->subject = 0;
}
