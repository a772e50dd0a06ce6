#include "command.h"

#include "tools/picture.h"
#include "tools/route.h"
#include "tools/text.h"

#include <math.h>
#include <string.h>

static const double least_region_side = 0.01;

typedef struct ImageArguments {
    const char *output, *region, *heights, *tracks;
    PictureSettings picture;
    RouteOptions route;
    MapOptions map;
} ImageArguments;

#define FIELD(name) offsetof(ImageArguments, name)
static const Option image_options[] = {
    {"output", "FILE.png", OPTION_TEXT, FIELD(output), "the file to write", 0, 0},
    {"outline", NULL, OPTION_SWITCH, FIELD(picture.outline), "draw only the edges of walkable ground", 0, 0},
    {"region", "X,Z,X,Z", OPTION_TEXT, FIELD(region), "two corners of the part to show; or X,Y,Z,X,Y,Z", 0, 0},
    {"heights", "LOW,HIGH", OPTION_TEXT, FIELD(heights), "show only floors between these heights", 0, 0},
    {"pixels-per-metre", "N", OPTION_DOUBLE, FIELD(picture.pixels_per_metre), "an exact scale, with no caption", 1e-4,
     1e4},
    {"tracks", "FILE.jsonl", OPTION_TEXT, FIELD(tracks), "draw the tracks in a trace from `sortie run`", 0, 0},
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
    return (!arguments->region || parse_region(arguments->region, &arguments->picture.region, failure)) &&
           (!arguments->heights || parse_heights(arguments->heights, &arguments->picture.region, failure)) &&
           output_check(arguments->output, input, failure);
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

static void report(const Invocation *invocation, const ImageArguments *arguments, const PictureFrame *frame) {
    if (invocation->json) {
        print_json(json_pack("{si si so so so so}", "width", frame->width, "height", frame->height, "left",
                             json_of_number(frame->left), "top", json_of_number(frame->top), "pixels_per_metre",
                             json_of_number(frame->pixels_per_metre), "ceiling", json_of_number(frame->ceiling)));
        return;
    }
    printf("Wrote %s: %d by %d pixels, %.3g to the metre.\n", arguments->output, frame->width, frame->height,
           frame->pixels_per_metre);
    if (frame->ceiling != arguments->picture.region.max.y)
        printf("Roofs above height %.1f are cut away; --heights chooses the floors to show.\n", frame->ceiling);
}

static bool draw(Invocation *invocation, const ImageArguments *arguments, const sortie_map *map, const Tracks *tracks) {
    const char *slash = strrchr(invocation->operands[0], '/');
    PictureSettings settings = arguments->picture;
    settings.title = slash ? slash + 1 : invocation->operands[0];
    settings.tracks = tracks;
    PictureFrame frame;
    if (!picture_write(map, &settings, arguments->output, &frame, &invocation->failure))
        return false;
    report(invocation, arguments, &frame);
    return true;
}

static bool open_and_draw(Invocation *invocation, ImageArguments *arguments) {
    Failure *failure = &invocation->failure;
    const char *input = invocation->operands[0];
    Tracks tracks = {0};
    Routes routes = {0};
    MapSource source = {0};
    arguments->map.allow_empty = true;
    arguments->route.follow_ground = true; // so that a path over a hill is not taken to be under it
    bool ready = check_arguments(arguments, input, failure) && routes_read(&arguments->route, &routes, failure) &&
                 (!arguments->tracks || tracks_read(arguments->tracks, &tracks, failure)) &&
                 map_source_open(input, &arguments->map, &source, failure) &&
                 routes_find(source.map, &arguments->route, &routes, failure);
    if (ready)
        add_routes(&routes, &tracks);
    bool drawn = ready && draw(invocation, arguments, source.map, &tracks);
    map_source_close(&source);
    routes_release(&routes);
    tracks_release(&tracks);
    return drawn;
}

static bool run_image(Invocation *invocation) {
    ImageArguments arguments = {.picture = picture_default_settings(), .map = map_options_default()};
    const OptionGroup groups[] = {{"Picture", image_options, &arguments},
                                  {"Paths to draw", route_option_table, &arguments.route},
                                  map_option_group(&arguments.map),
                                  {0}};
    bool done = invocation_parse(invocation, groups) && open_and_draw(invocation, &arguments);
    map_options_release(&arguments.map);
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
