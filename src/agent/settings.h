// Checks of the structs in sortie/agent.h, shared by the public calls and by restoring.
#ifndef SORTIE_AGENT_SETTINGS_H
#define SORTIE_AGENT_SETTINGS_H

#include <sortie/agent.h>

#define MOST_SPEED 1.0e4  // metres a second
#define MOST_LENGTH 1.0e3 // metres, of a body or a setting
#define MOST_TIME 3600.0  // seconds, of a step or a setting

sortie_status srt_agent_check_settings(const sortie_agent_settings *settings, sortie_error *error);
sortie_status srt_crowd_check_settings(const sortie_crowd_settings *settings, sortie_error *error);

#endif
