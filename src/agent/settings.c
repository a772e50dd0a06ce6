// Defaults, checks and names for sortie/agent.h.
#include "agent/settings.h"

#include "base/array.h"
#include "base/error.h"

static const double LEAST = 1e-3; // for whatever is divided by
static const double MOST_RATE = 1e6;

void sortie_agent_settings_init(sortie_agent_settings *settings) {
    *settings = (sortie_agent_settings){.size = sizeof *settings,
                                        .radius = 0.4F,
                                        .height = 1.8F,
                                        .speed = 3.5F,
                                        .acceleration = 16,
                                        .turn_rate = 540,
                                        .priority = 1,
                                        .bubble = true,
                                        .flight_speed = 7,
                                        .flight_cost = 1,
                                        .take_off_cost = 3,
                                        .wading_speed = 0.5F,
                                        .stumble_chance = 0.25F};
}

sortie_status srt_agent_check_settings(const sortie_agent_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.radius", settings->radius, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.height", settings->height, LEAST, MOST_LENGTH, error));
    TRY(srt_check_range("settings.speed", settings->speed, 0, MOST_SPEED, error));
    TRY(srt_check_range("settings.acceleration", settings->acceleration, LEAST, MOST_RATE, error));
    TRY(srt_check_range("settings.turn_rate", settings->turn_rate, LEAST, MOST_RATE, error));
    TRY(srt_check_range("settings.priority", settings->priority, LEAST, MOST_RATE, error));
    TRY(srt_check_range("settings.movement", settings->movement, SORTIE_WALKS, SORTIE_WALKS_AND_FLIES, error));
    TRY(srt_check_range("settings.flight_height", settings->flight_height, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.flight_speed", settings->flight_speed, LEAST, MOST_SPEED, error));
    TRY(srt_check_range("settings.flight_cost", settings->flight_cost, LEAST, MOST_RATE, error));
    TRY(srt_check_range("settings.take_off_cost", settings->take_off_cost, 0, MOST_TIME, error));
    TRY(srt_check_range("settings.wading_speed", settings->wading_speed, LEAST, 1, error));
    return srt_check_range("settings.stumble_chance", settings->stumble_chance, 0, 1, error);
}

void sortie_crowd_settings_init(sortie_crowd_settings *settings) {
    *settings = (sortie_crowd_settings){.size = sizeof *settings,
                                        .search_budget = 20000,
                                        .neighbour_range = 2.5F,
                                        .horizon = 1,
                                        .wall_horizon = 0.25F,
                                        .corner_margin = 0.15F,
                                        .queue_distance = 2,
                                        .turn_time = 10,
                                        .blocked_time = 1,
                                        .stuck_time = 4,
                                        .retry_time = 5,
                                        .road_lead = 8,
                                        .chart_size = 256,
                                        .shortcut_gain = 0.05F};
}

sortie_status srt_crowd_check_settings(const sortie_crowd_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    TRY(srt_check_range("settings.search_budget", settings->search_budget, 1, UINT32_MAX, error));
    TRY(srt_check_range("settings.neighbour_range", settings->neighbour_range, LEAST, MOST_LENGTH, error));
    TRY(srt_check_range("settings.horizon", settings->horizon, LEAST, MOST_TIME, error));
    TRY(srt_check_range("settings.wall_horizon", settings->wall_horizon, 0, MOST_TIME, error));
    TRY(srt_check_range("settings.corner_margin", settings->corner_margin, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.queue_distance", settings->queue_distance, 0, MOST_LENGTH, error));
    TRY(srt_check_range("settings.turn_time", settings->turn_time, 0, MOST_TIME, error));
    TRY(srt_check_range("settings.blocked_time", settings->blocked_time, LEAST, MOST_TIME, error));
    TRY(srt_check_range("settings.stuck_time", settings->stuck_time, settings->blocked_time, MOST_TIME, error));
    TRY(srt_check_range("settings.retry_time", settings->retry_time, 0, MOST_TIME, error));
    TRY(srt_check_range("settings.road_lead", settings->road_lead, 1, MOST_LENGTH, error));
    return srt_check_range("settings.shortcut_gain", settings->shortcut_gain, 0, 1, error);
}

void sortie_goal_init(sortie_goal *goal) {
    *goal = (sortie_goal){.size = sizeof *goal, .tolerance = 0.1F, .nearest = true};
}

void sortie_report_init(sortie_report *report) {
    *report = (sortie_report){.size = sizeof *report};
}

void sortie_proposal_init(sortie_proposal *proposal) {
    *proposal = (sortie_proposal){.size = sizeof *proposal};
}

void sortie_agent_state_init(sortie_agent_state *state) {
    *state = (sortie_agent_state){.size = sizeof *state};
}

void sortie_action_init(sortie_action *action) {
    *action = (sortie_action){.size = sizeof *action};
}

void sortie_event_init(sortie_event *event) {
    *event = (sortie_event){.size = sizeof *event};
}

void sortie_player_settings_init(sortie_player_settings *settings) {
    sortie_agent_settings body;
    sortie_agent_settings_init(&body);
    *settings = (sortie_player_settings){.size = sizeof *settings, .radius = body.radius, .height = body.height};
}

const char *sortie_activity_get_name(sortie_activity activity) {
    static const char *const names[] = {"idle",    "planning",    "moving",  "waiting", "acting",
                                        "arrived", "unreachable", "blocked", "stuck",   "off_mesh"};
    return NAME_AT(names, activity);
}

const char *sortie_action_kind_get_name(sortie_action_kind kind) {
    static const char *const names[] = {"none",  "cross_link", "get_down", "take_off", "land", "peek",
                                        "shoot", "reload",     "throw",    "strike",   "grab"};
    return NAME_AT(names, kind);
}

const char *sortie_reason_get_name(sortie_reason reason) {
    static const char *const names[] = {
        "none",
        "new_goal",
        "left_corridor",
        "goal_moved",
        "map_changed",
        "clamped_goal_moved",
        "partial_path_ended",
        "shorter_way",
        "body_in_the_way",
        "action_failed",
        "restored",
        "crowded",
        "journey",
        "returned",
        "took_off_or_landed",
        [SORTIE_REASON_NOT_MOVED] = "not_moved",
        [SORTIE_REASON_NOT_ACCEPTED] = "not_accepted",
        [SORTIE_REASON_EXPOSED] = "exposed",
        "no_line_of_fire",
        "post_gone",
        "taken",
        [SORTIE_REASON_NO_POST] = "no_post",
        [SORTIE_REASON_ORDERED] = "ordered",
        [SORTIE_REASON_OUT_OF_RANGE] = "out_of_range",
        [SORTIE_REASON_IN_THE_OPEN] = "in_the_open",
        [SORTIE_REASON_ADVANCING] = "advancing",
        [SORTIE_REASON_FLANKING] = "flanking",
        [SORTIE_REASON_HAZARD] = "hazard",
        [SORTIE_REASON_PANIC] = "panic",
    };
    return NAME_AT(names, reason);
}

const char *sortie_event_kind_get_name(sortie_event_kind kind) {
    static const char *const names[] = {
        [SORTIE_EVENT_REPATH] = "repath",
        [SORTIE_EVENT_ARRIVED] = "arrived",
        [SORTIE_EVENT_UNREACHABLE] = "unreachable",
        [SORTIE_EVENT_BLOCKED] = "blocked",
        [SORTIE_EVENT_STUCK] = "stuck",
        [SORTIE_EVENT_OFF_MESH] = "off_mesh",
        [SORTIE_EVENT_ON_MESH] = "on_mesh",
        [SORTIE_EVENT_WAITING] = "waiting",
        [SORTIE_EVENT_ACTION_OFFERED] = "action_offered",
        [SORTIE_EVENT_ACTION_WITHDRAWN] = "action_withdrawn",
        [SORTIE_EVENT_STUMBLED] = "stumbled",
        [SORTIE_EVENT_JOINED_ROAD] = "joined_road",
        [SORTIE_EVENT_LEFT_ROAD] = "left_road",
        [SORTIE_EVENT_DEAD_END] = "dead_end",
        [SORTIE_EVENT_TASK_DONE] = "task_done",
        [SORTIE_EVENT_TASK_FAILED] = "task_failed",
        [SORTIE_EVENT_TASK_STARTED] = "task_started",
        [SORTIE_EVENT_FULL_DETAIL] = "full_detail",
        [SORTIE_EVENT_LOW_DETAIL] = "low_detail",
        [SORTIE_EVENT_SUSPENDED] = "suspended",
        [SORTIE_EVENT_SUSPICIOUS] = "suspicious",
        [SORTIE_EVENT_SPOTTED] = "spotted",
        [SORTIE_EVENT_HEARD] = "heard",
        [SORTIE_EVENT_FORGOT] = "forgot",
        [SORTIE_EVENT_COVER_LOST] = "cover_lost",
        [SORTIE_EVENT_ALERT_CHANGED] = "alert_changed",
        [SORTIE_EVENT_ROLE_CHANGED] = "role_changed",
        [SORTIE_EVENT_SKILL_CHANGED] = "skill_changed",
        [SORTIE_EVENT_POST_CHANGED] = "post_changed",
        [SORTIE_EVENT_NO_ROLE_LEFT] = "no_role_left",
        [SORTIE_EVENT_CONFIDENCE_CHANGED] = "confidence_changed",
        [SORTIE_EVENT_MANOEUVRE_CHANGED] = "manoeuvre_changed",
        [SORTIE_EVENT_SEIZED] = "seized",
        [SORTIE_EVENT_CARRIED_OFF] = "carried_off",
    };
    return NAME_AT(names, kind);
}
