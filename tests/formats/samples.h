// Small files of every format that Sortie stores, made by today's code from the level and scenarios in sources/.
#ifndef SORTIE_TESTS_FORMATS_SAMPLES_H
#define SORTIE_TESTS_FORMATS_SAMPLES_H

#include "tools/files.h"

#include <sortie/world.h>

#define SAMPLE_CELL 0.25F

// Fills the working directory with copies of the sources, and with these:
//
//     yard.map        yard.obj with markup.yaml, a heightmap, generated links, a coarse graph and a flight volume
//     yard.tile       its tile (0, 0)
//     yard.graph      its roads
//     yard.cache      the tile cache of its bake
//     yard.routes     the routes between its places
//     yard.shard      the only shard of yard.obj with markup.yaml
//     fight.snapshot  the world of fight.yaml on that map, as it ends
//     fight.facts     the same without its caches
//     fight.recording
//     fight.db        its telemetry
void samples_write(void);

// Plays NAME.yaml on yard.map, and writes NAME.snapshot, NAME.facts and NAME.recording.
void sample_play(const char *name);

// These end the program if they fail. Release the bytes with free(data).
FileBytes sample_read(const char *path);
sortie_map *sample_load_map(const sortie_host *host, const char *path);

// A world for a snapshot of that map, with the terrain that the sandbox gives it.
sortie_status sample_create_world(const sortie_host *host, sortie_map *map, sortie_world **world, sortie_error *error);

#endif
