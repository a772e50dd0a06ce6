// The posts of every terrain, kept by tile. A tile is surveyed when somebody asks for it, and again when it or the
// geometry near it changes; until then its old posts stay in use. Pointers to posts last until the next step or
// srt_posts_generate.
#ifndef SORTIE_TACTICS_POSTS_POSTS_H
#define SORTIE_TACTICS_POSTS_POSTS_H

#include "tactics/perception/perception.h"
#include "tactics/posts/survey.h"

typedef struct PostTile {
    uint64_t tag;
    int32_t x, z;
    uint64_t tile_id; // of the tile to which the posts' polygons belong
    double wanted_at;
    float distance; // from the nearest who asked at that time
    bool ready;     // nothing has changed since its survey
    PostList posts; // by id
} PostTile;

typedef struct PostStore {
    Registry tiles;
    uint64_t revision, seen[CHANGE_KIND_COUNT]; // how much of the map's and the geometry's history they reflect
} PostStore;

typedef struct Posts {
    sortie_post_settings settings;
    ARRAY(PostStore) stores; // by terrain; a terrain that nobody has asked about may lack one
    bool changed;            // the level has, since the cover manager last looked

    SurveyScratch scratch;
    ARRAY(uint64_t) queue;
} Posts;

// Asks the coming steps for the posts within `radius`, nearest first. True if all of them are there and current.
bool srt_posts_request(Tactics *tactics, sortie_terrain terrain, Vec3 centre, double radius);

// Makes them at once, whatever the budget. False if the game owes answers, or memory ran out.
bool srt_posts_generate(Tactics *tactics, sortie_terrain terrain, sortie_bounds bounds);

typedef void PostVisitor(void *user, const Post *post);

// These visit the posts that there are, in a fixed order.
void srt_posts_visit_near(const Tactics *tactics, sortie_terrain terrain, Vec3 centre, double radius,
                          PostVisitor *visit, void *user);
void srt_posts_visit_box(const Tactics *tactics, sortie_terrain terrain, sortie_bounds box, PostVisitor *visit,
                         void *user);

// Null if there is none.
const Post *srt_posts_find(const Tactics *tactics, sortie_terrain terrain, uint64_t id);

// The same, but faster if `hint` is as the last call for that post left it.
const Post *srt_posts_find_again(const Tactics *tactics, sortie_terrain terrain, uint64_t id, uint32_t *hint);

// Whether a post that was there is known to be gone, as against waiting for its tile's survey.
bool srt_posts_lack(const Tactics *tactics, sortie_terrain terrain, const Post *post);

Figure srt_posts_figure(const Tactics *tactics, sortie_terrain terrain);

// Has the tiles near `bounds` surveyed again.
void srt_posts_refresh(Tactics *tactics, sortie_bounds bounds);

Posts srt_posts_make(void);
void srt_posts_release(const sortie_host *host, Posts *posts);
sortie_status srt_posts_check_settings(const sortie_post_settings *settings, sortie_error *error);
void srt_posts_step(Tactics *tactics);

void srt_post_archive(Archive *archive, Post *post);
void srt_posts_archive_facts(Archive *archive, Posts *posts);
void srt_posts_archive_caches(Archive *archive, Tactics *tactics);

// The rest is shared by this folder's files.

// A store with no tiles, which has seen all that has happened to the map.
PostStore srt_post_store_make(const sortie_map *map);

// Whether the map or its geometry has changed in ways that the store has yet to see: at all, or near the tile.
bool srt_post_store_lags(const PostStore *store, const sortie_map *map);
bool srt_post_tile_lags(const Posts *posts, const PostStore *store, const sortie_map *map, const PostTile *tile);

// Sees those changes, and drops the tiles that are gone or that nobody has asked for since `unwanted_since`.
void srt_post_store_follow(const sortie_host *host, Posts *posts, PostStore *store, const sortie_map *map,
                           double unwanted_since);

#endif
