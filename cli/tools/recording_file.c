#include "tools/recording_file.h"

#include "tools/memory.h"
#include "tools/text.h"

#include <stdlib.h>

enum { RECOGNITION_BYTES = 8 };

bool file_is_recording(const char *path) {
    FileBytes start;
    Failure ignored;
    bool is_one = file_read_start(path, RECOGNITION_BYTES, &start, &ignored) &&
                  sortie_recording_recognise(start.data, start.size);
    free(start.data);
    return is_one;
}

bool recording_load(FileBytes bytes, const char *name, sortie_recording **recording, Failure *failure) {
    sortie_error error;
    return succeeded(sortie_recording_load(NULL, bytes.data, bytes.size, recording, &error), &error, failure) ||
           REFUSE_WITHIN(failure, "%s", name);
}

bool recording_read(const char *path, sortie_recording **recording, Failure *failure) {
    FileBytes bytes;
    bool read = file_read(path, &bytes, failure) && recording_load(bytes, path, recording, failure);
    free(bytes.data);
    return read;
}

sortie_recording_info recording_get_info(const sortie_recording *recording) {
    sortie_recording_info info;
    sortie_recording_info_init(&info);
    sortie_recording_get_info(recording, &info, NULL);
    return info;
}

char *recording_name_actor(const sortie_recording *recording, sortie_actor actor) {
    const char *name = sortie_recording_get_name(recording, actor);
    if (!actor.id)
        return NULL;
    return *name ? text_copy_as_utf8(name) : text_format("#%llx", (unsigned long long)actor.id);
}

// Only memory can run out.
const sortie_frame *recording_get_frame(sortie_recording *recording, uint32_t number, sortie_frame *frame) {
    sortie_frame_init(frame);
    return memory_require(sortie_recording_get_frame(recording, number, frame, NULL) == SORTIE_OK ? frame : NULL);
}
