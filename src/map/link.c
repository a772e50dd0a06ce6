#include "map/link.h"

#include "base/error.h"

#include <string.h>

enum { MAX_STATIONS = 1024, REACH_CELLS = 3 };

#define LEAST_REACH 1.0f // metres
#define FIXED_REACH 0.001f
#define MAX_LINK_COST 1e9
#define MAX_ARC_HEIGHT 1e4
#define MAX_HALF_BOX 1e3

void sortie_link_settings_init(sortie_link_settings *settings) {
    if (settings)
        *settings =
            (sortie_link_settings){.size = sizeof *settings, .enabled = true, .return_kind = SORTIE_LINK_SAME_KIND};
}

uint32_t srt_link_station_count(const sortie_map *map, const sortie_link_settings *settings) {
    if (settings->lane_count > 0)
        return settings->lane_count;
    double from = vec3_length(settings->from_half_edge), to = vec3_length(settings->to_half_edge);
    double cells = MAX(from, to) / map->settings.cell;
    return 1 + 2 * (uint32_t)MIN(cells, MAX_STATIONS / 2.0);
}

void srt_link_station(const sortie_link_settings *settings, uint32_t station, uint32_t count, Vec3 ends[2]) {
    double offset = (2.0 * station + 1 - count) / count;
    // Either tip of an edge may be given; the ways across must not cross each other.
    bool opposed = vec3_dot(settings->from_half_edge, settings->to_half_edge) < 0;
    ends[0] = vec3_add(settings->from, vec3_scale(settings->from_half_edge, offset));
    ends[1] = vec3_add(settings->to, vec3_scale(settings->to_half_edge, opposed ? -offset : offset));
}

// Far enough to find the mesh from the very rim of a ledge, but not the floor below when the ledge is gone.
sortie_reach srt_link_reach(const sortie_map *map, const sortie_link_settings *settings) {
    const sortie_body *body = &map->settings.body;
    float sideways = MAX(body->radius + REACH_CELLS * map->settings.cell, LEAST_REACH);
    float vertical = MAX(body->climb + map->settings.cell_height, LEAST_REACH);
    return (sortie_reach){settings->fixed_ends ? FIXED_REACH : MIN(sideways, (float)map->tile_size), vertical,
                          vertical};
}

static sortie_status check_ends(const sortie_link_settings *settings, sortie_error *error) {
    TRY(srt_check_position("from", settings->from, error));
    TRY(srt_check_position("to", settings->to, error));
    TRY(srt_check_position("from_half_edge", settings->from_half_edge, error));
    TRY(srt_check_position("to_half_edge", settings->to_half_edge, error));
    for (int end = 0; end < 2; end++) {
        Vec3 half = end ? settings->to_half_box : settings->from_half_box;
        const double sides[] = {half.x, half.y, half.z};
        for (size_t axis = 0; axis < COUNT_OF(sides); axis++)
            TRY(srt_check_range(end ? "to_half_box" : "from_half_box", sides[axis], 0, MAX_HALF_BOX, error));
    }
    bool has_edge = vec3_length(settings->from_half_edge) > 0 || vec3_length(settings->to_half_edge) > 0;
    if (has_edge && (link_has_box(settings, 0) || link_has_box(settings, 1)))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "a link has half edges or half boxes, but not both");
    return srt_check_range("lane_count", settings->lane_count, 0, MAX_STATIONS, error);
}

static sortie_status check_arc(const sortie_link_settings *settings, sortie_error *error) {
    TRY(srt_check_range("arc_form", settings->arc_form, 0, SORTIE_ARC_OVER, error));
    TRY(srt_check_range("arc_height", settings->arc_height, 0, MAX_ARC_HEIGHT, error));
    TRY(srt_check_range("mount", settings->mount, 0, SORTIE_MOUNT_JUMP, error));
    TRY(srt_check_range("dismount", settings->dismount, 0, SORTIE_MOUNT_JUMP, error));
    TRY(srt_check_range("via_count", settings->via_count, 0, SORTIE_LINK_MAX_VIA, error));
    if (settings->via_count > 0)
        TRY(CHECK_POINTER(settings->via, error));
    for (uint32_t point = 0; point < settings->via_count; point++)
        TRY(srt_check_position("via", settings->via[point], error));
    return SORTIE_OK;
}

sortie_status srt_link_check_settings(const sortie_link_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("kind", settings->kind, 0, SORTIE_LINK_KIND_COUNT - 1, error));
    TRY(srt_check_range("return_kind", link_kind(settings, true), 0, SORTIE_LINK_KIND_COUNT - 1, error));
    TRY(srt_check_range("cost", settings->cost, 0, MAX_LINK_COST, error));
    TRY(check_ends(settings, error));
    return check_arc(settings, error);
}

// A link's anchors are dropped together, so one that it already has at this tile is the first there.
static bool drop_anchor(sortie_map *map, uint32_t link_slot, uint64_t key) {
    uint32_t first = table_get(&map->first_anchor, key);
    if (first != NO_ANCHOR && anchor_at(map, first)->link == link_slot)
        return true;
    uint64_t id;
    if (!srt_table_reserve(&map->host, &map->first_anchor, (size_t)map->first_anchor.count + 1))
        return false;
    Anchor *anchor = srt_pool_add(&map->host, &map->anchors, &id);
    if (!anchor)
        return false;
    Link *link = pool_at(&map->links, link_slot);
    *anchor = (Anchor){key, link_slot, first, link->first_anchor};
    link->first_anchor = pool_slot_of(id);
    return srt_table_set(&map->host, &map->first_anchor, key, link->first_anchor);
}

static bool drop_anchors_around(sortie_map *map, uint32_t link_slot, Vec3 end, Vec3 half_box) {
    const Link *link = pool_at(&map->links, link_slot);
    double reach = srt_link_reach(map, &link->settings).sideways + 2 * HOLD_TOLERANCE, size = map->tile_size;
    Vec2 half = {half_box.x + reach, half_box.z + reach};
    for (int32_t z = floor_to_int((end.z - half.z) / size); z <= floor_to_int((end.z + half.z) / size); z++)
        for (int32_t x = floor_to_int((end.x - half.x) / size); x <= floor_to_int((end.x + half.x) / size); x++)
            if (!drop_anchor(map, link_slot, tile_key(x, z)))
                return false;
    return true;
}

bool srt_link_settle(sortie_map *map, uint32_t slot) {
    Link *link = pool_at(&map->links, slot);
    sortie_link_settings *settings = &link->settings;
    link->first_anchor = NO_ANCHOR;
    Vec3 *via = settings->via_count > 0 ? ALLOCATE(&map->host, Vec3, settings->via_count) : NULL;
    if (via)
        memcpy(via, settings->via, settings->via_count * sizeof *via);
    settings->via = via;
    if (settings->via_count > 0 && !via)
        return false;
    for (uint32_t station = 0, count = srt_link_station_count(map, settings); station < count; station++) {
        Vec3 ends[2];
        srt_link_station(settings, station, count, ends);
        if (!drop_anchors_around(map, slot, ends[0], settings->from_half_box) ||
            !drop_anchors_around(map, slot, ends[1], settings->to_half_box))
            return false;
    }
    return true;
}

static void weigh_anchors(sortie_map *map, const Link *link) {
    for (uint32_t slot = link->first_anchor; slot != NO_ANCHOR;) {
        Anchor anchor = *anchor_at(map, slot);
        uint32_t *first = &table_probe(&map->first_anchor, anchor.tile_key)->value, *pointer = first;
        while (*pointer != slot)
            pointer = &anchor_at(map, *pointer)->next_at_tile;
        if (pointer == first && anchor.next_at_tile == NO_ANCHOR)
            srt_table_remove(&map->first_anchor, anchor.tile_key);
        else
            *pointer = anchor.next_at_tile;
        srt_pool_remove(&map->anchors, pool_id_at(&map->anchors, slot));
        slot = anchor.next_of_link;
    }
}

static void unsettle(sortie_map *map, uint32_t slot) {
    const Link *link = pool_at(&map->links, slot);
    weigh_anchors(map, link);
    srt_release(&map->host, (void *)link->settings.via);
}

static void discard(sortie_map *map, uint32_t slot) {
    unsettle(map, slot);
    srt_pool_remove(&map->links, pool_id_at(&map->links, slot));
}

// Releases the attachment, and does nothing else unless its links were all `chosen`.
static bool attach(sortie_map *map, Attachment *attachment, bool chosen) {
    bool planned = chosen && srt_attachment_plan(map, attachment);
    if (planned && attachment->relistings.count > 0) {
        map->revision++;
        srt_attachment_apply(map, attachment);
    }
    srt_attachment_release(&map->host, attachment);
    return planned;
}

static bool choose_batch(sortie_map *map, LinkBatch *batch, Attachment *attachment) {
    if (!ARRAY_RESERVE(&map->host, batch->added_ids, batch->additions.count) ||
        !srt_pool_reserve(&map->host, &map->links, batch->additions.count))
        return false;
    for (uint32_t index = 0; index < batch->additions.count; index++) {
        uint64_t *id = &batch->added_ids.items[batch->added_ids.count++];
        *(Link *)srt_pool_add(&map->host, &map->links, id) = batch->additions.items[index];
        if (!srt_link_settle(map, pool_slot_of(*id)) || !srt_attachment_choose(map, attachment, pool_slot_of(*id)))
            return false;
    }
    for (uint32_t index = 0; index < batch->removals.count; index++)
        if (!srt_attachment_choose(map, attachment, batch->removals.items[index]))
            return false;
    return true;
}

static void mark_leaving(sortie_map *map, const LinkBatch *batch, bool leaving) {
    for (uint32_t index = 0; index < batch->removals.count; index++)
        ((Link *)pool_at(&map->links, batch->removals.items[index]))->leaving = leaving;
}

bool srt_link_batch_commit(sortie_map *map, LinkBatch *batch) {
    Attachment attachment = {0};
    batch->added_ids.count = 0;
    mark_leaving(map, batch, true);
    if (attach(map, &attachment, choose_batch(map, batch, &attachment))) {
        for (uint32_t index = 0; index < batch->removals.count; index++)
            discard(map, batch->removals.items[index]);
        return true;
    }
    mark_leaving(map, batch, false);
    while (batch->added_ids.count > 0) {
        uint64_t id = batch->added_ids.items[--batch->added_ids.count];
        unsettle(map, pool_slot_of(id));
        srt_pool_undo_add(&map->links, id);
    }
    return false;
}

void srt_link_batch_release(const sortie_host *host, LinkBatch *batch) {
    ARRAY_RELEASE(host, batch->additions);
    ARRAY_RELEASE(host, batch->removals);
    ARRAY_RELEASE(host, batch->added_ids);
}

sortie_status sortie_link_add(sortie_map *map, const sortie_link_settings *settings, sortie_link *link,
                              sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(srt_link_check_settings(settings, error));
    Link added = {.settings = *settings};
    added.settings.two_way = settings->two_way != 0;
    added.settings.enabled = settings->enabled != 0;
    added.settings.fixed_ends = settings->fixed_ends != 0;
    added.settings.origin = SORTIE_LINK_PLACED;
    uint64_t id = 0;
    if (!srt_link_batch_commit(map, &(LinkBatch){.additions = {&added, 1, 1}, .added_ids = {&id, 0, 1}}))
        return FAIL_MEMORY(error);
    if (link)
        link->id = id;
    return SORTIE_OK;
}

sortie_status srt_link_find(const sortie_map *map, sortie_link link, Link **found, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    *found = pool_get(&map->links, link.id);
    return *found ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "link was removed, or never added to this map");
}

sortie_status sortie_link_set_enabled(sortie_map *map, sortie_link link, sortie_bool enabled, sortie_error *error) {
    Link *found;
    TRY(srt_link_find(map, link, &found, error));
    sortie_bool was_enabled = found->settings.enabled;
    found->settings.enabled = enabled != 0;
    Attachment attachment = {0};
    if (found->settings.enabled == was_enabled ||
        attach(map, &attachment, srt_attachment_choose(map, &attachment, pool_slot_of(link.id))))
        return SORTIE_OK;
    found->settings.enabled = was_enabled;
    return FAIL_MEMORY(error);
}

sortie_status sortie_link_remove(sortie_map *map, sortie_link link, sortie_error *error) {
    TRY(sortie_link_set_enabled(map, link, false, error));
    discard(map, pool_slot_of(link.id));
    return SORTIE_OK;
}

sortie_status sortie_link_get(const sortie_map *map, sortie_link link, sortie_link_settings *settings,
                              sortie_error *error) {
    Link *found;
    TRY(srt_link_find(map, link, &found, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = found->settings;
    return SORTIE_OK;
}

sortie_status sortie_map_visit_links(const sortie_map *map,
                                     void (*visit)(void *user, sortie_link link, const sortie_link_settings *settings),
                                     void *user, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (link)
            visit(user, (sortie_link){pool_id_at(&map->links, slot)}, &link->settings);
    }
    return SORTIE_OK;
}

void srt_links_release(sortie_map *map) {
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (link)
            srt_release(&map->host, (void *)link->settings.via);
    }
    srt_table_release(&map->host, &map->first_anchor);
    srt_pool_release(&map->host, &map->links);
    srt_pool_release(&map->host, &map->anchors);
}
