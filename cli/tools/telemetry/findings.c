#include "tools/telemetry/trouble.h"

#include "tools/vectors.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BLAMED = 200 };               // kinds of failed search, and of detour, whose culprit is looked for
static const double same_place = 4;       // metres
static const double longest_pause = 1.5;  // seconds between footprints of one walk
static const double least_headway = 0.15; // metres a second
static const double least_stall = 1;      // seconds
static const double least_fall = 1.5;     // metres
static const double least_fall_speed = 2; // metres a second
static const double detour_factor = 1.4;  // of the straight line
static const double least_detour = 6;     // metres

// A search for a shorter way repeats an earlier failure, and one on a journey is not meant to get there.
#define FAILED "outcome != 'complete' AND reason NOT IN ('shorter_way', 'journey')"

typedef struct Footprint {
    sqlite3_int64 run, actor;
    double time;
    sortie_vec3 position;
    sortie_activity activity; // negative for a player
} Footprint;

typedef struct Detour {
    sortie_vec3 from, to;
    double excess;
} Detour;

// Follows one body's footprints at a time.
typedef struct Tracker {
    Database *database;
    Findings *findings;
    sqlite3_stmt *asked_for_goal;
    Footprint last;
    Footprint trip_start, fall_start;
    double walked, stalled;
    bool fall_counted;
    LIST(Detour) detours;
} Tracker;

static void add_trouble(Troubles *troubles, Trouble trouble, double weight) {
    for (Trouble *known = troubles->items; known && known < troubles->items + troubles->count; known++) {
        if (known->cause == trouble.cause && distance_between(known->position, trouble.position) < same_place) {
            known->weight += weight;
            free(trouble.hint);
            return;
        }
    }
    trouble.weight = weight;
    LIST_APPEND(*troubles, trouble);
}

static sortie_activity activity_named(const char *name) {
    for (sortie_activity activity = SORTIE_AGENT_IDLE; name && activity <= SORTIE_AGENT_OFF_MESH; activity++)
        if (strcmp(name, sortie_activity_get_name(activity)) == 0)
            return activity;
    return -1;
}

static bool is_at_rest(sortie_activity activity) {
    return activity <= SORTIE_AGENT_IDLE || activity == SORTIE_AGENT_ARRIVED || activity == SORTIE_AGENT_UNREACHABLE;
}

static void track_stall(Tracker *tracker, const Footprint *step, double seconds, double metres) {
    bool held_up =
        !is_at_rest(step->activity) && step->activity != SORTIE_AGENT_ACTING && metres < least_headway * seconds;
    double before = tracker->stalled;
    tracker->stalled = held_up || step->activity == SORTIE_AGENT_STUCK ? before + seconds : 0;
    if (tracker->stalled >= least_stall)
        squares_add(&tracker->findings->heat[TROUBLE_STALLS], step->position,
                    before < least_stall ? tracker->stalled : seconds);
}

// A fall is quick, steeper than any stairs, and not over a link.
static void track_fall(Tracker *tracker, const Footprint *step, double seconds) {
    sortie_vec3 move = vector_between(tracker->last.position, step->position);
    if (-move.y < least_fall_speed * seconds || -move.y < hypot(move.x, move.z) || step->activity < 0 ||
        step->activity == SORTIE_AGENT_ACTING || tracker->last.activity == SORTIE_AGENT_ACTING) {
        tracker->fall_start = *step;
        tracker->fall_counted = false;
    } else if (!tracker->fall_counted && tracker->fall_start.position.y - step->position.y >= least_fall) {
        squares_add(&tracker->findings->heat[TROUBLE_FALLS], tracker->fall_start.position, 1);
        tracker->fall_counted = true;
    }
}

// One who was after something that moved made no detour.
static bool kept_its_goal(Tracker *tracker, const Footprint *end) {
    sqlite3_stmt *goals = tracker->asked_for_goal;
    sqlite3_bind_int64(goals, 1, end->run);
    sqlite3_bind_int64(goals, 2, end->actor);
    sqlite3_bind_double(goals, 3, tracker->trip_start.time);
    sqlite3_bind_double(goals, 4, end->time);
    bool kept = true;
    while (database_step(tracker->database, goals))
        kept &= distance_between(database_get_position(goals, 0), end->position) < same_place;
    return kept;
}

static void track_trip(Tracker *tracker, const Footprint *step, double metres) {
    tracker->walked += metres;
    if (!is_at_rest(step->activity))
        return;
    double straight = distance_between(tracker->trip_start.position, step->position);
    if (step->activity == SORTIE_AGENT_ARRIVED &&
        tracker->walked > fmax(detour_factor * straight, straight + least_detour) && kept_its_goal(tracker, step))
        LIST_APPEND(tracker->detours,
                    (Detour){tracker->trip_start.position, step->position, tracker->walked - straight});
    tracker->trip_start = *step;
    tracker->walked = 0;
}

static void track(Tracker *tracker, const Footprint *step) {
    double seconds = step->time - tracker->last.time, metres = distance_between(tracker->last.position, step->position);
    if (step->run == tracker->last.run && step->actor == tracker->last.actor && seconds > 0 &&
        seconds < longest_pause) {
        track_stall(tracker, step, seconds, metres);
        track_fall(tracker, step, seconds);
        track_trip(tracker, step, metres);
    } else {
        tracker->trip_start = tracker->fall_start = *step;
        tracker->walked = tracker->stalled = 0;
    }
    tracker->last = *step;
    tracker->findings->footprint_count++;
    squares_add(&tracker->findings->footprints, step->position, 1);
}

static int compare_detours(const void *one, const void *other) {
    double difference = ((const Detour *)other)->excess - ((const Detour *)one)->excess;
    return (difference > 0) - (difference < 0);
}

static void follow_footprints(Database *database, const Sleuth *sleuth, Findings *findings) {
    Tracker tracker = {.database = database, .findings = findings};
    tracker.asked_for_goal = database_prepare(
        database, "SELECT to_x, to_y, to_z FROM requests WHERE run = ? AND actor = ? AND time BETWEEN ? AND ?");
    sqlite3_stmt *rows = database_prepare(
        database, "SELECT run, actor, time, x, y, z, activity FROM footprints ORDER BY run, actor, time");
    while (database_step(database, rows))
        track(&tracker,
              &(Footprint){sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1), sqlite3_column_double(rows, 2),
                           database_get_position(rows, 3), activity_named((const char *)sqlite3_column_text(rows, 6))});
    sqlite3_finalize(rows);
    sqlite3_finalize(tracker.asked_for_goal);
    if (tracker.detours.count > 0)
        qsort(tracker.detours.items, tracker.detours.count, sizeof(Detour), compare_detours);
    for (size_t index = 0; index < tracker.detours.count && index < MOST_BLAMED; index++) {
        const Detour *detour = &tracker.detours.items[index];
        Trouble trouble = sleuth_blame_detour(sleuth, detour->from, detour->to);
        squares_add(&findings->heat[TROUBLE_DETOURS], trouble.position, detour->excess);
        add_trouble(&findings->worst[TROUBLE_DETOURS], trouble, detour->excess);
    }
    free(tracker.detours.items);
}

// With max(), SQLite takes the other columns from the row that has it, so the ends are those of a real search.
static void follow_failures(Database *database, const Sleuth *sleuth, Findings *findings) {
    sqlite3_stmt *rows = database_prepare(
        database,
        "SELECT from_x, from_y, from_z, to_x, to_y, to_z, count(*) AS count, max(rowid) FROM requests WHERE " FAILED
        " GROUP BY round(from_x / 8), round(from_y / 3), round(from_z / 8), round(to_x), round(to_y), round(to_z)"
        " ORDER BY count DESC");
    for (int rank = 0; database_step(database, rows); rank++) {
        sortie_vec3 from = database_get_position(rows, 0), to = database_get_position(rows, 3);
        sqlite3_int64 count = sqlite3_column_int64(rows, 6);
        findings->failed_requests += count;
        squares_add(&findings->heat[TROUBLE_FAILURES], to, (double)count);
        if (rank < MOST_BLAMED)
            add_trouble(&findings->worst[TROUBLE_FAILURES], sleuth_blame_failure(sleuth, from, to), (double)count);
    }
    sqlite3_finalize(rows);
}

static void count_rows(Database *database, Findings *findings) {
    sqlite3_stmt *row =
        database_prepare(database, "SELECT (SELECT count(*) FROM runs), (SELECT count(*) FROM requests)");
    if (database_step(database, row)) {
        findings->runs = sqlite3_column_int64(row, 0);
        findings->requests = sqlite3_column_int64(row, 1);
    }
    sqlite3_finalize(row);
}

static int compare_troubles(const void *one, const void *other) {
    double difference = ((const Trouble *)other)->weight - ((const Trouble *)one)->weight;
    return (difference > 0) - (difference < 0);
}

static void rank(Findings *findings, TroubleKind kind) {
    Squares *heat = &findings->heat[kind];
    Troubles *worst = &findings->worst[kind];
    squares_merge(heat);
    for (size_t index = 0; (kind == TROUBLE_STALLS || kind == TROUBLE_FALLS) && index < heat->list.count; index++)
        add_trouble(worst, (Trouble){.position = heat->list.items[index].position}, heat->list.items[index].weight);
    if (worst->count > 0)
        qsort(worst->items, worst->count, sizeof *worst->items, compare_troubles);
}

void findings_gather(Database *database, sortie_map *map, double side, Findings *findings) {
    *findings = (Findings){.footprints.side = side};
    for (TroubleKind kind = 0; kind < TROUBLE_KIND_COUNT; kind++)
        findings->heat[kind].side = side;
    Sleuth sleuth;
    database->failed |= !sleuth_open(&sleuth, map, database->failure);
    count_rows(database, findings);
    follow_failures(database, &sleuth, findings);
    follow_footprints(database, &sleuth, findings);
    squares_merge(&findings->footprints);
    findings_add_unvisited(findings, &sleuth);
    sleuth_close(&sleuth);
    for (TroubleKind kind = 0; kind < TROUBLE_KIND_COUNT; kind++)
        rank(findings, kind);
}

void findings_release(Findings *findings) {
    free(findings->footprints.list.items);
    for (TroubleKind kind = 0; kind < TROUBLE_KIND_COUNT; kind++) {
        for (size_t index = 0; index < findings->worst[kind].count; index++)
            free(findings->worst[kind].items[index].hint);
        free(findings->worst[kind].items);
        free(findings->heat[kind].list.items);
    }
}
