// Random edits of the level: shapes, volumes, labels, links, roads and tiles.
#include "stress/caller.h"

static sortie_pose pick_pose(Caller *caller) {
    return (sortie_pose){caller_position(caller, 0), caller_number(caller, 1, -180, 180)};
}

// A shape may be kilometres wide, and then takes minutes to bake.
static bool is_small(sortie_geometry *trial) {
    DECLARE(geometry_info, info);
    assert_ok(sortie_geometry_get_info(trial, &info, &error));
    sortie_geometry_destroy(trial);
    return info.shape_count == 0 || vec2_distance(vec2_of(info.bounds.min), vec2_of(info.bounds.max)) < 200;
}

// The call adds it to `target`, which is at first a geometry of its own.
#define ADD_SHAPE(call)                                                                                                \
    do {                                                                                                               \
        sortie_geometry *target = NULL;                                                                                \
        assert_ok(sortie_geometry_create(NULL, &target, &error));                                                      \
        {                                                                                                              \
            sortie_shape added;                                                                                        \
            (void)(call);                                                                                              \
        }                                                                                                              \
        if (is_small(target))                                                                                          \
            ADD(shape, SHAPE, (target = GEOMETRY, call));                                                              \
        caller->must_fail = false;                                                                                     \
    } while (0)

static void add_solid(Caller *caller) {
    Vec3 points[MOST_POINTS];
    uint32_t count = caller_fill_points(caller, points, (Vec3){0}, 2), form = caller_below(caller, 4);
    DECLARE(placement, placement);
    placement.position = caller_spot(caller);
    placement.material = (uint16_t)caller_below(caller, 3);
    SPOIL(placement);
    if (form == 0)
        ADD_SHAPE(
            sortie_geometry_add_box(target, (Vec3){caller_number(caller, 0, 1, 4), 2, 2}, &placement, &added, ERROR));
    else if (form == 1)
        ADD_SHAPE(sortie_geometry_add_cylinder(target, caller_number(caller, 0, 0.2, 2),
                                               caller_number(caller, 1, 0.2, 4), &placement, &added, ERROR));
    else if (form == 2)
        ADD_SHAPE(sortie_geometry_add_convex(target, NEEDED(points), count, OPTIONAL(&placement), &added, ERROR));
    else
        ADD(shape, SHAPE,
            sortie_geometry_add_copy(GEOMETRY, HANDLE(shape, SHAPE), (Vec3){caller_number(caller, 0, -3, 3), 0, 0},
                                     &added, ERROR));
}

static void add_surface(Caller *caller) {
    float numbers[] = {0, 0.4F, 0, 0, 0.2F, 4, 4, 1, 0};
    uint32_t indices[] = {0, 1, caller_whole(caller, 0, 3)};
    SPOIL(numbers);
    DECLARE(placement, placement);
    placement.position = caller_spot(caller);
    DECLARE(mesh, mesh);
    mesh.vertices = numbers;
    mesh.indices = indices;
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    ADD_SHAPE(sortie_geometry_add_mesh(target, NEEDED(&mesh), &placement, &added, ERROR));
    DECLARE(heightmap, heightmap);
    SPOIL(heightmap);
    heightmap.heights = numbers;
    heightmap.materials = NULL;
    heightmap.columns = heightmap.rows = caller_below(caller, 4);
    ADD_SHAPE(sortie_geometry_add_heightmap(target, NEEDED(&heightmap), &placement, &added, ERROR));
}

static void remove_shape(Caller *caller) {
    REMOVE(shape, SHAPE, sortie_geometry_remove(GEOMETRY, doomed, ERROR));
}

static void set_volume(Caller *caller) {
    Vec3 corners[MOST_POINTS];
    sortie_pose poses[] = {{{3, 0, 3}, 0}, {caller_spot(caller), 90}};
    SPOIL(poses);
    DECLARE(volume_settings, settings);
    settings.form = (uint8_t)caller_below(caller, SORTIE_VOLUME_POLYGON + 1);
    settings.effect = (uint8_t)caller_below(caller, caller_below(caller, 2) ? 2 : SORTIE_EFFECT_NO_PASSAGE + 1);
    settings.areas = 1U << caller_below(caller, 3);
    settings.solid = settings.effect == SORTIE_EFFECT_BLOCK;
    settings.pose.position = caller_spot(caller);
    settings.width = settings.depth = settings.radius = 1 + caller_below(caller, 5);
    SPOIL(settings);
    settings.corners = corners;
    settings.corner_count = caller_fill_points(caller, corners, (Vec3){0}, 4);
    settings.poses = poses;
    settings.pose_count = caller_below(caller, 4) ? 0 : COUNT_OF(poses);
    if (caller_below(caller, 4))
        ADD(volume, VOLUME, sortie_volume_add(GEOMETRY, NEEDED(&settings), &added, ERROR));
    else
        CHANGE(sortie_volume_replace(GEOMETRY, HANDLE(volume, VOLUME), NEEDED(&settings), ERROR));
}

static void move_volume(Caller *caller) {
    CHANGE(sortie_volume_move(GEOMETRY, HANDLE(volume, VOLUME), pick_pose(caller), ERROR));
    CHANGE(sortie_volume_drive(GEOMETRY, HANDLE(volume, VOLUME), pick_pose(caller), ERROR));
    CHANGE(sortie_volume_set_parked(GEOMETRY, HANDLE(volume, VOLUME), (sortie_bool)caller_whole(caller, 0, 4), ERROR));
}

static void switch_volume(Caller *caller) {
    CHANGE(sortie_volume_set_enabled(GEOMETRY, HANDLE(volume, VOLUME), (sortie_bool)caller_whole(caller, 0, 4), ERROR));
    CHANGE(sortie_volume_select_pose(GEOMETRY, HANDLE(volume, VOLUME), caller_whole(caller, 0, 2), ERROR));
    DECLARE(volume_settings, settings);
    if (READ(sortie_volume_get(GEOMETRY, HANDLE(volume, VOLUME), NEEDED(&settings), ERROR)))
        READ(sortie_volume_find(GEOMETRY, NEEDED(settings.name), &(sortie_volume){0}, ERROR));
}

static void remove_volume(Caller *caller) {
    REMOVE(volume, VOLUME, sortie_volume_remove(GEOMETRY, doomed, ERROR));
}

static void build(Caller *caller) {
    Vec3 points[MOST_POINTS];
    DECLARE(structure_settings, settings);
    settings.pose.position = caller_spot(caller);
    settings.width = settings.height = settings.depth = 3;
    SPOIL(settings);
    settings.points = points;
    settings.point_count = caller_below(caller, 2) ? 0 : caller_fill_points(caller, points, (Vec3){0}, 2);
    if (caller_below(caller, 2))
        ADD(structure, STRUCTURE, sortie_structure_add(GEOMETRY, NEEDED(&settings), &added, ERROR));
    else
        REMOVE(structure, STRUCTURE, sortie_structure_remove(GEOMETRY, doomed, ERROR));
    READ(sortie_structure_find(GEOMETRY, NEEDED("tower"), &(sortie_structure){0}, ERROR));
}

static void paint_and_label(Caller *caller) {
    DECLARE(paint_rule, rule);
    rule.material = (uint16_t)(1 + caller_below(caller, 2));
    rule.surface = (uint8_t)caller_below(caller, SORTIE_SURFACE_FOLIAGE + 1);
    rule.areas = 2;
    SPOIL(rule);
    if (caller_below(caller, 2))
        CHANGE(sortie_geometry_add_paint_rule(GEOMETRY, NEEDED(&rule), ERROR));
    else
        CHANGE(sortie_geometry_set_paint_rules(GEOMETRY, NEEDED(&rule), 1, sizeof rule, ERROR));
    DECLARE(label, label);
    label.kind = (uint8_t)caller_below(caller, SORTIE_LABEL_ROOT + 1);
    strcpy(label.name, "mud");
    SPOIL(label);
    if (READ(sortie_label_set(GEOMETRY, NEEDED(&label), ERROR)))
        assert_non_null(sortie_label_get(caller->game->geometry, label.kind, label.number));
    READ(sortie_label_remove(GEOMETRY, (uint8_t)caller_whole(caller, 0, 7), caller_whole(caller, 1, 2), ERROR));
    READ(sortie_geometry_set_notes(GEOMETRY, OPTIONAL("notes"), ERROR));
}

static void add_link(Caller *caller) {
    Vec3 via[MOST_POINTS];
    DECLARE(link_settings, settings);
    settings.kind = (uint8_t)caller_below(caller, SORTIE_LINK_LEDGES + 1);
    settings.two_way = (sortie_bool)caller_below(caller, 2);
    settings.from = caller_spot(caller);
    settings.to = caller_spot(caller);
    settings.from_half_edge.z = settings.to_half_edge.z = caller_below(caller, 2);
    SPOIL(settings);
    settings.via = via;
    settings.via_count = caller_below(caller, 4) ? 0 : caller_fill_points(caller, via, (Vec3){0}, 9);
    ADD(link, LINK, sortie_link_add(MAP, NEEDED(&settings), &added, ERROR));
}

static void use_link(Caller *caller) {
    CHANGE(sortie_link_set_enabled(MAP, HANDLE(link, LINK), (sortie_bool)caller_whole(caller, 0, 4), ERROR));
    DECLARE(link_settings, settings);
    READ(sortie_link_get(MAP, HANDLE(link, LINK), NEEDED(&settings), ERROR));
    DECLARE(arc, arc);
    if (READ(sortie_link_get_arc(MAP, HANDLE(link, LINK), caller_position(caller, 0), caller_position(caller, 1),
                                 NEEDED(&arc), ERROR)))
        assert_finite_vector(sortie_arc_get_position(&arc, caller_number(caller, 0, 0, 9)));
    caller->must_fail = false;
}

static void remove_link(Caller *caller) {
    REMOVE(link, LINK, sortie_link_remove(MAP, doomed, ERROR));
}

static void set_ladder(Caller *caller) {
    DECLARE(ladder_settings, settings);
    settings.bottom = caller_spot(caller);
    settings.top = vec3_add(settings.bottom, (Vec3){caller_below(caller, 2) * 5, 3, 0});
    SPOIL(settings);
    if (caller_below(caller, 2))
        ADD(ladder, LADDER, sortie_ladder_add(MAP, NEEDED(&settings), &added, ERROR));
    else
        REMOVE(ladder, LADDER, sortie_ladder_remove(MAP, doomed, ERROR));
}

#define ROADS ((sortie_graph *)NEEDED(sortie_map_get_roads(caller->game->map)))

static void set_waypoint(Caller *caller) {
    DECLARE(waypoint_settings, settings);
    READ(sortie_waypoint_get(ROADS, HANDLE(waypoint, WAYPOINT), &settings, ERROR));
    settings.position = caller_spot(caller);
    SPOIL(settings);
    uint32_t choice = caller_below(caller, 4);
    if (choice == 0)
        REMOVE(waypoint, WAYPOINT, sortie_waypoint_remove(ROADS, doomed, ERROR));
    else if (choice == 1)
        CHANGE(sortie_waypoint_set(ROADS, HANDLE(waypoint, WAYPOINT), &settings, ERROR));
    else
        ADD(waypoint, WAYPOINT, sortie_waypoint_add(ROADS, &settings, &added, ERROR));
}

static void set_road(Caller *caller) {
    DECLARE(road_settings, settings);
    settings.from.id = caller_pick_loosely(caller, WAYPOINT);
    READ(sortie_road_get(ROADS, HANDLE(road, ROAD), &settings, ERROR));
    SPOIL(settings);
    uint32_t choice = caller_below(caller, 4);
    if (choice == 0) {
        REMOVE(road, ROAD, sortie_road_remove(ROADS, doomed, ERROR));
        return;
    }
    settings.to = HANDLE(waypoint, WAYPOINT);
    if (choice == 1)
        CHANGE(sortie_road_set(ROADS, HANDLE(road, ROAD), &settings, ERROR));
    else
        ADD(road, ROAD, sortie_road_add(ROADS, &settings, &added, ERROR));
}

static void swap_tile(Caller *caller) {
    static unsigned char bytes[1 << 16];
    int32_t x = (int32_t)(caller_whole(caller, 0, 3) - 1), z = (int32_t)(caller_whole(caller, 1, 2) - 1);
    uint64_t size = 0;
    bool saved = READ(sortie_map_save_tile(MAP, x, z, bytes, caller_below(caller, 8) ? sizeof bytes : 9, &size, ERROR));
    CALL(STEPS, sortie_map_unload_tile(MAP, x, z, ERROR));
    caller_step(caller);
    if (saved)
        CALL(STEPS, sortie_map_load_tile(MAP, NEEDED(bytes), size, ERROR));
}

static void keep_up(Caller *caller) {
    Vec3 centres[MOST_POINTS];
    uint32_t count = caller_fill_points(caller, centres, (Vec3){0}, 20);
    DECLARE(update_report, report);
    DECLARE(rebuild_settings, pace);
    SPOIL(pace);
    switch (caller_below(caller, 6)) {
    case 0:
        CALL(STEPS, sortie_map_update(MAP, OPTIONAL(&report), ERROR));
        break;
    case 1:
        CALL(STEPS, sortie_map_step(MAP, NEEDED(centres), count, ERROR));
        break;
    case 2:
        CALL(STEPS, sortie_map_fill_bubbles(MAP, NEEDED(centres), count, ERROR));
        break;
    case 3:
        CHANGE(sortie_map_refresh(MAP, caller_bounds(caller), ERROR));
        break;
    case 4:
        READ(sortie_map_configure_rebuilds(MAP, NEEDED(&pace), ERROR));
        break;
    default:
        READ(sortie_geometry_prepare(GEOMETRY, ERROR));
    }
}

// These are slow, and sweep much away.
static void rework(Caller *caller) {
    DECLARE(bubble_settings, bubbles);
    bubbles.radius = 12;
    SPOIL(bubbles);
    bubbles.supply = NULL;
    sortie_abilities abilities;
    sortie_abilities_init(&abilities);
    SPOIL(abilities);
    uint32_t choice = caller_below(caller, 12);
    if (choice == 0)
        CHANGE(sortie_map_set_bubbles(MAP, OPTIONAL(&bubbles), ERROR));
    else if (choice == 1)
        CHANGE(sortie_map_generate_links(MAP, (sortie_bool)caller_whole(caller, 0, 4), OPTIONAL(&abilities), ERROR));
    else if (choice == 2)
        CALL(IN_PARTS, sortie_map_prune(MAP, (Vec3[]){caller_position(caller, 0)}, 1, NULL, ERROR));
    else if (choice == 3)
        READ(sortie_map_bake_coarse_graph(MAP, ERROR));
}

static Move *const MOVES[] = {add_solid,   add_surface,   remove_shape,  remove_shape, set_volume,      set_volume,
                              move_volume, switch_volume, remove_volume, build,        paint_and_label, add_link,
                              use_link,    remove_link,   set_ladder,    set_waypoint, set_road,        swap_tile,
                              keep_up,     keep_up,       rework};

const Moves LEVEL_MOVES = {MOVES, COUNT_OF(MOVES)};
