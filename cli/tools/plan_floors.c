// Wherever a polygon lies over other ground, some cut must pass between the two. Cuts are taken greedily, each where it
// parts the most ground that is not parted yet, and as high as it can be, so that stairs go with the floor they leave.
#include "tools/plan.h"

#include <math.h>
#include <stdlib.h>

static const double least_floor_area = 8;     // square metres
static const double least_floor_share = 0.02; // of what the first cut parts
static const double least_floor_height = 2.2; // so that the landings of stairs are no floors
static const float deepest_look = 1000;

// The heights at which a cut would part a polygon from the ground under it.
typedef struct Gap {
    double low, high, area;
} Gap;

typedef LIST(Gap) Gaps;

static Gaps find_gaps(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    Plan plan = plan_of_map(map);
    Gaps gaps = {0};
    for (const Patch *patch = plan.items; patch && patch < plan.items + plan.count; patch++) {
        sortie_vec3 under = patch_middle(patch);
        double high = patch_bounds(patch).min.y - info.body.climb;
        under.y = high - info.body.height / 2;
        sortie_location ground;
        if (sortie_map_snap(map, under, &(sortie_reach){0, 0, deepest_look}, &ground, NULL) == SORTIE_OK &&
            ground.polygon.id && ground.polygon.id != patch->polygon.id && ground.position.y < high)
            LIST_APPEND(gaps, (Gap){ground.position.y, high, patch_area(patch)});
    }
    plan_release(&plan);
    return gaps;
}

static int compare_gaps(const void *one, const void *other) {
    double difference = ((const Gap *)one)->high - ((const Gap *)other)->high;
    return (difference > 0) - (difference < 0);
}

static bool is_parted(const Gap *gap, double cut) {
    return gap->low < cut && cut <= gap->high;
}

// Sweeps upward over the gaps' ends, each of which is held as a gap whose area is the change at its height.
static Gap find_best_cut(const Gaps *gaps) {
    Gaps ends = {0};
    for (const Gap *gap = gaps->items; gap && gap < gaps->items + gaps->count; gap++) {
        LIST_APPEND(ends, (Gap){.high = nextafter(gap->low, INFINITY), .area = gap->area});
        LIST_APPEND(ends, (Gap){.high = gap->high, .area = -gap->area});
    }
    qsort(ends.items, ends.count, sizeof *ends.items, compare_gaps);
    Gap best = {0};
    double parted = 0;
    for (const Gap *end = ends.items; end && end < ends.items + ends.count; parted += end++->area)
        if (end->area < 0 && parted > best.area)
            best = (Gap){.high = end->high, .area = parted};
    free(ends.items);
    return best;
}

static bool is_near_any(const Gaps *cuts, double height, double distance) {
    for (size_t index = 0; index < cuts->count; index++)
        if (fabs(cuts->items[index].high - height) < distance)
            return true;
    return false;
}

FloorCuts plan_find_floors(const sortie_map *map) {
    Gaps gaps = find_gaps(map), chosen = {0};
    while (gaps.count > 0) {
        Gap best = find_best_cut(&gaps);
        if (best.area < fmax(least_floor_area, chosen.count ? least_floor_share * chosen.items[0].area : 0))
            break;
        if (!is_near_any(&chosen, best.high, least_floor_height))
            LIST_APPEND(chosen, best);
        size_t kept = 0;
        for (size_t index = 0; index < gaps.count; index++)
            if (!is_parted(&gaps.items[index], best.high))
                gaps.items[kept++] = gaps.items[index];
        gaps.count = kept;
    }
    FloorCuts cuts = {0};
    if (chosen.count > 0)
        qsort(chosen.items, chosen.count, sizeof *chosen.items, compare_gaps);
    for (size_t index = 0; index < chosen.count; index++)
        LIST_APPEND(cuts, chosen.items[index].high);
    free(chosen.items);
    free(gaps.items);
    return cuts;
}
