// Each corner is judged to be left of the line, right of it, or on it. Polygons that share a corner judge it alike,
// since they hold the same bits for it. The line leaves a polygon by the edge that runs from its right to its left; if
// there is none, it leaves by the farthest corner that is on it. The walk then pivots about that corner, through open
// edges only, to a polygon in which the line gets further. That one rule covers starting at a corner, grazing one, and
// running along an edge.
//
// A wall on a hand-made mesh may have no thickness, as between two flights of stairs, and a line along it then lies on
// both. If the side that was taken leads nowhere, the walk is tried once more, keeping off that side.
#include "path/walk.h"

// A corner this near to the line is on it: more than a float's rounding within a tile.
#define GRAZE 2e-5

// Only a mesh that overlaps itself could reach these.
enum { MAX_PIVOT_STEPS = 4096, MAX_IDLE_STEPS = 4096, MAX_SLIDES = 4096 };

typedef enum Way { WAY_RIGHT, WAY_LEFT } Way; // across the edge that starts at the corner, or the one that ends there

typedef enum Flank { FLANK_NONE, FLANK_LEFT, FLANK_RIGHT } Flank; // of the line

// A corner of a polygon, or the edge that starts there.
typedef struct Pivot {
    Face face;
    uint32_t corner;
} Pivot;

typedef struct Exit {
    uint32_t corner;
    bool by_edge; // across the edge that starts at the corner; otherwise through the corner itself
    double along; // the line; minus infinity if that misses the polygon
} Exit;

typedef struct Walker {
    const Costs *costs;
    Trail *trail;
    bool cuts_loops;
    Face face;
    Vec2 from, to, direction;
    double length, along;
    double cost;
    Exit exit;            // from the present polygon
    Flank taken, shunned; // where the ground lay, and should not lie, along a wall
} Walker;

// Some steps about a corner.
typedef struct Sweep {
    Way way;
    uint32_t steps;
    Pivot end;
    double entry_cost;
    bool plain; // it touched no area
    Exit exit;
} Sweep;

static inline Vec2 pivot_point(Pivot pivot) {
    return edge_start(pivot.face.tile, face_edges(pivot.face) + pivot.corner);
}

static inline Pivot pivot_next(Pivot pivot) {
    return (Pivot){pivot.face, corner_after(pivot.corner, face_polygon(pivot.face)->edge_count)};
}

static inline Pivot pivot_edge(Pivot pivot, Way way) {
    if (way == WAY_LEFT)
        pivot.corner = (pivot.corner ? pivot.corner : face_polygon(pivot.face)->edge_count) - 1;
    return pivot;
}

// Moves to the same corner of the next polygon, unless a wall is in the way.
static inline bool pivot_turn(const Costs *costs, Pivot *pivot, Way way) {
    const Edge *edge = face_edges(pivot->face) + pivot_edge(*pivot, way).corner;
    Pivot across = {costs_face_across(costs, pivot->face, edge), edge->twin};
    if (across.face.tile)
        *pivot = way == WAY_RIGHT ? pivot_next(across) : across;
    return across.face.tile != NULL;
}

static inline void note_face(Walker *walker) {
    Trail *trail = walker->trail;
    if (!trail)
        return;
    if (walker->cuts_loops)
        for (uint32_t step = 0; step < MIN(trail->count, trail->capacity); step++)
            if (face_equal(trail->steps[step].face, walker->face))
                trail->count = step;
    if (trail->count < trail->capacity)
        trail->steps[trail->count] = (Step){walker->face, NULL};
    trail->count++;
}

static inline void enter(Walker *walker, Face face) {
    walker->cost += costs_of_entry(walker->costs, face_polygon(walker->face)->areas, face_polygon(face)->areas);
    walker->face = face;
    note_face(walker);
}

static inline void pay_for(Walker *walker, double metres) {
    walker->cost += metres * costs_per_metre(walker->costs, face_polygon(walker->face)->areas);
}

static inline void advance(Walker *walker, double along) {
    along = CLAMP(along, walker->along, walker->length);
    pay_for(walker, along - walker->along);
    walker->along = along;
}

static inline Exit find_exit(const Walker *walker, Face face) {
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count, previous = count - 1;
    Vec2 start = vec2_subtract(edge_start(face.tile, &edges[previous]), walker->from);
    double start_side = vec2_cross(walker->direction, start);
    Exit exit = {.along = -INFINITY};
    for (uint32_t corner = 0; corner < count; previous = corner++) {
        Vec2 end = vec2_subtract(edge_start(face.tile, &edges[corner]), walker->from);
        double end_side = vec2_cross(walker->direction, end);
        if ((start_side < -GRAZE) & (end_side > GRAZE))
            return (Exit){previous, true, vec2_cross(start, end) / (end_side - start_side)};
        if (fabs(end_side) <= GRAZE && vec2_dot(walker->direction, end) > exit.along)
            exit = (Exit){corner, false, vec2_dot(walker->direction, end)};
        start = end;
        start_side = end_side;
    }
    return exit;
}

// A goal on an edge is judged by its distance from that edge: at a shallow angle, the crossing could be anywhere.
static inline bool ends_here(const Walker *walker) {
    if (walker->exit.along >= walker->length - GRAZE)
        return true;
    if (!walker->exit.by_edge)
        return false;
    Pivot edge = {walker->face, walker->exit.corner};
    Vec2 start = pivot_point(edge), end = pivot_point(pivot_next(edge));
    double side = vec2_side(start, end, walker->to);
    return side * side <= GRAZE * GRAZE * vec2_distance_squared(start, end);
}

// On which side the polygon lies, if the line reaches its exit along one of its walls.
static Flank flank_of(const Walker *walker, Face face, Exit exit) {
    for (Way way = WAY_RIGHT; way <= WAY_LEFT && !exit.by_edge; way++) {
        Pivot edge = pivot_edge((Pivot){face, exit.corner}, way);
        Vec2 tip = vec2_subtract(pivot_point(way == WAY_LEFT ? edge : pivot_next(edge)), walker->from);
        if (face_edges(face)[edge.corner].neighbour == NO_POLYGON && fabs(vec2_cross(walker->direction, tip)) <= GRAZE)
            return way == WAY_LEFT ? FLANK_LEFT : FLANK_RIGHT;
    }
    return FLANK_NONE;
}

static bool is_shunned(const Walker *walker, Face face, Exit exit) {
    return walker->shunned != FLANK_NONE && flank_of(walker, face, exit) == walker->shunned;
}

static Sweep sweep_start(Pivot pivot, Way way) {
    return (Sweep){.way = way, .end = pivot, .plain = face_polygon(pivot.face)->areas == 0};
}

// False at a wall, or after a full circle.
static inline bool sweep_on(const Walker *walker, Sweep *sweep) {
    uint32_t areas = face_polygon(sweep->end.face)->areas;
    if (sweep->steps == MAX_PIVOT_STEPS || !pivot_turn(walker->costs, &sweep->end, sweep->way))
        return false;
    sweep->steps++;
    sweep->entry_cost += costs_of_entry(walker->costs, areas, face_polygon(sweep->end.face)->areas);
    sweep->plain &= face_polygon(sweep->end.face)->areas == 0;
    return !face_equal(sweep->end.face, walker->face);
}

static void follow_sweep(Walker *walker, Pivot pivot, const Sweep *sweep) {
    for (uint32_t step = 0; step < sweep->steps; step++) {
        pivot_turn(walker->costs, &pivot, sweep->way);
        enter(walker, pivot.face);
    }
}

// Sweeps on to the goal's polygon or, without one, to a polygon in which the line gets further.
static bool sweep_onward(const Walker *walker, Sweep *sweep, Face goal, uint32_t most_steps) {
    while (sweep->steps < most_steps && sweep_on(walker, sweep)) {
        if (face_equal(sweep->end.face, goal))
            return true;
        if (goal.tile)
            continue;
        sweep->exit = find_exit(walker, sweep->end.face);
        if (sweep->exit.by_edge || sweep->exit.along > walker->exit.along)
            return true;
    }
    return false;
}

// Along an edge between two areas both ways lead on, and the cheaper side is taken.
static bool is_better(const Walker *walker, const Sweep *sweep, const Sweep *rival) {
    bool rival_is_shunned = is_shunned(walker, rival->end.face, rival->exit);
    if (rival_is_shunned != is_shunned(walker, sweep->end.face, sweep->exit))
        return rival_is_shunned;
    // Forbidden ground can be left later on, but not entered again.
    uint32_t areas = face_polygon(sweep->end.face)->areas;
    uint32_t forbidden_to_one = (areas ^ face_polygon(rival->end.face)->areas) & walker->costs->forbidden_areas;
    if (forbidden_to_one)
        return areas & forbidden_to_one;
    double shared = MIN(MIN(sweep->exit.along, rival->exit.along), walker->length) - walker->along;
    double dearer = costs_per_metre(walker->costs, face_polygon(sweep->end.face)->areas) -
                    costs_per_metre(walker->costs, face_polygon(rival->end.face)->areas);
    double excess = sweep->entry_cost - rival->entry_cost + dearer * MAX(shared, 0.0);
    return excess < 0 || (excess == 0 && sweep->steps < rival->steps);
}

static bool pass_corner(Walker *walker, uint32_t corner, Face goal) {
    Pivot pivot = {walker->face, corner};
    Sweep right = sweep_start(pivot, WAY_RIGHT), left = sweep_start(pivot, WAY_LEFT);
    bool right_leads_on = sweep_onward(walker, &right, goal, UINT32_MAX);
    bool only_if_shorter = right_leads_on && right.plain && walker->shunned == FLANK_NONE;
    bool left_leads_on = sweep_onward(walker, &left, goal, only_if_shorter ? right.steps - 1 : UINT32_MAX);
    if (!right_leads_on && !left_leads_on)
        return false;
    const Sweep *best = !right_leads_on || (left_leads_on && is_better(walker, &left, &right)) ? &left : &right;
    follow_sweep(walker, pivot, best);
    walker->exit = best->exit;
    return true;
}

static inline bool pass_edge(Walker *walker) {
    Face next = costs_face_across(walker->costs, walker->face, face_edges(walker->face) + walker->exit.corner);
    if (!next.tile)
        return false;
    enter(walker, next);
    walker->exit = find_exit(walker, next);
    return true;
}

static inline uint32_t corner_near(Face face, Vec2 point) {
    uint32_t corner = 0;
    while (corner < face_polygon(face)->edge_count &&
           vec2_distance_squared(pivot_point((Pivot){face, corner}), point) > 4 * GRAZE * GRAZE)
        corner++;
    return corner;
}

// A walk that starts at the tip of a wall may change sides at once.
static void leave_shunned_flank(Walker *walker) {
    uint32_t corner = corner_near(walker->face, walker->from);
    Exit exit = walker->exit;
    walker->exit.along = 2 * GRAZE;
    if (corner == face_polygon(walker->face)->edge_count || !pass_corner(walker, corner, (Face){0}))
        walker->exit = exit;
}

// True if it arrives. Otherwise `exit` says what stopped it.
static bool walk_line(Walker *walker, Vec2 from) {
    walker->from = from;
    walker->along = 0;
    walker->length = vec2_distance(from, walker->to);
    if (walker->length == 0)
        return true;
    walker->direction = vec2_scale(vec2_subtract(walker->to, from), 1 / walker->length);
    walker->exit = find_exit(walker, walker->face);
    if (is_shunned(walker, walker->face, walker->exit))
        leave_shunned_flank(walker);
    for (uint32_t idle = 0;;) {
        if (!walker->exit.by_edge && walker->taken == FLANK_NONE && walker->exit.along > walker->along + GRAZE)
            walker->taken = flank_of(walker, walker->face, walker->exit);
        if (ends_here(walker))
            break;
        idle = walker->exit.along > walker->along ? 0 : idle + 1;
        advance(walker, walker->exit.along);
        if (idle == MAX_IDLE_STEPS || walker->exit.along == -INFINITY ||
            !(walker->exit.by_edge ? pass_edge(walker) : pass_corner(walker, walker->exit.corner, (Face){0})))
            return false;
    }
    advance(walker, walker->length);
    return true;
}

static Walker walker_start(const Costs *costs, Face face, Vec2 to, Trail *trail) {
    Walker walker = {.costs = costs, .trail = trail, .face = face, .to = to};
    if (trail)
        trail->count = 0;
    note_face(&walker);
    return walker;
}

static Vec2 walker_point(const Walker *walker) {
    return vec2_add(walker->from, vec2_scale(walker->direction, walker->along));
}

// A wall that stopped the line, and the point of it that is nearest to the goal.
typedef struct Obstacle {
    Sweep approach;
    Vec2 normal, nearest;
    bool ends_inside; // that point is not one of its tips
} Obstacle;

static Obstacle obstacle_of(const Walker *walker, Sweep approach) {
    Pivot edge = pivot_edge(approach.end, approach.way);
    Vec2 start = pivot_point(edge), end = pivot_point(pivot_next(edge));
    double fraction = vec2_project(start, end, walker->to);
    return (Obstacle){approach, vec2_left(vec2_normalise(vec2_subtract(end, start))),
                      fraction == 1 ? end : vec2_lerp(start, end, fraction), fraction > 0 && fraction < 1};
}

// At a corner two walls stop the line. The one that leads nearer to the goal counts, or else the one that faces it.
static Obstacle find_obstacle(const Walker *walker) {
    Pivot pivot = {walker->face, walker->exit.corner};
    if (walker->exit.by_edge)
        return obstacle_of(walker, sweep_start(pivot, WAY_RIGHT));
    Obstacle walls[2];
    for (Way way = WAY_RIGHT; way <= WAY_LEFT; way++) {
        Sweep sweep = sweep_start(pivot, way);
        while (sweep_on(walker, &sweep))
            continue;
        walls[way] = obstacle_of(walker, sweep);
    }
    double gain = vec2_distance(walls[0].nearest, walker->to) - vec2_distance(walls[1].nearest, walker->to);
    if (gain == 0)
        gain = vec2_dot(vec2_subtract(walls[0].normal, walls[1].normal), walker->direction);
    return walls[gain > 0];
}

static Walk finish(const Walker *walker, Vec2 point, bool blocked, Vec2 wall_normal) {
    point = srt_face_closest(walker->face, point);
    return (Walk){
        {walker->face, vec3_of(point, srt_face_height(walker->face, point))}, walker->cost, wall_normal, blocked};
}

static Walk finish_at_wall(const Walker *walker) {
    return finish(walker, walker_point(walker), true, find_obstacle(walker).normal);
}

// The line has ended on the rim of the goal's polygon, in another that shares that point; or on another floor.
static bool step_into(Walker *walker, Face goal) {
    const Edge *edges = face_edges(walker->face);
    uint32_t count = face_polygon(walker->face)->edge_count;
    for (uint32_t corner = 0; corner < count; corner++)
        if (face_equal(costs_face_across(walker->costs, walker->face, &edges[corner]), goal)) {
            enter(walker, goal);
            return true;
        }
    uint32_t corner = corner_near(walker->face, walker->to);
    return corner < count && pass_corner(walker, corner, goal);
}

// The goal's face is null if any floor will do.
static Walk walk_once(Walker *walker, Vec2 from, Place goal) {
    if (!walk_line(walker, from))
        return finish_at_wall(walker);
    if (!goal.face.tile)
        return finish(walker, walker->to, false, (Vec2){0});
    if (face_equal(walker->face, goal.face) || step_into(walker, goal.face))
        return (Walk){.end = goal, .cost = walker->cost};
    return finish(walker, walker->to, true, vec2_scale(walker->direction, -1));
}

Walk srt_walk_to(const Costs *costs, Place from, Place to, Trail *trail) {
    Walker walker = walker_start(costs, from.face, vec2_of(to.position), trail);
    Walk walk = walk_once(&walker, vec2_of(from.position), to);
    if (!walk.blocked || walker.taken == FLANK_NONE)
        return walk;
    Flank taken = walker.taken;
    walker = walker_start(costs, from.face, walker.to, trail);
    walker.shunned = taken;
    return walk_once(&walker, vec2_of(from.position), to);
}

Walk srt_walk_ray(const Costs *costs, Place from, Vec2 to, Trail *trail) {
    return srt_walk_to(costs, from, (Place){.position = vec3_of(to, 0)}, trail);
}

double srt_walk_room(const Costs *costs, Place from, Vec2 direction, double most) {
    Vec2 start = vec2_of(from.position);
    Walker walker = walker_start(costs, from.face, vec2_add(start, vec2_scale(direction, most)), NULL);
    return walk_line(&walker, start) ? most : walker.along;
}

double srt_walk_cost_to(const Costs *costs, Place from, Place to, Trail *trail) {
    Walker walker = walker_start(costs, from.face, vec2_of(to.position), trail);
    bool arrived =
        walk_line(&walker, vec2_of(from.position)) && (face_equal(walker.face, to.face) || step_into(&walker, to.face));
    return arrived ? walker.cost : INFINITY;
}

Walk srt_walk_move(const Costs *costs, Place from, Vec2 to, Trail *trail) {
    Walker walker = walker_start(costs, from.face, to, trail);
    walker.cuts_loops = true;
    Vec2 point = vec2_of(from.position), normal = {0};
    for (uint32_t slides = 0; !walk_line(&walker, point); slides++) {
        Obstacle wall = find_obstacle(&walker);
        double left_before = vec2_distance_squared(point, to);
        point = walker_point(&walker);
        normal = wall.normal;
        if (slides == MAX_SLIDES || walker.exit.along == -INFINITY ||
            vec2_distance_squared(wall.nearest, to) >= left_before)
            return finish(&walker, point, true, normal);
        follow_sweep(&walker, (Pivot){walker.face, walker.exit.corner}, &wall.approach);
        pay_for(&walker, vec2_distance(point, wall.nearest));
        point = wall.nearest;
        if (wall.ends_inside)
            return finish(&walker, point, true, normal);
    }
    return finish(&walker, to, false, normal);
}
