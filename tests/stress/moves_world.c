// Random calls on the world as a whole: time, terrains, snapshots, drawings and recordings.
#include "map/map.h"
#include "stress/caller.h"

static void fast_forward(Caller *caller) {
    // A week is allowed, and takes long.
    double seconds = caller_number(caller, 0, 0, 5);
    CALL(STEPS,
         sortie_world_fast_forward(WORLD, seconds > 100 && seconds <= SORTIE_MAX_FAST_FORWARD ? 100 : seconds, ERROR));
}

static void add_terrain(Caller *caller) {
    DECLARE(filter_settings, costs);
    costs.area_costs[1] = 4;
    costs.forbidden_areas = 4;
    SPOIL(costs);
    if (caller->handles[TERRAIN].count < 3)
        ADD(terrain, TERRAIN, sortie_terrain_add(WORLD, MAP, OPTIONAL(&costs), &added, ERROR));
}

static uint64_t hash_after_some_steps(Caller *caller, Random random) {
    caller->random = random; // for the skill that meddles
    for (int step = 0; step < 3; step++) {
        sortie_world_step(caller->game->world, 0.1, NULL); // it may report a tile that failed earlier
        physics_answer(&caller->game->physics);
    }
    return sortie_world_get_hash(caller->game->world);
}

// Whatever state the API lets a game reach must be one that it can load, and go on from.
static void save(Caller *caller) {
    if (caller->is_half_done)
        return;
    free(caller->saved.snapshot.data);
    caller->saved = game_save(caller->game, sortie_world_save);
    memcpy(caller->saved_handles, caller->handles, sizeof caller->handles);
    Bytes bytes = caller->saved.snapshot;
    Random random = caller->random;
    uint64_t unbroken = hash_after_some_steps(caller, random);
    assert_ok(sortie_world_restore(caller->game->world, bytes.data, bytes.size, &error));
    require(sortie_world_get_hash(caller->game->world) == caller->hash, "a snapshot does not restore as it was");
    caller->hash = hash_after_some_steps(caller, random);
    require(caller->hash == unbroken, "a restored world goes another way");
    READ(sortie_world_save(WORLD, (char[9]){0}, 9, NEEDED(&bytes.size), ERROR));
}

static void load(Caller *caller) {
    Bytes bytes = caller->saved.snapshot;
    if (CALL(IN_PARTS, sortie_world_restore(WORLD, NEEDED(bytes.data), bytes.size, ERROR)))
        memcpy(caller->handles, caller->saved_handles, sizeof caller->handles);
}

static void drop_caches(Caller *caller) {
    Bytes facts = bytes_save(caller->game->world, sortie_world_save_facts);
    assert_ok(sortie_world_restore(caller->game->world, facts.data, facts.size, &error));
    caller->hash = sortie_world_get_hash(caller->game->world);
    free(facts.data);
}

static void reload_map(Caller *caller) {
    DECLARE(map_save_settings, settings);
    SPOIL(settings);
    assert_ok(srt_map_validate(caller->game->map, &error));
    Bytes bytes = {0};
    if (!READ(sortie_map_save(MAP, &settings, NULL, 0, NEEDED(&bytes.size), ERROR)))
        return;
    bytes.data = malloc(bytes.size);
    sortie_map *copy = NULL;
    assert_ok(sortie_map_save(caller->game->map, &settings, bytes.data, bytes.size, &bytes.size, &error));
    assert_ok(sortie_map_load(&caller->game->guard->host, bytes.data, bytes.size, &copy, &error));
    sortie_map_destroy(copy);
    free(bytes.data);
}

static void bake_another(Caller *caller) {
    DECLARE(bake_settings, settings);
    settings.auto_links = settings.coarse_graph = (sortie_bool)caller_below(caller, 2);
    SPOIL(settings);
    settings.progress = NULL;
    settings.cache = NULL;
    settings.region = (sortie_bounds[]){caller_bounds(caller)};
    sortie_map *map = NULL;
    if (!READ(sortie_map_bake(GEOMETRY, &settings, NEEDED(&map), ERROR)))
        return;
    assert_ok(srt_map_validate(map, &error));
    DECLARE(flight_settings, air);
    air.bounded = true;
    air.bounds = bounds_around(caller_spot(caller), 4);
    SPOIL(air);
    READ(sortie_flight_bake(map, &air, ERROR));
    sortie_map_destroy(map);
}

static void check_mark(void *user, const sortie_mark *mark) {
    (void)user;
    for (uint32_t i = 0; i < mark->point_count; i++)
        assert_finite_vector(mark->points[i]);
}

static void draw(Caller *caller) {
    DECLARE(canvas, canvas);
    canvas.mark = check_mark;
    READ(sortie_world_draw(WORLD, NEEDED(&canvas), ERROR));
    READ(sortie_map_draw(MAP, NEEDED(&canvas), ERROR));
}

static void watch(Caller *caller) {
    DECLARE(recorder_settings, recorder);
    recorder.keep_seconds = 2;
    SPOIL(recorder);
    DECLARE(profile_settings, profile);
    uint32_t choice = caller_below(caller, 3);
    if (choice == 0)
        READ(sortie_recorder_start(WORLD, OPTIONAL(&recorder), ERROR));
    else if (choice == 1)
        READ(sortie_profile_configure(WORLD, caller_below(caller, 2) ? &profile : NULL, ERROR));
    else
        sortie_recorder_stop(OPTIONAL(caller->game->world));
}

static void add_to_the_record(Caller *caller) {
    DECLARE(incident, incident);
    SPOIL(incident);
    incident.name = OPTIONAL("shot");
    incident.reason = "";
    READ(sortie_recorder_add_incident(WORLD, NEEDED(&incident), ERROR));
    DECLARE(request, request);
    SPOIL(request);
    READ(sortie_profile_add_request(WORLD, NEEDED(&request), ERROR));
    DECLARE(frame, frame);
    DECLARE(totals, totals);
    READ(sortie_profile_get_frame(WORLD, NEEDED(&frame), ERROR));
    READ(sortie_profile_get_totals(WORLD, NEEDED(&totals), ERROR));
    READ(sortie_totals_add(&totals, NEEDED(&frame), ERROR));
    assert_finite(totals.step.mean_seconds + totals.kinds[SORTIE_REQUEST_PATH].mean_seconds);
}

static void check_figure(void *user, double time, const sortie_figure *figure) {
    (void)user;
    assert_finite(time + vec3_length(figure->position));
}

static void check_incident(void *user, const sortie_incident *incident) {
    assert_non_null(sortie_recording_get_name(user, incident->actor));
    assert_finite_vector(vec3_add(incident->from, incident->to));
}

static void play_back(Caller *caller) {
    uint64_t size;
    if (!READ(sortie_recorder_save(WORLD, NULL, 0, NEEDED(&size), ERROR)))
        return;
    Bytes bytes = bytes_save(caller->game->world, sortie_recorder_save);
    sortie_recording *recording = NULL;
    assert_ok(sortie_recording_load(&caller->game->guard->host, bytes.data, bytes.size, &recording, &error));
    assert_true(sortie_recording_recognise(bytes.data, bytes.size));
    free(bytes.data);
    DECLARE(recording_info, info);
    READ(sortie_recording_get_info(recording, NEEDED(&info), ERROR));
    READ(sortie_recording_visit_figures(NEEDED(recording), check_figure, NULL, ERROR));
    READ(sortie_recording_visit_incidents(NEEDED(recording), check_incident, recording, ERROR));
    DECLARE(canvas, canvas);
    DECLARE(frame, frame);
    canvas.mark = check_mark;
    const sortie_map *map;
    READ(sortie_recording_draw(NEEDED(recording), caller_number(caller, 0, 0, 30), &canvas, ERROR));
    READ(sortie_recording_get_frame(NEEDED(recording), caller_whole(caller, 0, 9), &frame, ERROR));
    READ(sortie_recording_get_map(NEEDED(recording), HANDLE(terrain, TERRAIN), caller_number(caller, 0, 0, 30), &map,
                                  ERROR));
    sortie_recording_destroy(recording);
}

static Move *const MOVES[] = {fast_forward, add_terrain,       save,       save,         save,
                              load,         drop_caches,       reload_map, bake_another, draw,
                              watch,        add_to_the_record, play_back};

const Moves WORLD_MOVES = {MOVES, COUNT_OF(MOVES)};
