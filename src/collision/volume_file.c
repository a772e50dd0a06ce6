// Storing volumes. They keep their handles, and are checked on reading as if they were added.
#include "base/error.h"
#include "collision/volume.h"

#include <string.h>

enum { STORED_CORNER = 16 };

typedef ARRAY(Vec3) Corners;

static void write_pose(sortie_pose pose, Writer *writer) {
    srt_write_vec3(writer, pose.position);
    srt_write_f64(writer, pose.turn);
}

static sortie_pose read_pose(Reader *reader) {
    Vec3 position = srt_read_vec3(reader);
    return (sortie_pose){position, srt_read_f64(reader)};
}

static void write_volume(const Volume *volume, Writer *writer) {
    const sortie_volume_settings *settings = &volume->settings;
    const uint8_t bytes[] = {settings->form,   settings->effect,     settings->mode,
                             settings->margin, settings->enabled,    settings->moving,
                             settings->solid,  settings->post_kinds, (uint8_t)strlen(settings->name)};
    const uint32_t words[] = {settings->areas, settings->current_pose, settings->park_after, volume->still_calls};
    const double numbers[] = {settings->bottom, settings->top,    settings->width,
                              settings->depth,  settings->radius, settings->park_drift};
    srt_write_bytes(writer, bytes, sizeof bytes);
    srt_write_bytes(writer, settings->name, strlen(settings->name));
    for (size_t index = 0; index < COUNT_OF(words); index++)
        srt_write_u32(writer, words[index]);
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        srt_write_f64(writer, numbers[index]);
    srt_write_u64(writer, settings->user);
    write_pose(settings->pose, writer);
    srt_write_u8(writer, (uint8_t)settings->pose_count);
    for (uint32_t pose = 0; pose < settings->pose_count; pose++)
        write_pose(settings->poses[pose], writer);
    srt_write_u32(writer, settings->corner_count);
    for (uint32_t corner = 0; corner < settings->corner_count; corner++) {
        srt_write_f64(writer, settings->corners[corner].x);
        srt_write_f64(writer, settings->corners[corner].z);
    }
}

uint64_t srt_volume_hash(const Volume *volume) {
    Writer writer = writer_make(NULL, 0);
    write_volume(volume, &writer);
    return srt_writer_hash(&writer);
}

void srt_volumes_write(const Volumes *volumes, Writer *writer) {
    srt_pool_write_slots(&volumes->pool, writer);
    for (uint32_t slot = 0; slot < pool_slot_count(&volumes->pool); slot++)
        if (pool_at(&volumes->pool, slot))
            write_volume(pool_at(&volumes->pool, slot), writer);
}

static void read_fields(Reader *reader, sortie_volume_settings *settings, uint32_t *still_calls) {
    uint8_t name_length;
    uint8_t *const bytes[] = {&settings->form,   &settings->effect,     &settings->mode,
                              &settings->margin, &settings->enabled,    &settings->moving,
                              &settings->solid,  &settings->post_kinds, &name_length};
    uint32_t *const words[] = {&settings->areas, &settings->current_pose, &settings->park_after, still_calls};
    double *const numbers[] = {&settings->bottom, &settings->top,    &settings->width,
                               &settings->depth,  &settings->radius, &settings->park_drift};
    for (size_t index = 0; index < COUNT_OF(bytes); index++)
        *bytes[index] = srt_read_u8(reader);
    srt_read_bytes(reader, settings->name, MIN(name_length, sizeof settings->name));
    for (size_t index = 0; index < COUNT_OF(words); index++)
        *words[index] = srt_read_u32(reader);
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        *numbers[index] = srt_read_f64(reader);
    settings->user = srt_read_u64(reader);
    settings->pose = read_pose(reader);
}

static sortie_status read_volume(const sortie_host *host, Reader *reader, Corners *corners, Volume *volume,
                                 sortie_error *error) {
    sortie_pose poses[SORTIE_VOLUME_MAX_POSES];
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.poses = poses;
    uint32_t still_calls;
    read_fields(reader, &settings, &still_calls);
    settings.pose_count = srt_read_u8(reader);
    for (uint32_t pose = 0; pose < MIN(settings.pose_count, COUNT_OF(poses)); pose++)
        poses[pose] = read_pose(reader);
    settings.corner_count = srt_read_count(reader, STORED_CORNER);
    if (!ARRAY_RESIZE(host, *corners, settings.corner_count))
        return FAIL_MEMORY(error);
    for (uint32_t corner = 0; corner < settings.corner_count; corner++) {
        double x = srt_read_f64(reader);
        corners->items[corner] = (Vec3){x, 0, srt_read_f64(reader)};
    }
    settings.corners = corners->items;
    if (reader->failed)
        return FAIL(error, SORTIE_ERROR_FORMAT, "a volume is cut short, or holds a number that is not finite");
    sortie_status status = srt_volume_make(host, &settings, volume, error);
    volume->still_calls = still_calls;
    return status == SORTIE_ERROR_ARGUMENT ? FAIL(error, SORTIE_ERROR_FORMAT, "a volume is not valid") : status;
}

sortie_status srt_volumes_read(const sortie_host *host, Reader *reader, Volumes *volumes, sortie_error *error) {
    if (!srt_pool_read_slots(host, &volumes->pool, reader) ||
        !srt_table_reserve(host, &volumes->first_in_cell, volumes->pool.live_count))
        return FAIL_MEMORY(error);
    Corners corners = {0};
    sortie_status status = SORTIE_OK;
    for (uint32_t slot = 0; slot < pool_slot_count(&volumes->pool) && status == SORTIE_OK; slot++) {
        if (!pool_at(&volumes->pool, slot))
            continue;
        status = read_volume(host, reader, &corners, pool_at(&volumes->pool, slot), error);
        if (status == SORTIE_OK)
            srt_volumes_enter(host, volumes, slot);
    }
    ARRAY_RELEASE(host, corners);
    return status;
}
