// The funnel algorithm (Lee and Preparata, 1984), restarted at each corner.
#include "path/funnel.h"

// A point this near to a gate counts as having passed it. Rounding can leave a path's ends just outside their polygons.
#define ON_GATE_METRES 1e-5

enum { REMEMBERED_GATES = 64 };

// Each restart reads a few gates again, so the latest are kept.
typedef struct Gates {
    const Step *steps;
    uint32_t step_count;
    uint32_t known; // gates before this one have been read
    Vec2 to;
    Gate recent[REMEMBERED_GATES];
} Gates;

static inline bool leads_to(const Tile *tile, const Edge *edge, Face to) {
    return edge->neighbour == to.index && tile->neighbours[edge->side] == to.tile;
}

bool srt_funnel_gate(Face from, Face to, Gate *gate) {
    const Edge *edges = face_edges(from);
    uint32_t count = face_polygon(from)->edge_count, first = 0;
    while (first < count && !leads_to(from.tile, &edges[first], to))
        first++;
    if (first == count)
        return false;
    uint32_t end = first + 1;
    while (end < count && leads_to(from.tile, &edges[end], to))
        end++;
    if (first == 0)
        for (uint32_t before = count - 1; before > end && leads_to(from.tile, &edges[before], to); before--)
            first = before;
    *gate = (Gate){edge_start(from.tile, &edges[end == count ? 0 : end]), edge_start(from.tile, &edges[first])};
    return true;
}

static bool is_last(const Gates *gates, uint32_t step) {
    return step + 1 == gates->step_count || gates->steps[step].crossing;
}

// The way out of a step. That of the last one is a single point.
static Gate read_gate(const Gates *gates, uint32_t step) {
    const Step *from = &gates->steps[step];
    Vec2 end = from->crossing ? vec2_of(from->crossing->from) : gates->to;
    Gate gate = {end, end};
    if (!is_last(gates, step))
        srt_funnel_gate(from->face, from[1].face, &gate);
    return gate;
}

static inline Gate gate_at(Gates *gates, uint32_t step) {
    if (step == gates->known)
        gates->recent[gates->known++ % REMEMBERED_GATES] = read_gate(gates, step);
    return step + REMEMBERED_GATES >= gates->known ? gates->recent[step % REMEMBERED_GATES] : read_gate(gates, step);
}

static bool is_on_gate(Gate gate, Vec2 point) {
    const double slack = ON_GATE_METRES * ON_GATE_METRES;
    double side = vec2_side(gate.left, gate.right, point);
    if (side * side > slack * vec2_distance_squared(gate.left, gate.right))
        return false;
    Vec2 nearest = vec2_lerp(gate.left, gate.right, vec2_project(gate.left, gate.right, point));
    return vec2_distance_squared(nearest, point) <= slack;
}

static uint32_t pass_gates_under(Gates *gates, uint32_t step, Vec2 point) {
    while (!is_last(gates, step) && is_on_gate(gate_at(gates, step), point))
        step++;
    return step;
}

static Corner next_corner(Gates *gates, Vec2 apex, uint32_t step) {
    Gate gate = gate_at(gates, step);
    Vec2 left = vec2_subtract(gate.left, apex), right = vec2_subtract(gate.right, apex);
    // Rounding can turn over a gate that is seen edge on. The line goes round its nearer end.
    if (vec2_cross(right, left) < 0 && vec2_dot(left, right) > 0)
        return vec2_dot(left, left) < vec2_dot(right, right) ? (Corner){gate.left, step + 1, CORNER_LEFT}
                                                             : (Corner){gate.right, step + 1, CORNER_RIGHT};
    uint32_t left_step = step, right_step = step;
    while (!is_last(gates, step)) {
        gate = gate_at(gates, ++step);
        Vec2 new_left = vec2_subtract(gate.left, apex), new_right = vec2_subtract(gate.right, apex);
        // An end on the funnel's rim may lie short of the vertex there, which is then no corner.
        if (is_last(gates, step) &&
            (is_on_gate((Gate){.left = left}, new_left) || is_on_gate((Gate){.right = right}, new_right)))
            break;
        bool narrows_left = vec2_cross(left, new_left) <= 0, narrows_right = vec2_cross(right, new_right) >= 0;
        if (narrows_right && vec2_cross(left, new_right) > 0)
            return (Corner){gate_at(gates, left_step).left, left_step + 1, CORNER_LEFT};
        if (narrows_left && vec2_cross(right, new_left) < 0)
            return (Corner){gate_at(gates, right_step).right, right_step + 1, CORNER_RIGHT};
        if (narrows_left) {
            left = new_left;
            left_step = step;
        }
        if (narrows_right) {
            right = new_right;
            right_step = step;
        }
    }
    return (Corner){gate.left, step, gates->steps[step].crossing ? CORNER_LINK : CORNER_END};
}

uint32_t srt_funnel_pull(const Step *steps, uint32_t step_count, Vec2 from, Vec2 to, Corner *corners,
                         uint32_t capacity) {
    Gates gates;
    gates.steps = steps;
    gates.step_count = step_count;
    gates.known = 0;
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
