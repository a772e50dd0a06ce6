// Picking points: on the ground, along a path, and a few out of many.
#ifndef SORTIE_TACTICS_SAMPLE_H
#define SORTIE_TACTICS_SAMPLE_H

#include "path/search.h"

// Calls `visit` for the points of a grid, anchored at the world's origin, that lie on the polygon and within `bounds`.
typedef void PlaceVisitor(void *user, Place place);
void srt_face_visit_grid(Face face, double spacing, sortie_bounds bounds, PlaceVisitor *visit, void *user);

// Calls `visit` at even steps of at most `spacing` along the search's last path, with the metres that each stands for.
typedef void PathVisitor(void *user, Vec3 position, double metres);
void srt_path_sample(const sortie_search *search, double spacing, PathVisitor *visit, void *user);

// Keeping the points of least rank is an even choice, which hardly changes when a few come or go.
uint64_t srt_sample_rank(Vec3 position);

// Where such a point belongs among `count` that are kept: `capacity` if nowhere.
uint32_t srt_sample_slot(const uint64_t *ranks, uint32_t count, uint32_t capacity, Vec3 position);

// An even choice of the ground that lies between two distances on foot. The caller gives the arrays.
typedef struct Scatter {
    double least, most;
    uint32_t capacity, count;
    Place *places;
    uint64_t *ranks;
} Scatter;

// Starts a new query of `search`. False when memory runs out.
bool srt_scatter(sortie_search *search, Place from, Scatter *scatter);

#endif
