// The public face of floods.
#include "base/error.h"
#include "path/flood.h"

void sortie_flood_request_init(sortie_flood_request *request) {
    if (!request)
        return;
    *request = (sortie_flood_request){.size = sizeof *request, .max_cost = INFINITY};
    sortie_reach_init(&request->reach);
}

static sortie_status check_request(const sortie_flood_request *request, const sortie_flood_answer *answers,
                                   sortie_error *error) {
    TRY(srt_check_position("from", request->from.position, error));
    TRY(srt_reach_check(&request->reach, error));
    TRY(srt_check_range("max_cost", request->max_cost, 0, INFINITY, error));
    if (request->target_count == 0)
        return SORTIE_OK;
    TRY(CHECK_POINTER(request->targets, error));
    for (uint32_t target = 0; target < request->target_count; target++)
        TRY(srt_check_position("targets", request->targets[target].position, error));
    return CHECK_POINTER(answers, error);
}

sortie_status sortie_flood_run(sortie_search *search, const sortie_flood_request *request, sortie_flood_answer *answers,
                               sortie_error *error) {
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_search_check(search, request->filter, error));
    TRY(check_request(request, answers, error));
    FloodQuery query = {srt_map_locate(search->map, request->from, &request->reach), request->filter,
                        request->max_cost};
    Place *targets = srt_flood_target_room(search, request->target_count);
    if (!targets)
        return FAIL_MEMORY(error);
    for (uint32_t target = 0; target < request->target_count; target++)
        targets[target] =
            query.from.face.tile ? srt_map_locate(search->map, request->targets[target], &request->reach) : (Place){0};
    return srt_flood_targets(search, &query, targets, request->target_count, answers) ? SORTIE_OK : FAIL_MEMORY(error);
}
