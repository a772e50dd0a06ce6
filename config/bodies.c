#include "config/bodies.h"

bool config_read_body_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    const BodyContext *context = document->context;
    return config_names_read(document, &context->names, node, "name", 0, UINT32_MAX, value);
}

bool config_read_player_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    const BodyContext *context = document->context;
    return config_names_read(document, &context->names, node, "player", 0, context->scenario->player_count, value);
}

bool config_read_npc_name(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    (void)field;
    const BodyContext *context = document->context;
    return config_names_read(document, &context->names, node, "NPC", context->scenario->player_count, UINT32_MAX,
                             value);
}
