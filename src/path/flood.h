// One search outward from a place, which gives the length and cost of the way to many others.
#ifndef SORTIE_PATH_FLOOD_H
#define SORTIE_PATH_FLOOD_H

#include "path/search.h"

typedef struct FloodQuery {
    Place from;
    const sortie_filter *filter;
    double max_cost; // may be infinite
} FloodQuery;

// Stops as soon as every target has its answer. One with a null face is off the mesh. This and the next start a new
// query of `search`, and are false when memory runs out.
bool srt_flood_targets(sortie_search *search, const FloodQuery *query, const Place *targets, uint32_t target_count,
                       sortie_flood_answer *answers);

// Covers all ground within `max_cost`, for the three functions below. They hold until the search's next query or a
// change of the map.
bool srt_flood_cover(sortie_search *search, const FloodQuery *query);

// The polygons reached, roughly the nearest first. The last ones may lie partly or just wholly beyond `max_cost`.
uint32_t srt_flood_face_count(const sortie_search *search);
Face srt_flood_face(const sortie_search *search, uint32_t index);

sortie_flood_answer srt_flood_measure(const sortie_search *search, Place place);

// Gives room for a public request's targets, or null.
Place *srt_flood_target_room(sortie_search *search, uint32_t count);

// Releases `search->flood`, which the first flood made.
void srt_flood_release(sortie_search *search);

#endif
