// Cutting polygons along a grid, and finding the borders and walls of the parcels.
#include "tactics/layout/analysis.h"

#include "collision/ring.h"

// By odd amounts, so that no grid line falls on an edge of a level that is built to a grid.
static const Vec2 GRID_SHIFT = {0.31713, 0.27191};

static int32_t column_of(const Layout *layout, double x) {
    return floor_to_int(x / layout->settings.spacing - GRID_SHIFT.x);
}

static int32_t row_of(const Layout *layout, double z) {
    return floor_to_int(z / layout->settings.spacing - GRID_SHIFT.z);
}

static Vec2 corner_of(const Layout *layout, int32_t column, int32_t row) {
    return vec2_scale((Vec2){column + GRID_SHIFT.x, row + GRID_SHIFT.z}, layout->settings.spacing);
}

static uint64_t key_of(Face face, int32_t column, int32_t row) {
    return hash_combine(hash_mix(face_id(face).id), tile_key(column, row));
}

uint32_t srt_layout_parcel_at(const Layout *layout, Place place) {
    if (!place.face.tile || layout->parcels.count == 0)
        return NO_INDEX;
    uint64_t key = key_of(place.face, column_of(layout, place.position.x), row_of(layout, place.position.z));
    return table_get(&layout->parcel_indices, key);
}

// Keeps what lies on the side of a grid line to which `sign` points. New corners lie exactly on the line.
static uint32_t clip(const Vec2 *corners, uint32_t count, bool by_x, double line, double sign, Vec2 *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= MOST_PARCEL_CORNERS; i++) {
        Vec2 from = corners[i], to = corners[corner_after(i, count)];
        double start = sign * ((by_x ? from.x : from.z) - line), end = sign * ((by_x ? to.x : to.z) - line);
        if (start >= 0)
            kept[kept_count++] = from;
        if (start * end < 0) {
            Vec2 crossing = vec2_lerp(from, to, start / (start - end));
            kept[kept_count++] = by_x ? (Vec2){line, crossing.z} : (Vec2){crossing.x, line};
        }
    }
    return kept_count;
}

uint32_t srt_parcel_outline(const Layout *layout, const Parcel *parcel, Vec2 corners[MOST_PARCEL_CORNERS]) {
    Vec2 least = corner_of(layout, parcel->column, parcel->row),
         most = corner_of(layout, parcel->column + 1, parcel->row + 1);
    Vec2 spare[MOST_PARCEL_CORNERS];
    uint32_t count = face_polygon(parcel->face)->edge_count;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = edge_start(parcel->face.tile, face_edges(parcel->face) + i);
    count = clip(corners, count, true, least.x, 1, spare);
    count = clip(spare, count, true, most.x, -1, corners);
    count = clip(corners, count, false, least.z, 1, spare);
    return clip(spare, count, false, most.z, -1, corners);
}

static bool add_border(const Analysis *analysis, uint32_t one, uint32_t other, Vec2 from, Vec2 to) {
    Layout *layout = analysis->layout;
    Parcel *parcels = layout->parcels.items;
    Border border = {.from = from,
                     .to = to,
                     .parcels = {one, other},
                     .next = {parcels[one].first_border, parcels[other].first_border}};
    parcels[one].first_border = parcels[other].first_border = layout->borders.count;
    return ARRAY_PUSH(analysis->host, layout->borders, border);
}

// To the parcels of its polygon that lie west and north, which were made before it.
static bool join_earlier(const Analysis *analysis, uint32_t index, Ring outline) {
    const Layout *layout = analysis->layout;
    const Parcel *parcel = &layout->parcels.items[index];
    Vec2 least = corner_of(layout, parcel->column, parcel->row);
    for (uint32_t i = 0; i < outline.count; i++) {
        Vec2 from = outline.points[i], to = outline.points[ring_after(outline, i)];
        bool west = from.x == least.x && to.x == least.x, north = from.z == least.z && to.z == least.z;
        if (west == north)
            continue;
        uint32_t other =
            table_get(&layout->parcel_indices, key_of(parcel->face, parcel->column - west, parcel->row - north));
        if (other != TABLE_MISSING && !add_border(analysis, index, other, from, to))
            return false;
    }
    return true;
}

static bool add_parcel(const Analysis *analysis, Parcel parcel) {
    Layout *layout = analysis->layout;
    Vec2 corners[MOST_PARCEL_CORNERS], middle = {0, 0};
    Ring outline = {corners, srt_parcel_outline(layout, &parcel, corners)};
    if (outline.count < 3)
        return true;
    for (uint32_t i = 0; i < outline.count; i++)
        middle = vec2_lerp(middle, corners[i], 1.0 / (i + 1));
    parcel.centre = vec3_of(middle, srt_face_height(parcel.face, middle));
    parcel.area = (float)fabs(srt_ring_area(outline));
    parcel.volume = srt_analysis_markup_at(analysis, parcel.centre, SORTIE_EFFECT_ROOM, SORTIE_EFFECT_YARD);
    parcel.nearest_wall = parcel.first_border = NO_INDEX;
    parcel.wall_distance = INFINITY;
    uint32_t index = layout->parcels.count;
    return ARRAY_PUSH(analysis->host, layout->parcels, parcel) &&
           srt_table_set(analysis->host, &layout->parcel_indices, key_of(parcel.face, parcel.column, parcel.row),
                         index) &&
           join_earlier(analysis, index, outline);
}

static void cut_face(void *user, Face face) {
    Analysis *analysis = user;
    Layout *layout = analysis->layout;
    if (analysis->short_of_memory || face_polygon(face)->areas & analysis->terrain->costs->forbidden_areas)
        return;
    sortie_bounds own = bounds_empty(), bounds = analysis->bounds;
    for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++)
        own = bounds_add(own, edge_start_3d(face.tile, face_edges(face) + i));
    int32_t west = column_of(layout, bounds.min.x), east = column_of(layout, bounds.max.x);
    int32_t north = row_of(layout, bounds.min.z), south = row_of(layout, bounds.max.z);
    bool done = ARRAY_PUSH(analysis->host, layout->faces, face);
    for (int32_t row = MAX(north, row_of(layout, own.min.z)); row <= MIN(south, row_of(layout, own.max.z)); row++)
        for (int32_t column = MAX(west, column_of(layout, own.min.x));
             done && column <= MIN(east, column_of(layout, own.max.x)); column++) {
            bool at_bounds = row == north || row == south || column == west || column == east;
            done = add_parcel(analysis, (Parcel){.face = face, .column = column, .row = row, .at_bounds = at_bounds});
        }
    analysis->short_of_memory = !done;
}

// How far along the edge the next grid line lies, beyond `after`.
static double next_cut(const Layout *layout, Rim edge, double after) {
    static const double NUDGE = 1e-6;
    Vec2 point = vec2_lerp(edge.from, edge.to, after + NUDGE), along = vec2_subtract(edge.to, edge.from);
    Vec2 lines = corner_of(layout, column_of(layout, point.x) + (along.x > 0), row_of(layout, point.z) + (along.z > 0));
    double by_x = along.x != 0 ? (lines.x - edge.from.x) / along.x : 1;
    double by_z = along.z != 0 ? (lines.z - edge.from.z) / along.z : 1;
    return MIN(MAX(MIN(by_x, by_z), after + NUDGE), 1.0);
}

// `beyond` is null at a wall, which is the last in the list.
static bool follow_edge(const Analysis *analysis, Rim edge, Face beyond) {
    Layout *layout = analysis->layout;
    for (double start = 0, end; start < 1; start = end) {
        end = next_cut(layout, edge, start);
        Vec2 from = vec2_lerp(edge.from, edge.to, start), to = vec2_lerp(edge.from, edge.to, end);
        Vec3 middle = vec3_of(vec2_lerp(from, to, 0.5), 0);
        uint32_t own = srt_layout_parcel_at(layout, (Place){edge.face, middle});
        uint32_t other = srt_layout_parcel_at(layout, (Place){beyond, middle});
        if (own == NO_INDEX)
            continue;
        Parcel *parcel = &layout->parcels.items[own];
        if (!beyond.tile && parcel->wall_count < NEAR_WALLS)
            parcel->walls[parcel->wall_count++] = layout->walls.count - 1;
        parcel->at_bounds |= beyond.tile && other == NO_INDEX;
        if (other < own && !add_border(analysis, own, other, from, to))
            return false;
    }
    return true;
}

static bool follow_edges(const Analysis *analysis, Face face) {
    const Edge *edges = face_edges(face);
    uint32_t count = face_polygon(face)->edge_count;
    for (uint32_t i = 0; i < count; i++) {
        Rim edge = {.face = face,
                    .from = edge_start(face.tile, edges + i),
                    .to = edge_start(face.tile, edges + corner_after(i, count))};
        Face beyond = costs_face_across(analysis->terrain->costs, face, edges + i);
        if ((!beyond.tile && !ARRAY_PUSH(analysis->host, analysis->layout->walls, edge)) ||
            !follow_edge(analysis, edge, beyond))
            return false;
    }
    return true;
}

bool srt_analysis_cut_parcels(Analysis *analysis) {
    const Layout *layout = analysis->layout;
    srt_map_visit_box(analysis->terrain->map, analysis->bounds, cut_face, analysis);
    for (uint32_t i = 0; i < layout->faces.count && !analysis->short_of_memory; i++)
        analysis->short_of_memory = !follow_edges(analysis, layout->faces.items[i]);
    return !analysis->short_of_memory;
}
