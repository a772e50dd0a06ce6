#include "actions.h"

#include "hero.h"
#include "level.h"
#include "support/check.h"

static const double JUMP_SPEED = 4, RELOAD_SECONDS = 1.5, GESTURE_SECONDS = 0.4;

// The hero cannot die, so that the fight goes on.
static void shoot(Game *game, const sortie_action *shot) {
    Tally *tally = &game->state.tally;
    uint64_t target;
    assert_ok(sortie_actor_get_user(game->world, shot->target, &target, &error));
    assert_int_equal(target, HERO_USER);
    tally->shots++;
    if (physics_line_is_blocked(&game->physics, shot->from, shot->to))
        tally->blocked_shots++;
    else if (game_roll(game) < (double)shot->accuracy)
        tally->hits++;
}

void actions_start(Game *game, Npc *npc) {
    sortie_action action;
    sortie_action_init(&action);
    assert_ok(sortie_action_get(game->world, npc->agent, &action, &error));
    assert_ok(sortie_action_accept(game->world, npc->agent, &error));
    npc->action = action.kind;
    npc->action_time = 0;
    if (action.kind == SORTIE_ACTION_CROSS_LINK) {
        assert_int_equal(action.link_user, LEVEL_JUMP_USER);
        game->state.tally.jumps++;
        sortie_arc_init(&npc->arc);
        assert_ok(sortie_link_get_arc(game->map, action.link, action.from, action.to, &npc->arc, &error));
    } else if (action.kind == SORTIE_ACTION_SHOOT) {
        shoot(game, &action);
    } else if (action.kind == SORTIE_ACTION_RELOAD) {
        game->state.tally.reloads++;
    }
}

static double get_duration(const Npc *npc) {
    switch (npc->action) {
    case SORTIE_ACTION_CROSS_LINK:
        return npc->arc.length / JUMP_SPEED;
    case SORTIE_ACTION_SHOOT:
        return 0;
    case SORTIE_ACTION_RELOAD:
        return RELOAD_SECONDS;
    default:
        return GESTURE_SECONDS;
    }
}

void actions_play(Game *game, Npc *npc, double seconds) {
    if (npc->action == SORTIE_ACTION_NONE)
        return;
    npc->action_time += seconds;
    if (npc->action == SORTIE_ACTION_CROSS_LINK)
        npc->capsule = (Capsule){.position = sortie_arc_get_position(&npc->arc, npc->action_time * JUMP_SPEED)};
    if (npc->action_time < get_duration(npc))
        return;
    assert_ok(sortie_action_complete(game->world, npc->agent, &error));
    npc->action = SORTIE_ACTION_NONE;
}
