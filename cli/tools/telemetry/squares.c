#include "tools/telemetry/trouble.h"

#include "tools/vectors.h"

#include <stdlib.h>

enum { LEAST_TO_MERGE = 4096 };

static int compare_squares(const void *one, const void *other) {
    const Square *first = one, *second = other;
    if (first->x != second->x)
        return first->x < second->x ? -1 : 1;
    if (first->z != second->z)
        return first->z < second->z ? -1 : 1;
    return (first->y > second->y) - (first->y < second->y);
}

// Heights are rounded, so that a floor at a round height does not straddle two cubes.
void squares_add(Squares *squares, sortie_vec3 position, double weight) {
    double side = squares->side;
    LIST_APPEND(squares->list, (Square){(int32_t)floor(position.x / side), (int32_t)floor(position.y / side + 0.4),
                                        (int32_t)floor(position.z / side), position, weight});
    if (squares->list.count > 2 * squares->merged + LEAST_TO_MERGE)
        squares_merge(squares);
}

void squares_merge(Squares *squares) {
    Square *items = squares->list.items;
    if (squares->list.count == 0)
        return;
    qsort(items, squares->list.count, sizeof *items, compare_squares);
    Square *last = items;
    for (const Square *next = items + 1; next < items + squares->list.count; next++) {
        if (compare_squares(last, next) != 0) {
            *++last = *next;
            continue;
        }
        last->weight += next->weight;
        last->position = point_between(last->position, next->position, next->weight / last->weight);
    }
    squares->merged = squares->list.count = (size_t)(last + 1 - items);
}

Square *squares_find(const Squares *squares, int32_t x, int32_t y, int32_t z) {
    Square key = {.x = x, .y = y, .z = z};
    return squares->merged ? bsearch(&key, squares->list.items, squares->merged, sizeof key, compare_squares) : NULL;
}
