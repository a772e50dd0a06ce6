// Packs and crowds on real levels.
#include "base/array.h"
#include "base/random.h"
#include "support/check.h"
#include "support/troupe.h"
#include "tools/map_source.h"
#include "tools/pairs.h"

#include <stdio.h>

typedef struct LevelName {
    const char *name;
    float climb;
} LevelName;

enum { PACK_LEVELS = 3, PACK_SIZE = 20, CROWD_SIZE = 200, MOST_NARROWS = 128 };
static const LevelName LEVELS[] = {{"dungeon", 0.5F},    {"ctf_inyard", 0.6F}, {"rough", 0.5F},    {"nav_test", 0.5F},
                                   {"undulating", 0.5F}, {"tower", 0.5F},      {"big_city", 0.5F}, {"oa_dm4", 0.6F},
                                   {"oasago2", 0.6F},    {"oa_shouse", 0.6F}};

typedef struct Venue {
    MapSource source;
    Pairs pairs;
} Venue;

static Venue open_venue(const LevelName *level) {
    const char *folder = getenv("SORTIE_LEVELS");
    if (!folder)
        skip();
    char path[1024];
    Venue venue = {0};
    Failure failure;
    MapOptions options = map_options_default();
    options.body.climb = level->climb;
    options.threads = 1;
    snprintf(path, sizeof path, "%s/%s.obj", folder, level->name);
    require(map_source_open(path, &options, &venue.source, &failure), "%s", failure.message);
    snprintf(path, sizeof path, "%s/%s.pairs.csv", folder, level->name);
    require(pairs_read(path, &venue.pairs, &failure), "%s", failure.message);
    return venue;
}

static void close_venue(Venue *venue) {
    free(venue->pairs.items);
    map_source_close(&venue->source);
}

static Vec3 pick_near(const Troupe *troupe, Vec3 centre, double radius, Random *random) {
    sortie_random_request request;
    sortie_random_request_init(&request);
    request.centre.position = centre;
    request.radius = radius;
    request.seed = random_next(random);
    sortie_location location;
    assert_ok(sortie_search_pick_point(troupe->search, &request, &location, &error));
    return location.position;
}

// One end of a query of the level's own that is long enough to lie on its main ground.
static Vec3 pick_main_ground(const Troupe *troupe, const Venue *venue, Random *random) {
    for (;;) {
        Pair pair = venue->pairs.items[random_below(random, (uint32_t)venue->pairs.count)];
        double length = troupe_path_length(troupe, pair.from, pair.to);
        if (length > 20 && length < INFINITY)
            return pair.from;
    }
}

static bool is_open_ground(const Troupe *troupe, Vec3 position, double radius) {
    sortie_walk walk;
    sortie_walk_init(&walk);
    assert_ok(
        sortie_walk_find_wall(troupe->search, NULL, (sortie_location){.position = position}, radius, &walk, &error));
    return walk.outcome == SORTIE_COMPLETE;
}

static bool is_free(const Troupe *troupe, Vec3 position) {
    for (uint32_t i = 0; i < troupe->count; i++)
        if (vec3_distance(troupe->actors[i].position, position) < 1)
            return false;
    return true;
}

static void hunt(const Venue *venue, uint64_t seed) {
    Troupe *troupe = troupe_open(NULL, venue->source.map, NULL);
    Random random = random_make(seed);
    Vec3 start = pick_main_ground(troupe, venue, &random), refuge;
    do
        refuge = pick_near(troupe, start, 50, &random);
    while (!is_open_ground(troupe, refuge, 2.2) || troupe_path_length(troupe, start, refuge) > 200);
    troupe_add_player(troupe, start);
    while (troupe->count < PACK_SIZE) {
        Vec3 position = pick_near(troupe, start, 40, &random);
        if (is_free(troupe, position) && troupe_path_length(troupe, position, start) < 100)
            troupe_add_chaser(troupe, position);
    }
    troupe_walk_player(troupe, refuge, 3);
    troupe_run(troupe, 45);
    for (uint32_t i = 0; i < troupe->count; i++) {
        assert_int_equal(troupe->actors[i].proposal.activity, SORTIE_AGENT_ARRIVED);
        assert_between(troupe_path_length(troupe, troupe->actors[i].position, troupe->player_position), 0.8, 6);
    }
    assert_between(troupe_widest_gap(troupe, 2.8), 0, 75);
    assert_between(troupe_crowded_share(troupe), 0, 0.005);
    troupe_close(troupe);
}

static void twenty_chasers_surround_the_player(void **state) {
    (void)state;
    bool soak = getenv("SORTIE_SOAK") != NULL;
    for (size_t i = 0; i < (soak ? COUNT_OF(LEVELS) : PACK_LEVELS); i++) {
        Venue venue = open_venue(&LEVELS[i]);
        for (uint64_t seed = 0; seed < (soak ? 10 : 1); seed++) {
            print_message("%s, seed %d\n", LEVELS[i].name, (int)seed);
            hunt(&venue, seed);
        }
        close_venue(&venue);
    }
}

// The middles of the places on a path where two bodies cannot pass.
typedef struct Narrows {
    Vec3 places[MOST_NARROWS];
    uint32_t count;
} Narrows;

static Vec3 walk_aside(const Troupe *troupe, Vec3 from, Vec2 offset) {
    sortie_walk walk;
    sortie_walk_init(&walk);
    assert_ok(sortie_walk_ray(troupe->search, NULL, (sortie_location){.position = from},
                              vec3_add(from, vec3_of(offset, 0)), &walk, &error));
    return walk.end.position;
}

static bool lies_near(const Narrows *narrows, Vec3 place) {
    for (uint32_t i = 0; i < narrows->count; i++)
        if (vec3_distance(narrows->places[i], place) < 1)
            return true;
    return false;
}

// They are measured across it, and not taken from the library's own list.
static void measure_narrows(const Troupe *troupe, Vec3 start, Vec3 goal, Narrows *narrows) {
    sortie_path_point points[MOST_PATH_POINTS];
    uint32_t count = troupe_get_path(troupe, start, goal, points);
    double width = 2.25 * troupe->settings.radius;
    for (uint32_t i = 1; i < count; i++) {
        Vec3 from = points[i - 1].location.position, to = points[i].location.position;
        Vec2 left = vec2_scale(vec2_left(vec2_normalise(vec2_of(vec3_subtract(to, from)))), width);
        for (int sample = 0, samples = (int)ceil(vec3_distance(from, to) * 4); sample < samples; sample++) {
            Vec3 at = vec3_lerp(from, to, (double)sample / samples);
            Vec3 a = walk_aside(troupe, at, left), b = walk_aside(troupe, at, vec2_scale(left, -1));
            if (vec3_distance(a, b) < width - 1e-3 && narrows->count < MOST_NARROWS && !lies_near(narrows, at))
                narrows->places[narrows->count++] = vec3_lerp(a, b, 0.5);
        }
    }
}

static uint32_t count_sharers_of_busiest(const Narrows *all, uint32_t own) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < all[own].count; i++) {
        uint32_t sharers = 0;
        for (uint32_t other = 0; other < CROWD_SIZE; other++)
            sharers += other != own && lies_near(&all[other], all[own].places[i]);
        most = MAX(most, sharers);
    }
    return most;
}

static void mill_about(const Venue *venue, const char *name, uint64_t seed) {
    Troupe *troupe = troupe_open(NULL, venue->source.map, NULL);
    Narrows *narrows = calloc(CROWD_SIZE, sizeof *narrows);
    require(narrows, "out of memory");
    Random random = random_make(seed);
    double allowed[CROWD_SIZE] = {0}, deadline = 0;
    Vec3 centre = pick_main_ground(troupe, venue, &random);
    while (troupe->count < CROWD_SIZE) {
        Vec3 start = pick_near(troupe, centre, 1000, &random), goal = pick_near(troupe, start, 1000, &random);
        if (!is_free(troupe, start))
            continue;
        allowed[troupe->count] = 2 * troupe_path_length(troupe, start, goal) / troupe->settings.speed + 20;
        measure_narrows(troupe, start, goal, &narrows[troupe->count]);
        troupe_add_walker(troupe, start, goal);
    }
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        allowed[i] += 1.5 * count_sharers_of_busiest(narrows, i);
        deadline = fmax(deadline, allowed[i]);
    }
    free(narrows);
    troupe_run_to_arrival(troupe, deadline);
    uint32_t late = 0, stuck = 0;
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        late += troupe->actors[i].arrived_at < 0 || troupe->actors[i].arrived_at > allowed[i];
        stuck += troupe->actors[i].events[SORTIE_EVENT_STUCK] > 0;
    }
    double crowded = troupe_crowded_share(troupe);
    print_message("%s, seed %d: %u late, %u ever stuck, %.3f%% crowded, in %.0f s\n", name, (int)seed, late, stuck,
                  100 * crowded, troupe->time);
    troupe_close(troupe);
    assert_between(late, 0, CROWD_SIZE / 100.0);
    assert_between(crowded, 0, 0.005);
}

static void two_hundred_agents_arrive_in_time(void **state) {
    (void)state;
    for (size_t i = 0; i < (getenv("SORTIE_SOAK") ? COUNT_OF(LEVELS) : 1); i++) {
        Venue venue = open_venue(&LEVELS[i]);
        for (uint64_t seed = 1; seed <= (getenv("SORTIE_SOAK") ? 3 : 1); seed++)
            mill_about(&venue, LEVELS[i].name, seed);
        close_venue(&venue);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_chasers_surround_the_player),
        cmocka_unit_test(two_hundred_agents_arrive_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
