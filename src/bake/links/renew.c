#include "bake/links/renew.h"

#include <sortie/links.h>

#include "bake/ladders/ladder.h"
#include "bake/links/zones.h"
#include "base/error.h"
#include "base/sort.h"

typedef struct TileWork {
    uint64_t key;
    const Tile *tile; // null where there is nothing to generate
    LinkList links;
    bool failed;
} TileWork;

typedef struct Renewal {
    sortie_map *map;
    Limits limits;
    bool invited; // somewhere near
    ARRAY(uint64_t) keys;
    ARRAY(TileWork) work;
    LinkFinder **finders; // for each worker, made on first use
    LinkBatch batch;
} Renewal;

static bool generated_by(const sortie_map *map, const Anchor *anchor) {
    const Link *link = pool_at(&map->links, anchor->link);
    return link->settings.origin == SORTIE_LINK_GENERATED && link->owner == anchor->tile_key;
}

static const Anchor *next_generated(const sortie_map *map, uint32_t slot) {
    const Anchor *anchor = anchor_at(map, slot);
    while (anchor && !generated_by(map, anchor))
        anchor = anchor_at(map, anchor->next_at_tile);
    return anchor;
}

static const Anchor *first_generated(const sortie_map *map, uint64_t key) {
    return next_generated(map, table_get(&map->first_anchor, key));
}

static bool wants_links(const Renewal *renewal, int32_t x, int32_t z) {
    const sortie_map *map = renewal->map;
    return map->settings.auto_links ||
           (renewal->invited && srt_zones_any_invite(map, srt_tile_links_box(map, &renewal->limits, x, z)));
}

static bool list_work(Renewal *renewal) {
    const sortie_map *map = renewal->map;
    srt_sort_keys(renewal->keys.items, renewal->keys.count);
    for (uint32_t index = 0; index < renewal->keys.count; index++) {
        uint64_t key = renewal->keys.items[index];
        if (index > 0 && key == renewal->keys.items[index - 1])
            continue;
        int32_t x = tile_key_x(key), z = tile_key_z(key);
        TileWork work = {.key = key, .tile = wants_links(renewal, x, z) ? srt_map_tile_at(map, x, z) : NULL};
        if ((work.tile || first_generated(map, key)) && !ARRAY_PUSH(&map->host, renewal->work, work))
            return false;
    }
    return true;
}

static void find_links(void *context, uint32_t index, uint32_t worker) {
    Renewal *renewal = context;
    TileWork *work = &renewal->work.items[index];
    if (!work->tile)
        return;
    if (!renewal->finders[worker])
        renewal->finders[worker] = srt_link_finder_create(renewal->map);
    work->failed =
        !renewal->finders[worker] || !srt_tile_links_find(renewal->finders[worker], work->tile, &work->links);
}

static bool is_same(const Link *old, const Link *fresh) {
    return vec3_distance(old->settings.from, fresh->settings.from) == 0 && srt_link_hash(old) == srt_link_hash(fresh);
}

bool srt_links_exchange(const sortie_map *map, LinkBatch *batch, uint32_t first_old, const LinkList *fresh) {
    for (const Link *link = fresh->items; link && link < fresh->items + fresh->count; link++) {
        uint32_t old = first_old, *slots = batch->removals.items;
        while (old < batch->removals.count && !is_same(pool_at(&map->links, slots[old]), link))
            old++;
        if (old < batch->removals.count)
            slots[old] = slots[--batch->removals.count];
        else if (!ARRAY_PUSH(&map->host, batch->additions, *link))
            return false;
    }
    return true;
}

static bool exchange(Renewal *renewal, const TileWork *work) {
    const sortie_map *map = renewal->map;
    uint32_t first_old = renewal->batch.removals.count;
    for (const Anchor *anchor = first_generated(map, work->key); anchor;
         anchor = next_generated(map, anchor->next_at_tile))
        if (!ARRAY_PUSH(&map->host, renewal->batch.removals, anchor->link))
            return false;
    return !work->failed && srt_links_exchange(map, &renewal->batch, first_old, &work->links);
}

static sortie_status renew(Renewal *renewal, sortie_error *error) {
    sortie_map *map = renewal->map;
    if (!list_work(renewal))
        return FAIL_MEMORY(error);
    if (renewal->work.count == 0)
        return SORTIE_OK;
    TRY(sortie_geometry_prepare(map->geometry, error));
    renewal->finders = ALLOCATE_ZEROED(&map->host, LinkFinder *, map->host.worker_count);
    if (!renewal->finders)
        return FAIL_MEMORY(error);
    srt_jobs_run(&map->host, find_links, renewal, renewal->work.count);
    for (uint32_t index = 0; index < renewal->work.count; index++)
        if (!exchange(renewal, &renewal->work.items[index]))
            return FAIL_MEMORY(error);
    return srt_link_batch_commit(map, &renewal->batch) ? SORTIE_OK : FAIL_MEMORY(error);
}

static sortie_status renew_and_release(Renewal *renewal, bool listed, sortie_error *error) {
    const sortie_host *host = &renewal->map->host;
    sortie_status status = listed ? renew(renewal, error) : FAIL_MEMORY(error);
    for (uint32_t worker = 0; renewal->finders && worker < host->worker_count; worker++)
        srt_link_finder_destroy(renewal->finders[worker]);
    for (uint32_t index = 0; index < renewal->work.count; index++)
        ARRAY_RELEASE(host, renewal->work.items[index].links);
    srt_release(host, (void *)renewal->finders);
    ARRAY_RELEASE(host, renewal->keys);
    ARRAY_RELEASE(host, renewal->work);
    srt_link_batch_release(host, &renewal->batch);
    return status;
}

// Most maps generate nothing, and must pay next to nothing for that.
static bool list_around(Renewal *renewal, uint64_t key) {
    const sortie_map *map = renewal->map;
    int32_t rings = renewal->limits.rings, x = tile_key_x(key), z = tile_key_z(key);
    sortie_bounds around = bounds_union(srt_tile_links_box(map, &renewal->limits, x - rings, z - rings),
                                        srt_tile_links_box(map, &renewal->limits, x + rings, z + rings));
    bool wanted = map->settings.auto_links || srt_zones_any_invite(map, around);
    renewal->invited |= wanted;
    for (int32_t near_z = z - rings; near_z <= z + rings; near_z++)
        for (int32_t near_x = x - rings; near_x <= x + rings; near_x++)
            if ((wanted || first_generated(map, tile_key(near_x, near_z))) &&
                !ARRAY_PUSH(&map->host, renewal->keys, tile_key(near_x, near_z)))
                return false;
    return true;
}

sortie_status srt_links_renew(sortie_map *map, const TileJob *jobs, uint32_t count, sortie_error *error) {
    if (map->links_wait)
        return SORTIE_OK;
    Renewal renewal = {.map = map, .limits = srt_limits_of(map)};
    bool listed = true;
    for (uint32_t index = 0; index < count; index++) {
        uint64_t key = tile_key(jobs[index].x, jobs[index].z);
        srt_ladders_disturb(map, &renewal.limits, key);
        listed = listed && (!map->has_shapes || list_around(&renewal, key));
    }
    return renew_and_release(&renewal, listed, error);
}

sortie_status srt_links_renew_all(sortie_map *map, sortie_error *error) {
    Renewal renewal = {.map = map, .limits = srt_limits_of(map), .invited = true};
    bool listed = true;
    for (uint32_t rank = 0; rank < map->order.count && listed; rank++)
        listed = ARRAY_PUSH(&map->host, renewal.keys, map->order.items[rank]);
    return renew_and_release(&renewal, listed, error);
}

static bool is_stranded(const sortie_map *map, const sortie_link_settings *settings) {
    sortie_reach reach = srt_link_reach(map, settings);
    for (uint32_t lane = 0, count = srt_link_station_count(map, settings); lane < count; lane++) {
        Vec3 ends[2];
        srt_link_station(settings, lane, count, ends);
        if (srt_map_locate(map, (sortie_location){.position = ends[0]}, &reach).face.tile &&
            srt_map_locate(map, (sortie_location){.position = ends[1]}, &reach).face.tile)
            return false;
    }
    return true;
}

bool srt_links_drop_stranded(sortie_map *map) {
    LinkBatch batch = {0};
    bool listed = true;
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links) && listed; slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (link && link->settings.origin == SORTIE_LINK_GENERATED && is_stranded(map, &link->settings))
            listed = ARRAY_PUSH(&map->host, batch.removals, slot);
    }
    bool done = listed && srt_link_batch_commit(map, &batch);
    srt_link_batch_release(&map->host, &batch);
    return done;
}

sortie_status sortie_map_generate_links(sortie_map *map, sortie_bool auto_links, const sortie_abilities *abilities,
                                        sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    if (!map->has_shapes)
        return FAIL(error, SORTIE_ERROR_STATE, "links need geometry, and the map was saved without it");
    MapSettings before = map->settings, wanted = before;
    wanted.auto_links = auto_links;
    sortie_abilities_init(&wanted.abilities);
    if (abilities)
        wanted.abilities = *abilities;
    TRY(srt_map_check_settings(&wanted, error));
    map->settings = wanted;
    sortie_status status = srt_links_renew_all(map, error);
    if (status != SORTIE_OK)
        map->settings = before;
    return status;
}
