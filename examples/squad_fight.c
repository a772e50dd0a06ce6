// A squad of four fights a player who stands still. Sortie decides; the game rolls the dice and keeps the score.
#include "example.h"

enum { MEMBERS = 4 };

static sortie_map *bake_yard(void) {
    sortie_geometry *level = create_floor(60);
    for (int x = -12; x <= 18; x += 6)
        for (int z = -12; z <= 12; z += 6)
            add_box(level, (sortie_vec3){x, 0.6, z}, (sortie_vec3){0.8, 1.2, 2});
    return bake(level);
}

// A real game completes an action when its animation ends. Returns the damage that is to be expected.
static double act(sortie_world *world, sortie_agent agent, const sortie_type *type) {
    sortie_action action;
    sortie_action_init(&action);
    check(sortie_action_get(world, agent, &action, &error));
    check(sortie_action_accept(world, agent, &error));
    check(sortie_action_complete(world, agent, &error));
    return action.kind == SORTIE_ACTION_SHOOT && !action.suppressing ? action.accuracy * type->damage : 0;
}

int main(void) {
    sortie_map *map = bake_yard();
    sortie_world *world = create_world(map);
    sortie_player player;
    check(sortie_player_add(world, NULL, (sortie_vec3){-18, 0, 3}, &player, &error));

    sortie_fighter_settings settings;
    sortie_fighter_settings_init(&settings);
    check(sortie_type_get_built_in("rifleman", &settings.type, &error));
    settings.joins_squads = true;
    settings.facing = (sortie_vec3){-1, 0, 0};
    Bodies bodies = {0};
    for (int member = 0; member < MEMBERS; member++) {
        sortie_agent agent = add_body(world, &bodies, (sortie_vec3){15, 0, 3 * member - 3});
        check(sortie_fighter_add(world, agent, &settings, &error));
    }

    double damage = 0;
    for (int frame = 0; frame < 20 * FRAME_RATE; frame++) {
        run_frame(world, &bodies);
        for (uint32_t index = 0; index < bodies.count; index++)
            if (bodies.proposals[index].action != SORTIE_ACTION_NONE)
                damage += act(world, bodies.proposals[index].agent, &settings.type);
    }

    sortie_squad_state squad;
    sortie_squad_state_init(&squad);
    check(sortie_squad_get_state(world, bodies.reports[0].agent, &squad, &error));
    printf("a squad of %u is %s, and its manoeuvre is %s; the player would have died %.1f times\n", squad.member_count,
           sortie_confidence_get_name(squad.confidence), sortie_manoeuvre_get_name(squad.manoeuvre), damage);

    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return squad.member_count == MEMBERS && squad.has_line && damage > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
