#include "sandbox/fight/report.h"

#include "sandbox/state.h"

#include <stdlib.h>
#include <string.h>

enum { HEADINGS = 3 };                 // a searcher's last few, a second apart
static const double reaction_time = 2; // seconds
static const double fidget_time = 10, reversal_time = 60;
static const double bunching = 1.5, stillness = 0.5, moved_away = 0.75, least_stride = 0.6; // metres
static const double crouched_chest = 0.45, reversal = -0.5, rim = 0.1;
static const double long_ago = -1e9;

typedef struct Watched {
    double fired_at;
    uint32_t fired_on;

    // A player.
    double exposed_since, shot_at, still_since;
    sortie_vec3 still_at;

    // An NPC.
    double changed_at, busy_at, flanked_since, reversed_at;
    bool was_in_cover, was_interrupted;
    sortie_vec3 flanked_at, strode_from, headings[HEADINGS];
} Watched;

struct FightWatch {
    const Sandbox *sandbox;
    FightReport report;
    sortie_bounds middle;
    Watched bodies[];
};

static void tally(FightShare *share, bool holds) {
    share->cases++;
    share->count += holds;
}

static sortie_vec3 position_of(const FightWatch *watch, uint32_t number) {
    return watch->sandbox->bodies[number].location.position;
}

FightWatch *fight_watch_create(const Sandbox *sandbox) {
    FightWatch *watch = calloc(1, sizeof *watch + sandbox->body_count * sizeof *watch->bodies);
    if (!watch)
        return NULL;
    watch->sandbox = sandbox;
    watch->report.period = fmax(ceil(sandbox->scenario->seconds / FIGHT_PERIODS), 1);
    for (uint32_t i = 0; i < sandbox->scenario->npc_count; i++)
        watch->report.fighters += scenario_npc_fights(sandbox->scenario, &sandbox->scenario->npcs[i]);
    for (uint32_t number = 0; number < sandbox->body_count; number++)
        watch->bodies[number] = (Watched){.fired_at = long_ago,
                                          .exposed_since = NEVER,
                                          .shot_at = long_ago,
                                          .changed_at = long_ago,
                                          .flanked_since = NEVER,
                                          .reversed_at = long_ago};
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(sandbox->grounds[0].map, &info, NULL);
    sortie_vec3 size = offset_between(info.bounds.min, info.bounds.max);
    watch->middle = (sortie_bounds){advanced(info.bounds.min, size, rim), advanced(info.bounds.max, size, -rim)};
    return watch;
}

const FightReport *fight_watch_get_report(const FightWatch *watch) {
    return &watch->report;
}

static bool passes_through(const FightWatch *watch, uint32_t number, sortie_vec3 from, sortie_vec3 to) {
    sortie_vec3 line = offset_between(from, to), feet = position_of(watch, number), offset = offset_between(from, feet);
    double along = (offset.x * line.x + offset.z * line.z) / fmax(line.x * line.x + line.z * line.z, 1e-9);
    sortie_vec3 nearest = offset_between(feet, advanced(from, line, fmin(fmax(along, 0), 1)));
    return level_length(nearest) < watch->sandbox->actors[number].radius && nearest.y > 0 &&
           nearest.y < watch->sandbox->actors[number].height;
}

static void note_shot(FightWatch *watch, const SandboxEvent *shot) {
    const Sandbox *sandbox = watch->sandbox;
    FightReport *report = &watch->report;
    watch->bodies[shot->number].fired_at = shot->time;
    watch->bodies[shot->number].fired_on = shot->other;
    if (shot->other != NOBODY)
        watch->bodies[shot->other].shot_at = shot->time;
    report->shots++;
    if (!shot->reason)
        tally(&report->clear_shots, sandbox_is_clear(sandbox, shot->from, shot->to));
    uint32_t shooters = 0;
    for (uint32_t other = 0; other < sandbox->body_count; other++) {
        const Watched *watched = &watch->bodies[other];
        shooters += shot->time - watched->fired_at < 1 && watched->fired_on == shot->other &&
                    sandbox->bodies[other].combatant.faction == sandbox->bodies[shot->number].combatant.faction;
        report->through_friends +=
            other != shot->number && sandbox->bodies[other].alive && sandbox->bodies[other].combatant.is_fighter &&
            !sandbox_is_hostile(sandbox, shot->number, other) && passes_through(watch, other, shot->from, shot->to);
    }
    report->most_shooters = shooters > report->most_shooters ? shooters : report->most_shooters;
}

static void note_post_change(FightWatch *watch, const SandboxEvent *change) {
    Watched *watched = &watch->bodies[change->number];
    sortie_reason reason = sandbox_get_body(watch->sandbox, change->number).fighter.post_reason;
    bool is_told = watched->was_interrupted || (reason >= SORTIE_REASON_ADVANCING && reason <= SORTIE_REASON_PANIC);
    bool faces_still_player = change->other < watch->sandbox->scenario->player_count &&
                              watch->bodies[change->other].still_since + reaction_time < watched->changed_at;
    watch->report.post_changes++;
    watch->report.fidgets += !is_told && faces_still_player && change->time - watched->changed_at < fidget_time;
    watched->changed_at = change->time;
    watched->was_interrupted = false;
}

void fight_watch_note(FightWatch *watch, const SandboxEvent *event) {
    if (event->number < watch->sandbox->scenario->player_count || event->number == NOBODY)
        return;
    if (strcmp(event->event, "shot") == 0)
        note_shot(watch, event);
    if (strcmp(event->event, sortie_event_kind_get_name(SORTIE_EVENT_POST_CHANGED)) == 0)
        note_post_change(watch, event);
    watch->report.deaths += strcmp(event->event, "died") == 0;
    watch->report.grenades += strcmp(event->event, "grenade") == 0;
    watch->report.warnings += strcmp(event->event, sortie_event_kind_get_name(SORTIE_EVENT_NO_ROLE_LEFT)) == 0;
}

static sortie_vec3 above(const FightWatch *watch, uint32_t number, sortie_vec3 feet, double share) {
    return advanced(feet, (sortie_vec3){0, 1, 0}, watch->sandbox->actors[number].height * share);
}

static bool is_exposed(const FightWatch *watch, uint32_t player) {
    const Sandbox *sandbox = watch->sandbox;
    for (uint32_t number = sandbox->scenario->player_count; number < sandbox->body_count; number++) {
        const sortie_type *type = &sandbox_arms_of(sandbox, number)->type;
        if (sandbox->bodies[number].alive && type->magazine > 0 &&
            distance_between(position_of(watch, number), position_of(watch, player)) < type->most_range &&
            sandbox_is_hostile(sandbox, number, player) &&
            sandbox_get_body(sandbox, number).fighter.alert == SORTIE_ALERT_COMBAT &&
            sandbox_is_clear(sandbox, above(watch, number, position_of(watch, number), EYE_HEIGHT),
                             sandbox_part_of(sandbox, player, CHEST_HEIGHT)))
            return true;
    }
    return false;
}

static void sample_player(FightWatch *watch, uint32_t player, double now) {
    Watched *watched = &watch->bodies[player];
    if (distance_between(watched->still_at, position_of(watch, player)) > stillness) {
        watched->still_at = position_of(watch, player);
        watched->still_since = now;
    }
    if (!is_exposed(watch, player)) {
        watched->exposed_since = NEVER;
    } else if (watched->exposed_since == NEVER) {
        watched->exposed_since = now;
    } else if (now - watched->exposed_since >= reaction_time) {
        tally(&watch->report.answered, watched->shot_at >= watched->exposed_since);
        watched->exposed_since = now;
    }
}

static bool is_seen_crouching(const FightWatch *watch, uint32_t number, sortie_vec3 post) {
    const Sandbox *sandbox = watch->sandbox;
    for (uint32_t player = 0; player < sandbox->scenario->player_count; player++)
        if (sandbox_is_hostile(sandbox, number, player) &&
            distance_between(position_of(watch, player), post) < sandbox_arms_of(sandbox, number)->type.sight_range &&
            sandbox_is_clear(sandbox, sandbox_part_of(sandbox, player, EYE_HEIGHT),
                             above(watch, number, post, crouched_chest)))
            return true;
    return false;
}

// A case that ends early because the player has moved on is not counted.
static void sample_flanking(FightWatch *watch, uint32_t number, const sortie_fighter_state *state, double now) {
    Watched *watched = &watch->bodies[number];
    if (watched->flanked_since == NEVER) {
        if (watched->was_in_cover && is_seen_crouching(watch, number, watched->flanked_at))
            watched->flanked_since = now;
        else
            watched->flanked_at = state->post;
        watched->was_in_cover =
            state->in_cover && watched->flanked_since == NEVER && !is_seen_crouching(watch, number, state->post);
        return;
    }
    bool has_moved = distance_between(position_of(watch, number), watched->flanked_at) > moved_away &&
                     (!state->has_post || distance_between(state->post, watched->flanked_at) > moved_away);
    bool is_over = has_moved || now - watched->flanked_since >= reaction_time;
    if (is_over)
        tally(&watch->report.reacted, has_moved || strcmp(state->skill, "melee") == 0);
    if (is_over || !is_seen_crouching(watch, number, watched->flanked_at))
        watched->flanked_since = NEVER;
}

static void note_stride(FightWatch *watch, Watched *watched, sortie_vec3 stride, double now) {
    sortie_vec3 heading = scaled(stride, 1 / level_length(stride));
    bool reverses = false;
    for (int i = 0; i < HEADINGS; i++)
        reverses |= heading.x * watched->headings[i].x + heading.z * watched->headings[i].z < reversal;
    memmove(watched->headings + 1, watched->headings, (HEADINGS - 1) * sizeof heading);
    watched->headings[0] = heading;
    if (!reverses)
        return;
    memset(watched->headings + 1, 0, (HEADINGS - 1) * sizeof heading);
    watch->report.reversals++;
    watch->report.hasty_reversals += now - watched->reversed_at < reversal_time;
    watched->reversed_at = now;
}

static void sample_search(FightWatch *watch, uint32_t number, bool searches, double now) {
    Watched *watched = &watch->bodies[number];
    sortie_vec3 position = position_of(watch, number), stride = offset_between(watched->strode_from, position);
    if (!searches) {
        watched->strode_from = position;
        memset(watched->headings, 0, sizeof watched->headings);
        return;
    }
    sortie_bounds middle = watch->middle;
    watch->report.search_seconds += FIGHT_STEPS_PER_SAMPLE * STEP_SECONDS;
    tally(&watch->report.at_the_rim, position.x < middle.min.x || position.x > middle.max.x ||
                                         position.z < middle.min.z || position.z > middle.max.z);
    if (watch->sandbox->steps % SANDBOX_STEPS_PER_SECOND != 0 || level_length(stride) < least_stride)
        return;
    watched->strode_from = position;
    watch->report.search_metres += level_length(stride);
    note_stride(watch, watched, stride, now);
}

static bool is_bunched(const FightWatch *watch, uint32_t number) {
    const Sandbox *sandbox = watch->sandbox;
    for (uint32_t other = sandbox->scenario->player_count; other < sandbox->body_count; other++)
        if (other != number && sandbox->bodies[other].alive &&
            distance_between(position_of(watch, number), position_of(watch, other)) < bunching)
            return true;
    return false;
}

static void sample_fighter(FightWatch *watch, uint32_t number, uint32_t *roles, double now) {
    FightReport *report = &watch->report;
    Watched *watched = &watch->bodies[number];
    SandboxBody body = sandbox_get_body(watch->sandbox, number);
    const sortie_fighter_state *state = &body.fighter;
    if (!body.alive || !body.is_fighter || body.detail != SORTIE_DETAIL_FULL) {
        watched->busy_at = now;
        return;
    }
    roles[state->role]++;
    if (state->alert == SORTIE_ALERT_COMBAT)
        tally(&report->in_cover, state->in_cover);
    tally(&report->bunched, is_bunched(watch, number));
    watched->was_interrupted |=
        strcmp(state->skill, "advance") == 0 || strcmp(state->skill, "flee") == 0 || strcmp(state->skill, "melee") == 0;
    if (state->behaviour_count > 0 || body.has_routine || body.activity == SORTIE_AGENT_MOVING)
        watched->busy_at = now;
    report->longest_idle = fmax(report->longest_idle, now - watched->busy_at);
    sample_flanking(watch, number, state, now);
    sample_search(watch, number, state->role == SORTIE_ROLE_SEARCHER && strcmp(state->skill, "search") == 0, now);
}

void fight_watch_sample(FightWatch *watch) {
    const Sandbox *sandbox = watch->sandbox;
    FightReport *report = &watch->report;
    if (report->fighters == 0 || sandbox->steps == 0 || sandbox->steps % FIGHT_STEPS_PER_SAMPLE != 0)
        return;
    double now = sandbox_get_status(sandbox).time;
    report->period_count = (uint32_t)fmin(ceil(now / report->period), FIGHT_PERIODS);
    uint32_t *roles = report->roles[report->period_count - 1];
    memset(roles, 0, sizeof report->roles[0]);
    for (uint32_t number = 0; number < sandbox->body_count; number++)
        if (number >= sandbox->scenario->player_count)
            sample_fighter(watch, number, roles, now);
        else if (sandbox->bodies[number].alive)
            sample_player(watch, number, now);
}
