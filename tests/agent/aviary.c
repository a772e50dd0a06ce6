#include "agent/aviary.h"

#include "support/check.h"

#include <sortie/flight.h>

static const double STEP = 1.0 / 30;

Aviary aviary_open(const sortie_host *host, Stage *stage, float radius, const sortie_filter_settings *costs) {
    sortie_flight_settings air;
    sortie_flight_settings_init(&air);
    air.radius = radius;
    air.headroom = 8;
    stage_bake(stage);
    assert_ok(sortie_flight_bake(stage->map, &air, &error));
    Aviary aviary = {.stage = stage, .sweep = sphere_sweep_open(stage->geometry)};
    assert_ok(sortie_world_create(host, NULL, &aviary.world, &error));
    assert_ok(sortie_terrain_add(aviary.world, stage->map, costs, NULL, &error));
    sortie_agent_settings_init(&aviary.settings);
    aviary.settings.movement = SORTIE_FLIES;
    aviary.settings.radius = radius;
    aviary.settings.speed = 5;
    return aviary;
}

void aviary_close(Aviary *aviary) {
    sortie_world_destroy(aviary->world);
    sphere_sweep_close(&aviary->sweep);
}

Bird *aviary_add(Aviary *aviary, Vec3 position) {
    Bird *bird = &aviary->birds[aviary->count];
    *bird = (Bird){.position = position};
    aviary->settings.user = aviary->count++;
    assert_ok(sortie_agent_add(aviary->world, &aviary->settings, position, &bird->agent, &error));
    sortie_proposal_init(&bird->proposal);
    bird->proposal.agent = bird->agent;
    return bird;
}

void aviary_send(const Aviary *aviary, const Bird *bird, Vec3 goal) {
    sortie_goal order;
    sortie_goal_init(&order);
    order.location.position = goal;
    assert_ok(sortie_agent_set_goal(aviary->world, bird->agent, &order, &error));
}

static void act(const Aviary *aviary, Bird *bird) {
    sortie_action action;
    sortie_action_init(&action);
    assert_ok(sortie_action_get(aviary->world, bird->agent, &action, &error));
    bird->take_offs += action.kind == SORTIE_ACTION_TAKE_OFF;
    bird->landings += action.kind == SORTIE_ACTION_LAND;
    bird->velocity = (Vec3){0};
    if (aviary->refuses_actions) {
        assert_ok(sortie_action_fail(aviary->world, bird->agent, &error));
        return;
    }
    assert_between(vec3_distance(bird->position, action.to), 0, 2);
    assert_ok(sortie_action_accept(aviary->world, bird->agent, &error));
    assert_ok(sortie_action_complete(aviary->world, bird->agent, &error));
    bird->position = action.to;
}

static bool is_flying(const Bird *bird) {
    return bird->proposal.airborne && bird->proposal.detail == SORTIE_DETAIL_FULL &&
           bird->proposal.activity != SORTIE_AGENT_OFF_MESH;
}

static void move(const Aviary *aviary, Bird *bird) {
    const sortie_proposal *proposal = &bird->proposal;
    Vec3 leg[] = {bird->position, proposal->location.position};
    if (is_flying(bird) && vec3_distance(leg[0], leg[1]) > 0)
        sphere_sweep_require_clear(&aviary->sweep, leg, 2, aviary->settings.radius);
    *(proposal->airborne ? &bird->flown : &bird->walked) += vec3_distance(leg[0], leg[1]);
    bird->position = leg[1];
    bird->velocity = proposal->velocity;
    bird->highest = MAX(bird->highest, bird->position.y);
}

void aviary_step(Aviary *aviary) {
    Bird *end = aviary->birds + aviary->count;
    for (const Bird *bird = aviary->birds; bird < end; bird++) {
        sortie_report report = {sizeof report, bird->agent, bird->position, bird->velocity};
        assert_ok(sortie_agents_report(aviary->world, &report, 1, sizeof report, &error));
    }
    assert_ok(sortie_world_step(aviary->world, STEP, &error));
    aviary->time += STEP;
    sortie_event event;
    sortie_event_init(&event);
    while (sortie_world_poll_event(aviary->world, &event))
        if (event.kind == SORTIE_EVENT_REPATH)
            aviary->birds[event.user].repaths[event.reason]++;
    for (Bird *bird = aviary->birds; bird < end; bird++) {
        assert_ok(sortie_agents_get_proposals(aviary->world, &bird->proposal, 1, sizeof bird->proposal, &error));
        (bird->proposal.activity == SORTIE_AGENT_ACTING ? act : move)(aviary, bird);
        for (const Bird *other = aviary->birds; other < bird; other++)
            if (is_flying(bird) && is_flying(other))
                assert_between(vec3_distance(bird->position, other->position), 2 * aviary->settings.radius, INFINITY);
    }
}

void aviary_run(Aviary *aviary, double seconds) {
    for (long step = lround(seconds / STEP); step > 0; step--)
        aviary_step(aviary);
}

void aviary_await(Aviary *aviary, sortie_activity activity, double seconds) {
    for (double deadline = aviary->time + seconds;;) {
        aviary_step(aviary);
        const Bird *bird = aviary->birds, *end = bird + aviary->count;
        while (bird < end && bird->proposal.activity == activity)
            bird++;
        if (bird == end)
            return;
        require(aviary->time < deadline, "bird %d is %s at %.2f,%.2f,%.2f", (int)(bird - aviary->birds),
                sortie_activity_get_name(bird->proposal.activity), bird->position.x, bird->position.y,
                bird->position.z);
    }
}
