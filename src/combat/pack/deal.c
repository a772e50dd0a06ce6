// Dealing places to chasers.
//
// Each side of the player is dealt apart, so nobody is sent past a player who fills the passage. Rings fill from the
// inside, and the last is filled evenly. Each chaser starts with the place most like its old one, and two then swap
// wherever that clearly lowers the sum of their squared distances. That uncrosses their paths, and sends the first to
// arrive round to the far side, since it leaves the near places to those behind.
#include "combat/pack/pack.h"

#include "base/sort.h"
#include "path/walk.h"

enum { MOST_SWAP_ROUNDS = 4 };
static const double SWAP_GAIN = 0.05;  // of the pair's cost
static const double SWAP_MARGIN = 0.1; // squared pitches
static const double BESIDE = 2;        // pitches within which a chaser is among the places
#define DEALT UINT64_MAX

static Vec3 spot_position(const Packs *packs, uint32_t spot) {
    return packs->spots.items[spot].place.position;
}

static uint32_t nearest_spot(const Packs *packs, Vec3 position) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < packs->spots.count; i++)
        if (vec3_distance(spot_position(packs, i), position) < vec3_distance(spot_position(packs, best), position))
            best = i;
    return best;
}

static Vec3 old_place(const Member *member, Vec3 focus) {
    const Chaser *chaser = member->chaser;
    return chaser->placed ? vec3_add(chaser->place, vec3_subtract(focus, chaser->focus)) : member->at.position;
}

// One who is far off keeps its side until its path brings it among the places of any.
static uint8_t side_of(const Packs *packs, const Group *group, const Member *member, Vec3 focus) {
    if (group->side_count == 1)
        return 0;
    const Spot *spot = &packs->spots.items[nearest_spot(packs, member->at.position)];
    if (vec3_distance(spot->place.position, member->at.position) > BESIDE * group->pitch ||
        srt_walk_to(group->costs, member->at, spot->place, NULL).blocked)
        spot = &packs->spots.items[nearest_spot(packs, old_place(member, focus))];
    return spot->side;
}

// Keeps `wanted` of the ring at the end of `chosen`, evenly. One or two start from the side of the chaser at `from`.
static void thin_ring(Packs *packs, uint32_t first, uint32_t wanted, Vec3 from) {
    uint64_t *ring = packs->chosen.items + first;
    uint32_t count = packs->chosen.count - first, start = 0;
    srt_sort_keys(ring, count);
    for (uint32_t i = 1; i < count && wanted <= 2; i++)
        if (vec3_distance(spot_position(packs, sort_key_index(ring[i])), from) <
            vec3_distance(spot_position(packs, sort_key_index(ring[start])), from))
            start = i;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if ((uint64_t)((i + count - start) % count) * wanted % count < wanted)
            ring[kept++] = ring[i];
    packs->chosen.count = first + kept;
}

// Where there is too little room, the last place is dealt to several, who settle around it.
static void choose_spots(Packs *packs, const Group *group, uint8_t side, uint32_t wanted, Vec3 from) {
    uint32_t ring = 0, ring_start = 0, last = nearest_spot(packs, from);
    packs->chosen.count = 0;
    for (uint32_t i = 0; i < packs->spots.count; i++) {
        const Spot *spot = &packs->spots.items[i];
        if (spot->side != side || spot->taken)
            continue;
        if (spot->ring != ring) {
            if (packs->chosen.count >= wanted)
                break;
            ring = spot->ring;
            ring_start = packs->chosen.count;
        }
        Vec3 offset = vec3_subtract(spot->place.position, group->centre.position);
        packs->chosen.items[packs->chosen.count++] = sort_key((float)srt_atan2(offset.z, offset.x), i);
        last = i;
    }
    if (packs->chosen.count > wanted)
        thin_ring(packs, ring_start, wanted - ring_start, from);
    while (packs->chosen.count < wanted)
        packs->chosen.items[packs->chosen.count++] = last;
}

static void take_nearest(Packs *packs, Member *member, Vec3 position) {
    uint64_t *best = NULL;
    double least = INFINITY;
    for (uint32_t i = 0; i < packs->chosen.count; i++) {
        uint64_t *key = &packs->chosen.items[i];
        double distance =
            *key == DEALT ? INFINITY : vec3_distance(spot_position(packs, sort_key_index(*key)), position);
        if (distance < least) {
            least = distance;
            best = key;
        }
    }
    if (best) {
        member->spot = sort_key_index(*best);
        *best = DEALT;
    }
}

// Distance counts for more toward an inner ring, which gives those places to whoever can be there first.
static double cost_of(const Packs *packs, const Member *member, uint32_t spot) {
    double distance = vec3_distance(member->at.position, spot_position(packs, spot)) + member->detour;
    return distance * distance / (1 + packs->spots.items[spot].ring);
}

static bool swap_where_better(const Packs *packs, const Group *group) {
    bool swapped = false;
    for (uint32_t i = 0; i < group->count; i++) {
        for (uint32_t j = i + 1; j < group->count; j++) {
            Member *a = &group->members[i], *b = &group->members[j];
            if (a->side != b->side)
                continue;
            double now = cost_of(packs, a, a->spot) + cost_of(packs, b, b->spot);
            double then = cost_of(packs, a, b->spot) + cost_of(packs, b, a->spot);
            if (then + SWAP_MARGIN * group->pitch * group->pitch < now * (1 - SWAP_GAIN)) {
                uint32_t spot = a->spot;
                a->spot = b->spot;
                b->spot = spot;
                swapped = true;
            }
        }
    }
    return swapped;
}

static void deal_side(Packs *packs, const Group *group, uint8_t side, Vec3 focus) {
    uint32_t wanted = 0;
    Vec3 from = focus;
    for (uint32_t i = group->count; i-- > 0;) {
        if (group->members[i].side == side) {
            wanted++;
            from = group->members[i].at.position;
        }
    }
    if (wanted == 0)
        return;
    choose_spots(packs, group, side, wanted, from);
    for (uint32_t i = 0; i < group->count; i++)
        if (group->members[i].side == side)
            take_nearest(packs, &group->members[i], old_place(&group->members[i], focus));
}

bool srt_spots_deal(const sortie_host *host, Packs *packs, const Group *group, Vec3 focus) {
    if (!ARRAY_RESERVE(host, packs->chosen, (size_t)packs->spots.capacity + group->count))
        return false;
    for (uint32_t i = 0; i < group->count; i++)
        group->members[i].side = side_of(packs, group, &group->members[i], focus);
    for (uint32_t side = 0; side < group->side_count; side++)
        deal_side(packs, group, (uint8_t)side, focus);
    for (int round = 0; round < MOST_SWAP_ROUNDS && swap_where_better(packs, group); round++) {
    }
    return true;
}
