#include "base/bits.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/simd.h"
#include "support/check.h"

static void trigonometry_agrees_with_the_c_library(void **state) {
    (void)state;
    Random random = random_make(1);
    for (int round = 0; round < 20000; round++) {
        double angle = round % 2 ? random_between(&random, -100, 100) : (round % 200 - 100) * PI / 8;
        double y = random_between(&random, -1, 1) * pow(10, round % 9 - 4);
        double x = round % 50 ? random_between(&random, -1, 1) : 0;
        assert_near(srt_sin(angle), sin(angle), 1e-13);
        assert_near(srt_cos(angle), cos(angle), 1e-13);
        assert_near(srt_atan2(y, x), atan2(y, x), 1e-14);
        assert_near(floor_to_int(angle), floor(angle), 0);
    }
    assert_true(srt_sin(0) == 0 && srt_atan2(0, 0) == 0 && srt_atan2(0, -1) == PI && floor_to_int(-3) == -3);
}

static void random_numbers_are_even_and_repeatable(void **state) {
    (void)state;
    Random random = random_make(2), twin = random_make(2);
    int counts[10] = {0};
    for (int draw = 0; draw < 100000; draw++) {
        uint32_t tenth = random_below(&random, 10);
        assert_between(random_unit(&twin) * 10, tenth, tenth + 1.001);
        counts[tenth]++;
    }
    for (int tenth = 0; tenth < 10; tenth++)
        assert_near(counts[tenth], 10000, 400);
}

static void the_lowest_bit_is_found(void **state) {
    (void)state;
    for (int bit = 0; bit < 64; bit++)
        assert_int_equal(bits_lowest((hash_mix(bit) | 1) << bit), bit);
}

// `expected` may use the variable `lane`.
#define assert_lanes(type, store, actual, expected)                                                                    \
    do {                                                                                                               \
        type stored[LANES];                                                                                            \
        store(stored, actual);                                                                                         \
        for (int lane = 0; lane < LANES; lane++)                                                                       \
            require(stored[lane] == (expected), "%s differs in lane %d", #actual, lane);                               \
    } while (0)
#define assert_floats(actual, expected) assert_lanes(float, floats_store, actual, expected)
#define assert_ints(actual, expected) assert_lanes(int32_t, ints_store, actual, expected)

static void check_floats(const float x[LANES], const float y[LANES]) {
    Floats a = floats_load(x), b = floats_load(y);
    assert_floats(floats_add(a, b), x[lane] + y[lane]);
    assert_floats(floats_subtract(a, b), x[lane] - y[lane]);
    assert_floats(floats_multiply(a, b), x[lane] * y[lane]);
    assert_floats(floats_divide(a, b), x[lane] / y[lane]);
    assert_floats(floats_sqrt(floats_absolute(a)), sqrtf(fabsf(x[lane])));
    assert_floats(floats_min(a, b), fminf(x[lane], y[lane]));
    assert_floats(floats_max(a, b), fmaxf(x[lane], y[lane]));
    assert_floats(floats_min(floats_splat(NAN), b), y[lane]);
    assert_floats(floats_select(floats_less(a, b), b, a), fmaxf(x[lane], y[lane]));
    assert_ints(floats_less_or_equal(a, b), -(x[lane] <= y[lane]));
    assert_ints(floats_equal(a, b), -(x[lane] == y[lane]));
    assert_ints(floats_truncate(a), (int32_t)x[lane]);
    float least = INFINITY, greatest = -INFINITY;
    for (int lane = 0; lane < LANES; lane++) {
        least = fminf(least, x[lane]);
        greatest = fmaxf(greatest, x[lane]);
        assert_int_equal(ints_mask(floats_less(a, b)) >> lane & 1, x[lane] < y[lane]);
    }
    assert_true(floats_least_lane(a) == least && floats_greatest_lane(a) == greatest);
}

static void check_ints(const int32_t x[LANES], const int32_t y[LANES]) {
    Ints a = ints_load(x), b = ints_load(y);
    assert_ints(ints_add(a, b), x[lane] + y[lane]);
    assert_ints(ints_subtract(a, b), x[lane] - y[lane]);
    assert_ints(ints_and(a, b), x[lane] & y[lane]);
    assert_ints(ints_and_not(a, b), x[lane] & ~y[lane]);
    assert_ints(ints_or(a, b), x[lane] | y[lane]);
    assert_ints(ints_shift_left(ints_lane_numbers(), 3), lane * 8);
    assert_ints(ints_shift_right(a, 2), floor_to_int(x[lane] / 4.0));
    assert_ints(ints_less(a, b), -(x[lane] < y[lane]));
    assert_ints(ints_equal(a, b), -(x[lane] == y[lane]));
    assert_ints(ints_min(a, b), MIN(x[lane], y[lane]));
    assert_ints(ints_max(a, b), MAX(x[lane], y[lane]));
    assert_floats(ints_to_floats(a), (float)x[lane]);
}

static void each_lane_gives_the_scalar_result(void **state) {
    (void)state;
    Random random = random_make(3);
    for (int round = 0; round < 500; round++) {
        float floats[2 * LANES];
        int32_t ints[2 * LANES];
        for (int index = 0; index < 2 * LANES; index++) {
            bool tie = index >= LANES && random_below(&random, 4) == 0;
            floats[index] = tie ? floats[index - LANES] : (float)random_between(&random, -1e5, 1e5);
            ints[index] = (int32_t)floats[index];
        }
        check_floats(floats, floats + LANES);
        check_ints(ints, ints + LANES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(random_numbers_are_even_and_repeatable),
        cmocka_unit_test(the_lowest_bit_is_found),
        cmocka_unit_test(each_lane_gives_the_scalar_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
