// What NPCs know: sides, sight, hearing, memory, and word from allies. Tactics go by this, never by the truth.
#ifndef SORTIE_PERCEPTION_H
#define SORTIE_PERCEPTION_H

#include <sortie/casts.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_NAME_SIZE 32 // with the zero at the end
#define SORTIE_FACTION_COUNT 32
#define SORTIE_MAX_SIGHTINGS 12 // for each NPC; the stalest and furthest make way for new ones

enum {
    SORTIE_FACTION_PLAYERS = 0, // where players start
    SORTIE_FACTION_NPCS = 1,    // where agents start, once they have senses or a posture
};

typedef int32_t sortie_relation;
enum {
    SORTIE_HOSTILE = 0, // at first, between any two factions
    SORTIE_NEUTRAL = 1,
    SORTIE_ALLIED = 2, // at first, within a faction
};

// The number that goes with a name, for games and files that name their factions. A new name takes the next number that
// has none. The first two are "player" and "npc".
sortie_status sortie_faction_find_or_add(sortie_world *world, const char *name, uint32_t *faction, sortie_error *error);

// How `faction` regards `other`; the reverse is set apart. It may change in play.
sortie_status sortie_faction_set_relation(sortie_world *world, uint32_t faction, uint32_t other,
                                          sortie_relation relation, sortie_error *error);
sortie_status sortie_faction_get_relation(const sortie_world *world, uint32_t faction, uint32_t other,
                                          sortie_relation *relation, sortie_error *error);

// An agent takes no part in perception, and costs nothing, until it is given a faction, a posture or senses.
sortie_status sortie_actor_set_faction(sortie_world *world, sortie_actor actor, uint32_t faction, sortie_error *error);

typedef struct sortie_posture {
    uint32_t size;
    sortie_stance stance;
    sortie_actor actor;
    sortie_vec3 aim;  // where it looks and aims; zero, the default, for the way that its body faces
    float visibility; // 1: scales the range from which it is seen, for darkness or disguise
} sortie_posture;

void sortie_posture_init(sortie_posture *posture);
sortie_status sortie_actors_report_postures(sortie_world *world, const sortie_posture *postures, uint32_t count,
                                            uint32_t stride, sortie_error *error);

typedef struct sortie_senses {
    uint32_t size;
    float range;         // 50; zero for a game that feeds in its own sightings
    float field_of_view; // 120 degrees. An enemy that it already knows of is watched all round
    float near_range;    // 1.5: within this it senses all round, and at once
    float crouch_range;  // 0.6: the share of its range at which it first notices someone who crouches
    float grass_range;   // 2.5: how near it sees someone who crouches in a concealing area
    float notice_time;   // 2 seconds in view at the limit of its range, before it is sure; less in proportion nearer
    float fade_time;     // 8 seconds out of view, for full awareness to fade to none
    float memory_time;   // 45 seconds without news, after which an enemy is forgotten
    float hearing;       // 1: scales the range of noises
    float share_range;   // 30: it learns what allies this near are sure of
} sortie_senses;

void sortie_senses_init(sortie_senses *senses);

// Null takes its senses away, and what it knew.
sortie_status sortie_agent_set_senses(sortie_world *world, sortie_agent agent, const sortie_senses *senses,
                                      sortie_error *error);

typedef struct sortie_perception_settings {
    uint32_t size;
    uint32_t concealing_areas; // one bit for each, such as tall grass; none by default
    uint32_t lines_per_look;   // 6: enemies beyond this many take turns to be looked at
    float look_interval;       // 0.2 seconds
    float suspicion;           // 0.3: the awareness from which an NPC wonders what that was
} sortie_perception_settings;

void sortie_perception_settings_init(sortie_perception_settings *settings);
sortie_status sortie_perception_configure(sortie_world *world, const sortie_perception_settings *settings,
                                          sortie_error *error);

typedef struct sortie_noise {
    uint32_t size;
    float range;          // 15: how far it carries, in the open or along the ground round walls
    sortie_bool alarming; // as a shot is: enemies of the source are sure of it at once. Else they only wonder
    sortie_actor source;  // null for a thrown stone. Its allies pay no heed
    sortie_vec3 position;
} sortie_noise;

void sortie_noise_init(sortie_noise *noise);

// It is heard in the next step.
sortie_status sortie_noise_emit(sortie_world *world, const sortie_noise *noise, sortie_error *error);

typedef int32_t sortie_sense;
enum {
    SORTIE_SENSE_SIGHT = 0,
    SORTIE_SENSE_HEARING = 1,
    SORTIE_SENSE_TOLD = 2, // by an ally or the game
};

// What one NPC knows of one enemy.
typedef struct sortie_sighting {
    uint32_t size;
    sortie_sense sense;   // of the latest news; told by default
    sortie_actor actor;   // null for a noise of unknown source
    sortie_vec3 position; // last known, at the feet
    sortie_vec3 velocity;
    sortie_stance stance;
    float awareness;     // from 0 to 1; 1 by default
    float age;           // seconds since that news
    sortie_bool sure;    // awareness has reached 1 since it was last forgotten
    sortie_bool visible; // at the last look
} sortie_sighting;

void sortie_sighting_init(sortie_sighting *sighting);

// `sightings` has room for SORTIE_MAX_SIGHTINGS.
sortie_status sortie_agent_get_sightings(const sortie_world *world, sortie_agent agent, sortie_sighting *sightings,
                                         uint32_t stride, uint32_t *count, sortie_error *error);

// Feeds in the game's own perception, or a script's word, for an agent that has senses. `age` and `sure` are ignored.
// An awareness of zero makes it forget.
sortie_status sortie_agent_tell(sortie_world *world, sortie_agent agent, const sortie_sighting *sighting,
                                sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
