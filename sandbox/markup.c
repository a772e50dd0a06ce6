#include "sandbox/markup.h"

#include "sandbox/support.h"

#include <string.h>

enum { LONGEST_ORIGIN = 120 };

// Of a long origin the end is kept, which has the line.
static sortie_status blame(const MarkupItem *item, const sortie_error *cause, sortie_error *error) {
    size_t length = strlen(item->origin);
    const char *origin = item->origin + (length > LONGEST_ORIGIN ? length - LONGEST_ORIGIN : 0);
    return SANDBOX_FAIL(error, cause->status, "%s%s", origin, cause->message);
}

sortie_status markup_apply_to_geometry(const Markup *markup, sortie_geometry *geometry, sortie_error *error) {
    sortie_error cause;
    for (const MarkupItem *item = markup->first; item; item = item->next)
        if (item->effect->on_geometry && item->effect->on_geometry(item->record, geometry, &cause) != SORTIE_OK)
            return blame(item, &cause, error);
    return SORTIE_OK;
}

sortie_status markup_apply_to_map(const Markup *markup, sortie_map *map, sortie_error *error) {
    sortie_error cause;
    for (const MarkupItem *item = markup->first; item; item = item->next)
        if (item->effect->on_map && item->effect->on_map(item->record, map, &cause) != SORTIE_OK)
            return blame(item, &cause, error);
    return SORTIE_OK;
}

sortie_status markup_apply_to_world(const Markup *markup, sortie_world *world, sortie_error *error) {
    sortie_error cause;
    for (const MarkupItem *item = markup->first; item; item = item->next)
        if (item->effect->on_world && item->effect->on_world(item->record, world, &cause) != SORTIE_OK)
            return blame(item, &cause, error);
    return SORTIE_OK;
}
