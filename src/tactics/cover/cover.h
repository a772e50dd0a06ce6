// The cover manager: it judges the posts around registered agents ahead of need, so that asking costs no ray.
//
// Verdicts belong to a watch, not to an agent. A watch is one outlook, meaning threats and a target, and serves all
// who have that outlook. It follows the threats as they move, adding up how far they have drifted. A verdict notes the
// drift at which it was made, so it ages with movement: first it is due again, and later no longer trusted.
#ifndef SORTIE_TACTICS_COVER_COVER_H
#define SORTIE_TACTICS_COVER_COVER_H

#include "base/claim.h"
#include "path/regions.h"
#include "tactics/posts/posts.h"

typedef struct Outlook {
    sortie_terrain terrain;
    bool has_target;
    uint32_t threat_count;
    Vec3 target;
    Vec3 threats[SORTIE_COVER_MAX_THREATS + SORTIE_MAX_SIGHTINGS]; // their eyes
} Outlook;

typedef struct Verdict {
    bool known;        // else the others are zero
    bool is_protected; // from every threat
    uint8_t opening;   // a sortie_opening; srt_post_firing says where that is
} Verdict;

// What makes a held post good.
enum { NEEDS_PROTECTION = 1, NEEDS_LINE_OF_FIRE = 2 };

typedef struct Hold {
    Post post; // its id is zero while none is held
    uint8_t needs;
    bool generated;      // else it is just a spot
    sortie_reason fault; // none while it is good; as of the last step
    uint32_t hint;       // for srt_posts_find_again
} Hold;

// A registered agent.
typedef struct Seeker {
    uint64_t id;
    float radius;
    bool perceived;
    Outlook given; // without the threats that it perceives
    Hold hold;

    uint64_t watch;     // zero until its first step
    double rests_until; // its last turn left nothing to do
    bool informed;      // and found no post without a verdict
} Seeker;

typedef struct Watch {
    uint64_t id;
    Outlook outlook;
    double drift;
    double laid_at, moved_at; // when the outlook was last taken from an agent, and last differed
    uint64_t parent;          // the watch that it split from, whose verdicts serve until it has its own
    double drift_at_split;
    bool in_use; // within a step
} Watch;

typedef struct Record {
    uint64_t key; // of a watch and a post
    double drift, asked_at;
    Verdict verdict;
} Record;

typedef struct Check {
    uint64_t watch;
    Post post;
} Check;

typedef struct Neighbour {
    Vec3 position; // of its post
    const Seeker *seeker;
} Neighbour;

typedef struct Cover {
    sortie_cover_settings settings;
    Registry seekers;
    Claims claims; // by the post's id

    Registry watches, records;
    ARRAY(Check) checks; // between steps, those that wait for the game's answers
    uint64_t last_watch;
    double changed_at;                              // when the level last did
    uint32_t next_holder, next_seeker, next_record; // whose turn it is

    // These last one turn or one search.
    ARRAY(const Post *) candidates;
    ARRAY(uint64_t) keys;
    ARRAY(Neighbour) neighbours;
    RegionWalk reach;
} Cover;

// Null for an agent that is not registered. The pointer lasts until any agent is registered or leaves.
static inline Seeker *cover_seeker(const Cover *cover, uint64_t agent) {
    return registry_get(&cover->seekers, agent);
}

// cover.c. Registers the agent or changes its request, which is checked. Null when memory runs out.
Seeker *srt_cover_register(Tactics *tactics, const Agent *agent, const sortie_cover_request *request);
void srt_cover_leave(Cover *cover, uint64_t agent);

// Takes a post, or any spot from post_at(), in place of the one held. False, with nothing changed, if one of equal or
// greater priority has it. From the next step on, `hold.fault` and SORTIE_EVENT_COVER_LOST say if it lacks a need.
bool srt_cover_claim(Cover *cover, Seeker *seeker, const Post *post, double priority, uint8_t needs);
void srt_cover_let_go(Cover *cover, Seeker *seeker);

// The agent that holds the post, or zero.
uint64_t srt_cover_holder(const Cover *cover, uint64_t post);

// Brings the faults of held posts up to date, and announces the new ones.
void srt_cover_review_holds(Tactics *tactics);

// watch.c. In constant time, and without a ray.
Verdict srt_cover_verdict(const Cover *cover, const Seeker *seeker, uint64_t post);

typedef enum Due { DUE_NOT_YET, DUE_AGAIN, DUE_UNKNOWN } Due;

// Whether the post should be judged, if a verdict lasts `interval` seconds while nothing moves.
Due srt_watch_due(const Cover *cover, const Watch *watch, uint64_t post, double now, double interval);

static inline uint64_t record_key(uint64_t watch, uint64_t post) {
    return hash_combine(watch * GOLDEN_GAMMA, post);
}

// Gives every seeker a watch that fits what it knows now.
void srt_watches_update(Tactics *tactics);

// checks.c. Casts the rays now.
Verdict srt_cover_judge(Tactics *tactics, const Outlook *outlook, const Post *post);
void srt_cover_step(Tactics *tactics);

// choose.c: see sortie_cover_find. False when memory runs out.
bool srt_cover_choose(Tactics *tactics, Seeker *seeker, const Post **best, sortie_outcome *outcome);

// state.c
Cover srt_cover_make(void);
void srt_cover_release(const sortie_host *host, Cover *cover);
sortie_status srt_cover_check_settings(const sortie_cover_settings *settings, sortie_error *error);
sortie_status srt_cover_check_request(const sortie_cover_request *request, sortie_error *error);
void srt_cover_archive_facts(Archive *archive, Tactics *tactics);
void srt_cover_archive_caches(Archive *archive, Tactics *tactics);

#endif
