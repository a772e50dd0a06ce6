#include "stress/game.h"

#include "base/array.h"

enum { FACTION_RAIDERS = 2, CROSSING_STEPS = 20, DEED_STEPS = 12 };

static const double STEP = 1.0 / STEPS_PER_SECOND, PLAYER_SPEED = 3;
static const char SENTRY_ROLE[] = "rounds";

static Vec3 pick_spot(Game *game) {
    return town_pick_spot(game->settings.town, &game->play.random);
}

static void make_rounds(void *user, const sortie_skill_call *call) {
    Game *game = user;
    if (call->behaviour_count > 0)
        return;
    Random random = random_make(game->rounds++);
    sortie_behaviour next;
    sortie_behaviour_init(&next, game->rounds % 2 ? SORTIE_BEHAVIOUR_MOVE_TO : SORTIE_BEHAVIOUR_WAIT);
    next.has_position = next.fires = true;
    next.position = town_pick_spot(game->settings.town, &random);
    assert_ok(sortie_behaviour_push(call->world, call->agent, &next, &error));
}

static const void *save_rounds(void *user, uint64_t *size) {
    Game *game = user;
    *size = sizeof game->rounds;
    return &game->rounds;
}

static void load_rounds(void *user, const void *bytes, uint64_t size) {
    Game *game = user;
    assert_int_equal(size, sizeof game->rounds);
    memcpy(&game->rounds, bytes, sizeof game->rounds);
}

static void register_skill(Game *game) {
    DECLARE(skill, skill);
    memcpy(skill.name, SENTRY_ROLE, sizeof SENTRY_ROLE);
    skill.is_role = true;
    skill.run = make_rounds;
    skill.save = save_rounds;
    skill.load = load_rounds;
    skill.user = game;
    ATTEMPT(game->guard, sortie_skill_register(game->world, &skill, &error));
}

Game *game_open(Guard *guard, GameSettings settings) {
    Game *game = calloc(1, sizeof *game);
    require(game, "out of memory");
    game->settings = settings;
    game->guard = guard;
    game->play.random = random_make(settings.seed);
    game->map = town_load(guard, settings.town);
    game->geometry = sortie_map_get_geometry(game->map);
    ATTEMPT(guard, sortie_geometry_prepare(game->geometry, &error));
    ATTEMPT(guard, sortie_world_create(&guard->host, NULL, &game->world, &error));
    guard->world = game->world;
    ATTEMPT(guard, sortie_terrain_add(game->world, game->map, NULL, &game->terrain, &error));
    physics_install(&game->physics, game->world, game->geometry, settings.timing);
    register_skill(game);
    return game;
}

void game_close(Game *game) {
    game->guard->world = NULL;
    sortie_world_destroy(game->world);
    sortie_map_destroy(game->map);
    free(game);
}

static sortie_region pick_region(Game *game) {
    return (sortie_region){.form = SORTIE_REGION_CYLINDER, .centre = pick_spot(game), .size = {14, 8, 14}};
}

static void mark_ground(Game *game) {
    DECLARE(hard_point_settings, point);
    point.encounter = game->play.encounter;
    point.region = pick_region(game);
    ATTEMPT(game->guard, sortie_hard_point_add(game->world, &point, &(sortie_hard_point){0}, &error));
    DECLARE(holding_settings, home);
    home.kind = SORTIE_HOLDING_HOME;
    home.region = pick_region(game);
    ATTEMPT(game->guard, sortie_holding_add(game->world, &home, &(sortie_holding){0}, &error));
}

void game_start(Game *game) {
    Play *play = &game->play;
    play->player_position = play->player_goal = (Vec3){-3, 0, 1};
    ATTEMPT(game->guard, sortie_player_add(game->world, NULL, play->player_position, &play->player, &error));
    ATTEMPT(game->guard, sortie_encounter_add(game->world, NULL, &play->encounter, &error));
    mark_ground(game);
    DECLARE(pack_settings, pack);
    pack.roles = true;
    ATTEMPT(game->guard, sortie_pack_configure(game->world, &pack, &error));
    DECLARE(detail_settings, detail);
    detail.full_range = 35;
    detail.hysteresis = 3;
    if (game->settings.town.streams)
        ATTEMPT(game->guard, sortie_detail_configure(game->world, &detail, &error));
}

static void send_somewhere(Game *game, const Npc *npc) {
    DECLARE(goal, goal);
    goal.location.position = pick_spot(game);
    goal.location.position.y = npc->part == FLYER ? 3 * random_below(&game->play.random, 2) : 0;
    goal.by_roads = npc->part == WALKER && random_below(&game->play.random, 4) == 0;
    ATTEMPT(game->guard, sortie_agent_set_goal(game->world, npc->agent, &goal, &error));
}

static void give_routine(Game *game, const Npc *npc) {
    sortie_routine_task tasks[2];
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        sortie_routine_task_init(&tasks[i]);
        tasks[i].kind = i == 0 ? SORTIE_TASK_FETCH : SORTIE_TASK_DELIVER;
        tasks[i].seconds = 1;
        tasks[i].position = pick_spot(game);
    }
    DECLARE(routine, routine);
    routine.tasks = tasks;
    routine.task_count = COUNT_OF(tasks);
    ATTEMPT(game->guard, sortie_agent_set_routine(game->world, npc->agent, &routine, &error));
}

static void arm(Game *game, const Npc *npc) {
    static const char *const types[] = {"rifleman", "shotgunner", "grenadier", "heavy"};
    DECLARE(fighter_settings, fighter);
    assert_ok(
        sortie_type_get_built_in(types[random_below(&game->play.random, COUNT_OF(types))], &fighter.type, &error));
    fighter.faction = npc->part == RAIDER ? FACTION_RAIDERS : SORTIE_FACTION_NPCS;
    fighter.joins_squads = npc->part == RAIDER;
    fighter.encounter = game->play.encounter;
    ATTEMPT(game->guard, sortie_fighter_add(game->world, npc->agent, &fighter, &error));
    if (npc->part == SENTRY)
        ATTEMPT(game->guard, sortie_fighter_set_role(game->world, npc->agent, SENTRY_ROLE, &error));
}

static void befriend(Game *game, const Npc *npc) {
    DECLARE(companion_settings, companion);
    companion.player = game->play.player;
    companion.mode = SORTIE_COMPANION_LOOSE;
    ATTEMPT(game->guard, sortie_companion_add(game->world, npc->agent, &companion, &error));
}

static void bring_to_life(Game *game, Npc *npc, Part part) {
    *npc = (Npc){.part = part, .position = pick_spot(game), .health = 1};
    if (part == RAIDER)
        npc->position = (Vec3){18 + npc->position.x / 20, 0, npc->position.z / 4};
    DECLARE(agent_settings, body);
    body.movement = part == FLYER && game->settings.town.has_air ? SORTIE_WALKS_AND_FLIES : SORTIE_WALKS;
    ATTEMPT(game->guard, sortie_agent_add(game->world, &body, npc->position, &npc->agent, &error));
    if (part == WALKER || part == FLYER)
        send_somewhere(game, npc);
    else if (part == WORKER)
        give_routine(game, npc);
    else if (part == CHASER)
        ATTEMPT(game->guard, sortie_pack_chase(game->world, npc->agent, game->play.player, &error));
    else if (part == COMPANION)
        befriend(game, npc);
    else
        arm(game, npc);
}

Npc *game_spawn(Game *game, Part part) {
    assert_true(game->play.npc_count < MOST_NPCS);
    Npc *npc = &game->play.npcs[game->play.npc_count++];
    bring_to_life(game, npc, part);
    return npc;
}

void game_populate(Game *game, uint32_t npc_count) {
    static const Part parts[] = {WALKER, SOLDIER, RAIDER, CHASER, WORKER, SENTRY, RAIDER,
                                 CHASER, SOLDIER, FLYER,  RAIDER, CHASER, WALKER};
    game_start(game);
    game_spawn(game, COMPANION);
    for (uint32_t i = 0; i + 1 < npc_count; i++)
        game_spawn(game, parts[i % COUNT_OF(parts)]);
}

static void move_obstacle(Game *game, sortie_volume *obstacle) {
    if (obstacle->id)
        ATTEMPT(game->guard, sortie_volume_remove(game->geometry, *obstacle, &error));
    DECLARE(volume_settings, settings);
    settings.pose.position = pick_spot(game);
    settings.pose.turn = random_between(&game->play.random, 0, 90);
    settings.width = 3;
    settings.solid = true;
    ATTEMPT(game->guard, sortie_volume_add(game->geometry, &settings, obstacle, &error));
}

static void move_crate(Game *game, sortie_shape *crate) {
    if (crate->id)
        ATTEMPT(game->guard, sortie_geometry_remove(game->geometry, *crate, &error));
    DECLARE(placement, placement);
    placement.position = pick_spot(game);
    ATTEMPT(game->guard, sortie_geometry_add_box(game->geometry, (Vec3){2, 2.2, 2}, &placement, crate, &error));
}

static void move_link(Game *game, sortie_link *link) {
    if (link->id)
        ATTEMPT(game->guard, sortie_link_remove(game->map, *link, &error));
    DECLARE(link_settings, settings);
    settings.two_way = true;
    settings.from = (Vec3){-2, 0, pick_spot(game).z};
    settings.to = (Vec3){2, 0, settings.from.z};
    ATTEMPT(game->guard, sortie_link_add(game->map, &settings, link, &error));
}

void game_edit(Game *game) {
    Play *play = &game->play;
    uint32_t kind = play->edits % 3, prop = play->edits / 3 % PROP_COUNT;
    play->edits++;
    if (kind == 0)
        move_obstacle(game, &play->obstacles[prop]);
    else if (kind == 1)
        move_crate(game, &play->crates[prop]);
    else
        move_link(game, &play->links[prop]);
}

static Npc *find_npc(Game *game, uint64_t id) {
    for (uint32_t i = 0; i < game->play.npc_count; i++)
        if (game->play.npcs[i].agent.id == id)
            return &game->play.npcs[i];
    return NULL;
}

static void resolve_attack(Game *game, const Npc *attacker, const sortie_action *action) {
    DECLARE(noise, noise);
    noise.alarming = true;
    noise.source.id = attacker->agent.id;
    noise.position = attacker->position;
    ATTEMPT(game->guard, sortie_noise_emit(game->world, &noise, &error));
    game->play.shots++;
    Npc *victim = find_npc(game, action->target.id);
    if (!victim || random_unit(&game->play.random) >= action->accuracy)
        return;
    DECLARE(harm, harm);
    harm.health = victim->health = MAX(victim->health - 0.25F, 0);
    harm.victim = action->target;
    harm.attacker = noise.source;
    ATTEMPT(game->guard, sortie_harm_report(game->world, &harm, &error));
}

static void drop_grenade(Game *game, Vec3 position) {
    DECLARE(hazard, hazard);
    hazard.position = position;
    ATTEMPT(game->guard, sortie_hazard_report(game->world, &hazard, &error));
}

static void act(Game *game, Npc *npc) {
    DECLARE(action, action);
    assert_ok(sortie_action_get(game->world, npc->agent, &action, &error));
    if (action.kind == SORTIE_ACTION_NONE)
        return;
    if (!action.accepted) {
        ATTEMPT(game->guard, sortie_action_accept(game->world, npc->agent, &error));
        npc->acted = 0;
    }
    bool travels = action.kind <= SORTIE_ACTION_LAND;
    bool attacks = action.kind == SORTIE_ACTION_SHOOT || action.kind == SORTIE_ACTION_STRIKE;
    npc->acted++;
    if (travels)
        npc->position = vec3_lerp(action.from, action.to, MIN(1.0, (double)npc->acted / CROSSING_STEPS));
    if (!attacks && npc->acted < (travels ? CROSSING_STEPS : DEED_STEPS))
        return;
    ATTEMPT(game->guard, sortie_action_complete(game->world, npc->agent, &error));
    game->play.crossings += travels;
    if (attacks)
        resolve_attack(game, npc, &action);
    if (action.kind == SORTIE_ACTION_THROW)
        drop_grenade(game, action.to);
}

static void move(Game *game, Npc *npc) {
    DECLARE(proposal, proposal);
    proposal.agent = npc->agent;
    assert_ok(sortie_agents_get_proposals(game->world, &proposal, 1, sizeof proposal, &error));
    npc->position = proposal.location.position;
    npc->velocity = proposal.velocity;
    act(game, npc);
    DECLARE(report, report);
    report.agent = npc->agent;
    report.position = npc->position;
    report.velocity = npc->velocity;
    ATTEMPT(game->guard, sortie_agents_report(game->world, &report, 1, sizeof report, &error));
    bool is_free = npc->part == WALKER || npc->part == FLYER, arrived = proposal.activity == SORTIE_AGENT_ARRIVED;
    game->play.arrivals += is_free && arrived;
    if (is_free && (arrived || proposal.activity == SORTIE_AGENT_UNREACHABLE))
        send_somewhere(game, npc);
}

// Walls do not stop the player, as in a game whose physics and navmesh disagree.
static void move_player(Game *game) {
    Play *play = &game->play;
    Vec3 stride = vec3_clamp_length(vec3_subtract(play->player_goal, play->player_position), PLAYER_SPEED * STEP);
    play->player_position = vec3_add(play->player_position, stride);
    if (play->steps % (8 * STEPS_PER_SECOND) == 0)
        play->player_goal = pick_spot(game);
    ATTEMPT(game->guard, sortie_player_report(game->world, play->player, play->player_position,
                                              vec3_scale(stride, STEPS_PER_SECOND), &error));
}

static void replace_the_dead(Game *game) {
    for (Npc *npc = game->play.npcs; npc < game->play.npcs + game->play.npc_count; npc++) {
        if (npc->health > 0)
            continue;
        ATTEMPT(game->guard, sortie_agent_remove(game->world, npc->agent, &error));
        bring_to_life(game, npc, npc->part);
        game->play.deaths++;
    }
}

void game_step(Game *game) {
    Play *play = &game->play;
    if (game->settings.edit_interval && play->steps % game->settings.edit_interval == 0)
        game_edit(game);
    if (play->player.id)
        move_player(game);
    ATTEMPT_STEP(game->guard, sortie_world_step(game->world, STEP, &error));
    physics_answer(&game->physics);
    for (uint32_t i = 0; i < play->npc_count; i++)
        move(game, &play->npcs[i]);
    replace_the_dead(game);
    play->steps++;
}

void game_run(Game *game, uint32_t steps) {
    for (uint32_t step = 0; step < steps; step++)
        game_step(game);
}

SavedGame game_save(const Game *game, Saver *saver) {
    return (SavedGame){game->play, bytes_save(game->world, saver)};
}

void game_load(Game *game, const SavedGame *saved) {
    Bytes bytes = saved->snapshot;
    // It takes memory to put the maps back.
    if (game->guard->is_famine)
        ATTEMPT_IN_PARTS(game->guard, sortie_world_restore(game->world, bytes.data, bytes.size, &error));
    else
        ATTEMPT(game->guard, sortie_world_restore(game->world, bytes.data, bytes.size, &error));
    game->play = saved->play;
}
