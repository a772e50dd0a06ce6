// One fighter. Directors write its order and nothing else; its skills decide how to carry that out.
#ifndef SORTIE_COMBAT_FIGHTER_FIGHTER_H
#define SORTIE_COMBAT_FIGHTER_FIGHTER_H

#include <sortie/skill.h>
#include <sortie/squad.h>

#include "tactics/byway.h"
#include "tactics/tactics.h"

typedef struct Combat Combat;

// The position queries that skills and directors name. See queries.c.
typedef enum StockQuery {
    QUERY_ENGAGE,
    QUERY_ENGAGE_IN_THE_OPEN,
    QUERY_DEFEND,
    QUERY_DEFEND_IN_THE_OPEN,
    QUERY_WATCH,
    QUERY_GUARD,
    QUERY_TAKE_COVER,
    QUERY_SIDESTEP,
    QUERY_ADVANCE,
    QUERY_ADVANCE_IN_THE_OPEN,
    QUERY_AMBUSH,
    QUERY_AMBUSH_IN_THE_OPEN,
    QUERY_FLANK,
    QUERY_FLEE,
    QUERY_RUN_AWAY,
    QUERY_LINE,
    QUERY_LINE_IN_THE_OPEN,
    QUERY_FORM_UP,
    QUERY_BOUND,
    QUERY_FALL_BACK,
    QUERY_OPENING,
    QUERY_STACK,
    QUERY_ENTER,
    QUERY_BUDDY,
    STOCK_QUERY_COUNT,
} StockQuery;

// Something to do once, after which the fighter fights on in its role.
typedef enum Errand {
    ERRAND_NONE,
    ERRAND_ADVANCE,
    ERRAND_THROW,
    ERRAND_FLANK,
    // These three take a post by the order's query: under covering fire, to get into line, and for any other cause.
    ERRAND_BOUND,
    ERRAND_FORM_UP,
    ERRAND_RUN,
    ERRAND_COUNT,
} Errand;

typedef struct Order {
    sortie_role role;
    uint8_t query;  // a StockQuery, for its posts
    uint8_t errand; // an Errand
    bool has_point, holds_fire, suppresses;
    bool keeps_formation; // it advances only when told
    bool finds_no_hiding; // at its ambush point; the fighter says so
    bool halts;           // on its way to a post, to fire
    bool surplus;         // it engages only because no other role was left
    sortie_region region; // that it keeps to
    Vec3 point;           // for its query
    Byway way;            // of a flanker, to the post that it holds
    uint64_t hard_point;
    uint64_t target; // the enemy that it is to fight, while it knows of it; zero for its own choice
    uint32_t serial; // changes when its post should
    double given_at; // when the role last changed
} Order;

// What goes with the post that it holds in the cover manager.
typedef struct Stand {
    char query[SORTIE_NAME_SIZE];
    sortie_reason reason; // for leaving the one before
    uint32_t serial;      // of the order that it was chosen under
    Vec3 against;         // where the target was then
    bool reached;
    double changed_at; // when it was chosen, and again when it was reached
    double reviewed_at;
    double could_fire_at;
} Stand;

typedef struct Gun {
    uint32_t rounds;
    uint32_t borrowed;   // rounds fired past the magazine, to put off reloading
    uint32_t burst_left; // zero between bursts
    uint32_t lines;      // checked so far; names the next cast
    double ready_at, fired_at;
    double blocked_since; // by a friend; NEVER while it is not

    // The ramp of accuracy.
    uint64_t tracked;
    Vec3 tracked_position;
    double tracked_since, tracked_at;

    // Its token. See tokens.c.
    uint64_t token; // the claim's key, or zero
    uint64_t last_token;
    double token_since, token_left_at;
    bool wants_token;
    bool must_stay; // too few others are firing
} Gun;

typedef struct Frame {
    sortie_behaviour behaviour;
    uint8_t phase;
    sortie_reason reason; // for taking cover
    bool shuns_fallback;  // of its query
    double since;         // the start of its phase
} Frame;

// The running skill, and the behaviours that it has pushed.
typedef struct Plan {
    uint8_t skill;      // a StockSkill
    uint64_t own_skill; // the hash of its name, if that is SKILL_OWN
    uint8_t phase;
    double since;
    uint32_t serial; // of the order that it is carrying out
    uint32_t depth;
    Frame frames[SORTIE_MAX_BEHAVIOURS];
    sortie_behaviour_kind ended; // the behaviour that ended last,
    sortie_outcome outcome;      // and how; pending before any has
} Plan;

enum { BEAT_STRIDES = 16 };

// A searcher's place on its loop.
typedef struct Beat {
    uint64_t loop; // zero for none
    uint32_t next; // the point that it is making for
    bool backward;
    Vec2 heading;
    Vec2 strides[BEAT_STRIDES]; // the directions of its last few, newest first; zero before it has made so many
    uint32_t strides_since_turn;
    Vec3 strode_from;
    double reversed_at, detoured_at;
    double asks_at; // when it may next ask for a loop
} Beat;

typedef struct Fighter {
    uint64_t id;
    sortie_type type;
    uint64_t encounter;
    sortie_zone zone;
    char own_role[SORTIE_NAME_SIZE];
    Vec3 home; // where it stands guard, or the game has sent it
    Vec2 home_facing;
    float health;
    uint32_t grenades;
    bool joins_squads, stays_put;
    uint64_t squad; // or zero
    sortie_confidence confidence;

    sortie_alert alert;
    double alert_since;
    uint64_t target;
    bool has_lead;
    Vec3 lead;      // a place that is worth a look; in a fight, where the target was last known
    double lead_at; // the time of the last news that gave one
    double harmed_at;
    double struck_at, jostled_at;
    double stalled_at; // when it last found no way to advance

    Order order;
    Plan plan;
    Stand stand;
    Gun gun;
    Beat beat;

    sortie_action action; // of its own; links are the agent's
    uint8_t action_state; // an ActionState
    bool action_failed;   // the last one
    double offered_at;

    // Proposed in the last step.
    sortie_stance stance;
    double stance_since;
    Vec3 aim;
} Fighter;

typedef enum Trigger { TRIGGER_OFF, TRIGGER_READY, TRIGGER_PULLED } Trigger; // one who is ready wants a token

// A fighter with all that goes with it. It lasts until a body, mind or fighter is added or removed.
typedef struct Self {
    Combat *combat;
    Tactics *tactics;
    Crowd *crowd;
    Fighter *fighter;
    Agent *agent;
    Seeker *seeker;
    Mind *mind;             // null if the game has taken its senses away
    const Sighting *target; // null outside combat
    const sortie_combat_settings *settings;
    const sortie_encounter_settings *rules;
    Vec3 position;
    double now;

    // What this step's skill and behaviour want.
    sortie_stance stance;
    Vec3 aim;
    Vec2 lean; // of the muzzle
    Trigger trigger;
    float pace;
    bool stands_firm;
} Self;

static inline bool fighter_has_gun(const Fighter *fighter) {
    return fighter->type.magazine > 0;
}

static inline bool self_has_post(const Self *self) {
    return self->seeker->hold.post.id != 0;
}

static inline Vec3 self_post(const Self *self) {
    return self->seeker->hold.post.location.position;
}

static inline double self_target_distance(const Self *self) {
    return vec3_distance(self->position, self->target->position);
}

static inline Vec2 direction_between(Vec3 from, Vec3 to) {
    return vec2_normalise(vec2_of(vec3_subtract(to, from)));
}

static inline void self_look_at(Self *self, Vec3 point) {
    self->aim =
        vec3_normalise(vec3_subtract(point, eye_of(self->position, self->agent->settings.height, self->stance)));
}

static inline sortie_region region_around(Vec3 centre, double radius) {
    return (sortie_region){
        .form = SORTIE_REGION_CYLINDER, .centre = centre, .size = {2 * radius, 2 * radius, 2 * radius}};
}

// type.c
sortie_status srt_type_check(const sortie_type *type, sortie_error *error);
void srt_type_archive(Archive *archive, sortie_type *type);

// fighter.c. A fighter as it is before its first step.
Fighter srt_fighter_make(uint64_t id);

// False when memory runs out, which it notes in the crowd.
bool srt_self_make(Combat *combat, Fighter *fighter, Self *self);
void srt_fighter_step(Combat *combat, uint64_t id);

// In place of a step, for one that has no body: it drops the fight, and goes back to any routine.
void srt_fighter_rest(Combat *combat, Fighter *fighter);
void srt_fighter_describe(const Combat *combat, Fighter *fighter, sortie_fighter_state *state);

// Where it goes and stays while nothing is amiss.
void srt_fighter_send_home(Fighter *fighter, Vec3 home);
void srt_self_announce(const Self *self, sortie_event_kind kind, sortie_reason reason, Vec3 position);

// From 0 up to 1, and the same throughout a step.
double srt_self_chance(const Self *self, uint64_t salt);

// Its zone, or else its order's.
sortie_region srt_self_region(const Self *self);

// Changes its role and nothing else.
void srt_fighter_give_role(Combat *combat, Fighter *fighter, sortie_role role);

// Gives a new role, or the same one with another place. The caller adds the region or the point.
Order *srt_fighter_cast(Combat *combat, Fighter *fighter, sortie_role role, StockQuery query);

// alert.c: picks the target, and moves round the stealth loop.
void srt_self_take_stock(Self *self);

// queries.c. Defines those that the game has not. False when memory runs out.
bool srt_stock_queries_define(Tactics *tactics);
const char *srt_stock_query_name(StockQuery query);

// stand.c. Runs a query if the step's budget allows, and else is pending. `point` may be null.
sortie_choice srt_self_query(Self *self, const char *query, const Vec3 *point);

// Claims the winner of the query that has just run. False if another has it.
bool srt_self_take_post(Self *self, const sortie_choice *choice, sortie_reason reason);

// Makes do with the ground that it stands on.
void srt_self_hold_ground(Self *self);
void srt_self_leave_post(Self *self);
bool srt_self_is_in_cover(const Self *self);

// Whether it has stayed long enough, or the target has moved far enough, for a change of post not to look fidgety.
bool srt_self_may_change_post(const Self *self);

// Whether it took its post within the last `post_dwell`, against a target that has kept still since. One in a
// squad never dwells, for its moves are the squad's to time.
bool srt_self_is_dwelling(const Self *self);

// Whether its post has a fault that will not wait.
bool srt_self_must_leave_post(const Self *self);

// flank.c. The combat vector is a shape that widens from the target toward those who fight it.
typedef struct Flank {
    Vec3 point; // about where to end up
    Vec3 target;
    Vec2 vector;
} Flank;

// In order round it.
enum { VECTOR_CORNERS = 4 };
void srt_vector_outline(Vec3 target, Vec2 vector, Vec2 *corners);

// Sends the fighter, if it finds a post there and a way that rates well. Pending while its query is.
sortie_outcome srt_fighter_flank(Combat *combat, Fighter *fighter, const Flank *flank);

// action.c. False while it has one already, or is crossing a link.
bool srt_self_offer(Self *self, sortie_action action);
void srt_self_review_offer(Self *self);
void srt_fighter_end_action(Fighter *fighter, bool failed);

// gun.c
void srt_self_work_gun(Self *self);
bool srt_self_must_reload(const Self *self);
double srt_self_accuracy(const Self *self);

// The height above the straight line of the lowest clear arc for a grenade from one who stands at `feet`.
Finding srt_self_find_arc(const Self *self, Vec3 feet, Vec3 to, sortie_action *throw_action);

// snapshot.c
void srt_fighter_archive_facts(Archive *archive, Fighter *fighter);
void srt_fighter_archive_caches(Archive *archive, Fighter *fighter);
sortie_status srt_zone_check(const sortie_zone *zone, sortie_error *error);
sortie_status srt_behaviour_check(const sortie_behaviour *behaviour, sortie_error *error);

#endif
