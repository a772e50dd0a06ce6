// Places around a player, found by walking: rays from the centre give the first ring, and each further ring grows
// outward from the one before. So they follow a passage round its bends, and never lie across a wall or on another
// floor.
#include "combat/pack/pack.h"

#include "path/walk.h"

enum { PROBES_FOR_EACH_PLACE = 3, MOST_FIRST_PLACES = 32, MOST_PROBES = PROBES_FOR_EACH_PLACE * MOST_FIRST_PLACES };
static const double CLOSEST = 0.9;      // of the pitch, between any two places
static const double OFF_WALL = 0.1;     // metres
static const double SQUEEZE_PAST = 0.1; // metres to spare, for a chaser to get round the player
static const double BRANCHES[] = {0, 30, -30, 60, -60, 90, -90}; // degrees from straight outward

static bool is_near(const Group *group, Vec3 a, Vec3 b, double distance) {
    return vec2_distance_squared(vec2_of(a), vec2_of(b)) < distance * distance && fabs(a.y - b.y) < group->height;
}

// Keeps the spot unless it is too near another. False when memory runs out.
static bool offer(const sortie_host *host, Packs *packs, const Group *group, Spot spot) {
    Vec3 position = spot.place.position;
    if (is_near(group, position, group->centre.position, group->touch))
        return true;
    for (uint32_t i = packs->spots.count; i-- > 0;)
        if (is_near(group, position, packs->spots.items[i].place.position, CLOSEST * group->pitch))
            return true;
    for (uint32_t i = 0; i < packs->taken.count; i++)
        spot.taken |= is_near(group, position, packs->taken.items[i], CLOSEST * group->pitch);
    return ARRAY_PUSH(host, packs->spots, spot);
}

typedef struct Probe {
    Spot spot;
    bool whole; // it reached the ring
    bool wide;  // it went far enough for a chaser to pass the player here
} Probe;

static Probe cast_probe(const Group *group, double angle) {
    Vec2 centre = vec2_of(group->centre.position), direction = {srt_cos(angle), srt_sin(angle)};
    Walk walk = srt_walk_ray(group->costs, group->centre, vec2_add(centre, vec2_scale(direction, group->radius)), NULL);
    double length = vec2_distance(centre, vec2_of(walk.end.position));
    Probe probe = {.whole = !walk.blocked, .wide = !walk.blocked || length >= group->touch + SQUEEZE_PAST};
    if (walk.blocked && probe.wide)
        walk =
            srt_walk_ray(group->costs, group->centre, vec2_add(centre, vec2_scale(direction, length - OFF_WALL)), NULL);
    probe.spot = (Spot){.place = walk.end, .outward = direction};
    return probe;
}

// Each unbroken fan of wide probes is one side.
static uint32_t number_sides(Probe *probes, uint32_t count) {
    uint32_t first = 0, sides = 0;
    while (first < count && probes[first].wide)
        first++;
    for (uint32_t i = 1; i < count && first < count; i++) {
        Probe *probe = &probes[(first + i) % count];
        sides += probe->wide && !probes[(first + i - 1) % count].wide && sides < MOST_SIDES;
        probe->spot.side = (uint8_t)(sides > 0 ? sides - 1 : 0);
    }
    return MAX(sides, 1U);
}

// Evenly spaced places come first, and the others fill the gaps that walls leave.
static bool lay_first_ring(const sortie_host *host, Packs *packs, Group *group) {
    double places = CLAMP(2 * PI * group->radius / group->pitch, 4.0, (double)MOST_FIRST_PLACES);
    uint32_t count = PROBES_FOR_EACH_PLACE * (uint32_t)places;
    Probe probes[MOST_PROBES];
    for (uint32_t i = 0; i < count; i++)
        probes[i] = cast_probe(group, 2 * PI * i / count);
    group->side_count = number_sides(probes, count);
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            int rank = !probes[i].whole ? 2 : i % PROBES_FOR_EACH_PLACE != 0;
            if (rank == pass && probes[i].wide && !offer(host, packs, group, probes[i].spot))
                return false;
        }
    }
    return true;
}

static bool grow_ring(const sortie_host *host, Packs *packs, const Group *group, uint32_t first,
                      const uint32_t *vacant) {
    uint32_t end = packs->spots.count;
    for (size_t branch = 0; branch < COUNT_OF(BRANCHES); branch++) {
        double cosine = srt_cos(radians(BRANCHES[branch])), sine = srt_sin(radians(BRANCHES[branch]));
        for (uint32_t i = first; i < end; i++) {
            Spot parent = packs->spots.items[i];
            if (vacant[parent.side] >= group->count)
                continue;
            Vec2 from = vec2_of(parent.place.position);
            Vec2 direction = vec2_add(vec2_scale(parent.outward, cosine), vec2_scale(vec2_left(parent.outward), sine));
            Place place =
                srt_walk_move(group->costs, parent.place, vec2_add(from, vec2_scale(direction, group->pitch)), NULL)
                    .end;
            Spot spot = {.place = place,
                         .outward = vec2_normalise(vec2_subtract(vec2_of(place.position), from)),
                         .ring = (uint16_t)(parent.ring + 1),
                         .side = parent.side};
            if (!offer(host, packs, group, spot))
                return false;
        }
    }
    return true;
}

bool srt_rings_lay_out(const sortie_host *host, Packs *packs, Group *group) {
    packs->spots.count = 0;
    if (!lay_first_ring(host, packs, group))
        return false;
    uint32_t vacant[MOST_SIDES] = {0};
    for (uint32_t first = 0, end; first < (end = packs->spots.count); first = end) {
        for (uint32_t i = first; i < end; i++)
            vacant[packs->spots.items[i].side] += !packs->spots.items[i].taken;
        if (!grow_ring(host, packs, group, first, vacant))
            return false;
    }
    return packs->spots.count > 0 || ARRAY_PUSH(host, packs->spots, (Spot){.place = group->centre});
}
