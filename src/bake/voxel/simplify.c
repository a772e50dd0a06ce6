// Douglas and Peucker's method, with two additions. A segment may give up more ground than it takes from the margin.
// And a segment is split for as long as a kept point lies between it and the outline that it replaces, which is enough
// to keep the topology (Saalfeld, "Topologically Consistent Line Simplification", 1999).
#include "bake/voxel/outline.h"

#include "base/maths.h"

// How far a segment may lie from the cells' outline, in cells: into the margin, and into the ground.
#define OUTWARD_TOLERANCE 0.75F
#define INWARD_TOLERANCE 1.3F

typedef struct Deviation {
    uint32_t point;
    float excess; // over 1 if the point is out of tolerance
} Deviation;

// The point between `from` and `to` that is worst served by a segment between them. There must be one.
static Deviation find_worst(const Outline *outline, const Chain *chain, uint32_t from, uint32_t to) {
    const OutlinePoint *points = outline->points.items;
    LatticePoint a = points[from].at, b = points[to].at;
    int32_t along_x = b.x - a.x, along_z = b.z - a.z, span = along_x * along_x + along_z * along_z;
    float left = 1 / (chain->ground_right ? INWARD_TOLERANCE : OUTWARD_TOLERANCE);
    float right = 1 / (chain->ground_left ? INWARD_TOLERANCE : OUTWARD_TOLERANCE);
    Deviation worst = {from + 1, 0};
    for (uint32_t point = from + 1; point < to; point++) {
        int32_t x = points[point].at.x - a.x, z = points[point].at.z - a.z;
        float side = (float)(along_z * x - along_x * z);
        int32_t forward = along_x * x + along_z * z, overshoot = MAX(-forward, forward - span);
        float excess = MAX(MAX(side * left, -side * right), (float)overshoot * (1 / OUTWARD_TOLERANCE));
        if (span == 0) // a whole loop, which is split at its furthest point
            excess = (float)(x * x + z * z) * 2;
        if (excess > worst.excess)
            worst = (Deviation){point, excess};
    }
    worst.excess /= span > 0 ? sqrtf((float)span) : 1;
    return worst;
}

static void keep_enough(Outline *outline, const Chain *chain) {
    OutlinePoint *points = outline->points.items;
    points[chain->first].kept = points[chain->last].kept = true;
    for (uint32_t from = chain->first, to = chain->last; from < chain->last;) {
        Deviation worst = to > from + 1 ? find_worst(outline, chain, from, to) : (Deviation){0};
        if (worst.excess > 1) {
            to = worst.point;
            points[to].kept = true;
        } else {
            from = to;
            to = from < chain->last ? outline_next_kept(outline, from) : from;
        }
    }
}

// An early split is often made needless by later ones.
static void drop_needless(Outline *outline, const Chain *chain) {
    uint32_t from = chain->first;
    for (uint32_t middle = outline_next_kept(outline, from); middle < chain->last;) {
        uint32_t to = outline_next_kept(outline, middle);
        if (find_worst(outline, chain, from, to).excess <= 1)
            outline->points.items[middle].kept = false;
        else
            from = middle;
        middle = to;
    }
}

static void split(Outline *outline, const Chain *chain, uint32_t from, uint32_t to) {
    OutlinePoint *point = &outline->points.items[find_worst(outline, chain, from, to).point];
    point->kept = true;
    row_set(&outline->corners[point->at.z], point->at.x);
}

static uint64_t ends_key(LatticePoint a, LatticePoint b) {
    uint64_t first = (uint64_t)a.z * MAX_GRID_CELLS + (uint64_t)a.x;
    uint64_t second = (uint64_t)b.z * MAX_GRID_CELLS + (uint64_t)b.x;
    return MIN(first, second) << 32 | MAX(first, second);
}

// A loop needs three corners.
static void open_loop(Outline *outline, const Chain *chain) {
    uint32_t middle = outline_next_kept(outline, chain->first);
    if (outline_next_kept(outline, middle) < chain->last)
        return;
    if (middle - chain->first > chain->last - middle)
        split(outline, chain, chain->first, middle);
    else
        split(outline, chain, middle, chain->last);
}

// Two chains between the same ends must not become the same segment. Of two, at most one is straight to begin with.
static bool keep_chains_apart(const Grid *grid, Outline *outline, uint32_t index) {
    const Chain *chain = &outline->chains.items[index];
    LatticePoint a = outline->points.items[chain->first].at, b = outline->points.items[chain->last].at;
    if (lattice_equal(a, b))
        open_loop(outline, chain);
    if (outline_next_kept(outline, chain->first) < chain->last)
        return true;
    uint32_t rival = table_get(&outline->straight_chains, ends_key(a, b));
    if (rival != TABLE_MISSING) {
        bool bent = chain->last > chain->first + 1;
        const Chain *loser = bent ? chain : &outline->chains.items[rival];
        split(outline, loser, loser->first, loser->last);
        if (bent)
            return true;
    }
    return srt_table_set(grid->host, &outline->straight_chains, ends_key(a, b), index);
}

// Whether the point is on the segment, or between it and the outline.
static bool is_cut_off(const OutlinePoint *points, uint32_t from, uint32_t to, LatticePoint point) {
    LatticePoint a = points[from].at, b = points[to].at;
    int64_t side = lattice_side(a, b, point);
    if (side == 0 && (point.x - a.x) * (point.x - b.x) + (point.z - a.z) * (point.z - b.z) <= 0)
        return !lattice_equal(point, a) && !lattice_equal(point, b);
    int winding = 0;
    for (uint32_t index = from; index <= to; index++) {
        LatticePoint start = points[index].at, end = points[index < to ? index + 1 : from].at;
        if ((start.z <= point.z) != (end.z <= point.z) && (lattice_side(start, end, point) > 0) == (end.z > start.z))
            winding += end.z > start.z ? 1 : -1;
    }
    return winding != 0;
}

static bool cuts_off_any(const Outline *outline, uint32_t from, uint32_t to) {
    const OutlinePoint *points = outline->points.items;
    LatticePoint least = points[from].at, most = least;
    int64_t leftmost = 0, rightmost = 0;
    for (uint32_t index = from + 1; index <= to; index++) {
        LatticePoint at = points[index].at;
        int64_t side = lattice_side(points[from].at, points[to].at, at);
        least = (LatticePoint){MIN(least.x, at.x), MIN(least.z, at.z)};
        most = (LatticePoint){MAX(most.x, at.x), MAX(most.z, at.z)};
        leftmost = MAX(leftmost, side);
        rightmost = MIN(rightmost, side);
    }
    for (int32_t z = least.z; z <= most.z; z++) {
        const BitRow *corners = &outline->corners[z];
        for (int32_t x = row_find(corners, least.x, true); x <= most.x; x = row_find(corners, x + 1, true)) {
            int64_t side = lattice_side(points[from].at, points[to].at, (LatticePoint){x, z});
            if (side <= leftmost && side >= rightmost && is_cut_off(points, from, to, (LatticePoint){x, z}))
                return true;
        }
    }
    return false;
}

// True if it split any.
static bool split_offenders(Outline *outline, const Chain *chain) {
    bool any = false;
    for (uint32_t from = chain->first, to; from < chain->last; from = to) {
        to = outline_next_kept(outline, from);
        if (to > from + 1 && cuts_off_any(outline, from, to)) {
            split(outline, chain, from, to);
            any = true;
        }
    }
    return any;
}

static void mark_kept(Outline *outline, const Chain *chain) {
    for (uint32_t index = chain->first; index < chain->last; index = outline_next_kept(outline, index))
        row_set(&outline->corners[outline->points.items[index].at.z], outline->points.items[index].at.x);
}

bool srt_outline_simplify(const Grid *grid, Outline *outline) {
    srt_table_clear(&outline->straight_chains);
    for (uint32_t index = 0; index < outline->chains.count; index++) {
        const Chain *chain = &outline->chains.items[index];
        keep_enough(outline, chain);
        drop_needless(outline, chain);
        mark_kept(outline, chain);
        if (!keep_chains_apart(grid, outline, index))
            return false;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = 0; index < outline->chains.count; index++)
            changed |= split_offenders(outline, &outline->chains.items[index]);
    }
    return true;
}
