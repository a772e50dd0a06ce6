// The labels and notes of a geometry.
#ifndef SORTIE_COLLISION_LABEL_H
#define SORTIE_COLLISION_LABEL_H

#include "base/array.h"
#include "base/stream.h"

#include <sortie/label.h>

// A zeroed one is empty.
typedef struct Labels {
    ARRAY(sortie_label) sorted; // by kind, then number
    ARRAY(char) notes;          // with its zero, unless empty
} Labels;

void srt_labels_release(const sortie_host *host, Labels *labels);
void srt_labels_write(const Labels *labels, Writer *writer);

// Damage is left in the reader; only a lack of memory is returned.
sortie_status srt_labels_read(sortie_geometry *geometry, Reader *reader, sortie_error *error);

#endif
