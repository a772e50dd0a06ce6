#include "map/road_snapshot.h"

#include "base/error.h"
#include "map/graph.h"
#include "map/map.h"

void srt_map_write_roads(const sortie_map *map, Writer *writer) {
    srt_graph_write(graph_is_blank(map->roads) ? NULL : map->roads, writer);
}

sortie_status srt_map_restore_roads(sortie_map *map, Reader *reader, sortie_error *error) {
    sortie_graph *stored;
    TRY(srt_graph_read(map->roads ? &map->roads->host : &map->host, reader, &stored, error));
    if (!map->roads) {
        srt_graph_replace(&map->roads, stored);
        return SORTIE_OK;
    }
    if (!stored)
        TRY(sortie_graph_create(&map->roads->host, &stored, error));
    sortie_graph former = *map->roads;
    *map->roads = *stored;
    *stored = former;
    map->roads->attached = true;
    stored->attached = false;
    sortie_graph_destroy(stored);
    return SORTIE_OK;
}
