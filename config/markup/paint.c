// Painting rules, which give areas to ground by its material.
#include "config/markup/markup.h"

#include "sandbox/support.h"

#include <sortie/paint.h>

#include <stdio.h>

#define MOST_DEPTH 1000

typedef struct PaintItem {
    sortie_paint_rule rule;
    int surface;
    uint16_t *materials;
    uint32_t material_count;
} PaintItem;

static void init_paint(void *record) {
    sortie_paint_rule_init(&((PaintItem *)record)->rule);
}

static bool define_material(ConfigDocument *document, const ConfigNode *node) {
    sortie_label label;
    sortie_label_init(&label);
    label.kind = SORTIE_LABEL_MATERIAL;
    snprintf(label.name, sizeof label.name, "%s", node->text);
    return config_define_label(document, node, &label, 1);
}

static bool read_material(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    const sortie_label *label = NULL;
    if (document->level_is_partial && !define_material(document, node))
        return false;
    if (!config_read_label(document, node, SORTIE_LABEL_MATERIAL, &label))
        return false;
    *(uint16_t *)value = label ? (uint16_t)label->number : 0;
    return true;
}

static bool check_paint(ConfigDocument *document, const ConfigNode *node, void *record) {
    const PaintItem *item = record;
    if (config_find(node, "depth") && item->surface != SORTIE_SURFACE_WATER)
        return config_fail(document, node, "\"depth\" needs \"surface: water\"");
    return item->rule.areas || item->surface != SORTIE_SURFACE_ORDINARY ||
           config_fail(document, node, "the rule does nothing without \"areas\" or \"surface\"");
}

static sortie_status add_rules(const void *record, sortie_geometry *geometry, sortie_error *error) {
    const PaintItem *item = record;
    sortie_paint_rule rule = item->rule;
    rule.surface = (uint8_t)item->surface;
    for (uint32_t i = 0; i < item->material_count; i++) {
        rule.material = item->materials[i];
        SANDBOX_TRY(sortie_geometry_add_paint_rule(geometry, &rule, error));
    }
    return SORTIE_OK;
}

static const char *const surfaces[] = {
    [SORTIE_SURFACE_ORDINARY] = "ordinary",     [SORTIE_SURFACE_WALKABLE] = "walkable",
    [SORTIE_SURFACE_UNWALKABLE] = "unwalkable", [SORTIE_SURFACE_WATER] = "water",
    [SORTIE_SURFACE_FOLIAGE] = "foliage",       NULL,
};

static const ConfigField paint_fields[] = {
    {CONFIG_LIST_AS("material", PaintItem, materials, material_count, read_material), .required = true},
    {CONFIG_KEY(PaintItem, surface), .read = config_read_choice, .words = surfaces},
    {CONFIG_KEY_AS("areas", PaintItem, rule.areas), .read = config_read_areas},
    {CONFIG_NUMBER_AS("margin", PaintItem, rule.margin, 0, SORTIE_MAX_PAINT_MARGIN)},
    {CONFIG_NUMBER_AS("depth", PaintItem, rule.depth, 0, MOST_DEPTH)},
    {0},
};

const MarkupSection markup_paint = {
    .key = "paint",
    .noun = "paint",
    .schema = &(const ConfigSchema){paint_fields, init_paint, check_paint},
    .record_size = sizeof(PaintItem),
    .effect.on_geometry = add_rules,
};
