// The scripted player. It takes a path between the points of its route, or a straight line where there is none, and
// nothing stops it: keeping clear is up to the NPCs.
#include "sandbox/state.h"

#include <stdlib.h>

bool sandbox_player_is_walking(const Sandbox *sandbox, uint32_t number) {
    const Leg *leg = &sandbox->bodies[number].leg;
    return leg->has_errand || leg->route_point < sandbox->scenario->players[number].route_count;
}

sortie_status sandbox_plan_leg(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioPlayer *player = &sandbox->scenario->players[number];
    const Leg *leg = &sandbox->bodies[number].leg;
    Actor *actor = &sandbox->actors[number];
    if (!sandbox_player_is_walking(sandbox, number))
        return SORTIE_OK;
    sortie_vec3 goal = leg->has_errand ? leg->errand : player->route[leg->route_point];
    const Archive *whole = &actor->ground->archive;
    sortie_search *search = whole->map ? whole->search : actor->ground->search;
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from = location_at(leg->start);
    request.filter = whole->map ? NULL : actor->ground->filter;
    request.follow_ground = true;
    request.nearest = leg->has_errand;
    SANDBOX_TRY(sortie_map_snap(whole->map ? whole->map : actor->ground->map, goal, NULL, &request.to, error));
    sortie_path path;
    sortie_path_init(&path);
    SANDBOX_TRY(sortie_path_find(search, &request, &path, error));

    bool found = path.outcome == SORTIE_COMPLETE || (leg->has_errand && path.point_count > 0);
    uint32_t count = found ? path.point_count : 1;
    sortie_path_point *points = realloc(actor->leg_points, count * sizeof *points);
    if (!points)
        return SANDBOX_NO_MEMORY(error);
    actor->leg_points = points;
    actor->leg_point_count = count;
    if (found)
        return sortie_path_get_points(search, points, count, error);
    points[0] = (sortie_path_point){.location = leg->has_errand ? request.from : request.to};
    if (!leg->has_errand && !sandbox_edits_after(sandbox, sandbox->steps))
        sandbox_warn(sandbox, number, "goes in a straight line to", request.to.position,
                     request.to.polygon.id ? "as no path leads there" : "which is off the mesh");
    return SORTIE_OK;
}

sortie_status sandbox_start_leg(Sandbox *sandbox, uint32_t number, uint32_t route_point, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    const sortie_arc *arc = &body->crossing.arc;
    sortie_vec3 start = body->crossing.under_way ? arc->points[arc->point_count - 1] : body->location.position;
    body->leg = (Leg){.route_point = route_point,
                      .start = start,
                      .has_errand = body->leg.has_errand && route_point == body->leg.route_point,
                      .errand = body->leg.errand};
    return sandbox_plan_leg(sandbox, number, error);
}

sortie_status sandbox_send_player(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error) {
    uint32_t route_count = sandbox->scenario->players[number].route_count;
    sandbox->bodies[number].leg = (Leg){.route_point = route_count, .has_errand = true, .errand = goal};
    return sandbox_start_leg(sandbox, number, route_count, error);
}

sortie_status sandbox_reroute_player(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    sortie_location landing;
    SANDBOX_TRY(sortie_map_find_landing(sandbox->actors[number].ground->map, body->location.position, &landing, error));
    if (landing.polygon.id && !body->crossing.under_way)
        sandbox_begin_fall(body, landing.position);
    return sandbox_start_leg(sandbox, number, body->leg.route_point, error);
}

sortie_status sandbox_add_player(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    const ScenarioPlayer *player = &sandbox->scenario->players[number];
    if (player->route_count == 0)
        return SANDBOX_FAIL(error, SORTIE_ERROR_ARGUMENT, "%.60s has no route", player->name);
    sortie_player_settings settings;
    sortie_player_settings_init(&settings);
    Ground *ground = &sandbox->grounds[0];
    if (ground->body.radius > 0)
        settings.radius = ground->body.radius;
    settings.height = ground->body.height;
    settings.user = number;
    sandbox->actors[number] =
        (Actor){.name = player->name, .ground = ground, .radius = settings.radius, .height = settings.height};
    SANDBOX_TRY(sandbox_place(sandbox, number, player->route[0], error));
    Body *body = &sandbox->bodies[number];
    SANDBOX_TRY(sortie_player_add(sandbox->world, &settings, body->location.position, &body->player, error));
    body->speed = player->speed;
    SANDBOX_TRY(sandbox_enlist(sandbox, number, error));
    return sandbox_start_leg(sandbox, number, 1, error);
}

// From the point just passed, if a link leads on from there. If that link has gone since, it finds another way.
static sortie_status take_link(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Leg *leg = &sandbox->bodies[number].leg;
    const sortie_path_point *start = &sandbox->actors[number].leg_points[leg->next_point - 1];
    if (!start->link.id)
        return SORTIE_OK;
    leg->next_point++;
    sortie_status status = sandbox_begin_crossing(sandbox, number, start->link, start[0].location.position,
                                                  start[1].location.position, sandbox->bodies[number].speed, error);
    return status == SORTIE_ERROR_STALE_HANDLE ? sandbox_start_leg(sandbox, number, leg->route_point, error) : status;
}

sortie_status sandbox_move_player(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    if (sandbox->steered && number == 0)
        return sandbox_move_steered(sandbox, error);
    SANDBOX_TRY(sandbox_conduct_player(sandbox, number, error));
    const Actor *actor = &sandbox->actors[number];
    Body *body = &sandbox->bodies[number];
    sortie_vec3 before = body->location.position;
    bool is_blocked =
        sandbox_player_is_walking(sandbox, number) && body->leg.next_point < actor->leg_point_count &&
        sandbox_is_player_blocked(sandbox, number, actor->leg_points[body->leg.next_point].location.position);
    double stride = is_blocked ? 0 : body->speed * STEP_SECONDS;
    while (stride > 0 && !body->crossing.under_way && sandbox_player_is_walking(sandbox, number)) {
        if (body->leg.next_point >= actor->leg_point_count) {
            SANDBOX_TRY(sandbox_start_leg(sandbox, number, body->leg.route_point + 1, error));
            continue;
        }
        sortie_vec3 here = body->location.position, next = actor->leg_points[body->leg.next_point].location.position;
        double distance = distance_between(here, next);
        bool passes = distance <= stride;
        body->location = location_at(passes ? next : advanced(here, offset_between(here, next), stride / distance));
        body->leg.next_point += passes;
        stride -= distance;
        if (passes)
            SANDBOX_TRY(take_link(sandbox, number, error));
    }
    if (body->crossing.under_way)
        SANDBOX_TRY(sandbox_carry_across(sandbox, number, error));
    body->velocity = scaled(offset_between(before, body->location.position), SANDBOX_STEPS_PER_SECOND);
    return SORTIE_OK;
}
