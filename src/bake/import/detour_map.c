// Detour's tiles do not line up with ours, so each is kept in the geometry as navmesh shapes, one for each set of
// areas, and the map is baked from those as it is from a hand-made mesh. Updates, bubbles, files and snapshots then
// treat a tile that comes or goes like any other change of shapes.
#include <sortie/bake.h>
#include <sortie/detour.h>
#include <sortie/label.h>

#include "bake/as_is.h"
#include "bake/import/detour_file.h"
#include "bake/update.h"
#include "base/error.h"
#include "base/sort.h"
#include "collision/geometry.h"
#include "map/link.h"

enum { FLAG_COUNT = 16, STEEPEST = 90 };

// Adds tiles to a map, and remembers enough to take them back.
typedef struct Importer {
    sortie_map *map;
    sortie_geometry *geometry;
    sortie_detour_settings settings;
    uint32_t new_labels; // a bit for each area
    ARRAY(sortie_shape) shapes;
    LinkBatch links;
    ARRAY(uint64_t) order; // a tile's polygons, by their areas
    ARRAY(float) vertices;
    ARRAY(uint32_t) indices;
} Importer;

void sortie_detour_settings_init(sortie_detour_settings *settings) {
    if (settings)
        *settings = (sortie_detour_settings){.size = sizeof *settings, .include_flags = UINT16_MAX};
}

// The `user` value of a tile's shapes, and the owner of its links. Never zero.
static uint64_t tag_of(int32_t x, int32_t y, int32_t layer) {
    return hash_combine(hash_mix(tile_key(x, y)), (uint32_t)layer) | 1;
}

static bool passes(const Importer *importer, uint16_t flags) {
    return flags & importer->settings.include_flags && !(flags & importer->settings.exclude_flags);
}

static void name_area(const char *prefix, uint32_t number, char *name) {
    while (*prefix)
        *name++ = *prefix++;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        name++;
    name[1] = 0;
    do {
        *name-- = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
}

// Adds the area of that name to `areas`, and labels a free one if there is none.
static sortie_status add_area(Importer *importer, const char *prefix, uint32_t number, uint32_t *areas,
                              sortie_error *error) {
    sortie_label label;
    sortie_label_init(&label);
    label.kind = SORTIE_LABEL_AREA;
    name_area(prefix, number, label.name);
    const sortie_label *known = sortie_label_find(importer->geometry, label.kind, label.name);
    label.number = known ? known->number : sortie_label_get_free_number(importer->geometry, label.kind, 0);
    if (label.number >= SORTIE_AREA_COUNT)
        return FAIL(error, SORTIE_ERROR_LIMIT, "with Detour's area ids and flags, the map would have over %d areas",
                    SORTIE_AREA_COUNT);
    *areas |= UINT32_C(1) << label.number;
    if (known)
        return SORTIE_OK;
    TRY(sortie_label_set(importer->geometry, &label, error));
    importer->new_labels |= UINT32_C(1) << label.number;
    return SORTIE_OK;
}

static sortie_status sort_polygons(Importer *importer, const DetourTile *tile, sortie_error *error) {
    importer->order.count = 0;
    for (uint32_t index = 0; index < tile->counts[DETOUR_POLYGONS]; index++) {
        DetourPolygon polygon = srt_detour_polygon(tile, index);
        if (!polygon.is_ground || !passes(importer, polygon.flags))
            continue;
        uint32_t areas = 0;
        TRY(add_area(importer, "area_", polygon.area, &areas, error));
        for (uint32_t flag = 1; flag < 1U << FLAG_COUNT; flag *= 2)
            if (polygon.flags & flag)
                TRY(add_area(importer, "flag_", flag, &areas, error));
        if (!ARRAY_PUSH(&importer->map->host, importer->order, (uint64_t)areas << 32 | index))
            return FAIL_MEMORY(error);
    }
    srt_sort_keys(importer->order.items, importer->order.count);
    return SORTIE_OK;
}

static bool gather_surface(Importer *importer, const DetourTile *tile, uint32_t polygon) {
    const sortie_host *host = &importer->map->host;
    DetourTriangle triangles[DETOUR_MOST_TRIANGLES];
    uint32_t corner_count = 3 * srt_detour_surface(tile, polygon, triangles);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        Vec3 point = triangles[corner / 3].corners[corner % 3];
        if (!ARRAY_PUSH(host, importer->indices, importer->indices.count) ||
            !ARRAY_PUSH(host, importer->vertices, (float)point.x) ||
            !ARRAY_PUSH(host, importer->vertices, (float)point.y) ||
            !ARRAY_PUSH(host, importer->vertices, (float)point.z))
            return false;
    }
    return true;
}

static sortie_status add_gathered(Importer *importer, uint64_t tag, uint32_t areas, sortie_error *error) {
    if (importer->indices.count == 0)
        return SORTIE_OK;
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertex_count = importer->indices.count;
    mesh.triangle_count = importer->indices.count / 3;
    mesh.vertices = importer->vertices.items;
    mesh.indices = importer->indices.items;
    importer->vertices.count = importer->indices.count = 0;
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.user = tag;
    if (!ARRAY_RESERVE(&importer->map->host, importer->shapes, (size_t)importer->shapes.count + 1))
        return FAIL_MEMORY(error);
    sortie_shape *shape = &importer->shapes.items[importer->shapes.count];
    TRY(sortie_geometry_add_mesh(importer->geometry, &mesh, &placement, shape, error));
    srt_geometry_make_navmesh(importer->geometry, *shape, srt_map_navmesh(importer->map), areas);
    importer->shapes.count++;
    return SORTIE_OK;
}

static sortie_status add_ground(Importer *importer, const DetourTile *tile, uint64_t tag, sortie_error *error) {
    TRY(sort_polygons(importer, tile, error));
    for (uint32_t rank = 0; rank < importer->order.count; rank++) {
        const uint64_t *key = &importer->order.items[rank];
        if (!gather_surface(importer, tile, sort_key_index(*key)))
            return FAIL_MEMORY(error);
        if (rank + 1 == importer->order.count || key[1] >> 32 != *key >> 32)
            TRY(add_gathered(importer, tag, (uint32_t)(*key >> 32), error));
    }
    return SORTIE_OK;
}

// A connection that looks further for ground than a link does joins two boxes.
static sortie_status list_link(Importer *importer, DetourConnection connection, uint64_t tag, sortie_error *error) {
    Link link = {.owner = tag};
    sortie_link_settings *settings = &link.settings;
    sortie_link_settings_init(settings);
    settings->kind = importer->settings.link_kinds[connection.polygon.area];
    settings->from = connection.ends[0];
    settings->to = connection.ends[1];
    settings->two_way = connection.two_way;
    settings->enabled = passes(importer, connection.polygon.flags);
    settings->user = connection.user;
    sortie_reach reach = srt_link_reach(importer->map, settings);
    if (connection.radius > reach.sideways)
        settings->from_half_box = settings->to_half_box = (Vec3){connection.radius, reach.up, connection.radius};
    TRY(srt_link_check_settings(settings, error));
    return ARRAY_PUSH(&importer->map->host, importer->links.additions, link) ? SORTIE_OK : FAIL_MEMORY(error);
}

static sortie_status create_map(sortie_geometry *geometry, sortie_body body, sortie_map **map, sortie_error *error) {
    sortie_bake_settings usual;
    sortie_bake_settings_init(&usual);
    MapSettings settings = {.body = body,
                            .cell = usual.cell,
                            .cell_height = usual.cell_height,
                            .as_is = true,
                            .imported = true,
                            .abilities = usual.abilities};
    TRY(srt_map_create(srt_geometry_host(geometry), &settings, geometry, map, error));
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape && shape->navmesh == srt_map_navmesh(*map)) {
            sortie_map_destroy(*map);
            *map = NULL;
            return FAIL(error, SORTIE_ERROR_STATE, "geometry holds Detour tiles for this body already");
        }
    }
    return SORTIE_OK;
}

// The first tile makes the map, if there is none.
static sortie_status import_tile(void *user, const DetourTile *tile, sortie_error *error) {
    Importer *importer = user;
    sortie_body body = {tile->radius, tile->height, tile->climb, STEEPEST};
    if (!importer->map)
        TRY(create_map(importer->geometry, body, &importer->map, error));
    uint64_t tag = tag_of(tile->x, tile->y, tile->layer);
    for (uint32_t index = 0; index < tile->counts[DETOUR_CONNECTIONS]; index++)
        TRY(list_link(importer, srt_detour_connection(tile, index), tag, error));
    return add_ground(importer, tile, tag, error);
}

static sortie_status start(Importer *importer, const sortie_detour_settings *settings, sortie_error *error) {
    sortie_detour_settings_init(&importer->settings);
    if (settings) {
        TRY(CHECK_STRUCT(settings, error));
        importer->settings = *settings;
    }
    return SORTIE_OK;
}

// Takes back what was added unless all went well.
static sortie_status finish(Importer *importer, sortie_status status) {
    const sortie_host *host = srt_geometry_host(importer->geometry);
    for (uint32_t index = importer->shapes.count; status != SORTIE_OK && index-- > 0;)
        sortie_geometry_remove(importer->geometry, importer->shapes.items[index], NULL);
    for (uint32_t area = 0; status != SORTIE_OK && area < SORTIE_AREA_COUNT; area++)
        if (importer->new_labels >> area & 1)
            sortie_label_remove(importer->geometry, SORTIE_LABEL_AREA, area, NULL);
    ARRAY_RELEASE(host, importer->shapes);
    ARRAY_RELEASE(host, importer->order);
    ARRAY_RELEASE(host, importer->vertices);
    ARRAY_RELEASE(host, importer->indices);
    srt_link_batch_release(host, &importer->links);
    return status;
}

static sortie_status load(Importer *importer, const void *bytes, uint64_t size, sortie_error *error) {
    TRY(srt_detour_visit(bytes, size, import_tile, importer, error));
    if (!importer->map)
        return FAIL(error, SORTIE_ERROR_FORMAT, "the Detour tile set has no tiles");
    srt_map_catch_up(importer->map);
    TRY(srt_bake_as_is(importer->map, NULL, error));
    TRY(srt_map_apply_volumes(importer->map, error));
    return srt_link_batch_commit(importer->map, &importer->links) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_detour_load(sortie_geometry *geometry, const void *bytes, uint64_t size,
                                 const sortie_detour_settings *settings, sortie_map **map, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(bytes, error));
    TRY(CHECK_POINTER(map, error));
    Importer importer = {.geometry = geometry};
    TRY(start(&importer, settings, error));
    sortie_status status = finish(&importer, load(&importer, bytes, size, error));
    if (status == SORTIE_OK)
        *map = importer.map;
    else
        sortie_map_destroy(importer.map);
    return status;
}

sortie_status sortie_detour_create_map(sortie_geometry *geometry, sortie_body body, sortie_map **map,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(map, error));
    sortie_map *made;
    TRY(create_map(geometry, body, &made, error));
    *map = made;
    return SORTIE_OK;
}

static sortie_status check_map(const sortie_map *map, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (!map->settings.imported || !map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "map is not of Detour tiles, or was saved without its geometry");
    return SORTIE_OK;
}

static bool is_new(const Importer *importer, const Shape *shape) {
    bool found = false;
    for (uint32_t index = 0; index < importer->shapes.count; index++)
        found |= importer->shapes.items[index].id == shape->id;
    return found;
}

// Puts what was imported, if anything, in place of all that has this tag.
static sortie_status replace(Importer *importer, uint64_t tag, sortie_error *error) {
    sortie_map *map = importer->map;
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (link && link->settings.origin == SORTIE_LINK_PLACED && link->owner == tag &&
            !ARRAY_PUSH(&map->host, importer->links.removals, slot))
            return FAIL_MEMORY(error);
    }
    if (!srt_link_batch_commit(map, &importer->links))
        return FAIL_MEMORY(error);
    uint32_t navmesh = srt_map_navmesh(map);
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(map->geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(map->geometry, slot);
        if (shape && shape->navmesh == navmesh && shape->user == tag && !is_new(importer, shape))
            sortie_geometry_remove(map->geometry, (sortie_shape){shape->id}, NULL);
    }
    return SORTIE_OK;
}

sortie_status sortie_detour_add_tile(sortie_map *map, const void *bytes, uint64_t size,
                                     const sortie_detour_settings *settings, sortie_error *error) {
    TRY(check_map(map, error));
    TRY(CHECK_POINTER(bytes, error));
    Importer importer = {.map = map, .geometry = map->geometry};
    TRY(start(&importer, settings, error));
    DetourTile tile;
    TRY(srt_detour_tile_open(bytes, size, &tile, error));
    sortie_status status = import_tile(&importer, &tile, error);
    if (status == SORTIE_OK)
        status = replace(&importer, tag_of(tile.x, tile.y, tile.layer), error);
    return finish(&importer, status);
}

sortie_status sortie_detour_remove_tile(sortie_map *map, int32_t x, int32_t y, int32_t layer, sortie_error *error) {
    TRY(check_map(map, error));
    Importer importer = {.map = map, .geometry = map->geometry};
    return finish(&importer, replace(&importer, tag_of(x, y, layer), error));
}
