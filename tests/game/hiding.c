#include "hiding.h"

#include "support/check.h"

void hiding_fear(Game *game, const Npc *npc, sortie_vec3 eye) {
    sortie_cover_request request;
    sortie_cover_request_init(&request);
    request.threats = &eye;
    request.threat_count = 1;
    request.has_target = true;
    request.target = eye;
    assert_ok(sortie_cover_register(game->world, npc->agent, &request, &error));
}

sortie_cover hiding_find_cover(Game *game, const Npc *npc) {
    sortie_cover cover;
    sortie_cover_init(&cover);
    assert_ok(sortie_cover_find(game->world, npc->agent, &cover, &error));
    return cover;
}
