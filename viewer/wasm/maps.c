// Choosing, drawing, questioning and editing the map that is shown.
#include "viewer/wasm/bridge.h"

#include "sandbox/spot.h"

#include <sortie/links.h>

#include <stdlib.h>

enum { TRIANGLES_IN_A_MARK = 4096 };
static const double rim_stride = 0.05, rim_probe = 0.5; // metres

// Null past the last terrain, and on failure.
static const sortie_map *find_map(uint32_t terrain, double time) {
    sortie_map *live = NULL;
    const sortie_map *recorded = NULL;
    if (session.game)
        sortie_terrain_get(sandbox_get_world(session.game), (sortie_terrain){terrain}, &live, NULL, &session.error);
    else if (session.recording)
        sortie_recording_get_map(session.recording, (sortie_terrain){terrain}, time, &recorded, &session.error);
    else if (terrain == 1)
        return session.map;
    return live ? live : recorded;
}

static sortie_map_info info_of(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    return info;
}

// Terrains that differ only in their costs share a map, which is listed once.
EXPORT(sortie_status, list_maps, double time) {
    const sortie_map *listed[SANDBOX_MAX_BODY_SIZES], *map = NULL;
    uint32_t count = 0;
    page_open_layer("maps", 0);
    session.error.status = SORTIE_OK;
    for (uint32_t terrain = 1; count < COUNT_OF(listed) && (map = find_map(terrain, time)); terrain++) {
        uint32_t place = 0;
        for (listed[count] = map; listed[place] != map;)
            place++;
        if (place < count)
            continue;
        count++;
        page_add_mark(SORTIE_MARK_DOTS, 0, 0, NULL, 0, "");
        page_add_number("terrain", terrain);
        page_add_number("radius", info_of(map).body.radius);
        page_add_number("height", info_of(map).body.height);
    }
    return session.error.status == SORTIE_ERROR_STALE_HANDLE ? SORTIE_OK : session.error.status;
}

// Returns a number that changes whenever the shown map does; zero if there is none.
EXPORT(double, show_map, uint32_t terrain, double time) {
    const sortie_map *map = session.edited ? session.edited : find_map(terrain, time);
    session.generation += map != session.shown;
    session.shown = map;
    return map ? session.generation * 0x1p32 + (double)sortie_map_get_revision(map) : 0;
}

EXPORT(sortie_status, describe_map, void) {
    sortie_map_info info = info_of(session.shown);
    sortie_geometry_info shapes;
    sortie_geometry_info_init(&shapes);
    sortie_geometry_get_info(sortie_map_get_geometry(session.shown), &shapes, NULL);
    sortie_bounds bounds = shapes.triangle_count > 0 ? shapes.bounds : info.bounds;
    page_open_layer("map", 0);
    page_add_number("polygons", info.polygon_count);
    page_add_number("square metres", info.area);
    page_add_number("tiles", info.tile_count);
    page_add_number("links", info.link_count);
    page_add_number("triangles", (double)shapes.triangle_count);
    page_add_number("body radius", info.body.radius);
    page_add_number("body height", info.body.height);
    page_add_number("climb", info.body.climb);
    page_add_number("slope", info.body.slope);
    page_add_number("kilobytes", (double)info.memory_bytes / 1000);
    if (info.polygon_count > 0 || shapes.triangle_count > 0)
        page_add_mark(SORTIE_MARK_LINES, 0, 0, (sortie_vec3[]){bounds.min, bounds.max}, 2, "");
    if (info.polygon_count > 0)
        page_add_mark(SORTIE_MARK_LINES, 0, 0, (sortie_vec3[]){info.bounds.min, info.bounds.max}, 2, "");
    return SORTIE_OK;
}

EXPORT(sortie_status, draw_map, void) {
    return sortie_map_draw(session.shown, &page_canvas, &session.error);
}

typedef struct Triangles {
    uint32_t count;
    sortie_vec3 corners[3 * TRIANGLES_IN_A_MARK];
} Triangles;

static void flush(Triangles *triangles) {
    page_add_mark(SORTIE_MARK_TRIANGLES, UINT32_MAX, 0, triangles->corners, triangles->count, "");
    triangles->count = 0;
}

static void add_triangle(void *user, const sortie_triangle *triangle) {
    Triangles *triangles = user;
    for (int corner = 0; corner < 3; corner++)
        triangles->corners[triangles->count++] = triangle->corners[corner];
    if (triangles->count == COUNT_OF(triangles->corners))
        flush(triangles);
}

EXPORT(sortie_status, draw_level, void) {
    static Triangles triangles;
    page_open_layer("level", 0);
    sortie_geometry_visit_triangles(sortie_map_get_geometry(session.shown), add_triangle, &triangles, NULL);
    flush(&triangles);
    return SORTIE_OK;
}

static sortie_status draw_posts_of(sortie_world *world, sortie_bounds bounds) {
    sortie_terrain terrain;
    sortie_outcome outcome;
    // A world changes a map only when it steps.
    SANDBOX_TRY(sortie_terrain_add(world, (sortie_map *)session.shown, NULL, &terrain, &session.error));
    SANDBOX_TRY(sortie_posts_generate(world, terrain, &bounds, &outcome, &session.error));
    return sortie_world_draw(world, &page_canvas, &session.error);
}

EXPORT(sortie_status, draw_posts, double x, double z, double reach) {
    sortie_world *world = NULL;
    SANDBOX_TRY(sortie_world_create(NULL, NULL, &world, &session.error));
    sortie_status status = draw_posts_of(world, (sortie_bounds){{x - reach, -SORTIE_MAX_COORDINATE, z - reach},
                                                                {x + reach, SORTIE_MAX_COORDINATE, z + reach}});
    sortie_world_destroy(world);
    return status;
}

EXPORT(sortie_status, explain_spot, double x, double y, double z) {
    sortie_spot spot;
    sortie_spot_init(&spot);
    SANDBOX_TRY(sortie_map_explain(session.shown, (sortie_vec3){x, y, z}, &spot, &session.error));
    page_open_layer("ground", 0);
    page_add_word("why", spot_describe(session.shown, &spot).text);
    return SORTIE_OK;
}

static sortie_status copy_shown_map(void) {
    uint64_t size = 0;
    SANDBOX_TRY(sortie_map_save(session.shown, NULL, NULL, 0, &size, &session.error));
    void *bytes = malloc((size_t)size);
    sortie_status status = bytes ? sortie_map_save(session.shown, NULL, bytes, size, &size, &session.error)
                                 : SANDBOX_NO_MEMORY(&session.error);
    if (status == SORTIE_OK)
        status = sortie_map_load(NULL, bytes, size, &session.edited, &session.error);
    free(bytes);
    return status;
}

// A game's own map is edited, so that its NPCs react. Any other is copied first.
static sortie_status find_map_to_edit(sortie_map **map) {
    if (!session.game && !session.edited)
        SANDBOX_TRY(copy_shown_map());
    *map = session.game ? (sortie_map *)session.shown : session.edited;
    return SORTIE_OK;
}

static sortie_status finish_edit(sortie_map *map) {
    session.generation++;
    return session.game ? SORTIE_OK : sortie_map_update(map, NULL, &session.error);
}

EXPORT(sortie_status, add_obstacle, double x, double y, double z, double side) {
    sortie_map *map = NULL;
    SANDBOX_TRY(find_map_to_edit(&map));
    sortie_volume_settings box;
    sortie_volume_settings_init(&box);
    box.pose.position = (sortie_vec3){x, y + box.top / 2, z};
    box.width = box.depth = side;
    box.solid = true;
    SANDBOX_TRY(sortie_volume_add(sortie_map_get_geometry(map), &box, NULL, &session.error));
    return finish_edit(map);
}

// A click lands on top of a ledge, and a ladder leans on its rim. That is where the surface ends, on the way to the
// foot.
static sortie_vec3 find_rim(const sortie_geometry *geometry, sortie_vec3 top, sortie_vec3 foot) {
    sortie_vec3 away = {foot.x - top.x, 0, foot.z - top.z}, up = {0, rim_probe, 0};
    for (int step = 0; step * rim_stride < level_length(away); step++) {
        sortie_vec3 point = advanced(top, away, step * rim_stride / level_length(away));
        sortie_bool has_surface = false;
        sortie_geometry_test_ray(geometry, advanced(point, up, 1), advanced(point, up, -1), &has_surface, NULL);
        if (!has_surface)
            return point;
    }
    return top;
}

EXPORT(sortie_status, add_ladder, double x, double y, double z, double top_x, double top_y, double top_z) {
    sortie_map *map = NULL;
    SANDBOX_TRY(find_map_to_edit(&map));
    sortie_ladder_settings ladder;
    sortie_ladder_settings_init(&ladder);
    ladder.bottom = (sortie_vec3){x, y, z};
    SANDBOX_TRY(sortie_geometry_prepare(sortie_map_get_geometry(map), &session.error));
    ladder.top = find_rim(sortie_map_get_geometry(map), (sortie_vec3){top_x, top_y, top_z}, ladder.bottom);
    SANDBOX_TRY(sortie_ladder_add(map, &ladder, &(sortie_ladder){0}, &session.error));
    return finish_edit(map);
}

EXPORT(void, undo_edits, void) {
    session_forget_map();
}
