// Adding and changing volumes. Whatever a map could notice is noted in the geometry's logs.
#include "base/error.h"
#include "collision/store.h"

#include <string.h>

// A volume with poses shapes the mesh even while it has no effect.
static void note_change(sortie_geometry *geometry, const Volume *volume) {
    if (!volume_is_active(volume) && volume->settings.pose_count == 0)
        return;
    ChangeKind kind = volume->settings.effect == SORTIE_EFFECT_WALKABLE ? CHANGE_REBUILD : CHANGE_CUT;
    srt_changes_note(&geometry->logs[kind], volume->bounds);
}

static void enter(sortie_geometry *geometry, sortie_volume handle) {
    srt_volumes_enter(&geometry->host, &geometry->volumes, pool_slot_of(handle.id));
    note_change(geometry, pool_get(&geometry->volumes.pool, handle.id));
}

static void leave(sortie_geometry *geometry, sortie_volume handle) {
    note_change(geometry, pool_get(&geometry->volumes.pool, handle.id));
    srt_volumes_leave(&geometry->host, &geometry->volumes, pool_slot_of(handle.id));
}

static sortie_status look_up(const sortie_geometry *geometry, sortie_volume handle, Volume **volume,
                             sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    *volume = pool_get(&geometry->volumes.pool, handle.id);
    return *volume ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "volume was removed, or never existed");
}

sortie_status srt_volume_make_for(sortie_geometry *geometry, const sortie_volume_settings *settings, Volume *made,
                                  sortie_error *error) {
    Volumes *volumes = &geometry->volumes;
    TRY(srt_volume_make(&geometry->host, settings, made, error));
    if (srt_table_reserve(&geometry->host, &volumes->first_in_cell, (size_t)volumes->pool.live_count + 1) &&
        srt_pool_reserve(&geometry->host, &volumes->pool, 1))
        return SORTIE_OK;
    srt_release(&geometry->host, made->block);
    return FAIL_MEMORY(error);
}

sortie_volume srt_volume_adopt(sortie_geometry *geometry, const Volume *made) {
    sortie_volume handle;
    *(Volume *)srt_pool_add(&geometry->host, &geometry->volumes.pool, &handle.id) = *made;
    enter(geometry, handle);
    return handle;
}

sortie_status sortie_volume_add(sortie_geometry *geometry, const sortie_volume_settings *settings,
                                sortie_volume *volume, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    Volume made;
    TRY(srt_volume_make_for(geometry, settings, &made, error));
    sortie_volume handle = srt_volume_adopt(geometry, &made);
    if (volume)
        *volume = handle;
    return SORTIE_OK;
}

sortie_status sortie_volume_remove(sortie_geometry *geometry, sortie_volume volume, sortie_error *error) {
    Volume *found;
    TRY(look_up(geometry, volume, &found, error));
    leave(geometry, volume);
    srt_release(&geometry->host, found->block);
    srt_pool_remove(&geometry->volumes.pool, volume.id);
    return SORTIE_OK;
}

sortie_status sortie_volume_get(const sortie_geometry *geometry, sortie_volume volume, sortie_volume_settings *settings,
                                sortie_error *error) {
    Volume *found;
    TRY(look_up(geometry, volume, &found, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = found->settings;
    return SORTIE_OK;
}

sortie_status sortie_volume_replace(sortie_geometry *geometry, sortie_volume volume,
                                    const sortie_volume_settings *settings, sortie_error *error) {
    Volume *found, made;
    TRY(look_up(geometry, volume, &found, error));
    TRY(srt_volume_make(&geometry->host, settings, &made, error));
    leave(geometry, volume);
    srt_release(&geometry->host, found->block);
    *found = made;
    enter(geometry, volume);
    return SORTIE_OK;
}

static void set_switch(sortie_geometry *geometry, Volume *volume, sortie_bool *flag, bool value) {
    if (*flag == value)
        return;
    note_change(geometry, volume);
    *flag = value;
    note_change(geometry, volume);
}

sortie_status sortie_volume_set_enabled(sortie_geometry *geometry, sortie_volume volume, sortie_bool enabled,
                                        sortie_error *error) {
    Volume *found;
    TRY(look_up(geometry, volume, &found, error));
    set_switch(geometry, found, &found->settings.enabled, enabled);
    return SORTIE_OK;
}

sortie_status sortie_volume_set_parked(sortie_geometry *geometry, sortie_volume volume, sortie_bool parked,
                                       sortie_error *error) {
    Volume *found;
    TRY(look_up(geometry, volume, &found, error));
    set_switch(geometry, found, &found->settings.moving, !parked);
    found->still_calls = 0;
    return SORTIE_OK;
}

static sortie_status look_up_to_move(const sortie_geometry *geometry, sortie_volume handle, sortie_pose pose,
                                     Volume **volume, sortie_error *error) {
    TRY(look_up(geometry, handle, volume, error));
    if ((*volume)->settings.pose_count > 0)
        return FAIL(error, SORTIE_ERROR_STATE, "the volume has poses: select one of them, or replace it");
    return srt_volume_check_pose("pose", pose, error);
}

static void place(sortie_geometry *geometry, sortie_volume handle, Volume *volume, sortie_pose pose) {
    leave(geometry, handle);
    volume->settings.pose = pose;
    srt_volume_measure(volume);
    enter(geometry, handle);
}

// At most how far any part of the volume goes on its way to the pose.
static double shift_to(const Volume *volume, sortie_pose pose) {
    double turn = pose.turn - volume->settings.pose.turn;
    turn -= 360 * floor(turn / 360 + 0.5);
    return vec3_distance(volume->settings.pose.position, pose.position) + fabs(radians(turn)) * volume->reach;
}

sortie_status sortie_volume_move(sortie_geometry *geometry, sortie_volume volume, sortie_pose pose,
                                 sortie_error *error) {
    Volume *found;
    TRY(look_up_to_move(geometry, volume, pose, &found, error));
    if (shift_to(found, pose) > 0)
        place(geometry, volume, found, pose);
    return SORTIE_OK;
}

sortie_status sortie_volume_drive(sortie_geometry *geometry, sortie_volume volume, sortie_pose pose,
                                  sortie_error *error) {
    Volume *found;
    TRY(look_up_to_move(geometry, volume, pose, &found, error));
    sortie_volume_settings *settings = &found->settings;
    if (shift_to(found, pose) > settings->park_drift) {
        set_switch(geometry, found, &settings->moving, true);
        place(geometry, volume, found, pose);
        found->still_calls = 0;
    } else if (settings->moving && settings->park_after > 0 && ++found->still_calls >= settings->park_after) {
        place(geometry, volume, found, pose);
        set_switch(geometry, found, &settings->moving, false);
    }
    return SORTIE_OK;
}

sortie_status sortie_volume_select_pose(sortie_geometry *geometry, sortie_volume volume, uint32_t index,
                                        sortie_error *error) {
    Volume *found;
    TRY(look_up(geometry, volume, &found, error));
    TRY(srt_check_range("index", index, 0, volume_pose_count(found) - 1, error));
    if (index != found->settings.current_pose)
        note_change(geometry, found);
    found->settings.current_pose = index;
    return SORTIE_OK;
}

sortie_status sortie_volume_find(const sortie_geometry *geometry, const char *name, sortie_volume *volume,
                                 sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(name, error));
    TRY(CHECK_POINTER(volume, error));
    const Pool *pool = &geometry->volumes.pool;
    volume->id = 0;
    for (uint32_t slot = 0; slot < pool_slot_count(pool) && name[0] && !volume->id; slot++) {
        const Volume *candidate = pool_at(pool, slot);
        if (candidate && strcmp(candidate->settings.name, name) == 0)
            volume->id = pool_id_at(pool, slot);
    }
    return SORTIE_OK;
}

sortie_status sortie_geometry_visit_volumes(const sortie_geometry *geometry,
                                            void (*visit)(void *user, sortie_volume volume,
                                                          const sortie_volume_settings *settings),
                                            void *user, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(visit, error));
    const Pool *pool = &geometry->volumes.pool;
    for (uint32_t slot = 0; slot < pool_slot_count(pool); slot++) {
        const Volume *volume = pool_at(pool, slot);
        if (volume)
            visit(user, (sortie_volume){pool_id_at(pool, slot)}, &volume->settings);
    }
    return SORTIE_OK;
}

void srt_volumes_release(const sortie_host *host, Volumes *volumes) {
    for (uint32_t slot = 0; slot < pool_slot_count(&volumes->pool); slot++) {
        const Volume *volume = pool_at(&volumes->pool, slot);
        if (volume)
            srt_release(host, volume->block);
    }
    srt_pool_release(host, &volumes->pool);
    srt_table_release(host, &volumes->first_in_cell);
}

static void note_unmatched(sortie_geometry *geometry, const Pool *volumes, const Pool *others) {
    for (uint32_t slot = 0; slot < pool_slot_count(volumes); slot++) {
        const Volume *volume = pool_at(volumes, slot), *other = pool_get(others, pool_id_at(volumes, slot));
        if (volume && (!other || srt_volume_hash(volume) != srt_volume_hash(other)))
            note_change(geometry, volume);
    }
}

sortie_status srt_volumes_restore(sortie_geometry *geometry, Reader *reader, sortie_error *error) {
    Volumes stored = {.pool = pool_make(sizeof(Volume))};
    sortie_status status = srt_volumes_read(&geometry->host, reader, &stored, error);
    if (status == SORTIE_OK) {
        Volumes old = geometry->volumes;
        note_unmatched(geometry, &old.pool, &stored.pool);
        note_unmatched(geometry, &stored.pool, &old.pool);
        geometry->volumes = stored;
        stored = old;
    }
    srt_volumes_release(&geometry->host, &stored);
    return status;
}
