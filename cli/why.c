#include "command.h"

#include "sandbox/spot.h"
#include "tools/text.h"

#include <sortie/label.h>

// The names of the areas that the ground there carries.
static json_t *json_of_areas(const sortie_map *map, sortie_location location) {
    sortie_ground ground;
    sortie_ground_init(&ground);
    sortie_map_get_ground(map, location, &ground, NULL);
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    json_t *names = json_array();
    for (const sortie_label *area = NULL; (area = sortie_label_get_next(geometry, SORTIE_LABEL_AREA, area));)
        if (ground.areas >> area->number & 1)
            json_array_append_new(names, json_string(area->name));
    return names;
}

static void report(const Invocation *invocation, const sortie_map *map, const sortie_spot *spot,
                   const sortie_location *nearest) {
    sortie_volume_settings obstacle;
    sortie_volume_settings_init(&obstacle);
    sortie_volume_get(sortie_map_get_geometry(map), spot->obstacle, &obstacle, NULL);
    Sentence sentence = spot_describe(map, spot);
    bool walkable = spot->reason == SORTIE_SPOT_WALKABLE, has_surface = spot->reason != SORTIE_SPOT_NO_GEOMETRY;
    bool has_measure = spot->reason == SORTIE_SPOT_TOO_STEEP || spot->reason == SORTIE_SPOT_TOO_LOW;
    json_t *areas = walkable ? json_of_areas(map, *nearest) : json_array();
    if (invocation->json) {
        print_json(json_pack("{sb ss ss so so so ss? so}", "walkable", walkable, "reason",
                             sortie_spot_reason_get_name(spot->reason), "explanation", sentence.text, "height",
                             has_surface ? json_of_number(spot->height) : json_null(), "measure",
                             has_measure ? json_of_number(spot->measure) : json_null(), "nearest",
                             nearest->polygon.id ? json_of_position(nearest->position) : json_null(), "obstacle",
                             obstacle.name[0] ? obstacle.name : NULL, "areas", areas));
        return;
    }
    printf("%s: %s.\n", invocation->operands[1], sentence.text);
    if (has_surface)
        printf("The surface is at height %.2f.\n", spot->height);
    for (size_t index = 0; index < json_array_size(areas); index++)
        printf("It lies in the area \"%s\".\n", json_string_value(json_array_get(areas, index)));
    json_decref(areas);
    if (!walkable && nearest->polygon.id)
        printf("The nearest ground to stand on is at %.2f,%.2f,%.2f.\n", nearest->position.x, nearest->position.y,
               nearest->position.z);
}

static bool explain_on(Invocation *invocation, const sortie_map *map, sortie_vec3 position) {
    Failure *failure = &invocation->failure;
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    if (!info.has_shapes)
        return REFUSE(failure, "%s: the map was saved with --no-geometry; ask its level instead",
                      invocation->operands[0]);
    sortie_spot spot;
    sortie_spot_init(&spot);
    sortie_location nearest;
    sortie_error error;
    if (!succeeded(sortie_map_explain(map, position, &spot, &error), &error, failure) ||
        !succeeded(sortie_map_snap(map, position, NULL, &nearest, &error), &error, failure))
        return false;
    report(invocation, map, &spot, &nearest);
    return true;
}

static bool explain(Invocation *invocation, const MapOptions *options) {
    sortie_vec3 position;
    MapSource source;
    if (!text_parse_position(invocation->operands[1], &position, &invocation->failure) ||
        !map_source_open(invocation->operands[0], options, &source, &invocation->failure))
        return false;
    bool explained = explain_on(invocation, source.map, position);
    map_source_close(&source);
    return explained;
}

static bool run_why(Invocation *invocation) {
    MapOptions options = map_options_default();
    options.allow_empty = true;
    const OptionGroup groups[] = {map_option_group(&options), {0}};
    bool done = invocation_parse(invocation, groups) && explain(invocation, &options);
    map_options_release(&options);
    return done;
}

const Command why_command = {
    .name = "why",
    .synopsis = "MAP X,Y,Z",
    .summary = "Say why a spot is not walkable.",
    .details = "The surface at or just under the position is the one that is judged.",
    .least_operands = 2,
    .most_operands = 2,
    .run = run_why,
};
