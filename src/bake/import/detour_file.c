// Neither format says how wide its references are. A tile gives it away by its size, for they appear only in its
// links, which we have no use for; a set by where its first tile starts.
#include "bake/import/detour_file.h"

#include <sortie/detour.h>

#include "base/array.h"
#include "base/error.h"

#include <string.h>

enum {
    TAG_SIZE = 4,
    TILE_VERSION = 7,
    TILE_HEADER_SIZE = 100,
    SET_VERSION = 1,
    SET_HEADER_SIZE = 40,
    WIDE_LINK_SIZE = 16,
    AREA_BITS = 6,
    TWO_WAY = 1,
};

// How much of a polygon's area its detail triangles may miss, or cover twice.
#define AREA_TOLERANCE 1e-3
// How far rounding to floats can move a vertex off its edge, as a share of its coordinates.
#define ROUNDING 0x1p-23

static const char tile_tag[] = "VAND", set_tag[] = "TESM", cache_tag[] = "TEST";
static const char swapped_tile_tag[] = "DNAV", swapped_set_tag[] = "MSET";

static const uint8_t item_sizes[DETOUR_ARRAY_COUNT] = {12, 32, 12, 12, 12, 4, 16, 36};

static bool has_tag(const void *bytes, uint64_t size, uint64_t offset, const char *tag) {
    return size >= offset + TAG_SIZE && memcmp((const char *)bytes + offset, tag, TAG_SIZE) == 0;
}

sortie_bool sortie_detour_recognise(const void *bytes, uint64_t size) {
    const char *const tags[] = {tile_tag, set_tag, cache_tag, swapped_tile_tag, swapped_set_tag};
    bool known = false;
    for (size_t index = 0; bytes && index < COUNT_OF(tags); index++)
        known |= has_tag(bytes, size, 0, tags[index]);
    return known;
}

static Reader item_at(const DetourTile *tile, DetourArray array, uint32_t index) {
    return (Reader){.bytes = tile->arrays[array] + (size_t)index * item_sizes[array], .size = item_sizes[array]};
}

static Vec3 read_point(Reader *reader) {
    Vec3 point = {.x = srt_read_f32(reader)};
    point.y = srt_read_f32(reader);
    point.z = srt_read_f32(reader);
    reader->failed |= srt_check_position("", point, NULL) != SORTIE_OK;
    return point;
}

static Vec3 point_at(const DetourTile *tile, DetourArray array, uint32_t index) {
    Reader reader = item_at(tile, array, index);
    return read_point(&reader);
}

DetourPolygon srt_detour_polygon(const DetourTile *tile, uint32_t index) {
    Reader reader = item_at(tile, DETOUR_POLYGONS, index);
    DetourPolygon polygon;
    reader.offset += sizeof(uint32_t); // its first link
    for (int corner = 0; corner < DETOUR_CORNERS; corner++)
        polygon.vertices[corner] = srt_read_u16(&reader);
    reader.offset += DETOUR_CORNERS * sizeof(uint16_t); // its neighbours
    polygon.flags = srt_read_u16(&reader);
    polygon.corner_count = srt_read_u8(&reader);
    uint8_t area_and_type = srt_read_u8(&reader);
    polygon.area = area_and_type % SORTIE_DETOUR_AREA_COUNT;
    polygon.is_ground = area_and_type >> AREA_BITS == 0;
    return polygon;
}

// The ends are those of its polygon, which Detour moves on to the ground once the tile is in a mesh.
static bool read_connection(const DetourTile *tile, uint32_t index, DetourConnection *connection) {
    Reader reader = item_at(tile, DETOUR_CONNECTIONS, index);
    reader.offset += (size_t)2 * item_sizes[DETOUR_VERTICES];
    connection->radius = srt_read_f32(&reader);
    uint16_t polygon = srt_read_u16(&reader);
    connection->two_way = srt_read_u8(&reader) & TWO_WAY;
    reader.offset++; // the side on which it leaves the tile
    connection->user = srt_read_u32(&reader);
    if (reader.failed || polygon >= tile->counts[DETOUR_POLYGONS])
        return false;
    connection->polygon = srt_detour_polygon(tile, polygon);
    for (int end = 0; end < 2; end++)
        connection->ends[end] = point_at(tile, DETOUR_VERTICES, connection->polygon.vertices[end]);
    return !connection->polygon.is_ground;
}

DetourConnection srt_detour_connection(const DetourTile *tile, uint32_t index) {
    DetourConnection connection = {0};
    read_connection(tile, index, &connection);
    return connection;
}

typedef struct Detail {
    uint32_t first_vertex, first_triangle;
    uint8_t vertex_count, triangle_count;
} Detail;

static Detail detail_of(const DetourTile *tile, uint32_t index) {
    if (index >= tile->counts[DETOUR_DETAILS])
        return (Detail){0};
    Reader reader = item_at(tile, DETOUR_DETAILS, index);
    Detail detail = {.first_vertex = srt_read_u32(&reader)};
    detail.first_triangle = srt_read_u32(&reader);
    detail.vertex_count = srt_read_u8(&reader);
    detail.triangle_count = srt_read_u8(&reader);
    return detail;
}

// They count the polygon's own corners first, and then the vertices of its detail.
static const unsigned char *detail_corners(const DetourTile *tile, Detail detail, uint32_t triangle) {
    return item_at(tile, DETOUR_DETAIL_TRIANGLES, detail.first_triangle + triangle).bytes;
}

static Vec3 surface_point(const DetourTile *tile, const DetourPolygon *polygon, Detail detail, uint32_t corner) {
    return corner < polygon->corner_count
               ? point_at(tile, DETOUR_VERTICES, polygon->vertices[corner])
               : point_at(tile, DETOUR_DETAIL_VERTICES, detail.first_vertex + corner - polygon->corner_count);
}

static double doubled_area(const DetourTriangle *triangles, uint32_t count) {
    double sum = 0;
    for (const DetourTriangle *triangle = triangles; triangle < triangles + count; triangle++)
        sum += fabs(
            vec2_side(vec2_of(triangle->corners[0]), vec2_of(triangle->corners[1]), vec2_of(triangle->corners[2])));
    return sum;
}

static double doubled_rounding_area(const DetourTriangle *triangles, uint32_t count) {
    double sum = 0;
    for (const DetourTriangle *triangle = triangles; triangle < triangles + count; triangle++)
        for (uint32_t corner = 0; corner < 3; corner++) {
            Vec2 from = vec2_of(triangle->corners[corner]), to = vec2_of(triangle->corners[(corner + 1) % 3]);
            sum += 2 * vec2_distance(from, to) * vec2_length(from) * ROUNDING;
        }
    return sum;
}

// Recast sometimes leaves holes or overlaps in a detail mesh. The polygon's own corners then serve.
uint32_t srt_detour_surface(const DetourTile *tile, uint32_t index, DetourTriangle triangles[DETOUR_MOST_TRIANGLES]) {
    DetourPolygon polygon = srt_detour_polygon(tile, index);
    Detail detail = detail_of(tile, index);
    DetourTriangle fan[DETOUR_CORNERS - 2];
    uint32_t fan_count = polygon.corner_count - 2U;
    for (uint32_t triangle = 0; triangle < fan_count; triangle++)
        for (uint32_t corner = 0; corner < 3; corner++)
            fan[triangle].corners[corner] = surface_point(tile, &polygon, detail, corner ? triangle + corner : 0);
    for (uint32_t triangle = 0; triangle < detail.triangle_count; triangle++)
        for (uint32_t corner = 0; corner < 3; corner++)
            triangles[triangle].corners[corner] =
                surface_point(tile, &polygon, detail, detail_corners(tile, detail, triangle)[corner]);
    double area = doubled_area(fan, fan_count);
    double tolerance = AREA_TOLERANCE * area + doubled_rounding_area(fan, fan_count);
    if (detail.triangle_count > 0 && fabs(doubled_area(triangles, detail.triangle_count) - area) <= tolerance)
        return detail.triangle_count;
    memcpy(triangles, fan, fan_count * sizeof *fan);
    return fan_count;
}

static bool points_are_sound(const DetourTile *tile, DetourArray array) {
    Reader reader = {.bytes = tile->arrays[array], .size = (uint64_t)tile->counts[array] * item_sizes[array]};
    for (uint32_t index = 0; index < tile->counts[array]; index++)
        read_point(&reader);
    return !reader.failed;
}

static bool detail_is_sound(const DetourTile *tile, const DetourPolygon *polygon, Detail detail) {
    bool sound = (uint64_t)detail.first_vertex + detail.vertex_count <= tile->counts[DETOUR_DETAIL_VERTICES] &&
                 (uint64_t)detail.first_triangle + detail.triangle_count <= tile->counts[DETOUR_DETAIL_TRIANGLES];
    for (uint32_t triangle = 0; sound && triangle < detail.triangle_count; triangle++)
        for (int corner = 0; corner < 3; corner++)
            sound &= detail_corners(tile, detail, triangle)[corner] < polygon->corner_count + detail.vertex_count;
    return sound;
}

static bool polygon_is_sound(const DetourTile *tile, uint32_t index) {
    DetourPolygon polygon = srt_detour_polygon(tile, index);
    bool sound = polygon.corner_count >= (polygon.is_ground ? 3 : 2) && polygon.corner_count <= DETOUR_CORNERS;
    for (uint32_t corner = 0; sound && corner < polygon.corner_count; corner++)
        sound = polygon.vertices[corner] < tile->counts[DETOUR_VERTICES];
    return sound && (!polygon.is_ground || detail_is_sound(tile, &polygon, detail_of(tile, index)));
}

// The fault, or null. Each check relies on those before it.
static const char *check_content(const DetourTile *tile) {
    if (!points_are_sound(tile, DETOUR_VERTICES) || !points_are_sound(tile, DETOUR_DETAIL_VERTICES))
        return "a vertex is not finite, or is too far from the origin";
    for (uint32_t index = 0; index < tile->counts[DETOUR_POLYGONS]; index++)
        if (!polygon_is_sound(tile, index))
            return "a polygon names vertices or triangles that are not there";
    DetourConnection connection;
    for (uint32_t index = 0; index < tile->counts[DETOUR_CONNECTIONS]; index++)
        if (tile->counts[DETOUR_VERTICES] == 0 || !read_connection(tile, index, &connection))
            return "an off-mesh connection is damaged";
    return NULL;
}

static bool find_arrays(const Reader *reader, uint32_t link_size, DetourTile *tile) {
    uint64_t offset = TILE_HEADER_SIZE;
    for (DetourArray array = 0; array < DETOUR_ARRAY_COUNT && offset <= reader->size; array++) {
        tile->arrays[array] = reader->bytes + offset;
        offset += (uint64_t)tile->counts[array] * (array == DETOUR_LINKS ? link_size : item_sizes[array]);
    }
    return offset == reader->size;
}

static void read_header(Reader *reader, DetourTile *tile) {
    static const DetourArray counted[] = {DETOUR_POLYGONS, DETOUR_VERTICES,        DETOUR_LINKS,
                                          DETOUR_DETAILS,  DETOUR_DETAIL_VERTICES, DETOUR_DETAIL_TRIANGLES,
                                          DETOUR_TREE,     DETOUR_CONNECTIONS};
    tile->x = (int32_t)srt_read_u32(reader);
    tile->y = (int32_t)srt_read_u32(reader);
    tile->layer = (int32_t)srt_read_u32(reader);
    srt_read_u32(reader); // the game's id for it
    for (size_t index = 0; index < COUNT_OF(counted); index++)
        tile->counts[counted[index]] = srt_read_u32(reader);
    srt_read_u32(reader); // the first polygon that is a connection
    tile->height = srt_read_f32(reader);
    tile->radius = srt_read_f32(reader);
    tile->climb = srt_read_f32(reader);
}

static sortie_status refuse_other_kind(const void *bytes, uint64_t size, sortie_error *error) {
    if (has_tag(bytes, size, 0, cache_tag))
        return FAIL(error, SORTIE_ERROR_FORMAT, "this is a Detour tile cache; save the navmesh that is built from it");
    if (has_tag(bytes, size, 0, swapped_tile_tag) || has_tag(bytes, size, 0, swapped_set_tag))
        return FAIL(error, SORTIE_ERROR_FORMAT, "the Detour data is big-endian; save it little-endian");
    return FAIL(error, SORTIE_ERROR_FORMAT, "this is not a Detour tile");
}

sortie_status srt_detour_tile_open(const void *bytes, uint64_t size, DetourTile *tile, sortie_error *error) {
    if (!has_tag(bytes, size, 0, tile_tag))
        return refuse_other_kind(bytes, size, error);
    if (size < TILE_HEADER_SIZE)
        return FAIL(error, SORTIE_ERROR_FORMAT, "a Detour tile is cut short");
    Reader reader = {.bytes = bytes, .size = size, .offset = TAG_SIZE};
    uint32_t version = srt_read_u32(&reader);
    if (version != TILE_VERSION)
        return FAIL(error, SORTIE_ERROR_FORMAT, "a Detour tile has version %u, and only %d is read", (unsigned)version,
                    TILE_VERSION);
    read_header(&reader, tile);
    bool fits = find_arrays(&reader, item_sizes[DETOUR_LINKS], tile) || find_arrays(&reader, WIDE_LINK_SIZE, tile);
    const char *fault = fits && !reader.failed ? check_content(tile) : "its header does not match its size";
    return fault ? FAIL(error, SORTIE_ERROR_FORMAT, "Detour tile (%d, %d): %s", (int)tile->x, (int)tile->y, fault)
                 : SORTIE_OK;
}

// What precedes each tile of a set: its reference, its size, and padding if the compiler wanted any.
typedef struct Preamble {
    uint8_t reference_size, size;
} Preamble;

static Preamble find_preamble(const void *bytes, uint64_t size) {
    static const Preamble known[] = {{4, 8}, {8, 16}, {8, 12}};
    for (size_t index = 0; index < COUNT_OF(known); index++)
        if (has_tag(bytes, size, SET_HEADER_SIZE + known[index].size, tile_tag))
            return known[index];
    return known[0];
}

static sortie_status visit_tile(const void *bytes, uint64_t size, DetourTileVisitor *visit, void *user,
                                sortie_error *error) {
    DetourTile tile;
    TRY(srt_detour_tile_open(bytes, size, &tile, error));
    return visit(user, &tile, error);
}

sortie_status srt_detour_visit(const void *bytes, uint64_t size, DetourTileVisitor *visit, void *user,
                               sortie_error *error) {
    if (!has_tag(bytes, size, 0, set_tag))
        return visit_tile(bytes, size, visit, user, error);
    Reader reader = {.bytes = bytes, .size = size, .offset = TAG_SIZE};
    uint32_t version = srt_read_u32(&reader), count = srt_read_u32(&reader);
    if (size < SET_HEADER_SIZE)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the Detour tile set is cut short");
    if (version != SET_VERSION)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the Detour tile set has version %u, and only %d is read",
                    (unsigned)version, SET_VERSION);
    Preamble preamble = find_preamble(bytes, size);
    uint64_t offset = SET_HEADER_SIZE;
    for (uint32_t index = 0; index < count; index++) {
        reader.offset = MIN(offset + preamble.reference_size, size);
        uint32_t tile_size = srt_read_u32(&reader);
        offset += preamble.size;
        if (offset + tile_size > size)
            return FAIL(error, SORTIE_ERROR_FORMAT, "the Detour tile set is cut short in tile %u of %u",
                        (unsigned)index + 1, (unsigned)count);
        TRY(visit_tile(reader.bytes + offset, tile_size, visit, user, error));
        offset += tile_size;
    }
    return SORTIE_OK;
}
