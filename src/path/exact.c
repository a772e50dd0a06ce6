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

static bool write_corridor(const Exact *exact, uint32_t last, Corridor *corridor) {
    const Visit *visits = exact->visits.items;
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
    return write_corridor(exact, exact->nearest_visit, &exact->search->corridor);
}

typedef struct Progress {
    sortie_outcome outcome;
    uint32_t spent;
    uint32_t last; // the visit that holds the goal, if the search is complete
} Progress;

static Progress advance(Exact *exact, uint32_t node_budget) {
    uint32_t spent = 0;
    while (!exact->out_of_memory && (exact->held != NO_KEY || exact->search->heap.count)) {
        if (spent == node_budget)
            return (Progress){SORTIE_OUT_OF_BUDGET, spent, NO_INDEX};
        Node node = exact->nodes.items[take_best(exact)];
        if (node.kind == NODE_GOAL)
            return (Progress){SORTIE_COMPLETE, spent, node.visit};
        if (exact->roots.items[node.root].beaten)
            continue;
        srt_exact_expand(exact, node);
        spent++;
    }
    return (Progress){SORTIE_UNREACHABLE, spent, NO_INDEX};
}

bool srt_exact_resume(sortie_search *search, uint32_t node_budget) {
    Exact *exact = search->exact;
    Progress progress = advance(exact, node_budget);
    search->path.nodes_searched += progress.spent;
    if (progress.outcome == SORTIE_OUT_OF_BUDGET)
        return stop_short(exact);
    search->path.outcome = progress.outcome;
    search->end = exact->goal;
    return !exact->out_of_memory && write_corridor(exact, progress.last, &search->corridor);
}

static bool set_out(sortie_search *search, const Costs *costs, Place from, Place to, double bound) {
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
    exact->bound = bound;
    exact->out_of_memory = !ARRAY_PUSH(search->host, exact->roots, (Root){.point = from.position});
    exact_queue(exact, (Node){.kind = NODE_LANDING, .visit = exact_visit(exact, from.face, NULL, NO_INDEX)}, 0);
    return !exact->out_of_memory;
}

bool srt_exact_find(sortie_search *search, const Costs *costs, Place from, Place to, uint32_t node_budget) {
    if (!set_out(search, costs, from, to, INFINITY))
        return false;
    search->exact->nearest = nearest_start(from, to.position);
    search->path.nodes_searched = 0;
    return srt_exact_resume(search, node_budget);
}

bool srt_exact_undercut(sortie_search *search, const Costs *costs, Place from, Place to, double bound,
                        uint32_t node_budget, Corridor *route) {
    search->heap.count = 0;
    if (!srt_marks_reset(search->map, &search->marks) || !set_out(search, costs, from, to, bound))
        return false;
    Progress progress = advance(search->exact, node_budget);
    return !search->exact->out_of_memory && write_corridor(search->exact, progress.last, route);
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
