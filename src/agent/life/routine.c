// A routine only sets goals and counts time, so it is the same whoever does the walking.
#include "agent/life/stages.h"

#include "agent/settings.h"
#include "base/error.h"

static const double MOST_STAY = 1e9; // seconds

void sortie_routine_task_init(sortie_routine_task *task) {
    *task = (sortie_routine_task){.size = sizeof *task, .tolerance = 1};
}

void sortie_routine_init(sortie_routine *routine) {
    *routine = (sortie_routine){
        .size = sizeof *routine, .task_stride = sizeof(sortie_routine_task), .failure_time = 2, .repeat = true};
}

void sortie_routine_state_init(sortie_routine_state *state) {
    *state = (sortie_routine_state){.size = sizeof *state};
}

const char *sortie_task_kind_get_name(sortie_task_kind kind) {
    static const char *const names[] = {"patrol", "pause", "inspect", "fetch", "deliver"};
    return (uint32_t)kind < COUNT_OF(names) ? names[kind] : "unknown";
}

sortie_status srt_task_check(const sortie_routine_task *task, sortie_error *error) {
    TRY(srt_check_range("kind", task->kind, SORTIE_TASK_PATROL, SORTIE_TASK_DELIVER, error));
    TRY(srt_check_range("seconds", task->seconds, 0, MOST_STAY, error));
    TRY(srt_check_range("tolerance", task->tolerance, 0, MOST_LENGTH, error));
    TRY(srt_check_position("position", task->position, error));
    return srt_check_position("look_at", task->look_at, error);
}

// Null after the last task of a routine that does not repeat.
static const sortie_routine_task *task_after(const Routine *routine) {
    uint32_t next = routine->task + 1;
    return next < routine->tasks.count || routine->repeat ? &routine->tasks.items[next % routine->tasks.count] : NULL;
}

static sortie_goal goal_of(const Routine *routine) {
    const sortie_routine_task *task = &routine->tasks.items[routine->task], *next = task_after(routine);
    sortie_goal goal;
    sortie_goal_init(&goal);
    goal.location.position = task->position;
    goal.tolerance = task->tolerance;
    goal.by_roads = task->by_roads;
    goal.pass_through =
        task->kind == SORTIE_TASK_PATROL && task->seconds == 0 && next && next->kind != SORTIE_TASK_PAUSE;
    goal.has_next = goal.pass_through;
    if (next)
        goal.next = next->position;
    return goal;
}

void srt_routine_start_task(Crowd *crowd, Agent *agent) {
    Routine *routine = &agent->routine;
    const sortie_routine_task *task = &routine->tasks.items[routine->task];
    bool pauses = task->kind == SORTIE_TASK_PAUSE;
    if (pauses || agent->activity != SORTIE_AGENT_ARRIVED)
        srt_agent_set_goal(crowd, agent, NULL);
    if (!pauses) {
        sortie_goal goal = goal_of(routine);
        srt_agent_set_goal(crowd, agent, &goal);
    }
    routine->phase = pauses ? SORTIE_ROUTINE_STAYING : SORTIE_ROUTINE_GOING;
    routine->seconds_left = pauses ? task->seconds : 0;
    agent_announce(agent, SORTIE_EVENT_TASK_STARTED);
}

void srt_routine_watch_walk(Agent *agent) {
    Routine *routine = &agent->routine;
    bool arrived = agent->activity == SORTIE_AGENT_ARRIVED;
    bool asking = agent->request && agent->request != SORTIE_REASON_SHORTER_WAY;
    if (routine->phase != SORTIE_ROUTINE_GOING || asking || (!arrived && agent->activity != SORTIE_AGENT_UNREACHABLE))
        return;
    routine->phase = arrived ? SORTIE_ROUTINE_STAYING : SORTIE_ROUTINE_FAILING;
    routine->seconds_left = arrived ? routine->tasks.items[routine->task].seconds : routine->failure_time;
}

static void handle_loads(Routine *routine, sortie_task_kind kind) {
    routine->carried += kind == SORTIE_TASK_FETCH;
    if (kind == SORTIE_TASK_DELIVER) {
        routine->delivered += routine->carried;
        routine->carried = 0;
    }
}

bool srt_routine_close_task(Agent *agent, bool failed) {
    Routine *routine = &agent->routine;
    if (!failed)
        handle_loads(routine, routine->tasks.items[routine->task].kind);
    routine->done += !failed;
    routine->failed += failed;
    routine->laps += routine->task + 1 == routine->tasks.count;
    routine->seconds_left = 0;
    agent_announce(agent, failed ? SORTIE_EVENT_TASK_FAILED : SORTIE_EVENT_TASK_DONE);
    const sortie_routine_task *next = task_after(routine);
    if (next)
        routine->task = (uint32_t)(next - routine->tasks.items);
    else
        routine->phase = SORTIE_ROUTINE_NONE;
    return next != NULL;
}

static void look(const Crowd *crowd, Agent *agent, Vec3 target) {
    Vec2 direction = vec2_normalise(vec2_of(vec3_subtract(target, agent->position)));
    if (vec2_dot(direction, direction) == 0)
        return;
    if (agent_has_body(agent))
        srt_agent_face(crowd, agent, direction);
    else
        agent->facing = direction;
}

double srt_routine_stay(Crowd *crowd, Agent *agent, double seconds) {
    Routine *routine = &agent->routine;
    const sortie_routine_task *task = &routine->tasks.items[routine->task];
    bool failed = routine->phase == SORTIE_ROUTINE_FAILING;
    if (task->kind == SORTIE_TASK_INSPECT && !failed)
        look(crowd, agent, task->look_at);
    double spare = seconds - routine->seconds_left;
    if (spare < 0) {
        routine->seconds_left = -spare;
        return 0;
    }
    if (srt_routine_close_task(agent, failed))
        srt_routine_start_task(crowd, agent);
    return spare;
}
