#include "collision/label.h"

#include "base/error.h"
#include "collision/store.h"

#include <float.h>
#include <string.h>

enum { LEAST_STORED_LABEL = 43, MASK_BITS = 32 };

void sortie_label_init(sortie_label *label) {
    if (label)
        *label = (sortie_label){.size = sizeof *label, .cost = 1};
}

// Where such a label is, or would go.
static uint32_t rank_of(const Labels *labels, uint8_t kind, uint64_t number) {
    uint32_t low = 0, high = labels->sorted.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sortie_label *label = &labels->sorted.items[middle];
        if (label->kind < kind || (label->kind == kind && label->number < number))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const sortie_label *label_at(const Labels *labels, uint8_t kind, uint32_t rank) {
    return rank < labels->sorted.count && labels->sorted.items[rank].kind == kind ? &labels->sorted.items[rank] : NULL;
}

const sortie_label *sortie_label_get(const sortie_geometry *geometry, uint8_t kind, uint64_t number) {
    if (!geometry)
        return NULL;
    const sortie_label *label = label_at(&geometry->labels, kind, rank_of(&geometry->labels, kind, number));
    return label && label->number == number ? label : NULL;
}

const sortie_label *sortie_label_get_next(const sortie_geometry *geometry, uint8_t kind, const sortie_label *previous) {
    if (!geometry)
        return NULL;
    const Labels *labels = &geometry->labels;
    return label_at(labels, kind,
                    previous ? (uint32_t)(previous - labels->sorted.items) + 1 : rank_of(labels, kind, 0));
}

const sortie_label *sortie_label_find(const sortie_geometry *geometry, uint8_t kind, const char *name) {
    const sortie_label *label = name ? sortie_label_get_next(geometry, kind, NULL) : NULL;
    while (label && strcmp(label->name, name) != 0)
        label = sortie_label_get_next(geometry, kind, label);
    return label;
}

uint64_t sortie_label_get_free_number(const sortie_geometry *geometry, uint8_t kind, uint64_t least) {
    if (!geometry)
        return least;
    const sortie_label *last = label_at(&geometry->labels, kind, rank_of(&geometry->labels, kind, UINT64_MAX) - 1);
    return last && last->number >= least ? last->number + 1 : least;
}

static sortie_status check_label(const sortie_label *label, sortie_error *error) {
    TRY(CHECK_STRUCT(label, error));
    TRY(srt_check_range("label.kind", label->kind, 0, SORTIE_LABEL_ROOT, error));
    if (label->kind <= SORTIE_LABEL_MATERIAL)
        TRY(srt_check_range("label.number", (double)label->number, 0,
                            label->kind == SORTIE_LABEL_MATERIAL ? UINT16_MAX : MASK_BITS - 1, error));
    TRY(srt_check_range("label.cost", label->cost, 0, FLT_MAX, error));
    TRY(srt_check_range("label.entry_cost", label->entry_cost, 0, FLT_MAX, error));
    if (!memchr(label->name, 0, sizeof label->name))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "label.name does not end with a zero");
    return srt_check_position("label.position", label->position, error);
}

sortie_status sortie_label_set(sortie_geometry *geometry, const sortie_label *label, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(check_label(label, error));
    Labels *labels = &geometry->labels;
    sortie_label copy = *label;
    uint32_t rank = rank_of(labels, copy.kind, copy.number);
    if (!sortie_label_get(geometry, copy.kind, copy.number)) {
        if (!ARRAY_PUSH(&geometry->host, labels->sorted, copy))
            return FAIL_MEMORY(error);
        sortie_label *place = &labels->sorted.items[rank];
        memmove(place + 1, place, (labels->sorted.count - 1 - rank) * sizeof *place);
    }
    labels->sorted.items[rank] = copy;
    return SORTIE_OK;
}

sortie_status sortie_label_remove(sortie_geometry *geometry, uint8_t kind, uint64_t number, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    if (!sortie_label_get(geometry, kind, number))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "no label has that kind and number");
    Labels *labels = &geometry->labels;
    uint32_t rank = rank_of(labels, kind, number);
    sortie_label *place = &labels->sorted.items[rank];
    memmove(place, place + 1, (--labels->sorted.count - rank) * sizeof *place);
    return SORTIE_OK;
}

sortie_status sortie_geometry_set_notes(sortie_geometry *geometry, const char *notes, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_POINTER(notes, error));
    size_t size = strlen(notes) + 1;
    if (!ARRAY_RESIZE(&geometry->host, geometry->labels.notes, size))
        return FAIL_MEMORY(error);
    memmove(geometry->labels.notes.items, notes, size);
    return SORTIE_OK;
}

static const char *notes_of(const Labels *labels) {
    return labels->notes.count > 0 ? labels->notes.items : "";
}

const char *sortie_geometry_get_notes(const sortie_geometry *geometry) {
    return geometry ? notes_of(&geometry->labels) : "";
}

void srt_labels_release(const sortie_host *host, Labels *labels) {
    ARRAY_RELEASE(host, labels->sorted);
    ARRAY_RELEASE(host, labels->notes);
}

void srt_labels_write(const Labels *labels, Writer *writer) {
    srt_write_u32(writer, labels->sorted.count);
    for (uint32_t rank = 0; rank < labels->sorted.count; rank++) {
        const sortie_label *label = &labels->sorted.items[rank];
        srt_write_u8(writer, label->kind);
        srt_write_u8(writer, label->forbidden != 0);
        srt_write_u64(writer, label->number);
        srt_write_f32(writer, label->cost);
        srt_write_f32(writer, label->entry_cost);
        srt_write_vec3(writer, label->position);
        srt_write_u8(writer, (uint8_t)strlen(label->name));
        srt_write_bytes(writer, label->name, strlen(label->name));
    }
    const char *notes = notes_of(labels);
    srt_write_u32(writer, (uint32_t)strlen(notes));
    srt_write_bytes(writer, notes, strlen(notes));
}

static sortie_label read_label(Reader *reader) {
    sortie_label label = {.size = sizeof label};
    label.kind = srt_read_u8(reader);
    label.forbidden = srt_read_u8(reader) != 0;
    label.number = srt_read_u64(reader);
    label.cost = srt_read_f32(reader);
    label.entry_cost = srt_read_f32(reader);
    label.position = srt_read_vec3(reader);
    uint8_t length = srt_read_u8(reader);
    reader->failed |= length >= sizeof label.name;
    if (!reader->failed)
        srt_read_bytes(reader, label.name, length);
    return label;
}

sortie_status srt_labels_read(sortie_geometry *geometry, Reader *reader, sortie_error *error) {
    for (uint32_t count = srt_read_count(reader, LEAST_STORED_LABEL); count > 0 && !reader->failed; count--) {
        sortie_label label = read_label(reader);
        sortie_status status = sortie_label_set(geometry, &label, NULL);
        if (status == SORTIE_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        reader->failed |= status != SORTIE_OK;
    }
    size_t length = srt_read_count(reader, 1);
    if (length == 0)
        return SORTIE_OK;
    if (!ARRAY_RESIZE(&geometry->host, geometry->labels.notes, length + 1))
        return FAIL_MEMORY(error);
    srt_read_bytes(reader, geometry->labels.notes.items, length);
    geometry->labels.notes.items[length] = '\0';
    return SORTIE_OK;
}
