// The sandbox's insides.
#ifndef SORTIE_SANDBOX_STATE_H
#define SORTIE_SANDBOX_STATE_H

#include "sandbox/fight/state.h"
#include "sandbox/support.h"

#define STEP_SECONDS (1.0 / SANDBOX_STEPS_PER_SECOND)
#define NOBODY UINT32_MAX
#define NEVER (-1.0)

// The whole of a baked map whose tiles come and go. It has no map if the level was not baked ahead.
typedef struct Archive {
    sortie_map *map;
    sortie_search *search;
    bool can_rebuild; // the level's shapes are at hand too
    void *bytes;      // of the tile that was last supplied
} Archive;

// The map for one size of body.
typedef struct Ground {
    sortie_body body;
    float air_radius; // of its flight volume; SCENARIO_AS_MAP if it has none
    sortie_map *map;
    sortie_terrain terrain;
    const sortie_filter *filter;
    sortie_search *search;
    Archive archive;
} Ground;

// A link that a body is being carried across.
typedef struct Crossing {
    bool under_way;
    sortie_arc arc;
    double speed, travelled; // along the arc
} Crossing;

// A player's way to the next point of its route. The points between follow from the rest.
typedef struct Leg {
    uint32_t route_point; // the route's length once it has all been walked
    uint32_t next_point;
    sortie_vec3 start;
    bool has_errand; // somewhere to go after that
    sortie_vec3 errand;
} Leg;

// All that changes about a body. A snapshot copies it as it is, so it holds no pointers.
typedef struct Body {
    bool alive;
    sortie_location location;
    sortie_vec3 velocity;

    sortie_player player;
    Leg leg;
    float speed;

    sortie_agent agent;
    sortie_activity activity;
    sortie_detail detail;
    uint32_t hunted; // a player, or NOBODY
    uint32_t repaths;
    double arrived_at;
    Crossing crossing;
    bool airborne;
    bool asks_query;

    Combatant combatant;
    sortie_vec3 facing;
    EscortTally escort;
} Body;

// All that follows from the scenario and the body.
typedef struct Actor {
    const char *name;
    const ScenarioNpc *npc; // null for a player
    Ground *ground;
    sortie_terrain terrain; // these two are its ground's, unless it has prices of its own
    const sortie_filter *filter;
    float radius, height;
    sortie_path_point *leg_points;
    uint32_t leg_point_count;
} Actor;

struct Sandbox {
    const Scenario *scenario;
    SandboxHooks hooks;
    sortie_world *world;
    Ground grounds[SANDBOX_MAX_BODY_SIZES]; // the first has the caller's map, and the players
    uint32_t ground_count, body_count, steps;
    Hunt *hunt; // or null
    Body *bodies;
    Actor *actors;
    sortie_report *reports; // these two have room for each NPC
    sortie_proposal *proposals;
    double library_seconds;
    bool steered;
    SandboxSteering steering;
};

// crossing.c
sortie_status sandbox_begin_crossing(Sandbox *sandbox, uint32_t number, sortie_link link, sortie_vec3 from,
                                     sortie_vec3 to, double speed, sortie_error *error);
void sandbox_begin_fall(Body *body, sortie_vec3 to);
// One step along the arc. The crossing is no longer under way once the body is back on the ground.
sortie_status sandbox_carry_across(Sandbox *sandbox, uint32_t number, sortie_error *error);

// sandbox.c
// These fill in the event's time and names. The second is for the library's events, which it records itself.
void sandbox_tell(const Sandbox *sandbox, SandboxEvent event);
void sandbox_relay(const Sandbox *sandbox, SandboxEvent event);
void sandbox_announce(const Sandbox *sandbox, uint32_t number, const char *event, const char *reason);
// Warns, for example, "wolf starts at X,Y,Z, which is off the mesh".
void sandbox_warn(const Sandbox *sandbox, uint32_t number, const char *verb, sortie_vec3 position, const char *fault);
// Puts a body at rest on the ground, or if there is none, at the very position.
sortie_status sandbox_place(Sandbox *sandbox, uint32_t number, sortie_vec3 position, sortie_error *error);
sortie_status sandbox_report_bodies(Sandbox *sandbox, sortie_error *error);

// grounds.c
sortie_status sandbox_open_ground(Sandbox *sandbox, sortie_map *map, sortie_error *error);
sortie_status sandbox_fit_ground(Sandbox *sandbox, Actor *actor, sortie_error *error);
sortie_status sandbox_fit_terrain(Sandbox *sandbox, Actor *actor, sortie_error *error);
void sandbox_close_grounds(Sandbox *sandbox);

// bubbles.c
sortie_status sandbox_open_bubbles(Sandbox *sandbox, Ground *ground, const sortie_map_info *info, sortie_error *error);
void sandbox_close_bubbles(const Sandbox *sandbox, Ground *ground);
sortie_status sandbox_fill_bubble(const Sandbox *sandbox, const Ground *ground, sortie_vec3 position,
                                  sortie_error *error);

// player.c
sortie_status sandbox_add_player(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_start_leg(Sandbox *sandbox, uint32_t number, uint32_t route_point, sortie_error *error);
sortie_status sandbox_reroute_player(Sandbox *sandbox, uint32_t number, sortie_error *error); // after a change of map
sortie_status sandbox_plan_leg(Sandbox *sandbox, uint32_t number, sortie_error *error);
// In place of the rest of its route. It goes as near as it can.
sortie_status sandbox_send_player(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error);
bool sandbox_player_is_walking(const Sandbox *sandbox, uint32_t number);
sortie_status sandbox_move_player(Sandbox *sandbox, uint32_t number, sortie_error *error);

// npc.c
uint32_t sandbox_find_nearest_player(const Sandbox *sandbox, sortie_vec3 position); // or NOBODY
sortie_status sandbox_add_npc(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_bring_in(Sandbox *sandbox, uint32_t step, sortie_error *error); // those who enter at that step
sortie_status sandbox_send(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error);
sortie_status sandbox_hunt(Sandbox *sandbox, uint32_t number, uint32_t player, sortie_error *error);
sortie_status sandbox_move_npc(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal, sortie_error *error);
sortie_status sandbox_warn_unless_reachable(Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_error *error);

// flight.c. These do nothing to those who only walk.
void sandbox_note_air(Ground *ground);
bool sandbox_air_suits(const Ground *ground, const Actor *actor);
sortie_status sandbox_give_air(const Actor *actor, sortie_error *error);
// After the body was put on the ground, if there was any.
sortie_status sandbox_place_in_air(Sandbox *sandbox, uint32_t number, sortie_vec3 position, sortie_error *error);
// Replaces the outcome of a walk that does not arrive.
sortie_status sandbox_flight_exists(const Sandbox *sandbox, uint32_t number, sortie_vec3 goal, sortie_outcome *outcome,
                                    sortie_error *error);
// One step of a take-off or a landing.
sortie_status sandbox_transfer(Sandbox *sandbox, uint32_t number, const sortie_action *action, sortie_error *error);
sortie_status sandbox_has_clear_flight(const Sandbox *sandbox, uint32_t number, uint32_t player, bool *clear,
                                       sortie_error *error);

// stand.c
sortie_status sandbox_start_standing(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_choose_stand(Sandbox *sandbox, uint32_t number, sortie_error *error);

// life.c
sortie_status sandbox_start_life(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_routine_state sandbox_get_routine(const Sandbox *sandbox, uint32_t number);
// Goes where the proposal says, and is true, for an NPC that has no body or has just got it back.
bool sandbox_follow_absent(Sandbox *sandbox, uint32_t number, const sortie_proposal *proposal);
sortie_status sandbox_fast_forward(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);

// events.c
sortie_status sandbox_remove_body(Sandbox *sandbox, uint32_t number, sortie_error *error);
sortie_status sandbox_check_events(const Scenario *scenario, sortie_error *error);
sortie_status sandbox_play_events(Sandbox *sandbox, sortie_error *error);

// tidings.c
void sandbox_take_library_events(Sandbox *sandbox);
uint32_t sandbox_find_body(const Sandbox *sandbox, sortie_actor actor); // or NOBODY

// level_events.c
bool sandbox_edits_after(const Sandbox *sandbox, uint32_t step);
// Does the part of the event's edit, if any, that falls in this step.
sortie_status sandbox_play_edit(Sandbox *sandbox, const ScenarioEvent *event, sortie_error *error);
sortie_status sandbox_report_vehicles(Sandbox *sandbox, sortie_error *error);
// Brings the maps, and nothing else, to where they are at a step. They cannot go back past an edit.
sortie_status sandbox_replay_edits(Sandbox *sandbox, uint32_t step, sortie_error *error);

// steering.c
sortie_status sandbox_move_steered(Sandbox *sandbox, sortie_error *error);

// watch.c
sortie_status sandbox_introduce(Sandbox *sandbox, sortie_error *error);
void sandbox_record_event(const Sandbox *sandbox, const SandboxEvent *event);

// siege.c
sortie_status sandbox_is_at_ring(Sandbox *sandbox, uint32_t number, bool *at_ring, sortie_error *error);

#endif
