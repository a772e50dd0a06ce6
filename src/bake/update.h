// Bringing a map up to date: dirty tiles (update_dirty.h) become jobs (update_job.h), which are committed together.
#ifndef SORTIE_BAKE_UPDATE_H
#define SORTIE_BAKE_UPDATE_H

#include "map/map.h"

// Cuts a freshly baked map with all of its geometry's volumes.
sortie_status srt_map_apply_volumes(sortie_map *map, sortie_error *error);

// As srt_map_commit, for uncut drafts, which the map's volumes then cut. It exchanges the drafts' content for memory
// that the caller must release.
sortie_status srt_map_commit_uncut(sortie_map *map, TileDraft *drafts, uint32_t count, sortie_error *error);

// A new map with the same links and ground, as if there were no volumes.
sortie_status srt_map_copy_uncut(const sortie_map *map, sortie_map **copy, sortie_error *error);

// As sortie_map_update, for a map whose generated links and ladders' links were made for other tiles.
sortie_status srt_map_update_with_links(sortie_map *map, sortie_error *error);

bool srt_map_has_bubbles(const sortie_map *map);
double srt_map_bubble_radius(const sortie_map *map); // zero without

// The rebuilds under way, for a snapshot. Writing waits for them unless it is `brief`, which serves only for a hash.
// Reading needs a map with geometry, whose own have been stopped.
void srt_batch_write(const sortie_map *map, bool brief, Writer *writer);
void srt_map_stop_rebuilds(sortie_map *map);
sortie_status srt_batch_read(sortie_map *map, Reader *reader, sortie_error *error);

#endif
