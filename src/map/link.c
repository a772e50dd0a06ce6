#include "map/link.h"

#include "base/error.h"

enum { MAX_STATIONS = 1024, REACH_CELLS = 3 };

#define LEAST_REACH 1.0f // metres
#define MAX_LINK_COST 1e9

void sortie_link_settings_init(sortie_link_settings *settings) {
    if (settings)
        *settings = (sortie_link_settings){.size = sizeof *settings, .enabled = true};
}

uint32_t srt_link_station_count(const sortie_map *map, const sortie_link_settings *settings) {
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
sortie_reach srt_link_reach(const sortie_map *map) {
    const sortie_body *body = &map->settings.body;
    float sideways = MAX(body->radius + REACH_CELLS * map->settings.cell, LEAST_REACH);
    float vertical = MAX(body->climb + map->settings.cell_height, LEAST_REACH);
    return (sortie_reach){MIN(sideways, (float)map->tile_size), vertical, vertical};
}

static sortie_status check_settings(const sortie_link_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("kind", settings->kind, 0, SORTIE_LINK_KIND_COUNT - 1, error));
    TRY(srt_check_range("cost", settings->cost, 0, MAX_LINK_COST, error));
    TRY(srt_check_position("from", settings->from, error));
    TRY(srt_check_position("to", settings->to, error));
    TRY(srt_check_position("from_half_edge", settings->from_half_edge, error));
    return srt_check_position("to_half_edge", settings->to_half_edge, error);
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

static bool drop_anchors_around(sortie_map *map, uint32_t link_slot, Vec3 end) {
    double reach = srt_link_reach(map).sideways + 2 * HOLD_TOLERANCE, size = map->tile_size;
    for (int32_t z = floor_to_int((end.z - reach) / size); z <= floor_to_int((end.z + reach) / size); z++)
        for (int32_t x = floor_to_int((end.x - reach) / size); x <= floor_to_int((end.x + reach) / size); x++)
            if (!drop_anchor(map, link_slot, tile_key(x, z)))
                return false;
    return true;
}

static bool drop_anchors(sortie_map *map, uint32_t link_slot) {
    Link *link = pool_at(&map->links, link_slot);
    link->first_anchor = NO_ANCHOR;
    for (uint32_t station = 0, count = srt_link_station_count(map, &link->settings); station < count; station++) {
        Vec3 ends[2];
        srt_link_station(&link->settings, station, count, ends);
        if (!drop_anchors_around(map, link_slot, ends[0]) || !drop_anchors_around(map, link_slot, ends[1]))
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

static bool attach(sortie_map *map, uint32_t link_slot) {
    Attachment attachment = {0};
    bool planned = srt_attachment_choose(map, &attachment, link_slot) && srt_attachment_plan(map, &attachment);
    if (planned && attachment.relistings.count > 0) {
        map->revision++;
        srt_attachment_apply(map, &attachment);
    }
    srt_attachment_release(&map->host, &attachment);
    return planned;
}

sortie_status sortie_link_add(sortie_map *map, const sortie_link_settings *settings, sortie_link *link,
                              sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(link, error));
    TRY(check_settings(settings, error));
    uint64_t id;
    Link *added = srt_pool_add(&map->host, &map->links, &id);
    if (!added)
        return FAIL_MEMORY(error);
    added->settings = *settings;
    added->settings.two_way = settings->two_way != 0;
    added->settings.enabled = settings->enabled != 0;
    if (!drop_anchors(map, pool_slot_of(id)) || !attach(map, pool_slot_of(id))) {
        weigh_anchors(map, added);
        srt_pool_undo_add(&map->links, id);
        return FAIL_MEMORY(error);
    }
    link->id = id;
    return SORTIE_OK;
}

static sortie_status find_link(const sortie_map *map, sortie_link link, Link **found, sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    *found = pool_get(&map->links, link.id);
    return *found ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "link was removed, or never added to this map");
}

sortie_status sortie_link_set_enabled(sortie_map *map, sortie_link link, sortie_bool enabled, sortie_error *error) {
    Link *found;
    TRY(find_link(map, link, &found, error));
    sortie_bool was_enabled = found->settings.enabled;
    found->settings.enabled = enabled != 0;
    if (found->settings.enabled == was_enabled || attach(map, pool_slot_of(link.id)))
        return SORTIE_OK;
    found->settings.enabled = was_enabled;
    return FAIL_MEMORY(error);
}

sortie_status sortie_link_remove(sortie_map *map, sortie_link link, sortie_error *error) {
    TRY(sortie_link_set_enabled(map, link, false, error));
    weigh_anchors(map, pool_get(&map->links, link.id));
    srt_pool_remove(&map->links, link.id);
    return SORTIE_OK;
}

sortie_status sortie_link_get(const sortie_map *map, sortie_link link, sortie_link_settings *settings,
                              sortie_error *error) {
    Link *found;
    TRY(find_link(map, link, &found, error));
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

void srt_links_write(const sortie_map *map, Writer *writer) {
    srt_pool_write_slots(&map->links, writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (!link)
            continue;
        const sortie_link_settings *settings = &link->settings;
        srt_write_u8(writer, settings->kind);
        srt_write_u8(writer, settings->two_way);
        srt_write_u8(writer, settings->enabled);
        srt_write_f32(writer, settings->cost);
        srt_write_vec3(writer, settings->from);
        srt_write_vec3(writer, settings->to);
        srt_write_vec3(writer, settings->from_half_edge);
        srt_write_vec3(writer, settings->to_half_edge);
        srt_write_u64(writer, settings->user);
    }
}

static void read_settings(Reader *reader, sortie_link_settings *settings) {
    sortie_link_settings_init(settings);
    settings->kind = srt_read_u8(reader);
    settings->two_way = srt_read_u8(reader) != 0;
    settings->enabled = srt_read_u8(reader) != 0;
    settings->cost = srt_read_f32(reader);
    settings->from = srt_read_vec3(reader);
    settings->to = srt_read_vec3(reader);
    settings->from_half_edge = srt_read_vec3(reader);
    settings->to_half_edge = srt_read_vec3(reader);
    settings->user = srt_read_u64(reader);
}

sortie_status srt_links_read(sortie_map *map, Reader *reader, sortie_error *error) {
    if (!srt_pool_read_slots(&map->host, &map->links, reader))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links) && !reader->failed; slot++) {
        Link *link = pool_at(&map->links, slot);
        if (!link)
            continue;
        read_settings(reader, &link->settings);
        TRY(check_settings(&link->settings, error));
        if (!drop_anchors(map, slot))
            return FAIL_MEMORY(error);
    }
    return SORTIE_OK;
}
