// From links to the crossings that tiles list. A list is ordered by polygon, then by link, then along the link, so it
// does not depend on the order in which tiles and links arrived.
#include "base/sort.h"
#include "map/link.h"

#define CROSSING_SPACING 2.0 // metres along an edge between the crossings that join the same two polygons

// A key holds a tile's slot, a polygon and the index of a crossing.
enum { INDEX_BITS = 24, INDEX_MASK = (1 << INDEX_BITS) - 1, SLOT_SHIFT = INDEX_BITS + 16 };

typedef struct Landing {
    Place ends[2];
} Landing;

enum { MAX_BOX_PLACES = 16 };

// The ground in the volume at one end of a link.
typedef struct BoxEnd {
    sortie_bounds box;
    Place places[MAX_BOX_PLACES + 1];
    uint32_t count;
} BoxEnd;

bool srt_attachment_choose(const sortie_map *map, Attachment *attachment, uint32_t link_slot) {
    return table_get(&attachment->chosen, link_slot) != TABLE_MISSING ||
           (srt_table_set(&map->host, &attachment->chosen, link_slot, 0) &&
            ARRAY_PUSH(&map->host, attachment->links, link_slot));
}

bool srt_attachment_choose_at(const sortie_map *map, Attachment *attachment, uint64_t tile_key) {
    for (const Anchor *anchor = anchor_at(map, table_get(&map->first_anchor, tile_key)); anchor;
         anchor = anchor_at(map, anchor->next_at_tile))
        if (!srt_attachment_choose(map, attachment, anchor->link))
            return false;
    return true;
}

static Landing land(const sortie_map *map, const Link *link, uint32_t station, uint32_t count) {
    Vec3 ends[2];
    srt_link_station(&link->settings, station, count, ends);
    sortie_reach reach = srt_link_reach(map, &link->settings);
    return (Landing){{srt_map_locate(map, (sortie_location){.position = ends[0]}, &reach),
                      srt_map_locate(map, (sortie_location){.position = ends[1]}, &reach)}};
}

static bool add_crossings(const sortie_map *map, Attachment *attachment, uint32_t slot, const Landing *landing) {
    const Link *link = pool_at(&map->links, slot);
    for (int way = 0; way <= (link->settings.two_way != 0); way++) {
        Place from = landing->ends[way], to = landing->ends[!way];
        Crossing crossing = {.link = {pool_id_at(&map->links, slot)},
                             .from_tile = from.face.tile,
                             .to_tile = to.face.tile,
                             .from = from.position,
                             .to = to.position,
                             .length = (float)vec3_distance(from.position, to.position),
                             .cost = link->settings.cost,
                             .from_polygon = (uint16_t)from.face.index,
                             .to_polygon = (uint16_t)to.face.index,
                             .kind = link_kind(&link->settings, way)};
        if (attachment->crossings.count > INDEX_MASK || !ARRAY_PUSH(&map->host, attachment->crossings, crossing))
            return false;
    }
    return true;
}

static bool same_faces(const Landing *a, const Landing *b) {
    return face_equal(a->ends[0].face, b->ends[0].face) && face_equal(a->ends[1].face, b->ends[1].face);
}

// Each short run of stations that join the same two polygons makes one crossing, at its middle.
static bool cross_stations(const sortie_map *map, Attachment *attachment, uint32_t slot) {
    const Link *link = pool_at(&map->links, slot);
    uint32_t count = srt_link_station_count(map, &link->settings);
    double longest_run = link->settings.lane_count > 0 ? 1 : CROSSING_SPACING / map->settings.cell;
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        Landing landing = land(map, link, first, count);
        if (!landing.ends[0].face.tile || !landing.ends[1].face.tile)
            continue;
        for (; end < count && end - first < longest_run; end++) {
            Landing next = land(map, link, end, count);
            if (!same_faces(&landing, &next))
                break;
        }
        if (end - first > 1)
            landing = land(map, link, (first + end) / 2, count);
        if (!add_crossings(map, attachment, slot, &landing))
            return false;
    }
    return true;
}

// Keeps the nearest to the box's middle of the places offered, one for each polygon.
static void offer_to_box(void *user, Face face) {
    BoxEnd *end = user;
    Vec3 middle = vec3_lerp(end->box.min, end->box.max, 0.5);
    Vec2 point = srt_face_closest(face, vec2_of(middle));
    Place place = {face, vec3_of(point, srt_face_height(face, point))};
    if (!bounds_overlap(end->box, (sortie_bounds){place.position, place.position}))
        return;
    double distance = vec3_distance(place.position, middle);
    uint32_t rank = end->count;
    for (; rank > 0 && vec3_distance(end->places[rank - 1].position, middle) > distance; rank--)
        end->places[rank] = end->places[rank - 1];
    end->places[rank] = place;
    end->count += end->count < MAX_BOX_PLACES;
}

static bool cross_boxes(const sortie_map *map, Attachment *attachment, uint32_t slot) {
    const Link *link = pool_at(&map->links, slot);
    Landing middles = land(map, link, 0, 1);
    BoxEnd ends[2];
    for (int end = 0; end < 2; end++) {
        ends[end] = (BoxEnd){.box = link_box(&link->settings, end), .places = {middles.ends[end]}};
        if (link_has_box(&link->settings, end))
            srt_map_visit_box(map, ends[end].box, offer_to_box, &ends[end]);
        else
            ends[end].count = middles.ends[end].face.tile != NULL;
    }
    for (uint32_t from = 0; from < ends[0].count; from++)
        for (uint32_t to = 0; to < ends[1].count; to++)
            if (!add_crossings(map, attachment, slot, &(Landing){{ends[0].places[from], ends[1].places[to]}}))
                return false;
    return true;
}

static bool cross_link(const sortie_map *map, Attachment *attachment, uint32_t slot) {
    const Link *link = pool_at(&map->links, slot);
    if (!link->settings.enabled || link->leaving)
        return true;
    bool has_box = link_has_box(&link->settings, 0) || link_has_box(&link->settings, 1);
    return has_box ? cross_boxes(map, attachment, slot) : cross_stations(map, attachment, slot);
}

static bool note_tiles(const sortie_map *map, Attachment *attachment, const Link *link) {
    for (const Anchor *anchor = anchor_at(map, link->first_anchor); anchor;
         anchor = anchor_at(map, anchor->next_of_link)) {
        uint32_t slot = table_get(&map->slots, anchor->tile_key);
        if (slot != TABLE_MISSING && !ARRAY_PUSH(&map->host, attachment->tiles, slot))
            return false;
    }
    return true;
}

static uint16_t listed_polygon(const Crossing *crossing, bool entries) {
    return entries ? crossing->to_polygon : crossing->from_polygon;
}

static uint64_t listed_rank(const Crossing *crossing, bool entries) {
    return (uint64_t)listed_polygon(crossing, entries) << 32 | pool_slot_of(crossing->link.id);
}

static CrossingList *listed_crossings(Tile *tile, bool entries) {
    return entries ? &tile->entries : &tile->exits;
}

static bool same_lists(const CrossingList *old, const CrossingList *fresh) {
    bool same = old->count == fresh->count;
    for (uint32_t index = 0; same && index < old->count; index++) {
        const Crossing *a = &old->items[index], *b = &fresh->items[index];
        same = a->link.id == b->link.id && a->from_tile == b->from_tile && a->to_tile == b->to_tile &&
               a->from_polygon == b->from_polygon && a->to_polygon == b->to_polygon &&
               vec3_distance(a->from, b->from) == 0 && vec3_distance(a->to, b->to) == 0;
    }
    return same;
}

// Merges the fresh crossings under the keys from `key` to `end` with the old ones of links that were not chosen.
static void merge(const Attachment *attachment, uint32_t key, uint32_t end, Relisting *relisting) {
    bool entries = relisting->entries;
    const CrossingList *old = listed_crossings(relisting->tile, entries);
    CrossingList *merged = &relisting->crossings;
    for (uint32_t index = 0; index <= old->count; index++) {
        uint64_t rank = index < old->count ? listed_rank(&old->items[index], entries) : UINT64_MAX;
        for (; key < end; key++) {
            const Crossing *fresh = &attachment->crossings.items[attachment->keys.items[key] & INDEX_MASK];
            if (listed_rank(fresh, entries) >= rank)
                break;
            merged->items[merged->count++] = *fresh;
        }
        if (index < old->count &&
            table_get(&attachment->chosen, pool_slot_of(old->items[index].link.id)) == TABLE_MISSING)
            merged->items[merged->count++] = old->items[index];
    }
}

static bool relist(const sortie_host *host, Attachment *attachment, Relisting relisting, uint32_t key, uint32_t end) {
    const CrossingList *old = listed_crossings(relisting.tile, relisting.entries);
    uint32_t most = old->count + end - key;
    if (most == 0)
        return true;
    if (!ARRAY_RESERVE(host, attachment->relistings, (size_t)attachment->relistings.count + 1))
        return false;
    relisting.crossings = (CrossingList){ALLOCATE(host, Crossing, most), 0, most};
    if (!relisting.crossings.items)
        return false;
    merge(attachment, key, end, &relisting);
    bool same = same_lists(old, &relisting.crossings);
    if (same || relisting.crossings.count == 0)
        ARRAY_RELEASE(host, relisting.crossings);
    if (!same)
        attachment->relistings.items[attachment->relistings.count++] = relisting;
    return true;
}

static bool relist_tiles(const sortie_map *map, Attachment *attachment, bool entries) {
    uint32_t count = attachment->crossings.count;
    if (!ARRAY_RESIZE(&map->host, attachment->keys, count))
        return false;
    uint64_t *keys = attachment->keys.items;
    for (uint32_t index = 0; index < count; index++) {
        const Crossing *crossing = &attachment->crossings.items[index];
        uint64_t slot = (entries ? crossing->to_tile : crossing->from_tile)->slot;
        keys[index] = slot << SLOT_SHIFT | (uint64_t)listed_polygon(crossing, entries) << INDEX_BITS | index;
    }
    srt_sort_keys(keys, count);
    for (uint32_t index = 0, end = 0; index < attachment->tiles.count; index++) {
        uint64_t slot = attachment->tiles.items[index];
        if (index > 0 && slot == attachment->tiles.items[index - 1])
            continue;
        uint32_t first = end;
        while (end < count && keys[end] >> SLOT_SHIFT == slot)
            end++;
        if (!relist(&map->host, attachment, (Relisting){.tile = map->tiles.items[slot], .entries = entries}, first,
                    end))
            return false;
    }
    return true;
}

bool srt_attachment_plan(const sortie_map *map, Attachment *attachment) {
    srt_sort_keys(attachment->links.items, attachment->links.count);
    for (uint32_t index = 0; index < attachment->links.count; index++) {
        uint32_t slot = (uint32_t)attachment->links.items[index];
        if (!cross_link(map, attachment, slot) || !note_tiles(map, attachment, pool_at(&map->links, slot)))
            return false;
    }
    srt_sort_keys(attachment->tiles.items, attachment->tiles.count);
    return relist_tiles(map, attachment, false) && relist_tiles(map, attachment, true);
}

static void flag_polygons(Tile *tile) {
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        tile->polygons[index].has_links = false;
    for (uint32_t index = 0; index < tile->exits.count; index++)
        tile->polygons[tile->exits.items[index].from_polygon].has_links = true;
    for (uint32_t index = 0; index < tile->entries.count; index++)
        tile->polygons[tile->entries.items[index].to_polygon].has_links = true;
}

// The old lists take the place of the new ones, and are released with the attachment.
void srt_attachment_apply(const sortie_map *map, Attachment *attachment) {
    for (uint32_t index = 0; index < attachment->relistings.count; index++) {
        Relisting *relisting = &attachment->relistings.items[index];
        CrossingList *list = listed_crossings(relisting->tile, relisting->entries), old = *list;
        *list = relisting->crossings;
        relisting->crossings = old;
        flag_polygons(relisting->tile);
        relisting->tile->revision = map->revision;
    }
}

void srt_attachment_release(const sortie_host *host, Attachment *attachment) {
    for (uint32_t index = 0; index < attachment->relistings.count; index++)
        ARRAY_RELEASE(host, attachment->relistings.items[index].crossings);
    srt_table_release(host, &attachment->chosen);
    ARRAY_RELEASE(host, attachment->links);
    ARRAY_RELEASE(host, attachment->tiles);
    ARRAY_RELEASE(host, attachment->crossings);
    ARRAY_RELEASE(host, attachment->keys);
    ARRAY_RELEASE(host, attachment->relistings);
}
