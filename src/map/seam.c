// Which polygons meet across a border.
//
// Wherever two border edges overlap, the stretches along which their ground is within a step are candidates. Where
// floors lie so close that candidates compete for an edge, the closer in height wins. An overlap that is only rounding
// is stitched if it widens another stitch, so that it leaves neither a splinter of wall in an opening nor a pinhole
// between two walls.
#include "base/sort.h"
#include "map/index.h"
#include "map/stitch.h"

enum { PROBE_CELLS = BLOCK_CELLS, BISECTIONS = 6, STEEPEST_SLOPE = 75 };

#define SLIVER 0.001

// Two edges that overlap.
typedef struct Overlap {
    Face faces[2];
    Vec2 start, along; // of the border
    double tolerance;
    Stitch stitch;
} Overlap;

void srt_stitcher_release(Stitcher *stitcher) {
    const sortie_host *host = &stitcher->map->host;
    ARRAY_RELEASE(host, stitcher->stitches);
    ARRAY_RELEASE(host, stitcher->candidates);
    ARRAY_RELEASE(host, stitcher->keys);
    ARRAY_RELEASE(host, stitcher->hems[0]);
    ARRAY_RELEASE(host, stitcher->hems[1]);
    ARRAY_RELEASE(host, stitcher->edges);
    ARRAY_RELEASE(host, stitcher->added);
    ARRAY_RELEASE(host, stitcher->polygons);
}

// The two tiles take their heights up to a cell apart, which matters on a slope. Allowing for that is safe only where a
// margin keeps the mesh off steps that are too high.
static double height_tolerance(const MapSettings *settings) {
    if (settings->as_is)
        return as_is_step(settings);
    double tolerance = settings->body.climb + settings->cell_height;
    if (settings->body.radius == 0)
        return tolerance;
    double slope = radians(MIN(settings->body.slope, STEEPEST_SLOPE));
    return tolerance + settings->cell * srt_sin(slope) / srt_cos(slope);
}

static bool gather_hems(const sortie_host *host, const Tile *tile, Side side, Hems *hems) {
    hems->count = 0;
    for (uint32_t index = 0; index < tile->polygon_count; index++) {
        const Polygon *polygon = &tile->polygons[index];
        for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
            if (tile->edges[edge].side != side || edge_is_added(tile, edge))
                continue;
            float from = border_position(&tile->edges[edge], side);
            float to = border_position(own_edge_end(tile, polygon, edge), side);
            Interval heights = srt_index_heights((Face){tile, index});
            Hem hem = {MIN(from, to), MAX(from, to), heights.low, heights.high, edge, (uint16_t)index};
            if (!ARRAY_PUSH(host, *hems, hem))
                return false;
        }
    }
    return true;
}

static double gap_at(const Overlap *overlap, double position) {
    Vec2 point = vec2_add(overlap->start, vec2_scale(overlap->along, position));
    return fabs(srt_face_height(overlap->faces[0], point) - srt_face_height(overlap->faces[1], point));
}

// Where the two floors part, between a position at which they meet and one at which they do not.
static float find_parting(const Overlap *overlap, double met, double parted) {
    for (int round = 0; round < BISECTIONS; round++) {
        double middle = (met + parted) / 2;
        *(gap_at(overlap, middle) <= overlap->tolerance ? &met : &parted) = middle;
    }
    return (float)met;
}

// The outermost probes stand half a cell in, so that no splinter of wall is left at either end.
static bool add_candidates(Stitcher *stitcher, const Overlap *overlap) {
    const sortie_host *host = &stitcher->map->host;
    Stitch run = overlap->stitch;
    double cell = stitcher->map->settings.cell, length = run.high - run.low, inset = MIN(cell, length) / 2;
    uint32_t intervals = 1 + (uint32_t)(length / (PROBE_CELLS * cell));
    double first = run.low + inset, spacing = (length - 2 * inset) / intervals;
    bool was_met = false;
    for (uint32_t probe = 0; probe <= intervals; probe++) {
        double position = first + probe * spacing, gap = gap_at(overlap, position);
        bool met = gap <= overlap->tolerance;
        if (met && !was_met && probe > 0)
            run.low = find_parting(overlap, position, position - spacing);
        if (met)
            run.gap = was_met ? MAX(run.gap, (float)gap) : (float)gap;
        if (!met && was_met) {
            run.high = find_parting(overlap, position - spacing, position);
            if (!ARRAY_PUSH(host, stitcher->candidates, run))
                return false;
        }
        was_met = met;
    }
    run.high = overlap->stitch.high;
    return !was_met || ARRAY_PUSH(host, stitcher->candidates, run);
}

static bool find_candidates(Stitcher *stitcher, const Tile *const tiles[2], Side side) {
    Overlap overlap = {.start = vec2_of(tiles[1]->origin),
                       .along = side == SIDE_EAST ? (Vec2){0, 1} : (Vec2){1, 0},
                       .tolerance = height_tolerance(&stitcher->map->settings)};
    const Hems *hems = stitcher->hems;
    stitcher->candidates.count = 0;
    for (uint32_t first = 0; first < hems[0].count; first++)
        for (uint32_t second = 0; second < hems[1].count; second++) {
            const Hem *a = &hems[0].items[first], *b = &hems[1].items[second];
            float low = MAX(a->low, b->low), high = MIN(a->high, b->high);
            if ((low >= high) | (a->lowest > b->highest + overlap.tolerance) |
                (b->lowest > a->highest + overlap.tolerance))
                continue;
            overlap.faces[0] = (Face){tiles[0], a->polygon};
            overlap.faces[1] = (Face){tiles[1], b->polygon};
            overlap.stitch = (Stitch){low, high, {a->edge, b->edge}, {a->polygon, b->polygon}, 0};
            if (!add_candidates(stitcher, &overlap))
                return false;
        }
    return true;
}

static bool is_sliver(const Stitch *stitch) {
    return stitch->high - stitch->low < SLIVER;
}

// Trims the candidate to what the accepted stitches leave of its edges, and says whether that is worth having.
static bool fit_candidate(Stitch *candidate, const Stitch *accepted, uint32_t count) {
    bool widens = false;
    for (const Stitch *rival = accepted; rival < accepted + count; rival++) {
        widens |= (rival->high == candidate->low || rival->low == candidate->high);
        if ((rival->edges[0] != candidate->edges[0] && rival->edges[1] != candidate->edges[1]) ||
            rival->high <= candidate->low || rival->low >= candidate->high)
            continue;
        if (rival->low - candidate->low > candidate->high - rival->high)
            candidate->high = rival->low;
        else
            candidate->low = rival->high;
    }
    return candidate->low < candidate->high && (widens || !is_sliver(candidate));
}

static bool accept_candidates(Stitcher *stitcher, Seam *seam) {
    const sortie_host *host = &stitcher->map->host;
    uint32_t count = stitcher->candidates.count;
    if (!ARRAY_RESIZE(host, stitcher->keys, count) ||
        !ARRAY_RESERVE(host, stitcher->stitches, (size_t)seam->first + count))
        return false;
    // Slivers come last, in their order along the border, so that each can lean on the one before.
    float after_all_gaps = (float)height_tolerance(&stitcher->map->settings) + 1;
    for (uint32_t index = 0; index < count; index++) {
        const Stitch *candidate = &stitcher->candidates.items[index];
        float rank = is_sliver(candidate) ? after_all_gaps + candidate->low : candidate->gap;
        stitcher->keys.items[index] = sort_key(rank, index);
    }
    srt_sort_keys(stitcher->keys.items, count);
    for (uint32_t index = 0; index < count; index++) {
        Stitch *accepted = stitcher->stitches.items + seam->first;
        Stitch candidate = stitcher->candidates.items[sort_key_index(stitcher->keys.items[index])];
        if (fit_candidate(&candidate, accepted, seam->count))
            accepted[seam->count++] = candidate;
    }
    stitcher->stitches.count += seam->count;
    return true;
}

bool srt_seam_find(Stitcher *stitcher, const Tile *tile, Side side, const Tile *other, Seam *seam) {
    if (seam_half(side))
        return srt_seam_find(stitcher, other, side_opposite(side), tile, seam);
    const sortie_host *host = &stitcher->map->host;
    *seam = (Seam){.first = stitcher->stitches.count, .renewed = true};
    return gather_hems(host, tile, side, &stitcher->hems[0]) &&
           gather_hems(host, other, side_opposite(side), &stitcher->hems[1]) &&
           find_candidates(stitcher, (const Tile *const[]){tile, other}, side) && accept_candidates(stitcher, seam);
}
