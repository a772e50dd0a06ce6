// Going somewhere, going to a post, and waiting. A goal outlasts its move, so a fighter runs on while it thinks.
#include "combat/behaviours/behaviour.h"

#include "agent/stages.h"

enum { MOVE_STARTING, MOVE_GOING };
enum { COVER_CHOOSING, COVER_GOING, COVER_HELD_UP };
static const double SCAN_ANGLE = 55, SCAN_PERIOD = 7; // degrees to either side, and seconds
static const double POST_TOLERANCE = 0.12;

void srt_self_head_for(Self *self, Vec3 position, double tolerance, bool pass_through) {
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = position;
    goal.tolerance = (float)tolerance;
    goal.pass_through = pass_through;
    srt_agent_set_goal(self->crowd, self->agent, &goal);
}

void srt_self_stop(Self *self) {
    if (self->agent->goal.is_set)
        srt_agent_set_goal(self->crowd, self->agent, NULL);
}

static void scan(Self *self, Vec2 middle) {
    double turn = 2 * PI * (self->now / SCAN_PERIOD + srt_self_chance(self, 0));
    Vec2 swing = vec2_at_angle(radians(SCAN_ANGLE) * srt_sin(turn));
    self->aim = vec3_of(vec2_add(vec2_scale(middle, swing.x), vec2_scale(vec2_left(middle), swing.z)), 0);
}

void srt_self_fire_at_will(Self *self) {
    if (srt_self_must_reload(self) && self->fighter->action_state == ACTION_NONE)
        srt_self_offer(self, (sortie_action){.kind = SORTIE_ACTION_RELOAD});
    else if (self->target && self->target->visible)
        self->trigger = TRIGGER_PULLED;
}

static sortie_outcome judge_move(const Self *self, const Frame *frame) {
    const Agent *agent = self->agent;
    if (agent->action_state != ACTION_NONE)
        return SORTIE_PENDING;
    if (frame->behaviour.pass_through &&
        vec3_distance(self->position, frame->behaviour.position) <= frame->behaviour.tolerance)
        return SORTIE_COMPLETE;
    if (frame->phase == MOVE_STARTING || agent->request)
        return SORTIE_PENDING;
    switch (agent->activity) {
    case SORTIE_AGENT_ARRIVED:
        return SORTIE_COMPLETE;
    case SORTIE_AGENT_UNREACHABLE:
        return SORTIE_UNREACHABLE;
    case SORTIE_AGENT_BLOCKED:
    case SORTIE_AGENT_STUCK:
        return SORTIE_BLOCKED;
    default:
        return SORTIE_PENDING;
    }
}

sortie_outcome srt_behave_move_to(Self *self, Frame *frame) {
    const sortie_behaviour *move = &frame->behaviour;
    srt_self_head_for(self, move->position, move->tolerance, move->pass_through);
    self->pace = move->fires && self->fighter->order.halts ? 0 : move->pace;
    if (move->scans)
        scan(self, self->agent->facing);
    if (move->fires)
        srt_self_fire_at_will(self);
    sortie_outcome outcome = judge_move(self, frame);
    frame->phase = self->now > frame->since ? MOVE_GOING : MOVE_STARTING;
    return outcome;
}

bool srt_self_is_choosing(const Self *self) {
    const Plan *plan = &self->fighter->plan;
    const Frame *top = &plan->frames[plan->depth ? plan->depth - 1 : 0];
    return plan->depth > 0 && top->behaviour.kind == SORTIE_BEHAVIOUR_TAKE_COVER && top->phase == COVER_CHOOSING;
}

static sortie_outcome go_to_post(Self *self, Frame *frame) {
    const sortie_behaviour own = frame->behaviour;
    frame_enter(frame, COVER_GOING, self->now);
    self->stance = SORTIE_STANDING;
    sortie_behaviour *move = srt_self_push_at(self, SORTIE_BEHAVIOUR_MOVE_TO, self_post(self));
    move->tolerance = (float)POST_TOLERANCE;
    move->fires = own.fires;
    move->pace = own.pace;
    return SORTIE_PENDING;
}

static sortie_outcome choose_post(Self *self, Frame *frame) {
    const sortie_behaviour own = frame->behaviour;
    if (own.fires)
        srt_self_fire_at_will(self);
    self->stance = self->fighter->stance;
    self->aim = self->fighter->aim;
    sortie_choice choice = srt_self_query(self, own.query, own.has_position ? &own.position : NULL);
    if (choice.outcome != SORTIE_COMPLETE && choice.outcome != SORTIE_PARTIAL)
        return choice.outcome;
    if ((choice.outcome == SORTIE_PARTIAL && frame->shuns_fallback) ||
        !srt_self_take_post(self, &choice, frame->reason))
        return SORTIE_BLOCKED;
    if (self->fighter->stand.reached && vec3_distance(self->position, self_post(self)) < self->agent->settings.radius)
        return SORTIE_COMPLETE;
    return go_to_post(self, frame);
}

// One who finds its way barred fights from there and tries again, until it is free to pick another post.
static bool waits_for_the_way(const Self *self, const Frame *frame) {
    return self->fighter->plan.outcome == SORTIE_BLOCKED && frame->reason != SORTIE_REASON_HAZARD &&
           frame->reason != SORTIE_REASON_PANIC && srt_self_is_dwelling(self);
}

static sortie_outcome hold_up(Self *self, Frame *frame) {
    bool fires = frame->behaviour.fires;
    frame_enter(frame, COVER_HELD_UP, self->now);
    sortie_behaviour *wait = srt_self_push_at(self, SORTIE_BEHAVIOUR_WAIT, sighting_threat(self->target));
    wait->seconds = self->settings->review_interval;
    wait->fires = fires;
    return SORTIE_PENDING;
}

sortie_behaviour *srt_self_push_way_to_post(Self *self) {
    Frame *frame = srt_self_push(self, SORTIE_BEHAVIOUR_TAKE_COVER);
    frame->phase = COVER_HELD_UP;
    return &frame->behaviour;
}

sortie_outcome srt_behave_take_cover(Self *self, Frame *frame) {
    if (frame->phase == COVER_CHOOSING)
        return choose_post(self, frame);
    if (frame->phase == COVER_HELD_UP && self_has_post(self))
        return go_to_post(self, frame);
    if (waits_for_the_way(self, frame))
        return hold_up(self, frame);
    Fighter *fighter = self->fighter;
    if (fighter->plan.outcome != SORTIE_COMPLETE || !self_has_post(self)) {
        srt_self_leave_post(self);
        return SORTIE_BLOCKED;
    }
    fighter->stand.changed_at = fighter->stand.reached ? fighter->stand.changed_at : self->now;
    fighter->stand.could_fire_at = self->now;
    fighter->stand.reached = true;
    return SORTIE_COMPLETE;
}

sortie_outcome srt_behave_wait(Self *self, Frame *frame) {
    const sortie_behaviour *wait = &frame->behaviour;
    if (!self->agent->settled && !self->fighter->stand.reached)
        srt_self_stop(self);
    self->stance = wait->crouches ? SORTIE_CROUCHING : SORTIE_STANDING;
    if (wait->has_position && wait->scans)
        scan(self, direction_between(self->position, wait->position));
    else if (wait->has_position)
        self_look_at(self, wait->position);
    if (wait->fires)
        srt_self_fire_at_will(self);
    return self->now - frame->since >= wait->seconds ? SORTIE_COMPLETE : SORTIE_PENDING;
}
