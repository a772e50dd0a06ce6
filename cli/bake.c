#include "command.h"

#include "tools/files.h"

#include <sortie/graph.h>
#include <sortie/links.h>

typedef struct BakeArguments {
    const char *output;
    bool no_geometry;
    MapOptions map;
} BakeArguments;

static const Option bake_options[] = {
    {"output", "MAP", OPTION_TEXT, offsetof(BakeArguments, output), "the file to write", 0, 0},
    {"no-geometry", NULL, OPTION_SWITCH, offsetof(BakeArguments, no_geometry),
     "save the navmesh alone, without collision geometry", 0, 0},
    {0},
};

static void print_graph(const char *name, const sortie_graph *graph) {
    sortie_graph_info info;
    sortie_graph_info_init(&info);
    if (graph && sortie_graph_get_info(graph, &info, NULL) == SORTIE_OK)
        printf("%s: %u waypoints, %u roads.\n", name, info.waypoint_count, info.road_count);
}

typedef struct IslandCounts {
    unsigned islands, traps;
} IslandCounts;

static void count_island(void *user, const sortie_island *island) {
    IslandCounts *counts = user;
    counts->islands += !island->is_main;
    counts->traps += island->is_trap;
}

static void print_islands(const BakeArguments *arguments, const sortie_map *map) {
    const PositionList *roots = &arguments->map.keep_reachable_from;
    IslandCounts counts = {0};
    if (sortie_map_visit_islands(map, roots->items, count_island, &counts, NULL) == SORTIE_OK && counts.islands > 0)
        printf("Islands that remain: %u, of which %u can be entered but not left; see `sortie islands %s`.\n",
               counts.islands, counts.traps, arguments->output);
}

static json_t *json_of_flight(const sortie_flight_info *flight) {
    return json_pack("{so so sI so sI}", "radius", json_of_number(flight->radius), "cell", json_of_number(flight->cell),
                     "boxes", (json_int_t)flight->box_count, "air_m3", json_of_number(flight->volume), "bytes",
                     (json_int_t)flight->memory_bytes);
}

static void report(const Invocation *invocation, const BakeArguments *arguments, const MapSource *source) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(source->map, &info, NULL);
    sortie_flight_info flight;
    sortie_flight_info_init(&flight);
    sortie_flight_get_info(source->map, &flight, NULL);
    const sortie_prune_report *pruned = &source->pruned;
    double milliseconds = 1000 * source->bake_seconds;
    if (invocation->json) {
        print_json(json_pack(
            "{sI so sI so sI sI so s[oo] so*}", "polygons", (json_int_t)info.polygon_count, "area_m2",
            json_of_number(info.area), "links", (json_int_t)info.link_count, "bake_ms", json_of_number(milliseconds),
            "tiles", (json_int_t)info.tile_count, "removed_polygons", (json_int_t)pruned->polygons_removed,
            "removed_area_m2", json_of_number(pruned->area_removed), "bounds", json_of_position(info.bounds.min),
            json_of_position(info.bounds.max), "flight", flight.present ? json_of_flight(&flight) : NULL));
        return;
    }
    printf("Baked %s in %.0f ms: %u polygons, %.1f m², %u links.\n", invocation->operands[0], milliseconds,
           info.polygon_count, info.area, info.link_count);
    if (flight.present)
        printf("Flight volume: %.0f m³ of air in %u boxes, %.1f MB.\n", flight.volume, flight.box_count,
               (double)flight.memory_bytes / 1e6);
    if (arguments->map.keep_reachable_from.count)
        printf("Removed as unreachable: %u polygons, %.1f m² (%.1f%% of the ground).\n", pruned->polygons_removed,
               pruned->area_removed, 100 * pruned->area_removed / (pruned->area_removed + info.area));
    print_graph("Roads", sortie_map_get_roads(source->map));
    print_graph("Coarse graph", sortie_map_get_coarse_graph(source->map));
    if (info.auto_links)
        print_islands(arguments, source->map);
    printf("Wrote %s.\n", arguments->output);
}

static bool bake_and_save(Invocation *invocation, const BakeArguments *arguments) {
    Failure *failure = &invocation->failure;
    const char *level = invocation->operands[0];
    if (!arguments->output)
        return REFUSE(failure, "bake needs -o MAP, the file to write");
    MapSource source;
    if (!output_check(arguments->output, level, failure) || !map_source_open(level, &arguments->map, &source, failure))
        return false;
    bool saved = source.baked ? map_save_file(source.map, !arguments->no_geometry, arguments->output, failure)
                              : REFUSE(failure, "%s: is a baked map already, and bake takes a level", level);
    if (saved)
        report(invocation, arguments, &source);
    map_source_close(&source);
    return saved;
}

static bool run_bake(Invocation *invocation) {
    BakeArguments arguments = {.map = map_options_default()};
    const OptionGroup groups[] = {{"Output", bake_options, &arguments}, map_option_group(&arguments.map), {0}};
    bool done = invocation_parse(invocation, groups) && bake_and_save(invocation, &arguments);
    map_options_release(&arguments.map);
    return done;
}

const Command bake_command = {
    .name = "bake",
    .synopsis = "LEVEL -o MAP",
    .summary = "Bake a level into a map.",
    .details = "LEVEL is an OBJ, glTF, GLB, FBX, PLY or STL mesh, or a 16-bit PNG heightmap.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_bake,
};
