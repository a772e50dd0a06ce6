// Companions: NPCs who go with a player, and keep out of the player's way, out of harm's way and out of sight.
//
//     settings.player = player;
//     sortie_companion_add(world, agent, &settings, 0);
//     sortie_companion_set_mode(world, agent, SORTIE_COMPANION_LOOSE, 0);    whenever the player says
#ifndef SORTIE_COMPANION_H
#define SORTIE_COMPANION_H

#include <sortie/combat.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t sortie_companion_mode;
enum {
    SORTIE_COMPANION_TIGHT = 0,   // close behind or beside the player
    SORTIE_COMPANION_LOOSE = 1,   // at the safest place near by; with a gun, fighting from a post
    SORTIE_COMPANION_FOLLOWS = 2, // straight after the player, heedless of all else, as in a cutscene
    SORTIE_COMPANION_MODE_COUNT = 3,
};

// In lower case, such as "tight".
const char *sortie_companion_mode_get_name(sortie_companion_mode mode);

// Lengths are in metres, and from the player on foot.
typedef struct sortie_companion_settings {
    uint32_t size;
    sortie_companion_mode mode; // tight
    sortie_player player;
    sortie_bool sneaks;         // set: until the enemy is alerted, she keeps out of what it sees and is about to see
    sortie_bool is_discreet;    // set: until then enemies overlook her, so she never gives the player away
    sortie_bool can_be_carried; // set: if she has no gun, an enemy who reaches her seizes her
    sortie_bool has_lair;       // else a captor takes her to where it stood guard
    sortie_vec3 lair;
    float tight_distance; // 2
    float least_distance; // 3,
    float most_distance;  // 7: where she likes to be when loose
    float leash;          // 12: from further off she only runs to the player
    float sneaking_leash; // 30
    float enemy_distance; // 8: enemies who are nearer make a place unsafe
    float line_width;     // 1.5 to each side of a line of fire
    float review_time;    // 0.25 seconds between looks for a better place
    float carrying_pace;  // 0.5 of a captor's speed
    float respite;        // 4 seconds after a rescue, in which she cannot be seized
    float squeeze_time;   // 0.6 seconds in the player's way, after which she asks to be let through
} sortie_companion_settings;

void sortie_companion_settings_init(sortie_companion_settings *settings);

// A fighter becomes an armed buddy. Any other agent becomes a fighter of the player's faction with no weapon. For one
// that is a companion already, this changes the settings. It ends with sortie_fighter_remove or the player's removal.
sortie_status sortie_companion_add(sortie_world *world, sortie_agent agent, const sortie_companion_settings *settings,
                                   sortie_error *error);
sortie_status sortie_companion_set_mode(sortie_world *world, sortie_agent agent, sortie_companion_mode mode,
                                        sortie_error *error);

// Makes her captor let go. So does any harm to it, or its removal.
sortie_status sortie_companion_rescue(sortie_world *world, sortie_agent agent, sortie_error *error);

typedef struct sortie_companion_state {
    uint32_t size;
    sortie_companion_mode mode;
    sortie_agent captor; // null while she is free. She is led along behind it, unless the game moves her itself
    sortie_bool is_lost; // her captor has reached its lair
    sortie_bool is_sneaking;
    sortie_bool squeezes; // she is cornered in the player's way, as in a dead end: let the two bodies pass
    sortie_vec3 destination;
} sortie_companion_state;

void sortie_companion_state_init(sortie_companion_state *state);
sortie_status sortie_companion_get_state(const sortie_world *world, sortie_agent agent, sortie_companion_state *state,
                                         sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
