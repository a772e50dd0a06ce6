// Painting rules: what each material means to those who walk on, through or near it.
#ifndef SORTIE_PAINT_H
#define SORTIE_PAINT_H

#include <sortie/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SORTIE_MAX_PAINT_RULES 256
#define SORTIE_MAX_PAINT_MARGIN 8.0

enum {
    SORTIE_SURFACE_ORDINARY = 0,   // blocks, and is ground where the body's slope allows
    SORTIE_SURFACE_WALKABLE = 1,   // is ground however steep, short of upright
    SORTIE_SURFACE_UNWALKABLE = 2, // blocks, and is never ground
    SORTIE_SURFACE_WATER = 3,      // does not block; paints the ground that lies deeper than `depth` under it
    SORTIE_SURFACE_FOLIAGE = 4,    // does not block; paints the ground where a body would touch it
};

// Rules for one material must agree on `surface`. Their areas add up.
typedef struct sortie_paint_rule {
    uint32_t size;
    uint16_t material;
    uint8_t surface; // ordinary by default
    uint32_t areas;  // given to the material's ground
    float margin;    // 0: and to ground this far around it, as for rocks
    float depth;     // 0.3: for water
} sortie_paint_rule;

void sortie_paint_rule_init(sortie_paint_rule *rule);

// Replaces all of the geometry's rules. Set them before baking: afterwards, a change rebuilds every tile.
sortie_status sortie_geometry_set_paint_rules(sortie_geometry *geometry, const sortie_paint_rule *rules, uint32_t count,
                                              uint32_t stride, sortie_error *error);
sortie_status sortie_geometry_add_paint_rule(sortie_geometry *geometry, const sortie_paint_rule *rule,
                                             sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
