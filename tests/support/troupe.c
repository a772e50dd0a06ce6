#include "support/troupe.h"

#include "map/map.h"
#include "support/check.h"

static const double CROWDED = 0.8;

Troupe *troupe_open(const sortie_host *host, sortie_map *map, const sortie_filter_settings *costs) {
    Troupe *troupe = calloc(1, sizeof *troupe);
    require(troupe, "out of memory");
    troupe->map = map;
    troupe->step = 1.0 / 30;
    troupe->link_seconds = 1;
    sortie_agent_settings_init(&troupe->settings);
    if (map->settings.body.radius > 0)
        troupe->settings.radius = map->settings.body.radius;
    assert_ok(sortie_world_create(host, NULL, &troupe->world, &error));
    sortie_terrain terrain;
    assert_ok(sortie_terrain_add(troupe->world, map, costs, &terrain, &error));
    assert_ok(sortie_terrain_get(troupe->world, terrain, NULL, &troupe->filter, &error));
    assert_ok(sortie_search_create(map, &troupe->search, &error));
    return troupe;
}

void troupe_close(Troupe *troupe) {
    sortie_search_destroy(troupe->search);
    sortie_world_destroy(troupe->world);
    free(troupe);
}

Actor *troupe_add(Troupe *troupe, Vec3 position) {
    require(troupe->count < MOST_ACTORS, "too many actors");
    Actor *actor = &troupe->actors[troupe->count];
    *actor = (Actor){.settings = troupe->settings, .position = position, .arrived_at = 0};
    actor->settings.user = troupe->count++;
    assert_ok(sortie_agent_add(troupe->world, &actor->settings, position, &actor->agent, &error));
    sortie_proposal_init(&actor->proposal);
    actor->proposal.agent = actor->agent;
    return actor;
}

void troupe_send(Troupe *troupe, Actor *actor, Vec3 goal) {
    sortie_goal settings;
    sortie_goal_init(&settings);
    settings.location.position = goal;
    assert_ok(sortie_agent_set_goal(troupe->world, actor->agent, &settings, &error));
    actor->arrived_at = -1;
}

Actor *troupe_add_walker(Troupe *troupe, Vec3 position, Vec3 goal) {
    Actor *actor = troupe_add(troupe, position);
    troupe_send(troupe, actor, goal);
    return actor;
}

sortie_agent_state troupe_state(const Troupe *troupe, const Actor *actor) {
    sortie_agent_state state;
    sortie_agent_state_init(&state);
    assert_ok(sortie_agent_get_state(troupe->world, actor->agent, &state, &error));
    return state;
}

void troupe_add_player(Troupe *troupe, Vec3 position) {
    troupe->player_position = position;
    assert_ok(sortie_player_add(troupe->world, NULL, position, &troupe->player, &error));
}

Actor *troupe_add_chaser(Troupe *troupe, Vec3 position) {
    Actor *actor = troupe_add(troupe, position);
    assert_ok(sortie_pack_chase(troupe->world, actor->agent, troupe->player, &error));
    actor->arrived_at = -1;
    return actor;
}

static sortie_path find_path(const Troupe *troupe, Vec3 from, Vec3 to) {
    sortie_path_request request;
    sortie_path path;
    sortie_path_request_init(&request);
    sortie_path_init(&path);
    request.from.position = from;
    request.to.position = to;
    request.filter = troupe->filter;
    request.follow_ground = true;
    assert_ok(sortie_path_find(troupe->search, &request, &path, &error));
    return path;
}

double troupe_path_length(const Troupe *troupe, Vec3 from, Vec3 to) {
    sortie_path path = find_path(troupe, from, to);
    return path.outcome == SORTIE_COMPLETE ? path.length : INFINITY;
}

uint32_t troupe_get_path(const Troupe *troupe, Vec3 from, Vec3 to, sortie_path_point points[MOST_PATH_POINTS]) {
    sortie_path path = find_path(troupe, from, to);
    assert_int_equal(path.outcome, SORTIE_COMPLETE);
    assert_ok(sortie_path_get_points(troupe->search, points, MOST_PATH_POINTS, &error));
    return path.point_count;
}

static void move_player(Troupe *troupe, Vec3 position) {
    Vec3 velocity = vec3_scale(vec3_subtract(position, troupe->player_position), 1 / troupe->step);
    troupe->player_position = position;
    assert_ok(sortie_player_report(troupe->world, troupe->player, position, velocity, &error));
}

void troupe_walk_player(Troupe *troupe, Vec3 goal, double speed) {
    sortie_path_point points[MOST_PATH_POINTS];
    uint32_t count = troupe_get_path(troupe, troupe->player_position, goal, points);
    double along = 0;
    for (uint32_t i = 1; i < count; i++) {
        Vec3 from = points[i - 1].location.position, to = points[i].location.position;
        double length = vec3_distance(from, to);
        while (along < length) {
            move_player(troupe, vec3_lerp(from, to, along / length));
            troupe_step(troupe);
            along += speed * troupe->step;
        }
        along -= length;
    }
    move_player(troupe, troupe->player_position);
}

static void cross_link(Troupe *troupe, Actor *actor) {
    sortie_action action;
    sortie_action_init(&action);
    assert_ok(sortie_action_get(troupe->world, actor->agent, &action, &error));
    actor->velocity = (Vec3){0, 0, 0};
    if (troupe->refuse_links) {
        assert_ok(sortie_action_fail(troupe->world, actor->agent, &error));
        return;
    }
    if (!action.accepted) {
        assert_ok(sortie_action_accept(troupe->world, actor->agent, &error));
        actor->crossing = 0;
    }
    actor->crossing += troupe->step;
    actor->position = vec3_lerp(action.from, action.to, MIN(actor->crossing / troupe->link_seconds, 1.0));
    if (actor->crossing >= troupe->link_seconds)
        assert_ok(sortie_action_complete(troupe->world, actor->agent, &error));
}

// A body that can only change its speed, and swing its heading at its turn rate.
static Vec3 lumber(const Troupe *troupe, const Actor *actor) {
    Vec2 own = vec2_of(actor->velocity), wanted = vec2_of(actor->proposal.velocity);
    double speed = vec2_length(own), most_change = actor->settings.acceleration * troupe->step;
    double most_turn = radians(actor->settings.turn_rate) * troupe->step;
    Vec2 heading = vec2_normalise(speed > 0 ? own : wanted);
    double turn = CLAMP(atan2(vec2_cross(heading, wanted), vec2_dot(heading, wanted)), -most_turn, most_turn);
    heading = vec2_add(vec2_scale(heading, cos(turn)), vec2_scale(vec2_left(heading), sin(turn)));
    speed += CLAMP(MAX(vec2_dot(wanted, heading), 0.0) - speed, -most_change, most_change);
    return vec3_of(vec2_scale(heading, speed), 0);
}

static void check_for_walls(const Troupe *troupe, Vec3 from, Vec3 to) {
    const sortie_body *body = &troupe->map->settings.body;
    Vec3 chest = {0, body->height * 2 / 3, 0};
    sortie_hit hit;
    sortie_hit_init(&hit);
    if (!troupe->map->geometry || troupe->ignore_walls || vec2_distance(vec2_of(from), vec2_of(to)) == 0)
        return;
    assert_ok(
        sortie_geometry_cast_ray(troupe->map->geometry, vec3_add(from, chest), vec3_add(to, chest), &hit, &error));
    require(!hit.found, "a body goes through a wall at %g,%g,%g", to.x, to.y, to.z);
}

static void move_actor(Troupe *troupe, Actor *actor) {
    if (actor->proposal.activity == SORTIE_AGENT_ACTING) {
        cross_link(troupe, actor);
        return;
    }
    Vec3 from = actor->position;
    actor->velocity = troupe->sluggish ? lumber(troupe, actor) : actor->proposal.velocity;
    actor->position = actor->proposal.location.position;
    if (troupe->sluggish) {
        sortie_walk walk;
        sortie_walk_init(&walk);
        assert_ok(sortie_walk_move(troupe->search, NULL, (sortie_location){.position = from},
                                   vec3_add(from, vec3_scale(actor->velocity, troupe->step)), &walk, &error));
        actor->position = walk.end.position;
    }
    actor->walked += vec3_distance(from, actor->position);
    check_for_walls(troupe, from, actor->position);
}

static void count_crowding(Troupe *troupe) {
    bool crowded[MOST_ACTORS] = {false};
    for (uint32_t i = 0; i < troupe->count; i++) {
        const Actor *a = &troupe->actors[i];
        for (uint32_t j = i + 1; j < troupe->count; j++) {
            const Actor *b = &troupe->actors[j];
            double least = CROWDED * (a->settings.radius + b->settings.radius);
            if (fabs(a->position.x - b->position.x) < least &&
                fabs(a->position.y - b->position.y) < a->settings.height * CROWDED &&
                vec2_distance(vec2_of(a->position), vec2_of(b->position)) < least)
                crowded[i] = crowded[j] = true;
        }
        troupe->crowded_samples += crowded[i];
    }
    troupe->samples += troupe->count;
}

static void take_events(Troupe *troupe) {
    sortie_event event;
    sortie_event_init(&event);
    while (sortie_world_poll_event(troupe->world, &event)) {
        Actor *actor = &troupe->actors[event.user];
        assert_true(event.agent.id == actor->agent.id);
        actor->events[event.kind]++;
        if (event.kind == SORTIE_EVENT_REPATH)
            actor->repaths[event.reason]++;
        if (event.kind == SORTIE_EVENT_ARRIVED && actor->arrived_at < 0)
            actor->arrived_at = troupe->time;
    }
}

void troupe_step(Troupe *troupe) {
    sortie_report reports[MOST_ACTORS];
    for (uint32_t i = 0; i < troupe->count; i++) {
        sortie_report_init(&reports[i]);
        reports[i].agent = troupe->actors[i].agent;
        reports[i].position = troupe->actors[i].position;
        reports[i].velocity = troupe->actors[i].velocity;
    }
    assert_ok(sortie_agents_report(troupe->world, reports, troupe->count, sizeof *reports, &error));
    assert_ok(sortie_world_step(troupe->world, troupe->step, &error));
    assert_ok(
        sortie_agents_get_proposals(troupe->world, &troupe->actors[0].proposal, troupe->count, sizeof(Actor), &error));
    troupe->time += troupe->step;
    take_events(troupe);
    for (uint32_t i = 0; i < troupe->count; i++)
        move_actor(troupe, &troupe->actors[i]);
    count_crowding(troupe);
}

void troupe_run(Troupe *troupe, double seconds) {
    for (long steps = lround(seconds / troupe->step); steps > 0; steps--)
        troupe_step(troupe);
}

bool troupe_run_to_arrival(Troupe *troupe, double deadline) {
    for (uint32_t i = 0; i < troupe->count; i++) {
        while (troupe->actors[i].arrived_at < 0) {
            if (troupe->time >= deadline)
                return false;
            troupe_step(troupe);
        }
    }
    return true;
}

double troupe_crowded_share(const Troupe *troupe) {
    return (double)troupe->crowded_samples / (double)troupe->samples;
}

// The turn from one actor's bearing to another's, or a full turn if that one is out of range.
static double gap_to(const Troupe *troupe, const Actor *from, const Actor *to, double range) {
    Vec2 a = vec2_subtract(vec2_of(from->position), vec2_of(troupe->player_position));
    Vec2 b = vec2_subtract(vec2_of(to->position), vec2_of(troupe->player_position));
    double angle = degrees(atan2(vec2_cross(a, b), vec2_dot(a, b)));
    return from == to || vec3_distance(to->position, troupe->player_position) > range ? 360
                                                                                      : angle + (angle <= 0) * 360;
}

double troupe_widest_gap(const Troupe *troupe, double range) {
    double widest = 0;
    for (uint32_t i = 0; i < troupe->count; i++) {
        double gap = 360;
        for (uint32_t j = 0; j < troupe->count; j++)
            gap = fmin(gap, gap_to(troupe, &troupe->actors[i], &troupe->actors[j], range));
        if (vec3_distance(troupe->actors[i].position, troupe->player_position) <= range)
            widest = fmax(widest, gap);
    }
    return widest > 0 ? widest : 360;
}
