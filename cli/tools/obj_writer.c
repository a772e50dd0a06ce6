#include "tools/obj_writer.h"

#include "tools/files.h"

#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_BITS = 16 };

typedef struct Vertex {
    sortie_vec3 position;
    uint64_t number; // from 1
} Vertex;

typedef struct ObjWriter {
    FILE *stream;
    const TextList *materials;
    sortie_triangle last;
    uint64_t shape_count, vertex_count;
    // Triangles that share a vertex come close together, so forgetting old vertices repeats few of them.
    Vertex remembered[1 << REMEMBERED_BITS];
} ObjWriter;

static uint64_t write_vertex(ObjWriter *writer, sortie_vec3 position) {
    uint64_t words[3], hash = 0;
    memcpy(words, &position, sizeof words);
    for (int axis = 0; axis < 3; axis++)
        hash = (hash ^ words[axis] ^ words[axis] >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    Vertex *vertex = &writer->remembered[hash >> (64 - REMEMBERED_BITS)];
    sortie_vec3 known = vertex->position;
    if (vertex->number == 0 || known.x != position.x || known.y != position.y || known.z != position.z) {
        *vertex = (Vertex){position, ++writer->vertex_count};
        fprintf(writer->stream, "v %.4f %.4f %.4f\n", position.x, position.y, position.z);
    }
    return vertex->number;
}

static void write_triangle(void *user, const sortie_triangle *triangle) {
    ObjWriter *writer = user;
    bool new_shape = triangle->shape.id != writer->last.shape.id;
    if (new_shape)
        fprintf(writer->stream, "o shape%llu\n", (unsigned long long)++writer->shape_count);
    if (new_shape || triangle->material != writer->last.material)
        fprintf(writer->stream, "usemtl %s\n",
                triangle->material > 0 ? writer->materials->items[triangle->material] : "none");
    writer->last = *triangle;
    unsigned long long numbers[3];
    for (int i = 0; i < 3; i++)
        numbers[i] = write_vertex(writer, triangle->corners[i]);
    fprintf(writer->stream, "f %llu %llu %llu\n", numbers[0], numbers[1], numbers[2]);
}

bool obj_write(const Level *level, const char *path, Failure *failure) {
    OutputFile output;
    if (!output_open(&output, path, failure))
        return false;
    ObjWriter *writer = memory_allocate(1, sizeof *writer);
    writer->stream = output.stream;
    writer->materials = &level->materials;
    sortie_error error;
    sortie_status status = sortie_geometry_visit_triangles(level->geometry, write_triangle, writer, &error);
    free(writer);
    bool written = succeeded(status, &error, failure) && output_commit(&output, failure);
    output_abandon(&output);
    return written;
}
