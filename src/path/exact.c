// Polyanya (Cui, Harabor and Grastien, 2017): A* over cones of sight, each from a root through an edge of the mesh.
//
// It differs from the paper in three ways. A turn round a corner is a node of its own, so a corner's shadow is opened
// only for the best way there. Cones and corners follow the mesh's adjacency and never compare positions, so floors may
// overlap and obstacles may touch. And lengths include the rise between corners, as the length of every path does.
#include "path/exact_state.h"

static uint32_t take_best(Exact *exact) {
    sortie_search *search = exact->search;
    uint64_t key = exact->held;
    exact->held = NO_KEY;
    if (key == NO_KEY || (search->heap.count && search->heap.items[0] < key)) {
        uint64_t held = key;
        key = heap_pop(&search->heap);
        if (held != NO_KEY)
            heap_rise(&search->heap, search->heap.count++, held);
    }
    return sort_key_index(key);
}

static bool write_corridor(const Exact *exact, uint32_t last) {
    const Visit *visits = exact->visits.items;
    Corridor *corridor = &exact->search->corridor;
    uint32_t count = 0;
    for (uint32_t visit = last; visit != NO_INDEX; visit = visits[visit].previous)
        count++;
    if (!ARRAY_RESIZE(exact->search->host, *corridor, count))
        return false;
    const Crossing *onward = NULL;
    for (uint32_t visit = last; visit != NO_INDEX; visit = visits[visit].previous) {
        corridor->items[--count] = (Step){visits[visit].face, onward};
        onward = visits[visit].crossing;
    }
    return true;
}

// Ends in the visited polygon that comes nearest to the goal.
static bool stop_short(Exact *exact) {
    for (; exact->judged < exact->visits.count; exact->judged++)
        if (srt_nearest_consider(&exact->nearest, exact->visits.items[exact->judged].face))
            exact->nearest_visit = exact->judged;
    exact->search->path.outcome = SORTIE_OUT_OF_BUDGET;
    exact->search->end = exact->nearest.place;
    return write_corridor(exact, exact->nearest_visit);
}

bool srt_exact_resume(sortie_search *search, uint32_t node_budget) {
    Exact *exact = search->exact;
    for (uint32_t spent = 0; !exact->out_of_memory && (exact->held != NO_KEY || search->heap.count);) {
        if (spent == node_budget)
            return stop_short(exact);
        Node node = exact->nodes.items[take_best(exact)];
        if (node.kind == NODE_GOAL) {
            search->path.outcome = SORTIE_COMPLETE;
            search->end = exact->goal;
            return write_corridor(exact, node.visit);
        }
        if (exact->roots.items[node.root].beaten)
            continue;
        srt_exact_expand(exact, node);
        spent++;
        search->path.nodes_searched++;
    }
    search->path.outcome = SORTIE_UNREACHABLE;
    search->corridor.count = 0;
    return !exact->out_of_memory;
}

bool srt_exact_find(sortie_search *search, const Costs *costs, Place from, Place to, uint32_t node_budget) {
    if (!search->exact)
        search->exact = ALLOCATE_ZEROED(search->host, Exact, 1);
    Exact *exact = search->exact;
    if (!exact)
        return false;
    exact->search = search;
    exact->costs = costs;
    exact->goal = to;
    exact->roots.count = exact->visits.count = exact->nodes.count = exact->judged = exact->nearest_visit = 0;
    exact->held = NO_KEY;
    exact->bound = INFINITY;
    exact->nearest = nearest_start(from, to.position);
    exact->out_of_memory = !ARRAY_PUSH(search->host, exact->roots, (Root){.point = from.position});
    search->path.nodes_searched = 0;
    exact_queue(exact, (Node){.kind = NODE_LANDING, .visit = exact_visit(exact, from.face, NULL, NO_INDEX)}, 0);
    return srt_exact_resume(search, node_budget);
}

void srt_exact_release(sortie_search *search) {
    Exact *exact = search->exact;
    if (!exact)
        return;
    ARRAY_RELEASE(search->host, exact->roots);
    ARRAY_RELEASE(search->host, exact->visits);
    ARRAY_RELEASE(search->host, exact->nodes);
    ARRAY_RELEASE(search->host, exact->landed);
    srt_release(search->host, exact);
    search->exact = NULL;
}
