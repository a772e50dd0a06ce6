// The public calls for squads.
#include "world/world.h"

#include "base/error.h"

static const double MOST_REGARD = 1000;

sortie_status sortie_squads_configure(sortie_world *world, const sortie_squad_settings *settings, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_squads_check_settings(settings, error));
    world->combat.squads.settings = *settings;
    return SORTIE_OK;
}

sortie_status sortie_faction_set_regard(sortie_world *world, uint32_t faction, uint32_t other, double strength,
                                        sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_check_range("faction", faction, 0, SORTIE_FACTION_COUNT - 1, error));
    TRY(srt_check_range("other", other, 0, SORTIE_FACTION_COUNT - 1, error));
    TRY(srt_check_range("strength", strength, 0, MOST_REGARD, error));
    world->combat.squads.regards[faction][other] = (float)strength;
    return SORTIE_OK;
}

sortie_status sortie_holding_add(sortie_world *world, const sortie_holding_settings *settings, sortie_holding *holding,
                                 sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(srt_holding_check(settings, error));
    uint64_t id;
    sortie_holding_settings *added = srt_pool_add(&world->host, &world->combat.squads.holdings, &id);
    if (!added)
        return FAIL_MEMORY(error);
    *added = *settings;
    if (holding)
        holding->id = id;
    return SORTIE_OK;
}

sortie_status sortie_holding_remove(sortie_world *world, sortie_holding holding, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    if (!pool_get(&world->combat.squads.holdings, holding.id))
        return FAIL(error, SORTIE_ERROR_STALE_HANDLE, "holding was removed, or never added to this world");
    srt_pool_remove(&world->combat.squads.holdings, holding.id);
    return SORTIE_OK;
}

void sortie_squad_state_init(sortie_squad_state *state) {
    *state = (sortie_squad_state){.size = sizeof *state};
}

sortie_status sortie_squad_get_state(const sortie_world *world, sortie_agent member, sortie_squad_state *state,
                                     sortie_error *error) {
    Fighter *fighter;
    TRY(srt_world_find_fighter(world, member, &fighter, error));
    TRY(CHECK_STRUCT(state, error));
    srt_squad_describe(&world->combat, fighter, state);
    return SORTIE_OK;
}
