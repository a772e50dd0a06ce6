// The land is a height function: hills, levelled under the outpost and its roads, with the river and the chasm carved
// out. It uses arithmetic and square roots only, which every machine rounds alike. Numbers are metres on the plan.
#include "sandbox/outpost/site.h"

#include "sandbox/support.h"

#include <stdlib.h>

enum { SAMPLES = 257, BOULDER_POINTS = 14 };
static const double spacing = 0.625, west_edge = -96, north_edge = -56;

typedef enum Noise { HILLS, MOUNDS, BUMPS, MEANDER, CLIFFS, GRASS, BOULDERS } Noise;

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

// Rises evenly from 0 at `from` to 1 at `to`.
static double ramp(double from, double to, double value) {
    return fmin(1, fmax(0, (value - from) / (to - from)));
}

static double ease(double from, double to, double value) {
    double share = ramp(from, to, value);
    return share * share * (3 - 2 * share);
}

static double lattice(Noise kind, double column, double row) {
    uint64_t state = (uint64_t)kind << 48 ^ (uint64_t)(column + 4096) << 24 ^ (uint64_t)(row + 4096);
    return random_draw(&state, -1, 1);
}

// Smooth, from -1 to 1, with features about `size` apart.
static double noise(Noise kind, double x, double z, double size) {
    double column = floor(x / size), row = floor(z / size);
    double across = ease(0, 1, x / size - column), down = ease(0, 1, z / size - row);
    return mix(mix(lattice(kind, column, row), lattice(kind, column + 1, row), across),
               mix(lattice(kind, column, row + 1), lattice(kind, column + 1, row + 1), across), down);
}

static double distance_to_box(double x, double z, double half_x, double half_z) {
    return level_length((sortie_vec3){fmax(0, fabs(x) - half_x), 0, fmax(0, fabs(z) - half_z)});
}

static double distance_to_outpost(double x, double z) {
    return distance_to_box(x, z, 28, 22);
}

// One road runs west from the outpost over the bridge, and one south and then west to the ford.
static double distance_to_road(double x, double z) {
    double west = distance_to_box(x + 50, z - 7 * ease(-68, -96, x), 50, 0);
    double south = distance_to_box(x, z - 18, 0, 18);
    double to_ford = distance_to_box(x + 48, z - 36 - 12 * ease(4, -40, x), 48, 0);
    return fmin(west, fmin(south, to_ford));
}

static double hill_height(double x, double z) {
    double hills = 1.6 + 2.2 * noise(HILLS, x, z, 37) + 0.9 * noise(MOUNDS, x, z, 13);
    double bumps = 0.25 * noise(BUMPS, x, z, 3.1) * ease(1.5, 4, distance_to_road(x, z));
    double to_level = fmin(distance_to_outpost(x, z), distance_to_box(x - BRIDGE_X, z, BRIDGE_HALF_LENGTH + 2, 3));
    return (hills + bumps) * ease(0, 14, to_level);
}

static double distance_to_river(double x, double z) {
    double meander = 9 * noise(MEANDER, 0, z, 24) * ease(2, 22, fabs(z));
    return fabs(x - BRIDGE_X - meander);
}

// Under the bridge it runs between cliffs. Elsewhere its banks are gentle, and it is deep but for two fords.
static double carve_river(double x, double z, double height) {
    double ford = 1 - ease(3, 9, fmin(fabs(z - 48), fabs(z + 40)));
    double gorge = 1 - ease(20, 32, fabs(z));
    double away = distance_to_river(x, z) + 0.6 * noise(CLIFFS, x, z, 4.3), shore = 4.5 + 1.5 * ford;
    double bed = OUTPOST_WATER_LEVEL - mix(1.5, 0.2, ford) * ease(shore, 1, away);
    return mix(bed, height, ease(shore, shore + mix(13, 1.6, gorge), away));
}

// Positive to the south of the chasm's middle.
static double across_chasm(double x, double z) {
    return z - 78 - 5 * noise(MEANDER, x, 500, 30);
}

// A ledge along the north wall, entered at its west end, is the only way to the floor.
static double carve_chasm(double x, double z, double height) {
    double across = across_chasm(x, z), rough = noise(CLIFFS, x, z, 4.3);
    double bottom = -14 + 0.5 * noise(MOUNDS, x, z, 7);
    double ledge = mix(height, bottom, ramp(-20, 42, x));
    height = mix(ledge, height, ease(0, 1.6, distance_to_box(x - 12, across + 7, 34, 4) + 0.4 * rough));
    return mix(bottom, height, ease(4.5, 6.5, distance_to_box(x - 19, across, 33, 0) + 0.7 * rough));
}

static double land_height(double x, double z) {
    return carve_chasm(x, z, carve_river(x, z, hill_height(x, z)));
}

static OutpostMaterial land_material(double x, double z, const float *corner) {
    double height = (corner[0] + corner[SAMPLES + 1]) / 2.0, depth = OUTPOST_WATER_LEVEL - height;
    double rise = fmaxf(fabsf(corner[0] - corner[SAMPLES + 1]), fabsf(corner[1] - corner[SAMPLES]));
    if (depth > 0 && distance_to_river(x, z) < 8)
        return depth > 0.6 ? OUTPOST_DEEP_WATER : OUTPOST_WATER;
    if (rise > 1.2 * spacing || depth > 0)
        return OUTPOST_ROCK;
    if (distance_to_road(x, z) < 1.8)
        return OUTPOST_ROAD;
    bool lush = noise(GRASS, x, z, 15) + 0.3 * noise(GRASS, z, x, 4) > 0.45;
    return lush && distance_to_outpost(x, z) > 2 ? OUTPOST_TALL_GRASS : OUTPOST_GROUND;
}

typedef struct Samples {
    float heights[SAMPLES][SAMPLES];
    uint16_t materials[SAMPLES - 1][SAMPLES - 1];
} Samples;

static void take_samples(Samples *samples) {
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            samples->heights[row][column] =
                (float)land_height(west_edge + column * spacing, north_edge + row * spacing);
    const float *heights = (const float *)samples->heights;
    for (int row = 0; row < SAMPLES - 1; row++)
        for (int column = 0; column < SAMPLES - 1; column++)
            samples->materials[row][column] =
                (uint16_t)land_material(west_edge + (column + 0.5) * spacing, north_edge + (row + 0.5) * spacing,
                                        &heights[row * SAMPLES + column]);
}

static sortie_status add_ground(Site *site) {
    Samples *samples = malloc(sizeof *samples);
    if (!samples)
        return SANDBOX_NO_MEMORY(site->error);
    take_samples(samples);
    sortie_heightmap heightmap;
    sortie_heightmap_init(&heightmap);
    heightmap.columns = heightmap.rows = SAMPLES;
    heightmap.spacing = (float)spacing;
    heightmap.heights = (const float *)samples->heights;
    heightmap.materials = (const uint16_t *)samples->materials;
    sortie_placement placement = outpost_place(OUTPOST_GROUND, (sortie_vec3){west_edge, 0, north_edge});
    sortie_status status = sortie_geometry_add_heightmap(site->geometry, &heightmap, &placement, NULL, site->error);
    free(samples);
    return status;
}

// The hull of a wide ring of points under the ground and a narrower one above it.
static sortie_status add_boulder(Site *site, double x, double z, double radius, uint64_t *random) {
    sortie_vec3 points[BOULDER_POINTS], outward = {random_draw(random, -1, 1), 0, 1};
    for (int i = 0; i < BOULDER_POINTS; i++) {
        outward = advanced(outward, (sortie_vec3){-outward.z, 0, outward.x}, random_draw(random, 0.35, 0.65));
        outward = scaled(outward, 1 / level_length(outward));
        bool top = i % 2 == 0;
        points[i] = scaled(outward, radius * random_draw(random, 0.8, 1.1) * (top ? 0.7 : 1.15));
        points[i].y = top ? radius * random_draw(random, 0.75, 0.9) : -0.3 - radius / 2;
    }
    sortie_placement placement = outpost_place(OUTPOST_ROCK, (sortie_vec3){x, land_height(x, z), z});
    return sortie_geometry_add_convex(site->geometry, points, BOULDER_POINTS, &placement, NULL, site->error);
}

static bool boulder_fits(double x, double z, double radius) {
    double across = across_chasm(x, z);
    bool on_chasm_walls = x > -28 && across > -15 && across < 9 && (fabs(across) > 2.5 || x < -12 || x > 36);
    return distance_to_road(x, z) > radius + 2.5 && distance_to_outpost(x, z) > radius + 2 &&
           distance_to_river(x, z) > radius + 7 && !on_chasm_walls;
}

typedef struct BoulderField {
    double x, z, half_width;
    int attempts;
} BoulderField;

static const BoulderField boulder_fields[] = {
    {-78, -26, 15, 60}, {26, 44, 18, 80}, {46, -34, 15, 55}, {-76, 76, 16, 50}, {-24, 36, 12, 24}, {-16, 24, 77, 170},
};

void outpost_add_land(Site *site) {
    site->status = add_ground(site);
    uint64_t random = BOULDERS;
    for (size_t i = 0; i < COUNT_OF(boulder_fields); i++) {
        const BoulderField *field = &boulder_fields[i];
        for (int attempt = 0; attempt < field->attempts && site->status == SORTIE_OK; attempt++) {
            double x = field->x + field->half_width * random_draw(&random, -1, 1);
            double z = field->z + field->half_width * random_draw(&random, -1, 1);
            double bulk = random_draw(&random, 0, 1), radius = 0.5 + 1.9 * bulk * bulk;
            if (boulder_fits(x, z, radius))
                site->status = add_boulder(site, x, z, radius, &random);
        }
    }
}
