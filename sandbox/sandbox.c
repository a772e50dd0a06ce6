#include "sandbox/state.h"

#include <stdio.h>
#include <stdlib.h>

static double time_of(const Sandbox *sandbox) {
    return (double)sandbox->steps / SANDBOX_STEPS_PER_SECOND;
}

static void name_event(const Sandbox *sandbox, SandboxEvent *event) {
    event->time = time_of(sandbox);
    event->name = sandbox->actors[event->number].name;
    event->other_name = event->other == NOBODY ? NULL : sandbox->actors[event->other].name;
}

void sandbox_relay(const Sandbox *sandbox, SandboxEvent event) {
    name_event(sandbox, &event);
    if (sandbox->hooks.on_event)
        sandbox->hooks.on_event(sandbox->hooks.user, &event);
}

void sandbox_tell(const Sandbox *sandbox, SandboxEvent event) {
    name_event(sandbox, &event);
    sandbox_record_event(sandbox, &event);
    sandbox_relay(sandbox, event);
}

void sandbox_announce(const Sandbox *sandbox, uint32_t number, const char *event, const char *reason) {
    sandbox_tell(sandbox, (SandboxEvent){.event = event, .reason = reason, .number = number, .other = NOBODY});
}

void sandbox_warn(const Sandbox *sandbox, uint32_t number, const char *verb, sortie_vec3 position, const char *fault) {
    if (!sandbox->hooks.on_warning)
        return;
    char message[512];
    snprintf(message, sizeof message, "%.100s %s %.9g,%.9g,%.9g, %s", sandbox->actors[number].name, verb,
             round(position.x * 100) / 100, round(position.y * 100) / 100, round(position.z * 100) / 100, fault);
    sandbox->hooks.on_warning(sandbox->hooks.user, message);
}

sortie_status sandbox_place(Sandbox *sandbox, uint32_t number, sortie_vec3 position, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    body->velocity = (sortie_vec3){0, 0, 0};
    SANDBOX_TRY(sandbox_fill_bubble(sandbox, sandbox->actors[number].ground, position, error));
    SANDBOX_TRY(sortie_map_snap(sandbox->actors[number].ground->map, position, NULL, &body->location, error));
    SANDBOX_TRY(sandbox_place_in_air(sandbox, number, position, error));
    if (!body->location.polygon.id && !body->airborne)
        sandbox_warn(sandbox, number, "is put at", position, "which is off the mesh");
    return SORTIE_OK;
}

static sortie_status populate(Sandbox *sandbox, sortie_map *map, sortie_error *error) {
    const Scenario *scenario = sandbox->scenario;
    sandbox->bodies = calloc(sandbox->body_count + 1, sizeof *sandbox->bodies);
    sandbox->actors = calloc(sandbox->body_count + 1, sizeof *sandbox->actors);
    sandbox->reports = calloc(scenario->npc_count + 1, sizeof *sandbox->reports);
    sandbox->proposals = calloc(scenario->npc_count + 1, sizeof *sandbox->proposals);
    if (!sandbox->bodies || !sandbox->actors || !sandbox->reports || !sandbox->proposals)
        return SANDBOX_NO_MEMORY(error);
    sortie_world_settings settings;
    sortie_world_settings_init(&settings);
    settings.seed = scenario->seed;
    SANDBOX_TRY(sortie_world_create(sandbox->hooks.host, &settings, &sandbox->world, error));
    if (scenario->detail.size > 0)
        SANDBOX_TRY(sortie_detail_configure(sandbox->world, &scenario->detail, error));
    SANDBOX_TRY(sandbox_introduce(sandbox, error));
    SANDBOX_TRY(sandbox_open_ground(sandbox, map, error));
    SANDBOX_TRY(sandbox_open_fight(sandbox, error));
    SANDBOX_TRY(sandbox_open_hunt(sandbox, error));
    if (scenario->markup)
        SANDBOX_TRY(markup_apply_to_world(scenario->markup, sandbox->world, error));
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        sandbox->bodies[number].alive = number < scenario->player_count;
        sandbox->bodies[number].hunted = NOBODY;
        sandbox->bodies[number].arrived_at = NEVER;
        SANDBOX_TRY((number < scenario->player_count ? sandbox_add_player : sandbox_add_npc)(sandbox, number, error));
    }
    return sandbox_bring_in(sandbox, 0, error);
}

sortie_status sandbox_create(const Scenario *scenario, sortie_map *map, const SandboxHooks *hooks, Sandbox **sandbox,
                             sortie_error *error) {
    if (!(scenario->seconds >= 0 && scenario->seconds <= SCENARIO_MAX_SECONDS))
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "seconds must be from 0 to %d", SCENARIO_MAX_SECONDS);
    SANDBOX_TRY(sandbox_check_events(scenario, error));
    Sandbox *made = calloc(1, sizeof *made);
    if (!made)
        return SANDBOX_NO_MEMORY(error);
    made->scenario = scenario;
    made->body_count = scenario->player_count + scenario->npc_count;
    if (hooks)
        made->hooks = *hooks;
    sortie_status status = populate(made, map, error);
    if (status == SORTIE_OK)
        *sandbox = made;
    else
        sandbox_destroy(made);
    return status;
}

void sandbox_destroy(Sandbox *sandbox) {
    if (!sandbox)
        return;
    sortie_world_destroy(sandbox->world);
    sandbox_close_grounds(sandbox);
    for (uint32_t number = 0; sandbox->actors && number < sandbox->body_count; number++)
        free(sandbox->actors[number].leg_points);
    free(sandbox->hunt);
    free(sandbox->bodies);
    free(sandbox->actors);
    free(sandbox->reports);
    free(sandbox->proposals);
    free(sandbox);
}

// Fills a report and readies a proposal for each living NPC, and returns their number.
static uint32_t gather_reports(Sandbox *sandbox) {
    uint32_t count = 0;
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++) {
        const Body *body = &sandbox->bodies[number];
        if (!body->alive)
            continue;
        sortie_report *report = &sandbox->reports[count];
        sortie_proposal *proposal = &sandbox->proposals[count++];
        sortie_report_init(report);
        sortie_proposal_init(proposal);
        report->agent = proposal->agent = body->agent;
        report->position = body->location.position;
        report->velocity = body->velocity;
    }
    return count;
}

static sortie_status send_reports(Sandbox *sandbox, uint32_t count, sortie_error *error) {
    sortie_world *world = sandbox->world;
    for (const Body *body = sandbox->bodies; body < sandbox->bodies + sandbox->scenario->player_count; body++)
        if (body->alive)
            SANDBOX_TRY(sortie_player_report(world, body->player, body->location.position, body->velocity, error));
    return sortie_agents_report(world, sandbox->reports, count, sizeof *sandbox->reports, error);
}

sortie_status sandbox_report_bodies(Sandbox *sandbox, sortie_error *error) {
    return send_reports(sandbox, gather_reports(sandbox), error);
}

static double read_clock(const Sandbox *sandbox) {
    return sandbox->hooks.clock ? sandbox->hooks.clock() : 0;
}

// The whole of a game's exchange with the library in one frame.
static sortie_status consult_library(Sandbox *sandbox, sortie_error *error) {
    sortie_world *world = sandbox->world;
    uint32_t count = gather_reports(sandbox);
    SANDBOX_TRY(sandbox_report_fight(sandbox, error));
    SANDBOX_TRY(sandbox_direct_hunt(sandbox, error));
    double start = read_clock(sandbox);
    SANDBOX_TRY(send_reports(sandbox, count, error));
    SANDBOX_TRY(sortie_world_step(world, STEP_SECONDS, error));
    SANDBOX_TRY(sortie_agents_get_proposals(world, sandbox->proposals, count, sizeof *sandbox->proposals, error));
    sandbox->library_seconds = read_clock(sandbox) - start;
    return SORTIE_OK;
}

static sortie_status note_arrival(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (body->arrived_at != NEVER)
        return SORTIE_OK;
    bool arrived = body->activity == SORTIE_AGENT_ARRIVED;
    if (body->hunted != NOBODY)
        SANDBOX_TRY(sandbox_is_at_ring(sandbox, number, &arrived, error));
    if (arrived)
        body->arrived_at = time_of(sandbox);
    if (arrived && body->hunted != NOBODY)
        sandbox_announce(sandbox, number, "reached_player", NULL);
    return SORTIE_OK;
}

static sortie_status reroute_players(Sandbox *sandbox, sortie_error *error) {
    for (uint32_t number = 0; number < sandbox->scenario->player_count; number++)
        if (sandbox->bodies[number].alive)
            SANDBOX_TRY(sandbox_reroute_player(sandbox, number, error));
    return SORTIE_OK;
}

sortie_status sandbox_step(Sandbox *sandbox, sortie_error *error) {
    uint64_t revision = sortie_map_get_revision(sandbox->grounds[0].map);
    if (sandbox->steps > 0)
        SANDBOX_TRY(sandbox_bring_in(sandbox, sandbox->steps, error));
    SANDBOX_TRY(sandbox_play_events(sandbox, error));
    SANDBOX_TRY(consult_library(sandbox, error));
    sandbox_take_library_events(sandbox);
    if (sortie_map_get_revision(sandbox->grounds[0].map) != revision && !sandbox->grounds[0].archive.map)
        SANDBOX_TRY(reroute_players(sandbox, error));
    // Shots are resolved against where the bodies were when they were aimed.
    const sortie_proposal *proposal = sandbox->proposals;
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++)
        if (sandbox->bodies[number].alive)
            SANDBOX_TRY(sandbox_act(sandbox, number, proposal++, error));
    proposal = sandbox->proposals;
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++) {
        if (!sandbox->bodies[number].alive)
            continue;
        sandbox->bodies[number].activity = proposal->activity;
        SANDBOX_TRY(note_arrival(sandbox, number, error));
        SANDBOX_TRY(sandbox_choose_stand(sandbox, number, error));
        SANDBOX_TRY(sandbox_move_npc(sandbox, number, proposal++, error));
    }
    for (uint32_t number = 0; number < sandbox->scenario->player_count; number++)
        if (sandbox->bodies[number].alive)
            SANDBOX_TRY(sandbox_move_player(sandbox, number, error));
    SANDBOX_TRY(sandbox_settle_fight(sandbox, error));
    sandbox_tally_escorts(sandbox);
    sandbox->steps++;
    return SORTIE_OK;
}

SandboxStatus sandbox_get_status(const Sandbox *sandbox) {
    return (SandboxStatus){.steps = sandbox->steps,
                           .total_steps = (uint32_t)round(sandbox->scenario->seconds * SANDBOX_STEPS_PER_SECOND),
                           .body_count = sandbox->body_count,
                           .map_count = sandbox->ground_count,
                           .time = time_of(sandbox),
                           .library_seconds = sandbox->library_seconds};
}

sortie_world *sandbox_get_world(const Sandbox *sandbox) {
    return sandbox->world;
}

SandboxBody sandbox_get_body(const Sandbox *sandbox, uint32_t number) {
    const Body *body = &sandbox->bodies[number];
    const ScenarioNpc *npc = sandbox->actors[number].npc;
    const char *faction = sandbox_arms_of(sandbox, number)->faction;
    SandboxBody described = {.name = sandbox->actors[number].name,
                             .is_player = !npc,
                             .is_chaser = body->hunted != NOBODY,
                             .alive = body->alive,
                             .position = body->location.position,
                             .activity = body->activity,
                             .arrived_at = body->arrived_at,
                             .detail = body->detail,
                             .airborne = body->airborne,
                             .has_routine = npc && npc->task_count > 0,
                             .routine = sandbox_get_routine(sandbox, number),
                             .repaths = body->repaths,
                             .is_companion = npc && npc->is_companion,
                             .escort = body->escort,
                             .faction = faction[0]                   ? faction
                                        : body->combatant.is_fighter ? "npc"
                                                                     : NULL,
                             .agent = body->agent,
                             .is_fighter = body->combatant.is_fighter,
                             .health = body->combatant.health,
                             .stance = body->combatant.stance,
                             .aim = body->combatant.aim};
    sortie_fighter_state_init(&described.fighter);
    sortie_squad_state_init(&described.squad);
    if (body->alive && described.is_fighter) {
        sortie_fighter_get_state(sandbox->world, body->agent, &described.fighter, NULL);
        sortie_squad_get_state(sandbox->world, body->agent, &described.squad, NULL);
    }
    if (body->alive && npc && sandbox->scenario->encounter.pack_roles)
        sortie_pack_get_role(sandbox->world, body->agent, &described.pack_role, NULL);
    return described;
}

const char *sandbox_role_of(const SandboxBody *body) {
    return body->pack_role ? sortie_pack_role_get_name(body->pack_role) : body->fighter.role_name;
}
