#include "collision/paint.h"

#include "base/error.h"
#include "collision/store.h"

#define MAX_DEPTH 1000.0

enum { STORED_RULE_SIZE = 15 };

void sortie_paint_rule_init(sortie_paint_rule *rule) {
    *rule = (sortie_paint_rule){.size = sizeof *rule, .depth = 0.3F};
}

const PaintRules *srt_geometry_paint_rules(const sortie_geometry *geometry) {
    return &geometry->paint_rules;
}

Paint srt_paint_of(const PaintRules *rules, uint16_t material) {
    Paint paint = {.material = material};
    for (uint32_t index = 0; index < rules->count; index++)
        if (rules->items[index].material == material) {
            paint.surface = rules->items[index].surface;
            paint.areas |= rules->items[index].areas;
        }
    return paint;
}

double srt_paint_widest_margin(const PaintRules *rules) {
    double widest = 0;
    for (uint32_t index = 0; index < rules->count; index++)
        widest = MAX(widest, rules->items[index].margin);
    return widest;
}

bool srt_paint_rules_copy(const sortie_host *host, const PaintRules *rules, PaintRules *copy) {
    for (uint32_t index = 0; index < rules->count; index++)
        if (!ARRAY_PUSH(host, *copy, rules->items[index]))
            return false;
    return true;
}

static sortie_status add_rule(const sortie_host *host, PaintRules *rules, const sortie_paint_rule *rule,
                              sortie_error *error) {
    if (rules->count == SORTIE_MAX_PAINT_RULES)
        return FAIL(error, SORTIE_ERROR_LIMIT, "there are more than %d painting rules", SORTIE_MAX_PAINT_RULES);
    TRY(srt_check_range("rule.surface", rule->surface, 0, SORTIE_SURFACE_FOLIAGE, error));
    TRY(srt_check_range("rule.margin", rule->margin, 0, SORTIE_MAX_PAINT_MARGIN, error));
    TRY(srt_check_range("rule.depth", rule->depth, 0, MAX_DEPTH, error));
    for (uint32_t index = 0; index < rules->count; index++)
        if (rules->items[index].material == rule->material && rules->items[index].surface != rule->surface)
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "two rules for material %u disagree on rule.surface",
                        (unsigned)rule->material);
    return ARRAY_PUSH(host, *rules, *rule) ? SORTIE_OK : FAIL_MEMORY(error);
}

static void note_every_shape(sortie_geometry *geometry) {
    for (uint32_t slot = 0; slot < srt_geometry_slot_count(geometry); slot++) {
        const Shape *shape = srt_geometry_shape_at(geometry, slot);
        if (shape)
            srt_changes_note(&geometry->logs[CHANGE_REBUILD], shape->bounds);
    }
}

sortie_status sortie_geometry_set_paint_rules(sortie_geometry *geometry, const sortie_paint_rule *rules, uint32_t count,
                                              uint32_t stride, sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    if (count > 0) {
        TRY(CHECK_STRUCT(rules, error));
        TRY(srt_check_range("stride", stride, sizeof *rules, UINT32_MAX, error));
    }
    PaintRules copy = {0};
    sortie_status status = SORTIE_OK;
    for (size_t index = 0; index < count && status == SORTIE_OK; index++)
        status = add_rule(&geometry->host, &copy, (const void *)((const char *)rules + index * stride), error);
    if (status != SORTIE_OK) {
        ARRAY_RELEASE(&geometry->host, copy);
        return status;
    }
    ARRAY_RELEASE(&geometry->host, geometry->paint_rules);
    geometry->paint_rules = copy;
    note_every_shape(geometry);
    return SORTIE_OK;
}

sortie_status sortie_geometry_add_paint_rule(sortie_geometry *geometry, const sortie_paint_rule *rule,
                                             sortie_error *error) {
    TRY(CHECK_POINTER(geometry, error));
    TRY(CHECK_STRUCT(rule, error));
    TRY(add_rule(&geometry->host, &geometry->paint_rules, rule, error));
    note_every_shape(geometry);
    return SORTIE_OK;
}

void srt_paint_rules_write(const PaintRules *rules, Writer *writer) {
    srt_write_u32(writer, rules->count);
    for (uint32_t index = 0; index < rules->count; index++) {
        const sortie_paint_rule *rule = &rules->items[index];
        srt_write_u16(writer, rule->material);
        srt_write_u8(writer, rule->surface);
        srt_write_u32(writer, rule->areas);
        srt_write_f32(writer, rule->margin);
        srt_write_f32(writer, rule->depth);
    }
}

sortie_status srt_paint_rules_read(const sortie_host *host, Reader *reader, PaintRules *rules, sortie_error *error) {
    for (uint32_t count = srt_read_count(reader, STORED_RULE_SIZE); count > 0; count--) {
        sortie_paint_rule rule = {.size = sizeof rule};
        rule.material = srt_read_u16(reader);
        rule.surface = srt_read_u8(reader);
        rule.areas = srt_read_u32(reader);
        rule.margin = srt_read_f32(reader);
        rule.depth = srt_read_f32(reader);
        sortie_status status = add_rule(host, rules, &rule, NULL);
        if (status == SORTIE_ERROR_MEMORY)
            return FAIL_MEMORY(error);
        reader->failed |= status != SORTIE_OK;
    }
    return SORTIE_OK;
}

static uint64_t hash_rules(const PaintRules *rules) {
    Writer writer = writer_make(NULL, 0);
    srt_paint_rules_write(rules, &writer);
    return srt_writer_hash(&writer);
}

sortie_status srt_paint_rules_restore(sortie_geometry *geometry, Reader *reader, sortie_error *error) {
    PaintRules stored = {0};
    sortie_status status = srt_paint_rules_read(&geometry->host, reader, &stored, error);
    if (status == SORTIE_OK && hash_rules(&stored) != hash_rules(&geometry->paint_rules))
        status = sortie_geometry_set_paint_rules(geometry, stored.items, stored.count, sizeof *stored.items, error);
    ARRAY_RELEASE(&geometry->host, stored);
    return status;
}
