// The squads' settings, and storing them. Who is in which squad is a cache: without it, squads form again.
#include "combat/combat.h"

#include "agent/settings.h"
#include "base/error.h"

#define TIME(member) FIELD_IN(sortie_squad_settings, member, 0, MOST_TIME)
#define LENGTH(member) FIELD_IN(sortie_squad_settings, member, 0, MOST_LENGTH)
#define RATIO(member) FIELD_IN(sortie_squad_settings, member, 0, 1000)

static const Field SETTINGS[] = {
    LENGTH(merge_distance),
    LENGTH(split_distance),
    LENGTH(lane_width),
    LENGTH(neutral_depth),
    LENGTH(enemy_depth),
    LENGTH(slack),
    FIELD_IN(sortie_squad_settings, bound_length, 1, MOST_LENGTH),
    TIME(window),
    FIELD_IN(sortie_squad_settings, big_turn, 0, 180),
    LENGTH(big_shift),
    LENGTH(cluster_distance),
    FIELD_IN(sortie_squad_settings, cluster_share, 0, 1),
    TIME(flanker_grace),
    LENGTH(sprint_speed),
    RATIO(panic_ratio),
    RATIO(worried_ratio),
    RATIO(confident_ratio),
    RATIO(heroic_ratio),
    LENGTH(ally_range),
    RATIO(player_strength),
    FIELD_IN(sortie_squad_settings, severe_wound, 0, 1),
    TIME(casualty_time),
    FIELD_IN(sortie_squad_settings, player_sway, 1, 1000),
    LENGTH(holding_range),
    LENGTH(leash),
    TIME(recovery_time),
    LENGTH(home_pull),
};

static const Field HOLDING[] = {
    FIELD_IN(sortie_holding_settings, kind, 0, SORTIE_HOLDING_HOME), FIELD(sortie_holding_settings, faction),
    FIELD_IN(sortie_holding_settings, binding, 0, 1), REGION_FIELDS(sortie_holding_settings, region)};

static const Field SQUAD[] = {
    FIELD_IN(Squad, count, 1, MOST_COMRADES),
    FIELD(Squad, mustered_at),
    FIELD(Squad, surveyed_at),
    FIELD_IN(Squad, lane_count, 0, MOST_COMRADES),
    FIELD_IN(Squad, flanker_count, 0, MOST_FLANKERS),
    FIELD(Squad, contact_at),
    FIELD(Squad, sprinted_at),
    FIELD_IN(Squad, confidence, SORTIE_CONFIDENCE_PANIC, SORTIE_CONFIDENCE_HEROIC),
    FIELD(Squad, ratio),
    FIELD_IN(Squad, sway, -1, 1),
    FIELD(Squad, strain),
    FIELD(Squad, leashed),
    FIELD_IN(Squad, manoeuvre, 0, SORTIE_MANOEUVRE_COUNT - 1),
    FIELD(Squad, manoeuvre_at),
    FIELD(Squad, phase),
    FIELD(Squad, phase_at),
    FIELD(Squad, failures),
    FIELD(Squad, blocked_at),
    FIELD(Squad, flanked_at),
    FIELD(Squad, flank_tries),
};

static const Field LINE[] = {
    FIELD(Frontline, exists),           FIELD(Frontline, far_mode),
    FIELD_POSITION(Frontline, origin),  FIELD_IN(Frontline, direction, -2, 2),
    FIELD_POSITION(Frontline, width),   FIELD_POSITION(Frontline, enemy_width),
    FIELD_POSITION(Frontline, rear),    FIELD_POSITION(Frontline, front),
    FIELD_POSITION(Frontline, neutral), FIELD(Frontline, still_at),
    FIELD(Frontline, still_since),
};

static const Field COMRADE[] = {
    FIELD(Comrade, id),
    FIELD_IN(Comrade, lane, 0, MOST_COMRADES - 1),
    FIELD(Comrade, moves),
    FIELD(Comrade, has_ghost),
    FIELD_POSITION(Comrade, ghost),
    FIELD(Comrade, ghost_origin),
    FIELD(Comrade, ghost_direction),
    FIELD(Comrade, has_halted),
    FIELD(Comrade, halted_at),
    FIELD(Comrade, excused_until),
};

void sortie_squad_settings_init(sortie_squad_settings *settings) {
    *settings = (sortie_squad_settings){.size = sizeof *settings,
                                        .merge_distance = 14,
                                        .split_distance = 26,
                                        .lane_width = 4,
                                        .neutral_depth = 10,
                                        .enemy_depth = 5,
                                        .slack = 3,
                                        .bound_length = 7,
                                        .window = 3,
                                        .big_turn = 20,
                                        .big_shift = 4,
                                        .cluster_distance = 10,
                                        .cluster_share = 0.6F,
                                        .flanker_grace = 6,
                                        .sprint_speed = 4.5F,
                                        .panic_ratio = 0.2F,
                                        .worried_ratio = 0.55F,
                                        .confident_ratio = 1.45F,
                                        .heroic_ratio = 2.8F,
                                        .ally_range = 40,
                                        .player_strength = 3,
                                        .severe_wound = 0.35F,
                                        .casualty_time = 180,
                                        .player_sway = 1.6F,
                                        .holding_range = 40,
                                        .leash = 30,
                                        .recovery_time = 20,
                                        .home_pull = 40};
}

void sortie_holding_settings_init(sortie_holding_settings *settings) {
    *settings = (sortie_holding_settings){.size = sizeof *settings, .faction = SORTIE_ANY_FACTION, .binding = 0.5F};
}

sortie_status srt_squads_check_settings(const sortie_squad_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_fields_check("settings", settings, FIELDS(SETTINGS), error));
    TRY(srt_check_range("settings.merge_distance", settings->merge_distance, 0, settings->split_distance, error));
    TRY(srt_check_range("settings.worried_ratio", settings->worried_ratio, settings->panic_ratio,
                        settings->confident_ratio, error));
    return srt_check_range("settings.confident_ratio", settings->confident_ratio, 0, settings->heroic_ratio, error);
}

sortie_status srt_holding_check(const sortie_holding_settings *holding, sortie_error *error) {
    TRY(CHECK_STRUCT(holding, error));
    TRY(srt_fields_check("settings", holding, FIELDS(HOLDING), error));
    return srt_check_served(holding->faction, &holding->region, error);
}

void srt_squads_archive_facts(Archive *archive, Squads *squads) {
    static const Field casualty[] = {FIELD_IN(Casualty, faction, 0, SORTIE_FACTION_COUNT - 1),
                                     FIELD(Casualty, position), FIELD(Casualty, strength), FIELD(Casualty, time)};
    srt_archive_fields(archive, &squads->settings, FIELDS(SETTINGS));
    archive_require(archive, srt_squads_check_settings(&squads->settings, NULL) == SORTIE_OK);
    for (uint32_t faction = 0; faction < SORTIE_FACTION_COUNT; faction++)
        for (uint32_t other = 0; other < SORTIE_FACTION_COUNT; other++)
            srt_archive_float(archive, &squads->regards[faction][other]);
    ARCHIVE_ARRAY(archive, squads->casualties);
    for (uint32_t i = 0; i < squads->casualties.count; i++)
        srt_archive_fields(archive, &squads->casualties.items[i], FIELDS(casualty));
    srt_archive_pool(archive, &squads->holdings);
    for (uint32_t slot = 0; slot < pool_slot_count(&squads->holdings) && !archive_failed(archive); slot++) {
        sortie_holding_settings *holding = pool_at(&squads->holdings, slot);
        if (holding && archive->reader)
            sortie_holding_settings_init(holding);
        if (holding)
            srt_archive_fields(archive, holding, FIELDS(HOLDING));
    }
}

static void archive_rooms(Archive *archive, Rooms *rooms) {
    static const Field fields[] = {FIELD(Rooms, looked_at), FIELD(Rooms, own),    FIELD(Rooms, enemy),
                                   FIELD(Rooms, attacks),   FIELD(Rooms, middle), FIELD_IN(Rooms, count, 0, MOST_GAPS)};
    static const Field gap[] = {FIELD_POSITION(Gap, inside), FIELD_POSITION(Gap, outside), FIELD(Gap, is_window)};
    srt_archive_fields(archive, rooms, FIELDS(fields));
    for (uint32_t i = 0; i < rooms->count && !archive_failed(archive); i++)
        srt_archive_fields(archive, &rooms->gaps[i], FIELDS(gap));
}

static void archive_comrade(Archive *archive, Combat *combat, const Squad *squad, Comrade *comrade) {
    srt_archive_fields(archive, comrade, FIELDS(COMRADE));
    Fighter *fighter = archive->reader ? combat_fighter(combat, comrade->id) : NULL;
    archive_require(archive, fighter && !fighter->squad);
    if (fighter)
        fighter->squad = squad->id;
}

void srt_squads_archive_caches(Archive *archive, Combat *combat) {
    static const Field flanker[] = {FIELD(EnemyFlanker, actor), FIELD(EnemyFlanker, since)};
    Squads *squads = &combat->squads;
    srt_archive_u64(archive, &squads->last_id);
    srt_archive_registry(archive, &squads->squads);
    for (uint32_t i = 0; i < squads->squads.count && !archive_failed(archive); i++) {
        Squad *squad = registry_at(&squads->squads, i);
        srt_archive_fields(archive, squad, FIELDS(SQUAD));
        archive_require(archive, squad->count > 0 && squad->id > 0 && squad->id <= squads->last_id &&
                                     squads->last_id < UINT64_MAX / 2);
        srt_archive_fields(archive, &squad->line, FIELDS(LINE));
        archive_rooms(archive, &squad->rooms);
        for (uint32_t member = 0; member < squad->count && !archive_failed(archive); member++)
            archive_comrade(archive, combat, squad, &squad->comrades[member]);
        for (uint32_t known = 0; known < squad->flanker_count && !archive_failed(archive); known++)
            srt_archive_fields(archive, &squad->flankers[known], FIELDS(flanker));
    }
}
