#include "command.h"

#include "tools/picture.h"
#include "tools/telemetry/trouble.h"
#include "tools/text.h"

#include <math.h>
#include <stdlib.h>

enum { SHADES = 6, SHOW_ALL = 0, SHOW_FOOTPRINTS = 1, SHOW_FIRST_TROUBLE = 2, USUAL_TOP = 5 };
static const double usual_side = 1.5;

static const struct {
    const char *key, *title, *unit;
    Colour colour;
} kinds[TROUBLE_KIND_COUNT] = {
    {"failures", "Where searches fail", "searches", {1, 0.1, 0.1}},
    {"stalls", "Where NPCs stall", "seconds", {1, 0.6, 0}},
    {"falls", "Where NPCs fall", "falls", {0.75, 0.2, 1}},
    {"detours", "What NPCs detour round", "metres", {1, 0.9, 0.1}},
    {"unvisited", "Where nobody goes", "square metres", {0.1, 0.7, 0.45}},
};
static const Colour footprint_colour = {0.05, 0.25, 0.95};

typedef struct HeatmapArguments {
    const char *output;
    uint32_t show, top;
    double side;
    PictureSettings picture;
    MapOptions map;
} HeatmapArguments;

#define FIELD(name) offsetof(HeatmapArguments, name)
static const Option heatmap_options[] = {
    {"output", "FILE.png", OPTION_TEXT, FIELD(output), "a picture to write: PNG, or SVG if it ends in .svg", 0, 0},
    {"show", "all|footprints|failures|stalls|falls|detours|unvisited", OPTION_CHOICE, FIELD(show), "what it shows", 0,
     0},
    {"square", "METRES", OPTION_DOUBLE, FIELD(side), "the side of the squares that are counted in", 0.25, 100},
    {"top", "N", OPTION_COUNT, FIELD(top), "how many places of each kind to list", 1, 1e6},
    {"pixels-per-metre", "N", OPTION_DOUBLE, FIELD(picture.pixels_per_metre), "an exact scale, with no caption", 1e-4,
     1e4},
    {0},
};

typedef LIST(Stain) Stains;

// Shades go by the logarithm of the weight, or a few squares where bodies stand would outshine all the rest.
static void add_heat(Stains *stains, const Squares *squares, Colour colour, const char *name) {
    double least = INFINITY, most = 0;
    for (size_t index = 0; index < squares->list.count; index++) {
        least = fmin(least, squares->list.items[index].weight);
        most = fmax(most, squares->list.items[index].weight);
    }
    for (int shade = 0; shade < SHADES && most > 0; shade++) {
        double pale = 0.65 * (SHADES - 1 - shade) / (SHADES - 1);
        Colour tint = {colour.red + pale * (1 - colour.red), colour.green + pale * (1 - colour.green),
                       colour.blue + pale * (1 - colour.blue)};
        LIST_APPEND(*stains, (Stain){.colour = tint, .name = shade == SHADES - 1 ? name : NULL});
    }
    for (const Square *square = squares->list.items; square && square < squares->list.items + squares->list.count;
         square++) {
        double share = most > least ? log(most / square->weight) / log(most / least) : 0;
        Patch patch = {0};
        for (int corner = 0; corner < 4; corner++)
            LIST_APPEND(patch.corners, (sortie_vec3){(square->x + (corner > 1)) * squares->side, square->position.y,
                                                     (square->z + (corner % 3 > 0)) * squares->side});
        LIST_APPEND(stains->items[stains->count - 1 - (size_t)lround(share * (SHADES - 1))].ground, patch);
    }
}

static size_t count_listed(const HeatmapArguments *arguments, const Troubles *troubles) {
    return troubles->count < arguments->top ? troubles->count : arguments->top;
}

static bool draw(const HeatmapArguments *arguments, const Findings *findings, const sortie_map *map, Failure *failure) {
    Stains stains = {0};
    LIST(Pin) pins = {0};
    if (arguments->show < SHOW_FIRST_TROUBLE)
        add_heat(&stains, &findings->footprints, footprint_colour, "footprints");
    for (TroubleKind kind = TROUBLE_KIND_COUNT; kind-- > 0;) {
        if (arguments->show != SHOW_FIRST_TROUBLE + kind && (arguments->show != SHOW_ALL || kind == TROUBLE_UNVISITED))
            continue;
        add_heat(&stains, &findings->heat[kind], kinds[kind].colour, kinds[kind].key);
        for (size_t rank = 0; rank < count_listed(arguments, &findings->worst[kind]); rank++) {
            Pin pin = {findings->worst[kind].items[rank].position, kinds[kind].colour, ""};
            snprintf(pin.label, sizeof pin.label, "%s %zu", kinds[kind].key, rank + 1);
            LIST_APPEND(pins, pin);
        }
    }
    PictureSettings settings = arguments->picture;
    settings.stains = stains.items;
    settings.stain_count = stains.count;
    settings.pins = pins.items;
    settings.pin_count = pins.count;
    bool drawn = picture_write(map, &settings, arguments->output, NULL, failure);
    for (size_t index = 0; index < stains.count; index++)
        plan_release(&stains.items[index].ground);
    free(stains.items);
    free(pins.items);
    return drawn;
}

static void print_as_json(const HeatmapArguments *arguments, const Findings *findings) {
    json_t *result = json_pack("{sI sI sI sI}", "runs", findings->runs, "requests", findings->requests,
                               "failed_requests", findings->failed_requests, "footprints", findings->footprint_count);
    for (TroubleKind kind = 0; kind < TROUBLE_KIND_COUNT; kind++) {
        json_t *places = json_array();
        for (size_t rank = 0; rank < count_listed(arguments, &findings->worst[kind]); rank++) {
            const Trouble *trouble = &findings->worst[kind].items[rank];
            json_array_append_new(places, json_pack("{so so ss* so*}", "position", json_of_position(trouble->position),
                                                    "weight", json_of_number(trouble->weight), "cause", trouble->cause,
                                                    "hint", json_string(trouble->hint)));
        }
        json_object_set_new(result, kinds[kind].key, places);
    }
    print_json(result);
}

static void print_findings(const HeatmapArguments *arguments, const Findings *findings) {
    printf("Runs: %lld. Footprints: %lld. Path requests: %lld, of which %lld failed.\n", findings->runs,
           findings->footprint_count, findings->requests, findings->failed_requests);
    for (TroubleKind kind = 0; kind < TROUBLE_KIND_COUNT; kind++) {
        printf("%s, in %s:%s\n", kinds[kind].title, kinds[kind].unit, findings->worst[kind].count ? "" : " nowhere");
        for (size_t rank = 0; rank < count_listed(arguments, &findings->worst[kind]); rank++) {
            const Trouble *trouble = &findings->worst[kind].items[rank];
            printf("  %zu. %7.0f at %.1f,%.1f,%.1f%s%s\n", rank + 1, trouble->weight, trouble->position.x,
                   trouble->position.y, trouble->position.z, trouble->hint ? ": " : "",
                   trouble->hint ? trouble->hint : "");
        }
    }
    if (arguments->output)
        printf("Picture: %s\n", arguments->output);
}

static bool show(Invocation *invocation, HeatmapArguments *arguments) {
    Failure *failure = &invocation->failure;
    const char *level = invocation->operands[0], *path = invocation->operands[1];
    if (arguments->output &&
        !(output_check(arguments->output, level, failure) && output_check(arguments->output, path, failure)))
        return false;
    Database database;
    MapSource source = {0};
    Findings findings = {0};
    bool ready = database_open(&database, path, false, failure) &&
                 invocation_open_map(invocation, level, &arguments->map, &source);
    if (ready)
        findings_gather(&database, source.map, arguments->side, &findings);
    arguments->picture.title = file_name_of(path);
    bool done =
        database_close(&database) && ready && (!arguments->output || draw(arguments, &findings, source.map, failure));
    if (done)
        (invocation->json ? print_as_json : print_findings)(arguments, &findings);
    findings_release(&findings);
    map_source_close(&source);
    return done;
}

static bool run_heatmap(Invocation *invocation) {
    HeatmapArguments arguments = {
        .top = USUAL_TOP, .side = usual_side, .picture = picture_default_settings(), .map = map_options_default()};
    const OptionGroup groups[] = {{"Heatmap", heatmap_options, &arguments}, map_option_group(&arguments.map), {0}};
    bool done = invocation_parse(invocation, groups) && show(invocation, &arguments);
    map_options_release(&arguments.map);
    return done;
}

const Command heatmap_command = {
    .name = "heatmap",
    .synopsis = "MAP FILE.db [-o FILE.png]",
    .summary = "List and draw the worst places in a level, by its telemetry.",
    .details = "`sortie run --telemetry` and `sortie telemetry` fill the database.",
    .least_operands = 2,
    .most_operands = 2,
    .run = run_heatmap,
};
