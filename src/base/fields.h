// A struct's fields and their ranges as a table, so that one description serves to check it, save it and restore it.
#ifndef SORTIE_BASE_FIELDS_H
#define SORTIE_BASE_FIELDS_H

#include "base/array.h"
#include "base/maths.h"

typedef enum FieldKind {
    FIELD_BOOL,
    FIELD_U8,
    FIELD_I32,
    FIELD_U32,
    FIELD_U64,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_VEC2,
    FIELD_VEC3,
} FieldKind;

typedef struct Field {
    const char *name;
    uint32_t offset;
    FieldKind kind;
    double least, most; // of a number, or of each part of a vector
} Field;

typedef struct Fields {
    const Field *items;
    uint32_t count;
} Fields;

// clang-format off
#define FIELD_KIND_OF(value) _Generic((value), bool: FIELD_BOOL, uint8_t: FIELD_U8, int32_t: FIELD_I32, \
    uint32_t: FIELD_U32, uint64_t: FIELD_U64, float: FIELD_FLOAT, double: FIELD_DOUBLE, Vec2: FIELD_VEC2, \
    Vec3: FIELD_VEC3)
#define FIELD_IN(type, member, least, most) \
    {#member, offsetof(type, member), FIELD_KIND_OF(((type *)NULL)->member), (least), (most)}
// clang-format on

// Wide enough for any handle, time or count, and narrow enough that sums and squares stay finite.
#define FIELD(type, member) FIELD_IN(type, member, -1e20, 1e20)
#define FIELD_POSITION(type, member) FIELD_IN(type, member, -SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE)
// A time that is turned into a whole number of milliseconds somewhere.
#define MOST_MOMENT 1e15
#define FIELD_MOMENT(type, member) FIELD_IN(type, member, 0, MOST_MOMENT)
#define FIELDS(table) ((Fields){(table), COUNT_OF(table)})

// The message names the first field out of range as `owner`.field.
sortie_status srt_fields_check(const char *owner, const void *item, Fields fields, sortie_error *error);

#endif
