#include "combat/behaviours/behaviour.h"

static const struct {
    const char *name;
    BehaviourFunction *run;
} BEHAVIOURS[SORTIE_BEHAVIOUR_KIND_COUNT] = {
    [SORTIE_BEHAVIOUR_MOVE_TO] = {"move_to", srt_behave_move_to},
    [SORTIE_BEHAVIOUR_TAKE_COVER] = {"take_cover", srt_behave_take_cover},
    [SORTIE_BEHAVIOUR_PEEK_AND_FIRE] = {"peek_and_fire", srt_behave_peek_and_fire},
    [SORTIE_BEHAVIOUR_RELOAD] = {"reload", srt_behave_reload},
    [SORTIE_BEHAVIOUR_THROW] = {"throw", srt_behave_throw},
    [SORTIE_BEHAVIOUR_STRIKE] = {"strike", srt_behave_strike},
    [SORTIE_BEHAVIOUR_WAIT] = {"wait", srt_behave_wait},
    [SORTIE_BEHAVIOUR_GRAB] = {"grab", srt_behave_grab},
};

const char *sortie_behaviour_kind_get_name(sortie_behaviour_kind kind) {
    return (uint32_t)kind < SORTIE_BEHAVIOUR_KIND_COUNT ? BEHAVIOURS[kind].name : "unknown";
}

void sortie_behaviour_init(sortie_behaviour *behaviour, sortie_behaviour_kind kind) {
    *behaviour = (sortie_behaviour){
        .size = sizeof *behaviour, .kind = kind, .query = "take_cover", .seconds = 1, .tolerance = 0.3F, .pace = 1};
}

Frame *srt_self_push(Self *self, sortie_behaviour_kind kind) {
    Plan *plan = &self->fighter->plan;
    plan->depth += plan->depth < SORTIE_MAX_BEHAVIOURS;
    plan->outcome = SORTIE_PENDING;
    Frame *frame = &plan->frames[plan->depth - 1];
    *frame = (Frame){.since = self->now};
    sortie_behaviour_init(&frame->behaviour, kind);
    return frame;
}

sortie_behaviour *srt_self_push_at(Self *self, sortie_behaviour_kind kind, Vec3 position) {
    sortie_behaviour *behaviour = &srt_self_push(self, kind)->behaviour;
    behaviour->has_position = true;
    behaviour->position = position;
    return behaviour;
}

sortie_behaviour *srt_self_push_cover(Self *self, StockQuery query, sortie_reason reason, const Vec3 *point) {
    Frame *frame = srt_self_push(self, SORTIE_BEHAVIOUR_TAKE_COVER);
    frame->reason = reason;
    memcpy(frame->behaviour.query, srt_stock_query_name(query), SORTIE_NAME_SIZE);
    frame->behaviour.has_position = point != NULL;
    frame->behaviour.position = point ? *point : (Vec3){0, 0, 0};
    return &frame->behaviour;
}

bool srt_self_is_doing(const Self *self, sortie_behaviour_kind kind) {
    const Plan *plan = &self->fighter->plan;
    for (uint32_t i = 0; i < plan->depth; i++)
        if (plan->frames[i].behaviour.kind == kind)
            return true;
    return false;
}

// What is pushed starts at once, and a parent hears at once that its child has ended.
void srt_self_run_behaviour(Self *self) {
    Plan *plan = &self->fighter->plan;
    for (int turn = 0; turn < 2 * SORTIE_MAX_BEHAVIOURS && plan->depth > 0; turn++) {
        uint32_t depth = plan->depth;
        Frame *frame = &plan->frames[depth - 1];
        sortie_outcome outcome = BEHAVIOURS[frame->behaviour.kind].run(self, frame);
        if (outcome == SORTIE_PENDING && plan->depth == depth)
            return;
        if (outcome == SORTIE_PENDING)
            continue;
        plan->depth = depth - 1;
        plan->ended = frame->behaviour.kind;
        plan->outcome = outcome;
    }
}
