#include "tools/plan.h"

#include "tools/vectors.h"

#include <stdlib.h>
#include <string.h>

static void add_polygon(void *user, const sortie_polygon_view *polygon) {
    Patch patch = {.polygon = polygon->polygon, .areas = polygon->areas};
    patch.neighbours = memory_allocate(polygon->corner_count, sizeof *patch.neighbours);
    memcpy(patch.neighbours, polygon->neighbours, polygon->corner_count * sizeof *patch.neighbours);
    for (uint32_t index = 0; index < polygon->corner_count; index++)
        LIST_APPEND(patch.corners, polygon->corners[index]);
    LIST_APPEND(*(Plan *)user, patch);
}

Plan plan_of_map(const sortie_map *map) {
    Plan plan = {0};
    sortie_map_visit_polygons(map, add_polygon, &plan, NULL);
    return plan;
}

void plan_release(Plan *plan) {
    for (size_t index = 0; index < plan->count; index++) {
        free(plan->items[index].corners.items);
        free(plan->items[index].neighbours);
    }
    free(plan->items);
    *plan = (Plan){0};
}

bool patch_holds(const Patch *patch, sortie_vec3 point) {
    for (size_t index = 0; index < patch->corners.count; index++)
        if (patch_side_of(patch->corners.items[index], patch->corners.items[(index + 1) % patch->corners.count],
                          point) < 0)
            return false;
    return true;
}

double patch_height_at(const sortie_map *map, const Patch *patch, sortie_vec3 point) {
    sortie_ground ground;
    sortie_ground_init(&ground);
    sortie_map_get_ground(map, (sortie_location){point, patch->polygon}, &ground, NULL);
    return ground.found ? ground.height : point.y;
}

double patch_area(const Patch *patch) {
    const sortie_vec3 *corners = patch->corners.items;
    double area = 0;
    for (size_t index = 2; index < patch->corners.count; index++)
        area += triangle_area_vector(&(sortie_triangle){.corners = {corners[0], corners[index - 1], corners[index]}}).y;
    return area;
}

double plan_area(const Plan *plan) {
    double area = 0;
    for (size_t index = 0; index < plan->count; index++)
        area += patch_area(&plan->items[index]);
    return area;
}

sortie_vec3 patch_middle(const Patch *patch) {
    sortie_vec3 middle = {0};
    for (size_t index = 0; index < patch->corners.count; index++)
        middle = point_between(middle, patch->corners.items[index], 1.0 / (double)(index + 1));
    return middle;
}

sortie_bounds patch_bounds(const Patch *patch) {
    sortie_bounds bounds = bounds_around_nothing();
    for (size_t index = 0; index < patch->corners.count; index++)
        bounds = bounds_with_point(bounds, patch->corners.items[index]);
    return bounds;
}
