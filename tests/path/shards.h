// Random hand-made meshes full of holes that touch, and a brute-force visibility graph over their source triangles.
#ifndef SORTIE_TESTS_SHARDS_H
#define SORTIE_TESTS_SHARDS_H

#include <sortie/path.h>

#include "support/stage.h"

enum { SHARD_COLUMNS = 7, SHARD_COUNT = 2 * SHARD_COLUMNS * SHARD_COLUMNS, SHARD_LINKS = 3, MOST_SIGHT_POINTS = 2048 };

typedef struct Shard {
    Vec2 corners[3];
} Shard;

// A place on the map, and a point just inside its triangle that stands for it in the visibility graph.
typedef struct Spot {
    sortie_location location;
    Vec2 inner;
} Spot;

typedef struct Shards {
    Stage stage;
    Random random;
    sortie_search *search;
    Shard ground[SHARD_COUNT], holes[8 * SHARD_COUNT];
    uint32_t ground_count, hole_count;
    Vec2 points[MOST_SIGHT_POINTS]; // the links' starts and ends in turn, then the corners
    uint32_t point_count, link_count;
    double distances[MOST_SIGHT_POINTS];
    Vec2 source;
} Shards;

// Seeds take turns at poses, and at regular grids, whose corners line up, and jittered ones.
Shards *shards_open(const sortie_host *host, uint32_t seed);
void shards_close(Shards *shards);

// One-way links. Add them first.
void shards_add_links(Shards *shards);

// Gives about a fifth of the polygons this area. If `as_holes`, the visibility graph keeps out of them.
void shards_paint(Shards *shards, int area, bool as_holes);

// On plain ground: at a triangle's corner, on its edge or inside it.
Spot shards_spot(Shards *shards);

void shards_solve_from(Shards *shards, Spot from);
double shards_distance_to(const Shards *shards, Spot to); // infinite if there is no way
bool shards_line_is_clear(const Shards *shards, Vec2 from, Vec2 to);

#endif
