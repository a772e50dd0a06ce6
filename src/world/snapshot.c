// A snapshot holds the game's facts first, in a form that later releases go on reading, and then our caches, which
// only the release that wrote them reads.
#include "world/world.h"

#include "agent/flight/stages.h"
#include "agent/life/stages.h"
#include "agent/snapshot.h"
#include "base/error.h"
#include "world/map_snapshot.h"

static const char MAGIC[MAGIC_SIZE] = {'S', 'O', 'R', 'T', 'S', 'N', 'A', 'P'};
enum { FACTS_VERSION = 1 };

typedef enum Contents {
    FACTS_ALONE,
    WITH_CACHES,
    WITH_BRIEF_CACHES, // for hashing: tiles by their hashes
} Contents;

// Names the release whose caches follow; empty if none do.
typedef struct Stamp {
    char release[64];
} Stamp;

static void archive_facts(Archive *archive, sortie_world *world) {
    srt_crowd_archive_facts(archive, &world->crowd);
    if (!archive_failed(archive))
        srt_lives_archive_facts(archive, &world->crowd);
    if (!archive_failed(archive))
        srt_flock_archive_facts(archive, &world->crowd);
    if (!archive_failed(archive))
        srt_tactics_archive_facts(archive, &world->tactics);
    if (!archive_failed(archive))
        srt_packs_archive_facts(archive, &world->packs, &world->crowd);
    if (!archive_failed(archive))
        srt_combat_archive_facts(archive, &world->combat);
}

// A change that the next step has yet to see.
static void archive_change(Archive *archive, MapChange *change) {
    bool has_tiles = change->tiles.min.x <= change->tiles.max.x;
    srt_archive_bool(archive, &change->any);
    srt_archive_bool(archive, &has_tiles);
    if (has_tiles) {
        srt_archive_vec3(archive, &change->tiles.min);
        srt_archive_vec3(archive, &change->tiles.max);
    }
}

static void archive_caches(Archive *archive, sortie_world *world) {
    Crowd *crowd = &world->crowd;
    for (uint32_t i = 0; i < crowd->terrains->count; i++) {
        Terrain *terrain = &crowd->terrains->items[i];
        MapChange unseen = srt_terrain_find_change(terrain);
        archive_change(archive, archive->reader ? &terrain->change : &unseen);
    }
    srt_crowd_archive_caches(archive, crowd);
    srt_lives_archive_caches(archive, crowd);
    srt_flock_archive_caches(archive, crowd);
    srt_tactics_archive_caches(archive, &world->tactics);
    srt_packs_archive_caches(archive, &world->packs);
    srt_combat_archive_caches(archive, &world->combat);
}

static void write_world(const sortie_world *world, Contents contents, Writer *writer) {
    Archive archive = {.writer = writer};
    sortie_world copy = *world; // archiving reads and writes alike, so it takes nothing const
    srt_writer_open(writer, MAGIC, FACTS_VERSION);
    srt_write_u32(writer, world->terrains.count);
    srt_maps_write_facts(world, writer);
    archive_facts(&archive, &copy);
    Stamp stamp = contents == FACTS_ALONE ? (Stamp){""} : (Stamp){SORTIE_VERSION};
    srt_archive_name(&archive, stamp.release, sizeof stamp.release);
    if (contents == FACTS_ALONE)
        return;
    srt_maps_write_caches(world, contents == WITH_BRIEF_CACHES, writer);
    archive_caches(&archive, &copy);
}

static sortie_status save(const sortie_world *world, Contents contents, Writer writer, uint64_t *size,
                          sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    TRY(CHECK_POINTER(size, error));
    write_world(world, contents, &writer);
    return srt_writer_close(&writer, size, error);
}

sortie_status sortie_world_save(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                sortie_error *error) {
    return save(world, WITH_CACHES, writer_make(bytes, capacity), size, error);
}

sortie_status sortie_world_save_facts(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                      sortie_error *error) {
    return save(world, FACTS_ALONE, writer_make(bytes, capacity), size, error);
}

uint64_t sortie_world_get_hash(const sortie_world *world) {
    Writer writer = writer_make(NULL, 0);
    if (world)
        write_world(world, WITH_BRIEF_CACHES, &writer);
    return srt_writer_hash(&writer);
}

// What the restore did to the maps is no change for the terrains to notice.
static sortie_status settle_terrains(sortie_world *draft, sortie_error *error) {
    for (uint32_t i = 0; i < draft->terrains.count; i++) {
        Terrain *terrain = &draft->terrains.items[i];
        terrain->revision = terrain->map->revision;
        terrain->change = (MapChange){.tiles = bounds_empty()};
        TRY(sortie_filter_update(terrain->filter, error));
    }
    return SORTIE_OK;
}

typedef struct Reading {
    Reader reader;
    bool wants_caches;
    bool reached_caches;
} Reading;

// `draft` has its own list of terrains, which share their parts with the world's.
static sortie_status read_world(Reading *reading, sortie_world *draft, sortie_error *error) {
    Reader *reader = &reading->reader;
    Archive archive = {.reader = reader, .host = &draft->host};
    TRY(srt_maps_read_facts(draft, reader, error));
    archive_facts(&archive, draft);
    Stamp stamp;
    srt_archive_name(&archive, stamp.release, sizeof stamp.release);
    bool has_caches = reading->wants_caches && !archive_failed(&archive) && strcmp(stamp.release, SORTIE_VERSION) == 0;
    reading->reached_caches = has_caches;
    bool same_maps = false;
    if (!archive_failed(&archive)) {
        TRY(has_caches ? srt_maps_read_caches(draft, reader, &same_maps, error) : srt_maps_follow_facts(draft, error));
        TRY(settle_terrains(draft, error));
    }
    if (has_caches && !archive_failed(&archive))
        archive_caches(&archive, draft);
    else if (!archive_failed(&archive))
        reader->offset = reader->size;
    if (archive.short_of_memory)
        return FAIL_MEMORY(error);
    TRY(srt_reader_close(reader, "snapshot", error));
    srt_crowd_resume(&draft->crowd, same_maps);
    return SORTIE_OK;
}

static void exchange_contents(sortie_world *world, sortie_world *draft) {
    sortie_world old = *world;
    *world = *draft;
    *draft = old;
    // The game's own measures are no part of a snapshot.
    draft->tactics.queries.measures = world->tactics.queries.measures;
    world->tactics.queries.measures = old.tactics.queries.measures;
    srt_world_attach(world);
    srt_world_attach(draft);
    world->watchers = old.watchers;
    srt_memos_release(&world->host, &world->watchers.memos);
    srt_watchers_attach(world);
    srt_combat_load_skills(&world->combat);
}

// The maps are restored in place, since agents are read against them, and are put back if anything fails.
static sortie_status replace_world(Reading *reading, sortie_world *world, sortie_world *draft, sortie_error *error) {
    MapBackup backup;
    if (!srt_maps_back_up(world, &backup))
        return FAIL_MEMORY(error);
    sortie_status status = read_world(reading, draft, error);
    if (status == SORTIE_OK)
        exchange_contents(world, draft);
    else
        srt_maps_roll_back(world, &backup);
    srt_release(&world->host, backup.bytes);
    return status;
}

static sortie_status restore(sortie_world *world, Reading *reading, sortie_error *error) {
    sortie_world draft = {.host = world->host, .packs = srt_packs_make(), .combat = srt_combat_make()};
    draft.crowd = srt_crowd_make(&draft.host, &draft.terrains, 0);
    draft.tactics = srt_tactics_make(&draft.crowd);
    srt_world_attach(&draft);
    draft.tactics.casts.caster = world->tactics.casts.caster;
    if (!ARRAY_RESIZE(&draft.host, draft.terrains, world->terrains.count))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < draft.terrains.count; i++)
        draft.terrains.items[i] = world->terrains.items[i];
    sortie_status status = srt_combat_copy_skills(&draft.host, &world->combat, &draft.combat)
                               ? replace_world(reading, world, &draft, error)
                               : FAIL_MEMORY(error);
    srt_combat_release(&draft.host, &draft.combat);
    srt_packs_release(&draft.host, &draft.packs);
    srt_tactics_release(&draft.tactics);
    srt_crowd_release(&draft.crowd);
    ARRAY_RELEASE(&draft.host, draft.terrains);
    ARRAY_RELEASE(&draft.host, draft.centres);
    return status;
}

// Caches that make no sense, as another build of this release may write, must not cost a player the saved game.
sortie_status sortie_world_restore(sortie_world *world, const void *bytes, uint64_t size, sortie_error *error) {
    TRY(srt_world_check_idle(world, error));
    Reader reader;
    TRY(srt_reader_open(&reader, bytes, size, MAGIC, FACTS_VERSION, "snapshot", error));
    uint32_t terrain_count = srt_read_u32(&reader);
    if (terrain_count != world->terrains.count)
        return FAIL(error, SORTIE_ERROR_STATE, "the snapshot is of a world with %u terrains, and this one has %u",
                    terrain_count, world->terrains.count);
    Reading whole = {.reader = reader, .wants_caches = true};
    sortie_error cause = {0};
    sortie_status status = restore(world, &whole, &cause);
    if (status == SORTIE_OK)
        return SORTIE_OK;
    if (status != SORTIE_ERROR_MEMORY && whole.reached_caches)
        return restore(world, &(Reading){.reader = reader}, error);
    return FAIL(error, status, "%s", cause.message);
}
