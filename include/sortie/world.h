// A world: the maps, agents and players of one game, stepped together.
//
//     sortie_agents_report(...);            where the bodies are
//     sortie_world_step(world, seconds, 0);
//     sortie_agents_get_proposals(...);     where they want to go
//     while (sortie_world_poll_event(world, &event)) ...
#ifndef SORTIE_WORLD_H
#define SORTIE_WORLD_H

#include <sortie/companion.h>
#include <sortie/encounter.h>
#include <sortie/layout.h>
#include <sortie/pack.h>
#include <sortie/perception.h>
#include <sortie/posts.h>
#include <sortie/query.h>
#include <sortie/skill.h>
#include <sortie/squad.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sortie_world_settings {
    uint32_t size;
    uint64_t seed; // for every chance that is taken; 0 by default
} sortie_world_settings;

void sortie_world_settings_init(sortie_world_settings *settings);

// `host` and `settings` may be null for the defaults.
sortie_status sortie_world_create(const sortie_host *host, const sortie_world_settings *settings, sortie_world **world,
                                  sortie_error *error);
void sortie_world_destroy(sortie_world *world);

// Add one for each body size and each set of costs (null for uniform cost). The world keeps the map alive, and the
// caller may edit it between steps. Each step calls sortie_map_step for it, and keeps its ray tree and the filter's
// tables current. `terrain` may be null if the handle is not wanted.
sortie_status sortie_terrain_add(sortie_world *world, sortie_map *map, const sortie_filter_settings *costs,
                                 sortie_terrain *terrain, sortie_error *error);

// For the game's own queries. Either result may be null if it is not wanted.
sortie_status sortie_terrain_get(const sortie_world *world, sortie_terrain terrain, sortie_map **map,
                                 const sortie_filter **filter, sortie_error *error);

// Decides what each body should do for the next `seconds`, from a microsecond to an hour: a paused game does not step.
// If memory runs out part of the way, the step still ends in good order, reports the error, and leaves the searches
// that it could not make to later steps.
sortie_status sortie_world_step(sortie_world *world, double seconds, sortie_error *error);

// Takes the next event of the last step; false when none is left. The next step drops those not taken.
// As this cannot report an error, an event whose `size` the library does not know is filled as that of release 1.0.
sortie_bool sortie_world_poll_event(sortie_world *world, sortie_event *event);

// A snapshot of everything but the level and the events: that includes volumes, links, shapes that were added or
// removed since the terrain was, and rebuilds under way, for which it waits. Sets `size` to the bytes needed, and
// writes them unless `bytes` is null.
sortie_status sortie_world_save(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                sortie_error *error);

// The same without our caches, such as paths, plans and tiles. It is smaller, waits for nothing, and restores as a
// snapshot from an earlier release does.
sortie_status sortie_world_save_facts(const sortie_world *world, void *bytes, uint64_t capacity, uint64_t *size,
                                      sortie_error *error);

// Replaces all that the world holds but its terrains, which must have been added as in the world that was saved, and
// edits their maps to match. Handles from that world are good in this one. With the same release and level the run
// goes on bit for bit; else agents plan again. If memory runs out and is too short to put the maps back, they keep
// some of the snapshot's edits.
sortie_status sortie_world_restore(sortie_world *world, const void *bytes, uint64_t size, sortie_error *error);

// Equal for worlds whose snapshots are equal. It may change between releases.
uint64_t sortie_world_get_hash(const sortie_world *world);

#ifdef __cplusplus
}
#endif
#endif
