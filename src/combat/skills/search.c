// Searching, for the player's sake: a searcher keeps its line of motion, so that it can be predicted and slipped past.
#include "combat/combat.h"

#include "path/walk.h"

static const double POINT_TOLERANCE = 1.2;
static const double REVERSAL = -0.35; // the cosine of the least turn that counts as one
static const double MOVING_SPEED = 0.5;
static const double DETOUR_AHEAD = 5, DETOUR_RADIUS = 3.5, DETOUR_TURN = 0.6; // metres, and a cosine
static const double PEEK_TIME = 1.2, PAUSE_TIME = 2;                          // seconds
static const double CLOSE_PAIR = 2.8, LOOSE_PAIR = 4.5, PAIRING_RANGE = 15;   // metres between partners
static const double HANGING_BACK = 0.55; // the share of its pace while it waits for one

static bool wants_to_search(const Self *self) {
    return self->fighter->alert == SORTIE_ALERT_SEARCH;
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
    if (detour->post || !hides || vec2_dot(in, heading) < DETOUR_TURN || vec2_dot(in, out) < 0)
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

// Rather than turn round too soon after the last time, it stands and looks about.
static void set_out(Self *self, Vec3 point) {
    Beat *beat = &self->fighter->beat;
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    Stretch leg = srt_stretch_find(self->crowd, terrain, crowd_place(self->crowd, self->agent),
                                   srt_terrain_locate_near(terrain, point));
    bool reverses = vec2_dot(leg.leaving, beat->heading) < REVERSAL;
    if (!leg.arrives || (reverses && self->now - beat->reversed_at < self->rules->turn_interval)) {
        sortie_behaviour *wait =
            srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, shifted(self->position, self->agent->facing, 1));
        wait->seconds = (float)PAUSE_TIME;
        wait->scans = true;
        beat->loop = 0;
        return;
    }
    beat->reversed_at = reverses ? self->now : beat->reversed_at;
    beat->heading = leg.leaving;
    srt_self_leave_post(self);
    push_walk(self, point, POINT_TOLERANCE);
}

// Its phase is 1 while it is on its way to the loop's next point.
static void walk_loop(Self *self) {
    Beat *beat = &self->fighter->beat;
    Plan *plan = &self->fighter->plan;
    if (self_is_free(self) && plan->phase == 1)
        srt_loops_pass_point(self);
    const Loop *loop = srt_loops_find(self->combat, self->fighter);
    if (!loop)
        return;
    Vec3 point = loop->points[beat->next % loop->count];
    bool is_due = floor_to_int(self->now) != floor_to_int(self->now - self->crowd->seconds);
    if (self_is_free(self)) {
        set_out(self, point);
        plan->phase = beat->loop != 0;
    } else if (plan->depth == 1 && is_due && self->rules->detour_interval > 0 &&
               self->now - beat->detoured_at > self->rules->detour_interval) {
        look_for_detour(self, point);
    }
    plan->frames[0].behaviour.pace = find_pace(self);
}

static void search(Self *self) {
    Fighter *fighter = self->fighter;
    if (vec2_length(self->agent->velocity) > MOVING_SPEED)
        fighter->beat.heading = vec2_normalise(self->agent->velocity);
    if (!srt_loops_find(self->combat, fighter)) {
        fighter->plan.phase = 0;
        srt_self_stand_guard(self);
        return;
    }
    if (fighter->plan.phase == 0)
        self_clear(self);
    walk_loop(self);
}

const Skill srt_skill_search = {"search", SORTIE_PRIORITY_SEARCH, wants_to_search, search};
