// Position queries. docs/queries.md describes the keys.
#include "config/queries.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#define MOST_METRES 1e4
#define MOST_VALUE 1e9

typedef struct QueryItem {
    sortie_query query;
    int combination;
} QueryItem;

static const char *const anchors[] = {[SORTIE_ANCHOR_SELF] = "self",
                                      [SORTIE_ANCHOR_TARGET] = "target",
                                      [SORTIE_ANCHOR_REGION] = "region",
                                      [SORTIE_ANCHOR_POINT] = "point",
                                      NULL};

static const char *const source_kinds[] = {[SORTIE_SOURCE_POSTS] = "posts",         [SORTIE_SOURCE_GRID] = "grid",
                                           [SORTIE_SOURCE_RING] = "ring",           [SORTIE_SOURCE_FLOOD] = "flood",
                                           [SORTIE_SOURCE_WAYPOINTS] = "waypoints", [SORTIE_SOURCE_FLIGHT] = "flight",
                                           [SORTIE_SOURCE_POINTS] = "points",       NULL};

static const char *const combinations[] = {"multiply", "add", NULL};

static bool read_post_kinds(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const char *words[SORTIE_POST_KIND_COUNT + 1] = {0};
    for (sortie_post_kind kind = 0; kind < SORTIE_POST_KIND_COUNT; kind++)
        words[kind] = sortie_post_kind_get_name(kind);
    bool listed = node->kind == CONFIG_SEQUENCE;
    uint32_t *kinds = value;
    *kinds = 0;
    for (const ConfigNode *item = listed ? node->first : node; item; item = listed ? item->next : NULL) {
        int kind = 0;
        if (!config_read_choice(document, item, &(ConfigField){.key = field->key, .words = words}, &kind))
            return false;
        *kinds |= UINT32_C(1) << kind;
    }
    return true;
}

static void init_source(void *record) {
    sortie_source_init(record);
}

static bool check_source(ConfigDocument *document, const ConfigNode *node, void *record) {
    sortie_source *source = record;
    // Round a region, the radius is what lies beyond it.
    if (source->around == SORTIE_ANCHOR_REGION && !config_find(node, "radius"))
        source->radius = source->inner_radius;
    return source->inner_radius <= source->radius ||
           config_fail(document, node, "inner_radius is more than the radius");
}

static const ConfigField source_fields[] = {
    {CONFIG_KEY(sortie_source, kind), .read = config_read_choice, .words = source_kinds, .required = true},
    {CONFIG_KEY(sortie_source, around), .read = config_read_choice, .words = anchors},
    {CONFIG_NUMBER(sortie_source, radius, 0, MOST_METRES)},
    {CONFIG_NUMBER(sortie_source, inner_radius, 0, MOST_METRES)},
    {CONFIG_NUMBER(sortie_source, spacing, 0.1, MOST_METRES)},
    {CONFIG_KEY(sortie_source, post_kinds), .read = read_post_kinds},
    {0},
};

// It comes first, since the measure picks the defaults.
static bool read_measure(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    const char *words[SORTIE_MEASURE_COUNT + 1] = {0};
    for (sortie_measure measure = 0; measure < SORTIE_MEASURE_COUNT; measure++)
        words[measure] = sortie_measure_get_name(measure);
    int measure = 0;
    if (!config_read_choice(document, node, &(ConfigField){.key = field->key, .words = words}, &measure))
        return false;
    sortie_test_init(value, measure);
    return true;
}

static bool read_curve(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    static const ConfigField any = {.least = -MOST_VALUE, .most = MOST_VALUE}, score = {.most = 1};
    sortie_test *test = value;
    if (node->kind != CONFIG_SEQUENCE || node->count < 2 || node->count > SORTIE_CURVE_MAX_POINTS)
        return config_fail(document, node, "expected 2 to %d points, such as [[0, 1], [30, 0.2]]",
                           SORTIE_CURVE_MAX_POINTS);
    for (const ConfigNode *item = node->first; item; item = item->next) {
        sortie_curve_point *point = &test->curve[test->curve_count++];
        if (item->kind != CONFIG_SEQUENCE || item->count != 2)
            return config_fail(document, item, "expected a point [value, score]");
        if (!config_read_float(document, item->first, &any, &point->value) ||
            !config_read_float(document, item->first->next, &score, &point->score))
            return false;
        if (point > test->curve && point->value <= point[-1].value)
            return config_fail(document, item, "the points must go by rising value");
    }
    return true;
}

static bool read_mask(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_test *test = value;
    bool of_areas = strcmp(field->key, "areas") == 0;
    sortie_measure measure = of_areas ? SORTIE_MEASURE_AREA : SORTIE_MEASURE_POST_KIND;
    if (test->measure != measure)
        return config_fail(document, node, "this goes only with the measure %s", sortie_measure_get_name(measure));
    return (of_areas ? config_read_areas : read_post_kinds)(document, node, field, &test->mask);
}

static bool check_test(ConfigDocument *document, const ConfigNode *node, void *record) {
    const sortie_test *test = record;
    const char *needed = test->measure == SORTIE_MEASURE_AREA        ? "areas"
                         : test->measure == SORTIE_MEASURE_POST_KIND ? "post_kinds"
                                                                     : NULL;
    if (needed && !test->mask && !document->awaits_level)
        return config_fail(document, node, "this measure needs \"%s\"", needed);
    if (test->measure == SORTIE_MEASURE_CUSTOM && !test->name[0])
        return config_fail(document, node, "a custom measure needs the \"name\" that the game registers it by");
    if (test->least > test->most)
        return config_fail(document, node, "\"least\" is more than \"most\", so nothing could pass");
    return test->curve_count > 0 || test->least > -FLT_MAX || test->most < FLT_MAX ||
           config_fail(document, node,
                       "the test does nothing: give it \"least\" or \"most\" to filter, or a \"curve\" to score");
}

static const ConfigField test_fields[] = {
    {"measure", .read = read_measure, .required = true},
    {CONFIG_NAME(sortie_test, name)},
    {CONFIG_KEY(sortie_test, anchor), .read = config_read_choice, .words = anchors},
    {CONFIG_NUMBER(sortie_test, least, -MOST_VALUE, MOST_VALUE)},
    {CONFIG_NUMBER(sortie_test, most, -MOST_VALUE, MOST_VALUE)},
    {"curve", .read = read_curve},
    {CONFIG_NUMBER(sortie_test, weight, 0, 1e6)},
    {CONFIG_NUMBER(sortie_test, range, 0.1, MOST_METRES)},
    {"areas", .read = read_mask},
    {"post_kinds", .read = read_mask},
    {0},
};

static void init_query(void *record) {
    sortie_query_init(&((QueryItem *)record)->query);
}

static sortie_status define_query(const void *record, sortie_world *world, sortie_error *error) {
    return sortie_query_define(world, &((const QueryItem *)record)->query, error);
}

// The library has the last word, and is asked now, so that a fault shows before any baking or reloading.
static bool check_query(ConfigDocument *document, const ConfigNode *node, void *record) {
    QueryItem *item = record;
    item->query.adds = item->combination == 1;
    if (strcmp(item->query.name, item->query.fallback) == 0)
        return config_fail(document, node, "a query cannot be its own fallback");
    sortie_error error;
    sortie_world *world = NULL;
    bool sound =
        sortie_world_create(NULL, NULL, &world, &error) == SORTIE_OK && define_query(item, world, &error) == SORTIE_OK;
    sortie_world_destroy(world);
    return sound || config_fail(document, node, "%s", error.message);
}

static const ConfigSchema source_schema = {source_fields, init_source, check_source};
static const ConfigSchema test_schema = {.fields = test_fields, .check = check_test};

static const ConfigField query_fields[] = {
    {CONFIG_NAME(QueryItem, query.name), .required = true},
    {CONFIG_KEY_AS("fallback", QueryItem, query.fallback), .read = config_read_name, .item_size = SORTIE_NAME_SIZE},
    {CONFIG_KEY_AS("scores", QueryItem, combination), .read = config_read_choice, .words = combinations},
    {CONFIG_NUMBER_AS("stay_bonus", QueryItem, query.stay_bonus, 0, 100)},
    {CONFIG_NUMBER_AS("cost_limit", QueryItem, query.cost_limit, 0, MOST_VALUE)},
    {CONFIG_NUMBER_AS("ray_budget", QueryItem, query.ray_budget, 1, UINT32_MAX)},
    {CONFIG_LIST_AS("sources", QueryItem, query.sources, query.source_count, config_read_record),
     .schema = &source_schema, .required = true},
    {CONFIG_LIST_AS("tests", QueryItem, query.tests, query.test_count, config_read_record), .schema = &test_schema},
    {0},
};

const MarkupSection markup_queries = {
    .key = "queries",
    .noun = "query",
    .schema = &(const ConfigSchema){query_fields, init_query, check_query},
    .record_size = sizeof(QueryItem),
    .effect.on_world = define_query,
};

bool config_load_queries(ConfigDocument *document, sortie_world *world) {
    const ConfigNode *node = config_find(document->root, markup_queries.key);
    Markup queries = {0};
    sortie_error error;
    if (!node)
        return config_fail(document, NULL, "there is no \"%s\" section", markup_queries.key);
    return markup_read_items(document, node, &markup_queries, &queries) &&
           (markup_apply_to_world(&queries, world, &error) == SORTIE_OK ||
            config_fail(document, NULL, "%s", error.message));
}
