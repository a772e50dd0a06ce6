// What a root sees: cones are carried across polygons, and cut by their edges into narrower ones.
//
// A cone's rays always point at vertices of the mesh, so no error builds up along it. Cones of no width are dropped,
// while a corner on a cone's very rim counts as seen: a line that grazes several corners is passed on from one to the
// next. Tests take the mesh as it is, so a side that rounding has bent is just a very thin cone.
#include "path/exact_state.h"

// In metres. How far outside a cone a vertex is still seen, and how much shorter a way must be to count as shorter.
#define NOISE 1e-8
// How far a start, goal or link's end may lie outside its polygon, or from an edge that it stands on.
#define ON_EDGE 1e-4

// A root looking into one polygon. Points are measured from the root.
typedef struct View {
    Exact *exact;
    Root root;
    uint32_t root_index, visit;
    Face face;
    Cone cone;
    Vec2 entry[2]; // the ends of the edge that it looks through; zero if it stands in the polygon
} View;

static View view_of(Exact *exact, uint32_t root, uint32_t visit, Cone cone) {
    return (View){exact, exact->roots.items[root], root, visit, exact->visits.items[visit].face, .cone = cone};
}

static Vec2 seen_corner(const View *view, Face face, uint32_t corner) {
    return vec2_subtract(edge_start(face.tile, &face_edges(face)[corner]), vec2_of(view->root.point));
}

static uint32_t after(Face face, uint32_t corner) {
    return corner + 1 == face_polygon(face)->edge_count ? 0 : corner + 1;
}

static uint32_t before(Face face, uint32_t corner) {
    return (corner ? corner : face_polygon(face)->edge_count) - 1;
}

static double rough_length(Vec2 a) {
    return fabs(a.x) + fabs(a.z);
}

static bool cone_holds(Cone cone, Vec2 point, double margin) {
    return vec2_cross(cone.right, point) >= -margin * rough_length(cone.right) &&
           vec2_cross(cone.left, point) <= margin * rough_length(cone.left);
}

static bool view_holds(const View *view, Vec3 point) {
    return cone_holds(view->cone, vec2_of(vec3_subtract(point, view->root.point)), ON_EDGE);
}

// One mark for each edge of a tile, for the corner at which that wall ends, and then one for each link that leaves.
static uint32_t *root_mark(Exact *exact, const Tile *tile, size_t index) {
    sortie_search *search = exact->search;
    uint32_t *marks = marks_of_tile(search->host, &search->marks, tile, tile->edge_count + tile->exits.count);
    exact->out_of_memory |= !marks;
    return marks ? marks + index : NULL;
}

static Root root_after(const Root *root, Vec3 point) {
    return (Root){.point = point,
                  .length = root->length + vec3_distance(root->point, point),
                  .flat_length = root->flat_length + vec2_distance(vec2_of(root->point), vec2_of(point))};
}

// Adds the root unless an earlier way there is as good. The shortest way seen from above is always kept, because only
// that one is sure to lead on to everything behind the corner.
static bool admit_root(Exact *exact, uint32_t *mark, Root root) {
    if (!mark || root.length + vec3_distance(root.point, exact->goal.position) >= exact->bound)
        return false;
    root.least_length = root.length;
    root.least_flat_length = root.flat_length;
    if (*mark) {
        Root *rival = &exact->roots.items[*mark];
        if (root.length > rival->least_length - NOISE && root.flat_length > rival->least_flat_length - NOISE)
            return false;
        rival->beaten = root.length <= rival->length && root.flat_length <= rival->flat_length;
        root.least_length = MIN(root.length, rival->least_length);
        root.least_flat_length = MIN(root.flat_length, rival->least_flat_length);
    }
    *mark = exact->roots.count;
    exact->out_of_memory |= !ARRAY_PUSH(exact->search->host, exact->roots, root);
    return !exact->out_of_memory;
}

static void queue_last_root(Exact *exact, Node node) {
    node.root = exact->roots.count - 1;
    const Root *root = &exact->roots.items[node.root];
    exact_queue(exact, node, root->length + vec3_distance(root->point, exact->goal.position));
}

// Goes round a vertex from polygon to polygon, starting from the direction of arrival's back.
typedef struct Sweep {
    Face face;
    uint32_t corner;
    bool leftward;
    bool ahead;  // it has turned more than a quarter
    bool shadow; // it has passed the direction of arrival, into what the corner hid
} Sweep;

// The edge at the vertex through which the sweep leaves its polygon.
static const Edge *sweep_exit(const Sweep *sweep) {
    return &face_edges(sweep->face)[sweep->leftward ? before(sweep->face, sweep->corner) : sweep->corner];
}

static void sweep_to_exit(Sweep *sweep, Vec2 arrival) {
    const Edge *edges = face_edges(sweep->face), *vertex = &edges[sweep->corner];
    const Edge *tip = &edges[sweep->leftward ? before(sweep->face, sweep->corner) : after(sweep->face, sweep->corner)];
    Vec2 spoke = {(double)tip->x - vertex->x, (double)tip->z - vertex->z};
    double past = sweep->leftward ? vec2_cross(arrival, spoke) : vec2_cross(spoke, arrival);
    double onward = vec2_dot(arrival, spoke);
    // At first, a spoke that points almost back is one that the line arrived along.
    sweep->shadow |= past > 0 && (sweep->ahead || past > -onward / 2);
    sweep->ahead |= onward > 0;
}

// False at a wall.
static bool sweep_on(const Costs *costs, Sweep *sweep) {
    const Edge *exit = sweep_exit(sweep);
    Face next = costs_face_across(costs, sweep->face, exit);
    if (!next.tile)
        return false;
    sweep->corner = sweep->leftward ? exit->twin : after(next, exit->twin);
    sweep->face = next;
    return true;
}

// False if the vertex has ground all round it.
static bool sweep_to_wall(const Costs *costs, Sweep *sweep, Vec2 arrival) {
    for (Face first = sweep->face;;) {
        sweep_to_exit(sweep, arrival);
        if (!sweep_on(costs, sweep))
            return true;
        if (face_equal(sweep->face, first))
            return false;
    }
}

static void see_corner(const View *view, uint32_t corner, Vec2 arrival) {
    Exact *exact = view->exact;
    Sweep left = {.face = view->face, .corner = corner, .leftward = true},
          right = {.face = view->face, .corner = corner};
    if (!sweep_to_wall(exact->costs, &left, arrival))
        return;
    const Tile *tile = left.face.tile;
    uint32_t *mark = root_mark(exact, tile, (size_t)(sweep_exit(&left) - tile->edges));
    if (!left.shadow && !(sweep_to_wall(exact->costs, &right, arrival) && right.shadow))
        return;
    Vec2 point = edge_start(view->face.tile, &face_edges(view->face)[corner]);
    double height = mark && *mark ? exact->roots.items[*mark].point.y : srt_face_height(view->face, point);
    if (admit_root(exact, mark, root_after(&view->root, vec3_of(point, height))))
        queue_last_root(exact, (Node){.cone = {arrival, arrival},
                                      .visit = view->visit,
                                      .kind = left.shadow ? NODE_TURN_LEFT : NODE_TURN_RIGHT,
                                      .edge = (uint8_t)corner});
}

static void see_links(const View *view) {
    Exact *exact = view->exact;
    const Tile *tile = view->face.tile;
    for (uint32_t index = 0; index < tile->exits.count; index++) {
        const Crossing *crossing = &tile->exits.items[index];
        if (crossing->from_polygon != view->face.index || !costs_allow_crossing(exact->costs, crossing) ||
            !view_holds(view, crossing->from))
            continue;
        Root take_off = root_after(&view->root, crossing->from);
        if (admit_root(exact, root_mark(exact, tile, (size_t)tile->edge_count + index),
                       root_after(&take_off, crossing->to))) {
            Face landing = {crossing->to_tile, crossing->to_polygon};
            queue_last_root(exact,
                            (Node){.kind = NODE_LANDING, .visit = exact_visit(exact, landing, crossing, view->visit)});
        }
    }
}

static void see_goal_and_links(const View *view) {
    Exact *exact = view->exact;
    if (face_equal(view->face, exact->goal.face) && view_holds(view, exact->goal.position)) {
        double length = view->root.length + vec3_distance(view->root.point, exact->goal.position);
        if (length < exact->bound) {
            exact->bound = length;
            exact_queue(exact, (Node){.kind = NODE_GOAL, .visit = view->visit}, length);
        }
    }
    if (face_polygon(view->face)->has_links)
        see_links(view);
}

// The shortest line from the root to the goal that touches the stretch from `right` to `left`.
static double estimate_through(const View *view, Vec2 right, Vec2 left, Vec2 along) {
    Vec3 offset = vec3_subtract(view->exact->goal.position, view->root.point);
    Vec2 goal = vec2_of(offset);
    double near_side = vec2_cross(along, vec2_subtract(goal, right));
    if (near_side > 0)
        goal = vec2_subtract(goal, vec2_scale(vec2_left(along), 2 * near_side / vec2_dot(along, along)));
    double flat;
    if (vec2_cross(right, goal) <= 0 || vec2_cross(left, goal) >= 0)
        flat = MIN(vec2_length(right) + vec2_distance(right, goal), vec2_length(left) + vec2_distance(left, goal));
    else
        flat = vec2_length(goal);
    return view->root.length + (offset.y == 0 ? flat : sqrt(flat * flat + offset.y * offset.y));
}

// A cone that grazes a bent side must not go out again behind the edge that it came in by: it would circle for ever.
static bool lies_ahead(const View *view, Vec2 heading, Vec2 from, Vec2 to) {
    return MAX(vec2_dot(heading, from), vec2_dot(heading, to)) >
           MIN(vec2_dot(heading, view->entry[0]), vec2_dot(heading, view->entry[1]));
}

// Passes on the part of the cone that meets the edge from `from` to `to`.
static void see_edge(const View *view, const Edge *edge, Vec2 from, Vec2 to) {
    Exact *exact = view->exact;
    if (edge->neighbour == NO_POLYGON)
        return;
    Cone cone = view->cone;
    double from_right = vec2_cross(cone.right, from), to_right = vec2_cross(cone.right, to);
    double from_left = vec2_cross(cone.left, from), to_left = vec2_cross(cone.left, to);
    if ((to_right <= 0 && rough_length(cone.right) > 0) || (from_left >= 0 && rough_length(cone.left) > 0) ||
        vec2_cross(from, to) <= 0)
        return;
    Face next = costs_face_across(exact->costs, view->face, edge);
    if (!next.tile)
        return;
    Vec2 right = from_right < 0 ? vec2_lerp(from, to, from_right / (from_right - to_right)) : from;
    Vec2 left = to_left > 0 ? vec2_lerp(from, to, from_left / (from_left - to_left)) : to;
    double estimate = estimate_through(view, right, left, vec2_subtract(to, from));
    if (estimate >= exact->bound || !lies_ahead(view, vec2_add(right, left), from, to))
        return;
    Node node = {.cone = {from_right < 0 ? cone.right : from, to_left > 0 ? cone.left : to},
                 .root = view->root_index,
                 .visit = exact_visit(exact, next, NULL, view->visit),
                 .kind = NODE_CONE,
                 .edge = edge->twin};
    exact_queue(exact, node, estimate);
}

static void expand_cone(Exact *exact, Node node) {
    View view = view_of(exact, node.root, node.visit, node.cone);
    Face face = view.face;
    see_goal_and_links(&view);
    uint32_t edge = after(face, node.edge);
    Vec2 from = view.entry[0] = seen_corner(&view, face, edge);
    view.entry[1] = seen_corner(&view, face, node.edge);
    while (edge != node.edge) {
        uint32_t next = after(face, edge);
        Vec2 to = seen_corner(&view, face, next);
        see_edge(&view, &face_edges(face)[edge], from, to);
        if (next != node.edge && cone_holds(node.cone, to, NOISE))
            see_corner(&view, next, to);
        from = to;
        edge = next;
    }
}

// Looks from one of the polygon's own corners.
static void look_from_corner(const View *view, uint32_t corner) {
    Face face = view->face;
    see_goal_and_links(view);
    for (uint32_t edge = after(face, corner); edge != corner; edge = after(face, edge)) {
        Vec2 from = seen_corner(view, face, edge);
        if (cone_holds(view->cone, from, NOISE))
            see_corner(view, edge, from);
        if (after(face, edge) != corner)
            see_edge(view, &face_edges(face)[edge], from, seen_corner(view, face, after(face, edge)));
    }
}

static void expand_turn(Exact *exact, Node node) {
    Sweep sweep = {exact->visits.items[node.visit].face, node.edge, .leftward = node.kind == NODE_TURN_LEFT};
    Vec2 arrival = node.cone.right;
    Cone cone = sweep.leftward ? (Cone){.right = arrival} : (Cone){.left = arrival};
    for (uint32_t visit = node.visit; visit != NO_INDEX; visit = exact_visit(exact, sweep.face, NULL, visit)) {
        sweep_to_exit(&sweep, arrival);
        if (sweep.shadow) {
            View view = view_of(exact, node.root, visit, cone);
            look_from_corner(&view, sweep.corner);
            cone = (Cone){0};
        }
        if (!sweep_on(exact->costs, &sweep))
            return;
    }
}

static void land_in(Exact *exact, Face face, uint32_t previous) {
    for (uint32_t index = 0; index < exact->landed.count; index++)
        if (face_equal(exact->visits.items[exact->landed.items[index]].face, face))
            return;
    uint32_t visit = exact_visit(exact, face, NULL, previous);
    exact->out_of_memory |= visit == NO_INDEX || !ARRAY_PUSH(exact->search->host, exact->landed, visit);
}

static void look_all_round(const View *view) {
    Face face = view->face;
    see_goal_and_links(view);
    for (uint32_t index = 0; index < face_polygon(face)->edge_count; index++) {
        const Edge *edge = &face_edges(face)[index];
        Vec2 from = seen_corner(view, face, index), to = seen_corner(view, face, after(face, index));
        Face next = costs_face_across(view->exact->costs, face, edge);
        if (vec2_length(from) > ON_EDGE)
            see_corner(view, index, from);
        if (vec2_length(vec2_lerp(from, to, vec2_project(from, to, (Vec2){0}))) > ON_EDGE)
            see_edge(view, edge, from, to);
        else if (next.tile)
            land_in(view->exact, next, view->visit);
    }
}

// A root on an edge or a corner stands in every polygon there that it can step into.
static void expand_landing(Exact *exact, Node node) {
    exact->landed.count = 0;
    exact->out_of_memory |= !ARRAY_PUSH(exact->search->host, exact->landed, node.visit);
    for (uint32_t index = 0; index < exact->landed.count; index++) {
        View view = view_of(exact, node.root, exact->landed.items[index], (Cone){0});
        look_all_round(&view);
    }
}

void srt_exact_expand(Exact *exact, Node node) {
    if (node.kind == NODE_CONE)
        expand_cone(exact, node);
    else if (node.kind == NODE_LANDING)
        expand_landing(exact, node);
    else
        expand_turn(exact, node);
}
