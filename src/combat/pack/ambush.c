// Where an ambusher waits: ahead of the player's flight, off its trail, and apart from the others.
#include "combat/pack/pack.h"

static const double AUTHORED_RANGE = 2.5; // times the ambush distance
static const double LEAST_AHEAD = -0.2;   // the cosine between the player's flight and the direction of a spot
static const double INCUMBENCY = 0.4;     // in that cosine
static const double LATENESS = 0.02;      // the same, for each metre by which the ambusher has further to go

typedef struct Choice {
    const AmbushQuery *query;
    double merit;
    Vec3 spot;
} Choice;

static bool is_taken(const AmbushQuery *query, Vec3 spot) {
    for (const Chaser *other = query->chasers; other < query->chasers + query->count; other++)
        if (other != query->ambusher && other->duty.role == SORTIE_PACK_AMBUSHER &&
            vec3_distance(duty_spot(&other->duty), spot) < query->packs->settings.spring_distance)
            return true;
    return false;
}

static void offer(Choice *choice, Vec3 spot, double bonus) {
    const AmbushQuery *query = choice->query;
    const sortie_pack_settings *settings = &query->packs->settings;
    const Agent *agent = crowd_agent(query->crowd, query->ambusher->agent);
    double distance = vec3_distance(query->player, spot);
    double ahead = vec2_dot(vec2_normalise(vec2_of(vec3_subtract(spot, query->player))), query->flight);
    if (ahead < LEAST_AHEAD || ahead + bonus <= choice->merit ||
        distance > AUTHORED_RANGE * settings->ambush_distance || is_taken(query, spot) ||
        srt_crumbs_are_near(&query->quarry->trail, spot, settings->trail_width))
        return;
    const Terrain *terrain = crowd_terrain(query->crowd, agent);
    Stretch way = srt_stretch_find(query->crowd, terrain, srt_terrain_locate_near(terrain, agent->position),
                                   srt_terrain_locate_near(terrain, spot));
    double merit = ahead + bonus - LATENESS * MAX(way.length - distance, 0.0);
    if (way.arrives && merit > choice->merit) {
        choice->merit = merit;
        choice->spot = spot;
    }
}

bool srt_ambush_find(const AmbushQuery *query, Vec3 *spot) {
    const Packs *packs = query->packs;
    const Duty *duty = &query->ambusher->duty;
    Quarry *quarry = query->quarry;
    Choice choice = {.query = query, .merit = -INFINITY};
    for (uint32_t i = 0; i < packs->ambush_spots.count; i++)
        offer(&choice, packs->ambush_spots.items[i], 0);
    bool is_authored = choice.merit > -INFINITY;
    if (!is_authored && !quarry->has_outlets) {
        const Terrain *terrain = crowd_terrain(query->crowd, crowd_agent(query->crowd, query->ambusher->agent));
        quarry->outlets = srt_outlets_find(query->crowd, terrain, srt_terrain_locate_near(terrain, query->player),
                                           packs->settings.ambush_distance);
        quarry->has_outlets = true;
    }
    for (uint32_t i = 0; !is_authored && i < quarry->outlets.count; i++)
        offer(&choice, quarry->outlets.points[i], 0);
    if (duty->role == SORTIE_PACK_AMBUSHER)
        offer(&choice, duty_spot(duty), INCUMBENCY);
    *spot = choice.spot;
    return choice.merit > -INFINITY;
}
