#include "path/climb.h"

#include "base/simd.h"
#include "path/filter.h"

enum { ROWS_PER_NODE = 8 }; // sweeping this many rows takes about as long as one node of a plain search

enum { LINE_FLOATS = 16, FETCHED_FLOATS = 128 }; // how much of the next cell is asked for ahead

// A node of a cell on a ladder.
typedef struct Hold {
    uint32_t rung, node;
} Hold;

static uint32_t padded(uint32_t count) {
    return (count + LANES - 1) / LANES * LANES;
}

static void fill_with_infinity(float *costs, uint32_t count) {
    for (uint32_t i = 0; i < count; i += LANES)
        floats_store(costs + i, floats_splat(INFINITY));
}

static bool lay_ladder(const sortie_host *host, const Overlay *overlay, Climb *climb, Ladder *ladder, Face face) {
    const Cell *cell = tile_cells_patch(overlay->tiles.items[face.tile->slot], face.index);
    uint32_t count = climb->room.count + padded(cell->node_count), rows = 0;
    ladder->first_seed = climb->room.count;
    ladder->rungs.count = 0;
    for (; cell && cell->built; cell = cell->parent) {
        if (!ARRAY_PUSH(host, ladder->rungs, (Rung){cell, count}))
            return false;
        PREFETCH(cell->via[OUTWARD] - 1); // the end of `below`
        PREFETCH(cell->rows[ladder->heading] + cell_row(cell, cell->node_count));
        count += padded(cell->node_count);
        rows += cell->node_count - cell->rim_count;
    }
    climb->work += 1 + rows / ROWS_PER_NODE;
    return ARRAY_RESIZE(host, climb->room, count);
}

bool srt_climb_prepare(const sortie_host *host, const Overlay *overlay, Climb *climb, Face from, Face to) {
    climb->room.count = climb->work = 0;
    climb->goal.heading = INWARD;
    if (!lay_ladder(host, overlay, climb, &climb->start, from) || !lay_ladder(host, overlay, climb, &climb->goal, to) ||
        !ARRAY_RESERVE(host, climb->room, (size_t)climb->room.count + LANES))
        return false;
    climb->costs = align_floats(climb->room.items);
    return true;
}

static float *rung_costs(const Climb *climb, const Ladder *ladder, uint32_t rung) {
    return climb->costs + ladder->rungs.items[rung].first_cost;
}

static bool seed_ladder(const sortie_host *host, const sortie_filter *filter, Climb *climb, const Ladder *ladder,
                        Place end) {
    climb->stops.count = 0;
    if (!srt_face_stops(host, &filter->costs, end.face, &climb->stops))
        return false;
    const TileCells *cells = filter->overlay.tiles.items[end.face.tile->slot];
    uint32_t first_stop = cells->footholds.items[end.face.index].first_stop;
    float *seeds = climb->costs + ladder->first_seed;
    fill_with_infinity(seeds, ladder->rungs.items[0].cell->node_count);
    float price = (float)costs_per_metre(&filter->costs, face_polygon(end.face)->areas);
    Local position = local_of(end.face.tile, end.position);
    for (uint32_t i = 0; i < climb->stops.count; i++) {
        const Stop *stop = &climb->stops.items[i];
        float toll = ladder->heading == OUTWARD ? stop->toll : stop->is_way_in ? 0 : INFINITY;
        float cost = local_distance(position, stop->position) * price + toll;
        float *seed = &seeds[cells->stop_nodes.items[first_stop + i]];
        *seed = MIN(*seed, cost);
    }
    return true;
}

// Each node's number in the rung below.
static const uint16_t *nodes_below(const Ladder *ladder, uint32_t rung) {
    const Cell *cell = ladder->rungs.items[rung].cell;
    return cell->below + (cell->children[1] == ladder->rungs.items[rung - 1].cell ? cell->node_count : 0);
}

static void fetch_rows(const Ladder *ladder, uint32_t rung) {
    if (rung >= ladder->rungs.count)
        return;
    const Cell *cell = ladder->rungs.items[rung].cell;
    PREFETCH(cell_nodes_above(cell, 0));
    size_t count = cell_row(cell, cell->node_count);
    for (size_t i = 0; i < MIN(count, FETCHED_FLOATS); i += LINE_FLOATS)
        PREFETCH(cell->rows[ladder->heading] + count - i);
}

static void climb_rung(const sortie_host *host, const Climb *climb, const Ladder *ladder, uint32_t rung, float limit) {
    const Cell *cell = ladder->rungs.items[rung].cell;
    float *costs = rung_costs(climb, ladder, rung);
    uint32_t count = cell->node_count;
    fetch_rows(ladder, rung + 1);
    if (rung == 0) {
        memcpy(costs, climb->costs + ladder->first_seed, padded(count) * sizeof *costs);
    } else {
        const Cell *child = ladder->rungs.items[rung - 1].cell;
        const uint16_t *above = cell_nodes_above(cell, cell->children[1] == child);
        const float *lower = rung_costs(climb, ladder, rung - 1);
        fill_with_infinity(costs, count);
        for (uint32_t node = 0, rim_count = child->rim_count; node < rim_count; node++)
            costs[above[node]] = lower[node];
    }
    KERNEL_SELECT(host, srt_cell_sweep)(cell, cell->rows[ladder->heading], costs, limit);
}

static float least_on_rim(const Climb *climb, const Ladder *ladder, uint32_t rung) {
    const float *costs = rung_costs(climb, ladder, rung);
    Floats least = floats_splat(INFINITY);
    for (int32_t left = ladder->rungs.items[rung].cell->rim_count; left > 0; left -= LANES, costs += LANES) {
        Ints on_rim = ints_less(ints_lane_numbers(), ints_splat(left));
        least = floats_min(least, floats_select(on_rim, floats_load(costs), least));
    }
    return floats_least_lane(least);
}

// The first node at which the sum of the two is least, if that is below `cost`, which it then lowers; or else NO_NODE.
// Both are padded with infinity.
static uint32_t find_meeting(const float *out, const float *in, uint32_t count, float *cost) {
    Floats sums = floats_splat(INFINITY);
    for (uint32_t node = 0; node < count; node += LANES)
        sums = floats_min(sums, floats_add(floats_load(out + node), floats_load(in + node)));
    float least = floats_least_lane(sums);
    if (least >= *cost)
        return NO_NODE;
    *cost = least;
    for (uint32_t node = 0;; node += LANES) {
        Floats sum = floats_add(floats_load(out + node), floats_load(in + node));
        unsigned matches = ints_mask(floats_equal(sum, floats_splat(least)));
        if (matches)
            return node + (uint32_t)bits_lowest(matches);
    }
}

static uint32_t count_shared_rungs(const Climb *climb) {
    const Rung *start = climb->start.rungs.items, *goal = climb->goal.rungs.items;
    uint32_t start_count = climb->start.rungs.count, goal_count = climb->goal.rungs.count, shared = 0;
    while (shared < MIN(start_count, goal_count) &&
           start[start_count - 1 - shared].cell == goal[goal_count - 1 - shared].cell)
        shared++;
    return shared;
}

// Climbs both ladders, and notes where they meet if that lowers the cost. False if they stop short of the top because
// no way that leaves the cell can be cheaper.
static bool climb_ladders(const sortie_host *host, Climb *climb, Hold *start, Hold *goal) {
    uint32_t shared = count_shared_rungs(climb), up = 0, down = 0;
    // Taking turns gives each rung's tables longer to arrive.
    while (up + shared < climb->start.rungs.count || down + shared < climb->goal.rungs.count) {
        if (up + shared < climb->start.rungs.count)
            climb_rung(host, climb, &climb->start, up++, climb->cost);
        if (down + shared < climb->goal.rungs.count)
            climb_rung(host, climb, &climb->goal, down++, climb->cost);
    }
    for (float least_out = 0, least_in = 0; up < climb->start.rungs.count; up++, down++) {
        climb_rung(host, climb, &climb->start, up, climb->cost - least_in);
        climb_rung(host, climb, &climb->goal, down, climb->cost - least_out);
        const float *out = rung_costs(climb, &climb->start, up), *in = rung_costs(climb, &climb->goal, down);
        uint32_t node = find_meeting(out, in, climb->start.rungs.items[up].cell->node_count, &climb->cost);
        if (node != NO_NODE) {
            *start = (Hold){up, node};
            *goal = (Hold){down, node};
        }
        least_out = least_on_rim(climb, &climb->start, up);
        least_in = least_on_rim(climb, &climb->goal, down);
        if (least_out + least_in >= climb->cost)
            return false;
    }
    return true;
}

// The inner node that a sweep reached this one from. Sums are repeated exactly, so one of them matches.
static uint32_t swept_from(const Cell *cell, const float *rows, const float *costs, uint32_t node) {
    uint32_t inner = MAX(node + 1, cell->rim_count);
    for (const float *row = rows + cell_row(cell, inner); inner + 1 < cell->node_count; row += inner++)
        if (row[node] + costs[inner] == costs[node])
            break;
    return inner;
}

// Follows a ladder down from the hold to the node at which it meets its end's polygon, and adds the arcs passed.
static bool descend(const sortie_host *host, Climb *climb, const Ladder *ladder, Hold *hold) {
    for (;;) {
        const Cell *cell = ladder->rungs.items[hold->rung].cell;
        const float *costs = rung_costs(climb, ladder, hold->rung);
        uint32_t node = hold->node, below = hold->rung ? nodes_below(ladder, hold->rung)[node] : NO_NODE;
        if (hold->rung == 0 && climb->costs[ladder->first_seed + node] == costs[node])
            return true;
        if (below != NO_NODE && rung_costs(climb, ladder, hold->rung - 1)[below] == costs[node]) {
            *hold = (Hold){hold->rung - 1, below};
            continue;
        }
        hold->node = swept_from(cell, cell->rows[ladder->heading], costs, node);
        uint16_t near = (uint16_t)hold->node, far = (uint16_t)node;
        Arc arc =
            ladder->heading == OUTWARD ? (Arc){cell, NO_ARC, near, far, NULL} : (Arc){cell, NO_ARC, far, near, NULL};
        if (!ARRAY_PUSH(host, climb->arcs, arc))
            return false;
    }
}

// Adds the arcs through the tops between those of the two ends, last first, and moves the holds to their ends.
static bool retrace_tops(const sortie_host *host, const Overlay *overlay, Climb *climb, uint32_t side, Hold *start,
                         Hold *goal) {
    const TopSide *sides = overlay->top_sides.items;
    *goal = (Hold){climb->goal.rungs.count - 1, sides[side].partner - ladder_top(&climb->goal).cell->first_side};
    for (uint32_t parent; (parent = climb->labels.items[side].parent) != NO_PARTNER; side = parent) {
        const Cell *cell = sides[side].cell;
        Arc arc = {cell, NO_ARC, (uint16_t)(sides[parent].partner - cell->first_side),
                   (uint16_t)(side - cell->first_side), NULL};
        if (!ARRAY_PUSH(host, climb->arcs, arc))
            return false;
    }
    *start = (Hold){climb->start.rungs.count - 1, side - sides[side].cell->first_side};
    return true;
}

// The arcs before `turn` were found last first, and the rest in order. Returns the first of the list.
static uint32_t chain_arcs(Climb *climb, uint32_t turn) {
    uint32_t first = NO_ARC;
    for (uint32_t i = 0; i < climb->arcs.count; i++) {
        uint32_t arc = i < climb->arcs.count - turn ? climb->arcs.count - 1 - i : i - (climb->arcs.count - turn);
        climb->arcs.items[arc].next = first;
        first = arc;
    }
    return first;
}

static bool trace_route(const sortie_host *host, Climb *climb, Hold start, Hold goal, Face from, Face to,
                        Corridor *route) {
    if (!descend(host, climb, &climb->start, &start))
        return false;
    uint32_t turn = climb->arcs.count;
    route->items[0].crossing = patch_exit(climb->start.rungs.items[0].cell, from, start.node);
    if (!descend(host, climb, &climb->goal, &goal) || !srt_climb_unpack(host, climb, chain_arcs(climb, turn), route))
        return false;
    Step last = route->items[route->count - 1];
    return (!last.crossing && face_equal(last.face, to)) || ARRAY_PUSH(host, *route, (Step){to, NULL});
}

static float cost_within_polygon(const Costs *costs, Place from, Place to) {
    if (!face_equal(from.face, to.face))
        return INFINITY;
    float length = local_distance(local_of(from.face.tile, from.position), local_of(to.face.tile, to.position));
    return length * (float)costs_per_metre(costs, face_polygon(from.face)->areas);
}

bool srt_climb_run(sortie_search *search, const sortie_filter *filter, Climb *climb, Place from, Place to,
                   Corridor *route) {
    const sortie_host *host = search->host;
    if (!corridor_copy(host, route, &(Step){from.face, NULL}, 1) ||
        !seed_ladder(host, filter, climb, &climb->start, from) || !seed_ladder(host, filter, climb, &climb->goal, to))
        return false;
    climb->cost = cost_within_polygon(&filter->costs, from, to);
    climb->arcs.count = 0;
    Hold start = {.node = NO_NODE}, goal = start;
    uint32_t last = NO_PARTNER;
    if (climb_ladders(host, climb, &start, &goal) &&
        !srt_climb_across_tops(search, filter, climb, vec2_of(to.position), &last))
        return false;
    if (last != NO_PARTNER && !retrace_tops(host, &filter->overlay, climb, last, &start, &goal))
        return false;
    return start.node == NO_NODE || trace_route(host, climb, start, goal, from.face, to.face, route);
}

void srt_climb_release(const sortie_host *host, Climb *climb) {
    ARRAY_RELEASE(host, climb->start.rungs);
    ARRAY_RELEASE(host, climb->goal.rungs);
    ARRAY_RELEASE(host, climb->room);
    ARRAY_RELEASE(host, climb->stops);
    ARRAY_RELEASE(host, climb->arcs);
    ARRAY_RELEASE(host, climb->queue);
    ARRAY_RELEASE(host, climb->sinking);
    ARRAY_RELEASE(host, climb->labels);
}
