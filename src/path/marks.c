#include "path/marks.h"

#include <string.h>

bool srt_marks_reset(const sortie_map *map, Marks *marks) {
    uint32_t known = marks->round == UINT32_MAX ? 0 : marks->tiles.count;
    if (known < map->tiles.count) {
        if (!ARRAY_RESIZE(&map->host, marks->tiles, map->tiles.count))
            return false;
        memset(marks->tiles.items + known, 0, (map->tiles.count - known) * sizeof(MarkedTile));
    }
    marks->round = marks->round % UINT32_MAX + 1;
    marks->values.count = 0;
    return true;
}

void srt_marks_release(const sortie_host *host, Marks *marks) {
    ARRAY_RELEASE(host, marks->tiles);
    ARRAY_RELEASE(host, marks->values);
}

uint32_t *srt_marks_add_tile(const sortie_host *host, Marks *marks, const Tile *tile, uint32_t count) {
    uint32_t first = marks->values.count;
    if (!ARRAY_RESIZE(host, marks->values, (size_t)first + count))
        return NULL;
    marks->tiles.items[tile->slot] = (MarkedTile){marks->round, first};
    return memset(marks->values.items + first, 0, count * sizeof(uint32_t));
}
