#include "command.h"

#include "tools/inquiry.h"
#include "tools/picture.h"
#include "tools/post_list.h"
#include "tools/route.h"
#include "tools/text.h"
#include "tools/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double least_region_side = 0.01;
static const Colour gained_colour = {0.10, 0.85, 0.30}, lost_colour = {1, 0.15, 0.55};

typedef struct ImageArguments {
    const char *output, *region, *heights, *tracks, *diff;
    uint32_t floor;
    bool floors, with_posts;
    PostList posts;
    PictureSettings picture;
    SceneOptions scene;
    RouteOptions route;
    MapOptions map;
} ImageArguments;

#define FIELD(name) offsetof(ImageArguments, name)
static const Option image_options[] = {
    {"output", "FILE.png", OPTION_TEXT, FIELD(output), "the file to write: PNG, or SVG if it ends in .svg", 0, 0},
    {"outline", NULL, OPTION_SWITCH, FIELD(picture.outline), "draw only the edges of walkable ground", 0, 0},
    {"region", "X,Z,X,Z", OPTION_TEXT, FIELD(region), "two corners of the part to show; or X,Y,Z,X,Y,Z", 0, 0},
    {"heights", "LOW,HIGH", OPTION_TEXT, FIELD(heights), "show only floors between these heights", 0, 0},
    {"floor", "N", OPTION_COUNT, FIELD(floor), "show only this floor, counted from 1 at the bottom", 1, 1e6},
    {"floors", NULL, OPTION_SWITCH, FIELD(floors), "write each floor, as FILE-1.png and so on", 0, 0},
    {"diff", "OTHER_MAP", OPTION_TEXT, FIELD(diff), "mark the ground gained and lost since that map", 0, 0},
    {"pixels-per-metre", "N", OPTION_DOUBLE, FIELD(picture.pixels_per_metre), "an exact scale, with no caption", 1e-4,
     1e4},
    {"tracks", "FILE.jsonl", OPTION_TEXT, FIELD(tracks), "draw the tracks in a trace from `sortie run`", 0, 0},
    {"posts", NULL, OPTION_SWITCH, FIELD(with_posts), "draw the posts, by kind", 0, 0},
    {"threat", "X,Y,Z", OPTION_POSITION, FIELD(posts.threat), "draw them by their worth against this eye", 0, 0},
    {0},
};

static void set_range(double one, double other, double *low, double *high) {
    *low = fmin(one, other);
    *high = fmax(one, other);
}

static bool is_usable_range(double low, double high) {
    return high - low >= least_region_side && low >= -SORTIE_MAX_COORDINATE && high <= SORTIE_MAX_COORDINATE;
}

static bool parse_region(const char *text, sortie_bounds *region, Failure *failure) {
    double numbers[6];
    size_t axes = text_parse_numbers(text, numbers, 6) ? 3 : 2;
    if (!text_parse_numbers(text, numbers, 2 * axes))
        return REFUSE(failure, "--region: \"%s\" is not two corners: give X,Z,X,Z or X,Y,Z,X,Y,Z", text);
    set_range(numbers[0], numbers[axes], &region->min.x, &region->max.x);
    set_range(numbers[axes - 1], numbers[2 * axes - 1], &region->min.z, &region->max.z);
    if (axes == 3 && numbers[1] != numbers[4])
        set_range(numbers[1], numbers[4], &region->min.y, &region->max.y);
    return (is_usable_range(region->min.x, region->max.x) && is_usable_range(region->min.z, region->max.z)) ||
           REFUSE(failure, "--region: %s has no area, or lies too far from the origin", text);
}

static bool parse_heights(const char *text, sortie_bounds *region, Failure *failure) {
    double numbers[2];
    if (!text_parse_numbers(text, numbers, 2) || numbers[0] == numbers[1])
        return REFUSE(failure, "--heights: \"%s\" is not two different heights: give LOW,HIGH", text);
    set_range(numbers[0], numbers[1], &region->min.y, &region->max.y);
    return true;
}

static bool check_arguments(ImageArguments *arguments, const char *input, Failure *failure) {
    if (!arguments->output)
        return REFUSE(failure, "image needs -o FILE.png, the file to write");
    if ((arguments->floor > 0) + arguments->floors + (arguments->heights != NULL) > 1)
        return REFUSE(failure, "give only one of --floor, --floors and --heights");
    return (!arguments->region || parse_region(arguments->region, &arguments->picture.region, failure)) &&
           (!arguments->heights || parse_heights(arguments->heights, &arguments->picture.region, failure)) &&
           output_check(arguments->output, input, failure) && output_check(arguments->output, arguments->diff, failure);
}

static void add_routes(const Routes *routes, Tracks *tracks) {
    size_t missing = 0;
    for (size_t index = 0; index < routes->count; index++) {
        const Route *route = &routes->items[index];
        char name[32];
        snprintf(name, sizeof name, "path %zu", index + 1);
        for (uint32_t step = 0; step < route->path.point_count; step++)
            tracks_add_point(tracks, name, TRACK_PATH, route->points[step].location.position);
        missing += route->path.point_count == 0;
    }
    if (missing)
        print_warning("%zu of %zu pairs have no path to draw", missing, routes->count);
}

// What the pictures of one run share.
typedef struct Subject {
    const sortie_map *map, *other; // the second is null without --diff
    PictureSettings settings;
    bool as_json;
} Subject;

static void print_frame(const char *path, const PictureFrame *frame, const PictureSettings *settings) {
    printf("Wrote %s: %d by %d pixels, %.3g to the metre.\n", path, frame->width, frame->height,
           frame->pixels_per_metre);
    if (frame->ceiling != settings->region.max.y)
        printf("Roofs above height %.1f are cut away; --heights chooses the floors to show.\n", frame->ceiling);
}

static void set_frame(json_t *result, const char *path, const PictureFrame *frame) {
    json_object_update_new(result, json_pack("{so* si si so so so so}", "file", json_string(path), "width",
                                             frame->width, "height", frame->height, "left", json_of_number(frame->left),
                                             "top", json_of_number(frame->top), "pixels_per_metre",
                                             json_of_number(frame->pixels_per_metre), "ceiling",
                                             json_of_number(frame->ceiling)));
}

static bool draw_one(const Subject *subject, const char *path, json_t *result, Failure *failure) {
    PictureSettings settings = subject->settings;
    char gained[64], lost[64];
    Stain stains[] = {{.colour = gained_colour, .name = gained}, {.colour = lost_colour, .name = lost}};
    if (subject->other) {
        stains[0].ground = plan_subtract(subject->map, subject->other, settings.region);
        stains[1].ground = plan_subtract(subject->other, subject->map, settings.region);
        snprintf(gained, sizeof gained, "%.2f m² gained", plan_area(&stains[0].ground));
        snprintf(lost, sizeof lost, "%.2f m² lost", plan_area(&stains[1].ground));
        json_object_set_new(result, "gained_m2", json_of_number(plan_area(&stains[0].ground)));
        json_object_set_new(result, "lost_m2", json_of_number(plan_area(&stains[1].ground)));
        settings.stains = stains;
        settings.stain_count = 2;
    }
    PictureFrame frame;
    bool drawn = picture_write(subject->map, &settings, path, &frame, failure);
    if (drawn)
        set_frame(result, path, &frame);
    if (drawn && !subject->as_json)
        print_frame(path, &frame, &settings);
    if (drawn && !subject->as_json && subject->other)
        printf("%s, %s.\n", gained, lost);
    plan_release(&stains[0].ground);
    plan_release(&stains[1].ground);
    return drawn;
}

static bool draw_floor(Subject subject, const FloorCuts *cuts, size_t number, const char *path, json_t *result,
                       Failure *failure) {
    if (number > cuts->count + 1)
        return REFUSE(failure, "--floor: there is no floor %zu; the highest is %zu", number, cuts->count + 1);
    char *title = text_format("%s, floor %zu of %zu", subject.settings.title, number, cuts->count + 1);
    subject.settings.title = title;
    subject.settings.region.min.y = number > 1 ? cuts->items[number - 2] : -INFINITY;
    subject.settings.region.max.y = number <= cuts->count ? cuts->items[number - 1] : SORTIE_MAX_COORDINATE;
    bool drawn = draw_one(&subject, path, result, failure);
    free(title);
    return drawn;
}

static bool draw_each_floor(const Subject *subject, const FloorCuts *cuts, const char *output, json_t *result,
                            Failure *failure) {
    const char *dot = strrchr(file_name_of(output), '.'), *extension = dot ? dot : output + strlen(output);
    json_t *floors = json_array();
    json_object_set_new(result, "floors", floors);
    bool drawn = true;
    for (size_t number = 1; drawn && number <= cuts->count + 1; number++) {
        char *path = text_format("%.*s-%zu%s", (int)(extension - output), output, number, extension);
        json_array_append_new(floors, json_object());
        drawn = draw_floor(*subject, cuts, number, path, json_array_get(floors, number - 1), failure);
        free(path);
    }
    return drawn;
}

static bool draw(const ImageArguments *arguments, const Subject *subject, Failure *failure) {
    FloorCuts cuts = arguments->floors || arguments->floor ? plan_find_floors(subject->map) : (FloorCuts){0};
    json_t *result = json_object();
    bool drawn = false;
    if (arguments->floors)
        drawn = draw_each_floor(subject, &cuts, arguments->output, result, failure);
    else if (arguments->floor)
        drawn = draw_floor(*subject, &cuts, arguments->floor, arguments->output, result, failure);
    else
        drawn = draw_one(subject, arguments->output, result, failure);
    if (drawn && subject->as_json)
        print_json(json_incref(result));
    json_decref(result);
    free(cuts.items);
    return drawn;
}

static void frame_markers(const MarkerSet *sets, size_t count, sortie_bounds *region) {
    static const double margin = 4; // metres
    sortie_bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (const MarkerSet *set = sets; set < sets + count; set++)
        for (size_t index = 0; index < set->markers.count; index++)
            box = bounds_with_point(box, set->markers.items[index].position);
    *region = (sortie_bounds){{box.min.x - margin, region->min.y, box.min.z - margin},
                              {box.max.x + margin, region->max.y, box.max.z + margin}};
}

static bool open_and_draw(Invocation *invocation, ImageArguments *arguments) {
    Failure *failure = &invocation->failure;
    const char *input = invocation->operands[0];
    Tracks tracks = {0};
    Routes routes = {0};
    MapSource source = {0}, other = {0};
    arguments->map.allow_empty = true;
    arguments->route.follow_ground = true; // so that a path over a hill is not taken to be under it
    bool ready = check_arguments(arguments, input, failure) && routes_read(&arguments->route, &routes, failure) &&
                 (!arguments->tracks || tracks_read(arguments->tracks, &tracks, failure)) &&
                 map_source_open(input, &arguments->map, &source, failure) &&
                 (!arguments->diff || map_source_open(arguments->diff, &arguments->map, &other, failure)) &&
                 routes_find(source.map, &arguments->route, &routes, failure);
    MarkerSet markers[POST_MARKER_SETS + INQUIRY_MARKER_SETS];
    Inquiry inquiry = {0};
    QueryScene scene = {0};
    if (ready && (arguments->scene.query || arguments->scene.npc.given))
        ready = scene_options_read(&arguments->scene, &scene, failure) && inquiry_open(&inquiry, &source, failure) &&
                inquiry_run(&inquiry, &scene, failure);
    inquiry_mark(ready ? &inquiry : &(Inquiry){0}, &scene, markers + POST_MARKER_SETS);
    inquiry_close(&inquiry);
    if (ready && (arguments->with_posts || arguments->posts.threat.given))
        ready = post_list_fill(&source, &arguments->posts, failure);
    post_list_mark(&arguments->posts, markers);
    if (ready)
        add_routes(&routes, &tracks);
    Subject subject = {source.map, other.map, arguments->picture, invocation->json};
    subject.settings.title = file_name_of(input);
    subject.settings.tracks = &tracks;
    if (ready && scene.query && !arguments->region)
        frame_markers(markers + POST_MARKER_SETS, INQUIRY_MARKER_SETS, &subject.settings.region);
    subject.settings.marker_sets = markers;
    subject.settings.marker_set_count = POST_MARKER_SETS + INQUIRY_MARKER_SETS;
    bool drawn = ready && draw(arguments, &subject, failure);
    for (size_t set = 0; set < subject.settings.marker_set_count; set++)
        free(markers[set].markers.items);
    free(arguments->posts.posts.items);
    map_source_close(&other);
    map_source_close(&source);
    routes_release(&routes);
    tracks_release(&tracks);
    return drawn;
}

static bool run_image(Invocation *invocation) {
    ImageArguments arguments = {
        .picture = picture_default_settings(), .scene = scene_options_default(), .map = map_options_default()};
    const OptionGroup groups[] = {{"Picture", image_options, &arguments},
                                  {"Paths to draw", route_option_table, &arguments.route},
                                  {"A query to draw", scene_option_table, &arguments.scene},
                                  map_option_group(&arguments.map),
                                  {0}};
    bool done = invocation_parse(invocation, groups) && open_and_draw(invocation, &arguments);
    map_options_release(&arguments.map);
    scene_options_release(&arguments.scene);
    route_options_release(&arguments.route);
    return done;
}

const Command image_command = {
    .name = "image",
    .synopsis = "MAP -o FILE.png",
    .summary = "Draw a map from above.",
    .details = "X runs to the right and Z downward. The highest floor is filled; outlines of those under it are faint.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_image,
};
