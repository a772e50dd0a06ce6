// The public calls of each frame: the game reports its bodies, reads what they want, and answers their actions.
#include "world/world.h"

#include "agent/flight/stages.h"
#include "agent/settings.h"
#include "base/error.h"

static bool is_within(Vec3 vector, double most) {
    return fabs(vector.x) <= most && fabs(vector.y) <= most && fabs(vector.z) <= most;
}

static sortie_status check_motion(Vec3 position, Vec3 velocity, sortie_error *error) {
    if (!is_within(position, SORTIE_MAX_COORDINATE))
        return srt_check_position("position", position, error);
    if (!is_within(velocity, MOST_SPEED))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "velocity is not finite, or passes %g metres a second", MOST_SPEED);
    return SORTIE_OK;
}

static void move_body(Agent *body, Vec3 position, Vec3 velocity) {
    if (!agent_has_body(body))
        return;
    body->moved |= position.x != body->position.x || position.y != body->position.y || position.z != body->position.z;
    body->position = position;
    body->velocity = vec2_of(velocity);
    body->climb = (float)velocity.y;
}

sortie_status srt_world_blame_item(const char *array, uint32_t index, const sortie_error *cause, sortie_error *error) {
    return FAIL(error, cause->status, "%s[%u].%.200s", array, index, cause->message);
}

sortie_status sortie_agents_report(sortie_world *world, const sortie_report *reports, uint32_t count, uint32_t stride,
                                   sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (count == 0)
        return SORTIE_OK;
    TRY(CHECK_ARRAY(reports, stride, error));
    for (uint32_t i = 0; i < count; i++) {
        const sortie_report *report = ITEM_AT(const sortie_report, reports, i, stride);
        Agent *agent;
        sortie_error cause;
        if (srt_world_find_agent(world, report->agent, &agent, &cause) != SORTIE_OK ||
            check_motion(report->position, report->velocity, &cause) != SORTIE_OK)
            return srt_world_blame_item("reports", i, &cause, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const sortie_report *report = ITEM_AT(const sortie_report, reports, i, stride);
        move_body(crowd_agent(&world->crowd, report->agent.id), report->position, report->velocity);
    }
    return SORTIE_OK;
}

sortie_status sortie_player_report(sortie_world *world, sortie_player player, sortie_vec3 position,
                                   sortie_vec3 velocity, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_player(world, player, &found, error));
    TRY(check_motion(position, velocity, error));
    move_body(found, position, velocity);
    return SORTIE_OK;
}

// The action calls are about a fighter's own action while it has one. A link waits for that to end.
static Fighter *find_acting_fighter(const sortie_world *world, sortie_agent agent) {
    Fighter *fighter = combat_fighter(&world->combat, agent.id);
    return fighter && fighter->action_state != ACTION_NONE ? fighter : NULL;
}

static void propose_combat(const sortie_world *world, const Agent *agent, sortie_proposal *proposal) {
    const Fighter *fighter = world->combat.fighters.count ? combat_fighter(&world->combat, proposal->agent.id) : NULL;
    proposal->stance = fighter ? fighter->stance : SORTIE_STANDING;
    proposal->aim = fighter ? fighter->aim : (Vec3){0, 0, 0};
    if (fighter && fighter->action_state != ACTION_NONE)
        proposal->action = fighter->action_state == ACTION_OFFERED ? fighter->action.kind : SORTIE_ACTION_NONE;
    else
        proposal->action = agent->action_state == ACTION_OFFERED ? agent->action.kind : SORTIE_ACTION_NONE;
}

sortie_status sortie_agents_get_proposals(const sortie_world *world, sortie_proposal *proposals, uint32_t count,
                                          uint32_t stride, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (count == 0)
        return SORTIE_OK;
    TRY(CHECK_ARRAY(proposals, stride, error));
    for (uint32_t i = 0; i < count; i++) {
        Agent *agent;
        sortie_error cause;
        if (srt_world_find_agent(world, ITEM_AT(sortie_proposal, proposals, i, stride)->agent, &agent, &cause) !=
            SORTIE_OK)
            return srt_world_blame_item("proposals", i, &cause, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        sortie_proposal *proposal = ITEM_AT(sortie_proposal, proposals, i, stride);
        const Agent *agent = crowd_agent(&world->crowd, proposal->agent.id);
        proposal->activity = agent->activity;
        proposal->velocity = agent->airborne ? flyer_proposed(agent) : vec3_of(agent->proposed, 0);
        proposal->facing = vec3_of(agent->facing, 0);
        proposal->location = agent->next;
        proposal->detail = agent->detail;
        proposal->airborne = agent->airborne;
        propose_combat(world, agent, proposal);
    }
    return SORTIE_OK;
}

sortie_status sortie_agent_get_state(const sortie_world *world, sortie_agent agent, sortie_agent_state *state,
                                     sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_STRUCT(state, error));
    bool pending = found->request && found->request != SORTIE_REASON_SHORTER_WAY;
    bool under_way = found->route.steps.count > 0 && found->bend.known;
    *state =
        (sortie_agent_state){.size = sizeof *state,
                             .activity = found->activity,
                             .path = pending ? SORTIE_PENDING : found->outcome,
                             .repaths = found->repaths,
                             .repath_reason = found->repath_reason,
                             .terrain = found->settings.terrain,
                             .location = found->ground,
                             .goal = found->goal.is_set ? found->goal.position : found->position,
                             .corner = under_way ? vec3_of(found->bend.point, found->position.y) : flyer_corner(found),
                             .user = found->settings.user};
    srt_agent_feel_ground(&world->crowd, found, state);
    return SORTIE_OK;
}

sortie_status sortie_action_get(const sortie_world *world, sortie_agent agent, sortie_action *action,
                                sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_STRUCT(action, error));
    const Fighter *fighter = find_acting_fighter(world, agent);
    *action = fighter ? fighter->action : found->action;
    action->accepted = (fighter ? fighter->action_state : found->action_state) == ACTION_ACCEPTED;
    return SORTIE_OK;
}

sortie_status sortie_action_accept(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    Fighter *fighter = find_acting_fighter(world, agent);
    uint8_t *state = fighter ? &fighter->action_state : &found->action_state;
    if (*state != ACTION_OFFERED)
        return FAIL(error, SORTIE_ERROR_STATE, "agent has no action on offer");
    *state = ACTION_ACCEPTED;
    return SORTIE_OK;
}

sortie_status sortie_action_complete(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    Fighter *fighter = find_acting_fighter(world, agent);
    if ((fighter ? fighter->action_state : found->action_state) != ACTION_ACCEPTED)
        return FAIL(error, SORTIE_ERROR_STATE, "agent has no action that was accepted");
    if (fighter)
        srt_fighter_end_action(fighter, false);
    else
        srt_agent_complete_action(&world->crowd, found);
    return SORTIE_OK;
}

sortie_status sortie_action_fail(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    Fighter *fighter = find_acting_fighter(world, agent);
    if (fighter) {
        srt_fighter_end_action(fighter, true);
        return SORTIE_OK;
    }
    if (found->action_state == ACTION_NONE)
        return FAIL(error, SORTIE_ERROR_STATE, "agent has no action");
    return srt_agent_fail_action(&world->crowd, found) ? SORTIE_OK : FAIL_MEMORY(error);
}
