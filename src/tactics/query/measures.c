// The measures that need no rays. Each takes all the chosen candidates at once.
#include "tactics/tactics.h"

#include "base/name.h"
#include "path/flood.h"

static const double ALLY_RANGE = 50; // metres from the agent within which allies count
static const double FLOOR_GAP = 2.5; // metres in height beyond which an ally's line passes over or under

static const Candidate *chosen_at(const Run *run, uint32_t index) {
    return &run->queries->candidates.items[run->queries->chosen.items[index]];
}

static uint32_t areas_at(const Candidate *candidate) {
    return candidate->air.chunk ? air_box(candidate->air)->areas : face_polygon(candidate->place.face)->areas;
}

static double angle_at(Vec3 corner, Vec3 a, Vec3 b) {
    Vec2 first = vec2_of(vec3_subtract(a, corner)), second = vec2_of(vec3_subtract(b, corner));
    return degrees(srt_atan2(fabs(vec2_cross(first, second)), vec2_dot(first, second)));
}

static bool list_allies(Run *run) {
    const Tactics *tactics = run->tactics;
    const Presence *own = roster_get(&tactics->roster, run->situation->agent);
    run->queries->allies.count = 0;
    run->knows_allies = true;
    if (!own)
        return true;
    for (RosterWalk walk = srt_roster_walk(&tactics->roster, own->position, ALLY_RANGE); srt_roster_next(&walk);) {
        const Presence *other = walk.presence;
        if (other == own || roster_relation(&tactics->roster, own, other) != SORTIE_ALLIED)
            continue;
        const Agent *body = crowd_agent(tactics->crowd, other->id);
        const Sighting *target =
            srt_mind_choose_target(perception_mind(&tactics->perception, other->id), other->position, 0);
        Ally ally = {.place = agent_destination(body), .has_target = target || vec3_length(other->aim) > 0};
        ally.target = target ? target->position : vec3_add(ally.place, vec3_scale(other->aim, ALLY_RANGE));
        if (!ARRAY_PUSH(tactics->crowd->host, run->queries->allies, ally))
            return srt_run_fail_memory(run);
    }
    return true;
}

static double distance_to_allies(const Queries *queries, Vec3 position, double most) {
    double least = most * most;
    for (uint32_t i = 0; i < queries->allies.count; i++) {
        Vec3 offset = vec3_subtract(queries->allies.items[i].place, position);
        least = MIN(least, vec3_dot(offset, offset));
    }
    return sqrt(least);
}

static double distance_to_lines(const Queries *queries, Vec3 position, double most) {
    double least = most * most;
    for (uint32_t i = 0; i < queries->allies.count; i++) {
        const Ally *ally = &queries->allies.items[i];
        if (!ally->has_target)
            continue;
        double along = vec2_project(vec2_of(ally->place), vec2_of(ally->target), vec2_of(position));
        Vec3 nearest = vec3_lerp(ally->place, ally->target, along);
        if (along > 0 && fabs(nearest.y - position.y) < FLOOR_GAP)
            least = MIN(least, vec2_distance_squared(vec2_of(nearest), vec2_of(position)));
    }
    return sqrt(least);
}

static double measure_plainly(const Run *run, const sortie_test *test, const Candidate *candidate) {
    const Situation *situation = run->situation;
    Vec3 position = candidate->place.position;
    Vec3 anchor = situation->anchors[test->anchor], self = situation->anchors[SORTIE_ANCHOR_SELF];
    switch (test->measure) {
    case SORTIE_MEASURE_DISTANCE:
        return vec3_distance(position, anchor);
    case SORTIE_MEASURE_HEIGHT:
        return position.y - anchor.y;
    case SORTIE_MEASURE_PROGRESS:
        return vec3_distance(self, anchor) - vec3_distance(position, anchor);
    case SORTIE_MEASURE_DIRECTION:
        return angle_at(self, position, anchor);
    case SORTIE_MEASURE_BEARING:
        return angle_at(anchor, position, self);
    case SORTIE_MEASURE_WEAPON_RANGE: {
        double distance = vec3_distance(position, anchor);
        return fabs(distance - CLAMP(distance, situation->least_range, situation->most_range));
    }
    case SORTIE_MEASURE_OUTSIDE_REGION:
        return sortie_region_get_distance(&situation->region, position);
    case SORTIE_MEASURE_AREA:
        return (areas_at(candidate) & test->mask) != 0;
    case SORTIE_MEASURE_POST_KIND:
        return candidate->post && (test->mask >> candidate->post->kind & 1);
    case SORTIE_MEASURE_SPACING:
        return distance_to_allies(run->queries, position, test->range);
    default:
        return distance_to_lines(run->queries, position, test->range);
    }
}

// Leaves a way for each chosen candidate in `ways`, by its number. Later tests choose among the same ones.
static bool flood_from(Run *run, sortie_anchor anchor) {
    if (run->flooded_from == anchor)
        return true;
    const sortie_host *host = run->tactics->crowd->host;
    Queries *queries = run->queries;
    uint32_t count = queries->chosen.count;
    if (!ARRAY_RESIZE(host, queries->places, count) || !ARRAY_RESIZE(host, queries->ways, queries->candidates.count))
        return srt_run_fail_memory(run);
    for (uint32_t i = 0; i < count; i++)
        queries->places.items[i] = chosen_at(run, i)->place;
    FloodQuery query = {srt_run_locate(run, anchor), run->terrain->filter, run->query->settings.cost_limit};
    sortie_flood_answer *ways = queries->ways.items;
    if (!srt_flood_targets(run->terrain->searches[0], &query, queries->places.items, count, ways))
        return srt_run_fail_memory(run);
    queries->flooded += query.from.face.tile ? srt_flood_face_count(run->terrain->searches[0]) : 0;
    for (uint32_t i = count; i-- > 0;) {
        const Candidate *candidate = chosen_at(run, i);
        bool flies = run->agent->settings.movement == SORTIE_FLIES ||
                     (run->agent->settings.movement != SORTIE_WALKS && ways[i].outcome != SORTIE_COMPLETE);
        ways[queries->chosen.items[i]] =
            flies ? srt_run_measure_flight(run, run->situation->anchors[anchor], candidate) : ways[i];
    }
    run->flooded_from = anchor;
    return run->status == SORTIE_OK;
}

static double find_longest_way(const Run *run) {
    double longest = 0;
    for (uint32_t i = 0; i < run->queries->chosen.count; i++) {
        sortie_flood_answer way = run->queries->ways.items[run->queries->chosen.items[i]];
        if (way.outcome == SORTIE_COMPLETE && chosen_at(run, i)->rejected_by == SORTIE_CANDIDATE_PASSED)
            longest = MAX(longest, way.length);
    }
    return longest;
}

// Who arrives early goes on paying for the ground that it stands on, so standing in a river is never free.
static double terrain_penalty(const Run *run, const Candidate *candidate, sortie_flood_answer way, double longest) {
    double price = costs_per_metre(run->terrain->costs, areas_at(candidate));
    return way.cost - way.length + MAX(longest - way.length, 0.0) * (price - 1);
}

static bool measure_paths(Run *run, const sortie_test *test) {
    if (!flood_from(run, test->anchor))
        return false;
    Queries *queries = run->queries;
    double longest = test->measure == SORTIE_MEASURE_TERRAIN_PENALTY ? find_longest_way(run) : 0;
    for (uint32_t i = 0; i < queries->chosen.count; i++) {
        sortie_flood_answer way = queries->ways.items[queries->chosen.items[i]];
        queries->values.items[i] = way.outcome != SORTIE_COMPLETE                ? NAN
                                   : test->measure == SORTIE_MEASURE_PATH_LENGTH ? way.length
                                   : test->measure == SORTIE_MEASURE_PATH_COST
                                       ? way.cost
                                       : (float)terrain_penalty(run, chosen_at(run, i), way, longest);
    }
    return true;
}

static bool measure_by_the_game(Run *run, const sortie_test *test) {
    Queries *queries = run->queries;
    const CustomMeasure *measure = registry_get(&queries->measures, name_hash(test->name));
    if (!measure) {
        run->status = FAIL(run->error, SORTIE_ERROR_STATE, "query %s uses the measure %s, which is not registered",
                           run->query->settings.name, test->name);
        return false;
    }
    uint32_t count = queries->chosen.count;
    if (!ARRAY_RESIZE(run->tactics->crowd->host, queries->positions, count))
        return srt_run_fail_memory(run);
    for (uint32_t i = 0; i < count; i++) {
        queries->positions.items[i] = chosen_at(run, i)->place.position;
        queries->values.items[i] = 0;
    }
    measure->function(measure->user, (sortie_agent){run->situation->agent}, queries->positions.items,
                      queries->values.items, count);
    return true;
}

bool srt_run_measure(Run *run, const sortie_test *test) {
    if (test->measure == SORTIE_MEASURE_CUSTOM)
        return measure_by_the_game(run, test);
    if (test->measure >= SORTIE_MEASURE_PATH_LENGTH)
        return measure_paths(run, test);
    if (test->measure >= SORTIE_MEASURE_SPACING && !run->knows_allies && !list_allies(run))
        return false;
    for (uint32_t i = 0; i < run->queries->chosen.count; i++)
        run->queries->values.items[i] = (float)measure_plainly(run, test, chosen_at(run, i));
    return true;
}
