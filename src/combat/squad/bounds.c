// Leapfrogging. Half of the squad is picked to move and the rest to cover; nobody stirs until one of those is firing,
// with rounds to go on. When an attack can get no nearer, the outer lanes flank.
#include "combat/combat.h"

#include "base/sort.h"

enum { MOST_FAILURES = 2 };
static const double PREPARING_TIME = 3, MOVING_TIME = 8,
                    PAUSE = 0.4;        // seconds: the longest of each, and between bounds
static const double FIRING_TIME = 0.25; // since the last shot, for fire to be under way
static const double COVERING_TIME = 2;  // of fire, that a coverer's rounds must last
static const double CAN_FIRE_TIME = 0.5;
static const double UNCOVERED_FIRST = 12; // metres nearer that one without cover counts as, in a retreat
static const double FLANK_INTERVAL = 2, FLANKING_TIME = 18; // seconds between tries, and at a flanker's post
static const double FLANK_WIDTH = 8, FLANK_DEPTH = 0.4; // metres beside the enemy's area, and the share of it passed
static const double AWAY_FROM_ENEMY = 0.3;              // a cosine
static const double MOST_DETOUR = 1;                    // bounds that keeping to a lane may add to the way

static bool retreats(const Huddle *huddle) {
    return huddle->squad->manoeuvre == SORTIE_MANOEUVRE_RETREAT;
}

static void enter_phase(const Huddle *huddle, BoundPhase phase) {
    huddle->squad->phase = (uint8_t)phase;
    huddle->squad->phase_at = huddle->now;
}

void srt_huddle_end_bound(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        Fighter *fighter = huddle->fighters[i];
        huddle->squad->comrades[i].moves = false;
        if (fighter->order.role != SORTIE_ROLE_COVERER && fighter->order.role != SORTIE_ROLE_MOVER)
            continue;
        srt_fighter_give_role(huddle->combat, fighter, SORTIE_ROLE_HOLDER);
        fighter->order.suppresses = false;
    }
    enter_phase(huddle, BOUND_NONE);
}

static bool can_cover(const Huddle *huddle, uint32_t member) {
    const Fighter *fighter = huddle->fighters[member];
    const Sighting *target = combat_recall(huddle->combat, fighter, fighter->target);
    return srt_huddle_is_free(huddle, member) && target &&
           huddle->now - target->known_at < huddle->combat->settings.suppress_time - PREPARING_TIME &&
           vec3_distance(huddle->slots[member], target->position) < fighter->type.reach &&
           (target->visible || (fighter->stand.reached && huddle->now - fighter->stand.could_fire_at < CAN_FIRE_TIME));
}

// Along the way home if there is one that does not lead at the enemy; else straight back.
static Vec3 find_way_back(const Huddle *huddle, uint32_t member) {
    const Squad *squad = huddle->squad;
    Crowd *crowd = huddle->combat->tactics->crowd;
    const Agent *agent = crowd_agent(crowd, squad->comrades[member].id);
    const Terrain *terrain = crowd_terrain(crowd, agent);
    bool is_leashed = huddle->zone && !region_holds(&huddle->zone->region, huddle->centre);
    const sortie_holding_settings *haven = is_leashed ? huddle->zone : huddle->home;
    Vec3 back = shifted(huddle->slots[member], squad->line.direction, -huddle->settings->bound_length);
    if (!haven || (!is_leashed && squad->failures == 0 &&
                   sortie_region_get_distance(&haven->region, huddle->centre) > huddle->settings->home_pull / 2))
        return back;
    Stretch stretch = srt_stretch_find(crowd, terrain, crowd_place(crowd, agent),
                                       srt_terrain_locate_near(terrain, haven->region.centre));
    Vec3 onward = srt_path_point_at(terrain->searches[0], huddle->settings->bound_length, back);
    return stretch.arrives &&
                   vec2_dot(direction_between(agent->position, onward), squad->line.direction) < AWAY_FROM_ENEMY
               ? onward
               : back;
}

static Vec3 find_way_forward(const Huddle *huddle, uint32_t member) {
    const Squad *squad = huddle->squad;
    double depth =
        MAX(line_depth(&squad->line, huddle->slots[member]) - huddle->settings->bound_length, squad->line.neutral);
    return line_point(&squad->line, depth, srt_lane_middle(squad, squad->comrades[member].lane),
                      huddle->slots[member].y);
}

// Where a river or a wall lies across the lane, a bound along it brings the enemy no nearer on foot. The member then
// leaves its lane for the way that leads over the bridge or through the gate.
static bool find_way_round(const Huddle *huddle, uint32_t member, Vec3 ahead, Vec3 *round) {
    Crowd *crowd = huddle->combat->tactics->crowd;
    const Fighter *fighter = huddle->fighters[member];
    const Agent *agent = crowd_agent(crowd, fighter->id);
    const Terrain *terrain = crowd_terrain(crowd, agent);
    const Sighting *target = combat_recall(huddle->combat, fighter, fighter->target);
    if (!target)
        return false;
    Place own = crowd_place(crowd, agent), lane = srt_terrain_locate_near(terrain, ahead),
          enemy = srt_terrain_locate_near(terrain, target->position);
    Stretch way = srt_stretch_find(crowd, terrain, own, enemy);
    if (!way.arrives || way.length < huddle->settings->neutral_depth + huddle->settings->bound_length)
        return false;
    *round = srt_path_point_at(terrain->searches[0], huddle->settings->bound_length, ahead);
    Stretch there = srt_stretch_find(crowd, terrain, own, lane), onward = srt_stretch_find(crowd, terrain, lane, enemy);
    return !there.arrives || !onward.arrives ||
           there.length + onward.length > way.length + MOST_DETOUR * huddle->settings->bound_length;
}

static void send_forward(const Huddle *huddle, uint32_t member, Errand errand) {
    Vec3 ahead = find_way_forward(huddle, member), round;
    if (find_way_round(huddle, member, ahead, &round))
        srt_huddle_send(huddle, member, errand, QUERY_OPENING, round);
    else
        srt_huddle_send(huddle, member, errand, QUERY_BOUND, ahead);
}

static bool has_room_ahead(const Huddle *huddle, uint32_t member) {
    Vec3 ahead = find_way_forward(huddle, member);
    return line_depth(&huddle->squad->line, huddle->slots[member]) >
               huddle->squad->line.neutral + 2 * huddle->settings->slack &&
           (!huddle->zone || huddle->zone->binding < 1 || region_holds(&huddle->zone->region, ahead));
}

// Back go the uncovered and the foremost; forward the rearmost. The last who can cover stays, if another can go.
static uint32_t pick_movers(const Huddle *huddle) {
    uint64_t keys[MOST_COMRADES];
    uint32_t count = 0, free = 0, coverers = 0, picked = 0;
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        free += srt_huddle_is_free(huddle, i);
        coverers += can_cover(huddle, i);
        if (!srt_huddle_is_free(huddle, i) || (!retreats(huddle) && !has_room_ahead(huddle, i)))
            continue;
        double depth = line_depth(&huddle->squad->line, huddle->slots[i]);
        keys[count++] = sort_key(
            (float)(retreats(huddle) ? depth - (srt_huddle_is_covered(huddle, i) ? 0 : UNCOVERED_FIRST) : -depth), i);
    }
    srt_sort_keys(keys, count);
    for (uint32_t rank = 0; rank < count && picked < MAX(free / 2, 1U); rank++) {
        uint32_t member = sort_key_index(keys[rank]);
        if (can_cover(huddle, member) && coverers == 1 && free > 1 && rank + 1 < count)
            continue;
        coverers -= can_cover(huddle, member);
        huddle->squad->comrades[member].moves = true;
        picked++;
    }
    return picked;
}

static void send_movers(const Huddle *huddle, bool covered) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        if (!huddle->squad->comrades[i].moves || !srt_huddle_is_free(huddle, i))
            continue;
        if (covered)
            srt_fighter_give_role(huddle->combat, huddle->fighters[i], SORTIE_ROLE_MOVER);
        if (retreats(huddle))
            srt_huddle_send(huddle, i, covered ? ERRAND_BOUND : ERRAND_RUN, QUERY_FALL_BACK, find_way_back(huddle, i));
        else
            send_forward(huddle, i, covered ? ERRAND_BOUND : ERRAND_RUN);
    }
    enter_phase(huddle, BOUND_MOVING);
}

static bool give_cover(const Huddle *huddle) {
    bool anyone = false;
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        if (huddle->squad->comrades[i].moves || !can_cover(huddle, i))
            continue;
        srt_fighter_give_role(huddle->combat, huddle->fighters[i], SORTIE_ROLE_COVERER);
        huddle->fighters[i]->order.suppresses = anyone = true;
    }
    return anyone;
}

static bool is_fire_under_way(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        const Fighter *fighter = huddle->fighters[i];
        const sortie_type *type = &fighter->type;
        double lasting =
            fighter->gun.rounds * (type->burst_pause + (type->burst - 1.0) * type->shot_interval) / type->burst;
        if (fighter->order.role == SORTIE_ROLE_COVERER && fighter->gun.token &&
            huddle->now - fighter->gun.fired_at < FIRING_TIME && fighter->stand.reached && lasting >= COVERING_TIME)
            return true;
    }
    return false;
}

// With nobody who could cover it, a move is a plain run.
static void start_bound(const Huddle *huddle) {
    if (pick_movers(huddle) == 0)
        return;
    if (give_cover(huddle))
        enter_phase(huddle, BOUND_PREPARING);
    else
        send_movers(huddle, false);
}

static void prepare_bound(const Huddle *huddle) {
    give_cover(huddle);
    if (is_fire_under_way(huddle))
        send_movers(huddle, true);
    else if (huddle->now - huddle->squad->phase_at > PREPARING_TIME && retreats(huddle))
        send_movers(huddle, false);
    else if (huddle->now - huddle->squad->phase_at > PREPARING_TIME)
        srt_huddle_end_bound(huddle);
}

static void watch_bound(const Huddle *huddle) {
    Squad *squad = huddle->squad;
    bool under_way = false, moved = false;
    for (uint32_t i = 0; i < squad->count; i++) {
        const Fighter *fighter = huddle->fighters[i];
        under_way |= squad->comrades[i].moves && fighter->order.errand != ERRAND_NONE;
        moved |= squad->comrades[i].moves && fighter->stalled_at < squad->phase_at;
    }
    if (under_way && huddle->now - squad->phase_at < MOVING_TIME)
        return;
    squad->failures = moved ? 0 : squad->failures + 1;
    if (squad->failures >= MOST_FAILURES && retreats(huddle))
        squad->blocked_at = huddle->now;
    srt_huddle_end_bound(huddle);
}

void srt_huddle_recall_flankers(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        Fighter *fighter = huddle->fighters[i];
        if (huddle->obeys[i] && fighter->order.role == SORTIE_ROLE_FLANKER && fighter->order.errand == ERRAND_NONE &&
            (huddle->now - fighter->order.given_at > FLANKING_TIME || !huddle->squad->comrades[i].has_ghost))
            srt_fighter_cast(huddle->combat, fighter, SORTIE_ROLE_HOLDER, QUERY_LINE)->keeps_formation = true;
    }
}

// The member in the outer lane on that side, while at least two stay in the line.
static uint32_t find_flanker(const Huddle *huddle, double side) {
    const Squad *squad = huddle->squad;
    uint32_t found = MOST_COMRADES, staying = 0;
    for (uint32_t i = 0; i < squad->count; i++) {
        staying += huddle->obeys[i] && huddle->fighters[i]->order.role != SORTIE_ROLE_FLANKER;
        if (srt_huddle_is_free(huddle, i) && huddle->fighters[i]->type.flanks &&
            squad->comrades[i].lane == (side < 0 ? 0 : squad->lane_count - 1))
            found = i;
    }
    return staying > 2 ? found : MOST_COMRADES;
}

static void send_flanker(const Huddle *huddle) {
    Squad *squad = huddle->squad;
    const Frontline *line = &squad->line;
    double side = squad->flank_tries % 2 ? 1 : -1;
    uint32_t member = find_flanker(huddle, side);
    Flank flank = {.point = line_point(line, line->rear * FLANK_DEPTH, side * (line->enemy_width / 2 + FLANK_WIDTH),
                                       line->origin.y),
                   .target = line->origin,
                   .vector = vec2_of(vec3_subtract(huddle->centre, line->origin))};
    bool is_allowed = !huddle->zone || huddle->zone->binding < 1 || region_holds(&huddle->zone->region, flank.point);
    sortie_outcome outcome = member < MOST_COMRADES && is_allowed
                                 ? srt_fighter_flank(huddle->combat, huddle->fighters[member], &flank)
                                 : SORTIE_UNREACHABLE;
    if (outcome == SORTIE_PENDING)
        return;
    squad->flank_tries++;
    squad->flanked_at = huddle->now;
    if (outcome == SORTIE_COMPLETE)
        squad->comrades[member] =
            (Comrade){squad->comrades[member].id,     squad->comrades[member].lane, .has_ghost = true,
                      .ghost = huddle->slots[member], .ghost_origin = line->origin, .ghost_direction = line->direction};
}

static bool is_close_enough(const Huddle *huddle) {
    const Frontline *line = &huddle->squad->line;
    return huddle->squad->failures >= MOST_FAILURES ||
           line_depth(line, huddle->centre) < line->neutral + huddle->settings->bound_length;
}

void srt_huddle_leapfrog(Huddle *huddle) {
    Squad *squad = huddle->squad;
    bool flank_is_on = false;
    for (uint32_t i = 0; i < squad->count; i++)
        flank_is_on |= huddle->fighters[i]->order.errand == ERRAND_FLANK;
    for (uint32_t i = 0; i < squad->count; i++)
        if (srt_huddle_is_free(huddle, i)) {
            srt_huddle_post_in_line(huddle, i);
            huddle->fighters[i]->order.suppresses =
                flank_is_on || huddle->fighters[i]->order.role == SORTIE_ROLE_COVERER;
        }
    double pause = squad->failures >= MOST_FAILURES ? MOVING_TIME : PAUSE;
    if (squad->phase == BOUND_PREPARING)
        prepare_bound(huddle);
    else if (squad->phase == BOUND_MOVING)
        watch_bound(huddle);
    else if (!retreats(huddle) && is_close_enough(huddle) && huddle->now - squad->flanked_at > FLANK_INTERVAL)
        send_flanker(huddle);
    else if (huddle->now - squad->phase_at > pause)
        start_bound(huddle);
}
