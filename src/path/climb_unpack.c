// Arcs are unpacked breadth first, so that many reads of tables that are not in the cache can be under way at once.
#include "path/climb.h"

// The pieces of an arc are mostly looked up in the rows of the last inner nodes.
static inline void fetch_tables(const Arc *arc) {
    const Cell *cell = arc->cell;
    PREFETCH(cell_via(cell, arc->from, arc->to));
    PREFETCH(cell_via(cell, cell->node_count - 1U, arc->to));
    PREFETCH(cell_via(cell, cell->node_count - 1U, arc->from));
    PREFETCH(&cell->below[arc->to]);
    PREFETCH(&cell->below[cell->node_count + (cell->tile ? 0 : arc->to)]);
}

// Splits an arc at the inner nodes that it passes. Each piece is then an arc of a child, or crosses one polygon; of
// such a piece, `from` is changed to that polygon.
static bool split_arc(const sortie_host *host, Climb *climb, uint32_t index) {
    Arc arc = climb->arcs.items[index];
    const Cell *cell = arc.cell;
    uint32_t beyond = arc.next;
    if (!ARRAY_RESERVE(host, climb->arcs, (size_t)climb->arcs.count + MOST_INNER_NODES) ||
        !ARRAY_RESERVE(host, climb->queue, (size_t)climb->queue.count + MOST_INNER_NODES + 1))
        return false;
    uint16_t waiting[MOST_INNER_NODES];
    for (uint32_t waiting_count = 0;;) {
        uint32_t via = *cell_via(cell, arc.from, arc.to);
        if (via >= PATCH_POLYGONS) {
            waiting[waiting_count++] = arc.to;
            arc.to = (uint16_t)cell_via_node(cell, via);
            continue;
        }
        Arc *piece = &climb->arcs.items[index];
        uint32_t next = waiting_count ? climb->arcs.count++ : beyond;
        if (cell->tile) {
            *piece = (Arc){cell, next, cell->below[cell->node_count + via], arc.to};
        } else {
            const uint16_t *below = cell->below + (size_t)via * cell->node_count;
            *piece = (Arc){cell->children[via], next, below[arc.from], below[arc.to]};
            climb->queue.items[climb->queue.count++] = index;
            PREFETCH(piece->cell);
        }
        if (!waiting_count)
            return true;
        index = next;
        arc.from = arc.to;
        arc.to = waiting[--waiting_count];
    }
}

bool srt_climb_unpack(const sortie_host *host, Climb *climb, uint32_t first_arc, Corridor *route) {
    if (!ARRAY_RESIZE(host, climb->queue, climb->arcs.count))
        return false;
    for (uint32_t i = 0; i < climb->queue.count; i++)
        climb->queue.items[i] = i;
    for (uint32_t first = 0, end; (end = climb->queue.count) > first; first = end) {
        for (uint32_t next = first; next < end; next++)
            fetch_tables(&climb->arcs.items[climb->queue.items[next]]);
        for (uint32_t next = first; next < end; next++)
            if (!split_arc(host, climb, climb->queue.items[next]))
                return false;
    }
    if (!ARRAY_RESERVE(host, *route, (size_t)route->count + climb->arcs.count))
        return false;
    for (uint32_t index = first_arc; index != NO_ARC; index = climb->arcs.items[index].next) {
        const Arc *arc = &climb->arcs.items[index];
        Face face = {arc->cell->tile, arc->from};
        Step last = route->items[route->count - 1];
        route->count -= !last.crossing && face_equal(last.face, face);
        route->items[route->count++] = (Step){face, patch_exit(arc->cell, face, arc->to)};
    }
    return true;
}
