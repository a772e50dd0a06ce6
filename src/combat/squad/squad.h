// The director of squads. Each turn it pools what the members know, moves the frontline, weighs the two sides, picks a
// manoeuvre and gives the orders for it.
#ifndef SORTIE_COMBAT_SQUAD_SQUAD_H
#define SORTIE_COMBAT_SQUAD_SQUAD_H

#include <sortie/squad.h>

#include "combat/fighter/fighter.h"
#include "tactics/layout/layout.h"

enum { MOST_COMRADES = SORTIE_SQUAD_MAX_MEMBERS, MOST_FOES = 24, MOST_FLANKERS = 4, MOST_GAPS = 6 };

// In the frame of the line, depth runs from the enemy's centre back toward the squad, and `across` to its right.
typedef struct Frontline {
    bool exists, far_mode;
    Vec3 origin;    // the enemy's centre
    Vec2 direction; // toward it
    double width, enemy_width;
    double rear, front, neutral; // depths
    Vec3 still_at;               // where the enemy's centre has kept
    double still_since;
} Frontline;

static inline Vec2 line_right(const Frontline *line) {
    return vec2_scale(vec2_left(line->direction), -1);
}

static inline double line_depth(const Frontline *line, Vec3 position) {
    return vec2_dot(vec2_of(vec3_subtract(line->origin, position)), line->direction);
}

static inline double line_across(const Frontline *line, Vec3 position) {
    return vec2_dot(vec2_of(vec3_subtract(position, line->origin)), line_right(line));
}

static inline Vec3 line_point(const Frontline *line, double depth, double across, double height) {
    return vec3_of(vec2_of(shifted(shifted(line->origin, line->direction, -depth), line_right(line), across)), height);
}

typedef struct Comrade {
    uint64_t id;
    uint32_t lane;
    bool moves; // in the bound that is under way or being prepared
    bool has_ghost;
    Vec3 ghost, ghost_origin; // where it was, and the line's origin then
    Vec2 ghost_direction;
    bool has_halted; // since it last stood at a post
    double halted_at;
    double excused_until; // from forming up, having tried
} Comrade;

typedef struct EnemyFlanker {
    uint64_t actor;
    double since;
} EnemyFlanker;

typedef enum BoundPhase { BOUND_NONE, BOUND_PREPARING, BOUND_MOVING } BoundPhase;

// A door or a window.
typedef struct Gap {
    Vec3 inside, outside; // where to stand
    bool is_window;
    double rank;
} Gap;

// What it last made of the buildings. With no gaps, they do not matter.
typedef struct Rooms {
    double looked_at;
    Vec3 own, enemy; // where the two sides were then
    bool attacks;    // the gaps lead into the enemy's room, which has this middle; else out of its own
    Vec3 middle;
    uint32_t count;
    Gap gaps[MOST_GAPS];
} Rooms;

typedef struct Squad {
    uint64_t id;
    uint32_t count;
    Comrade comrades[MOST_COMRADES];
    double mustered_at, surveyed_at;

    Rooms rooms;
    Frontline line;
    uint32_t lane_count;
    uint32_t flanker_count;
    EnemyFlanker flankers[MOST_FLANKERS];
    double contact_at;  // when a member last saw an enemy
    double sprinted_at; // when a player was last seen to

    sortie_confidence confidence;
    double ratio;
    double sway;   // from -1 for a bold player to 1 for a passive one
    double strain; // from leaving its zone: at 1 it stops, and at 2 it goes back

    bool leashed; // it has been stopped, and has yet to recover

    sortie_manoeuvre manoeuvre;
    double manoeuvre_at;
    uint8_t phase; // a BoundPhase; in a building, the step of the manoeuvre
    double phase_at;
    uint32_t failures; // bounds in a row that got nowhere
    double blocked_at, flanked_at;
    uint32_t flank_tries;
} Squad;

typedef struct Casualty {
    uint32_t faction;
    Vec3 position;
    double strength, time;
} Casualty;

typedef struct Squads {
    sortie_squad_settings settings;
    float regards[SORTIE_FACTION_COUNT][SORTIE_FACTION_COUNT];
    Pool holdings; // of sortie_holding_settings
    ARRAY(Casualty) casualties;
    Registry squads;
    uint64_t last_id;

    Layout layout; // scratch
    double surveyed_at;
} Squads;

typedef struct Foe {
    Sighting news;
    bool is_player, rushes, in_front;
} Foe;

// A squad with all that one turn goes by.
typedef struct Huddle {
    Combat *combat;
    Squad *squad;
    const sortie_squad_settings *settings;
    const sortie_encounter_settings *rules;
    double now;
    uint32_t faction;
    Fighter *fighters[MOST_COMRADES];
    Vec3 slots[MOST_COMRADES];   // its post, its ghost, or else its body
    bool in_line[MOST_COMRADES]; // it counts in the line's sums, and has a lane
    bool obeys[MOST_COMRADES];   // it is there to be given orders
    Vec3 centre;
    uint32_t foe_count;
    Foe foes[MOST_FOES];
    bool faces_horde;                           // all its enemies rush
    const sortie_holding_settings *zone, *home; // or null
} Huddle;

static inline bool role_is_a_squads(sortie_role role) {
    return role == SORTIE_ROLE_HOLDER || role == SORTIE_ROLE_COVERER || role == SORTIE_ROLE_MOVER ||
           role == SORTIE_ROLE_FLANKER;
}

// roll.c: who is in which squad.
Squads srt_squads_make(void);
void srt_squads_release(const sortie_host *host, Squads *squads);
void srt_squads_call_roll(Combat *combat);
void srt_squads_leave(Squads *squads, Fighter *fighter);

// huddle.c
void srt_squads_direct(Combat *combat);
void srt_squad_describe(const Combat *combat, const Fighter *fighter, sortie_squad_state *state);

// foes.c: pools what the members know, and tells the front from the flankers.
void srt_huddle_list_foes(Huddle *huddle);
void srt_huddle_find_front(Huddle *huddle);

// frontline.c
void srt_huddle_move_line(Huddle *huddle, double seconds);
double srt_lane_middle(const Squad *squad, uint32_t lane);

// targets.c
void srt_huddle_share_targets(const Huddle *huddle);

// halts.c
void srt_huddle_call_halts(const Huddle *huddle);

// confidence.c
void srt_huddle_weigh(Huddle *huddle, double seconds);
void srt_squads_note_casualty(Combat *combat, uint64_t body);

// manoeuvre.c: picks one, and holds the line or forms it up.
void srt_huddle_manoeuvre(Huddle *huddle);

// A member's standing order: its lane, on the squad's own side of the line.
void srt_huddle_post_in_line(const Huddle *huddle, uint32_t member);
void srt_huddle_send(const Huddle *huddle, uint32_t member, Errand errand, StockQuery query, Vec3 point);
void srt_huddle_seek(const Huddle *huddle);
bool srt_huddle_is_covered(const Huddle *huddle, uint32_t member);
bool srt_huddle_is_free(const Huddle *huddle, uint32_t member);

// bounds.c: leapfrogging either way, and flanking.
void srt_huddle_leapfrog(Huddle *huddle);
void srt_huddle_recall_flankers(const Huddle *huddle);
void srt_huddle_end_bound(const Huddle *huddle);

// rooms.c. The manoeuvre that the buildings call for, or none.
sortie_manoeuvre srt_huddle_choose_indoors(Huddle *huddle, bool is_eager, bool must_seek);
void srt_huddle_fight_indoors(Huddle *huddle);

// snapshot.c
sortie_status srt_squads_check_settings(const sortie_squad_settings *settings, sortie_error *error);
sortie_status srt_holding_check(const sortie_holding_settings *holding, sortie_error *error);
void srt_squads_archive_facts(Archive *archive, Squads *squads);
void srt_squads_archive_caches(Archive *archive, Combat *combat);

#endif
