// Finding the posts of one tile.
//
// Rays feel outward along the tile's walls, which divides them into covered and bare stretches. Posts are then placed
// in order of worth: the designers', along cover, along bare edges, and on a lattice over open ground. Each is left out
// if an earlier one crowds it. A survey keeps nothing, so it can be repeated until the game has answered all its rays.
#ifndef SORTIE_TACTICS_POSTS_SURVEY_H
#define SORTIE_TACTICS_POSTS_SURVEY_H

#include "agent/terrain.h"
#include "collision/volume.h"
#include "tactics/posts/post.h"

enum { SURVEY_CELLS = 16 };

#define NO_ISLAND UINT32_MAX // of a polygon that may have no post

typedef ARRAY(Post) PostList;

// Part of a wall, with the ground on its left.
typedef struct WallRun {
    Vec2 from, to;
    uint32_t polygon;
    bool covered;
} WallRun;

typedef struct PlacedPost {
    Post post;
    uint32_t island;
    uint32_t next; // in its cell, counted from 1
} PlacedPost;

// A zeroed one is empty.
typedef struct SurveyScratch {
    ARRAY(uint32_t) islands, stack; // by polygon: the first polygon that it is joined to within the tile
    ARRAY(WallRun) runs;
    ARRAY(PlacedPost) placed;
    ARRAY(uint64_t) keys;
    ARRAY(const Volume *) markup;
} SurveyScratch;

typedef struct Survey {
    const sortie_host *host;
    const sortie_post_settings *settings;
    const Terrain *terrain;
    const Tile *tile;
    Casts *casts;
    SurveyScratch *scratch;
    Figure figure;

    uint32_t rays, unanswered;
    bool short_of_memory;
    uint32_t cells[SURVEY_CELLS][SURVEY_CELLS]; // the latest post placed in each, counted from 1
} Survey;

// Fill the fields down to `figure`, and zero the rest. True if it has replaced `posts`, which are in order of id.
bool srt_survey_tile(Survey *survey, PostList *posts);
void srt_survey_release(const sortie_host *host, SurveyScratch *scratch);

// The rest is shared by the survey's own files.

// An unanswered ray counts as clear.
bool srt_survey_is_blocked(Survey *survey, Vec3 from, Vec3 to);

// Whether a post lies within `distance` on the same island.
bool srt_survey_is_crowded(const Survey *survey, Place place, double distance);

// Adds a generated post, unless markup forbids it.
void srt_survey_add(Survey *survey, Post post, Face face);

// Finds the cover that the post faces, and the ways to fire past it.
void srt_survey_measure(Survey *survey, Post *post, Face face);

void srt_survey_find_islands(Survey *survey);
void srt_survey_walls(Survey *survey);

#endif
