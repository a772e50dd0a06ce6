#include "page.h"

#include "command.h"
#include "config/compiled.h"
#include "tools/map_markup.h"
#include "tools/plan.h"
#include "tools/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { COMPRESSION = 2 }; // more takes several times as long, for a tenth less

#ifdef SORTIE_VIEWER_PAGE
__asm__(".data\nviewer_page: .incbin \"" SORTIE_VIEWER_PAGE "\"\n.byte 0\n.text");
extern const char viewer_page[] __asm__("viewer_page") __attribute__((visibility("hidden")));
#else
static const char viewer_page[] = "";
#endif

bool page_check(const char *path, const char *input_path, Failure *failure) {
    return viewer_page[0] ? output_check(path, input_path, failure)
                          : REFUSE(failure, "this command was built without the debugger; `make viewer` adds it");
}

static void write_base64(FILE *stream, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t first = 0; first < size; first += 3) {
        uint32_t bits = 0;
        for (size_t index = first; index < first + 3; index++)
            bits = bits << 8 | (index < size ? bytes[index] : 0);
        for (size_t digit = 0; digit < 4; digit++)
            putc_unlocked(first + digit <= size ? digits[bits >> (18 - 6 * digit) & 63] : '=', stream);
    }
}

static void write_blob(FILE *stream, const char *name, const void *bytes, size_t size) {
    if (!bytes)
        return;
    uLongf packed_size = compressBound(size);
    Bytef *packed = memory_allocate(packed_size, 1);
    memory_require(compress2(packed, &packed_size, bytes, size, COMPRESSION) == Z_OK ? packed : NULL);
    fprintf(stream, "<script type=\"application/octet-stream\" id=\"blob-%s\">", name);
    write_base64(stream, packed, packed_size);
    fputs("</script>\n", stream);
    free(packed);
}

static void write_tree(FILE *stream, const char *name, const ConfigNode *root) {
    char *bytes = memory_allocate(config_compile(root, NULL), 1);
    write_blob(stream, name, bytes, config_compile(root, bytes));
    free(bytes);
}

static void write_markup(FILE *stream, const sortie_map *map) {
    const char *notes = map_markup_get_notes(sortie_map_get_geometry(map));
    ConfigDocument document = {0};
    if (notes && config_parse(&document, "markup", notes, strlen(notes)))
        write_tree(stream, "markup", document.root);
    config_free(&document);
}

// Numbers of 64 bits go as text, since those of JavaScript are too short.
static json_t *describe_game(const PageGame *game) {
    if (!game->scenario && !game->cast)
        return NULL;
    return json_pack("{so sI so*}", "seed", json_sprintf("%" PRIu64, game->seed), "steps", (json_int_t)game->steps,
                     "hash", game->hash ? json_sprintf("%016" PRIx64, *game->hash) : NULL);
}

static void write_manifest(FILE *stream, const Page *page) {
    FloorCuts cuts = page->map ? plan_find_floors(page->map) : (FloorCuts){0};
    json_t *floors = json_array();
    for (size_t index = 0; index < cuts.count; index++)
        json_array_append_new(floors, json_of_number(cuts.items[index]));
    char *title = text_copy_as_utf8(file_name_of(page->title));
    json_t *manifest = json_pack("{ss ss so so*}", "title", title, "version", SORTIE_VERSION, "floors", floors, "game",
                                 describe_game(&page->game));
    char *text = memory_require(json_dumps(manifest, JSON_COMPACT));
    write_blob(stream, "manifest", text, strlen(text));
    free(text);
    json_decref(manifest);
    free(title);
    free(cuts.items);
}

bool page_write(const Page *page, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    fputs(viewer_page, output.stream);
    write_blob(output.stream, "map", page->saved_map.data, page->saved_map.size);
    write_blob(output.stream, "recording", page->recording.data, page->recording.size);
    write_blob(output.stream, "cast", page->game.cast, sizeof *page->game.cast);
    if (page->game.scenario) {
        write_tree(output.stream, "scenario", page->game.scenario);
        write_markup(output.stream, page->map);
    }
    write_manifest(output.stream, page); // last, so that a page which is cut short says so
    return output_commit(&output, failure);
}
