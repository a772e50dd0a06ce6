// Reads the events of a scenario that change its level.
#ifndef SORTIE_CONFIG_EDIT_EVENTS_H
#define SORTIE_CONFIG_EDIT_EVENTS_H

#include "config/schema.h"
#include "sandbox/scenario.h"

// `value` is a ScenarioEdit, and the field's key says which: add_obstacle, add, remove, move, switch or pose.
ConfigRead config_read_edit;

// Refuses an edit of a name that neither the map nor an addition has. `events` is the node that the scenario's were
// read from.
bool config_check_edit_names(ConfigDocument *document, const ConfigNode *events, const Scenario *scenario,
                             const sortie_map *map);

#endif
