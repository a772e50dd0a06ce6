// Arcs are unpacked in rounds. Each round reads one entry of a table for every arc, which the round before has asked
// the cache for, so that many slow reads are under way at once.
#include "path/climb.h"

static inline void queue_arc(Climb *climb, uint32_t index) {
    const Arc *arc = &climb->arcs.items[index];
    PREFETCH(cell_via(arc->cell, arc->from, arc->to));
    climb->queue.items[climb->queue.count++] = index;
}

// Splits an arc at the inner node that it passes, or else notes which child or polygon it stands for.
static inline void split_arc(Climb *climb, uint32_t index) {
    Arc *arc = &climb->arcs.items[index];
    const Cell *cell = arc->cell;
    uint32_t via = *cell_via(cell, arc->from, arc->to);
    if (via >= PATCH_POLYGONS) {
        uint16_t middle = (uint16_t)cell_via_node(cell, via);
        uint32_t second = climb->arcs.count++;
        climb->arcs.items[second] = (Arc){cell, arc->next, middle, arc->to};
        arc->next = second;
        arc->to = middle;
        queue_arc(climb, index);
        queue_arc(climb, second);
    } else if (cell->tile) {
        arc->from = (uint16_t)via;
        PREFETCH(&cell->below[cell->node_count + via]);
    } else {
        const uint16_t *below = cell->below + (size_t)via * cell->node_count;
        PREFETCH(&below[arc->from]);
        PREFETCH(&below[arc->to]);
        arc->cell = cell->children[via];
        PREFETCH(arc->cell);
        PREFETCH(&arc->cell->rim_count);
        climb->sinking.items[climb->sinking.count++] = (Sinking){below, index};
    }
}

static inline void sink_arc(Climb *climb, Sinking sinking) {
    Arc *arc = &climb->arcs.items[sinking.arc];
    arc->from = sinking.below[arc->from];
    arc->to = sinking.below[arc->to];
    queue_arc(climb, sinking.arc);
}

// Afterwards every arc crosses one polygon of a patch, and `from` says which.
static bool split_arcs(const sortie_host *host, Climb *climb) {
    climb->queue.count = 0;
    if (!ARRAY_RESERVE(host, climb->queue, climb->arcs.count))
        return false;
    for (uint32_t index = 0; index < climb->arcs.count; index++)
        queue_arc(climb, index);
    for (uint32_t first = 0, end; (end = climb->queue.count) > first; first = end) {
        size_t count = end - first;
        if (!ARRAY_RESERVE(host, climb->arcs, climb->arcs.count + count) ||
            !ARRAY_RESERVE(host, climb->queue, end + 2 * count) || !ARRAY_RESERVE(host, climb->sinking, count))
            return false;
        climb->sinking.count = 0;
        for (uint32_t next = first; next < end; next++)
            split_arc(climb, climb->queue.items[next]);
        for (uint32_t next = 0; next < climb->sinking.count; next++)
            sink_arc(climb, climb->sinking.items[next]);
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
