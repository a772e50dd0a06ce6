// Each polygon of the other map that lies on the same floor is cut out of ours, edge by edge, which leaves convex
// parts. So the areas do not depend on the scale of any picture.
#include "tools/plan.h"

#include "tools/vectors.h"

#include <stdlib.h>

static const double least_width = 1e-4; // metres: thinner parts are rounding

static Patch part_inside(const Patch *patch, sortie_vec3 from, sortie_vec3 to) {
    Patch part = {.polygon = patch->polygon, .areas = patch->areas};
    for (size_t index = 0; index < patch->corners.count; index++) {
        sortie_vec3 corner = patch->corners.items[index],
                    next = patch->corners.items[(index + 1) % patch->corners.count];
        double here = patch_side_of(from, to, corner), there = patch_side_of(from, to, next);
        if (here >= 0)
            LIST_APPEND(part.corners, corner);
        if (here * there < 0)
            LIST_APPEND(part.corners, point_between(corner, next, here / (here - there)));
    }
    return part;
}

static bool is_sliver(const Patch *patch) {
    sortie_bounds bounds = patch_bounds(patch);
    return patch->corners.count < 3 ||
           patch_area(patch) <= least_width * hypot(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
}

static void keep_unless_sliver(Plan *plan, Patch patch) {
    if (is_sliver(&patch))
        free(patch.corners.items);
    else
        LIST_APPEND(*plan, patch);
}

// Returns what lies within the cutter, and adds the rest to `outside` unless that is null.
static Patch cut(const Patch *patch, const Patch *cutter, Plan *outside) {
    Patch rest = *patch;
    for (size_t index = 0; index < cutter->corners.count; index++) {
        sortie_vec3 from = cutter->corners.items[index],
                    to = cutter->corners.items[(index + 1) % cutter->corners.count];
        if (outside && (from.x != to.x || from.z != to.z))
            keep_unless_sliver(outside, part_inside(&rest, to, from));
        Patch inside = part_inside(&rest, from, to);
        if (index > 0)
            free(rest.corners.items);
        rest = inside;
    }
    return rest;
}

typedef struct Subtraction {
    const sortie_map *map, *other;
    double floor_gap; // surfaces nearer than this are one floor
    Plan cutters;
    sortie_bounds *cutter_bounds;
} Subtraction;

static bool covers(const Subtraction *work, const Patch *cutter, const Patch *patch) {
    Patch ours = cut(patch, cutter, NULL);
    bool covered = !is_sliver(&ours);
    if (covered) {
        Patch theirs = cut(cutter, &ours, NULL);
        sortie_vec3 middle = patch_middle(&ours), their_middle = {middle.x, patch_middle(&theirs).y, middle.z};
        covered = fabs(patch_height_at(work->map, patch, middle) - patch_height_at(work->other, cutter, their_middle)) <
                  work->floor_gap;
        free(theirs.corners.items);
    }
    free(ours.corners.items);
    return covered;
}

static void cut_out(const Subtraction *work, const Patch *cutter, Plan *parts) {
    Plan left = {0};
    for (Patch *part = parts->items; part && part < parts->items + parts->count; part++) {
        if (covers(work, cutter, part)) {
            free(cut(part, cutter, &left).corners.items);
            free(part->corners.items);
        } else {
            LIST_APPEND(left, *part);
        }
    }
    free(parts->items);
    *parts = left;
}

static bool overlap_from_above(const sortie_bounds *one, const sortie_bounds *other) {
    return one->min.x < other->max.x && other->min.x < one->max.x && one->min.z < other->max.z &&
           other->min.z < one->max.z;
}

static Patch part_in_region(const Patch *patch, sortie_bounds bounds, sortie_bounds region) {
    double left = fmax(region.min.x, bounds.min.x - 1), right = fmin(region.max.x, bounds.max.x + 1);
    double top = fmax(region.min.z, bounds.min.z - 1), bottom = fmin(region.max.z, bounds.max.z + 1);
    sortie_vec3 corners[] = {{left, 0, top}, {left, 0, bottom}, {right, 0, bottom}, {right, 0, top}};
    return cut(patch, &(Patch){.corners = {corners, 4}}, NULL);
}

static void subtract_from(const Subtraction *work, const Patch *patch, sortie_bounds region, Plan *result) {
    sortie_bounds bounds = patch_bounds(patch);
    if (!overlap_from_above(&bounds, &region))
        return;
    Plan parts = {0};
    keep_unless_sliver(&parts, part_in_region(patch, bounds, region));
    for (size_t index = 0; index < work->cutters.count && parts.count > 0; index++)
        if (overlap_from_above(&bounds, &work->cutter_bounds[index]))
            cut_out(work, &work->cutters.items[index], &parts);
    for (size_t index = 0; index < parts.count; index++) {
        double height = patch_middle(&parts.items[index]).y;
        if (height >= region.min.y && height <= region.max.y)
            LIST_APPEND(*result, parts.items[index]);
        else
            free(parts.items[index].corners.items);
    }
    free(parts.items);
}

Plan plan_subtract(const sortie_map *map, const sortie_map *other, sortie_bounds region) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    Subtraction work = {map, other, fmaxf(info.body.climb, 2 * info.cell_height), plan_of_map(other), NULL};
    work.cutter_bounds = memory_allocate(work.cutters.count, sizeof *work.cutter_bounds);
    for (size_t index = 0; index < work.cutters.count; index++)
        work.cutter_bounds[index] = patch_bounds(&work.cutters.items[index]);
    Plan ours = plan_of_map(map), result = {0};
    for (size_t index = 0; index < ours.count; index++)
        subtract_from(&work, &ours.items[index], region, &result);
    plan_release(&ours);
    plan_release(&work.cutters);
    free(work.cutter_bounds);
    return result;
}
