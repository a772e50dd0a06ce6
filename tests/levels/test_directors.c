// Packs with roles and companions, each against the naive way in the same random scenes. A soak plays 20 seeds on the
// demo level and on three real ones; any other run plays one on the demo level, and asks less of so few.
#include "levels.h"
#include "show.h"

#include "base/random.h"
#include "support/check.h"
#include "support/troupe.h"
#include "tools/map_source.h"

#include <stdio.h>

enum { PACK_SIZE = 8, SOAK_SEEDS = 20, TRIES = 12, LINE_SIZE = 4096 };

typedef struct Venue {
    const char *name;
    MapSource source;
    Troupe *troupe; // for its searches
    Pairs pairs;
    uint32_t seeds;
    Random random;
    char script[LINE_SIZE];
} Venue;

static Venue venues[] = {
    {.name = "builtin:outpost"}, {.name = "ctf_inyard.obj"}, {.name = "oasago2.obj"}, {.name = "nav_test.obj"}};
static size_t venue_count = 1;
static bool soaks;

#define WRITE(venue, ...)                                                                                              \
    snprintf((venue)->script + strlen((venue)->script), LINE_SIZE - strlen((venue)->script), __VA_ARGS__)
#define AT "[%.3f, %.3f, %.3f]"
#define XYZ(point) (point).x, (point).y, (point).z

static int open_venues(void **state) {
    (void)state;
    const char *soak = getenv("SORTIE_SOAK");
    soaks = soak && strcmp(soak, "1") == 0;
    Failure failure;
    MapOptions options = map_options_default();
    options.threads = 1;
    require(map_source_open(venues[0].name, &options, &venues[0].source, &failure), "%s", failure.message);
    venue_count = soaks && getenv("SORTIE_LEVELS") ? sizeof venues / sizeof *venues : 1;
    for (size_t i = 0; i < venue_count; i++) {
        const RealLevel *level = i ? real_level_find(venues[i].name) : NULL;
        venues[i].troupe = troupe_open(NULL, level ? real_level_bake(level, false) : venues[0].source.map, NULL);
        venues[i].pairs = level ? real_level_read_pairs(level) : (Pairs){0};
        venues[i].seeds = soaks ? SOAK_SEEDS : 1;
    }
    return 0;
}

static int close_venues(void **state) {
    (void)state;
    for (size_t i = 0; i < venue_count; i++) {
        sortie_map *map = venues[i].troupe->map;
        troupe_close(venues[i].troupe);
        free(venues[i].pairs.items);
        if (i > 0)
            sortie_map_destroy(map);
    }
    map_source_close(&venues[0].source);
    return 0;
}

// One that can be walked to and from, as near as may be to that far on foot, and not back toward `behind`.
static Vec3 pick(Venue *venue, Vec3 centre, double distance, const Vec3 *behind) {
    sortie_random_request request;
    sortie_random_request_init(&request);
    request.centre.position = centre;
    request.radius = distance;
    Vec3 best = centre;
    double least = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        sortie_location spot;
        request.seed = random_next(&venue->random);
        assert_ok(sortie_search_pick_point(venue->troupe->search, &request, &spot, &error));
        double length = troupe_path_length(venue->troupe, spot.position, centre), fault = fabs(length - distance);
        if (behind)
            fault += length + troupe_path_length(venue->troupe, *behind, centre) -
                     troupe_path_length(venue->troupe, *behind, spot.position);
        if (fault < least) {
            least = fault;
            best = spot.position;
        }
    }
    return best;
}

// Starts a script, and gives a point of the level's main ground.
static Vec3 begin(Venue *venue, uint32_t seed, double seconds) {
    venue->random = random_make(seed);
    venue->script[0] = 0;
    WRITE(venue, "seconds: %g\nseed: %u\n", seconds, seed);
    while (venue->pairs.count > 0) {
        const Pair *pair = &venue->pairs.items[random_next(&venue->random) % venue->pairs.count];
        double length = troupe_path_length(venue->troupe, pair->from, pair->to);
        if (length > 50 && length < INFINITY)
            return pick(venue, pair->from, 2, NULL);
    }
    return pick(venue, (Vec3){0, 0, 4}, 5 + 25 * random_unit(&venue->random), NULL);
}

// It turns back on itself only if there is nothing `behind`. `points` gets the legs' ends.
static void write_player(Venue *venue, Vec3 start, const Vec3 *behind, int legs, double leg, const char *keys,
                         Vec3 *points) {
    WRITE(venue, "player: {invulnerable: true, %s, route: [" AT, keys, XYZ(start));
    Vec3 before = behind ? *behind : start;
    for (int i = 0; i < legs; i++) {
        points[i] = pick(venue, start, leg, behind ? &before : NULL);
        WRITE(venue, ", " AT, XYZ(points[i]));
        before = start;
        start = points[i];
    }
    WRITE(venue, "]}\nnpcs:\n");
}

// Whether two chasers come within 5 m of the running player, within 4 s of each other, from bearings 90 degrees apart.
static bool is_met_from_two_sides(Venue *venue, uint32_t seed, bool roles) {
    Vec3 den = begin(venue, seed, 30), start = pick(venue, den, 16, NULL), route[6];
    WRITE(venue, "encounter: {pack_roles: %s}\n", roles ? "true" : "false");
    write_player(venue, start, &den, 6, 20, "speed: 3.2", route);
    for (int i = 0; i < PACK_SIZE; i++) {
        Vec3 at = pick(venue, den, 1 + i, NULL);
        WRITE(venue, "  - {type: chaser, speed: 4, at: " AT "}\n", XYZ(at));
    }
    Show *show = show_open(venue->troupe->map, venue->script);
    Vec2 bearings[PACK_SIZE] = {{0, 0}};
    double came_at[PACK_SIZE] = {0};
    bool is_near[PACK_SIZE] = {false}, met = false;
    while (!met && show_step(show) && vec3_distance(sandbox_get_body(show->sandbox, 0).position, route[5]) > 0.1) {
        Vec3 player = sandbox_get_body(show->sandbox, 0).position;
        double now = sandbox_get_status(show->sandbox).time;
        for (uint32_t i = 0; i < PACK_SIZE; i++) {
            Vec3 at = sandbox_get_body(show->sandbox, i + 1).position;
            is_near[i] &= vec3_distance(at, player) < 8;
            if (is_near[i] || vec3_distance(at, player) > 5 || troupe_path_length(venue->troupe, at, player) > 6)
                continue;
            is_near[i] = true;
            came_at[i] = now;
            bearings[i] = vec2_normalise(vec2_of(vec3_subtract(at, player)));
            for (uint32_t other = 0; other < PACK_SIZE; other++)
                met |= other != i && now - came_at[other] < 4 && vec2_dot(bearings[i], bearings[other]) < 0;
        }
    }
    show_close(show);
    return met;
}

static void roles_bring_a_pack_from_more_sides(void **state) {
    (void)state;
    uint32_t all[2] = {0, 0};
    if (!soaks)
        skip();
    for (Venue *venue = venues; venue < venues + venue_count; venue++) {
        uint32_t met[2] = {0, 0};
        for (uint32_t seed = 1; seed <= venue->seeds; seed++)
            for (int roles = 0; roles < 2; roles++)
                met[roles] += is_met_from_two_sides(venue, seed, roles);
        print_message("%s: met from two sides in %u runs with roles, %u without\n", venue->name, met[1], met[0]);
        all[0] += met[0];
        all[1] += met[1];
    }
    assert_true(all[1] > 0 && all[1] >= 2 * all[0]);
}

typedef void SceneWriter(Venue *venue, uint32_t seed, const char *mode);

static void write_companion(Venue *venue, Vec3 start, const char *mode) {
    Vec3 at = pick(venue, start, 2, NULL);
    WRITE(venue, "  - {at: " AT ", invulnerable: true, companion: {mode: %s, can_be_carried: false}}\n", XYZ(at), mode);
}

// The companion is the first NPC. Times are summed, and the rest are the worst.
static EscortTally tally(Venue *venue, SceneWriter *write, const char *mode) {
    EscortTally sum = {0};
    for (uint32_t seed = 1; seed <= venue->seeds; seed++) {
        write(venue, seed, mode);
        Show *show = show_open(venue->troupe->map, venue->script);
        show_run_until(show, INFINITY);
        EscortTally one = sandbox_get_body(show->sandbox, 1).escort;
        sum.near_enemy += one.near_enemy;
        sum.in_line_of_fire += one.in_line_of_fire;
        sum.in_view += one.in_view;
        sum.longest_block = fmax(sum.longest_block, one.longest_block);
        sum.farthest = fmax(sum.farthest, one.farthest);
        show_close(show);
    }
    return sum;
}

// Brutes come one after another at a player who walks about and shoots.
static void write_brawl(Venue *venue, uint32_t seed, const char *mode) {
    Vec3 start = begin(venue, seed, 20), route[3];
    WRITE(venue, "types: [{name: peashooter, damage: 0.05}]\n");
    write_player(venue, start, NULL, 3, 9, "speed: 1.8, shoots: true, type: peashooter", route);
    write_companion(venue, start, mode);
    for (int i = 0; i < 3; i++) {
        Vec3 at = pick(venue, start, 18, NULL);
        WRITE(venue, "  - {type: chaser, speed: 2.6, enters: %d, at: " AT "}\n", 3 * i, XYZ(at));
    }
}

static void a_loose_companion_keeps_clear(void **state) {
    (void)state;
    EscortTally all[2] = {{0}};
    for (Venue *venue = venues; venue < venues + venue_count; venue++) {
        EscortTally both[] = {tally(venue, write_brawl, "follows"), tally(venue, write_brawl, "loose")};
        print_message("%s: near an enemy for %.1f s against %.1f; in the line of fire for %.1f s against %.1f; %.1f m "
                      "off at most\n",
                      venue->name, both[1].near_enemy, both[0].near_enemy, both[1].in_line_of_fire,
                      both[0].in_line_of_fire, both[1].farthest);
        for (int i = 0; i < 2; i++) {
            all[i].near_enemy += both[i].near_enemy;
            all[i].in_line_of_fire += both[i].in_line_of_fire;
            all[i].farthest = fmax(all[i].farthest, both[i].farthest);
        }
    }
    assert_true(all[0].near_enemy > 0);
    assert_between(all[1].near_enemy, 0, all[0].near_enemy / (soaks ? 4 : 2));
    assert_between(all[1].in_line_of_fire, 0, all[0].in_line_of_fire / (soaks ? 4 : 2));
    assert_between(all[1].farthest, 0, 15);
}

static void write_stroll(Venue *venue, uint32_t seed, const char *mode) {
    Vec3 start = begin(venue, seed, 16), route[8];
    write_player(venue, start, NULL, 8, 6, "speed: 3", route);
    write_companion(venue, start, mode);
}

static void a_tight_companion_never_blocks_for_a_second(void **state) {
    (void)state;
    for (Venue *venue = venues; venue < venues + venue_count; venue++) {
        EscortTally tight = tally(venue, write_stroll, "tight, squeeze_time: 100");
        print_message("%s: in the way for %.2f s at most, even with no squeezing; %.1f m off at most\n", venue->name,
                      tight.longest_block, tight.farthest);
        assert_between(tight.longest_block, 0, 0.99);
    }
}

// Two guards patrol beside the player's way. They never take notice, so that every run is stealth throughout.
static void write_sneak(Venue *venue, uint32_t seed, const char *mode) {
    Vec3 behind = begin(venue, seed, 20), start = pick(venue, behind, 5, NULL), route[2];
    write_player(venue, start, &behind, 2, 15, "speed: 1.6, crouches: true", route);
    write_companion(venue, start, mode);
    for (int i = 0; i < 2; i++) {
        Vec3 from = pick(venue, route[i], 12, &start), to = pick(venue, route[i], 6, NULL);
        WRITE(venue,
              "  - {type: pistol, speed: 1.2, senses: {range: 25, near_range: 0, notice_time: 3600}, at: " AT
              ", patrol: [" AT ", " AT "]}\n",
              XYZ(from), XYZ(to), XYZ(from));
    }
}

static void a_sneaking_companion_keeps_out_of_view(void **state) {
    (void)state;
    double all[2] = {0, 0};
    for (Venue *venue = venues; venue < venues + venue_count; venue++) {
        EscortTally naive = tally(venue, write_sneak, "follows"), wary = tally(venue, write_sneak, "tight");
        print_message("%s: in view for %.1f s against %.1f; %.1f m off at most\n", venue->name, wary.in_view,
                      naive.in_view, wary.farthest);
        all[0] += naive.in_view;
        all[1] += wary.in_view;
    }
    assert_true(all[0] > 0);
    assert_between(all[1], 0, all[0] / (soaks ? 10 : 2));
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roles_bring_a_pack_from_more_sides),
        cmocka_unit_test(a_loose_companion_keeps_clear),
        cmocka_unit_test(a_tight_companion_never_blocks_for_a_second),
        cmocka_unit_test(a_sneaking_companion_keeps_out_of_view),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, open_venues, close_venues);
}
