// Asking for posts, surveying the tiles that are asked for, and looking posts up.
#include "base/sort.h"
#include "tactics/tactics.h"

// Goes through the map's tiles that touch a box, row by row.
typedef struct TileWalk {
    const sortie_map *map;
    int32_t west, north, east, south;
    uint64_t next, count;
    bool by_rank; // the box has more places than the map has tiles
} TileWalk;

static TileWalk walk_tiles(const sortie_map *map, sortie_bounds box) {
    double most = 2 * SORTIE_MAX_COORDINATE;
    TileWalk walk = {.map = map,
                     .west = floor_to_int(CLAMP(box.min.x, -most, most) / map->tile_size),
                     .north = floor_to_int(CLAMP(box.min.z, -most, most) / map->tile_size),
                     .east = floor_to_int(CLAMP(box.max.x, -most, most) / map->tile_size),
                     .south = floor_to_int(CLAMP(box.max.z, -most, most) / map->tile_size)};
    uint64_t places = (uint64_t)(walk.east + 1 - walk.west) * (uint64_t)(walk.south + 1 - walk.north);
    walk.by_rank = places > map->order.count;
    walk.count = MIN(places, map->order.count);
    return walk;
}

static const Tile *next_tile(TileWalk *walk) {
    for (uint64_t columns = (uint64_t)(walk->east + 1 - walk->west); walk->next < walk->count;) {
        uint64_t place = walk->next++;
        const Tile *tile = walk->by_rank ? map_tile_in_order(walk->map, (uint32_t)place)
                                         : srt_map_tile_at(walk->map, walk->west + (int32_t)(place % columns),
                                                           walk->north + (int32_t)(place / columns));
        if (tile && tile->x >= walk->west && tile->x <= walk->east && tile->z >= walk->north && tile->z <= walk->south)
            return tile;
    }
    return NULL;
}

static const Terrain *terrain_of(const Tactics *tactics, sortie_terrain terrain) {
    return &tactics->crowd->terrains->items[terrain.id - 1];
}

static sortie_bounds box_around(Vec3 centre, double radius) {
    Vec3 half = {radius, radius, radius};
    return (sortie_bounds){vec3_subtract(centre, half), vec3_add(centre, half)};
}

static double distance_to_tile(const sortie_map *map, const Tile *tile, Vec3 point) {
    Vec2 local = vec2_of(vec3_subtract(point, tile->origin));
    return vec2_distance(local, (Vec2){CLAMP(local.x, 0, map->tile_size), CLAMP(local.z, 0, map->tile_size)});
}

static PostTile *find_tile(const Tactics *tactics, sortie_terrain terrain, uint32_t tag) {
    const Posts *posts = &tactics->posts;
    return terrain.id <= posts->stores.count ? registry_get(&posts->stores.items[terrain.id - 1].tiles, tag) : NULL;
}

static PostTile *add_tile(Tactics *tactics, sortie_terrain terrain, uint32_t tag) {
    const Crowd *crowd = tactics->crowd;
    Posts *posts = &tactics->posts;
    while (posts->stores.count < terrain.id)
        if (!ARRAY_PUSH(crowd->host, posts->stores,
                        srt_post_store_make(crowd->terrains->items[posts->stores.count].map)))
            return NULL;
    return srt_registry_add(crowd->host, &posts->stores.items[terrain.id - 1].tiles, tag);
}

// Null when memory runs out.
static PostTile *want_tile(Tactics *tactics, sortie_terrain terrain, const Tile *ground, double distance) {
    uint32_t tag = tile_tag(ground->x, ground->z);
    PostTile *tile = find_tile(tactics, terrain, tag);
    bool is_new = !tile || tile->x != ground->x || tile->z != ground->z;
    tile = tile ? tile : add_tile(tactics, terrain, tag);
    if (!tile) {
        tactics->crowd->short_of_memory = true;
        return NULL;
    }
    if (is_new) {
        *tile = (PostTile){tag, ground->x, ground->z, ground->id, .wanted_at = NEVER, .posts = tile->posts};
        tile->posts.count = 0;
    }
    // A tile that waits keeps its place, though the one who stands in it may not ask in every step.
    bool waiting = !is_new && (!tile->ready || tile->wanted_at == tactics->crowd->time);
    tile->distance = (float)(waiting ? MIN(distance, tile->distance) : distance);
    tile->wanted_at = tactics->crowd->time;
    return tile;
}

bool srt_posts_request(Tactics *tactics, sortie_terrain terrain, Vec3 centre, double radius) {
    const sortie_map *map = terrain_of(tactics, terrain)->map;
    TileWalk walk = walk_tiles(map, box_around(centre, radius));
    bool ready = true;
    for (const Tile *ground = next_tile(&walk); ground; ground = next_tile(&walk)) {
        double distance = distance_to_tile(map, ground, centre);
        if (distance > radius)
            continue;
        const PostTile *tile = want_tile(tactics, terrain, ground, distance);
        ready &= tile && tile->ready;
    }
    return ready;
}

Figure srt_posts_figure(const Tactics *tactics, sortie_terrain terrain) {
    const sortie_post_settings *settings = &tactics->posts.settings;
    sortie_body body = terrain_of(tactics, terrain)->map->settings.body;
    return (Figure){.knee = (double)settings->knee * body.height,
                    .chest = (double)settings->chest * body.height,
                    .muzzle = (double)settings->muzzle * body.height,
                    .flank = (double)settings->flank * body.radius,
                    .lean = (double)settings->lean + body.radius};
}

// Returns what it cost, in rays. While it waits for the game, only the new ones count: the rest were only looked up.
static uint32_t survey_tile(Tactics *tactics, sortie_terrain terrain, PostTile *tile) {
    Survey survey;
    do {
        survey = (Survey){.host = tactics->crowd->host,
                          .settings = &tactics->posts.settings,
                          .terrain = terrain_of(tactics, terrain),
                          .tile = srt_map_tile_at(terrain_of(tactics, terrain)->map, tile->x, tile->z),
                          .casts = &tactics->casts,
                          .scratch = &tactics->posts.scratch,
                          .figure = srt_posts_figure(tactics, terrain)};
        tile->ready = srt_survey_tile(&survey, &tile->posts);
    } while (survey.unanswered && srt_casts_flush(&tactics->casts));
    tactics->crowd->short_of_memory |= survey.short_of_memory;
    return survey.unanswered ? survey.unanswered : survey.rays;
}

static void follow_changes(Tactics *tactics) {
    const Crowd *crowd = tactics->crowd;
    Posts *posts = &tactics->posts;
    for (uint32_t index = 0; index < posts->stores.count; index++)
        srt_post_store_follow(crowd->host, posts, &posts->stores.items[index], crowd->terrains->items[index].map,
                              crowd->time - posts->settings.keep_time);
}

bool srt_posts_generate(Tactics *tactics, sortie_terrain terrain, sortie_bounds bounds) {
    follow_changes(tactics);
    TileWalk walk = walk_tiles(terrain_of(tactics, terrain)->map, bounds);
    bool ready = true;
    for (const Tile *ground = next_tile(&walk); ground; ground = next_tile(&walk)) {
        PostTile *tile = want_tile(tactics, terrain, ground, 0);
        if (!tile)
            return false;
        if (!tile->ready)
            survey_tile(tactics, terrain, tile);
        ready &= tile->ready;
    }
    return ready;
}

// Returns what is left of the budget.
static uint32_t survey_nearest(Tactics *tactics, sortie_terrain terrain, uint32_t budget) {
    Posts *posts = &tactics->posts;
    const Registry *tiles = &posts->stores.items[terrain.id - 1].tiles;
    posts->queue.count = 0;
    for (uint32_t index = 0; index < tiles->count; index++) {
        const PostTile *tile = registry_at(tiles, index);
        if (!tile->ready && !ARRAY_PUSH(tactics->crowd->host, posts->queue, sort_key(tile->distance, index)))
            tactics->crowd->short_of_memory = true;
    }
    srt_sort_keys(posts->queue.items, posts->queue.count);
    for (uint32_t rank = 0; rank < posts->queue.count && budget > 0; rank++) {
        uint32_t rays = survey_tile(tactics, terrain, registry_at(tiles, sort_key_index(posts->queue.items[rank])));
        budget -= MIN(rays, budget);
    }
    return budget;
}

void srt_posts_step(Tactics *tactics) {
    follow_changes(tactics);
    uint32_t count = tactics->posts.stores.count, budget = tactics->posts.settings.ray_budget;
    for (uint32_t turn = 0; turn < count; turn++)
        budget = survey_nearest(tactics, (sortie_terrain){(tactics->crowd->step_count + turn) % count + 1}, budget);
}

void srt_posts_visit_near(const Tactics *tactics, sortie_terrain terrain, Vec3 centre, double radius,
                          PostVisitor *visit, void *user) {
    TileWalk walk = walk_tiles(terrain_of(tactics, terrain)->map, box_around(centre, radius));
    for (const Tile *ground = next_tile(&walk); ground; ground = next_tile(&walk)) {
        const PostTile *tile = find_tile(tactics, terrain, tile_tag(ground->x, ground->z));
        if (!tile || distance_to_tile(walk.map, ground, centre) > radius)
            continue;
        for (uint32_t index = 0; index < tile->posts.count; index++) {
            if (vec3_distance_squared(tile->posts.items[index].location.position, centre) <= radius * radius)
                visit(user, &tile->posts.items[index]);
        }
    }
}

void srt_posts_visit_box(const Tactics *tactics, sortie_terrain terrain, sortie_bounds box, PostVisitor *visit,
                         void *user) {
    TileWalk walk = walk_tiles(terrain_of(tactics, terrain)->map, box);
    for (const Tile *ground = next_tile(&walk); ground; ground = next_tile(&walk)) {
        const PostTile *tile = find_tile(tactics, terrain, tile_tag(ground->x, ground->z));
        for (uint32_t index = 0; tile && index < tile->posts.count; index++) {
            Vec3 position = tile->posts.items[index].location.position;
            if (bounds_overlap(box, (sortie_bounds){position, position}))
                visit(user, &tile->posts.items[index]);
        }
    }
}

const Post *srt_posts_find(const Tactics *tactics, sortie_terrain terrain, uint64_t id) {
    return srt_posts_find_again(tactics, terrain, id, &(uint32_t){0});
}

const Post *srt_posts_find_again(const Tactics *tactics, sortie_terrain terrain, uint64_t id, uint32_t *hint) {
    const PostTile *tile = find_tile(tactics, terrain, (uint32_t)(id >> TILE_TAG_SHIFT));
    if (tile && *hint < tile->posts.count && tile->posts.items[*hint].id == id)
        return &tile->posts.items[*hint];
    for (uint32_t low = 0, high = tile ? tile->posts.count : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const Post *post = &tile->posts.items[middle];
        *hint = middle;
        if (post->id == id)
            return post;
        if (post->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

bool srt_posts_lack(const Tactics *tactics, sortie_terrain terrain, const Post *post) {
    const PostTile *tile = find_tile(tactics, terrain, (uint32_t)(post->id >> TILE_TAG_SHIFT));
    if (tile && tile->ready)
        return !srt_posts_find(tactics, terrain, post->id);
    return !srt_post_place(terrain_of(tactics, terrain)->map, post).face.tile;
}
