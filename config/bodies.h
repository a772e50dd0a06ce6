// The names of a scenario's players and NPCs, for the readers of its keys.
#ifndef SORTIE_CONFIG_BODIES_H
#define SORTIE_CONFIG_BODIES_H

#include "config/names.h"
#include "config/schema.h"
#include "sandbox/scenario.h"

// What the context of a scenario's document starts with.
typedef struct BodyContext {
    const Scenario *scenario;
    ConfigNames names;
} BodyContext;

// Each gives the body's number, as a uint32_t.
ConfigRead config_read_body_name, config_read_player_name, config_read_npc_name;

#endif
