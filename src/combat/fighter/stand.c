// Choosing, taking and leaving a post.
#include "combat/combat.h"

enum { QUERY_WORK = 1500 };              // candidates, polygons and rays: a query that takes more counts as several
static const float REGION_REACH = 35;    // metres
static const double AT_POST = 1.6;       // metres, which allows for a step aside to fire
static const double FLANKING_STEP = 1.5; // metres
static const double RUNNING_SPEED = 1.5, FORESIGHT = 1.5; // metres a second, and seconds

// A squad's members call out who is on the move, so they look for cover from where those will be as well.
static void foresee_threats(const Self *self, Situation *situation) {
    for (uint32_t i = 0; i < self->mind->count && situation->threat_count < SORTIE_MAX_SIGHTINGS; i++) {
        const Sighting *enemy = &self->mind->sightings[i];
        if (enemy->sure && vec2_length(enemy->velocity) > RUNNING_SPEED && self->now - enemy->known_at < FORESIGHT)
            situation->threats[situation->threat_count++] = shifted(sighting_threat(enemy), enemy->velocity, FORESIGHT);
    }
}

sortie_choice srt_self_query(Self *self, const char *query, const Vec3 *point) {
    sortie_choice choice = {.size = sizeof choice, .outcome = SORTIE_PENDING};
    if (self->combat->queries_left == 0)
        return choice;
    const Sighting *target = self->target;
    Situation situation = srt_situation_make(self->tactics, self->agent, query, target);
    sortie_region region = srt_self_region(self);
    situation_set_region(&situation, &region);
    situation.region_reach = REGION_REACH;
    if (point)
        situation_set_point(&situation, *point);
    // A post is for when the target shows itself, so ducking does not spoil it.
    if (target)
        situation.target_mark = chest_of(target->position, target->height, SORTIE_STANDING);
    if (target && self->fighter->squad)
        foresee_threats(self, &situation);
    situation.current = self_has_post(self) ? self_post(self) : self->position;
    situation.least_range = self->fighter->type.least_range;
    situation.most_range = self->fighter->type.most_range;
    sortie_status status = srt_query_run(self->tactics, &situation, NULL, &choice, NULL);
    self->crowd->short_of_memory |= status == SORTIE_ERROR_MEMORY;
    if (status != SORTIE_OK)
        choice.outcome = SORTIE_UNREACHABLE;
    if (choice.outcome != SORTIE_PENDING) {
        uint32_t work = choice.candidate_count + choice.rays + self->tactics->queries.flooded;
        combat_spend_queries(self->combat, 1 + work / QUERY_WORK);
        self->fighter->stand.reviewed_at = self->now;
    }
    return choice;
}

static bool was_found_protected(const Query *query, const Candidate *winner) {
    for (uint32_t i = 0; i < query->settings.test_count; i++)
        if (query->tests[i].measure == SORTIE_MEASURE_PROTECTION && candidate_was_tested(winner, i))
            return winner->values[i] > 0;
    return false;
}

static bool claim(Self *self, const Post *post, bool protects, sortie_reason reason) {
    Stand *stand = &self->fighter->stand;
    bool moves =
        !self_has_post(self) || vec3_distance(self_post(self), post->location.position) > self->agent->settings.radius;
    if (!srt_cover_claim(&self->tactics->cover, self->seeker, post, 0, protects ? NEEDS_PROTECTION : 0))
        return false;
    self->seeker->hold.fault = SORTIE_REASON_NONE;
    stand->serial = self->fighter->order.serial;
    stand->could_fire_at = self->now;
    if (!moves)
        return true;
    stand->reason = reason;
    stand->against = self->target ? self->target->position : self->position;
    stand->reached = false;
    stand->changed_at = self->now;
    srt_self_announce(self, SORTIE_EVENT_POST_CHANGED, reason, post->location.position);
    return true;
}

bool srt_self_take_post(Self *self, const sortie_choice *choice, sortie_reason reason) {
    const Queries *queries = &self->tactics->queries;
    const Candidate *winner = &queries->candidates.items[choice->candidate];
    const Query *query = registry_get(&queries->definitions, queries->stages[winner->stage]);
    const Post *generated =
        choice->post.id ? srt_posts_find(self->tactics, self->agent->settings.terrain, choice->post.id) : NULL;
    Post post = generated ? *generated : post_at(choice->location);
    if (!claim(self, &post, self->target && was_found_protected(query, winner), reason))
        return false;
    memcpy(self->fighter->stand.query, query->settings.name, SORTIE_NAME_SIZE);
    return true;
}

void srt_self_hold_ground(Self *self) {
    bool keeps_post = self_has_post(self) && vec3_distance(self_post(self), self->position) < AT_POST;
    Post post = keeps_post ? self->seeker->hold.post : post_at(self->agent->ground);
    post.id = keeps_post && self->seeker->hold.generated ? post.id : 0;
    if (!claim(self, &post, false, SORTIE_REASON_NO_POST))
        srt_self_leave_post(self);
    self->fighter->stand.reviewed_at = self->now;
}

void srt_self_leave_post(Self *self) {
    srt_cover_let_go(&self->tactics->cover, self->seeker);
    self->fighter->stand.reached = false;
}

bool srt_self_is_in_cover(const Self *self) {
    const Hold *hold = &self->seeker->hold;
    return hold->needs & NEEDS_PROTECTION && hold->fault == SORTIE_REASON_NONE && self->fighter->stand.reached &&
           vec3_distance(self_post(self), self->position) < AT_POST;
}

static bool has_target_moved(const Self *self, double distance) {
    return self->target && vec3_distance(self->target->position, self->fighter->stand.against) > distance;
}

bool srt_self_is_dwelling(const Self *self) {
    return self->target && !self->fighter->squad && self_has_post(self) &&
           !has_target_moved(self, self->settings->still_distance) &&
           self->now - self->fighter->stand.changed_at < self->settings->post_dwell;
}

bool srt_self_may_change_post(const Self *self) {
    const Stand *stand = &self->fighter->stand;
    if (has_target_moved(self, self->settings->still_distance))
        return self->now - stand->changed_at >= self->settings->least_dwell;
    return stand->reached && self->now - stand->changed_at >= self->settings->post_dwell;
}

static bool faces_one_threat(const Self *self) {
    const Sighting *threats[SORTIE_MAX_SIGHTINGS];
    return srt_mind_list_threats(self->mind, self->position, threats) == 1;
}

// An enemy who has hardly stirred shows at most a sliver of a post that was chosen against it, which matters only
// under fire.
bool srt_self_must_leave_post(const Self *self) {
    sortie_reason fault = self->seeker->hold.fault;
    if (fault == SORTIE_REASON_EXPOSED && faces_one_threat(self) && srt_self_is_dwelling(self))
        return has_target_moved(self, FLANKING_STEP) ||
               self->now - self->fighter->harmed_at < self->settings->peek_time;
    return fault != SORTIE_REASON_NONE;
}
