// One post, and what rays say of it. These functions keep nothing; repeat one that gives FINDING_UNKNOWN after a flush.
#ifndef SORTIE_TACTICS_POSTS_POST_H
#define SORTIE_TACTICS_POSTS_POST_H

#include <sortie/posts.h>

#include "tactics/casts.h"
#include "tactics/roster.h"

enum { TILE_TAG_SHIFT = 32 };

typedef struct Post {
    uint64_t id; // its tile's tag, then a hash of its place; also its key for claims
    sortie_location location;
    Vec2 facing;       // zero at an open post
    float steps[2][3]; // from the post to the feet of one who fires on its left, and on its right
    uint8_t kind;      // a sortie_post_kind
    uint8_t cover;     // a sortie_cover_height
    uint8_t openings;  // a bit for each sortie_opening
} Post;

// The body that posts are found and judged for, in metres from its feet. See srt_posts_figure.
typedef struct Figure {
    double knee, chest, muzzle;
    double flank, lean;
} Figure;

typedef struct Firing {
    Vec3 feet, muzzle;
    bool crouched;
} Firing;

typedef enum Finding { FINDING_NO, FINDING_YES, FINDING_UNKNOWN } Finding;

// Tells apart all tiles but those that are 65,536 apart.
static inline uint32_t tile_tag(int32_t x, int32_t z) {
    return (uint32_t)z << 16 | ((uint32_t)x & UINT16_MAX);
}

static inline Vec3 shifted(Vec3 point, Vec2 direction, double distance) {
    return vec3_add(point, vec3_of(vec2_scale(direction, distance), 0));
}

static inline bool post_has_opening(const Post *post, sortie_opening opening) {
    return post->openings >> opening & 1;
}

// A post for ground that has none, such as a candidate of a query. It has no id.
static inline Post post_at(sortie_location location) {
    return (Post){.location = location, .openings = 1U << SORTIE_OPENING_TOP};
}

// The face is null if the map has changed and left the post without ground.
Place srt_post_place(const sortie_map *map, const Post *post);

// Whether a body that crouches at `feet` is hidden from every one of the eyes, at its knees, flanks and chest.
Finding srt_post_protects(Casts *casts, const Figure *figure, Vec3 feet, const Vec3 *eyes, uint32_t eye_count);

// Whether one at the post can hit `target`, and by which opening: the one that takes the least movement.
Finding srt_post_can_fire(Casts *casts, const Figure *figure, const Post *post, Vec3 target, sortie_opening *opening);

// Where the feet and the muzzle are for an opening.
Firing srt_post_firing(const Figure *figure, const Post *post, sortie_opening opening);

#endif
