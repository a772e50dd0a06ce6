// The settings of encounters, hard points and loops: their defaults and ranges, and storing them.
#include "combat/combat.h"

#include "agent/settings.h"
#include "base/name.h"

#define TIME(member) FIELD_IN(sortie_encounter_settings, member, 0, MOST_TIME)
#define LENGTH(member) FIELD_IN(sortie_encounter_settings, member, 0, MOST_LENGTH)

static const Field ENCOUNTER[] = {
    FIELD(sortie_encounter_settings, engagers),
    FIELD(sortie_encounter_settings, ambushers),
    TIME(replace_delay),
    LENGTH(alert_range),
    LENGTH(ambush_distance),
    LENGTH(spring_distance),
    FIELD(sortie_encounter_settings, min_shooters),
    FIELD(sortie_encounter_settings, max_shooters),
    FIELD(sortie_encounter_settings, count_by_target),
    TIME(shooter_time),
    TIME(handover_time),
    LENGTH(confront_distance),
    FIELD_IN(sortie_encounter_settings, accuracy_floor, 0, 1),
    TIME(ramp_time),
    LENGTH(ramp_reset),
    TIME(advance_time),
    TIME(stale_time),
    LENGTH(camp_radius),
    TIME(grenade_time),
    LENGTH(blast_radius),
    TIME(flank_time),
    FIELD_IN(sortie_encounter_settings, min_flank_rating, 0, 1),
    LENGTH(sniping_distance),
    TIME(sniping_time),
    LENGTH(slip_distance),
    TIME(search_time),
    LENGTH(search_radius),
    TIME(detour_interval),
    TIME(turn_interval),
};

static const Field HARD_POINT[] = {
    FIELD(sortie_hard_point_settings, least),
    FIELD(sortie_hard_point_settings, most),
    FIELD(sortie_hard_point_settings, enabled),
    FIELD(sortie_hard_point_settings, is_exit),
    FIELD(sortie_hard_point_settings, faction),
    FIELD(sortie_hard_point_settings, encounter.id),
    REGION_FIELDS(sortie_hard_point_settings, region),
    FIELD(sortie_hard_point_settings, user),
    FIELD_POSITION(sortie_hard_point_settings, kill_zone.from),
    FIELD_POSITION(sortie_hard_point_settings, kill_zone.to),
    FIELD_IN(sortie_hard_point_settings, kill_zone.near_width, 0, MOST_LENGTH),
    FIELD_IN(sortie_hard_point_settings, kill_zone.far_width, 0, MOST_LENGTH),
    FIELD_IN(sortie_hard_point_settings, kill_zone.near_height, 0, MOST_LENGTH),
    FIELD_IN(sortie_hard_point_settings, kill_zone.far_height, 0, MOST_LENGTH),
};

void sortie_encounter_settings_init(sortie_encounter_settings *settings) {
    *settings = (sortie_encounter_settings){.size = sizeof *settings,
                                            .engagers = 3,
                                            .ambushers = 2,
                                            .replace_delay = 3,
                                            .alert_range = 80,
                                            .ambush_distance = 20,
                                            .spring_distance = 9,
                                            .min_shooters = 1,
                                            .max_shooters = 3,
                                            .count_by_target = true,
                                            .shooter_time = 3,
                                            .handover_time = 1.1F,
                                            .confront_distance = 6,
                                            .accuracy_floor = 0.1F,
                                            .ramp_time = 3,
                                            .ramp_reset = 4,
                                            .advance_time = 12,
                                            .stale_time = 4,
                                            .camp_radius = 4,
                                            .grenade_time = 10,
                                            .blast_radius = 5,
                                            .flank_time = 15,
                                            .min_flank_rating = 0.5F,
                                            .sniping_distance = 35,
                                            .sniping_time = 15,
                                            .slip_distance = 12,
                                            .search_time = 90,
                                            .search_radius = 35,
                                            .detour_interval = 10,
                                            .turn_interval = 60};
}

void sortie_hard_point_settings_init(sortie_hard_point_settings *settings) {
    *settings = (sortie_hard_point_settings){
        .size = sizeof *settings, .most = 2, .enabled = true, .faction = SORTIE_ANY_FACTION};
}

void sortie_loop_settings_init(sortie_loop_settings *settings) {
    *settings = (sortie_loop_settings){.size = sizeof *settings, .most = 2};
}

sortie_status srt_encounter_check(const sortie_encounter_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(ENCOUNTER), error);
}

sortie_status srt_check_served(uint32_t faction, const sortie_region *region, sortie_error *error) {
    if (faction != SORTIE_ANY_FACTION)
        TRY(srt_check_range("settings.faction", faction, 0, SORTIE_FACTION_COUNT - 1, error));
    return region->form == SORTIE_REGION_NONE ? FAIL(error, SORTIE_ERROR_ARGUMENT, "settings.region must have a form")
                                              : SORTIE_OK;
}

sortie_status srt_hard_point_check(const Encounters *encounters, const sortie_hard_point_settings *point,
                                   sortie_error *error) {
    TRY(CHECK_STRUCT(point, error));
    TRY(srt_fields_check("settings", point, FIELDS(HARD_POINT), error));
    TRY(srt_check_range("settings.least", point->least, 0, point->most, error));
    if (point->name[0])
        TRY(name_check("settings.name", point->name, sizeof point->name, error));
    TRY(srt_check_served(point->faction, &point->region, error));
    if (!encounters_rules(encounters, point->encounter.id))
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "settings.encounter was removed, or never added to this world");
    return SORTIE_OK;
}

static void archive_loop(Archive *archive, const Encounters *encounters, Loop *loop) {
    static const Field fields[] = {FIELD(Loop, encounter), FIELD(Loop, most),
                                   FIELD_IN(Loop, count, 2, SORTIE_LOOP_MAX_POINTS), FIELD(Loop, walked_at)};
    srt_archive_fields(archive, loop, FIELDS(fields));
    archive_require(archive, loop->count > 0 && encounters_rules(encounters, loop->encounter) != NULL);
    for (uint32_t i = 0; i < loop->count && !archive_failed(archive); i++)
        srt_archive_vec3(archive, &loop->points[i]);
}

static void archive_rules(Archive *archive, sortie_encounter_settings *rules) {
    if (archive->reader)
        sortie_encounter_settings_init(rules);
    srt_archive_fields(archive, rules, FIELDS(ENCOUNTER));
}

static void archive_hard_point(Archive *archive, const Encounters *encounters, sortie_hard_point_settings *point) {
    if (archive->reader)
        sortie_hard_point_settings_init(point);
    srt_archive_name(archive, point->name, sizeof point->name);
    srt_archive_fields(archive, point, FIELDS(HARD_POINT));
    archive_require(archive, srt_hard_point_check(encounters, point, NULL) == SORTIE_OK);
}

void srt_encounters_archive_facts(Archive *archive, Encounters *encounters) {
    archive_rules(archive, &encounters->own);
    srt_archive_pool(archive, &encounters->added);
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->added) && !archive_failed(archive); slot++)
        if (pool_at(&encounters->added, slot))
            archive_rules(archive, pool_at(&encounters->added, slot));
    srt_archive_pool(archive, &encounters->hard_points);
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->hard_points) && !archive_failed(archive); slot++)
        if (pool_at(&encounters->hard_points, slot))
            archive_hard_point(archive, encounters, pool_at(&encounters->hard_points, slot));
    srt_archive_pool(archive, &encounters->loops);
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->loops) && !archive_failed(archive); slot++)
        if (pool_at(&encounters->loops, slot))
            archive_loop(archive, encounters, pool_at(&encounters->loops, slot));
}

void srt_encounters_archive_caches(Archive *archive, Encounters *encounters) {
    static const Field fields[] = {
        FIELD(Band, encounter),     FIELD_IN(Band, faction, 0, SORTIE_FACTION_COUNT - 1),
        FIELD(Band, target),        FIELD_POSITION(Band, position),
        FIELD(Band, known_at),      FIELD(Band, engaged_at),
        FIELD(Band, has_seen),      FIELD(Band, wants_casting),
        FIELD(Band, warned),        FIELD(Band, cast_at),
        FIELD(Band, vacancies),     FIELD(Band, replace_at),
        FIELD(Band, has_ambushes),  FIELD_POSITION(Band, ambushes_from),
        FIELD_POSITION(Band, camp), FIELD(Band, grenade_timer),
        FIELD(Band, flank_timer),   FIELD(Band, advance_timer),
        FIELD(Band, sniped_until),  FIELD(Band, blast_at),
        FIELD(Band, flank_tries),   FIELD(Band, vector),
        FIELD(Band, has_loops),     FIELD_IN(Band, loop_count, 0, MOST_GENERATED_LOOPS),
    };
    srt_archive_registry(archive, &encounters->bands);
    for (uint32_t i = 0; i < encounters->bands.count && !archive_failed(archive); i++) {
        Band *band = registry_at(&encounters->bands, i);
        srt_archive_fields(archive, band, FIELDS(fields));
        archive_require(archive, encounters_rules(encounters, band->encounter) != NULL);
        srt_outlets_archive(archive, &band->ambushes);
        for (uint32_t loop = 0; loop < band->loop_count && !archive_failed(archive); loop++)
            archive_loop(archive, encounters, &band->loops[loop]);
    }
}
