// Aiming, firing and throwing. Behaviours only pull the trigger: every shot is checked here.
#include "combat/combat.h"

enum { ARC_SEGMENTS = 8 };
static const double ARC_HEIGHTS[] = {0.12, 0.25, 0.45}; // as shares of the distance
static const double LANDING_HEIGHT = 0.3;               // metres, so that the ground does not stop the last segment
static const double MOVING_SPEED = 0.5, MOVING_ACCURACY = 0.5;
static const double RETRY_TIME = 0.1; // seconds, after a line was found blocked

static void track_target(Self *self) {
    Gun *gun = &self->fighter->gun;
    const Sighting *target = self->target;
    if (!target || !target->visible)
        return;
    bool was_hidden = self->now - gun->tracked_at > self->settings->peek_time;
    if (gun->tracked != target->actor ||
        (was_hidden && vec3_distance(target->position, gun->tracked_position) > self->rules->ramp_reset))
        gun->tracked_since = self->now;
    gun->tracked = target->actor;
    gun->tracked_position = target->position;
    gun->tracked_at = self->now;
}

double srt_self_accuracy(const Self *self) {
    const sortie_type *type = &self->fighter->type;
    const Gun *gun = &self->fighter->gun;
    double floor = MIN(self->rules->accuracy_floor, type->accuracy);
    if (!self->target || !self->target->visible || gun->tracked != self->target->actor)
        return floor;
    double remoteness = self_target_distance(self) / MAX(type->most_range, 1.0F);
    double ramp_time = self->rules->ramp_time * remoteness, watched = self->now - gun->tracked_since;
    double ramp = watched < ramp_time ? watched / ramp_time : 1;
    double steadiness =
        (vec2_length(self->agent->velocity) > MOVING_SPEED ? MOVING_ACCURACY : 1) *
        (self->now - self->fighter->harmed_at < self->settings->peek_time ? self->settings->pinned_accuracy : 1);
    return floor + (type->accuracy - floor) * ramp * steadiness / MAX(remoteness, 1.0);
}

bool srt_self_must_reload(const Self *self) {
    const Fighter *fighter = self->fighter;
    const Gun *gun = &fighter->gun;
    if (!fighter_has_gun(fighter) || gun->rounds > 0)
        return false;
    bool in_sight = self->target && self->target->visible;
    bool is_needed = in_sight && (gun->must_stay || self_target_distance(self) < self->rules->confront_distance);
    bool pressed = gun->token && (is_needed || fighter->order.role == SORTIE_ROLE_COVERER);
    return !pressed || 2 * gun->borrowed >= fighter->type.magazine;
}

static bool has_something_to_shoot(const Self *self) {
    const Fighter *fighter = self->fighter;
    const Sighting *target = self->target;
    if (!target || !fighter_has_gun(fighter) || fighter->order.holds_fire || srt_self_must_reload(self) ||
        fighter->action.kind == SORTIE_ACTION_RELOAD || self_target_distance(self) > fighter->type.reach)
        return false;
    double patience = fighter->order.suppresses ? self->settings->suppress_time : self->settings->peek_time;
    return target->visible || self->now - target->known_at < patience;
}

// Where it shows, allowing for the age of the last look; or over the cover that it went behind.
static Vec3 find_mark(const Self *self) {
    const Sighting *target = self->target;
    if (!target->visible)
        return chest_of(target->position, target->height, SORTIE_STANDING);
    return shifted(sighting_mark(target), target->velocity, self->now - target->known_at);
}

static Vec3 find_muzzle(const Self *self) {
    Figure figure = srt_posts_figure(self->tactics, self->agent->settings.terrain);
    return shifted(raised(self->position, self->stance == SORTIE_CROUCHING ? figure.chest : figure.muzzle), self->lean,
                   figure.lean);
}

static bool is_line_clear(Self *self, Vec3 from, Vec3 to) {
    Gun *gun = &self->fighter->gun;
    const Roster *roster = &self->tactics->roster;
    if (srt_roster_find_friend_in_line(roster, roster_get(roster, self->fighter->id), from, to,
                                       self->settings->friend_margin)) {
        gun->blocked_since = gun->blocked_since == NEVER ? self->now : gun->blocked_since;
        return false;
    }
    gun->blocked_since = NEVER;
    Casts *casts = &self->tactics->casts;
    uint64_t name = hash_combine(~self->fighter->id, gun->lines);
    CastAnswer answer = srt_cast_named(casts, name, from, to);
    if (answer == CAST_UNKNOWN && srt_casts_flush(casts))
        answer = srt_cast_named(casts, name, from, to);
    gun->lines += answer != CAST_UNKNOWN;
    if (answer == CAST_BLOCKED)
        gun->ready_at = self->now + RETRY_TIME;
    return answer == CAST_CLEAR;
}

static void fire(Self *self) {
    Fighter *fighter = self->fighter;
    Gun *gun = &fighter->gun;
    sortie_action shot = {.kind = SORTIE_ACTION_SHOOT,
                          .from = find_muzzle(self),
                          .to = find_mark(self),
                          .accuracy = (float)srt_self_accuracy(self),
                          .suppressing = !self->target->visible};
    if (!is_line_clear(self, shot.from, shot.to) || !srt_self_offer(self, shot))
        return;
    gun->burst_left = (gun->burst_left ? gun->burst_left : fighter->type.burst) - 1;
    gun->ready_at = self->now + (gun->burst_left ? fighter->type.shot_interval : fighter->type.burst_pause);
    gun->fired_at = self->now;
}

void srt_self_work_gun(Self *self) {
    Fighter *fighter = self->fighter;
    Gun *gun = &fighter->gun;
    track_target(self);
    gun->wants_token = self->trigger != TRIGGER_OFF && has_something_to_shoot(self);
    if (!gun->wants_token || self->trigger != TRIGGER_PULLED || !(self->target->visible || fighter->order.suppresses))
        return;
    self_look_at(self, find_mark(self));
    bool is_steady =
        self->stance == fighter->stance && self->now - fighter->stance_since >= self->settings->reaction_time;
    if (gun->token && is_steady && self->now >= gun->ready_at && fighter->action_state == ACTION_NONE)
        fire(self);
}

static Finding judge_arc(Casts *casts, const sortie_action *arc) {
    Finding finding = FINDING_YES;
    Vec3 from = arc->from;
    for (int segment = 1; segment <= ARC_SEGMENTS; segment++) {
        double along = (double)segment / ARC_SEGMENTS;
        Vec3 to = raised(vec3_lerp(arc->from, arc->to, along), 4 * arc->rise * along * (1 - along));
        CastAnswer answer = srt_cast_line(casts, from, to);
        if (answer == CAST_BLOCKED)
            return FINDING_NO;
        finding = answer == CAST_UNKNOWN ? FINDING_UNKNOWN : finding;
        from = to;
    }
    return finding;
}

Finding srt_self_find_arc(const Self *self, Vec3 feet, Vec3 to, sortie_action *throw_action) {
    Casts *casts = &self->tactics->casts;
    *throw_action = (sortie_action){.kind = SORTIE_ACTION_THROW,
                                    .from = raised(feet, self->agent->settings.height),
                                    .to = raised(to, LANDING_HEIGHT)};
    Finding finding = FINDING_NO;
    for (size_t i = 0; i < COUNT_OF(ARC_HEIGHTS) && finding == FINDING_NO; i++) {
        throw_action->rise = (float)(ARC_HEIGHTS[i] * vec3_distance(feet, to));
        do
            finding = judge_arc(casts, throw_action);
        while (finding == FINDING_UNKNOWN && srt_casts_flush(casts));
    }
    return finding;
}
