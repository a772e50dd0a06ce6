#include "config/queries.h"

#define MOST_METRES 1e4

QueryScene query_scene_default(void) {
    sortie_query_request usual;
    sortie_query_request_init(&usual);
    return (QueryScene){.least_range = usual.least_range, .most_range = usual.most_range};
}

static void init_example(void *record) {
    *(QueryExample *)record = (QueryExample){.scene = query_scene_default()};
}

static bool read_target(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    QueryScene *scene = &((QueryExample *)value)->scene;
    scene->has_target = true;
    return config_read_position(document, node, field, &scene->target);
}

static bool read_point(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    QueryScene *scene = &((QueryExample *)value)->scene;
    scene->has_point = true;
    return config_read_position(document, node, field, &scene->point);
}

static bool read_zone_radius(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_region *zone = &((QueryExample *)value)->scene.zone;
    double radius = 0;
    bool read = config_read_double(document, node, field, &radius);
    zone->form = SORTIE_REGION_CYLINDER;
    zone->size = (sortie_vec3){2 * radius, 2 * radius, 2 * radius};
    return read;
}

static bool check_example(ConfigDocument *document, const ConfigNode *node, void *record) {
    QueryExample *example = record;
    if (!config_find(node, "zone") != !config_find(node, "zone_radius"))
        return config_fail(document, node, "\"zone\" and \"zone_radius\" go together");
    example->origin = config_locate(document, node);
    return example->origin != NULL;
}

static const ConfigField example_fields[] = {
    {CONFIG_KEY(QueryExample, name), .read = config_read_text},
    {CONFIG_KEY_AS("query", QueryExample, scene.query), .read = config_read_text, .required = true},
    {CONFIG_KEY_AS("npc", QueryExample, scene.npc), .read = config_read_position, .required = true},
    {"target", .read = read_target},
    {CONFIG_KEY_AS("crouching", QueryExample, scene.crouching), .read = config_read_switch},
    {"point", .read = read_point},
    {CONFIG_KEY_AS("zone", QueryExample, scene.zone.centre), .read = config_read_position},
    {"zone_radius", .read = read_zone_radius, .least = 0.01, .most = MOST_METRES / 2},
    {CONFIG_NUMBER_AS("least_range", QueryExample, scene.least_range, 0, MOST_METRES)},
    {CONFIG_NUMBER_AS("most_range", QueryExample, scene.most_range, 0, MOST_METRES)},
    {CONFIG_LIST_AS("allies", QueryExample, scene.allies, scene.ally_count, config_read_position)},
    {CONFIG_LIST_AS("candidates", QueryExample, scene.candidates, scene.candidate_count, config_read_position)},
    {CONFIG_KEY(QueryExample, prefer), .read = config_read_position, .required = true},
    {CONFIG_KEY(QueryExample, rival), .read = config_read_position, .required = true},
    {0},
};

bool config_read_examples(ConfigDocument *document, QueryExamples *examples) {
    static const ConfigSchema example_schema = {example_fields, init_example, check_example};
    static const ConfigField fields[] = {
        {CONFIG_LIST_AS("examples", QueryExamples, items, count, config_read_record), .schema = &example_schema,
         .required = true},
        {0},
    };
    *examples = (QueryExamples){0};
    return config_read(document, document->root, &(ConfigSchema){.fields = fields}, examples);
}
