// Keeping generated links and the links of ladders in step with the tiles.
#ifndef SORTIE_BAKE_LINKS_RENEW_H
#define SORTIE_BAKE_LINKS_RENEW_H

#include "bake/links/tile_links.h"
#include "bake/update_job.h"

// After a commit to these jobs' tiles. If it fails, the links stay as they were.
sortie_status srt_links_renew(sortie_map *map, const TileJob *jobs, uint32_t count, sortie_error *error);
sortie_status srt_links_renew_all(sortie_map *map, sortie_error *error);

// Removes the generated links that have lost the ground at an end. False when memory runs out.
bool srt_links_drop_stranded(sortie_map *map);

// The batch's removals from `first_old` on are what one owner had. Those that are among its fresh links are taken out
// again, and so keep their handles; the other fresh ones become additions. False when memory runs out.
bool srt_links_exchange(const sortie_map *map, LinkBatch *batch, uint32_t first_old, const LinkList *fresh);

#endif
