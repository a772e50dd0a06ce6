#include "bake/voxel/tile_baker.h"

#include "bake/merge.h"
#include "bake/voxel/erosion.h"
#include "bake/voxel/facets.h"
#include "bake/voxel/painting.h"
#include "bake/voxel/relief.h"
#include "base/error.h"

struct TileBaker {
    Raster raster;
    Floors floors;
    Erosion erosion;
    Layers layers;
    Relief relief;
    Outline outline;
    Facets facets;
    Merger merger;
};

TileBaker *srt_tile_baker_create(const sortie_host *host) {
    return ALLOCATE_ZEROED(host, TileBaker, 1);
}

static void release_voxels(const sortie_host *host, TileBaker *baker) {
    srt_spans_release(host, &baker->raster.spans);
    srt_spans_release(host, &baker->raster.forced);
    srt_spans_release(host, &baker->raster.scratch);
    ARRAY_RELEASE(host, baker->floors.strips);
    ARRAY_RELEASE(host, baker->floors.bridges);
    ARRAY_RELEASE(host, baker->floors.values);
    ARRAY_RELEASE(host, baker->floors.areas);
    ARRAY_RELEASE(host, baker->floors.stack);
    ARRAY_RELEASE(host, baker->floors.block);
    ARRAY_RELEASE(host, baker->erosion.current);
    ARRAY_RELEASE(host, baker->erosion.next);
}

static void release_layers(const sortie_host *host, TileBaker *baker) {
    ARRAY_RELEASE(host, baker->layers.runs);
    ARRAY_RELEASE(host, baker->layers.contacts);
    ARRAY_RELEASE(host, baker->layers.layers);
    ARRAY_RELEASE(host, baker->layers.members);
    ARRAY_RELEASE(host, baker->layers.first_runs);
    ARRAY_RELEASE(host, baker->layers.offers);
    ARRAY_RELEASE(host, baker->outline.points);
    ARRAY_RELEASE(host, baker->outline.chains);
    srt_table_release(host, &baker->outline.straight_chains);
    srt_triangulation_release(host, &baker->facets.mesh);
    ARRAY_RELEASE(host, baker->facets.numbers);
    ARRAY_RELEASE(host, baker->facets.half_edges);
    ARRAY_RELEASE(host, baker->facets.frontier);
    ARRAY_RELEASE(host, baker->facets.seam_edges);
}

void srt_tile_baker_destroy(const sortie_host *host, TileBaker *baker) {
    if (!baker)
        return;
    release_voxels(host, baker);
    release_layers(host, baker);
    srt_merger_release(host, &baker->merger);
    srt_release(host, baker);
}

static bool find_layers(TileBaker *baker, const Grid *grid, const Bins *bins, const Bin *bin, double base_height) {
    Vec2 corner = {(double)bin->x * TILE_CELLS - grid->border, (double)bin->z * TILE_CELLS - grid->border};
    TileSource source = {grid, bins, bin, corner, base_height};
    return KERNEL_SELECT(grid->host, srt_rasterise)(&source, &baker->raster) &&
           KERNEL_SELECT(grid->host, srt_floors_find)(grid, &baker->raster, &baker->floors) &&
           KERNEL_SELECT(grid->host, srt_floors_paint)(&source, &baker->raster.scratch, &baker->floors) &&
           srt_floors_erode(grid, &baker->raster.spans, &baker->floors, &baker->erosion) &&
           srt_layers_find(grid, &baker->floors, &baker->layers);
}

static bool add_layer(TileBaker *baker, const Grid *grid, const Layer *layer, TileDraft *draft) {
    int32_t height;
    bool level = srt_layer_is_level(grid, &baker->floors, &baker->layers, layer, &height);
    LayerGround ground = {level ? NO_SHEET : (uint16_t)draft->sheets.count, (float)height / UNITS_PER_METRE};
    return (level || srt_layer_add_sheet(grid, &baker->floors, &baker->layers, layer, &baker->relief, draft)) &&
           srt_outline_trace(grid, &baker->floors, &baker->layers, layer, &baker->outline) &&
           srt_outline_simplify(grid, &baker->outline) &&
           srt_facets_add_layer(grid, layer, &baker->outline, ground, &baker->facets, draft);
}

static void lay_corners_on_sheets(const Grid *grid, TileDraft *draft) {
    for (uint32_t index = 0; index < draft->polygons.count; index++) {
        const Polygon *polygon = &draft->polygons.items[index];
        if (polygon->sheet == NO_SHEET)
            continue;
        for (uint32_t corner = 0; corner < polygon->edge_count; corner++) {
            Edge *edge = &draft->edges.items[polygon->first_edge + corner];
            edge->y = (float)sheet_height(&draft->sheets.items[polygon->sheet], draft->blocks.items,
                                          draft->samples.items, vec2_scale((Vec2){edge->x, edge->z}, 1 / grid->cell));
        }
    }
}

static Vec2 centre_of(const Grid *grid, const Bin *bin) {
    return vec2_scale((Vec2){bin->x + 0.5, bin->z + 0.5}, TILE_CELLS * grid->cell);
}

sortie_status srt_tile_bake(TileBaker *baker, const Grid *grid, const Bins *bins, const Bin *bin, TileDraft *draft,
                            sortie_error *error) {
    Vec2 centre = centre_of(grid, bin);
    if (bin->high - bin->low > MAX_TILE_HEIGHT_METRES)
        return FAIL(error, SORTIE_ERROR_LIMIT, "the geometry near x = %.0f, z = %.0f is %.0f m high; the limit is %d m",
                    centre.x, centre.z, bin->high - bin->low, MAX_TILE_HEIGHT_METRES);
    draft->x = bin->x;
    draft->z = bin->z;
    draft->base_height = floor(bin->low) - 1;
    draft->polygons.count = draft->edges.count = draft->sheets.count = draft->blocks.count = draft->samples.count = 0;
    if (!find_layers(baker, grid, bins, bin, draft->base_height) ||
        !srt_facets_start_tile(grid, &baker->layers, &baker->facets))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < baker->layers.layers.count; index++)
        if (!add_layer(baker, grid, &baker->layers.layers.items[index], draft))
            return FAIL_MEMORY(error);
    if (draft->polygons.count >= MAX_TILE_POLYGONS)
        return FAIL(error, SORTIE_ERROR_LIMIT, "the tile near x = %.0f, z = %.0f needs more than %d triangles",
                    centre.x, centre.z, MAX_TILE_POLYGONS);
    if (!srt_merge_polygons(grid->host, &baker->merger, draft))
        return FAIL_MEMORY(error);
    lay_corners_on_sheets(grid, draft);
    return SORTIE_OK;
}
