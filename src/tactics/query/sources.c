// Gathering a query's candidates.
#include "tactics/tactics.h"

#include "agent/flight/stages.h"
#include "base/error.h"
#include "base/sort.h"
#include "map/graph.h"
#include "path/flood.h"
#include "path/reach.h"

static const double SAME_PLACE = 0.4; // metres within which a candidate is where the agent stays
static const sortie_reach FAR_REACH = {8, 8, 16};

typedef struct Gathering {
    Run *run;
    const sortie_source *source;
    Vec3 centre;
    double radius;
} Gathering;

Place srt_run_locate(const Run *run, sortie_anchor anchor) {
    const sortie_map *map = run->terrain->map;
    sortie_location location = {run->situation->anchors[anchor], run->agent->ground.polygon};
    Place place = srt_map_locate(map, location, NULL);
    return place.face.tile ? place : srt_map_locate(map, location, &FAR_REACH);
}

static void add_candidate(Run *run, Place place, const Post *post) {
    Queries *queries = run->queries;
    Candidate candidate = {.place = place,
                           .post = post,
                           .post_id = post ? post->id : 0,
                           .score = query_first_score(run->query),
                           .rejected_by = SORTIE_CANDIDATE_PASSED,
                           .stage = run->stage};
    if (queries->candidates.count - run->first == SORTIE_QUERY_MAX_CANDIDATES)
        run->status = FAIL(run->error, SORTIE_ERROR_LIMIT, "query %s has more than %d candidates; widen its spacing",
                           run->query->settings.name, SORTIE_QUERY_MAX_CANDIDATES);
    else if (!ARRAY_PUSH(run->tactics->crowd->host, queries->candidates, candidate))
        srt_run_fail_memory(run);
}

void srt_run_add_in_air(Run *run, AirPlace place) {
    add_candidate(run, (Place){.position = place.position}, NULL);
    if (run->status == SORTIE_OK)
        run->queries->candidates.items[run->queries->candidates.count - 1].air = place.air;
}

// A point of the game's, or the agent's own place. It is in the air if the agent is.
static void offer_spot(Run *run, Vec3 position) {
    const sortie_map *map = run->terrain->map;
    if (run->agent->airborne) {
        AirPlace free = srt_flight_snap(map->flight, position, AIR_REACH);
        if (free.air.chunk)
            srt_run_add_in_air(run, free);
        return;
    }
    Place place = srt_map_locate(map, (sortie_location){.position = position}, NULL);
    if (place.face.tile)
        add_candidate(run, place, NULL);
}

static bool is_in_band(const Gathering *gathering, double distance) {
    return distance >= gathering->source->inner_radius && distance <= gathering->radius;
}

static void offer_place(void *user, Place place) {
    const Gathering *gathering = user;
    if (is_in_band(gathering, vec3_distance(place.position, gathering->centre)))
        add_candidate(gathering->run, place, NULL);
}

static void offer_position(const Gathering *gathering, Vec3 position, const sortie_reach *reach) {
    Place place = srt_map_locate(gathering->run->terrain->map, (sortie_location){.position = position}, reach);
    if (place.face.tile)
        add_candidate(gathering->run, place, NULL);
}

static void offer_post(void *user, const Post *post) {
    const Gathering *gathering = user;
    if (!(gathering->source->post_kinds >> post->kind & 1) ||
        !is_in_band(gathering, vec3_distance(post->location.position, gathering->centre)))
        return;
    Place place = srt_post_place(gathering->run->terrain->map, post);
    if (place.face.tile)
        add_candidate(gathering->run, place, post);
}

static void offer_face(void *user, Face face) {
    Gathering *gathering = user;
    if (gathering->run->status == SORTIE_OK)
        srt_face_visit_grid(face, gathering->source->spacing, bounds_around(gathering->centre, gathering->radius),
                            offer_place, gathering);
}

static void gather_rings(const Gathering *gathering) {
    const sortie_source *source = gathering->source;
    uint32_t rings = (uint32_t)((gathering->radius - source->inner_radius) / source->spacing) + 1;
    for (uint32_t ring = 0; ring < rings && gathering->run->status == SORTIE_OK; ring++) {
        double radius = source->inner_radius + (double)ring * source->spacing;
        uint32_t count = (uint32_t)(2 * PI * radius / source->spacing) + 1;
        sortie_reach reach = {source->spacing / 2, (float)(1 + radius / 2), (float)(2 + radius / 2)};
        for (uint32_t i = 0; i < count; i++)
            offer_position(gathering, shifted(gathering->centre, vec2_at_angle(2 * PI * i / count), radius), &reach);
    }
}

static void offer_flooded_place(void *user, Place place) {
    const Gathering *gathering = user;
    sortie_flood_answer way = srt_flood_measure(gathering->run->terrain->searches[0], place);
    if (way.outcome == SORTIE_COMPLETE && is_in_band(gathering, way.length))
        add_candidate(gathering->run, place, NULL);
}

static void gather_flood(Gathering *gathering, sortie_anchor anchor) {
    Run *run = gathering->run;
    sortie_search *search = run->terrain->searches[0];
    FloodQuery query = {.from = srt_run_locate(run, anchor), .max_cost = gathering->radius};
    if (!query.from.face.tile || !(srt_flood_cover(search, &query) || srt_run_fail_memory(run)))
        return;
    for (uint32_t i = 0; i < srt_flood_face_count(search) && run->status == SORTIE_OK; i++)
        srt_face_visit_grid(srt_flood_face(search, i), gathering->source->spacing,
                            bounds_around(gathering->centre, gathering->radius), offer_flooded_place, gathering);
}

static void note_waypoint(void *user, uint32_t slot) {
    Run *run = user;
    if (!ARRAY_PUSH(run->tactics->crowd->host, run->queries->keys, slot))
        srt_run_fail_memory(run);
}

static void gather_waypoints(const Gathering *gathering) {
    const sortie_graph *graph = gathering->run->terrain->map->roads;
    Queries *queries = gathering->run->queries;
    if (!graph)
        return;
    queries->keys.count = 0;
    srt_boxes_visit(&graph->waypoint_boxes, vec2_of(gathering->centre), gathering->radius, note_waypoint,
                    gathering->run);
    srt_sort_keys(queries->keys.items, queries->keys.count);
    for (uint32_t i = 0; i < queries->keys.count; i++) {
        const sortie_waypoint_settings *waypoint = &graph_waypoint(graph, (uint32_t)queries->keys.items[i])->settings;
        if (waypoint->enabled && is_in_band(gathering, vec3_distance(waypoint->position, gathering->centre)))
            offer_position(gathering, waypoint->position, NULL);
    }
}

static sortie_anchor anchor_of(const Run *run, const sortie_source *source) {
    return run->situation->has_anchor[source->around] ? source->around : SORTIE_ANCHOR_SELF;
}

static Gathering begin_gathering(Run *run, const sortie_source *source) {
    const Situation *situation = run->situation;
    Gathering gathering = {run, source, situation->anchors[anchor_of(run, source)], source->radius};
    if (anchor_of(run, source) != SORTIE_ANCHOR_REGION)
        return gathering;
    double reach = vec2_length((Vec2){srt_region_radius(&situation->region), situation->region.size.y / 2});
    if (situation->region_reach > 0 && reach > situation->region_reach) {
        reach = situation->region_reach;
        gathering.centre = srt_region_clamp(&situation->region, situation->anchors[SORTIE_ANCHOR_SELF]);
    }
    gathering.radius += reach;
    return gathering;
}

bool srt_run_request_posts(Run *run) {
    bool ready = true;
    for (uint32_t i = 0; i < run->query->settings.source_count; i++) {
        Gathering gathering = begin_gathering(run, &run->query->sources[i]);
        if (gathering.source->kind == SORTIE_SOURCE_POSTS)
            ready &= srt_posts_request(run->tactics, run->agent->settings.terrain, gathering.centre, gathering.radius);
    }
    return ready;
}

// True if the place where the agent stays lies within the source's bounds.
static bool gather_source(Run *run, const sortie_source *source) {
    const Situation *situation = run->situation;
    Gathering gathering = begin_gathering(run, source);
    switch (source->kind) {
    case SORTIE_SOURCE_POSTS:
        srt_posts_visit_near(run->tactics, run->agent->settings.terrain, gathering.centre, gathering.radius, offer_post,
                             &gathering);
        break;
    case SORTIE_SOURCE_GRID:
        srt_map_visit_box(run->terrain->map, bounds_around(gathering.centre, gathering.radius), offer_face, &gathering);
        break;
    case SORTIE_SOURCE_RING:
        gather_rings(&gathering);
        break;
    case SORTIE_SOURCE_FLOOD:
        gather_flood(&gathering, anchor_of(run, source));
        break;
    case SORTIE_SOURCE_FLIGHT:
        srt_run_gather_air(run, source, gathering.centre, gathering.radius);
        break;
    case SORTIE_SOURCE_WAYPOINTS:
        gather_waypoints(&gathering);
        return false;
    default:
        for (uint32_t i = 0; i < run->options.point_count; i++)
            offer_spot(run, run->options.points[i]);
        return false;
    }
    bool open_ground = source->kind != SORTIE_SOURCE_POSTS || (source->post_kinds >> SORTIE_POST_OPEN & 1);
    bool same_element = run->agent->airborne == (source->kind == SORTIE_SOURCE_FLIGHT);
    return open_ground && same_element && is_in_band(&gathering, vec3_distance(situation->current, gathering.centre));
}

// Staying is the nearest candidate to where the agent is going, or failing that the very spot.
static void mark_staying(Run *run, bool may_add) {
    Queries *queries = run->queries;
    Candidate *nearest = NULL;
    double least = SAME_PLACE;
    for (uint32_t i = run->first; i < queries->candidates.count; i++) {
        double distance = vec3_distance(queries->candidates.items[i].place.position, run->situation->current);
        if (distance < least) {
            least = distance;
            nearest = &queries->candidates.items[i];
        }
    }
    uint32_t count = queries->candidates.count;
    if (!nearest && may_add)
        offer_spot(run, run->situation->current);
    if (queries->candidates.count > count)
        nearest = &queries->candidates.items[count];
    if (nearest)
        nearest->stays = true;
}

static void reject_the_impossible(Run *run) {
    Face own = srt_run_locate(run, SORTIE_ANCHOR_SELF).face, last = {0};
    Air own_air = srt_run_air_near(run, run->agent->position);
    bool walks = run->agent->settings.movement != SORTIE_FLIES;
    Reachable reachable = REACHABLE_UNKNOWN;
    for (uint32_t i = run->first; i < run->queries->candidates.count; i++) {
        Candidate *candidate = &run->queries->candidates.items[i];
        Face face = candidate->place.face;
        if (face.tile && !face_equal(face, last))
            reachable =
                own.tile ? srt_reachable(run->terrain->searches[0], run->terrain->filter, own, face) : REACHABLE_NO;
        last = face;
        uint64_t holder = candidate->post_id ? srt_cover_holder(&run->tactics->cover, candidate->post_id) : 0;
        if ((!face.tile || !walks || reachable == REACHABLE_NO) && !srt_run_can_fly_to(run, own_air, candidate))
            candidate->rejected_by = SORTIE_CANDIDATE_UNREACHABLE;
        else if (holder && holder != run->situation->agent)
            candidate->rejected_by = SORTIE_CANDIDATE_CLAIMED;
    }
}

bool srt_run_gather(Run *run) {
    bool may_stay = false;
    for (uint32_t i = 0; i < run->query->settings.source_count; i++)
        may_stay |= gather_source(run, &run->query->sources[i]);
    mark_staying(run, may_stay);
    reject_the_impossible(run);
    return run->status == SORTIE_OK;
}
