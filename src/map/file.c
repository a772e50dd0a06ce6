// The map file; docs/maps.md gives its layout. It holds only what cannot be worked out again, and loading commits the
// tiles as a bake does, so no stitch, index or crossing is ever taken on trust.
#include "base/error.h"
#include "collision/geometry.h"
#include "map/draft.h"
#include "map/flight/flight.h"
#include "map/graph.h"
#include "map/link.h"

#include <string.h>

enum { FORMAT_VERSION = 1, LEAST_STORED_TILE = 32 };

// How much of the geometry follows the tiles.
enum { STORED_NOTHING, STORED_SHAPES, STORED_MARKUP };

// Where the ground came from.
enum { FROM_VOXELS, FROM_FACES, FROM_NAVMESH };

static const char magic[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'I', 'E', 'M', 'P'};

void sortie_map_save_settings_init(sortie_map_save_settings *settings) {
    if (settings)
        *settings = (sortie_map_save_settings){.size = sizeof *settings, .with_geometry = true};
}

sortie_bool sortie_map_recognise(const void *bytes, uint64_t size) {
    return bytes && size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

static void write_abilities(const sortie_abilities *abilities, Writer *writer) {
    const float numbers[] = {abilities->drop,  abilities->gap,          abilities->ledge,
                             abilities->vault, abilities->least_saving, abilities->cost};
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        srt_write_f32(writer, numbers[index]);
}

static void read_abilities(Reader *reader, sortie_abilities *abilities) {
    float *const numbers[] = {&abilities->drop,  &abilities->gap,          &abilities->ledge,
                              &abilities->vault, &abilities->least_saving, &abilities->cost};
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        *numbers[index] = srt_read_f32(reader);
}

static void write_settings(const MapSettings *settings, Writer *writer) {
    const float numbers[] = {settings->body.radius, settings->body.height, settings->body.climb,
                             settings->body.slope,  settings->cell,        settings->cell_height};
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        srt_write_f32(writer, numbers[index]);
    srt_write_u8(writer, settings->imported ? FROM_NAVMESH : (settings->as_is ? FROM_FACES : FROM_VOXELS));
}

uint64_t srt_map_settings_hash(const MapSettings *settings) {
    Writer writer = writer_make(NULL, 0);
    write_settings(settings, &writer);
    return srt_writer_hash(&writer);
}

uint32_t srt_map_navmesh(const sortie_map *map) {
    return map->settings.imported ? (uint32_t)srt_map_settings_hash(&map->settings) | 1 : 0;
}

static MapSettings read_settings(Reader *reader) {
    float numbers[6];
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        numbers[index] = srt_read_f32(reader);
    uint8_t source = srt_read_u8(reader);
    MapSettings settings = {.body = {numbers[0], numbers[1], numbers[2], numbers[3]},
                            .cell = numbers[4],
                            .cell_height = numbers[5],
                            .as_is = source != FROM_VOXELS,
                            .imported = source == FROM_NAVMESH};
    settings.auto_links = srt_read_u8(reader) != 0;
    read_abilities(reader, &settings.abilities);
    return settings;
}

// Changes that the tiles do not reflect yet are stored too, so that the loaded map's first update makes them.
static void write_geometry(const sortie_map *map, bool with_shapes, Writer *writer) {
    uint8_t stored = with_shapes ? STORED_SHAPES : STORED_MARKUP;
    srt_write_u8(writer, map->geometry ? stored : STORED_NOTHING);
    if (!map->geometry)
        return;
    (with_shapes ? srt_geometry_write : srt_geometry_write_markup)(map->geometry, writer);
    for (ChangeKind kind = with_shapes ? CHANGE_REBUILD : CHANGE_CUT; kind < CHANGE_KIND_COUNT; kind++)
        srt_changes_write(srt_geometry_log(map->geometry, kind), map->seen[kind], writer);
    srt_coverage_write(&map->coverage, writer);
    srt_uncuts_write(map, writer);
}

sortie_status sortie_map_save(const sortie_map *map, const sortie_map_save_settings *settings, void *bytes,
                              uint64_t capacity, uint64_t *size, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(size, error));
    if (settings)
        TRY(CHECK_STRUCT(settings, error));
    Writer writer = writer_make(bytes, capacity);
    srt_writer_open(&writer, magic, FORMAT_VERSION);
    write_settings(&map->settings, &writer);
    srt_write_u8(&writer, map->settings.auto_links);
    write_abilities(&map->settings.abilities, &writer);
    srt_links_write(map, &writer);
    srt_write_u32(&writer, map->order.count);
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        srt_tile_write(map_tile_in_order(map, rank), &writer);
    srt_graph_write(map->roads, &writer);
    srt_graph_write(map->coarse_graph, &writer);
    write_geometry(map, map->has_shapes && (!settings || settings->with_geometry), &writer);
    srt_flight_write(map, &writer);
    return srt_writer_close(&writer, size, error);
}

static sortie_status read_drafts(sortie_map *map, Reader *reader, TileDraft *drafts, uint32_t count,
                                 sortie_error *error) {
    for (uint32_t index = 0; index < count; index++) {
        TRY(srt_draft_read_checked(map, reader, &drafts[index], error));
        if (drafts[index].polygons.count == 0)
            return FAIL(error, SORTIE_ERROR_FORMAT, "a tile has no polygons");
    }
    return srt_map_commit(map, drafts, count, error);
}

static sortie_status read_tiles(sortie_map *map, Reader *reader, sortie_error *error) {
    uint32_t count = srt_read_count(reader, LEAST_STORED_TILE);
    TileDraft *drafts = ALLOCATE_ZEROED(&map->host, TileDraft, count);
    if (!drafts)
        return FAIL_MEMORY(error);
    sortie_status status = read_drafts(map, reader, drafts, count, error);
    for (uint32_t index = 0; index < count; index++)
        srt_tile_draft_release(&map->host, &drafts[index]);
    srt_release(&map->host, drafts);
    return status;
}

static sortie_status read_geometry(sortie_map *map, Reader *reader, sortie_error *error) {
    uint8_t stored = srt_read_u8(reader);
    reader->failed |= stored > STORED_MARKUP;
    if (stored == STORED_NOTHING)
        return SORTIE_OK;
    map->has_shapes = stored == STORED_SHAPES;
    TRY(srt_geometry_read(&map->host, reader, &map->geometry, error));
    srt_geometry_retain(map->geometry);
    sortie_geometry_destroy(map->geometry); // the map's share is the only one
    for (ChangeKind kind = map->has_shapes ? CHANGE_REBUILD : CHANGE_CUT; kind < CHANGE_KIND_COUNT; kind++)
        srt_changes_read(srt_geometry_log(map->geometry, kind), reader);
    if (!srt_coverage_read(&map->host, reader, &map->coverage))
        return FAIL_MEMORY(error);
    return srt_uncuts_read(map, reader, error);
}

static sortie_status read_map(const sortie_host *host, Reader *reader, sortie_map **map, sortie_error *error) {
    MapSettings settings = read_settings(reader);
    TRY(srt_map_create(host, &settings, NULL, map, error));
    TRY(srt_links_read(*map, reader, error));
    TRY(read_tiles(*map, reader, error));
    TRY(srt_map_read_graphs(*map, reader, error));
    TRY(read_geometry(*map, reader, error));
    TRY(srt_flight_read(*map, reader, error));
    return srt_reader_close(reader, "map", error);
}

sortie_status sortie_map_load(const sortie_host *host, const void *bytes, uint64_t size, sortie_map **map,
                              sortie_error *error) {
    sortie_host copy;
    Reader reader;
    TRY(CHECK_POINTER(map, error));
    TRY(srt_host_copy(host, &copy, error));
    TRY(srt_reader_open(&reader, bytes, size, magic, FORMAT_VERSION, "map", error));
    sortie_map *loaded = NULL;
    sortie_error cause = {0};
    sortie_status status = read_map(&copy, &reader, &loaded, &cause);
    if (status == SORTIE_OK) {
        *map = loaded;
        return SORTIE_OK;
    }
    sortie_map_destroy(loaded);
    if (status == SORTIE_ERROR_MEMORY)
        return FAIL_MEMORY(error);
    return FAIL(error, SORTIE_ERROR_FORMAT, "the map is damaged: %s", cause.message);
}
