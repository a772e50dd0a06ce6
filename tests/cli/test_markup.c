// Markup from files, from a level's nodes and from scenarios, through the command. See write_yard for the level.
#include "cli/runner.h"

#include <math.h>
#include <stdio.h>

// Across the wall, and along the open strip east of it.
#define ACROSS " --from -5,0,-5 --to 5,0,-5"
#define ALONG " --from 5,0,-8 --to 5,0,8"

static int enter_yard(void **state) {
    int status = enter_scratch_folder(state);
    write_yard("yard.obj");
    return status;
}

static json_t *first_path(const char *arguments) {
    return json_array_get(json_object_get(run_json(arguments), "paths"), 0);
}

static double length_of(const char *arguments) {
    json_t *path = first_path(arguments);
    return strcmp(text_at(path, "status"), "complete") == 0 ? number_at(path, "length") : INFINITY;
}

static const char *first_link_kind(const char *arguments) {
    json_t *link = json_array_get(json_object_get(first_path(arguments), "links"), 0);
    return link ? text_at(link, "kind") : "none";
}

static void area_names_and_costs_survive_in_the_map_and_flags_change_them(void **state) {
    (void)state;
    write_text("bog.yaml", "volumes: [{areas: bog, box: {center: [5, 0, 0], size: [4, 2, 4]}}]\n"
                           "areas: [{name: sand}, {name: bog, cost: 9}]\n");
    run_ok("bake yard.obj --markup bog.yaml -o bog.map");
    double around = 4 + 2 * hypot(2, 6);
    assert_near(length_of("path bog.map" ALONG), around, 0.01);
    assert_near(length_of("path bog.map --cost bog=1" ALONG), 16, 0.01);
    assert_near(length_of("path bog.map --cost bog=1 --entry-cost bog=20" ALONG), around, 0.01);
    assert_near(length_of("path bog.map --cost bog=1 --forbid bog" ALONG), around, 0.01);
    assert_string_equal(json_string_value(json_array_get(json_object_get(run_json("why bog.map 5,0,0"), "areas"), 0)),
                        "bog");
    write_text("dry.yaml", "areas: {name: bog, cost: 1}\n");
    assert_near(length_of("path bog.map --markup dry.yaml" ALONG), 16, 0.01);
    run_refused("path bog.map --forbid bug" ALONG,
                "--forbid: \"bug\" is no area or kind of link; the map has sand, bog");
    run_refused("path bog.map --cost bog" ALONG, "--cost: expected a name, = and a number");
}

static void links_have_kinds_directions_and_edges(void **state) {
    (void)state;
    write_text("links.yaml",
               "link_kinds: [{name: zip_line}]\n"
               "places: [{name: shore, at: [9, 0, 0]}]\n"
               "links:\n"
               "- {kind: zip_line, from: shore, to: [15, 0, 0]}\n"
               "- {kind: vault, from: [[-1, 0, -9], [-1, 0, 0]], to: [[1, 0, 0], [1, 0, -9]], two_way: on}\n");
    run_ok("bake yard.obj --markup links.yaml --keep-reachable-from 5,0,5 -o links.map");
    assert_string_equal(first_link_kind("path links.map --from 5,0,0 --to 18,0,0"), "zip_line");
    assert_true(isinf(length_of("path links.map --from 18,0,0 --to 5,0,0")));
    assert_near(length_of("path links.map" ACROSS), 10, 0.2);
    assert_string_equal(first_link_kind("path links.map --from 5,0,-2 --to -5,0,-2"), "vault");
    assert_between(length_of("path links.map --forbid vault" ACROSS), 22, 25);
}

static void obstacles_and_shapes_work_on_a_level_and_on_a_saved_map(void **state) {
    (void)state;
    write_text("things.yaml",
               "obstacles:\n"
               "- {name: boom, box: {center: [5, 1, 5], size: [10, 2, 0.2]}, pivot: [0, 1, 5], turn: -90}\n"
               "- {name: idle, enabled: false, cylinder: {center: [5, 1, 0], radius: 2, height: 2}}\n"
               "vehicles: {parked: false, polygon: {points: [[3, 0, 3], [7, 0, 3], [5, 0, 6]]}}\n"
               "shapes: {navigation_only: true, box: {center: [12, -0.5, 0], size: [2, 1, 6]}, turn: 90}\n");
    run_ok("bake yard.obj -o plain.map");
    static const char *const inputs[] = {"yard.obj", "plain.map"};
    for (size_t i = 0; i < 2; i++) {
        char arguments[200];
        snprintf(arguments, sizeof arguments, "path %s --markup things.yaml" ACROSS, inputs[i]);
        assert_true(isinf(length_of(arguments)));
        snprintf(arguments, sizeof arguments, "path %s --markup things.yaml --from 2,0,0 --to 18,0,0", inputs[i]);
        assert_near(length_of(arguments), 16, 0.01);
    }
    assert_string_equal(text_at(run_json("why yard.obj 0.3,0,8 --markup things.yaml"), "obstacle"), "boom");
    assert_string_equal(text_at(run_json("why yard.obj 5,0,4 --markup things.yaml"), "reason"), "walkable");
}

static void painting_rules_name_the_materials_of_the_level(void **state) {
    (void)state;
    write_text("pond.obj", "v 0 0 0\nv 0 0 9\nv 20 -1 9\nv 20 -1 0\nusemtl soil\nf 1 2 3 4\n"
                           "v 0 0 0\nv 0 0 9\nv 20 0 9\nv 20 0 0\nusemtl pond\nf 5 6 7 8\n");
    write_text("pond.yaml", "areas: {name: wet}\npaint: {material: pond, surface: water, areas: wet}\n");
    run_ok("bake pond.obj --markup pond.yaml -o pond.map");
    assert_int_equal(json_array_size(json_object_get(run_json("why pond.map 4,-0.2,4"), "areas")), 0);
    assert_int_equal(json_array_size(json_object_get(run_json("why pond.map 9,-0.45,4"), "areas")), 1);
}

static void links_join_boxes_and_pass_ledges(void **state) {
    (void)state;
    write_text(
        "links.yaml",
        "link_kinds: {name: ledges, forbidden: true}\n"
        "links:\n"
        "- {kind: climb, return_kind: drop, two_way: on, arc: straight,\n"
        "   from: {box: {center: [11, 0, 0], size: [4, 1, 5]}}, to: {box: {center: [13, 0, 0], size: [4, 1, 5]}}}\n"
        "- {kind: ledges, from: [-1, 0, -5], via: [[-1, 3, -5], [1, 3, -5]], to: [1, 0, -5]}\n");
    run_ok("bake yard.obj --markup links.yaml -o links.map");
    assert_between(length_of("path links.map --from 5,0,0 --to 19,0,0"), 14, 14.1);
    assert_string_equal(first_link_kind("path links.map --from 5,0,0 --to 18,0,0"), "climb");
    assert_string_equal(first_link_kind("path links.map --from 18,0,0 --to 5,0,0"), "drop");
    assert_string_equal(first_link_kind("path links.map" ACROSS), "none");
    json_t *ledges = json_array_get(json_object_get(first_path("path links.map --cost ledges=1" ACROSS), "links"), 0);
    assert_near(position_of(json_array_get(json_object_get(ledges, "arc"), 2)).y, 3, 0.01);
}

static void paths_keep_to_roads_that_are_not_blocked(void **state) {
    (void)state;
    write_text("roads.yaml", "waypoints: [{name: north, at: [5, 0, -8]}, {name: south, at: [5, 0, 8]}]\n"
                             "roads: [{name: lane, through: [north, [8, 0, 0], south], two_way: no},\n"
                             "        {through: [north, [1, 0, -8], [1, 0, 8], south]}]\n");
    run_ok("bake yard.obj --markup roads.yaml -o roads.map");
    assert_near(length_of("path roads.map --by-roads" ALONG), 2 * hypot(3, 8), 0.01);
    assert_near(length_of("path roads.map --by-roads --block lane" ALONG), 24, 0.01);
    assert_near(length_of("path roads.map --graph-only --from 5,0,8 --to 5,0,-8"), 24, 0.01);
    assert_near(length_of("path roads.map --by-roads --block lane --from 8,0,0 --to 5,0,8"), 7 + 8 + 4, 0.01);
    run_refused("path roads.map --by-roads --block lame" ALONG, "no waypoint or road is named \"lame\"");
}

static void bad_markup_is_named_by_file_line_and_key(void **state) {
    (void)state;
#define BOX "box: {center: [0, 0, 0], size: [1, 1, 1]}"
    static const char *const cases[][2] = {
        {"volums: []", "bad.yaml:1: volums: unknown key \"volums\"; did you mean \"volumes\"?"},
        {"areas: {name: swamp}\nvolumes: {areas: swomp, " BOX "}",
         ":2: volumes.areas: unknown area \"swomp\"; did you"},
        {"volumes: {" BOX "}", "either \"areas\" or \"walkable\""},
        {"obstacles: {name: gate}", "needs a \"box\""},
        {"obstacles: {" BOX ", cylinder: {}}", "already has a box"},
        {"obstacles: {box: {center: [0, 0, 0], size: [1, 0, 1]}}", "obstacles.box.size: each size"},
        {"obstacles: {" BOX ", poses: [{turn: 0}], pose: 1}", "there is no pose 1"},
        {"obstacles:\n- polygon: {points: [[0, 0, 0], [2, 0, 2], [2, 0, 0], [0, 0, 3]]}", "bad.yaml:2: obstacles[0]: "},
        {"links: {from: nowhere, to: [0, 0, 0]}", "links.from: unknown place \"nowhere\""},
        {"links: {kind: lader, from: [0, 0, 0], to: [0, 3, 0]}", "did you mean \"ladder\""},
        {"paint: {material: lava, surface: unwalkable}", "unknown material \"lava\""},
        {"roads: {through: [0, 0, 0]}", "at least two points"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_text("bad.yaml", cases[i][0]);
        run_refused("bake yard.obj --markup bad.yaml -o bad.map", cases[i][1]);
    }
    run_refused("bake yard.obj --markup absent.yaml -o bad.map", "absent.yaml");
    assert_false(file_exists("bad.map"));
}

// Mesh 0 is a cube from -1 to 1. The floor is like the yard's, with an island to the east.
static void write_gltf(const char *more_nodes, const char *roots) {
    struct {
        float corners[8][3];
        uint16_t indices[36];
    } cube = {.indices = {0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                          2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3}};
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            cube.corners[corner][axis] = corner >> (2 - axis) & 1 ? 1 : -1;
    write_bytes("cube.bin", &cube, sizeof cube);
    char text[4000];
    snprintf(text, sizeof text,
             "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 1, %s]}],"
             "'buffers': [{'uri': 'cube.bin', 'byteLength': 168}],"
             "'bufferViews': [{'buffer': 0, 'byteLength': 96}, {'buffer': 0, 'byteOffset': 96, 'byteLength': 72}],"
             "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 8, 'type': 'VEC3'},"
             "              {'bufferView': 1, 'componentType': 5123, 'count': 36, 'type': 'SCALAR'}],"
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1}]}],"
             "'nodes': [{'name': 'floor', 'mesh': 0, 'translation': [0, -0.1, 0], 'scale': [10, 0.1, 10]},"
             "          {'name': 'island', 'mesh': 0, 'translation': [17, -0.1, 0], 'scale': [3, 0.1, 3]}, %s]}",
             roots, more_nodes);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text("level.gltf", text);
}

static void nodes_with_properties_are_markup_and_not_geometry(void **state) {
    (void)state;
    write_gltf(
        "{'name': 'bog', 'extras': {'sortie': 'area', 'sortie_cost': 9, 'artist': 'x'}},"
        "{'mesh': 0, 'translation': [5, 0, 0], 'scale': [2, 1, 2],"
        " 'extras': {'sortie': 'volume', 'sortie_areas': 'bog'}},"
        "{'name': 'boom', 'translation': [-5, 1, 0], 'scale': [4, 1, 0.1], 'rotation': [0, 0.38268343, 0, 0.92387953],"
        " 'extras': {'sortie': 'obstacle'}},"
        "{'translation': [9, 0, 0], 'children': [6], 'extras': {'sortie': 'link', 'sortie_two_way': true}},"
        "{'mesh': 0, 'translation': [6, 0, 0]}",
        "2, 3, 4, 5");
    run_ok("bake level.gltf -o level.map");
    assert_near(length_of("path level.map" ALONG), 4 + 2 * hypot(2, 6), 0.01);
    assert_near(length_of("path level.map --cost bog=1" ALONG), 16, 0.01);
    assert_near(length_of("path level.map --cost bog=1 --from 18,0,0 --to 8,0,0"), 10, 0.01);
    assert_string_equal(text_at(run_json("why level.map -3,0,-2"), "obstacle"), "boom");
    assert_string_equal(text_at(run_json("why level.map -3,0,2"), "reason"), "walkable");

    write_gltf("{'name': 'well', 'translation': [5, 0, -8], 'extras': {'sortie': 'waypoint'}},"
               "{'name': 'lane', 'translation': [5, 0, 0], 'children': [4, 5, 6], 'extras': {'sortie': 'road'}},"
               "{'translation': [0, 0, -8]}, {'translation': [3, 0, 0]}, {'translation': [0, 0, 8]}",
               "2, 3");
    assert_near(length_of("path level.gltf --by-roads" ALONG), 2 * hypot(3, 8), 0.01);
    assert_true(isinf(length_of("path level.gltf --by-roads --block lane" ALONG)));

    write_gltf("{'name': 'gate', 'extras': {'sortie': 'obstacle', 'sortie_enabld': false}}", "2");
    run_refused("bake level.gltf -o level.map", "node \"gate\":1: obstacles.enabld: unknown key");
    write_gltf("{'name': 'gate', 'extras': {'sortie': 'gate'}}", "2");
    run_refused("bake level.gltf -o level.map", "node \"gate\": its property \"sortie\" is \"gate\"; expected one of");
}

// When each of two NPCs arrives, or infinity.
static void play(const char *scenario, double arrivals[2]) {
    write_text("play.yaml", scenario);
    json_t *npcs = json_object_get(run_json("run play.yaml"), "npcs");
    for (size_t i = 0; i < 2; i++) {
        json_t *time = json_object_get(json_array_get(npcs, i), "arrived_at");
        arrivals[i] = json_is_number(time) ? json_number_value(time) : INFINITY;
    }
}

#define PAIR(level, goal, other_goal)                                                                                  \
    "level: " level "\nseconds: 20\n"                                                                                  \
    "npcs: [{at: [5, 0, 8], goal: " goal "}, {at: [8, 0, 6], goal: " other_goal ", radius: 0.8}]\n"
#define WESTWARD(level) PAIR(level, "[-5, 0, 8]", "[-8, 0, 6]")
#define EASTWARD PAIR("yard.obj", "[18, 0, 1.5]", "[18, 0, -1.5]")
#define GATE "{name: gate, box: {center: [0, 1, 7.5], size: [1, 2, 6]}}"

static void events_change_the_way_for_every_size_of_body(void **state) {
    (void)state;
    write_gltf("{'name': 'fence', 'mesh': 0, 'translation': [0, 1, 0], 'scale': [0.1, 1, 10]}", "2");
    // In each, the way opens at 8 s.
    static const char *const scenarios[] = {
        WESTWARD("yard.obj") "events: [{time: 0.2, add_obstacle: " GATE "}, {time: 8, remove: gate}]",
        WESTWARD("yard.obj") "markup: {obstacles: " GATE "}\nevents: {time: 8, switch: {name: gate, enabled: no}}",
        WESTWARD("yard.obj") "markup: {obstacles: " GATE "}\nevents: {time: 8, move: {name: gate, by: [0, 0, -9]}}",
        WESTWARD("yard.obj") "markup: {vehicles: " GATE
                             "}\nevents: {time: 8, move: {name: gate, by: [0, 0, 0.1], seconds: 9}}",
        WESTWARD("yard.obj") "markup: {obstacles: {<<: " GATE ", poses: [{}, {at: [0, 1, 0]}]}}\n"
                             "events: {time: 8, pose: {name: gate, pose: 1}}",
        WESTWARD("level.gltf") "events: {time: 8, remove: fence}",
        WESTWARD("level.gltf") "events: {time: 8, move: {name: fence, to: [0, 1, -8]}}",
        EASTWARD "events: {time: 8, add: {shapes: {box: {center: [12, -0.5, 0], size: [6, 1, 5]}}}}",
        EASTWARD
        "bubbles: {radius: 5}\nevents: {time: 8, add: {shapes: {box: {center: [12, -0.5, 0], size: [6, 1, 5]}}}}",
        EASTWARD "bubbles: {coarse_graph: on}\nevents: {time: 8, add: {links: {from: [9, 0, 0], to: [15, 0, 0]}}}",
        WESTWARD("yard.obj") "bake: {as_is: on}\nmarkup: {obstacles: {name: gate, box: {center: [0, 1, 0], size: [1, "
                             "2, 22]}}}\nevents: {time: 8, remove: gate}",
        EASTWARD "markup: {shapes: {material: ice, box: {center: [0, 1, 0], size: [1, 1, 1]}}}\n"
                 "events: [{time: 0, add: {shapes: {material: ice, hull: [[9, 0, -3], [9, 0, 3], [15, 0, -3], [15, 0, "
                 "3], [10.5, 1.6, -3], [10.5, 1.6, 3]]}}},\n"
                 "         {time: 8, add: {paint: {material: ice, surface: walkable}}}]",
        EASTWARD "events: {time: 8, add: {links: {from: [9, 0, 0], to: [15, 0, 0]}}}",
        EASTWARD "markup: {links: {name: ferry, from: [9, 0, 0], to: [15, 0, 0], enabled: false}}\n"
                 "events: {time: 8, switch: {name: ferry, enabled: true}}",
        EASTWARD "markup: {links: {name: ferry, from: [-9, 0, 0], to: [-3, 0, 0]}}\n"
                 "events: {time: 8, move: {name: ferry, to: [9, 0, 0]}}",
    };
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        double arrivals[2];
        play(scenarios[i], arrivals);
        require(fmin(arrivals[0], arrivals[1]) > 8 && fmax(arrivals[0], arrivals[1]) < 18, "%g and %g s in\n%s",
                arrivals[0], arrivals[1], scenarios[i]);
    }
}

static void each_npc_may_have_prices_of_its_own(void **state) {
    (void)state;
#define TWINS(markup, keys)                                                                                            \
    "level: yard.obj\nseconds: 12\nmarkup: {" markup "}\n"                                                             \
    "npcs: [{at: [5, 0, -3], goal: [-5, 0, -3], " keys "}, {at: [5, 0, -9], goal: [-5, 0, -9]}]\n"
#define LEDGES "links: {kind: ledges, from: [1, 0, -6], to: [-1, 0, -6]}"
    double arrivals[2];
    play(TWINS(LEDGES ", link_kinds: {name: ledges, forbidden: on}", "allow: ledges"), arrivals);
    assert_true(arrivals[0] < 5 && arrivals[1] > 8 && arrivals[1] < 12);
    static const char *const shunned[] = {
        TWINS(LEDGES, "forbid: [ledges, door]"),
        TWINS(LEDGES, "costs: {ledges: 30}"),
        TWINS(LEDGES ", areas: {name: grass}, volumes: {areas: grass, box: {center: [1, 0, -6], size: [2, 1, 2]}}",
              "entry_costs: {grass: 30}"),
    };
    for (size_t i = 0; i < sizeof shunned / sizeof *shunned; i++) {
        play(shunned[i], arrivals);
        require(arrivals[0] > 5.5 && arrivals[0] < 12 && arrivals[1] < 5, "%g and %g s in\n%s", arrivals[0],
                arrivals[1], shunned[i]);
    }
    write_text("play.yaml", TWINS(LEDGES, "costs: {ledgse: 2}"));
    run_refused("run play.yaml",
                "npcs[0].costs.ledgse: unknown area or kind of link \"ledgse\"; did you mean \"ledges\"");
}

static void events_add_close_and_remove_roads(void **state) {
    (void)state;
#define COURIERS                                                                                                       \
    "level: yard.obj\nseconds: 20\n"                                                                                   \
    "npcs: [{at: [3, 0, -9], goal: [9, 0, -9], by_roads: on}, {at: [3, 0, -7], goal: [7, 0, -7], by_roads: on, "       \
    "radius: 0.6}]\n"
#define LOOP "{name: loop, through: [[2, 0, -8], [2, 0, 8], [-8, 0, 8], [9, 0, 9], [9, 0, -8]]}"
    double whole[2], arrivals[2];
    play(COURIERS "events: {time: 0, add: {roads: " LOOP "}}", whole);
    assert_true(whole[0] > 6 && whole[1] > 6);
    static const char *const cut_short[] = {
        COURIERS "markup: {roads: " LOOP "}\nevents: {time: 0.5, switch: {name: loop, enabled: no}}",
        COURIERS "markup: {roads: " LOOP "}\nevents: {time: 0.5, remove: loop}",
    };
    for (size_t i = 0; i < sizeof cut_short / sizeof *cut_short; i++) {
        play(cut_short[i], arrivals);
        assert_true(arrivals[0] < 5 && arrivals[1] < 5);
    }
}

static void a_vehicle_blocks_again_once_it_has_parked(void **state) {
    (void)state;
    double arrivals[2];
    play(WESTWARD("yard.obj") "markup: {vehicles: {<<: " GATE ", park_after: 0.2}}\n"
                              "events: {time: 0, move: {name: gate, by: [0, 0, 0.1], seconds: 0.2}}",
         arrivals);
    assert_true(isinf(arrivals[0]) && isinf(arrivals[1]));
}

static void every_size_gets_the_links_places_and_pruning_of_a_saved_map(void **state) {
    (void)state;
    write_text("ferry.yaml", "places: {name: camp, at: [18, 0, 1.5]}\nlinks: {from: [9, 0, 0], to: [15, 0, 0]}\n");
    run_ok("bake yard.obj --markup ferry.yaml -o ferry.map");
    double arrivals[2];
    play(PAIR("ferry.map", "camp", "[18, 0, -1.5]"), arrivals);
    assert_true(arrivals[0] < 10 && arrivals[1] < 10);
    run_ok("bake yard.obj --keep-reachable-from 5,0,5 -o pruned.map");
    write_text("play.yaml", "level: pruned.map\nseconds: 0\nnpcs: {name: giant, at: [18, 0, 0], radius: 0.8}");
    assert_non_null(strstr(run_sortie("run play.yaml").errors, "giant is put at 18,0,0, which is off the mesh"));
}

static void events_that_name_nothing_are_refused_or_warned_of(void **state) {
    (void)state;
    write_text("play.yaml",
               WESTWARD("yard.obj") "events: [{time: 0, add_obstacle: " GATE "}, {time: 99, remove: gaet}]");
    run_refused("run play.yaml", "play.yaml:4: events[1].remove: unknown name \"gaet\"; did you mean \"gate\"?");
    write_text("play.yaml",
               WESTWARD("yard.obj") "events: [{time: 2, add_obstacle: " GATE "}, {time: 1, remove: gate}]");
    assert_non_null(strstr(run_sortie("run play.yaml --seconds 3").errors, "there is no \"gate\" that can be removed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(area_names_and_costs_survive_in_the_map_and_flags_change_them),
        cmocka_unit_test(links_have_kinds_directions_and_edges),
        cmocka_unit_test(obstacles_and_shapes_work_on_a_level_and_on_a_saved_map),
        cmocka_unit_test(painting_rules_name_the_materials_of_the_level),
        cmocka_unit_test(links_join_boxes_and_pass_ledges),
        cmocka_unit_test(paths_keep_to_roads_that_are_not_blocked),
        cmocka_unit_test(bad_markup_is_named_by_file_line_and_key),
        cmocka_unit_test(nodes_with_properties_are_markup_and_not_geometry),
        cmocka_unit_test(events_change_the_way_for_every_size_of_body),
        cmocka_unit_test(each_npc_may_have_prices_of_its_own),
        cmocka_unit_test(events_add_close_and_remove_roads),
        cmocka_unit_test(a_vehicle_blocks_again_once_it_has_parked),
        cmocka_unit_test(every_size_gets_the_links_places_and_pruning_of_a_saved_map),
        cmocka_unit_test(events_that_name_nothing_are_refused_or_warned_of),
    };
    return cmocka_run_group_tests(tests, enter_yard, leave_scratch_folder);
}
