// Exploring. The agent charts the pieces of tiles that it has seen, and which of their sides face tiles that it has
// not. It goes to the open side that promises most, and keeps to that choice until it has seen past it. A side never
// opens again, so no dead end is tried twice.
#include "agent/travel/stages.h"

static const double DOUBT = 1.5;             // what a metre of unseen ground is expected to cost
static const double BEYOND = 1;              // metres past an open side, at which it aims
static const double NEARNESS = 1e3;          // what each metre from the aim costs one who has given up
enum { SURVEY_TILES = 3 };                   // charted on each side of the agent's own
static const double NODES_FOR_EACH_FACE = 4; // of a search, that take as long as charting it

static bool is_in_sight(const Bearing *bearing, const Tile *tile) {
    const Tile *own = bearing->from.face.tile;
    return fabs((double)tile->x - own->x) <= SURVEY_TILES && fabs((double)tile->z - own->z) <= SURVEY_TILES;
}

static uint8_t unseen_sides(const sortie_map *map, const Tile *tile) {
    uint8_t sides = 0;
    for (Side side = SIDE_WEST; side < SIDE_COUNT; side++)
        if (!tile->neighbours[side] && srt_map_lacks(map, tile->x + side_step_x(side), tile->z + side_step_z(side)))
            sides |= (uint8_t)(1U << side);
    return sides;
}

// Links into the polygon count too, since they may be the only way to the aim.
static void survey_face(Chart *chart, Face face) {
    srt_chart_connect(chart, face);
    for (uint32_t i = 0; face_polygon(face)->has_links && i < face.tile->entries.count; i++) {
        const Crossing *crossing = &face.tile->entries.items[i];
        if (crossing->to_polygon == face.index)
            srt_chart_piece(chart, (Face){crossing->from_tile, crossing->from_polygon});
    }
    uint32_t waypoint = srt_chart_piece(chart, face);
    if (waypoint != NO_SLOT)
        graph_waypoint(chart->graph, waypoint)->piece.open_sides &= unseen_sides(chart->map, face.tile);
}

uint32_t srt_explore_survey(const Bearing *bearing, Place aim) {
    Crowd *crowd = bearing->crowd;
    Journey *journey = bearing->journey;
    Chart *chart = &crowd->trips->chart;
    if (!journey->chart && sortie_graph_create(crowd->host, &journey->chart, NULL) != SORTIE_OK) {
        crowd->short_of_memory = true;
        return NO_SLOT;
    }
    srt_chart_begin(chart, crowd->host, bearing->terrain->map, bearing->terrain->costs, journey->chart);
    uint32_t own = srt_chart_piece(chart, bearing->from.face);
    if (aim.face.tile)
        journey->quest.holder = graph_waypoint_id(journey->chart, srt_chart_piece(chart, aim.face));
    for (uint32_t i = 0; i < chart->faces.count && !chart->short_of_memory; i++)
        if (is_in_sight(bearing, chart->faces.items[i].tile))
            survey_face(chart, chart->faces.items[i]);
    crowd->search_debt += NODES_FOR_EACH_FACE * chart->faces.count;
    crowd->short_of_memory |= chart->short_of_memory;
    return chart->short_of_memory ? NO_SLOT : own;
}

bool srt_explore_has_frontier(const Journey *journey) {
    const Waypoint *waypoint = journey->chart ? pool_get(&journey->chart->waypoints, journey->quest.frontier.id) : NULL;
    return waypoint && waypoint->piece.open_sides >> journey->quest.frontier_side & 1;
}

typedef struct Opening {
    Vec3 position; // in the unseen tile
    double cost;   // from the waypoint, through there, to the aim
    Side side;
} Opening;

static void try_side(const Waypoint *waypoint, Side side, double tile_size, Vec3 aim, Opening *best) {
    Vec3 own = waypoint->settings.position;
    Vec2 origin = {floor(own.x / tile_size) * tile_size, floor(own.z / tile_size) * tile_size};
    double cell = tile_size / PIECE_CELLS, out = cell / 2 + BEYOND;
    int border = side == SIDE_WEST || side == SIDE_NORTH ? 0 : PIECE_CELLS - 1;
    for (int along = 0; along < PIECE_CELLS; along++) {
        int column = side_step_x(side) ? border : along, row = side_step_x(side) ? along : border;
        Vec3 position = {origin.x + cell * column + cell / 2 + out * side_step_x(side), own.y,
                         origin.z + cell * row + cell / 2 + out * side_step_z(side)};
        double cost = vec3_distance(own, position) + DOUBT * vec3_distance(position, aim);
        if (waypoint->piece.cells >> (row * PIECE_CELLS + column) & 1 && cost < best->cost)
            *best = (Opening){position, cost, side};
    }
}

// Its cost is infinite if the piece has no open side.
static Opening find_opening(const Bearing *bearing, uint32_t slot, Vec3 toward) {
    const Waypoint *waypoint = graph_waypoint(bearing->journey->chart, slot);
    Opening best = {.cost = INFINITY};
    for (Side side = SIDE_WEST; waypoint && side < SIDE_COUNT; side++)
        if (waypoint->piece.open_sides >> side & 1)
            try_side(waypoint, side, bearing->terrain->map->tile_size, toward, &best);
    return best;
}

static void add_access(Crowd *crowd, bool is_end, uint32_t waypoint, double cost) {
    if (cost < INFINITY)
        srt_trip_add_access(crowd, is_end,
                            (Access){srt_spot_at_waypoint(crowd->trips->itinerary.graph, waypoint), cost});
}

static void add_openings(const Bearing *bearing, bool as_ends, Vec3 toward) {
    for (uint32_t slot = 0; slot < pool_slot_count(&bearing->journey->chart->waypoints); slot++)
        add_access(bearing->crowd, as_ends, slot, find_opening(bearing, slot, toward).cost);
}

// These three leave their way in the itinerary.
static bool find_way_to_holder(const Bearing *bearing, const Trip *trip, uint32_t own) {
    if (own == NO_SLOT)
        add_openings(bearing, false, bearing->from.position);
    else
        add_access(bearing->crowd, false, own, 0);
    add_access(bearing->crowd, true, pool_slot_of(bearing->journey->quest.holder.id), 0);
    return srt_trip_find(trip);
}

static bool find_way_to_opening(const Bearing *bearing, const Trip *trip, uint32_t own, Vec3 toward) {
    add_access(bearing->crowd, false, own, 0);
    add_openings(bearing, true, toward);
    return srt_trip_find(trip);
}

static bool find_way_to_nearest(const Bearing *bearing, const Trip *trip, uint32_t own) {
    const sortie_graph *chart = bearing->journey->chart;
    double tile_size = bearing->terrain->map->tile_size;
    add_access(bearing->crowd, false, own, 0);
    for (uint32_t slot = 0; slot < pool_slot_count(&chart->waypoints); slot++)
        if (graph_waypoint(chart, slot))
            add_access(bearing->crowd, true, slot,
                       NEARNESS * srt_piece_distance(graph_waypoint(chart, slot), tile_size, trip->to.position));
    return srt_trip_find(trip);
}

// Once the aim's own ground has been seen, the way to it must come in by one of that ground's open sides, so the agent
// steers by the best of those. With none, the aim is walled in. `opening` is set only if the way leads to one.
static bool choose_way(const Bearing *bearing, uint32_t own, Opening *opening) {
    Journey *journey = bearing->journey;
    Quest *quest = &journey->quest;
    const Itinerary *itinerary = &bearing->crowd->trips->itinerary;
    Trip trip = {
        bearing->crowd, bearing->terrain, bearing->from, {.position = quest->aim}, .closed = &journey->closed_links};
    bool hopeful = quest->exploring == EXPLORING_FRONTIER;
    Vec3 toward = quest->aim;
    srt_trip_begin(&trip, journey->chart);
    if (pool_get(&journey->chart->waypoints, quest->holder.id)) {
        if (find_way_to_holder(bearing, &trip, own))
            return true;
        hopeful = hopeful && find_way_to_holder(bearing, &trip, NO_SLOT);
        if (hopeful)
            toward = find_opening(bearing, itinerary->spots.items[0].waypoint, bearing->from.position).position;
    }
    if (hopeful && find_way_to_opening(bearing, &trip, own, toward)) {
        *opening = find_opening(bearing, itinerary->spots.items[itinerary->spots.count - 1].waypoint, toward);
        return true;
    }
    if (bearing->crowd->short_of_memory)
        return false;
    quest->exploring = EXPLORING_RETURNING;
    return find_way_to_nearest(bearing, &trip, own);
}

bool srt_explore_plan(const Bearing *bearing, uint32_t own) {
    Crowd *crowd = bearing->crowd;
    Journey *journey = bearing->journey;
    const Itinerary *itinerary = &crowd->trips->itinerary;
    Opening opening = {.side = SIDE_INSIDE};
    journey->quest.frontier = (sortie_waypoint){0};
    if (!choose_way(bearing, own, &opening) || !srt_trip_take(crowd, &journey->chain))
        return false;
    if (opening.side == SIDE_INSIDE)
        return true;
    journey->quest.frontier =
        graph_waypoint_id(journey->chart, itinerary->spots.items[itinerary->spots.count - 1].waypoint);
    journey->quest.frontier_side = (uint8_t)opening.side;
    crowd->short_of_memory |= !srt_way_append(crowd->host, &journey->chain, (Milestone){.position = opening.position});
    return true;
}
