// A stand-in for the animations that cross links: the body follows the link's arc at an even speed.
#include "sandbox/state.h"

static const double least_crossing_seconds = 0.3;
static const double climbing_speed = 1.5; // metres a second, for a body of the usual height
static const double falling_speed = 6;
static const double usual_height = 1.8;

static bool is_climbed(const sortie_arc *arc) {
    sortie_vec3 loop = offset_between(arc->points[arc->loop_start], arc->points[arc->loop_end]);
    if (arc->kind == SORTIE_LINK_LADDER)
        return fabs(loop.y) > level_length(loop);
    return arc->kind == SORTIE_LINK_CLIMB || arc->kind == SORTIE_LINK_LEDGES;
}

sortie_status sandbox_begin_crossing(Sandbox *sandbox, uint32_t number, sortie_link link, sortie_vec3 from,
                                     sortie_vec3 to, double speed, sortie_error *error) {
    const Actor *actor = &sandbox->actors[number];
    Body *body = &sandbox->bodies[number];
    Crossing *crossing = &body->crossing;
    sortie_arc_init(&crossing->arc);
    SANDBOX_TRY(sortie_link_get_arc(actor->ground->map, link, from, to, &crossing->arc, error));
    if (is_climbed(&crossing->arc))
        speed = climbing_speed * actor->height / usual_height;
    crossing->under_way = true;
    crossing->speed = fmin(speed, crossing->arc.length / least_crossing_seconds);
    crossing->travelled = 0;
    return SORTIE_OK;
}

void sandbox_begin_fall(Body *body, sortie_vec3 to) {
    sortie_vec3 from = body->location.position;
    body->crossing = (Crossing){.under_way = true, .speed = falling_speed};
    body->crossing.arc = (sortie_arc){.size = sizeof(sortie_arc),
                                      .kind = SORTIE_LINK_DROP,
                                      .length = distance_between(from, to),
                                      .point_count = 2,
                                      .points = {from, to}};
}

sortie_status sandbox_carry_across(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    Crossing *crossing = &body->crossing;
    // An NPC is offered a link while it is still a little short of the start.
    sortie_vec3 here = body->location.position, start = crossing->arc.points[0];
    double stride = crossing->speed * STEP_SECONDS;
    double short_by = crossing->travelled > 0 ? 0 : distance_between(here, start);
    if (stride > 0 && short_by > stride) {
        body->location = location_at(advanced(here, offset_between(here, start), stride / short_by));
        return SORTIE_OK;
    }
    crossing->travelled += stride - short_by;
    body->location = location_at(sortie_arc_get_position(&crossing->arc, crossing->travelled));
    crossing->under_way = crossing->travelled < crossing->arc.length;
    if (crossing->under_way)
        return SORTIE_OK;
    return sortie_map_snap(sandbox->actors[number].ground->map, body->location.position, NULL, &body->location, error);
}
