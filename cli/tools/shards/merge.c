#include "tools/shards/shards.h"

#include "tools/shards/shard_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct Merging {
    ShardReader *shards;
    size_t count;
    Level level;
    Failure *failure;
} Merging;

// Compares every `step`th text, ending with the last.
static bool texts_agree(const TextList *first, const TextList *second, size_t step) {
    bool agree = first->count == second->count;
    for (size_t index = step - 1; agree && index < first->count; index += step)
        agree = strcmp(first->items[index], second->items[index]) == 0;
    return agree;
}

// Null if there is none.
static const char *find_difference(const ShardHeader *first, const ShardHeader *second) {
    if (first->count != second->count)
        return "numbers of shards";
    if (first->level_checksum != second->level_checksum || first->part_count != second->part_count)
        return "levels";
    if (first->no_geometry != second->no_geometry || !texts_agree(&first->flags, &second->flags, 1))
        return "flags";
    return texts_agree(&first->markup, &second->markup, 2) ? NULL : "markup";
}

// `paths` has a place for each shard of the bake.
static bool check_shards(const Merging *merging, const char **paths) {
    const ShardReader *first = merging->shards;
    for (const ShardReader *shard = first; shard < first + merging->count; shard++) {
        const char *difference = find_difference(&first->header, &shard->header);
        if (difference)
            return REFUSE(merging->failure, "%s and %s were baked with different %s", first->path, shard->path,
                          difference);
        const char **path = &paths[shard->header.number - 1];
        if (*path)
            return REFUSE(merging->failure, "%s and %s are both shard %u/%u", *path, shard->path, shard->header.number,
                          shard->header.count);
        *path = shard->path;
    }
    for (uint32_t index = 0; index < first->header.count; index++)
        if (!paths[index])
            return REFUSE(merging->failure, "shard %u/%u is missing", index + 1, first->header.count);
    return true;
}

static bool read_headers(Merging *merging, const char *const *paths) {
    for (size_t index = 0; index < merging->count; index++)
        if (!shard_read_header(paths[index], &merging->shards[index], merging->failure))
            return false;
    const char **places = (const char **)memory_allocate(merging->shards->header.count, sizeof *places);
    bool sound = check_shards(merging, places);
    free((void *)places);
    return sound;
}

static bool take_flags(const Merging *merging, MapOptions *options) {
    const TextList *stored = &merging->shards->header.flags;
    TextList given = shard_list_flags(options);
    options->no_geometry |= merging->shards->header.no_geometry != 0;
    bool taken = true;
    for (size_t index = 0; taken && index < stored->count; index += 2) {
        const char *name = stored->items[index];
        bool overridden = false;
        for (size_t other = 0; other < given.count; other += 2)
            overridden |= strcmp(given.items[other], name) == 0;
        const Option *option = option_find(map_option_table, name);
        if (!option || option->kind == OPTION_TEXT)
            taken = REFUSE(merging->failure, "%s: has the unknown flag --%.60s", merging->shards->path, name);
        else if (!overridden)
            taken = option_set(option, options, stored->items[index + 1], merging->failure);
    }
    text_list_release(&given);
    return taken;
}

static bool take_part(Merging *merging, const sortie_host *host, uint32_t index) {
    ShardReader *shard = merging->shards, *end = shard + merging->count;
    while (shard < end && shard->next_part != index)
        shard++;
    if (shard == end)
        return REFUSE(merging->failure, "no shard carries file %u of the level; bake them again", index + 1);
    Level part;
    bool taken = shard_read_part(shard, host, &part, merging->failure) &&
                 level_append(&merging->level, &part, NULL, merging->failure);
    level_release(&part);
    return taken;
}

static bool take_content(Merging *merging, const sortie_host *host, const MapOptions *options) {
    const ShardHeader *header = &merging->shards->header;
    bool taken = level_create(host, &merging->level, merging->failure);
    for (uint32_t index = 0; taken && index < header->part_count; index++)
        taken = take_part(merging, host, index);
    for (size_t index = 0; taken && index < merging->count; index++)
        taken = shard_read_tiles(&merging->shards[index], options->cache, merging->failure);
    if (options->markup.count == 0)
        level_add_markup(&merging->level, &header->markup);
    return taken;
}

bool shards_merge(const char *const *paths, size_t count, MapOptions *options, MapSource *source, Failure *failure) {
    *source = (MapSource){0};
    Merging merging = {memory_allocate(count, sizeof(ShardReader)), count, .failure = failure};
    bool merged = read_headers(&merging, paths) && take_flags(&merging, options) &&
                  workers_start(options->threads, &source->workers, failure) &&
                  take_content(&merging, workers_get_host(source->workers), options) &&
                  map_source_bake_level("the merged level", &merging.level, options, NULL, source, failure);
    for (size_t index = 0; index < count; index++)
        shard_header_release(&merging.shards[index].header);
    free(merging.shards);
    level_release(&merging.level);
    if (!merged)
        map_source_close(source);
    return merged;
}
