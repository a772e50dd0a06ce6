// The position queries that fighters start with. A game replaces any of them by defining one of the same name.
#include "combat/combat.h"

#include "base/name.h"

#include <float.h>

enum { MOST_STOCK_SOURCES = 2, MOST_STOCK_TESTS = 14, MOST_STOCK_POINTS = 3, STOCK_RAY_BUDGET = 5000 };
enum { COVERED = 1U << SORTIE_POST_COVER | 1U << SORTIE_POST_PERCH, ANY_POST = COVERED | 1U << SORTIE_POST_OPEN };

typedef struct StockSource {
    sortie_source_kind kind;
    sortie_anchor around;
    float inner_radius, radius;
    uint32_t post_kinds; // zero ends the list
} StockSource;

typedef struct StockTest {
    bool used;
    sortie_measure measure;
    sortie_anchor anchor;
    float least, most;
    uint32_t curve_count;
    sortie_curve_point curve[MOST_STOCK_POINTS];
    float range; // zero for the usual
} StockTest;

typedef struct Stock {
    char name[SORTIE_NAME_SIZE], fallback[SORTIE_NAME_SIZE];
    float cost_limit;
    StockSource sources[MOST_STOCK_SOURCES];
    StockTest tests[MOST_STOCK_TESTS];
} Stock;

// clang-format off
#define POSTS(around, inner, outer, kinds) {SORTIE_SOURCE_POSTS, SORTIE_ANCHOR_##around, inner, outer, kinds}
#define GRID(around, inner, outer) {SORTIE_SOURCE_GRID, SORTIE_ANCHOR_##around, inner, outer, ANY_POST}
#define TEST(measure, anchor, least, most, count, ...) \
    {true, SORTIE_MEASURE_##measure, SORTIE_ANCHOR_##anchor, least, most, count, {__VA_ARGS__}, 0}
#define WITHIN(measure, anchor, least, most) TEST(measure, anchor, least, most, 0, {0, 0})
#define NEEDS(measure) WITHIN(measure, TARGET, 1, FLT_MAX)
#define SCORES(measure, anchor, ...) TEST(measure, anchor, -FLT_MAX, FLT_MAX, 2, __VA_ARGS__)
#define LIKES(measure, without) SCORES(measure, TARGET, {0, without}, {1, 1})

#define IN_REGION WITHIN(OUTSIDE_REGION, REGION, 0, 0)
#define NEAR(metres) SCORES(PATH_LENGTH, SELF, {0, 1}, {metres, 0.1F}), SCORES(TERRAIN_PENALTY, SELF, {0, 1}, {40, 0.1F})
#define APART TEST(SPACING, SELF, 2.4F, FLT_MAX, 2, {2.4F, 0.5F}, {6, 1})
#define APART_IF_POSSIBLE TEST(SPACING, SELF, -FLT_MAX, FLT_MAX, 3, {1.2F, 0.01F}, {2.4F, 0.5F}, {6, 1})
#define OUT_OF_THE_WAY SCORES(FRIENDS_LINES, SELF, {0.8F, 0.1F}, {2.2F, 1})
#define IN_RANGE TEST(WEAPON_RANGE, TARGET, 0, 7, 2, {0, 1}, {7, 0.25F})
#define OWN_SIDE SCORES(BEARING, TARGET, {45, 1}, {180, 0.2F})
#define STAYS_IN_REGION IN_REGION, SCORES(ROUTE_STRAYING, REGION, {0.5F, 1}, {1.5F, 0.001F})
#define NEVER_LEAVES_REGION IN_REGION, WITHIN(ROUTE_STRAYING, REGION, 0, 0.75F)
#define NOT_PAST_TARGET WITHIN(ROUTE_CLEARANCE, TARGET, 1.6F, FLT_MAX)
#define WIDE_BERTH TEST(ROUTE_CLEARANCE, TARGET, 1.6F, FLT_MAX, 2, {2, 0.1F}, {5, 1})
#define LASTING TEST(SHELTER, SELF, -FLT_MAX, FLT_MAX, 3, {0.5F, 0.05F}, {0.85F, 0.25F}, {1, 1})
#define SHELTERS(metres, mostly, score) \
    {true, SORTIE_MEASURE_SHELTER, SORTIE_ANCHOR_SELF, -FLT_MAX, FLT_MAX, 3, {{0.5F, 0.01F}, {mostly, score}, {1, 1}}, metres}
#define OUTLASTS_MOVES SHELTERS(3, 0.95F, 0.25F), SHELTERS(12, 0.95F, 0.08F)
#define STANDS_OFF SCORES(DISTANCE, TARGET, {8, 0.15F}, {22, 1})
#define NEAR_POINT(metres) SCORES(DISTANCE, POINT, {1, 1}, {metres, 0.15F})
#define BY_AMBUSH TEST(PATH_LENGTH, POINT, 0, 12, 2, {2, 1}, {12, 0.2F}), SCORES(LINE_OF_FIRE, POINT, {0, 0.3F}, {1, 1})
#define NOT_ON_TOP_OF_TARGET WITHIN(DISTANCE, TARGET, 3, FLT_MAX)

static const Stock STOCK[STOCK_QUERY_COUNT] = {
    [QUERY_ENGAGE] = {"engage", "engage_in_the_open", 70, {POSTS(TARGET, 3, 28, COVERED)},
        {IN_REGION, IN_RANGE, OWN_SIDE, APART, OUT_OF_THE_WAY, NEAR(50), WIDE_BERTH,
         NEEDS(PROTECTION), NEEDS(LINE_OF_FIRE)}},
    [QUERY_ENGAGE_IN_THE_OPEN] = {"engage_in_the_open", "", 70, {POSTS(TARGET, 2.5F, 28, ANY_POST)},
        {IN_REGION, IN_RANGE, OWN_SIDE, APART_IF_POSSIBLE, OUT_OF_THE_WAY, NEAR(50), WIDE_BERTH,
         NEEDS(LINE_OF_FIRE)}},
    [QUERY_DEFEND] = {"defend", "defend_in_the_open", 400, {POSTS(REGION, 0, 0, COVERED)},
        {NEVER_LEAVES_REGION, NOT_ON_TOP_OF_TARGET, APART, OUT_OF_THE_WAY, SCORES(DISTANCE, SELF, {0, 1}, {40, 0.2F}),
         NEEDS(PROTECTION), NEEDS(LINE_OF_FIRE)}},
    [QUERY_DEFEND_IN_THE_OPEN] = {"defend_in_the_open", "watch", 400, {POSTS(REGION, 0, 0, ANY_POST)},
        {NEVER_LEAVES_REGION, APART_IF_POSSIBLE, OUT_OF_THE_WAY, SCORES(DISTANCE, SELF, {0, 1}, {40, 0.2F}), NEEDS(LINE_OF_FIRE)}},
    [QUERY_WATCH] = {"watch", "", 400, {POSTS(REGION, 0, 0, COVERED), GRID(REGION, 0, 0)},
        {STAYS_IN_REGION, APART_IF_POSSIBLE, SCORES(DISTANCE, SELF, {0, 1}, {40, 0.2F}), LIKES(PROTECTION, 0.6F),
         LIKES(VANTAGE, 0.5F)}},
    [QUERY_GUARD] = {"guard", "", 400, {POSTS(REGION, 0, 0, COVERED), GRID(REGION, 0, 0)},
        {STAYS_IN_REGION, APART_IF_POSSIBLE, SCORES(DISTANCE, SELF, {0, 1}, {40, 0.5F}),
         SCORES(OUTLOOK, REGION, {0, 0.2F}, {1, 1})}},
    [QUERY_TAKE_COVER] = {"take_cover", "sidestep", 25, {POSTS(SELF, 0, 12, ANY_POST)},
        {NEVER_LEAVES_REGION, NOT_ON_TOP_OF_TARGET, OWN_SIDE, APART, OUT_OF_THE_WAY, NEAR(18), NEEDS(PROTECTION),
         WIDE_BERTH, LIKES(LINE_OF_FIRE, 0.35F)}},
    [QUERY_SIDESTEP] = {"sidestep", "", 25, {GRID(SELF, 2.5F, 7)},
        {NEVER_LEAVES_REGION, SCORES(WEAPON_RANGE, TARGET, {0, 1}, {10, 0.3F}), OWN_SIDE, APART_IF_POSSIBLE, OUT_OF_THE_WAY,
         NEAR(18), NOT_PAST_TARGET, LIKES(LINE_OF_FIRE, 0.3F)}},
    [QUERY_ADVANCE] = {"advance", "advance_in_the_open", 12, {POSTS(POINT, 0, 5.5F, COVERED)},
        {IN_REGION, NOT_ON_TOP_OF_TARGET, WITHIN(DISTANCE, SELF, 2.5F, FLT_MAX), APART, OUT_OF_THE_WAY,
         TEST(PATH_LENGTH, POINT, 0, 5.5F, 2, {0, 1}, {5.5F, 0.5F}), NEEDS(PROTECTION), LIKES(LINE_OF_FIRE, 0.5F)}},
    [QUERY_ADVANCE_IN_THE_OPEN] = {"advance_in_the_open", "", 12, {POSTS(POINT, 0, 4, ANY_POST)},
        {IN_REGION, NOT_ON_TOP_OF_TARGET, WITHIN(DISTANCE, SELF, 2.5F, FLT_MAX), IN_RANGE, APART, OUT_OF_THE_WAY,
         TEST(PATH_LENGTH, POINT, 0, 4, 2, {0, 1}, {4, 0.5F}), NEEDS(LINE_OF_FIRE)}},
    [QUERY_AMBUSH] = {"ambush", "ambush_in_the_open", 20, {POSTS(POINT, 0, 9, COVERED)},
        {APART, BY_AMBUSH, NEEDS(PROTECTION), LASTING}},
    [QUERY_AMBUSH_IN_THE_OPEN] = {"ambush_in_the_open", "", 20, {POSTS(POINT, 0, 8, ANY_POST)},
        {APART, BY_AMBUSH, NEEDS(PROTECTION), LASTING}},
    [QUERY_FLANK] = {"flank", "", 70, {POSTS(POINT, 0, 9, ANY_POST)},
        {APART, WITHIN(DISTANCE, TARGET, 4, 28), SCORES(DISTANCE, POINT, {0, 1}, {9, 0.4F}), OUT_OF_THE_WAY,
         NEEDS(SIGHT), NEEDS(LINE_OF_FIRE), LIKES(PROTECTION, 0.5F)}},
    [QUERY_FLEE] = {"flee", "", 30, {GRID(SELF, 0, 11)},
        {STAYS_IN_REGION, TEST(DISTANCE, POINT, -FLT_MAX, FLT_MAX, 3, {2, 0.01F}, {5, 0.1F}, {7, 1}),
         SCORES(DIRECTION, POINT, {0, 0.2F}, {90, 1}), APART_IF_POSSIBLE, SCORES(PATH_LENGTH, SELF, {0, 1}, {16, 0.1F}),
         LIKES(PROTECTION, 0.7F)}},
    [QUERY_BUDDY] = {"buddy", "sidestep", 40, {POSTS(POINT, 2.5F, 9, ANY_POST)},
        {IN_REGION, NOT_ON_TOP_OF_TARGET, APART, TEST(FRIENDS_LINES, SELF, 1.5F, FLT_MAX, 2, {1.5F, 0.5F}, {3, 1}),
         TEST(PATH_LENGTH, POINT, 0, 12, 2, {5, 1}, {12, 0.4F}), SCORES(DISTANCE, SELF, {0, 1}, {20, 0.3F}),
         NEEDS(LINE_OF_FIRE), LIKES(PROTECTION, 0.3F)}},
    [QUERY_RUN_AWAY] = {"run_away", "", 60, {POSTS(SELF, 4, 22, ANY_POST)},
        {IN_REGION, TEST(PROGRESS, TARGET, -FLT_MAX, -2, 2, {-20, 1}, {0, 0.2F}), WITHIN(DIRECTION, TARGET, 80, 180),
         APART_IF_POSSIBLE, SCORES(PATH_LENGTH, SELF, {20, 1}, {50, 0.1F}), LIKES(PROTECTION, 0.5F)}},

    // For squads. The point is where the member's lane, its bound or its opening would have it.
    [QUERY_LINE] = {"line", "line_in_the_open", 40, {POSTS(POINT, 0, 12, COVERED), POSTS(SELF, 0, 5, COVERED)},
        {IN_REGION, NOT_ON_TOP_OF_TARGET, SCORES(DISTANCE, POINT, {1, 1}, {18, 0.03F}), STANDS_OFF, APART, OUT_OF_THE_WAY,
         NEAR(30), NEEDS(PROTECTION), LIKES(LINE_OF_FIRE, 0.3F), OUTLASTS_MOVES}},
    [QUERY_LINE_IN_THE_OPEN] = {"line_in_the_open", "form_up", 40, {POSTS(POINT, 0, 9, ANY_POST), POSTS(SELF, 0, 4, ANY_POST)},
        {IN_REGION, NOT_ON_TOP_OF_TARGET, NEAR_POINT(9), APART, OUT_OF_THE_WAY, NEAR(30), NEEDS(LINE_OF_FIRE)}},
    [QUERY_FORM_UP] = {"form_up", "", 32, {POSTS(POINT, 0, 6, ANY_POST)},
        {IN_REGION, NEAR_POINT(9), STANDS_OFF, APART_IF_POSSIBLE, OUT_OF_THE_WAY, NEAR(45),
         OUTLASTS_MOVES, LIKES(PROTECTION, 0.3F), LIKES(LINE_OF_FIRE, 0.4F), WITHIN(ROUTE_CLEARANCE, TARGET, 2, FLT_MAX)}},
    [QUERY_BOUND] = {"bound", "", 22, {POSTS(POINT, 0, 6, ANY_POST)},
        {IN_REGION, WITHIN(PROGRESS, TARGET, 2, FLT_MAX), NEAR_POINT(12), APART, OUT_OF_THE_WAY, NEAR(30),
         OUTLASTS_MOVES, LIKES(PROTECTION, 0.25F), LIKES(LINE_OF_FIRE, 0.2F)}},
    [QUERY_FALL_BACK] = {"fall_back", "", 22, {POSTS(POINT, 0, 5, ANY_POST)},
        {IN_REGION, WITHIN(DISTANCE, SELF, 3, FLT_MAX), WITHIN(DIRECTION, TARGET, 65, 180), NEAR_POINT(10),
         APART_IF_POSSIBLE, OUT_OF_THE_WAY, NEAR(30), OUTLASTS_MOVES, LIKES(PROTECTION, 0.25F), LIKES(LINE_OF_FIRE, 0.5F)}},
    [QUERY_OPENING] = {"opening", "", 40, {POSTS(POINT, 0, 3, ANY_POST), GRID(POINT, 0, 3)},
        {IN_REGION, TEST(PATH_LENGTH, POINT, 0, 3.5F, 2, {0.5F, 1}, {3.5F, 0.4F}), APART_IF_POSSIBLE, OUT_OF_THE_WAY,
         LIKES(PROTECTION, 0.3F), LIKES(LINE_OF_FIRE, 0.3F)}},
    [QUERY_STACK] = {"stack", "", 40, {POSTS(POINT, 0, 5, ANY_POST)},
        {IN_REGION, TEST(PATH_LENGTH, POINT, 0, 6, 2, {1, 1}, {6, 0.3F}), APART_IF_POSSIBLE, LIKES(PROTECTION, 0.05F)}},
    [QUERY_ENTER] = {"enter", "", 40, {POSTS(POINT, 0, 4, ANY_POST), GRID(POINT, 0, 4)},
        {IN_REGION, TEST(PATH_LENGTH, POINT, 0, 4, 2, {1, 1}, {4, 0.4F}), SCORES(DISTANCE, TARGET, {1, 0.1F}, {4, 1}),
         APART_IF_POSSIBLE, OUT_OF_THE_WAY, LIKES(LINE_OF_FIRE, 0.2F)}},
};
// clang-format on

const char *srt_stock_query_name(StockQuery query) {
    return STOCK[query].name;
}

const char *sortie_query_get_built_in_name(uint32_t number) {
    return number < STOCK_QUERY_COUNT ? STOCK[number].name : NULL;
}

static sortie_source expand_source(const StockSource *stock) {
    sortie_source source;
    sortie_source_init(&source);
    source.kind = stock->kind;
    source.around = stock->around;
    source.inner_radius = stock->inner_radius;
    source.radius = stock->radius;
    source.post_kinds = stock->post_kinds;
    return source;
}

static sortie_test expand_test(const StockTest *stock) {
    sortie_test test;
    sortie_test_init(&test, stock->measure);
    test.anchor = stock->anchor;
    test.least = stock->least;
    test.most = stock->most;
    test.range = stock->range > 0 ? stock->range : test.range;
    test.curve_count = stock->curve_count;
    memcpy(test.curve, stock->curve, sizeof stock->curve);
    return test;
}

static bool define(Tactics *tactics, const Stock *stock) {
    sortie_source sources[MOST_STOCK_SOURCES];
    sortie_test tests[MOST_STOCK_TESTS];
    sortie_query query;
    sortie_query_init(&query);
    memcpy(query.name, stock->name, sizeof query.name);
    memcpy(query.fallback, stock->fallback, sizeof query.fallback);
    query.cost_limit = stock->cost_limit;
    query.ray_budget = STOCK_RAY_BUDGET;
    query.sources = sources;
    query.tests = tests;
    for (; query.source_count < MOST_STOCK_SOURCES && stock->sources[query.source_count].post_kinds;
         query.source_count++)
        sources[query.source_count] = expand_source(&stock->sources[query.source_count]);
    for (; query.test_count < MOST_STOCK_TESTS && stock->tests[query.test_count].used; query.test_count++)
        tests[query.test_count] = expand_test(&stock->tests[query.test_count]);
    return srt_query_define(tactics->crowd->host, &tactics->queries, &query, NULL) == SORTIE_OK;
}

bool srt_stock_queries_define(Tactics *tactics) {
    for (const Stock *stock = STOCK; stock < STOCK + STOCK_QUERY_COUNT; stock++)
        if (!registry_get(&tactics->queries.definitions, name_hash(stock->name)) && !define(tactics, stock))
            return false;
    return true;
}
