// What the readers behind level.h share. Their messages leave out the file's name, which level_load adds.
#ifndef SORTIE_TOOLS_LOADING_H
#define SORTIE_TOOLS_LOADING_H

#include "tools/files.h"
#include "tools/level.h"

struct aiMesh;
struct aiNode;
struct aiScene;

typedef struct Loading {
    const char *path;
    const LevelOptions *options;
    Level *level;
    Failure *failure;
    sortie_vec3 origin;  // taken off the file's coordinates before they became floats
    sortie_vec3 at;      // added to them once they are in metres
    bool is_part;        // of a manifest
    bool *skip_used;     // for each name in options->skip
    TextList node_names; // the first few, to suggest when a name to skip is wrong
} Loading;

// Whether the node is to be left out. Call it for every node, so that names that match none can be refused.
bool loading_skips(Loading *loading, const char *node_name);

// The number of the material of that name, which is added if it is new. Zero once there are too many.
uint16_t level_number_material(Level *level, const char *name);

bool load_builtin(Loading *loading);
bool load_heightmap(Loading *loading, const FileBytes *bytes);

// Adds a scene of triangles to the level.
bool add_scene(Loading *loading, const struct aiScene *scene);

// A node whose custom properties make it markup. Neither it nor what is under it is geometry.
typedef struct MarkupNode {
    const struct aiNode *node;
    sortie_placement placement;
} MarkupNode;

bool node_is_markup(const struct aiNode *node);
bool add_node_markup(Loading *loading, const struct aiScene *scene, const MarkupNode *node);

typedef struct NodeOutline {
    PositionList points; // release with free(), even after a failure
    double bottom, top;
} NodeOutline;

bool node_trace_outline(const struct aiScene *scene, const MarkupNode *node, NodeOutline *outline, Failure *failure);

// Null on failure. Release with aiReleaseImport.
const struct aiScene *import_scene(Loading *loading, FileBytes *bytes);

// Assimp reads on past some damage in these formats, or hangs at it. These refuse such a file, and leave a sound one in
// a form that Assimp reads rightly.
bool prepare_glb(const FileBytes *bytes, Failure *failure);
bool prepare_obj(Loading *loading, FileBytes *bytes);
bool prepare_ply(FileBytes *bytes, Failure *failure);
bool prepare_stl(FileBytes *bytes, Failure *failure);

// A mesh's triangles with equal vertices shared.
typedef struct WeldedMesh {
    float *vertices;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} WeldedMesh;

WeldedMesh weld_mesh(const struct aiMesh *mesh, bool flip_winding);
void welded_mesh_release(WeldedMesh *mesh);

// Sums over placed triangles that tell whether an object is inside out or upside down.
typedef struct Orientation {
    double upward_area; // seen from above, less what faces down
    double moment;      // the same, with each triangle weighted by its height
    double lowest;
} Orientation;

Orientation orientation_start(void);
void orientation_add(Orientation *orientation, const WeldedMesh *mesh, const sortie_placement *placement);
bool orientation_is_inverted(const Orientation *orientation);

// New indices, with which no triangle faces down. Release with free().
uint32_t *turn_faces_up(const WeldedMesh *mesh, const sortie_placement *placement);

#endif
