#include "stress/town.h"

#include "base/array.h"

static const double TRENCH = 1.6, PLATFORM = 3; // metres wide, and high

static double half_side(Town town) {
    return town.blocks * TOWN_BLOCK / 2.0;
}

static Vec3 block_middle(Town town, uint32_t block) {
    uint32_t column = block % town.blocks, row = block / town.blocks;
    return (Vec3){(column + 0.5) * TOWN_BLOCK - half_side(town), 0, (row + 0.5) * TOWN_BLOCK - half_side(town)};
}

static void add_box(Guard *guard, sortie_geometry *geometry, Vec3 base, Vec3 size) {
    DECLARE(placement, placement);
    placement.position = vec3_add(base, (Vec3){0, size.y / 2, 0});
    ATTEMPT(guard, sortie_geometry_add_box(geometry, size, &placement, NULL, &error));
}

sortie_geometry *town_build(Guard *guard, Town town) {
    static const Vec3 boxes[][2] = {
        {{-6, 0, 1}, {0.5, 1.1, 3}},    {{0, 0, 0}, {3, 1.1, 0.5}},         {{6, 0, -1}, {0.5, 1.1, 3}},
        {{0, 0, -7}, {0.5, 2.5, 3}},    {{-5, 0, -6}, {4, 3, 4}},           {{2, 0, 6.5}, {0.3, 2.6, 5}},
        {{4.5, 0, 9}, {5, 2.6, 0.3}},   {{7, 0, 6.5}, {0.3, 2.6, 5}},       {{3, 0, 4}, {2, 2.6, 0.3}},
        {{6.3, 0, 4}, {1.4, 2.6, 0.3}}, {{4.5, 2.6, 6.5}, {5.3, 0.2, 5.3}},
    };
    double half = half_side(town), bank = half - TRENCH / 2;
    sortie_geometry *geometry = NULL;
    ATTEMPT(guard, sortie_geometry_create(&guard->host, &geometry, &error));
    for (int side = -1; side <= 1; side += 2)
        add_box(guard, geometry, (Vec3){side * (half - bank / 2), -1, 0}, (Vec3){bank, 1, 2 * half});
    add_box(guard, geometry, (Vec3){0, -1, 1 - half}, (Vec3){TRENCH, 1, 2});
    for (uint32_t block = 0; block < town.blocks * town.blocks; block++)
        for (size_t i = 0; i < COUNT_OF(boxes); i++)
            add_box(guard, geometry, vec3_add(block_middle(town, block), boxes[i][0]), boxes[i][1]);
    return geometry;
}

static void add_ladders(Guard *guard, Town town, sortie_map *map) {
    for (uint32_t block = 0; block < town.blocks * town.blocks; block++) {
        DECLARE(ladder_settings, ladder);
        ladder.bottom = vec3_add(block_middle(town, block), (Vec3){-5, 0, -3.9});
        ladder.top = vec3_add(ladder.bottom, (Vec3){0, PLATFORM, 0});
        ATTEMPT(guard, sortie_ladder_add(map, &ladder, &(sortie_ladder){0}, &error));
    }
}

static void add_roads(Guard *guard, sortie_map *map) {
    static const Vec3 corners[] = {{-20, 0, -9}, {20, 0, -9}, {20, 0, 9}, {-20, 0, 9}};
    sortie_waypoint waypoints[COUNT_OF(corners)];
    sortie_graph *graph = NULL;
    ATTEMPT(guard, sortie_graph_create(&guard->host, &graph, &error));
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        DECLARE(waypoint_settings, waypoint);
        waypoint.position = corners[i];
        ATTEMPT(guard, sortie_waypoint_add(graph, &waypoint, &waypoints[i], &error));
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        DECLARE(road_settings, road);
        road.from = waypoints[i];
        road.to = waypoints[(i + 1) % COUNT_OF(corners)];
        ATTEMPT(guard, sortie_road_add(graph, &road, NULL, &error));
    }
    ATTEMPT(guard, sortie_map_attach_roads(map, graph, &error));
}

static void add_air(Guard *guard, sortie_map *map) {
    DECLARE(flight_settings, air);
    air.cell = 0.5F;
    air.headroom = 6;
    ATTEMPT(guard, sortie_flight_bake(map, &air, &error));
}

sortie_map *town_bake(Guard *guard, Town town, sortie_tile_cache *cache) {
    sortie_geometry *geometry = town_build(guard, town);
    DECLARE(bake_settings, settings);
    settings.auto_links = true;
    settings.coarse_graph = !town.streams;
    settings.cache = cache;
    sortie_map *map = NULL;
    ATTEMPT(guard, (town.streams ? sortie_map_create : sortie_map_bake)(geometry, &settings, &map, &error));
    sortie_geometry_destroy(geometry);
    add_ladders(guard, town, map);
    add_roads(guard, map);
    if (town.has_air)
        add_air(guard, map);
    ATTEMPT_IN_PARTS(guard, sortie_map_update(map, NULL, &error));
    return map;
}

static Bytes save_bake(Town town) {
    Guard guard;
    guard_init(&guard, 0);
    sortie_map *map = town_bake(&guard, town, NULL);
    Bytes bytes = {0};
    assert_ok(sortie_map_save(map, NULL, NULL, 0, &bytes.size, &error));
    bytes.data = malloc(bytes.size);
    assert_ok(sortie_map_save(map, NULL, bytes.data, bytes.size, &bytes.size, &error));
    sortie_map_destroy(map);
    return bytes;
}

sortie_map *town_load(Guard *guard, Town town) {
    static Town kept;
    static Bytes bytes;
    if (kept.blocks != town.blocks || kept.streams != town.streams || kept.has_air != town.has_air) {
        free(bytes.data);
        bytes = save_bake(town);
        kept = town;
    }
    sortie_map *map = NULL;
    ATTEMPT(guard, sortie_map_load(&guard->host, bytes.data, bytes.size, &map, &error));
    if (town.streams) {
        DECLARE(bubble_settings, bubbles);
        bubbles.radius = 14;
        bubbles.slack = 3;
        ATTEMPT(guard, sortie_map_set_bubbles(map, &bubbles, &error));
    }
    return map;
}

Vec3 town_pick_spot(Town town, Random *random) {
    double reach = half_side(town) - 1, x = random_between(random, -reach, reach);
    return (Vec3){x, 0, random_between(random, -reach, reach)};
}
