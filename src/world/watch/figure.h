// A body as it is shown: what changes with every step, and what seldom does.
#ifndef SORTIE_WORLD_WATCH_FIGURE_H
#define SORTIE_WORLD_WATCH_FIGURE_H

#include "world/world.h"

// For a slot that is in use. A player faces the way that it moves, unless it aims.
static inline void world_glimpse(const sortie_world *world, uint32_t slot, sortie_figure *figure) {
    const Agent *body = pool_at(&world->crowd.agents, slot);
    figure->actor = pool_id_at(&world->crowd.agents, slot);
    const Presence *presence = roster_get(&world->tactics.roster, figure->actor);
    Vec2 facing = body->is_player ? vec2_normalise(body->velocity) : body->facing;
    if (presence && (presence->aim.x != 0 || presence->aim.z != 0))
        facing = vec2_normalise(vec2_of(presence->aim));
    figure->position = body->position;
    figure->facing = vec3_of(facing, 0);
    figure->activity = body->activity;
    figure->detail = body->detail;
    figure->crouching = presence && presence->stance == SORTIE_CROUCHING;
}

// Fills in the rest of a figure that has its actor.
void srt_world_identify(const sortie_world *world, const Agent *body, sortie_figure *figure);

#endif
