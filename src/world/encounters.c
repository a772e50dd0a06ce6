// The public calls for encounters, hard points and loops.
#include "world/world.h"

#include "base/error.h"

sortie_status srt_world_find_encounter(const sortie_world *world, sortie_encounter encounter,
                                       sortie_encounter_settings **rules, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    sortie_encounter_settings *found = encounters_rules(&world->combat.encounters, encounter.id);
    if (!found)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "encounter was removed, or never added to this world");
    if (rules)
        *rules = found;
    return SORTIE_OK;
}

sortie_status sortie_encounter_add(sortie_world *world, const sortie_encounter_settings *settings,
                                   sortie_encounter *encounter, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(encounter, error));
    if (settings)
        TRY(srt_encounter_check(settings, error));
    sortie_encounter_settings *added = srt_pool_add(&world->host, &world->combat.encounters.added, &encounter->id);
    if (!added)
        return FAIL_MEMORY(error);
    sortie_encounter_settings_init(added);
    if (settings)
        *added = *settings;
    return SORTIE_OK;
}

sortie_status sortie_encounter_remove(sortie_world *world, sortie_encounter encounter, sortie_error *error) {
    TRY(srt_world_find_encounter(world, encounter, NULL, error));
    if (encounter.id == 0)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "the world's own encounter cannot be removed");
    srt_encounter_remove(&world->combat, encounter.id);
    return SORTIE_OK;
}

sortie_status sortie_encounter_configure(sortie_world *world, sortie_encounter encounter,
                                         const sortie_encounter_settings *settings, sortie_error *error) {
    sortie_encounter_settings *rules;
    TRY(srt_world_find_encounter(world, encounter, &rules, error));
    TRY(srt_encounter_check(settings, error));
    *rules = *settings;
    srt_encounters_recast(&world->combat, NULL);
    return SORTIE_OK;
}

sortie_status sortie_encounter_get_settings(const sortie_world *world, sortie_encounter encounter,
                                            sortie_encounter_settings *settings, sortie_error *error) {
    sortie_encounter_settings *rules;
    TRY(srt_world_find_encounter(world, encounter, &rules, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = *rules;
    return SORTIE_OK;
}

static sortie_status find_hard_point(const sortie_world *world, sortie_hard_point point,
                                     sortie_hard_point_settings **found, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    *found = pool_get(&world->combat.encounters.hard_points, point.id);
    return *found ? SORTIE_OK
                  : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "hard point was removed, or never added to this world");
}

sortie_status sortie_hard_point_add(sortie_world *world, const sortie_hard_point_settings *settings,
                                    sortie_hard_point *point, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_hard_point_check(&world->combat.encounters, settings, error));
    uint64_t id;
    if (!srt_pool_add(&world->host, &world->combat.encounters.hard_points, &id))
        return FAIL_MEMORY(error);
    if (point)
        point->id = id;
    return sortie_hard_point_set(world, (sortie_hard_point){id}, settings, error);
}

sortie_status sortie_hard_point_remove(sortie_world *world, sortie_hard_point point, sortie_error *error) {
    sortie_hard_point_settings *found;
    TRY(find_hard_point(world, point, &found, error));
    srt_pool_remove(&world->combat.encounters.hard_points, point.id);
    srt_encounters_recast(&world->combat, NULL);
    return SORTIE_OK;
}

sortie_status sortie_hard_point_get(const sortie_world *world, sortie_hard_point point,
                                    sortie_hard_point_settings *settings, sortie_error *error) {
    sortie_hard_point_settings *found;
    TRY(find_hard_point(world, point, &found, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = *found;
    return SORTIE_OK;
}

sortie_status sortie_hard_point_set(sortie_world *world, sortie_hard_point point,
                                    const sortie_hard_point_settings *settings, sortie_error *error) {
    sortie_hard_point_settings *found;
    TRY(find_hard_point(world, point, &found, error));
    TRY(srt_hard_point_check(&world->combat.encounters, settings, error));
    *found = *settings;
    srt_encounters_recast(&world->combat, NULL);
    return SORTIE_OK;
}

sortie_status sortie_hard_point_find(const sortie_world *world, const char *name, sortie_hard_point *point,
                                     sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(name, error));
    TRY(CHECK_POINTER(point, error));
    const Pool *points = &world->combat.encounters.hard_points;
    point->id = 0;
    for (uint32_t slot = 0; slot < pool_slot_count(points) && !point->id && name[0]; slot++) {
        const sortie_hard_point_settings *other = pool_at(points, slot);
        point->id = other && strcmp(other->name, name) == 0 ? pool_id_at(points, slot) : 0;
    }
    return SORTIE_OK;
}

sortie_status sortie_loop_add(sortie_world *world, const sortie_loop_settings *settings, sortie_loop *loop,
                              sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_world_find_encounter(world, settings->encounter, NULL, error));
    TRY(srt_check_range("settings.point_count", settings->point_count, 2, SORTIE_LOOP_MAX_POINTS, error));
    TRY(CHECK_POINTER(settings->points, error));
    Loop made = {.encounter = settings->encounter.id,
                 .most = settings->most,
                 .count = settings->point_count,
                 .walked_at = NEVER};
    for (uint32_t i = 0; i < made.count; i++) {
        TRY(srt_check_position("settings.points", settings->points[i], error));
        made.points[i] = settings->points[i];
    }
    uint64_t id;
    Loop *added = srt_pool_add(&world->host, &world->combat.encounters.loops, &id);
    if (!added)
        return FAIL_MEMORY(error);
    *added = made;
    if (loop)
        loop->id = id;
    return SORTIE_OK;
}

sortie_status sortie_loop_remove(sortie_world *world, sortie_loop loop, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (!pool_get(&world->combat.encounters.loops, loop.id))
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "loop was removed, or never added to this world");
    srt_pool_remove(&world->combat.encounters.loops, loop.id);
    return SORTIE_OK;
}
