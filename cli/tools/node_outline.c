// The outline of a node's mesh seen from above: the rim of its faces that look up, or if none does, down.
#include "tools/loading.h"

#include "tools/vectors.h"

#include <assimp/scene.h>
#include <sortie/volume.h>
#include <stdlib.h>

static const double least_tilt = 1e-3; // of a face's normal; one with less is a wall
static const double same_point = 1e-4; // metres

typedef struct Edge {
    sortie_vec3 from, to;
} Edge;

typedef LIST(Edge) Edges;

static bool meet(sortie_vec3 a, sortie_vec3 b) {
    return fabs(a.x - b.x) < same_point && fabs(a.z - b.z) < same_point;
}

static Edge take_edge(Edges *edges, size_t index) {
    Edge edge = edges->items[index];
    edges->items[index] = edges->items[--edges->count];
    return edge;
}

// An edge that two faces share is no part of the rim.
static void add_edge(Edges *rim, Edge edge) {
    for (size_t index = rim->count; index-- > 0;) {
        if (meet(rim->items[index].from, edge.to) && meet(rim->items[index].to, edge.from)) {
            take_edge(rim, index);
            return;
        }
    }
    if (!meet(edge.from, edge.to))
        LIST_APPEND(*rim, edge);
}

static void add_mesh(const struct aiMesh *mesh, const sortie_placement *placement, double side, Edges *rim,
                     NodeOutline *outline) {
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3 || rim->count > 4 * (size_t)SORTIE_VOLUME_MAX_CORNERS)
            continue;
        sortie_triangle triangle;
        for (int corner = 0; corner < 3; corner++) {
            struct aiVector3D local = mesh->mVertices[face->mIndices[corner]];
            triangle.corners[corner] = transform_point(placement, (sortie_vec3){local.x, local.y, local.z});
            outline->bottom = fmin(outline->bottom, triangle.corners[corner].y);
            outline->top = fmax(outline->top, triangle.corners[corner].y);
        }
        sortie_vec3 normal = triangle_area_vector(&triangle);
        for (int corner = 0; corner < 3 && side * normal.y > least_tilt * vector_length(normal); corner++)
            add_edge(rim, (Edge){triangle.corners[corner], triangle.corners[(corner + 1) % 3]});
    }
}

// Uses up the edges. False unless they make a single loop.
static bool follow_rim(Edges *rim, NodeOutline *outline) {
    if (rim->count == 0)
        return false;
    for (Edge edge = take_edge(rim, 0);;) {
        LIST_APPEND(outline->points, edge.from);
        size_t next = 0;
        while (next < rim->count && !meet(rim->items[next].from, edge.to))
            next++;
        if (next == rim->count)
            return rim->count == 0;
        edge = take_edge(rim, next);
    }
}

bool node_trace_outline(const struct aiScene *scene, const MarkupNode *node, NodeOutline *outline, Failure *failure) {
    *outline = (NodeOutline){.bottom = INFINITY, .top = -INFINITY};
    Edges rim = {0};
    for (int side = 1; side >= -1 && rim.count == 0; side -= 2)
        for (unsigned index = 0; index < node->node->mNumMeshes; index++)
            add_mesh(scene->mMeshes[node->node->mMeshes[index]], &node->placement, side, &rim, outline);
    bool traced = follow_rim(&rim, outline);
    free(rim.items);
    return traced || REFUSE(failure, "seen from above, its mesh must be one piece with no holes or overhangs");
}
