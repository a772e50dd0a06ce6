// Passing time for an agent that has no body: it slides along a way at its own speed, and meets nobody.
//
// A step and a fast-forward run the same loop. In a fast-forward nothing else changes, so a task that has been done
// once takes as long the next time round, and is counted without being planned again.
#include "agent/life/stages.h"

#include "agent/flight/stages.h"

static const double LEAST_TASK = 1.0 / 30; // seconds: what a task with nothing to it takes, so that time always passes
static const double LEAST_STRIDE = 0.25;   // metres walked between two looks at the distance to the players
static const double START_AND_STOP = 1.2;  // times speed over acceleration: the seconds that those two lose
static const double BUDGET_SHARE = 0.5;    // of a step's searches, which may go to those out of sight

static bool is_staying(const Routine *routine) {
    return routine->phase == SORTIE_ROUTINE_STAYING || routine->phase == SORTIE_ROUTINE_FAILING;
}

static Vec2 heading_of(const Way *way) {
    Vec3 ahead = way_ends_at(way, way->place) ? way->place.position : way->milestones.items[way->place.next].position;
    return vec2_normalise(vec2_of(vec3_subtract(ahead, way->place.position)));
}

// A body hardly moves while it turns through more than a right angle.
static double delay_of_start(const Agent *agent) {
    const sortie_agent_settings *settings = &agent->settings;
    double turn = MAX(-vec2_dot(agent->facing, heading_of(&agent->drift.way)), 0.0) * 90 / settings->turn_rate;
    bool at_rest = vec2_dot(agent->proposed, agent->proposed) == 0;
    return turn + (at_rest ? START_AND_STOP * settings->speed / settings->acceleration : 0);
}

static bool set_out(Crowd *crowd, Agent *agent, bool leaping) {
    if (leaping || crowd->search_debt < BUDGET_SHARE * crowd->settings.search_budget)
        srt_drift_plan(crowd, agent, leaping);
    bool planned = way_is_set(&agent->drift.way);
    agent->activity = planned ? SORTIE_AGENT_MOVING : SORTIE_AGENT_PLANNING;
    agent->drift.delay = planned ? delay_of_start(agent) : 0;
    return planned;
}

static void end_walk(Crowd *crowd, Agent *agent) {
    bool arrived = agent->drift.arrives && !agent->goal.stands_in;
    crowd->lives.legs.origin = agent->goal.position;
    crowd->lives.legs.has_origin = arrived;
    way_clear(&agent->drift.way);
    agent->settled = true;
    agent->rest = 0;
    agent->outcome = arrived ? SORTIE_COMPLETE : SORTIE_PARTIAL;
    agent->activity = arrived ? SORTIE_AGENT_ARRIVED : SORTIE_AGENT_UNREACHABLE;
    if (!agent->goal.pass_through)
        agent->proposed = (Vec2){0, 0};
    agent_announce(agent, arrived ? SORTIE_EVENT_ARRIVED : SORTIE_EVENT_UNREACHABLE);
}

// Returns the seconds left over at the way's end. None are if it walks out of the players' range.
static double walk(Crowd *crowd, Agent *agent, double seconds, bool leaping) {
    Drift *drift = &agent->drift;
    double waited = MIN(drift->delay, seconds), speed = agent->airborne ? flyer_speed(agent) : agent->settings.speed,
           metres = (seconds - waited) * speed;
    drift->delay -= waited;
    while (metres > 0 && !way_ends_at(&drift->way, drift->way.place)) {
        double room = leaping ? srt_agent_room_to_roam(crowd, agent, drift->way.place.position) : INFINITY;
        if (room < 0)
            break;
        double stride = MIN(metres, MAX(room, LEAST_STRIDE));
        metres -= stride - srt_way_advance(&drift->way, &drift->way.place, stride);
    }
    drift->astray |= vec3_distance(agent->ground.position, drift->way.place.position) > 0;
    agent->ground.position = drift->way.place.position;
    Vec2 heading = heading_of(&drift->way);
    if (vec2_dot(heading, heading) > 0)
        agent->facing = heading;
    agent->proposed = vec2_scale(agent->facing, speed);
    if (!way_ends_at(&drift->way, drift->way.place))
        return 0;
    end_walk(crowd, agent);
    return speed > 0 ? metres / speed : 0;
}

static bool begin_records(Crowd *crowd, const Routine *routine) {
    if (!ARRAY_RESIZE(crowd->host, crowd->lives.records, routine->tasks.count))
        return false;
    for (uint32_t i = 0; i < routine->tasks.count; i++)
        crowd->lives.records.items[i].seconds = -1;
    return true;
}

// Call at the start of a task. Returns the seconds left after all that it could repeat.
static double repeat_tasks(Crowd *crowd, Agent *agent, double seconds) {
    const TaskRecord *records = crowd->lives.records.items, *record = &records[agent->routine.task];
    if (record->seconds < 0 || record->seconds > seconds)
        return seconds;
    for (; record->seconds >= 0 && record->seconds <= seconds; record = &records[agent->routine.task]) {
        seconds -= record->seconds;
        agent->ground.position = record->end;
        const sortie_routine_task *task = &agent->routine.tasks.items[agent->routine.task];
        if (task->kind != SORTIE_TASK_PAUSE) {
            crowd->lives.legs.origin = task->position;
            crowd->lives.legs.has_origin = !record->failed;
        }
        srt_routine_close_task(agent, record->failed);
    }
    srt_agent_set_goal(crowd, agent, NULL);
    srt_routine_start_task(crowd, agent);
    return seconds;
}

// Returns the seconds left over at the end of the present walk or task.
static double pass_time(Crowd *crowd, Agent *agent, double seconds, bool leaping) {
    if (!agent->goal.is_set) {
        agent->activity = SORTIE_AGENT_IDLE;
    } else if (!agent->settled) {
        if (!way_is_set(&agent->drift.way) && !set_out(crowd, agent, leaping))
            return 0;
        seconds = walk(crowd, agent, seconds, leaping);
        if (!agent->settled)
            return 0;
    }
    srt_routine_watch_walk(agent);
    return is_staying(&agent->routine) ? srt_routine_stay(crowd, agent, seconds) : 0;
}

void srt_agent_drift(Crowd *crowd, Agent *agent, double seconds, bool leaping) {
    const Routine *routine = &agent->routine;
    bool recording = leaping && routine->repeat;
    if (recording && !begin_records(crowd, routine)) {
        crowd->short_of_memory = true;
        return;
    }
    bool has_walked = false;
    crowd->lives.legs.known.count = crowd->lives.legs.points.count = 0;
    crowd->lives.legs.has_origin = false;
    while (seconds > 0) {
        uint32_t task = routine->task;
        uint64_t failed = routine->failed;
        double left = pass_time(crowd, agent, seconds, leaping);
        left = MIN(left, seconds - LEAST_TASK);
        // Only once a walk has ended is it known where the next begins.
        if (recording && left > 0 && has_walked)
            crowd->lives.records.items[task] =
                (TaskRecord){seconds - left, agent->ground.position, routine->failed != failed};
        has_walked |= routine->tasks.count > 0 && routine->tasks.items[task].kind != SORTIE_TASK_PAUSE;
        seconds = recording && left > 0 ? repeat_tasks(crowd, agent, left) : left;
    }
    if (!way_is_set(&agent->drift.way) && (!agent->goal.is_set || agent->settled))
        agent->proposed = (Vec2){0, 0};
}

void srt_drift_review(const Crowd *crowd, Agent *agent) {
    const MapChange *change = &crowd_terrain(crowd, agent)->change;
    Drift *drift = &agent->drift;
    if (!change->any || !drift->over_mesh || !way_is_set(&drift->way))
        return;
    sortie_bounds ahead = bounds_add(bounds_empty(), drift->way.place.position);
    for (uint32_t i = drift->way.place.next; i < drift->way.milestones.count; i++)
        ahead = bounds_add(ahead, drift->way.milestones.items[i].position);
    ahead.min.y = -INFINITY;
    ahead.max.y = INFINITY;
    if (!drift->arrives || bounds_overlap(ahead, change->tiles))
        way_clear(&drift->way);
}
