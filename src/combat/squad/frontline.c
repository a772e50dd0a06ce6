// The frontline and its lanes. Every place in the squad hangs on it, so it must not move unless it has to.
#include "combat/combat.h"

#include "base/sort.h"

static const double HASTE = 3;        // how much faster big changes are followed, and how much bigger one is that snaps
static const double STILL_RADIUS = 2; // metres within which the enemy's centre counts as still
static const double STILL_TURN_RATE = 0.3; // degrees a second: the squad's own moves are no reason to turn faster
static const double SETTLING_TIME = 1;     // seconds after a player's sprint
static const double MOST_BEND = 75;        // degrees by which home may turn the line
static const double HOME_GRIP = 0.25;      // the share of its pull within which home alone sets the direction
static const double LANE_GAIN = 3;         // metres that new lanes must save in all
static const double GHOST_REACH = 2;       // times a big change: how far the line moves before a ghost goes

static Vec2 turned(Vec2 direction, double angle) {
    Vec2 turn = vec2_at_angle(angle);
    return vec2_normalise(vec2_add(vec2_scale(direction, turn.x), vec2_scale(vec2_left(direction), turn.z)));
}

static double angle_between(Vec2 from, Vec2 to) {
    return srt_atan2(vec2_cross(from, to), vec2_dot(from, to));
}

// The share of a change that the line takes up now.
static double follow(const Huddle *huddle, double change, double big, double seconds) {
    double window = huddle->settings->window / (change > big ? HASTE : 1);
    return change > HASTE * big ? 1 : seconds / (window + seconds);
}

static Vec2 find_direction(const Huddle *huddle, Vec3 enemy) {
    Vec2 direction = direction_between(huddle->centre, enemy);
    if (vec2_length(direction) == 0)
        return (Vec2){1, 0};
    if (!huddle->home || huddle->squad->manoeuvre != SORTIE_MANOEUVRE_RETREAT)
        return direction;
    double pull = huddle->settings->home_pull,
           distance = sortie_region_get_distance(&huddle->home->region, huddle->centre);
    double weight = distance >= pull ? 0 : MIN((pull - distance) / ((1 - HOME_GRIP) * pull), 1.0);
    double bend = angle_between(
        direction, direction_between(vec3_lerp(huddle->centre, huddle->home->region.centre, weight), enemy));
    return turned(direction, CLAMP(bend, -radians(MOST_BEND), radians(MOST_BEND)));
}

static void steer(const Huddle *huddle, Vec3 enemy, double seconds) {
    Frontline *line = &huddle->squad->line;
    Vec2 wanted = find_direction(huddle, enemy);
    if (!line->exists) {
        *line = (Frontline){.origin = enemy, .direction = wanted, .still_at = enemy, .still_since = NEVER};
        return;
    }
    if (vec3_distance(enemy, line->still_at) > STILL_RADIUS) {
        line->still_at = enemy;
        line->still_since = huddle->now;
    }
    line->origin = vec3_lerp(line->origin, enemy,
                             follow(huddle, vec3_distance(line->origin, enemy), huddle->settings->big_shift, seconds));
    double angle = angle_between(line->direction, wanted),
           share = follow(huddle, degrees(fabs(angle)), huddle->settings->big_turn, seconds);
    bool is_bending_home = huddle->home && huddle->squad->manoeuvre == SORTIE_MANOEUVRE_RETREAT;
    bool is_still = huddle->now - line->still_since >= huddle->settings->window;
    double most = is_still && !is_bending_home ? radians(STILL_TURN_RATE) * seconds : PI;
    line->direction = turned(line->direction, CLAMP(angle * share, -most, most));
}

static bool is_in_far_mode(const Huddle *huddle) {
    uint32_t staying = 0;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        staying += huddle->fighters[i]->stays_put;
    return 2 * staying > huddle->squad->count;
}

static void measure(const Huddle *huddle, double seconds) {
    Squad *squad = huddle->squad;
    Frontline *line = &squad->line;
    double front = -INFINITY, rear = INFINITY, reach = 0, foremost = INFINITY;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++) {
        if (!foe->in_front)
            continue;
        front = MAX(front, line_depth(line, foe->news.position));
        rear = MIN(rear, line_depth(line, foe->news.position));
        reach = MAX(reach, fabs(line_across(line, foe->news.position)));
    }
    for (uint32_t i = 0; i < squad->count; i++)
        foremost = huddle->in_line[i] ? MIN(foremost, line_depth(line, huddle->slots[i])) : foremost;
    double share = line->exists ? follow(huddle, fabs(front - line->front), huddle->settings->big_shift, seconds) : 1;
    line->front += (front - line->front) * share;
    line->rear += (rear - huddle->settings->enemy_depth - line->rear) * share;
    line->enemy_width += (2 * reach - line->enemy_width) * share;
    line->far_mode = is_in_far_mode(huddle);
    line->neutral =
        line->far_mode && !isinf(foremost) ? MAX(foremost, line->front) : line->front + huddle->settings->neutral_depth;
    line->exists = true;
}

double srt_lane_middle(const Squad *squad, uint32_t lane) {
    return squad->line.width * ((lane + 0.5) / MAX(squad->lane_count, 1U) - 0.5);
}

// Taking the members from left to right gives the least movement in all.
static void deal_lanes(const Huddle *huddle) {
    Squad *squad = huddle->squad;
    uint64_t keys[MOST_COMRADES];
    uint32_t count = 0, used = 0;
    for (uint32_t i = 0; i < squad->count; i++)
        if (huddle->in_line[i])
            keys[count++] = sort_key((float)line_across(&squad->line, huddle->slots[i]), i);
    srt_sort_keys(keys, count);
    squad->lane_count = count;
    squad->line.width = MAX(squad->line.enemy_width, (double)count * huddle->settings->lane_width);
    double gain = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t held = squad->comrades[sort_key_index(keys[lane])].lane;
        double across = sort_key_value(keys[lane]);
        gain += fabs(across - srt_lane_middle(squad, held)) - fabs(across - srt_lane_middle(squad, lane));
        used |= 1U << held;
    }
    for (uint32_t lane = 0; lane < count && (gain > LANE_GAIN || used != (1U << count) - 1); lane++)
        squad->comrades[sort_key_index(keys[lane])].lane = lane;
}

static void lay_ghosts_to_rest(const Huddle *huddle) {
    const Frontline *line = &huddle->squad->line;
    for (Comrade *comrade = huddle->squad->comrades; comrade < huddle->squad->comrades + huddle->squad->count;
         comrade++)
        comrade->has_ghost =
            comrade->has_ghost &&
            vec3_distance(comrade->ghost_origin, line->origin) < GHOST_REACH * huddle->settings->big_shift &&
            degrees(fabs(angle_between(comrade->ghost_direction, line->direction))) <
                GHOST_REACH * huddle->settings->big_turn;
}

void srt_huddle_move_line(Huddle *huddle, double seconds) {
    Squad *squad = huddle->squad;
    squad->line.exists &= huddle->foe_count > 0;
    if (huddle->foe_count == 0 || (squad->line.exists && huddle->now - squad->sprinted_at < SETTLING_TIME))
        return;
    srt_huddle_find_front(huddle);
    Vec3 enemy = {0, 0, 0};
    double count = 0;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++)
        if (foe->in_front)
            enemy = vec3_lerp(enemy, foe->news.position, 1 / ++count);
    steer(huddle, enemy, seconds);
    measure(huddle, seconds);
    deal_lanes(huddle);
    lay_ghosts_to_rest(huddle);
}
