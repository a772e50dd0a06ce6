#include "tools/telemetry/trouble.h"

#include "tools/plan.h"
#include "tools/vectors.h"

#include <stdlib.h>

enum { NEIGHBOURHOOD = 27 };

static Square *find_neighbour(const Squares *squares, const Square *square, int number) {
    return squares_find(squares, square->x + number % 3 - 1, square->y + number / 3 % 3 - 1,
                        square->z + number / 9 - 1);
}

static bool is_near_any(const Squares *squares, const Square *square) {
    for (int number = 0; number < NEIGHBOURHOOD; number++)
        if (find_neighbour(squares, square, number))
            return true;
    return false;
}

static void add_ground(const sortie_map *map, const Patch *patch, Squares *ground) {
    sortie_bounds bounds = patch_bounds(patch);
    double side = ground->side;
    for (long x = lround(bounds.min.x / side); x < lround(bounds.max.x / side); x++) {
        for (long z = lround(bounds.min.z / side); z < lround(bounds.max.z / side); z++) {
            sortie_vec3 middle = {((double)x + 0.5) * side, patch_middle(patch).y, ((double)z + 0.5) * side};
            if (!patch_holds(patch, middle))
                continue;
            middle.y = patch_height_at(map, patch, middle);
            squares_add(ground, middle, side * side);
        }
    }
}

static Squares find_ground(const Sleuth *sleuth, const Squares *footprints) {
    const Square *busiest = footprints->list.items;
    for (size_t index = 0; index < footprints->list.count; index++)
        busiest = footprints->list.items[index].weight > busiest->weight ? &footprints->list.items[index] : busiest;
    Squares ground = {.side = footprints->side};
    Plan plan = plan_of_map(sleuth->map);
    for (const Patch *patch = plan.items; patch && patch < plan.items + plan.count; patch++) {
        sortie_vec3 middle = patch_middle(patch);
        middle.y = patch_height_at(sleuth->map, patch, middle);
        sortie_outcome outcome = SORTIE_UNREACHABLE;
        sortie_path_exists(sleuth->search, sleuth->filter, (sortie_location){.position = busiest->position},
                           (sortie_location){middle, patch->polygon}, &outcome, NULL);
        if (outcome == SORTIE_COMPLETE)
            add_ground(sleuth->map, patch, &ground);
    }
    plan_release(&plan);
    squares_merge(&ground);
    return ground;
}

// Gathers the squares that join `first`, and stands for them by the one nearest to their middle.
static Trouble take_region(const Squares *squares, const Square *first, bool *taken) {
    LIST(const Square *) region = {0};
    LIST_APPEND(region, first);
    taken[first - squares->list.items] = true;
    Trouble trouble = {.position = first->position};
    sortie_vec3 middle = {0};
    for (size_t index = 0; index < region.count; index++) {
        trouble.weight += region.items[index]->weight;
        middle = point_between(middle, region.items[index]->position, 1.0 / (double)(index + 1));
        for (int number = 0; number < NEIGHBOURHOOD; number++) {
            const Square *next = find_neighbour(squares, region.items[index], number);
            if (next && !taken[next - squares->list.items]) {
                taken[next - squares->list.items] = true;
                LIST_APPEND(region, next);
            }
        }
    }
    for (size_t index = 0; index < region.count; index++)
        if (distance_between(region.items[index]->position, middle) < distance_between(trouble.position, middle))
            trouble.position = region.items[index]->position;
    free((void *)region.items);
    return trouble;
}

void findings_add_unvisited(Findings *findings, const Sleuth *sleuth) {
    if (findings->footprints.list.count == 0)
        return;
    Squares ground = find_ground(sleuth, &findings->footprints), *unvisited = &findings->heat[TROUBLE_UNVISITED];
    for (size_t index = 0; index < ground.list.count; index++)
        if (!is_near_any(&findings->footprints, &ground.list.items[index]))
            squares_add(unvisited, ground.list.items[index].position, ground.list.items[index].weight);
    squares_merge(unvisited);
    bool *taken = memory_allocate(unvisited->list.count, sizeof *taken);
    for (size_t index = 0; index < unvisited->list.count; index++)
        if (!taken[index])
            LIST_APPEND(findings->worst[TROUBLE_UNVISITED],
                        take_region(unvisited, &unvisited->list.items[index], taken));
    free(taken);
    free(ground.list.items);
}
