// Behaviours: the reusable things that a fighter does. The one on top of its stack runs each step, and may push others.
#ifndef SORTIE_COMBAT_BEHAVIOURS_BEHAVIOUR_H
#define SORTIE_COMBAT_BEHAVIOURS_BEHAVIOUR_H

#include "combat/fighter/fighter.h"

// Pending while it runs, and complete if it has done its job. A frame starts in phase zero.
typedef sortie_outcome BehaviourFunction(Self *self, Frame *frame);

BehaviourFunction srt_behave_move_to, srt_behave_take_cover, srt_behave_wait; // move.c
BehaviourFunction srt_behave_peek_and_fire;                                   // peek.c
BehaviourFunction srt_behave_reload, srt_behave_throw, srt_behave_strike;     // deeds.c
BehaviourFunction srt_behave_grab;

static inline void frame_enter(Frame *frame, uint8_t phase, double now) {
    frame->phase = phase;
    frame->since = now;
}

// stack.c. A frame with the defaults, for the caller to fill in. On a full stack it replaces the top one.
Frame *srt_self_push(Self *self, sortie_behaviour_kind kind);
sortie_behaviour *srt_self_push_at(Self *self, sortie_behaviour_kind kind, Vec3 position);
sortie_behaviour *srt_self_push_cover(Self *self, StockQuery query, sortie_reason reason, const Vec3 *point);
void srt_self_run_behaviour(Self *self);

// Whether a behaviour of that kind is anywhere on the stack.
bool srt_self_is_doing(const Self *self, sortie_behaviour_kind kind);

static inline bool self_is_free(const Self *self) {
    return self->fighter->plan.depth == 0;
}

static inline void self_clear(Self *self) {
    self->fighter->plan.depth = 0;
}

// True once, after such a behaviour has ended without doing its job.
static inline bool self_take_failure(Self *self, sortie_behaviour_kind kind) {
    Plan *plan = &self->fighter->plan;
    bool failed = plan->ended == kind && plan->outcome != SORTIE_COMPLETE && plan->outcome != SORTIE_PENDING;
    plan->outcome = failed ? SORTIE_PENDING : plan->outcome;
    return failed;
}

// move.c
void srt_self_head_for(Self *self, Vec3 position, double tolerance, bool pass_through);
void srt_self_stop(Self *self);
void srt_self_fire_at_will(Self *self);

// Takes cover at the post that it holds already.
sortie_behaviour *srt_self_push_way_to_post(Self *self);

// Whether it has yet to hear which post it is to take.
bool srt_self_is_choosing(const Self *self);

#endif
