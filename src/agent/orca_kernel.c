#include "agent/orca.h"

#include "base/bits.h"

static const float TINY = 1e-6F;
static const float SLACK = 1e-4F;        // metres a second by which a limit may be missed
static const float PARTING_TIME = 0.25F; // seconds in which bodies that overlap are to come apart
static const float SHARED_HEIGHT = 0.1F; // bodies that share less of their height than this pass over each other
enum { EASING_ROUNDS = 4 };

typedef struct Gathering {
    const BodyGrid *grid;
    const Body *bodies;
    uint32_t slot;
    float range;
    float gaps[LANES];
    Neighbours *found;
} Gathering;

static void consider(Gathering *gathering, uint32_t slot) {
    const Body *own = &gathering->bodies[gathering->slot], *other = &gathering->bodies[slot];
    float shared = MIN(own->y + own->height, other->y + other->height) - MAX(own->y, other->y);
    if (slot == gathering->slot || shared < SHARED_HEIGHT * MIN(own->height, other->height))
        return;
    float x = (float)(other->position.x - own->position.x), z = (float)(other->position.z - own->position.z);
    float gap = sqrtf(x * x + z * z) - own->radius - other->radius;
    if (gap > gathering->range)
        return;
    Neighbours *found = gathering->found;
    uint32_t lane = found->count;
    if (lane < LANES) {
        found->count++;
    } else {
        for (lane = 0; gathering->gaps[lane] != gathering->range; lane++) {
        }
    }
    found->slots[lane] = slot;
    found->x[lane] = x;
    found->z[lane] = z;
    gathering->gaps[lane] = gap;
    if (found->count == LANES)
        gathering->range = floats_greatest_lane(floats_load(gathering->gaps));
}

static inline void scan_cells(Gathering *gathering, uint32_t first_cell, uint32_t last_cell) {
    const BodyGrid *grid = gathering->grid;
    const Body *own = &gathering->bodies[gathering->slot];
    Ints own_x = ints_splat((int32_t)(own->position.x * GRID_UNITS));
    Ints own_z = ints_splat((int32_t)(own->position.z * GRID_UNITS));
    uint32_t end = grid->starts.items[last_cell + 1];
    for (uint32_t first = grid->starts.items[first_cell]; first < end; first += LANES) {
        float reach = (gathering->range + own->radius + grid->widest) * (float)GRID_UNITS + 3; // for the rounding
        Floats x = ints_to_floats(ints_subtract(ints_load(grid->x.items + first), own_x));
        Floats z = ints_to_floats(ints_subtract(ints_load(grid->z.items + first), own_z));
        Ints near = floats_less(floats_add(floats_multiply(x, x), floats_multiply(z, z)), floats_splat(reach * reach));
        Ints real = ints_less(ints_lane_numbers(), ints_splat((int32_t)(end - first)));
        for (unsigned lanes = ints_mask(ints_and(near, real)); lanes; lanes &= lanes - 1)
            consider(gathering, grid->slots.items[first + (uint32_t)bits_lowest(lanes)]);
    }
}

void KERNEL(srt_orca_gather)(const BodyGrid *grid, const Body *bodies, uint32_t slot, float range,
                             Neighbours *neighbours) {
    *neighbours = (Neighbours){0};
    Gathering gathering = {.grid = grid, .bodies = bodies, .slot = slot, .range = range, .found = neighbours};
    uint32_t row = UINT32_C(1) << grid->row_shift, own = grid->cells.items[slot];
    const uint32_t middles[] = {own, own - row, own + row};
    for (size_t i = 0; i < COUNT_OF(middles); i++) {
        uint32_t first = (middles[i] - 1) & grid->mask, last = (middles[i] + 1) & grid->mask;
        if (first > last) {
            scan_cells(&gathering, first, grid->mask);
            first = 0;
        }
        scan_cells(&gathering, first, last);
    }
}

// Eight vectors seen from above.
typedef struct Vectors {
    Floats x, z;
} Vectors;

SIMD_INLINE Vectors vectors_splat(Velocity a) {
    return (Vectors){floats_splat(a.x), floats_splat(a.z)};
}

SIMD_INLINE Vectors vectors_load(const float *x, const float *z) {
    return (Vectors){floats_load(x), floats_load(z)};
}

SIMD_INLINE Vectors vectors_subtract(Vectors a, Vectors b) {
    return (Vectors){floats_subtract(a.x, b.x), floats_subtract(a.z, b.z)};
}

SIMD_INLINE Vectors vectors_scale(Vectors a, Floats factor) {
    return (Vectors){floats_multiply(a.x, factor), floats_multiply(a.z, factor)};
}

SIMD_INLINE Vectors vectors_select(Ints mask, Vectors a, Vectors b) {
    return (Vectors){floats_select(mask, a.x, b.x), floats_select(mask, a.z, b.z)};
}

SIMD_INLINE Floats vectors_dot(Vectors a, Vectors b) {
    return floats_add(floats_multiply(a.x, b.x), floats_multiply(a.z, b.z));
}

SIMD_INLINE Floats negated(Floats a) {
    return floats_subtract(floats_splat(0), a);
}

SIMD_INLINE Vectors vectors_left(Vectors a) {
    return (Vectors){a.z, negated(a.x)};
}

SIMD_INLINE Floats length_of(Floats squared) {
    return floats_sqrt(floats_max(squared, floats_splat(TINY * TINY)));
}

// Stores a group of limits, and returns the lanes that `wanted` breaks.
SIMD_INLINE unsigned store_limits(Limits *limits, int first, Ints real, Vectors normal, Floats least, Velocity wanted) {
    least = floats_select(real, least, floats_splat(NO_LIMIT));
    floats_store(limits->x + first, normal.x);
    floats_store(limits->z + first, normal.z);
    floats_store(limits->least + first, least);
    return ints_mask(floats_less(vectors_dot(normal, vectors_splat(wanted)), least));
}

// The velocities that collide form a cone, rounded off at the horizon. The limit touches it at the point nearest to the
// present relative velocity: on the round end, or on the leg of the side on which the two would now pass.
bool KERNEL(srt_orca_limit)(const Neighbours *neighbours, Velocity own, Velocity wanted, float seconds,
                            Limits *limits) {
    const Floats zero = floats_splat(0), one = floats_splat(1);
    Ints real = ints_less(ints_lane_numbers(), ints_splat((int32_t)neighbours->count));
    Vectors offset = vectors_load(neighbours->x, neighbours->z);
    Vectors closing =
        vectors_subtract(vectors_splat(own), vectors_load(neighbours->velocity_x, neighbours->velocity_z));
    Floats keep = floats_load(neighbours->distance), share = floats_load(neighbours->share);
    Floats apart = length_of(vectors_dot(offset, offset)), gap = floats_subtract(apart, keep);
    Floats per_metre = floats_divide(one, apart);
    Vectors toward = vectors_scale(offset, per_metre), away = {negated(toward.x), negated(toward.z)};
    Ints overlapping = floats_less_or_equal(gap, zero);

    Floats horizon = floats_load(neighbours->horizon);
    Ints foreseen = floats_less(zero, horizon);
    Floats rate = floats_divide(one, floats_select(foreseen, horizon, one));
    Vectors from_end = vectors_subtract(closing, vectors_scale(offset, rate));
    Floats from_end_length = length_of(vectors_dot(from_end, from_end));
    Vectors end_normal = vectors_scale(from_end, floats_divide(one, from_end_length));
    Floats end_change = floats_subtract(floats_multiply(keep, rate), from_end_length);

    Floats sine = floats_min(floats_multiply(keep, per_metre), one);
    Floats cosine = length_of(floats_subtract(one, floats_multiply(sine, sine)));
    Vectors left = vectors_left(toward);
    cosine = floats_select(floats_less(zero, vectors_dot(left, closing)), cosine, negated(cosine));
    Vectors leg_normal = vectors_subtract(vectors_scale(left, cosine), vectors_scale(toward, sine));

    Ints on_end = floats_less(sine, vectors_dot(end_normal, away));
    Vectors normal = vectors_select(overlapping, away, vectors_select(on_end, end_normal, leg_normal));
    Floats parting = floats_multiply(gap, floats_splat(-1 / MAX(PARTING_TIME, seconds)));
    Floats change = floats_subtract(floats_select(overlapping, parting, zero), vectors_dot(closing, normal));
    change = floats_select(ints_and_not(on_end, overlapping), end_change, change);
    Floats least = floats_add(vectors_dot(vectors_splat(own), normal), floats_multiply(share, change));
    // Bodies in a heap have no gap left to save, and their limits would only contradict each other.
    Ints heaped = ints_and(real, floats_less(floats_add(apart, apart), keep));
    real = ints_and_not(real, heaped);
    unsigned broken =
        ints_mask(heaped) | store_limits(limits, RECIPROCAL_LIMITS, ints_and(real, foreseen), normal, least, wanted);

    Floats cushion = floats_subtract(apart, floats_load(neighbours->least));
    Floats approach = floats_multiply(floats_max(cushion, zero), floats_splat(-0.5F / seconds));
    broken |= store_limits(limits, CONTACT_LIMITS, real, away, approach, wanted);
    store_limits(limits, WALL_LIMITS, ints_splat(0), (Vectors){zero, zero}, zero, wanted);
    return broken != 0;
}

// A linear program that takes in one limit at a time, the worst broken first.
typedef struct Program {
    const Limits *limits;
    float least[LIMIT_COUNT]; // after easing
    int32_t taken[LIMIT_COUNT];
    Velocity wanted;
    float speed;
} Program;

// -1 if the velocity obeys all that are not yet taken.
static int worst_limit(const Program *program, Velocity velocity) {
    Floats missed[LIMIT_COUNT / LANES], most = floats_splat(0);
    for (int first = 0; first < LIMIT_COUNT; first += LANES) {
        Vectors normal = vectors_load(program->limits->x + first, program->limits->z + first);
        Floats by = floats_subtract(floats_load(program->least + first), vectors_dot(normal, vectors_splat(velocity)));
        missed[first / LANES] = floats_select(ints_load(program->taken + first), floats_splat(0), by);
        most = floats_max(most, missed[first / LANES]);
    }
    if (!ints_mask(floats_less(floats_splat(SLACK), most)))
        return -1;
    most = floats_splat(floats_greatest_lane(most));
    unsigned lanes = 0;
    for (int first = 0; first < LIMIT_COUNT; first += LANES)
        lanes |= ints_mask(floats_equal(missed[first / LANES], most)) << first;
    return bits_lowest(lanes);
}

// Narrows the stretch of a line, through `base` along `along`, to what the limits taken so far allow.
static void clip_line(const Program *program, Velocity base, Velocity along, float *from, float *to) {
    Floats low = floats_splat(*from), high = floats_splat(*to);
    for (int first = 0; first < LIMIT_COUNT; first += LANES) {
        Ints taken = ints_load(program->taken + first);
        if (!ints_mask(taken))
            continue;
        Vectors normal = vectors_load(program->limits->x + first, program->limits->z + first);
        Floats slope = vectors_dot(normal, vectors_splat(along));
        slope = floats_select(floats_less(floats_absolute(slope), floats_splat(TINY)), floats_splat(TINY), slope);
        Floats lack = floats_subtract(floats_load(program->least + first), vectors_dot(normal, vectors_splat(base)));
        Floats meeting = floats_divide(floats_subtract(lack, floats_splat(SLACK / 2)), slope);
        Ints rising = floats_less(floats_splat(0), slope);
        low = floats_select(ints_and(taken, rising), floats_max(low, meeting), low);
        high = floats_select(ints_and_not(taken, rising), floats_min(high, meeting), high);
    }
    *from = floats_greatest_lane(low);
    *to = floats_least_lane(high);
}

static bool best_on_limit(const Program *program, int limit, bool first, Velocity *best) {
    Velocity normal = {program->limits->x[limit], program->limits->z[limit]}, along = {normal.z, -normal.x};
    float least = program->least[limit], spare = program->speed * program->speed - least * least;
    if (spare < 0)
        return false;
    Velocity base = {normal.x * least, normal.z * least};
    float to = sqrtf(spare), from = -to;
    if (!first)
        clip_line(program, base, along, &from, &to);
    if (from > to)
        return false;
    float at = CLAMP(program->wanted.x * along.x + program->wanted.z * along.z, from, to);
    *best = (Velocity){base.x + along.x * at, base.z + along.z * at};
    return true;
}

// Leaves `best` alone if the limits, eased by `ease`, cannot all hold.
static bool solve_eased(Program *program, float ease, Velocity *best) {
    memcpy(program->least, program->limits->least, sizeof program->least);
    floats_store(program->least, floats_subtract(floats_load(program->least), floats_splat(ease)));
    memset(program->taken, 0, sizeof program->taken);
    Velocity velocity = program->wanted;
    bool first = true;
    for (int limit = worst_limit(program, velocity); limit >= 0; limit = worst_limit(program, velocity)) {
        if (!best_on_limit(program, limit, first, &velocity))
            return false;
        program->taken[limit] = -1;
        first = false;
    }
    *best = velocity;
    return true;
}

Velocity KERNEL(srt_orca_solve)(const Limits *limits, Velocity wanted, float speed) {
    Program program;
    program.limits = limits;
    program.wanted = wanted;
    program.speed = speed;
    Velocity best = {0, 0};
    if (solve_eased(&program, 0, &best))
        return best;
    float too_little = 0, enough = floats_greatest_lane(floats_load(limits->least)); // lets it stand still
    for (int round = 0; round < EASING_ROUNDS; round++) {
        float ease = (too_little + enough) / 2;
        if (solve_eased(&program, ease, &best))
            enough = ease;
        else
            too_little = ease;
    }
    return best;
}
