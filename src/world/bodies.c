// The public calls that add, remove and direct agents and players.
#include "world/world.h"

#include "agent/settings.h"
#include "agent/stages.h"
#include "base/error.h"

sortie_status srt_world_find_agent(const sortie_world *world, sortie_agent handle, Agent **agent, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    *agent = crowd_agent(&world->crowd, handle.id);
    if (!*agent || (*agent)->is_player)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "agent was removed, or never added to this world");
    return SORTIE_OK;
}

sortie_status srt_world_find_player(const sortie_world *world, sortie_player handle, Agent **player,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    *player = crowd_agent(&world->crowd, handle.id);
    if (!*player || !(*player)->is_player)
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "player was removed, or never added to this world");
    return SORTIE_OK;
}

sortie_status srt_world_find_actor(const sortie_world *world, sortie_actor handle, Agent **body, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    *body = crowd_agent(&world->crowd, handle.id);
    return *body ? SORTIE_OK
                 : FAIL(error, SORTIE_ERROR_STALE_HANDLE, "actor was removed, or never added to this world");
}

static sortie_status resolve_settings(const sortie_world *world, const sortie_agent_settings *settings,
                                      sortie_agent_settings *resolved, sortie_error *error) {
    TRY(srt_agent_check_settings(settings, error));
    *resolved = *settings;
    return srt_terrains_choose(&world->terrains, settings, &resolved->terrain, error);
}

sortie_status sortie_agent_add(sortie_world *world, const sortie_agent_settings *settings, sortie_vec3 position,
                               sortie_agent *agent, sortie_error *error) {
    sortie_agent_settings defaults, resolved;
    sortie_agent_settings_init(&defaults);
    TRY(srt_world_check_idle(world, error));
    TRY(CHECK_POINTER(agent, error));
    TRY(srt_check_position("position", position, error));
    TRY(resolve_settings(world, settings ? settings : &defaults, &resolved, error));
    return srt_crowd_add(&world->crowd, &resolved, position, &agent->id) ? SORTIE_OK : FAIL_MEMORY(error);
}

static void remove_body(sortie_world *world, Agent *body) {
    srt_packs_leave(&world->packs, &world->crowd, crowd_id(&world->crowd, body));
    srt_combat_discharge(&world->combat, crowd_id(&world->crowd, body));
    srt_tactics_remove_body(&world->tactics, crowd_id(&world->crowd, body));
    srt_crowd_remove(&world->crowd, body);
}

sortie_status sortie_agent_remove(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(srt_world_check_idle(world, error));
    remove_body(world, found);
    return SORTIE_OK;
}

sortie_status sortie_agent_get_settings(const sortie_world *world, sortie_agent agent, sortie_agent_settings *settings,
                                        sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(CHECK_STRUCT(settings, error));
    *settings = found->settings;
    return SORTIE_OK;
}

sortie_status sortie_agent_set_settings(sortie_world *world, sortie_agent agent, const sortie_agent_settings *settings,
                                        sortie_error *error) {
    Agent *found;
    sortie_agent_settings resolved;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(resolve_settings(world, settings, &resolved, error));
    srt_crowd_change_settings(&world->crowd, found, &resolved);
    return SORTIE_OK;
}

sortie_status sortie_agent_set_goal(sortie_world *world, sortie_agent agent, const sortie_goal *goal,
                                    sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    if (goal) {
        TRY(CHECK_STRUCT(goal, error));
        TRY(srt_check_range("goal.tolerance", goal->tolerance, 0, MOST_LENGTH, error));
        TRY(srt_check_position("goal.location.position", goal->location.position, error));
        if (goal->has_next)
            TRY(srt_check_position("goal.next", goal->next, error));
    }
    srt_packs_leave(&world->packs, &world->crowd, agent.id);
    Fighter *fighter = combat_fighter(&world->combat, agent.id);
    if (fighter)
        srt_fighter_send_home(fighter, goal ? goal->location.position : found->position);
    if (!fighter || fighter->alert == SORTIE_ALERT_UNAWARE)
        srt_agent_set_goal(&world->crowd, found, goal);
    return SORTIE_OK;
}

sortie_status sortie_pack_chase(sortie_world *world, sortie_agent agent, sortie_player player, sortie_error *error) {
    Agent *chaser, *quarry;
    TRY(srt_world_find_agent(world, agent, &chaser, error));
    if (player.id == 0) {
        srt_packs_leave(&world->packs, &world->crowd, agent.id);
        return SORTIE_OK;
    }
    TRY(srt_world_find_player(world, player, &quarry, error));
    if (combat_fighter(&world->combat, agent.id))
        return FAIL(error, SORTIE_ERROR_STATE, "a fighter sets its own goals; call sortie_fighter_remove first");
    return srt_packs_join(&world->packs, &world->crowd, chaser, player.id) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_player_add(sortie_world *world, const sortie_player_settings *settings, sortie_vec3 position,
                                sortie_player *player, sortie_error *error) {
    TRY(srt_world_check_idle(world, error));
    TRY(CHECK_POINTER(player, error));
    TRY(srt_check_position("position", position, error));
    sortie_agent_settings body;
    sortie_agent_settings_init(&body);
    if (settings) {
        TRY(CHECK_STRUCT(settings, error));
        body.radius = settings->radius;
        body.height = settings->height;
        body.user = settings->user;
    }
    TRY(srt_agent_check_settings(&body, error));
    Roster *roster = &world->tactics.roster;
    const Agent *added =
        srt_roster_reserve(&world->host, roster, 1) ? srt_crowd_add(&world->crowd, &body, position, &player->id) : NULL;
    return added && srt_roster_enter(roster, &world->crowd, added) ? SORTIE_OK : FAIL_MEMORY(error);
}

sortie_status sortie_player_remove(sortie_world *world, sortie_player player, sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_player(world, player, &found, error));
    TRY(srt_world_check_idle(world, error));
    remove_body(world, found);
    return SORTIE_OK;
}

sortie_status sortie_actor_get_user(const sortie_world *world, sortie_actor actor, uint64_t *user,
                                    sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_actor(world, actor, &found, error));
    TRY(CHECK_POINTER(user, error));
    *user = found->settings.user;
    return SORTIE_OK;
}
