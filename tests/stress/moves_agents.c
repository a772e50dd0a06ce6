// Random orders for agents and players.
#include "stress/caller.h"

static sortie_agent_settings pick_body(Caller *caller) {
    DECLARE(agent_settings, settings);
    settings.movement = caller_below(caller, 3) ? SORTIE_WALKS : (sortie_movement)(1 + caller_below(caller, 2));
    settings.wading_areas = settings.stumble_areas = 2;
    settings.immovable = caller_below(caller, 8) == 0;
    SPOIL(settings);
    settings.terrain.id = caller_below(caller, 2) ? 0 : caller_pick_loosely(caller, TERRAIN);
    return settings;
}

static void add_agent(Caller *caller) {
    sortie_agent_settings settings = pick_body(caller);
    ADD(agent, AGENT, sortie_agent_add(WORLD, OPTIONAL(&settings), caller_position(caller, 0), NEEDED(&added), ERROR));
}

static void remove_agent(Caller *caller) {
    REMOVE(agent, AGENT, sortie_agent_remove(WORLD, doomed, ERROR));
}

static void change_agent(Caller *caller) {
    sortie_agent_settings settings = pick_body(caller);
    CHANGE(sortie_agent_set_settings(WORLD, ANY_AGENT, NEEDED(&settings), ERROR));
    READ(sortie_agent_get_settings(WORLD, ANY_AGENT, NEEDED(&settings), ERROR));
}

static void set_goal(Caller *caller) {
    DECLARE(goal, goal);
    uint32_t flags = caller_below(caller, 16);
    goal.nearest = flags & 1;
    goal.by_roads = flags >> 1 & 1;
    goal.pass_through = goal.has_next = flags >> 2 == 0;
    SPOIL(goal);
    bool has_goal = OPTIONAL(&goal) != NULL;
    if (has_goal)
        goal.location = caller_location(caller, 0);
    CHANGE(sortie_agent_set_goal(WORLD, ANY_AGENT, has_goal ? &goal : NULL, ERROR));
}

// The first is sound, so a call that fails on the second must not have taken it.
static void teleport(Caller *caller) {
    sortie_report reports[2];
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        sortie_report_init(&reports[i]);
        reports[i].position = caller_spot(caller);
    }
    SPOIL(reports[1]);
    reports[0].agent.id = caller->handles[AGENT].given[0];
    reports[1].agent = ANY_AGENT;
    CHANGE(sortie_agents_report(WORLD, NEEDED(reports), COUNT_OF(reports), sizeof *reports, ERROR));
}

static void look_at_agent(Caller *caller) {
    DECLARE(agent_state, state);
    READ(sortie_agent_get_state(WORLD, ANY_AGENT, NEEDED(&state), ERROR));
    assert_finite(vec3_length(state.location.position) + vec3_length(state.goal) + vec3_length(state.corner) +
                  state.step_ahead);
    DECLARE(routine_state, routine);
    READ(sortie_routine_get_state(WORLD, ANY_AGENT, NEEDED(&routine), ERROR));
    assert_finite(routine.seconds_left);
    DECLARE(proposal, proposal);
    proposal.agent = ANY_AGENT;
    READ(sortie_agents_get_proposals(WORLD, NEEDED(&proposal), 1, sizeof proposal, ERROR));
    READ(sortie_actor_get_user(WORLD, caller_pick_actor(caller), NEEDED(&state.user), ERROR));
}

static void settle_action(Caller *caller) {
    DECLARE(action, action);
    READ(sortie_action_get(WORLD, ANY_AGENT, NEEDED(&action), ERROR));
    CHANGE(sortie_action_accept(WORLD, ANY_AGENT, ERROR));
    CHANGE(sortie_action_complete(WORLD, ANY_AGENT, ERROR));
    CHANGE(sortie_action_fail(WORLD, ANY_AGENT, ERROR));
}

// Finds one who is on a link, and takes away the link, the ground beyond, or the agent itself.
static void upset_a_crossing(Caller *caller) {
    for (uint32_t i = 0; i < caller->handles[AGENT].count; i++) {
        sortie_agent agent = {caller->handles[AGENT].given[i]};
        DECLARE(action, action);
        assert_ok(sortie_action_get(caller->game->world, agent, &action, &error));
        if (action.kind != SORTIE_ACTION_CROSS_LINK)
            continue;
        uint32_t choice = caller_below(caller, 4);
        if (choice == 0 && CHANGE(sortie_link_remove(MAP, action.link, ERROR)))
            caller_forget(caller, LINK, action.link.id);
        if (choice == 1 && caller->game->settings.town.streams)
            CALL(STEPS, sortie_map_unload_tile(MAP, action.to.x < 0 ? -1 : 0, action.to.z < 0 ? -1 : 0, ERROR));
        if (choice == 2 && CHANGE(sortie_agent_remove(WORLD, agent, ERROR)))
            caller_forget(caller, AGENT, agent.id);
        if (choice == 3)
            CHANGE(sortie_action_fail(WORLD, agent, ERROR));
        return;
    }
}

static void set_player(Caller *caller) {
    DECLARE(player_settings, settings);
    SPOIL(settings);
    if (caller_below(caller, 3) < caller->handles[PLAYER].count)
        REMOVE(player, PLAYER, sortie_player_remove(WORLD, doomed, ERROR));
    else
        ADD(player, PLAYER,
            sortie_player_add(WORLD, OPTIONAL(&settings), caller_position(caller, 0), NEEDED(&added), ERROR));
}

static void move_player(Caller *caller) {
    CHANGE(sortie_player_report(WORLD, HANDLE(player, PLAYER), caller_position(caller, 0),
                                (Vec3){caller_number(caller, 1, -4, 4), 0, 0}, ERROR));
}

static void set_routine(Caller *caller) {
    sortie_routine_task tasks[3];
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        sortie_routine_task_init(&tasks[i]);
        tasks[i].kind = (sortie_task_kind)caller_below(caller, SORTIE_TASK_DELIVER + 1);
        tasks[i].seconds = (float)caller_below(caller, 2);
        tasks[i].position = caller_spot(caller);
    }
    SPOIL(tasks);
    DECLARE(routine, routine);
    SPOIL(routine);
    routine.tasks = tasks;
    routine.task_stride = sizeof *tasks;
    routine.task_count = caller_below(caller, COUNT_OF(tasks) + 1);
    CHANGE(sortie_agent_set_routine(WORLD, ANY_AGENT, OPTIONAL(&routine), ERROR));
    CHANGE(sortie_routine_resume(WORLD, ANY_AGENT, ERROR));
}

static void set_detail(Caller *caller) {
    CHANGE(sortie_agent_hold_detail(WORLD, ANY_AGENT, (sortie_detail)caller_whole(caller, 0, 4), ERROR));
    CHANGE(sortie_agent_place(WORLD, ANY_AGENT, caller_position(caller, 0), ERROR));
}

static void configure(Caller *caller) {
    DECLARE(crowd_settings, crowd);
    SPOIL(crowd);
    CHANGE(sortie_crowd_configure(WORLD, NEEDED(&crowd), ERROR));
    DECLARE(detail_settings, detail);
    detail.full_range = 25;
    SPOIL(detail);
    CHANGE(sortie_detail_configure(WORLD, OPTIONAL(&detail), ERROR));
}

static Move *const MOVES[] = {add_agent,  add_agent,   remove_agent,  change_agent,  set_goal,         set_goal,
                              set_goal,   teleport,    look_at_agent, settle_action, upset_a_crossing, upset_a_crossing,
                              set_player, move_player, set_routine,   set_detail,    configure};

const Moves AGENT_MOVES = {MOVES, COUNT_OF(MOVES)};
