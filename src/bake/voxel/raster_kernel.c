// Conservative rasterising without clipping. By the separating axis theorem (as in Schwarz and Seidel, "Fast Parallel
// Surface and Solid Voxelization on GPUs", 2010), the heights that a triangle takes within one column are those that
// its plane and its two side views all allow. Each of these bounds is linear, so eight cells are found at once.
#include "bake/voxel/raster.h"

// Corners are rounded to this lattice, so that all tiles see the same triangle, and a wall meant to stand on a cell's
// border does.
#define LATTICE 256.0
// A triangle must reach this far into a cell to count.
#define GRAZE (1.0 / 1024)
// Beyond this rise in a cell, in height units, the plane adds only rounding error to the side views.
#define STEEPEST_PLANE 20000.0

// In cells and height units, from the grid's corner.
typedef struct Triangle {
    double x[3], y[3], z[3];
    double rise_x, rise_z; // for each cell
    bool has_plane, faces_up, walkable;
} Triangle;

// A view of a triangle: for each slice along one axis, the range that it covers along another.
typedef struct Profile {
    float slope[3];
    float lower[3], upper[3]; // at the first slice; infinite where an edge bounds the other way
    float least, most;
} Profile;

typedef struct Range {
    Floats low, high;
} Range;

// Spans on their way into a block.
typedef struct Fragments {
    Ints present, low, high, surface;
} Fragments;

typedef struct Canvas {
    const Grid *grid;
    Spans *spans;
    int32_t headroom; // at least 1, for a span is never empty
    double margin;    // in cells
    bool fill;        // all that falls in a column becomes one span
} Canvas;

typedef struct CellBox {
    int32_t first_x, last_x, first_z, last_z;
} CellBox;

static double least_of(const double values[3]) {
    return MIN(values[0], MIN(values[1], values[2]));
}

static double greatest_of(const double values[3]) {
    return MAX(values[0], MAX(values[1], values[2]));
}

SIMD_INLINE void start_slab(Slab *slab, Fragments fragments) {
    ints_store(slab->low, ints_select(fragments.present, fragments.low, ints_splat(FAR_ABOVE)));
    ints_store(slab->high, ints_select(fragments.present, fragments.high, ints_splat(-FAR_ABOVE)));
    ints_store(slab->surface, ints_select(fragments.present, fragments.surface, ints_splat(-FAR_ABOVE)));
}

// Each fragment joins the first span that it overlaps, or takes the first empty lane. A slab must be reserved.
SIMD_INLINE void add_fragments(Spans *spans, uint32_t *chain, Fragments fragments, bool fill) {
    for (; *chain != NO_SLAB; chain = &spans->next.items[*chain]) {
        Slab *slab = &spans->slabs[*chain];
        Ints low = ints_load(slab->low), high = ints_load(slab->high), surface = ints_load(slab->surface);
        Ints overlaps = ints_and(ints_less(fragments.low, high), ints_less(low, fragments.high));
        Ints joins = fill ? fragments.present : ints_and(fragments.present, ints_or(overlaps, ints_less(high, low)));
        ints_store(slab->low, ints_select(joins, ints_min(low, fragments.low), low));
        ints_store(slab->high, ints_select(joins, ints_max(high, fragments.high), high));
        ints_store(slab->surface, ints_select(joins, ints_max(surface, fragments.surface), surface));
        fragments.present = ints_and_not(fragments.present, joins);
        if (!ints_mask(fragments.present))
            return;
    }
    spans->next.items[spans->next.count] = NO_SLAB;
    *chain = spans->next.count++;
    start_slab(&spans->slabs[*chain], fragments);
}

// Slices are one wide along `u`, and the first starts at `first`. A margin moves each edge outward.
SIMD_INLINE Profile make_profile(const double u[3], const double v[3], int32_t first, double margin) {
    Profile profile = {.least = (float)(least_of(v) - margin), .most = (float)(greatest_of(v) + margin)};
    bool turns_left = (u[1] - u[0]) * (v[2] - v[0]) >= (v[1] - v[0]) * (u[2] - u[0]);
    for (int edge = 0; edge < 3; edge++) {
        int next = edge == 2 ? 0 : edge + 1;
        double run = u[next] - u[edge];
        double slope = run != 0 ? (v[next] - v[edge]) / run : 0;
        double middle = v[edge] + slope * (first + 0.5 - u[edge]), spread = fabs(slope) * (0.5 - GRAZE);
        if (margin > 0)
            spread += margin * sqrt(1 + slope * slope);
        bool is_lower = (run > 0) == turns_left;
        profile.slope[edge] = (float)slope;
        profile.lower[edge] = run != 0 && is_lower ? (float)(middle - spread) : -INFINITY;
        profile.upper[edge] = run != 0 && !is_lower ? (float)(middle + spread) : INFINITY;
    }
    return profile;
}

// For eight slices, the first of them `offset` after the profile's first.
SIMD_INLINE Range profile_range(const Profile *profile, int32_t offset) {
    Floats slices = ints_to_floats(ints_add(ints_lane_numbers(), ints_splat(offset)));
    Range range = {floats_splat(profile->least), floats_splat(profile->most)};
    for (int edge = 0; edge < 3; edge++) {
        Floats change = floats_multiply(slices, floats_splat(profile->slope[edge]));
        range.low = floats_max(range.low, floats_add(change, floats_splat(profile->lower[edge])));
        range.high = floats_min(range.high, floats_add(change, floats_splat(profile->upper[edge])));
    }
    return range;
}

SIMD_INLINE Floats clamp_lanes(Floats value, Floats least, Floats most) {
    return floats_min(floats_max(value, least), most);
}

// Heights are never negative, so truncating rounds.
SIMD_INLINE Ints round_heights(Floats heights) {
    return floats_truncate(floats_add(heights, floats_splat(0.5F)));
}

// The cells that the triangle touches in each row of the box, from index 0.
typedef struct Footprint {
    int32_t first[MAX_GRID_CELLS], last[MAX_GRID_CELLS];
} Footprint;

SIMD_INLINE void find_footprint(const Triangle *triangle, CellBox box, double margin, Footprint *footprint) {
    Profile view = make_profile(triangle->z, triangle->x, box.first_z, margin);
    // Shifted by one, so that a row that misses the box can end before it starts and still be rounded by truncating.
    Floats before = floats_splat((float)box.first_x), start = floats_splat((float)box.first_x + 1);
    Floats end = floats_splat((float)box.last_x + 1), after = floats_splat((float)box.last_x + 2);
    int32_t row = 0;
    do { // the box is never empty
        Range range = profile_range(&view, row);
        Floats first = clamp_lanes(floats_add(range.low, floats_splat((float)(1 + GRAZE))), start, after);
        Floats last = clamp_lanes(floats_add(range.high, floats_splat((float)(1 - GRAZE))), before, end);
        ints_store(footprint->first + row, ints_subtract(floats_truncate(first), ints_splat(1)));
        ints_store(footprint->last + row, ints_subtract(floats_truncate(last), ints_splat(1)));
        row += LANES;
    } while (row <= box.last_z - box.first_z);
}

// The heights that a side view allows, for each row or column from the first.
typedef struct SideView {
    float low[MAX_GRID_CELLS], high[MAX_GRID_CELLS];
} SideView;

SIMD_INLINE void find_side_view(const double along[3], const double y[3], int32_t first, int32_t last, SideView *view) {
    Profile profile = make_profile(along, y, first, 0);
    Floats least = floats_splat(profile.least), most = floats_splat(profile.most);
    for (int32_t offset = 0; offset <= last - first; offset += LANES) {
        Range range = profile_range(&profile, offset);
        floats_store(view->low + offset, floats_min(range.low, most));
        floats_store(view->high + offset, floats_max(range.high, least));
    }
}

// What gives a triangle's heights within its box. Ground needs no side views: its plane is within a cell's rise.
typedef struct Heights {
    float corner, rise_x, rise_z, spread;
    float least, most;
    SideView by_row, by_column;
} Heights;

SIMD_INLINE void find_heights(const Triangle *triangle, CellBox box, int32_t left, Heights *heights) {
    heights->rise_x = (float)triangle->rise_x;
    heights->rise_z = (float)triangle->rise_z;
    heights->corner = (float)(triangle->y[0] + triangle->rise_x * (left + 0.5 - triangle->x[0]) +
                              triangle->rise_z * (box.first_z + 0.5 - triangle->z[0]));
    heights->spread = triangle->has_plane ? (fabsf(heights->rise_x) + fabsf(heights->rise_z)) / 2 : INFINITY;
    heights->least = (float)least_of(triangle->y);
    heights->most = (float)greatest_of(triangle->y);
    if (!triangle->walkable) {
        find_side_view(triangle->z, triangle->y, box.first_z, box.last_z, &heights->by_row);
        find_side_view(triangle->x, triangle->y, left, box.last_x, &heights->by_column);
    }
}

// `column` and `row` count from the box's corner.
SIMD_INLINE Fragments make_fragments(const Heights *heights, bool walkable, int32_t column, int32_t row) {
    Floats columns = ints_to_floats(ints_add(ints_lane_numbers(), ints_splat(column)));
    Floats centre = floats_add(floats_multiply(columns, floats_splat(heights->rise_x)),
                               floats_splat(heights->corner + heights->rise_z * (float)row));
    Floats least = floats_splat(heights->least), most = floats_splat(heights->most);
    if (!walkable) {
        least = floats_max(floats_load(heights->by_column.low + column), floats_splat(heights->by_row.low[row]));
        most = floats_min(floats_load(heights->by_column.high + column), floats_splat(heights->by_row.high[row]));
    }
    Floats spread = floats_splat(heights->spread);
    return (Fragments){
        .low = round_heights(clamp_lanes(floats_subtract(centre, spread), least, most)),
        .high = round_heights(clamp_lanes(floats_add(centre, spread), least, most)),
        .surface = walkable ? round_heights(clamp_lanes(centre, floats_splat(0), most)) : ints_splat(-FAR_ABOVE),
    };
}

// `walkable` is a constant at each call, so that each kind of triangle gets a loop of its own.
SIMD_INLINE void draw_rows(const Canvas *canvas, const Triangle *triangle, CellBox box, bool walkable) {
    int32_t left = box.first_x & -LANES;
    Footprint footprint;
    Heights heights;
    find_footprint(triangle, box, canvas->margin, &footprint);
    find_heights(triangle, box, left, &heights);
    Ints headroom = ints_splat(canvas->headroom);
    Spans spans = *canvas->spans;
    for (int32_t row = 0; row <= box.last_z - box.first_z; row++) {
        int32_t first = footprint.first[row], last = footprint.last[row];
        uint32_t *chain = spans_chain(canvas->grid, &spans, first, box.first_z + row);
        for (int32_t x = first & -LANES; x <= last; x += LANES, chain++) {
            Fragments fragments = make_fragments(&heights, walkable, x - left, row);
            Ints cells = ints_add(ints_lane_numbers(), ints_splat(x));
            fragments.present =
                ints_and_not(ints_less(cells, ints_splat(last + 1)), ints_less(cells, ints_splat(first)));
            fragments.low = ints_subtract(fragments.low, headroom);
            add_fragments(&spans, chain, fragments, canvas->fill);
        }
    }
    canvas->spans->next.count = spans.next.count;
}

static bool draw_triangle(const Canvas *canvas, const Triangle *triangle) {
    double last_cell = canvas->grid->width - 1, inset = GRAZE - canvas->margin;
    double first_x = least_of(triangle->x) + inset, last_x = greatest_of(triangle->x) - inset;
    double first_z = least_of(triangle->z) + inset, last_z = greatest_of(triangle->z) - inset;
    if (last_x < 0 || last_z < 0 || first_x >= last_cell + 1 || first_z >= last_cell + 1)
        return true;
    CellBox box = {(int32_t)MAX(first_x, 0), (int32_t)MIN(last_x, last_cell), (int32_t)MAX(first_z, 0),
                   (int32_t)MIN(last_z, last_cell)};
    if (box.last_x < box.first_x || box.last_z < box.first_z)
        return true;
    size_t blocks = (size_t)(box.last_x / LANES - box.first_x / LANES + 1) * (size_t)(box.last_z - box.first_z + 1);
    if (!spans_reserve(canvas->grid->host, canvas->spans, blocks))
        return false;
    if (triangle->walkable)
        draw_rows(canvas, triangle, box, true);
    else
        draw_rows(canvas, triangle, box, false);
    return true;
}

// Adding and taking away this number rounds to the lattice.
static double round_to_lattice(double cells) {
    const double rounder = 0x1.8p52 / LATTICE;
    return (cells + rounder) - rounder;
}

// A wall that lies along a cell's border would graze both sides and block neither. It goes to the cell at its back.
static void step_back_if_flat(double along[3], double facing) {
    if (along[0] != along[1] || along[0] != along[2])
        return;
    double moved = along[0] + (facing > 0 ? -2 * GRAZE : 2 * GRAZE);
    along[0] = along[1] = along[2] = moved;
}

static Triangle place_triangle(const TileSource *source, const Vec3 corners[3]) {
    const Grid *grid = source->grid;
    Triangle triangle;
    double cells_per_metre = 1 / grid->cell;
    for (int corner = 0; corner < 3; corner++) {
        triangle.x[corner] = round_to_lattice(corners[corner].x * cells_per_metre) - source->corner.x;
        triangle.y[corner] = (corners[corner].y - source->base_height) * UNITS_PER_METRE;
        triangle.z[corner] = round_to_lattice(corners[corner].z * cells_per_metre) - source->corner.z;
    }
    Vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    double units = grid->cell * UNITS_PER_METRE;
    triangle.has_plane = (fabs(normal.x) + fabs(normal.z)) * units < fabs(normal.y) * STEEPEST_PLANE;
    triangle.faces_up = triangle.has_plane && normal.y > 0;
    triangle.walkable = triangle.faces_up && grid_allows_slope(grid, normal);
    double scale = triangle.has_plane ? -units / normal.y : 0;
    triangle.rise_x = normal.x * scale;
    triangle.rise_z = normal.z * scale;
    if (!triangle.walkable) {
        step_back_if_flat(triangle.x, normal.x);
        step_back_if_flat(triangle.z, normal.z);
    }
    return triangle;
}

static Triangle place_shape_triangle(const TileSource *source, const Shape *shape, uint32_t index) {
    Vec3 corners[3];
    shape_corners(shape, index, corners);
    return place_triangle(source, corners);
}

// Every cell gets the triangle's whole range of heights.
static Triangle as_prism(Triangle triangle) {
    triangle.has_plane = false;
    triangle.walkable = true;
    triangle.rise_x = triangle.rise_z = 0;
    return triangle;
}

static bool draw_batch(const TileSource *source, const TriangleBatch *batch, Raster *raster) {
    const Shape *shape = batch->shape;
    Canvas canvas = {source->grid, shape->solid ? &raster->scratch : &raster->spans, source->grid->headroom, 0,
                     shape->solid};
    Canvas forced = {source->grid, &raster->forced, 1, 0, false};
    Paint paint = srt_paint_of(&source->bins->rules, shape_material(shape, batch->first));
    for (uint32_t index = batch->first; index < batch->first + batch->count; index++) {
        if (shape_material(shape, index) != paint.material)
            paint = srt_paint_of(&source->bins->rules, shape_material(shape, index));
        if (!paint_blocks(paint))
            continue;
        Triangle triangle = place_shape_triangle(source, shape, index);
        triangle.walkable &= paint.surface != SORTIE_SURFACE_UNWALKABLE;
        if (!draw_triangle(&canvas, &triangle) ||
            (paint.surface == SORTIE_SURFACE_WALKABLE && triangle.faces_up && !draw_triangle(&forced, &triangle)))
            return false;
    }
    return true;
}

static bool draw_prism(const TileSource *source, const Prism *prism, Spans *forced) {
    double bottom = MAX(prism->bottom, source->base_height), top = MIN(prism->top, source->bin->high + 1);
    const Vec3 corners[3] = {vec3_of(prism->corners[0], bottom), vec3_of(prism->corners[1], top),
                             vec3_of(prism->corners[2], top)};
    Triangle triangle = as_prism(place_triangle(source, corners));
    return bottom > top || draw_triangle(&(Canvas){source->grid, forced, 1, 0, false}, &triangle);
}

// Moves a finished solid's spans, one for each column, in with the others.
static bool pour_solid(const Grid *grid, Raster *raster) {
    Spans *solid = &raster->scratch, *spans = &raster->spans;
    if (!spans_reserve(grid->host, spans, solid->next.count))
        return false;
    for (uint32_t block = 0; !spans_are_empty(solid); block++) {
        if (solid->chains.items[block] == NO_SLAB)
            continue;
        const Slab *slab = &solid->slabs[solid->chains.items[block]];
        Fragments fragments = {.low = ints_load(slab->low), .high = ints_load(slab->high)};
        fragments.surface = ints_load(slab->surface);
        fragments.present = ints_less(fragments.low, fragments.high);
        add_fragments(spans, &spans->chains.items[block], fragments, false);
        solid->chains.items[block] = NO_SLAB;
        solid->next.count--;
    }
    return true;
}

bool KERNEL(srt_rasterise)(const TileSource *source, Raster *raster) {
    const Grid *grid = source->grid;
    const TriangleBatch *batches = source->bins->batches.items;
    if (!srt_spans_clear(grid, &raster->spans) || !srt_spans_clear(grid, &raster->forced) ||
        !srt_spans_clear(grid, &raster->scratch))
        return false;
    for (uint32_t index = source->bin->first_batch; index != NO_BATCH; index = batches[index].next) {
        const TriangleBatch *batch = &batches[index];
        bool shape_ends = batch->next == NO_BATCH || batches[batch->next].shape != batch->shape;
        if (!draw_batch(source, batch, raster) || (shape_ends && !pour_solid(grid, raster)))
            return false;
    }
    for (uint32_t index = 0; index < source->bins->forced.count; index++)
        if (!draw_prism(source, &source->bins->forced.items[index], &raster->forced))
            return false;
    return true;
}

bool KERNEL(srt_rasterise_material)(const TileSource *source, uint16_t material, double margin, Spans *zone) {
    Canvas canvas = {source->grid, zone, 1, margin / source->grid->cell, false};
    const TriangleBatch *batches = source->bins->batches.items;
    for (uint32_t index = source->bin->first_batch; index != NO_BATCH; index = batches[index].next)
        for (uint32_t offset = 0; offset < batches[index].count; offset++) {
            if (shape_material(batches[index].shape, batches[index].first + offset) != material)
                continue;
            Triangle triangle = place_shape_triangle(source, batches[index].shape, batches[index].first + offset);
            triangle = margin > 0 ? as_prism(triangle) : triangle;
            if (!draw_triangle(&canvas, &triangle))
                return false;
        }
    return true;
}
