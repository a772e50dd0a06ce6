// Storing a graph, alone or with a map; docs/roads.md gives the layout.
#include "base/error.h"
#include "map/graph.h"
#include "map/map.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };

static const char magic[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'I', 'E', 'G', 'R'};

static void write_waypoint(const Waypoint *waypoint, Writer *writer) {
    const sortie_waypoint_settings *settings = &waypoint->settings;
    srt_write_vec3(writer, settings->position);
    srt_write_u32(writer, settings->areas);
    srt_write_f32(writer, settings->cost);
    srt_write_u8(writer, settings->enabled != 0);
    srt_write_u64(writer, settings->user);
    srt_write_u8(writer, (uint8_t)strlen(settings->name));
    srt_write_bytes(writer, settings->name, strlen(settings->name));
    srt_write_u64(writer, waypoint->piece.cells);
    srt_write_f32(writer, waypoint->piece.low);
    srt_write_f32(writer, waypoint->piece.high);
    srt_write_f32(writer, waypoint->piece.area);
    srt_write_u8(writer, waypoint->piece.open_sides);
}

static void read_waypoint(Waypoint *waypoint, Reader *reader) {
    sortie_waypoint_settings *settings = &waypoint->settings;
    sortie_waypoint_settings_init(settings);
    settings->position = srt_read_vec3(reader);
    settings->areas = srt_read_u32(reader);
    settings->cost = srt_read_f32(reader);
    settings->enabled = srt_read_u8(reader) != 0;
    settings->user = srt_read_u64(reader);
    size_t length = srt_read_u8(reader);
    srt_read_bytes(reader, settings->name, MIN(length, sizeof settings->name));
    waypoint->piece.cells = srt_read_u64(reader);
    waypoint->piece.low = srt_read_f32(reader);
    waypoint->piece.high = srt_read_f32(reader);
    waypoint->piece.area = srt_read_f32(reader);
    waypoint->piece.open_sides = srt_read_u8(reader);
}

static void write_road(const Road *road, Writer *writer) {
    const sortie_road_settings *settings = &road->settings;
    srt_write_u32(writer, road_end(road, 0));
    srt_write_u32(writer, road_end(road, 1));
    srt_write_u32(writer, settings->areas);
    srt_write_u32(writer, settings->link_kinds);
    srt_write_f32(writer, settings->cost);
    srt_write_u8(writer, settings->two_way != 0);
    srt_write_u8(writer, settings->enabled != 0);
    srt_write_u64(writer, settings->user);
}

static sortie_waypoint read_end(const sortie_graph *graph, Reader *reader) {
    uint32_t slot = srt_read_u32(reader);
    return graph_waypoint_id(graph, slot < pool_slot_count(&graph->waypoints) ? slot : NO_SLOT);
}

static void read_road(const sortie_graph *graph, sortie_road_settings *settings, Reader *reader) {
    sortie_road_settings_init(settings);
    settings->from = read_end(graph, reader);
    settings->to = read_end(graph, reader);
    settings->areas = srt_read_u32(reader);
    settings->link_kinds = srt_read_u32(reader);
    settings->cost = srt_read_f32(reader);
    settings->two_way = srt_read_u8(reader) != 0;
    settings->enabled = srt_read_u8(reader) != 0;
    settings->user = srt_read_u64(reader);
}

void srt_graph_write(const sortie_graph *graph, Writer *writer) {
    srt_write_u8(writer, graph != NULL);
    if (!graph)
        return;
    srt_pool_write_slots(&graph->waypoints, writer);
    srt_pool_write_slots(&graph->roads, writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->waypoints); slot++)
        if (graph_waypoint(graph, slot))
            write_waypoint(graph_waypoint(graph, slot), writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->roads); slot++)
        if (graph_road(graph, slot))
            write_road(graph_road(graph, slot), writer);
}

static sortie_status read_content(sortie_graph *graph, Reader *reader, sortie_error *error) {
    if (!srt_pool_read_slots(&graph->host, &graph->waypoints, reader) ||
        !srt_pool_read_slots(&graph->host, &graph->roads, reader))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->waypoints) && !reader->failed; slot++) {
        if (!graph_waypoint(graph, slot))
            continue;
        read_waypoint(graph_waypoint(graph, slot), reader);
        TRY(srt_graph_admit_waypoint(graph, slot, error));
    }
    for (uint32_t slot = 0; slot < pool_slot_count(&graph->roads) && !reader->failed; slot++) {
        if (!graph_road(graph, slot))
            continue;
        read_road(graph, &graph_road(graph, slot)->settings, reader);
        TRY(srt_graph_admit_road(graph, slot, error));
    }
    return reader->failed ? srt_reader_close(reader, "graph", error) : SORTIE_OK;
}

sortie_status srt_graph_read(const sortie_host *host, Reader *reader, sortie_graph **graph, sortie_error *error) {
    *graph = NULL;
    if (!srt_read_u8(reader))
        return SORTIE_OK;
    TRY(sortie_graph_create(host, graph, error));
    sortie_error cause = {0};
    sortie_status status = read_content(*graph, reader, &cause);
    if (status == SORTIE_OK)
        return SORTIE_OK;
    sortie_graph_destroy(*graph);
    *graph = NULL;
    return FAIL(error, status == SORTIE_ERROR_MEMORY ? status : SORTIE_ERROR_FORMAT, "%s", cause.message);
}

sortie_status sortie_graph_save(const sortie_graph *graph, void *bytes, uint64_t capacity, uint64_t *size,
                                sortie_error *error) {
    TRY(CHECK_POINTER(graph, error));
    TRY(CHECK_POINTER(size, error));
    Writer writer = writer_make(bytes, capacity);
    srt_writer_open(&writer, magic, FORMAT_VERSION);
    srt_graph_write(graph, &writer);
    return srt_writer_close(&writer, size, error);
}

sortie_status sortie_graph_load(const sortie_host *host, const void *bytes, uint64_t size, sortie_graph **graph,
                                sortie_error *error) {
    Reader reader;
    sortie_graph *loaded;
    TRY(CHECK_POINTER(graph, error));
    TRY(srt_reader_open(&reader, bytes, size, magic, FORMAT_VERSION, "graph", error));
    TRY(srt_graph_read(host, &reader, &loaded, error));
    reader.failed |= !loaded;
    sortie_status status = srt_reader_close(&reader, "graph", error);
    if (status == SORTIE_OK)
        *graph = loaded;
    else
        sortie_graph_destroy(loaded);
    return status;
}

void srt_graph_replace(sortie_graph **owner, sortie_graph *graph) {
    if (*owner)
        (*owner)->attached = false;
    sortie_graph_destroy(*owner);
    *owner = graph;
    if (graph)
        graph->attached = true;
}

sortie_status srt_map_read_graphs(sortie_map *map, Reader *reader, sortie_error *error) {
    sortie_graph *graph;
    TRY(srt_graph_read(&map->host, reader, &graph, error));
    srt_graph_replace(&map->roads, graph);
    TRY(srt_graph_read(&map->host, reader, &graph, error));
    srt_graph_replace(&map->coarse_graph, graph);
    return SORTIE_OK;
}

sortie_status sortie_map_attach_roads(sortie_map *map, sortie_graph *graph, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (graph == map->roads)
        return SORTIE_OK;
    if (graph && graph->attached)
        return FAIL(error, SORTIE_ERROR_STATE, "graph belongs to a map already");
    srt_graph_replace(&map->roads, graph);
    return SORTIE_OK;
}

sortie_graph *sortie_map_get_roads(const sortie_map *map) {
    return map ? map->roads : NULL;
}

const sortie_graph *sortie_map_get_coarse_graph(const sortie_map *map) {
    return map ? map->coarse_graph : NULL;
}
