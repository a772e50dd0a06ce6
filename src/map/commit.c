// Adding, replacing and removing tiles, all or nothing.
//
// The new tiles first take their places in the map's tables, which is easily undone. All that needs memory, the meshes
// and the lists of crossings, is then made on the side. The last step only exchanges pointers and cannot fail.
#include "base/error.h"
#include "base/sort.h"
#include "map/draft.h"
#include "map/link.h"
#include "map/stitch.h"

enum { TILES_PER_TASK = 32, MAX_TILES = 1 << 24 };

#define FIRST_ID (UINT64_C(1) << 16)

// What happens at one pair of coordinates.
typedef struct Change {
    int32_t x, z;
    Tile *before, *after; // the same for a tile that is only stitched again
    Seam seams[SIDE_COUNT];
    Mesh mesh;
} Change;

typedef struct Commit {
    sortie_map *map;
    const TileDraft *drafts;
    uint32_t draft_count;
    ARRAY(Change) changes; // those of the drafts, and then of their neighbours
    Table change_at;
    ARRAY(uint64_t) arrivals; // the keys of tiles where there was none
    uint32_t slot_count;      // before the commit
    Stitcher stitcher;
    Attachment attachment;
} Commit;

static Tile *tile_to_change(const sortie_map *map, int32_t x, int32_t z) {
    return (Tile *)srt_map_tile_at(map, x, z);
}

static uint64_t key_of(const Change *change) {
    return tile_key(change->x, change->z);
}

static bool swaps_tile(const Change *change) {
    return change->before != change->after;
}

static sortie_status list_changes(Commit *commit, sortie_error *error) {
    const sortie_map *map = commit->map;
    if ((uint64_t)map->order.count + commit->draft_count > MAX_TILES)
        return FAIL(error, SORTIE_ERROR_LIMIT, "a map holds at most %d tiles; use a larger cell", MAX_TILES);
    if (!ARRAY_RESERVE(&map->host, commit->changes, commit->draft_count) ||
        !srt_table_reserve(&map->host, &commit->change_at, commit->draft_count))
        return FAIL_MEMORY(error);
    for (uint32_t index = 0; index < commit->draft_count; index++) {
        const TileDraft *draft = &commit->drafts[index];
        if (table_get(&commit->change_at, tile_key(draft->x, draft->z)) != TABLE_MISSING)
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "tile (%d, %d) is given twice", (int)draft->x, (int)draft->z);
        srt_table_set(&map->host, &commit->change_at, tile_key(draft->x, draft->z), index);
        commit->changes.items[commit->changes.count++] =
            (Change){.x = draft->x, .z = draft->z, .before = tile_to_change(map, draft->x, draft->z)};
    }
    return SORTIE_OK;
}

static void create_some_tiles(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    Commit *commit = context;
    for (uint32_t index = task * TILES_PER_TASK; index < MIN((task + 1) * TILES_PER_TASK, commit->draft_count);
         index++) {
        Change *change = &commit->changes.items[index];
        if (commit->drafts[index].polygons.count > 0)
            change->after = srt_tile_create(commit->map, &commit->drafts[index]);
        if (change->before && change->after && change->before->hash == change->after->hash) {
            srt_tile_destroy(&commit->map->host, change->after);
            change->after = change->before;
        }
    }
}

// Also makes room for them in the map's tables.
static bool create_tiles(Commit *commit) {
    sortie_map *map = commit->map;
    srt_jobs_run(&map->host, create_some_tiles, commit, (commit->draft_count + TILES_PER_TASK - 1) / TILES_PER_TASK);
    for (uint32_t index = 0; index < commit->draft_count; index++) {
        const Change *change = &commit->changes.items[index];
        if (commit->drafts[index].polygons.count > 0 && !change->after)
            return false;
        if (change->after && !change->before && !ARRAY_PUSH(&map->host, commit->arrivals, key_of(change)))
            return false;
    }
    srt_sort_keys(commit->arrivals.items, commit->arrivals.count);
    size_t most = (size_t)map->order.count + commit->arrivals.count;
    return ARRAY_RESERVE(&map->host, map->tiles, most) && ARRAY_RESERVE(&map->host, map->order, most) &&
           srt_table_reserve(&map->host, &map->slots, most) && srt_table_reserve(&map->host, &map->ids, most);
}

// Arrivals take the lowest free slots in the order of their keys, so that a loaded map lies in memory like a baked one.
static void choose_slots(Commit *commit) {
    sortie_map *map = commit->map;
    uint32_t slot = map->order.count == map->tiles.count ? map->tiles.count : 0;
    for (uint32_t index = 0; index < commit->arrivals.count; index++) {
        while (slot < map->tiles.count && map->tiles.items[slot])
            slot++;
        commit->changes.items[table_get(&commit->change_at, commit->arrivals.items[index])].after->slot = slot++;
    }
    if (commit->arrivals.count > 0)
        map->tiles.count = MAX(map->tiles.count, slot);
}

static void exchange_tiles(sortie_map *map, uint64_t key, const Tile *leaving, Tile *arriving) {
    if (leaving && arriving)
        arriving->slot = leaving->slot;
    if (arriving) {
        map->tiles.items[arriving->slot] = arriving;
        srt_table_set(&map->host, &map->slots, key, arriving->slot);
    } else if (leaving) {
        map->tiles.items[leaving->slot] = NULL;
        srt_table_remove(&map->slots, key);
    }
}

static void place_tiles(Commit *commit, bool undo) {
    for (uint32_t index = 0; index < commit->draft_count; index++) {
        const Change *change = &commit->changes.items[index];
        Tile *leaving = undo ? change->after : change->before, *arriving = undo ? change->before : change->after;
        exchange_tiles(commit->map, key_of(change), leaving, arriving);
    }
    if (undo)
        commit->map->tiles.count = commit->slot_count;
}

// Null when memory runs out. Other pointers to changes do not outlast it.
static Change *change_of_tile(Commit *commit, Tile *tile) {
    const sortie_host *host = &commit->map->host;
    uint64_t key = tile_key(tile->x, tile->z);
    uint32_t index = table_get(&commit->change_at, key);
    if (index != TABLE_MISSING)
        return &commit->changes.items[index];
    if (!srt_table_set(host, &commit->change_at, key, commit->changes.count) ||
        !ARRAY_PUSH(host, commit->changes, (Change){.x = tile->x, .z = tile->z, .before = tile, .after = tile}))
        return NULL;
    return &commit->changes.items[commit->changes.count - 1];
}

static bool renew_seam(Commit *commit, uint32_t index, Side side) {
    Change *change = &commit->changes.items[index];
    if (change->seams[side].renewed)
        return true;
    Seam seam = {.renewed = true};
    Tile *other = tile_to_change(commit->map, change->x + side_step_x(side), change->z + side_step_z(side));
    if (other && change->after && !srt_seam_find(&commit->stitcher, change->after, side, other, &seam))
        return false;
    change->seams[side] = seam;
    Change *across = other ? change_of_tile(commit, other) : NULL;
    if (across)
        across->seams[side_opposite(side)] = seam;
    return across || !other;
}

// An old tile that had no stitch on a border, and gets none, stays as it is.
static bool needs_sewing(const Change *change) {
    const Tile *tile = change->after;
    if (!tile || swaps_tile(change))
        return tile != NULL;
    for (Side side = SIDE_WEST; side < SIDE_COUNT; side++)
        if (change->seams[side].count > 0)
            return true;
    for (uint32_t edge = 0; edge < tile->edge_count; edge++)
        if (change->seams[tile->edges[edge].side].renewed && tile->edges[edge].neighbour != NO_POLYGON)
            return true;
    return false;
}

static sortie_status prepare(Commit *commit, sortie_error *error) {
    for (uint32_t index = 0; index < commit->draft_count; index++) {
        if (!swaps_tile(&commit->changes.items[index]))
            continue;
        for (Side side = SIDE_WEST; side < SIDE_COUNT; side++)
            if (!renew_seam(commit, index, side))
                return FAIL_MEMORY(error);
        if (!srt_attachment_choose_at(commit->map, &commit->attachment, key_of(&commit->changes.items[index])))
            return FAIL_MEMORY(error);
    }
    for (uint32_t index = 0; index < commit->changes.count; index++) {
        Change *change = &commit->changes.items[index];
        if (needs_sewing(change))
            TRY(srt_mesh_sew(&commit->stitcher, change->after, change->seams, &change->mesh, error));
    }
    return srt_attachment_plan(commit->map, &commit->attachment) ? SORTIE_OK : FAIL_MEMORY(error);
}

static void update_order(Commit *commit, bool any_left) {
    sortie_map *map = commit->map;
    uint64_t *keys = map->order.items;
    uint32_t kept = any_left ? 0 : map->order.count;
    for (uint32_t rank = kept; rank < map->order.count; rank++) {
        uint32_t change = table_get(&commit->change_at, keys[rank]);
        if (change == TABLE_MISSING || commit->changes.items[change].after)
            keys[kept++] = keys[rank];
    }
    map->order.count = kept + commit->arrivals.count;
    for (uint32_t left = commit->arrivals.count; left > 0;) {
        uint64_t *place = &keys[kept + left - 1], arrival = commit->arrivals.items[left - 1];
        *place = kept > 0 && keys[kept - 1] > arrival ? keys[--kept] : commit->arrivals.items[--left];
    }
}

// In the rare event that two hashes give one id, the later tile takes the next that is free.
static void give_id(sortie_map *map, Tile *tile) {
    tile->id = tile->hash & ~(FIRST_ID - 1);
    while (tile->id == 0 || table_get(&map->ids, tile->id) != TABLE_MISSING)
        tile->id += FIRST_ID;
    srt_table_set(&map->host, &map->ids, tile->id, tile->slot);
}

static void install(sortie_map *map, const Change *change) {
    Tile *tile = change->after;
    if (!tile)
        return;
    if (swaps_tile(change))
        give_id(map, tile);
    for (Side side = SIDE_WEST; side < SIDE_COUNT; side++)
        if (change->seams[side].renewed)
            tile->neighbours[side] = srt_map_tile_at(map, tile->x + side_step_x(side), tile->z + side_step_z(side));
    if (!change->mesh.polygons)
        return;
    if (!swaps_tile(change))
        srt_release(&map->host, tile->polygons);
    tile->polygons = change->mesh.polygons;
    tile->edges = change->mesh.edges;
    tile->added = change->mesh.added;
    tile->edge_count = change->mesh.edge_count;
    tile->revision = map->revision;
}

// New corners renumber a polygon's edges, which can reach a tile that the commit has not otherwise touched.
static void pair_edges(const sortie_map *map, Tile *tile) {
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        for (uint32_t corner = 0; corner < tile->polygons[index].edge_count; corner++) {
            Edge *edge = &tile->edges[tile->polygons[index].first_edge + corner];
            if (edge->side == SIDE_INSIDE && edge->neighbour < index)
                continue; // paired from the other side
            Face across = edge_across(tile, edge);
            uint32_t twin = across.tile ? srt_face_find_twin((Face){tile, index}, corner) : MAX_CORNERS;
            edge->twin = twin == MAX_CORNERS ? 0 : (uint8_t)twin;
            if (twin == MAX_CORNERS || face_edges(across)[twin].twin == corner)
                continue;
            Tile *other = map->tiles.items[across.tile->slot];
            other->edges[face_polygon(across)->first_edge + twin].twin = (uint8_t)corner;
            other->revision = map->revision;
        }
}

static void finish(Commit *commit) {
    sortie_map *map = commit->map;
    bool any_swapped = false, any_left = false;
    for (uint32_t index = 0; index < commit->draft_count; index++) {
        const Change *change = &commit->changes.items[index];
        any_swapped |= swaps_tile(change);
        any_left |= change->before && !change->after;
        if (change->before && swaps_tile(change)) {
            srt_table_remove(&map->ids, change->before->id);
            srt_tile_destroy(&map->host, change->before);
        }
    }
    map->revision += any_swapped;
    update_order(commit, any_left);
    for (uint32_t index = 0; index < commit->changes.count; index++)
        install(map, &commit->changes.items[index]);
    for (uint32_t index = 0; index < commit->changes.count; index++)
        if (commit->changes.items[index].mesh.polygons)
            pair_edges(map, commit->changes.items[index].after);
    srt_attachment_apply(map, &commit->attachment);
}

static void abandon(Commit *commit) {
    for (uint32_t index = 0; index < commit->changes.count; index++) {
        Change *change = &commit->changes.items[index];
        srt_release(&commit->map->host, change->mesh.polygons);
        if (swaps_tile(change))
            srt_tile_destroy(&commit->map->host, change->after);
    }
}

static sortie_status attempt(Commit *commit, sortie_error *error) {
    TRY(list_changes(commit, error));
    if (!create_tiles(commit))
        return FAIL_MEMORY(error);
    choose_slots(commit);
    place_tiles(commit, false);
    sortie_status status = prepare(commit, error);
    if (status != SORTIE_OK)
        place_tiles(commit, true);
    return status;
}

sortie_status srt_map_commit(sortie_map *map, const TileDraft *drafts, uint32_t count, sortie_error *error) {
    Commit commit = {
        .map = map, .drafts = drafts, .draft_count = count, .slot_count = map->tiles.count, .stitcher = {.map = map}};
    sortie_status status = attempt(&commit, error);
    if (status == SORTIE_OK)
        finish(&commit);
    else
        abandon(&commit);
    ARRAY_RELEASE(&map->host, commit.changes);
    ARRAY_RELEASE(&map->host, commit.arrivals);
    srt_table_release(&map->host, &commit.change_at);
    srt_stitcher_release(&commit.stitcher);
    srt_attachment_release(&map->host, &commit.attachment);
    return status;
}
