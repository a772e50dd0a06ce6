// The public calls for companions.
#include "world/world.h"

#include "base/error.h"

void sortie_companion_state_init(sortie_companion_state *state) {
    *state = (sortie_companion_state){.size = sizeof *state};
}

sortie_status sortie_companion_add(sortie_world *world, sortie_agent agent, const sortie_companion_settings *settings,
                                   sortie_error *error) {
    Agent *found, *player;
    TRY(srt_world_find_agent(world, agent, &found, error));
    TRY(srt_world_check_idle(world, error));
    TRY(srt_companion_check_settings(settings, error));
    TRY(srt_world_find_player(world, settings->player, &player, error));
    if (!srt_companions_add(&world->combat, found, settings))
        return FAIL_MEMORY(error);
    srt_packs_leave(&world->packs, &world->crowd, agent.id);
    return SORTIE_OK;
}

static sortie_status find_companion(const sortie_world *world, sortie_agent agent, Companion **companion,
                                    sortie_error *error) {
    Agent *found;
    TRY(srt_world_find_agent(world, agent, &found, error));
    *companion = companions_get(&world->combat.companions, agent.id);
    return *companion ? SORTIE_OK : FAIL(error, SORTIE_ERROR_STATE, "agent is not a companion");
}

sortie_status sortie_companion_set_mode(sortie_world *world, sortie_agent agent, sortie_companion_mode mode,
                                        sortie_error *error) {
    Companion *companion;
    TRY(find_companion(world, agent, &companion, error));
    TRY(srt_check_range("mode", mode, 0, SORTIE_COMPANION_MODE_COUNT - 1, error));
    companion->planned_at = mode == companion->settings.mode ? companion->planned_at : NEVER;
    companion->settings.mode = mode;
    return SORTIE_OK;
}

sortie_status sortie_companion_rescue(sortie_world *world, sortie_agent agent, sortie_error *error) {
    Companion *companion;
    TRY(find_companion(world, agent, &companion, error));
    srt_companion_free(&world->combat, companion);
    return SORTIE_OK;
}

sortie_status sortie_companion_get_state(const sortie_world *world, sortie_agent agent, sortie_companion_state *state,
                                         sortie_error *error) {
    Companion *companion;
    TRY(find_companion(world, agent, &companion, error));
    TRY(CHECK_STRUCT(state, error));
    *state = (sortie_companion_state){sizeof *state,         companion->settings.mode, {companion->captor},
                                      companion->is_lost,    companion->is_sneaking,   companion->squeezes,
                                      companion->destination};
    return SORTIE_OK;
}
