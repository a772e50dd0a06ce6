// Checking, keeping and storing queries.
#include "tactics/query/query.h"

#include "agent/settings.h"
#include "base/name.h"

#include <float.h>

static const Field QUERY[] = {
    FIELD(sortie_query, adds),
    FIELD_IN(sortie_query, stay_bonus, 0, 100),
    FIELD_IN(sortie_query, cost_limit, 0, 1e9),
    FIELD(sortie_query, ray_budget),
    FIELD_IN(sortie_query, source_count, 1, SORTIE_QUERY_MAX_SOURCES),
    FIELD_IN(sortie_query, test_count, 0, SORTIE_QUERY_MAX_TESTS),
};

static const Field SOURCE[] = {
    FIELD_IN(sortie_source, kind, 0, SORTIE_SOURCE_KIND_COUNT - 1),
    FIELD_IN(sortie_source, around, 0, SORTIE_ANCHOR_COUNT - 1),
    FIELD_IN(sortie_source, radius, 0, MOST_LENGTH),
    FIELD_IN(sortie_source, inner_radius, 0, MOST_LENGTH),
    FIELD_IN(sortie_source, spacing, 0.1, MOST_LENGTH),
    FIELD(sortie_source, post_kinds),
};

static const Field TEST[] = {
    FIELD_IN(sortie_test, measure, 0, SORTIE_MEASURE_COUNT - 1),
    FIELD_IN(sortie_test, anchor, 0, SORTIE_ANCHOR_COUNT - 1),
    FIELD_IN(sortie_test, least, -FLT_MAX, FLT_MAX),
    FIELD_IN(sortie_test, most, -FLT_MAX, FLT_MAX),
    FIELD_IN(sortie_test, curve_count, 0, SORTIE_CURVE_MAX_POINTS),
    FIELD_IN(sortie_test, weight, 0, 1e6),
    FIELD_IN(sortie_test, range, 0.1, MOST_LENGTH),
    FIELD(sortie_test, mask),
};

static const Field CURVE_POINT[] = {FIELD(sortie_curve_point, value), FIELD_IN(sortie_curve_point, score, 0, 1)};

const char *sortie_measure_get_name(sortie_measure measure) {
    static const char *const names[] = {"distance",        "height",         "progress",  "direction",       "bearing",
                                        "weapon_range",    "outside_region", "area",      "post_kind",       "spacing",
                                        "friends_lines",   "path_length",    "path_cost", "terrain_penalty", "sight",
                                        "protection",      "line_of_fire",   "vantage",   "outlook",         "exposure",
                                        "route_clearance", "route_straying", "shelter",   "custom"};
    return NAME_AT(names, measure);
}

void sortie_source_init(sortie_source *source) {
    *source = (sortie_source){.size = sizeof *source, .radius = 15, .spacing = 2, .post_kinds = UINT32_MAX};
}

static sortie_anchor usual_anchor(sortie_measure measure) {
    bool of_target = measure <= SORTIE_MEASURE_WEAPON_RANGE || measure == SORTIE_MEASURE_SIGHT ||
                     measure == SORTIE_MEASURE_LINE_OF_FIRE || measure == SORTIE_MEASURE_VANTAGE ||
                     measure == SORTIE_MEASURE_ROUTE_CLEARANCE;
    return of_target ? SORTIE_ANCHOR_TARGET : SORTIE_ANCHOR_SELF;
}

void sortie_test_init(sortie_test *test, sortie_measure measure) {
    *test = (sortie_test){.size = sizeof *test,
                          .measure = measure,
                          .anchor = usual_anchor(measure),
                          .least = -FLT_MAX,
                          .most = FLT_MAX,
                          .weight = 1,
                          .range = 12};
}

void sortie_query_init(sortie_query *query) {
    *query = (sortie_query){.size = sizeof *query,
                            .stay_bonus = 0.2F,
                            .cost_limit = 150,
                            .ray_budget = UINT32_MAX,
                            .source_stride = sizeof(sortie_source),
                            .test_stride = sizeof(sortie_test)};
}

Queries srt_queries_make(void) {
    return (Queries){.definitions = registry_make(sizeof(Query)),
                     .measures = registry_make(sizeof(CustomMeasure)),
                     .pending = registry_make(sizeof(Situation))};
}

void srt_queries_release(const sortie_host *host, Queries *queries) {
    srt_registry_release(host, &queries->definitions);
    srt_registry_release(host, &queries->measures);
    srt_registry_release(host, &queries->pending);
    ARRAY_RELEASE(host, queries->candidates);
    ARRAY_RELEASE(host, queries->chosen);
    ARRAY_RELEASE(host, queries->values);
    ARRAY_RELEASE(host, queries->places);
    ARRAY_RELEASE(host, queries->positions);
    ARRAY_RELEASE(host, queries->ways);
    ARRAY_RELEASE(host, queries->keys);
    ARRAY_RELEASE(host, queries->allies);
}

static sortie_status check_source(const sortie_source *source, sortie_error *error) {
    TRY(srt_fields_check("source", source, FIELDS(SOURCE), error));
    if (source->inner_radius > source->radius)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "source.inner_radius is more than its radius");
    return SORTIE_OK;
}

static sortie_status check_test(const sortie_test *test, bool adds, sortie_error *error) {
    TRY(srt_fields_check("test", test, FIELDS(TEST), error));
    if (test->name[0] || test->measure == SORTIE_MEASURE_CUSTOM)
        TRY(name_check("test.name", test->name, sizeof test->name, error));
    if (test->least > test->most)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "test.least is more than test.most, so nothing could pass");
    if (!adds && test->weight > 1)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "test.weight is %g; where scores multiply it is at most 1",
                    test->weight);
    for (uint32_t i = 0; i < test->curve_count; i++) {
        TRY(srt_fields_check("test.curve", &test->curve[i], FIELDS(CURVE_POINT), error));
        if (i > 0 && test->curve[i].value <= test->curve[i - 1].value)
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "test.curve must go by rising value");
    }
    return SORTIE_OK;
}

static sortie_status check_parts(const Query *query, sortie_error *error) {
    const sortie_query *settings = &query->settings;
    sortie_error cause;
    for (uint32_t i = 0; i < settings->source_count; i++)
        if (check_source(&query->sources[i], &cause) != SORTIE_OK)
            return FAIL(error, cause.status, "source %u of query %s: %.170s", i + 1, settings->name, cause.message);
    for (uint32_t i = 0; i < settings->test_count; i++)
        if (check_test(&query->tests[i], settings->adds, &cause) != SORTIE_OK)
            return FAIL(error, cause.status, "test %u of query %s: %.170s", i + 1, settings->name, cause.message);
    return SORTIE_OK;
}

static sortie_status copy_query(const sortie_query *query, Query *copy, sortie_error *error) {
    TRY(CHECK_STRUCT(query, error));
    TRY(name_check("query.name", query->name, sizeof query->name, error));
    if (query->fallback[0])
        TRY(name_check("query.fallback", query->fallback, sizeof query->fallback, error));
    TRY(srt_fields_check("query", query, FIELDS(QUERY), error));
    TRY(CHECK_ARRAY(query->sources, query->source_stride, error));
    if (query->test_count > 0)
        TRY(CHECK_ARRAY(query->tests, query->test_stride, error));
    *copy = (Query){.id = name_hash(query->name), .settings = *query};
    for (uint32_t i = 0; i < query->source_count; i++)
        copy->sources[i] = *ITEM_AT(const sortie_source, query->sources, i, query->source_stride);
    for (uint32_t i = 0; i < query->test_count; i++)
        copy->tests[i] = *ITEM_AT(const sortie_test, query->tests, i, query->test_stride);
    copy->settings.sources = NULL;
    copy->settings.tests = NULL;
    copy->settings.source_stride = sizeof(sortie_source);
    copy->settings.test_stride = sizeof(sortie_test);
    return check_parts(copy, error);
}

sortie_status srt_query_define(const sortie_host *host, Queries *queries, const sortie_query *query,
                               sortie_error *error) {
    Query copy;
    TRY(copy_query(query, &copy, error));
    Query *kept = srt_registry_enter(host, &queries->definitions, copy.id);
    if (!kept)
        return FAIL_MEMORY(error);
    *kept = copy;
    queries->candidates.count = 0;
    return SORTIE_OK;
}

static void archive_test(Archive *archive, sortie_test *test) {
    if (archive->reader)
        sortie_test_init(test, 0);
    srt_archive_fields(archive, test, FIELDS(TEST));
    srt_archive_name(archive, test->name, sizeof test->name);
    for (uint32_t i = 0; i < test->curve_count && !archive_failed(archive); i++)
        srt_archive_fields(archive, &test->curve[i], FIELDS(CURVE_POINT));
}

static void archive_query(Archive *archive, Query *query) {
    sortie_query *settings = &query->settings;
    if (archive->reader)
        sortie_query_init(settings);
    srt_archive_name(archive, settings->name, sizeof settings->name);
    srt_archive_name(archive, settings->fallback, sizeof settings->fallback);
    srt_archive_fields(archive, settings, FIELDS(QUERY));
    for (uint32_t i = 0; i < settings->source_count && !archive_failed(archive); i++) {
        if (archive->reader)
            sortie_source_init(&query->sources[i]);
        srt_archive_fields(archive, &query->sources[i], FIELDS(SOURCE));
    }
    for (uint32_t i = 0; i < settings->test_count && !archive_failed(archive); i++)
        archive_test(archive, &query->tests[i]);
    if (archive->reader && !archive_failed(archive))
        archive_require(archive, settings->name[0] && check_parts(query, NULL) == SORTIE_OK);
}

static void read_query(Archive *archive, Registry *definitions) {
    Query stored = {0};
    archive_query(archive, &stored);
    stored.id = name_hash(stored.settings.name);
    archive_require(archive, !registry_get(definitions, stored.id));
    if (archive_failed(archive))
        return;
    Query *query = srt_registry_add(archive->host, definitions, stored.id);
    if (query)
        *query = stored;
    else
        archive->short_of_memory = true;
}

void srt_queries_archive_facts(Archive *archive, Queries *queries) {
    uint32_t count = queries->definitions.count;
    srt_archive_count(archive, &count);
    for (uint32_t i = 0; i < count && !archive_failed(archive); i++)
        if (archive->reader)
            read_query(archive, &queries->definitions);
        else
            archive_query(archive, registry_at(&queries->definitions, i));
}
