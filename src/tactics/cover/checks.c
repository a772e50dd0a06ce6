// Spending a step's budget: first on held posts, then on agents in turn, each of whom has its nearest posts judged.
#include "base/sort.h"
#include "path/filter.h"
#include "tactics/tactics.h"

enum {
    CHECKS_A_TURN = 64,
    LINES_A_SEEKER = 128, // to remember: enough for a held post against a mind full of threats
    GLANCES_A_CHECK = 12, // looking over this many posts for one that is due costs as much as judging one
    KEPT_INTERVALS = 2,   // a verdict that nobody renews is forgotten after this many times `recheck_interval`
};

// A post that is less likely to matter waits as if it were this many times as far away.
#define WAIT_IF_KNOWN 3.0
#define WAIT_IF_UNPROMISING 4.0

typedef struct Round {
    Tactics *tactics;
    const Watch *watch;
    const Terrain *terrain;
    Vec3 centre;
    bool knows_reach; // `cover.reach` holds the components that the agent can get to
    uint32_t glances, unknown;
} Round;

Verdict srt_cover_judge(Tactics *tactics, const Outlook *outlook, const Post *post) {
    Figure figure = srt_posts_figure(tactics, outlook->terrain);
    sortie_opening opening = SORTIE_OPENING_NONE;
    Finding hides =
        srt_post_protects(&tactics->casts, &figure, post->location.position, outlook->threats, outlook->threat_count);
    Finding fires =
        outlook->has_target ? srt_post_can_fire(&tactics->casts, &figure, post, outlook->target, &opening) : FINDING_NO;
    if (hides == FINDING_UNKNOWN || fires == FINDING_UNKNOWN)
        return (Verdict){0};
    return (Verdict){true, hides == FINDING_YES, (uint8_t)opening};
}

// Keeps those that still wait for answers.
static void run_checks(Tactics *tactics) {
    Cover *cover = &tactics->cover;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < cover->checks.count; index++) {
        const Check *check = &cover->checks.items[index];
        const Watch *watch = registry_get(&cover->watches, check->watch);
        Record *record = registry_get(&cover->records, record_key(check->watch, check->post.id));
        if (!watch || !record)
            continue;
        Verdict verdict = srt_cover_judge(tactics, &watch->outlook, &check->post);
        if (verdict.known) {
            record->verdict = verdict;
            record->drift = watch->drift;
        } else {
            cover->checks.items[kept++] = *check;
        }
    }
    cover->checks.count = kept;
}

static void queue_check(Tactics *tactics, const Watch *watch, const Post *post) {
    Crowd *crowd = tactics->crowd;
    Cover *cover = &tactics->cover;
    uint64_t key = record_key(watch->id, post->id);
    Record *record = registry_get(&cover->records, key);
    record = record ? record : srt_registry_add(crowd->host, &cover->records, key);
    if (record && ARRAY_PUSH(crowd->host, cover->checks, (Check){watch->id, *post}))
        record->asked_at = crowd->time;
    else
        crowd->short_of_memory = true;
}

static void queue_held_posts(Tactics *tactics, uint32_t budget) {
    Cover *cover = &tactics->cover;
    for (uint32_t turn = 0; turn < cover->seekers.count && cover->checks.count < budget; turn++) {
        cover->next_holder = (cover->next_holder + 1) % cover->seekers.count;
        const Seeker *seeker = registry_at(&cover->seekers, cover->next_holder);
        const Post *post = &seeker->hold.post;
        const Watch *watch = post->id ? registry_get(&cover->watches, seeker->watch) : NULL;
        if (watch &&
            srt_watch_due(cover, watch, post->id, tactics->crowd->time, cover->settings.held_interval) != DUE_NOT_YET)
            queue_check(tactics, watch, post);
    }
}

static bool is_within_reach(const Round *round, const Post *post) {
    Face face = srt_map_face(round->terrain->map, post->location.polygon);
    return face.tile &&
           (!round->knows_reach ||
            region_walk_has(&round->tactics->cover.reach, regions_component(&round->terrain->filter->regions, face)));
}

static bool faces_a_threat(const Outlook *outlook, const Post *post) {
    return outlook->threat_count == 0 ||
           vec2_dot(post->facing, vec2_of(vec3_subtract(outlook->threats[0], post->location.position))) > 0;
}

static void glance_at(void *user, const Post *post) {
    Round *round = user;
    Crowd *crowd = round->tactics->crowd;
    Cover *cover = &round->tactics->cover;
    round->glances++;
    Due due = srt_watch_due(cover, round->watch, post->id, crowd->time, cover->settings.recheck_interval);
    if (due == DUE_NOT_YET || !is_within_reach(round, post))
        return;
    round->unknown += due == DUE_UNKNOWN;
    double wait = vec3_distance(round->centre, post->location.position) * (due == DUE_UNKNOWN ? 1 : WAIT_IF_KNOWN) *
                  (faces_a_threat(&round->watch->outlook, post) ? 1 : WAIT_IF_UNPROMISING);
    if (!ARRAY_PUSH(crowd->host, cover->candidates, post) ||
        !ARRAY_PUSH(crowd->host, cover->keys, sort_key((float)wait, cover->candidates.count - 1)))
        crowd->short_of_memory = true;
}

static bool find_reach(Tactics *tactics, const Terrain *terrain, Face from) {
    if (!from.tile || !filter_is_current(terrain->filter))
        return false;
    const Regions *regions = &terrain->filter->regions;
    bool spread =
        srt_regions_spread(tactics->crowd->host, regions, &tactics->cover.reach, regions_component(regions, from), 0);
    tactics->crowd->short_of_memory |= !spread;
    return spread;
}

// Returns what it cost.
static uint32_t take_turn(Tactics *tactics, Seeker *seeker, const Watch *watch) {
    const Crowd *crowd = tactics->crowd;
    Cover *cover = &tactics->cover;
    const Agent *agent = crowd_agent(crowd, seeker->id);
    Round round = {tactics, watch, crowd_terrain(crowd, agent), .centre = agent->position};
    bool generated = srt_posts_request(tactics, agent->settings.terrain, round.centre, seeker->radius);
    cover->candidates.count = cover->keys.count = 0;
    if (seeker->radius > 0) {
        round.knows_reach = find_reach(tactics, round.terrain, crowd_place(crowd, agent).face);
        srt_posts_visit_near(tactics, agent->settings.terrain, round.centre, seeker->radius, glance_at, &round);
    }
    uint32_t count = MIN(cover->keys.count, CHECKS_A_TURN);
    if (count < cover->keys.count)
        srt_sort_keys(cover->keys.items, cover->keys.count);
    for (uint32_t rank = 0; rank < count; rank++)
        queue_check(tactics, watch, cover->candidates.items[sort_key_index(cover->keys.items[rank])]);
    seeker->informed = generated && round.unknown == 0;
    if (seeker->informed && count == cover->keys.count)
        seeker->rests_until = crowd->time + cover->settings.held_interval;
    return 1 + count + round.glances / GLANCES_A_CHECK;
}

static void take_turns(Tactics *tactics, uint32_t budget) {
    Cover *cover = &tactics->cover;
    for (uint32_t turn = 0, spent = 0; turn < cover->seekers.count && spent < budget; turn++) {
        cover->next_seeker = (cover->next_seeker + 1) % cover->seekers.count;
        Seeker *seeker = registry_at(&cover->seekers, cover->next_seeker);
        const Watch *watch =
            seeker->rests_until <= tactics->crowd->time ? registry_get(&cover->watches, seeker->watch) : NULL;
        if (watch)
            spent += take_turn(tactics, seeker, watch);
    }
}

static void forget_old_verdicts(Cover *cover, double now, uint32_t budget) {
    double since = now - KEPT_INTERVALS * (double)MAX(cover->settings.recheck_interval, cover->settings.held_interval);
    for (uint32_t left = MIN(budget, cover->records.count); left > 0; left--) {
        cover->next_record %= cover->records.count;
        const Record *record = registry_at(&cover->records, cover->next_record);
        if (record->asked_at < since)
            srt_registry_remove(&cover->records, record->key);
        else
            cover->next_record++;
    }
}

void srt_cover_step(Tactics *tactics) {
    Cover *cover = &tactics->cover;
    const sortie_cover_settings *settings = &cover->settings;
    double now = tactics->crowd->time;
    // The last step's questions are finished before any watch moves, so that they name the same rays.
    run_checks(tactics);
    cover->checks.count = 0;
    cover->changed_at = tactics->posts.changed ? now : cover->changed_at;
    tactics->posts.changed = false;
    srt_watches_update(tactics);

    uint64_t allowed = settings->check_budget + (uint64_t)settings->checks_per_agent * cover->seekers.count;
    uint32_t budget = (uint32_t)MIN(allowed, INT32_MAX);
    forget_old_verdicts(cover, now, 2 * budget);
    queue_held_posts(tactics, budget);
    uint32_t held = cover->checks.count;
    take_turns(tactics, budget - held);
    // Posts that are judged ahead of need are too many, and come round too seldom, to be worth remembering.
    if (cover->checks.count == held)
        srt_casts_start_remembering(&tactics->casts, LINES_A_SEEKER * cover->seekers.count);
    do
        run_checks(tactics);
    while (cover->checks.count > 0 && srt_casts_flush(&tactics->casts));
    srt_casts_stop_remembering(&tactics->casts);
    srt_cover_review_holds(tactics);
}
