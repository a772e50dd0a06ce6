// Triangulates a layer's simplified outline, and adds the triangles on its ground to the tile.
#ifndef SORTIE_BAKE_VOXEL_FACETS_H
#define SORTIE_BAKE_VOXEL_FACETS_H

#include "bake/voxel/outline.h"

typedef struct Facets {
    Triangulation mesh;
    ARRAY(uint32_t) numbers;    // in the triangulation, of each kept point of the outline
    ARRAY(uint32_t) half_edges; // the draft's edge for each half-edge
    ARRAY(uint32_t) frontier;
    ARRAY(uint32_t) seam_edges; // for each contact, the draft's edge on the side that came first
} Facets;

// What all of a layer's triangles share.
typedef struct LayerGround {
    uint16_t sheet;
    float height; // if it has no sheet
} LayerGround;

// These are false when memory runs out. Until it is merged, the draft holds only triangles.
bool srt_facets_start_tile(const Grid *grid, const Layers *layers, Facets *facets);
bool srt_facets_add_layer(const Grid *grid, const Layer *layer, const Outline *outline, LayerGround ground,
                          Facets *facets, TileDraft *draft);

#endif
