// NPCs that stand wherever a position query says, with the nearest player as their target.
#include "sandbox/state.h"

#include <sortie/query.h>

enum { STEPS_BETWEEN_QUERIES = SANDBOX_STEPS_PER_SECOND / 2 };

static sortie_query_request request_for(const Sandbox *sandbox, uint32_t number) {
    const Body *body = &sandbox->bodies[number];
    uint32_t player = sandbox_find_nearest_player(sandbox, body->location.position);
    sortie_query_request request;
    sortie_query_request_init(&request);
    request.query = sandbox->actors[number].npc->query;
    request.agent = body->agent;
    request.has_point = true;
    request.point = sandbox->actors[number].npc->at;
    request.target_given = player != NOBODY;
    if (request.target_given)
        request.target_position = sandbox->bodies[player].location.position;
    return request;
}

sortie_status sandbox_start_standing(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    body->asks_query = true;
    // With a faction it counts among its fellows' allies.
    return sortie_actor_set_faction(sandbox->world, (sortie_actor){body->agent.id}, SORTIE_FACTION_NPCS, error);
}

sortie_status sandbox_choose_stand(Sandbox *sandbox, uint32_t number, sortie_error *error) {
    Body *body = &sandbox->bodies[number];
    if (!body->asks_query || (sandbox->steps + number) % STEPS_BETWEEN_QUERIES != 0)
        return SORTIE_OK;
    sortie_query_request request = request_for(sandbox, number);
    sortie_choice choice;
    sortie_choice_init(&choice);
    sortie_error cause;
    if (sortie_query_run(sandbox->world, &request, &choice, &cause) != SORTIE_OK)
        return SANDBOX_FAIL(error, cause.status, "%.60s: %.180s", sandbox->actors[number].name, cause.message);
    if (choice.stays || (choice.outcome != SORTIE_COMPLETE && choice.outcome != SORTIE_PARTIAL))
        return SORTIE_OK;
    sandbox_announce(sandbox, number, "chose_place", choice.outcome == SORTIE_PARTIAL ? "fallback" : NULL);
    SANDBOX_TRY(sandbox_send(sandbox, number, choice.location.position, error));
    body->asks_query = true;
    return SORTIE_OK;
}
