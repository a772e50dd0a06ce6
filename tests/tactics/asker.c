#include "tactics/asker.h"

Vec3 asker_point(const Asker *asker, Vec3 at) {
    return stage_point(asker->stage, at.x, at.y, at.z);
}

static sortie_agent add_member(Asker *asker, const sortie_agent_settings *settings, Vec3 at) {
    sortie_agent agent;
    assert_ok(sortie_agent_add(asker->world, settings, asker_point(asker, at), &agent, &error));
    assert_ok(sortie_actor_set_faction(asker->world, (sortie_actor){agent.id}, SORTIE_FACTION_NPCS, &error));
    return agent;
}

void asker_open(Asker *asker, const sortie_host *host, Stage *stage, const sortie_agent_settings *settings, Vec3 at) {
    *asker = (Asker){.stage = stage};
    if (!stage->map)
        stage_bake(stage);
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    costs.area_costs[WATER] = 4;
    assert_ok(sortie_world_create(host, NULL, &asker->world, &error));
    assert_ok(sortie_terrain_add(asker->world, stage->map, &costs, NULL, &error));
    sortie_source_init(&asker->source);
    asker->source.kind = SORTIE_SOURCE_GRID;
    sortie_query_init(&asker->query);
    strcpy(asker->query.name, "trial");
    asker->query.sources = &asker->source;
    asker->query.source_count = 1;
    asker->query.tests = asker->tests;
    sortie_query_request_init(&asker->request);
    asker->request.query = "trial";
    asker->request.explain = true;
    asker->request.agent = add_member(asker, settings, at);
}

void asker_close(Asker *asker) {
    sortie_world_destroy(asker->world);
}

sortie_agent asker_add_ally(Asker *asker, Vec3 at) {
    return add_member(asker, NULL, at);
}

void asker_set_target(Asker *asker, Vec3 at) {
    asker->request.target_given = true;
    asker->request.target_position = asker_point(asker, at);
}

void asker_offer(Asker *asker, const Vec3 *points, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        asker->points[index] = asker_point(asker, points[index]);
    asker->source.kind = SORTIE_SOURCE_POINTS;
    asker->request.points = asker->points;
    asker->request.point_count = count;
}

sortie_test *asker_add_test(Asker *asker, sortie_measure measure) {
    sortie_test *test = &asker->tests[asker->query.test_count++];
    sortie_test_init(test, measure);
    return test;
}

sortie_test *asker_add_score(Asker *asker, sortie_measure measure, float worst, float best) {
    sortie_test *test = asker_add_test(asker, measure);
    test->curve_count = 2;
    test->curve[worst > best] = (sortie_curve_point){worst, 0};
    test->curve[worst < best] = (sortie_curve_point){best, 1};
    return test;
}

sortie_outcome asker_ask(Asker *asker) {
    sortie_choice_init(&asker->choice);
    assert_ok(sortie_query_define(asker->world, &asker->query, &error));
    assert_ok(sortie_query_run(asker->world, &asker->request, &asker->choice, &error));
    return asker->choice.outcome;
}

sortie_candidate asker_candidate(const Asker *asker, uint32_t number) {
    sortie_candidate candidate;
    sortie_candidate_init(&candidate);
    assert_ok(sortie_query_get_candidate(asker->world, number, &candidate, &error));
    return candidate;
}

double asker_miss(const Asker *asker, Vec3 at) {
    return vec3_distance(asker->choice.location.position, asker_point(asker, at));
}

void stage_add_water(Stage *stage, double west, double east) {
    sortie_volume_settings water;
    sortie_volume_settings_init(&water);
    water.pose = (sortie_pose){stage_point(stage, (west + east) / 2, 0, 0), stage->pose.turn};
    water.width = east - west;
    water.depth = 100;
    water.effect = SORTIE_EFFECT_AREAS;
    water.areas = 1 << WATER;
    assert_ok(sortie_volume_add(stage->geometry, &water, NULL, &error));
}
