// Drawings, recordings and the profiler. The live world is the oracle for its recording.
#include "support/check.h"
#include "support/stage.h"
#include "support/test_host.h"
#include "support/troupe.h"

#include "base/stream.h"

#include <sortie/sortie.h>

#include <stdio.h>

enum { WALKERS = 6, TEXT_SIZE = 1 << 16 };
static const double STEP = 1.0 / 30;

// A drawing as text, with its bodies and the ground that its triangles cover.
typedef struct Transcript {
    char text[TEXT_SIZE];
    size_t length;
    sortie_figure figures[WALKERS];
    uint32_t figure_count;
    const char *only; // a layer, or null
    double area;
    const sortie_map *map; // if set, triangles must hug its ground
} Transcript;

#define NOTE(transcript, ...)                                                                                          \
    ((transcript)->length +=                                                                                           \
     (size_t)snprintf((transcript)->text + (transcript)->length, TEXT_SIZE - (transcript)->length, __VA_ARGS__),       \
     assert_true((transcript)->length < TEXT_SIZE))

static sortie_bool note_layer(void *user, const char *name, uint64_t subject) {
    Transcript *transcript = user;
    if (transcript->only && strcmp(name, transcript->only) != 0)
        return false;
    NOTE(transcript, "[%s %u]", name, (unsigned)subject);
    return true;
}

static void note_triangle(Transcript *transcript, const Vec3 *corners) {
    transcript->area += fabs(vec2_side(vec2_of(corners[0]), vec2_of(corners[1]), vec2_of(corners[2]))) / 2;
    Vec3 middle = vec3_lerp(vec3_lerp(corners[0], corners[1], 0.5), corners[2], 1.0 / 3);
    sortie_location ground;
    if (transcript->map && sortie_map_snap(transcript->map, middle, NULL, &ground, NULL) == SORTIE_OK)
        assert_near(middle.y, ground.position.y, 0.25);
}

static void note_mark(void *user, const sortie_mark *mark) {
    Transcript *transcript = user;
    assert_in_range(mark->form, SORTIE_MARK_DOTS, SORTIE_MARK_TRIANGLES);
    for (uint32_t index = 0; index < mark->point_count; index++)
        if (mark->form != SORTIE_MARK_TRIANGLES)
            NOTE(transcript, "(%.1f %.1f %.1f)", mark->points[index].x, mark->points[index].y, mark->points[index].z);
        else if (index % 3 == 0)
            note_triangle(transcript, mark->points + index);
    NOTE(transcript, "%s;", mark->label);
}

static void note_word(void *user, const char *name, const char *text) {
    NOTE((Transcript *)user, "%s=%s;", name, text);
}

static void note_number(void *user, const char *name, double value) {
    NOTE((Transcript *)user, "%s=%g;", name, value);
}

static void note_figure(void *user, const sortie_figure *figure) {
    Transcript *transcript = user;
    transcript->figures[transcript->figure_count++ % WALKERS] = *figure;
    NOTE(transcript, "<%s %g>", figure->name, figure->radius);
}

static sortie_canvas canvas_for(Transcript *transcript, const char *only) {
    *transcript = (Transcript){.only = only};
    return (sortie_canvas){sizeof(sortie_canvas), transcript, note_layer, note_mark, note_word,
                           note_number,           note_figure};
}

static Transcript live, played;

static const char *name_walker(void *user, sortie_actor actor, uint64_t number) {
    (void)user, (void)actor;
    return number == 0 ? "</script>" : NULL;
}

static void describe_mood(void *user, sortie_actor actor, uint64_t number, sortie_sketch *sketch) {
    (void)number;
    if (actor.id || !sortie_sketch_open_layer(sketch, "mood", 1 + (uint64_t)((Troupe *)user)->time / 4))
        return;
    sortie_sketch_add_number(sketch, "spell", floor(((Troupe *)user)->time / 4));
    sortie_sketch_add_number(sketch, "left out", NAN);
    sortie_sketch_add_mark(
        sketch, &(sortie_mark){sizeof(sortie_mark), SORTIE_MARK_CIRCLES, 0, 2, 1, &(Vec3){-1e5, 0, 9e6}, "far"});
}

static Troupe *open_yard(Stage *stage, const sortie_host *host) {
    *stage = stage_open(NULL, stage_poses[0]);
    stage_add_floor(stage, -15, -15, 15, 15, 0);
    stage_add_box(stage, (Vec3){-1, 0, -8}, (Vec3){1, 2, 8});
    stage_bake(stage);
    Troupe *troupe = troupe_open(host, stage->map, NULL);
    for (int index = 0; index < WALKERS; index++)
        troupe_add_walker(troupe, (Vec3){-12, 0, 2 * index - 5}, (Vec3){12, 0, 2 * index - 5});
    sortie_describer describer = {sizeof describer, troupe, name_walker, describe_mood};
    assert_ok(sortie_world_set_describer(troupe->world, &describer, &error));
    return troupe;
}

static void close_yard(Stage *stage, Troupe *troupe) {
    troupe_close(troupe);
    stage_close(stage);
}

typedef struct Bytes {
    unsigned char *data;
    uint64_t size;
} Bytes;

static Bytes save(const sortie_world *world) {
    Bytes bytes = {0};
    assert_ok(sortie_recorder_save(world, NULL, 0, &bytes.size, &error));
    bytes.data = malloc(bytes.size);
    assert_ok(sortie_recorder_save(world, bytes.data, bytes.size, &bytes.size, &error));
    return bytes;
}

static sortie_recording *play_back(const sortie_world *world, sortie_recording_info *info) {
    Bytes bytes = save(world);
    sortie_recording *recording = NULL;
    assert_ok(sortie_recording_load(NULL, bytes.data, bytes.size, &recording, &error));
    free(bytes.data);
    sortie_recording_info_init(info);
    assert_ok(sortie_recording_get_info(recording, info, &error));
    return recording;
}

static sortie_recorder_settings usual_settings(void) {
    sortie_recorder_settings settings;
    sortie_recorder_settings_init(&settings);
    return settings;
}

static void add_crate(const Stage *stage, Vec3 at) {
    sortie_volume_settings crate;
    sortie_volume_settings_init(&crate);
    crate.pose.position = at;
    strcpy(crate.name, "crate");
    assert_ok(sortie_volume_add(stage->geometry, &crate, NULL, &error));
}

static double hill(double x, double z) {
    return sin(x / 2) + cos(z / 3);
}

static void a_map_is_drawn_whole_and_on_its_ground(void **state) {
    (void)state;
    Stage stage = stage_open(NULL, stage_poses[3]);
    stage_add_terrain(&stage, 30, 0.5, hill);
    stage_bake(&stage);
    sortie_map_info info;
    sortie_map_info_init(&info);
    assert_ok(sortie_map_get_info(stage.map, &info, &error));
    sortie_canvas canvas = canvas_for(&live, "polygons");
    live.map = stage.map;
    assert_ok(sortie_map_draw(stage.map, &canvas, &error));
    assert_near(live.area, info.area, 0.002 * info.area);
    stage_close(&stage);
}

static void a_recording_shows_what_the_world_did_and_changes_nothing(void **state) {
    (void)state;
    Stage stage, plain_stage;
    Troupe *troupe = open_yard(&stage, NULL), *plain = open_yard(&plain_stage, NULL);
    assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
    troupe_step(troupe);
    static Transcript first;
    sortie_canvas canvas = canvas_for(&first, NULL);
    assert_ok(sortie_world_draw(troupe->world, &canvas, &error));
    assert_non_null(
        strstr(first.text, "<</script> 0.4>[path 0]outcome=complete;reason=new_goal;repaths=1;(-12.0 0.0 -5.0)"));
    assert_non_null(strstr(first.text, "spell=0;(-99998.0 0.0 9000000.0)"));
    for (int step = 0; step < 140; step++)
        troupe_step(troupe);
    canvas = canvas_for(&live, "mood");
    assert_ok(sortie_world_draw(troupe->world, &canvas, &error));
    double then = troupe->time;
    troupe_run(troupe, 1);
    while (plain->time < troupe->time)
        troupe_step(plain);
    assert_int_equal(sortie_world_get_hash(troupe->world), sortie_world_get_hash(plain->world));

    sortie_recording_info info;
    sortie_recording *recording = play_back(troupe->world, &info);
    assert_near(info.end, troupe->time, 1e-9);
    canvas = canvas_for(&played, NULL);
    assert_ok(sortie_recording_draw(recording, STEP, &canvas, &error));
    assert_string_equal(played.text, first.text);
    canvas = canvas_for(&played, "mood");
    assert_ok(sortie_recording_draw(recording, then, &canvas, &error));
    assert_string_equal(played.text, live.text);
    for (int index = 0; index < WALKERS; index++)
        assert_near(vec3_distance(played.figures[index].position, live.figures[index].position), 0, 0.04);
    sortie_recording_destroy(recording);
    close_yard(&stage, troupe);
    close_yard(&plain_stage, plain);
}

static void draw_map_at(sortie_recording *recording, double time, const char *layer) {
    const sortie_map *map = NULL;
    assert_ok(sortie_recording_get_map(recording, (sortie_terrain){1}, time, &map, &error));
    sortie_canvas canvas = canvas_for(&played, layer);
    assert_ok(sortie_map_draw(map, &canvas, &error));
}

static void the_last_seconds_stand_alone_in_bounded_memory(void **state) {
    (void)state;
    TestHost host;
    test_host_init(&host, 0);
    Stage stage;
    Troupe *troupe = open_yard(&stage, &host.host);
    sortie_recorder_settings settings = usual_settings();
    settings.keep_seconds = 2;
    assert_ok(sortie_recorder_start(troupe->world, &settings, &error));
    troupe_run(troupe, 1);
    add_crate(&stage, (Vec3){8, 0, 12});
    troupe_run(troupe, 20);
    long allocations = host.allocations;
    troupe_run(troupe, 10.5);
    assert_int_equal(host.allocations, allocations);

    sortie_recording_info info;
    sortie_recording *recording = play_back(troupe->world, &info);
    assert_between(info.end - info.start, 2 - STEP, 3 + 2 * STEP);
    sortie_canvas canvas = canvas_for(&played, NULL);
    assert_ok(sortie_recording_draw(recording, info.start, &canvas, &error));
    assert_non_null(strstr(played.text, "spell=7;"));
    assert_non_null(strstr(played.text, "<</script> 0.4>[path 0]outcome=complete"));
    canvas = canvas_for(&live, NULL);
    assert_ok(sortie_map_draw(stage.map, &canvas, &error));
    draw_map_at(recording, info.start, NULL);
    assert_string_equal(played.text, live.text);
    sortie_recording_destroy(recording);

    settings = usual_settings();
    settings.most_bytes = 1 << 16;
    settings.with_maps = false;
    assert_ok(sortie_recorder_start(troupe->world, &settings, &error));
    troupe_run(troupe, 60);
    Bytes bytes = save(troupe->world);
    assert_in_range(bytes.size, settings.most_bytes / 4, settings.most_bytes);
    free(bytes.data);
    close_yard(&stage, troupe);
}

static void a_map_is_played_back_in_any_order(void **state) {
    (void)state;
    Stage stage;
    Troupe *troupe = open_yard(&stage, NULL);
    assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
    static Transcript moments[3];
    for (int moment = 0; moment < 3; moment++) {
        if (moment == 1)
            add_crate(&stage, (Vec3){8, 0, 12});
        if (moment == 2)
            stage_add_box(&stage, (Vec3){-9, 0, 10}, (Vec3){-7, 3, 12});
        troupe_run(troupe, 1);
        sortie_canvas canvas = canvas_for(&moments[moment], NULL);
        assert_ok(sortie_map_draw(stage.map, &canvas, &error));
    }
    assert_non_null(strstr(moments[1].text, "crate;kind=obstacle"));
    assert_true(moments[2].area < moments[1].area && moments[1].area < moments[0].area);
    sortie_recording_info info;
    sortie_recording *recording = play_back(troupe->world, &info);
    const int order[] = {2, 0, 1, 2, 1, 0};
    for (size_t index = 0; index < COUNT_OF(order); index++) {
        draw_map_at(recording, order[index] + 0.95, NULL);
        assert_string_equal(played.text, moments[order[index]].text);
    }
    sortie_recording_destroy(recording);
    close_yard(&stage, troupe);
}

static sortie_status read_all(const sortie_host *host, void *context) {
    const Bytes *bytes = context;
    sortie_recording *recording = NULL;
    const sortie_map *map = NULL;
    sortie_canvas canvas;
    sortie_canvas_init(&canvas);
    sortie_frame frame;
    sortie_frame_init(&frame);
    sortie_status status = sortie_recording_load(host, bytes->data, bytes->size, &recording, NULL);
    status = status ? status : sortie_recording_draw(recording, 0.3, &canvas, NULL);
    status = status ? status : sortie_recording_get_frame(recording, 0, &frame, NULL);
    status = status ? status : sortie_recording_get_map(recording, (sortie_terrain){1}, 1, &map, NULL);
    sortie_recording_destroy(recording);
    return status;
}

// With its checksum mended, damage must be refused or be harmless; the sanitizers judge the second.
static void damage_and_want_of_memory_are_survived(void **state) {
    (void)state;
    Stage stage;
    Troupe *troupe = open_yard(&stage, NULL);
    assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
    add_crate(&stage, (Vec3){8, 0, 12});
    troupe_run(troupe, 0.6);
    Bytes bytes = save(troupe->world);
    test_host_fail_each_allocation(read_all, &bytes);
    assert_int_equal(read_all(NULL, &(Bytes){bytes.data, bytes.size - 1}), SORTIE_ERROR_FORMAT);
    uint64_t refused = 0, size = 0;
    for (uint64_t place = 0; place < bytes.size - 8; place += 5) {
        bytes.data[place] ^= 0xC1;
        assert_int_equal(read_all(NULL, &bytes), SORTIE_ERROR_FORMAT);
        Bytes mended = {malloc(bytes.size), bytes.size};
        Writer writer = writer_make(mended.data, mended.size);
        srt_write_bytes(&writer, bytes.data, bytes.size - 8);
        srt_writer_close(&writer, &size, NULL);
        refused += read_all(NULL, &mended) != SORTIE_OK;
        free(mended.data);
        bytes.data[place] ^= 0xC1;
    }
    assert_true(refused > bytes.size / 5 / 4);
    free(bytes.data);
    close_yard(&stage, troupe);
}

static void a_step_without_memory_is_left_out_of_a_sound_recording(void **state) {
    (void)state;
    bool refused = true;
    for (long attempt = 0; refused; attempt++) {
        TestHost host;
        test_host_init(&host, 0);
        Stage stage;
        Troupe *troupe = open_yard(&stage, &host.host);
        troupe_run(troupe, 0.2);
        host.fail_at = host.allocations + attempt;
        if (sortie_recorder_start(troupe->world, NULL, NULL) != SORTIE_OK)
            assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
        for (int step = 0; step < 20; step++)
            sortie_world_step(troupe->world, STEP, NULL);
        refused = host.allocations > host.fail_at;
        host.fail_at = -1;
        sortie_recording_info info;
        sortie_recording *recording = play_back(troupe->world, &info);
        assert_in_range(info.frame_count, 19, 20);
        sortie_canvas canvas = canvas_for(&played, "path");
        assert_ok(sortie_recording_draw(recording, info.end, &canvas, &error));
        assert_non_null(strstr(played.text, "[path 5]outcome=complete"));
        sortie_recording_destroy(recording);
        close_yard(&stage, troupe);
        assert_int_equal(host.live, 0);
    }
}

typedef struct FakeClock {
    double now;
    int depth, zones;
} FakeClock;

static double tick(void *user) {
    return ((FakeClock *)user)->now += 0.001;
}

static void begin_zone(void *user, const char *name) {
    FakeClock *clock = user;
    assert_int_equal(clock->depth++ == 0, strcmp(name, "sortie_world_step") == 0);
    clock->zones++;
}

static void end_zone(void *user) {
    ((FakeClock *)user)->depth--;
}

static void ask_where_to_hide(const Troupe *troupe) {
    sortie_source source;
    sortie_source_init(&source);
    source.kind = SORTIE_SOURCE_POINTS;
    sortie_test test;
    sortie_test_init(&test, SORTIE_MEASURE_SIGHT);
    test.anchor = SORTIE_ANCHOR_TARGET;
    test.most = 0;
    strcpy(test.name, "seen");
    sortie_query query;
    sortie_query_init(&query);
    strcpy(query.name, "hide");
    query.sources = &source;
    query.tests = &test;
    query.source_count = query.test_count = 1;
    assert_ok(sortie_query_define(troupe->world, &query, &error));
    sortie_query_request request;
    sortie_query_request_init(&request);
    request.query = "hide";
    request.agent = troupe->actors[2].agent;
    request.target_given = request.explain = true;
    request.target_position = (Vec3){6, 0, 0};
    request.points = (Vec3[]){{6, 0, 12}, {-6, 0, 0}};
    request.point_count = 2;
    sortie_choice choice;
    sortie_choice_init(&choice);
    assert_ok(sortie_query_run(troupe->world, &request, &choice, &error));
}

static void the_profiler_tells_of_each_request_by_the_games_clock(void **state) {
    (void)state;
    Stage stage;
    Troupe *troupe = open_yard(&stage, NULL);
    sortie_frame frame;
    sortie_frame_init(&frame);
    assert_int_equal(sortie_profile_get_frame(troupe->world, &frame, NULL), SORTIE_ERROR_STATE);
    FakeClock clock = {0};
    sortie_profile_settings settings = {sizeof settings, true, &clock, tick, begin_zone, end_zone};
    assert_ok(sortie_profile_configure(troupe->world, &settings, &error));
    assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
    ask_where_to_hide(troupe);
    add_crate(&stage, (Vec3){8, 0, 12});
    troupe_step(troupe);
    assert_true(clock.depth == 0 && clock.zones > 5);
    assert_ok(sortie_profile_get_frame(troupe->world, &frame, &error));
    assert_int_equal(frame.kind_counts[SORTIE_REQUEST_PATH], WALKERS);
    assert_int_equal(frame.kind_counts[SORTIE_REQUEST_BAKE], 1);
    assert_int_equal(frame.kind_counts[SORTIE_REQUEST_QUERY], 1);
    assert_true(frame.kind_counts[SORTIE_REQUEST_RAY] >= 2 && frame.requests[0].start < 0);
    assert_int_equal(frame.requests[0].actor.id, troupe->actors[2].agent.id);
    assert_near(frame.kind_seconds[SORTIE_REQUEST_PATH], WALKERS * 0.001, 1e-6);
    sortie_request last = frame.requests[frame.request_count - 1];
    assert_true(last.actor.id == troupe->actors[WALKERS - 1].agent.id && last.terrain.id == 1 && last.to.x == 12);
    double first_seconds = frame.seconds;
    troupe_step(troupe);
    sortie_totals totals;
    sortie_totals_init(&totals);
    assert_ok(sortie_profile_get_totals(troupe->world, &totals, &error));
    assert_near(totals.kinds[SORTIE_REQUEST_PATH].mean_requests, WALKERS / 2.0, 1e-9);
    assert_true(totals.step.worst_seconds == first_seconds && totals.step.worst_time == STEP);

    sortie_recording_info info;
    sortie_recording *recording = play_back(troupe->world, &info);
    assert_ok(sortie_recording_get_frame(recording, 0, &frame, &error));
    assert_int_equal(frame.requests[frame.request_count - 1].nodes, last.nodes);
    assert_near(frame.seconds, first_seconds, 1e-6);
    sortie_canvas canvas = canvas_for(&played, "query");
    assert_ok(sortie_recording_draw(recording, info.end, &canvas, &error));
    assert_non_null(strstr(played.text, "(6.0 0.0 12.0);failed=seen;seen=1;(-6.0 0.0 0.0);fate=chosen;"));
    sortie_recording_destroy(recording);

    sortie_recorder_settings brief = usual_settings();
    brief.most_candidates = 1;
    assert_ok(sortie_recorder_start(troupe->world, &brief, &error));
    troupe_step(troupe);
    recording = play_back(troupe->world, &info);
    canvas = canvas_for(&played, "query");
    assert_ok(sortie_recording_draw(recording, info.end, &canvas, &error));
    assert_true(strstr(played.text, "fate=chosen") && !strstr(played.text, "failed=seen"));
    sortie_recording_destroy(recording);
    close_yard(&stage, troupe);
}

static void a_recording_goes_on_across_a_restore(void **state) {
    (void)state;
    Stage stage;
    Troupe *troupe = open_yard(&stage, NULL);
    assert_ok(sortie_recorder_start(troupe->world, NULL, &error));
    static unsigned char snapshot[1 << 16];
    uint64_t size = 0;
    assert_ok(sortie_world_save(troupe->world, snapshot, sizeof snapshot, &size, &error));
    troupe_step(troupe);
    assert_ok(sortie_world_restore(troupe->world, snapshot, size, &error));
    troupe_step(troupe);
    sortie_recording_info info;
    sortie_recording *recording = play_back(troupe->world, &info);
    assert_near(info.end, 2 * STEP, 1e-9);
    sortie_frame frame;
    sortie_frame_init(&frame);
    assert_ok(sortie_recording_get_frame(recording, 1, &frame, &error));
    assert_int_equal(frame.kind_counts[SORTIE_REQUEST_PATH], WALKERS);
    sortie_recording_destroy(recording);
    close_yard(&stage, troupe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_drawn_whole_and_on_its_ground),
        cmocka_unit_test(a_recording_shows_what_the_world_did_and_changes_nothing),
        cmocka_unit_test(the_last_seconds_stand_alone_in_bounded_memory),
        cmocka_unit_test(a_map_is_played_back_in_any_order),
        cmocka_unit_test(damage_and_want_of_memory_are_survived),
        cmocka_unit_test(a_step_without_memory_is_left_out_of_a_sound_recording),
        cmocka_unit_test(the_profiler_tells_of_each_request_by_the_games_clock),
        cmocka_unit_test(a_recording_goes_on_across_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
