#include <sortie/bake.h>
#include <sortie/graph.h>
#include <sortie/stream.h>

#include "bake/as_is.h"
#include "bake/links/renew.h"
#include "bake/update.h"
#include "bake/voxel/voxel_bake.h"
#include "base/error.h"
#include "collision/geometry.h"

void sortie_bake_settings_init(sortie_bake_settings *settings) {
    *settings = (sortie_bake_settings){.size = sizeof *settings,
                                       .body = {.radius = 0.4F, .height = 1.8F, .climb = 0.5F, .slope = 45},
                                       .cell = 0.2F,
                                       .cell_height = 0.1F};
    sortie_abilities_init(&settings->abilities);
}

sortie_status sortie_map_create(sortie_geometry *geometry, const sortie_bake_settings *settings, sortie_map **map,
                                sortie_error *error) {
    sortie_bake_settings defaults;
    sortie_bake_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_STRUCT(settings, error));
    TRY(CHECK_POINTER(map, error));
    MapSettings kept = {
        settings->body,      settings->cell, settings->cell_height, settings->as_is, settings->auto_links,
        settings->abilities, false};
    TRY(srt_map_create(srt_geometry_host(geometry), &kept, geometry, map, error));
    (*map)->coverage.partial = true;
    return SORTIE_OK;
}

// The first column or row of tiles whose middle is not below the coordinate.
static int32_t first_tile_from(const sortie_map *map, double coordinate) {
    return -map_tile_of(map, map->tile_size / 2 - coordinate);
}

static sortie_status bake_tiles(sortie_map *map, const sortie_bake_settings *settings, sortie_error *error) {
    const sortie_bounds *region = settings->region;
    if (settings->as_is)
        return srt_bake_as_is(map, NULL, error);
    if (!region)
        return srt_bake_voxels(map, NULL, settings, error);
    TRY(srt_check_position("region.min", region->min, error));
    TRY(srt_check_position("region.max", region->max, error));
    TileRange tiles = {first_tile_from(map, region->min.x), first_tile_from(map, region->max.x) - 1,
                       first_tile_from(map, region->min.z), first_tile_from(map, region->max.z) - 1};
    return srt_bake_voxels(map, &tiles, settings, error);
}

sortie_status sortie_map_bake(sortie_geometry *geometry, const sortie_bake_settings *settings, sortie_map **map,
                              sortie_error *error) {
    sortie_bake_settings defaults;
    sortie_bake_settings_init(&defaults);
    settings = settings ? settings : &defaults;
    TRY(CHECK_POINTER(map, error));
    sortie_map *baked;
    TRY(sortie_map_create(geometry, settings, &baked, error));
    baked->coverage.partial = false;
    baked->links_wait = true;
    sortie_status status = bake_tiles(baked, settings, error);
    if (status == SORTIE_OK)
        status = srt_map_apply_volumes(baked, error);
    baked->links_wait = false;
    if (status == SORTIE_OK)
        status = srt_links_renew_all(baked, error);
    if (status == SORTIE_OK && settings->coarse_graph)
        status = sortie_map_bake_coarse_graph(baked, error);
    if (status == SORTIE_OK)
        *map = baked;
    else
        sortie_map_destroy(baked);
    return status;
}
