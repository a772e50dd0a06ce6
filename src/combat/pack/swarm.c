// Places in the air, for chasers that fly.
//
// They are the points of a lattice, flooded outward from the player along clear lines, so a swarm fills the player's
// room before it spills out of the doors. The lattice is fixed to the world, so most places outlast a move of the
// player. Each place, nearest first, goes to the nearest flyer that has none.
#include "combat/pack/pack.h"

#include "agent/flight/stages.h"

enum { COORDINATE_BITS = 21, POINTS_FOR_EACH_FLYER = 8, SPARE_POINTS = 1024, SEED_CELLS = 27 };
static const double SCATTER = 0.25;     // of the spacing, by which a place is off the lattice, so that no rows show
static const double LEAST_PITCH = 0.25; // metres
static const double FAR_SLACK = 0.1;    // of its distance, by which a far flyer's goal may lag behind its place
static const float PLACE_TOLERANCE = 0.25F;

typedef struct Lattice {
    Swarm *swarm;
    const sortie_host *host;
    const Costs *costs;
    AirPlace centre;
    double pitch, scatter;
    uint32_t most_points;
} Lattice;

static uint64_t key_of(const int32_t cell[3]) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key << COORDINATE_BITS | ((uint32_t)cell[axis] & ((UINT32_C(1) << COORDINATE_BITS) - 1));
    return key;
}

static void try_point(const Lattice *lattice, AirPlace from, const int32_t cell[3]) {
    Swarm *swarm = lattice->swarm;
    uint64_t key = key_of(cell);
    if (swarm->points.count == lattice->most_points || table_get(&swarm->found, key) != TABLE_MISSING)
        return;
    Random random = random_make(key);
    Vec3 position = {0};
    for (uint32_t axis = 0; axis < 3; axis++)
        position = vec3_with_axis(position, axis,
                                  cell[axis] * lattice->pitch + random_between(&random, -1, 1) * lattice->scatter);
    AirRay ray = srt_air_ray(lattice->costs, from, position);
    if (ray.blocked)
        return;
    float distance = (float)vec3_distance(position, lattice->centre.position);
    srt_table_set(lattice->host, &swarm->found, key, 0);
    heap_push(lattice->host, &swarm->open, sort_key(distance, swarm->points.count));
    swarm->points.items[swarm->points.count++] = (AirPoint){ray.end, {cell[0], cell[1], cell[2]}};
}

static void seed(const Lattice *lattice) {
    Swarm *swarm = lattice->swarm;
    swarm->points.count = swarm->open.count = 0;
    srt_table_clear(&swarm->found);
    Vec3 scaled = vec3_add(vec3_scale(lattice->centre.position, 1 / lattice->pitch), (Vec3){0.5, 0.5, 0.5});
    for (int32_t index = 0; index < SEED_CELLS; index++)
        try_point(lattice, lattice->centre,
                  (const int32_t[]){floor_to_int(scaled.x) + index % 3 - 1, floor_to_int(scaled.y) + index / 3 % 3 - 1,
                                    floor_to_int(scaled.z) + index / 9 - 1});
}

// False once there are no more.
static bool take_point(const Lattice *lattice, Vec3 *position) {
    Swarm *swarm = lattice->swarm;
    if (swarm->open.count == 0)
        return false;
    AirPoint point = swarm->points.items[sort_key_index(heap_pop(&swarm->open))];
    for (uint32_t face = 0; face < BOX_FACES; face++) {
        AirPoint next = point;
        next.cell[face / 2] += face & 1 ? 1 : -1;
        try_point(lattice, point.place, next.cell);
    }
    *position = point.place.position;
    return true;
}

// The gap between a point and the player's body, on its way from where it is to the focus.
static double gap_to_player(const Hunt *hunt, Vec3 point) {
    const Agent *player = hunt->player;
    Vec3 feet = vec3_lerp(player->position, hunt->focus,
                          vec2_project(vec2_of(player->position), vec2_of(hunt->focus), vec2_of(point)));
    feet.y = CLAMP(point.y, feet.y, feet.y + MAX(player->settings.height - player->settings.radius, 0.0F));
    return vec3_distance(point, feet) - player->settings.radius;
}

static void send(const Hunt *hunt, const Member *member, Vec3 place, float tolerance) {
    Agent *agent = member->agent;
    *member->chaser =
        (Chaser){member->chaser->agent, member->chaser->player, true, hunt->crowd->time, hunt->focus, place,
                 member->chaser->duty};
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.tolerance = tolerance;
    goal.location.position = place;
    if (!agent->goal.is_set ||
        vec3_distance(agent->goal.position, place) > FAR_SLACK * vec3_distance(agent->position, place))
        srt_agent_set_goal(hunt->crowd, agent, &goal);
}

static uint32_t find_nearest(const Member *members, uint32_t count, Vec3 place) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t index = 0; index < count; index++) {
        Vec3 offset = vec3_subtract(members[index].at.position, place);
        if (vec3_dot(offset, offset) < least) {
            least = vec3_dot(offset, offset);
            nearest = index;
        }
    }
    return nearest;
}

// Those for whom there is no place make for the player, and stop behind the others.
static void deal(const Hunt *hunt, const Terrain *terrain, Member *members, uint32_t count) {
    const sortie_pack_settings *settings = &hunt->packs->settings;
    double widest = 0;
    for (uint32_t index = 0; index < count; index++)
        widest = MAX(widest, members[index].agent->settings.radius);
    Vec3 up = {0, hunt->player->settings.height / 2, 0}, chest = vec3_add(hunt->player->position, up), place;
    Lattice lattice = {.swarm = &hunt->packs->swarm,
                       .host = hunt->crowd->host,
                       .costs = terrain->costs,
                       .centre = srt_flight_snap(terrain->map->flight, chest, AIR_REACH),
                       .pitch = MAX(2 * widest + settings->spacing, LEAST_PITCH),
                       .scatter = SCATTER * settings->spacing,
                       .most_points = count * POINTS_FOR_EACH_FLYER + SPARE_POINTS};
    if (lattice.centre.air.chunk) {
        lattice.centre = srt_air_ray(terrain->costs, lattice.centre, vec3_add(hunt->focus, up)).end;
        seed(&lattice);
    }
    while (lattice.centre.air.chunk && count > 0 && take_point(&lattice, &place)) {
        if (gap_to_player(hunt, place) < widest + settings->ring_gap)
            continue;
        Member *nearest = &members[find_nearest(members, count, place)];
        send(hunt, nearest, place, PLACE_TOLERANCE);
        *nearest = members[--count];
    }
    for (uint32_t index = 0; index < count; index++)
        send(hunt, &members[index], chest, (float)(widest + hunt->player->settings.radius + settings->ring_gap));
}

static bool reserve(const sortie_host *host, Swarm *swarm, uint32_t count) {
    size_t points = (size_t)count * POINTS_FOR_EACH_FLYER + SPARE_POINTS;
    return ARRAY_RESERVE(host, swarm->points, points) && ARRAY_RESERVE(host, swarm->open, points) &&
           srt_table_reserve(host, &swarm->found, points);
}

bool srt_swarm_lay_out(const Hunt *hunt, Chaser *chasers, uint32_t count) {
    Member *members = hunt->packs->members.items;
    for (uint32_t terrain = 1; hunt->crowd->flock.in_use && terrain <= hunt->crowd->terrains->count; terrain++) {
        uint32_t flyers = 0;
        for (uint32_t index = 0; index < count; index++) {
            Agent *agent = crowd_agent(hunt->crowd, chasers[index].agent);
            if (agent->settings.movement != SORTIE_WALKS && agent->settings.terrain.id == terrain)
                members[flyers++] = (Member){.chaser = &chasers[index], .agent = agent, .at.position = agent->position};
        }
        if (flyers == 0)
            continue;
        if (!reserve(hunt->crowd->host, &hunt->packs->swarm, flyers))
            return false;
        deal(hunt, &hunt->crowd->terrains->items[terrain - 1], members, flyers);
    }
    return true;
}

void srt_swarm_release(const sortie_host *host, Swarm *swarm) {
    ARRAY_RELEASE(host, swarm->points);
    ARRAY_RELEASE(host, swarm->open);
    srt_table_release(host, &swarm->found);
}
