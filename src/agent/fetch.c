// A large crowd does not fit in the cache, and one stride reads a chain of five things, each found through the last.
// Taking one link of the chain at a time for a whole batch lets those waits overlap.
#include "agent/stages.h"

static const HeightBlock *block_under(Place place) {
    const Tile *tile = place.face.tile;
    if (!tile || face_polygon(place.face)->sheet == NO_SHEET)
        return NULL;
    const Sheet *sheet = &tile->sheets[face_polygon(place.face)->sheet];
    Vec2 cell = vec2_scale(vec2_of(vec3_subtract(place.position, tile->origin)), tile->cells_per_metre);
    return sheet_block(sheet, tile->blocks, sheet_point(sheet, cell));
}

void srt_crowd_fetch_places(const Crowd *crowd, const uint32_t *slots, uint32_t count, Place *places) {
    const HeightBlock *blocks[AGENTS_FOR_EACH_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        crowd_fetch_agent(crowd, slots[i]);
        PREFETCH(&crowd->bodies.items[slots[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Agent *agent = pool_at(&crowd->agents, slots[i]);
        places[i] = agent->is_player ? (Place){0} : crowd_place(crowd, agent);
        if (places[i].face.tile)
            PREFETCH(face_polygon(places[i].face));
    }
    for (uint32_t i = 0; i < count; i++) {
        blocks[i] = block_under(places[i]);
        if (blocks[i])
            PREFETCH(blocks[i]);
        if (places[i].face.tile) {
            PREFETCH(face_edges(places[i].face));
            PREFETCH(face_edges(places[i].face) + face_polygon(places[i].face)->edge_count - 1);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (blocks[i] && blocks[i]->divisions > 0)
            PREFETCH(places[i].face.tile->samples + blocks[i]->first_sample);
}
