#include "map/tile_file.h"

#include "base/error.h"
#include "map/draft.h"

enum { FORMAT_VERSION = 1 };

static const char magic[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'T', 'I', 'L', 'E'};

void srt_tile_file_write(const sortie_map *map, int32_t x, int32_t z, Writer *writer) {
    const Uncut *uncut = srt_uncut_find(&map->uncuts, x, z);
    const Tile *tile = srt_map_tile_at(map, x, z);
    srt_writer_open(writer, magic, FORMAT_VERSION);
    srt_write_u64(writer, srt_map_settings_hash(&map->settings));
    if (tile && !uncut)
        srt_tile_write(tile, writer);
    else
        srt_draft_write(map, uncut ? &uncut->draft : &(TileDraft){.x = x, .z = z}, writer);
}

sortie_status srt_tile_file_read(const sortie_map *map, const void *bytes, uint64_t size, TileDraft *draft,
                                 sortie_error *error) {
    Reader reader;
    TRY(srt_reader_open(&reader, bytes, size, magic, FORMAT_VERSION, "tile", error));
    if (srt_read_u64(&reader) != srt_map_settings_hash(&map->settings))
        return FAIL(error, SORTIE_ERROR_FORMAT, "the tile was baked for another body or cell than the map");
    TRY(srt_draft_read_checked(map, &reader, draft, error));
    return srt_reader_close(&reader, "tile", error);
}
