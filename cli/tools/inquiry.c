#include "tools/inquiry.h"

#include "tools/map_markup.h"
#include "tools/vectors.h"

#include <sortie/combat.h>

#include <stdlib.h>
#include <string.h>

static const double least_spot_reach = 1.5; // metres from a spot to its candidate, or more on a wider grid
static const double air_reach = 4;

#define FIELD(name) offsetof(SceneOptions, name)
const Option scene_option_table[] = {
    {"query", "NAME", OPTION_TEXT, FIELD(query), "a built-in query such as engage, or one of the markup", 0, 0},
    {"npc", "X,Y,Z", OPTION_POSITION, FIELD(npc), "where the NPC who asks is", 0, 0},
    {"target", "X,Y,Z", OPTION_POSITION, FIELD(target), "the feet of its enemy", 0, 0},
    {"crouching", NULL, OPTION_SWITCH, FIELD(crouching), "the enemy crouches", 0, 0},
    {"point", "X,Y,Z", OPTION_POSITION, FIELD(point), "the query's point", 0, 0},
    {"zone", "X,Y,Z", OPTION_POSITION, FIELD(zone), "the centre of the query's region, a cylinder", 0, 0},
    {"zone-radius", "METRES", OPTION_DOUBLE, FIELD(zone_radius), "its radius, and its reach up and down", 0.01, 5000},
    {"least-range", "METRES", OPTION_FLOAT, FIELD(least_range), "of the NPC's weapon", 0, 1e4},
    {"most-range", "METRES", OPTION_FLOAT, FIELD(most_range), "of the NPC's weapon", 0, 1e4},
    {"ally", "X,Y,Z", OPTION_POSITIONS, FIELD(allies), "a friend, who aims at the target; repeatable", 0, 0},
    {"candidate", "X,Y,Z", OPTION_POSITIONS, FIELD(candidates), "for a source of kind points; repeatable", 0, 0},
    {0},
};

SceneOptions scene_options_default(void) {
    QueryScene usual = query_scene_default();
    return (SceneOptions){.zone_radius = 10, .least_range = usual.least_range, .most_range = usual.most_range};
}

void scene_options_release(SceneOptions *options) {
    free(options->allies.items);
    free(options->candidates.items);
}

bool scene_options_read(const SceneOptions *options, QueryScene *scene, Failure *failure) {
    if (!options->query || !options->npc.given)
        return REFUSE(failure, "a query needs --query NAME and --npc X,Y,Z");
    double width = 2 * options->zone_radius;
    *scene = (QueryScene){.query = options->query,
                          .npc = options->npc.value,
                          .target = options->target.value,
                          .point = options->point.value,
                          .has_target = options->target.given,
                          .has_point = options->point.given,
                          .crouching = options->crouching,
                          .least_range = options->least_range,
                          .most_range = options->most_range,
                          .allies = options->allies.items,
                          .candidates = options->candidates.items,
                          .ally_count = (uint32_t)options->allies.count,
                          .candidate_count = (uint32_t)options->candidates.count};
    if (options->zone.given)
        scene->zone = (sortie_region){
            .form = SORTIE_REGION_CYLINDER, .centre = options->zone.value, .size = {width, width, width}};
    return true;
}

bool inquiry_open(Inquiry *inquiry, const MapSource *source, Failure *failure) {
    sortie_error error;
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    inquiry->source = source;
    return succeeded(sortie_filter_settings_take_labels(&costs, source->map, &error), &error, failure) &&
           succeeded(sortie_world_create(workers_get_host(source->workers), NULL, &inquiry->world, &error), &error,
                     failure) &&
           succeeded(sortie_terrain_add(inquiry->world, source->map, &costs, &inquiry->terrain, &error), &error,
                     failure) &&
           succeeded(markup_apply_to_world(&source->markup->all, inquiry->world, &error), &error, failure) &&
           succeeded(sortie_query_define_built_in(inquiry->world, &error), &error, failure);
}

void inquiry_close(Inquiry *inquiry) {
    sortie_world_destroy(inquiry->world);
    free(inquiry->agents.items);
    free(inquiry->candidates.items);
}

static bool find_query(const Inquiry *inquiry, const char *name, sortie_query *query, Failure *failure) {
    sortie_query_init(query);
    if (sortie_query_get(inquiry->world, name, query, NULL) == SORTIE_OK)
        return true;
    ConfigGuess guess = {.word = name};
    for (const MarkupItem *item = inquiry->source->markup->all.first; item; item = item->next)
        if (item->effect == &markup_queries.effect && item->name)
            config_guess_offer(&guess, item->name);
    if (guess.best)
        return REFUSE(failure, "no query is named %s; the markup has %s", name, guess.candidates);
    for (uint32_t number = 0; sortie_query_get_built_in_name(number); number++)
        config_guess_offer(&guess, sortie_query_get_built_in_name(number));
    if (guess.best)
        return REFUSE(failure, "no query is named %s; did you mean %s?", name, guess.best);
    return REFUSE(failure, "no query is named %s; define it under \"queries\" in a --markup file, or use one of %s",
                  name, guess.candidates);
}

static bool looks_in_the_air(const sortie_query *query) {
    for (uint32_t index = 0; index < query->source_count; index++)
        if (query->sources[index].kind == SORTIE_SOURCE_FLIGHT)
            return true;
    return false;
}

// Puts a body of the map's size on the ground, or in the air.
static bool place_body(const sortie_map *map, bool flies, sortie_agent_settings *settings, sortie_vec3 *at,
                       Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    sortie_agent_settings_init(settings);
    settings->radius = info.body.radius;
    settings->height = info.body.height;
    settings->movement = flies ? SORTIE_FLIES : SORTIE_WALKS;
    sortie_location ground = {0};
    sortie_flight_point air;
    sortie_flight_point_init(&air);
    if (flies && sortie_flight_snap(map, *at, air_reach, &air, NULL) == SORTIE_ERROR_STATE)
        return REFUSE(failure,
                      "the query looks in the air, and the map has no flight volume; bake with --flight RADIUS");
    if (!flies)
        sortie_map_snap(map, *at, NULL, &ground, NULL);
    if (flies ? air.outcome != SORTIE_COMPLETE : !ground.polygon.id)
        return REFUSE(failure, "an NPC at %g,%g,%g has no %s near it; `sortie why` says why", at->x, at->y, at->z,
                      flies ? "air" : "ground");
    *at = flies ? air.position : ground.position;
    return true;
}

static bool add_body(Inquiry *inquiry, const QueryScene *scene, bool flies, sortie_vec3 at, Failure *failure) {
    sortie_error error;
    sortie_agent_settings settings;
    sortie_agent agent;
    if (!place_body(inquiry->source->map, flies, &settings, &at, failure) ||
        !succeeded(sortie_agent_add(inquiry->world, &settings, at, &agent, &error), &error, failure))
        return false;
    LIST_APPEND(inquiry->agents, agent);
    sortie_posture posture;
    sortie_posture_init(&posture);
    posture.actor.id = agent.id;
    if (scene->has_target)
        posture.aim = vector_between(at, scene->target);
    return succeeded(sortie_actors_report_postures(inquiry->world, &posture, 1, sizeof posture, &error), &error,
                     failure);
}

static bool set_scene(Inquiry *inquiry, const QueryScene *scene, bool flies, Failure *failure) {
    while (inquiry->agents.count > 0)
        sortie_agent_remove(inquiry->world, inquiry->agents.items[--inquiry->agents.count], NULL);
    bool set = add_body(inquiry, scene, flies, scene->npc, failure);
    for (uint32_t index = 0; set && index < scene->ally_count; index++)
        set = add_body(inquiry, scene, flies, scene->allies[index], failure);
    return set;
}

static sortie_query_request request_for(const QueryScene *scene, sortie_agent agent) {
    sortie_query_request request;
    sortie_query_request_init(&request);
    request.query = scene->query;
    request.agent = agent;
    request.target_given = scene->has_target;
    request.target_position = scene->target;
    request.target_stance = scene->crouching ? SORTIE_CROUCHING : SORTIE_STANDING;
    request.has_point = scene->has_point;
    request.point = scene->point;
    request.region = scene->zone;
    request.least_range = scene->least_range;
    request.most_range = scene->most_range;
    request.points = scene->candidates;
    request.point_count = scene->candidate_count;
    return request;
}

// Only posts can keep it waiting, and here there is time to make them all.
static bool ask(Inquiry *inquiry, const sortie_query_request *request, Failure *failure) {
    sortie_error error;
    sortie_choice_init(&inquiry->choice);
    sortie_status status = sortie_query_run(inquiry->world, request, &inquiry->choice, &error);
    if (status != SORTIE_OK || inquiry->choice.outcome != SORTIE_PENDING)
        return succeeded(status, &error, failure);
    return succeeded(sortie_posts_generate(inquiry->world, inquiry->terrain, NULL, NULL, &error), &error, failure) &&
           succeeded(sortie_query_run(inquiry->world, request, &inquiry->choice, &error), &error, failure);
}

static void collect(Inquiry *inquiry) {
    inquiry->candidates.count = inquiry->first = 0;
    for (uint32_t number = 0; number < inquiry->choice.candidate_count; number++) {
        sortie_candidate candidate;
        sortie_candidate_init(&candidate);
        sortie_query_get_candidate(inquiry->world, number, &candidate, NULL);
        LIST_APPEND(inquiry->candidates, candidate);
        if (strcmp(candidate.query, inquiry->query.name) != 0) {
            inquiry->first = number;
            sortie_query_get(inquiry->world, candidate.query, &inquiry->query, NULL);
        }
    }
}

bool inquiry_run(Inquiry *inquiry, const QueryScene *scene, Failure *failure) {
    if (!find_query(inquiry, scene->query, &inquiry->query, failure) ||
        !set_scene(inquiry, scene, looks_in_the_air(&inquiry->query), failure))
        return false;
    sortie_query_request request = request_for(scene, inquiry->agents.items[0]);
    if (!ask(inquiry, &request, failure))
        return false;
    inquiry->rays = inquiry->choice.rays;
    request.explain = true;
    if (!ask(inquiry, &request, failure))
        return false;
    collect(inquiry);
    return true;
}

uint32_t inquiry_find(const Inquiry *inquiry, sortie_vec3 spot) {
    uint32_t nearest = NO_CANDIDATE;
    double least = least_spot_reach;
    for (uint32_t index = 0; index < inquiry->query.source_count; index++)
        least = fmax(least, inquiry->query.sources[index].spacing);
    for (uint32_t number = inquiry->first; number < inquiry->candidates.count; number++) {
        double distance = vector_length(vector_between(spot, inquiry->candidates.items[number].position));
        nearest = distance < least ? number : nearest;
        least = fmin(least, distance);
    }
    return nearest;
}

const char *test_get_name(const sortie_test *test) {
    return test->name[0] ? test->name : sortie_measure_get_name(test->measure);
}

const char *inquiry_get_rejecter(const Inquiry *inquiry, const sortie_candidate *candidate) {
    sortie_query query;
    sortie_query_init(&query);
    if (candidate->rejected_by >= 0 && sortie_query_get(inquiry->world, candidate->query, &query, NULL) == SORTIE_OK)
        return test_get_name(&query.tests[candidate->rejected_by]);
    return candidate->rejected_by == SORTIE_CANDIDATE_UNREACHABLE ? "unreachable"
           : candidate->rejected_by == SORTIE_CANDIDATE_CLAIMED   ? "claimed"
           : candidate->rejected_by == SORTIE_CANDIDATE_OUTSCORED ? "ray_budget"
                                                                  : NULL;
}

enum {
    SET_UNREACHABLE,
    SET_REJECTED,
    SET_POOR,
    SET_FAIR,
    SET_GOOD,
    SET_BEST,
    SET_ALLY,
    SET_TARGET,
    SET_NPC,
    SET_CHOICE
};

static int set_of(const Inquiry *inquiry, const sortie_candidate *candidate) {
    if (candidate->rejected_by != SORTIE_CANDIDATE_PASSED)
        return candidate->rejected_by == SORTIE_CANDIDATE_UNREACHABLE ? SET_UNREACHABLE : SET_REJECTED;
    double share = inquiry->choice.score > 0 ? candidate->score / inquiry->choice.score : 1;
    return share >= 0.9 ? SET_BEST : share >= 0.7 ? SET_GOOD : share >= 0.4 ? SET_FAIR : SET_POOR;
}

static void mark(MarkerSet *set, sortie_vec3 at) {
    LIST_APPEND(set->markers, ((Marker){at, at}));
}

void inquiry_mark(const Inquiry *inquiry, const QueryScene *scene, MarkerSet sets[INQUIRY_MARKER_SETS]) {
    static const MarkerSet styles[INQUIRY_MARKER_SETS] = {
        [SET_UNREACHABLE] = {"unreachable", {0.15, 0.15, 0.15}, .size = 0.6},
        [SET_REJECTED] = {"rejected by a test", {0.65, 0.40, 0.40}, .size = 0.6},
        [SET_POOR] = {"under 40% of the best score", {0.27, 0.20, 0.55}, .size = 0.9},
        [SET_FAIR] = {"40% to 70%", {0.15, 0.50, 0.60}, .size = 1},
        [SET_GOOD] = {"70% to 90%", {0.30, 0.75, 0.40}, .size = 1.1},
        [SET_BEST] = {"over 90%", {0.95, 0.90, 0.15}, .size = 1.2},
        [SET_ALLY] = {"ally", {0.45, 0.75, 1.00}, .size = 2},
        [SET_TARGET] = {"target", {1.00, 0.10, 0.10}, .size = 2},
        [SET_NPC] = {"the NPC", {1, 1, 1}, .size = 2},
        [SET_CHOICE] = {"its choice", {1.00, 0.30, 0.90}, .size = 2},
    };
    memcpy(sets, styles, sizeof styles);
    if (!inquiry->world)
        return;
    for (size_t number = inquiry->first; number < inquiry->candidates.count; number++)
        mark(&sets[set_of(inquiry, &inquiry->candidates.items[number])], inquiry->candidates.items[number].position);
    for (uint32_t index = 0; index < scene->ally_count; index++)
        mark(&sets[SET_ALLY], scene->allies[index]);
    if (scene->has_target)
        mark(&sets[SET_TARGET], scene->target);
    mark(&sets[SET_NPC], scene->npc);
    if (inquiry->choice.candidate != NO_CANDIDATE)
        mark(&sets[SET_CHOICE], inquiry->choice.location.position);
}
