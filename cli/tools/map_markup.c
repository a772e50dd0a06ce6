#include "tools/map_markup.h"

#include "tools/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

// Tells our notes from a game's own.
static const char notes_heading[] = "# Sortie markup\n";

static bool add_text(MapMarkup *markup, const char *name, const char *text, Failure *failure) {
    ConfigDocument *document = memory_allocate(1, sizeof *document);
    LIST_APPEND(markup->documents, document);
    LIST_APPEND(markup->names, memory_copy_text(name));
    if (!config_parse(document, markup->names.items[markup->names.count - 1], text, strlen(text)))
        return REFUSE(failure, "%s", document->message);
    LIST_APPEND(markup->sources, (MarkupSource){document, document->root});
    return true;
}

static bool add_file(MapMarkup *markup, const char *path, Failure *failure) {
    FileBytes text = {0};
    bool added = text_read_yaml(path, &text, failure) && add_text(markup, path, text.data, failure);
    free(text.data);
    return added;
}

static bool read_sources(MapMarkup *markup, size_t first, sortie_geometry *geometry, Markup *items, Failure *failure) {
    if (first == markup->sources.count)
        return true;
    for (size_t index = first; index < markup->sources.count; index++)
        markup->sources.items[index].document->level = geometry;
    const ConfigDocument *faulty = markup_read(markup->sources.items + first, markup->sources.count - first, items);
    return !faulty || REFUSE(failure, "%s", faulty->message);
}

// Writes a node as YAML that reads back as the same.
static void write_node(FILE *stream, const ConfigNode *node) {
    if (node->kind == CONFIG_SCALAR) {
        bool is_plain = !node->quoted && !strpbrk(node->text, ",:[]{}#\n");
        json_t *text = is_plain ? NULL : json_string(node->text);
        if (text)
            json_dumpf(text, stream, JSON_ENCODE_ANY);
        else
            fputs(node->text, stream);
        json_decref(text);
        return;
    }
    fputc(node->kind == CONFIG_MAPPING ? '{' : '[', stream);
    for (const ConfigNode *child = node->first; child; child = child->next) {
        if (child->key)
            fprintf(stream, "%s: ", child->key);
        write_node(stream, child);
        fputs(child->next ? ", " : "", stream);
    }
    fputc(node->kind == CONFIG_MAPPING ? '}' : ']', stream);
}

static void write_section(FILE *stream, const MapMarkup *markup, const char *key) {
    bool any = false;
    for (size_t index = 0; index < markup->sources.count; index++) {
        const ConfigNode *node = config_find(markup->sources.items[index].node, key);
        bool listed = node && node->kind == CONFIG_SEQUENCE;
        for (const ConfigNode *item = listed ? node->first : node; item; item = listed ? item->next : NULL) {
            if (!any)
                fprintf(stream, "%s:\n", key);
            any = true;
            fputs("- ", stream);
            write_node(stream, item);
            fputc('\n', stream);
        }
    }
}

// A map holds no world, so the items that act on one are kept in its notes.
static bool keep_world_items(const MapMarkup *markup, sortie_geometry *geometry, Failure *failure) {
    char *notes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&notes, &size);
    if (!stream)
        return REFUSE(failure, "out of memory");
    fputs(notes_heading, stream);
    for (const MarkupSection *const *section = markup_sections; *section; section++)
        if ((*section)->effect.on_world)
            write_section(stream, markup, (*section)->key);
    sortie_error error;
    bool kept = fclose(stream) == 0 || REFUSE(failure, "out of memory");
    if (kept && size > strlen(notes_heading))
        kept = succeeded(sortie_geometry_set_notes(geometry, notes, &error), &error, failure);
    free(notes);
    return kept;
}

const char *map_markup_get_notes(const sortie_geometry *geometry) {
    const char *notes = sortie_geometry_get_notes(geometry);
    return strncmp(notes, notes_heading, strlen(notes_heading)) == 0 ? notes : NULL;
}

static bool read_notes(MapMarkup *markup, const char *path, sortie_geometry *geometry, Failure *failure) {
    const char *notes = map_markup_get_notes(geometry);
    return !notes ||
           (add_text(markup, path, notes, failure) && read_sources(markup, 0, geometry, &markup->all, failure));
}

static bool label_materials(const Level *level, Failure *failure) {
    for (size_t number = 1; number < level->materials.count; number++) {
        sortie_label label;
        sortie_label_init(&label);
        label.kind = SORTIE_LABEL_MATERIAL;
        label.number = number;
        snprintf(label.name, sizeof label.name, "%s", level->materials.items[number]);
        sortie_error error;
        if (!succeeded(sortie_label_set(level->geometry, &label, &error), &error, failure))
            return false;
    }
    return true;
}

static bool gather(MapMarkup *markup, const Level *level, const MapOptions *options, Failure *failure) {
    for (size_t index = 0; level && index < level->markup.count; index++)
        if (!add_text(markup, level->markup.items[index].origin, level->markup.items[index].text, failure))
            return false;
    for (size_t index = 0; index < options->markup.count; index++)
        if (!add_file(markup, options->markup.items[index], failure))
            return false;
    if (options->inline_markup)
        LIST_APPEND(markup->sources, *options->inline_markup);
    return true;
}

bool map_markup_open(const char *path, const Level *level, sortie_geometry *geometry, const MapOptions *options,
                     MapMarkup **result, Failure *failure) {
    MapMarkup *markup = *result = memory_allocate(1, sizeof *markup);
    if (!(level ? label_materials(level, failure) : read_notes(markup, path, geometry, failure)))
        return false;
    size_t first_fresh = markup->sources.count;
    if (!gather(markup, level, options, failure))
        return false;
    for (size_t index = 0; level && index < markup->documents.count; index++)
        markup->documents.items[index]->level_is_partial = level->partial;
    if (!read_sources(markup, first_fresh, geometry, &markup->fresh, failure))
        return false;
    if (!markup->fresh.first)
        return true;
    *(markup->all.last ? &markup->all.last->next : &markup->all.first) = markup->fresh.first;
    markup->all.last = markup->fresh.last;
    sortie_error error;
    return succeeded(markup_apply_to_geometry(&markup->fresh, geometry, &error), &error, failure) &&
           keep_world_items(markup, geometry, failure);
}

void map_markup_release(MapMarkup *markup) {
    if (!markup)
        return;
    for (size_t index = 0; index < markup->documents.count; index++) {
        config_free(markup->documents.items[index]);
        free(markup->documents.items[index]);
    }
    free((void *)markup->documents.items);
    free(markup->sources.items);
    text_list_release(&markup->names);
    free(markup);
}
