// Assimp gives most faces vertices of their own, and its step that joins them takes longer than reading the file.
#include "tools/loading.h"

#include <assimp/mesh.h>
#include <stdlib.h>
#include <string.h>

typedef struct VertexTable {
    uint32_t *slots; // a vertex's index plus one, or 0
    int bits;
} VertexTable;

static uint32_t find_or_add(WeldedMesh *welded, VertexTable table, const struct aiVector3D *vertex) {
    const uint64_t mixer = 0x9e3779b97f4a7c15U;
    uint32_t words[3];
    memcpy(words, vertex, sizeof words);
    uint64_t hash = ((words[0] * mixer + words[1]) * mixer + words[2]) * mixer;
    size_t slot = (size_t)(hash >> (64 - table.bits)), mask = ((size_t)1 << table.bits) - 1;
    for (; table.slots[slot]; slot = (slot + 1) & mask) {
        const float *known = &welded->vertices[3 * (size_t)(table.slots[slot] - 1)];
        if (known[0] == vertex->x && known[1] == vertex->y && known[2] == vertex->z)
            return table.slots[slot] - 1;
    }
    memcpy(&welded->vertices[3 * (size_t)welded->vertex_count], vertex, sizeof words);
    table.slots[slot] = ++welded->vertex_count;
    return welded->vertex_count - 1;
}

WeldedMesh weld_mesh(const struct aiMesh *mesh, bool flip_winding) {
    WeldedMesh welded = {.vertices = memory_allocate(mesh->mNumVertices, 3 * sizeof(float)),
                         .indices = memory_allocate(mesh->mNumFaces, 3 * sizeof(uint32_t))};
    VertexTable table = {.bits = 1};
    while (((uint64_t)1 << table.bits) <= (uint64_t)mesh->mNumVertices * 5 / 4)
        table.bits++;
    table.slots = memory_allocate((size_t)1 << table.bits, sizeof *table.slots);
    for (unsigned index = 0; index < mesh->mNumFaces; index++) {
        const struct aiFace *face = &mesh->mFaces[index];
        if (face->mNumIndices != 3)
            continue; // a point or a line
        uint32_t *corners = &welded.indices[3 * (size_t)welded.triangle_count++];
        for (int corner = 0; corner < 3; corner++)
            corners[flip_winding ? 2 - corner : corner] =
                find_or_add(&welded, table, &mesh->mVertices[face->mIndices[corner]]);
    }
    free(table.slots);
    return welded;
}

void welded_mesh_release(WeldedMesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (WeldedMesh){0};
}
