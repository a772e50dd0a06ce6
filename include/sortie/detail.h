// Life out of sight. Far from every player an agent has no body and needs no tiles, and Sortie moves it.
//
// While a proposal's `detail` is not full, its `location` says where the agent is, and reports of it are ignored.
// In the step in which it is full again, make the body at that location.
#ifndef SORTIE_DETAIL_H
#define SORTIE_DETAIL_H

#include <sortie/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_detail_settings {
    uint32_t size;
    float full_range;   // 100: within this of a player, an agent gets its body back
    float low_range;    // 1,000: within this, one that was suspended carries on
    float hysteresis;   // 10: how much further it must be to lose either again
    float landing_pace; // 2: times its speed, at which it closes on the ground before it gets its body
} sortie_detail_settings;

void sortie_detail_settings_init(sortie_detail_settings *settings);

// Null, as in a new world, keeps all agents at full detail. So does a world without players. Chasers always have it.
sortie_status sortie_detail_configure(sortie_world *world, const sortie_detail_settings *settings, sortie_error *error);

// Holds an agent at one level whatever its distance, from the next step on. SORTIE_DETAIL_BY_DISTANCE lets go.
sortie_status sortie_agent_hold_detail(sortie_world *world, sortie_agent agent, sortie_detail detail,
                                       sortie_error *error);

// Moves an agent that has no body. One that has is moved by reporting it.
sortie_status sortie_agent_place(sortie_world *world, sortie_agent agent, sortie_vec3 position, sortie_error *error);

#define SORTIE_MAX_FAST_FORWARD 604800.0 // seconds: a week

// Passes time at once, while players and maps stay as they are. Actions under way are withdrawn. Before the
// next report, put every body at its proposal's location; the next step tells the events. If memory runs out, some
// agents get less far, and all is in good order.
sortie_status sortie_world_fast_forward(sortie_world *world, double seconds, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
