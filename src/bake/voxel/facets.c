#include "bake/voxel/facets.h"

// A half-edge with ground on its left is tagged with FIRST_CHAIN_TAG, plus twice its chain's number, plus one if it
// runs against the chain.
enum { NO_GROUND_TAG = UNCONSTRAINED + 1, FIRST_CHAIN_TAG };

typedef struct Emitter {
    const Grid *grid;
    const Outline *outline;
    LayerGround ground;
    Facets *facets;
    TileDraft *draft;
} Emitter;

bool srt_facets_start_tile(const Grid *grid, const Layers *layers, Facets *facets) {
    if (!ARRAY_RESIZE(grid->host, facets->seam_edges, (size_t)layers->contacts.count + 1))
        return false;
    memset(facets->seam_edges.items, 0xff, facets->seam_edges.count * sizeof(uint32_t));
    return true;
}

static void constrain_chain(const Outline *outline, uint32_t index, Facets *facets) {
    const Chain *chain = &outline->chains.items[index];
    uint32_t left = chain->ground_left ? FIRST_CHAIN_TAG + 2 * index : NO_GROUND_TAG;
    uint32_t right = chain->ground_right ? FIRST_CHAIN_TAG + 2 * index + 1 : NO_GROUND_TAG;
    for (uint32_t from = chain->first, to; from < chain->last; from = to) {
        to = outline_next_kept(outline, from);
        srt_triangulation_constrain(&facets->mesh, facets->numbers.items[from], facets->numbers.items[to], left, right);
    }
}

static bool triangulate(const Grid *grid, const Layer *layer, const Outline *outline, Facets *facets) {
    LatticePoint least = {layer->columns.first, layer->rows.first}, most = {layer->columns.end, layer->rows.end};
    if (!ARRAY_RESERVE(grid->host, facets->numbers, outline->points.count) ||
        !srt_triangulation_start(grid->host, &facets->mesh, least, most, outline->points.count))
        return false;
    for (uint32_t index = 0; index < outline->points.count; index++)
        if (outline->points.items[index].kept)
            facets->numbers.items[index] = srt_triangulation_add_point(&facets->mesh, outline->points.items[index].at);
    for (uint32_t index = 0; index < outline->chains.count; index++)
        constrain_chain(outline, index, facets);
    return true;
}

static void join_edges(TileDraft *draft, uint32_t first, uint32_t second) {
    Edge *edges = draft->edges.items;
    edges[first].neighbour = (uint16_t)(second / 3);
    edges[first].twin = (uint8_t)(second % 3);
    edges[second].neighbour = (uint16_t)(first / 3);
    edges[second].twin = (uint8_t)(first % 3);
}

static const Chain *chain_of(const Emitter *emitter, uint32_t tag) {
    return tag == UNCONSTRAINED ? NULL : &emitter->outline->chains.items[(tag - FIRST_CHAIN_TAG) / 2];
}

static void add_edge(const Emitter *emitter, uint32_t half) {
    Facets *facets = emitter->facets;
    const HalfEdge *source = &facets->mesh.halves.items[half];
    const Chain *chain = chain_of(emitter, source->tag);
    LatticePoint at = facets->mesh.points.items[source->origin];
    float cell = (float)emitter->grid->cell;
    uint32_t index = facets->half_edges.items[half] = emitter->draft->edges.count++;
    emitter->draft->edges.items[index] = (Edge){.x = (float)(at.x - emitter->grid->border) * cell,
                                                .y = emitter->ground.height,
                                                .z = (float)(at.z - emitter->grid->border) * cell,
                                                .neighbour = NO_POLYGON,
                                                .side = (uint8_t)(chain ? chain->side : SIDE_INSIDE)};
    bool is_seam = chain && chain->seam != NO_INDEX;
    uint32_t *twin = is_seam ? &facets->seam_edges.items[chain->seam] : &facets->half_edges.items[half ^ 1];
    if (*twin != NO_INDEX)
        join_edges(emitter->draft, *twin, index);
    else if (is_seam)
        *twin = index;
    else if (!chain)
        facets->frontier.items[facets->frontier.count++] = half ^ 1;
}

// Adds every triangle that can be reached from the half-edge's without crossing the outline.
static void flood(const Emitter *emitter, uint32_t seed) {
    Facets *facets = emitter->facets;
    TileDraft *draft = emitter->draft;
    uint32_t tag = facets->mesh.halves.items[seed].tag;
    uint32_t areas =
        (tag - FIRST_CHAIN_TAG) % 2 ? chain_of(emitter, tag)->areas_right : chain_of(emitter, tag)->areas_left;
    facets->frontier.items[0] = seed;
    for (facets->frontier.count = 1; facets->frontier.count > 0;) {
        uint32_t half = facets->frontier.items[--facets->frontier.count];
        if (facets->half_edges.items[half] != NO_INDEX)
            continue;
        draft->polygons.items[draft->polygons.count++] = (Polygon){
            .first_edge = draft->edges.count, .areas = areas, .sheet = emitter->ground.sheet, .edge_count = 3};
        for (int corner = 0; corner < 3; corner++, half = facets->mesh.halves.items[half].next)
            add_edge(emitter, half);
    }
}

bool srt_facets_add_layer(const Grid *grid, const Layer *layer, const Outline *outline, LayerGround ground,
                          Facets *facets, TileDraft *draft) {
    if (!triangulate(grid, layer, outline, facets))
        return false;
    size_t halves = facets->mesh.halves.count;
    if (!ARRAY_RESERVE(grid->host, facets->half_edges, halves) ||
        !ARRAY_RESERVE(grid->host, facets->frontier, halves) ||
        !ARRAY_RESERVE(grid->host, draft->edges, draft->edges.count + halves) ||
        !ARRAY_RESERVE(grid->host, draft->polygons, draft->polygons.count + halves / 3))
        return false;
    memset(facets->half_edges.items, 0xff, halves * sizeof(uint32_t));
    Emitter emitter = {grid, outline, ground, facets, draft};
    for (uint32_t half = 0; half < halves; half++) {
        uint32_t tag = facets->mesh.halves.items[half].tag;
        if (tag >= FIRST_CHAIN_TAG && tag < FIRST_CHAIN_TAG + 2 * outline->chains.count)
            flood(&emitter, half);
    }
    return true;
}
