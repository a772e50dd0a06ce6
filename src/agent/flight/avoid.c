// Bending a flyer's velocity round its neighbours and the walls.
//
// Each neighbour gives two half-spaces of velocities. One looks ahead (ORCA: van den Berg, Guy, Lin and Manocha, 2011)
// and may be overruled in a crush. The other lets the flyer close at most half the gap in this step (buffered Voronoi
// cells: Zhou, Wang, Bandyopadhyay and Schwager, 2017). Standing still always satisfies that one, so whatever the
// solver leaves unmet is made good by slowing down, and flyers that go where they are told never touch.
#include "agent/flight/stages.h"

#include "base/sort.h"

enum { MOST_NEIGHBOURS = 16, FORESEEN_NEIGHBOURS = 8, PASSES = 6, MOST_WALLS = 3, MOST_HOPS = 12 };
static const double CUSHION = 0.25;       // of the two radii: the gap that flyers try to keep
static const double SAFETY = 0.25;        // of that, which the solver leaves for its own error
static const double LAST_GAP = 0.1;       // of a cushion, which is never given up
static const double CONTACT = 2;          // cushions within which two bar each other's way
static const double BESIDE = 1.5;         // times the two radii: the gap within which a goal is taken, or a jam felt
static const double PARTING_TIME = 0.25;  // seconds in which a lost cushion is regained
static const double KEEP_RIGHT = 0.05;    // of the closing speed, so that two who meet head on pick opposite sides
static const double MOST_SWERVE = 0.5;    // of its speed, for the sake of one flyer that is not yet near
static const double IN_THE_WAY = 0.5;     // the cosine of the angle from its course within which a body is
static const double SHORT_OF_TOUCH = 0.9; // the share of the gap to a wall that one step may close

typedef struct Neighbour {
    const AirBody *body;
    uint32_t slot;
    Vec3 offset, direction; // to the nearest point of its axis
    double gap;
} Neighbour;

// Velocities whose part along `normal` is at least `least`.
typedef struct Limit {
    Vec3 normal;
    double least;
    double push, most_push; // what it has added to the velocity so far, and may add in all
} Limit;

typedef struct Swerve {
    const Crowd *crowd;
    Agent *agent;
    const AirBody *own;
    Neighbour neighbours[MOST_NEIGHBOURS]; // nearest first
    Limit limits[2 * MOST_NEIGHBOURS + MOST_WALLS];
    uint64_t keys[2 * MOST_NEIGHBOURS]; // gaps and slots, while neighbours are looked for
    uint32_t neighbour_count, limit_count, key_count;
    double reach; // no body but the neighbours has a smaller gap
} Swerve;

static inline Vec3 offset_to(const AirBody *own, const AirBody *other) {
    Vec3 offset = vec3_subtract(other->centre, own->centre);
    if (other->half_length > 0)
        offset.y -= CLAMP(offset.y, -other->half_length, other->half_length);
    return offset;
}

// The list takes twice as many as it keeps, and is only then sorted and cut.
static void keep_nearest(Swerve *swerve) {
    srt_sort_keys(swerve->keys, swerve->key_count);
    if (swerve->key_count < MOST_NEIGHBOURS)
        return;
    swerve->key_count = MOST_NEIGHBOURS;
    const AirBody *last = &swerve->crowd->flock.bodies.items[sort_key_index(swerve->keys[MOST_NEIGHBOURS - 1])];
    swerve->reach = vec3_length(offset_to(swerve->own, last)) - swerve->own->radius - last->radius;
}

static void consider(Swerve *swerve, uint32_t slot) {
    const AirBody *own = swerve->own, *other = &swerve->crowd->flock.bodies.items[slot];
    Vec3 offset = offset_to(own, other);
    double touch = own->radius + other->radius, squared = vec3_dot(offset, offset);
    if (other == own || squared >= (swerve->reach + touch) * (swerve->reach + touch))
        return;
    swerve->keys[swerve->key_count++] = sort_key((float)(sqrt(squared) - touch), slot);
    if (swerve->key_count == COUNT_OF(swerve->keys))
        keep_nearest(swerve);
}

static void find_neighbours(Swerve *swerve) {
    const BodyGrid *grid = &swerve->crowd->flock.grid;
    uint32_t home = grid_cell(grid, vec2_of(swerve->own->centre));
    static const int32_t order[] = {0, -1, 1};
    for (size_t row = 0; row < COUNT_OF(order); row++) {
        for (size_t column = 0; column < COUNT_OF(order); column++) {
            uint32_t cell = (home + (uint32_t)order[column] + ((uint32_t)order[row] << grid->row_shift)) & grid->mask;
            for (uint32_t at = grid->starts.items[cell]; at < grid->starts.items[cell + 1]; at++)
                consider(swerve, grid->slots.items[at]);
        }
    }
}

// Opposite for opposite directions, and of length 1.
static Vec3 right_of(Vec3 direction) {
    Vec3 right = {-direction.z, 0, direction.x};
    return vec3_length(right) > 0 ? vec3_normalise(right) : (Vec3){direction.y > 0 ? 1 : -1, 0, 0};
}

// Two at the very same point part by their slots.
static Vec3 toward(const Swerve *swerve, const Neighbour *neighbour) {
    if (vec3_length(neighbour->offset) > 0)
        return vec3_normalise(neighbour->offset);
    uint32_t own = crowd_slot(swerve->crowd, swerve->agent);
    Random random = random_make(hash_combine(MIN(own, neighbour->slot), MAX(own, neighbour->slot)));
    Vec3 direction = {random_between(&random, -1, 1), random_between(&random, -1, 1), random_between(&random, -1, 1)};
    return vec3_scale(vec3_normalise(direction), own < neighbour->slot ? 1 : -1);
}

static void list_neighbours(Swerve *swerve) {
    keep_nearest(swerve);
    for (uint32_t index = 0; index < swerve->key_count; index++) {
        Neighbour *neighbour = &swerve->neighbours[swerve->neighbour_count++];
        neighbour->slot = sort_key_index(swerve->keys[index]);
        neighbour->body = &swerve->crowd->flock.bodies.items[neighbour->slot];
        neighbour->offset = offset_to(swerve->own, neighbour->body);
        neighbour->gap = vec3_length(neighbour->offset) - swerve->own->radius - neighbour->body->radius;
        neighbour->direction = toward(swerve, neighbour);
    }
}

static double cushion_of(const Swerve *swerve, const Neighbour *neighbour) {
    return CUSHION * (swerve->own->radius + neighbour->body->radius);
}

static double own_share(const Swerve *swerve, const Neighbour *neighbour) {
    if (!neighbour->body->steered)
        return 1;
    const Agent *other = pool_at(&swerve->crowd->agents, neighbour->slot);
    return other->settings.priority / ((double)other->settings.priority + swerve->agent->settings.priority);
}

// The relative velocities that collide within the horizon are a cone with a round tip: the union of spheres about
// `offset` times a rate. This is the rate of the sphere whose surface is nearest.
static double nearest_rate(Vec3 offset, Vec3 closing, double clearance, double horizon) {
    Vec3 from_tip = vec3_subtract(closing, vec3_scale(offset, 1 / horizon)), across = vec3_cross(offset, closing);
    double along = vec3_dot(from_tip, offset), squared = vec3_dot(offset, offset);
    if (along < 0 && along * along > clearance * clearance * vec3_dot(from_tip, from_tip))
        return 1 / horizon;
    double aside = vec3_length(across) * clearance / sqrt(squared - clearance * clearance);
    return (vec3_dot(offset, closing) + aside) / squared;
}

static void look_ahead(Swerve *swerve, const Neighbour *neighbour) {
    const AirBody *own = swerve->own, *other = neighbour->body;
    Vec3 direction = neighbour->direction, closing = vec3_subtract(own->velocity, other->velocity);
    double cushion = cushion_of(swerve, neighbour), clearance = own->radius + other->radius + cushion;
    Limit limit = {.normal = vec3_scale(direction, -1), .most_push = flyer_speed(swerve->agent)};
    double change =
        vec3_dot(closing, direction) + (cushion - neighbour->gap) / MAX(PARTING_TIME, swerve->crowd->seconds);
    if (vec3_dot(neighbour->offset, neighbour->offset) > clearance * clearance) {
        closing = vec3_add(closing, vec3_scale(right_of(direction), KEEP_RIGHT * vec3_length(closing)));
        double rate = nearest_rate(neighbour->offset, closing, clearance, swerve->crowd->settings.horizon);
        Vec3 outward = vec3_subtract(closing, vec3_scale(neighbour->offset, rate));
        limit.normal = vec3_length(outward) > 0 ? vec3_normalise(outward) : right_of(direction);
        limit.most_push *= other->steered ? MOST_SWERVE : 1;
        change = clearance * rate - vec3_length(outward);
    }
    limit.least = vec3_dot(own->velocity, limit.normal) + own_share(swerve, neighbour) * change;
    swerve->limits[swerve->limit_count++] = limit;
}

// The speed at which the flyer may close on a neighbour, keeping a share of their cushion. Negative if that is lost.
static double most_closing(const Swerve *swerve, const Neighbour *neighbour, double share) {
    return (MAX(neighbour->gap, 0.0) - share * cushion_of(swerve, neighbour)) / (2 * swerve->crowd->seconds);
}

static void keep_apart(Swerve *swerve, const Neighbour *neighbour) {
    Vec3 direction = neighbour->direction;
    double most = most_closing(swerve, neighbour, SAFETY);
    if (!neighbour->body->steered)
        most += MIN(vec3_dot(neighbour->body->velocity, direction), 0.0);
    if (most < flyer_speed(swerve->agent))
        swerve->limits[swerve->limit_count++] = (Limit){vec3_scale(direction, -1), -most, 0, INFINITY};
}

// Hildreth's method: each limit in turn pushes the velocity as far as it must, or takes back what it need not have.
// Those that come last are met best.
static Vec3 solve(Swerve *swerve, Vec3 velocity) {
    for (int pass = 0; pass < PASSES; pass++) {
        bool changed = false;
        for (uint32_t index = 0; index < swerve->limit_count; index++) {
            Limit *limit = &swerve->limits[index];
            double push = CLAMP(limit->push + limit->least - vec3_dot(velocity, limit->normal), 0.0, limit->most_push);
            velocity = vec3_add(velocity, vec3_scale(limit->normal, push - limit->push));
            changed |= push != limit->push;
            limit->push = push;
        }
        if (!changed)
            break;
    }
    return velocity;
}

static Vec3 slow_for_neighbours(const Swerve *swerve, Vec3 velocity) {
    double fastest = MAX(swerve->reach, SAFETY * swerve->own->radius * CUSHION) / (2 * swerve->crowd->seconds);
    velocity = vec3_clamp_length(velocity, MIN(flyer_speed(swerve->agent), fastest));
    double share = 1;
    for (uint32_t index = 0; index < swerve->neighbour_count; index++) {
        const Neighbour *neighbour = &swerve->neighbours[index];
        double closing = vec3_dot(velocity, neighbour->direction),
               most = MAX(most_closing(swerve, neighbour, LAST_GAP), 0.0);
        if (closing > most && neighbour->gap > 0)
            share = MIN(share, most / closing);
    }
    return vec3_scale(velocity, share);
}

static AirRay fly(const Swerve *swerve, Vec3 velocity) {
    AirPlace from = swerve->own->place;
    return srt_air_ray(crowd_terrain(swerve->crowd, swerve->agent)->costs, from,
                       vec3_add(from.position, vec3_scale(velocity, swerve->crowd->seconds)));
}

static void add_wall(Swerve *swerve, AirRay ray) {
    Vec3 inward = vec3_with_axis((Vec3){0}, ray.face / 2, ray.face & 1 ? -1 : 1);
    double room = vec3_dot(vec3_subtract(swerve->own->place.position, ray.end.position), inward);
    swerve->limits[swerve->limit_count++] =
        (Limit){inward, -SHORT_OF_TOUCH * room / swerve->crowd->seconds, 0, INFINITY};
}

static Vec3 find_velocity(Swerve *swerve) {
    for (uint32_t index = swerve->neighbour_count; index-- > 0;)
        if (index < FORESEEN_NEIGHBOURS || !swerve->neighbours[index].body->steered)
            look_ahead(swerve, &swerve->neighbours[index]);
    for (uint32_t index = swerve->neighbour_count; index-- > 0;)
        keep_apart(swerve, &swerve->neighbours[index]);
    Vec3 solved = swerve->own->wanted;
    for (int walls = 0;; walls++) {
        solved = solve(swerve, solved);
        Vec3 velocity = slow_for_neighbours(swerve, solved);
        AirRay ray = fly(swerve, velocity);
        if (!ray.blocked)
            return velocity;
        if (walls == MOST_WALLS)
            return (Vec3){0};
        add_wall(swerve, ray);
    }
}

static bool shares_goal(const Swerve *swerve, const Neighbour *neighbour) {
    const Agent *other = pool_at(&swerve->crowd->agents, neighbour->slot);
    return other->goal.is_set && vec3_distance(other->goal.position, swerve->agent->goal.position) <
                                     swerve->own->radius + neighbour->body->radius;
}

static bool has_taken_goal(const Swerve *swerve, const Neighbour *neighbour) {
    const AirBody *own = swerve->own, *other = neighbour->body;
    Vec3 goal = swerve->agent->goal.position;
    return other->settled && neighbour->gap < BESIDE * (own->radius + other->radius) &&
           vec3_distance(other->centre, goal) < vec3_distance(own->centre, goal) && shares_goal(swerve, neighbour);
}

static bool is_ahead_of(const Neighbour *neighbour) {
    return -vec3_dot(neighbour->body->course, neighbour->direction) >= IN_THE_WAY;
}

// One who rests clears the way of any other, unless it got to their common goal first. One under way yields to a more
// urgent body that comes the other way. If that body is held up, so does the whole stream that opposes it.
static bool must_yield(const Swerve *swerve, const Neighbour *neighbour) {
    const AirBody *own = swerve->own, *other = neighbour->body;
    const Claimant *claim = &other->claimant, *best = &swerve->agent->flyer.yields_to;
    bool touches = neighbour->gap < CONTACT * cushion_of(swerve, neighbour) && is_ahead_of(neighbour);
    if (claim->urgency <= own->urgency || claim->hops == MOST_HOPS || claim->urgency < best->urgency ||
        (claim->urgency == best->urgency && claim->hops >= best->hops))
        return false;
    if (own->urgency == 0)
        return touches && !(own->settled && other->steered && shares_goal(swerve, neighbour));
    if (vec3_dot(own->heading, claim->heading) >= 0 && claim->urgency < UTMOST_URGENCY)
        return false;
    return touches || (claim->held_up && neighbour->gap < BESIDE * (own->radius + other->radius));
}

// Aside if there is room, and else before the other.
static void give_way(const Swerve *swerve, const Neighbour *neighbour) {
    Flyer *flyer = &swerve->agent->flyer;
    flyer->yields_to = neighbour->body->claimant;
    flyer->yields_to.hops++;
    Vec3 away = vec3_scale(neighbour->direction, -1), onward = flyer->yields_to.heading;
    Vec3 aside = vec3_subtract(away, vec3_scale(onward, vec3_dot(away, onward)));
    aside = vec3_length(aside) > KEEP_RIGHT ? vec3_normalise(aside) : right_of(vec3_scale(onward, -1));
    flyer->give_way = vec3_normalise(vec3_add(aside, onward));
}

void srt_flyer_avoid(const Crowd *crowd, Agent *agent) {
    Flyer *flyer = &agent->flyer;
    Swerve swerve;
    swerve.crowd = crowd;
    swerve.agent = agent;
    swerve.own = &crowd->flock.bodies.items[crowd_slot(crowd, agent)];
    swerve.neighbour_count = swerve.limit_count = swerve.key_count = 0;
    swerve.reach = crowd->flock.range;
    flyer->yields_to = (Claimant){0};
    flyer->goal_taken = false;
    Vec3 velocity = swerve.own->wanted, from = agent->position;
    if (swerve.own->steered) {
        find_neighbours(&swerve);
        list_neighbours(&swerve);
        velocity = find_velocity(&swerve);
        from = swerve.own->place.position;
    } else if (agent->activity != SORTIE_AGENT_OFF_MESH) {
        velocity = (Vec3){0};
    }
    for (const Neighbour *neighbour = swerve.neighbours; neighbour < swerve.neighbours + swerve.neighbour_count;
         neighbour++) {
        flyer->goal_taken |= has_taken_goal(&swerve, neighbour);
        if (must_yield(&swerve, neighbour))
            give_way(&swerve, neighbour);
    }
    agent->next = (sortie_location){.position = vec3_add(from, vec3_scale(velocity, crowd->seconds))};
    velocity = vec3_add(velocity, vec3_scale(vec3_subtract(from, agent->position), 1 / crowd->seconds));
    velocity = vec3_clamp_length(velocity, flyer_speed(agent));
    agent->proposed = vec2_of(velocity);
    flyer->proposed_climb = velocity.y;
}
