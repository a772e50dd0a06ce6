// What the sandbox plays, as plain data: config/scenario_file.h reads it from YAML, and code may fill it in directly.
// A body's number is its place among the players followed by the NPCs.
#ifndef SORTIE_SANDBOX_SCENARIO_H
#define SORTIE_SANDBOX_SCENARIO_H

#include "sandbox/edit.h"
#include "sandbox/fight/script.h"
#include "sandbox/hunters/director.h"
#include "sandbox/price.h"

#include <sortie/agent.h>
#include <sortie/detail.h>
#include <sortie/routine.h>

#include <stdbool.h>

#define SCENARIO_MAX_SECONDS 86400
#define SCENARIO_NEAREST_PLAYER UINT32_MAX
#define SCENARIO_AS_MAP (-1.0f)

// Walks the route, then stands.
typedef struct ScenarioPlayer {
    const char *name;
    const sortie_vec3 *route; // starts where the player does
    uint32_t route_count;
    float speed;
    bool invulnerable;
    ScenarioArms arms;
    ScenarioConduct conduct;
} ScenarioPlayer;

typedef enum ScenarioType { SCENARIO_WALKER, SCENARIO_CHASER, SCENARIO_FIGHTER } ScenarioType;

typedef struct ScenarioNpc {
    const char *name;
    ScenarioType type;
    sortie_vec3 at;
    bool has_goal;
    sortie_vec3 goal;
    uint32_t target;   // the player that a chaser hunts
    const char *query; // that tells a walker where to stand, or null
    float speed;
    sortie_agent_settings manner; // but for its size, speed, terrain and user
    sortie_body body;             // each field may be SCENARIO_AS_MAP
    Prices prices;
    bool by_roads; // to its goals
    const sortie_routine_task *tasks;
    uint32_t task_count;
    bool repeat;
    sortie_detail detail;
    double enters; // the time at which it comes into the world
    ScenarioArms arms;
    ScenarioFighter fighter;
    bool is_hunter, is_companion;
    sortie_companion_settings companion; // but for its player, which is `target`
} ScenarioNpc;

typedef enum ScenarioAction {
    SCENARIO_REMOVE,       // takes `subject` out of the world
    SCENARIO_SET_GOAL,     // sends the NPC `subject` to `position`
    SCENARIO_CHASE,        // sets the NPC `subject` on the player `target`
    SCENARIO_TELEPORT,     // puts `subject` at `position`
    SCENARIO_RESUME,       // sets the NPC `subject` on its routine again
    SCENARIO_FAST_FORWARD, // passes `seconds` for all NPCs
    SCENARIO_ACTION_COUNT
} ScenarioAction;

typedef struct ScenarioEvent {
    double time, seconds;
    ScenarioAction action;
    uint32_t subject, target;
    sortie_vec3 position;
    ScenarioEdit edit; // unless its kind is none, the event changes the level, and has no action or subject
    ScenarioCue cue;   // likewise in place of an action, for a fight
} ScenarioEvent;

typedef struct ScenarioEncounter {
    sortie_encounter_settings settings;
    bool pack_roles;
    bool alerted; // everyone starts out knowing where its enemies are, as chasers always do
} ScenarioEncounter;

typedef struct ScenarioBubbles {
    float radius; // zero for none: the map keeps all of its tiles
    bool coarse_graph;
} ScenarioBubbles;

typedef struct Scenario {
    double seconds;
    uint64_t seed;
    ScenarioEncounter encounter;
    sortie_pack_settings pack; // but for `roles`, which the encounter gives
    bool has_hunt;
    HuntSettings hunt;
    sortie_combat_settings combat;
    sortie_perception_settings perception;
    const ScenarioRelation *relations;
    const ScenarioRegard *regards;
    uint32_t relation_count, regard_count;
    sortie_squad_settings squads;
    sortie_detail_settings detail; // off while its size is zero
    ScenarioBubbles bubbles;
    const Markup *markup; // the level's, which its map reflects already; may be null
    const ScenarioPlayer *players;
    const ScenarioNpc *npcs;
    const ScenarioEvent *events; // in any order; those of one step happen in the order given
    uint32_t player_count, npc_count, event_count;
} Scenario;

Scenario scenario_default(void);
ScenarioPlayer scenario_default_player(void);
ScenarioNpc scenario_default_npc(void);

// A chaser hunts the player in a pack, and harms nobody, unless there are fighters of another faction to set it on.
bool scenario_npc_fights(const Scenario *scenario, const ScenarioNpc *npc);

// False if bubbles can build all that the scenario needs, so that a map with no tiles will do.
bool scenario_bakes_ahead(const Scenario *scenario);

#endif
