#include "command.h"

#include "tools/files.h"
#include "tools/layout_list.h"

#include <stdlib.h>

enum { SHOWN_ROOMS = 20 };

typedef struct LayoutArguments {
    const char *output;
    LayoutList list;
    PictureSettings picture;
} LayoutArguments;

#define FIELD(name) offsetof(LayoutArguments, name)
static const Option layout_options[] = {
    {"at", "X,Y,Z", OPTION_POSITION, FIELD(list.at), "look only around here, and list the ways out", 0, 0},
    {"range", "METRES", OPTION_FLOAT, FIELD(list.range), "how far around", 1, 1e4},
    {"output", "FILE.png", OPTION_TEXT, FIELD(output), "draw it: PNG, or SVG if the name ends in .svg", 0, 0},
    {"below", "HEIGHT", OPTION_DOUBLE, FIELD(picture.region.max.y), "draw only the floors under this height", -1e7,
     1e7},
    {"narrowing", "SHARE", OPTION_FLOAT, FIELD(list.settings.narrowing), "how narrow a gap must be to part two rooms",
     0, 1},
    {"spacing", "METRES", OPTION_FLOAT, FIELD(list.settings.spacing), "the grain of the analysis", 0.25, 100},
    {0},
};

static json_t *json_of_room_number(uint32_t number) {
    return number == SORTIE_NO_ROOM ? json_null() : json_integer(number);
}

static json_t *json_of_passages(const MapSource *source, const PassageList *passages) {
    json_t *array = json_array();
    for (size_t index = 0; index < passages->count; index++) {
        const sortie_passage *passage = &passages->items[index];
        json_array_append_new(
            array,
            json_pack("{ss ss so so so s[oo] s[oo]}", "kind", sortie_passage_kind_get_name(passage->kind), "name",
                      layout_name_of(source, passage->volume).text, "position", json_of_position(passage->position),
                      "direction", json_of_position(passage->direction), "width", json_of_number(passage->width),
                      "rooms", json_of_room_number(passage->rooms[0]), json_of_room_number(passage->rooms[1]), "stands",
                      json_of_position(passage->stands[0]), json_of_position(passage->stands[1])));
    }
    return array;
}

static void report_json(const MapSource *source, const LayoutList *list) {
    json_t *rooms = json_array();
    for (size_t index = 0; index < list->rooms.count; index++) {
        const sortie_room *room = &list->rooms.items[index];
        json_array_append_new(rooms, json_pack("{ss so so so sb sb}", "name", layout_name_of(source, room->volume).text,
                                               "center", json_of_position(room->centre), "width",
                                               json_of_number(room->width), "area_m2", json_of_number(room->area),
                                               "roofed", room->roofed, "partial", room->partial));
    }
    json_t *result = json_pack("{so so so}", "survey_ms", json_of_number(1000 * list->seconds), "rooms", rooms,
                               "passages", json_of_passages(source, &list->passages));
    if (list->at.given)
        json_object_update_new(result, json_pack("{so so}", "room", json_of_room_number(list->room), "exits",
                                                 json_of_passages(source, &list->exits)));
    print_json(result);
}

// In all the layout for SORTIE_NO_ROOM.
static size_t count_passages(const LayoutList *list, sortie_passage_kind kind, uint32_t room) {
    size_t count = 0;
    for (size_t index = 0; index < list->passages.count; index++) {
        const sortie_passage *passage = &list->passages.items[index];
        count +=
            passage->kind == kind && (room == SORTIE_NO_ROOM || passage->rooms[0] == room || passage->rooms[1] == room);
    }
    return count;
}

static void print_room(const MapSource *source, const LayoutList *list, uint32_t number) {
    const sortie_room *room = &list->rooms.items[number];
    printf("  room %u at %.1f,%.1f,%.1f: %.0f m², %s; doorways %zu, windows %zu, pinch points %zu  %s\n", number,
           room->centre.x, room->centre.y, room->centre.z, room->area, room->roofed ? "roofed" : "open",
           count_passages(list, SORTIE_PASSAGE_DOORWAY, number), count_passages(list, SORTIE_PASSAGE_WINDOW, number),
           count_passages(list, SORTIE_PASSAGE_PINCH, number), layout_name_of(source, room->volume).text);
}

static void print_exits(const MapSource *source, const LayoutList *list) {
    printf("The place has %zu ways out within %g m:\n", list->exits.count, list->range);
    print_room(source, list, list->room);
    for (size_t index = 0; index < list->exits.count; index++) {
        const sortie_passage *exit = &list->exits.items[index];
        printf("  %-8s at %.1f,%.1f,%.1f", sortie_passage_kind_get_name(exit->kind), exit->position.x, exit->position.y,
               exit->position.z);
        if (exit->kind < SORTIE_PASSAGE_LINK)
            printf(", %.1f m wide", exit->width);
        putchar('\n');
    }
}

static void report(const MapSource *source, const LayoutList *list) {
    size_t roofed = 0;
    for (size_t index = 0; index < list->rooms.count; index++)
        roofed += list->rooms.items[index].roofed;
    printf("%zu rooms, of which %zu are roofed; %zu doorways, %zu windows and %zu pinch points, in %.1f ms.\n",
           list->rooms.count, roofed, count_passages(list, SORTIE_PASSAGE_DOORWAY, SORTIE_NO_ROOM),
           count_passages(list, SORTIE_PASSAGE_WINDOW, SORTIE_NO_ROOM),
           count_passages(list, SORTIE_PASSAGE_PINCH, SORTIE_NO_ROOM), 1000 * list->seconds);
    if (list->at.given) {
        print_exits(source, list);
        return;
    }
    for (uint32_t number = 0, shown = 0; number < list->rooms.count && shown < SHOWN_ROOMS; number++)
        if (list->rooms.items[number].roofed || list->rooms.items[number].volume.id) {
            print_room(source, list, number);
            shown++;
        }
}

static bool run_layout(Invocation *invocation) {
    MapOptions options = map_options_default();
    LayoutArguments arguments = {.list = layout_list_default(), .picture = picture_default_settings()};
    MapSource source = {0};
    Failure *failure = &invocation->failure;
    const OptionGroup groups[] = {{"Layout", layout_options, &arguments}, map_option_group(&options), {0}};
    bool done = invocation_parse(invocation, groups) &&
                (!arguments.output || output_check(arguments.output, invocation->operands[0], failure)) &&
                invocation_open_map(invocation, invocation->operands[0], &options, &source) &&
                layout_list_fill(&source, &arguments.list, failure);
    if (done && arguments.output) {
        arguments.picture.title = file_name_of(invocation->operands[0]);
        done = layout_list_draw(&source, &arguments.list, arguments.picture, arguments.output, failure);
    }
    if (done)
        (invocation->json ? report_json : report)(&source, &arguments.list);
    layout_list_release(&arguments.list);
    map_source_close(&source);
    map_options_release(&options);
    return done;
}

const Command layout_command = {
    .name = "layout",
    .synopsis = "MAP",
    .summary = "Find rooms, doorways, windows and pinch points, and the ways out of a place.",
    .details =
        "--json lists them all. The markup sections `rooms`, `passages` and `no_passages` overrule what is found.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_layout,
};
