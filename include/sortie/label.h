// Labels: the names that designers give to areas, places and things, and what areas and links usually cost.
//
// They belong to the geometry and are saved with its maps. No query reads them.
#ifndef SORTIE_LABEL_H
#define SORTIE_LABEL_H

#include <sortie/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_LABEL_NAME_SIZE 64

// What a label's `number` is, and which other fields it uses.
enum {
    SORTIE_LABEL_AREA = 0,      // the area's bit; `cost`, `entry_cost` and `forbidden`
    SORTIE_LABEL_LINK_KIND = 1, // the kind; `cost` and `forbidden`
    SORTIE_LABEL_MATERIAL = 2,  // the material
    SORTIE_LABEL_PLACE = 3,     // any; `position`
    SORTIE_LABEL_LINK = 4,      // the `user` value of links or roads, the same in the map of each body size
    SORTIE_LABEL_SHAPE = 5,     // the id of a shape; `position` is where it stands
    SORTIE_LABEL_ROOT = 6,      // any; `position` is a point that maps were pruned from
};

typedef struct sortie_label {
    uint32_t size;
    uint8_t kind;
    sortie_bool forbidden;
    uint64_t number;
    float cost;       // for each metre; 1 by default
    float entry_cost; // 0 by default
    sortie_vec3 position;
    char name[SORTIE_LABEL_NAME_SIZE]; // ends with a zero; several labels may share one
} sortie_label;

void sortie_label_init(sortie_label *label);

// Copies the label, in place of any with its kind and number.
sortie_status sortie_label_set(sortie_geometry *geometry, const sortie_label *label, sortie_error *error);
sortie_status sortie_label_remove(sortie_geometry *geometry, uint8_t kind, uint64_t number, sortie_error *error);

// These give null if there is none, or else a label that lasts until one is set or removed.
const sortie_label *sortie_label_get(const sortie_geometry *geometry, uint8_t kind, uint64_t number);
const sortie_label *sortie_label_find(const sortie_geometry *geometry, uint8_t kind, const char *name); // the first

// Goes through the labels of a kind by number. `previous` is null for the first.
const sortie_label *sortie_label_get_next(const sortie_geometry *geometry, uint8_t kind, const sortie_label *previous);

// One more than the highest number of a kind, and at least `least`.
uint64_t sortie_label_get_free_number(const sortie_geometry *geometry, uint8_t kind, uint64_t least);

// Any text of the game's own that should travel with its maps. It is copied, and empty to begin with.
sortie_status sortie_geometry_set_notes(sortie_geometry *geometry, const char *notes, sortie_error *error);
const char *sortie_geometry_get_notes(const sortie_geometry *geometry);

#ifdef __cplusplus
}
#endif
#endif
