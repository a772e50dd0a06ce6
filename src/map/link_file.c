// Links and ladders in the map file.
#include "base/error.h"
#include "map/ladder.h"

#define BYTE_FIELDS(settings)                                                                                          \
    {                                                                                                                  \
        &(settings)->kind, &(settings)->return_kind, &(settings)->two_way, &(settings)->enabled,                       \
            &(settings)->fixed_ends, &(settings)->arc_form, &(settings)->mount, &(settings)->dismount,                 \
            &(settings)->origin                                                                                        \
    }
#define POINT_FIELDS(settings)                                                                                         \
    {                                                                                                                  \
        &(settings)->from, &(settings)->to, &(settings)->from_half_edge, &(settings)->to_half_edge,                    \
            &(settings)->from_half_box, &(settings)->to_half_box                                                       \
    }

static void write_link(const Link *link, Writer *writer) {
    const sortie_link_settings *settings = &link->settings;
    const uint8_t *const bytes[] = BYTE_FIELDS(settings);
    const Vec3 *const points[] = POINT_FIELDS(settings);
    for (size_t index = 0; index < COUNT_OF(bytes); index++)
        srt_write_u8(writer, *bytes[index]);
    for (size_t index = 0; index < COUNT_OF(points); index++)
        srt_write_vec3(writer, *points[index]);
    srt_write_u16(writer, settings->lane_count);
    srt_write_f32(writer, settings->cost);
    srt_write_f32(writer, settings->arc_height);
    srt_write_u64(writer, settings->user);
    srt_write_u64(writer, link->owner);
    srt_write_u8(writer, (uint8_t)settings->via_count);
    for (uint32_t point = 0; point < settings->via_count; point++)
        srt_write_vec3(writer, settings->via[point]);
}

static sortie_status read_link(Reader *reader, Link *link, Vec3 via[SORTIE_LINK_MAX_VIA], sortie_error *error) {
    sortie_link_settings *settings = &link->settings;
    sortie_link_settings_init(settings);
    uint8_t *const bytes[] = BYTE_FIELDS(settings);
    Vec3 *const points[] = POINT_FIELDS(settings);
    for (size_t index = 0; index < COUNT_OF(bytes); index++)
        *bytes[index] = srt_read_u8(reader);
    for (size_t index = 0; index < COUNT_OF(points); index++)
        *points[index] = srt_read_vec3(reader);
    settings->lane_count = srt_read_u16(reader);
    settings->cost = srt_read_f32(reader);
    settings->arc_height = srt_read_f32(reader);
    settings->user = srt_read_u64(reader);
    link->owner = srt_read_u64(reader);
    settings->via_count = srt_read_u8(reader);
    settings->via = via;
    for (uint32_t point = 0; point < MIN(settings->via_count, SORTIE_LINK_MAX_VIA); point++)
        via[point] = srt_read_vec3(reader);
    reader->failed |= (settings->two_way | settings->enabled | settings->fixed_ends) > 1;
    TRY(srt_check_range("origin", settings->origin, 0, SORTIE_LINK_OF_LADDER, error));
    return srt_link_check_settings(settings, error);
}

uint64_t srt_link_hash(const Link *link) {
    Link enabled = *link;
    enabled.settings.enabled = true;
    Writer writer = writer_make(NULL, 0);
    write_link(&enabled, &writer);
    return srt_writer_hash(&writer);
}

void srt_links_write(const sortie_map *map, Writer *writer) {
    srt_pool_write_slots(&map->links, writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++) {
        const Link *link = pool_at(&map->links, slot);
        if (link)
            write_link(link, writer);
    }
    srt_ladders_write(map, writer);
}

sortie_status srt_links_read(sortie_map *map, Reader *reader, sortie_error *error) {
    if (!srt_pool_read_slots(&map->host, &map->links, reader))
        return FAIL_MEMORY(error);
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links) && !reader->failed; slot++) {
        Link *link = pool_at(&map->links, slot), stored = {0};
        if (!link)
            continue;
        Vec3 via[SORTIE_LINK_MAX_VIA];
        TRY(read_link(reader, &stored, via, error));
        *link = stored;
        if (!srt_link_settle(map, slot))
            return FAIL_MEMORY(error);
    }
    return srt_ladders_read(map, reader, error);
}
