#include "tools/map_source.h"

#include "tools/advice.h"
#include "tools/detour_source.h"
#include "tools/files.h"
#include "tools/map_markup.h"
#include "tools/progress.h"
#include "tools/shards/shard_file.h"

#include <sortie/detour.h>
#include <sortie/graph.h>
#include <sortie/links.h>

#include <math.h>
#include <stdlib.h>

enum { RECOGNITION_BYTES = 8 };

#define FIELD(name) offsetof(MapOptions, name)
const Option map_option_table[] = {
    {"radius", "METRES", OPTION_FLOAT, FIELD(body.radius), "the body's radius", 0, 100},
    {"height", "METRES", OPTION_FLOAT, FIELD(body.height), "the body's height", 0.01, 200},
    {"climb", "METRES", OPTION_FLOAT, FIELD(body.climb), "the highest step", 0, 200},
    {"slope", "DEGREES", OPTION_FLOAT, FIELD(body.slope), "the steepest ground", 0, 90},
    {"cell", "METRES", OPTION_FLOAT, FIELD(cell), "the grid on which outlines are found", 0.001, 100},
    {"cell-height", "METRES", OPTION_FLOAT, FIELD(cell_height), "surfaces closer than this are one", 0.001, 100},
    {"as-is", NULL, OPTION_SWITCH, FIELD(as_is), "the level is a finished navmesh: no voxels, no margin", 0, 0},
    {"auto-links", NULL, OPTION_SWITCH, FIELD(auto_links), "generate jumps, drops, climbs and vaults", 0, 0},
    {"drop", "METRES", OPTION_FLOAT, FIELD(abilities.drop), "the highest drop", 0, 1000},
    {"gap", "METRES", OPTION_FLOAT, FIELD(abilities.gap), "the widest gap to jump", 0, 100},
    {"ledge", "METRES", OPTION_FLOAT, FIELD(abilities.ledge), "the highest ledge to mantle", 0, 1000},
    {"vault", "METRES", OPTION_FLOAT, FIELD(abilities.vault), "the highest thing to vault over", 0, 1000},
    {"least-saving", "METRES", OPTION_FLOAT, FIELD(abilities.least_saving), "the walk that a generated link must save",
     0, 1000},
    {"link-cost", "METRES", OPTION_FLOAT, FIELD(abilities.cost), "of a generated link, on top of its length", 0, 1000},
    {"markup", "FILE", OPTION_TEXTS, FIELD(markup), "areas, volumes, links and more, as YAML", 0, 0},
    {"keep-reachable-from", "X,Y,Z", OPTION_POSITIONS, FIELD(keep_reachable_from),
     "remove ground that cannot be reached from here", 0, 0},
    {"coarse-graph", NULL, OPTION_SWITCH, FIELD(coarse_graph), "add a small graph of the whole level", 0, 0},
    {"flight", "RADIUS", OPTION_FLOAT, FIELD(flight), "add a flight volume for flyers of this radius", 0.001, 100},
    {"flight-cell", "METRES", OPTION_FLOAT, FIELD(flight_cell), "its grid (default 0.25, or half of a large radius)",
     0.02, 100},
    {"flight-headroom", "METRES", OPTION_FLOAT, FIELD(flight_headroom), "its air above the level's top", 0, 4000},
    {"scale", "FACTOR", OPTION_DOUBLE, FIELD(level.scale), "metres for each unit (default 1, or an FBX's own)", 1e-6,
     1e6},
    {"up", "y|z", OPTION_CHOICE, FIELD(level.up), "the level's up axis (default y, or an FBX's own)", 0, 0},
    {"flip-winding", NULL, OPTION_SWITCH, FIELD(level.flip_winding), "floors are clockwise seen from above", 0, 0},
    {"skip", "NODE", OPTION_TEXTS, FIELD(level.skip), "leave out a node and all under it", 0, 0},
    {"heightmap-spacing", "METRES", OPTION_DOUBLE, FIELD(level.heightmap_spacing), "between a PNG's pixels", 1e-3, 1e4},
    {"heightmap-unit", "METRES", OPTION_DOUBLE, FIELD(level.heightmap_unit), "for each step of a pixel's value", 1e-6,
     100},
    {"geometry", "LEVEL", OPTION_TEXT, FIELD(detour.geometry), "beside a Detour navmesh, for sight and cover", 0, 0},
    {"detour-exclude", "FLAGS", OPTION_COUNT, FIELD(detour.exclude_flags),
     "leave out what has any of these Detour flags", 0, UINT16_MAX},
    {"detour-link", "AREA=KIND", OPTION_TEXTS, FIELD(detour.link_kinds),
     "the kind of link for a Detour area id (default jump)", 0, 0},
    {"threads", "N", OPTION_COUNT, FIELD(threads), "threads to work on", 1, WORKERS_MAX_THREADS},
    {0},
};

MapOptions map_options_default(void) {
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    sortie_flight_settings flight;
    sortie_flight_settings_init(&flight);
    return (MapOptions){.level = level_default_options(),
                        .body = settings.body,
                        .cell = settings.cell,
                        .abilities = settings.abilities,
                        .cell_height = settings.cell_height,
                        .flight_headroom = flight.headroom,
                        .threads = workers_count_processors()};
}

void map_options_release(MapOptions *options) {
    text_list_release(&options->level.skip);
    text_list_release(&options->markup);
    text_list_release(&options->detour.link_kinds);
    free(options->keep_reachable_from.items);
    options->keep_reachable_from = (PositionList){0};
}

float map_options_get_flight_cell(const MapOptions *options) {
    sortie_flight_settings usual;
    sortie_flight_settings_init(&usual);
    return options->flight_cell > 0 ? options->flight_cell : fmaxf(usual.cell, options->flight / 2);
}

// So that maps for other sizes of body can be pruned alike.
static sortie_status label_roots(sortie_geometry *geometry, const PositionList *points, sortie_error *error) {
    sortie_status status = SORTIE_OK;
    for (size_t index = 0; index < points->count && status == SORTIE_OK; index++) {
        sortie_label root;
        sortie_label_init(&root);
        root.kind = SORTIE_LABEL_ROOT;
        root.number = index;
        root.position = points->items[index];
        status = sortie_label_set(geometry, &root, error);
    }
    return status;
}

static bool prune(const MapOptions *options, MapSource *source, Failure *failure) {
    const PositionList *points = &options->keep_reachable_from;
    sortie_prune_report_init(&source->pruned);
    if (points->count == 0)
        return true;
    sortie_error error;
    sortie_status status =
        sortie_map_prune(source->map, points->items, (uint32_t)points->count, &source->pruned, &error);
    if (status == SORTIE_OK)
        status = label_roots(sortie_map_get_geometry(source->map), points, &error);
    return succeeded(status, &error, failure) || REFUSE_WITHIN(failure, "--keep-reachable-from");
}

// The update gives ladders their links.
static bool mark_map(MapSource *source, Failure *failure) {
    sortie_error error;
    return !source->markup || !source->markup->fresh.first ||
           (succeeded(markup_apply_to_map(&source->markup->fresh, source->map, &error), &error, failure) &&
            succeeded(sortie_map_update(source->map, NULL, &error), &error, failure));
}

static bool bakes_ahead(const MapOptions *options) {
    return !options->for_bubbles || options->keep_reachable_from.count > 0 || options->coarse_graph;
}

// It comes last, so that it knows of every link, and of no ground that was pruned.
static bool add_coarse_graph(const MapOptions *options, MapSource *source, Failure *failure) {
    sortie_error error;
    return !options->coarse_graph || succeeded(sortie_map_bake_coarse_graph(source->map, &error), &error, failure);
}

// A saved map keeps its own volume unless that is for another radius.
static bool add_flight(const MapOptions *options, sortie_map *map, Failure *failure) {
    sortie_flight_info info;
    sortie_flight_info_init(&info);
    sortie_flight_get_info(map, &info, NULL);
    if (options->flight == 0 || (info.present && info.radius == options->flight && options->flight_cell == 0))
        return true;
    sortie_flight_settings settings;
    sortie_flight_settings_init(&settings);
    settings.radius = options->flight;
    settings.cell = map_options_get_flight_cell(options);
    settings.headroom = options->flight_headroom;
    sortie_error error;
    return succeeded(sortie_flight_bake(map, &settings, &error), &error, failure) || REFUSE_WITHIN(failure, "--flight");
}

static bool bake_with_progress(sortie_geometry *geometry, const MapOptions *options, const sortie_bounds *region,
                               sortie_map **map, Failure *failure) {
    Progress progress = progress_start("Baking");
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.body = options->body;
    settings.cell = options->cell;
    settings.cell_height = options->cell_height;
    settings.as_is = options->as_is;
    settings.auto_links = options->auto_links && !region;
    settings.cache = options->cache;
    settings.region = region;
    settings.abilities = options->abilities;
    settings.progress = progress_update;
    settings.progress_user = &progress;
    sortie_error error;
    bool has_tiles = region ? !options->as_is : bakes_ahead(options); // a finished navmesh is welded whole
    sortie_status status = (has_tiles ? sortie_map_bake : sortie_map_create)(geometry, &settings, map, &error);
    progress_finish(&progress);
    return succeeded(status, &error, failure);
}

static bool bake(sortie_geometry *geometry, const MapOptions *options, MapSource *source, Failure *failure) {
    sortie_error error;
    if (options->auto_links && !succeeded(sortie_geometry_prepare(geometry, &error), &error, failure))
        return false;
    double start = clock_seconds();
    source->baked = advise_before_bake(geometry, options, failure) &&
                    (!bakes_ahead(options) || advise_before_flight(geometry, options, failure)) &&
                    bake_with_progress(geometry, options, NULL, &source->map, failure) &&
                    (!bakes_ahead(options) || advise_after_bake(source->map, options, failure)) &&
                    mark_map(source, failure) && prune(options, source, failure) &&
                    add_coarse_graph(options, source, failure) && add_flight(options, source->map, failure);
    source->bake_seconds = clock_seconds() - start;
    return source->baked;
}

static bool bake_region(sortie_geometry *geometry, const MapOptions *options, const sortie_bounds *region,
                        MapSource *source, Failure *failure) {
    double start = clock_seconds();
    source->baked = advise_before_bake(geometry, options, failure) &&
                    bake_with_progress(geometry, options, region, &source->map, failure);
    source->bake_seconds = clock_seconds() - start;
    return source->baked;
}

bool map_source_bake_level(const char *name, const Level *level, const MapOptions *options, const sortie_bounds *region,
                           MapSource *source, Failure *failure) {
    if (!map_markup_open(name, level, level->geometry, options, &source->markup, failure))
        return false;
    return (region ? bake_region(level->geometry, options, region, source, failure)
                   : bake(level->geometry, options, source, failure)) ||
           REFUSE_WITHIN(failure, "%s", name);
}

static bool bake_level(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    Level level;
    LevelOptions reading = options->level;
    reading.most_heightmap_area = advise_most_area(options);
    if (!level_load(workers_get_host(source->workers), path, &reading, &level, failure))
        return false;
    bool baked = map_source_bake_level(path, &level, options, NULL, source, failure);
    level_release(&level);
    return baked;
}

static void warn_if_ignored(const char *path, const char *flag, float asked, float usual, float saved) {
    if (asked != usual && asked != saved)
        print_warning("%s was baked with %s %g; %s %g applies only to a level", path, flag, saved, flag, asked);
}

static void warn_of_ignored_sizes(const char *path, const sortie_map *map, const MapOptions *options) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    MapOptions usual = map_options_default();
    warn_if_ignored(path, "--radius", options->body.radius, usual.body.radius, info.body.radius);
    warn_if_ignored(path, "--height", options->body.height, usual.body.height, info.body.height);
    warn_if_ignored(path, "--climb", options->body.climb, usual.body.climb, info.body.climb);
    warn_if_ignored(path, "--slope", options->body.slope, usual.body.slope, info.body.slope);
    warn_if_ignored(path, "--cell", options->cell, usual.cell, info.cell);
    warn_if_ignored(path, "--cell-height", options->cell_height, usual.cell_height, info.cell_height);
    if (options->as_is && !info.as_is)
        print_warning("%s is baked already; --as-is is ignored", path);
}

static void warn_of_ignored_reading(const char *path, const LevelOptions *level) {
    if (level->scale > 0 || level->up != LEVEL_UP_AS_DECLARED || level->flip_winding || level->skip.count)
        print_warning("%s is baked already; flags that say how to read a level are ignored", path);
}

static bool mark_loaded_map(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    if (!map_markup_open(path, NULL, sortie_map_get_geometry(source->map), options, &source->markup, failure))
        return false;
    if (!source->markup->fresh.first)
        return true;
    sortie_update_report report;
    sortie_update_report_init(&report);
    sortie_error error;
    if (!succeeded(sortie_map_update(source->map, &report, &error), &error, failure))
        return false;
    if (report.changes_ignored > 0)
        return REFUSE(failure, "%s: was saved with --no-geometry, which shapes and walkable volumes need", path);
    return mark_map(source, failure);
}

// A map that has such links keeps them, unless other abilities are asked for.
static bool link_loaded_map(const MapOptions *options, sortie_map *map, Failure *failure) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    sortie_abilities asked = options->abilities, usual = map_options_default().abilities;
    bool as_usual = asked.drop == usual.drop && asked.gap == usual.gap && asked.ledge == usual.ledge &&
                    asked.vault == usual.vault && asked.least_saving == usual.least_saving && asked.cost == usual.cost;
    if (as_usual && (info.auto_links || !options->auto_links))
        return true;
    sortie_error error;
    return succeeded(sortie_map_generate_links(map, info.auto_links || options->auto_links, &asked, &error), &error,
                     failure);
}

static bool finish_loaded_map(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    if (!link_loaded_map(options, source->map, failure))
        return REFUSE_WITHIN(failure, "%s", path);
    if (!mark_loaded_map(path, options, source, failure))
        return false;
    if (!prune(options, source, failure) || !add_coarse_graph(options, source, failure) ||
        !add_flight(options, source->map, failure))
        return REFUSE_WITHIN(failure, "%s", path);
    warn_of_ignored_sizes(path, source->map, options);
    if (!options->detour.geometry)
        warn_of_ignored_reading(path, &options->level);
    return true;
}

static bool load_map(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    FileBytes bytes;
    if (!file_read(path, &bytes, failure))
        return false;
    sortie_error error;
    sortie_status status =
        sortie_map_load(workers_get_host(source->workers), bytes.data, bytes.size, &source->map, &error);
    free(bytes.data);
    return (succeeded(status, &error, failure) || REFUSE_WITHIN(failure, "%s", path)) &&
           finish_loaded_map(path, options, source, failure);
}

static bool import_map(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    double start = clock_seconds();
    source->baked = detour_source_load(workers_get_host(source->workers), path, options, &source->map, failure) &&
                    finish_loaded_map(path, options, source, failure);
    source->bake_seconds = clock_seconds() - start;
    return source->baked;
}

static bool open_by_kind(const char *path, FileBytes start, const MapOptions *options, MapSource *source,
                         Failure *failure) {
    if (shard_recognise(start))
        return REFUSE(failure, "%s: is one shard of a map; `sortie merge` joins them", path);
    if (sortie_detour_recognise(start.data, start.size))
        return import_map(path, options, source, failure);
    const DetourOptions *detour = &options->detour;
    if (detour->geometry || detour->exclude_flags || detour->link_kinds.count)
        return REFUSE(failure, "%s: is no Detour navmesh, which --geometry and the --detour flags are for", path);
    return (sortie_map_recognise(start.data, start.size) ? load_map : bake_level)(path, options, source, failure);
}

bool map_source_open(const char *path, const MapOptions *options, MapSource *source, Failure *failure) {
    *source = (MapSource){0};
    FileBytes start = {0};
    if (!level_is_builtin(path) && !file_read_start(path, RECOGNITION_BYTES, &start, failure))
        return false;
    bool opened = workers_start(options->threads, &source->workers, failure) &&
                  open_by_kind(path, start, options, source, failure);
    free(start.data);
    if (!opened)
        map_source_close(source);
    return opened;
}

bool map_source_bake(sortie_geometry *geometry, Workers *workers, const MapOptions *options, MapSource *source,
                     Failure *failure) {
    *source = (MapSource){.workers = workers};
    bool baked = bake(geometry, options, source, failure);
    if (!baked)
        map_source_close(source);
    return baked;
}

void map_source_close(MapSource *source) {
    sortie_map_destroy(source->map);
    workers_stop(source->workers);
    map_markup_release(source->markup);
    *source = (MapSource){0};
}

bool map_save_bytes(const sortie_map *map, bool with_geometry, FileBytes *bytes, Failure *failure) {
    sortie_map_save_settings settings;
    sortie_map_save_settings_init(&settings);
    settings.with_geometry = with_geometry;
    sortie_error error;
    uint64_t size = 0;
    if (!succeeded(sortie_map_save(map, &settings, NULL, 0, &size, &error), &error, failure))
        return false;
    *bytes = (FileBytes){memory_allocate(size, 1), size};
    return succeeded(sortie_map_save(map, &settings, bytes->data, size, &size, &error), &error, failure);
}

bool map_save_file(const sortie_map *map, bool with_geometry, const char *path, Failure *failure) {
    FileBytes bytes = {0};
    bool saved =
        map_save_bytes(map, with_geometry, &bytes, failure) && file_write(path, bytes.data, bytes.size, failure);
    free(bytes.data);
    return saved;
}
