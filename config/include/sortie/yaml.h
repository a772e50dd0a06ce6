// Types, queries and markup from YAML. This is a library of its own, Sortie::yaml, which needs libyaml and uses malloc.
//
// Each call reads the text afresh and keeps nothing. A fault in the text is SORTIE_ERROR_FORMAT, and its message gives
// the name, line and key.
#ifndef SORTIE_YAML_H
#define SORTIE_YAML_H

#include <sortie/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_yaml {
    const char *name;  // for messages
    const void *bytes; // UTF-8, or UTF-16 with a byte order mark
    uint64_t byte_count;
} sortie_yaml;

// One of the text's `types`, or else a built-in one. Other sections are passed over.
sortie_status sortie_yaml_get_type(const sortie_yaml *yaml, const char *name, sortie_type *type, sortie_error *error);

// Defines the text's `queries`, in place of any of their names, or none if one is faulty. Other sections are passed
// over. `level` gives meaning to the names of areas, and may be null if they use none.
sortie_status sortie_yaml_define_queries(const sortie_yaml *yaml, sortie_geometry *level, sortie_world *world,
                                         sortie_error *error);

// Markup takes effect in three stages; give the same text to each. Unlike other calls, one that fails may leave the
// names that the text defines, and the items before the one that the library refused.
//
// Before the bake: names, shapes, paint and volumes.
sortie_status sortie_yaml_mark_geometry(const sortie_yaml *yaml, sortie_geometry *level, sortie_error *error);

// After it: links, ladders and roads. It updates the map.
sortie_status sortie_yaml_mark_map(const sortie_yaml *yaml, sortie_map *map, sortie_error *error);

// Before any body is added: queries, and what encounters, packs and squads use. A map from `sortie bake` has been
// through the other two stages, and keeps the text for this one as its sortie_geometry_get_notes, which may be empty.
sortie_status sortie_yaml_mark_world(const sortie_yaml *yaml, sortie_geometry *level, sortie_world *world,
                                     sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
