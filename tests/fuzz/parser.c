#include "fuzz/parser.h"

#include "base/stream.h"
#include "cli/runner.h"
#include "formats/samples.h"
#include "support/check.h"
#include "support/detour_tiles.h"
#include "tools/map_source.h"

enum { RATION_BYTES = 96 << 20 };

const Parser *const parsers[] = {
    &map_parser, &recording_parser, &detour_parser, &baseline_parser, &scenario_parser, &snapshot_parser, NULL};

// Of the try under way. Memory that is released does not come back, so this bounds the work too.
static uint64_t ration_left;
static long live_blocks;

const Parser *parser_find(const char *name) {
    const Parser *const *parser = parsers;
    while (*parser && strcmp((*parser)->name, name) != 0)
        parser++;
    return *parser;
}

static void write_seed(const char *path, const void *bytes, size_t size) {
    Failure failure;
    require(file_write(path, bytes, size, &failure), "%s", failure.message);
}

static void write_detour_seed(const char *path, DetourBytes bytes) {
    write_seed(path, bytes.data, bytes.size);
}

// Its ground came from Detour, which maps store in a way of their own.
static void write_imported_map(void) {
    MapOptions options = map_options_default();
    options.threads = 1;
    MapSource source;
    Failure failure;
    require(map_source_open("narrow.set", &options, &source, &failure) &&
                map_save_file(source.map, true, "imported.map", &failure),
            "%s", failure.message);
    map_source_close(&source);
}

void parsers_write_seeds(void) {
    samples_write();
    sample_play("hunt");
    sample_play("errands");
    write_detour_seed("narrow.set", sample_detour_set(false));
    write_detour_seed("wide.set", sample_detour_set(true));
    write_detour_seed("humped.tile", sample_detour_tile(0, false));
    write_detour_seed("linked.tile", sample_detour_tile(2, true));
    write_imported_map();
}

int enter_folder_of_seeds(void **state) {
    int status = enter_scratch_folder(state);
    if (status == 0)
        parsers_write_seeds();
    return status;
}

int leave_folder_of_seeds(void **state) {
    return leave_scratch_folder(state);
}

bool parser_try(const Parser *parser, const void *bytes, size_t size, Failure *failure) {
    FileBytes copy = {memory_allocate(size, 1), size};
    memcpy(copy.data, bytes, size);
    if (parser->repair)
        parser->repair(copy);
    ration_left = RATION_BYTES;
    failure->message[0] = 0;
    bool accepted = parser->attempt(copy, failure);
    require(accepted || failure->message[0], "%s: refused without a message", parser->name);
    require(live_blocks == 0, "%s: %ld blocks leaked", parser->name, live_blocks);
    free(copy.data);
    return accepted;
}

static void *allocate_from_ration(void *user, uint64_t bytes) {
    (void)user;
    if (bytes > ration_left)
        return NULL;
    ration_left -= bytes;
    live_blocks++;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    (void)user;
    live_blocks--;
    free(memory);
}

const sortie_host *rationed_host(void) {
    static sortie_host host;
    sortie_host_init(&host);
    host.allocate = allocate_from_ration;
    host.release = release;
    return &host;
}

void repair_frame(FileBytes bytes) {
    if (bytes.size < sizeof(uint64_t))
        return;
    size_t content_size = bytes.size - sizeof(uint64_t);
    Writer content = writer_make(NULL, 0), end = writer_make(bytes.data + content_size, sizeof(uint64_t));
    srt_write_bytes(&content, bytes.data, content_size);
    srt_write_u64(&end, srt_writer_hash(&content));
}

uint64_t number_in(FileBytes bytes, size_t offset, size_t width) {
    uint64_t number = 0;
    for (size_t byte = 0; offset + width <= bytes.size && byte < width; byte++)
        number |= (uint64_t)(unsigned char)bytes.data[offset + byte] << 8 * byte;
    return number;
}
