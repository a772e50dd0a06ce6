// A fighter's step, and what its skills share.
#include "combat/combat.h"

#include "agent/life/stages.h"
#include "base/name.h"

// One who has made no headway for the first gives up its elbow room for the second.
static const double JOSTLED_STALL = 0.6, JOSTLED_TIME = 1.2; // seconds
static const float SEARCHERS_ROOM = 0.7F;                    // the share of it that they keep

const char *sortie_role_get_name(sortie_role role) {
    static const char *const names[SORTIE_ROLE_COUNT] = {
        [SORTIE_ROLE_NONE] = "none",         [SORTIE_ROLE_ENGAGER] = "engager",     [SORTIE_ROLE_DEFENDER] = "defender",
        [SORTIE_ROLE_AMBUSHER] = "ambusher", [SORTIE_ROLE_FLANKER] = "flanker",     [SORTIE_ROLE_SEARCHER] = "searcher",
        [SORTIE_ROLE_OWN] = "own",           [SORTIE_ROLE_HOLDER] = "holder",       [SORTIE_ROLE_COVERER] = "coverer",
        [SORTIE_ROLE_MOVER] = "mover",       [SORTIE_ROLE_COMPANION] = "companion",
    };
    return NAME_AT(names, role);
}

Fighter srt_fighter_make(uint64_t id) {
    Fighter fighter = {.id = id,
                       .health = 1,
                       .lead_at = NEVER,
                       .harmed_at = NEVER,
                       .stalled_at = NEVER,
                       .struck_at = NEVER,
                       .jostled_at = NEVER,
                       .order.given_at = NEVER,
                       .plan.outcome = SORTIE_PENDING,
                       .stand = {.changed_at = NEVER, .reviewed_at = NEVER},
                       .gun = {.fired_at = NEVER, .blocked_since = NEVER, .token_left_at = NEVER},
                       .beat = {.reversed_at = NEVER}};
    sortie_type_init(&fighter.type);
    sortie_zone_init(&fighter.zone);
    sortie_action_init(&fighter.action);
    return fighter;
}

static Seeker *watch_post(Tactics *tactics, const Agent *agent, const Sighting *target) {
    // Queries judge their own candidates, so the manager need only watch the post that is held.
    sortie_cover_request request = {.size = sizeof request, .perceived = true, .has_target = target != NULL};
    if (target)
        request.target = chest_of(target->position, target->height, SORTIE_STANDING);
    return srt_cover_register(tactics, agent, &request);
}

static Self gather_self(Combat *combat, Fighter *fighter) {
    Tactics *tactics = combat->tactics;
    Agent *agent = crowd_agent(tactics->crowd, fighter->id);
    Mind *mind = perception_mind(&tactics->perception, fighter->id);
    const Sighting *target = mind && fighter->target ? srt_mind_recall(mind, fighter->target) : NULL;
    return (Self){.combat = combat,
                  .tactics = tactics,
                  .crowd = tactics->crowd,
                  .fighter = fighter,
                  .agent = agent,
                  .seeker = cover_seeker(&tactics->cover, fighter->id),
                  .mind = mind,
                  .target = target,
                  .settings = &combat->settings,
                  .rules = encounters_rules(&combat->encounters, fighter->encounter),
                  .position = agent->position,
                  .now = tactics->crowd->time,
                  .pace = 1};
}

bool srt_self_make(Combat *combat, Fighter *fighter, Self *self) {
    *self = gather_self(combat, fighter);
    self->seeker = watch_post(self->tactics, self->agent, self->target);
    self->crowd->short_of_memory |= !self->seeker;
    return self->seeker != NULL;
}

static void announce(Tactics *tactics, const Fighter *fighter, sortie_event_kind kind, sortie_reason reason,
                     Vec3 position) {
    Crowd *crowd = tactics->crowd;
    uint32_t place = crowd->events.count;
    srt_tactics_announce(tactics, kind, fighter->id, fighter->target, position);
    if (place < crowd->events.count)
        crowd->events.items[place].reason = reason;
}

void srt_self_announce(const Self *self, sortie_event_kind kind, sortie_reason reason, Vec3 position) {
    announce(self->tactics, self->fighter, kind, reason, position);
}

double srt_self_chance(const Self *self, uint64_t salt) {
    Random random = random_make(hash_combine(hash_combine(self->crowd->seed, self->fighter->id), salt));
    return random_unit(&random);
}

sortie_region srt_self_region(const Self *self) {
    const Fighter *fighter = self->fighter;
    sortie_region region = fighter->zone.region;
    if (region.form == SORTIE_REGION_NONE)
        return fighter->order.region;
    if (!fighter->zone.follows)
        return region;
    if (!self->target)
        return (sortie_region){0};
    region.centre = vec3_add(region.centre, self->target->position);
    return region;
}

void srt_fighter_give_role(Combat *combat, Fighter *fighter, sortie_role role) {
    if (fighter->order.role == role)
        return;
    fighter->order.role = role;
    fighter->order.given_at = combat->tactics->crowd->time;
    announce(combat->tactics, fighter, SORTIE_EVENT_ROLE_CHANGED, SORTIE_REASON_NONE, combat_position(combat, fighter));
}

Order *srt_fighter_cast(Combat *combat, Fighter *fighter, sortie_role role, StockQuery query) {
    Order *order = &fighter->order;
    srt_fighter_give_role(combat, fighter, role);
    *order = (Order){.role = role, .query = (uint8_t)query, .serial = order->serial + 1, .given_at = order->given_at};
    return order;
}

// A searcher keeps less, but never gives it up: it may have to halt where it is for a long while.
static float find_elbow_room(const Self *self) {
    const Fighter *fighter = self->fighter;
    if (!fighter_has_gun(fighter))
        return 0;
    if (fighter->plan.skill == SKILL_SEARCH)
        return SEARCHERS_ROOM * self->settings->elbow_room;
    return self->now - fighter->jostled_at > JOSTLED_TIME ? self->settings->elbow_room : 0;
}

// Unless the game reports another posture, the fighter is taken to have done as it was asked.
static void propose(const Self *self) {
    Fighter *fighter = self->fighter;
    Presence *presence = roster_get(&self->tactics->roster, fighter->id);
    if (fighter->stance != self->stance)
        fighter->stance_since = self->now;
    presence->stance = fighter->stance = self->stance;
    presence->aim = fighter->aim = self->aim;
    self->agent->slowing = 1 - self->pace;
    self->agent->stands_firm = self->stands_firm;
    fighter->jostled_at = self->agent->stalled > JOSTLED_STALL ? self->now : fighter->jostled_at;
    self->agent->elbow_room = find_elbow_room(self);
    Vec2 gaze = vec2_normalise(vec2_of(self->aim));
    if (vec2_length(gaze) > 0 && (self->agent->settled || !self->agent->goal.is_set))
        srt_agent_face(self->crowd, self->agent, gaze);
}

void srt_fighter_step(Combat *combat, uint64_t id) {
    Self self;
    if (!srt_self_make(combat, combat_fighter(combat, id), &self))
        return;
    srt_self_review_offer(&self);
    srt_self_take_stock(&self);
    if (!srt_self_run_skill(&self))
        return;
    srt_self_run_behaviour(&self);
    srt_self_work_gun(&self);
    propose(&self);
}

void srt_fighter_rest(Combat *combat, Fighter *fighter) {
    if (fighter->plan.skill == SKILL_NONE)
        return;
    Crowd *crowd = combat->tactics->crowd;
    Agent *agent = crowd_agent(crowd, fighter->id);
    srt_packs_leave(combat->packs, crowd, fighter->id);
    srt_token_give_up(combat, fighter);
    srt_cover_leave(&combat->tactics->cover, fighter->id);
    fighter->plan = (Plan){.outcome = SORTIE_PENDING};
    fighter->stand.reached = false;
    agent->slowing = agent->elbow_room = 0;
    agent->stands_firm = false;
    if (agent->routine.phase == SORTIE_ROUTINE_INTERRUPTED)
        srt_routine_start_task(crowd, agent);
}

void srt_fighter_send_home(Fighter *fighter, Vec3 home) {
    fighter->home = home;
    if (fighter->plan.skill == SKILL_PATROL)
        fighter->plan.phase = 0;
}

void srt_fighter_describe(const Combat *combat, Fighter *fighter, sortie_fighter_state *state) {
    Self self = gather_self((Combat *)combat, fighter);
    const Order *order = &fighter->order;
    bool has_post = self.seeker && self_has_post(&self);
    *state = (sortie_fighter_state){.size = sizeof *state,
                                    .alert = fighter->alert,
                                    .role = order->role,
                                    .behaviour_count = fighter->plan.depth,
                                    .target = {self.target ? fighter->target : 0},
                                    .hard_point = {order->hard_point},
                                    .is_shooter = fighter->gun.token != 0,
                                    .suppresses = order->suppresses,
                                    .has_post = has_post,
                                    .in_cover = has_post && srt_self_is_in_cover(&self),
                                    .post_reason = fighter->stand.reason,
                                    .post = has_post ? self_post(&self) : self.position,
                                    .rounds = fighter->gun.rounds,
                                    .grenades = fighter->grenades,
                                    .health = fighter->health,
                                    .accuracy = (float)srt_self_accuracy(&self)};
    if (order->role != SORTIE_ROLE_NONE)
        name_copy(state->role_name, SORTIE_NAME_SIZE,
                  order->role == SORTIE_ROLE_OWN ? fighter->own_role : sortie_role_get_name(order->role));
    name_copy(state->skill, SORTIE_NAME_SIZE, srt_fighter_skill_name(combat, fighter));
    name_copy(state->query, SORTIE_NAME_SIZE, has_post ? fighter->stand.query : "");
    for (uint32_t i = 0; i < fighter->plan.depth; i++)
        state->behaviours[i] = fighter->plan.frames[i].behaviour.kind;
}
