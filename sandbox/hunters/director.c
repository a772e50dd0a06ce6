#include "sandbox/hunters/director.h"

#include "sandbox/support.h"

#include <string.h>

static const float camp_alert_range = 1000; // metres: one who sees the player tells the whole camp

HuntSettings hunt_default_settings(void) {
    return (HuntSettings){.cargo = 3, .party = 3, .ping_interval = 25, .sweep_radius = 12, .pursuit = 20};
}

sortie_status hunt_open(Hunt *hunt, sortie_world *world, const HuntSettings *settings, sortie_error *error) {
    if (settings->cargo > HUNT_MAX_CARGO)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "a hunt has at most %d pieces of cargo", HUNT_MAX_CARGO);
    *hunt = (Hunt){.world = world, .settings = *settings};
    sortie_encounter_settings rules;
    sortie_encounter_settings_init(&rules);
    rules.alert_range = camp_alert_range;
    rules.search_time = 0; // pings do the searching
    SANDBOX_TRY(sortie_encounter_add(world, &rules, &hunt->encounter, error));
    SANDBOX_TRY(sortie_faction_find_or_add(world, "hunters", &hunt->faction, error));
    return hunt_register_roles(hunt, error);
}

sortie_status hunt_enlist(Hunt *hunt, sortie_agent agent, const sortie_fighter_settings *settings,
                          sortie_error *error) {
    if (hunt->state.hunter_count == HUNT_MAX_HUNTERS)
        return SANDBOX_FAIL(error, SORTIE_ERROR_LIMIT, "a hunt has at most %d hunters", HUNT_MAX_HUNTERS);
    sortie_fighter_settings own = *settings;
    own.faction = hunt->faction;
    own.encounter = hunt->encounter;
    SANDBOX_TRY(sortie_fighter_add(hunt->world, agent, &own, error));
    hunt->state.hunters[hunt->state.hunter_count++] = (Hunter){.agent = agent};
    return SORTIE_OK;
}

Hunter *hunt_find(Hunt *hunt, sortie_agent agent) {
    for (uint32_t i = 0; i < hunt->state.hunter_count; i++)
        if (hunt->state.hunters[i].agent.id == agent.id)
            return &hunt->state.hunters[i];
    return NULL;
}

uint32_t hunt_count_cargo(const Hunt *hunt, CargoPlace place) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < hunt->settings.cargo; i++)
        count += hunt->state.cargo[i].place == place;
    return count;
}

// The player's pieces are the first ones.
static Cargo *find_players_cargo(Hunt *hunt) {
    uint32_t count = hunt_count_cargo(hunt, CARGO_WITH_PLAYER);
    return count > 0 ? &hunt->state.cargo[count - 1] : NULL;
}

CargoPlace hunt_resolve_grab(Hunt *hunt, sortie_agent agent) {
    Hunter *hunter = hunt_find(hunt, agent);
    Cargo *cargo = hunter->role == HUNT_CHASE ? find_players_cargo(hunt) : &hunt->state.cargo[hunter->cargo];
    if (!cargo || hunter->role < HUNT_CHASE)
        return CARGO_WITH_PLAYER;
    hunter->cargo = (uint32_t)(cargo - hunt->state.cargo);
    cargo->place = hunter->role == HUNT_CARRY ? CARGO_AT_HOME : CARGO_WITH_HUNTER;
    hunter->role = cargo->place == CARGO_AT_HOME ? HUNT_ROUTINE : HUNT_CARRY;
    return (CargoPlace)cargo->place;
}

bool hunt_drop_cargo(Hunt *hunt, sortie_vec3 position) {
    Cargo *cargo = find_players_cargo(hunt);
    if (cargo)
        *cargo = (Cargo){.position = position, .place = CARGO_ON_GROUND};
    return cargo != NULL;
}

void hunt_dismiss(Hunt *hunt, sortie_agent agent, sortie_vec3 position) {
    Hunter *hunter = hunt_find(hunt, agent);
    if (hunter && hunter->role == HUNT_CARRY)
        hunt->state.cargo[hunter->cargo] = (Cargo){.position = position, .place = CARGO_ON_GROUND};
    if (hunter)
        *hunter = hunt->state.hunters[--hunt->state.hunter_count];
}

// Of those whose role comes before that one.
static Hunter *find_nearest(Hunt *hunt, sortie_vec3 position, HuntRole role) {
    Hunter *nearest = NULL;
    double least = INFINITY;
    sortie_agent_state state;
    sortie_agent_state_init(&state);
    for (Hunter *hunter = hunt->state.hunters; hunter < hunt->state.hunters + hunt->state.hunter_count; hunter++)
        if (hunter->role < role && sortie_agent_get_state(hunt->world, hunter->agent, &state, NULL) == SORTIE_OK &&
            distance_between(state.location.position, position) < least) {
            least = distance_between(state.location.position, position);
            nearest = hunter;
        }
    return nearest;
}

static bool is_fetched(const HuntState *state, uint32_t cargo) {
    for (uint32_t i = 0; i < state->hunter_count; i++)
        if (state->hunters[i].role == HUNT_FETCH && state->hunters[i].cargo == cargo)
            return true;
    return false;
}

static void send_fetchers(Hunt *hunt) {
    for (uint32_t i = 0; i < hunt->settings.cargo; i++) {
        const Cargo *cargo = &hunt->state.cargo[i];
        bool waits =
            cargo->place == CARGO_ON_GROUND && hunt->state.time >= cargo->retry_at && !is_fetched(&hunt->state, i);
        Hunter *hunter = waits ? find_nearest(hunt, cargo->position, HUNT_FETCH) : NULL;
        if (hunter)
            *hunter = (Hunter){hunter->agent, HUNT_FETCH, i};
    }
}

static void keep_pinging(Hunt *hunt, bool trespasses, bool chases, sortie_vec3 position) {
    HuntState *state = &hunt->state;
    bool is_due = !state->has_ping || state->time - state->pinged_at >= hunt->settings.ping_interval;
    if (chases || (is_due && !trespasses))
        state->has_ping = false;
    if (chases || !is_due || !trespasses)
        return;
    state->ping = position;
    state->pinged_at = state->time;
    state->has_ping = true;
    state->pings++;
    state->swept_count = 0;
}

static bool has_seen_player(const Hunt *hunt) {
    sortie_fighter_state state;
    sortie_fighter_state_init(&state);
    for (uint32_t i = 0; i < hunt->state.hunter_count; i++)
        if (sortie_fighter_get_state(hunt->world, hunt->state.hunters[i].agent, &state, NULL) == SORTIE_OK &&
            state.target.id == hunt->player.id)
            return true;
    return false;
}

// Those who have cargo to see to keep at that.
static void cast_the_rest(Hunt *hunt, bool chases) {
    HuntState *state = &hunt->state;
    uint32_t party = 0;
    for (Hunter *hunter = state->hunters; hunter < state->hunters + state->hunter_count; hunter++) {
        if (hunter->role < HUNT_FETCH && (chases || hunter->role == HUNT_CHASE || !state->has_ping))
            hunter->role = chases ? HUNT_CHASE : HUNT_ROUTINE;
        party += hunter->role == HUNT_SWEEP;
    }
    for (Hunter *hunter;
         state->has_ping && party < hunt->settings.party && (hunter = find_nearest(hunt, state->ping, HUNT_SWEEP));
         party++)
        hunter->role = HUNT_SWEEP;
}

static sortie_status hand_out_roles(const Hunt *hunt, sortie_error *error) {
    sortie_fighter_state state;
    sortie_fighter_state_init(&state);
    for (const Hunter *hunter = hunt->state.hunters; hunter < hunt->state.hunters + hunt->state.hunter_count;
         hunter++) {
        const char *role = hunt_role_names[hunter->role];
        SANDBOX_TRY(sortie_fighter_get_state(hunt->world, hunter->agent, &state, error));
        if (role ? strcmp(state.role_name, role) != 0 : state.role == SORTIE_ROLE_OWN)
            SANDBOX_TRY(sortie_fighter_set_role(hunt->world, hunter->agent, role, error));
    }
    return SORTIE_OK;
}

sortie_status hunt_direct(Hunt *hunt, sortie_actor player, sortie_vec3 position, double seconds, sortie_error *error) {
    double outside = sortie_region_get_distance(&hunt->settings.territory, position);
    bool is_wanted = player.id && find_players_cargo(hunt) && outside <= hunt->settings.pursuit;
    hunt->player = player;
    hunt->state.time += seconds;
    // They care for nothing but cargo, and forget someone who has none or has got away.
    SANDBOX_TRY(sortie_faction_set_relation(hunt->world, hunt->faction, SORTIE_FACTION_PLAYERS,
                                            is_wanted ? SORTIE_HOSTILE : SORTIE_NEUTRAL, error));
    bool chases = is_wanted && has_seen_player(hunt);
    keep_pinging(hunt, is_wanted && outside == 0, chases, position);
    send_fetchers(hunt);
    cast_the_rest(hunt, chases);
    return hand_out_roles(hunt, error);
}
