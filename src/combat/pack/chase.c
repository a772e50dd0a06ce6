// The packs' part of a step: when to lay places out, around what, and the goals that lead to them.
#include "combat/pack/pack.h"

#include "agent/stages.h"
#include "path/reach.h"
#include "path/walk.h"

enum { SPOTS_FOR_EACH_CHASER = 4, SPARE_SPOTS = 64 }; // reserved, so that a change of ground seldom allocates
static const double LAYOUT_INTERVAL = 0.25;           // seconds, at most
static const double MOST_LEAD = 0.75;   // of the ring's gap, so that no place lies where the player is now
static const double LEAST_PITCH = 0.25; // metres
static const double FAR_SLACK = 0.1;    // of its distance, by which a far chaser's goal may lag behind its place
static const double ROUNDING = 60;      // degrees round the player that a chaser makes for at a time
static const float PLACE_TOLERANCE = 0.15F;

static Vec3 focus_on(const Packs *packs, const Agent *player) {
    double lead = MIN(vec2_length(player->velocity) * packs->settings.lead_time, MOST_LEAD * packs->settings.ring_gap);
    return vec3_add(player->position, vec3_of(vec2_scale(vec2_normalise(player->velocity), lead), 0));
}

// The ground under the player or nearest to it, and on from there toward the focus.
static Place find_centre(const Hunt *hunt, const Terrain *terrain) {
    bool exact;
    Place place = srt_goal_locate(terrain, &(Goal){.position = hunt->player->position, .nearest = true}, &exact);
    return place.face.tile && exact ? srt_walk_ray(terrain->costs, place, vec2_of(hunt->focus), NULL).end : place;
}

static bool can_reach(const Terrain *terrain, Place from, Place to) {
    return srt_reachable(terrain->searches[0], terrain->filter, from.face, to.face) != REACHABLE_NO;
}

// False when memory runs out.
static bool find_nearest_reachable(const Hunt *hunt, const Terrain *terrain, Place from, Place *centre) {
    sortie_search *search = terrain->searches[0];
    PathQuery query = {.from = from,
                       .to = *centre,
                       .filter = terrain->filter,
                       .node_budget = UINT32_MAX,
                       .nearest = true,
                       .corridor_only = true};
    if (!srt_path_find(search, &query))
        return false;
    hunt->crowd->search_debt += search->path.nodes_searched;
    *centre = search->corridor.count > 0 ? search->end : from;
    return true;
}

// Moves the members that belong with the first one to the front, in their order. `target` is set if it is out of reach.
static void gather_group(const Hunt *hunt, Place target, uint32_t left, Group *group) {
    const Terrain *terrain = crowd_terrain(hunt->crowd, group->members[0].agent);
    double widest = 0;
    for (uint32_t i = 0; i < left; i++) {
        Member member = group->members[i];
        if (i > 0 &&
            (crowd_terrain(hunt->crowd, member.agent) != terrain || !can_reach(terrain, member.at, group->centre) ||
             (target.face.tile && can_reach(terrain, member.at, target))))
            continue;
        memmove(group->members + group->count + 1, group->members + group->count, (i - group->count) * sizeof member);
        group->members[group->count++] = member;
        widest = MAX(widest, member.agent->settings.radius);
        group->height = MAX(group->height, member.agent->settings.height);
    }
    const sortie_pack_settings *settings = &hunt->packs->settings;
    group->pitch = MAX(2 * widest + settings->spacing, LEAST_PITCH);
    group->touch = group->stranded ? 0 : widest + hunt->player->settings.radius;
    group->radius = MAX(group->stranded ? group->pitch : group->touch + settings->ring_gap, LEAST_PITCH);
}

// A place on the far side is reached by stages, along its ring.
static bool find_stage(const Group *group, const Member *member, Place place, Place *stage) {
    Vec2 centre = vec2_of(group->centre.position);
    Vec2 own = vec2_subtract(vec2_of(member->at.position), centre),
         goal = vec2_subtract(vec2_of(place.position), centre);
    Vec2 bearing = vec2_normalise(own);
    double cosine = srt_cos(radians(ROUNDING)), sine = srt_sin(radians(ROUNDING)), radius = vec2_length(goal);
    if (group->stranded || group->side_count > 1 || member->detour > group->pitch ||
        vec2_length(own) > 2 * radius + group->pitch || vec2_dot(bearing, goal) > cosine * radius / 2 ||
        fabs(member->at.position.y - group->centre.position.y) > group->height + vec2_length(own) / 2)
        return false;
    Vec2 aside = vec2_scale(vec2_left(bearing), vec2_cross(own, goal) >= 0 ? sine : -sine);
    Vec2 to = vec2_add(centre, vec2_scale(vec2_add(vec2_scale(bearing, cosine), aside), radius));
    Walk walk = srt_walk_ray(group->costs, group->centre, to, NULL);
    *stage = walk.end;
    return !walk.blocked && !srt_walk_to(group->costs, member->at, *stage, NULL).blocked &&
           !srt_walk_to(group->costs, group->centre, place, NULL).blocked;
}

static void send(const Hunt *hunt, const Group *group, const Member *member) {
    Place place = hunt->packs->spots.items[member->spot].place, stage;
    Agent *agent = member->agent;
    *member->chaser = (Chaser){member->chaser->agent, member->chaser->player, true, hunt->crowd->time, hunt->focus,
                               place.position,        member->chaser->duty};
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.tolerance = PLACE_TOLERANCE;
    goal.pass_through = find_stage(group, member, place, &stage);
    goal.location = place_location(goal.pass_through ? stage : place);
    double slack = FAR_SLACK * (vec3_distance(member->at.position, place.position) - 2 * group->radius);
    if (!agent->goal.is_set || vec3_distance(agent->goal.position, goal.location.position) > slack)
        srt_agent_set_goal(hunt->crowd, agent, &goal);
    agent->goal.stands_in = group->stranded;
}

// Deals to the group of the first member, and says how many that was. Zero when memory runs out.
static uint32_t lay_out_group(const Hunt *hunt, Member *members, uint32_t left) {
    const sortie_host *host = hunt->crowd->host;
    const Terrain *terrain = crowd_terrain(hunt->crowd, members[0].agent);
    Place target = find_centre(hunt, terrain);
    if (!target.face.tile) {
        members[0].chaser->laid_at = hunt->crowd->time;
        return 1;
    }
    Group group = {.costs = terrain->costs, .members = members, .centre = target};
    bool reachable = can_reach(terrain, members[0].at, target);
    if (!reachable && !find_nearest_reachable(hunt, terrain, members[0].at, &group.centre))
        return 0;
    group.stranded = !reachable || vec3_distance(target.position, hunt->focus) >
                                       hunt->player->settings.height + hunt->packs->settings.ring_gap;
    gather_group(hunt, reachable ? (Place){0} : target, left, &group);
    if (!srt_rings_lay_out(host, hunt->packs, &group) || !srt_spots_deal(host, hunt->packs, &group, hunt->focus))
        return 0;
    for (uint32_t i = 0; i < group.count; i++) {
        send(hunt, &group, &members[i]);
        hunt->packs->taken.items[hunt->packs->taken.count++] = members[i].chaser->place;
    }
    return group.count;
}

// Those who are off the mesh, on a link or about another duty keep the goals that they have.
static void enlist(const Hunt *hunt, Chaser *chaser) {
    Agent *agent = crowd_agent(hunt->crowd, chaser->agent);
    if (agent->settings.movement != SORTIE_WALKS)
        return;
    srt_agent_locate(hunt->crowd, agent);
    Member member = {.chaser = chaser, .agent = agent, .at = crowd_place(hunt->crowd, agent)};
    if (!member.at.face.tile || chaser_is_away(chaser)) {
        chaser->laid_at = hunt->crowd->time;
        chaser->focus = hunt->focus;
        return;
    }
    Vec2 at = vec2_of(member.at.position);
    if (agent->route.steps.count > 0 && !agent->settled && !(agent->bend.known && agent->bend.kind == CORNER_END))
        member.detour = MAX(srt_route_cost(crowd_terrain(hunt->crowd, agent), &agent->route, at) -
                                vec2_distance(at, vec2_of(agent->route.end)),
                            0.0);
    hunt->packs->members.items[hunt->packs->members.count++] = member;
}

// False when memory runs out.
static bool lay_out(const Hunt *hunt, Chaser *chasers, uint32_t count) {
    Packs *packs = hunt->packs;
    const sortie_host *host = hunt->crowd->host;
    if (!ARRAY_RESERVE(host, packs->members, count) || !ARRAY_RESERVE(host, packs->taken, count) ||
        !ARRAY_RESERVE(host, packs->spots, (size_t)count * SPOTS_FOR_EACH_CHASER + SPARE_SPOTS) ||
        !srt_swarm_lay_out(hunt, chasers, count))
        return false;
    packs->members.count = packs->taken.count = 0;
    for (uint32_t i = 0; i < count; i++)
        enlist(hunt, &chasers[i]);
    for (uint32_t done = 0, dealt; done < packs->members.count; done += dealt) {
        dealt = lay_out_group(hunt, packs->members.items + done, packs->members.count - done);
        if (dealt == 0)
            return false;
    }
    return true;
}

static bool is_due(const Hunt *hunt, const Chaser *chaser) {
    return chaser->laid_at == 0 || hunt->crowd->time - chaser->laid_at >= LAYOUT_INTERVAL ||
           (chaser->placed && vec3_distance(chaser->focus, hunt->focus) > hunt->packs->settings.replan_distance);
}

static void watch_player(const Hunt *hunt, Agent *agent) {
    Vec2 offset = vec2_subtract(vec2_of(hunt->player->position), vec2_of(agent->position));
    if (agent->settled && vec2_dot(offset, offset) > 0)
        srt_agent_face(hunt->crowd, agent, vec2_normalise(offset));
}

void srt_packs_step(Packs *packs, Crowd *crowd) {
    Chaser *chasers = packs->chasers.items;
    for (uint32_t first = 0, end = 0; first < packs->chasers.count; first = end) {
        const Agent *player = crowd_agent(crowd, chasers[first].player);
        Hunt hunt = {packs, crowd, player, focus_on(packs, player)};
        bool due = false;
        for (; end < packs->chasers.count && chasers[end].player == chasers[first].player; end++) {
            due |= is_due(&hunt, &chasers[end]);
            watch_player(&hunt, crowd_agent(crowd, chasers[end].agent));
        }
        if (due && !lay_out(&hunt, chasers + first, end - first))
            crowd->short_of_memory = true;
    }
}
