// Opens a "MAP or LEVEL": a saved map or a Detour navmesh is loaded, and anything else is read as a level and baked.
#ifndef SORTIE_TOOLS_MAP_SOURCE_H
#define SORTIE_TOOLS_MAP_SOURCE_H

#include "tools/files.h"
#include "tools/level.h"
#include "tools/workers.h"

#include <sortie/flight.h>
#include <sortie/stream.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MapMarkup MapMarkup;

// For a map that is a Detour navmesh.
typedef struct DetourOptions {
    const char *geometry; // a level, or null
    uint32_t exclude_flags;
    TextList link_kinds; // AREA=KIND
} DetourOptions;

// The flags of `sortie bake` that shape the map.
typedef struct MapOptions {
    LevelOptions level;
    DetourOptions detour;
    sortie_body body;
    float cell, cell_height;
    bool as_is, coarse_graph;
    bool auto_links;
    sortie_abilities abilities;
    float flight, flight_cell, flight_headroom; // the first is the radius, or zero for no flight volume
    PositionList keep_reachable_from;
    TextList markup;                          // files
    const struct MarkupSource *inline_markup; // a scenario's, or null
    uint32_t threads;
    sortie_tile_cache *cache; // borrowed, or null
    bool no_geometry;         // when it is saved
    bool for_bubbles;         // a level gets a map with no tiles, unless it is to be pruned
    bool allow_empty;         // an empty bake is only warned of, for commands that show what went wrong
} MapOptions;

// Describes MapOptions.
extern const Option map_option_table[];

MapOptions map_options_default(void);
void map_options_release(MapOptions *options);

// As given, or else one that suits the radius.
float map_options_get_flight_cell(const MapOptions *options);

typedef struct MapSource {
    sortie_map *map;
    Workers *workers;           // the map's host; see workers_get_host
    MapMarkup *markup;          // null for geometry made in code
    bool baked;                 // false for a saved map
    double bake_seconds;        // baking and pruning
    sortie_prune_report pruned; // by keep_reachable_from
} MapSource;

// An empty bake is refused, and a nearly empty one warned of, with the likely cause.
// The ray tree is left to the caller: see sortie_geometry_prepare.
bool map_source_open(const char *path, const MapOptions *options, MapSource *source, Failure *failure);

// The same for geometry made in code with the host of `workers`, which the source takes over, even if this fails.
bool map_source_bake(sortie_geometry *geometry, Workers *workers, const MapOptions *options, MapSource *source,
                     Failure *failure);

// The same for a level that was loaded with the host of the source's workers. `name` is for messages. Given a region,
// it bakes only the tiles there, and leaves links, pruning and all else that needs the whole.
bool map_source_bake_level(const char *name, const Level *level, const MapOptions *options, const sortie_bounds *region,
                           MapSource *source, Failure *failure);

// Does nothing to a source that is zeroed or failed to open.
void map_source_close(MapSource *source);

bool map_save_bytes(const sortie_map *map, bool with_geometry, FileBytes *bytes, Failure *failure);
bool map_save_file(const sortie_map *map, bool with_geometry, const char *path, Failure *failure);

#ifdef __cplusplus
}
#endif
#endif
