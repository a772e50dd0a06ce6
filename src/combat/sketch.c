#include "combat/sketch.h"

#include "tactics/sketch.h"

static const double TOKEN_RADIUS = 0.7, POINT_RADIUS = 0.2, VECTOR_LIFT = 0.3;

static void sketch_state(const sortie_fighter_state *state, sortie_sketch *sketch) {
    sortie_sketch_add_word(sketch, "alert", sortie_alert_get_name(state->alert));
    if (state->role_name[0])
        sortie_sketch_add_word(sketch, "role", state->role_name);
    sortie_sketch_add_word(sketch, "skill", state->skill);
    srt_sketch_actor(sketch, "target", state->target.id);
    sortie_sketch_add_word(sketch, "in cover", yes_or_no(state->in_cover));
}

// From the skill at the bottom to the behaviour that is running.
static void sketch_stack(const Combat *combat, const Fighter *fighter, const char *skill, sortie_sketch *sketch) {
    double now = combat->tactics->crowd->time;
    sortie_sketch_add_number(sketch, skill, now - fighter->plan.since);
    for (const Frame *frame = fighter->plan.frames; frame < fighter->plan.frames + fighter->plan.depth; frame++)
        sortie_sketch_add_number(sketch, sortie_behaviour_kind_get_name(frame->behaviour.kind), now - frame->since);
}

static void sketch_order(const Fighter *fighter, const Agent *agent, const sortie_fighter_state *state,
                         sortie_sketch *sketch) {
    static const char *const errands[] = {"none", "advance", "throw", "flank", "bound", "form_up", "run"};
    const Order *order = &fighter->order;
    if (order->errand != ERRAND_NONE)
        sortie_sketch_add_word(sketch, "errand", NAME_AT(errands, order->errand));
    if (order->holds_fire || order->suppresses)
        sortie_sketch_add_word(sketch, "fire", order->holds_fire ? "hold" : "suppress");
    if (state->has_post) {
        sortie_sketch_add_word(sketch, "post by query", state->query);
        sortie_sketch_add_word(sketch, "left the last as", sortie_reason_get_name(state->post_reason));
    }
    srt_sketch_region(sketch, &order->region, colour_faded(COLOUR_VIOLET, 0.6), NULL);
    if (!fighter->zone.follows)
        srt_sketch_region(sketch, &fighter->zone.region, COLOUR_BLUE, "zone");
    if (order->has_point)
        srt_sketch_dot(sketch, order->point, POINT_RADIUS, COLOUR_VIOLET, NULL);
    if (order->errand != ERRAND_FLANK || !order->way.found)
        return;
    srt_sketch_begin(sketch, SORTIE_MARK_ARROW, COLOUR_VIOLET, 0, NULL);
    srt_sketch_point(sketch, agent->position);
    for (uint32_t via = 0; via < order->way.via_count; via++)
        srt_sketch_point(sketch, order->way.vias[via]);
    srt_sketch_point(sketch, state->post);
}

static void sketch_weapon(const Fighter *fighter, const sortie_fighter_state *state, sortie_sketch *sketch) {
    sortie_sketch_add_word(sketch, "token", state->is_shooter ? "held" : fighter->gun.wants_token ? "wanted" : "none");
    sortie_sketch_add_number(sketch, "rounds", state->rounds);
    sortie_sketch_add_number(sketch, "grenades", state->grenades);
    sortie_sketch_add_number(sketch, "accuracy", state->accuracy);
}

void srt_fighter_sketch(const Combat *combat, const Agent *agent, sortie_sketch *sketch) {
    Fighter *fighter = combat_fighter(combat, sketch->subject);
    if (!fighter)
        return;
    sortie_fighter_state state;
    srt_fighter_describe(combat, fighter, &state);
    if (sortie_sketch_open_layer(sketch, "fighter", 0))
        sketch_state(&state, sketch);
    if (state.skill[0] && sortie_sketch_open_layer(sketch, "skills", 0))
        sketch_stack(combat, fighter, state.skill, sketch);
    if (sortie_sketch_open_layer(sketch, "order", 0))
        sketch_order(fighter, agent, &state, sketch);
    if (fighter_has_gun(fighter) && sortie_sketch_open_layer(sketch, "weapon", 0))
        sketch_weapon(fighter, &state, sketch);
    if (state.is_shooter && sortie_sketch_open_layer(sketch, "tokens", 0))
        srt_sketch_circle(sketch, agent->position, TOKEN_RADIUS, COLOUR_YELLOW, NULL);
    srt_squad_sketch_member(combat, fighter, sketch);
}

static void sketch_vector(const Combat *combat, const Band *band, sortie_sketch *sketch) {
    double height = band->position.y + VECTOR_LIFT;
    Vec2 corners[VECTOR_CORNERS];
    srt_vector_outline(band->position, band->vector, corners);
    srt_sketch_arrow(sketch, vec3_of(vec2_of(band->position), height),
                     vec3_of(vec2_add(vec2_of(band->position), band->vector), height), COLOUR_ORANGE, NULL);
    sortie_sketch_add_number(sketch, "faction", band->faction);
    srt_sketch_actor(sketch, "against", band->target);
    sortie_sketch_add_number(sketch, "age of news", combat->tactics->crowd->time - band->known_at);
    srt_sketch_begin(sketch, SORTIE_MARK_PRISM, colour_faded(COLOUR_ORANGE, 0.4), 0, NULL);
    for (int corner = 0; corner < VECTOR_CORNERS; corner++)
        srt_sketch_point(sketch, vec3_of(corners[corner], height));
}

static void sketch_loop(const Loop *loop, sortie_sketch *sketch) {
    srt_sketch_begin(sketch, SORTIE_MARK_PRISM, colour_faded(COLOUR_GREEN, 0.7), 0, NULL);
    for (uint32_t point = 0; point < loop->count; point++)
        srt_sketch_point(sketch, loop->points[point]);
    sortie_sketch_add_number(sketch, "most searchers", loop->most);
}

static void sketch_loops(const Encounters *encounters, sortie_sketch *sketch) {
    for (uint32_t slot = 0; slot < pool_slot_count(&encounters->loops); slot++)
        if (pool_at(&encounters->loops, slot))
            sketch_loop(pool_at(&encounters->loops, slot), sketch);
    for (uint32_t index = 0; index < encounters->bands.count; index++) {
        const Band *band = registry_at(&encounters->bands, index);
        for (uint32_t loop = 0; band->has_loops && loop < band->loop_count; loop++)
            sketch_loop(&band->loops[loop], sketch);
    }
}

static void sketch_hard_points(const Pool *points, sortie_sketch *sketch) {
    for (uint32_t slot = 0; slot < pool_slot_count(points); slot++) {
        const sortie_hard_point_settings *point = pool_at(points, slot);
        if (!point)
            continue;
        srt_sketch_region(sketch, &point->region, colour_faded(COLOUR_BLUE, point->enabled ? 1 : 0.3), point->name);
        sortie_sketch_add_word(sketch, "enabled", yes_or_no(point->enabled));
        sortie_sketch_add_number(sketch, "least", point->least);
        sortie_sketch_add_number(sketch, "most", point->most);
    }
}

void srt_encounters_sketch(const Combat *combat, sortie_sketch *sketch) {
    const Encounters *encounters = &combat->encounters;
    if (encounters->bands.count > 0 && sortie_sketch_open_layer(sketch, "combat vector", 0)) {
        for (uint32_t index = 0; index < encounters->bands.count; index++) {
            const Band *band = registry_at(&encounters->bands, index);
            if (band->target && vec2_length(band->vector) > 0)
                sketch_vector(combat, band, sketch);
        }
    }
    if (encounters->bands.count > 0 && sortie_sketch_open_layer(sketch, "search loops", 0))
        sketch_loops(encounters, sketch);
    if (encounters->hard_points.live_count > 0 && sortie_sketch_open_layer(sketch, "hard points", 0))
        sketch_hard_points(&encounters->hard_points, sketch);
    if (combat->hazards.count > 0 && sortie_sketch_open_layer(sketch, "hazards", 0))
        for (const Hazard *hazard = combat->hazards.items; hazard < combat->hazards.items + combat->hazards.count;
             hazard++)
            srt_sketch_circle(sketch, hazard->position, hazard->radius, COLOUR_RED, NULL);
}
