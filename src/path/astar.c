// A stop has one node for each end that is searched from, whichever way it is passed: passing it the dearer way only
// leads back into a polygon that has been reached more cheaply. A node's cost includes the stop's toll, which the
// search from the goal charges in the direction of travel too.
//
// From both ends, each search is guided by half the difference of the two distances (Ikeda and others, 1994). The two
// estimates cancel at every stop, so no way is cheaper than the least keys of the two heaps together.
#include "path/astar.h"

#include "path/filter.h"
#include "path/nearest.h"

// With two ends, the nodes of a stop lie side by side as these do.
enum { START_NODE, GOAL_NODE, FIRST_STOP_NODE };

#define NO_PARENT UINT32_MAX

// What the arcs out of one node have in common.
typedef struct Expansion {
    sortie_search *search;
    AStar *astar;
    Face face;
    Local position, aim, origin; // all in the face's tile; the last two are the ends searched toward and from
    float cost, price;
    uint32_t node;
    bool backward;
} Expansion;

static Face node_face(const StopNode *node) {
    return (Face){node->tile, node->polygon};
}

static uint32_t nodes_per_stop(const AStar *astar) {
    return astar->bidirectional ? 2 : 1;
}

// This end's first node among those of a mark's `stops`, made on first use. Zero when memory runs out.
static inline uint32_t nodes_at(const Expansion *from, const Tile *tile, uint32_t mark, uint32_t stops) {
    const sortie_host *host = from->search->host;
    uint32_t *marks = marks_of_tile(host, &from->search->marks, tile, tile->edge_count + tile->exits.count);
    if (!marks || marks[mark])
        return marks ? marks[mark] + from->backward : 0;
    uint32_t first = from->astar->nodes.count, count = stops * nodes_per_stop(from->astar);
    if (!ARRAY_RESIZE(host, from->astar->nodes, (size_t)first + count))
        return 0;
    for (uint32_t i = 0; i < count; i++)
        from->astar->nodes.items[first + i] = (StopNode){.cost = INFINITY};
    marks[mark] = first;
    return first + from->backward;
}

// Rounding must not reopen a node: it might then lead into the other polygon, away from its children.
static inline bool improves(const Expansion *from, uint32_t index, float cost) {
    const StopNode *node = &from->astar->nodes.items[index];
    return cost < node->cost && !node->closed;
}

// Both nodes lead into one polygon; `own` is from the end that is being searched.
static void offer_meeting(const Expansion *from, const StopNode *own, const StopNode *other, float cost) {
    if (cost < from->astar->best.cost)
        from->astar->best = from->backward ? (Meeting){*other, *own, cost} : (Meeting){*own, *other, cost};
}

// Where both ends pass the stop in the same direction of travel, only the other's toll is counted.
static void meet_at(const Expansion *from, uint32_t index, float cost_before_toll) {
    const StopNode *nodes = from->astar->nodes.items, *own = &nodes[index], *other = &nodes[index ^ 1];
    if (face_equal(node_face(other), from->face))
        offer_meeting(from, own, &nodes[other->parent], cost_before_toll + other->cost);
    else
        offer_meeting(from, own, other, own->cost + other->cost);
}

static inline bool open_node(const Expansion *from, uint32_t index, StopNode node, Local position, float before_toll) {
    AStar *astar = from->astar;
    float estimate = local_distance(position, from->aim);
    node.parent = from->node;
    astar->nodes.items[index] = node;
    if (!from->backward && estimate < astar->nearest_distance) {
        astar->nearest_distance = estimate;
        astar->nearest = index;
    }
    if (astar->bidirectional) {
        meet_at(from, index, before_toll);
        estimate = (estimate - local_distance(position, from->origin)) / 2;
    }
    return heap_push(from->search->host, from->backward ? &astar->backward_heap : &from->search->heap,
                     sort_key(node.cost + estimate * astar->least_price, index));
}

static inline float cost_to(const Expansion *from, Local position) {
    return from->cost + local_distance(from->position, position) * from->price;
}

// Where a stop lies for the polygon beyond it.
static Local position_beyond(Face next, const Edge *edge, uint32_t stop, uint32_t count) {
    const Edge *edges = face_edges(next);
    uint32_t after = edge->twin + 1U == face_polygon(next)->edge_count ? 0 : edge->twin + 1U;
    return stop_position(&edges[edge->twin], &edges[after], count - 1 - stop, count);
}

static inline bool relax_edge(const Expansion *from, const Edge *edge, const Edge *end) {
    const Tile *tile = from->face.tile;
    Face next = edge_across(tile, edge);
    uint32_t here = face_polygon(from->face)->areas, beyond = face_polygon(next)->areas;
    float toll = toll_of_step(&from->astar->costs, from->backward ? beyond : here, from->backward ? here : beyond);
    uint32_t count = stop_count(tile, edge, end);
    bool owned = stop_is_owned(from->face, edge);
    uint32_t mark = owned ? (uint32_t)(edge - tile->edges) : face_polygon(next)->first_edge + edge->twin;
    uint32_t first = nodes_at(from, owned ? tile : next.tile, mark, count);
    if (!first)
        return false;
    for (uint32_t stop = 0; stop < count; stop++) {
        Local position = stop_position(edge, end, stop, count);
        uint32_t index = first + (owned ? stop : count - 1 - stop) * nodes_per_stop(from->astar);
        float cost = cost_to(from, position);
        if (!improves(from, index, cost + toll))
            continue;
        StopNode node = {.tile = next.tile, .polygon = edge->neighbour, .position = position, .cost = cost + toll};
        if (next.tile != tile)
            node.position = position_beyond(next, edge, stop, count);
        if (!open_node(from, index, node, position, cost))
            return false;
    }
    return true;
}

// `crossing` is among the exits of its tile.
static bool relax_crossing(const Expansion *from, const Crossing *crossing) {
    const Tile *owner = crossing->from_tile, *tile = from->face.tile;
    uint32_t index = nodes_at(from, owner, owner->edge_count + (uint32_t)(crossing - owner->exits.items), 1);
    if (!index)
        return false;
    Vec3 near = from->backward ? crossing->to : crossing->from, far = from->backward ? crossing->from : crossing->to;
    float cost = cost_to(from, local_of(tile, near));
    StopNode node = {.tile = from->backward ? owner : crossing->to_tile,
                     .polygon = from->backward ? crossing->from_polygon : crossing->to_polygon,
                     .crossing = crossing,
                     .cost = cost + toll_of_crossing(&from->astar->costs, crossing)};
    node.position = local_of(node.tile, far);
    return !improves(from, index, node.cost) || open_node(from, index, node, local_of(tile, far), cost);
}

// Each entry is a copy of an exit.
static const Crossing *exit_of(const Crossing *entry) {
    const Crossing *exit = srt_face_exits((Face){entry->from_tile, entry->from_polygon}).first;
    while (exit->link.id != entry->link.id || exit->to_tile != entry->to_tile ||
           exit->to_polygon != entry->to_polygon || vec3_distance(exit->from, entry->from) > 0)
        exit++;
    return exit;
}

static bool relax_links(const Expansion *from) {
    Crossings crossings = from->backward ? srt_face_entries(from->face) : srt_face_exits(from->face);
    for (uint32_t i = 0; i < crossings.count; i++)
        if (!relax_crossing(from, from->backward ? exit_of(&crossings.first[i]) : &crossings.first[i]))
            return false;
    return true;
}

static bool expand(sortie_search *search, AStar *astar, uint32_t index, bool backward) {
    const StopNode *node = &astar->nodes.items[index], *aim = &astar->nodes.items[backward ? START_NODE : GOAL_NODE];
    Face face = node_face(node);
    const Polygon *polygon = face_polygon(face);
    Local start = local_of(face.tile, astar->from.position), goal = local_of(face.tile, astar->to.position);
    Expansion from = {.search = search,
                      .astar = astar,
                      .face = face,
                      .position = node->position,
                      .aim = backward ? start : goal,
                      .origin = backward ? goal : start,
                      .cost = node->cost,
                      .price = (float)costs_per_metre(&astar->costs, polygon->areas),
                      .node = index,
                      .backward = backward};
    if (face_equal(face, node_face(aim)))
        offer_meeting(&from, node, aim, cost_to(&from, from.aim));
    const Edge *edges = face_edges(face), *edge = &edges[polygon->edge_count - 1];
    for (const Edge *end = edges; end < edges + polygon->edge_count; edge = end++)
        if (edge->neighbour != NO_POLYGON && !relax_edge(&from, edge, end))
            return false;
    return !polygon->has_links || relax_links(&from);
}

static StopNode end_node(Place end) {
    StopNode node = {.tile = end.face.tile, .polygon = (uint16_t)end.face.index, .parent = NO_PARENT};
    if (node.tile)
        node.position = local_of(node.tile, end.position);
    return node;
}

bool srt_astar_start(sortie_search *search, AStar *astar, const PathQuery *query, Place to) {
    if (!srt_marks_reset(search->map, &search->marks) || !ARRAY_RESIZE(search->host, astar->nodes, FIRST_STOP_NODE))
        return false;
    astar->costs = *srt_filter_costs(query->filter);
    astar->least_price = srt_filter_least_price(query->filter);
    astar->from = query->from;
    astar->to = to;
    astar->bidirectional = query->bidirectional && to.face.tile;
    astar->floods = query->nearest;
    astar->best.cost = INFINITY;
    astar->nearest = START_NODE;
    astar->nearest_distance = (float)vec3_distance(query->from.position, to.position);
    astar->nodes.items[START_NODE] = end_node(query->from);
    astar->nodes.items[GOAL_NODE] = end_node(to);
    search->heap.count = astar->backward_heap.count = 0;
    return heap_push(search->host, &search->heap, sort_key(0, START_NODE)) &&
           (!astar->bidirectional || heap_push(search->host, &astar->backward_heap, sort_key(0, GOAL_NODE)));
}

static float least_key(const AStar *astar, Heap *heap) {
    while (heap->count && astar->nodes.items[sort_key_index(heap->items[0])].closed)
        heap_pop(heap);
    return heap->count ? sort_key_value(heap->items[0]) : INFINITY;
}

// The heap to take the next node from, or null when the search is over.
static Heap *choose_heap(AStar *astar, Heap *forward) {
    Heap *backward = &astar->backward_heap;
    float bound = least_key(astar, forward) + (astar->bidirectional ? least_key(astar, backward) : 0);
    if (bound < astar->best.cost)
        return astar->bidirectional && backward->count < forward->count ? backward : forward;
    return astar->floods && astar->best.cost == INFINITY && forward->count ? forward : NULL;
}

bool srt_astar_run(sortie_search *search, AStar *astar, uint32_t node_budget) {
    search->path.outcome = SORTIE_OUT_OF_BUDGET;
    for (Heap *heap; (heap = choose_heap(astar, &search->heap)) != NULL; node_budget--) {
        if (node_budget == 0)
            return true;
        uint32_t index = sort_key_index(heap_pop(heap));
        astar->nodes.items[index].closed = true;
        search->path.nodes_searched++;
        if (!expand(search, astar, index, heap == &astar->backward_heap))
            return false;
    }
    search->path.outcome = astar->best.cost < INFINITY ? SORTIE_COMPLETE : SORTIE_UNREACHABLE;
    return true;
}

static const StopNode *parent_of(const AStar *astar, const StopNode *node) {
    return node->parent == NO_PARENT ? NULL : &astar->nodes.items[node->parent];
}

static bool trace_from_start(const sortie_host *host, const AStar *astar, const StopNode *last, Corridor *corridor) {
    uint32_t count = 0;
    for (const StopNode *node = last; node; node = parent_of(astar, node))
        count++;
    if (!ARRAY_RESIZE(host, *corridor, count))
        return false;
    const Crossing *onward = NULL;
    for (const StopNode *node = last; node; node = parent_of(astar, node)) {
        corridor->items[--count] = (Step){node_face(node), onward};
        onward = node->crossing;
    }
    return true;
}

bool srt_astar_trace(const sortie_search *search, const AStar *astar, Corridor *corridor) {
    if (astar->best.cost == INFINITY)
        return trace_from_start(search->host, astar, &astar->nodes.items[astar->nearest], corridor);
    if (!trace_from_start(search->host, astar, &astar->best.forward, corridor))
        return false;
    for (const StopNode *node = &astar->best.backward, *next; (next = parent_of(astar, node)) != NULL; node = next) {
        corridor->items[corridor->count - 1].crossing = node->crossing;
        if (!ARRAY_PUSH(search->host, *corridor, (Step){node_face(next), NULL}))
            return false;
    }
    return true;
}

bool srt_astar_trace_nearest(const sortie_search *search, const AStar *astar, Corridor *corridor) {
    Nearest nearest = nearest_start(astar->from, astar->to.position);
    const StopNode *best = &astar->nodes.items[START_NODE];
    srt_nearest_consider(&nearest, astar->from.face);
    for (uint32_t index = FIRST_STOP_NODE; index < astar->nodes.count; index += nodes_per_stop(astar)) {
        const StopNode *node = &astar->nodes.items[index];
        if (node->cost == INFINITY)
            continue;
        bool cheaper = face_equal(node_face(node), nearest.place.face) && node->cost < best->cost;
        if (srt_nearest_consider(&nearest, node_face(node)) || cheaper)
            best = node;
    }
    return trace_from_start(search->host, astar, best, corridor);
}
