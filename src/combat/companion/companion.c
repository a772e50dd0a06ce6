// Who is a companion, and saving and restoring that.
#include "combat/combat.h"

#include "agent/settings.h"
#include "base/error.h"

typedef sortie_companion_settings Settings;

static const Field SETTINGS[] = {
    FIELD_IN(Settings, mode, 0, SORTIE_COMPANION_MODE_COUNT - 1),
    FIELD(Settings, player.id),
    FIELD(Settings, sneaks),
    FIELD(Settings, is_discreet),
    FIELD(Settings, can_be_carried),
    FIELD(Settings, has_lair),
    FIELD_POSITION(Settings, lair),
    FIELD_IN(Settings, tight_distance, 0, MOST_LENGTH),
    FIELD_IN(Settings, least_distance, 0, MOST_LENGTH),
    FIELD_IN(Settings, most_distance, 0, MOST_LENGTH),
    FIELD_IN(Settings, leash, 1, MOST_LENGTH),
    FIELD_IN(Settings, sneaking_leash, 1, MOST_LENGTH),
    FIELD_IN(Settings, enemy_distance, 0, MOST_LENGTH),
    FIELD_IN(Settings, line_width, 0, MOST_LENGTH),
    FIELD_IN(Settings, review_time, 0, MOST_TIME),
    FIELD_IN(Settings, carrying_pace, 0, 1),
    FIELD_IN(Settings, respite, 0, MOST_TIME),
    FIELD_IN(Settings, squeeze_time, 0, MOST_TIME),
};

const char *sortie_companion_mode_get_name(sortie_companion_mode mode) {
    static const char *const names[] = {"tight", "loose", "follows"};
    return NAME_AT(names, mode);
}

void sortie_companion_settings_init(sortie_companion_settings *settings) {
    *settings = (Settings){.size = sizeof *settings,
                           .sneaks = true,
                           .is_discreet = true,
                           .can_be_carried = true,
                           .tight_distance = 2,
                           .least_distance = 3,
                           .most_distance = 7,
                           .leash = 12,
                           .sneaking_leash = 30,
                           .enemy_distance = 8,
                           .line_width = 1.5F,
                           .review_time = 0.25F,
                           .carrying_pace = 0.5F,
                           .respite = 4,
                           .squeeze_time = 0.6F};
}

sortie_status srt_companion_check_settings(const sortie_companion_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

void srt_companions_release(const sortie_host *host, Companions *companions) {
    srt_registry_release(host, &companions->all);
    ARRAY_RELEASE(host, companions->points);
    ARRAY_RELEASE(host, companions->open);
}

static bool enlist_unarmed(Combat *combat, Agent *agent, uint32_t faction) {
    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    settings.faction = faction;
    settings.type.magazine = settings.type.grenades = 0;
    settings.type.melee_range = 0;
    memcpy(settings.type.name, "companion", sizeof "companion");
    return srt_combat_enlist(combat, agent, &settings);
}

// A companion who had her back to an enemy that is upon the player would seem not to care.
static void sharpen_senses(Mind *mind) {
    if (!mind)
        return;
    mind->senses.field_of_view = 360;
    mind->senses.notice_time = 0;
}

bool srt_companions_add(Combat *combat, Agent *agent, const sortie_companion_settings *settings) {
    Crowd *crowd = combat->tactics->crowd;
    uint64_t id = crowd_id(crowd, agent);
    Companion *companion = companions_get(&combat->companions, id);
    if (!companion) {
        const Presence *player =
            srt_roster_enter(&combat->tactics->roster, crowd, crowd_agent(crowd, settings->player.id));
        if (!player || !srt_registry_reserve(crowd->host, &combat->companions.all, 1) ||
            (!combat_fighter(combat, id) && !enlist_unarmed(combat, agent, player->faction)))
            return false;
        companion = srt_registry_add(crowd->host, &combat->companions.all, id);
        sharpen_senses(perception_mind(&combat->tactics->perception, id));
        companion->freed_at = NEVER;
        companion->destination = companion->waypoint = agent->position;
    }
    combat_fighter(combat, id)->joins_squads = false;
    companion->settings = *settings;
    companion->planned_at = NEVER;
    combat->directed_at = NEVER;
    return true;
}

void srt_companions_forget(Combat *combat, uint64_t id) {
    Registry *all = &combat->companions.all;
    for (uint32_t i = all->count; i-- > 0;) {
        Companion *companion = registry_at(all, i);
        if (companion->captor == id)
            srt_companion_free(combat, companion);
        if (companion->id != id && companion->settings.player.id != id)
            continue;
        Fighter *fighter = combat_fighter(combat, companion->id);
        fighter->order = (Order){.serial = fighter->order.serial + 1, .given_at = NEVER};
        srt_fighter_send_home(fighter, combat_position(combat, fighter));
        roster_get(&combat->tactics->roster, companion->id)->is_overlooked = false;
        srt_registry_remove(all, companion->id);
    }
}

void srt_companions_archive_facts(Archive *archive, Combat *combat) {
    static const Field fields[] = {FIELD(Companion, captor), FIELD(Companion, is_lost), FIELD(Companion, freed_at),
                                   FIELD(Companion, is_unnoticed)};
    Registry *all = &combat->companions.all;
    srt_archive_registry(archive, all);
    for (uint32_t i = 0; i < all->count && !archive_failed(archive); i++) {
        Companion *companion = registry_at(all, i);
        if (archive->reader)
            sortie_companion_settings_init(&companion->settings);
        srt_archive_fields(archive, &companion->settings, FIELDS(SETTINGS));
        srt_archive_fields(archive, companion, FIELDS(fields));
        const Agent *player = companion_player(combat->tactics->crowd, companion);
        archive_require(archive, combat_fighter(combat, companion->id) && player && player->is_player &&
                                     roster_get(&combat->tactics->roster, companion->settings.player.id) &&
                                     (!companion->captor || combat_fighter(combat, companion->captor)));
        if (!archive_failed(archive))
            srt_archive_bool(archive, &roster_get(&combat->tactics->roster, companion->id)->is_overlooked);
    }
}

void srt_companions_archive_caches(Archive *archive, Combat *combat) {
    static const Field fields[] = {FIELD(Companion, is_sneaking),
                                   FIELD(Companion, fights),
                                   FIELD(Companion, rescues),
                                   FIELD(Companion, ducks),
                                   FIELD_POSITION(Companion, destination),
                                   FIELD_POSITION(Companion, waypoint),
                                   FIELD_IN(Companion, planned_at, -MOST_MOMENT, MOST_MOMENT),
                                   FIELD(Companion, in_the_way),
                                   FIELD(Companion, squeezes)};
    for (uint32_t i = 0; i < combat->companions.all.count; i++)
        srt_archive_fields(archive, registry_at(&combat->companions.all, i), FIELDS(fields));
}
