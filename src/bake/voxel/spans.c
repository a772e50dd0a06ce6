#include "bake/voxel/spans.h"

enum { SLAB_ALIGNMENT = sizeof(int32_t) * LANES };

bool srt_spans_clear(const Grid *grid, Spans *spans) {
    size_t blocks = (size_t)grid->width * (size_t)grid->width / LANES;
    spans->next.count = 0;
    if (!ARRAY_RESIZE(grid->host, spans->chains, blocks) || !spans_reserve(grid->host, spans, 1))
        return false;
    memset(spans->chains.items, 0, blocks * sizeof *spans->chains.items);
    spans->next.count = 1;
    return true;
}

bool srt_spans_grow(const sortie_host *host, Spans *spans, size_t extra_slabs) {
    size_t capacity = 2 * (spans->next.count + extra_slabs);
    unsigned char *memory = srt_allocate(host, capacity + 1, sizeof(Slab));
    if (!memory || !ARRAY_RESERVE(host, spans->next, capacity)) {
        srt_release(host, memory);
        return false;
    }
    spans->next.capacity = (uint32_t)capacity;
    Slab *slabs = (Slab *)(memory + SLAB_ALIGNMENT - (uintptr_t)memory % SLAB_ALIGNMENT);
    if (spans->slabs)
        memcpy(slabs, spans->slabs, spans->next.count * sizeof *slabs);
    srt_release(host, spans->slab_memory);
    spans->slab_memory = memory;
    spans->slabs = slabs;
    return true;
}

void srt_spans_release(const sortie_host *host, Spans *spans) {
    ARRAY_RELEASE(host, spans->chains);
    ARRAY_RELEASE(host, spans->next);
    srt_release(host, spans->slab_memory);
    *spans = (Spans){0};
}
