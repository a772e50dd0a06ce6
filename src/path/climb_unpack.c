// Arcs are unpacked in rounds. Each round reads one entry of a table for every arc, which the round before has asked
// the cache for, so that many slow reads are under way at once.
#include "path/climb.h"

// The climb's arrays during one round, copied so that they can stay in registers.
typedef struct Round {
    Arc *arcs;
    uint32_t *queue_end;
    Sinking *sinking_end;
    uint32_t arc_count;
} Round;

static inline void queue_arc(Round *round, uint32_t index, const Cell *cell, uint32_t from, uint32_t to) {
    Arc *arc = &round->arcs[index];
    arc->from = (uint16_t)from;
    arc->to = (uint16_t)to;
    arc->via = cell_via(cell, from, to);
    PREFETCH(arc->via);
    *round->queue_end++ = index;
}

// Splits an arc at the inner node that it passes, or else notes which child or polygon it stands for.
static inline void split_arc(Round *round, uint32_t index) {
    Arc *arc = &round->arcs[index];
    const Cell *cell = arc->cell;
    uint32_t via = *arc->via;
    if (via >= PATCH_POLYGONS) {
        uint32_t middle = cell_via_node(cell, via), second = round->arc_count++;
        round->arcs[second].cell = cell;
        round->arcs[second].next = arc->next;
        arc->next = second;
        queue_arc(round, second, cell, middle, arc->to);
        queue_arc(round, index, cell, arc->from, middle);
    } else if (cell->tile) {
        arc->from = (uint16_t)via;
        PREFETCH(&cell->below[cell->node_count + via]);
        PREFETCH(&cell->tile->polygons);
    } else {
        const uint16_t *below = cell->below + (size_t)via * cell->node_count;
        PREFETCH(&below[arc->from]);
        PREFETCH(&below[arc->to]);
        arc->cell = cell->children[via];
        PREFETCH(arc->cell);
        PREFETCH(&arc->cell->rim_count);
        *round->sinking_end++ = (Sinking){below, index};
    }
}

static inline void sink_arc(Round *round, Sinking sinking) {
    const Arc *arc = &round->arcs[sinking.arc];
    queue_arc(round, sinking.arc, arc->cell, sinking.below[arc->from], sinking.below[arc->to]);
}

static Round round_start(const Climb *climb) {
    return (Round){climb->arcs.items, climb->queue.items + climb->queue.count, climb->sinking.items, climb->arcs.count};
}

static void round_finish(const Round *round, Climb *climb) {
    climb->arcs.count = round->arc_count;
    climb->queue.count = (uint32_t)(round->queue_end - climb->queue.items);
}

// Afterwards every arc crosses one polygon of a patch, and `from` says which.
static bool split_arcs(const sortie_host *host, Climb *climb) {
    climb->queue.count = 0;
    if (!ARRAY_RESERVE(host, climb->queue, climb->arcs.count + 1))
        return false;
    Round round = round_start(climb);
    for (uint32_t index = 0; index < round.arc_count; index++)
        queue_arc(&round, index, round.arcs[index].cell, round.arcs[index].from, round.arcs[index].to);
    round_finish(&round, climb);
    for (uint32_t first = 0, end; (end = climb->queue.count) > first; first = end) {
        size_t count = end - first;
        if (!ARRAY_RESERVE(host, climb->arcs, climb->arcs.count + count) ||
            !ARRAY_RESERVE(host, climb->queue, end + 2 * count) || !ARRAY_RESERVE(host, climb->sinking, count))
            return false;
        round = round_start(climb);
        for (const uint32_t *next = climb->queue.items + first, *last = next + count; next < last; next++)
            split_arc(&round, *next);
        for (const Sinking *next = climb->sinking.items; next < round.sinking_end; next++)
            sink_arc(&round, *next);
        round_finish(&round, climb);
    }
    return true;
}

bool srt_climb_unpack(const sortie_host *host, Climb *climb, uint32_t first_arc, Corridor *route) {
    if (!split_arcs(host, climb) || !ARRAY_RESERVE(host, *route, (size_t)route->count + climb->arcs.count))
        return false;
    for (uint32_t index = first_arc; index != NO_ARC; index = climb->arcs.items[index].next) {
        const Arc *arc = &climb->arcs.items[index];
        const Cell *patch = arc->cell;
        Face face = {patch->tile, patch->below[patch->node_count + arc->from]};
        Step last = route->items[route->count - 1];
        route->count -= !last.crossing && face_equal(last.face, face);
        route->items[route->count++] = (Step){face, patch->symmetric ? NULL : patch_exit(patch, face, arc->to)};
        PREFETCH(face_polygon(face));
    }
    return true;
}
