// Position queries from YAML for a running game, and the examples that designers save as checks on them.
#ifndef SORTIE_CONFIG_QUERIES_H
#define SORTIE_CONFIG_QUERIES_H

#include "config/markup/markup.h"

#include <sortie/query.h>

// Defines the queries of a markup document, in place of any of their names, and passes over its other sections. If one
// is faulty, none is defined. Set the document's level first if they name areas. Call it between steps.
bool config_load_queries(ConfigDocument *document, sortie_world *world);

// Where an NPC stands, and what it has around it.
typedef struct QueryScene {
    const char *query;
    sortie_vec3 npc, target, point;
    bool has_target, has_point;
    bool crouching; // the target is
    sortie_region zone;
    float least_range, most_range;
    const sortie_vec3 *allies, *candidates;
    uint32_t ally_count, candidate_count;
} QueryScene;

QueryScene query_scene_default(void);

// "Here, prefer this spot to that."
typedef struct QueryExample {
    QueryScene scene;
    sortie_vec3 prefer, rival;
    const char *name;   // may be null
    const char *origin; // such as "fights.yaml:3: examples[1]: "
} QueryExample;

typedef struct QueryExamples {
    const QueryExample *items;
    uint32_t count;
} QueryExamples;

// They live in the document.
bool config_read_examples(ConfigDocument *document, QueryExamples *examples);

#endif
