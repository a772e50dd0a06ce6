// The public calls for position queries.
#include "world/world.h"

#include "agent/settings.h"
#include "base/name.h"

void sortie_query_request_init(sortie_query_request *request) {
    *request = (sortie_query_request){.size = sizeof *request, .least_range = 5, .most_range = 25};
}

void sortie_choice_init(sortie_choice *choice) {
    *choice = (sortie_choice){.size = sizeof *choice};
}

void sortie_candidate_init(sortie_candidate *candidate) {
    *candidate = (sortie_candidate){.size = sizeof *candidate};
}

void sortie_comparison_init(sortie_comparison *comparison) {
    *comparison = (sortie_comparison){.size = sizeof *comparison};
}

sortie_status sortie_query_define(sortie_world *world, const sortie_query *query, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    return srt_query_define(&world->host, &world->tactics.queries, query, error);
}

static sortie_status find_query(const sortie_world *world, const char *name, const Query **query, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(name_check("the query's name", name, SORTIE_NAME_SIZE, error));
    *query = registry_get(&world->tactics.queries.definitions, name_hash(name));
    return *query ? SORTIE_OK : FAIL(error, SORTIE_ERROR_ARGUMENT, "no query is named %s", name);
}

sortie_status sortie_query_get(const sortie_world *world, const char *name, sortie_query *query, sortie_error *error) {
    const Query *found;
    TRY(find_query(world, name, &found, error));
    TRY(CHECK_STRUCT(query, error));
    *query = found->settings;
    query->sources = found->sources;
    query->tests = found->tests;
    return SORTIE_OK;
}

sortie_status sortie_measure_register(sortie_world *world, const char *name, sortie_measure_function *function,
                                      void *user, sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(name_check("name", name, SORTIE_NAME_SIZE, error));
    TRY(CHECK_POINTER(function, error));
    CustomMeasure *measure = srt_registry_enter(&world->host, &world->tactics.queries.measures, name_hash(name));
    if (!measure)
        return FAIL_MEMORY(error);
    measure->function = function;
    measure->user = user;
    return SORTIE_OK;
}

static sortie_status check_request(const sortie_query_request *request, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_query_request, target_stance, 0, SORTIE_CROUCHING),
                                   FIELD_POSITION(sortie_query_request, target_position),
                                   FIELD_POSITION(sortie_query_request, point),
                                   REGION_FIELDS(sortie_query_request, region),
                                   FIELD_IN(sortie_query_request, least_range, 0, MOST_LENGTH),
                                   FIELD_IN(sortie_query_request, point_count, 0, SORTIE_QUERY_MAX_CANDIDATES)};
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_fields_check("request", request, FIELDS(fields), error));
    TRY(srt_check_range("request.most_range", request->most_range, request->least_range, MOST_LENGTH, error));
    if (request->point_count > 0)
        TRY(CHECK_POINTER(request->points, error));
    for (uint32_t i = 0; i < request->point_count; i++)
        TRY(srt_check_position("request.points", request->points[i], error));
    return SORTIE_OK;
}

static Situation read_request(const Tactics *tactics, const Agent *agent, const sortie_query_request *request) {
    const Mind *mind = perception_mind(&tactics->perception, request->agent.id);
    Sighting given = {
        .position = request->target_position, .height = agent->settings.height, .stance = request->target_stance};
    const Sighting *target = request->target_given ? &given
                             : request->target.id  ? (mind ? srt_mind_recall(mind, request->target.id) : NULL)
                                                   : srt_mind_choose_target(mind, agent->position, 0);
    Situation situation = srt_situation_make(tactics, agent, request->query, target);
    situation_set_region(&situation, &request->region);
    if (request->has_point)
        situation_set_point(&situation, request->point);
    situation.least_range = request->least_range;
    situation.most_range = request->most_range;
    return situation;
}

sortie_status sortie_query_run(sortie_world *world, const sortie_query_request *request, sortie_choice *choice,
                               sortie_error *error) {
    const Query *query;
    Agent *agent, *target;
    TRY(check_request(request, error));
    TRY(CHECK_STRUCT(choice, error));
    TRY(find_query(world, request->query, &query, error));
    TRY(srt_world_find_agent(world, request->agent, &agent, error));
    if (request->target.id)
        TRY(srt_world_find_actor(world, request->target, &target, error));
    srt_tactics_catch_up(&world->tactics);
    Situation situation = read_request(&world->tactics, agent, request);
    QueryOptions options = {request->points, request->point_count, request->explain};
    return srt_query_run(&world->tactics, &situation, &options, choice, error);
}

static sortie_status find_candidate(const sortie_world *world, uint32_t number, const Candidate **candidate,
                                    sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    const Queries *queries = &world->tactics.queries;
    if (number >= queries->candidates.count)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "there is no candidate %u; the last query had %u", number,
                    queries->candidates.count);
    *candidate = &queries->candidates.items[number];
    return SORTIE_OK;
}

sortie_status sortie_query_get_candidate(const sortie_world *world, uint32_t number, sortie_candidate *candidate,
                                         sortie_error *error) {
    const Candidate *found;
    TRY(find_candidate(world, number, &found, error));
    TRY(CHECK_STRUCT(candidate, error));
    srt_query_describe(&world->tactics.queries, found, candidate);
    return SORTIE_OK;
}

sortie_status sortie_query_compare(const sortie_world *world, uint32_t winner, uint32_t rival,
                                   sortie_comparison *comparison, sortie_error *error) {
    const Candidate *first, *second;
    TRY(find_candidate(world, winner, &first, error));
    TRY(find_candidate(world, rival, &second, error));
    TRY(CHECK_STRUCT(comparison, error));
    if (first->stage != second->stage)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "candidates %u and %u are of different queries", winner, rival);
    const Queries *queries = &world->tactics.queries;
    srt_query_compare(registry_get(&queries->definitions, queries->stages[first->stage]), first, second, comparison);
    return SORTIE_OK;
}
