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

    // With roles only the nearest attack. The next go round by another way, and the farthest wait ahead of the player.
    sortie_bool roles;     // off by default
    float attackers;       // 0.35: their share of the pack, and at least one
    float ambushers;       // 0.3
    float deal_interval;   // 1.5 seconds between deals of the roles
    float role_time;       // 4 seconds for which a role is kept, unless the player comes within the spring distance
    float spring_distance; // 6: a flanker or ambusher with a straight run this short attacks
    float ambush_distance; // 25 along the ground, from the player to generated spots
    float trail_time;      // 15 seconds for which flankers keep off where the player has been
    float trail_width;     // 3.5 to each side of that
    float most_detour;     // 60: by which a flanker's way may be longer than the shortest
    float patience;        // 8 seconds of the player standing its ground, after which the ambushers close in
} sortie_pack_settings;

void sortie_pack_settings_init(sortie_pack_settings *settings);
sortie_status sortie_pack_configure(sortie_world *world, const sortie_pack_settings *settings, sortie_error *error);

typedef int32_t sortie_pack_role;
enum {
    SORTIE_PACK_NO_ROLE = 0, // roles are off, or it is in no pack, or has only just joined
    SORTIE_PACK_ATTACKER = 1,
    SORTIE_PACK_FLANKER = 2,
    SORTIE_PACK_AMBUSHER = 3,
};

// In lower case, such as "flanker".
const char *sortie_pack_role_get_name(sortie_pack_role role);

// SORTIE_EVENT_ROLE_CHANGED tells of each change.
sortie_status sortie_pack_get_role(const sortie_world *world, sortie_agent agent, sortie_pack_role *role,
                                   sortie_error *error);

// Ambushers wait at these if any lies ahead of the player and near enough, and else at generated ones.
sortie_status sortie_pack_add_ambush_spot(sortie_world *world, sortie_vec3 position, sortie_error *error);
sortie_status sortie_pack_clear_ambush_spots(sortie_world *world, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
