// The outpost and the bridge, as tables of upright solids. The yard is at height 0. Numbers are metres on the plan.
#include "sandbox/outpost/site.h"

#include "sandbox/support.h"

enum { MAX_OPENINGS = 7 };
static const double riser = 0.2, barrel_radius = 0.4, barrel_height = 1.1;

typedef struct Block {
    double west, north, east, south, bottom, top;
    OutpostMaterial material;
} Block;

// `middle` is an X or a Z, whichever the wall runs along.
typedef struct Opening {
    double middle, width, bottom, top;
} Opening;

// clang-format off
#define DOOR(middle) {middle, 1.6, 0, 2.3}
#define WINDOW(middle) {middle, 1.6, 1, 2.3}
#define GATE(middle) {middle, 4.4, 0, 3.6}
#define BREACH(middle) {middle, 3, 1, 3.6}
// clang-format on

typedef struct Wall {
    Block block;
    Opening openings[MAX_OPENINGS]; // in order, ended by one of no width
} Wall;

static const Wall walls[] = {
    // The perimeter.
    {{-26, -20, 26, -19.2, 0, 3.6, OUTPOST_STONE}, {BREACH(6)}},
    {{-26, 19.2, 26, 20, 0, 3.6, OUTPOST_STONE}, {GATE(0)}},
    {{-26, -19.2, -25.2, 19.2, 0, 3.6, OUTPOST_STONE}, {GATE(0)}},
    {{25.2, -19.2, 26, 19.2, 0, 3.6, OUTPOST_STONE}, {DOOR(2)}},
    // The barracks: three rooms in a row.
    {{-21, -16, -1, -15.6, 0, 3, OUTPOST_STONE}, {WINDOW(-17.5), WINDOW(-11), WINDOW(-4.5)}},
    {{-21, -8.4, -1, -8, 0, 3, OUTPOST_STONE}, {WINDOW(-18), DOOR(-12.5), WINDOW(-9.5), DOOR(-4.5)}},
    {{-21, -15.6, -20.6, -8.4, 0, 3, OUTPOST_STONE}, {{0, 0, 0, 0}}},
    {{-14.6, -15.6, -14.2, -8.4, 0, 3, OUTPOST_STONE}, {DOOR(-13.5)}},
    {{-7.8, -15.6, -7.4, -8.4, 0, 3, OUTPOST_STONE}, {DOOR(-10.5)}},
    {{-1.4, -15.6, -1, -8.4, 0, 3, OUTPOST_STONE}, {WINDOW(-12)}},
    // The store: two rooms, under a roof that no stairs reach.
    {{2, -16, 13, -15.6, 0, 3, OUTPOST_STONE}, {WINDOW(10)}},
    {{2, -8.4, 13, -8, 0, 3, OUTPOST_STONE}, {DOOR(5), WINDOW(10)}},
    {{2, -15.6, 2.4, -8.4, 0, 3, OUTPOST_STONE}, {WINDOW(-12)}},
    {{7.4, -15.6, 7.8, -8.4, 0, 3, OUTPOST_STONE}, {DOOR(-12)}},
    {{12.6, -15.6, 13, -8.4, 0, 3, OUTPOST_STONE}, {DOOR(-11)}},
    // The hall: one room with a door on two sides.
    {{9, 7, 21, 7.4, 0, 3, OUTPOST_STONE}, {WINDOW(12), DOOR(17.5)}},
    {{9, 14.6, 21, 15, 0, 3, OUTPOST_STONE}, {WINDOW(12), WINDOW(18)}},
    {{9, 7.4, 9.4, 14.6, 0, 3, OUTPOST_STONE}, {DOOR(11)}},
    {{20.6, 7.4, 21, 14.6, 0, 3, OUTPOST_STONE}, {WINDOW(11)}},
};

static const Block blocks[] = {
    // Roofs, and the barracks' landing and parapets.
    {-21, -16, -1, -8, 3, 3.2, OUTPOST_WOOD},
    {2, -16, 13, -8, 3, 3.2, OUTPOST_WOOD},
    {9, 7, 21, 15, 3, 3.2, OUTPOST_WOOD},
    {-23.2, -16, -21, -13.6, 0, 3.2, OUTPOST_STONE},
    {-21, -16, -1, -15.7, 3.2, 4.2, OUTPOST_STONE},
    {-21, -8.3, -1, -8, 3.2, 4.2, OUTPOST_STONE},
    // The tower, its landings and its parapets.
    {19, -16.8, 25.2, -11, 0, 7.2, OUTPOST_STONE},
    {16.8, -11, 19, -8.8, 0, 3.6, OUTPOST_STONE},
    {16.8, -19.2, 25.2, -16.8, 0, 7.2, OUTPOST_STONE},
    {16.8, -19.2, 25.2, -18.9, 7.2, 8.2, OUTPOST_STONE},
    {24.9, -18.9, 25.2, -11.3, 7.2, 8.2, OUTPOST_STONE},
    {19, -11.3, 25.2, -11, 7.2, 8.2, OUTPOST_STONE},
    {19, -16.4, 19.3, -11.3, 7.2, 8.2, OUTPOST_STONE},
    // The walk behind the south wall, from which one can fire over it.
    {-25.2, 16.8, -10, 19.2, 0, 2.6, OUTPOST_WOOD},
    // Low cover.
    {-19, -3.6, -18.4, -0.6, 0, 1.1, OUTPOST_SANDBAG},
    {-15, 2.5, -14.4, 6.5, 0, 1.1, OUTPOST_SANDBAG},
    {-6, 12, -2.5, 12.6, 0, 1.1, OUTPOST_SANDBAG},
    {2.5, 13.5, 6, 14.1, 0, 1.1, OUTPOST_SANDBAG},
    {6, -2.5, 10, -1.9, 0, 1.1, OUTPOST_SANDBAG},
    {-34, -7, -33.4, -3, -0.5, 1.1, OUTPOST_SANDBAG},
    {-34, 3, -33.4, 7, -0.5, 1.1, OUTPOST_SANDBAG},
    {-9, -4.5, -7.8, -3.3, 0, 1.1, OUTPOST_WOOD},
    {-19.6, 9, -18.4, 10.2, 0, 1.1, OUTPOST_WOOD},
    {16, 0, 17.2, 1.2, 0, 1.1, OUTPOST_WOOD},
    {13.5, 10.4, 16.5, 11.6, 0, 0.9, OUTPOST_WOOD},
    // High cover.
    {-22, 8, -19.6, 10.4, 0, 2.2, OUTPOST_WOOD},
    {-11.5, 7, -9, 12, 0, 2.4, OUTPOST_WOOD},
    {13.6, -1, 16, 1.4, 0, 2.2, OUTPOST_WOOD},
    // The bridge and its rails.
    {BRIDGE_X - BRIDGE_HALF_LENGTH, -2.2, BRIDGE_X + BRIDGE_HALF_LENGTH, 2.2, -0.3, 0.1, OUTPOST_WOOD},
    {BRIDGE_X - BRIDGE_HALF_LENGTH, -2.2, BRIDGE_X + BRIDGE_HALF_LENGTH, -2, 0.1, 1.1, OUTPOST_WOOD},
    {BRIDGE_X - BRIDGE_HALF_LENGTH, 2, BRIDGE_X + BRIDGE_HALF_LENGTH, 2.2, 0.1, 1.1, OUTPOST_WOOD},
};

typedef enum Uphill { NORTHWARD, WESTWARD } Uphill;

// The block's bottom and top are the floors that the stairs join.
typedef struct Stairs {
    Block block;
    Uphill uphill;
} Stairs;

static const Stairs flights[] = {
    {{-23.2, -13.6, -21, -8, 0, 3.2, OUTPOST_STONE}, NORTHWARD},
    {{16.8, -8.8, 19, -3, 0, 3.6, OUTPOST_STONE}, NORTHWARD},
    {{16.8, -16.8, 19, -11, 3.6, 7.2, OUTPOST_STONE}, NORTHWARD},
    {{-10, 16.8, -5.4, 19.2, 0, 2.6, OUTPOST_WOOD}, WESTWARD},
};

static const sortie_vec3 barrels[] = {
    {-2.6, 0, -14.6}, {3.4, 0, -14.6}, {4.3, 0, -14.8}, {22.6, 0, 17.6}, {23.5, 0, 17}, {-8.2, 0, 8}, {11, 0, -2.2},
};

static void add_block(Site *site, Block block) {
    sortie_vec3 size = {block.east - block.west, block.top - block.bottom, block.south - block.north};
    if (site->status != SORTIE_OK || size.y <= 0)
        return;
    sortie_vec3 corner = {block.west, block.bottom, block.north};
    sortie_placement placement = outpost_place(block.material, advanced(corner, size, 0.5));
    site->status = sortie_geometry_add_box(site->geometry, size, &placement, NULL, site->error);
}

static void add_wall(Site *site, const Wall *wall) {
    Block piece = wall->block;
    bool eastward = piece.east - piece.west > piece.south - piece.north;
    double *start = eastward ? &piece.west : &piece.north, *end = eastward ? &piece.east : &piece.south;
    double wall_end = *end;
    for (const Opening *opening = wall->openings; opening->width > 0; opening++) {
        *end = opening->middle - opening->width / 2;
        add_block(site, piece);
        *start = *end;
        *end += opening->width;
        Block sill = piece, lintel = piece;
        sill.top = opening->bottom;
        lintel.bottom = opening->top;
        add_block(site, sill);
        add_block(site, lintel);
        *start = *end;
    }
    *end = wall_end;
    add_block(site, piece);
}

static void add_stairs(Site *site, const Stairs *stairs) {
    Block step = stairs->block;
    double *front = stairs->uphill == NORTHWARD ? &step.south : &step.east;
    double *back = stairs->uphill == NORTHWARD ? &step.north : &step.west;
    int count = (int)round((step.top - step.bottom) / riser);
    double foot = *front, tread = (*back - *front) / count;
    step.bottom = 0;
    for (int i = 0; i < count; i++) {
        *front = foot + i * tread;
        *back = foot + (i + 1) * tread;
        step.top = stairs->block.bottom + (i + 1) * riser;
        add_block(site, step);
    }
}

void outpost_add_buildings(Site *site) {
    for (size_t i = 0; i < COUNT_OF(walls); i++)
        add_wall(site, &walls[i]);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        add_block(site, blocks[i]);
    for (size_t i = 0; i < COUNT_OF(flights); i++)
        add_stairs(site, &flights[i]);
    for (size_t i = 0; i < COUNT_OF(barrels) && site->status == SORTIE_OK; i++) {
        sortie_placement placement = outpost_place(OUTPOST_WOOD, barrels[i]);
        placement.position.y += barrel_height / 2;
        site->status =
            sortie_geometry_add_cylinder(site->geometry, barrel_radius, barrel_height, &placement, NULL, site->error);
    }
}
