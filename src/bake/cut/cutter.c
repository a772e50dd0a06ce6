#include "bake/cut/cutter.h"

#include "bake/cut/slice.h"
#include "base/error.h"
#include "map/draft.h"

#include <string.h>

// One stamp being applied.
typedef struct Press {
    Cutter *cutter;
    const MapSettings *settings;
    const Stamp *stamp;
    const HalfPlane *sides;
    Interval heights; // above the tile's base
    uint32_t rank;
    Pieces *pieces;
} Press;

static bool could_change(const Stamp *stamp, const Patch *patch) {
    return patch->west < stamp->most.x && patch->east > stamp->least.x && patch->north < stamp->most.z &&
           patch->south > stamp->least.z && !patch->removed &&
           (stamp->kind == STAMP_BLOCK || (stamp->areas & ~patch->areas));
}

static bool label(const Press *press, uint32_t index) {
    Cutter *cutter = press->cutter;
    Patch *patch = &cutter->quilt.patches.items[index];
    if (press->stamp->switchable) {
        PoseNote note = {press->rank, patch->pose_note};
        patch->pose_note = cutter->notes.count;
        return ARRAY_PUSH(cutter->quilt.host, cutter->notes, note);
    }
    patch->areas |= press->stamp->areas;
    patch->removed = press->stamp->kind == STAMP_BLOCK;
    press->pieces->changed = true;
    return true;
}

// Divides the patch and queues its pieces. One that is too thin to divide is labelled whole.
static bool halve(const Press *press, uint32_t patch, HalfPlane halving) {
    Cutter *cutter = press->cutter;
    Quilt *quilt = &cutter->quilt;
    uint32_t first_piece = quilt->patches.count;
    if (!srt_clip_start(&cutter->clip, quilt, patch) || !srt_clip_by(&cutter->clip, &halving, 1) ||
        !srt_clip_carve(&cutter->clip) || !srt_quilt_mend(quilt, patch))
        return false;
    if (quilt->patches.count == first_piece)
        return quilt->patches.items[patch].removed || label(press, patch);
    for (uint32_t piece = first_piece; piece < quilt->patches.count; piece++)
        if (!ARRAY_PUSH(quilt->host, cutter->pending, piece))
            return false;
    return ARRAY_PUSH(quilt->host, cutter->pending, patch);
}

static bool press_patch(const Press *press, uint32_t patch) {
    Quilt *quilt = &press->cutter->quilt;
    Clip *clip = &press->cutter->clip;
    if (!srt_clip_start(clip, quilt, patch) || !srt_clip_by(clip, press->sides, press->stamp->side_count))
        return false;
    Slice slice = clip->corners.count > 0 ? srt_slice_find(clip, press->settings, press->heights) : (Slice){0};
    if (!slice.any)
        return true;
    if (press->stamp->kind == STAMP_TAG)
        return label(press, patch);
    if (slice.uneven)
        return halve(press, patch, slice.halving);
    if (!srt_clip_by(clip, slice.sides, slice.side_count))
        return false;
    // Neighbours on uneven ground disagree a little on where a contour runs, which must not leave a needle of wall.
    if (slice.side_count > 0 && srt_clip_is_splinter(clip, 2 * press->settings->cell))
        return true;
    if (!srt_clip_carve(clip))
        return false;
    return clip->corners.count == 0 || (label(press, patch) && srt_quilt_mend(quilt, patch));
}

// Patches that the stamp makes are either outside it, labelled, or queued.
static bool press_stamp(const Press *press) {
    Cutter *cutter = press->cutter;
    cutter->pending.count = 0;
    for (uint32_t patch = 0; patch < cutter->quilt.patches.count; patch++)
        if (could_change(press->stamp, &cutter->quilt.patches.items[patch]) &&
            !ARRAY_PUSH(cutter->quilt.host, cutter->pending, patch))
            return false;
    while (cutter->pending.count > 0) {
        uint32_t patch = cutter->pending.items[--cutter->pending.count];
        if (!cutter->quilt.patches.items[patch].removed && !press_patch(press, patch))
            return false;
    }
    return true;
}

static bool list_covers(const Cutter *cutter, Pieces *pieces) {
    for (uint32_t index = 0; cutter->notes.count > 0 && index < cutter->quilt.patches.count; index++) {
        const Patch *patch = &cutter->quilt.patches.items[index];
        for (uint32_t at = patch->pose_note; !patch->removed && at != NO_LINK; at = cutter->notes.items[at].next)
            if (!ARRAY_PUSH(cutter->quilt.host, pieces->covers,
                            (PieceCover){patch->number, cutter->notes.items[at].stamp}))
                return false;
    }
    return true;
}

sortie_status srt_cut_pieces(Cutter *cutter, const sortie_map *map, const TileDraft *uncut, const Stamps *stamps,
                             Pieces *pieces, sortie_error *error) {
    cutter->notes.count = pieces->covers.count = 0;
    pieces->changed = false;
    pieces->stamps_hash = stamps->hash;
    if (stamps->order.count == 0)
        return SORTIE_OK;
    if (!srt_quilt_start(&cutter->quilt, map, uncut))
        return FAIL_MEMORY(error);
    for (uint32_t rank = 0; rank < stamps->order.count; rank++) {
        const Stamp *stamp = stamp_at(stamps, rank);
        const HalfPlane *sides = stamp->side_count > 0 ? &stamps->sides.items[stamp->first_side] : NULL;
        Interval heights = {stamp->low - uncut->base_height, stamp->high - uncut->base_height};
        if (!press_stamp(&(Press){cutter, &map->settings, stamp, sides, heights, rank, pieces}))
            return FAIL_MEMORY(error);
    }
    TRY(srt_quilt_finish(&cutter->quilt, &pieces->mesh, error));
    return list_covers(cutter, pieces) ? SORTIE_OK : FAIL_MEMORY(error);
}

static bool any_pose_applies(const Stamps *stamps, const Pieces *pieces) {
    for (uint32_t index = 0; index < pieces->covers.count; index++)
        if (stamp_at(stamps, pieces->covers.items[index].stamp)->active)
            return true;
    return false;
}

// Closes the gaps that polygons numbered NO_POLYGON leave. The others' numbers are filled in.
static void drop_polygons(TileDraft *draft, uint16_t *numbers) {
    uint32_t count = draft->polygons.count;
    draft->polygons.count = draft->edges.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        Polygon polygon = draft->polygons.items[index];
        if (numbers[index] == NO_POLYGON)
            continue;
        memmove(draft->edges.items + draft->edges.count, draft->edges.items + polygon.first_edge,
                polygon.edge_count * sizeof(Edge));
        polygon.first_edge = draft->edges.count;
        draft->edges.count += polygon.edge_count;
        numbers[index] = (uint16_t)draft->polygons.count;
        draft->polygons.items[draft->polygons.count++] = polygon;
    }
    for (Edge *edge = draft->edges.items; edge && edge < draft->edges.items + draft->edges.count; edge++)
        if (edge->neighbour != NO_POLYGON)
            edge->neighbour = numbers[edge->neighbour];
}

static bool apply_poses(Cutter *cutter, const sortie_host *host, const Stamps *stamps, const Pieces *pieces,
                        TileDraft *cut) {
    if (!ARRAY_RESIZE(host, cutter->numbers, cut->polygons.count))
        return false;
    memset(cutter->numbers.items, 0, cut->polygons.count * sizeof(uint16_t));
    for (uint32_t index = 0; index < pieces->covers.count; index++) {
        PieceCover cover = pieces->covers.items[index];
        const Stamp *stamp = stamp_at(stamps, cover.stamp);
        if (stamp->active && stamp->kind == STAMP_BLOCK)
            cutter->numbers.items[cover.piece] = NO_POLYGON;
        else if (stamp->active)
            cut->polygons.items[cover.piece].areas |= stamp->areas;
    }
    drop_polygons(cut, cutter->numbers.items);
    return true;
}

bool srt_cut_assemble(Cutter *cutter, const sortie_host *host, const TileDraft *uncut, const Stamps *stamps,
                      const Pieces *pieces, TileDraft *cut) {
    bool posed = any_pose_applies(stamps, pieces);
    if (!posed && !pieces->changed)
        return srt_draft_copy_mesh(host, uncut, cut);
    return srt_draft_copy_mesh(host, &pieces->mesh, cut) &&
           (!posed || apply_poses(cutter, host, stamps, pieces, cut)) && srt_merge_polygons(host, &cutter->merger, cut);
}

void srt_cutter_release(const sortie_host *host, Cutter *cutter) {
    srt_quilt_release(host, &cutter->quilt);
    srt_clip_release(host, &cutter->clip);
    ARRAY_RELEASE(host, cutter->notes);
    ARRAY_RELEASE(host, cutter->pending);
    ARRAY_RELEASE(host, cutter->numbers);
    srt_merger_release(host, &cutter->merger);
}
