// A squad's turn.
#include "combat/combat.h"

static const double SURVEY_INTERVAL = 0.29; // seconds between moves of the line

const char *sortie_manoeuvre_get_name(sortie_manoeuvre manoeuvre) {
    static const char *const names[] = {"none",    "seek",       "form_up",   "hold", "press",
                                        "retreat", "last_stand", "hold_room", "storm"};
    return NAME_AT(names, manoeuvre);
}

// The nearest of that kind to where the first member started.
static const sortie_holding_settings *find_holding(const Huddle *huddle, sortie_holding_kind kind) {
    const Pool *holdings = &huddle->combat->squads.holdings;
    const sortie_holding_settings *nearest = NULL;
    double least = huddle->settings->holding_range;
    for (uint32_t slot = 0; slot < pool_slot_count(holdings); slot++) {
        const sortie_holding_settings *holding = pool_at(holdings, slot);
        if (!holding || holding->kind != kind ||
            (holding->faction != SORTIE_ANY_FACTION && holding->faction != huddle->faction))
            continue;
        double distance = sortie_region_get_distance(&holding->region, huddle->fighters[0]->home);
        nearest = distance < least ? holding : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

static void place_member(Huddle *huddle, uint32_t member) {
    Comrade *comrade = &huddle->squad->comrades[member];
    Fighter *fighter = huddle->fighters[member] = combat_fighter(huddle->combat, comrade->id);
    const Seeker *seeker = cover_seeker(&huddle->combat->tactics->cover, comrade->id);
    bool flanks = fighter->order.role == SORTIE_ROLE_FLANKER;
    comrade->has_ghost &= flanks;
    huddle->obeys[member] =
        role_is_a_squads(fighter->order.role) && fighter->target && fighter->plan.skill != SKILL_PANIC;
    huddle->in_line[member] = huddle->obeys[member] && (!flanks || comrade->has_ghost);
    huddle->slots[member] = comrade->has_ghost               ? comrade->ghost
                            : seeker && seeker->hold.post.id ? seeker->hold.post.location.position
                                                             : combat_position(huddle->combat, fighter);
}

static Vec3 find_centre(const Huddle *huddle) {
    bool has_line = false;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        has_line |= huddle->in_line[i];
    Vec3 sum = {0, 0, 0};
    double count = 0;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        if (huddle->in_line[i] || !has_line) {
            sum = vec3_add(sum, huddle->slots[i]);
            count++;
        }
    return vec3_scale(sum, 1 / count);
}

static void direct(Combat *combat, Squad *squad) {
    Huddle huddle = {.combat = combat,
                     .squad = squad,
                     .settings = &combat->squads.settings,
                     .now = combat->tactics->crowd->time,
                     .faction = roster_get(&combat->tactics->roster, squad->comrades[0].id)->faction};
    for (uint32_t i = 0; i < squad->count; i++)
        place_member(&huddle, i);
    huddle.rules = encounters_rules(&combat->encounters, huddle.fighters[0]->encounter);
    huddle.centre = find_centre(&huddle);
    huddle.zone = find_holding(&huddle, SORTIE_HOLDING_DEFENCE_ZONE);
    huddle.home = find_holding(&huddle, SORTIE_HOLDING_HOME);
    srt_huddle_list_foes(&huddle);
    double seconds = huddle.now - squad->surveyed_at;
    if (seconds >= SURVEY_INTERVAL || (huddle.foe_count > 0) != squad->line.exists) {
        squad->surveyed_at = huddle.now;
        srt_huddle_move_line(&huddle, MIN(seconds, 2 * SURVEY_INTERVAL));
        srt_huddle_weigh(&huddle, MIN(seconds, 2 * SURVEY_INTERVAL));
        srt_huddle_share_targets(&huddle);
    }
    srt_huddle_manoeuvre(&huddle);
    srt_huddle_call_halts(&huddle);
}

void srt_squads_direct(Combat *combat) {
    Squads *squads = &combat->squads;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < squads->casualties.count; i++)
        if (combat->tactics->crowd->time - squads->casualties.items[i].time < squads->settings.casualty_time)
            squads->casualties.items[kept++] = squads->casualties.items[i];
    squads->casualties.count = kept;
    for (uint32_t i = 0; i < squads->squads.count; i++)
        direct(combat, registry_at(&squads->squads, i));
}

void srt_squad_describe(const Combat *combat, const Fighter *fighter, sortie_squad_state *state) {
    const Squad *squad = registry_get(&combat->squads.squads, fighter->squad);
    *state = (sortie_squad_state){.size = sizeof *state};
    if (!squad)
        return;
    const Frontline *line = &squad->line;
    const Comrade *comrade = squad->comrades;
    while (comrade->id != fighter->id)
        comrade++;
    *state = (sortie_squad_state){.size = sizeof *state,
                                  .squad = squad->id,
                                  .member_count = squad->count,
                                  .manoeuvre = squad->manoeuvre,
                                  .confidence = squad->confidence,
                                  .own_confidence = fighter->confidence,
                                  .ratio = (float)squad->ratio,
                                  .has_line = line->exists,
                                  .far_mode = line->far_mode,
                                  .enemy_centre = line->origin,
                                  .direction = vec3_of(line->direction, 0),
                                  .width = (float)line->width,
                                  .rear_depth = (float)line->rear,
                                  .front_depth = (float)line->front,
                                  .neutral_depth = (float)line->neutral,
                                  .lane = comrade->lane,
                                  .lane_count = squad->lane_count,
                                  .has_ghost = comrade->has_ghost,
                                  .enemy_flankers = squad->flanker_count};
}
