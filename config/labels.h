// Reads the names that a level's labels give to areas, kinds of link, materials and places. While a document awaits
// its level, any name passes, and stands for zero.
#ifndef SORTIE_CONFIG_LABELS_H
#define SORTIE_CONFIG_LABELS_H

#include "config/schema.h"

#include <sortie/label.h>
#include <sortie/map.h>

// The name of one of the library's own kinds of link, or null past the last.
static inline const char *config_link_kind(uint64_t kind) {
    return kind <= SORTIE_LINK_LEDGES ? sortie_link_kind_get_name(NULL, (uint8_t)kind) : NULL;
}

// `label` is left null while the document awaits its level.
bool config_read_label(ConfigDocument *document, const ConfigNode *node, uint8_t kind, const sortie_label **label);

// Sets a label in the document's level, if it has one. It takes the number of the label with its kind and name, or else
// a free one from `least` up.
bool config_define_label(ConfigDocument *document, const ConfigNode *node, sortie_label *label, uint64_t least);

ConfigRead config_read_areas;      // uint32_t: one bit for each name in a list, or for a single name
ConfigRead config_read_link_kind;  // uint8_t
ConfigRead config_read_link_kinds; // uint32_t, as for areas
ConfigRead config_read_name;       // a char array whose size is the field's `item_size`

#define CONFIG_NAME(Type, member)                                                                                      \
    CONFIG_KEY_AS("name", Type, member), .read = config_read_name, .item_size = sizeof((Type *)0)->member

#endif
