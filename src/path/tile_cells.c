#include "path/tile_cells.h"

#include <string.h>

enum {
    PATCH_STOPS = 128, // polygons with more than this between them are split further
    MOST_TILE_CELL_NODES = 1024,
};

typedef struct Builder {
    TileWorkshop *shop;
    const sortie_host *host;
    const Costs *costs;
    const Tile *tile;
    TileCells *cells;
    uint32_t stamp;
} Builder;

// Some of the tile's polygons, side by side in the workshop's order.
typedef struct Part {
    uint16_t *polygons;
    uint32_t count;
} Part;

static uint64_t hash_point(uint64_t hash, Vec2 point) {
    uint64_t bits[2];
    memcpy(bits, &point, sizeof bits);
    return hash_combine(hash_combine(hash, bits[0]), bits[1]);
}

// Tells a polygon from the others on the same stretch of a border, in a way that cutting its tile again seldom changes.
static uint64_t floor_of(Face face) {
    return face_polygon(face)->sheet == NO_SHEET ? (uint64_t)NO_SHEET + face.index : face_polygon(face)->sheet;
}

static StopSide side_of_stop(Face face, const Stop *stop) {
    const Tile *tile = face.tile;
    if (stop->crossing) {
        const Crossing *crossing = stop->crossing;
        uint64_t hash = hash_combine(hash_mix(crossing->link.id), crossing->from_tile->id + crossing->from_polygon);
        hash = hash_combine(hash, crossing->to_tile->id + crossing->to_polygon);
        hash = hash_point(hash_point(hash, vec2_of(crossing->from)), vec2_of(crossing->to));
        return (StopSide){hash << 1 | stop->is_way_in, vec2_of(crossing->to)};
    }
    const Edge *edge = &face_edges(face)[stop->edge];
    const Edge *end = stop->edge + 1 == face_polygon(face)->edge_count ? face_edges(face) : edge + 1;
    bool owned = stop_is_owned(face, edge);
    uint32_t number = owned ? stop->number : stop_count(tile, edge, end) - 1 - stop->number;
    uint64_t hash;
    if (edge->side == SIDE_INSIDE) {
        hash = owned ? (uint64_t)(edge - tile->edges) : tile->polygons[edge->neighbour].first_edge + edge->twin;
        hash = hash * MOST_STOPS + number;
    } else {
        uint64_t own = floor_of(face), other = floor_of(edge_across(tile, edge));
        hash = (owned ? own << 32 | other : other << 32 | own) * MOST_STOPS + number;
        hash = hash_combine(hash_mix(hash), owned ? edge->side : side_opposite(edge->side));
        hash = hash_point(hash, edge_start(tile, owned ? edge : end));
    }
    return (StopSide){hash << 1 | owned, {tile->origin.x + stop->position.x, tile->origin.z + stop->position.z}};
}

static uint32_t first_stop(const Builder *builder, uint32_t polygon) {
    return builder->cells->footholds.items[polygon].first_stop;
}

static uint32_t count_stops(const Builder *builder, Part part) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < part.count; i++)
        count += first_stop(builder, part.polygons[i] + 1U) - first_stop(builder, part.polygons[i]);
    return count;
}

static void add_polygon_arcs(const Builder *builder, Cell *patch, Face face, uint32_t via, const uint32_t *nodes) {
    Workshop *shop = &builder->shop->cells;
    uint32_t first = first_stop(builder, face.index), count = first_stop(builder, face.index + 1) - first;
    float price = (float)costs_per_metre(builder->costs, face_polygon(face)->areas);
    for (uint32_t from = 0; from < count; from++) {
        const Stop *stops = builder->shop->stops.items + first;
        builder->cells->stop_nodes.items[first + from] = (uint16_t)nodes[from];
        if (!stops[from].is_way_in) {
            patch->below[nodes[from]] = (uint16_t)(stops[from].crossing - srt_face_exits(face).first);
            continue;
        }
        for (uint32_t to = 0; to < (patch->symmetric ? from : count); to++)
            workshop_offer(shop, nodes[from], nodes[to],
                           local_distance(stops[from].position, stops[to].position) * price + stops[to].toll,
                           (float)via);
    }
}

static Built build_patch(const Builder *builder, Cell *patch, Part part) {
    Workshop *shop = &builder->shop->cells;
    if (!ARRAY_RESERVE(builder->host, shop->sides, count_stops(builder, part)))
        return BUILT_NO_MEMORY;
    shop->sides.count = 0;
    patch->symmetric = true;
    for (uint32_t i = 0; i < part.count; i++) {
        Face face = {builder->tile, part.polygons[i]};
        for (uint32_t index = first_stop(builder, face.index); index < first_stop(builder, face.index + 1); index++) {
            const Stop *stop = &builder->shop->stops.items[index];
            shop->sides.items[shop->sides.count++] = side_of_stop(face, stop);
            patch->symmetric &= stop->toll == 0 && !stop->crossing;
        }
    }
    patch->tile = builder->tile;
    Built built = srt_cell_start(shop, patch, 0, MOST_TILE_CELL_NODES);
    if (built != BUILT)
        return built;
    for (uint32_t i = 0, side = 0; i < part.count; i++) {
        uint32_t polygon = part.polygons[i], count = count_stops(builder, (Part){&part.polygons[i], 1});
        patch->below[patch->node_count + i] = (uint16_t)polygon;
        builder->cells->footholds.items[polygon].patch = builder->cells->cells.count - 1; // the newest, or the root
        if (count)
            add_polygon_arcs(builder, patch, (Face){builder->tile, polygon}, i, shop->nodes.items + side);
        side += count;
    }
    srt_cell_finish(shop, patch);
    return BUILT;
}

// Puts the part in breadth-first order, one connected piece after another, and returns the count near its middle after
// which the fewest edges are cut.
static uint32_t halve(Builder *builder, Part part) {
    uint32_t *stamps = builder->shop->stamps.items;
    uint16_t *queue = builder->shop->queue.items;
    uint32_t waiting = ++builder->stamp, queued = ++builder->stamp, placed = ++builder->stamp;
    for (uint32_t i = 0; i < part.count; i++)
        stamps[part.polygons[i]] = waiting;
    uint32_t end = 0, seed = part.count, cut = 0, best_cut = UINT32_MAX, best = part.count / 2;
    for (uint32_t next = 0; next < part.count;) {
        if (next == end) {
            while (stamps[part.polygons[--seed]] != waiting)
                continue;
            queue[end++] = part.polygons[seed];
        }
        Face face = {builder->tile, queue[next++]};
        stamps[face.index] = placed;
        for (const Edge *edge = face_edges(face); edge < face_edges(face) + face_polygon(face)->edge_count; edge++) {
            if (edge->side != SIDE_INSIDE || edge->neighbour == NO_POLYGON || stamps[edge->neighbour] < waiting)
                continue;
            cut = stamps[edge->neighbour] == placed ? cut - 1 : cut + 1;
            if (stamps[edge->neighbour] == waiting) {
                stamps[edge->neighbour] = queued;
                queue[end++] = edge->neighbour;
            }
        }
        if (3 * next >= part.count && 3 * next <= 2 * part.count && cut < best_cut) {
            best_cut = cut;
            best = next;
        }
    }
    memcpy(part.polygons, queue, part.count * sizeof *queue);
    return best;
}

static Built build_cell(Builder *builder, Cell *cell, Part part) {
    if (part.count == 1 || (part.count <= PATCH_POLYGONS && count_stops(builder, part) <= PATCH_STOPS))
        return build_patch(builder, cell, part);
    uint32_t half = halve(builder, part);
    Part parts[2] = {{part.polygons, half}, {part.polygons + half, part.count - half}};
    for (int which = 0; which < 2; which++) {
        Cell *child = ALLOCATE_ZEROED(builder->host, Cell, 1);
        if (!child || !ARRAY_PUSH(builder->host, builder->cells->cells, child)) {
            srt_release(builder->host, child);
            return BUILT_NO_MEMORY;
        }
        cell->children[which] = child;
        child->parent = cell;
        Built built = build_cell(builder, child, parts[which]);
        if (built != BUILT)
            return built;
    }
    Built built = srt_cell_join(&builder->shop->cells, cell, MOST_TILE_CELL_NODES);
    srt_cell_drop_rim(builder->host, cell->children[0]);
    srt_cell_drop_rim(builder->host, cell->children[1]);
    return built;
}

static bool list_stops(const Builder *builder) {
    TileWorkshop *shop = builder->shop;
    TileCells *cells = builder->cells;
    uint32_t count = builder->tile->polygon_count;
    if (!ARRAY_RESIZE(builder->host, cells->footholds, count + 1) || !ARRAY_RESIZE(builder->host, shop->order, count) ||
        !ARRAY_RESIZE(builder->host, shop->queue, count) || !ARRAY_RESIZE(builder->host, shop->stamps, count))
        return false;
    shop->stops.count = 0;
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        shop->order.items[polygon] = (uint16_t)polygon;
        shop->stamps.items[polygon] = 0;
        cells->footholds.items[polygon].first_stop = shop->stops.count;
        if (!srt_face_stops(builder->host, builder->costs, (Face){builder->tile, polygon}, &shop->stops))
            return false;
    }
    cells->footholds.items[count].first_stop = shop->stops.count;
    return ARRAY_RESIZE(builder->host, cells->stop_nodes, shop->stops.count);
}

static void drop_cells(const sortie_host *host, TileCells *cells) {
    for (uint32_t i = 0; i < cells->cells.count; i++) {
        srt_cell_empty(host, cells->cells.items[i]);
        srt_release(host, cells->cells.items[i]);
    }
    cells->cells.count = 0;
    cells->root.children[0] = cells->root.children[1] = NULL;
    srt_cell_empty(host, &cells->root);
}

// A hash of all that the cells are made from.
static uint64_t sign_tile(const Builder *builder) {
    uint64_t hash = builder->tile->id;
    for (Face face = {builder->tile, 0}; face.index < builder->tile->polygon_count; face.index++)
        for (uint32_t index = first_stop(builder, face.index); index < first_stop(builder, face.index + 1); index++) {
            const Stop *stop = &builder->shop->stops.items[index];
            if (!stop->crossing && face_edges(face)[stop->edge].side == SIDE_INSIDE)
                continue;
            StopSide side = side_of_stop(face, stop);
            hash = hash_point(hash_combine(hash + side.key, (uint64_t)index << 32 | face.index), side.position);
            hash = hash_point(hash, (Vec2){stop->position.y, stop->toll});
            if (stop->crossing && !stop->is_way_in)
                hash = hash_combine(hash, (uint64_t)(stop->crossing - srt_face_exits(face).first));
        }
    return hash;
}

bool srt_tile_cells_build(TileWorkshop *shop, const Costs *costs, const Tile *tile, TileCells *cells, bool *changed) {
    Builder builder = {shop, shop->cells.host, costs, tile, cells, 0};
    const Tile *source = cells->source;
    uint64_t signature = cells->signature;
    *changed = true;
    cells->source = NULL;
    if (tile && !list_stops(&builder))
        return false;
    cells->signature = tile ? sign_tile(&builder) : 0;
    *changed = !tile || tile != source || cells->signature != signature;
    if (*changed)
        drop_cells(builder.host, cells);
    if (*changed && tile &&
        build_cell(&builder, &cells->root, (Part){shop->order.items, tile->polygon_count}) == BUILT_NO_MEMORY)
        return false;
    cells->source = tile;
    return true;
}

void srt_tile_cells_release(const sortie_host *host, TileCells *cells) {
    drop_cells(host, cells);
    ARRAY_RELEASE(host, cells->cells);
    ARRAY_RELEASE(host, cells->footholds);
    ARRAY_RELEASE(host, cells->stop_nodes);
}

uint64_t srt_tile_cells_memory(const TileCells *cells) {
    uint64_t bytes = sizeof *cells - sizeof cells->root + srt_cell_memory(&cells->root) + ARRAY_BYTES(cells->cells) +
                     ARRAY_BYTES(cells->footholds) + ARRAY_BYTES(cells->stop_nodes);
    for (uint32_t i = 0; i < cells->cells.count; i++)
        bytes += srt_cell_memory(cells->cells.items[i]);
    return bytes;
}

uint64_t srt_tile_workshop_memory(const TileWorkshop *shop) {
    return srt_workshop_memory(&shop->cells) + ARRAY_BYTES(shop->stops) + ARRAY_BYTES(shop->order) +
           ARRAY_BYTES(shop->queue) + ARRAY_BYTES(shop->stamps);
}

void srt_tile_workshop_release(TileWorkshop *shop) {
    ARRAY_RELEASE(shop->cells.host, shop->stops);
    ARRAY_RELEASE(shop->cells.host, shop->order);
    ARRAY_RELEASE(shop->cells.host, shop->queue);
    ARRAY_RELEASE(shop->cells.host, shop->stamps);
    srt_workshop_release(&shop->cells);
}
