// Posts: places to stand, found from the map and the geometry. Cover: which of them hide an agent from its threats.
//
//     sortie_cover_register(world, agent, &request, 0);    again whenever a point in it moves
//     sortie_cover_find(world, agent, &cover, 0);          reads what the steps have worked out
//     sortie_cover_claim(world, agent, cover.post.id, 0, &granted, 0);
//     ... until SORTIE_EVENT_COVER_LOST
//
// Designers add and forbid posts with volumes: see SORTIE_EFFECT_ADD_POST.
#ifndef SORTIE_POSTS_H
#define SORTIE_POSTS_H

#include <sortie/perception.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_COVER_MAX_THREATS 16

// Follows from the post's place and kind, so it outlasts changes that leave the post where it is. Zero is null.
typedef struct sortie_post_id {
    uint64_t id;
} sortie_post_id;

typedef int32_t sortie_post_kind;
enum {
    SORTIE_POST_OPEN = 0,
    SORTIE_POST_COVER = 1, // beside something that hides a crouched body
    SORTIE_POST_PERCH = 2, // at a ledge or a railing, to lean out and aim down
    SORTIE_POST_CLIMB = 3, // at the foot of a ladder, or of a ledge within reach
    SORTIE_POST_KIND_COUNT = 4,
};

// In lower case, such as "perch".
const char *sortie_post_kind_get_name(sortie_post_kind kind);

typedef int32_t sortie_cover_height;
enum {
    SORTIE_COVER_NONE = 0,
    SORTIE_COVER_LOW = 1,  // one can stand up and fire over it
    SORTIE_COVER_HIGH = 2, // it hides a standing body
};

// A way to fire from a post.
typedef int32_t sortie_opening;
enum {
    SORTIE_OPENING_NONE = 0,
    SORTIE_OPENING_TOP = 1,  // standing on the spot
    SORTIE_OPENING_LEFT = 2, // a step aside, for one who looks along the post's facing
    SORTIE_OPENING_RIGHT = 3,
    SORTIE_OPENING_LEAN = 4, // out over the drop
};

typedef struct sortie_post {
    uint32_t size;
    sortie_post_kind kind;
    sortie_post_id id;
    sortie_location location;
    sortie_vec3 facing; // level, toward the cover, drop or ledge; zero at an open post
    sortie_cover_height cover;
    uint32_t openings;    // a bit for each sortie_opening that leads past what it faces
    uint32_t reserved[4]; // room to grow inside sortie_cover
} sortie_post;

void sortie_post_init(sortie_post *post);

// Lengths are in metres. Shares are of the body that the map was baked for.
typedef struct sortie_post_settings {
    uint32_t size;
    uint32_t ray_budget; // 2,000 a step for generating; the tile that passes it is still finished
    float open_spacing;  // 3: between open posts, perches and climbs
    float cover_spacing; // 1.5: the most between posts along cover
    float probe_spacing; // 0.4: between the rays that feel along a wall; narrower cover may be missed
    float cover_reach;   // 0.8: how far from the body cover may be
    float side_step;     // 1.1: from a post to where one fires round its side
    float lean;          // 0.5: how far beyond the body a muzzle leans out
    float perch_drop;    // 1.5: the least drop under a perch
    float climb_reach;   // 2.6: the highest ledge over a climb
    float knee;          // 0.25 of the height
    float chest;         // 0.53 of the height, when crouched
    float muzzle;        // 0.8 of the height, when standing
    float flank;         // 0.5 of the radius: cover must hide this much to either side of the body's middle
    float keep_time;     // 30 seconds for which posts are kept that nobody asks for
} sortie_post_settings;

void sortie_post_settings_init(sortie_post_settings *settings);
sortie_status sortie_posts_configure(sortie_world *world, const sortie_post_settings *settings, sortie_error *error);

// Steps generate posts around registered agents by themselves. This does it at once, whatever the budget, for the tiles
// that touch `bounds` (null for all). The outcome is pending while the game's physics owes answers: step, and repeat.
sortie_status sortie_posts_generate(sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                    sortie_outcome *outcome, sortie_error *error);

// Calls `visit` for every post generated so far within `bounds` (null for all), in a fixed order.
sortie_status sortie_posts_visit(const sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                 void (*visit)(void *user, const sortie_post *post), void *user, sortie_error *error);

// Tells of a change that only the game's physics knows. Changes to maps and geometry are followed without it.
sortie_status sortie_posts_refresh(sortie_world *world, sortie_bounds bounds, sortie_error *error);

// What a post is worth against certain threats and a target.
typedef struct sortie_verdict {
    uint32_t size;
    sortie_bool known;        // else the rays are yet to be cast or answered, and the rest is zero
    sortie_bool is_protected; // no threat sees a crouched body there
    sortie_bool fires_crouched;
    sortie_opening opening; // by which the target can be hit; with none, the two positions are zero
    sortie_vec3 feet, muzzle;
    uint32_t reserved[4]; // room to grow inside sortie_cover
} sortie_verdict;

void sortie_verdict_init(sortie_verdict *verdict);

// Casts the rays now, for one threat that is also the target. Needs no agent.
sortie_status sortie_post_judge(sortie_world *world, sortie_terrain terrain, sortie_post_id post, sortie_vec3 eye,
                                sortie_verdict *verdict, sortie_error *error);

typedef struct sortie_cover_request {
    uint32_t size;
    float radius;          // 20: how far around the agent to look
    sortie_bool perceived; // the enemies that the agent knows of are threats too
    sortie_bool has_target;
    sortie_vec3 target;         // the point to be hit
    uint32_t threat_count;      // up to SORTIE_COVER_MAX_THREATS
    const sortie_vec3 *threats; // their eyes
} sortie_cover_request;

void sortie_cover_request_init(sortie_cover_request *request);

// Has the steps keep checking the posts around the agent. Cheap enough for every frame. Null ends it, and releases the
// agent's post.
sortie_status sortie_cover_register(sortie_world *world, sortie_agent agent, const sortie_cover_request *request,
                                    sortie_error *error);

typedef struct sortie_cover {
    uint32_t size;
    sortie_outcome outcome; // complete; else there is no post: pending, unreachable or off mesh
    sortie_reason fault;    // why a held post is not good, or none
    sortie_post post;
    sortie_verdict verdict;
} sortie_cover;

void sortie_cover_init(sortie_cover *cover);

// The best free post for a registered agent: protected, with a line of fire if any has one, and the nearest on foot.
// The agent's own post wins while it is good, unless only another can fire. It casts no ray.
sortie_status sortie_cover_find(sortie_world *world, sortie_agent agent, sortie_cover *cover, sortie_error *error);

// Takes a post in place of the one held; a null post only releases. It is refused while another agent of equal or
// greater priority holds it. SORTIE_EVENT_COVER_LOST comes when it is exposed, gone or taken, or loses its line of
// fire.
sortie_status sortie_cover_claim(sortie_world *world, sortie_agent agent, sortie_post_id post, double priority,
                                 sortie_bool *granted, sortie_error *error);

// The post that the agent holds. The outcome is unreachable if it holds none.
sortie_status sortie_cover_get_held(const sortie_world *world, sortie_agent agent, sortie_cover *cover,
                                    sortie_error *error);

typedef struct sortie_cover_settings {
    uint32_t size;
    uint32_t check_budget;     // 256 posts judged a step; the turn of up to 64 that passes it is still finished
    uint32_t checks_per_agent; // 3 more for each registered agent
    float threat_drift;        // 0.5: threats this near to each other, or to where they were, count as the same
    float trusted_drift;       // 5: a verdict is unknown again once a threat has moved this far
    float held_interval;       // 0.25 seconds between checks of a held post while nothing moves
    float recheck_interval;    // 3 seconds: the same for other posts
    float elbow_room;          // 1.5: sortie_cover_find keeps this far from others' posts and lines of fire, if it can
} sortie_cover_settings;

void sortie_cover_settings_init(sortie_cover_settings *settings);
sortie_status sortie_cover_configure(sortie_world *world, const sortie_cover_settings *settings, sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
