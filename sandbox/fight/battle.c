#include "sandbox/fight/battle.h"

#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COMPARED = 32, WINDOW = 10 };                   // bodies of a side, and seconds
static const double judging_time = 10, covering_time = 1.5; // seconds
static const double stillness = 0.5;                        // metres
static const double degrees_in_a_radian = 57.29577951308232;

typedef struct Watched {
    double fired_at, bounded_at, still_since;
    sortie_vec3 still_at;
    uint64_t squad;
    bool in_cover, bounds;
    uint32_t direction_count;
    sortie_vec3 directions[WINDOW + 1]; // of its line, a second apart, the latest first
} Watched;

struct BattleWatch {
    const Sandbox *sandbox;
    BattleReport report;
    Watched bodies[];
};

static int side_of(const BattleWatch *watch, const SandboxBody *body) {
    for (int side = 0; side < 2 && body->is_fighter; side++)
        if (watch->report.sides[side].faction && strcmp(watch->report.sides[side].faction, body->faction) == 0)
            return side;
    return -1;
}

BattleWatch *battle_watch_create(const Sandbox *sandbox) {
    BattleWatch *watch = calloc(1, sizeof *watch + sandbox->body_count * sizeof *watch->bodies);
    if (!watch)
        return NULL;
    *watch = (BattleWatch){sandbox, {.contact_at = NEVER}};
    uint32_t first = NOBODY;
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        SandboxBody body = sandbox_get_body(sandbox, number);
        watch->bodies[number].fired_at = watch->bodies[number].bounded_at = NEVER;
        first = first == NOBODY && body.is_fighter ? number : first;
        BattleSide *side = &watch->report.sides[number != first];
        if (body.is_fighter && !side->faction && (number == first || sandbox_is_hostile(sandbox, first, number)))
            side->faction = body.faction;
    }
    return watch;
}

const BattleReport *battle_watch_get_report(const BattleWatch *watch) {
    return &watch->report;
}

void battle_watch_note(BattleWatch *watch, const SandboxEvent *event) {
    if (event->number == NOBODY)
        return;
    Watched *watched = &watch->bodies[event->number];
    if (strcmp(event->event, "shot") == 0) {
        watched->fired_at = event->time;
        watch->report.contact_at = watch->report.contact_at == NEVER ? event->time : watch->report.contact_at;
    }
    if (watched->in_cover && strcmp(event->event, sortie_event_kind_get_name(SORTIE_EVENT_COVER_LOST)) == 0) {
        watch->report.invalidations++;
        watched->in_cover = false;
    }
}

typedef struct Host {
    uint32_t count;
    sortie_vec3 positions[MOST_COMPARED];
} Host;

static bool are_parted_along(const Host *hosts, double x, double z) {
    double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < hosts[side].count; i++) {
            double along = hosts[side].positions[i].x * x + hosts[side].positions[i].z * z;
            least[side] = fmin(least[side], along);
            most[side] = fmax(most[side], along);
        }
    return most[0] < least[1] || most[1] < least[0];
}

// If any line parts two sets, one does that runs along two points of a set, or across the gap between one of each.
static bool are_parted(const Host *hosts) {
    for (int side = 0; side < 2; side++)
        for (uint32_t a = 0; a < hosts[side].count; a++)
            for (uint32_t b = 0; b < a; b++) {
                sortie_vec3 edge = offset_between(hosts[side].positions[a], hosts[side].positions[b]);
                if (are_parted_along(hosts, edge.z, -edge.x))
                    return true;
            }
    sortie_vec3 gap = offset_between(hosts[0].positions[0], hosts[1].positions[0]);
    return are_parted_along(hosts, gap.x, gap.z);
}

static bool has_covering_fire(const BattleWatch *watch, uint32_t mover) {
    const Watched *own = &watch->bodies[mover];
    for (uint32_t number = 0; number < watch->sandbox->body_count; number++) {
        const Watched *mate = &watch->bodies[number];
        if (number != mover && mate->squad == own->squad && !mate->bounds && mate->fired_at != NEVER &&
            mate->fired_at >= own->bounded_at)
            return true;
    }
    return false;
}

// The fire must go on after the mover has started: a last shot from before does not count.
static void sample_bound(BattleWatch *watch, uint32_t number, const SandboxBody *body, double now) {
    Watched *watched = &watch->bodies[number];
    bool bounds = strcmp(body->fighter.skill, "bound") == 0;
    if (bounds && !watched->bounds)
        watched->bounded_at = now;
    watched->bounds = bounds;
    if (watched->bounded_at == NEVER)
        return;
    bool is_covered = has_covering_fire(watch, number);
    if (is_covered || now - watched->bounded_at > covering_time) {
        watch->report.covered_bounds.cases++;
        watch->report.covered_bounds.count += is_covered;
    }
    if (is_covered || !bounds || now - watched->bounded_at > covering_time)
        watched->bounded_at = NEVER;
}

static bool have_enemies_kept_still(const BattleWatch *watch, uint32_t number, double since) {
    for (uint32_t other = 0; other < watch->sandbox->body_count; other++)
        if (watch->bodies[other].still_since > since &&
            (sandbox_is_hostile(watch->sandbox, number, other) || !watch->sandbox->bodies[other].alive))
            return false;
    return true;
}

static void sample_line(BattleWatch *watch, uint32_t number, const sortie_squad_state *squad, double now) {
    Watched *watched = &watch->bodies[number];
    bool is_steady =
        squad->has_line && squad->squad == watched->squad && have_enemies_kept_still(watch, number, now - WINDOW / 2.0);
    watched->direction_count = is_steady ? watched->direction_count + (watched->direction_count <= WINDOW) : 0;
    memmove(watched->directions + 1, watched->directions, WINDOW * sizeof *watched->directions);
    watched->directions[0] = squad->direction;
    watch->report.still_seconds += is_steady ? 1.0 / squad->member_count : 0;
    for (uint32_t i = 1; i < watched->direction_count; i++) {
        double chord = distance_between(watched->directions[0], watched->directions[i]);
        watch->report.widest_turn = fmax(watch->report.widest_turn, 2 * asin(fmin(chord / 2, 1)) * degrees_in_a_radian);
    }
}

static void sample_body(BattleWatch *watch, uint32_t number, const SandboxBody *body, double now) {
    Watched *watched = &watch->bodies[number];
    sortie_vec3 place = body->alive ? body->position : (sortie_vec3){0, SORTIE_MAX_COORDINATE, 0};
    if (distance_between(watched->still_at, place) > stillness) {
        watched->still_at = place;
        watched->still_since = now;
    }
    watched->in_cover = body->fighter.in_cover;
    watch->report.combat_seconds +=
        body->fighter.alert == SORTIE_ALERT_COMBAT ? FIGHT_STEPS_PER_SAMPLE * STEP_SECONDS : 0;
    if (body->squad.squad) {
        watch->report.has_squads = true;
        watch->report.manoeuvres[body->squad.manoeuvre]++;
        sample_bound(watch, number, body, now);
    }
    if (watch->sandbox->steps % SANDBOX_STEPS_PER_SECOND != 0)
        return;
    if (body->squad.squad)
        sample_line(watch, number, &body->squad, now);
    watched->squad = body->squad.squad;
}

void battle_watch_sample(BattleWatch *watch) {
    const Sandbox *sandbox = watch->sandbox;
    BattleReport *report = &watch->report;
    if (!report->sides[0].faction || sandbox->steps % FIGHT_STEPS_PER_SAMPLE != 0)
        return;
    double now = sandbox_get_status(sandbox).time, confidences[2] = {0, 0};
    uint32_t fighters[2] = {0, 0}, survivors[2] = {0, 0};
    Host hosts[2] = {0};
    for (uint32_t number = 0; number < sandbox->body_count; number++) {
        SandboxBody body = sandbox_get_body(sandbox, number);
        sample_body(watch, number, &body, now);
        int side = side_of(watch, &body);
        if (side < 0)
            continue;
        fighters[side]++;
        survivors[side] += body.alive;
        confidences[side] += body.squad.own_confidence;
        if (body.alive && body.fighter.role != SORTIE_ROLE_FLANKER && !sandbox_arms_of(sandbox, number)->type.rushes &&
            hosts[side].count < MOST_COMPARED)
            hosts[side].positions[hosts[side].count++] = body.position;
    }
    for (int side = 0; side < 2; side++) {
        report->sides[side].fighters = fighters[side];
        report->sides[side].survivors = survivors[side];
        if (survivors[0] > 0 && survivors[1] > 0 &&
            (report->contact_at == NEVER || now <= report->contact_at + judging_time))
            report->sides[side].confidence = confidences[side] / survivors[side];
    }
    if (report->contact_at != NEVER && hosts[0].count > 0 && hosts[1].count > 0) {
        report->separated.cases++;
        report->separated.count += are_parted(hosts);
    }
}
