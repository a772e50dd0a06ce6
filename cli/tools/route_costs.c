#include "tools/route.h"

#include "config/labels.h"
#include "tools/text.h"

#include <string.h>

#define LEAST_FACTOR 0.01
#define MOST_COST 1e6

// An area or a kind of link.
typedef struct Subject {
    bool is_area;
    uint64_t number;
} Subject;

static bool find_subject(const sortie_geometry *geometry, const char *name, Subject *subject, Failure *failure) {
    ConfigGuess guess = {.word = name};
    for (uint8_t kind = SORTIE_LABEL_AREA; kind <= SORTIE_LABEL_LINK_KIND; kind++) {
        for (const sortie_label *label = NULL; (label = sortie_label_get_next(geometry, kind, label));) {
            *subject = (Subject){kind == SORTIE_LABEL_AREA, label->number};
            if (strcmp(label->name, name) == 0)
                return true;
            config_guess_offer(&guess, label->name);
        }
    }
    for (*subject = (Subject){0}; config_link_kinds[subject->number]; subject->number++) {
        if (strcmp(config_link_kinds[subject->number], name) == 0)
            return true;
        config_guess_offer(&guess, config_link_kinds[subject->number]);
    }
    return REFUSE(failure, "\"%.60s\" is no area or kind of link; the map has %s", name, guess.candidates);
}

static bool set_cost(const sortie_geometry *geometry, const char *text, bool on_entry, sortie_filter_settings *costs,
                     Failure *failure) {
    const char *equals = strrchr(text, '=');
    double value = 0, least = on_entry ? 0 : LEAST_FACTOR;
    if (!equals || !text_parse_number(equals + 1, &value) || value < least || value > MOST_COST)
        return REFUSE(failure, "expected a name, = and a number from %g to %g, not \"%.60s\"", least, MOST_COST, text);
    char name[SORTIE_LABEL_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    Subject subject;
    if (!find_subject(geometry, name, &subject, failure))
        return false;
    if (on_entry && !subject.is_area)
        return REFUSE(failure, "\"%s\" is a kind of link, and only areas are entered", name);
    float *table = subject.is_area ? costs->area_costs : costs->link_costs;
    (on_entry ? costs->entry_costs : table)[subject.number] = (float)value;
    // To give a price is to allow.
    *(subject.is_area ? &costs->forbidden_areas : &costs->forbidden_link_kinds) &= ~(UINT32_C(1) << subject.number);
    return true;
}

bool route_read_costs(const sortie_map *map, const RouteOptions *options, sortie_filter_settings *costs,
                      Failure *failure) {
    const sortie_geometry *geometry = sortie_map_get_geometry(map);
    sortie_filter_settings_init(costs);
    sortie_filter_settings_take_labels(costs, map, NULL);
    for (size_t index = 0; index < options->costs.count; index++)
        if (!set_cost(geometry, options->costs.items[index], false, costs, failure))
            return REFUSE_WITHIN(failure, "--cost");
    for (size_t index = 0; index < options->entry_costs.count; index++)
        if (!set_cost(geometry, options->entry_costs.items[index], true, costs, failure))
            return REFUSE_WITHIN(failure, "--entry-cost");
    for (size_t index = 0; index < options->forbidden.count; index++) {
        Subject subject;
        if (!find_subject(geometry, options->forbidden.items[index], &subject, failure))
            return REFUSE_WITHIN(failure, "--forbid");
        *(subject.is_area ? &costs->forbidden_areas : &costs->forbidden_link_kinds) |= UINT32_C(1) << subject.number;
    }
    return true;
}
