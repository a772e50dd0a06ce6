#include "config/markup/markup.h"

#include <string.h>

const MarkupSection *const markup_sections[] = {
    // Those that define names come first.
    &markup_areas,
    &markup_link_kinds,
    &markup_places,
    &markup_waypoints,
    &markup_shapes,
    // Then those that use them.
    &markup_paint,
    &markup_volumes,
    &markup_obstacles,
    &markup_vehicles,
    &markup_posts,
    &markup_no_posts,
    &markup_rooms,
    &markup_passages,
    &markup_no_passages,
    &markup_structures,
    &markup_link_zones,
    &markup_links,
    &markup_ladders,
    &markup_roads,
    &markup_queries,
    &markup_hard_points,
    &markup_exits,
    &markup_ambush_spots,
    &markup_loops,
    &markup_fortifications,
    &markup_defence_zones,
    &markup_homes,
    NULL,
};

enum { SECTION_COUNT = sizeof markup_sections / sizeof(const MarkupSection *) - 1 };

static bool read_item(ConfigDocument *document, const ConfigNode *node, const MarkupSection *section, Markup *markup) {
    MarkupItem *item = config_allocate(document, 1, sizeof *item);
    void *record = config_allocate(document, 1, section->record_size);
    const char *origin = config_locate(document, node);
    if (!item || !record || !origin || !config_read(document, node, section->schema, record))
        return false;
    const ConfigNode *name = config_find(node, "name");
    *item = (MarkupItem){&section->effect, record, name ? name->text : NULL, origin, NULL};
    *(markup->last ? &markup->last->next : &markup->first) = item;
    markup->last = item;
    return true;
}

bool markup_read_items(ConfigDocument *document, const ConfigNode *node, const MarkupSection *section, Markup *markup) {
    if (node->kind != CONFIG_SEQUENCE)
        return read_item(document, node, section, markup);
    for (const ConfigNode *item = node->first; item; item = item->next)
        if (!read_item(document, item, section, markup))
            return false;
    return true;
}

typedef struct Pass {
    const MarkupSection *section;
    Markup *markup;
} Pass;

static bool read_if_due(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const Pass *pass = value;
    return strcmp(field->key, pass->section->key) != 0 ||
           markup_read_items(document, node, pass->section, pass->markup);
}

const ConfigDocument *markup_read(const MarkupSource *sources, size_t count, Markup *markup) {
    ConfigField fields[SECTION_COUNT + 1] = {{0}};
    for (size_t i = 0; i < SECTION_COUNT; i++)
        fields[i] = (ConfigField){.key = markup_sections[i]->key, .read = read_if_due};
    const ConfigSchema schema = {.fields = fields};
    for (size_t i = 0; i < SECTION_COUNT; i++)
        for (const MarkupSource *source = sources; source < sources + count; source++)
            if (!config_read(source->document, source->node, &schema, &(Pass){markup_sections[i], markup}))
                return source->document;
    return NULL;
}
