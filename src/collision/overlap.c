// The order in which a walk meets shapes depends on when they were added and prepared, which a restored world does not
// remember. So shapes are first gathered, a batch of the lowest slots at a time, and then visited in order.
#include "collision/store.h"
#include "collision/trace.h"

enum { BATCH_SIZE = 256 };

typedef struct BoxQuery {
    Trace trace;
    sortie_bounds box;
    TriangleVisitor *visit;
    void *user;
    uint32_t first_slot; // earlier ones have been visited
    uint32_t count;
    uint32_t *slots; // rising, with room for one more than a batch
} BoxQuery;

static bool gather(Trace *trace, const Shape *shape) {
    BoxQuery *query = (BoxQuery *)trace;
    uint32_t slot = pool_slot_of(shape->id), place = query->count;
    if (slot < query->first_slot)
        return false;
    for (; place > 0 && query->slots[place - 1] > slot; place--)
        query->slots[place] = query->slots[place - 1];
    query->slots[place] = slot;
    query->count += query->count < BATCH_SIZE;
    return false;
}

static void offer(Trace *trace, const ShapeTriangle *triangle) {
    const BoxQuery *query = (const BoxQuery *)trace;
    sortie_bounds bounds = bounds_empty();
    for (int corner = 0; corner < 3; corner++)
        bounds = bounds_add(bounds, triangle->corners[corner]);
    if (bounds_overlap(bounds, query->box) && !query->visit(query->user, triangle))
        trace->limit = TRACE_DONE;
}

void srt_geometry_visit_box(const sortie_geometry *geometry, sortie_bounds box, ShapeChoice shapes,
                            TriangleVisitor *visit, void *user) {
    uint32_t slots[BATCH_SIZE + 1];
    BoxQuery query = {.trace = {.from = vec3_lerp(box.min, box.max, 0.5),
                                .half_size = vec3_scale(vec3_subtract(box.max, box.min), 0.5),
                                .limit = 1,
                                .shapes = shapes,
                                .enter = gather,
                                .offer = offer},
                      .box = box,
                      .visit = visit,
                      .user = user,
                      .slots = slots};
    for (;;) {
        query.count = 0;
        KERNEL_SELECT(&geometry->host, srt_trace_geometry)(geometry, &query.trace);
        for (uint32_t index = 0; index < query.count; index++)
            KERNEL_SELECT(&geometry->host, srt_trace_shape)(geometry, slots[index], &query.trace);
        if (query.count < BATCH_SIZE)
            return;
        query.first_slot = slots[BATCH_SIZE - 1] + 1;
    }
}
