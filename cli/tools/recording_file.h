// Recordings as files.
#ifndef SORTIE_TOOLS_RECORDING_FILE_H
#define SORTIE_TOOLS_RECORDING_FILE_H

#include "tools/files.h"

#include <sortie/recording.h>

// False too if it cannot be read.
bool file_is_recording(const char *path);

// `name` is for messages.
bool recording_load(FileBytes bytes, const char *name, sortie_recording **recording, Failure *failure);
bool recording_read(const char *path, sortie_recording **recording, Failure *failure);

sortie_recording_info recording_get_info(const sortie_recording *recording);

// Fills `frame`, and returns it.
const sortie_frame *recording_get_frame(sortie_recording *recording, uint32_t number, sortie_frame *frame);

// Its name as UTF-8, or else its id. Null for nobody. Release with free().
char *recording_name_actor(const sortie_recording *recording, sortie_actor actor);

#endif
