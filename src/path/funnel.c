// The funnel algorithm (Lee and Preparata, 1984), restarted at each corner.
#include "path/funnel.h"

// A point this near to a gate counts as having passed it. Rounding can leave a path's ends just outside their polygons.
#define ON_GATE_METRES 1e-5

enum { REMEMBERED_GATES = 64, GATES_AT_ONCE = 32 };

// Each restart reads a few gates again, so the latest are kept.
typedef struct Gates {
    const Step *steps;
    uint32_t step_count;
    uint32_t known; // gates before this one have been read
    uint32_t last;  // the step at which the line ends, once that is known
    uint32_t batch; // how many are read at a time
    Vec2 to;
    Gate recent[REMEMBERED_GATES];
} Gates;

static inline bool leads_to(const Tile *tile, const Edge *edge, Face to) {
    return edge->neighbour == to.index && tile->neighbours[edge->side] == to.tile;
}

static void widen_gate(Face from, Face to, Gate *gate) {
    const Edge *edges = face_edges(from);
    uint32_t count = face_polygon(from)->edge_count;
    for (uint32_t index = 0, before = count - 1; index < count; before = index++) {
        bool leads = leads_to(from.tile, &edges[index], to);
        if (leads != leads_to(from.tile, &edges[before], to))
            *(leads ? &gate->right : &gate->left) = edge_start(from.tile, &edges[index]);
    }
}

static inline bool find_gate(Face from, Face to, Gate *gate) {
    const Edge *first = face_edges(from), *last = first + face_polygon(from)->edge_count - 1, *edge = first;
    while (!leads_to(from.tile, edge, to))
        if (edge++ == last)
            return false;
    const Edge *end = edge == last ? first : edge + 1, *before = edge == first ? last : edge - 1;
    *gate = (Gate){edge_start(from.tile, end), edge_start(from.tile, edge)};
    if (end->neighbour == to.index || before->neighbour == to.index)
        widen_gate(from, to, gate);
    return true;
}

bool srt_funnel_gate(Face from, Face to, Gate *gate) {
    return find_gate(from, to, gate);
}

// The way out of the last step is a single point.
static void read_gates(Gates *gates) {
    uint32_t step = gates->known, end = step + gates->batch, final = gates->step_count - 1;
    for (const Step *from = &gates->steps[step]; step < end; step++, from++) {
        Gate *gate = &gates->recent[step % REMEMBERED_GATES];
        if (step == final || from->crossing || !find_gate(from->face, from[1].face, gate)) {
            gate->left = gate->right = from->crossing ? vec2_of(from->crossing->from) : gates->to;
            gates->last = step;
            end = step + 1;
        }
    }
    gates->known = end;
}

static inline Gate gate_at(Gates *gates, uint32_t step) {
    if (step == gates->known)
        read_gates(gates);
    return gates->recent[step % REMEMBERED_GATES];
}

static inline bool is_on_gate(Gate gate, Vec2 point) {
    const double slack = ON_GATE_METRES * ON_GATE_METRES;
    double side = vec2_side(gate.left, gate.right, point);
    if (side * side > slack * vec2_distance_squared(gate.left, gate.right))
        return false;
    Vec2 nearest = vec2_lerp(gate.left, gate.right, vec2_project(gate.left, gate.right, point));
    return vec2_distance_squared(nearest, point) <= slack;
}

static uint32_t pass_gates_under(Gates *gates, uint32_t step, Vec2 point) {
    if (step + REMEMBERED_GATES < gates->known)
        gates->known = step;
    while (is_on_gate(gate_at(gates, step), point) && step != gates->last)
        step++;
    return step;
}

// Rounding can turn over a gate that is seen edge on.
static bool is_turned_over(Gate gate, Vec2 apex) {
    Vec2 left = vec2_subtract(gate.left, apex), right = vec2_subtract(gate.right, apex);
    return vec2_cross(right, left) < 0 && vec2_dot(left, right) > 0;
}

static Corner nearer_end(Gate gate, Vec2 apex, uint32_t step) {
    return vec2_distance_squared(gate.left, apex) < vec2_distance_squared(gate.right, apex)
               ? (Corner){gate.left, step + 1, CORNER_LEFT}
               : (Corner){gate.right, step + 1, CORNER_RIGHT};
}

static Corner next_corner(Gates *gates, Vec2 apex, uint32_t step) {
    Gate funnel = gate_at(gates, step);
    if (is_turned_over(funnel, apex))
        return nearer_end(funnel, apex, step);
    // The rims are pointers, for then they can be moved without a branch, which would often be mispredicted.
    const Vec2 *left_rim = &funnel.left, *right_rim = &funnel.right;
    uint32_t left_step = step, right_step = step;
    while (step != gates->last) {
        if (++step == gates->known) {
            funnel = (Gate){*left_rim, *right_rim};
            left_rim = &funnel.left;
            right_rim = &funnel.right;
            read_gates(gates);
        }
        const Gate *gate = &gates->recent[step % REMEMBERED_GATES];
        Vec2 left = vec2_subtract(*left_rim, apex), right = vec2_subtract(*right_rim, apex);
        Vec2 new_left = vec2_subtract(gate->left, apex), new_right = vec2_subtract(gate->right, apex);
        // An end on the funnel's rim may lie short of the vertex there, which is then no corner.
        if (step == gates->last &&
            (is_on_gate((Gate){.left = left}, new_left) || is_on_gate((Gate){.right = right}, new_right)))
            break;
        bool narrows_left = vec2_cross(left, new_left) <= 0, narrows_right = vec2_cross(right, new_right) >= 0;
        if (vec2_cross(left, new_right) > 0 && narrows_right)
            return (Corner){*left_rim, left_step + 1, CORNER_LEFT};
        if (vec2_cross(right, new_left) < 0 && narrows_left)
            return (Corner){*right_rim, right_step + 1, CORNER_RIGHT};
        const Vec2 *lefts[] = {left_rim, &gate->left}, *rights[] = {right_rim, &gate->right};
        left_rim = lefts[narrows_left];
        right_rim = rights[narrows_right];
        left_step = MAX(left_step, step * narrows_left);
        right_step = MAX(right_step, step * narrows_right);
    }
    return (Corner){gates->recent[step % REMEMBERED_GATES].left, step,
                    gates->steps[step].crossing ? CORNER_LINK : CORNER_END};
}

uint32_t srt_funnel_pull(const Step *steps, uint32_t step_count, Vec2 from, Vec2 to, Corner *corners,
                         uint32_t capacity) {
    Gates gates;
    gates.steps = steps;
    gates.step_count = step_count;
    gates.known = 0;
    gates.last = UINT32_MAX;
    gates.batch = capacity >= step_count ? GATES_AT_ONCE : 1;
    gates.to = to;
    Corner corner = {from, pass_gates_under(&gates, 0, from), CORNER_LEFT};
    uint32_t count = 0;
    while (count < capacity && (corner.kind == CORNER_LEFT || corner.kind == CORNER_RIGHT)) {
        corner = next_corner(&gates, corner.point, corner.step);
        corner.step = pass_gates_under(&gates, corner.step, corner.point);
        corners[count++] = corner;
    }
    return count;
}
