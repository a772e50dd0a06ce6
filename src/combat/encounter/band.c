// Bands, and the order in which each is directed.
#include "combat/combat.h"

static const double CASTING_INTERVAL = 0.5; // seconds

Encounters srt_encounters_make(void) {
    Encounters encounters = {.added = pool_make(sizeof(sortie_encounter_settings)),
                             .hard_points = pool_make(sizeof(sortie_hard_point_settings)),
                             .loops = pool_make(sizeof(Loop)),
                             .bands = registry_make(sizeof(Band))};
    sortie_encounter_settings_init(&encounters.own);
    return encounters;
}

void srt_encounters_release(const sortie_host *host, Encounters *encounters) {
    srt_pool_release(host, &encounters->added);
    srt_pool_release(host, &encounters->hard_points);
    srt_pool_release(host, &encounters->loops);
    srt_registry_release(host, &encounters->bands);
    ARRAY_RELEASE(host, encounters->parts);
    ARRAY_RELEASE(host, encounters->keys);
}

static uint64_t band_id(uint64_t encounter, uint32_t faction) {
    return hash_combine(encounter * GOLDEN_GAMMA, faction) | 1;
}

void srt_encounter_remove(Combat *combat, uint64_t encounter) {
    Encounters *encounters = &combat->encounters;
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->hard_points); slot++) {
        const sortie_hard_point_settings *point = pool_at(&encounters->hard_points, slot);
        if (point && point->encounter.id == encounter)
            srt_pool_remove(&encounters->hard_points, pool_id_at(&encounters->hard_points, slot));
    }
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->loops); slot++) {
        const Loop *loop = pool_at(&encounters->loops, slot);
        if (loop && loop->encounter == encounter)
            srt_pool_remove(&encounters->loops, pool_id_at(&encounters->loops, slot));
    }
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        Fighter *fighter = registry_at(&combat->fighters, i);
        fighter->encounter = fighter->encounter == encounter ? 0 : fighter->encounter;
    }
    for (uint32_t faction = 0; faction < SORTIE_FACTION_COUNT; faction++)
        srt_registry_remove(&encounters->bands, band_id(encounter, faction));
    srt_pool_remove(&encounters->added, encounter);
}

static uint32_t faction_of(const Combat *combat, const Fighter *fighter) {
    return roster_get(&combat->tactics->roster, fighter->id)->faction;
}

Band *srt_band_find(const Combat *combat, const Fighter *fighter) {
    return registry_get(&combat->encounters.bands, band_id(fighter->encounter, faction_of(combat, fighter)));
}

Band *srt_band_enter(Combat *combat, const Fighter *fighter) {
    Band *band = srt_band_find(combat, fighter);
    if (band)
        return band;
    uint32_t faction = faction_of(combat, fighter);
    band =
        srt_registry_add(combat->tactics->crowd->host, &combat->encounters.bands, band_id(fighter->encounter, faction));
    if (band) {
        band->encounter = fighter->encounter;
        band->faction = faction;
        band->wants_casting = true;
    }
    return band;
}

void srt_encounters_recast(Combat *combat, const Fighter *fighter) {
    Band *band = fighter ? srt_band_find(combat, fighter) : NULL;
    if (band)
        band->wants_casting = true;
    for (uint32_t i = 0; !fighter && i < combat->encounters.bands.count; i++)
        ((Band *)registry_at(&combat->encounters.bands, i))->wants_casting = true;
}

void srt_encounters_note_loss(Combat *combat, const Fighter *fighter) {
    Band *band = srt_band_find(combat, fighter);
    if (!band)
        return;
    band->wants_casting = true;
    if (fighter->order.role != SORTIE_ROLE_ENGAGER || fighter->order.surplus)
        return;
    band->vacancies++;
    band->replace_at =
        combat->tactics->crowd->time + encounters_rules(&combat->encounters, band->encounter)->replace_delay;
}

// A victim who is killed outright tells nobody, but those around it see it fall.
void srt_encounters_note_attack(Combat *combat, const Fighter *victim, const Sighting *attacker) {
    Tactics *tactics = combat->tactics;
    Band *band = srt_band_find(combat, victim);
    const sortie_encounter_settings *rules = encounters_rules(&combat->encounters, victim->encounter);
    Vec3 position = combat_position(combat, victim);
    double distance = vec3_distance(position, attacker->position);
    if (band && rules->sniping_time > 0 && distance > rules->sniping_distance) {
        band->sniped_until = tactics->crowd->time + rules->sniping_time;
        band->wants_casting = true;
    }
    if (victim->health > 0 || distance <= victim->type.melee_range)
        return;
    const Mind *own = perception_mind(&tactics->perception, victim->id);
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        const Fighter *other = registry_at(&combat->fighters, i);
        Mind *mind = perception_mind(&tactics->perception, other->id);
        if (mind && srt_band_find(combat, other) == band &&
            vec3_distance(combat_position(combat, other), position) < own->senses.share_range)
            srt_mind_learn(tactics, mind, attacker);
    }
}

void srt_band_direct(const Muster *muster) {
    Band *band = muster->band;
    srt_band_keep_contact(muster);
    // Laying ambushes is dear, so bands that are alerted together take turns.
    if ((band->wants_casting || muster->now - band->cast_at >= CASTING_INTERVAL) && muster->combat->queries_left > 0) {
        band->wants_casting = false;
        band->cast_at = muster->now;
        srt_band_cast(muster);
    }
    srt_band_press(muster);
    srt_band_search(muster);
    srt_band_deal_tokens(muster);
}
