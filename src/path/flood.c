// Dijkstra's search over ways into polygons, each of which carries its funnel.
//
// Which side of an obstacle is best can change along an edge. So each edge keeps the least cost at its two ends and its
// middle, and a way goes on if it is the cheapest to any of the three.
#include "path/flood.h"

#include "path/flood_funnel.h"
#include "path/reach.h"
#include "path/walk.h"

enum { SAMPLES = 3, NO_EDGE = UINT8_MAX };

#define NO_WAY UINT32_MAX
// A way must save this much to go on beside another.
#define LEAST_SAVING 0.02F

typedef struct Way {
    Face face;
    Funnel funnel;
    float costs[SAMPLES]; // along its edge
    float least_cost;     // to anywhere on it
    uint32_t next;        // the one expanded before it in the same polygon
    uint8_t edge;         // that it enters by, or NO_EDGE at the start and after a link
} Way;

// A polygon that has been reached, or that holds targets.
typedef struct Ground {
    uint32_t last_way;
    uint32_t last_target;
} Ground;

typedef struct Flood {
    sortie_search *search;
    const Costs *costs;
    FloodQuery query;
    FunnelTree tree;
    ARRAY(Way) ways;
    ARRAY(Ground) grounds; // the first is unused, so that a mark of zero means none
    ARRAY(Face) reached;
    const Place *targets;
    ARRAY(uint32_t) next_target; // the one before it in the same polygon, or itself if it is not awaited
    ARRAY(Place) target_room;
    uint32_t waiting; // targets whose polygon has not been reached
    double dearest;   // no target that has been reached costs more
    bool cut_short;   // by `max_cost`
} Flood;

// A tile has a mark for each polygon, then SAMPLES for each edge, then one for each link that leaves.
static uint32_t *tile_marks(Flood *flood, const Tile *tile) {
    return marks_of_tile(flood->search->host, &flood->search->marks, tile,
                         tile->polygon_count + SAMPLES * tile->edge_count + tile->exits.count);
}

static uint32_t *edge_marks(Flood *flood, Face face, uint32_t edge) {
    uint32_t *marks = tile_marks(flood, face.tile);
    return marks ? marks + face.tile->polygon_count + SAMPLES * (size_t)(face_polygon(face)->first_edge + edge) : NULL;
}

// The lower the cost, the higher its mark, so that a fresh mark is beaten by any cost.
static uint32_t mark_of(float cost) {
    return ~(uint32_t)(sort_key(cost, 0) >> 32);
}

// True if any of the costs is a saving.
static bool record_costs(uint32_t *marks, const float *costs, int count) {
    bool saves = false;
    for (int sample = 0; sample < count; sample++)
        if (mark_of(costs[sample] + LEAST_SAVING) > marks[sample]) {
            marks[sample] = mark_of(costs[sample]);
            saves = true;
        }
    return saves;
}

static bool is_beaten(Flood *flood, const Way *way) {
    if (way->edge == NO_EDGE)
        return false;
    const uint32_t *marks = edge_marks(flood, way->face, way->edge);
    bool beaten = marks != NULL;
    for (int sample = 0; beaten && sample < SAMPLES; sample++)
        beaten = marks[sample] > mark_of(way->costs[sample]);
    return beaten;
}

// Null when memory runs out.
static Ground *ground_of(Flood *flood, Face face) {
    uint32_t *marks = tile_marks(flood, face.tile);
    if (marks && !marks[face.index] && ARRAY_PUSH(flood->search->host, flood->grounds, (Ground){NO_WAY, NO_WAY}))
        marks[face.index] = flood->grounds.count - 1;
    return marks && marks[face.index] ? &flood->grounds.items[marks[face.index]] : NULL;
}

static bool queue_way(Flood *flood, const Way *way) {
    const sortie_host *host = flood->search->host;
    return heap_push(host, &flood->search->heap, sort_key(way->least_cost, flood->ways.count)) &&
           ARRAY_PUSH(host, flood->ways, *way);
}

static bool start_funnel(Flood *flood, Place place, double length, double cost) {
    uint32_t bend = flood->tree.bends.count;
    Funnel funnel = {bend, bend, bend, NO_BOUNDARY, costs_per_metre(flood->costs, face_polygon(place.face)->areas)};
    return ARRAY_PUSH(flood->search->host, flood->tree.bends,
                      (Bend){place.position, length, cost, bend, NO_BOUNDARY}) &&
           queue_way(flood, &(Way){.face = place.face, .funnel = funnel, .least_cost = (float)cost, .edge = NO_EDGE});
}

static bool take_links(Flood *flood, const Way *way) {
    const Tile *tile = way->face.tile;
    for (uint32_t index = 0; index < tile->exits.count; index++) {
        const Crossing *crossing = &tile->exits.items[index];
        if (crossing->from_polygon != way->face.index || !costs_allow_crossing(flood->costs, crossing))
            continue;
        Bend take_off = funnel_reach(&flood->tree, &way->funnel, crossing->from);
        double cost = take_off.cost + costs_of_crossing(flood->costs, crossing);
        Place landing = {{crossing->to_tile, crossing->to_polygon}, crossing->to};
        uint32_t *marks = tile_marks(flood, tile);
        if (!marks || (record_costs(marks + tile->polygon_count + SAMPLES * (size_t)tile->edge_count + index,
                                    &(float){(float)cost}, 1) &&
                       !start_funnel(flood, landing, take_off.length + crossing->length, cost)))
            return false;
    }
    return true;
}

// Lets the way pay for stepping from ground with the areas `left_behind` into its polygon.
static bool cross_boundary(Flood *flood, Way *way, uint32_t left_behind, double entry_cost) {
    uint32_t areas = face_polygon(way->face)->areas;
    if (areas == left_behind)
        return true;
    Funnel *funnel = &way->funnel;
    const Bend *bends = flood->tree.bends.items;
    Boundary boundary = {vec2_of(bends[funnel->right].point), vec2_of(bends[funnel->left].point), funnel->price,
                         entry_cost, funnel->boundary};
    funnel->boundary = flood->tree.boundaries.count;
    funnel->price = costs_per_metre(flood->costs, areas);
    return ARRAY_PUSH(flood->search->host, flood->tree.boundaries, boundary);
}

// Carries the way out through one of its polygon's edges, whose ends are the bends `right` and `left`.
static bool leave_by(Flood *flood, const Way *way, uint32_t edge, uint32_t right, uint32_t left) {
    const Edge *exit = &face_edges(way->face)[edge];
    Face next = costs_face_across(flood->costs, way->face, exit);
    if (!next.tile)
        return true;
    const Bend *from = &flood->tree.bends.items[right], *to = &flood->tree.bends.items[left];
    Bend middle = funnel_reach(&flood->tree, &way->funnel, vec3_lerp(from->point, to->point, 0.5));
    uint32_t *marks = edge_marks(flood, way->face, edge);
    if (!marks)
        return false;
    if (!record_costs(marks, (float[]){(float)from->cost, (float)middle.cost, (float)to->cost}, SAMPLES))
        return true;
    uint32_t areas = face_polygon(way->face)->areas;
    double entry = costs_of_entry(flood->costs, areas, face_polygon(next)->areas);
    Way onward = {.face = next,
                  .edge = exit->twin,
                  .costs = {(float)(to->cost + entry), (float)(middle.cost + entry), (float)(from->cost + entry)}};
    marks = edge_marks(flood, next, exit->twin);
    if (!marks)
        return false;
    if (!record_costs(marks, onward.costs, SAMPLES))
        return true;
    // Between two samples, the cost cannot fall faster than the price of walking along the edge.
    double dip =
        (MIN(from->cost, to->cost) + middle.cost - way->funnel.price * vec3_distance(from->point, middle.point)) / 2;
    double least = MIN(dip, MIN(MIN(from->cost, to->cost), middle.cost));
    onward.least_cost = (float)(MAX(least, way->least_cost) + entry);
    onward.funnel =
        (Funnel){left, right, funnel_apex(&flood->tree, left, right), way->funnel.boundary, way->funnel.price};
    return cross_boundary(flood, &onward, areas, entry) && queue_way(flood, &onward);
}

static bool cross_polygon(Flood *flood, const Way *way) {
    const Edge *edges = face_edges(way->face);
    uint32_t count = face_polygon(way->face)->edge_count, bends[MAX_CORNERS + 1];
    if (!ARRAY_RESERVE(flood->search->host, flood->tree.bends, (size_t)flood->tree.bends.count + count))
        return false;
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t previous = (corner ? corner : count) - 1;
        if (corner == way->edge || previous == way->edge) {
            bends[corner] = corner == way->edge ? way->funnel.left : way->funnel.right;
        } else if (edges[corner].neighbour == NO_POLYGON && edges[previous].neighbour == NO_POLYGON) {
            bends[corner] = NO_WAY;
        } else {
            Bend bend = funnel_reach(&flood->tree, &way->funnel, edge_start_3d(way->face.tile, &edges[corner]));
            bends[corner] = flood->tree.bends.count;
            flood->tree.bends.items[flood->tree.bends.count++] = bend;
        }
    }
    for (uint32_t edge = 0; edge < count; edge++)
        if (edge != way->edge && !leave_by(flood, way, edge, bends[edge], bends[edge + 1 < count ? edge + 1 : 0]))
            return false;
    return !face_polygon(way->face)->has_links || take_links(flood, way);
}

static bool arrive(Flood *flood, uint32_t index) {
    Way *way = &flood->ways.items[index];
    Ground *ground = ground_of(flood, way->face);
    if (!ground)
        return false;
    way->next = ground->last_way;
    ground->last_way = index;
    if (way->next != NO_WAY)
        return true;
    for (uint32_t target = ground->last_target; target != NO_WAY; target = flood->next_target.items[target]) {
        double cost = funnel_reach(&flood->tree, &way->funnel, flood->targets[target].position).cost;
        flood->dearest = MAX(flood->dearest, cost);
        flood->waiting--;
    }
    return ARRAY_PUSH(flood->search->host, flood->reached, way->face);
}

static bool spread(Flood *flood) {
    Heap *heap = &flood->search->heap;
    if (!start_funnel(flood, flood->query.from, 0, 0))
        return false;
    while (heap->count) {
        uint32_t index = sort_key_index(heap_pop(heap));
        Way way = flood->ways.items[index];
        if (flood->waiting == 0 && way.least_cost >= flood->dearest)
            break;
        if (is_beaten(flood, &way))
            continue;
        flood->cut_short = way.least_cost > flood->query.max_cost;
        if (flood->cut_short)
            break;
        if (!arrive(flood, index) || !cross_polygon(flood, &way))
            return false;
    }
    return true;
}

static Flood *flood_of(sortie_search *search) {
    if (!search->flood)
        search->flood = ALLOCATE_ZEROED(search->host, Flood, 1);
    return search->flood;
}

// Null when memory runs out.
static Flood *begin(sortie_search *search, const FloodQuery *query) {
    Flood *flood = flood_of(search);
    if (!flood || !srt_search_begin(search) || !ARRAY_RESIZE(search->host, flood->grounds, 1))
        return NULL;
    flood->search = search;
    flood->costs = srt_filter_costs(query->filter);
    flood->query = *query;
    flood->tree.bends.count = flood->tree.boundaries.count = flood->ways.count = flood->reached.count = 0;
    flood->waiting = 0;
    flood->dearest = 0;
    flood->cut_short = false;
    return flood;
}

bool srt_flood_cover(sortie_search *search, const FloodQuery *query) {
    Flood *flood = begin(search, query);
    if (flood)
        flood->dearest = INFINITY;
    return flood && spread(flood);
}

// A narrow gap can hide the straight line from all of an edge's samples.
static void try_straight(const Flood *flood, Place place, Bend *best) {
    Place from = flood->query.from;
    double length = vec3_distance(from.position, place.position);
    if (best->length <= length)
        return;
    Walk walk = srt_walk_to(flood->costs, from, place, NULL);
    double climb = length - vec2_distance(vec2_of(from.position), vec2_of(place.position));
    double cost = walk.cost + climb * flood->ways.items[0].funnel.price;
    if (!walk.blocked && cost < best->cost) {
        best->length = length;
        best->cost = cost;
    }
}

static uint32_t last_way_into(const Flood *flood, Face face) {
    const Marks *marks = &flood->search->marks;
    MarkedTile tile = marks->tiles.items[face.tile->slot];
    uint32_t ground = tile.round == marks->round ? marks->values.items[tile.first + face.index] : 0;
    return ground ? flood->grounds.items[ground].last_way : NO_WAY;
}

static sortie_flood_answer no_answer(sortie_outcome outcome) {
    return (sortie_flood_answer){outcome, INFINITY, INFINITY};
}

sortie_flood_answer srt_flood_measure(const sortie_search *search, Place place) {
    const Flood *flood = search->flood;
    uint32_t way = last_way_into(flood, place.face);
    if (way == NO_WAY)
        return no_answer(flood->cut_short ? SORTIE_OUT_OF_BUDGET : SORTIE_UNREACHABLE);
    Bend best = {.cost = INFINITY};
    for (; way != NO_WAY; way = flood->ways.items[way].next) {
        Bend bend = funnel_reach(&flood->tree, &flood->ways.items[way].funnel, place.position);
        if (bend.cost < best.cost)
            best = bend;
    }
    try_straight(flood, place, &best);
    if (best.cost > flood->query.max_cost)
        return no_answer(SORTIE_OUT_OF_BUDGET);
    return (sortie_flood_answer){SORTIE_COMPLETE, (float)best.length, (float)best.cost};
}

static bool is_ruled_out(Flood *flood, Place target) {
    Face from = flood->query.from.face;
    return !from.tile || srt_reachable(flood->search, flood->query.filter, from, target.face) == REACHABLE_NO;
}

static bool await_targets(Flood *flood, const Place *targets, uint32_t count) {
    flood->targets = targets;
    if (!ARRAY_RESIZE(flood->search->host, flood->next_target, count))
        return false;
    for (uint32_t target = 0; target < count; target++) {
        flood->next_target.items[target] = target;
        if (!targets[target].face.tile || is_ruled_out(flood, targets[target]))
            continue;
        Ground *ground = ground_of(flood, targets[target].face);
        if (!ground)
            return false;
        flood->next_target.items[target] = ground->last_target;
        ground->last_target = target;
        flood->waiting++;
    }
    return true;
}

bool srt_flood_targets(sortie_search *search, const FloodQuery *query, const Place *targets, uint32_t target_count,
                       sortie_flood_answer *answers) {
    Flood *flood = begin(search, query);
    if (!flood || !await_targets(flood, targets, target_count) || (flood->waiting && !spread(flood)))
        return false;
    for (uint32_t target = 0; target < target_count; target++)
        if (flood->next_target.items[target] != target)
            answers[target] = srt_flood_measure(search, targets[target]);
        else
            answers[target] = no_answer(targets[target].face.tile ? SORTIE_UNREACHABLE : SORTIE_OFF_MESH);
    return true;
}

uint32_t srt_flood_face_count(const sortie_search *search) {
    return search->flood->reached.count;
}

Face srt_flood_face(const sortie_search *search, uint32_t index) {
    return search->flood->reached.items[index];
}

Place *srt_flood_target_room(sortie_search *search, uint32_t count) {
    Flood *flood = flood_of(search);
    return flood && ARRAY_RESERVE(search->host, flood->target_room, MAX(count, 1)) ? flood->target_room.items : NULL;
}

void srt_flood_release(sortie_search *search) {
    Flood *flood = search->flood;
    if (!flood)
        return;
    ARRAY_RELEASE(search->host, flood->tree.bends);
    ARRAY_RELEASE(search->host, flood->tree.boundaries);
    ARRAY_RELEASE(search->host, flood->ways);
    ARRAY_RELEASE(search->host, flood->grounds);
    ARRAY_RELEASE(search->host, flood->reached);
    ARRAY_RELEASE(search->host, flood->next_target);
    ARRAY_RELEASE(search->host, flood->target_room);
    srt_release(search->host, flood);
    search->flood = NULL;
}
