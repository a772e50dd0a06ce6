#include "bake/cut/quilt.h"

#include "base/error.h"
#include "map/draft.h"

// Several steps of a float, as a share of the tile's size.
#define ROUNDING 0x1p-21

// Claims the ring's edges for the patch, and measures it.
static void adopt_ring(Quilt *quilt, uint32_t index, uint32_t first) {
    QuiltEdge *edges = quilt->edges.items;
    float west = edges[first].x, east = west, north = edges[first].z, south = north;
    edges[first].patch = index;
    for (uint32_t at = edges[first].next; at != first; at = edges[at].next) {
        edges[at].patch = index;
        west = MIN(west, edges[at].x);
        east = MAX(east, edges[at].x);
        north = MIN(north, edges[at].z);
        south = MAX(south, edges[at].z);
    }
    Patch *patch = &quilt->patches.items[index];
    patch->first_edge = first;
    patch->west = west;
    patch->north = north;
    patch->east = east;
    patch->south = south;
}

bool srt_quilt_start(Quilt *quilt, const sortie_map *map, const TileDraft *uncut) {
    quilt->host = &map->host;
    quilt->rounding = ROUNDING * map->tile_size;
    srt_draft_view(map, uncut, &quilt->ground);
    quilt->ground.origin = (Vec3){0};
    if (!ARRAY_RESIZE(quilt->host, quilt->edges, uncut->edges.count) ||
        !ARRAY_RESIZE(quilt->host, quilt->patches, uncut->polygons.count))
        return false;
    const Polygon *polygons = uncut->polygons.items;
    for (uint32_t index = 0; index < uncut->polygons.count; index++) {
        uint32_t first = polygons[index].first_edge, last = first + polygons[index].edge_count - 1;
        for (uint32_t at = first; at <= last; at++) {
            Edge edge = uncut->edges.items[at];
            quilt->edges.items[at] = (QuiltEdge){
                .x = edge.x,
                .y = edge.y,
                .z = edge.z,
                .next = at == last ? first : at + 1,
                .previous = at == first ? last : at - 1,
                .twin = edge.neighbour == NO_POLYGON ? NO_LINK : polygons[edge.neighbour].first_edge + edge.twin,
                .side = edge.side};
        }
        quilt->patches.items[index] =
            (Patch){.areas = polygons[index].areas, .pose_note = NO_LINK, .source = (uint16_t)index};
        adopt_ring(quilt, index, first);
    }
    return true;
}

bool srt_quilt_gather(Quilt *quilt, uint32_t patch) {
    quilt->ring_points.count = quilt->ring_edges.count = 0;
    uint32_t first = quilt->patches.items[patch].first_edge, at = first;
    do {
        if (!ARRAY_PUSH(quilt->host, quilt->ring_points, quilt_point(quilt, at)) ||
            !ARRAY_PUSH(quilt->host, quilt->ring_edges, at))
            return false;
        at = quilt->edges.items[at].next;
    } while (at != first);
    return true;
}

bool srt_quilt_reserve(Quilt *quilt, uint32_t count) {
    return ARRAY_RESERVE(quilt->host, quilt->edges, quilt->edges.count + 2 * (size_t)count) &&
           ARRAY_RESERVE(quilt->host, quilt->patches, (size_t)quilt->patches.count + count);
}

static void link(Quilt *quilt, uint32_t edge, uint32_t next) {
    quilt->edges.items[edge].next = next;
    quilt->edges.items[next].previous = edge;
}

static void pair(Quilt *quilt, uint32_t edge, uint32_t twin) {
    quilt->edges.items[edge].twin = twin;
    quilt->edges.items[twin].twin = edge;
}

// An unlinked edge inside the patch of `like`, from the same corner.
static uint32_t add_edge(Quilt *quilt, uint32_t like) {
    QuiltEdge *edge = &quilt->edges.items[quilt->edges.count];
    *edge = quilt->edges.items[like];
    edge->side = SIDE_INSIDE;
    quilt->patches.items[edge->patch].unchecked = true;
    return quilt->edges.count++;
}

static uint32_t add_edge_at(Quilt *quilt, uint32_t like, Vec2 point) {
    uint32_t added = add_edge(quilt, like);
    QuiltEdge *edge = &quilt->edges.items[added];
    edge->x = (float)point.x;
    edge->z = (float)point.z;
    edge->y = (float)quilt_height(quilt, edge->patch, point);
    return added;
}

static uint32_t split_one_side(Quilt *quilt, uint32_t edge, Vec2 point) {
    uint32_t rest = add_edge_at(quilt, edge, point);
    quilt->edges.items[rest].side = quilt->edges.items[edge].side;
    link(quilt, rest, quilt->edges.items[edge].next);
    link(quilt, edge, rest);
    return rest;
}

uint32_t srt_quilt_split(Quilt *quilt, uint32_t edge, Vec2 point) {
    uint32_t rest = split_one_side(quilt, edge, point), twin = quilt->edges.items[edge].twin;
    if (twin != NO_LINK) {
        pair(quilt, edge, split_one_side(quilt, twin, point));
        pair(quilt, rest, twin);
    }
    return rest;
}

uint32_t srt_quilt_slit(Quilt *quilt, uint32_t edge, Vec2 point) {
    uint32_t out = add_edge(quilt, edge), back = add_edge_at(quilt, edge, point);
    link(quilt, quilt->edges.items[edge].previous, out);
    link(quilt, out, back);
    link(quilt, back, edge);
    pair(quilt, out, back);
    return back;
}

uint32_t srt_quilt_divide(Quilt *quilt, uint32_t from, uint32_t to) {
    uint32_t out = add_edge(quilt, from), back = add_edge(quilt, to), patch = quilt->edges.items[from].patch;
    link(quilt, quilt->edges.items[from].previous, out);
    link(quilt, quilt->edges.items[to].previous, back);
    link(quilt, out, to);
    link(quilt, back, from);
    pair(quilt, out, back);
    quilt->patches.items[quilt->patches.count] = quilt->patches.items[patch];
    adopt_ring(quilt, quilt->patches.count++, back);
    adopt_ring(quilt, patch, out);
    return out;
}

// Of the corners that have a diagonal to the opposite one, that whose thinner half is the largest.
static uint32_t find_halving(Ring ring) {
    uint32_t best = NO_CORNER, half = ring.count / 2;
    double whole = srt_ring_area(ring), largest = 0;
    for (uint32_t corner = 0; corner + half < ring.count; corner++) {
        double area = srt_ring_area((Ring){ring.points + corner, half + 1});
        if (MIN(area, whole - area) > largest) {
            largest = MIN(area, whole - area);
            best = corner;
        }
    }
    return best;
}

// Divides the patch if it needs that. One that cannot be mended has no ground to speak of, and is removed.
static bool mend_once(Quilt *quilt, uint32_t index) {
    if (!srt_quilt_gather(quilt, index) || !srt_quilt_reserve(quilt, 1))
        return false;
    Patch *patch = &quilt->patches.items[index];
    Ring ring = quilt_ring(quilt);
    uint32_t from = srt_ring_find_dent(ring, quilt->rounding), to = NO_CORNER;
    if (from != NO_CORNER) {
        to = srt_ring_find_diagonal(ring, from, quilt->rounding);
    } else if (ring.count > MAX_DRAFT_CORNERS) {
        from = find_halving(ring);
        to = from == NO_CORNER ? NO_CORNER : from + ring.count / 2;
    } else if (srt_ring_area(ring) > 0) {
        patch->unchecked = false;
        return true;
    }
    if (to == NO_CORNER)
        patch->removed = true;
    else
        srt_quilt_divide(quilt, quilt->ring_edges.items[from], quilt->ring_edges.items[to]);
    return true;
}

static bool mend_fully(Quilt *quilt, uint32_t index) {
    while (quilt->patches.items[index].unchecked && !quilt->patches.items[index].removed)
        if (!mend_once(quilt, index))
            return false;
    return true;
}

static bool mend_from(Quilt *quilt, uint32_t first) {
    for (uint32_t index = first; index < quilt->patches.count; index++)
        if (!mend_fully(quilt, index))
            return false;
    return true;
}

bool srt_quilt_mend(Quilt *quilt, uint32_t patch) {
    uint32_t first_piece = quilt->patches.count;
    return mend_fully(quilt, patch) && mend_from(quilt, first_piece);
}

// False if there are too many.
static bool number_polygons(Quilt *quilt, TileDraft *draft) {
    QuiltEdge *edges = quilt->edges.items;
    draft->polygons.count = draft->edges.count = 0;
    for (uint32_t index = 0; index < quilt->patches.count; index++) {
        Patch *patch = &quilt->patches.items[index];
        patch->number = patch->removed ? NO_POLYGON : (uint16_t)draft->polygons.count;
        if (patch->removed)
            continue;
        if (draft->polygons.count == MAX_TILE_POLYGONS)
            return false;
        uint8_t count = 0;
        for (uint32_t at = patch->first_edge; count == 0 || at != patch->first_edge; at = edges[at].next)
            edges[at].place = count++;
        draft->polygons.items[draft->polygons.count++] =
            (Polygon){draft->edges.count, patch->areas, quilt->ground.polygons[patch->source].sheet, count, false};
        draft->edges.count += count;
    }
    return true;
}

static void write_edges(const Quilt *quilt, TileDraft *draft) {
    const QuiltEdge *edges = quilt->edges.items;
    for (size_t index = 0; index < quilt->edges.count; index++) {
        const QuiltEdge *edge = &edges[index];
        uint16_t number = quilt->patches.items[edge->patch].number;
        if (number == NO_POLYGON)
            continue;
        uint16_t neighbour = edge->twin == NO_LINK ? NO_POLYGON : quilt->patches.items[edges[edge->twin].patch].number;
        draft->edges.items[draft->polygons.items[number].first_edge + edge->place] = (Edge){
            edge->x, edge->y, edge->z, neighbour, edge->side, neighbour == NO_POLYGON ? 0 : edges[edge->twin].place};
    }
}

sortie_status srt_quilt_finish(Quilt *quilt, TileDraft *draft, sortie_error *error) {
    if (!mend_from(quilt, 0) || !ARRAY_RESERVE(quilt->host, draft->polygons, quilt->patches.count) ||
        !ARRAY_RESERVE(quilt->host, draft->edges, quilt->edges.count))
        return FAIL_MEMORY(error);
    if (!number_polygons(quilt, draft))
        return FAIL(error, SORTIE_ERROR_LIMIT, "volumes cut tile (%d, %d) into more than %d polygons",
                    (int)quilt->ground.x, (int)quilt->ground.z, MAX_TILE_POLYGONS);
    write_edges(quilt, draft);
    return SORTIE_OK;
}

void srt_quilt_release(const sortie_host *host, Quilt *quilt) {
    ARRAY_RELEASE(host, quilt->edges);
    ARRAY_RELEASE(host, quilt->patches);
    ARRAY_RELEASE(host, quilt->ring_points);
    ARRAY_RELEASE(host, quilt->ring_edges);
}
