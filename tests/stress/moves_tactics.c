// Random perception, cover, position queries and layout.
#include "stress/caller.h"

#define ANY_TERRAIN HANDLE(terrain, TERRAIN)
#define FACTION(which) caller_whole(caller, (which), 4)

static const char *pick_query_name(Caller *caller) {
    static const char *const names[] = {"own", "other", "take_cover", "engage", ""};
    return names[caller_below(caller, COUNT_OF(names))];
}

static void take_sides(Caller *caller) {
    uint32_t faction;
    sortie_relation relation;
    CHANGE(sortie_faction_find_or_add(WORLD, NEEDED((char *)pick_query_name(caller)), &faction, ERROR));
    CHANGE(
        sortie_faction_set_relation(WORLD, FACTION(0), FACTION(1), (sortie_relation)caller_whole(caller, 2, 3), ERROR));
    READ(sortie_faction_get_relation(WORLD, FACTION(0), FACTION(1), NEEDED(&relation), ERROR));
    CHANGE(sortie_actor_set_faction(WORLD, caller_pick_actor(caller), FACTION(0), ERROR));
    CHANGE(sortie_faction_set_regard(WORLD, FACTION(0), FACTION(1), caller_number(caller, 2, 0, 3), ERROR));
}

static void sense(Caller *caller) {
    DECLARE(posture, posture);
    posture.stance = (sortie_stance)caller_below(caller, 2);
    SPOIL(posture);
    posture.actor = caller_pick_actor(caller);
    CHANGE(sortie_actors_report_postures(WORLD, NEEDED(&posture), 1, sizeof posture, ERROR));
    DECLARE(senses, senses);
    SPOIL(senses);
    CHANGE(sortie_agent_set_senses(WORLD, ANY_AGENT, caller_below(caller, 4) ? &senses : NULL, ERROR));
}

static void inform(Caller *caller) {
    DECLARE(noise, noise);
    noise.position = caller_spot(caller);
    noise.alarming = (sortie_bool)caller_below(caller, 2);
    SPOIL(noise);
    noise.source.id = caller_pick_loosely(caller, AGENT);
    CHANGE(sortie_noise_emit(WORLD, NEEDED(&noise), ERROR));
    sortie_sighting sightings[SORTIE_MAX_SIGHTINGS];
    sortie_sighting_init(sightings);
    sightings->position = caller_spot(caller);
    SPOIL(*sightings);
    sightings->actor.id = caller_pick_loosely(caller, caller_below(caller, 2) ? AGENT : PLAYER);
    CHANGE(sortie_agent_tell(WORLD, ANY_AGENT, NEEDED(sightings), ERROR));
    uint32_t count = 0;
    READ(sortie_agent_get_sightings(WORLD, ANY_AGENT, NEEDED(sightings), sizeof *sightings, &count, ERROR));
    for (uint32_t i = 0; i < count; i++)
        assert_finite(vec3_length(sightings[i].position) + vec3_length(sightings[i].velocity) + sightings[i].age);
}

static void note_post(void *user, const sortie_post *post) {
    Caller *caller = user;
    assert_finite_vector(vec3_add(post->location.position, post->facing));
    caller->handles[POST].count %= MOST_HANDLES;
    caller_note(caller, POST, post->id.id);
}

static void make_posts(Caller *caller) {
    sortie_bounds bounds = caller_bounds(caller);
    ASK(sortie_posts_generate(WORLD, ANY_TERRAIN, &bounds, OPTIONAL(&(sortie_outcome){0}), ERROR));
    READ(sortie_posts_visit(WORLD, ANY_TERRAIN, OPTIONAL(&bounds), note_post, caller, ERROR));
    if (caller_below(caller, 4) == 0)
        CHANGE(sortie_posts_refresh(WORLD, caller_bounds(caller), ERROR));
    DECLARE(verdict, verdict);
    ASK(sortie_post_judge(WORLD, ANY_TERRAIN, HANDLE(post_id, POST), caller_position(caller, 0), NEEDED(&verdict),
                          ERROR));
    assert_finite_vector(vec3_add(verdict.feet, verdict.muzzle));
}

static void seek_cover(Caller *caller) {
    Vec3 threats[MOST_POINTS];
    DECLARE(cover_request, request);
    request.perceived = request.has_target = (sortie_bool)caller_below(caller, 2);
    SPOIL(request);
    request.threats = threats;
    request.threat_count = caller_fill_points(caller, threats, (Vec3){0, 1, 0}, 20);
    CHANGE(sortie_cover_register(WORLD, ANY_AGENT, OPTIONAL(&request), ERROR));
}

static void take_cover(Caller *caller) {
    DECLARE(cover, cover);
    ASK(sortie_cover_find(WORLD, ANY_AGENT, NEEDED(&cover), ERROR));
    CHANGE(sortie_cover_claim(WORLD, ANY_AGENT, (sortie_post_id){caller_pick_loosely(caller, POST)},
                              caller_number(caller, 0, 0, 3), OPTIONAL(&(sortie_bool){0}), ERROR));
    READ(sortie_cover_get_held(WORLD, ANY_AGENT, NEEDED(&cover), ERROR));
    assert_finite_vector(vec3_add(cover.post.location.position, cover.verdict.muzzle));
}

static void measure_wildly(void *user, sortie_agent agent, const Vec3 *positions, float *values, uint32_t count) {
    (void)user;
    const float wild[] = {NAN, INFINITY, -INFINITY, 1};
    for (uint32_t i = 0; i < count; i++)
        values[i] = positions[i].x > 0 ? (float)positions[i].z : wild[(agent.id + i) % COUNT_OF(wild)];
}

static sortie_test pick_test(Caller *caller) {
    sortie_test test;
    sortie_test_init(&test, (sortie_measure)caller_below(caller, SORTIE_MEASURE_COUNT));
    strcpy(test.name, "wild");
    test.curve_count = 2;
    test.curve[1] = (sortie_curve_point){10, 1};
    test.curve[0].score = 0.2F;
    test.mask = 2;
    return test;
}

static void define_query(Caller *caller) {
    sortie_test tests[3];
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        tests[i] = pick_test(caller);
    SPOIL(tests);
    DECLARE(source, source);
    source.kind = (sortie_source_kind)caller_below(caller, SORTIE_SOURCE_KIND_COUNT);
    source.around = (sortie_anchor)caller_below(caller, SORTIE_ANCHOR_COUNT);
    source.radius = 6;
    SPOIL(source);
    DECLARE(query, query);
    strcpy(query.name, pick_query_name(caller));
    strcpy(query.fallback, pick_query_name(caller));
    SPOIL(query);
    query.sources = &source;
    query.tests = tests;
    query.source_count = 1;
    query.test_count = caller_below(caller, COUNT_OF(tests) + 1);
    query.source_stride = sizeof source;
    query.test_stride = sizeof *tests;
    CHANGE(sortie_query_define(WORLD, NEEDED(&query), ERROR));
    READ(sortie_query_get(WORLD, pick_query_name(caller), NEEDED(&query), ERROR));
    READ(sortie_measure_register(WORLD, NEEDED("wild"), measure_wildly, NULL, ERROR));
}

static void run_query(Caller *caller) {
    Vec3 points[MOST_POINTS];
    DECLARE(query_request, request);
    uint32_t flags = caller_below(caller, 8);
    request.target_given = flags & 1;
    request.has_point = flags >> 1 & 1;
    request.explain = flags >> 2 & 1;
    request.target_position = caller_spot(caller);
    request.region = caller_region(caller);
    SPOIL(request);
    request.query = pick_query_name(caller);
    request.agent = ANY_AGENT;
    request.target.id = caller_below(caller, 4) ? 0 : caller_pick_loosely(caller, PLAYER);
    request.points = points;
    request.point_count = caller_fill_points(caller, points, (Vec3){0}, 20);
    DECLARE(choice, choice);
    ASK(sortie_query_run(WORLD, NEEDED(&request), &choice, ERROR));
    DECLARE(candidate, candidate);
    READ(sortie_query_get_candidate(WORLD, caller_whole(caller, 0, 9), NEEDED(&candidate), ERROR));
    DECLARE(comparison, comparison);
    READ(sortie_query_compare(WORLD, choice.candidate, caller_whole(caller, 0, 9), NEEDED(&comparison), ERROR));
    assert_finite(choice.score + vec3_length(choice.location.position) + candidate.score);
}

static void survey_layout(Caller *caller) {
    DECLARE(layout_settings, settings);
    SPOIL(settings);
    DECLARE(layout, layout);
    sortie_bounds bounds = caller_bounds(caller);
    ASK(sortie_layout_survey(WORLD, ANY_TERRAIN, OPTIONAL(&bounds), &settings, NEEDED(&layout), ERROR));
}

static void read_layout(Caller *caller) {
    DECLARE(room, room);
    READ(sortie_layout_get_room(WORLD, caller_whole(caller, 0, 3), NEEDED(&room), ERROR));
    uint32_t number;
    READ(sortie_layout_find_room(WORLD, caller_position(caller, 0), NEEDED(&number), ERROR));
    sortie_passage exits[8];
    sortie_passage_init(exits);
    READ(sortie_layout_get_passage(WORLD, caller_whole(caller, 0, 3), NEEDED(exits), ERROR));
    ASK(sortie_layout_get_exits(WORLD, caller_position(caller, 0), caller_number(caller, 1, 1, 20), exits,
                                sizeof *exits, COUNT_OF(exits), NEEDED(&number), ERROR));
    assert_finite(room.area + room.width + exits->width + vec3_length(exits->position) + vec3_length(exits->direction));
}

static float toll_wildly(void *user, Vec3 position) {
    (void)user;
    return position.x > 15 ? NAN : position.x < -15 ? INFINITY : (float)position.z;
}

static void sneak(Caller *caller) {
    Vec3 points[MOST_POINTS];
    float exposures[MOST_POINTS] = {0};
    DECLARE(exposure_settings, exposure);
    exposure.all_knowing = (sortie_bool)caller_below(caller, 2);
    SPOIL(exposure);
    exposure.agent = ANY_AGENT;
    uint32_t count = caller_fill_points(caller, points, (Vec3){0}, 20);
    ASK(sortie_exposure_measure(WORLD, NEEDED(&exposure), points, exposures, count, NULL, ERROR));
    DECLARE(byway_request, request);
    request.from = caller_spot(caller);
    request.to = caller_spot(caller);
    SPOIL(request);
    request.exposure = OPTIONAL(&exposure);
    request.toll = caller_below(caller, 2) ? toll_wildly : NULL;
    DECLARE(byway, byway);
    ASK(sortie_byway_find(WORLD, NEEDED(&request), &byway, ERROR));
    assert_finite(exposures[0] + byway.length + byway.cost + vec3_length(byway.vias[0]));
}

static void configure(Caller *caller) {
    DECLARE(perception_settings, perception);
    perception.concealing_areas = 2;
    SPOIL(perception);
    CHANGE(sortie_perception_configure(WORLD, NEEDED(&perception), ERROR));
    DECLARE(cover_settings, cover);
    SPOIL(cover);
    CHANGE(sortie_cover_configure(WORLD, NEEDED(&cover), ERROR));
    DECLARE(post_settings, posts);
    SPOIL(posts);
    CHANGE(sortie_posts_configure(WORLD, NEEDED(&posts), ERROR));
}

static Move *const MOVES[] = {take_sides,   sense,     inform,    inform,        make_posts,  seek_cover, take_cover,
                              define_query, run_query, run_query, survey_layout, read_layout, sneak,      configure};

const Moves TACTICS_MOVES = {MOVES, COUNT_OF(MOVES)};
