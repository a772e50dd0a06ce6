// Which tiles' posts a change to the level puts in doubt.
#include "collision/geometry.h"
#include "tactics/tactics.h"

static uint64_t log_revision(const sortie_map *map, ChangeKind kind) {
    return map->geometry ? srt_geometry_log(map->geometry, kind)->revision : 0;
}

static void catch_up(PostStore *store, const sortie_map *map) {
    store->revision = map->revision;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        store->seen[kind] = log_revision(map, kind);
}

PostStore srt_post_store_make(const sortie_map *map) {
    PostStore store = {.tiles = registry_make(sizeof(PostTile))};
    catch_up(&store, map);
    return store;
}

bool srt_post_store_lags(const PostStore *store, const sortie_map *map) {
    bool lags = store->revision != map->revision;
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        lags |= store->seen[kind] != log_revision(map, kind);
    return lags;
}

// All that the rays of the tile's survey can touch.
static sortie_bounds surroundings(const Posts *posts, const sortie_map *map, const PostTile *tile) {
    const sortie_post_settings *settings = &posts->settings;
    double margin = map->settings.body.radius + settings->side_step + MAX(settings->cover_reach, settings->lean);
    double west = tile->x * map->tile_size, north = tile->z * map->tile_size, across = map->tile_size + margin;
    return (sortie_bounds){{west - margin, -INFINITY, north - margin}, {west + across, INFINITY, north + across}};
}

bool srt_post_tile_lags(const Posts *posts, const PostStore *store, const sortie_map *map, const PostTile *tile) {
    const Tile *ground = srt_map_tile_at(map, tile->x, tile->z);
    if (!ground || ground->id != tile->tile_id || ground->revision > store->revision)
        return true;
    sortie_bounds near = surroundings(posts, map, tile);
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT && map->geometry; kind++) {
        const ChangeLog *log = srt_geometry_log(map->geometry, kind);
        for (uint32_t age = changes_count_since(log, store->seen[kind]); age-- > 0;)
            if (bounds_overlap(near, srt_changes_region(log, age)))
                return true;
    }
    return false;
}

// Until the tile's next survey, the posts that still have ground stand in.
static void move_to_new_ground(PostTile *tile, const sortie_map *map, const Tile *ground) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < tile->posts.count; index++) {
        Post post = tile->posts.items[index];
        post.location = place_location(srt_post_place(map, &post));
        if (srt_map_face(map, post.location.polygon).tile == ground)
            tile->posts.items[kept++] = post;
    }
    tile->posts.count = kept;
    tile->tile_id = ground->id;
}

void srt_post_store_follow(const sortie_host *host, Posts *posts, PostStore *store, const sortie_map *map,
                           double unwanted_since) {
    bool lags = srt_post_store_lags(store, map);
    for (uint32_t index = store->tiles.count; index-- > 0;) {
        PostTile *tile = registry_at(&store->tiles, index);
        if (tile->ready && !lags && tile->wanted_at >= unwanted_since)
            continue;
        const Tile *ground = srt_map_tile_at(map, tile->x, tile->z);
        if (!ground || tile->wanted_at < unwanted_since) {
            ARRAY_RELEASE(host, tile->posts);
            srt_registry_remove(&store->tiles, tile->tag);
            continue;
        }
        tile->ready = tile->ready && !srt_post_tile_lags(posts, store, map, tile);
        if (ground->id != tile->tile_id)
            move_to_new_ground(tile, map, ground);
    }
    posts->changed |= lags;
    catch_up(store, map);
}

void srt_posts_refresh(Tactics *tactics, sortie_bounds bounds) {
    Posts *posts = &tactics->posts;
    for (uint32_t terrain = 0; terrain < posts->stores.count; terrain++) {
        const Registry *tiles = &posts->stores.items[terrain].tiles;
        for (uint32_t index = 0; index < tiles->count; index++) {
            PostTile *tile = registry_at(tiles, index);
            if (bounds_overlap(surroundings(posts, tactics->crowd->terrains->items[terrain].map, tile), bounds))
                tile->ready = false;
        }
    }
    posts->changed = true;
}
