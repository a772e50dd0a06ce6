#include "tools/loading.h"

#include "sandbox/outpost/outpost.h"

#include <string.h>

bool level_is_builtin(const char *path) {
    static const char scheme[] = "builtin:";
    return strncmp(path, scheme, strlen(scheme)) == 0;
}

bool load_builtin(Loading *loading) {
    if (strcmp(loading->path, OUTPOST_LEVEL_NAME) != 0)
        return REFUSE(loading->failure, "no such level; the one that is built in is " OUTPOST_LEVEL_NAME);
    const LevelOptions *options = loading->options;
    if ((options->scale > 0 && options->scale != 1) || options->up == LEVEL_UP_Z || options->flip_winding)
        return REFUSE(loading->failure, "--scale, --up and --flip-winding apply only to files");
    for (int material = OUTPOST_NO_MATERIAL + 1; material < OUTPOST_MATERIAL_COUNT; material++)
        LIST_APPEND(loading->level->materials, memory_copy_text(outpost_material_names[material]));
    LIST_APPEND(loading->level->markup,
                (LevelMarkup){memory_copy_text(OUTPOST_LEVEL_NAME), memory_copy_text(outpost_markup)});
    sortie_error error;
    return succeeded(outpost_build(loading->level->geometry, &error), &error, loading->failure);
}
