// What fuzzing has found. Files in faults/ are inputs as the fuzzer left them; a snapshot's caches change too often for
// that, so those are damaged here.
#include "formats/samples.h"
#include "fuzz/parser.h"
#include "support/check.h"
#include "tools/text.h"
#include "world/world.h"

typedef struct Fault {
    const char *file;
    const Parser *parser;
    const char *refusal; // null if it is sound
} Fault;

static const Fault faults[] = {
    {"tiles_without_stops.shard", &map_parser, NULL},
    {"corners_that_nearly_meet.tile", &map_parser, "a neighbour does not share its edge"},
};

static void kept_inputs_do_no_harm(void **state) {
    (void)state;
    for (const Fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        char *path = text_format("%s/%s", SORTIE_FAULTS, fault->file);
        FileBytes bytes = sample_read(path);
        Failure failure;
        bool accepted = parser_try(fault->parser, bytes.data, bytes.size, &failure);
        require(fault->refusal ? !accepted && strstr(failure.message, fault->refusal) : accepted, "%s: %s", fault->file,
                accepted ? "accepted" : failure.message);
        free(bytes.data);
        free(path);
    }
}

// Whether the value, once saved, comes back from the snapshot. Bad facts are refused, and bad caches dropped.
static bool survives_saving(const char *snapshot, double *(*field_of)(sortie_world *world), double value) {
    sortie_map *map = sample_load_map(NULL, "yard.map");
    sortie_world *world = NULL;
    FileBytes sound = sample_read(snapshot);
    assert_ok(sample_create_world(NULL, map, &world, &error));
    assert_ok(sortie_world_restore(world, sound.data, sound.size, &error));
    *field_of(world) = value;
    uint64_t size = 2 * sound.size;
    void *damaged = memory_allocate(size, 1);
    assert_ok(sortie_world_save(world, damaged, size, &size, &error));
    *field_of(world) = 0;
    sortie_world_restore(world, damaged, size, NULL);
    bool survives = *field_of(world) == value;
    free(damaged);
    free(sound.data);
    sortie_world_destroy(world);
    sortie_map_destroy(map);
    return survives;
}

static double *clock_of(sortie_world *world) {
    return &world->crowd.time;
}

static double *plan_time_of(sortie_world *world) {
    return &((Companion *)registry_at(&world->combat.companions.all, 0))->planned_at;
}

static double *behaviour_time_of(sortie_world *world) {
    return &((Fighter *)registry_at(&world->combat.fighters, 0))->plan.frames[0].since;
}

static void times_fit_whole_numbers(void **state) {
    (void)state;
    const double century = 3e9, too_late = 9e19;
    assert_true(survives_saving("fight.snapshot", clock_of, century));
    assert_false(survives_saving("fight.snapshot", clock_of, too_late));
    assert_false(survives_saving("fight.snapshot", clock_of, -century));
    assert_true(survives_saving("fight.snapshot", behaviour_time_of, century));
    assert_false(survives_saving("fight.snapshot", behaviour_time_of, too_late));
    assert_true(survives_saving("hunt.snapshot", plan_time_of, century));
    assert_false(survives_saving("hunt.snapshot", plan_time_of, too_late));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_inputs_do_no_harm),
        cmocka_unit_test(times_fit_whole_numbers),
    };
    return cmocka_run_group_tests(tests, enter_folder_of_seeds, leave_folder_of_seeds);
}
