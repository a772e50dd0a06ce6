#include "formats/samples.h"
#include "fuzz/exercise.h"
#include "fuzz/parser.h"
#include "support/check.h"

enum { STEPS = 6 };

// A world that refuses a snapshot must be as it was.
static bool attempt(FileBytes bytes, Failure *failure) {
    sortie_map *map = sample_load_map(rationed_host(), "yard.map");
    sortie_world *world = NULL;
    assert_ok(sample_create_world(rationed_host(), map, &world, &error));
    assert_ok(sortie_agent_add(world, NULL, (sortie_vec3){2, 0, 4}, &(sortie_agent){0}, &error));
    uint64_t hash = sortie_world_get_hash(world);
    sortie_error error;
    sortie_status status = sortie_world_restore(world, bytes.data, bytes.size, &error);
    require(status == SORTIE_OK || status == SORTIE_ERROR_MEMORY || sortie_world_get_hash(world) == hash,
            "the world changed, though \"%s\"", error.message);
    exercise_world(world, status == SORTIE_OK ? STEPS : 1);
    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return succeeded(status, &error, failure);
}

static const char *const seeds[] = {"fight.snapshot",   "fight.facts",   "hunt.snapshot",
                                    "errands.snapshot", "errands.facts", NULL};

const Parser snapshot_parser = {.name = "snapshots", .seeds = seeds, .repair = repair_frame, .attempt = attempt};
