#include "config/routines.h"

#include <sortie/detail.h>
#include <sortie/routine.h>

#define MOST_STAY 1e6
enum { NO_KIND = SORTIE_TASK_DELIVER + 1 };

static ConfigRead read_kind, read_seconds, read_look_at;

// The key that names a task's kind takes its position or, for a pause, its seconds.
static const ConfigField task_fields[] = {
    [SORTIE_TASK_PATROL] = {"patrol", .read = read_kind},
    [SORTIE_TASK_PAUSE] = {"pause", .read = read_kind, .most = MOST_STAY},
    [SORTIE_TASK_INSPECT] = {"inspect", .read = read_kind},
    [SORTIE_TASK_FETCH] = {"fetch", .read = read_kind},
    [SORTIE_TASK_DELIVER] = {"deliver", .read = read_kind},
    {"seconds", .read = read_seconds, .most = MOST_STAY},
    {"look_at", .read = read_look_at},
    {CONFIG_NUMBER(sortie_routine_task, tolerance, 0, 100)},
    {CONFIG_KEY(sortie_routine_task, by_roads), .read = config_read_switch},
    {0},
};

static bool read_kind(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_routine_task *task = value;
    if (task->kind != NO_KIND)
        return config_fail(document, node, "a task does one thing, and this one already has \"%s\"",
                           task_fields[task->kind].key);
    task->kind = (sortie_task_kind)(field - task_fields);
    task->by_roads = task->kind == SORTIE_TASK_FETCH || task->kind == SORTIE_TASK_DELIVER;
    if (task->kind == SORTIE_TASK_PAUSE)
        return config_read_float(document, node, field, &task->seconds);
    bool read = config_read_position(document, node, field, &task->position);
    task->look_at = task->position;
    return read;
}

static bool read_seconds(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_routine_task *task = value;
    if (task->kind == SORTIE_TASK_PAUSE)
        return config_fail(document, node, "a pause has its seconds already");
    return config_read_float(document, node, field, &task->seconds);
}

static bool read_look_at(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    sortie_routine_task *task = value;
    if (task->kind != SORTIE_TASK_INSPECT)
        return config_fail(document, node, "only an inspection looks at something");
    return config_read_position(document, node, field, &task->look_at);
}

static void init_task(void *record) {
    sortie_routine_task *task = record;
    sortie_routine_task_init(task);
    task->kind = NO_KIND;
}

static bool check_task(ConfigDocument *document, const ConfigNode *node, void *record) {
    return ((const sortie_routine_task *)record)->kind != NO_KIND ||
           config_fail(document, node, "the task needs one of patrol, pause, inspect, fetch and deliver");
}

const ConfigSchema config_task_schema = {task_fields, init_task, check_task};

bool config_read_patrol_point(ConfigDocument *document, const ConfigNode *node, const ConfigField *field, void *value) {
    init_task(value);
    (void)field;
    return read_kind(document, node, &task_fields[SORTIE_TASK_PATROL], value);
}

static const ConfigField detail_fields[] = {
    {CONFIG_NUMBER(sortie_detail_settings, full_range, 0, SORTIE_MAX_COORDINATE)},
    {CONFIG_NUMBER(sortie_detail_settings, low_range, 0, SORTIE_MAX_COORDINATE)},
    {CONFIG_NUMBER(sortie_detail_settings, hysteresis, 0, 1000)},
    {CONFIG_NUMBER(sortie_detail_settings, landing_pace, 1.25, 1000)},
    {0},
};

static void init_detail(void *record) {
    sortie_detail_settings_init(record);
}

static bool check_detail(ConfigDocument *document, const ConfigNode *node, void *record) {
    const sortie_detail_settings *settings = record;
    return settings->low_range >= settings->full_range ||
           config_fail(document, node, "low_range is %g, which is less than full_range, %g", settings->low_range,
                       settings->full_range);
}

const ConfigSchema config_detail_schema = {detail_fields, init_detail, check_detail};

const char *const config_details[] = {"full", "low", "suspended", "by_distance", NULL};
