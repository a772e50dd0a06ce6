// The settings of posts, and saving and restoring. Posts are stored, since the game's physics may have shaped them.
#include "agent/settings.h"
#include "base/error.h"
#include "tactics/tactics.h"

#define LEAST_SPACING 0.1 // metres

static const Field SETTINGS[] = {
    FIELD(sortie_post_settings, ray_budget),
    FIELD_IN(sortie_post_settings, open_spacing, LEAST_SPACING, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, cover_spacing, LEAST_SPACING, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, probe_spacing, LEAST_SPACING, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, cover_reach, 0, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, side_step, 0, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, lean, 0, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, perch_drop, 0, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, climb_reach, 0, MOST_LENGTH),
    FIELD_IN(sortie_post_settings, knee, 0, 1),
    FIELD_IN(sortie_post_settings, chest, 0, 1),
    FIELD_IN(sortie_post_settings, muzzle, 0, 1),
    FIELD_IN(sortie_post_settings, flank, 0, 1),
    FIELD_IN(sortie_post_settings, keep_time, 1, MOST_TIME),
};

void sortie_post_settings_init(sortie_post_settings *settings) {
    *settings = (sortie_post_settings){.size = sizeof *settings,
                                       .ray_budget = 2000,
                                       .open_spacing = 3,
                                       .cover_spacing = 1.5F,
                                       .probe_spacing = 0.4F,
                                       .cover_reach = 0.8F,
                                       .side_step = 1.1F,
                                       .lean = 0.5F,
                                       .perch_drop = 1.5F,
                                       .climb_reach = 2.6F,
                                       .knee = 0.25F,
                                       .chest = 0.53F,
                                       .muzzle = 0.8F,
                                       .flank = 0.5F,
                                       .keep_time = 30};
}

sortie_status srt_posts_check_settings(const sortie_post_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

Posts srt_posts_make(void) {
    Posts posts = {0};
    sortie_post_settings_init(&posts.settings);
    return posts;
}

void srt_posts_release(const sortie_host *host, Posts *posts) {
    for (uint32_t terrain = 0; terrain < posts->stores.count; terrain++) {
        Registry *tiles = &posts->stores.items[terrain].tiles;
        for (uint32_t index = 0; index < tiles->count; index++)
            srt_release(host, ((PostTile *)registry_at(tiles, index))->posts.items);
        srt_registry_release(host, tiles);
    }
    ARRAY_RELEASE(host, posts->stores);
    ARRAY_RELEASE(host, posts->queue);
    srt_survey_release(host, &posts->scratch);
}

void srt_post_archive(Archive *archive, Post *post) {
    static const Field fields[] = {FIELD(Post, id),
                                   FIELD_POSITION(Post, location.position),
                                   FIELD(Post, location.polygon.id),
                                   FIELD_IN(Post, facing, -2, 2),
                                   FIELD_IN(Post, kind, 0, SORTIE_POST_KIND_COUNT - 1),
                                   FIELD_IN(Post, cover, 0, SORTIE_COVER_HIGH),
                                   FIELD(Post, openings)};
    srt_archive_fields(archive, post, FIELDS(fields));
    for (int side = 0; side < 2; side++)
        for (int axis = 0; axis < 3 && post_has_opening(post, SORTIE_OPENING_LEFT + side); axis++)
            srt_archive_float(archive, &post->steps[side][axis]);
}

void srt_posts_archive_facts(Archive *archive, Posts *posts) {
    srt_archive_fields(archive, &posts->settings, FIELDS(SETTINGS));
}

// Revisions mean nothing to another load of the map, so a change that the tile has yet to see is stored as seen.
static void archive_tile(Archive *archive, const Posts *posts, const PostStore *store, const sortie_map *map,
                         PostTile *tile) {
    static const Field fields[] = {FIELD(PostTile, x), FIELD(PostTile, z), FIELD(PostTile, tile_id),
                                   FIELD(PostTile, wanted_at), FIELD(PostTile, distance)};
    srt_archive_fields(archive, tile, FIELDS(fields));
    archive_require(archive, tile->tag == tile_tag(tile->x, tile->z));
    bool ready = tile->ready && !srt_post_tile_lags(posts, store, map, tile);
    srt_archive_bool(archive, &ready);
    if (archive->reader)
        tile->ready = ready && !srt_post_tile_lags(posts, store, map, tile);
    ARCHIVE_ARRAY(archive, tile->posts);
    for (uint32_t index = 0; index < tile->posts.count && !archive_failed(archive); index++)
        srt_post_archive(archive, &tile->posts.items[index]);
}

void srt_posts_archive_caches(Archive *archive, Tactics *tactics) {
    Posts *posts = &tactics->posts;
    const Terrains *terrains = tactics->crowd->terrains;
    bool changed = posts->changed;
    ARCHIVE_ARRAY(archive, posts->stores);
    archive_require(archive, posts->stores.count <= terrains->count);
    for (uint32_t terrain = 0; terrain < posts->stores.count && !archive_failed(archive); terrain++) {
        const sortie_map *map = terrains->items[terrain].map;
        PostStore *store = &posts->stores.items[terrain];
        if (archive->reader)
            *store = srt_post_store_make(map);
        changed |= srt_post_store_lags(store, map);
        srt_archive_registry(archive, &store->tiles);
        for (uint32_t index = 0; index < store->tiles.count && !archive_failed(archive); index++)
            archive_tile(archive, posts, store, map, registry_at(&store->tiles, index));
    }
    srt_archive_bool(archive, archive->reader ? &posts->changed : &changed);
}
