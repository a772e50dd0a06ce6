// The grid around a companion, and the cheapest place on it, counting the way there.
//
// It is anchored at the world's origin, so its points stay put as she moves. A square whose middle is off the mesh gets
// the nearest ground, so that doors and narrow corridors have points too. One search then gives the way to them all.
#include "combat/combat.h"

#include "path/flood.h"
#include "path/walk.h"

#define NO_POINT UINT16_MAX

static const double WALKING_COST = 0.5; // for each metre
static const double STAY_WEIGHT = 6;    // staying at a point counts for as much as this many metres through it
static const double LOYALTY = 0.85, LOYALTY_MARGIN = 4; // by which the present destination's cost is lowered
static const double SAME_FLOOR = 1;                     // metres of height
static const double FIRST_STRIDE = 1.5, LOOK_AHEAD = 3, NEAR_PLAYER = 5; // metres
static const double BLIND_COST = 20; // of a way that leaves the grid, as over a ladder

typedef struct Grid {
    Prospect *prospect;
    const Terrain *terrain;
    Place start;
    int32_t west, north;
    GridPoint *points;
    uint32_t count;
    uint16_t squares[GRID_SIDE][GRID_SIDE]; // the first point of each
} Grid;

static bool has_point(const Grid *grid, int row, int column, double height) {
    for (uint16_t i = grid->squares[row][column]; i != NO_POINT; i = grid->points[i].next)
        if (fabs(grid->points[i].place.position.y - height) < SAME_FLOOR)
            return true;
    return false;
}

static void offer_square(Grid *grid, Face face, int row, int column, bool snaps) {
    Vec2 middle = {grid->west + column + 0.5, grid->north + row + 0.5};
    if (grid->count == MOST_GRID_POINTS || (!snaps && !srt_face_holds(face, middle)))
        return;
    Vec2 point = snaps ? srt_face_closest(face, middle) : middle;
    if (fabs(point.x - middle.x) > 0.5 || fabs(point.z - middle.z) > 0.5)
        return;
    Place place = {face, vec3_of(point, srt_face_height(face, point))};
    if (has_point(grid, row, column, place.position.y))
        return;
    sortie_flood_answer way = srt_flood_measure(grid->terrain->searches[0], place);
    if (way.outcome != SORTIE_COMPLETE || way.length > GRID_REACH)
        return;
    grid->points[grid->count] =
        (GridPoint){.place = place, .walk = (float)way.length, .next = grid->squares[row][column]};
    grid->squares[row][column] = (uint16_t)grid->count++;
}

static int square_of(double coordinate, int32_t first) {
    return CLAMP(floor_to_int(coordinate) - first, 0, GRID_SIDE - 1);
}

static void cover_face(Grid *grid, Face face, bool snaps) {
    sortie_bounds box = bounds_empty();
    for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++)
        box = bounds_add(box, edge_start_3d(face.tile, face_edges(face) + i));
    for (int row = square_of(box.min.z, grid->north); row <= square_of(box.max.z, grid->north); row++)
        for (int column = square_of(box.min.x, grid->west); column <= square_of(box.max.x, grid->west); column++)
            offer_square(grid, face, row, column, snaps);
}

static bool lay_grid(Grid *grid) {
    sortie_search *search = grid->terrain->searches[0];
    // Dear ground is no further off for that, but forbidden ground is out of reach.
    const Costs *costs = grid->terrain->costs;
    FloodQuery query = {.from = grid->start,
                        .filter = grid->terrain->filter,
                        .max_cost = 2 * GRID_REACH * costs_per_metre(costs, face_polygon(grid->start.face)->areas)};
    memset(grid->squares, UINT8_MAX, sizeof grid->squares);
    if (!srt_flood_cover(search, &query))
        return false;
    for (int snaps = 0; snaps < 2; snaps++)
        for (uint32_t i = 0; i < srt_flood_face_count(search); i++)
            cover_face(grid, srt_flood_face(search, i), snaps);
    return true;
}

// The search must hold the flood from the player.
static void price_points(Grid *grid, double farthest) {
    do
        for (GridPoint *point = grid->points; point < grid->points + grid->count; point++) {
            sortie_flood_answer way = srt_flood_measure(grid->terrain->searches[0], point->place);
            point->toll = (float)srt_prospect_toll(grid->prospect, point->place.position);
            point->stay =
                point->toll + (float)srt_prospect_unease(grid->prospect, point->place.position,
                                                         way.outcome == SORTIE_COMPLETE ? way.length : farthest);
            point->route = INFINITY;
        }
    while (srt_exposure_flush(&grid->prospect->exposure));
}

static bool relax(Grid *grid, Place from, uint16_t parent, uint16_t index) {
    GridPoint *point = &grid->points[index];
    double toll = parent == NO_POINT ? point->toll : (point->toll + grid->points[parent].toll) / 2;
    double route = (parent == NO_POINT ? 0 : grid->points[parent].route) +
                   vec3_distance(from.position, point->place.position) * (WALKING_COST + toll);
    if (point->is_done || route >= point->route ||
        srt_prospect_bars(grid->prospect, from.position, point->place.position) ||
        isinf(srt_walk_cost_to(grid->terrain->costs, from, point->place, NULL)))
        return true;
    point->route = (float)route;
    point->parent = parent;
    Self *self = grid->prospect->self;
    return heap_push(self->crowd->host, &self->combat->companions.open, sort_key(point->route, index));
}

static bool relax_neighbours(Grid *grid, uint16_t index) {
    Place from = grid->points[index].place;
    int row = square_of(from.position.z, grid->north), column = square_of(from.position.x, grid->west);
    for (int z = MAX(row - 1, 0); z <= MIN(row + 1, GRID_SIDE - 1); z++)
        for (int x = MAX(column - 1, 0); x <= MIN(column + 1, GRID_SIDE - 1); x++)
            for (uint16_t other = grid->squares[z][x]; other != NO_POINT; other = grid->points[other].next)
                if (!relax(grid, from, index, other))
                    return false;
    return true;
}

static bool find_routes(Grid *grid) {
    Heap *open = &grid->prospect->self->combat->companions.open;
    open->count = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (grid->points[i].walk < FIRST_STRIDE && !relax(grid, grid->start, NO_POINT, (uint16_t)i))
            return false;
    while (open->count > 0) {
        uint16_t index = (uint16_t)sort_key_index(heap_pop(open));
        if (grid->points[index].is_done)
            continue;
        grid->points[index].is_done = true;
        if (!relax_neighbours(grid, index))
            return false;
    }
    return true;
}

// Near the player, a point that the search has missed most likely lies beyond the player's body.
static double cost_of(const Grid *grid, const GridPoint *point) {
    bool is_near = vec3_distance(grid->start.position, grid->prospect->player->position) < NEAR_PLAYER;
    double route = point->is_done || is_near ? point->route : BLIND_COST + point->walk * (WALKING_COST + point->toll);
    double cost = route + STAY_WEIGHT * point->stay;
    return vec3_distance(point->place.position, grid->prospect->companion->destination) < 0.5
               ? LOYALTY * cost - LOYALTY_MARGIN
               : cost;
}

static bool choose(const Grid *grid) {
    Companion *companion = grid->prospect->companion;
    const GridPoint *best = NULL;
    double least = INFINITY;
    companion->grid_middle = grid->start.position;
    companion->rating_count = grid->count;
    for (uint32_t i = 0; i < grid->count; i++) {
        const GridPoint *point = &grid->points[i];
        Vec3 offset = vec3_subtract(point->place.position, grid->start.position);
        companion->ratings[i] = (Rating){{(float)offset.x, (float)offset.y, (float)offset.z}, point->stay};
        double cost = cost_of(grid, point);
        if (cost < least) {
            least = cost;
            best = point;
        }
    }
    if (!best)
        return false;
    companion->destination = best->place.position;
    while (best->is_done && best->parent != NO_POINT && best->walk > LOOK_AHEAD)
        best = &grid->points[best->parent];
    companion->waypoint = best->place.position;
    return true;
}

sortie_outcome srt_companion_plan(Prospect *prospect) {
    Self *self = prospect->self;
    Companion *companion = prospect->companion;
    Companions *companions = &self->combat->companions;
    Grid grid = {.prospect = prospect,
                 .terrain = crowd_terrain(self->crowd, self->agent),
                 .start = crowd_place(self->crowd, self->agent),
                 .west = floor_to_int(self->position.x) - GRID_REACH,
                 .north = floor_to_int(self->position.z) - GRID_REACH};
    Place player = srt_terrain_locate_near(grid.terrain, prospect->player->position);
    double leash = companion->is_sneaking ? companion->settings.sneaking_leash : companion->settings.leash;
    companion->rating_count = 0;
    if (!grid.start.face.tile || !player.face.tile || vec3_distance(self->position, player.position) > leash)
        return SORTIE_UNREACHABLE;
    sortie_search *search = grid.terrain->searches[0];
    bool done = ARRAY_RESERVE(self->crowd->host, companions->points, MOST_GRID_POINTS) &&
                ARRAY_RESERVE(self->crowd->host, companions->open, 4 * MOST_GRID_POINTS);
    grid.points = companions->points.items;
    done = done && lay_grid(&grid) &&
           srt_flood_cover(search, &(FloodQuery){.from = player, .max_cost = leash + 2 * GRID_REACH});
    if (done && srt_flood_measure(search, grid.start).outcome != SORTIE_COMPLETE)
        return SORTIE_UNREACHABLE;
    if (done)
        price_points(&grid, leash + 2 * GRID_REACH);
    done = done && find_routes(&grid);
    self->crowd->short_of_memory |= !done;
    if (!done || prospect->exposure.owed)
        return SORTIE_PENDING;
    return choose(&grid) ? SORTIE_COMPLETE : SORTIE_UNREACHABLE;
}
