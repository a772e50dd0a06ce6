// Routines: lists of tasks that an agent works through by itself, at any level of detail (see detail.h).
#ifndef SORTIE_ROUTINE_H
#define SORTIE_ROUTINE_H

#include <sortie/agent.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each but a pause begins with the walk to its position. Then the agent stays for the task's seconds.
typedef int32_t sortie_task_kind;
enum {
    SORTIE_TASK_PATROL = 0,  // with no seconds, it walks on without braking
    SORTIE_TASK_PAUSE = 1,   // wherever it is
    SORTIE_TASK_INSPECT = 2, // it turns to `look_at`
    SORTIE_TASK_FETCH = 3,   // it takes up one load
    SORTIE_TASK_DELIVER = 4, // it puts down all that it carries
};

// In lower case, such as "inspect".
const char *sortie_task_kind_get_name(sortie_task_kind kind);

typedef struct sortie_routine_task {
    uint32_t size;
    sortie_task_kind kind;
    float seconds;        // 0
    float tolerance;      // 1: this near counts as there
    sortie_bool by_roads; // as for a goal
    sortie_vec3 position;
    sortie_vec3 look_at;
    uint64_t user;
} sortie_routine_task;

void sortie_routine_task_init(sortie_routine_task *task);

typedef struct sortie_routine {
    uint32_t size;
    uint32_t task_count;
    uint32_t task_stride; // the size of a sortie_routine_task by default
    uint32_t first_task;  // 0
    float failure_time;   // 2 seconds for which it stands where a task has proved out of reach
    sortie_bool repeat;   // set by default
    const sortie_routine_task *tasks;
} sortie_routine;

void sortie_routine_init(sortie_routine *routine);

// Copies the tasks, and starts on them in place of any goal or chase. Null takes the routine away. A later goal or
// chase interrupts it.
sortie_status sortie_agent_set_routine(sortie_world *world, sortie_agent agent, const sortie_routine *routine,
                                       sortie_error *error);

// Starts again on the task that was interrupted. It does nothing to a routine that is running or has ended.
sortie_status sortie_routine_resume(sortie_world *world, sortie_agent agent, sortie_error *error);

typedef int32_t sortie_routine_phase;
enum {
    SORTIE_ROUTINE_NONE = 0, // it has none, or has done the last task of one that does not repeat
    SORTIE_ROUTINE_INTERRUPTED = 1,
    SORTIE_ROUTINE_GOING = 2,
    SORTIE_ROUTINE_STAYING = 3,
    SORTIE_ROUTINE_FAILING = 4, // the task is out of reach, and will be passed over
};

// An agent tells of each kind of event once a step, and a fast-forward may take it through many tasks. The counts
// miss nothing.
typedef struct sortie_routine_state {
    uint32_t size;
    sortie_routine_phase phase;
    uint32_t task; // its index
    sortie_task_kind task_kind;
    uint64_t task_user;
    double seconds_left; // of a stay
    uint64_t tasks_done, tasks_failed, laps;
    uint64_t carried, delivered; // loads
} sortie_routine_state;

void sortie_routine_state_init(sortie_routine_state *state);
sortie_status sortie_routine_get_state(const sortie_world *world, sortie_agent agent, sortie_routine_state *state,
                                       sortie_error *error);

#ifdef __cplusplus
}
#endif
#endif
