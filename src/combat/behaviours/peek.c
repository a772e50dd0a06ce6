// One turn at a post: keep down until there is a token or it is time for a glance, come out, fire, and go back.
#include "combat/behaviours/behaviour.h"

enum { PEEK_HIDING, PEEK_RISING, PEEK_OUT };
static const double STEP_TOLERANCE = 0.1;
static const double LEAST_HIDING = 0.4; // seconds, so that it is not seen to bob
static const double IDLE_HURRY = 0.4;   // glances come this much sooner while nobody has news of the target

static sortie_opening find_opening(const Self *self) {
    return srt_cover_verdict(&self->tactics->cover, self->seeker, self->seeker->hold.post.id).opening;
}

static bool is_time_to_glance(const Self *self, const Frame *frame) {
    double interval = self->settings->glance_interval * (0.5 + srt_self_chance(self, (uint64_t)(frame->since * 1000)));
    bool lacks_news = self->now - self->target->known_at > self->settings->peek_time;
    return self->now - frame->since > interval * (lacks_news ? IDLE_HURRY : 1);
}

// One who is seen as it is has nothing to hide behind, and need not wait.
static sortie_outcome hide(Self *self, Frame *frame) {
    const Fighter *fighter = self->fighter;
    bool in_the_open = !fighter->type.takes_cover || (self->target->visible && !srt_self_is_in_cover(self));
    bool can_fire = find_opening(self) != SORTIE_OPENING_NONE || self->target->visible;
    srt_self_head_for(self, self_post(self), STEP_TOLERANCE, false);
    self->stance =
        in_the_open && (fighter->gun.token || !fighter->type.takes_cover) ? SORTIE_STANDING : SORTIE_CROUCHING;
    self->trigger = !can_fire ? TRIGGER_OFF : in_the_open ? TRIGGER_PULLED : TRIGGER_READY;
    // With rounds to spare for its next turn, one who waits is better off reloading.
    if (!fighter->gun.token && !fighter->order.suppresses && !in_the_open &&
        2 * fighter->gun.rounds < fighter->type.magazine)
        return SORTIE_BLOCKED;
    bool has_rested = in_the_open || self->now - frame->since >= LEAST_HIDING;
    if (has_rested && (fighter->gun.token || is_time_to_glance(self, frame)))
        frame_enter(frame, PEEK_RISING, self->now);
    return SORTIE_PENDING;
}

static Firing find_firing(const Self *self) {
    Figure figure = srt_posts_figure(self->tactics, self->agent->settings.terrain);
    Firing firing = srt_post_firing(&figure, &self->seeker->hold.post, find_opening(self));
    sortie_region region = srt_self_region(self);
    return region_holds(&region, firing.feet) ? firing
                                              : srt_post_firing(&figure, &self->seeker->hold.post, SORTIE_OPENING_TOP);
}

static sortie_outcome rise(Self *self, Frame *frame) {
    self->stance = self->fighter->stance;
    self->trigger = TRIGGER_READY;
    sortie_action peek = {.kind = SORTIE_ACTION_PEEK, .from = self_post(self), .to = find_firing(self).feet};
    if (!srt_self_is_in_cover(self) || srt_self_offer(self, peek))
        frame_enter(frame, PEEK_OUT, self->now);
    return SORTIE_PENDING;
}

static sortie_outcome stay_out(Self *self, const Frame *frame) {
    const Fighter *fighter = self->fighter;
    Firing firing = find_firing(self);
    srt_self_head_for(self, firing.feet, STEP_TOLERANCE, false);
    // A crouched body looks from a little above its muzzle, and fires only where that line is clear too.
    self->stance = firing.crouched ? SORTIE_CROUCHING : SORTIE_STANDING;
    self->trigger = TRIGGER_PULLED;
    if (find_opening(self) == SORTIE_OPENING_LEAN)
        self->lean = self->seeker->hold.post.facing;
    double busy_at =
        MAX(frame->since, fighter->gun.token ? MAX(fighter->gun.fired_at, fighter->gun.token_since) : NEVER);
    double patience = self->settings->peek_time + (fighter->gun.token ? fighter->type.burst_pause : 0);
    return self->now - busy_at > patience ? SORTIE_COMPLETE : SORTIE_PENDING;
}

sortie_outcome srt_behave_peek_and_fire(Self *self, Frame *frame) {
    if (!self->target || !self_has_post(self) || srt_self_must_reload(self)) {
        self->stance = self->fighter->stance;
        return SORTIE_BLOCKED;
    }
    sortie_outcome outcome = frame->phase == PEEK_HIDING   ? hide(self, frame)
                             : frame->phase == PEEK_RISING ? rise(self, frame)
                                                           : stay_out(self, frame);
    self_look_at(self, sighting_threat(self->target));
    return outcome;
}
