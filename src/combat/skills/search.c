// Searching, for the player's sake: a searcher keeps its line of motion, so that it can be predicted and slipped past.
#include "combat/combat.h"

#include "path/walk.h"

enum { SEARCH_OFF_LOOP, SEARCH_ON_LEG, SEARCH_BETWEEN_LEGS };
enum { TURNING_STRIDES = 4 }; // after a reversal, within which even a right angle would be another
static const double POINT_TOLERANCE = 1.2;
static const double REVERSAL = -0.35;                       // the cosine of the least turn that counts as one
static const double STRIDE = 0.3;                           // metres
static const double EASY_TURN = -0.15;                      // and of the greatest that leaves room for error
static const double SWINGS[] = {20, -20, 40, -40, 55, -55}; // degrees
static const double SWING_LENGTH = 3.5;
static const double MOVING_SPEED = 0.5;
static const double DETOUR_AHEAD = 5, DETOUR_RADIUS = 3.5, DETOUR_TURN = 0.6; // metres, and a cosine
static const double PEEK_TIME = 1.2, PAUSE_TIME = 2;                          // seconds
static const double CLOSE_PAIR = 2.8, LOOSE_PAIR = 4.5, PAIRING_RANGE = 15;   // metres between partners
static const double HANGING_BACK = 0.55; // the share of its pace while it waits for one

static bool wants_to_search(const Self *self) {
    return self->fighter->alert == SORTIE_ALERT_SEARCH;
}

// Two corners close together make a reversal as much as one turn does.
static bool turns_from(const Beat *beat, uint32_t strides, Vec2 direction, double cosine) {
    for (uint32_t i = 0; i < strides; i++)
        if (vec2_dot(direction, beat->strides[i]) < cosine)
            return true;
    return false;
}

static bool is_reversal(const Beat *beat, Vec2 direction) {
    return turns_from(beat, beat->strides_since_turn, direction, REVERSAL);
}

static bool may_turn_round(const Self *self) {
    return self->now - self->fighter->beat.reversed_at >= self->rules->turn_interval;
}

bool srt_self_may_head(const Self *self, Vec2 direction) {
    const Beat *beat = &self->fighter->beat;
    double sharpest = beat->strides_since_turn < TURNING_STRIDES ? 0 : REVERSAL;
    return may_turn_round(self) || !turns_from(beat, beat->strides_since_turn, direction, sharpest);
}

static void note_stride(Self *self, Vec2 direction) {
    Beat *beat = &self->fighter->beat;
    bool turns_again = is_reversal(beat, direction);
    if (turns_again && !may_turn_round(self))
        return; // a stumble, which it will not follow up
    if (turns_from(beat, BEAT_STRIDES, direction, REVERSAL))
        beat->reversed_at = self->now;
    beat->strides_since_turn = turns_again ? 1 : MIN(beat->strides_since_turn + 1, (uint32_t)BEAT_STRIDES);
    memmove(beat->strides + 1, beat->strides, sizeof beat->strides - sizeof *beat->strides);
    beat->strides[0] = direction;
}

// It goes by where its feet have been, whether a loop, a bend in the path or a jostle took them there.
static void follow_feet(Self *self) {
    Beat *beat = &self->fighter->beat;
    if (self->fighter->plan.since == self->now) {
        memset(beat->strides, 0, sizeof beat->strides);
        beat->strode_from = self->position;
    }
    if (vec2_distance(vec2_of(beat->strode_from), vec2_of(self->position)) < STRIDE)
        return;
    note_stride(self, direction_between(beat->strode_from, self->position));
    beat->strode_from = self->position;
}

// It slows for a partner who is catching up, and for anyone whom it is about to tread on.
static float find_pace(const Self *self) {
    const Beat *beat = &self->fighter->beat;
    for (RosterWalk walk = srt_roster_walk(&self->tactics->roster, self->position, PAIRING_RANGE);
         srt_roster_next(&walk);) {
        const Fighter *other = combat_fighter(self->combat, walk.presence->id);
        if (!other || other == self->fighter || !other->beat.loop || vec2_dot(other->beat.heading, beat->heading) < 0)
            continue;
        double distance = vec3_distance(self->position, walk.presence->position);
        Vec2 shared = vec2_add(beat->heading, other->beat.heading);
        bool is_ahead = vec2_dot(direction_between(self->position, walk.presence->position), shared) > 0;
        if (is_ahead && distance < CLOSE_PAIR)
            return (float)(self->settings->walking_pace * HANGING_BACK * distance / CLOSE_PAIR);
        if (!is_ahead && distance > LOOSE_PAIR && other->beat.loop == beat->loop)
            return (float)(self->settings->walking_pace * HANGING_BACK);
    }
    return self->settings->walking_pace;
}

static void push_walk(Self *self, Vec3 position, double tolerance) {
    sortie_behaviour *move = srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, position);
    move->tolerance = (float)tolerance;
    move->pass_through = move->scans = true;
    move->pace = self->settings->walking_pace;
}

typedef struct Detour {
    const Self *self;
    const Terrain *terrain;
    Place from, onward;
    const Post *post;
} Detour;

// Worth a look if it is hidden from here or overlooks a drop, and lies on the way with no sharp turn.
static void consider_post(void *user, const Post *post) {
    Detour *detour = user;
    Vec2 heading = detour->self->fighter->beat.heading;
    Vec3 position = post->location.position;
    Vec2 in = direction_between(detour->from.position, position),
         out = direction_between(position, detour->onward.position);
    bool hides =
        post->kind == SORTIE_POST_PERCH || (post->kind == SORTIE_POST_COVER && vec2_dot(post->facing, heading) < 0);
    if (detour->post || !hides || vec2_dot(in, heading) < DETOUR_TURN || vec2_dot(in, out) < 0 ||
        turns_from(&detour->self->fighter->beat, BEAT_STRIDES, in, EASY_TURN))
        return;
    Place place = srt_post_place(detour->terrain->map, post);
    Stretch there = srt_stretch_find(detour->self->crowd, detour->terrain, detour->from, place);
    if (there.arrives && vec2_dot(there.leaving, heading) > 0 && vec2_dot(there.arriving, out) > 0 &&
        !srt_walk_to(detour->terrain->costs, place, detour->onward, NULL).blocked)
        detour->post = post;
}

static void look_for_detour(Self *self, Vec3 point) {
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    Detour detour = {self, terrain, crowd_place(self->crowd, self->agent), .post = NULL};
    Stretch leg = srt_stretch_find(self->crowd, terrain, detour.from, srt_terrain_locate_near(terrain, point));
    if (leg.length < 2 * DETOUR_AHEAD)
        return;
    Vec3 ahead = srt_path_point_at(terrain->searches[0], DETOUR_AHEAD, point);
    detour.onward = srt_terrain_locate_near(terrain, srt_path_point_at(terrain->searches[0], 2 * DETOUR_AHEAD, point));
    srt_posts_request(self->tactics, self->agent->settings.terrain, ahead, DETOUR_RADIUS);
    if (detour.onward.face.tile)
        srt_posts_visit_near(self->tactics, self->agent->settings.terrain, ahead, DETOUR_RADIUS, consider_post,
                             &detour);
    if (!detour.post)
        return;
    self->fighter->beat.detoured_at = self->now;
    Vec3 position = detour.post->location.position;
    srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT,
                     shifted(raised(position, self->agent->settings.height / 2), detour.post->facing, 2))
        ->seconds = (float)PEEK_TIME;
    push_walk(self, position, POINT_TOLERANCE / 2);
}

static void look_about(Self *self, double seconds) {
    self_clear(self);
    srt_self_stop(self);
    sortie_behaviour *wait =
        srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, shifted(self->position, self->agent->facing, 1));
    wait->seconds = (float)seconds;
    wait->scans = true;
    self->fighter->plan.phase = SEARCH_BETWEEN_LEGS;
}

// It will ask for a loop afresh.
static void halt(Self *self) {
    look_about(self, PAUSE_TIME);
    self->fighter->beat.loop = 0;
}

// Takes a corner that is a little too sharp in two turns. False if there is no room for that.
static bool swing_wide(Self *self, Vec2 wanted) {
    const Beat *beat = &self->fighter->beat;
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    for (size_t i = 0; i < COUNT_OF(SWINGS); i++) {
        Vec2 turn = vec2_at_angle(radians(SWINGS[i]));
        Vec2 direction = vec2_add(vec2_scale(wanted, turn.x), vec2_scale(vec2_left(wanted), turn.z));
        Vec3 end = shifted(self->position, direction, SWING_LENGTH);
        if (turns_from(beat, beat->strides_since_turn, direction, EASY_TURN) || !srt_self_may_head(self, direction) ||
            srt_walk_ray(terrain->costs, crowd_place(self->crowd, self->agent), vec2_of(end), NULL).blocked)
            continue;
        push_walk(self, end, POINT_TOLERANCE);
        self->fighter->plan.phase = SEARCH_BETWEEN_LEGS;
        return true;
    }
    return false;
}

static void set_out(Self *self, Vec3 point) {
    Beat *beat = &self->fighter->beat;
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    Stretch leg = srt_stretch_find(self->crowd, terrain, crowd_place(self->crowd, self->agent),
                                   srt_terrain_locate_near(terrain, point));
    Vec2 first_step = direction_between(self->position, srt_path_point_at(terrain->searches[0], STRIDE, point));
    bool may_go = srt_self_may_head(self, leg.leaving) && srt_self_may_head(self, first_step);
    srt_self_leave_post(self);
    if (leg.arrives && (!may_go || is_reversal(beat, leg.leaving)) && swing_wide(self, leg.leaving))
        return;
    if (!leg.arrives || !may_go) {
        halt(self);
        return;
    }
    beat->heading = leg.leaving;
    push_walk(self, point, POINT_TOLERANCE);
    self->fighter->plan.phase = SEARCH_ON_LEG;
}

static void walk_loop(Self *self) {
    Beat *beat = &self->fighter->beat;
    Plan *plan = &self->fighter->plan;
    if (self_is_free(self) && self_take_failure(self, SORTIE_BEHAVIOUR_MOVE_TO))
        halt(self);
    else if (self_is_free(self) && plan->phase == SEARCH_ON_LEG)
        srt_loops_pass_point(self);
    else if (self->agent->goal.is_set && !srt_self_may_head(self, vec2_normalise(self->agent->velocity)))
        look_about(self, PEEK_TIME);
    const Loop *loop = srt_loops_find(self->combat, self->fighter);
    if (!loop)
        return;
    Vec3 point = loop->points[beat->next % loop->count];
    bool is_due = floor_to_int(self->now) != floor_to_int(self->now - self->crowd->seconds);
    if (self_is_free(self))
        set_out(self, point);
    else if (plan->phase == SEARCH_ON_LEG && plan->depth == 1 && is_due && self->rules->detour_interval > 0 &&
             self->now - beat->detoured_at > self->rules->detour_interval)
        look_for_detour(self, point);
    plan->frames[0].behaviour.pace = find_pace(self);
}

static void search(Self *self) {
    Fighter *fighter = self->fighter;
    if (vec2_length(self->agent->velocity) > MOVING_SPEED)
        fighter->beat.heading = vec2_normalise(self->agent->velocity);
    follow_feet(self);
    // Stepping out of another's way could turn it round as well, or take a guard from its post.
    self->stands_firm = fighter->order.role == SORTIE_ROLE_SEARCHER ? !may_turn_round(self) : fighter->stand.reached;
    if (!srt_loops_find(self->combat, fighter)) {
        fighter->plan.phase = SEARCH_OFF_LOOP;
        srt_self_stand_guard(self);
        return;
    }
    if (fighter->plan.phase == SEARCH_OFF_LOOP)
        self_clear(self);
    walk_loop(self);
}

const Skill srt_skill_search = {"search", SORTIE_PRIORITY_SEARCH, wants_to_search, search};
