// Who shares which watch, and how old a watch's verdicts are.
#include "tactics/tactics.h"

#define UNRELATED 1.0e4 // metres of drift: more than any verdict is trusted for
#define STILL_TIME 1.0  // seconds after which a watch takes up small movements, and takes in other agents

// One who parts from its watch tries so many others. Trying all would cost the square of a battle's size.
enum { RECENT_WATCHES = 32 };

static void look_out(const Tactics *tactics, const Seeker *seeker, Outlook *outlook) {
    const Outlook *given = &seeker->given;
    memcpy(outlook, given, offsetof(Outlook, threats) + given->threat_count * sizeof *given->threats);
    const Mind *mind = seeker->perceived ? perception_mind(&tactics->perception, seeker->id) : NULL;
    const Sighting *threats[SORTIE_MAX_SIGHTINGS];
    uint32_t count = srt_mind_list_threats(mind, crowd_agent(tactics->crowd, seeker->id)->position, threats);
    for (uint32_t index = 0; index < count; index++)
        outlook->threats[outlook->threat_count++] = sighting_threat(threats[index]);
}

// Squared: how far the threat of `one` that is furthest from any of `other` lies from the nearest, or `least` if more.
static double furthest_threat(const Outlook *one, const Outlook *other, double least) {
    for (uint32_t index = 0; index < one->threat_count; index++) {
        double nearest = UNRELATED * UNRELATED;
        // They are mostly in the same order.
        for (uint32_t tried = 0; tried < other->threat_count && nearest > least; tried++) {
            double distance =
                vec3_distance_squared(one->threats[index], other->threats[(index + tried) % other->threat_count]);
            nearest = MIN(nearest, distance);
        }
        least = MAX(least, nearest);
    }
    return least;
}

static bool are_related(const Outlook *a, const Outlook *b) {
    return a->terrain.id == b->terrain.id && a->has_target == b->has_target;
}

static bool are_alike(const Cover *cover, const Outlook *a, const Outlook *b) {
    double most = (double)cover->settings.threat_drift * cover->settings.threat_drift;
    return are_related(a, b) && vec3_distance_squared(a->target, b->target) <= most &&
           furthest_threat(a, b, most) <= most && furthest_threat(b, a, most) <= most;
}

// Only threats that come count in full: what was protected stays so when one goes.
static double drift_between(const Cover *cover, const Outlook *before, const Outlook *now) {
    if (!are_related(before, now))
        return UNRELATED;
    double come = sqrt(furthest_threat(now, before, vec3_distance_squared(before->target, now->target)));
    return are_alike(cover, before, now) ? come : MAX(come, cover->settings.threat_drift);
}

static void move_watch(const Cover *cover, Watch *watch, const Outlook *outlook, double now) {
    double drift = drift_between(cover, &watch->outlook, outlook);
    watch->drift += drift;
    watch->outlook = *outlook;
    watch->laid_at = now;
    watch->moved_at = drift >= cover->settings.threat_drift ? now : watch->moved_at;
}

static Watch *find_alike(const Cover *cover, const Outlook *outlook, double still_since, uint32_t first) {
    for (uint32_t index = first; index < cover->watches.count; index++) {
        Watch *watch = registry_at(&cover->watches, index);
        if (watch->in_use && watch->moved_at <= still_since && are_alike(cover, &watch->outlook, outlook))
            return watch;
    }
    return NULL;
}

// Null when memory runs out.
static Watch *split_watch(Tactics *tactics, uint64_t parent_id, const Outlook *outlook) {
    Cover *cover = &tactics->cover;
    double now = tactics->crowd->time;
    Watch *watch = srt_registry_add(tactics->crowd->host, &cover->watches, cover->last_watch + 1);
    if (!watch)
        return NULL;
    *watch = (Watch){++cover->last_watch, *outlook, .laid_at = now, .moved_at = now};
    const Watch *parent = registry_get(&cover->watches, parent_id);
    if (parent) {
        watch->parent = parent_id;
        watch->drift_at_split = parent->drift;
        watch->drift = parent->drift + drift_between(cover, &parent->outlook, outlook);
    }
    return watch;
}

// A watch that none of its agents fits any longer moves with the first of them. The others follow it, or part from it.
static void assign_watch(Tactics *tactics, Seeker *seeker, const Outlook *outlook) {
    Cover *cover = &tactics->cover;
    Watch *watch = registry_get(&cover->watches, seeker->watch);
    if (watch && !watch->in_use)
        move_watch(cover, watch, outlook, tactics->crowd->time);
    else if (!watch || !are_alike(cover, &watch->outlook, outlook))
        watch = find_alike(cover, outlook, tactics->crowd->time,
                           cover->watches.count - MIN(cover->watches.count, (uint32_t)RECENT_WATCHES));
    watch = watch ? watch : split_watch(tactics, seeker->watch, outlook);
    tactics->crowd->short_of_memory |= !watch;
    seeker->watch = watch ? watch->id : 0;
    seeker->rests_until = NEVER;
    if (watch)
        watch->in_use = true;
}

static bool keeps_watch(Tactics *tactics, const Seeker *seeker, const Outlook *outlook) {
    Cover *cover = &tactics->cover;
    Watch *watch = registry_get(&cover->watches, seeker->watch);
    if (!watch || !are_alike(cover, &watch->outlook, outlook))
        return false;
    if (!watch->in_use && watch->laid_at < tactics->crowd->time - STILL_TIME)
        move_watch(cover, watch, outlook, tactics->crowd->time);
    watch->in_use = true;
    return true;
}

// One agent a step looks for others who have come to agree with it.
static void merge_in_turn(Tactics *tactics) {
    Cover *cover = &tactics->cover;
    Seeker *seeker = registry_at(&cover->seekers, (uint32_t)(tactics->crowd->step_count % cover->seekers.count));
    Outlook outlook;
    look_out(tactics, seeker, &outlook);
    const Watch *watch = find_alike(cover, &outlook, tactics->crowd->time - STILL_TIME, 0);
    if (watch && watch->id != seeker->watch) {
        seeker->watch = watch->id;
        seeker->rests_until = NEVER;
    }
}

void srt_watches_update(Tactics *tactics) {
    Cover *cover = &tactics->cover;
    Outlook outlook = {0};
    cover->keys.count = 0;
    for (uint32_t index = 0; index < cover->watches.count; index++)
        ((Watch *)registry_at(&cover->watches, index))->in_use = false;
    for (uint32_t index = 0; index < cover->seekers.count; index++) {
        Seeker *seeker = registry_at(&cover->seekers, index);
        seeker->given.terrain = crowd_agent(tactics->crowd, seeker->id)->settings.terrain;
        look_out(tactics, seeker, &outlook);
        if (!keeps_watch(tactics, seeker, &outlook) && !ARRAY_PUSH(tactics->crowd->host, cover->keys, index))
            tactics->crowd->short_of_memory = true;
    }
    for (uint32_t index = 0; index < cover->keys.count; index++) {
        Seeker *seeker = registry_at(&cover->seekers, (uint32_t)cover->keys.items[index]);
        look_out(tactics, seeker, &outlook);
        assign_watch(tactics, seeker, &outlook);
    }
    if (cover->seekers.count > 0)
        merge_in_turn(tactics);
    for (uint32_t index = cover->watches.count; index-- > 0;) {
        const Watch *watch = registry_at(&cover->watches, index);
        if (!watch->in_use)
            srt_registry_remove(&cover->watches, watch->id);
    }
}

static Verdict verdict_of(const Cover *cover, const Watch *watch, uint64_t post) {
    const Record *record = registry_get(&cover->records, record_key(watch->id, post));
    double drift = record ? watch->drift - record->drift : 0;
    if ((!record || !record->verdict.known) && watch->parent) {
        record = registry_get(&cover->records, record_key(watch->parent, post));
        drift = record ? watch->drift - watch->drift_at_split + fabs(record->drift - watch->drift_at_split) : 0;
    }
    return record && drift <= cover->settings.trusted_drift ? record->verdict : (Verdict){0};
}

Verdict srt_cover_verdict(const Cover *cover, const Seeker *seeker, uint64_t post) {
    const Watch *watch = registry_get(&cover->watches, seeker->watch);
    return watch ? verdict_of(cover, watch, post) : (Verdict){0};
}

Due srt_watch_due(const Cover *cover, const Watch *watch, uint64_t post, double now, double interval) {
    const Record *record = registry_get(&cover->records, record_key(watch->id, post));
    if (record && record->asked_at == now)
        return DUE_NOT_YET;
    if (!record || !record->verdict.known || watch->drift - record->drift > cover->settings.trusted_drift)
        return DUE_UNKNOWN;
    bool aged = record->asked_at < MAX(now - interval, cover->changed_at);
    return aged || watch->drift - record->drift > cover->settings.threat_drift / 2 ? DUE_AGAIN : DUE_NOT_YET;
}
