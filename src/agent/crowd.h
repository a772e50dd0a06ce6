// All the bodies of a world, and the stages that move them.
//
// A step steers each agent as if it were alone, settles who may use narrow places, and then bends each velocity round
// the neighbours. The first and last stage run as jobs: a task writes only to its own agents, and reads others only
// through their Body, so the result does not depend on the threads.
#ifndef SORTIE_AGENT_CROWD_H
#define SORTIE_AGENT_CROWD_H

#include "agent/agent.h"
#include "agent/grid.h"
#include "agent/monitor.h"
#include "base/bits.h"
#include "base/claim.h"

// Something that searches plan round: a body that does not give way, or for one agent a link that failed it.
typedef struct Barrier {
    uint64_t owner; // the body, or the agent
    sortie_link link;
    Vec3 position; // where the body stood
    double expiry; // for a link
} Barrier;

typedef struct DetourNode {
    Step step; // its crossing is the one that led here
    Vec2 point;
    double cost;
    uint32_t parent;
    bool done;
} DetourNode;

typedef struct Crowd {
    const sortie_host *host;
    Terrains *terrains;
    Monitor *monitor; // or null
    sortie_crowd_settings settings;
    uint64_t seed, step_count;
    double time;
    Pool agents;

    ARRAY(uint32_t) requests; // slots, oldest first; it has room for every agent
    double search_debt;       // nodes that were searched ahead of the budget
    ARRAY(Barrier) barriers;
    Claims claims;
    Lives lives;
    Flock flock;
    bool has_journeys; // else no agent has a lead to keep ahead

    // These last one step.
    double seconds;
    bool short_of_memory;
    ARRAY(sortie_event) events;
    ARRAY(Body) bodies;   // by slot
    ARRAY(uint8_t) notes; // by slot: what the serial stages must attend to
    BodyGrid grid;
    Route candidate;
    ARRAY(DetourNode) detour;
    struct TripScratch *trips;
} Crowd;

enum { NOTE_NEWS = 1, NOTE_TURN = 2, NOTE_SHORT_OF_MEMORY = 4 };

static inline Agent *crowd_agent(const Crowd *crowd, uint64_t id) {
    return pool_get(&crowd->agents, id);
}

static inline uint32_t crowd_slot(const Crowd *crowd, const Agent *agent) {
    return (uint32_t)(agent - (const Agent *)(const void *)crowd->agents.bytes.items);
}

static inline uint64_t crowd_id(const Crowd *crowd, const Agent *agent) {
    return pool_id_at(&crowd->agents, crowd_slot(crowd, agent));
}

// Starts to load what every step reads of an agent.
static inline void crowd_fetch_agent(const Crowd *crowd, uint32_t slot) {
    enum { CACHE_LINE = 64 };
    const unsigned char *agent = (const unsigned char *)crowd->agents.bytes.items + (size_t)slot * sizeof(Agent);
    for (size_t offset = 0; offset < offsetof(Agent, goal) + sizeof(Goal); offset += CACHE_LINE)
        PREFETCH(agent + offset);
}

static inline const Terrain *crowd_terrain(const Crowd *crowd, const Agent *agent) {
    return &crowd->terrains->items[agent->settings.terrain.id - 1];
}

// The face is null off the mesh.
static inline Place crowd_place(const Crowd *crowd, const Agent *agent) {
    return (Place){srt_map_face(crowd_terrain(crowd, agent)->map, agent->ground.polygon), agent->ground.position};
}

// Tells the monitor, if there is one, of a search for the agent that began at `began` and has just ended.
void srt_crowd_note_path(const Crowd *crowd, const Agent *agent, double began, sortie_request request);

Crowd srt_crowd_make(const sortie_host *host, Terrains *terrains, uint64_t seed);
void srt_crowd_release(Crowd *crowd);

// The settings are checked and name their terrain, or none for a player. Null when memory runs out.
Agent *srt_crowd_add(Crowd *crowd, const sortie_agent_settings *settings, Vec3 position, uint64_t *id);
void srt_crowd_remove(Crowd *crowd, Agent *agent);
void srt_crowd_change_settings(Crowd *crowd, Agent *agent, const sortie_agent_settings *settings);

// Has the next step list the pinches that matter to a body as wide as this one.
void srt_crowd_widen_terrain(const Crowd *crowd, const Agent *agent);

// Takes the memory that a step needs. False when it runs out.
bool srt_crowd_reserve(Crowd *crowd);

// The stages of a step, in order. Directors set goals between the first two.
void srt_crowd_begin(Crowd *crowd, double seconds);
void srt_crowd_search(Crowd *crowd);
void srt_crowd_move(Crowd *crowd);

#endif
