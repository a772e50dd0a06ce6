#include "tools/advice.h"

#include "tools/vectors.h"

#include <sortie/links.h>

static const double max_cells = 4e9;                               // 160 square kilometres at the default cell
static const double max_air_columns = 1e9, max_air_layers = 16000; // in cells
static const double large_extent = 900;        // metres; no smaller level is taken to be in centimetres
static const double large_triangle = 100;      // square metres, as a geometric mean over a level's triangles
static const double tiny_extent_in_radii = 10; // a level smaller than this was scaled down
static const double nearly_empty_share = 0.25; // of the ground that the level seems to have
static const double clear_majority = 2;        // how much more must face another way than faces up
static const double slight_majority = 1.3;
static const double cramped_share = 0.125; // of what faces up, that has room for a body
static const double level_cosine = 0.999;

// Areas are in square metres.
typedef struct Survey {
    double least_cosine; // of a walkable slope
    double other_up;     // along Z: where up would be with the other value of --up
    double facing_up, facing_down, facing_z;
    double level_up, level_down;
    double up_moment, down_moment; // area times height
    double covered;                // seen from above, each layer counted
    double log_area_sum, triangle_count;
} Survey;

static void survey_triangle(void *user, const sortie_triangle *triangle) {
    Survey *survey = user;
    sortie_vec3 normal = triangle_area_vector(triangle);
    double area = vector_length(normal);
    if (area == 0)
        return;
    double least = survey->least_cosine * area;
    survey->facing_up += normal.y >= least ? area : 0;
    survey->facing_down += -normal.y >= least ? area : 0;
    double moment = area * (triangle->corners[0].y + triangle->corners[1].y + triangle->corners[2].y) / 3;
    survey->up_moment += normal.y >= least ? moment : 0;
    survey->down_moment += -normal.y >= least ? moment : 0;
    survey->level_up += normal.y >= level_cosine * area ? area : 0;
    survey->level_down += -normal.y >= level_cosine * area ? area : 0;
    survey->facing_z += survey->other_up * normal.z >= least ? area : 0;
    survey->covered += fabs(normal.y);
    survey->log_area_sum += log(area);
    survey->triangle_count++;
}

static Survey survey_of(const sortie_geometry *geometry, const MapOptions *options) {
    Survey survey = {.least_cosine = cos(options->body.slope * M_PI / 180),
                     .other_up = options->level.up == LEVEL_UP_Z ? -1 : 1};
    sortie_geometry_visit_triangles(geometry, survey_triangle, &survey, NULL);
    return survey;
}

static sortie_vec3 size_of(const sortie_geometry *geometry) {
    sortie_bounds bounds = geometry_bounds(geometry);
    return vector_between(bounds.min, bounds.max);
}

static double longest_side(sortie_vec3 size) {
    return fmax(size.x, fmax(size.y, size.z));
}

double advise_most_area(const MapOptions *options) {
    return options->as_is ? INFINITY : max_cells * options->cell * options->cell;
}

bool advise_before_bake(const sortie_geometry *geometry, const MapOptions *options, Failure *failure) {
    sortie_vec3 size = size_of(geometry);
    double max_area = advise_most_area(options);
    if (options->as_is || (longest_side(size) < large_extent && size.x * size.z < max_area))
        return true;
    Survey survey = survey_of(geometry, options);
    if (fmin(survey.covered, size.x * size.z) > max_area)
        return REFUSE(failure,
                      "the level is %.0f by %.0f m, too large to bake with --cell %g. If it is in centimetres, "
                      "give --scale 0.01; else --skip a backdrop, or raise --cell",
                      size.x, size.z, options->cell);
    if (options->level.scale == 0 && survey.log_area_sum > log(large_triangle) * survey.triangle_count)
        print_warning("the level is %.0f m across, with very large triangles. If it is in centimetres, give --scale "
                      "0.01; --scale 1 says that it is not",
                      longest_side(size));
    return true;
}

bool advise_before_flight(const sortie_geometry *geometry, const MapOptions *options, Failure *failure) {
    sortie_vec3 size = size_of(geometry);
    double cell = map_options_get_flight_cell(options), height = size.y + options->flight_headroom;
    if (options->flight == 0 || (size.x * size.z <= max_air_columns * cell * cell && height <= max_air_layers * cell))
        return true;
    return REFUSE(failure,
                  "--flight: the air is %.0f by %.0f m and %.0f m high, too large for cells of %g m: raise "
                  "--flight-cell, or lower --flight-headroom",
                  size.x, size.z, height, cell);
}

// Few levels are much thinner from north to south than they are high and wide.
static bool stands_on_edge(sortie_vec3 size, double by_factor, const MapOptions *options) {
    return options->level.up == LEVEL_UP_AS_DECLARED && fmin(size.x, size.y) > by_factor * size.z;
}

static bool lies_on_its_side(const Survey *survey, sortie_vec3 size, double baked_area, const MapOptions *options) {
    double rival = fmax(clear_majority * survey->facing_up, baked_area / nearly_empty_share);
    return ((size.y > size.z || baked_area == 0) && survey->facing_z > fmax(rival, survey->facing_down)) ||
           (baked_area > 0 &&
            stands_on_edge(size, survey->facing_z > survey->facing_up ? slight_majority : clear_majority, options));
}

static void note_largest(void *largest, const sortie_island *island) {
    *(double *)largest = fmax(*(double *)largest, island->area);
}

static bool is_scattered(const sortie_map *map, double baked_area) {
    double largest = 0;
    return sortie_map_visit_islands(map, NULL, note_largest, &largest, NULL) == SORTIE_OK &&
           largest < baked_area / clear_majority;
}

// A closed level faces as much up as down, whichever way it is wound. Solids that are inside out have their floors
// under their ceilings, and mostly too close for a body. Rooms that are inside out leave only scattered roofs, which
// are less level than what faces down.
static bool is_inside_out(const Survey *survey, const sortie_map *map, double baked_area, const MapOptions *options) {
    if (survey->facing_up == 0 || survey->facing_down * slight_majority < survey->facing_up)
        return false;
    double thickness = survey->up_moment / survey->facing_up - survey->down_moment / survey->facing_down;
    if (thickness < 0)
        return baked_area < cramped_share * survey->facing_up;
    return thickness > options->body.height && survey->level_down > slight_majority * survey->level_up &&
           is_scattered(map, baked_area);
}

// Null if nothing stands out.
static const char *find_wrong_orientation(const Survey *survey, const sortie_map *map, double baked_area,
                                          const MapOptions *options) {
    if (lies_on_its_side(survey, size_of(sortie_map_get_geometry(map)), baked_area, options))
        return options->level.up == LEVEL_UP_Z ? "the level seems to lie on its side: try --up y"
                                               : "Z seems to be up: try --up z; --up y says that it is not";
    if (survey->facing_down > fmax(clear_majority * survey->facing_up, baked_area / nearly_empty_share))
        return options->level.flip_winding
                   ? "most surfaces face down: try without --flip-winding"
                   : "most surfaces face down, so the triangles seem to be wound the other way: try --flip-winding";
    if (baked_area > 0 && is_inside_out(survey, map, baked_area, options))
        return options->level.flip_winding ? "the level seems to be inside out: try without --flip-winding"
                                           : "the level seems to be inside out: try --flip-winding";
    return NULL;
}

static void explain_empty(const Survey *survey, sortie_vec3 size, const char *orientation, const MapOptions *options,
                          Failure *failure) {
    if (longest_side(size) < tiny_extent_in_radii * options->body.radius)
        failure_set(failure,
                    "the level is only %.3g m across: check its unit, and set --scale (100 undoes a needless "
                    "conversion from centimetres)",
                    longest_side(size));
    else if (orientation)
        failure_set(failure, "%s", orientation);
    else if (survey->facing_up == 0)
        failure_set(failure, "no surface is within --slope %g of level: check that, --up and --flip-winding",
                    options->body.slope);
    else
        failure_set(failure,
                    "no level surface has room for --radius %g and --height %g: check those, --cell and --scale",
                    options->body.radius, options->body.height);
    failure_prefix(failure, "no walkable ground");
}

bool advise_after_bake(const sortie_map *map, const MapOptions *options, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    sortie_vec3 size = size_of(geometry);
    if (info.area > nearly_empty_share * size.x * fmax(size.y, size.z) &&
        !stands_on_edge(size, slight_majority, options))
        return true;
    Survey survey = survey_of(geometry, options);
    const char *orientation = find_wrong_orientation(&survey, map, info.area, options);
    if (info.polygon_count == 0) {
        explain_empty(&survey, size, orientation, options, failure);
        bool allowed = options->allow_empty || options->flight > 0;
        if (allowed)
            print_warning("%s", failure->message);
        return allowed;
    }
    if (orientation)
        print_warning("%.0f m² is walkable, but %s", info.area, orientation);
    return true;
}
