// Checks that an STL is whole. A binary one may start with "solid" too, so its size is what tells the two kinds apart.
#include "tools/loading.h"

#include "tools/text.h"

#include <string.h>

enum { HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };

static bool is_whole_binary(const FileBytes *bytes) {
    if (bytes->size < HEADER_BYTES)
        return false;
    uint64_t count = 0;
    for (int byte = 1; byte <= 4; byte++)
        count = count << 8 | (uint8_t)bytes->data[HEADER_BYTES - byte];
    return bytes->size == HEADER_BYTES + count * TRIANGLE_BYTES;
}

static bool last_solid_ends(const char *text) {
    const char *last_end = NULL;
    for (const char *end = text; (end = strstr(end, "endsolid")); end++)
        last_end = end;
    return last_end && !strstr(last_end, "facet normal");
}

bool prepare_stl(FileBytes *bytes, Failure *failure) {
    if (is_whole_binary(bytes))
        return true;
    if (!text_decode(bytes, failure))
        return REFUSE(failure, "the file is cut short or not an STL: its size does not fit its count of triangles");
    return last_solid_ends(bytes->data) ||
           REFUSE(failure, "the file is cut short or not an STL: it does not finish with endsolid");
}
