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
    sortie_status status =
        settings->as_is ? srt_bake_as_is(baked, NULL, error) : srt_bake_voxels(baked, NULL, settings, error);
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
