#include "bake/coarse_rows.h"

#include "base/error.h"

static void chart_tile(Chart *chart, const Tile *tile) {
    for (uint32_t index = 0; index < tile->polygon_count && !chart->short_of_memory; index++)
        srt_chart_connect(chart, (Face){tile, index});
}

sortie_status srt_chart_level(const sortie_map *map, sortie_graph *graph, sortie_error *error) {
    Chart chart = {0};
    srt_chart_begin(&chart, &map->host, map, srt_filter_costs(NULL), graph);
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        chart_tile(&chart, map_tile_in_order(map, rank));
    srt_chart_release(&chart);
    return chart.short_of_memory ? FAIL_MEMORY(error) : SORTIE_OK;
}
