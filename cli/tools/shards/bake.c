#include "tools/shards/shards.h"

#include "tools/manifest.h"
#include "tools/shards/shard_file.h"
#include "tools/text.h"

#include <sortie/paint.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Beyond its region a shard needs half a tile, and a tile's border.
enum { CELLS_BEYOND = 80 };

static const sortie_bounds everywhere = {{-SORTIE_MAX_COORDINATE, -SORTIE_MAX_COORDINATE, -SORTIE_MAX_COORDINATE},
                                         {SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE}};

typedef struct Sharding {
    const char *path;
    const MapOptions *options;
    const sortie_host *host;
    Shard shard;
    ShardHeader header;
    sortie_bounds region;
    OutputFile output;
    Level level; // all that shapes the region
    Failure *failure;
} Sharding;

static bool is_whole(double number, double least, double most) {
    return number >= least && number <= most && number == floor(number);
}

bool shard_parse(const char *text, Shard *shard, Failure *failure) {
    char *first = memory_copy_text(text), *slash = strchr(first, '/');
    double number = 0, count = 0;
    if (slash)
        *slash = 0;
    bool parsed = slash && text_parse_number(first, &number) && text_parse_number(slash + 1, &count) &&
                  is_whole(count, 1, MAX_SHARDS) && is_whole(number, 1, count);
    free(first);
    if (!parsed)
        return REFUSE(failure, "--shard: expected I/N, with I from 1 to N and N up to %d, not \"%.60s\"", MAX_SHARDS,
                      text);
    *shard = (Shard){(uint32_t)number, (uint32_t)count};
    return true;
}

static void add_flag(TextList *flags, const Option *option, char *value) {
    LIST_APPEND(*flags, memory_copy_text(option->name));
    LIST_APPEND(*flags, value);
}

static void list_flag(const Option *option, const void *value, const void *usual, TextList *flags) {
    if (option->kind == OPTION_SWITCH && *(const bool *)value)
        add_flag(flags, option, memory_copy_text("true"));
    if (option->kind == OPTION_FLOAT && *(const float *)value != *(const float *)usual)
        add_flag(flags, option, text_format("%.17g", *(const float *)value));
    if (option->kind == OPTION_DOUBLE && *(const double *)value != *(const double *)usual)
        add_flag(flags, option, text_format("%.17g", *(const double *)value));
    const PositionList *points = value;
    for (size_t index = 0; option->kind == OPTION_POSITIONS && index < points->count; index++) {
        sortie_vec3 point = points->items[index];
        add_flag(flags, option, text_format("%.17g,%.17g,%.17g", point.x, point.y, point.z));
    }
}

TextList shard_list_flags(const MapOptions *options) {
    MapOptions usual = map_options_default();
    TextList flags = {0};
    for (const Option *option = map_option_table; option->name; option++)
        list_flag(option, (const char *)options + option->offset, (const char *)&usual + option->offset, &flags);
    return flags;
}

// Halves the longer side again and again. The outermost regions reach to the end of the world.
static sortie_bounds region_of(sortie_bounds level, Shard shard) {
    sortie_bounds region = everywhere;
    for (uint32_t index = shard.number - 1, count = shard.count; count > 1;) {
        bool along_x = level.max.x - level.min.x >= level.max.z - level.min.z, lower = index < count / 2;
        double *low = along_x ? &level.min.x : &level.min.z, *high = along_x ? &level.max.x : &level.max.z;
        uint32_t half = count / 2;
        double cut = *low + (*high - *low) * half / count;
        sortie_vec3 *side = lower ? &region.max : &region.min;
        *(along_x ? &side->x : &side->z) = *(lower ? high : low) = cut;
        index -= lower ? 0 : half;
        count = lower ? half : count - half;
    }
    return region;
}

static bool holds_middle(sortie_bounds region, sortie_bounds box) {
    double x = (box.min.x + box.max.x) / 2, z = (box.min.z + box.max.z) / 2;
    return x >= region.min.x && x < region.max.x && z >= region.min.z && z < region.max.z;
}

static bool start_file(Sharding *sharding, uint32_t part_count) {
    ShardHeader *header = &sharding->header;
    *header =
        (ShardHeader){sharding->shard.number, sharding->shard.count, .part_count = part_count,
                      .no_geometry = sharding->options->no_geometry, .flags = shard_list_flags(sharding->options)};
    FileBytes bytes = {0};
    if (!level_is_builtin(sharding->path) && !file_read(sharding->path, &bytes, sharding->failure))
        return false;
    header->level_checksum = shard_checksum(bytes);
    free(bytes.data);
    const TextList *markup = &sharding->options->markup;
    for (size_t index = 0; index < markup->count; index++) {
        if (!text_read_yaml(markup->items[index], &bytes, sharding->failure))
            return false;
        LIST_APPEND(header->markup, memory_copy_text(markup->items[index]));
        LIST_APPEND(header->markup, bytes.data);
    }
    shard_write_header(sharding->output.stream, header);
    return true;
}

static bool take_single_file(Sharding *sharding) {
    Level *level = &sharding->level;
    if (!level_load(sharding->host, sharding->path, &sharding->options->level, level, sharding->failure))
        return false;
    sortie_geometry_info info;
    sortie_geometry_info_init(&info);
    sortie_geometry_get_info(level->geometry, &info, NULL);
    sharding->region = region_of(info.bounds, sharding->shard);
    return start_file(sharding, 1) &&
           (sharding->shard.number > 1 || shard_write_part(sharding->output.stream, 0, level, sharding->failure));
}

static bool take_if_near(Sharding *sharding, Manifest *manifest, uint32_t index) {
    const MapOptions *options = sharding->options;
    double reach = CELLS_BEYOND * (double)options->cell + options->body.radius + SORTIE_MAX_PAINT_MARGIN;
    sortie_bounds box = manifest->files[index].bounds, near = sharding->region;
    near.min = (sortie_vec3){near.min.x - reach, near.min.y, near.min.z - reach};
    near.max = (sortie_vec3){near.max.x + reach, near.max.y, near.max.z + reach};
    if (box.max.x < near.min.x || box.min.x > near.max.x || box.max.z < near.min.z || box.min.z > near.max.z)
        return true;
    Level part;
    Failure *failure = sharding->failure;
    bool taken =
        manifest_load_file(sharding->host, manifest, index, &options->level, &part, failure) &&
        (!holds_middle(sharding->region, box) || shard_write_part(sharding->output.stream, index, &part, failure)) &&
        level_append(&sharding->level, &part, &near, failure);
    level_release(&part);
    return taken;
}

static sortie_bounds extent_of(const Manifest *manifest) {
    sortie_bounds all = manifest->files[0].bounds;
    for (const ManifestFile *file = manifest->files; file < manifest->files + manifest->file_count; file++) {
        all.min = (sortie_vec3){fmin(all.min.x, file->bounds.min.x), 0, fmin(all.min.z, file->bounds.min.z)};
        all.max = (sortie_vec3){fmax(all.max.x, file->bounds.max.x), 0, fmax(all.max.z, file->bounds.max.z)};
    }
    return all;
}

static bool take_manifest(Sharding *sharding) {
    Manifest manifest;
    bool taken = manifest_read(sharding->path, &manifest, sharding->failure) &&
                 start_file(sharding, manifest.file_count) &&
                 level_create(sharding->host, &sharding->level, sharding->failure);
    if (taken)
        sharding->region = region_of(extent_of(&manifest), sharding->shard);
    for (uint32_t index = 0; taken && index < manifest.file_count; index++)
        taken = take_if_near(sharding, &manifest, index);
    sharding->level.partial = true;
    manifest_release(&manifest);
    return taken;
}

bool shard_bake(const char *path, const MapOptions *options, Shard shard, const char *output, MapSource *source,
                Failure *failure) {
    *source = (MapSource){0};
    if (!workers_start(options->threads, &source->workers, failure))
        return false;
    Sharding sharding = {path, options, workers_get_host(source->workers), shard, .failure = failure};
    bool baked = output_open(&sharding.output, output, failure) &&
                 (level_is_manifest(path) ? take_manifest : take_single_file)(&sharding) &&
                 map_source_bake_level(path, &sharding.level, options, &sharding.region, source, failure) &&
                 shard_write_tiles(sharding.output.stream, options->cache, failure) &&
                 output_commit(&sharding.output, failure);
    output_abandon(&sharding.output);
    level_release(&sharding.level);
    shard_header_release(&sharding.header);
    if (!baked)
        map_source_close(source);
    return baked;
}
