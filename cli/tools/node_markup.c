// Turns a node whose custom properties hold `sortie: NOUN` into an item of markup, as JSON for the one reader. The
// properties `sortie_KEY` become its keys, and the node's place in the level supplies the rest.
#include "tools/loading.h"

#include "config/markup/markup.h"
#include "tools/vectors.h"

#include <assimp/scene.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char noun_key[] = "sortie", key_prefix[] = "sortie_";
static const double least_thickness = 0.01, degrees_per_radian = 180 / M_PI;

static const struct aiMetadataEntry *find_property(const struct aiNode *node, const char *key) {
    for (unsigned index = 0; node->mMetaData && index < node->mMetaData->mNumProperties; index++)
        if (strcmp(node->mMetaData->mKeys[index].data, key) == 0)
            return &node->mMetaData->mValues[index];
    return NULL;
}

bool node_is_markup(const struct aiNode *node) {
    return find_property(node, noun_key) != NULL;
}

static json_t *json_of_vector(sortie_vec3 vector) {
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

// Modelling tools hold only flat values, so text that is JSON, such as "[1, 2]" or "true", stands for what it says.
static json_t *json_of_property(const struct aiMetadataEntry *entry) {
    const void *data = entry->mData;
    switch (entry->mType) {
    case AI_BOOL:
        return json_boolean(*(const bool *)data);
    case AI_INT32:
        return json_integer(*(const int32_t *)data);
    case AI_UINT64:
        return json_integer((json_int_t) * (const uint64_t *)data);
    case AI_FLOAT:
        return json_real(*(const float *)data);
    case AI_DOUBLE:
        return json_real(*(const double *)data);
    case AI_AISTRING: {
        json_t *parsed = json_loads(((const struct aiString *)data)->data, JSON_DECODE_ANY, NULL);
        return parsed ? parsed : json_string(((const struct aiString *)data)->data);
    }
    default:
        return NULL;
    }
}

static bool copy_properties(const struct aiNode *node, json_t *item, Failure *failure) {
    for (unsigned index = 0; index < node->mMetaData->mNumProperties; index++) {
        const char *key = node->mMetaData->mKeys[index].data;
        if (strncmp(key, key_prefix, strlen(key_prefix)) != 0)
            continue;
        json_t *value = json_of_property(&node->mMetaData->mValues[index]);
        if (!value || json_object_set_new(item, key + strlen(key_prefix), value) != 0)
            return REFUSE(failure, "%.60s: expected a number, a switch or text; write a list as text: \"[1, 2]\"", key);
    }
    return true;
}

static json_t *json_of_child(const MarkupNode *node, unsigned index) {
    const struct aiMatrix4x4 *local = &node->node->mChildren[index]->mTransformation;
    return json_of_vector(transform_point(&node->placement, (sortie_vec3){local->a4, local->b4, local->c4}));
}

static json_t *json_of_children(const MarkupNode *node, unsigned count) {
    json_t *points = json_array();
    for (unsigned index = 0; index < count; index++)
        json_array_append_new(points, json_of_child(node, index));
    return points;
}

// An empty is a cube, or the cylinder in it, that reaches one unit each way, as Blender draws it.
static void set_empty_form(const MarkupNode *node, bool round, json_t *item) {
    const sortie_vec3 *axes = node->placement.axes;
    int up = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(axes[axis].y) * vector_length(axes[up]) > fabs(axes[up].y) * vector_length(axes[axis]))
            up = axis;
    sortie_vec3 along = axes[up == 0 ? 1 : 0], across = axes[up == 2 ? 1 : 2];
    sortie_vec3 size = {2 * vector_length(along), 2 * vector_length(axes[up]), 2 * vector_length(across)};
    json_t *centre = json_of_vector(node->placement.position);
    if (round)
        json_object_set_new(
            item, "cylinder",
            json_pack("{so sf sf}", "center", centre, "radius", fmax(size.x, size.z) / 2, "height", size.y));
    else
        json_object_set_new(item, "box", json_pack("{so so}", "center", centre, "size", json_of_vector(size)));
    json_object_set_new(item, "turn", json_real(atan2(-along.z, along.x) * degrees_per_radian));
}

static bool set_mesh_form(const struct aiScene *scene, const MarkupNode *node, json_t *item, Failure *failure) {
    NodeOutline outline;
    bool traced = node_trace_outline(scene, node, &outline, failure);
    json_t *points = json_array(), *polygon = json_pack("{so}", "points", points);
    for (size_t index = 0; index < outline.points.count; index++)
        json_array_append_new(points, json_of_vector(outline.points.items[index]));
    if (outline.top - outline.bottom >= least_thickness) {
        json_object_set_new(polygon, "bottom", json_real(outline.bottom));
        json_object_set_new(polygon, "top", json_real(outline.top));
    }
    json_object_set_new(item, "polygon", polygon);
    json_object_set_new(item, "pivot", json_of_vector(node->placement.position));
    free(outline.points.items);
    return traced;
}

static bool set_form(const struct aiScene *scene, const MarkupNode *node, json_t *item, json_t *given,
                     Failure *failure) {
    const json_t *form = json_object_get(given, "form");
    const char *word = json_is_string(form) ? json_string_value(form) : "";
    bool round = strcmp(word, "cylinder") == 0;
    if (form && (node->node->mNumMeshes > 0 || (!round && strcmp(word, "box") != 0)))
        return REFUSE(failure, "sortie_form is \"box\" or \"cylinder\", for a node with no mesh");
    json_object_del(given, "form");
    if (node->node->mNumMeshes > 0)
        return set_mesh_form(scene, node, item, failure);
    set_empty_form(node, round, item);
    return true;
}

static bool place_item(const struct aiScene *scene, const MarkupNode *node, MarkupPlacing placing, json_t *item,
                       json_t *given, Failure *failure) {
    unsigned children = node->node->mNumChildren;
    if (placing == MARKUP_FORM)
        return set_form(scene, node, item, given, failure);
    if (placing == MARKUP_AT || placing == MARKUP_FACING || placing == MARKUP_BETWEEN)
        json_object_set_new(item, placing == MARKUP_BETWEEN ? "from" : "at", json_of_vector(node->placement.position));
    if (placing == MARKUP_FACING)
        json_object_set_new(item, "facing", json_of_vector(node->placement.axes[2]));
    if (placing == MARKUP_BETWEEN && !json_object_get(given, "to")) {
        if (children == 0)
            return REFUSE(failure, "needs a child to mark its far end, or a place's name in sortie_to");
        json_object_set_new(item, "to", json_of_child(node, children - 1));
        if (children > 1)
            json_object_set_new(item, "via", json_of_children(node, children - 1));
    }
    if (placing == MARKUP_THROUGH)
        json_object_set_new(item, "through", json_of_children(node, children));
    return true;
}

static const MarkupSection *find_section(const struct aiNode *node, Failure *failure) {
    const struct aiMetadataEntry *entry = find_property(node, noun_key);
    ConfigGuess guess = {.word = entry->mType == AI_AISTRING ? ((const struct aiString *)entry->mData)->data : ""};
    for (const MarkupSection *const *section = markup_sections; *section; section++) {
        if (strcmp((*section)->noun, guess.word) == 0)
            return *section;
        config_guess_offer(&guess, (*section)->noun);
    }
    failure_set(failure, "its property \"sortie\" is \"%.60s\"; expected one of %s", guess.word, guess.candidates);
    return NULL;
}

static bool takes_name(const MarkupSection *section) {
    const ConfigField *field = section->schema->fields;
    while (field->key && strcmp(field->key, "name") != 0)
        field++;
    return field->key != NULL;
}

static void keep_item(Loading *loading, const struct aiNode *node, const MarkupSection *section, json_t *item) {
    json_t *root = json_pack("{sO}", section->key, item);
    char origin[sizeof loading->failure->message];
    snprintf(origin, sizeof origin, "%.300s, node \"%.60s\"", loading->path, node->mName.data);
    char *text = json_dumps(root, 0);
    LIST_APPEND(loading->level->markup, (LevelMarkup){memory_copy_text(origin), memory_copy_text(text ? text : "")});
    free(text);
    json_decref(root);
}

bool add_node_markup(Loading *loading, const struct aiScene *scene, const MarkupNode *node) {
    Failure *failure = loading->failure;
    const MarkupSection *section = find_section(node->node, failure);
    json_t *item = json_object(), *given = json_object();
    bool made = section && copy_properties(node->node, given, failure) &&
                place_item(scene, node, section->placing, item, given, failure);
    if (made) {
        if (takes_name(section) && node->node->mName.length > 0)
            json_object_set_new(item, "name", json_string(node->node->mName.data));
        json_object_update(item, given);
        keep_item(loading, node->node, section, item);
    }
    json_decref(item);
    json_decref(given);
    return made || REFUSE_WITHIN(failure, "node \"%.60s\"", node->node->mName.data);
}
