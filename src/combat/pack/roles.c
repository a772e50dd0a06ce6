// Dealing roles to a pack, and leading those who do not attack. Attackers are left to chase.c.
//
// Roles go by distance on foot, in which each counts as a little nearer to the role that it has. Dealing only says what
// each should try: one flanker or ambusher a step then makes its plan, and joins the attack if it finds none.
#include "combat/pack/pack.h"

#include "agent/stages.h"
#include "base/sort.h"
#include "path/flood.h"
#include "path/walk.h"
#include "tactics/tactics.h"

static const double INCUMBENCY = 6;      // metres
static const double FARTHEST_WALK = 150; // beyond which the straight distance will do
static const double VIA_TOLERANCE = 2, SPOT_TOLERANCE = 1;
static const double LEAST_LEAD_TIME = 3, MOST_LEAD_TIME = 5; // seconds ahead of the player, at which a flanker aims
static const double PLAN_LIFE = 7; // seconds before a flanker, or one who found no way, looks again
static const double FLEEING_SPEED = 0.5;

typedef struct Pack {
    Packs *packs;
    Tactics *tactics;
    Crowd *crowd;
    Quarry *quarry;
    const Agent *player;
    Chaser *chasers;
    uint32_t count;
} Pack;

const char *sortie_pack_role_get_name(sortie_pack_role role) {
    static const char *const names[] = {"none", "attacker", "flanker", "ambusher"};
    return NAME_AT(names, role);
}

static void cast(const Pack *pack, Chaser *chaser, sortie_pack_role role) {
    Duty *duty = &chaser->duty;
    if (duty->role == role)
        return;
    duty->role = role;
    duty->cast_at = pack->crowd->time;
    chaser->placed = false;
    chaser->laid_at = 0;
    srt_tactics_announce(pack->tactics, SORTIE_EVENT_ROLE_CHANGED, chaser->agent, chaser->player,
                         crowd_agent(pack->crowd, chaser->agent)->position);
}

static void join_attack(const Pack *pack, Chaser *chaser) {
    chaser->duty.way.count = chaser->duty.way.next = 0;
    chaser->duty.wish = SORTIE_PACK_NO_ROLE;
    cast(pack, chaser, SORTIE_PACK_ATTACKER);
}

static bool is_settling(const Pack *pack, const Duty *duty) {
    return duty->role != SORTIE_PACK_NO_ROLE && pack->crowd->time - duty->cast_at < pack->packs->settings.role_time;
}

static Place place_of(const Pack *pack, const Chaser *chaser) {
    Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    return agent->settings.movement == SORTIE_WALKS
               ? srt_terrain_locate_near(crowd_terrain(pack->crowd, agent), agent->position)
               : (Place){0};
}

// Leaves the chasers' keys in `chosen`, nearest first. False when memory runs out.
static bool rank(const Pack *pack) {
    Packs *packs = pack->packs;
    const Terrain *flooded = NULL;
    if (!ARRAY_RESIZE(pack->crowd->host, packs->chosen, pack->count))
        return false;
    for (uint32_t i = 0; i < pack->count; i++) {
        const Chaser *chaser = &pack->chasers[i];
        const Agent *agent = crowd_agent(pack->crowd, chaser->agent);
        const Terrain *terrain = crowd_terrain(pack->crowd, agent);
        Place at = place_of(pack, chaser), centre = srt_terrain_locate_near(terrain, pack->player->position);
        double distance = vec3_distance(agent->position, pack->player->position);
        if (at.face.tile && centre.face.tile) {
            if (terrain != flooded &&
                !srt_flood_cover(terrain->searches[0], &(FloodQuery){.from = centre, .max_cost = FARTHEST_WALK}))
                return false;
            flooded = terrain;
            sortie_flood_answer way = srt_flood_measure(terrain->searches[0], at);
            distance = way.outcome == SORTIE_COMPLETE ? way.length : FARTHEST_WALK + distance;
        }
        double bias = chaser->duty.role == SORTIE_PACK_ATTACKER   ? -INCUMBENCY
                      : chaser->duty.role == SORTIE_PACK_AMBUSHER ? INCUMBENCY
                                                                  : 0;
        packs->chosen.items[i] = sort_key((float)(distance + bias), i);
    }
    srt_sort_keys(packs->chosen.items, pack->count);
    return true;
}

static bool is_close(const Pack *pack, const Chaser *chaser) {
    const Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    // One who is still behind a running player would only join the tail.
    Vec2 offset = vec2_of(vec3_subtract(agent->position, pack->player->position));
    bool is_behind = vec2_dot(vec2_normalise(offset), pack->player->velocity) < -FLEEING_SPEED;
    if (is_behind || vec3_distance(agent->position, pack->player->position) > pack->packs->settings.spring_distance)
        return false;
    const Terrain *terrain = crowd_terrain(pack->crowd, agent);
    Place at = crowd_place(pack->crowd, agent), target = srt_terrain_locate_near(terrain, pack->player->position);
    return at.face.tile && target.face.tile && !srt_walk_to(terrain->costs, at, target, NULL).blocked;
}

static sortie_pack_role role_by_rank(const Pack *pack, uint32_t place) {
    const sortie_pack_settings *settings = &pack->packs->settings;
    const Crumbs *trail = &pack->quarry->trail;
    bool stands_its_ground = pack->crowd->time - trail->times[trail->count - 1] > settings->patience;
    if (place == 0 || place + 0.5 <= settings->attackers * (double)pack->count || stands_its_ground)
        return SORTIE_PACK_ATTACKER;
    return pack->count - place <= settings->ambushers * (double)pack->count ? SORTIE_PACK_AMBUSHER
                                                                            : SORTIE_PACK_FLANKER;
}

static void deal(const Pack *pack) {
    if (!rank(pack)) {
        pack->crowd->short_of_memory = true;
        return;
    }
    pack->quarry->dealt_at = pack->crowd->time;
    pack->quarry->has_outlets = false;
    pack->quarry->leader = pack->chasers[sort_key_index(pack->packs->chosen.items[0])].agent;
    for (uint32_t place = 0; place < pack->count; place++) {
        Chaser *chaser = &pack->chasers[sort_key_index(pack->packs->chosen.items[place])];
        sortie_pack_role role = role_by_rank(pack, place);
        // A flanker sees its way through, for it would gain nothing by turning back.
        // And an ambusher is not called off because the player comes nearer.
        if (is_settling(pack, &chaser->duty) || chaser->duty.role == SORTIE_PACK_FLANKER ||
            (chaser_is_away(chaser) && role == SORTIE_PACK_FLANKER))
            role = chaser->duty.role;
        double distance = vec3_distance(crowd_agent(pack->crowd, chaser->agent)->position, pack->player->position);
        bool keeps_attacking =
            !chaser_is_away(chaser) && distance < pack->packs->settings.spring_distance + INCUMBENCY / 2;
        if (role == SORTIE_PACK_ATTACKER || keeps_attacking || !place_of(pack, chaser).face.tile)
            join_attack(pack, chaser);
        else
            chaser->duty.wish = role;
    }
}

// Where the player will be when the flanker can get there, if it runs on as it does now.
static Place find_meeting(const Pack *pack, const Terrain *terrain, const Agent *agent) {
    Place place = srt_terrain_locate_near(terrain, pack->player->position);
    double seconds = CLAMP(vec3_distance(agent->position, place.position) / MAX(agent->settings.speed, FLEEING_SPEED),
                           LEAST_LEAD_TIME, MOST_LEAD_TIME);
    return place.face.tile ? srt_walk_move(terrain->costs, place,
                                           vec2_of(shifted(place.position, pack->player->velocity, seconds)), NULL)
                                 .end
                           : place;
}

static Flanking go_round(const Pack *pack, const Agent *agent, Place to) {
    const Agent *leader = crowd_agent(pack->crowd, pack->quarry->leader);
    const Terrain *terrain = crowd_terrain(pack->crowd, agent);
    FlankQuery query = {.crowd = pack->crowd,
                        .terrain = terrain,
                        .settings = &pack->packs->settings,
                        .trail = &pack->quarry->trail,
                        .from = srt_terrain_locate_near(terrain, agent->position),
                        .to = to,
                        .player = pack->player->position};
    if (leader && leader != agent)
        query.attacker = srt_terrain_locate_near(terrain, leader->position);
    return query.from.face.tile && to.face.tile ? srt_flanking_find(&query) : (Flanking){0};
}

static Flanking plan_flank(const Pack *pack, const Chaser *chaser) {
    const Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    return go_round(pack, agent, find_meeting(pack, crowd_terrain(pack->crowd, agent), agent));
}

static Flanking plan_ambush(const Pack *pack, const Chaser *chaser) {
    const Agent *leader = crowd_agent(pack->crowd, pack->quarry->leader);
    Vec2 flight = pack->player->velocity;
    if (vec2_length(flight) < FLEEING_SPEED && leader)
        flight = vec2_of(vec3_subtract(pack->player->position, leader->position));
    AmbushQuery query = {pack->packs,   pack->crowd, pack->quarry, pack->player->position, vec2_normalise(flight),
                         pack->chasers, pack->count, chaser};
    Vec3 spot;
    if (!srt_ambush_find(&query, &spot))
        return (Flanking){0};
    if (chaser->duty.role == SORTIE_PACK_AMBUSHER && vec3_distance(duty_spot(&chaser->duty), spot) == 0)
        return chaser->duty.way;
    const Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    Flanking way = go_round(pack, agent, srt_terrain_locate_near(crowd_terrain(pack->crowd, agent), spot));
    if (way.count > 0)
        way.points[way.count - 1] = spot;
    return way;
}

// A flanker keeps to the street that it has chosen, where planning afresh would send it to and fro.
static void move_meeting(const Pack *pack, Chaser *chaser) {
    const Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    Place meeting = find_meeting(pack, crowd_terrain(pack->crowd, agent), agent);
    if (chaser->duty.role == SORTIE_PACK_FLANKER && meeting.face.tile)
        chaser->duty.way.points[chaser->duty.way.count - 1] = meeting.position;
}

static void plan(const Pack *pack, Chaser *chaser) {
    Duty *duty = &chaser->duty;
    Flanking way = duty->wish == SORTIE_PACK_AMBUSHER ? plan_ambush(pack, chaser) : (Flanking){0};
    sortie_pack_role role = way.count > 0 ? SORTIE_PACK_AMBUSHER : SORTIE_PACK_FLANKER;
    duty->wish = SORTIE_PACK_NO_ROLE;
    if (role != duty->role && is_settling(pack, duty))
        return;
    bool is_plan_fresh = duty->planned_at > 0 && pack->crowd->time - duty->planned_at < PLAN_LIFE;
    if (way.count == 0 && is_plan_fresh && duty->role != SORTIE_PACK_AMBUSHER) {
        move_meeting(pack, chaser);
        return;
    }
    if (way.count == 0) {
        way = plan_flank(pack, chaser);
        duty->planned_at = pack->crowd->time;
    }
    if (way.count > 0) {
        duty->way = way;
        cast(pack, chaser, role);
    } else if (!is_settling(pack, duty)) {
        join_attack(pack, chaser);
    }
}

static void lead(const Pack *pack, Chaser *chaser) {
    Agent *agent = crowd_agent(pack->crowd, chaser->agent);
    Flanking *way = &chaser->duty.way;
    bool passes = chaser->duty.role == SORTIE_PACK_FLANKER || way->next + 1 < way->count;
    bool is_foiled = !agent->request && agent->activity == SORTIE_AGENT_UNREACHABLE &&
                     vec3_distance(agent->goal.position, way->points[way->next]) == 0;
    way->next += passes && vec3_distance(agent->position, way->points[way->next]) < VIA_TOLERANCE;
    if (way->next == way->count || is_foiled || is_close(pack, chaser)) {
        join_attack(pack, chaser);
        return;
    }
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = way->points[way->next];
    goal.pass_through = chaser->duty.role == SORTIE_PACK_FLANKER || way->next + 1 < way->count;
    goal.tolerance = (float)SPOT_TOLERANCE;
    srt_agent_set_goal(pack->crowd, agent, &goal);
}

static void direct(const Pack *pack) {
    const sortie_pack_settings *settings = &pack->packs->settings;
    double now = pack->crowd->time;
    srt_crumbs_drop(&pack->quarry->trail, pack->player->position, now, now - settings->trail_time);
    if (!pack->quarry->leader || now - pack->quarry->dealt_at >= settings->deal_interval)
        deal(pack);
    bool planned = false;
    for (Chaser *chaser = pack->chasers; chaser < pack->chasers + pack->count; chaser++) {
        if (chaser->duty.wish && !planned) {
            plan(pack, chaser);
            planned = true;
        }
        if (chaser_is_away(chaser))
            lead(pack, chaser);
    }
}

void srt_packs_direct(Packs *packs, Tactics *tactics) {
    Crowd *crowd = tactics->crowd;
    Chaser *chasers = packs->chasers.items;
    for (uint32_t first = 0, end = 0; packs->settings.roles && first < packs->chasers.count; first = end) {
        while (end < packs->chasers.count && chasers[end].player == chasers[first].player)
            end++;
        Quarry *quarry = srt_registry_enter(crowd->host, &packs->quarries, chasers[first].player);
        crowd->short_of_memory |= !quarry;
        if (quarry)
            direct(
                &(Pack){packs, tactics, crowd, quarry, crowd_agent(crowd, quarry->id), chasers + first, end - first});
    }
}
