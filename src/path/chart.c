#include "path/chart.h"

static const double CENTRAL_RANGE = 0.1; // of a tile: polygons this near its centre are about equally central

void srt_chart_begin(Chart *chart, const sortie_host *host, const sortie_map *map, const Costs *costs,
                     sortie_graph *graph) {
    *chart = (Chart){host,
                     map,
                     costs,
                     graph,
                     chart->marks,
                     .faces.items = chart->faces.items,
                     .faces.capacity = chart->faces.capacity};
    chart->short_of_memory = !srt_marks_reset(map, &chart->marks);
}

void srt_chart_release(Chart *chart) {
    if (!chart->host)
        return;
    srt_marks_release(chart->host, &chart->marks);
    ARRAY_RELEASE(chart->host, chart->faces);
}

// Lists the polygons of a piece, and gives each some mark.
static bool gather(Chart *chart, Face first, uint32_t *marks) {
    uint32_t next = chart->faces.count;
    marks[first.index] = 1;
    bool enough = ARRAY_PUSH(chart->host, chart->faces, first);
    for (; enough && next < chart->faces.count; next++) {
        Face face = chart->faces.items[next];
        for (uint32_t corner = 0; enough && corner < face_polygon(face)->edge_count; corner++) {
            Face across = edge_across(face.tile, &face_edges(face)[corner]);
            if (across.tile != face.tile || marks[across.index] ||
                (face_polygon(face)->areas ^ face_polygon(across)->areas) & chart->costs->forbidden_areas)
                continue;
            marks[across.index] = 1;
            enough = ARRAY_PUSH(chart->host, chart->faces, across);
        }
    }
    return enough;
}

static int cell_within_tile(double offset, double tile_size) {
    return CLAMP(floor_to_int(offset / tile_size * PIECE_CELLS), 0, PIECE_CELLS - 1);
}

static void add_to_piece(Piece *piece, Face face, double tile_size) {
    sortie_bounds box = bounds_empty();
    for (const Edge *edge = face_edges(face); edge < face_edges(face) + face_polygon(face)->edge_count; edge++) {
        box = bounds_add(box, (Vec3){edge->x, face.tile->origin.y + edge->y, edge->z});
        piece->open_sides |= (uint8_t)((edge->side != SIDE_INSIDE) << edge->side);
    }
    for (int z = cell_within_tile(box.min.z, tile_size); z <= cell_within_tile(box.max.z, tile_size); z++)
        for (int x = cell_within_tile(box.min.x, tile_size); x <= cell_within_tile(box.max.x, tile_size); x++)
            piece->cells |= UINT64_C(1) << (z * PIECE_CELLS + x);
    piece->low = MIN(piece->low, (float)box.min.y);
    piece->high = MAX(piece->high, (float)box.max.y);
    piece->area += (float)srt_face_area(face);
}

// Leaves out the corners that stitching added, which come and go with the neighbours.
static Vec2 own_middle(Face face, double *breadth) {
    sortie_bounds box = bounds_empty();
    Vec2 sum = {0, 0};
    uint32_t count = 0, first = face_polygon(face)->first_edge;
    for (uint32_t edge = first; edge < first + face_polygon(face)->edge_count; edge++) {
        if (edge_is_added(face.tile, edge))
            continue;
        Vec2 corner = edge_start(face.tile, &face.tile->edges[edge]);
        box = bounds_add(box, vec3_of(corner, 0));
        sum = vec2_add(sum, corner);
        count++;
    }
    *breadth = MIN(box.max.x - box.min.x, box.max.z - box.min.z);
    return vec2_scale(sum, 1.0 / count);
}

// The middle of a broad polygon near the tile's centre.
static Vec3 choose_place(const Chart *chart, uint32_t first) {
    double size = chart->map->tile_size, best = -1;
    Place place = {.face = chart->faces.items[first]};
    Vec2 centre = vec2_add(vec2_of(place.face.tile->origin), (Vec2){size / 2, size / 2});
    for (uint32_t i = first; i < chart->faces.count; i++) {
        Face face = chart->faces.items[i];
        double breadth;
        Vec2 middle = own_middle(face, &breadth);
        double score = breadth / (CENTRAL_RANGE * size + vec2_distance(middle, centre));
        if (score > best || (score == best && face.index < place.face.index)) {
            best = score;
            place = (Place){face, vec3_of(middle, 0)};
        }
    }
    return vec3_of(vec2_of(place.position), srt_face_height(place.face, vec2_of(place.position)));
}

static uint32_t find_or_add_waypoint(Chart *chart, uint32_t first) {
    static const float same_place = 1e-3F;
    sortie_waypoint_settings settings;
    sortie_waypoint_settings_init(&settings);
    settings.position = choose_place(chart, first);
    SpotQuery query = {.position = settings.position, .reach = {same_place, same_place, same_place}};
    Spot known = srt_graph_nearest(chart->graph, &query);
    if (known.waypoint != NO_SLOT &&
        vec3_distance(graph_waypoint(chart->graph, known.waypoint)->settings.position, settings.position) <= same_place)
        return known.waypoint;
    Piece piece = {.low = INFINITY, .high = -INFINITY};
    settings.areas = UINT32_MAX;
    for (uint32_t i = first; i < chart->faces.count; i++) {
        add_to_piece(&piece, chart->faces.items[i], chart->map->tile_size);
        settings.areas &= face_polygon(chart->faces.items[i])->areas;
    }
    sortie_waypoint added;
    if (sortie_waypoint_add(chart->graph, &settings, &added, NULL) != SORTIE_OK)
        return NO_SLOT;
    graph_waypoint(chart->graph, pool_slot_of(added.id))->piece = piece;
    return pool_slot_of(added.id);
}

uint32_t srt_chart_piece(Chart *chart, Face face) {
    uint32_t *marks =
        chart->short_of_memory ? NULL : marks_of_tile(chart->host, &chart->marks, face.tile, face.tile->polygon_count);
    if (marks && marks[face.index])
        return marks[face.index] - 1;
    uint32_t first = chart->faces.count;
    uint32_t waypoint = marks && gather(chart, face, marks) ? find_or_add_waypoint(chart, first) : NO_SLOT;
    chart->short_of_memory = waypoint == NO_SLOT;
    for (uint32_t i = first; !chart->short_of_memory && i < chart->faces.count; i++)
        marks[chart->faces.items[i].index] = waypoint + 1;
    return waypoint;
}

uint32_t srt_chart_find_road(const sortie_graph *graph, uint32_t from, uint32_t to, uint32_t link_kinds) {
    FOR_EACH_ROAD (slot, graph, from) {
        const Road *road = graph_road(graph, slot);
        if (road_beyond(graph, slot, from) == to && road->settings.link_kinds == link_kinds &&
            (road->settings.two_way || road_end(road, 0) == from))
            return slot;
    }
    return NO_SLOT;
}

// On foot if `crossing` is null. A link between pieces that are joined on foot adds nothing, and is left out.
static void connect(Chart *chart, uint32_t from, Face face, const Crossing *crossing) {
    uint32_t to = srt_chart_piece(chart, face), kinds = crossing ? UINT32_C(1) << crossing->kind : 0;
    if (chart->short_of_memory || to == from || srt_chart_find_road(chart->graph, from, to, 0) != NO_SLOT ||
        srt_chart_find_road(chart->graph, from, to, kinds) != NO_SLOT)
        return;
    sortie_road_settings settings;
    sortie_road_settings_init(&settings);
    settings.from = graph_waypoint_id(chart->graph, from);
    settings.to = graph_waypoint_id(chart->graph, to);
    settings.two_way = !crossing;
    settings.link_kinds = kinds;
    settings.cost = crossing ? MIN(crossing->cost, (float)MOST_GRAPH_COST) : 0;
    chart->short_of_memory = sortie_road_add(chart->graph, &settings, NULL, NULL) != SORTIE_OK;
}

void srt_chart_connect(Chart *chart, Face face) {
    uint32_t own = srt_chart_piece(chart, face);
    const Polygon *polygon = face_polygon(face);
    for (uint32_t corner = 0; corner < polygon->edge_count; corner++) {
        Face across = edge_across(face.tile, &face_edges(face)[corner]);
        // Within a tile, only the rim of forbidden ground parts two pieces.
        if (across.tile && (across.tile != face.tile || face_polygon(across)->areas != polygon->areas))
            connect(chart, own, across, NULL);
    }
    for (uint32_t index = 0; polygon->has_links && index < face.tile->exits.count; index++) {
        const Crossing *crossing = &face.tile->exits.items[index];
        if (crossing->from_polygon == face.index)
            connect(chart, own, (Face){crossing->to_tile, crossing->to_polygon}, crossing);
    }
}

double srt_piece_distance(const Waypoint *waypoint, double tile_size, Vec3 position) {
    const Piece *piece = &waypoint->piece;
    Vec3 own = waypoint->settings.position;
    Vec2 origin = {floor(own.x / tile_size) * tile_size, floor(own.z / tile_size) * tile_size};
    double cell = tile_size / PIECE_CELLS, least = srt_graph_gap(own, position);
    for (uint64_t cells = piece->cells; cells; cells &= cells - 1) {
        int column = bits_lowest(cells) % PIECE_CELLS, row = bits_lowest(cells) / PIECE_CELLS;
        double x = origin.x + cell * column, z = origin.z + cell * row;
        Vec3 nearest = {CLAMP(position.x, x, x + cell), CLAMP(position.y, (double)piece->low, (double)piece->high),
                        CLAMP(position.z, z, z + cell)};
        least = MIN(least, srt_graph_gap(nearest, position));
    }
    return least;
}
