// The public calls for ladders, and the pace of their analysis.
#include "bake/ladders/ladder.h"

#include <sortie/links.h>

#include "bake/links/tile_links.h"
#include "base/error.h"

void sortie_ladder_settings_init(sortie_ladder_settings *settings) {
    if (settings)
        *settings = (sortie_ladder_settings){.size = sizeof *settings, .cost = 2};
}

sortie_status sortie_ladder_add(sortie_map *map, const sortie_ladder_settings *settings, sortie_ladder *ladder,
                                sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_STRUCT(settings, error));
    if (!map->geometry)
        return FAIL(error, SORTIE_ERROR_STATE, "the map has no geometry to stand a ladder in");
    LadderPlacing placing = {settings->bottom, settings->top, settings->front, settings->cost, settings->user};
    TRY(srt_ladder_check(&placing, error));
    uint64_t id;
    Ladder *added = srt_pool_add(&map->host, &map->ladders, &id);
    if (!added)
        return FAIL_MEMORY(error);
    *added = (Ladder){.placing = placing, .steps_left = SORTIE_LADDER_STEPS};
    if (ladder)
        ladder->id = id;
    return SORTIE_OK;
}

sortie_status sortie_ladder_remove(sortie_map *map, sortie_ladder ladder, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    Ladder *found = pool_get(&map->ladders, ladder.id);
    if (!found)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "ladder was removed, or never added to this map");
    LinkBatch batch = {0};
    bool removed = srt_ladder_list_links(map, ladder.id, &batch) && srt_link_batch_commit(map, &batch);
    srt_link_batch_release(&map->host, &batch);
    if (!removed)
        return FAIL_MEMORY(error);
    ARRAY_RELEASE(&map->host, found->spots);
    srt_pool_remove(&map->ladders, ladder.id);
    return SORTIE_OK;
}

sortie_status sortie_map_visit_ladders(const sortie_map *map,
                                       void (*visit)(void *user, const sortie_ladder_view *ladder), void *user,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++) {
        const Ladder *ladder = pool_at(&map->ladders, slot);
        if (!ladder)
            continue;
        const LadderPlacing *placing = &ladder->placing;
        sortie_ladder_settings settings = {sizeof settings, placing->cost,  placing->bottom,
                                           placing->top,    placing->front, placing->user};
        sortie_ladder_view view = {
            {pool_id_at(&map->ladders, slot)}, &settings, srt_ladder_is_climbed(placing), ladder->steps_left == 0, 0};
        for (uint32_t link = 0; link < pool_slot_count(&map->links); link++)
            view.link_count += link_is_of_ladder(pool_at(&map->links, link), view.ladder.id);
        visit(user, &view);
    }
    return SORTIE_OK;
}

static sortie_bounds box_around(const Limits *limits, const LadderPlacing *placing) {
    Vec3 reach = {2 * limits->close, 2 * SORTIE_MAX_COORDINATE, 2 * limits->close};
    sortie_bounds box = bounds_add((sortie_bounds){placing->bottom, placing->bottom}, placing->top);
    return (sortie_bounds){vec3_subtract(box.min, reach), vec3_add(box.max, reach)};
}

// One that is under way keeps its deadline, so that endless changes cannot keep it from ending.
static void disturb(Ladder *ladder) {
    ladder->steps_left = ladder->steps_left > 0 ? ladder->steps_left : SORTIE_LADDER_STEPS;
    ladder->scanned = ladder->spots.count = 0;
}

void srt_ladders_disturb(sortie_map *map, const Limits *limits, uint64_t key) {
    sortie_bounds tile = srt_tile_links_box(map, limits, tile_key_x(key), tile_key_z(key));
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++) {
        Ladder *ladder = pool_at(&map->ladders, slot);
        if (ladder && bounds_overlap(tile, box_around(limits, &ladder->placing)))
            disturb(ladder);
    }
}

void srt_ladders_disturb_all(sortie_map *map) {
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++)
        if (pool_at(&map->ladders, slot))
            disturb(pool_at(&map->ladders, slot));
}

static bool scan(const Rungs *rungs, Ladder *ladder, uint32_t end) {
    for (; ladder->scanned < end; ladder->scanned++) {
        if (!ARRAY_RESERVE(&rungs->map->host, ladder->spots, (size_t)ladder->spots.count + LADDER_SIDES))
            return false;
        for (int side = 1; side <= LADDER_SIDES; side++) {
            LadderSpot spot = {.sample = ladder->scanned, .side = (uint8_t)side};
            if (srt_spot_find_step(rungs, &spot))
                ladder->spots.items[ladder->spots.count++] = spot;
        }
    }
    return true;
}

// The last step is left for the links.
static bool advance(sortie_map *map, uint32_t slot, uint32_t steps, Zones *zones) {
    Ladder *ladder = pool_at(&map->ladders, slot);
    Limits limits = srt_limits_of(map);
    if (!srt_zones_gather(map, box_around(&limits, &ladder->placing), zones))
        return false;
    srt_zones_keep_obstacles(zones);
    Rungs rungs = srt_rungs_of(map, (Surroundings){map->geometry, &limits, zones}, &ladder->placing);
    uint32_t left = ladder->steps_left - MIN(steps, ladder->steps_left), slices = SORTIE_LADDER_STEPS - 1;
    if (!scan(&rungs, ladder, rungs.count * MIN(SORTIE_LADDER_STEPS - left, slices) / slices) ||
        (left == 0 && !srt_ladder_link(map, &rungs, pool_id_at(&map->ladders, slot))))
        return false;
    ladder->steps_left = left;
    if (left == 0)
        ARRAY_RELEASE(&map->host, ladder->spots);
    return true;
}

sortie_status srt_ladders_advance(sortie_map *map, uint32_t steps, sortie_error *error) {
    Zones zones = {0};
    sortie_status status = SORTIE_OK;
    for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders) && status == SORTIE_OK; slot++) {
        const Ladder *ladder = pool_at(&map->ladders, slot);
        if (!ladder || ladder->steps_left == 0)
            continue;
        status = sortie_geometry_prepare(map->geometry, error);
        if (status == SORTIE_OK && !advance(map, slot, steps, &zones))
            status = FAIL_MEMORY(error);
    }
    srt_zones_release(&map->host, &zones);
    return status;
}
