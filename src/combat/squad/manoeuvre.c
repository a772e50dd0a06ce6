// Choosing a manoeuvre; and seeking, forming up, holding and the last stand.
#include "combat/combat.h"

static const double FIELD_DEPTH = 120, FIELD_WIDTH = 200; // metres: the squad's own side of the line
static const double EXCUSE_TIME = 8;                      // seconds before one who could not get into place tries again
static const double BLOCKED_TIME = 8;                     // before a retreat that was blocked is tried again
static const double BREATHER = 1;                         // at a post, between moves
static const double USELESS_TIME = 6; // without a line of fire, before a member moves up to find one
static const double PATIENCE = 1.5;   // times as long as others, that it waits for a hidden enemy to move first
static const double SETTLING_TIME = 1;
static const double SAFE_MARGIN = 10;     // metres past its range, beyond which a member runs in the open
static const double RUNNING_STRIDE = 2.5; // bounds
static const double IN_THE_WAY = 0.5;     // the cosine of the widest angle between the enemy and home

static bool is_bound_tight(const Huddle *huddle) {
    return huddle->zone && huddle->zone->binding >= 1;
}

// Only a squad that presses may leave its zone.
static Vec3 keep_to_zone(const Huddle *huddle, Vec3 point) {
    bool may_leave =
        !huddle->zone || (huddle->squad->confidence > SORTIE_CONFIDENCE_NEUTRAL && !is_bound_tight(huddle));
    return may_leave ? point : srt_region_clamp(&huddle->zone->region, point);
}

static sortie_region find_own_side(const Huddle *huddle) {
    const Frontline *line = &huddle->squad->line;
    return (sortie_region){
        .form = SORTIE_REGION_BOX,
        .turn = (float)degrees(srt_atan2(-line->direction.z, line->direction.x)),
        .centre = line_point(line, line->neutral - huddle->settings->slack + FIELD_DEPTH / 2, 0, huddle->centre.y),
        .size = {FIELD_DEPTH, FIELD_WIDTH, FIELD_WIDTH}};
}

static Vec3 find_lane_spot(const Huddle *huddle, uint32_t member) {
    const Squad *squad = huddle->squad;
    const Frontline *line = &squad->line;
    double nearest = line->neutral + 1,
           furthest = MAX(line->front + huddle->fighters[member]->type.most_range - huddle->settings->slack, nearest);
    double depth = CLAMP(line_depth(line, huddle->slots[member]), nearest, line->far_mode ? INFINITY : furthest);
    return keep_to_zone(
        huddle, line_point(line, depth, srt_lane_middle(squad, squad->comrades[member].lane), huddle->slots[member].y));
}

// A region in which its post does not lie would send it off by itself, and moving it is the squad's business.
void srt_huddle_post_in_line(const Huddle *huddle, uint32_t member) {
    Order *order = &huddle->fighters[member]->order;
    sortie_region side = find_own_side(huddle);
    bool keeps_to_zone = huddle->zone && huddle->squad->confidence <= SORTIE_CONFIDENCE_NEUTRAL &&
                         region_holds(&huddle->zone->region, huddle->slots[member]);
    order->query = QUERY_LINE;
    order->has_point = order->keeps_formation = true;
    order->point = find_lane_spot(huddle, member);
    order->region = is_bound_tight(huddle) || keeps_to_zone      ? huddle->zone->region
                    : region_holds(&side, huddle->slots[member]) ? side
                                                                 : (sortie_region){0};
}

void srt_huddle_send(const Huddle *huddle, uint32_t member, Errand errand, StockQuery query, Vec3 point) {
    Order *order = &huddle->fighters[member]->order;
    order->errand = (uint8_t)errand;
    order->serial += errand != ERRAND_ADVANCE;
    order->query = (uint8_t)query;
    order->has_point = true;
    order->point = keep_to_zone(huddle, point);
    order->suppresses = false;
    if (errand == ERRAND_FORM_UP || huddle->squad->manoeuvre != SORTIE_MANOEUVRE_PRESS || huddle->zone)
        order->region = is_bound_tight(huddle) ? huddle->zone->region : (sortie_region){0};
}

bool srt_huddle_is_free(const Huddle *huddle, uint32_t member) {
    const Order *order = &huddle->fighters[member]->order;
    return huddle->obeys[member] && order->errand == ERRAND_NONE && order->role != SORTIE_ROLE_FLANKER;
}

static bool has_rested(const Huddle *huddle, uint32_t member) {
    const Stand *stand = &huddle->fighters[member]->stand;
    return stand->reached && huddle->now - stand->changed_at > BREATHER;
}

bool srt_huddle_is_covered(const Huddle *huddle, uint32_t member) {
    const Seeker *seeker = cover_seeker(&huddle->combat->tactics->cover, huddle->fighters[member]->id);
    return seeker && seeker->hold.needs & NEEDS_PROTECTION && seeker->hold.fault == SORTIE_REASON_NONE;
}

// Good cover is not given up lightly.
static bool is_out_of_place(const Huddle *huddle, uint32_t member) {
    const Frontline *line = &huddle->squad->line;
    Vec3 slot = huddle->slots[member];
    double depth = line_depth(line, slot),
           slack = huddle->settings->slack * (srt_huddle_is_covered(huddle, member) ? 2 : 1);
    if (vec3_distance(keep_to_zone(huddle, slot), slot) > slack)
        return !huddle->squad->leashed || huddle->squad->confidence < SORTIE_CONFIDENCE_NEUTRAL;
    bool may_close = !line->far_mode && huddle->squad->confidence >= SORTIE_CONFIDENCE_NEUTRAL &&
                     vec3_distance(find_lane_spot(huddle, member), slot) > slack;
    return (depth < line->neutral - slack && !huddle->faces_horde) ||
           fabs(line_across(line, slot)) > line->width / 2 + slack ||
           (may_close && depth > line->front + huddle->fighters[member]->type.most_range + slack);
}

static bool should_form_up(const Huddle *huddle, uint32_t member) {
    const Squad *squad = huddle->squad;
    return srt_huddle_is_free(huddle, member) && huddle->now >= squad->comrades[member].excused_until &&
           huddle->now - squad->sprinted_at > SETTLING_TIME && is_out_of_place(huddle, member);
}

// Far from the enemy it runs in long strides. Nearer, it goes from cover to cover. A lane that only a long detour
// leads to is not worth it, and the query finds nothing there.
static void form_up(const Huddle *huddle, uint32_t member) {
    const Fighter *fighter = huddle->fighters[member];
    Vec3 from = huddle->slots[member], spot = find_lane_spot(huddle, member);

    bool is_safe =
        line_depth(&huddle->squad->line, from) > huddle->squad->line.front + fighter->type.most_range + SAFE_MARGIN;
    double distance = vec3_distance(from, spot),
           stride = huddle->settings->bound_length * (is_safe ? RUNNING_STRIDE : 1);
    bool is_last = distance < stride + huddle->settings->bound_length;
    srt_huddle_send(huddle, member, ERRAND_FORM_UP, QUERY_FORM_UP,
                    is_last ? spot : vec3_lerp(from, spot, stride / distance));
    huddle->squad->comrades[member].excused_until = huddle->now + (is_last   ? EXCUSE_TIME
                                                                   : is_safe ? BREATHER
                                                                             : EXCUSE_TIME / 2);
}

// An enemy who comes on meanwhile may bring it into range early, and to run on would end in the enemy's lap.
static void stop_short(const Huddle *huddle, uint32_t member) {
    const Squad *squad = huddle->squad;
    const Fighter *fighter = huddle->fighters[member];
    Vec3 body = combat_position(huddle->combat, fighter);
    double depth = line_depth(&squad->line, body);
    if (fighter->order.errand == ERRAND_FORM_UP && fighter->order.query == QUERY_FORM_UP &&
        depth < squad->line.front + fighter->type.most_range + huddle->settings->slack &&
        line_depth(&squad->line, fighter->order.point) < depth - huddle->settings->bound_length)
        srt_huddle_send(huddle, member, ERRAND_FORM_UP, QUERY_LINE,
                        line_point(&squad->line, depth, srt_lane_middle(squad, squad->comrades[member].lane), body.y));
}

static bool may_close_in(const Huddle *huddle) {
    const Squad *squad = huddle->squad;
    return !squad->line.far_mode && squad->confidence >= SORTIE_CONFIDENCE_NEUTRAL &&
           vec3_distance(keep_to_zone(huddle, squad->line.origin), squad->line.origin) == 0;
}

static void hold(const Huddle *huddle) {
    const Frontline *line = &huddle->squad->line;
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        const Fighter *fighter = huddle->fighters[i];
        stop_short(huddle, i);
        if (!srt_huddle_is_free(huddle, i))
            continue;
        srt_huddle_post_in_line(huddle, i);
        bool is_useless = has_rested(huddle, i) &&
                          huddle->now - MAX(fighter->stand.could_fire_at, fighter->stalled_at) > USELESS_TIME;
        if (should_form_up(huddle, i) && (has_rested(huddle, i) || !fighter->stand.reached))
            form_up(huddle, i);
        else if (is_useless && may_close_in(huddle) &&
                 line_depth(line, huddle->slots[i]) > line->neutral + huddle->settings->bound_length)
            srt_huddle_send(huddle, i, ERRAND_ADVANCE, QUERY_LINE, huddle->slots[i]);
    }
}

// With walls in between a line means nothing, so all follow the way to the enemy, each from cover to cover.
void srt_huddle_seek(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        const Fighter *fighter = huddle->fighters[i];
        if (!srt_huddle_is_free(huddle, i))
            continue;
        srt_huddle_post_in_line(huddle, i);
        if ((has_rested(huddle, i) || !fighter->stand.reached) && huddle->now - fighter->stalled_at > USELESS_TIME)
            srt_huddle_send(huddle, i, ERRAND_ADVANCE, QUERY_LINE, huddle->slots[i]);
    }
}

static void make_last_stand(const Huddle *huddle) {
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        Order *order = &huddle->fighters[i]->order;
        if (!srt_huddle_is_free(huddle, i))
            continue;
        order->serial += order->query != QUERY_DEFEND;
        order->query = QUERY_DEFEND;
        order->region = huddle->home->region;
    }
}

static bool is_cut_off_from_home(const Huddle *huddle) {
    if (!huddle->home)
        return false;
    Vec3 home = huddle->home->region.centre, enemy = huddle->squad->line.origin;
    return !region_holds(&huddle->home->region, huddle->centre) &&
           vec3_distance(enemy, home) < vec3_distance(huddle->centre, home) &&
           vec2_dot(direction_between(huddle->centre, enemy), direction_between(huddle->centre, home)) > IN_THE_WAY;
}

// One that is worried only by its leash stops when it is back in its zone.
static sortie_manoeuvre choose_when_worried(const Huddle *huddle, bool in_contact) {
    const Squad *squad = huddle->squad;
    if (huddle->home &&
        (squad->manoeuvre == SORTIE_MANOEUVRE_LAST_STAND ||
         sortie_region_get_distance(&huddle->home->region, huddle->centre) < huddle->settings->bound_length))
        return SORTIE_MANOEUVRE_LAST_STAND;
    bool has_far_to_go = huddle->home || (huddle->zone && !region_holds(&huddle->zone->region, huddle->centre));
    return (in_contact || has_far_to_go) && huddle->now - squad->blocked_at > BLOCKED_TIME && !huddle->faces_horde
               ? SORTIE_MANOEUVRE_RETREAT
               : SORTIE_MANOEUVRE_NONE;
}

static sortie_manoeuvre choose(Huddle *huddle) {
    const Squad *squad = huddle->squad;
    if (!squad->line.exists)
        return SORTIE_MANOEUVRE_NONE;
    bool in_contact = huddle->now - squad->contact_at < huddle->rules->stale_time;
    sortie_manoeuvre special =
        squad->confidence < SORTIE_CONFIDENCE_NEUTRAL ? choose_when_worried(huddle, in_contact) : SORTIE_MANOEUVRE_NONE;
    bool is_eager = squad->confidence > SORTIE_CONFIDENCE_NEUTRAL ||
                    (squad->confidence == SORTIE_CONFIDENCE_NEUTRAL && is_cut_off_from_home(huddle));
    bool must_seek = huddle->now - squad->contact_at > PATIENCE * huddle->rules->stale_time && !huddle->faces_horde &&
                     may_close_in(huddle);
    special = special ? special : srt_huddle_choose_indoors(huddle, is_eager && may_close_in(huddle), must_seek);
    if (special || must_seek)
        return special ? special : SORTIE_MANOEUVRE_SEEK;
    if (is_eager && !squad->line.far_mode && !huddle->faces_horde && huddle->now - squad->sprinted_at > SETTLING_TIME)
        return SORTIE_MANOEUVRE_PRESS;
    for (uint32_t i = 0; i < squad->count; i++)
        if (huddle->fighters[i]->order.errand == ERRAND_FORM_UP || should_form_up(huddle, i))
            return SORTIE_MANOEUVRE_FORM_UP;
    return SORTIE_MANOEUVRE_HOLD;
}

// Those who were seeking stop where they meet the enemy, unless they are bound for cover. Flankers come back once the
// attack is off.
static void change_to(const Huddle *huddle, sortie_manoeuvre manoeuvre) {
    Squad *squad = huddle->squad;
    srt_huddle_end_bound(huddle);
    for (uint32_t i = 0; i < squad->count; i++) {
        Fighter *fighter = huddle->fighters[i];
        bool comes_back = fighter->order.role == SORTIE_ROLE_FLANKER &&
                          (manoeuvre == SORTIE_MANOEUVRE_RETREAT || manoeuvre == SORTIE_MANOEUVRE_LAST_STAND);
        bool stops = squad->manoeuvre == SORTIE_MANOEUVRE_SEEK && fighter->order.errand == ERRAND_ADVANCE &&
                     !srt_huddle_is_covered(huddle, i);
        if (huddle->obeys[i] && (comes_back || stops))
            srt_fighter_cast(huddle->combat, fighter, SORTIE_ROLE_HOLDER, QUERY_LINE)->keeps_formation = true;
    }
    squad->manoeuvre = manoeuvre;
    squad->manoeuvre_at = huddle->now;
    squad->failures = 0;
    srt_tactics_announce(huddle->combat->tactics, SORTIE_EVENT_MANOEUVRE_CHANGED, squad->comrades[0].id, 0,
                         huddle->centre);
}

void srt_huddle_manoeuvre(Huddle *huddle) {
    sortie_manoeuvre manoeuvre = choose(huddle);
    if (manoeuvre != huddle->squad->manoeuvre)
        change_to(huddle, manoeuvre);
    srt_huddle_recall_flankers(huddle);
    switch (manoeuvre) {
    case SORTIE_MANOEUVRE_NONE:
        break;
    case SORTIE_MANOEUVRE_SEEK:
        srt_huddle_seek(huddle);
        break;
    case SORTIE_MANOEUVRE_PRESS:
    case SORTIE_MANOEUVRE_RETREAT:
        srt_huddle_leapfrog(huddle);
        break;
    case SORTIE_MANOEUVRE_LAST_STAND:
        make_last_stand(huddle);
        break;
    case SORTIE_MANOEUVRE_HOLD_ROOM:
    case SORTIE_MANOEUVRE_STORM:
        srt_huddle_fight_indoors(huddle);
        break;
    default:
        hold(huddle);
    }
}
