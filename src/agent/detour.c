// Planning round barriers: bodies that do not give way, and links that failed.
//
// The filter's tables know nothing of these, so an ordinary path is checked against them, and only one that is barred
// is searched for again, by a plain A* over polygons. A polygon is convex, so a hop across it that misses a body is a
// real way past.
#include "agent/stages.h"

enum { MOST_NODES = 8192 };
#define NO_PARENT UINT32_MAX
static const double CLEARANCE = 0.9; // of the distance between touching bodies, so that one who touches can leave

static bool body_blocks(const Crowd *crowd, const Agent *agent, const Barrier *barrier, Face face, Vec2 from, Vec2 to) {
    const Agent *body = crowd_agent(crowd, barrier->owner);
    if (barrier->link.id || !body || body == agent)
        return false;
    Vec2 centre = vec2_of(barrier->position);
    double along = vec2_project(from, to, centre), keep = CLEARANCE * (agent->settings.radius + body->settings.radius);
    if (along == 0 || vec2_distance(vec2_lerp(from, to, along), centre) >= keep)
        return false;
    Vec2 nearest = srt_face_closest(face, centre);
    return vec2_distance(nearest, centre) < keep &&
           fabs(srt_face_height(face, nearest) - barrier->position.y) < agent->settings.height;
}

bool srt_barriers_block(const Crowd *crowd, const Agent *agent, Face face, Vec2 from, Vec2 to) {
    for (uint32_t i = 0; i < crowd->barriers.count; i++)
        if (body_blocks(crowd, agent, &crowd->barriers.items[i], face, from, to))
            return true;
    return false;
}

bool srt_barriers_shun(const Crowd *crowd, const Agent *agent, sortie_link link) {
    for (uint32_t i = 0; i < crowd->barriers.count; i++)
        if (crowd->barriers.items[i].link.id == link.id && crowd->barriers.items[i].owner == crowd_id(crowd, agent))
            return true;
    return false;
}

bool srt_barriers_add(Crowd *crowd, Barrier barrier) {
    for (uint32_t i = 0; i < crowd->barriers.count; i++) {
        Barrier *known = &crowd->barriers.items[i];
        if (known->owner == barrier.owner && known->link.id == barrier.link.id) {
            *known = barrier;
            return true;
        }
    }
    return ARRAY_PUSH(crowd->host, crowd->barriers, barrier);
}

void srt_barriers_expire(Crowd *crowd) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < crowd->barriers.count; i++) {
        Barrier barrier = crowd->barriers.items[i];
        const Agent *owner = crowd_agent(crowd, barrier.owner);
        if (owner && (barrier.link.id ? barrier.expiry > crowd->time
                                      : vec3_distance(owner->position, barrier.position) < owner->settings.radius))
            crowd->barriers.items[kept++] = barrier;
    }
    crowd->barriers.count = kept;
}

static bool path_is_barred(const Crowd *crowd, const Agent *agent, const sortie_search *search) {
    Vec2 at = vec2_of(agent->ground.position);
    for (uint32_t i = 0; i < search->corridor.count; i++) {
        Step step = search->corridor.items[i];
        Vec2 exit = i + 1 < search->corridor.count ? srt_step_exit(step, search->corridor.items[i + 1].face, at)
                                                   : vec2_of(search->end.position);
        if (srt_barriers_block(crowd, agent, step.face, at, exit) ||
            (step.crossing && srt_barriers_shun(crowd, agent, step.crossing->link)))
            return true;
        at = step.crossing ? vec2_of(step.crossing->to) : exit;
    }
    return false;
}

typedef struct Detour {
    Crowd *crowd;
    const Agent *agent;
    const Costs *costs;
    sortie_search *search; // its marks hold each polygon's node, counted from 1
    Place end;
} Detour;

// False when memory runs out.
static bool reach(Detour *detour, DetourNode node) {
    Crowd *crowd = detour->crowd;
    uint32_t *mark = marks_of_face(detour->search->host, &detour->search->marks, node.step.face);
    if (!mark)
        return false;
    if (*mark == 0) {
        if (!ARRAY_PUSH(crowd->host, crowd->detour, node))
            return false;
        *mark = crowd->detour.count;
    } else if (!crowd->detour.items[*mark - 1].done && node.cost < crowd->detour.items[*mark - 1].cost) {
        crowd->detour.items[*mark - 1] = node;
    } else {
        return true;
    }
    double estimate = node.cost + vec2_distance(node.point, vec2_of(detour->end.position));
    return heap_push(detour->search->host, &detour->search->heap, sort_key((float)estimate, *mark - 1));
}

// Goes from a node to `exit` in its polygon, and on by `step`, unless a body stands on the way or before the goal.
static bool hop(Detour *detour, uint32_t parent, Vec2 exit, Step step) {
    const DetourNode *from = &detour->crowd->detour.items[parent];
    Vec2 entry = step.crossing ? vec2_of(step.crossing->to) : exit;
    if (srt_barriers_block(detour->crowd, detour->agent, from->step.face, from->point, exit) ||
        (face_equal(step.face, detour->end.face) &&
         srt_barriers_block(detour->crowd, detour->agent, step.face, entry, vec2_of(detour->end.position))))
        return true;
    uint32_t areas = face_polygon(from->step.face)->areas;
    double cost = vec2_distance(from->point, exit) * costs_per_metre(detour->costs, areas) +
                  (step.crossing ? costs_of_crossing(detour->costs, step.crossing)
                                 : costs_of_entry(detour->costs, areas, face_polygon(step.face)->areas));
    return reach(detour, (DetourNode){.step = step, .point = entry, .cost = from->cost + cost, .parent = parent});
}

static bool expand(Detour *detour, uint32_t index) {
    Face face = detour->crowd->detour.items[index].step.face;
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count;
    for (uint32_t i = 0; i < count; i++) {
        Step step = {.face = costs_face_across(detour->costs, face, &edges[i])};
        Vec2 middle = vec2_lerp(edge_start(face.tile, &edges[i]), edge_start(face.tile, &edges[(i + 1) % count]), 0.5);
        if (step.face.tile && !hop(detour, index, middle, step))
            return false;
    }
    for (uint32_t i = 0; face_polygon(face)->has_links && i < face.tile->exits.count; i++) {
        const Crossing *crossing = &face.tile->exits.items[i];
        if (crossing->from_polygon == face.index && costs_allow_crossing(detour->costs, crossing) &&
            !srt_barriers_shun(detour->crowd, detour->agent, crossing->link) &&
            !hop(detour, index, vec2_of(crossing->from), (Step){{crossing->to_tile, crossing->to_polygon}, crossing}))
            return false;
    }
    return true;
}

static bool write_corridor(Detour *detour, uint32_t last) {
    const DetourNode *nodes = detour->crowd->detour.items;
    Corridor *corridor = &detour->search->corridor;
    uint32_t count = 0;
    for (uint32_t node = last; node != NO_PARENT; node = nodes[node].parent)
        count++;
    if (!ARRAY_RESIZE(detour->search->host, *corridor, count))
        return false;
    const Crossing *onward = NULL;
    for (uint32_t node = last; node != NO_PARENT; node = nodes[node].parent) {
        corridor->items[--count] = (Step){nodes[node].step.face, onward};
        onward = nodes[node].step.crossing;
    }
    return true;
}

// False when memory runs out.
static bool search_round(Detour *detour, bool *found) {
    Crowd *crowd = detour->crowd;
    Heap *heap = &detour->search->heap;
    Place from = crowd_place(crowd, detour->agent);
    heap->count = 0;
    if (!srt_marks_reset(detour->search->map, &detour->search->marks) ||
        !reach(detour, (DetourNode){.step.face = from.face, .point = vec2_of(from.position), .parent = NO_PARENT}))
        return false;
    while (heap->count > 0 && crowd->detour.count < MOST_NODES) {
        uint32_t index = sort_key_index(heap_pop(heap));
        DetourNode *node = &crowd->detour.items[index];
        if (node->done)
            continue;
        node->done = true;
        if (face_equal(node->step.face, detour->end.face)) {
            *found = index > 0;
            return !*found || write_corridor(detour, index);
        }
        if (!expand(detour, index))
            return false;
    }
    return true;
}

uint32_t srt_barriers_plan_round(Crowd *crowd, Agent *agent, sortie_search *search) {
    bool pressed = agent->request == SORTIE_REASON_BODY_IN_THE_WAY, found = false;
    if (crowd->barriers.count == 0 || !path_is_barred(crowd, agent, search)) {
        agent->no_way_round |= pressed;
        return 0;
    }
    Detour detour = {crowd, agent, crowd_terrain(crowd, agent)->costs, search, search->end};
    crowd->detour.count = 0;
    crowd->short_of_memory |= !search_round(&detour, &found);
    agent->no_way_round = !found;
    return crowd->detour.count;
}
