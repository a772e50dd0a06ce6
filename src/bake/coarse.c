// The coarse graph of a whole level: its tiles are charted, islands are dropped, and short cuts are added.
#include "base/error.h"
#include "path/chart.h"

static const double LEAST_ISLAND = 0.1; // of a tile's area: less ground than this, joined to no more, is left out

typedef ARRAY(uint32_t) Slots;

// Lists all waypoints that roads join to the first, whichever way they run, and returns their area.
static double gather_island(const sortie_graph *graph, uint32_t first, bool *seen, Slots *island) {
    double area = 0;
    island->count = 0;
    island->items[island->count++] = first;
    seen[first] = true;
    for (uint32_t i = 0; i < island->count; i++) {
        area += graph_waypoint(graph, island->items[i])->piece.area;
        FOR_EACH_ROAD (road, graph, island->items[i]) {
            uint32_t next = road_beyond(graph, road, island->items[i]);
            if (!seen[next])
                island->items[island->count++] = next;
            seen[next] = true;
        }
    }
    return area;
}

static bool drop_islands(sortie_graph *graph, double least_area) {
    uint32_t count = pool_slot_count(&graph->waypoints);
    Slots island = {0};
    bool *seen = ALLOCATE_ZEROED(&graph->host, bool, count);
    bool enough = seen && ARRAY_RESERVE(&graph->host, island, count);
    for (uint32_t slot = 0; enough && slot < count; slot++) {
        if (seen[slot] || gather_island(graph, slot, seen, &island) >= least_area)
            continue;
        for (uint32_t i = 0; i < island.count; i++)
            sortie_waypoint_remove(graph, graph_waypoint_id(graph, island.items[i]), NULL);
    }
    srt_release(&graph->host, seen);
    ARRAY_RELEASE(&graph->host, island);
    return enough;
}

// Copies what is left into a graph without gaps.
static sortie_status compact(const sortie_graph *graph, sortie_waypoint *copies, sortie_graph *copy,
                             sortie_error *error) {
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->waypoints); slot++) {
        const Waypoint *waypoint = graph_waypoint(graph, slot);
        if (!waypoint)
            continue;
        TRY(sortie_waypoint_add(copy, &waypoint->settings, &copies[slot], error));
        Piece *piece = &graph_waypoint(copy, pool_slot_of(copies[slot].id))->piece;
        *piece = waypoint->piece;
        piece->open_sides = 0;
    }
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->roads); slot++) {
        const Road *road = graph_road(graph, slot);
        if (!road)
            continue;
        sortie_road_settings settings = road->settings;
        settings.from = copies[road_end(road, 0)];
        settings.to = copies[road_end(road, 1)];
        TRY(sortie_road_add(copy, &settings, NULL, error));
    }
    return SORTIE_OK;
}

// Where a road on foot leads from a waypoint, if it is among the first `count`; else NO_SLOT.
static uint32_t walk_from(const sortie_graph *graph, uint32_t road, uint32_t waypoint, uint32_t count) {
    return road < count && !graph_road(graph, road)->settings.link_kinds ? road_beyond(graph, road, waypoint) : NO_SLOT;
}

static uint32_t count_ways_round(const sortie_graph *graph, uint32_t from, uint32_t to, uint32_t count) {
    uint32_t ways = 0;
    FOR_EACH_ROAD (road, graph, from) {
        uint32_t middle = walk_from(graph, road, from, count);
        ways += middle != NO_SLOT && srt_chart_find_road(graph, middle, to, 0) < count;
    }
    return ways;
}

static bool lie_diagonally(const sortie_graph *graph, uint32_t a, uint32_t b, double tile_size) {
    Vec3 one = graph_waypoint(graph, a)->settings.position, other = graph_waypoint(graph, b)->settings.position;
    return floor(one.x / tile_size) < floor(other.x / tile_size) &&
           floor(one.z / tile_size) != floor(other.z / tile_size);
}

// Pieces that are joined both ways round a tile's corner get a road across it, so that routes need not zigzag.
static sortie_status add_diagonals(sortie_graph *graph, uint32_t from, uint32_t count, double tile_size,
                                   sortie_error *error) {
    sortie_road_settings settings;
    sortie_road_settings_init(&settings);
    settings.from = graph_waypoint_id(graph, from);
    FOR_EACH_ROAD (first, graph, from) {
        uint32_t middle = walk_from(graph, first, from, count);
        if (middle == NO_SLOT)
            continue;
        FOR_EACH_ROAD (second, graph, middle) {
            uint32_t to = walk_from(graph, second, middle, count);
            if (to == NO_SLOT || !lie_diagonally(graph, from, to, tile_size) ||
                srt_chart_find_road(graph, from, to, 0) != NO_SLOT || count_ways_round(graph, from, to, count) < 2)
                continue;
            settings.to = graph_waypoint_id(graph, to);
            TRY(sortie_road_add(graph, &settings, NULL, error));
        }
    }
    return SORTIE_OK;
}

static sortie_status refine(const sortie_map *map, sortie_graph *draft, sortie_graph *graph, sortie_error *error) {
    if (!drop_islands(draft, LEAST_ISLAND * map->tile_size * map->tile_size))
        return FAIL_MEMORY(error);
    sortie_waypoint *copies = ALLOCATE(&map->host, sortie_waypoint, pool_slot_count(&draft->waypoints));
    sortie_status status = copies ? compact(draft, copies, graph, error) : FAIL_MEMORY(error);
    srt_release(&map->host, copies);
    uint32_t road_count = graph->roads.live_count;
    for (uint32_t slot = 0; status == SORTIE_OK && slot < graph->waypoints.live_count; slot++)
        status = add_diagonals(graph, slot, road_count, map->tile_size, error);
    return status;
}

static sortie_status chart_level(const sortie_map *map, sortie_graph *graph, sortie_error *error) {
    Chart chart = {0};
    srt_chart_begin(&chart, &map->host, map, srt_filter_costs(NULL), graph);
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        for (Face face = {map_tile_in_order(map, rank), 0}; face.index < face.tile->polygon_count; face.index++)
            srt_chart_connect(&chart, face);
    srt_chart_release(&chart);
    return chart.short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}

static sortie_status bake(const sortie_map *map, sortie_graph **draft, sortie_graph **graph, sortie_error *error) {
    TRY(sortie_graph_create(&map->host, draft, error));
    TRY(sortie_graph_create(&map->host, graph, error));
    TRY(chart_level(map, *draft, error));
    return refine(map, *draft, *graph, error);
}

sortie_status sortie_map_bake_coarse_graph(sortie_map *map, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    sortie_graph *draft = NULL, *graph = NULL;
    sortie_status status = bake(map, &draft, &graph, error);
    if (status == SORTIE_OK)
        srt_graph_replace(&map->coarse_graph, graph);
    else
        sortie_graph_destroy(graph);
    sortie_graph_destroy(draft);
    return status;
}
