// Agents: bodies that Sortie steers and the game moves. Players: bodies that it only avoids.
//
// Each frame the game reports where the bodies are, steps the world (see world.h), and reads the proposals.
// Bulk calls take an array and the bytes from one item to the next. Only the first item's `size` is read.
#ifndef SORTIE_AGENT_H
#define SORTIE_AGENT_H

#include <sortie/path.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_world sortie_world;

// A map as one kind of traveller sees it: the map with a filter. See sortie_terrain_add.
typedef struct sortie_terrain {
    uint64_t id;
} sortie_terrain;

typedef struct sortie_agent {
    uint64_t id;
} sortie_agent;

typedef struct sortie_player {
    uint64_t id;
} sortie_player;

// An agent or a player, by its id: (sortie_actor){agent.id}.
typedef struct sortie_actor {
    uint64_t id;
} sortie_actor;

// To fly, an agent needs a terrain whose map has a flight volume (see flight.h). While it is in the air it is a sphere,
// and its positions and goals are those of the centre.
typedef int32_t sortie_movement;
enum {
    SORTIE_WALKS = 0,
    SORTIE_FLIES = 1,
    SORTIE_WALKS_AND_FLIES = 2, // it takes off and lands where that saves time
};

typedef struct sortie_agent_settings {
    uint32_t size;
    float radius;           // 0.4: kept clear of other bodies; the map keeps its own radius clear of walls
    float height;           // 1.8
    float speed;            // 3.5 metres a second
    float acceleration;     // 16 metres a second each second, braking too
    float turn_rate;        // 540 degrees a second
    float priority;         // 1: of two who meet, each swerves in proportion to the other's priority
    uint32_t wading_areas;  // one bit for each area that slows it; none by default
    float wading_speed;     // 0.5: the share of its speed that is left there
    uint32_t stumble_areas; // one bit for each area where it may stumble; none by default
    float stumble_chance;   // 0.25, on each entry
    sortie_bool immovable;  // while it has nowhere to go, it gives way to nobody
    sortie_bool bubble;     // set by default: on a map with bubbles, tiles are kept around it
    sortie_terrain terrain; // null by default: the first terrain of the smallest body that is wide enough for it
    uint64_t user;
    sortie_movement movement;
    float flight_height; // 0 for none: it flies this far above whatever lies below, wherever there is room

    // For one that both walks and flies.
    float flight_speed;  // 7 metres a second
    float flight_cost;   // 1: the seconds on foot that a second in the air is worth
    float take_off_cost; // 3: the seconds that a flight must save
} sortie_agent_settings;

void sortie_agent_settings_init(sortie_agent_settings *settings);

// `settings` may be null for the defaults. A position with no ground is no error: the agent is off mesh.
sortie_status sortie_agent_add(sortie_world *world, const sortie_agent_settings *settings, sortie_vec3 position,
                               sortie_agent *agent, sortie_error *error);
sortie_status sortie_agent_remove(sortie_world *world, sortie_agent agent, sortie_error *error);

// What it gives has the terrain that was chosen. Clear that to have one chosen again, as for a new radius.
sortie_status sortie_agent_get_settings(const sortie_world *world, sortie_agent agent, sortie_agent_settings *settings,
                                        sortie_error *error);
sortie_status sortie_agent_set_settings(sortie_world *world, sortie_agent agent, const sortie_agent_settings *settings,
                                        sortie_error *error);

typedef struct sortie_goal {
    uint32_t size;
    float tolerance;          // 0.1: this near counts as there
    sortie_bool nearest;      // set by default: go as near as possible to a goal that is out of reach
    sortie_bool by_roads;     // keep to the map's roads, even where the navmesh has a shorter way
    sortie_bool pass_through; // do not brake, for the next goal will follow on arrival
    sortie_location location;
    // With `pass_through`: the goal that will follow. The agent then arrives as early, within `tolerance`, as its turn
    // toward that one needs, and slows down if the turn would not fit.
    sortie_bool has_next;
    sortie_vec3 next;
} sortie_goal;

void sortie_goal_init(sortie_goal *goal);

// Cheap enough for every frame: it searches only when the goal leaves its polygon. Null takes the goal away. Either
// ends a chase.
sortie_status sortie_agent_set_goal(sortie_world *world, sortie_agent agent, const sortie_goal *goal,
                                    sortie_error *error);

// Where the game has put a body. One that is not reported stays where it was.
typedef struct sortie_report {
    uint32_t size;
    sortie_agent agent;
    sortie_vec3 position; // at the feet
    sortie_vec3 velocity;
} sortie_report;

void sortie_report_init(sortie_report *report);
sortie_status sortie_agents_report(sortie_world *world, const sortie_report *reports, uint32_t count, uint32_t stride,
                                   sortie_error *error);

typedef int32_t sortie_activity;
enum {
    SORTIE_AGENT_IDLE = 0,     // it has no goal
    SORTIE_AGENT_PLANNING = 1, // it has no path yet
    SORTIE_AGENT_MOVING = 2,
    SORTIE_AGENT_WAITING = 3,     // for its turn at a narrow place or a link
    SORTIE_AGENT_ACTING = 4,      // an action is on offer or under way
    SORTIE_AGENT_ARRIVED = 5,     // at its goal, or as near as those who came before allow
    SORTIE_AGENT_UNREACHABLE = 6, // no way leads to its goal, and it has gone as far as it will
    SORTIE_AGENT_BLOCKED = 7,     // a body that does not give way bars the only way
    SORTIE_AGENT_STUCK = 8,       // it has a way, and is getting nowhere
    SORTIE_AGENT_OFF_MESH = 9,    // it has no ground under it, or no air around it
};

// In lower case with underscores, such as "off_mesh".
const char *sortie_activity_get_name(sortie_activity activity);

// How much of an agent is simulated; see detail.h.
typedef int32_t sortie_detail;
enum {
    SORTIE_DETAIL_FULL = 0,
    SORTIE_DETAIL_LOW = 1,         // it has no body, and carries on
    SORTIE_DETAIL_SUSPENDED = 2,   // time stands still for it
    SORTIE_DETAIL_BY_DISTANCE = 3, // only for sortie_agent_hold_detail
};

// In lower case, such as "suspended".
const char *sortie_detail_get_name(sortie_detail detail);

typedef int32_t sortie_stance;
enum {
    SORTIE_STANDING = 0,
    SORTIE_CROUCHING = 1,
};

// Something that only the game can do. An agent offers it, standing ready; the game accepts it, moves the body as it
// likes, and then completes it. Failing a link, before or after accepting, sends the agent another way if there is one.
// A fighter's actions do not stop it walking, and the game may complete them at once.
typedef int32_t sortie_action_kind;
enum {
    SORTIE_ACTION_NONE = 0,
    SORTIE_ACTION_CROSS_LINK = 1,
    SORTIE_ACTION_GET_DOWN = 2, // a drop with no link, for its ground has gone. Withdrawn if the body lands by itself
    SORTIE_ACTION_TAKE_OFF = 3, // `to` is in the air
    SORTIE_ACTION_LAND = 4,     // `from` is in the air
    SORTIE_ACTION_PEEK = 5,     // out of cover, from its post to where its feet will be
    SORTIE_ACTION_SHOOT = 6,    // one round, from the muzzle to the point aimed at. It is on offer for one step
    SORTIE_ACTION_RELOAD = 7,
    SORTIE_ACTION_THROW = 8, // a grenade, from the hand to where it lands
    SORTIE_ACTION_STRIKE = 9,
    SORTIE_ACTION_GRAB = 10, // the target, or whatever is at `to`. Fail it if the hand closes on nothing
};

// In lower case with underscores, such as "cross_link".
const char *sortie_action_kind_get_name(sortie_action_kind kind);

// What the last step wants of a body. The game sets `agent`, and the call fills in the rest.
typedef struct sortie_proposal {
    uint32_t size;
    sortie_activity activity;
    sortie_agent agent;
    sortie_vec3 velocity;     // level, unless it is airborne
    sortie_vec3 facing;       // level, of length 1
    sortie_location location; // on the ground, where that velocity leads in one step; a game without physics goes there
    sortie_detail detail;
    sortie_bool airborne; // then `location` is in the air
    sortie_stance stance;
    sortie_vec3 aim;           // where a fighter looks and points its weapon: of length 1, or zero for straight ahead
    sortie_action_kind action; // on offer, and yet to be accepted
} sortie_proposal;

void sortie_proposal_init(sortie_proposal *proposal);
sortie_status sortie_agents_get_proposals(const sortie_world *world, sortie_proposal *proposals, uint32_t count,
                                          uint32_t stride, sortie_error *error);

// Why something happened.
typedef int32_t sortie_reason;
enum {
    SORTIE_REASON_NONE = 0,
    SORTIE_REASON_NEW_GOAL = 1,
    SORTIE_REASON_LEFT_CORRIDOR = 2,      // pushed far, teleported or fallen
    SORTIE_REASON_GOAL_MOVED = 3,         // the goal left its polygon
    SORTIE_REASON_MAP_CHANGED = 4,        // a polygon or link of the corridor is gone
    SORTIE_REASON_CLAMPED_GOAL_MOVED = 5, // a goal out of reach has another nearest place now
    SORTIE_REASON_PARTIAL_PATH_ENDED = 6,
    SORTIE_REASON_SHORTER_WAY = 7,
    SORTIE_REASON_BODY_IN_THE_WAY = 8,
    SORTIE_REASON_ACTION_FAILED = 9,
    SORTIE_REASON_RESTORED = 10, // from a snapshot whose paths did not fit the map or the release
    SORTIE_REASON_CROWDED = 11,  // others had taken the goal
    SORTIE_REASON_JOURNEY = 12,  // the next stretch of a road, or of the way to a goal beyond the tiles
    SORTIE_REASON_RETURNED = 13, // to full detail
    SORTIE_REASON_TOOK_OFF_OR_LANDED = 14,

    // Why an agent is stuck, where the game is at fault.
    SORTIE_REASON_NOT_MOVED = 24,    // nobody is in its way, and its body has not been reported anywhere else
    SORTIE_REASON_NOT_ACCEPTED = 25, // its link is still on offer

    // Why a held post is no longer good; see posts.h.
    SORTIE_REASON_EXPOSED = 32,
    SORTIE_REASON_NO_LINE_OF_FIRE = 33,
    SORTIE_REASON_POST_GONE = 34,
    SORTIE_REASON_TAKEN = 35, // by an agent of greater priority

    // For which a fighter changes post, besides those.
    SORTIE_REASON_NO_POST = 40,
    SORTIE_REASON_ORDERED = 41,
    SORTIE_REASON_OUT_OF_RANGE = 42,
    SORTIE_REASON_IN_THE_OPEN = 43,
    SORTIE_REASON_ADVANCING = 44,
    SORTIE_REASON_FLANKING = 45,
    SORTIE_REASON_HAZARD = 46,
    SORTIE_REASON_PANIC = 47,
};

// In lower case with underscores, such as "goal_moved".
const char *sortie_reason_get_name(sortie_reason reason);

typedef struct sortie_agent_state {
    uint32_t size;
    sortie_activity activity;
    sortie_outcome path; // of its last search, or pending
    uint32_t repaths;    // paths taken so far, the first included
    sortie_reason repath_reason;
    uint32_t areas;    // underfoot
    uint32_t material; // underfoot; 0 on a map without geometry
    float step_ahead;  // the height of a step within a stride: up if positive, down if negative, else 0
    sortie_terrain terrain;
    sortie_location location;
    sortie_vec3 goal;   // its own position if it has none
    sortie_vec3 corner; // where its path next bends or ends
    uint64_t user;
} sortie_agent_state;

void sortie_agent_state_init(sortie_agent_state *state);
sortie_status sortie_agent_get_state(const sortie_world *world, sortie_agent agent, sortie_agent_state *state,
                                     sortie_error *error);

typedef struct sortie_action {
    uint32_t size;
    sortie_action_kind kind;
    sortie_bool accepted;
    uint8_t link_kind;
    sortie_link link; // may go stale once accepted; the action goes on
    uint64_t link_user;
    sortie_vec3 from, to; // for a link, on the ground
    sortie_actor target;
    float accuracy;          // the chance that a shot or a blow lands
    float rise;              // of a throw's parabola, above the middle of the straight line
    sortie_bool suppressing; // a shot at where the target was
} sortie_action;

void sortie_action_init(sortie_action *action);
sortie_status sortie_action_get(const sortie_world *world, sortie_agent agent, sortie_action *action,
                                sortie_error *error);
sortie_status sortie_action_accept(sortie_world *world, sortie_agent agent, sortie_error *error);
// Report where the body ended up before the next step.
sortie_status sortie_action_complete(sortie_world *world, sortie_agent agent, sortie_error *error);
sortie_status sortie_action_fail(sortie_world *world, sortie_agent agent, sortie_error *error);

typedef int32_t sortie_event_kind;
enum {
    SORTIE_EVENT_REPATH = 0,
    SORTIE_EVENT_ARRIVED = 1,
    SORTIE_EVENT_UNREACHABLE = 2,
    SORTIE_EVENT_BLOCKED = 3,
    SORTIE_EVENT_STUCK = 4,
    SORTIE_EVENT_OFF_MESH = 5,
    SORTIE_EVENT_ON_MESH = 6,
    SORTIE_EVENT_WAITING = 7,
    SORTIE_EVENT_ACTION_OFFERED = 8,
    SORTIE_EVENT_ACTION_WITHDRAWN = 9, // before it was accepted
    SORTIE_EVENT_STUMBLED = 10,

    SORTIE_EVENT_JOINED_ROAD = 20,
    SORTIE_EVENT_LEFT_ROAD = 21,
    SORTIE_EVENT_DEAD_END = 22, // its tiles lead no nearer, and it starts to explore
    SORTIE_EVENT_TASK_DONE = 23,
    SORTIE_EVENT_TASK_FAILED = 24,
    SORTIE_EVENT_TASK_STARTED = 25,
    SORTIE_EVENT_FULL_DETAIL = 26,
    SORTIE_EVENT_LOW_DETAIL = 27,
    SORTIE_EVENT_SUSPENDED = 28,

    // Of perception. `other` is the enemy, and `position` where it is thought to be.
    SORTIE_EVENT_SUSPICIOUS = 32,
    SORTIE_EVENT_SPOTTED = 33,
    SORTIE_EVENT_HEARD = 34,
    SORTIE_EVENT_FORGOT = 35,
    SORTIE_EVENT_COVER_LOST = 36, // at the post; see posts.h

    // Of fighters; sortie_fighter_get_state tells the rest. `other` is the target.
    SORTIE_EVENT_ALERT_CHANGED = 40,
    SORTIE_EVENT_ROLE_CHANGED = 41,
    SORTIE_EVENT_SKILL_CHANGED = 42,
    SORTIE_EVENT_POST_CHANGED = 43, // at the new post
    SORTIE_EVENT_NO_ROLE_LEFT = 44, // for the designer, once for each side: more engage than the encounter asks for
    SORTIE_EVENT_CONFIDENCE_CHANGED = 45, // for these two, sortie_squad_get_state tells the rest
    SORTIE_EVENT_MANOEUVRE_CHANGED = 46,  // of its squad; one member tells of it

    // Of a companion; `other` is her captor.
    SORTIE_EVENT_SEIZED = 48,
    SORTIE_EVENT_CARRIED_OFF = 49, // all the way to the lair
};

// In lower case with underscores, such as "action_offered".
const char *sortie_event_kind_get_name(sortie_event_kind kind);

typedef struct sortie_event {
    uint32_t size;
    sortie_event_kind kind;
    sortie_reason reason;
    sortie_agent agent;
    uint64_t user; // the agent's
    sortie_vec3 position;
    sortie_actor other; // whom it concerns besides, if anyone
} sortie_event;

void sortie_event_init(sortie_event *event);

typedef struct sortie_player_settings {
    uint32_t size;
    float radius; // 0.4
    float height; // 1.8
    uint64_t user;
} sortie_player_settings;

void sortie_player_settings_init(sortie_player_settings *settings);

// `settings` may be null for the defaults.
sortie_status sortie_player_add(sortie_world *world, const sortie_player_settings *settings, sortie_vec3 position,
                                sortie_player *player, sortie_error *error);
sortie_status sortie_player_remove(sortie_world *world, sortie_player player, sortie_error *error);
sortie_status sortie_player_report(sortie_world *world, sortie_player player, sortie_vec3 position,
                                   sortie_vec3 velocity, sortie_error *error);

// The `user` value of an agent or a player, such as the target of an action.
sortie_status sortie_actor_get_user(const sortie_world *world, sortie_actor actor, uint64_t *user, sortie_error *error);

// How all the agents of a world get along.
typedef struct sortie_crowd_settings {
    uint32_t size;
    uint32_t search_budget; // 20,000 nodes a step; a search that overdraws it is paid off by the next steps
    float neighbour_range;  // 2.5: bodies with a wider gap between them ignore each other
    float horizon;          // 1 second: how far ahead collisions with bodies are avoided
    float wall_horizon;     // 0.25 seconds: the same for walls, while swerving
    float corner_margin;    // 0.15: kept from corners where there is room, on top of the map's radius
    float queue_distance;   // 2: how far from a narrow place or a link agents wait
    float turn_time;        // 10 seconds: how long one direction keeps a narrow place while the other waits
    float blocked_time;     // 1 second without headway, before it plans round a body that does not give way
    float stuck_time;       // 4 seconds without headway, before it says so; after twice that it pushes through
    float retry_time;       // 5 seconds for which a link that failed is shunned
    float shortcut_gain;    // 0.05: the share of its cost that a newly opened way must save
    float road_lead;        // 8: how far ahead of an agent on a road the point that it follows is
    uint32_t chart_size;    // 256 pieces of tiles: an agent that has explored more forgets them once it makes headway
} sortie_crowd_settings;

void sortie_crowd_settings_init(sortie_crowd_settings *settings);
sortie_status sortie_crowd_configure(sortie_world *world, const sortie_crowd_settings *settings, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
