#include "combat/sketch.h"

static const double LIFT = 0.3, GHOST_RADIUS = 0.45;
static const double LANE_DEPTH = 12; // metres that a lane is drawn behind the neutral area
static const double AREA_OPACITY = 0.16;

static Vec3 point_of(const Frontline *line, double depth, double across) {
    return line_point(line, depth, across, line->origin.y + LIFT);
}

static void sketch_area(const Frontline *line, double rear, double front, double width, uint32_t colour,
                        sortie_sketch *sketch) {
    static const int corners[] = {0, 1, 2, 0, 2, 3};
    srt_sketch_begin(sketch, SORTIE_MARK_TRIANGLES, colour_faded(colour, AREA_OPACITY), 0, NULL);
    for (size_t index = 0; index < COUNT_OF(corners); index++)
        srt_sketch_point(sketch,
                         point_of(line, corners[index] < 2 ? rear : front, (corners[index] % 3 ? 0.5 : -0.5) * width));
}

static void sketch_frontline(const Squad *squad, sortie_sketch *sketch) {
    const Frontline *line = &squad->line;
    srt_sketch_line(sketch, point_of(line, line->neutral, -line->width / 2),
                    point_of(line, line->neutral, line->width / 2), COLOUR_CYAN, NULL);
    sortie_sketch_add_number(sketch, "squad", (double)squad->id);
    sortie_sketch_add_number(sketch, "width", line->width);
    sortie_sketch_add_word(sketch, "far", yes_or_no(line->far_mode));
    sortie_sketch_add_number(sketch, "enemy flankers", squad->flanker_count);
    sketch_area(line, line->rear, line->front, line->enemy_width, COLOUR_RED, sketch);
    sketch_area(line, line->front, line->neutral, line->width, COLOUR_WHITE, sketch);
}

static void sketch_lanes(const Squad *squad, sortie_sketch *sketch) {
    const Frontline *line = &squad->line;
    srt_sketch_begin(sketch, SORTIE_MARK_LINES, colour_faded(COLOUR_CYAN, 0.6), 0, NULL);
    for (uint32_t border = 0; border <= squad->lane_count && squad->lane_count > 0; border++) {
        double across = line->width * ((double)border / squad->lane_count - 0.5);
        srt_sketch_point(sketch, point_of(line, line->neutral, across));
        srt_sketch_point(sketch, point_of(line, line->neutral + LANE_DEPTH, across));
    }
    sortie_sketch_add_number(sketch, "squad", (double)squad->id);
    sortie_sketch_add_number(sketch, "lanes", squad->lane_count);
}

static void sketch_ghosts(const Squad *squad, sortie_sketch *sketch) {
    for (const Comrade *comrade = squad->comrades; comrade < squad->comrades + squad->count; comrade++) {
        if (!comrade->has_ghost)
            continue;
        srt_sketch_circle(sketch, comrade->ghost, GHOST_RADIUS, COLOUR_WHITE, "ghost");
        srt_sketch_actor(sketch, "of", comrade->id);
    }
}

static void sketch_confidence(const Squad *squad, sortie_sketch *sketch) {
    const Frontline *line = &squad->line;
    srt_sketch_dot(sketch, point_of(line, line->neutral, -line->width / 2), GHOST_RADIUS,
                   srt_colour_of_merit(squad->ratio / (1 + squad->ratio)),
                   sortie_confidence_get_name(squad->confidence));
    sortie_sketch_add_number(sketch, "squad", (double)squad->id);
    sortie_sketch_add_word(sketch, "manoeuvre", sortie_manoeuvre_get_name(squad->manoeuvre));
    sortie_sketch_add_number(sketch, "strength ratio", squad->ratio);
}

void srt_squads_sketch(const Combat *combat, sortie_sketch *sketch) {
    static const struct {
        const char *name;
        void (*sketch)(const Squad *squad, sortie_sketch *sketch);
    } layers[] = {{"frontlines", sketch_frontline},
                  {"lanes", sketch_lanes},
                  {"ghosts", sketch_ghosts},
                  {"confidence", sketch_confidence}};
    const Registry *squads = &combat->squads.squads;
    for (size_t layer = 0; layer < COUNT_OF(layers) && squads->count > 0; layer++) {
        if (!sortie_sketch_open_layer(sketch, layers[layer].name, 0))
            continue;
        for (uint32_t index = 0; index < squads->count; index++)
            if (((const Squad *)registry_at(squads, index))->line.exists)
                layers[layer].sketch(registry_at(squads, index), sketch);
    }
}

void srt_squad_sketch_member(const Combat *combat, const Fighter *fighter, sortie_sketch *sketch) {
    if (!fighter->squad || !sortie_sketch_open_layer(sketch, "squad", 0))
        return;
    sortie_squad_state state;
    srt_squad_describe(combat, fighter, &state);
    sortie_sketch_add_number(sketch, "number", (double)state.squad);
    sortie_sketch_add_number(sketch, "members", state.member_count);
    sortie_sketch_add_word(sketch, "manoeuvre", sortie_manoeuvre_get_name(state.manoeuvre));
    sortie_sketch_add_word(sketch, "confidence", sortie_confidence_get_name(state.confidence));
    sortie_sketch_add_word(sketch, "its own", sortie_confidence_get_name(state.own_confidence));
    sortie_sketch_add_number(sketch, "strength ratio", state.ratio);
    if (state.has_line)
        sortie_sketch_add_number(sketch, "lane", state.lane + 1);
}
