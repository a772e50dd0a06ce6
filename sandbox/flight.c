// NPCs that fly: the air that they need, and a stand-in for the animations of taking off and landing.
#include "sandbox/state.h"

#include <sortie/flight.h>

static const double air_reach = 4;        // metres
static const double transfer_speed = 1.5; // metres a second
static const double ground_reach = 0.5;   // metres above the ground at which a creature that can walk stands on it

static sortie_movement movement_of(const Actor *actor) {
    return actor->npc ? actor->npc->manner.movement : SORTIE_WALKS;
}

void sandbox_note_air(Ground *ground) {
    sortie_flight_info info;
    sortie_flight_info_init(&info);
    sortie_flight_get_info(ground->map, &info, NULL);
    ground->air_radius = info.present ? info.radius : SCENARIO_AS_MAP;
}

bool sandbox_air_suits(const Ground *ground, const Actor *actor) {
    return movement_of(actor) == SORTIE_WALKS || ground->air_radius == SCENARIO_AS_MAP ||
           ground->air_radius == actor->radius;
}

sortie_status sandbox_give_air(const Actor *actor, sortie_error *error) {
    if (movement_of(actor) == SORTIE_WALKS || actor->ground->air_radius >= actor->radius)
        return SORTIE_OK;
    sortie_flight_settings settings;
    sortie_flight_settings_init(&settings);
    settings.radius = actor->radius;
    settings.cell = fmaxf(settings.cell, actor->radius / 2);
    sortie_error cause;
    sortie_status status = sortie_flight_bake(actor->ground->map, &settings, &cause);
    sandbox_note_air(actor->ground);
    return status == SORTIE_OK ? status : SANDBOX_FAIL(error, status, "%.60s: %.180s", actor->name, cause.message);
}

sortie_status sandbox_place_in_air(Sandbox *sandbox, uint32_t number, sortie_vec3 position, sortie_error *error) {
    const Actor *actor = &sandbox->actors[number];
    Body *body = &sandbox->bodies[number];
    bool stands = body->location.polygon.id && position.y - body->location.position.y <= ground_reach;
    body->airborne = movement_of(actor) == SORTIE_FLIES || (movement_of(actor) != SORTIE_WALKS && !stands);
    if (!body->airborne)
        return SORTIE_OK;
    sortie_flight_point point;
    sortie_flight_point_init(&point);
    SANDBOX_TRY(sortie_flight_snap(actor->ground->map, position, air_reach, &point, error));
    body->location = location_at(point.position);
    if (point.outcome != SORTIE_COMPLETE)
        sandbox_warn(sandbox, number, "is put at", position, "which is outside the flight volume");
    return SORTIE_OK;
}

sortie_status sandbox_flight_exists(const Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_outcome *outcome,
                                    sortie_error *error) {
    const Actor *actor = &sandbox->actors[number];
    if (movement_of(actor) == SORTIE_WALKS || *outcome == SORTIE_COMPLETE)
        return SORTIE_OK;
    sortie_vec3 from = sandbox->bodies[number].location.position;
    *outcome = SORTIE_COMPLETE;
    if (sandbox->scenario->bubbles.radius > 0)
        return SORTIE_OK; // the air between may have yet to be built
    return sortie_flight_path_exists(actor->ground->map, from, goal, air_reach, outcome, error);
}

sortie_status sandbox_transfer(Sandbox *sandbox, uint32_t number, const sortie_action *action, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (!action->accepted) {
        sandbox_announce(sandbox, number, action->kind == SORTIE_ACTION_LAND ? "landing" : "taking_off", NULL);
        SANDBOX_TRY(sortie_action_accept(sandbox->world, body->agent, error));
    }
    sortie_vec3 here = body->location.position;
    double left = distance_between(here, action->to), stride = transfer_speed * STEP_SECONDS;
    body->location =
        location_at(left > stride ? advanced(here, offset_between(here, action->to), stride / left) : action->to);
    if (left > stride)
        return SORTIE_OK;
    body->airborne = action->kind == SORTIE_ACTION_TAKE_OFF;
    if (!body->airborne)
        SANDBOX_TRY(sortie_map_snap(sandbox->actors[number].ground->map, action->to, NULL, &body->location, error));
    return sortie_action_complete(sandbox->world, body->agent, error);
}

sortie_status sandbox_has_clear_flight(const Sandbox *sandbox, uint32_t number, uint32_t player, bool *clear,
                                       sortie_error *error) {
    const sortie_map *map = sandbox->actors[number].ground->map;
    sortie_vec3 chest = sandbox->bodies[player].location.position;
    chest.y += sandbox->actors[player].height / 2;
    sortie_flight_point point;
    sortie_flight_point_init(&point);
    SANDBOX_TRY(sortie_flight_snap(map, chest, air_reach, &point, error));
    SANDBOX_TRY(
        sortie_flight_cast_ray(map, NULL, sandbox->bodies[number].location.position, point.position, &point, error));
    *clear = point.outcome == SORTIE_COMPLETE;
    return SORTIE_OK;
}
