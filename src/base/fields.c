#include "base/fields.h"

#include "base/error.h"

static uint32_t count_parts(FieldKind kind) {
    return kind == FIELD_VEC3 ? 3 : kind == FIELD_VEC2 ? 2 : 1;
}

static double read_part(const void *value, FieldKind kind, uint32_t part) {
    switch (kind) {
    case FIELD_BOOL:
        return *(const bool *)value;
    case FIELD_U8:
        return *(const uint8_t *)value;
    case FIELD_I32:
        return *(const int32_t *)value;
    case FIELD_U32:
        return *(const uint32_t *)value;
    case FIELD_U64:
        return (double)*(const uint64_t *)value;
    case FIELD_FLOAT:
        return *(const float *)value;
    default:
        return ((const double *)value)[part];
    }
}

sortie_status srt_fields_check(const char *owner, const void *item, Fields fields, sortie_error *error) {
    for (const Field *field = fields.items; field < fields.items + fields.count; field++)
        for (uint32_t part = 0; part < count_parts(field->kind); part++) {
            double value = read_part((const char *)item + field->offset, field->kind, part);
            if (!(value >= field->least && value <= field->most))
                return FAIL(error, SORTIE_ERROR_ARGUMENT, "%s.%s is %g; it must be from %g to %g", owner, field->name,
                            value, field->least, field->most);
        }
    return SORTIE_OK;
}
