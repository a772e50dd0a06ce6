// Confidence: the ratio of friendly to known enemy strength, in five levels that a player can read.
#include "combat/combat.h"

static const double WOUNDED_SHARE = 0.5;
static const double WOUNDED_NERVE = 0.8; // on its own ratio, for one who is severely wounded
static const double SPIRIT = 0.06;       // what each level of confidence adds to a strength
static const double STICKINESS = 1.12;   // by which a ratio must pass a threshold, to leave the present level
static const double LEAST_STRENGTH = 1e-3, MOST_RATIO = 100;
static const double SWAY_TIME = 15;      // seconds for a player's manner to have its whole effect
static const double PASSIVE_TIME = 4;    // that it has kept still
static const double LINGERING_TIME = 10; // outside its zone, that adds as much strain as the whole leash
static const double MOST_STRAIN = 2;

const char *sortie_confidence_get_name(sortie_confidence confidence) {
    static const char *const names[] = {"panic", "worried", "neutral", "confident", "heroic"};
    return NAME_AT(names, (int64_t)confidence - SORTIE_CONFIDENCE_PANIC);
}

// Before anyone's regard, its wounds and its confidence. One who does not fight has none.
static double plain_strength(const Combat *combat, uint64_t body) {
    const Fighter *fighter = combat_fighter(combat, body);
    if (fighter)
        return (double)fighter->type.firepower * sqrt((double)fighter->type.armour);
    return crowd_agent(combat->tactics->crowd, body)->is_player ? combat->squads.settings.player_strength : 0;
}

void srt_squads_note_casualty(Combat *combat, uint64_t body) {
    Crowd *crowd = combat->tactics->crowd;
    const Presence *presence = roster_get(&combat->tactics->roster, body);
    if (presence && combat->squads.squads.count > 0)
        crowd->short_of_memory |= !ARRAY_PUSH(crowd->host, combat->squads.casualties,
                                              (Casualty){presence->faction, crowd_agent(crowd, body)->position,
                                                         plain_strength(combat, body), crowd->time});
}

// One who has panicked counts for the other side.
static void add_body(const Huddle *huddle, uint64_t body, double *own_side, double *other_side) {
    const Combat *combat = huddle->combat;
    const Fighter *fighter = combat_fighter(combat, body);
    double strength = plain_strength(combat, body) *
                      combat->squads.regards[huddle->faction][roster_get(&combat->tactics->roster, body)->faction];
    if (fighter)
        strength *=
            (fighter->health < huddle->settings->severe_wound ? WOUNDED_SHARE : 1) * (1 + SPIRIT * fighter->confidence);
    *(fighter && fighter->plan.skill == SKILL_PANIC ? other_side : own_side) += strength;
}

static double find_ratio(const Huddle *huddle) {
    const Combat *combat = huddle->combat;
    const Roster *roster = &combat->tactics->roster;
    const uint8_t *relations = roster->relations[huddle->faction];
    double friendly = 0, hostile = 0;
    for (RosterWalk walk = srt_roster_walk(roster, huddle->centre, huddle->settings->ally_range);
         srt_roster_next(&walk);)
        if (relations[walk.presence->faction] == SORTIE_ALLIED)
            add_body(huddle, walk.presence->id, &friendly, &hostile);
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++)
        add_body(huddle, foe->news.actor, &hostile, &friendly);
    for (uint32_t i = 0; i < combat->squads.casualties.count; i++) {
        const Casualty *casualty = &combat->squads.casualties.items[i];
        if (vec3_distance(casualty->position, huddle->centre) > 2 * huddle->settings->ally_range)
            continue;
        double strength = casualty->strength * combat->squads.regards[huddle->faction][casualty->faction] *
                          (1 - (huddle->now - casualty->time) / huddle->settings->casualty_time);
        hostile += relations[casualty->faction] == SORTIE_ALLIED ? strength : 0;
        friendly += relations[casualty->faction] == SORTIE_HOSTILE ? strength : 0;
    }
    return MIN(friendly / MAX(hostile, LEAST_STRENGTH), MOST_RATIO);
}

// A player is bold within the neutral area or on a flank, and passive while it keeps still further off.
static void watch_players(const Huddle *huddle, double seconds) {
    Squad *squad = huddle->squad;
    double manner = 0;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++) {
        if (!foe->is_player)
            continue;
        bool is_bold =
            fabs(line_across(&squad->line, foe->news.position)) > squad->line.width / 2 + huddle->settings->slack;
        bool is_still = huddle->now - squad->line.still_since > PASSIVE_TIME;
        for (uint32_t i = 0; i < squad->count && !is_still; i++)
            is_bold |= huddle->in_line[i] && vec3_distance(huddle->slots[i], foe->news.position) <
                                                 huddle->settings->neutral_depth - huddle->settings->slack;
        manner = is_bold ? -1 : is_still ? 1 : 0;
    }
    double most = seconds / SWAY_TIME * (manner < 0 ? 2 : 1);
    squad->sway += CLAMP(manner - squad->sway, -most, most);
}

// The most confidence that its defence zone leaves it.
static sortie_confidence strain_at_leash(const Huddle *huddle, double seconds) {
    Squad *squad = huddle->squad;
    double outside = huddle->zone ? sortie_region_get_distance(&huddle->zone->region, huddle->centre) : 0;
    if (outside == 0) {
        squad->strain =
            MAX(squad->strain - seconds * MOST_STRAIN / MAX(huddle->settings->recovery_time, (float)seconds), 0.0);
        squad->leashed &= squad->strain > 0;
        return squad->leashed ? SORTIE_CONFIDENCE_NEUTRAL : SORTIE_CONFIDENCE_HEROIC;
    }
    double leash = MAX(huddle->settings->leash * (1 - huddle->zone->binding), (float)LEAST_STRENGTH);
    squad->strain = MIN(MAX(squad->strain + seconds / LINGERING_TIME, MIN(outside / leash, 1.0)), MOST_STRAIN);
    squad->leashed |= squad->strain >= 1;
    return squad->strain >= MOST_STRAIN ? SORTIE_CONFIDENCE_WORRIED
           : squad->leashed             ? SORTIE_CONFIDENCE_NEUTRAL
                                        : SORTIE_CONFIDENCE_HEROIC;
}

static sortie_confidence find_level(const sortie_squad_settings *settings, double ratio, sortie_confidence present) {
    const double thresholds[] = {settings->panic_ratio, settings->worried_ratio, settings->confident_ratio,
                                 settings->heroic_ratio};
    sortie_confidence level = SORTIE_CONFIDENCE_PANIC;
    for (size_t i = 0; i < COUNT_OF(thresholds); i++) {
        bool is_above = present > SORTIE_CONFIDENCE_PANIC + (sortie_confidence)i,
             leads_to_neutral = is_above == (i >= 2);
        double stickiness = leads_to_neutral ? STICKINESS : 1;
        level += ratio >= (is_above ? thresholds[i] / stickiness : thresholds[i] * stickiness);
    }
    return level;
}

void srt_huddle_weigh(Huddle *huddle, double seconds) {
    Squad *squad = huddle->squad;
    sortie_confidence ceiling = strain_at_leash(huddle, seconds), sum = 0;
    watch_players(huddle, seconds);
    double sway = 1 + (huddle->settings->player_sway - 1) * fabs(squad->sway);
    squad->ratio = huddle->foe_count == 0 ? 1 : find_ratio(huddle) * (squad->sway < 0 ? 1 / sway : sway);
    for (uint32_t i = 0; i < squad->count; i++) {
        Fighter *fighter = huddle->fighters[i];
        double own = squad->ratio * fighter->type.courage *
                     (fighter->health < huddle->settings->severe_wound ? WOUNDED_NERVE : 1);
        sortie_confidence level =
            huddle->foe_count == 0 ? SORTIE_CONFIDENCE_NEUTRAL : find_level(huddle->settings, own, fighter->confidence);
        // There is nowhere left to run from a last stand, and beasts do not think of it.
        bool cannot_panic = squad->manoeuvre == SORTIE_MANOEUVRE_LAST_STAND || !fighter_has_gun(fighter);
        level = MIN(MAX(level, cannot_panic ? SORTIE_CONFIDENCE_WORRIED : SORTIE_CONFIDENCE_PANIC), ceiling);
        if (level != fighter->confidence)
            srt_tactics_announce(huddle->combat->tactics, SORTIE_EVENT_CONFIDENCE_CHANGED, fighter->id, fighter->target,
                                 huddle->slots[i]);
        fighter->confidence = level;
        sum += level;
    }
    squad->confidence = sum / (sortie_confidence)squad->count;
}
