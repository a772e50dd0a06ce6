#include "bake/links/tile_links.h"

#include "bake/links/clearance.h"
#include "bake/links/detour.h"
#include "bake/links/probe.h"

enum { MAX_LANES = 64 };

struct LinkFinder {
    const sortie_map *map;
    Limits limits;
    Zones zones;
    Prober prober;
    Detours detours;
    ARRAY(uint64_t) order;
};

// Leaps that lie side by side, evenly spaced.
typedef struct Lanes {
    Leap *leaps[MAX_LANES];
    uint32_t count;
} Lanes;

LinkFinder *srt_link_finder_create(const sortie_map *map) {
    LinkFinder *finder = ALLOCATE_ZEROED(&map->host, LinkFinder, 1);
    if (!finder)
        return NULL;
    finder->map = finder->detours.map = map;
    finder->limits = srt_limits_of(map);
    finder->prober = (Prober){.map = map, .limits = &finder->limits, .zones = &finder->zones};
    finder->detours.limits = &finder->limits;
    return finder;
}

void srt_link_finder_destroy(LinkFinder *finder) {
    if (!finder)
        return;
    const sortie_host *host = &finder->map->host;
    srt_zones_release(host, &finder->zones);
    srt_prober_release(&finder->prober);
    srt_detours_release(&finder->detours);
    ARRAY_RELEASE(host, finder->order);
    srt_release(host, finder);
}

sortie_bounds srt_tile_links_box(const sortie_map *map, const Limits *limits, int32_t x, int32_t z) {
    double size = map->tile_size, reach = limits->longest + limits->body.radius, height = 2 * SORTIE_MAX_COORDINATE;
    return (sortie_bounds){{x * size - reach, -height, z * size - reach},
                           {(x + 1.0) * size + reach, height, (z + 1.0) * size + reach}};
}

// Climbs and drops go before jumps, then those with a way back before those without, then the evenly spaced lanes
// first.
static bool sort_leaps(LinkFinder *finder) {
    const Leaps *leaps = &finder->prober.leaps;
    if (!ARRAY_RESIZE(&finder->map->host, finder->order, leaps->count))
        return false;
    for (uint32_t index = 0; index < leaps->count; index++) {
        const Leap *leap = &leaps->items[index];
        double span = leap_span(leap);
        int round = 4 * (span > finder->limits.close) + 2 * !leap->backward + leap->between;
        finder->order.items[index] = sort_key((float)(2 * round * finder->limits.longest + span), index);
    }
    srt_sort_keys(finder->order.items, leaps->count);
    return true;
}

// The cheapest tests come first.
static bool is_worth_keeping(LinkFinder *finder, Leap *leap) {
    Surroundings around = {finder->map->geometry, &finder->limits, &finder->zones};
    bool backward = leap->backward;
    if (srt_detours_recall(&finder->detours, leap) || srt_leap_is_walled_off(&around, leap) ||
        srt_detours_find(&finder->detours, leap) || !srt_leap_fit(&around, leap))
        return false;
    return leap->backward == backward || !srt_detours_find(&finder->detours, leap);
}

static bool are_alike(const Leap *a, const Leap *b) {
    return a->forward == b->forward && a->backward == b->backward && a->kind == b->kind && a->form == b->form &&
           a->height == b->height;
}

static bool lies_at(const Limits *limits, Vec3 point, Vec3 expected) {
    return vec2_distance(vec2_of(point), vec2_of(expected)) <= HOLD_TOLERANCE &&
           fabs(point.y - expected.y) <= MIN(limits->step, limits->body.radius);
}

// Whether a link from the first lane to `last` would find every one of them again.
static bool lines_up(const Limits *limits, const Lanes *lanes, const Leap *last) {
    const Leap *first = lanes->leaps[0];
    Vec3 along_from = vec3_subtract(last->from.position, first->from.position);
    Vec3 along_to = vec3_subtract(last->to.position, first->to.position);
    bool fits = lies_at(limits, along_to, along_from) && vec3_dot(along_from, along_to) > 0;
    for (uint32_t lane = 1; fits && lane < lanes->count; lane++) {
        double share = (double)lane / lanes->count;
        fits =
            lies_at(limits, lanes->leaps[lane]->from.position,
                    vec3_lerp(first->from.position, last->from.position, share)) &&
            lies_at(limits, lanes->leaps[lane]->to.position, vec3_lerp(first->to.position, last->to.position, share));
    }
    return fits;
}

// Takes the leaps that it uses out of those kept. Lanes further apart than twice the saving have something between
// them.
static Lanes take_lanes(const Limits *limits, Leap *first, const Leap *end) {
    Lanes lanes = {{first}, 1};
    double widest = 2 * MAX(limits->abilities.least_saving / 2, 2 * limits->body.radius);
    for (Leap *leap = first + 1; leap < end && leap->wall == first->wall && lanes.count < MAX_LANES; leap++)
        if (leap->kept && are_alike(first, leap) && lines_up(limits, &lanes, leap) &&
            vec3_distance(leap->from.position, lanes.leaps[lanes.count - 1]->from.position) <= widest) {
            leap->kept = false;
            lanes.leaps[lanes.count++] = leap;
        }
    return lanes;
}

static void span_lanes(Vec3 first, Vec3 last, uint32_t count, Vec3 *middle, Vec3 *half_edge) {
    *middle = vec3_lerp(first, last, 0.5);
    if (count > 1)
        *half_edge = vec3_scale(vec3_subtract(last, first), 0.5 * count / (count - 1));
}

static Link link_of(const Limits *limits, const Lanes *lanes) {
    const Leap *first = lanes->leaps[0], *last = lanes->leaps[lanes->count - 1];
    Link link = {.owner = tile_key(first->from.face.tile->x, first->from.face.tile->z)};
    sortie_link_settings *settings = &link.settings;
    sortie_link_settings_init(settings);
    settings->origin = SORTIE_LINK_GENERATED;
    settings->fixed_ends = true;
    settings->lane_count = (uint16_t)lanes->count;
    settings->cost = limits->abilities.cost;
    settings->arc_form = first->form;
    settings->arc_height = first->height;
    settings->two_way = first->forward && first->backward;
    settings->kind = first->forward ? first->kind : first->return_kind;
    settings->return_kind = first->return_kind;
    Vec3 *const middles[] = {&settings->from, &settings->to};
    Vec3 *const half_edges[] = {&settings->from_half_edge, &settings->to_half_edge};
    bool turned = !first->forward;
    span_lanes(first->from.position, last->from.position, lanes->count, middles[turned], half_edges[turned]);
    span_lanes(first->to.position, last->to.position, lanes->count, middles[!turned], half_edges[!turned]);
    return link;
}

bool srt_tile_links_find(LinkFinder *finder, const Tile *tile, LinkList *links) {
    const sortie_map *map = finder->map;
    const Leaps *leaps = &finder->prober.leaps;
    if (!srt_zones_gather(map, srt_tile_links_box(map, &finder->limits, tile->x, tile->z), &finder->zones) ||
        !srt_probe_tile(&finder->prober, tile) || !sort_leaps(finder))
        return false;
    srt_detours_start(&finder->detours, tile);
    for (uint32_t rank = 0; rank < leaps->count && !finder->detours.out_of_memory; rank++) {
        Leap *leap = &leaps->items[sort_key_index(finder->order.items[rank])];
        leap->kept = is_worth_keeping(finder, leap);
        if (leap->kept)
            srt_detours_keep(&finder->detours, leap);
    }
    for (uint32_t index = 0; index < leaps->count; index++) {
        if (!leaps->items[index].kept)
            continue;
        Lanes lanes = take_lanes(&finder->limits, &leaps->items[index], leaps->items + leaps->count);
        if (!ARRAY_PUSH(&map->host, *links, link_of(&finder->limits, &lanes)))
            return false;
    }
    return !finder->detours.out_of_memory;
}
