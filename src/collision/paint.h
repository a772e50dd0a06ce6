// A geometry's painting rules, for the layers below.
#ifndef SORTIE_COLLISION_PAINT_H
#define SORTIE_COLLISION_PAINT_H

#include <sortie/paint.h>

#include "base/array.h"
#include "base/stream.h"

typedef ARRAY(sortie_paint_rule) PaintRules;

const PaintRules *srt_geometry_paint_rules(const sortie_geometry *geometry);

// What the rules say of one material, all told.
typedef struct Paint {
    uint16_t material;
    uint8_t surface;
    uint32_t areas;
} Paint;

Paint srt_paint_of(const PaintRules *rules, uint16_t material);

static inline bool paint_blocks(Paint paint) {
    return paint.surface != SORTIE_SURFACE_WATER && paint.surface != SORTIE_SURFACE_FOLIAGE;
}

double srt_paint_widest_margin(const PaintRules *rules);

// Into an empty list. False when memory runs out.
bool srt_paint_rules_copy(const sortie_host *host, const PaintRules *rules, PaintRules *copy);

void srt_paint_rules_write(const PaintRules *rules, Writer *writer);
sortie_status srt_paint_rules_read(const sortie_host *host, Reader *reader, PaintRules *rules, sortie_error *error);

#endif
