#include "command.h"

#include "tools/memory.h"

#include <sortie/links.h>

#include <stdlib.h>

enum { MOST_PRINTED = 12 }; // of traps, and of other islands

typedef struct IslandArguments {
    OptionalPosition from;
    double least_area;
    MapOptions map;
} IslandArguments;

static const Option island_options[] = {
    {"from", "X,Y,Z", OPTION_POSITION, offsetof(IslandArguments, from), "on the main ground (default: the largest)", 0,
     0},
    {"least-area", "M2", OPTION_DOUBLE, offsetof(IslandArguments, least_area), "leave out smaller islands", 0, 1e12},
    {0},
};

typedef struct Islands {
    sortie_island *items; // all but the main one
    size_t count;
    sortie_island main;
    double least_area;
} Islands;

static void note_island(void *user, const sortie_island *island) {
    Islands *islands = user;
    if (island->is_main)
        islands->main = *island;
    else if (island->area >= islands->least_area)
        LIST_APPEND(*islands, *island);
}

static json_t *json_of_island(const sortie_island *island) {
    return json_pack("{so so sI sb sb sb}", "position", json_of_position(island->position), "area_m2",
                     json_of_number(island->area), "polygons", (json_int_t)island->polygon_count, "reached",
                     island->reached, "returns", island->returns, "trap", island->is_trap);
}

static void print_as_json(const Islands *islands) {
    json_t *list = json_array();
    json_int_t traps = 0;
    for (size_t index = 0; index < islands->count; index++) {
        json_array_append_new(list, json_of_island(&islands->items[index]));
        traps += islands->items[index].is_trap;
    }
    print_json(json_pack("{so sI so}", "main", islands->main.is_main ? json_of_island(&islands->main) : json_null(),
                         "traps", traps, "islands", list));
}

static const char *describe(const sortie_island *island) {
    if (island->is_trap)
        return island->reached ? "no way back" : "no way out, and entered only from another island";
    return island->returns ? "can be left for the main ground, but not reached" : "cut off";
}

static void print_some(const Islands *islands, bool traps) {
    size_t count = 0;
    for (size_t index = 0; index < islands->count; index++)
        count += islands->items[index].is_trap == traps;
    printf("%s: %zu\n", traps ? "Traps, which can be entered but not left" : "Other islands", count);
    for (size_t index = 0, printed = 0; index < islands->count && printed < MOST_PRINTED; index++) {
        const sortie_island *island = &islands->items[index];
        if (island->is_trap != traps)
            continue;
        printf("  %9.1f m² at %.2f,%.2f,%.2f: %s\n", island->area, island->position.x, island->position.y,
               island->position.z, describe(island));
        printed++;
    }
    if (count > MOST_PRINTED)
        printf("  and %zu smaller ones; --json lists them all.\n", count - MOST_PRINTED);
}

static void print_for_people(const Islands *islands) {
    const sortie_island *main = &islands->main;
    printf("The main ground has %.1f m², around %.2f,%.2f,%.2f.\n", main->area, main->position.x, main->position.y,
           main->position.z);
    print_some(islands, true);
    print_some(islands, false);
}

static bool survey(Invocation *invocation, const IslandArguments *arguments) {
    MapSource source;
    if (!map_source_open(invocation->operands[0], &arguments->map, &source, &invocation->failure))
        return false;
    Islands islands = {.least_area = arguments->least_area};
    const sortie_vec3 *home = arguments->from.given ? &arguments->from.value : NULL;
    sortie_error error;
    bool done = succeeded(sortie_map_visit_islands(source.map, home, note_island, &islands, &error), &error,
                          &invocation->failure);
    if (done)
        (invocation->json ? print_as_json : print_for_people)(&islands);
    free(islands.items);
    map_source_close(&source);
    return done;
}

static bool run_islands(Invocation *invocation) {
    IslandArguments arguments = {.map = map_options_default()};
    const OptionGroup groups[] = {{"Islands", island_options, &arguments}, map_option_group(&arguments.map), {0}};
    bool done = invocation_parse(invocation, groups) && survey(invocation, &arguments);
    map_options_release(&arguments.map);
    return done;
}

const Command islands_command = {
    .name = "islands",
    .synopsis = "MAP",
    .summary = "List the ground that is cut off, or that can be entered but not left.",
    .details = "Links count, in the directions that they allow. Add --auto-links to see what jumps would leave.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_islands,
};
