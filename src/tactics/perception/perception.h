// What each NPC knows of its enemies. Sight and hearing are the only code that reads where an enemy really is.
#ifndef SORTIE_TACTICS_PERCEPTION_PERCEPTION_H
#define SORTIE_TACTICS_PERCEPTION_PERCEPTION_H

#include "tactics/roster.h"

typedef struct Tactics Tactics;

typedef struct Sighting {
    uint64_t actor; // zero for a noise of unknown source
    Vec3 position;  // last known, at the feet
    Vec2 velocity;
    double known_at;  // the time of that news
    double looked_at; // when it was last looked for
    double seen_at;   // when this NPC itself last saw it
    float awareness;  // from 0 to 1
    float height;     // of its body
    sortie_stance stance;
    sortie_sense sense;
    bool sure;       // awareness has reached 1
    bool visible;    // at the last look
    bool chest_seen; // more than its head showed
} Sighting;

typedef struct Mind {
    uint64_t id;
    sortie_senses senses;
    double looked_at; // when its last look was due
    uint32_t looks;   // finished so far
    uint32_t count;
    Sighting sightings[SORTIE_MAX_SIGHTINGS];
} Mind;

typedef struct Perception {
    sortie_perception_settings settings;
    Registry minds;
    ARRAY(sortie_noise) noises; // for the next step

    // These last one noise or one look.
    ARRAY(uint64_t) keys;
    ARRAY(Place) ears;
    ARRAY(sortie_flood_answer) carried;
} Perception;

// Null for a body without senses.
static inline Mind *perception_mind(const Perception *perception, uint64_t id) {
    return registry_get(&perception->minds, id);
}

static inline Vec3 sighting_eye(const Sighting *sighting) {
    return eye_of(sighting->position, sighting->height, sighting->stance);
}

// Where it could fire from. One who crouches may stand up at any moment.
static inline Vec3 sighting_threat(const Sighting *sighting) {
    return eye_of(sighting->position, sighting->height, SORTIE_STANDING);
}

// The best part to aim at: the chest, unless only the head showed.
static inline Vec3 sighting_mark(const Sighting *sighting) {
    return sighting->visible && !sighting->chest_seen
               ? sighting_eye(sighting)
               : chest_of(sighting->position, sighting->height, sighting->stance);
}

// perception.c
Perception srt_perception_make(void);
void srt_perception_release(const sortie_host *host, Perception *perception);
sortie_status srt_senses_check(const sortie_senses *senses, sortie_error *error);
sortie_status srt_perception_check_settings(const sortie_perception_settings *settings, sortie_error *error);
sortie_status srt_noise_check(const sortie_noise *noise, sortie_error *error);

// Gives an agent senses, or changes them. Null when memory runs out.
Mind *srt_perception_wake(Tactics *tactics, const Agent *agent, const sortie_senses *senses);

// Takes a body's mind away, and all memory of it.
void srt_perception_remove(Perception *perception, uint64_t id);
void srt_perception_step(Tactics *tactics);
void srt_perception_archive(Archive *archive, Tactics *tactics);

// memory.c. Null if it knows nothing of that actor.
Sighting *srt_mind_recall(const Mind *mind, uint64_t actor);

// The most pressing enemy that it is sure of: near, lately known and in sight, with a liking for the `present` one.
// Null if there is none, or no mind.
Sighting *srt_mind_choose_target(const Mind *mind, Vec3 position, uint64_t present);

// The enemies that it is sure of, but for those who are too far off to take cover from. Returns how many.
uint32_t srt_mind_list_threats(const Mind *mind, Vec3 position, const Sighting *threats[SORTIE_MAX_SIGHTINGS]);

// Takes in news unless it has newer, and announces what that changes. Awareness only rises. The result is where the
// news is kept, or null if the mind is full of more pressing things.
Sighting *srt_mind_learn(Tactics *tactics, Mind *mind, const Sighting *news);
void srt_mind_forget(Mind *mind, uint64_t actor);

// Fades awareness over `seconds`, and forgets those who are long gone or no longer enemies.
void srt_mind_fade(Tactics *tactics, Mind *mind, double seconds);
void srt_mind_listen_to_allies(Tactics *tactics, Mind *mind);

// sight.c: looks for enemies, `seconds` after the last look. False, with nothing changed, if it must wait for casts.
bool srt_mind_look(Tactics *tactics, Mind *mind, double seconds);

// Whether a point lies within the range and field of view of one who looks along `gaze`, a level unit vector.
bool srt_senses_cover(const sortie_senses *senses, Vec3 eye, Vec2 gaze, Vec3 point);

// hearing.c. Nobody's `hearing` is more than `keenest`. False when memory runs out.
bool srt_noise_spread(Tactics *tactics, const sortie_noise *noise, double keenest);

#endif
