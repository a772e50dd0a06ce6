#include "path/astar.h"

#include "path/filter.h"
#include "path/nearest.h"

enum { START_NODE, GOAL_NODE, FIRST_STOP_NODE };

// What the arcs out of one node have in common.
typedef struct Expansion {
    sortie_search *search;
    AStar *astar;
    Face face;
    Local position, goal; // both in the face's tile
    float cost, price;
    uint32_t node;
} Expansion;

static Face node_face(const StopNode *node) {
    return (Face){node->tile, node->polygon};
}

// The first of the `count` nodes that belong to a mark, made on first use. Zero when memory runs out.
static inline uint32_t nodes_at(const Expansion *from, const Tile *tile, uint32_t mark, uint32_t count) {
    const sortie_host *host = from->search->host;
    uint32_t *marks = marks_of_tile(host, &from->search->marks, tile, tile->edge_count + tile->exits.count);
    if (!marks || marks[mark])
        return marks ? marks[mark] : 0;
    uint32_t first = from->astar->nodes.count;
    if (!ARRAY_RESIZE(host, from->astar->nodes, (size_t)first + count))
        return 0;
    for (uint32_t i = 0; i < count; i++)
        from->astar->nodes.items[first + i].cost = INFINITY;
    marks[mark] = first;
    return first;
}

static inline bool open_node(const Expansion *from, uint32_t index, StopNode node, float distance_left) {
    AStar *astar = from->astar;
    node.parent = from->node;
    node.open = true;
    astar->nodes.items[index] = node;
    if (distance_left < astar->nearest_distance) {
        astar->nearest_distance = distance_left;
        astar->nearest = index;
    }
    return heap_push(from->search->host, &from->search->heap,
                     sort_key(node.cost + distance_left * astar->least_price, index));
}

static inline float cost_to(const Expansion *from, Local position, float toll) {
    return from->cost + (local_distance(from->position, position) * from->price + toll);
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
    float toll = toll_of_step(&from->astar->costs, face_polygon(from->face)->areas, face_polygon(next)->areas);
    uint32_t count = stop_count(tile, edge, end);
    bool owned = stop_is_owned(from->face, edge);
    uint32_t mark = owned ? (uint32_t)(edge - tile->edges) : face_polygon(next)->first_edge + edge->twin;
    uint32_t first = nodes_at(from, owned ? tile : next.tile, mark, count);
    if (!first)
        return false;
    for (uint32_t stop = 0; stop < count; stop++) {
        Local position = stop_position(edge, end, stop, count);
        uint32_t index = first + (owned ? stop : count - 1 - stop);
        float cost = cost_to(from, position, toll);
        if (cost >= from->astar->nodes.items[index].cost)
            continue;
        StopNode node = {.tile = next.tile, .polygon = edge->neighbour, .position = position, .cost = cost};
        if (next.tile != tile)
            node.position = position_beyond(next, edge, stop, count);
        if (!open_node(from, index, node, local_distance(position, from->goal)))
            return false;
    }
    return true;
}

static bool relax_crossing(const Expansion *from, const Crossing *crossing) {
    const Tile *tile = from->face.tile;
    uint32_t index = nodes_at(from, tile, tile->edge_count + (uint32_t)(crossing - tile->exits.items), 1);
    if (!index)
        return false;
    StopNode node = {.tile = crossing->to_tile, .polygon = crossing->to_polygon, .crossing = crossing};
    node.position = local_of(crossing->to_tile, crossing->to);
    node.cost = cost_to(from, local_of(tile, crossing->from), toll_of_crossing(&from->astar->costs, crossing));
    return node.cost >= from->astar->nodes.items[index].cost ||
           open_node(from, index, node, (float)vec3_distance(crossing->to, from->astar->to.position));
}

static bool relax_goal(const Expansion *from) {
    StopNode node = {.cost = cost_to(from, from->goal, 0)};
    if (node.cost >= from->astar->nodes.items[GOAL_NODE].cost)
        return true;
    node.parent = from->node;
    node.open = true;
    from->astar->nodes.items[GOAL_NODE] = node;
    return heap_push(from->search->host, &from->search->heap, sort_key(node.cost, GOAL_NODE));
}

static bool expand(sortie_search *search, AStar *astar, uint32_t index) {
    const StopNode *node = &astar->nodes.items[index];
    Face face = node_face(node);
    const Polygon *polygon = face_polygon(face);
    Expansion from = {search,
                      astar,
                      face,
                      node->position,
                      local_of(face.tile, astar->to.position),
                      node->cost,
                      (float)costs_per_metre(&astar->costs, polygon->areas),
                      index};
    const Edge *edges = face_edges(face), *edge = &edges[polygon->edge_count - 1];
    for (const Edge *end = edges; end < edges + polygon->edge_count; edge = end++)
        if (edge->neighbour != NO_POLYGON && !relax_edge(&from, edge, end))
            return false;
    Crossings exits = polygon->has_links ? srt_face_exits(face) : (Crossings){0};
    for (uint32_t i = 0; i < exits.count; i++)
        if (!relax_crossing(&from, &exits.first[i]))
            return false;
    return !face_equal(face, astar->to.face) || relax_goal(&from);
}

bool srt_astar_start(sortie_search *search, AStar *astar, const sortie_filter *filter, Place from, Place to) {
    if (!srt_marks_reset(search->map, &search->marks) || !ARRAY_RESIZE(search->host, astar->nodes, FIRST_STOP_NODE))
        return false;
    astar->costs = *srt_filter_costs(filter);
    astar->least_price = srt_filter_least_price(filter);
    astar->from = from;
    astar->to = to;
    astar->nearest = START_NODE;
    astar->nearest_distance = (float)vec3_distance(from.position, to.position);
    astar->nodes.items[START_NODE] = (StopNode){.tile = from.face.tile,
                                                .polygon = (uint16_t)from.face.index,
                                                .position = local_of(from.face.tile, from.position),
                                                .open = true};
    astar->nodes.items[GOAL_NODE] = (StopNode){.cost = INFINITY};
    search->heap.count = 0;
    return heap_push(search->host, &search->heap, sort_key(0, START_NODE));
}

bool srt_astar_run(sortie_search *search, AStar *astar, uint32_t node_budget) {
    Heap *heap = &search->heap;
    search->path.outcome = SORTIE_UNREACHABLE;
    while (heap->count) {
        uint32_t index = sort_key_index(heap->items[0]);
        bool open = astar->nodes.items[index].open;
        if (index == GOAL_NODE || (open && node_budget == 0)) {
            search->path.outcome = index == GOAL_NODE ? SORTIE_COMPLETE : SORTIE_OUT_OF_BUDGET;
            break;
        }
        heap_pop(heap);
        if (!open)
            continue;
        astar->nodes.items[index].open = false;
        node_budget--;
        search->path.nodes_searched++;
        if (!expand(search, astar, index))
            return false;
    }
    return true;
}

static bool trace_from(const sortie_host *host, const AStar *astar, uint32_t last, Corridor *corridor) {
    const StopNode *nodes = astar->nodes.items;
    uint32_t count = 1;
    for (uint32_t index = last; index != START_NODE; index = nodes[index].parent)
        count++;
    if (!ARRAY_RESIZE(host, *corridor, count))
        return false;
    const Crossing *onward = NULL;
    for (uint32_t index = last; count > 0; index = nodes[index].parent) {
        corridor->items[--count] = (Step){node_face(&nodes[index]), onward};
        onward = nodes[index].crossing;
    }
    return true;
}

bool srt_astar_trace(const sortie_search *search, const AStar *astar, Corridor *corridor) {
    const StopNode *goal = &astar->nodes.items[GOAL_NODE];
    return trace_from(search->host, astar, goal->cost < INFINITY ? goal->parent : astar->nearest, corridor);
}

float srt_astar_cost(const AStar *astar) {
    return astar->nodes.items[GOAL_NODE].cost;
}

bool srt_astar_trace_nearest(const sortie_search *search, const AStar *astar, Corridor *corridor) {
    Nearest nearest = nearest_start(astar->from, astar->to.position);
    uint32_t best = START_NODE;
    srt_nearest_consider(&nearest, astar->from.face);
    for (uint32_t index = FIRST_STOP_NODE; index < astar->nodes.count; index++) {
        const StopNode *node = &astar->nodes.items[index];
        if (node->cost == INFINITY)
            continue;
        bool cheaper = face_equal(node_face(node), nearest.place.face) && node->cost < astar->nodes.items[best].cost;
        if (srt_nearest_consider(&nearest, node_face(node)) || cheaper)
            best = index;
    }
    return trace_from(search->host, astar, best, corridor);
}
