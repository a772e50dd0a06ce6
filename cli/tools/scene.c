// Places each use of each mesh of an Assimp scene. Transforms are combined as doubles, so that far nodes lose nothing.
#include "tools/loading.h"

#include "tools/vectors.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <math.h>
#include <sortie/label.h>
#include <stdlib.h>
#include <string.h>

// FBX counts in centimetres unless it says otherwise, and converters often leave that unsaid. A declared unit that
// makes the whole level smaller than this, in metres, is not believed.
static const double least_believable_extent = 6;
static const double centimetre = 0.01;
enum { FBX_Z_AXIS = 2 };

typedef struct Instance {
    const struct aiNode *node;
    unsigned mesh;
    sortie_placement placement; // in the file's units and axes, until the frame is chosen
} Instance;

typedef struct Instances {
    Instance *items;
    size_t count;
    LIST(MarkupNode) markup;
} Instances;

// What becomes of a node's meshes. A child fares no better than its parent.
typedef enum NodeUse { USE_GEOMETRY, USE_MARKUP, USE_NOTHING } NodeUse;

static sortie_placement place_within(const sortie_placement *parent, sortie_placement child) {
    child.position = transform_point(parent, child.position);
    for (int axis = 0; axis < 3; axis++)
        child.axes[axis] = transform_direction(parent, child.axes[axis]);
    return child;
}

static sortie_placement placement_of(const struct aiMatrix4x4 *m) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.axes[0] = (sortie_vec3){m->a1, m->b1, m->c1};
    placement.axes[1] = (sortie_vec3){m->a2, m->b2, m->c2};
    placement.axes[2] = (sortie_vec3){m->a3, m->b3, m->c3};
    placement.position = (sortie_vec3){m->a4, m->b4, m->c4};
    return placement;
}

static void gather_instances(Loading *loading, const struct aiNode *node, const sortie_placement *parent, NodeUse use,
                             Instances *instances) {
    // An OBJ's names were seen while it was text, and Assimp makes up the rest.
    if (!file_has_extension(loading->path, ".obj") && loading_skips(loading, node->mName.data))
        use = USE_NOTHING;
    sortie_placement placement = place_within(parent, placement_of(&node->mTransformation));
    if (use != USE_NOTHING && node_is_markup(node)) {
        use = USE_MARKUP;
        LIST_APPEND(instances->markup, (MarkupNode){node, placement});
    }
    for (unsigned index = 0; index < node->mNumMeshes && use == USE_GEOMETRY; index++)
        LIST_APPEND(*instances, (Instance){node, node->mMeshes[index], placement});
    for (unsigned index = 0; index < node->mNumChildren; index++)
        gather_instances(loading, node->mChildren[index], &placement, use, instances);
}

static double metadata_number(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *metadata = scene->mMetaData;
    for (unsigned index = 0; metadata && index < metadata->mNumProperties; index++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[index];
        if (strcmp(metadata->mKeys[index].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

static double extent_of(const struct aiScene *scene, const Instances *instances) {
    sortie_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t index = 0; index < instances->count; index++) {
        const Instance *instance = &instances->items[index];
        const struct aiMesh *mesh = scene->mMeshes[instance->mesh];
        for (unsigned vertex = 0; vertex < mesh->mNumVertices; vertex++) {
            struct aiVector3D local = mesh->mVertices[vertex];
            sortie_vec3 point = transform_point(&instance->placement, (sortie_vec3){local.x, local.y, local.z});
            low = (sortie_vec3){fmin(low.x, point.x), fmin(low.y, point.y), fmin(low.z, point.z)};
            high = (sortie_vec3){fmax(high.x, point.x), fmax(high.y, point.y), fmax(high.z, point.z)};
        }
    }
    return fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z));
}

static double choose_scale(const Loading *loading, const struct aiScene *scene, const Instances *instances) {
    if (loading->options->scale > 0)
        return loading->options->scale;
    if (!file_has_extension(loading->path, ".fbx"))
        return 1;
    double declared = centimetre * metadata_number(scene, "UnitScaleFactor", 1);
    if (declared >= 1 || declared * extent_of(scene, instances) >= least_believable_extent)
        return declared;
    print_warning("%s: its unit of %g m would make the level under %g m across, so metres are assumed; --scale sets it",
                  loading->path, declared, least_believable_extent);
    return 1;
}

// From the file's units and axes to ours.
static sortie_placement choose_frame(const Loading *loading, const struct aiScene *scene, const Instances *instances) {
    double scale = choose_scale(loading, scene, instances);
    bool z_up = loading->options->up == LEVEL_UP_Z;
    if (loading->options->up == LEVEL_UP_AS_DECLARED && file_has_extension(loading->path, ".fbx"))
        z_up = metadata_number(scene, "UpAxis", 1) == FBX_Z_AXIS;
    sortie_placement frame;
    sortie_placement_init(&frame);
    frame.axes[0] = (sortie_vec3){scale, 0, 0};
    frame.axes[1] = z_up ? (sortie_vec3){0, 0, -scale} : (sortie_vec3){0, scale, 0};
    frame.axes[2] = z_up ? (sortie_vec3){0, scale, 0} : (sortie_vec3){0, 0, scale};
    sortie_vec3 origin = transform_direction(&frame, loading->origin), at = loading->at;
    frame.position = (sortie_vec3){origin.x + at.x, origin.y + at.y, origin.z + at.z};
    return frame;
}

static uint16_t number_material(Level *level, const struct aiScene *scene, unsigned material) {
    struct aiString name = {0};
    if (material >= scene->mNumMaterials ||
        aiGetMaterialString(scene->mMaterials[material], AI_MATKEY_NAME, &name) != aiReturn_SUCCESS ||
        strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0)
        return 0;
    return level_number_material(level, name.data);
}

// A node scaled to nothing is how some tools hide it.
static bool is_collapsed(const sortie_placement *placement) {
    int empty_axes = 0;
    for (int axis = 0; axis < 3; axis++)
        empty_axes += placement->axes[axis].x == 0 && placement->axes[axis].y == 0 && placement->axes[axis].z == 0;
    return empty_axes > 1;
}

// So that a scenario or a game can remove a node's shapes by its name. Other formats have no nodes of their own.
static bool label_shape(Loading *loading, const struct aiNode *node, sortie_shape shape, sortie_vec3 position) {
    const char *path = loading->path;
    bool has_nodes =
        file_has_extension(path, ".gltf") || file_has_extension(path, ".glb") || file_has_extension(path, ".fbx");
    sortie_label label;
    sortie_label_init(&label);
    label.kind = SORTIE_LABEL_SHAPE;
    label.number = shape.id;
    label.position = position;
    snprintf(label.name, sizeof label.name, "%.*s", SORTIE_LABEL_NAME_SIZE - 1, node->mName.data);
    sortie_error error;
    return !has_nodes || !label.name[0] ||
           succeeded(sortie_label_set(loading->level->geometry, &label, &error), &error, loading->failure);
}

static bool add_instance(Loading *loading, const struct aiNode *node, const WeldedMesh *welded,
                         const sortie_placement *placement) {
    if (welded->triangle_count == 0 || is_collapsed(placement))
        return true;
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertices = welded->vertices;
    mesh.vertex_count = welded->vertex_count;
    mesh.indices = welded->indices;
    mesh.triangle_count = welded->triangle_count;
    sortie_error error;
    sortie_shape shape;
    return succeeded(sortie_geometry_add_mesh(loading->level->geometry, &mesh, placement, &shape, &error), &error,
                     loading->failure) &&
           label_shape(loading, node, shape, placement->position);
}

static bool is_two_sided(const struct aiScene *scene, unsigned material) {
    int two_sided = 0;
    if (material < scene->mNumMaterials)
        aiGetMaterialIntegerArray(scene->mMaterials[material], AI_MATKEY_TWOSIDED, &two_sided, NULL);
    return two_sided != 0;
}

// `parts` are the meshes of one node, which are judged together: an underside often has a material of its own.
static bool add_node(Loading *loading, const struct aiScene *scene, const WeldedMesh *welded, const Instance *parts) {
    const struct aiNode *node = parts->node;
    Orientation orientation = orientation_start();
    bool any_two_sided = false;
    for (unsigned index = 0; index < node->mNumMeshes; index++)
        any_two_sided |= is_two_sided(scene, scene->mMeshes[parts[index].mesh]->mMaterialIndex);
    for (unsigned index = 0; any_two_sided && index < node->mNumMeshes; index++)
        orientation_add(&orientation, &welded[parts[index].mesh], &parts->placement);
    for (unsigned index = 0; index < node->mNumMeshes; index++) {
        unsigned material = scene->mMeshes[parts[index].mesh]->mMaterialIndex;
        sortie_placement placement = parts->placement;
        placement.material = number_material(loading->level, scene, material);
        WeldedMesh mesh = welded[parts[index].mesh];
        uint32_t *turned = NULL;
        if (orientation_is_inverted(&orientation) && is_two_sided(scene, material))
            mesh.indices = turned = turn_faces_up(&mesh, &placement);
        bool added = add_instance(loading, node, &mesh, &placement);
        free(turned);
        if (!added)
            return REFUSE_WITHIN(loading->failure, "node \"%.60s\"", node->mName.data);
    }
    return true;
}

bool add_scene(Loading *loading, const struct aiScene *scene) {
    sortie_placement identity;
    sortie_placement_init(&identity);
    Instances instances = {0};
    gather_instances(loading, scene->mRootNode, &identity, USE_GEOMETRY, &instances);
    sortie_placement frame = choose_frame(loading, scene, &instances);
    for (size_t index = 0; index < instances.count; index++)
        instances.items[index].placement = place_within(&frame, instances.items[index].placement);
    WeldedMesh *welded = memory_allocate(scene->mNumMeshes, sizeof *welded);
    for (unsigned index = 0; index < scene->mNumMeshes; index++)
        welded[index] = weld_mesh(scene->mMeshes[index], loading->options->flip_winding);
    bool added = true;
    for (size_t index = 0; added && index < instances.count; index += instances.items[index].node->mNumMeshes)
        added = add_node(loading, scene, welded, &instances.items[index]);
    for (size_t index = 0; added && index < instances.markup.count; index++) {
        MarkupNode node = instances.markup.items[index];
        added = add_node_markup(loading, scene, &(MarkupNode){node.node, place_within(&frame, node.placement)});
    }
    for (unsigned index = 0; index < scene->mNumMeshes; index++)
        welded_mesh_release(&welded[index]);
    free(welded);
    free(instances.items);
    free(instances.markup.items);
    return added;
}
