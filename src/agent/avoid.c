// From the velocity that an agent wants to the one that is proposed: round its neighbours, and never off the mesh.
#include "agent/stages.h"

#include "path/walk.h"
#include "path/wall.h"

static const float TOUCHING = 1;      // radii: a smaller gap counts as contact
static const float STANDING = 0.25F;  // metres a second: a slower body counts as standing
static const float WALKER_WEIGHT = 3; // how much more a walker counts than one who is not going anywhere
static const float NUDGE = 1e-3F;     // metres by which bodies on one spot are told apart
static const float HELD_BACK = 0.5F;  // of its wanted speed: with less left, it tries to go round
static const float VEER_COSINE = 0.6F, VEER_SINE = 0.8F;
static const float PUSHED_LEFT = 0.25F;   // of its wanted speed: pushed harder than this, it goes round on the left
static const float HELD_UP = 0.75F;       // of `blocked_time`
static const float FOLLOWER_SHARE = 0.9F; // of the swerving, between two who go the same way
static const float EVEN_SHARE = 0.5F;     // the same in a throng
static const float ALONGSIDE = 2;         // times the distance between touching bodies
static const float EASING = 0.04F;        // metres
static const float SHOULDER = 0.85F;
static const float THRONG_SPACING = 0.92F; // of the distance between touching bodies, which those in a throng keep
static const float CRUSH = 0.81F;          // of that distance, within which they are never pressed
static const float THRONG_REACH = 3;       // times that distance, within which a walker counts toward a throng
static const double THRONG_WALLS = 0.3;    // of `wall_horizon`
static const float ASTRAY_WEIGHT = 0.1F;   // of a walker's, for one in the other stream's lane
static const double OFF_WALL = 1e-5;       // metres by which a slide clears its wall
static const double CREEPING = 0.02;       // metres a second: one who rests does not stir for less
static const double COST_SLACK = 1e-6;

// Whether `other` has settled where this agent is going, or stands on the spot for good.
static bool has_taken_goal(const Crowd *crowd, const Agent *agent, uint32_t slot) {
    const Body *other = &crowd->bodies.items[slot];
    if (agent->route.steps.count == 0 || (!other->settled && other->role != ROLE_FIXED))
        return false;
    const Agent *neighbour = pool_at(&crowd->agents, slot);
    if (neighbour->action_state != ACTION_NONE)
        return false;
    Vec3 held = other->settled ? neighbour->route.end : neighbour->position;
    return vec3_distance(held, agent->route.end) < agent->settings.radius + other->radius;
}

// A chaser that is held up by the player, or by those who stand round it, is as near as it need be.
static bool ends_chase(const Crowd *crowd, const Agent *agent, uint32_t slot) {
    if (!agent->chasing)
        return false;
    const Agent *neighbour = pool_at(&crowd->agents, slot);
    return neighbour->is_player ||
           (neighbour->chasing && neighbour->settled && agent->stalled > crowd->settings.blocked_time);
}

static float weight_of(const Body *body) {
    return body->priority * (body->role == ROLE_WALKING ? WALKER_WEIGHT : 1) * (body->astray ? ASTRAY_WEIGHT : 1);
}

// The share of the distance between touching bodies that the two keep. Those who are held up rub shoulders; one who is
// stuck passes through, but waits much longer for those who go its own way.
static float squeeze_between(const Crowd *crowd, const Body *own, const Body *other, Vec2 offset) {
    float stalled = MAX(own->stalled, other->stalled);
    if (other->role == ROLE_FIXED)
        return 1;
    if ((own->squeezing || other->squeezing) &&
        (body_lead(own, other, offset) == 0 || stalled > QUEUE_PATIENCE * crowd->settings.stuck_time))
        return 0;
    if (own->thronged || other->thronged)
        return THRONG_SPACING;
    return stalled > crowd->settings.blocked_time * HELD_UP ? SHOULDER : 1;
}

static void feel_neighbour(const Crowd *crowd, Agent *agent, const Body *own, uint32_t slot, Vec2 offset) {
    const Body *other = &crowd->bodies.items[slot];
    if (!own->settled || !has_taken_goal(crowd, pool_at(&crowd->agents, slot), crowd_slot(crowd, agent)))
        srt_jam_heed(crowd, agent, own, other, offset);
    agent->contact.oncoming += other->role == ROLE_WALKING &&
                               own->course_x * other->course_x + own->course_z * other->course_z < SAME_WAY &&
                               offset.x * own->course_x + offset.z * own->course_z > 0;
    if (other->role == ROLE_WALKING) {
        double reach = THRONG_REACH * (own->radius + other->radius);
        agent->contact.walkers += vec2_dot(offset, offset) < reach * reach;
        agent->contact.keeping_right = MAX(agent->contact.keeping_right, other->keeping_right);
    }
    agent->contact.alongside +=
        body_lead(own, other, offset) != 0 && vec2_length(offset) < ALONGSIDE * (own->radius + other->radius);
    double contact = own->radius * (1 + TOUCHING) + other->radius;
    if (other->role == ROLE_WALKING || vec2_dot(offset, offset) > contact * contact)
        return;
    if (other->role == ROLE_WAITING) {
        Vec2 forward = vec2_normalise(vec2_subtract(agent->turn.mouth, own->position));
        agent->contact.in_line |= own->role == ROLE_WAITING && vec2_dot(offset, forward) > own->radius;
        return;
    }
    if (has_taken_goal(crowd, agent, slot) || ends_chase(crowd, agent, slot)) {
        agent->contact.goal_taken = true;
        return;
    }
    bool standing = other->velocity_x * other->velocity_x + other->velocity_z * other->velocity_z < STANDING * STANDING;
    bool ahead = offset.x * own->course_x + offset.z * own->course_z > 0;
    if (standing && ahead && (!agent->contact.blocker || other->role == ROLE_FIXED))
        agent->contact.blocker = pool_id_at(&crowd->agents, slot);
}

static float share_with(const Crowd *crowd, const Agent *agent, const Body *own, uint32_t slot, Vec2 offset) {
    const Body *other = &crowd->bodies.items[slot];
    float lead = body_lead(own, other, offset);
    if (lead != 0 && own->priority == other->priority)
        return own->flows ? EVEN_SHARE : lead > 0 ? FOLLOWER_SHARE : 1 - FOLLOWER_SHARE;
    if (other->role == ROLE_FIXED || (!own->settled && has_taken_goal(crowd, agent, slot)))
        return 1;
    if (own->settled && !other->settled &&
        has_taken_goal(crowd, pool_at(&crowd->agents, slot), crowd_slot(crowd, agent)))
        return 0;
    return weight_of(other) / (weight_of(own) + weight_of(other));
}

// Bodies on one spot part along a direction that both work out alike.
static void tell_apart(Neighbours *neighbours, uint32_t lane, uint32_t slot) {
    uint32_t other = neighbours->slots[lane];
    Random random = random_make(hash_combine(MIN(slot, other), MAX(slot, other)));
    double angle = 2 * PI * random_unit(&random), length = slot < other ? NUDGE : -NUDGE;
    neighbours->x[lane] = (float)(length * srt_cos(angle));
    neighbours->z[lane] = (float)(length * srt_sin(angle));
}

// It is won back a little at a time, so that those who are too close drift apart and do not jump.
static float add_elbow_room(const Agent *agent, const Body *own, const Body *other, Vec2 offset, float touching) {
    if (agent->elbow_room == 0 || own->role != ROLE_WALKING || (other->role == ROLE_FIXED && !other->stands_firm))
        return touching;
    float easy = MIN(touching + agent->elbow_room, (float)vec2_length(offset) + EASING);
    return MAX(touching, easy);
}

static void describe_neighbours(const Crowd *crowd, Agent *agent, uint32_t slot, Neighbours *neighbours) {
    const Body *own = &crowd->bodies.items[slot];
    for (uint32_t lane = 0; lane < neighbours->count; lane++) {
        const Body *other = &crowd->bodies.items[neighbours->slots[lane]];
        if (fabsf(neighbours->x[lane]) + fabsf(neighbours->z[lane]) < NUDGE)
            tell_apart(neighbours, lane, slot);
        Vec2 offset = {neighbours->x[lane], neighbours->z[lane]};
        neighbours->velocity_x[lane] = other->velocity_x;
        neighbours->velocity_z[lane] = other->velocity_z;
        neighbours->distance[lane] = add_elbow_room(
            agent, own, other, offset, (own->radius + other->radius) * squeeze_between(crowd, own, other, offset));
        bool brushes = own->flows && other->role != ROLE_FIXED;
        neighbours->least[lane] =
            MIN(neighbours->distance[lane], brushes ? CRUSH * (own->radius + other->radius) : INFINITY);
        neighbours->horizon[lane] = brushes ? 0 : crowd->settings.horizon;
        neighbours->share[lane] = share_with(crowd, agent, own, neighbours->slots[lane], offset);
        feel_neighbour(crowd, agent, own, neighbours->slots[lane], offset);
    }
}

static double wall_horizon(const Crowd *crowd, const Agent *agent) {
    return MAX(crowd->settings.wall_horizon * (agent->thronged > 0 ? THRONG_WALLS : 1), crowd->seconds);
}

static bool add_walls(const Crowd *crowd, const Agent *agent, Place place, uint32_t worker, Limits *limits) {
    const Terrain *terrain = crowd_terrain(crowd, agent);
    double horizon = wall_horizon(crowd, agent);
    Wall walls[LANES];
    uint32_t count;
    if (!srt_walls_gather(terrain->searches[worker], terrain->costs, place, agent->settings.speed * horizon, walls,
                          LANES, &count))
        return false;
    Vec2 at = vec2_of(place.position);
    for (uint32_t i = 0; i < count; i++) {
        const Wall *wall = &walls[i];
        double along = vec2_project(wall->from, wall->to, at);
        Vec2 away = vec2_subtract(at, vec2_lerp(wall->from, wall->to, along));
        if ((along > 0 && along < 1) || wall->distance < OFF_WALL)
            away = vec2_left(vec2_subtract(wall->to, wall->from));
        if (vec2_side(wall->from, wall->to, at) < -OFF_WALL)
            continue;
        away = vec2_normalise(away);
        limits->x[WALL_LIMITS + i] = (float)away.x;
        limits->z[WALL_LIMITS + i] = (float)away.z;
        limits->least[WALL_LIMITS + i] = (float)(-wall->distance / (along > 0 && along < 1 ? horizon : crowd->seconds));
    }
    return true;
}

// No limit leads out of a heap, so the wish itself has to.
static Velocity part_from_overlaps(const Agent *agent, const Neighbours *neighbours) {
    Velocity wanted = {(float)agent->wanted.x, (float)agent->wanted.z};
    for (uint32_t lane = 0; lane < neighbours->count; lane++) {
        float x = neighbours->x[lane], z = neighbours->z[lane], keep = neighbours->distance[lane] * SHOULDER;
        if (x * x + z * z < keep * keep) {
            float push = agent->settings.speed / LANES / sqrtf(x * x + z * z);
            wanted = (Velocity){wanted.x - x * push, wanted.z - z * push};
        }
    }
    return wanted;
}

// Two who meet head on would only slow down together, so one that is held back veers: the way it is already being
// pushed, or else to the right. In a throng, lanes see to that.
static Velocity solve(const Crowd *crowd, const Agent *agent, const Body *own, const Limits *limits, Velocity wanted) {
    float squared = wanted.x * wanted.x + wanted.z * wanted.z, speed = MAX(agent->settings.speed, sqrtf(squared));
    Velocity best = KERNEL_SELECT(crowd->host, srt_orca_solve)(limits, wanted, speed);
    if (own->role != ROLE_WALKING || own->yields || own->thronged ||
        best.x * wanted.x + best.z * wanted.z >= HELD_BACK * squared)
        return best;
    float side = agent->keeping_right <= 0 && wanted.z * best.x - wanted.x * best.z > PUSHED_LEFT * squared
                     ? VEER_SINE
                     : -VEER_SINE;
    Velocity veered = {VEER_COSINE * wanted.x + side * wanted.z, VEER_COSINE * wanted.z - side * wanted.x};
    return KERNEL_SELECT(crowd->host, srt_orca_solve)(limits, veered, speed);
}

// The proposal is always one straight line on the mesh: a slide along a wall is walked again from the start.
static Walk walk_straight(const Costs *costs, Place from, Vec2 to) {
    Walk walk = srt_walk_ray(costs, from, to, NULL);
    if (!walk.blocked)
        return walk;
    double into = vec2_dot(vec2_subtract(vec2_of(walk.end.position), to), walk.wall_normal);
    Walk slide = srt_walk_ray(costs, from, vec2_add(to, vec2_scale(walk.wall_normal, into + OFF_WALL)), NULL);
    slide.blocked = true;
    return vec2_distance_squared(vec2_of(slide.end.position), to) <
                   vec2_distance_squared(vec2_of(walk.end.position), to)
               ? slide
               : walk;
}

// Whether a swerve would enter dearer ground than the agent stands on, and that its route does not enter.
static bool strays_onto_dearer_ground(const Costs *costs, const Agent *agent, Face from, Face to) {
    uint32_t before = face_polygon(from)->areas, after = face_polygon(to)->areas;
    if (before == after || costs_per_metre(costs, after) + costs_of_entry(costs, before, after) <=
                               costs_per_metre(costs, before) + COST_SLACK)
        return false;
    for (uint32_t i = 0; i < agent->route.steps.count; i++)
        if (route_step(&agent->route, i)->polygon.id == face_id(to).id)
            return false;
    return true;
}

// Dearer ground is a wall to an agent that swerves, until it is held up.
static void propose(const Crowd *crowd, Agent *agent, Place place, Vec2 velocity) {
    const Costs *costs = crowd_terrain(crowd, agent)->costs;
    Vec2 at = vec2_of(place.position), to = vec2_add(at, vec2_scale(velocity, crowd->seconds));
    Walk walk = walk_straight(costs, place, to);
    if (!face_equal(walk.end.face, place.face) && agent->stalled <= crowd->settings.blocked_time &&
        strays_onto_dearer_ground(costs, agent, place.face, walk.end.face)) {
        Costs wary = *costs;
        wary.forbidden_areas |= face_polygon(walk.end.face)->areas;
        walk = walk_straight(&wary, place, to);
    }
    agent->next = place_location(walk.end);
    agent->proposed =
        walk.blocked ? vec2_scale(vec2_subtract(vec2_of(walk.end.position), at), 1 / crowd->seconds) : velocity;
}

static void propose_unguided(const Crowd *crowd, Agent *agent, Vec2 velocity) {
    agent->proposed = velocity;
    agent->next =
        (sortie_location){.position = vec3_add(agent->position, vec3_of(vec2_scale(velocity, crowd->seconds), 0))};
}

// False when memory runs out.
static bool swerve(const Crowd *crowd, Agent *agent, Place place, uint32_t worker, Vec2 *velocity) {
    uint32_t slot = crowd_slot(crowd, agent);
    const Body *own = &crowd->bodies.items[slot];
    Neighbours neighbours;
    KERNEL_SELECT(crowd->host, srt_orca_gather)
    (&crowd->grid, crowd->bodies.items, slot, crowd->settings.neighbour_range, &neighbours);
    if (neighbours.count == 0)
        return true;
    describe_neighbours(crowd, agent, slot, &neighbours);
    Limits limits;
    if (!KERNEL_SELECT(crowd->host, srt_orca_limit)(&neighbours, (Velocity){own->velocity_x, own->velocity_z},
                                                    (Velocity){(float)agent->wanted.x, (float)agent->wanted.z},
                                                    (float)crowd->seconds, &limits) &&
        !own->flows)
        return true;
    Velocity wanted =
        own->flows ? srt_throng_flow(crowd, agent, own, &neighbours) : part_from_overlaps(agent, &neighbours);
    Velocity best = solve(crowd, agent, own, &limits, wanted);
    // Walls are dear to find, and a swerve that stays in its polygon meets none.
    Vec2 reach = vec2_add(vec2_of(place.position), vec2_scale((Vec2){best.x, best.z}, wall_horizon(crowd, agent)));
    bool enough = true;
    if (!srt_face_holds(place.face, reach)) {
        enough = add_walls(crowd, agent, place, worker, &limits);
        best = solve(crowd, agent, own, &limits, wanted);
    }
    *velocity = (Vec2){best.x, best.z};
    return enough;
}

bool srt_agent_avoid(const Crowd *crowd, Agent *agent, Place place, uint32_t worker) {
    const Body *own = &crowd->bodies.items[crowd_slot(crowd, agent)];
    Vec2 velocity = agent->wanted;
    agent->contact = (Contact){0};
    if (!place.face.tile || agent->action_state == ACTION_ACCEPTED) {
        propose_unguided(crowd, agent, velocity);
        return true;
    }
    bool enough = own->role == ROLE_FIXED || swerve(crowd, agent, place, worker, &velocity);
    if (vec2_dot(velocity, velocity) <= (own->role == ROLE_RESTING ? CREEPING * CREEPING : 0)) {
        agent->proposed = (Vec2){0, 0};
        agent->next = agent->ground;
    } else {
        propose(crowd, agent, place, velocity);
    }
    return enough;
}
