#include "tools/shards/shard_file.h"

#include "tools/cache_file.h"
#include "tools/map_source.h"
#include "tools/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { FORMAT_VERSION = 1, MAGIC_SIZE = 8, SIZE_BYTES = 8, NUMBER_BYTES = 4, BYTE_BITS = 8 };

static const char magic[] = "SORTIESH";
static const uint32_t no_more_parts = UINT32_MAX;

void shard_header_release(ShardHeader *header) {
    text_list_release(&header->flags);
    text_list_release(&header->markup);
}

bool shard_recognise(FileBytes start) {
    return start.size >= MAGIC_SIZE && memcmp(start.data, magic, MAGIC_SIZE) == 0;
}

uint32_t shard_checksum(FileBytes bytes) {
    return (uint32_t)crc32_z(0, (const Bytef *)bytes.data, bytes.size);
}

static void write_number(FILE *stream, uint64_t number, int size) {
    for (int byte = 0; byte < size; byte++)
        fputc((int)(number >> BYTE_BITS * byte & UINT8_MAX), stream);
}

// Releases the bytes.
static void write_block(FILE *stream, FileBytes bytes) {
    write_number(stream, bytes.size, SIZE_BYTES);
    write_number(stream, shard_checksum(bytes), NUMBER_BYTES);
    fwrite(bytes.data, 1, bytes.size, stream);
    free(bytes.data);
}

static void write_texts(FILE *stream, const TextList *texts) {
    TextStream block;
    text_stream_open(&block);
    for (size_t index = 0; index < texts->count; index++)
        fwrite(texts->items[index], 1, strlen(texts->items[index]) + 1, block.stream);
    char *data = text_stream_close(&block);
    write_block(stream, (FileBytes){data, block.size});
}

void shard_write_header(FILE *stream, const ShardHeader *header) {
    fputs(magic, stream);
    const uint32_t numbers[] = {FORMAT_VERSION,         header->number,     header->count,
                                header->level_checksum, header->part_count, header->no_geometry};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        write_number(stream, numbers[index], NUMBER_BYTES);
    write_texts(stream, &header->flags);
    write_texts(stream, &header->markup);
}

// Geometry is saved as a map that has no tiles.
bool shard_write_part(FILE *stream, uint32_t index, const Level *part, Failure *failure) {
    sortie_map *map = NULL;
    sortie_error error;
    FileBytes shapes;
    bool saved = succeeded(sortie_map_create(part->geometry, NULL, &map, &error), &error, failure) &&
                 map_save_bytes(map, true, &shapes, failure);
    sortie_map_destroy(map);
    if (!saved)
        return false;
    TextList markup = {0};
    for (size_t item = 0; item < part->markup.count; item++) {
        LIST_APPEND(markup, part->markup.items[item].origin);
        LIST_APPEND(markup, part->markup.items[item].text);
    }
    write_number(stream, index, NUMBER_BYTES);
    write_texts(stream, &part->materials);
    write_texts(stream, &markup);
    write_block(stream, shapes);
    free((void *)markup.items);
    return true;
}

bool shard_write_tiles(FILE *stream, const sortie_tile_cache *cache, Failure *failure) {
    FileBytes tiles;
    if (!cache_save_bytes(cache, &tiles, failure))
        return false;
    write_number(stream, no_more_parts, NUMBER_BYTES);
    write_block(stream, tiles);
    return true;
}

// The file while it is open. After a fault all reads give zero, so callers check once.
typedef struct Input {
    FILE *stream;
    uint64_t size;
    bool damaged;
} Input;

static bool open_input(const ShardReader *reader, Input *input, Failure *failure) {
    struct stat status;
    *input = (Input){.stream = stat(reader->path, &status) == 0 ? fopen(reader->path, "rb") : NULL};
    if (!input->stream)
        return REFUSE(failure, "%s: cannot be read", reader->path);
    input->size = (uint64_t)status.st_size;
    input->damaged = fseeko(input->stream, (off_t)reader->offset, SEEK_SET) != 0;
    return true;
}

static bool close_input(ShardReader *reader, Input *input, Failure *failure) {
    reader->offset = (uint64_t)ftello(input->stream);
    fclose(input->stream);
    return !input->damaged || REFUSE(failure, "%s: the shard is damaged or cut short", reader->path);
}

static uint64_t read_number(Input *input, int size) {
    uint64_t number = 0;
    for (int byte = 0; byte < size && !input->damaged; byte++) {
        int value = fgetc(input->stream);
        input->damaged = value == EOF;
        number |= (uint64_t)(uint8_t)value << BYTE_BITS * byte;
    }
    return input->damaged ? 0 : number;
}

static FileBytes read_block(Input *input) {
    uint64_t size = read_number(input, SIZE_BYTES), checksum = read_number(input, NUMBER_BYTES);
    input->damaged |= size > input->size;
    FileBytes block = {.size = input->damaged ? 0 : size};
    block.data = memory_allocate(block.size + 1, 1);
    input->damaged |= fread(block.data, 1, block.size, input->stream) < block.size || shard_checksum(block) != checksum;
    return block;
}

// Their number must be a multiple of `group`.
static TextList read_texts(Input *input, size_t group) {
    TextList texts = {0};
    FileBytes block = read_block(input);
    for (size_t start = 0; !input->damaged && start < block.size; start += strlen(block.data + start) + 1)
        LIST_APPEND(texts, memory_copy_text(block.data + start));
    free(block.data);
    input->damaged |= texts.count % group != 0;
    return texts;
}

static void read_next_part(ShardReader *reader, Input *input) {
    uint32_t index = (uint32_t)read_number(input, NUMBER_BYTES);
    input->damaged |= index != no_more_parts && index >= reader->header.part_count;
    reader->next_part = index == no_more_parts ? reader->header.part_count : index;
}

static bool check_kind(const char *path, Failure *failure) {
    FileBytes start;
    if (!file_read_start(path, MAGIC_SIZE + 1, &start, failure))
        return false;
    bool is_shard = shard_recognise(start), is_newer = is_shard && start.data[MAGIC_SIZE] > FORMAT_VERSION;
    free(start.data);
    if (is_newer)
        return REFUSE(failure, "%s: the shard is from a later version of Sortie", path);
    return is_shard || REFUSE(failure, "%s: is not a shard; `sortie bake --shard I/N` makes those", path);
}

bool shard_read_header(const char *path, ShardReader *reader, Failure *failure) {
    *reader = (ShardReader){.path = path, .offset = MAGIC_SIZE + NUMBER_BYTES};
    Input input;
    if (!check_kind(path, failure) || !open_input(reader, &input, failure))
        return false;
    ShardHeader *header = &reader->header;
    uint32_t *const numbers[] = {&header->number, &header->count, &header->level_checksum, &header->part_count,
                                 &header->no_geometry};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
        *numbers[index] = (uint32_t)read_number(&input, NUMBER_BYTES);
    input.damaged |= header->number < 1 || header->number > header->count || header->count > MAX_SHARDS;
    header->flags = read_texts(&input, 2);
    header->markup = read_texts(&input, 2);
    read_next_part(reader, &input);
    return close_input(reader, &input, failure);
}

static bool load_shapes(const sortie_host *host, FileBytes shapes, Level *part, Failure *failure) {
    sortie_map *map = NULL;
    sortie_error error;
    bool loaded = succeeded(sortie_map_load(host, shapes.data, shapes.size, &map, &error), &error, failure) &&
                  succeeded(sortie_geometry_create(host, &part->geometry, &error), &error, failure) &&
                  succeeded(sortie_geometry_add_shapes(part->geometry, sortie_map_get_geometry(map), NULL, &error),
                            &error, failure);
    sortie_map_destroy(map);
    return loaded;
}

bool shard_read_part(ShardReader *reader, const sortie_host *host, Level *part, Failure *failure) {
    *part = (Level){0};
    Input input;
    if (!open_input(reader, &input, failure))
        return false;
    part->materials = read_texts(&input, 1);
    TextList markup = read_texts(&input, 2);
    level_add_markup(part, &markup);
    text_list_release(&markup);
    FileBytes shapes = read_block(&input);
    read_next_part(reader, &input);
    bool read = close_input(reader, &input, failure) &&
                (load_shapes(host, shapes, part, failure) || REFUSE_WITHIN(failure, "%s", reader->path));
    free(shapes.data);
    return read;
}

bool shard_read_tiles(ShardReader *reader, sortie_tile_cache *cache, Failure *failure) {
    Input input;
    if (!open_input(reader, &input, failure))
        return false;
    FileBytes tiles = read_block(&input);
    sortie_error error;
    bool read = close_input(reader, &input, failure) &&
                (succeeded(sortie_tile_cache_load(cache, tiles.data, tiles.size, &error), &error, failure) ||
                 REFUSE_WITHIN(failure, "%s", reader->path));
    free(tiles.data);
    return read;
}
