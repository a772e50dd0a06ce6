// Generating search loops. Stops are spread over the roomy middle of the ground, with one at each marked exit. A loop
// is a round of stops whose paths join without a sharp turn, so even where the level has no circuit, a searcher swings
// round in a room and never doubles back on the spot.
#include "combat/combat.h"

#include "base/sort.h"
#include "path/wall.h"

enum { MOST_PLACES = 160, MOST_STOPS = 26, MOST_LOOP_STOPS = 10, TRIALS = 400, PAIR = 2 };
_Static_assert(2 * MOST_LOOP_STOPS <= SORTIE_LOOP_MAX_POINTS, "a line passes its stops twice");
enum { TURN_LENGTH = 6 };                       // metres within which bends add up to one turn
static const double MIDDLE_SHARE = 0.75;        // of the places, those nearest to their centre
static const double AMPLE_ROOM = 2, NOOK = 0.3; // metres to the nearest wall
static const double AMPLE_SPACING = 9, LEAST_SPACING = 2.2;
static const double LONGEST_LEG = 26;
static const double GENTLE_TURN = -0.1; // a cosine
static const double AMPLE_LENGTH = 90, EXIT_WORTH = 50, FRESH_STOP_WORTH = 8;

typedef struct Stop {
    Place place;
    bool is_exit, is_walked;
} Stop;

// Small, since there is one for each pair of stops. Its length is zero if there is no fit path.
typedef struct Span {
    float length;
    int8_t leaving[TURN_LENGTH][2]; // its direction over each of its first metres
} Span;

typedef struct Planning {
    const Muster *muster;
    Crowd *crowd;
    const Terrain *terrain;
    uint32_t count;
    Stop stops[MOST_STOPS];
    Span spans[MOST_STOPS][MOST_STOPS];
    Random random;
} Planning;

typedef struct Round {
    uint32_t count;
    uint8_t stops[MOST_LOOP_STOPS];
    double worth;
    bool is_line; // to be walked there and back
} Round;

static void add_exits(Planning *planning, Vec3 around) {
    const Pool *points = &planning->muster->combat->encounters.hard_points;
    for (uint32_t slot = 0; slot < pool_slot_count(points) && planning->count < MOST_STOPS / 2; slot++) {
        const sortie_hard_point_settings *point = pool_at(points, slot);
        if (!hard_point_serves(point, planning->muster->band) || !point->is_exit ||
            vec3_distance(point->region.centre, around) > 2 * planning->muster->rules->search_radius)
            continue;
        Place place = srt_terrain_locate_near(planning->terrain, point->region.centre);
        if (place.face.tile)
            planning->stops[planning->count++] = (Stop){place, .is_exit = true};
    }
}

static float measure_room(const Planning *planning, Place place) {
    Wall wall;
    uint32_t count = 0;
    planning->crowd->short_of_memory |= !srt_walls_gather(planning->terrain->searches[0], planning->terrain->costs,
                                                          place, AMPLE_ROOM, &wall, 1, &count);
    return (float)(count ? wall.distance : AMPLE_ROOM);
}

// Zero for the places at the rim and in nooks.
static void rate_places(const Planning *planning, const Scatter *scatter, float *rooms) {
    Vec3 centre = {0, 0, 0};
    for (uint32_t i = 0; i < scatter->count; i++)
        centre = vec3_add(centre, vec3_scale(scatter->places[i].position, 1.0 / scatter->count));
    uint64_t *keys = scatter->ranks;
    for (uint32_t i = 0; i < scatter->count; i++)
        keys[i] = sort_key((float)vec3_distance(scatter->places[i].position, centre), i);
    srt_sort_keys(keys, scatter->count);
    for (uint32_t rank = 0; rank < scatter->count; rank++) {
        uint32_t i = sort_key_index(keys[rank]);
        float room = rank < MIDDLE_SHARE * scatter->count ? measure_room(planning, scatter->places[i]) : 0;
        rooms[i] = room > NOOK ? room : 0;
    }
}

static double rate_stop(const Planning *planning, Vec3 position, double room) {
    double spacing = AMPLE_SPACING;
    for (uint32_t i = 0; i < planning->count; i++)
        spacing = MIN(spacing, vec3_distance(planning->stops[i].place.position, position));
    return spacing > LEAST_SPACING ? spacing * sqrt(room) : 0;
}

static void spread_stops(Planning *planning, Vec3 around) {
    Place places[MOST_PLACES], from = srt_terrain_locate_near(planning->terrain, around);
    uint64_t ranks[MOST_PLACES];
    float rooms[MOST_PLACES] = {0};
    Scatter scatter = {
        .most = planning->muster->rules->search_radius, .capacity = MOST_PLACES, .places = places, .ranks = ranks};
    planning->crowd->short_of_memory |= from.face.tile && !srt_scatter(planning->terrain->searches[0], from, &scatter);
    rate_places(planning, &scatter, rooms);
    while (planning->count < MOST_STOPS) {
        const Place *best = NULL;
        double most = 0;
        for (uint32_t i = 0; i < scatter.count; i++) {
            double merit = rate_stop(planning, places[i].position, rooms[i]);
            best = merit > most ? &places[i] : best;
            most = MAX(most, merit);
        }
        if (!best)
            return;
        planning->stops[planning->count++] = (Stop){.place = *best};
    }
}

static Vec2 direction_at(const sortie_search *search, double from, double to) {
    Vec3 none = {0, 0, 0};
    return direction_between(srt_path_point_at(search, from, none), srt_path_point_at(search, to, none));
}

static bool has_hairpin(const sortie_search *search) {
    for (int metre = 0; metre < search->path.length - TURN_LENGTH; metre++)
        if (vec2_dot(direction_at(search, metre, metre + 1),
                     direction_at(search, metre + TURN_LENGTH - 1, metre + TURN_LENGTH)) < GENTLE_TURN)
            return true;
    return false;
}

static Span outline_span(const sortie_search *search, bool backward) {
    Span span = {.length = (float)search->path.length};
    for (int metre = 0; metre < TURN_LENGTH; metre++) {
        double from = backward ? span.length - (double)metre : metre;
        Vec2 direction = direction_at(search, from, from + (backward ? -1 : 1));
        span.leaving[metre][0] = (int8_t)(direction.x * INT8_MAX);
        span.leaving[metre][1] = (int8_t)(direction.z * INT8_MAX);
    }
    return span;
}

static void join_stops(Planning *planning) {
    for (uint32_t a = 0; a < planning->count; a++)
        for (uint32_t b = 0; b < a; b++) {
            const Stop *from = &planning->stops[a], *to = &planning->stops[b];
            double longest = from->is_exit || to->is_exit ? 2 * LONGEST_LEG : LONGEST_LEG;
            if (vec3_distance(from->place.position, to->place.position) > longest)
                continue;
            Stretch stretch = srt_stretch_find(planning->crowd, planning->terrain, from->place, to->place);
            const sortie_search *search = planning->terrain->searches[0];
            if (!stretch.arrives || stretch.takes_link || stretch.length > longest || stretch.length < TURN_LENGTH ||
                has_hairpin(search))
                continue;
            planning->spans[a][b] = outline_span(search, false);
            planning->spans[b][a] = outline_span(search, true);
        }
}

static bool flows(const Planning *planning, uint32_t before, uint32_t stop, uint32_t after) {
    const Span *back = &planning->spans[stop][before], *on = &planning->spans[stop][after];
    if (back->length == 0 || on->length == 0)
        return false;
    for (int behind = 0; behind < TURN_LENGTH; behind++)
        for (int ahead = 0; behind + ahead < TURN_LENGTH; ahead++) {
            const int8_t *a = back->leaving[behind], *b = on->leaving[ahead];
            if (-(a[0] * b[0] + a[1] * b[1]) <= GENTLE_TURN * INT8_MAX * INT8_MAX)
                return false;
        }
    return true;
}

// A line is the last resort, and is worth next to nothing.
static double rate_round(const Planning *planning, const Round *round) {
    double length = 0, worth = 0;
    for (uint32_t i = 0; i < round->count; i++) {
        const Stop *stop = &planning->stops[round->stops[i]];
        if (!round->is_line || i + 1 < round->count)
            length += planning->spans[round->stops[i]][round->stops[corner_after(i, round->count)]].length;
        worth += stop->is_walked ? 0 : stop->is_exit ? EXIT_WORTH : FRESH_STOP_WORTH;
    }
    worth += MIN(length, AMPLE_LENGTH) - MAX(length - 2 * AMPLE_LENGTH, 0.0);
    return round->is_line ? worth / TRIALS : worth;
}

// A stop at random, of those that lead on from the round's last. False if there is none.
static bool extend(Planning *planning, Round *round) {
    uint32_t last = round->stops[round->count - 1], choices = 0, chosen = 0;
    for (uint32_t stop = 0; stop < planning->count; stop++) {
        bool fits = round->count > 1 ? flows(planning, round->stops[round->count - 2], last, stop)
                                     : planning->spans[last][stop].length > 0;
        if (fits && !memchr(round->stops, (int)stop, round->count) && random_below(&planning->random, ++choices) == 0)
            chosen = stop;
    }
    if (choices > 0)
        round->stops[round->count++] = (uint8_t)chosen;
    return choices > 0;
}

static Round find_round(Planning *planning) {
    Round best = {0};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        Round round = {1, {(uint8_t)(trial % planning->count)}, .worth = 0};
        while (round.count < MOST_LOOP_STOPS && extend(planning, &round)) {
            const uint8_t *stops = round.stops, last = stops[round.count - 1];
            round.is_line =
                !flows(planning, stops[round.count - 2], last, stops[0]) || !flows(planning, last, stops[0], stops[1]);
            round.worth = rate_round(planning, &round);
            best = round.worth > best.worth ? round : best;
        }
    }
    return best;
}

// All run the same way round, so that those who share a passage seldom meet head on.
static void orient(Loop *loop) {
    double area = 0;
    for (uint32_t i = 2; i < loop->count; i++)
        area += vec2_side(vec2_of(loop->points[0]), vec2_of(loop->points[i - 1]), vec2_of(loop->points[i]));
    for (uint32_t i = 0; area < 0 && i < loop->count / 2; i++) {
        Vec3 point = loop->points[i];
        loop->points[i] = loop->points[loop->count - 1 - i];
        loop->points[loop->count - 1 - i] = point;
    }
}

void srt_band_plan_loops(const Muster *muster, const Terrain *terrain, Vec3 around, uint32_t searchers) {
    Band *band = muster->band;
    Crowd *crowd = muster->combat->tactics->crowd;
    Planning planning = {
        .muster = muster, .crowd = crowd, .terrain = terrain, .random = random_make(crowd->seed ^ band->id)};
    add_exits(&planning, around);
    spread_stops(&planning, around);
    join_stops(&planning);
    uint32_t wanted = CLAMP((searchers + 1) / PAIR + 1, 1U, (uint32_t)MOST_GENERATED_LOOPS);
    while (band->loop_count < wanted && planning.count >= PAIR) {
        Round round = find_round(&planning);
        if (round.count == 0)
            break;
        Loop *loop = &band->loops[band->loop_count++];
        *loop = (Loop){.encounter = band->encounter,
                       .most = MAX((uint32_t)PAIR, (searchers + wanted - 1) / wanted),
                       .count = round.count,
                       .walked_at = NEVER};
        for (uint32_t i = 0; i < round.count; i++) {
            loop->points[i] = planning.stops[round.stops[i]].place.position;
            planning.stops[round.stops[i]].is_walked = true;
        }
        for (uint32_t i = round.count - 2; round.is_line && i > 0; i--)
            loop->points[loop->count++] = loop->points[i];
        if (!round.is_line)
            orient(loop);
    }
}
