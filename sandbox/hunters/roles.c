// The hunters' roles, as skills made of Sortie's behaviours and one position query.
#include "sandbox/hunters/director.h"

#include "sandbox/support.h"

#include <string.h>

static const double reach = 1.4;     // metres, from which cargo is snatched, picked up or put down
static const double retry_time = 10; // seconds before cargo that was out of reach is tried again
static const float sweeping_pace = 0.6F;
static const float swept_radius = 6; // metres around a place that has been looked at

const char *const hunt_role_names[HUNT_ROLE_COUNT] = {NULL, "sweeper", "chaser", "fetcher", "carrier"};

static sortie_vec3 position_of(const sortie_skill_call *call) {
    sortie_agent_state state;
    sortie_agent_state_init(&state);
    sortie_agent_get_state(call->world, call->agent, &state, NULL);
    return state.location.position;
}

static sortie_behaviour behaviour_at(sortie_behaviour_kind kind, sortie_vec3 position) {
    sortie_behaviour behaviour;
    sortie_behaviour_init(&behaviour, kind);
    behaviour.has_position = true;
    behaviour.position = position;
    return behaviour;
}

static void go_and_grab(const sortie_skill_call *call, sortie_vec3 position, bool may_grab) {
    bool grabs = may_grab && distance_between(position_of(call), position) < reach;
    sortie_behaviour next = behaviour_at(grabs ? SORTIE_BEHAVIOUR_GRAB : SORTIE_BEHAVIOUR_MOVE_TO, position);
    next.tolerance = (float)reach / 2;
    sortie_behaviour_push(call->world, call->agent, &next, NULL);
}

static void measure_unswept(void *user, sortie_agent agent, const sortie_vec3 *positions, float *values,
                            uint32_t count) {
    (void)agent;
    const HuntState *state = &((const Hunt *)user)->state;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = swept_radius;
        for (uint32_t mark = 0; mark < state->swept_count && mark < HUNT_MAX_SWEPT; mark++)
            values[i] = fminf(values[i], (float)distance_between(positions[i], state->swept[mark]));
    }
}

static sortie_test score_by(sortie_measure measure, sortie_curve_point first, sortie_curve_point last) {
    sortie_test test;
    sortie_test_init(&test, measure);
    test.curve_count = 2;
    test.curve[0] = first;
    test.curve[1] = last;
    return test;
}

// Ground near the ping that nobody has looked at; the nearer to the ping and to the hunter the better; grass first,
// and the foot of a cliff last.
static sortie_status define_sweep(Hunt *hunt, sortie_error *error) {
    float radius = hunt->settings.sweep_radius;
    sortie_source source;
    sortie_source_init(&source);
    source.kind = SORTIE_SOURCE_FLOOD;
    source.around = SORTIE_ANCHOR_POINT;
    source.radius = radius;
    sortie_test tests[] = {
        score_by(SORTIE_MEASURE_CUSTOM, (sortie_curve_point){0, 0.01F}, (sortie_curve_point){swept_radius, 1}),
        score_by(SORTIE_MEASURE_DISTANCE, (sortie_curve_point){0, 1}, (sortie_curve_point){radius, 0.5F}),
        score_by(SORTIE_MEASURE_PATH_LENGTH, (sortie_curve_point){0, 1}, (sortie_curve_point){2 * radius, 0.5F}),
        score_by(SORTIE_MEASURE_AREA, (sortie_curve_point){0, 0.4F}, (sortie_curve_point){1, 1}),
        score_by(SORTIE_MEASURE_HEIGHT, (sortie_curve_point){-3, 0.01F}, (sortie_curve_point){-1.5F, 1})};
    memcpy(tests[0].name, "unswept", sizeof "unswept");
    tests[1].anchor = tests[4].anchor = SORTIE_ANCHOR_POINT;
    tests[3].mask = hunt->settings.grass;
    sortie_query query;
    sortie_query_init(&query);
    memcpy(query.name, "sweep", sizeof "sweep");
    query.stay_bonus = 0;
    query.sources = &source;
    query.source_count = 1;
    query.tests = tests;
    query.test_count = COUNT_OF(tests);
    SANDBOX_TRY(sortie_measure_register(hunt->world, tests[0].name, measure_unswept, hunt, error));
    return sortie_query_define(hunt->world, &query, error);
}

static void sweep(void *user, const sortie_skill_call *call) {
    Hunt *hunt = user;
    HuntState *state = &hunt->state;
    if (state->pinged_at == state->time)
        sortie_behaviours_clear(call->world, call->agent, NULL);
    else if (call->behaviour_count > 0)
        return;
    sortie_query_request request;
    sortie_query_request_init(&request);
    request.query = "sweep";
    request.agent = call->agent;
    request.has_point = true;
    request.point = state->ping;
    sortie_choice choice;
    sortie_choice_init(&choice);
    sortie_behaviour next = behaviour_at(SORTIE_BEHAVIOUR_MOVE_TO, state->ping);
    next.tolerance = hunt->settings.sweep_radius;
    if (call->outcome == SORTIE_UNREACHABLE || call->outcome == SORTIE_BLOCKED) {
        next.kind = SORTIE_BEHAVIOUR_WAIT;
        next.scans = true;
    } else if (distance_between(position_of(call), state->ping) > 1.5 * hunt->settings.sweep_radius) {
        next.pass_through = true;
    } else if (sortie_query_run(call->world, &request, &choice, NULL) == SORTIE_OK &&
               choice.outcome == SORTIE_COMPLETE) {
        next = behaviour_at(SORTIE_BEHAVIOUR_MOVE_TO, choice.location.position);
        next.pace = sweeping_pace;
        next.scans = true;
        state->swept[state->swept_count++ % HUNT_MAX_SWEPT] = next.position;
    } else {
        next.tolerance = (float)reach;
    }
    sortie_behaviour_push(call->world, call->agent, &next, NULL);
}

// It runs to where it believes the player to be, by whatever links and ladders its terrain allows.
static void chase(void *user, const sortie_skill_call *call) {
    const Hunt *hunt = user;
    sortie_sighting sightings[SORTIE_MAX_SIGHTINGS];
    sortie_sighting_init(sightings);
    uint32_t count = 0;
    sortie_agent_get_sightings(call->world, call->agent, sightings, sizeof *sightings, &count, NULL);
    for (const sortie_sighting *sighting = sightings; sighting < sightings + count; sighting++)
        if (sighting->actor.id == hunt->player.id) {
            sortie_behaviours_clear(call->world, call->agent, NULL);
            go_and_grab(call, advanced(sighting->position, sighting->velocity, sighting->visible ? sighting->age : 0),
                        sighting->visible);
        }
}

static void fetch(void *user, const sortie_skill_call *call) {
    Hunt *hunt = user;
    Hunter *hunter = hunt_find(hunt, call->agent);
    Cargo *cargo = &hunt->state.cargo[hunter->cargo];
    if (call->behaviour_count > 0)
        return;
    bool has_come_short =
        call->outcome != SORTIE_PENDING && distance_between(position_of(call), cargo->position) >= reach;
    if (has_come_short) {
        cargo->retry_at = hunt->state.time + retry_time;
        hunter->role = HUNT_ROUTINE;
    } else {
        go_and_grab(call, cargo->position, true);
    }
}

static void carry(void *user, const sortie_skill_call *call) {
    const Hunt *hunt = user;
    if (call->behaviour_count == 0)
        go_and_grab(call, hunt->settings.home, true);
}

static const void *save(void *user, uint64_t *size) {
    *size = sizeof(HuntState);
    return &((const Hunt *)user)->state;
}

static void load(void *user, const void *bytes, uint64_t size) {
    if (size == sizeof(HuntState))
        memcpy(&((Hunt *)user)->state, bytes, size);
}

sortie_status hunt_register_roles(Hunt *hunt, sortie_error *error) {
    void (*const runs[HUNT_ROLE_COUNT])(void *, const sortie_skill_call *) = {NULL, sweep, chase, fetch, carry};
    for (HuntRole role = HUNT_SWEEP; role < HUNT_ROLE_COUNT; role++) {
        sortie_skill skill;
        sortie_skill_init(&skill);
        memcpy(skill.name, hunt_role_names[role], strlen(hunt_role_names[role]));
        // A sweeper breaks off to look into a noise. The others do not even stop to strike.
        skill.priority = role == HUNT_SWEEP ? SORTIE_PRIORITY_SEARCH : SORTIE_PRIORITY_MELEE;
        skill.is_role = true;
        skill.run = runs[role];
        skill.user = hunt;
        skill.save = role == HUNT_SWEEP ? save : NULL;
        skill.load = load;
        SANDBOX_TRY(sortie_skill_register(hunt->world, &skill, error));
    }
    return define_sweep(hunt, error);
}
