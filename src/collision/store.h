// The inside of sortie_geometry, private to this layer.
#ifndef SORTIE_COLLISION_STORE_H
#define SORTIE_COLLISION_STORE_H

#include "base/pool.h"
#include "collision/cast.h"
#include "collision/geometry.h"
#include "collision/label.h"
#include "collision/paint.h"
#include "collision/tree.h"

// Triangles are counted in 32 bits with room for flags.
enum { MAX_SHAPE_TRIANGLES = 1 << 28, MAX_SHAPE_VERTICES = 1 << 28 };

// The two trees over whole shapes; see prepare.c.
typedef enum TierName { TIER_SETTLED, TIER_RECENT, TIER_COUNT, TIER_NONE = TIER_COUNT } TierName;

typedef struct Tier {
    Vec3 origin;
    Tree tree; // its leaves are slots
} Tier;

typedef struct ShapeSlot {
    Shape *shape;
    Tree tree;
    TierName tier; // the other tier may still list the slot, for a shape that was removed
} ShapeSlot;

struct sortie_geometry {
    sortie_host host;
    long shares;
    bool is_disowned; // its creator has given up its share, so only maps keep it alive
    Pool slots;       // of ShapeSlot
    PaintRules paint_rules;
    Volumes volumes;
    Labels labels;
    ChangeLog logs[CHANGE_KIND_COUNT];
    Tier tiers[TIER_COUNT];
    uint32_t changes; // shapes added or removed since the settled tier was built
    uint64_t edits;   // the same, ever
    uint32_t supplied_count;
    uint64_t supplying;  // the tag that new shapes take
    uint64_t level_hash; // see history.h; zero until the level is sealed
    Shape *departed;
    bool stale; // there were some since the last prepare
};

// One block with room for the shape's arrays, which are left unfilled. Null when memory runs out.
Shape *srt_shape_allocate(const sortie_host *host, uint32_t vertex_count, uint32_t triangle_count, bool with_indices,
                          bool with_materials);

// Sets the bounds from the vertices that triangles use. A shape with no triangles gets a point.
void srt_shape_measure(Shape *shape);

// Reading gives null if the reader failed before the shape was allocated, or memory ran out.
void srt_shape_write(const Shape *shape, Writer *writer);
Shape *srt_shape_read(const sortie_host *host, Reader *reader);

// These put what is stored in place of the geometry's own, and note what changes.
sortie_status srt_paint_rules_restore(sortie_geometry *geometry, Reader *reader, sortie_error *error);
sortie_status srt_volumes_restore(sortie_geometry *geometry, Reader *reader, sortie_error *error);

// Puts the shape in a live slot that holds none.
void srt_geometry_fill_slot(sortie_geometry *geometry, uint32_t slot, Shape *shape);

// Frees a slot that holds a shape. Neither of these two notes a change for the maps.
void srt_geometry_empty_slot(sortie_geometry *geometry, uint32_t index);

// Takes the shape over, or on failure releases it.
sortie_status srt_geometry_adopt(sortie_geometry *geometry, Shape *shape, sortie_shape *handle, sortie_error *error);

// Checks the arguments that every add function has. A null placement becomes the default one.
sortie_status srt_placement_copy(const sortie_geometry *geometry, const sortie_placement *placement,
                                 sortie_placement *copy, sortie_error *error);

// As sortie_geometry_add_mesh, for a checked placement and a mesh that is closed and convex.
sortie_status srt_geometry_add_solid(sortie_geometry *geometry, const sortie_mesh *mesh,
                                     const sortie_placement *placement, sortie_shape *handle, sortie_error *error);

static inline Vec3 placement_turn(const sortie_placement *placement, Vec3 local) {
    return vec3_add(vec3_add(vec3_scale(placement->axes[0], local.x), vec3_scale(placement->axes[1], local.y)),
                    vec3_scale(placement->axes[2], local.z));
}

#endif
