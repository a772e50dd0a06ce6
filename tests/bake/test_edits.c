// Random edits, judged against a fresh bake and against the volumes themselves.
#include "volumes.h"

#include "collision/geometry.h"
#include "support/check.h"
#include "support/test_host.h"

enum { VOLUME_COUNT = 14, BOX_COUNT = 5, MOST_CORNERS = 9, MOST_POSES = 3, EDITS = 14, PROBES = 1500 };
enum { TAG_AREA = 1 << 8 };

typedef enum Ground { GROUND_FLOORS, GROUND_HILLS, GROUND_HAND_MADE, GROUND_COUNT } Ground;

typedef struct Mark {
    sortie_volume handle;
    sortie_volume_settings settings;
    Vec3 corners[MOST_CORNERS];
    sortie_pose poses[MOST_POSES];
} Mark;

typedef struct Block {
    sortie_shape handle;
    Vec3 least, most;
} Block;

typedef struct Trial {
    Stage stage;
    Random random;
    Ground ground;
    double lattice; // that most lengths fall on, so that outlines coincide with edges, borders and each other
    Mark marks[VOLUME_COUNT];
    Block blocks[BOX_COUNT];
} Trial;

static double hills(double x, double z) {
    return 1.2 * sin(x / 3) * cos(z / 4);
}

static void add_ground(Stage *stage, Ground ground) {
    stage->settings.as_is = ground == GROUND_HAND_MADE;
    if (ground == GROUND_FLOORS) {
        stage_add_floor(stage, -14, -14, 14, 14, 0);
        stage_add_floor(stage, 0, -8, 12, 8, 4);
        stage_add_quad(stage, (Vec3){-12, 0, -2}, (Vec3){-12, 0, 2}, (Vec3){0, 4, 2}, (Vec3){0, 4, -2});
    } else {
        stage_add_terrain(stage, 28.8, ground == GROUND_HILLS ? 0.8 : 3.2, hills);
    }
}

// Some are a hair off the lattice.
static double draw(Trial *trial, double least, double most) {
    double value = random_between(&trial->random, least, most);
    if (trial->lattice == 0)
        return value;
    double hair = pow(10, random_between(&trial->random, -7, -2)) * (random_below(&trial->random, 2) ? 1 : -1);
    return ceil(value / trial->lattice) * trial->lattice + (random_below(&trial->random, 4) ? 0 : hair);
}

static sortie_pose draw_pose(Trial *trial) {
    double x = draw(trial, -12, 12), y = random_between(&trial->random, -1, 3), z = draw(trial, -12, 12);
    double turn =
        trial->lattice > 0 ? 45 * random_below(&trial->random, 8) + draw(trial, -0.01, 0) : draw(trial, 0, 360);
    return stage_pose(&trial->stage, x, y, z, turn);
}

static void draw_star(Trial *trial, Mark *mark) {
    uint32_t count = 4 + random_below(&trial->random, MOST_CORNERS - 3);
    double step = (random_below(&trial->random, 2) ? 2 : -2) * PI / count;
    for (uint32_t corner = 0; corner < count; corner++)
        mark->corners[corner] = vec3_scale((Vec3){cos(corner * step), 0, sin(corner * step)}, draw(trial, 0.3, 7));
    mark->settings.corners = mark->corners;
    mark->settings.corner_count = count;
}

static void draw_volume(Trial *trial, Mark *mark) {
    Random *random = &trial->random;
    sortie_volume_settings *settings = &mark->settings;
    sortie_volume_settings_init(settings);
    settings->form = (uint8_t)random_below(random, 3);
    settings->effect = (uint8_t)random_below(random, 2);
    settings->mode = random_below(random, 6) ? SORTIE_AREAS_CUT : SORTIE_AREAS_TAG;
    settings->areas = settings->mode == SORTIE_AREAS_TAG ? TAG_AREA : 1U << random_below(random, 3);
    settings->margin = (sortie_bool)random_below(random, 2);
    settings->pose = draw_pose(trial);
    settings->bottom = random_between(random, -4, 0);
    settings->top = random_between(random, 0, 2);
    settings->width = draw(trial, 0.1, 9);
    settings->depth = draw(trial, 0.1, 6);
    settings->radius = draw(trial, 0.1, 4);
    draw_star(trial, mark);
    settings->poses = mark->poses;
    settings->pose_count = random_below(random, 4) ? 0 : MOST_POSES;
    for (uint32_t pose = 0; pose < settings->pose_count; pose++)
        mark->poses[pose] = draw_pose(trial);
}

static void edit_volume(Trial *trial, Mark *mark) {
    sortie_geometry *geometry = trial->stage.geometry;
    sortie_volume_settings *settings = &mark->settings;
    uint32_t choice = random_below(&trial->random, 7);
    if (!mark->handle.id) {
        draw_volume(trial, mark);
        mark->handle = stage_add_volume(&trial->stage, *settings);
    } else if (choice == 0) {
        assert_ok(sortie_volume_remove(geometry, mark->handle, &error));
        mark->handle.id = 0;
    } else if (choice == 1) {
        draw_volume(trial, mark);
        assert_ok(sortie_volume_replace(geometry, mark->handle, settings, &error));
    } else if (choice == 2) {
        settings->enabled = !settings->enabled;
        assert_ok(sortie_volume_set_enabled(geometry, mark->handle, settings->enabled, &error));
    } else if (settings->pose_count > 0) {
        settings->current_pose = random_below(&trial->random, MOST_POSES);
        assert_ok(sortie_volume_select_pose(geometry, mark->handle, settings->current_pose, &error));
    } else {
        settings->pose = draw_pose(trial);
        assert_ok(sortie_volume_move(geometry, mark->handle, settings->pose, &error));
    }
}

static void edit_block(Trial *trial, Block *block) {
    if (block->handle.id) {
        assert_ok(sortie_geometry_remove(trial->stage.geometry, block->handle, &error));
        block->handle.id = 0;
        return;
    }
    block->least.x = draw(trial, -20, 16);
    block->least.z = draw(trial, -20, 16);
    block->most = vec3_add(block->least, (Vec3){draw(trial, 1, 6), 2.5, 3.2});
    block->handle = stage_add_box(&trial->stage, block->least, block->most);
}

static Stage bake_shapes_afresh(const Trial *trial) {
    Stage fresh = stage_open(NULL, trial->stage.pose);
    fresh.settings = trial->stage.settings;
    add_ground(&fresh, trial->ground);
    for (const Block *block = trial->blocks; block < trial->blocks + BOX_COUNT; block++)
        if (block->handle.id)
            stage_add_box(&fresh, block->least, block->most);
    stage_bake(&fresh);
    return fresh;
}

// What must hold at a point, and what may, near an outline.
typedef struct Verdict {
    bool must_block, may_block;
    uint32_t must_have, may_have;
} Verdict;

static void judge_volume(const Trial *trial, const sortie_volume_settings *volume, Vec3 point, Verdict *verdict) {
    const sortie_body *body = &trial->stage.settings.body;
    bool blocks = volume->effect == SORTIE_EFFECT_BLOCK, widened = blocks || volume->margin;
    double base = (volume->pose_count ? volume->poses[volume->current_pose] : volume->pose).position.y;
    double beside = distance_to_volume(volume, point) - (widened ? body->radius : 0);
    double beyond = fmax(base + volume->bottom - (widened ? body->height : 0) - point.y, point.y - base - volume->top);
    bool must = beside < -0.004 && beyond < -0.15, may = beside < 0.06 && beyond < 0.25;
    if (blocks) {
        verdict->must_block |= must;
        verdict->may_block |= may;
    } else {
        verdict->must_have |= must ? volume->areas : 0;
        verdict->may_have |= may || volume->mode == SORTIE_AREAS_TAG ? volume->areas : 0;
    }
}

static void check_point(const Trial *trial, Vec3 point) {
    Verdict verdict = {0};
    for (const Mark *mark = trial->marks; mark < trial->marks + VOLUME_COUNT; mark++)
        if (mark->handle.id && mark->settings.enabled)
            judge_volume(trial, &mark->settings, point, &verdict);
    sortie_reach reach = {0.001F, 0.02F, 0.02F};
    Face face = srt_map_locate(trial->stage.map, (sortie_location){.position = point}, &reach).face;
    require(face.tile ? !verdict.must_block : verdict.may_block, "%.4f, %.4f, %.4f is wrongly %s", point.x, point.y,
            point.z, face.tile ? "open" : "blocked");
    uint32_t areas = face.tile ? face_polygon(face)->areas : verdict.must_have;
    require(!(verdict.must_have & ~areas) && !(areas & ~verdict.may_have), "%.4f, %.4f, %.4f has areas %x", point.x,
            point.y, point.z, areas);
}

static void check_points(Trial *trial, const Stage *plain) {
    uint32_t checked = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        Vec3 point = {.x = random_between(&trial->random, -14, 14), .y = 4.0 * random_below(&trial->random, 2)};
        point.z = random_between(&trial->random, -14, 14);
        Place place = stage_ground(plain, point, 3);
        if (place.face.tile)
            check_point(trial, place.position);
        checked += place.face.tile != NULL;
    }
    assert_true(checked > PROBES / 4);
}

// The fresh world gets its volumes in another order.
static void check_against_fresh_bake(Trial *trial) {
    Stage fresh = bake_shapes_afresh(trial);
    check_points(trial, &fresh);
    assert_no_cracks(trial->stage.map);
    for (int index = VOLUME_COUNT - 1; index >= 0; index--)
        if (trial->marks[index].handle.id)
            stage_add_volume(&fresh, trial->marks[index].settings);
    stage_bake(&fresh);
    assert_int_equal(mesh_hash(trial->stage.map), mesh_hash(fresh.map));
    stage_close(&fresh);
}

// Changes that are still pending must survive too.
static void carry_on_from_a_file(Stage *stage) {
    sortie_map *copy = reloaded(stage->map, true);
    stage_close(stage);
    stage->map = copy;
    stage->geometry = sortie_map_get_geometry(copy);
}

static void run_trial(uint32_t seed, const sortie_host *host) {
    Trial trial = {.random = random_make(seed), .ground = seed % GROUND_COUNT, .lattice = seed % 2 ? 0 : 0.8};
    trial.stage = stage_open(host, stage_poses[random_below(&trial.random, 2) ? 0 : seed / 6 % POSE_COUNT]);
    trial.stage.settings.body.radius = seed % 5 ? 0.4F : 0;
    add_ground(&trial.stage, trial.ground);
    stage_bake(&trial.stage);
    for (int edit = 1; edit <= EDITS; edit++) {
        for (uint32_t left = 1 + random_below(&trial.random, 5); left > 0; left--)
            edit_volume(&trial, &trial.marks[random_below(&trial.random, VOLUME_COUNT)]);
        if (trial.ground != GROUND_HAND_MADE && random_below(&trial.random, 3) == 0)
            edit_block(&trial, &trial.blocks[random_below(&trial.random, BOX_COUNT)]);
        if (random_below(&trial.random, EDITS) == 0)
            carry_on_from_a_file(&trial.stage);
        stage_update(&trial.stage);
        if (edit % (EDITS / 2) == 0)
            check_against_fresh_bake(&trial);
    }
    stage_close(&trial.stage);
}

static void an_edited_map_equals_a_fresh_bake_and_follows_its_volumes(void **state) {
    (void)state;
    TestHost threaded;
    test_host_init(&threaded, 2);
    for (uint32_t seed = 0, count = getenv("SORTIE_SOAK") ? 2000 : 36; seed < count; seed++)
        run_trial(seed, seed % 7 ? NULL : &threaded.host);
    assert_int_equal(threaded.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edited_map_equals_a_fresh_bake_and_follows_its_volumes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
