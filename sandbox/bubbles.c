// Keeping tiles only around the bodies. Where the level was baked ahead, a copy of that map stands for the game's disk:
// tiles stream from it, and the scripted player, who knows the whole level, plans on it.
#include "sandbox/state.h"

#include <sortie/graph.h>
#include <sortie/stream.h>

#include <stdlib.h>

static sortie_status make_room(Archive *archive, uint64_t size, sortie_error *error) {
    void *bytes = realloc(archive->bytes, size);
    if (!bytes)
        return SANDBOX_NO_MEMORY(error);
    archive->bytes = bytes;
    return SORTIE_OK;
}

static sortie_status supply_baked_tile(void *user, sortie_tile_request *request, sortie_error *error) {
    Archive *archive = user;
    sortie_vec3 middle = advanced(request->bounds.min, offset_between(request->bounds.min, request->bounds.max), 0.5);
    if (archive->can_rebuild && (request->edited || !sortie_map_holds(archive->map, middle)))
        return SORTIE_OK;
    uint64_t size = 0;
    if (sortie_map_save_tile(archive->map, request->x, request->z, NULL, 0, &size, NULL) != SORTIE_OK)
        return SORTIE_OK; // far beyond the level
    SANDBOX_TRY(make_room(archive, size, error));
    request->baked = archive->bytes;
    return sortie_map_save_tile(archive->map, request->x, request->z, archive->bytes, size, &request->baked_size,
                                error);
}

static sortie_status copy_map(const Sandbox *sandbox, const sortie_map *map, Archive *archive, sortie_error *error) {
    sortie_map_save_settings settings;
    sortie_map_save_settings_init(&settings);
    settings.with_geometry = false;
    uint64_t size = 0;
    SANDBOX_TRY(sortie_map_save(map, &settings, NULL, 0, &size, error));
    SANDBOX_TRY(make_room(archive, size, error));
    SANDBOX_TRY(sortie_map_save(map, &settings, archive->bytes, size, &size, error));
    SANDBOX_TRY(sortie_map_load(sandbox->hooks.host, archive->bytes, size, &archive->map, error));
    return sortie_search_create(archive->map, &archive->search, error);
}

sortie_status sandbox_open_bubbles(Sandbox *sandbox, Ground *ground, const sortie_map_info *info, sortie_error *error) {
    const ScenarioBubbles *wanted = &sandbox->scenario->bubbles;
    if (wanted->radius == 0)
        return SORTIE_OK;
    if (wanted->coarse_graph && !sortie_map_get_coarse_graph(ground->map))
        SANDBOX_TRY(sortie_map_bake_coarse_graph(ground->map, error));
    sortie_bubble_settings settings;
    sortie_bubble_settings_init(&settings);
    settings.radius = wanted->radius;
    if (info->tile_count > 0) {
        SANDBOX_TRY(copy_map(sandbox, ground->map, &ground->archive, error));
        ground->archive.can_rebuild = info->has_shapes;
        settings.supply = supply_baked_tile;
        settings.user = &ground->archive;
    }
    return sortie_map_set_bubbles(ground->map, &settings, error);
}

void sandbox_close_bubbles(const Sandbox *sandbox, Ground *ground) {
    if (sandbox->scenario->bubbles.radius > 0)
        sortie_map_set_bubbles(ground->map, NULL, NULL);
    sortie_search_destroy(ground->archive.search);
    sortie_map_destroy(ground->archive.map);
    free(ground->archive.bytes);
}

sortie_status sandbox_fill_bubble(const Sandbox *sandbox, const Ground *ground, sortie_vec3 position,
                                  sortie_error *error) {
    return sandbox->scenario->bubbles.radius > 0 ? sortie_map_fill_bubbles(ground->map, &position, 1, error)
                                                 : SORTIE_OK;
}
