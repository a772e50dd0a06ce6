#include "hero.h"

#include "support/check.h"

enum { ROUND_LENGTH = 4 };
static const sortie_vec3 ROUND[ROUND_LENGTH] = {{18, 0, 0}, {18, 0, 8}, {26, 0, 8}, {26, 0, 0}};
static const double SPEED = 2, EYE_HEIGHT = 1.6, SHOT_INTERVAL = 0.7, ACCURACY = 0.3, RANGE = 30;
static const float DAMAGE = 0.25F;

Hero *hero_add(Game *game) {
    sortie_player_settings settings;
    sortie_player_settings_init(&settings);
    settings.user = HERO_USER;
    Hero *hero = &game->state.hero;
    hero->capsule.position = ROUND[0];
    assert_ok(sortie_player_add(game->world, &settings, ROUND[0], &hero->player, &error));
    return hero;
}

static void walk(Game *game, double seconds) {
    Hero *hero = &game->state.hero;
    sortie_vec3 at = hero->capsule.position;
    if (physics_distance(at, ROUND[hero->waypoint]) < 0.5)
        hero->waypoint = (hero->waypoint + 1) % ROUND_LENGTH;
    sortie_vec3 to = ROUND[hero->waypoint];
    double scale = (hero->stands_still ? 0 : SPEED) / physics_distance(at, to);
    physics_move(&game->physics, &hero->capsule, (sortie_vec3){(to.x - at.x) * scale, 0, (to.z - at.z) * scale},
                 seconds);
    assert_ok(sortie_player_report(game->world, hero->player, hero->capsule.position, hero->capsule.velocity, &error));
}

static Npc *find_victim(Game *game) {
    sortie_vec3 eye = physics_above(game->state.hero.capsule.position, EYE_HEIGHT);
    Npc *victim = NULL;
    double nearest = RANGE;
    for (Npc *npc = game->state.npcs; npc < game->state.npcs + game->state.npc_count; npc++) {
        sortie_vec3 chest = physics_above(npc->capsule.position, npc->stance == SORTIE_CROUCHING ? 0.9 : 1.4);
        double distance = physics_distance(eye, chest);
        if (npc->agent.id && distance < nearest && !physics_line_is_blocked(&game->physics, eye, chest)) {
            victim = npc;
            nearest = distance;
        }
    }
    return victim;
}

static void shoot(Game *game, Npc *victim) {
    const Hero *hero = &game->state.hero;
    sortie_noise noise;
    sortie_noise_init(&noise);
    noise.range = 60;
    noise.alarming = true;
    noise.source.id = hero->player.id;
    noise.position = hero->capsule.position;
    assert_ok(sortie_noise_emit(game->world, &noise, &error));

    if (game_roll(game) < ACCURACY)
        victim->health -= DAMAGE;
    sortie_harm harm;
    sortie_harm_init(&harm);
    harm.victim.id = victim->agent.id;
    harm.attacker.id = hero->player.id;
    harm.health = victim->health;
    assert_ok(sortie_harm_report(game->world, &harm, &error));
    if (victim->health > 0)
        return;
    assert_ok(sortie_agent_remove(game->world, victim->agent, &error));
    victim->agent.id = 0;
    game->state.tally.deaths++;
}

void hero_play(Game *game, double seconds) {
    walk(game, seconds);
    Hero *hero = &game->state.hero;
    Npc *victim = !hero->holds_fire && game->state.time >= hero->next_shot ? find_victim(game) : NULL;
    if (!victim)
        return;
    hero->next_shot = game->state.time + SHOT_INTERVAL;
    shoot(game, victim);
}
