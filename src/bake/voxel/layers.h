// The tile's walkable cells, divided into layers: connected pieces that never lie over themselves, and so can be
// treated as flat pictures. Runs of cells are never divided, so layers meet only along straight seams between rows.
#ifndef SORTIE_BAKE_VOXEL_LAYERS_H
#define SORTIE_BAKE_VOXEL_LAYERS_H

#include "bake/voxel/floors.h"
#include "base/heap.h"

#define NO_INDEX UINT32_MAX

typedef struct Run {
    Stretch cells;
    int32_t z;
    uint32_t strip;
    uint32_t layer;
    uint32_t offered_to;               // the last layer that considered it
    uint32_t next_taken;               // in the same row and layer
    uint32_t first_north, first_south; // contacts
} Run;

// Where two runs are joined, and neither changes its areas. Between two layers, it is a seam.
typedef struct Contact {
    Stretch cells;
    uint32_t north, south;                 // runs
    uint32_t next_of_north, next_of_south; // each run's next contact on the same side
} Contact;

typedef struct Layer {
    uint32_t first_member, member_count;
    Stretch columns, rows;
} Layer;

typedef struct Layers {
    ARRAY(Run) runs;
    ARRAY(Contact) contacts;
    ARRAY(Layer) layers;
    ARRAY(uint32_t) members;    // runs, by layer
    ARRAY(uint32_t) first_runs; // for each strip
    Heap offers;
    uint32_t taken[MAX_GRID_CELLS]; // in each row, the first run of the layer that is growing
} Layers;

// False when memory runs out.
bool srt_layers_find(const Grid *grid, const Floors *floors, Layers *layers);

static inline const Run *layer_run(const Layers *layers, const Layer *layer, uint32_t member) {
    return &layers->runs.items[layers->members.items[layer->first_member + member]];
}

// Goes through one run's contacts, the northern ones first.
typedef struct ContactWalk {
    uint32_t next_north, next_south;
    const Contact *contact;
    uint32_t other; // the run beyond it
} ContactWalk;

static inline ContactWalk contacts_of(const Run *run) {
    return (ContactWalk){.next_north = run->first_north, .next_south = run->first_south};
}

static inline bool contact_next(const Layers *layers, ContactWalk *walk) {
    if (walk->next_north != NO_INDEX) {
        walk->contact = &layers->contacts.items[walk->next_north];
        walk->other = walk->contact->north;
        walk->next_north = walk->contact->next_of_south;
        return true;
    }
    if (walk->next_south == NO_INDEX)
        return false;
    walk->contact = &layers->contacts.items[walk->next_south];
    walk->other = walk->contact->south;
    walk->next_south = walk->contact->next_of_north;
    return true;
}

#endif
