#include "fights/arena.h"

#include <sortie/bake.h>

enum { MOST_BOXES = 256, MOST_EVENTS = 1 << 14, TEXT_SIZE = 4096, NAME_ROOM = SORTIE_NAME_SIZE };

static struct {
    sortie_geometry *geometry;
    sortie_map *map;
    sortie_bounds boxes[MOST_BOXES];
    uint32_t box_count;

    ScenarioFile file;
    Markup markup;
    Sandbox *sandbox;
    FightWatch *fight;
    BattleWatch *battle;
    SandboxEvent events[MOST_EVENTS];
    char reasons[MOST_EVENTS][NAME_ROOM];
    uint32_t event_count;
} arena;

static sortie_error fault;

static void add_box(double west, double bottom, double north, double east, double top, double south) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.position = (sortie_vec3){(west + east) / 2, (bottom + top) / 2, (north + south) / 2};
    assert_int_equal(sortie_geometry_add_box(arena.geometry, (sortie_vec3){east - west, top - bottom, south - north},
                                             &placement, NULL, &fault),
                     SORTIE_OK);
    assert_true(arena.box_count < MOST_BOXES);
    arena.boxes[arena.box_count++] = (sortie_bounds){{west, bottom, north}, {east, top, south}};
}

static void add_house(void) {
    add_box(44, 3, 40, 56, 3.3, 48);
    add_box(44, 0, 40, 56, 3, 40.3);
    add_box(44, 0, 47.7, 56, 3, 48);
    add_box(55.7, 0, 40, 56, 3, 48);
    add_box(49.85, 0, 40, 50.15, 3, 43.2);
    add_box(49.85, 0, 44.8, 50.15, 3, 48);
    add_box(44, 2.2, 40, 44.3, 3, 48);
    add_box(44, 0, 40, 44.3, 1.1, 43.2);
    add_box(44, 0, 44.8, 44.3, 1.1, 48);
    const double piers[][2] = {{40, 41}, {42.4, 43.2}, {44.8, 45.6}, {47, 48}};
    for (size_t i = 0; i < sizeof piers / sizeof *piers; i++)
        add_box(44, 1.1, piers[i][0], 44.3, 2.2, piers[i][1]);
}

int arena_build(void **state) {
    (void)state;
    assert_int_equal(sortie_geometry_create(NULL, &arena.geometry, &fault), SORTIE_OK);
    add_box(-80, -1, -60, 80, 0, 60);
    for (int column = -8; column <= 8; column++)
        for (int row = -4; row <= 4; row++) {
            double x = 8.0 * column + 4, z = 7.0 * row + (column % 2 ? 3.5 : 0);
            add_box(x - 0.25, 0, z - 1.5, x + 0.25, 1.15, z + 1.5);
        }
    add_box(-60, 0, 38, -20, 3, 38.5); // to slip away behind
    add_house();
    return sortie_map_bake(arena.geometry, NULL, &arena.map, &fault);
}

static void stop(void) {
    sandbox_destroy(arena.sandbox);
    free(arena.fight);
    free(arena.battle);
    config_free(&arena.file.document);
    arena.sandbox = NULL;
    arena.fight = NULL;
    arena.battle = NULL;
    arena.file = (ScenarioFile){0};
    arena.markup = (Markup){0};
    arena.event_count = 0;
}

int arena_demolish(void **state) {
    (void)state;
    stop();
    sortie_map_destroy(arena.map);
    sortie_geometry_destroy(arena.geometry);
    return 0;
}

static void note(void *user, const SandboxEvent *event) {
    (void)user;
    if (arena.fight) {
        fight_watch_note(arena.fight, event);
        battle_watch_note(arena.battle, event);
    }
    assert_true(arena.event_count < MOST_EVENTS);
    snprintf(arena.reasons[arena.event_count], NAME_ROOM, "%s", event->reason ? event->reason : "");
    arena.events[arena.event_count] = *event;
    arena.events[arena.event_count].reason = arena.reasons[arena.event_count];
    arena.event_count++;
}

static bool read_scenario(const char *text) {
    char whole[TEXT_SIZE];
    int size = snprintf(whole, sizeof whole, "%s\nlevel: field\n", text);
    assert_true(size < TEXT_SIZE);
    stop();
    ScenarioFile *file = &arena.file;
    return scenario_file_parse(file, "fight.yaml", whole, (size_t)size) && scenario_file_bind(file, arena.map) &&
           (!file->markup.node || !markup_read(&file->markup, 1, &arena.markup));
}

const char *arena_refusal(const char *text) {
    require(!read_scenario(text), "accepted: %s", text);
    return arena.file.document.message;
}

void arena_play(const char *text) {
    require(read_scenario(text), "%s", arena.file.document.message);
    arena.file.scenario.markup = &arena.markup;
    require(sandbox_create(&arena.file.scenario, arena.map, &(SandboxHooks){.on_event = note}, &arena.sandbox,
                           &fault) == SORTIE_OK,
            "%s", fault.message);
    arena.fight = fight_watch_create(arena.sandbox);
    arena.battle = battle_watch_create(arena.sandbox);
    assert_true(arena.fight && arena.battle);
}

Sandbox *arena_sandbox(void) {
    return arena.sandbox;
}

sortie_world *arena_world(void) {
    return sandbox_get_world(arena.sandbox);
}

sortie_geometry *arena_geometry(void) {
    return arena.geometry;
}

double arena_time(void) {
    return sandbox_get_status(arena.sandbox).time;
}

bool arena_until(double time) {
    if (arena_time() >= time - 1e-6)
        return false;
    for (int step = 0; step < FIGHT_STEPS_PER_SAMPLE; step++)
        require(sandbox_step(arena.sandbox, &fault) == SORTIE_OK, "%s", fault.message);
    fight_watch_sample(arena.fight);
    battle_watch_sample(arena.battle);
    return true;
}

void arena_run_to(double time) {
    while (arena_until(time))
        continue;
}

static uint32_t number_of(const char *name) {
    uint32_t number = 0, count = sandbox_get_status(arena.sandbox).body_count;
    while (number < count && strcmp(sandbox_get_body(arena.sandbox, number).name, name) != 0)
        number++;
    require(number < count, "nobody is named %s", name);
    return number;
}

SandboxBody arena_body(const char *name) {
    return sandbox_get_body(arena.sandbox, number_of(name));
}

sortie_agent arena_agent(const char *name) {
    return arena_body(name).agent;
}

SandboxBody *arena_next_fighter(const char *after, SandboxBody *body) {
    for (uint32_t number = after ? number_of(after) + 1 : 0; number < sandbox_get_status(arena.sandbox).body_count;
         number++) {
        *body = sandbox_get_body(arena.sandbox, number);
        if (body->alive && body->is_fighter)
            return body;
    }
    return NULL;
}

uint32_t arena_count_role(sortie_role role) {
    uint32_t count = 0;
    FOR_EACH_FIGHTER (body)
        count += body.fighter.role == role;
    return count;
}

static bool matches(const SandboxEvent *seen, const char *name, const char *event, const char *reason) {
    return (!name || strcmp(seen->name, name) == 0) && strcmp(seen->event, event) == 0 &&
           (!reason || strcmp(seen->reason, reason) == 0);
}

uint32_t arena_count(const char *name, const char *event, const char *reason) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < arena.event_count; i++)
        count += matches(&arena.events[i], name, event, reason);
    return count;
}

const SandboxEvent *arena_first(const char *name, const char *event, const char *reason) {
    for (uint32_t i = 0; i < arena.event_count; i++)
        if (matches(&arena.events[i], name, event, reason))
            return &arena.events[i];
    return NULL;
}

const SandboxEvent *arena_events(uint32_t *count) {
    *count = arena.event_count;
    return arena.events;
}

const FightReport *arena_report(void) {
    return fight_watch_get_report(arena.fight);
}

const BattleReport *arena_battle(void) {
    return battle_watch_get_report(arena.battle);
}

static void clip(double from, double to, double least, double most, double *enters, double *leaves) {
    double first = (least - from) / (to - from), second = (most - from) / (to - from);
    if (from == to) {
        first = from > least && from < most ? -INFINITY : INFINITY;
        second = INFINITY;
    }
    *enters = fmax(*enters, fmin(first, second));
    *leaves = fmin(*leaves, fmax(first, second));
}

bool arena_is_clear(sortie_vec3 from, sortie_vec3 to) {
    for (const sortie_bounds *box = arena.boxes; box < arena.boxes + arena.box_count; box++) {
        double enters = 0, leaves = 1;
        clip(from.x, to.x, box->min.x, box->max.x, &enters, &leaves);
        clip(from.y, to.y, box->min.y, box->max.y, &enters, &leaves);
        clip(from.z, to.z, box->min.z, box->max.z, &enters, &leaves);
        if (enters < leaves)
            return false;
    }
    return true;
}

double arena_distance(sortie_vec3 from, sortie_vec3 to) {
    return hypot(to.x - from.x, to.z - from.z);
}
