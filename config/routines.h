// The parts of a scenario that describe routines and levels of detail.
#ifndef SORTIE_CONFIG_ROUTINES_H
#define SORTIE_CONFIG_ROUTINES_H

#include "config/schema.h"

extern const ConfigSchema config_task_schema;   // of a sortie_routine_task
extern const ConfigSchema config_detail_schema; // of a sortie_detail_settings
extern const char *const config_details[];      // the names of a sortie_detail

ConfigRead config_read_patrol_point; // a sortie_routine_task, from just its position

#endif
