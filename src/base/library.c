// What the library says of itself.
#include <sortie/base.h>

#include "base/array.h"

const char *sortie_library_get_version(void) {
    return SORTIE_VERSION;
}

const char *sortie_status_get_name(sortie_status status) {
    static const char *const names[] = {"ok",    "argument",         "memory", "stale_handle",
                                        "limit", "buffer_too_small", "format", "state"};
    return NAME_AT(names, status);
}
