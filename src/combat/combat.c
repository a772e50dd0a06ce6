#include "combat/combat.h"

#include "agent/stages.h"
#include "base/sort.h"

static const double DIRECTING_INTERVAL = 0.099; // seconds: every third step at 30 a second

Combat srt_combat_make(void) {
    Combat combat = {.fighters = registry_make(sizeof(Fighter)),
                     .own_skills = registry_make(sizeof(OwnSkill)),
                     .encounters = srt_encounters_make(),
                     .squads = srt_squads_make(),
                     .companions.all = registry_make(sizeof(Companion)),
                     .directed_at = NEVER};
    sortie_combat_settings_init(&combat.settings);
    return combat;
}

void srt_combat_release(const sortie_host *host, Combat *combat) {
    srt_registry_release(host, &combat->fighters);
    srt_registry_release(host, &combat->own_skills);
    srt_companions_release(host, &combat->companions);
    srt_encounters_release(host, &combat->encounters);
    srt_squads_release(host, &combat->squads);
    ARRAY_RELEASE(host, combat->hazards);
    ARRAY_RELEASE(host, combat->tokens);
    ARRAY_RELEASE(host, combat->leads);
    ARRAY_RELEASE(host, combat->keys);
    ARRAY_RELEASE(host, combat->members);
}

bool srt_combat_claim(Combat *combat, Claims *claims, Claim claim, uint32_t capacity) {
    Crowd *crowd = combat->tactics->crowd;
    if (ARRAY_RESERVE(crowd->host, *claims, (size_t)claims->count + 1))
        return srt_claims_take(claims, claim, capacity);
    crowd->short_of_memory = true;
    return false;
}

static bool give_senses(Tactics *tactics, const Agent *agent, const sortie_type *type) {
    if (perception_mind(&tactics->perception, crowd_id(tactics->crowd, agent)))
        return true;
    sortie_senses senses;
    sortie_senses_init(&senses);
    senses.range = type->sight_range;
    return srt_perception_wake(tactics, agent, &senses) != NULL;
}

bool srt_combat_enlist(Combat *combat, Agent *agent, const sortie_fighter_settings *settings) {
    Tactics *tactics = combat->tactics;
    uint64_t id = crowd_id(tactics->crowd, agent);
    if (!srt_registry_reserve(tactics->crowd->host, &tactics->queries.definitions, STOCK_QUERY_COUNT) ||
        !srt_registry_reserve(tactics->crowd->host, &combat->fighters, 1) ||
        !give_senses(tactics, agent, &settings->type) || !srt_stock_queries_define(tactics))
        return false;
    Vec3 home = agent->goal.is_set && !combat_fighter(combat, id) ? agent->goal.position : agent->position;
    srt_combat_discharge(combat, id);
    Fighter *fighter = srt_registry_add(tactics->crowd->host, &combat->fighters, id);
    *fighter = srt_fighter_make(id);
    fighter->type = settings->type;
    fighter->encounter = settings->encounter.id;
    fighter->grenades = settings->type.grenades;
    fighter->gun.rounds = settings->type.magazine;
    fighter->home = home;
    fighter->joins_squads = settings->joins_squads;
    fighter->stays_put = settings->stays_put;
    Vec2 facing = vec2_normalise(vec2_of(settings->facing));
    agent->facing = fighter->home_facing = vec2_length(facing) > 0 ? facing : agent->facing;
    roster_get(&tactics->roster, id)->faction = settings->faction;
    srt_encounters_recast(combat, fighter);
    return true;
}

void srt_combat_discharge(Combat *combat, uint64_t id) {
    srt_companions_forget(combat, id);
    Fighter *fighter = combat_fighter(combat, id);
    if (!fighter)
        return;
    srt_packs_leave(combat->packs, combat->tactics->crowd, id);
    Crowd *crowd = combat->tactics->crowd;
    Agent *agent = crowd_agent(crowd, id);
    srt_encounters_note_loss(combat, fighter);
    srt_squads_leave(&combat->squads, fighter);
    srt_token_give_up(combat, fighter);
    srt_claims_release_owner(&combat->leads, id);
    srt_cover_leave(&combat->tactics->cover, id);
    agent->slowing = agent->elbow_room = 0;
    agent->stands_firm = false;
    if (!agent_follows_routine(agent))
        srt_agent_set_goal(crowd, agent, NULL);
    srt_registry_remove(&combat->fighters, id);
}

static void learn_of_attacker(Combat *combat, const Fighter *victim, const Presence *attacker) {
    Tactics *tactics = combat->tactics;
    Mind *mind = perception_mind(&tactics->perception, victim->id);
    if (!mind ||
        roster_relation(&tactics->roster, roster_get(&tactics->roster, victim->id), attacker) != SORTIE_HOSTILE)
        return;
    Sighting news = {.actor = attacker->id,
                     .position = crowd_agent(tactics->crowd, attacker->id)->position,
                     .known_at = tactics->crowd->time,
                     .awareness = 1,
                     .height = attacker->height,
                     .stance = attacker->stance,
                     .sense = SORTIE_SENSE_TOLD};
    srt_mind_learn(tactics, mind, &news);
    srt_encounters_note_attack(combat, victim, &news);
}

void srt_combat_take_harm(Combat *combat, const sortie_harm *harm) {
    Fighter *victim = combat_fighter(combat, harm->victim.id);
    const Presence *attacker = roster_get(&combat->tactics->roster, harm->attacker.id);
    if (harm->health == 0 && (!victim || victim->health > 0))
        srt_squads_note_casualty(combat, harm->victim.id);
    if (!victim)
        return;
    Companion *captive = srt_companions_find_captive(&combat->companions, victim->id);
    if (captive && harm->health < victim->health)
        srt_companion_free(combat, captive);
    victim->health = harm->health;
    victim->harmed_at = combat->tactics->crowd->time;
    if (attacker)
        learn_of_attacker(combat, victim, attacker);
}

static void expire(Combat *combat, double now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < combat->hazards.count; i++)
        if (combat->hazards.items[i].until > now)
            combat->hazards.items[kept++] = combat->hazards.items[i];
    combat->hazards.count = kept;
    srt_claims_expire(&combat->leads, now);
}

static bool has_body(const Combat *combat, const Fighter *fighter) {
    return agent_has_body(crowd_agent(combat->tactics->crowd, fighter->id));
}

// Sorts the fighters that have bodies by their bands.
static bool muster_all(Combat *combat) {
    const sortie_host *host = combat->tactics->crowd->host;
    combat->keys.count = 0;
    if (!ARRAY_RESERVE(host, combat->keys, combat->fighters.count) ||
        !ARRAY_RESERVE(host, combat->members, combat->fighters.count))
        return false;
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        const Fighter *fighter = registry_at(&combat->fighters, i);
        const Band *band = srt_band_enter(combat, fighter);
        if (!band)
            return false;
        if (has_body(combat, fighter))
            combat->keys.items[combat->keys.count++] =
                (uint64_t)(band - (const Band *)registry_at(&combat->encounters.bands, 0)) << 32 | i;
    }
    srt_sort_keys(combat->keys.items, combat->keys.count);
    combat->members.count = combat->keys.count;
    for (uint32_t i = 0; i < combat->keys.count; i++)
        combat->members.items[i] = registry_at(&combat->fighters, sort_key_index(combat->keys.items[i]));
    return true;
}

static void direct_bands(Combat *combat) {
    if (!muster_all(combat)) {
        combat->tactics->crowd->short_of_memory = true;
        return;
    }
    const uint64_t *keys = combat->keys.items;
    for (uint32_t first = 0, end = 0; first < combat->members.count; first = end) {
        while (end < combat->members.count && keys[end] >> 32 == keys[first] >> 32)
            end++;
        Band *band = registry_at(&combat->encounters.bands, (uint32_t)(keys[first] >> 32));
        Muster muster = {combat,
                         band,
                         encounters_rules(&combat->encounters, band->encounter),
                         combat->members.items + first,
                         end - first,
                         combat->tactics->crowd->time};
        srt_band_direct(&muster);
    }
}

// The next step starts with the first who found the queries spent.
static void step_fighters(Combat *combat) {
    uint32_t first = combat->first_fighter;
    for (uint32_t turn = 0; turn < combat->fighters.count; turn++) {
        uint32_t index = (first + turn) % combat->fighters.count;
        Fighter *fighter = registry_at(&combat->fighters, index);
        combat->first_fighter = combat->queries_left > 0 ? index + 1 : combat->first_fighter;
        if (has_body(combat, fighter))
            srt_fighter_step(combat, fighter->id);
        else
            srt_fighter_rest(combat, fighter);
    }
}

void srt_combat_step(Combat *combat) {
    double now = combat->tactics->crowd->time;
    expire(combat, now);
    if (combat->fighters.count == 0)
        return;
    combat->deciding = true;
    combat->queries_left = combat->settings.query_budget + combat->fighters.count / combat->settings.fighters_per_query;
    if (now - combat->directed_at >= DIRECTING_INTERVAL) {
        combat->directed_at = now;
        srt_companions_direct(combat);
        srt_squads_call_roll(combat);
        direct_bands(combat);
        srt_squads_direct(combat);
    }
    step_fighters(combat);
    combat->deciding = false;
}
