// Links, and the crossings that they make between the polygons that exist.
//
// A link is anchored at the coordinates of every tile within reach of its ends, whether or not a tile is there. So a
// change to one tile finds the links that it affects without looking at any other.
#ifndef SORTIE_MAP_LINK_H
#define SORTIE_MAP_LINK_H

#include "map/map.h"

#define NO_ANCHOR TABLE_MISSING

typedef struct Link {
    sortie_link_settings settings; // it owns `via`
    uint64_t owner;                // the key of the tile that generated it, or its ladder's id
    uint32_t first_anchor;
    bool leaving; // while a batch that removes it is committed
} Link;

typedef struct Anchor {
    uint64_t tile_key;
    uint32_t link; // its slot
    uint32_t next_at_tile, next_of_link;
} Anchor;

static inline Anchor *anchor_at(const sortie_map *map, uint32_t slot) {
    return slot == NO_ANCHOR ? NULL : pool_at(&map->anchors, slot);
}

// A link is tried at evenly spaced stations along its edges. One from point to point has a single station.
uint32_t srt_link_station_count(const sortie_map *map, const sortie_link_settings *settings);
void srt_link_station(const sortie_link_settings *settings, uint32_t station, uint32_t count, Vec3 ends[2]);

// How far from its ends a link looks for ground.
sortie_reach srt_link_reach(const sortie_map *map, const sortie_link_settings *settings);

// The link's volume at one end. It has no size at a point or an edge.
static inline sortie_bounds link_box(const sortie_link_settings *settings, int end) {
    Vec3 middle = end ? settings->to : settings->from, half = end ? settings->to_half_box : settings->from_half_box;
    return (sortie_bounds){vec3_subtract(middle, half), vec3_add(middle, half)};
}

static inline bool link_has_box(const sortie_link_settings *settings, int end) {
    return vec3_length(end ? settings->to_half_box : settings->from_half_box) > 0;
}

static inline uint8_t link_kind(const sortie_link_settings *settings, bool backward) {
    return backward && settings->return_kind != SORTIE_LINK_SAME_KIND ? settings->return_kind : settings->kind;
}

sortie_status srt_link_check_settings(const sortie_link_settings *settings, sortie_error *error);
sortie_status srt_link_find(const sortie_map *map, sortie_link link, Link **found, sortie_error *error);

// Fills the points of an arc without `via`, and returns how many there are.
uint32_t srt_arc_trace(uint8_t form, double height, Vec3 from, Vec3 to, Vec3 points[SORTIE_ARC_MAX_POINTS]);

// Links to add and to remove together. A zeroed one is empty.
typedef struct LinkBatch {
    ARRAY(Link) additions;     // checked already; their `via` is borrowed
    ARRAY(uint32_t) removals;  // slots
    ARRAY(uint64_t) added_ids; // filled by the commit
} LinkBatch;

// All or nothing; false when memory runs out.
bool srt_link_batch_commit(sortie_map *map, LinkBatch *batch);
void srt_link_batch_release(const sortie_host *host, LinkBatch *batch);

// Gives a link that was just put in its slot its anchors, and its own copy of `via`. False when memory runs out.
bool srt_link_settle(sortie_map *map, uint32_t slot);
void srt_links_release(sortie_map *map);

// Equal for links that are the same but for their switch.
uint64_t srt_link_hash(const Link *link);

void srt_links_write(const sortie_map *map, Writer *writer);

// Into a map without links or tiles.
sortie_status srt_links_read(sortie_map *map, Reader *reader, sortie_error *error);

// Into any map, in place of its own. If memory runs out, it may be left with links that lead nowhere.
sortie_status srt_links_restore(sortie_map *map, Reader *reader, sortie_error *error);

// A new list of exits or of entries for one tile.
typedef struct Relisting {
    Tile *tile;
    bool entries;
    CrossingList crossings;
} Relisting;

// Working out some links' crossings afresh. Nothing changes until it is applied. A zeroed one is empty.
typedef struct Attachment {
    Table chosen;          // the links' slots, as keys
    ARRAY(uint64_t) links; // and in a list
    ARRAY(uint64_t) tiles; // the slots of all that they may touch
    CrossingList crossings;
    ARRAY(uint64_t) keys;
    ARRAY(Relisting) relistings;
} Attachment;

// These three are false when memory runs out.
bool srt_attachment_choose(const sortie_map *map, Attachment *attachment, uint32_t link_slot);
bool srt_attachment_choose_at(const sortie_map *map, Attachment *attachment, uint64_t tile_key);
bool srt_attachment_plan(const sortie_map *map, Attachment *attachment);

// Gives the tiles that change the map's present revision.
void srt_attachment_apply(const sortie_map *map, Attachment *attachment);
void srt_attachment_release(const sortie_host *host, Attachment *attachment);

#endif
