// The behaviours that offer the game one action, and wait for its end.
#include "combat/behaviours/behaviour.h"

enum { DEED_STARTING, DEED_UNDER_WAY };
static const double STEP_TOLERANCE = 0.1;

static sortie_outcome perform(Self *self, Frame *frame, sortie_action action) {
    const Fighter *fighter = self->fighter;
    if (frame->phase == DEED_STARTING) {
        if (srt_self_offer(self, action))
            frame_enter(frame, DEED_UNDER_WAY, self->now);
        return SORTIE_PENDING;
    }
    if (fighter->action_state != ACTION_NONE)
        return SORTIE_PENDING;
    return fighter->action_failed ? SORTIE_BLOCKED : SORTIE_COMPLETE;
}

sortie_outcome srt_behave_reload(Self *self, Frame *frame) {
    const Fighter *fighter = self->fighter;
    self->stance = frame->behaviour.crouches ? SORTIE_CROUCHING : SORTIE_STANDING;
    if (fighter->stand.reached && self_has_post(self))
        srt_self_head_for(self, self_post(self), STEP_TOLERANCE, false);
    if (self->target)
        self_look_at(self, sighting_threat(self->target));
    if (frame->phase == DEED_STARTING && fighter->gun.rounds == fighter->type.magazine)
        return SORTIE_COMPLETE;
    return perform(self, frame, (sortie_action){.kind = SORTIE_ACTION_RELOAD});
}

sortie_outcome srt_behave_throw(Self *self, Frame *frame) {
    sortie_action action = {0};
    self_look_at(self, frame->behaviour.position);
    if (frame->phase != DEED_STARTING)
        return perform(self, frame, action);
    srt_self_stop(self);
    Finding finding = self->fighter->grenades
                          ? srt_self_find_arc(self, self->position, frame->behaviour.position, &action)
                          : FINDING_NO;
    if (finding != FINDING_YES)
        return finding == FINDING_NO ? SORTIE_BLOCKED : SORTIE_PENDING;
    return perform(self, frame, action);
}

sortie_outcome srt_behave_strike(Self *self, Frame *frame) {
    if (!self->target)
        return SORTIE_BLOCKED;
    self_look_at(self, sighting_eye(self->target));
    return perform(
        self, frame,
        (sortie_action){
            .kind = SORTIE_ACTION_STRIKE, .from = self->position, .to = self->target->position, .accuracy = 1});
}

sortie_outcome srt_behave_grab(Self *self, Frame *frame) {
    if (!frame->behaviour.has_position && !self->target)
        return SORTIE_BLOCKED;
    Vec3 to = frame->behaviour.has_position ? frame->behaviour.position : self->target->position;
    return perform(self, frame,
                   (sortie_action){.kind = SORTIE_ACTION_GRAB, .from = self->position, .to = to, .accuracy = 1});
}
