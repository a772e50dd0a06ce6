// Chasers: agents that run down a player together and surround it, each at a place of its own.
#ifndef SORTIE_PACK_H
#define SORTIE_PACK_H

#include <sortie/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

// The pack sets the agent's goals from now on; it has arrived while it holds its place. The chase ends with a null
// player, a goal from the game, or the player's removal.
sortie_status sortie_pack_chase(sortie_world *world, sortie_agent agent, sortie_player player, sortie_error *error);

typedef struct sortie_pack_settings {
    uint32_t size;
    float ring_gap;        // 1.2: from the player's body to the bodies of the first ring
    float spacing;         // 0.4: between the bodies of neighbours, and of one ring and the next
    float lead_time;       // 0.5 seconds: the rings lie around where the player will be by then
    float replan_distance; // 0.5: how far the player moves before the places are laid out again
} sortie_pack_settings;

void sortie_pack_settings_init(sortie_pack_settings *settings);
sortie_status sortie_pack_configure(sortie_world *world, const sortie_pack_settings *settings, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
