// Markup that has been read and is ready to apply. config/markup/markup.h reads it from YAML.
#ifndef SORTIE_SANDBOX_MARKUP_H
#define SORTIE_SANDBOX_MARKUP_H

#include <sortie/world.h>

// What one sort of item does, at each stage of making a game. Any of these may be null.
typedef struct MarkupEffect {
    sortie_status (*on_geometry)(const void *record, sortie_geometry *geometry, sortie_error *error); // before a bake
    sortie_status (*on_map)(const void *record, sortie_map *map, sortie_error *error); // after it, and before pruning
    sortie_status (*on_world)(const void *record, sortie_world *world, sortie_error *error); // before any body is added
} MarkupEffect;

typedef struct MarkupItem {
    const MarkupEffect *effect; // also tells what `record` is
    const void *record;
    const char *name;   // may be null
    const char *origin; // such as "yard.yaml:12: links[2]: "
    struct MarkupItem *next;
} MarkupItem;

// A zeroed one is empty.
typedef struct Markup {
    MarkupItem *first, *last;
} Markup;

// These stop at the first item that fails, and name it.
sortie_status markup_apply_to_geometry(const Markup *markup, sortie_geometry *geometry, sortie_error *error);
sortie_status markup_apply_to_map(const Markup *markup, sortie_map *map, sortie_error *error);
sortie_status markup_apply_to_world(const Markup *markup, sortie_world *world, sortie_error *error);

#endif
