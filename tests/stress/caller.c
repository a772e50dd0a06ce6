#include "stress/caller.h"

#include <float.h>

enum { SALT_NULL = 100, SALT_OPTIONAL, SALT_ACTOR, SALT_BOUNDS, SALT_HANDLE = 200 };

static const double WILD_NUMBERS[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300, 1e19,   1e9,   1e7, -1e7, 9999990,
                                      1e5, 1000,     100,       1e-3,  1e-30,  5e-324, -1e-9, 0,   -1,   -1000};
static const uint32_t WILD_WHOLES[] = {0, 1, 2, 31, 32, 255, 256, 65535, 1000000, INT32_MAX, 1U << 31, UINT32_MAX};

static Random draw(const Caller *caller, uint32_t salt) {
    return random_make(hash_combine(caller->turn, salt));
}

static double pick_wild(Random *random) {
    return WILD_NUMBERS[random_below(random, COUNT_OF(WILD_NUMBERS))];
}

void caller_begin(Caller *caller, Effect effect) {
    TestHost *test = &caller->game->guard->test;
    bool refuses = caller_below(caller, 8) == 0;
    caller->error = (sortie_error){0};
    if (refuses || effect == ASKS)
        caller->facts = hash_facts(caller->game->world);
    if (refuses)
        test->fail_at = test->allocations + caller_below(caller, 1U << caller_below(caller, 7));
}

static void check_failure(Caller *caller, Effect effect, sortie_status status, uint64_t hash, const char *call) {
    const sortie_error *error = &caller->error;
    require(status > 0 && status <= SORTIE_ERROR_STATE && error->status == status && error->message[0],
            "%s failed with %d, and does not say why", call, status);
    bool may_change =
        effect == STEPS || effect == ASKS ? status != SORTIE_ERROR_ARGUMENT : status == SORTIE_ERROR_MEMORY;
    require(may_change || hash == caller->hash, "%s changed the world, though it failed: %s", call, error->message);
    if (status == SORTIE_ERROR_MEMORY && effect < IN_PARTS) {
        const TestHost *test = &caller->game->guard->test;
        require(test->fail_at >= 0 && test->allocations > test->fail_at, "%s was refused no memory", call);
        require(hash_facts(caller->game->world) == caller->facts, "%s ran out of memory, and changed the world", call);
    }
    caller->is_half_done |= status == SORTIE_ERROR_MEMORY && effect >= IN_PARTS;
    caller->failures++;
    caller->refusals += status == SORTIE_ERROR_MEMORY;
}

bool caller_end(Caller *caller, Effect effect, sortie_status status, const char *call) {
    physics_answer(&caller->game->physics);
    TestHost *test = &caller->game->guard->test;
    if (test->allocations <= test->fail_at)
        test->fail_at = -1;
    uint64_t hash = sortie_world_get_hash(caller->game->world);
    if (status != SORTIE_OK)
        check_failure(caller, effect, status, hash, call);
    require(status != SORTIE_OK || !caller->must_fail, "%s took an argument that is not valid", call);
    require(status != SORTIE_OK || effect != READS || hash == caller->hash, "%s changed the world", call);
    require(effect != ASKS || hash_facts(caller->game->world) == caller->facts, "%s changed the facts", call);
    test->fail_at = -1;
    caller->hash = hash;
    caller->turn = random_next(&caller->random);
    caller->must_fail = false;
    caller->calls++;
    return status == SORTIE_OK;
}

// All of a call's needed pointers share one draw, so it is told apart by whether it is the world or a level's part.
void *caller_needed(Caller *caller, void *pointer) {
    const Game *game = caller->game;
    bool is_subject = pointer == game->world || pointer == game->map || pointer == game->geometry;
    Random random = draw(caller, SALT_NULL);
    bool is_null = random_below(&random, 80) == is_subject;
    caller->must_fail |= is_null;
    return is_null ? NULL : pointer;
}

void *caller_optional(const Caller *caller, void *pointer) {
    Random random = draw(caller, SALT_OPTIONAL);
    return random_below(&random, 16) == 0 ? NULL : pointer;
}

static uint64_t pick(const Caller *caller, Kind kind, bool *is_good) {
    const Handles *handles = &caller->handles[kind];
    Random random = draw(caller, SALT_HANDLE + kind);
    *is_good = handles->count > 0 && random_below(&random, 10) > 0;
    if (*is_good)
        return handles->given[random_below(&random, handles->count)];
    const uint64_t bad[] = {handles->removed, handles->removed, 0, UINT64_MAX, random_next(&random) | 1U << 31};
    return bad[random_below(&random, COUNT_OF(bad))];
}

uint64_t caller_pick(Caller *caller, Kind kind) {
    bool is_good;
    uint64_t id = pick(caller, kind, &is_good);
    caller->must_fail |= !is_good && (id != 0 || kind != ENCOUNTER);
    return id;
}

uint64_t caller_pick_loosely(const Caller *caller, Kind kind) {
    bool is_good;
    return pick(caller, kind, &is_good);
}

sortie_actor caller_pick_actor(Caller *caller) {
    Random random = draw(caller, SALT_ACTOR);
    return HANDLE(actor, random_below(&random, 4) ? AGENT : PLAYER);
}

void caller_note(Caller *caller, Kind kind, uint64_t id) {
    Handles *handles = &caller->handles[kind];
    require(id != 0 && id != handles->removed, "a new handle is null, or was given before");
    if (caller_has_room(caller, kind))
        handles->given[handles->count++] = id;
}

void caller_forget(Caller *caller, Kind kind, uint64_t id) {
    Handles *handles = &caller->handles[kind];
    for (uint32_t i = handles->count; i-- > 0;)
        if (handles->given[i] == id)
            handles->given[i] = handles->given[--handles->count];
    handles->removed = id;
}

static Vec3 pick_position(const Caller *caller, Random *random) {
    Vec3 position = town_pick_spot(caller->game->settings.town, random);
    position.y = random_below(random, 4) ? 0 : random_between(random, -1, 5);
    if (random_below(random, 12) > 0)
        return position;
    uint32_t axis = random_below(random, 3);
    return vec3_with_axis(position, axis, pick_wild(random));
}

Vec3 caller_position(Caller *caller, uint32_t which) {
    Random random = draw(caller, which);
    Vec3 position = pick_position(caller, &random);
    for (uint32_t axis = 0; axis < 3; axis++)
        caller->must_fail |= !(fabs(vec3_axis(position, axis)) <= SORTIE_MAX_COORDINATE);
    return position;
}

double caller_number(Caller *caller, uint32_t which, double least, double most) {
    Random random = draw(caller, which);
    double number = random_below(&random, 8) ? random_between(&random, least, most) : pick_wild(&random);
    caller->must_fail |= isnan(number);
    return number;
}

uint32_t caller_whole(const Caller *caller, uint32_t which, uint32_t bound) {
    Random random = draw(caller, which);
    return random_below(&random, 8) ? random_below(&random, bound)
                                    : WILD_WHOLES[random_below(&random, COUNT_OF(WILD_WHOLES))];
}

// Its polygon is null, made up, or another place's.
sortie_location caller_location(Caller *caller, uint32_t which) {
    Random random = draw(caller, which + 1);
    sortie_location location = {0};
    assert_ok(sortie_map_snap(caller->game->map, town_pick_spot(caller->game->settings.town, &random), NULL, &location,
                              &error));
    const uint64_t polygons[] = {0, location.polygon.id, location.polygon.id + 40000, random_next(&random)};
    return (sortie_location){caller_position(caller, which), {polygons[random_below(&random, COUNT_OF(polygons))]}};
}

sortie_bounds caller_bounds(const Caller *caller) {
    Random random = draw(caller, SALT_BOUNDS);
    Vec3 centre = pick_position(caller, &random);
    return bounds_around(centre, random_below(&random, 8) ? 6 : pick_wild(&random));
}

uint32_t caller_below(Caller *caller, uint32_t bound) {
    return random_below(&caller->random, bound);
}

Vec3 caller_spot(Caller *caller) {
    return town_pick_spot(caller->game->settings.town, &caller->random);
}

sortie_region caller_region(Caller *caller) {
    sortie_region region = {.size = {12, 6, 9}, .corner_count = 3, .corners = {{-6, -6}, {6, -6}, {0, 6}}};
    region.form = (sortie_region_form)caller_below(caller, SORTIE_REGION_POLYGON + 1);
    region.centre = caller_spot(caller);
    return region;
}

void caller_spoil(Caller *caller, void *item, size_t size) {
    while (caller_below(caller, 3) == 0) {
        double number = pick_wild(&caller->random);
        float narrow = fabs(number) > FLT_MAX && isfinite(number) ? FLT_MAX : (float)number;
        uint32_t whole = WILD_WHOLES[caller_below(caller, COUNT_OF(WILD_WHOLES))], form = caller_below(caller, 4);
        const void *const values[] = {&number, &narrow, &narrow, &whole};
        size_t width = form == 0 ? sizeof number : sizeof whole;
        memcpy((char *)item + width * caller_below(caller, (uint32_t)(size / width)), values[form], width);
    }
}

uint32_t caller_fill_points(Caller *caller, Vec3 points[MOST_POINTS], Vec3 centre, double reach) {
    for (uint32_t i = 0; i < MOST_POINTS; i++) {
        points[i].x = centre.x + random_between(&caller->random, -reach, reach);
        points[i].y = centre.y + random_between(&caller->random, 0, 1);
        points[i].z = centre.z + random_between(&caller->random, -reach, reach);
    }
    caller_spoil(caller, points, MOST_POINTS * sizeof *points);
    return 1 + caller_below(caller, MOST_POINTS);
}

static void play_action(Caller *caller, sortie_agent agent, Vec3 *position) {
    sortie_world *world = caller->game->world;
    DECLARE(action, action);
    assert_ok(sortie_action_get(world, agent, &action, &error));
    assert_finite_vector(vec3_add(action.from, action.to));
    assert_finite(action.accuracy + action.rise);
    if (action.kind == SORTIE_ACTION_NONE || caller_below(caller, action.accepted ? 8 : 2) > 0)
        return;
    assert_ok((action.accepted ? sortie_action_complete : sortie_action_accept)(world, agent, &error));
    if (action.accepted && action.kind <= SORTIE_ACTION_LAND)
        *position = action.to;
}

static void play_body(Caller *caller, sortie_agent agent) {
    DECLARE(proposal, proposal);
    proposal.agent = agent;
    assert_ok(sortie_agents_get_proposals(caller->game->world, &proposal, 1, sizeof proposal, &error));
    assert_finite_vector(vec3_add(proposal.location.position, vec3_add(proposal.velocity, proposal.aim)));
    assert_near(vec3_length(proposal.facing), 1, 1e-3);
    DECLARE(report, report);
    report.agent = agent;
    report.position = bounds_clamp(bounds_around((Vec3){0}, SORTIE_MAX_COORDINATE), proposal.location.position);
    report.velocity = vec3_clamp_length(proposal.velocity, 100);
    play_action(caller, agent, &report.position);
    assert_ok(sortie_agents_report(caller->game->world, &report, 1, sizeof report, &error));
}

void caller_step(Caller *caller) {
    double seconds = caller_below(caller, 8) ? 0.1 : caller_number(caller, 0, 0.001, 1);
    if (CALL(STEPS, sortie_world_step(WORLD, seconds, ERROR)))
        caller->is_half_done = false;
    DECLARE(event, event);
    while (sortie_world_poll_event(caller->game->world, &event)) {
        assert_finite_vector(event.position);
        assert_string_not_equal(sortie_event_kind_get_name(event.kind), "unknown");
    }
    for (uint32_t i = 0; i < caller->handles[AGENT].count; i++)
        play_body(caller, (sortie_agent){caller->handles[AGENT].given[i]});
    caller->hash = sortie_world_get_hash(caller->game->world);
}
