#include "command.h"

#include "tools/cache_file.h"
#include "tools/shards/shards.h"

#include <sortie/graph.h>
#include <sortie/links.h>

#include <string.h>

typedef struct BakeArguments {
    const char *output;
    const char *shard, *cache;
    MapOptions map;
} BakeArguments;

static const Option output_options[] = {
    {"output", "MAP", OPTION_TEXT, offsetof(BakeArguments, output), "the file to write", 0, 0},
    {"no-geometry", NULL, OPTION_SWITCH, offsetof(BakeArguments, map.no_geometry),
     "save the navmesh alone, without collision geometry", 0, 0},
    {0},
};

static const Option large_world_options[] = {
    {"shard", "I/N", OPTION_TEXT, offsetof(BakeArguments, shard), "bake one of N shares of the level, for `merge`", 0,
     0},
    {"cache", "FILE", OPTION_TEXT, offsetof(BakeArguments, cache), "keep tiles here, and redo only those that change",
     0, 0},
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

static json_t *json_of_cache(const sortie_tile_cache *cache) {
    sortie_tile_cache_info info = cache_get_info(cache);
    return cache ? json_pack("{sI sI}", "tiles_baked", (json_int_t)info.tiles_baked, "tiles_reused",
                             (json_int_t)info.tiles_reused)
                 : NULL;
}

static void report(const Invocation *invocation, const char *subject, const BakeArguments *arguments,
                   const MapSource *source) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(source->map, &info, NULL);
    sortie_flight_info flight;
    sortie_flight_info_init(&flight);
    sortie_flight_get_info(source->map, &flight, NULL);
    const sortie_prune_report *pruned = &source->pruned;
    double milliseconds = 1000 * source->bake_seconds;
    if (invocation->json) {
        print_json(
            json_pack("{sI so sI so sI sI so s[oo] so* so*}", "polygons", (json_int_t)info.polygon_count, "area_m2",
                      json_of_number(info.area), "links", (json_int_t)info.link_count, "bake_ms",
                      json_of_number(milliseconds), "tiles", (json_int_t)info.tile_count, "removed_polygons",
                      (json_int_t)pruned->polygons_removed, "removed_area_m2", json_of_number(pruned->area_removed),
                      "bounds", json_of_position(info.bounds.min), json_of_position(info.bounds.max), "flight",
                      flight.present ? json_of_flight(&flight) : NULL, "cache", json_of_cache(arguments->map.cache)));
        return;
    }
    printf("Baked %s in %.0f ms: %u polygons, %.1f m², %u links.\n", subject, milliseconds, info.polygon_count,
           info.area, info.link_count);
    sortie_tile_cache_info cache = cache_get_info(arguments->map.cache);
    if (arguments->map.cache)
        printf("Tiles: %u baked, %u reused.\n", cache.tiles_baked, cache.tiles_reused);
    if (flight.present)
        printf("Flight volume: %.0f m³ of air in %u boxes, %.1f MB.\n", flight.volume, flight.box_count,
               (double)flight.memory_bytes / 1e6);
    if (arguments->map.keep_reachable_from.count && !arguments->shard)
        printf("Removed as unreachable: %u polygons, %.1f m² (%.1f%% of the ground).\n", pruned->polygons_removed,
               pruned->area_removed, 100 * pruned->area_removed / (pruned->area_removed + info.area));
    print_graph("Roads", sortie_map_get_roads(source->map));
    print_graph("Coarse graph", sortie_map_get_coarse_graph(source->map));
    if (info.auto_links)
        print_islands(arguments, source->map);
    printf("Wrote %s.\n", arguments->output);
}

static bool bake_whole(const char *level, const BakeArguments *arguments, MapSource *source, Failure *failure) {
    if (!map_source_open(level, &arguments->map, source, failure))
        return false;
    return source->baked ? map_save_file(source->map, !arguments->map.no_geometry, arguments->output, failure)
                         : REFUSE(failure, "%s: is a baked map already, and bake takes a level", level);
}

static bool check_bake(const char *level, const BakeArguments *arguments, Shard *shard, Failure *failure) {
    if (!arguments->output)
        return REFUSE(failure, "bake needs -o MAP, the file to write");
    if (arguments->cache && strcmp(arguments->cache, arguments->output) == 0)
        return REFUSE(failure, "--cache and -o name the same file");
    return output_check(arguments->output, level, failure) &&
           (!arguments->cache || output_check(arguments->cache, level, failure)) &&
           (!arguments->shard || shard_parse(arguments->shard, shard, failure));
}

static bool bake_and_save(Invocation *invocation, BakeArguments *arguments) {
    Failure *failure = &invocation->failure;
    const char *level = invocation->operands[0];
    Shard shard = {0};
    if (!check_bake(level, arguments, &shard, failure) ||
        ((arguments->shard || arguments->cache) && !cache_open(arguments->cache, &arguments->map.cache, failure)))
        return false;
    MapSource source;
    bool saved = (arguments->shard ? shard_bake(level, &arguments->map, shard, arguments->output, &source, failure)
                                   : bake_whole(level, arguments, &source, failure)) &&
                 (!arguments->cache || cache_save_file(arguments->map.cache, arguments->cache, failure));
    if (saved)
        report(invocation, level, arguments, &source);
    map_source_close(&source);
    return saved;
}

static bool merge_and_save(Invocation *invocation, BakeArguments *arguments) {
    Failure *failure = &invocation->failure;
    if (!arguments->output)
        return REFUSE(failure, "merge needs -o MAP, the file to write");
    for (int index = 0; index < invocation->operand_count; index++)
        if (!output_check(arguments->output, invocation->operands[index], failure))
            return false;
    MapSource source;
    if (!cache_open(NULL, &arguments->map.cache, failure) ||
        !shards_merge(invocation->operands, (size_t)invocation->operand_count, &arguments->map, &source, failure))
        return false;
    uint32_t redone = cache_get_info(arguments->map.cache).tiles_baked;
    if (redone > 0)
        print_warning("%u tiles were baked again, as the shards had other files, flags or markup for them", redone);
    bool saved = map_save_file(source.map, !arguments->map.no_geometry, arguments->output, failure);
    if (saved)
        report(invocation, "the shards", arguments, &source);
    map_source_close(&source);
    return saved;
}

static bool run(Invocation *invocation, const Option *more_options, bool (*work)(Invocation *, BakeArguments *)) {
    BakeArguments arguments = {.map = map_options_default()};
    const OptionGroup groups[] = {{"Output", output_options, &arguments},
                                  map_option_group(&arguments.map),
                                  {"Large worlds", more_options, &arguments},
                                  {0}};
    bool done = invocation_parse(invocation, groups) && work(invocation, &arguments);
    sortie_tile_cache_destroy(arguments.map.cache);
    map_options_release(&arguments.map);
    return done;
}

static bool run_bake(Invocation *invocation) {
    return run(invocation, large_world_options, bake_and_save);
}

static bool run_merge(Invocation *invocation) {
    return run(invocation, NULL, merge_and_save);
}

const Command bake_command = {
    .name = "bake",
    .synopsis = "LEVEL -o MAP",
    .summary = "Bake a level into a map.",
    .details = "LEVEL is an OBJ, glTF, GLB, FBX, PLY or STL mesh, a 16-bit PNG heightmap, a YAML manifest of "
               "such\nfiles, or a Detour navmesh.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_bake,
};

const Command merge_command = {
    .name = "merge",
    .synopsis = "SHARD... -o MAP",
    .summary = "Join the shards of a bake into a map.",
    .details =
        "It needs every file of one `bake --shard I/N`, in any order, and not the level. It generates the links and\n"
        "prunes. The shards remember their flags; those given here go first.",
    .least_operands = 1,
    .most_operands = MAX_OPERANDS,
    .run = run_merge,
};
