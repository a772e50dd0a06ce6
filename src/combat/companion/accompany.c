// The skill of a companion who is not fighting from a post.
#include "combat/combat.h"

#include "path/walk.h"

static const double TOLERANCE = 0.25;
static const double CATCHING_UP = 2; // metres a second that she adds to the player's speed, for each metre behind
static const double RESCUE_CLOSENESS = 0.75; // the share of her reach at which she stops
static const double TOUCHING_MARGIN = 0.25;
static const double AHEAD = 0.5; // the cosine within which she is in the player's way

static Companion *companion_of(const Self *self) {
    return companions_get(&self->combat->companions, self->fighter->id);
}

static bool wants_to_accompany(const Self *self) {
    const Companion *companion = companion_of(self);
    return companion && !self->fighter->own_role[0] && !(companion->fights && self->target);
}

static void note_being_in_the_way(const Self *self, Companion *companion, const Agent *player) {
    Vec2 facing = srt_tactics_gaze(self->tactics, roster_get(&self->tactics->roster, companion->settings.player.id));
    Vec2 way = vec2_length(player->velocity) > 0 ? vec2_normalise(player->velocity) : facing;
    bool touches = vec3_distance(player->position, self->position) <
                   player->settings.radius + self->agent->settings.radius + TOUCHING_MARGIN;
    bool is_ahead = vec2_dot(direction_between(player->position, self->position), way) > AHEAD;
    companion->in_the_way = touches && is_ahead ? companion->in_the_way + self->crowd->seconds : 0;
    companion->squeezes = touches && (companion->squeezes || companion->in_the_way > companion->settings.squeeze_time);
}

static void review(Self *self, Companion *companion, const Agent *player) {
    Prospect prospect;
    srt_prospect_make(self, companion, &prospect);
    sortie_outcome outcome = srt_companion_plan(&prospect);
    if (outcome == SORTIE_PENDING)
        return;
    companion->planned_at = self->now;
    companion->ducks =
        srt_prospect_is_in_aim(&prospect, self->position) && srt_prospect_is_in_aim(&prospect, companion->destination);
    if (outcome != SORTIE_COMPLETE)
        companion->destination = companion->waypoint = player->position;
}

// Behind a player on the move she matches its pace, where she would else dash from point to point.
static void go_to_place(Self *self, Companion *companion, const Agent *player) {
    bool is_last = vec3_distance(companion->waypoint, companion->destination) == 0;
    double speed = vec2_length(player->velocity);
    bool keeps_step = companion->settings.mode == SORTIE_COMPANION_TIGHT && !companion->is_sneaking && speed > 0 &&
                      vec2_dot(direction_between(player->position, self->position), player->velocity) < 0;
    if (!keeps_step) {
        srt_self_head_for(self, companion->waypoint, TOLERANCE, !is_last);
        return;
    }
    double lag = vec3_distance(self->position, player->position) - companion->settings.tight_distance;
    Vec3 goal = companion->waypoint;
    const Terrain *terrain = crowd_terrain(self->crowd, self->agent);
    Place place = srt_terrain_locate_near(terrain, goal);
    if (is_last && place.face.tile)
        goal = srt_walk_move(terrain->costs, place,
                             vec2_of(shifted(goal, player->velocity, 2 * companion->settings.review_time)), NULL)
                   .end.position;
    srt_self_head_for(self, goal, TOLERANCE, true);
    self->pace = (float)CLAMP((speed + CATCHING_UP * lag) / MAX(self->agent->settings.speed, speed), 0.1, 1.0);
}

static void accompany(Self *self) {
    Companion *companion = companion_of(self);
    const Agent *player = companion_player(self->crowd, companion);
    const sortie_companion_settings *settings = &companion->settings;
    srt_self_leave_post(self);
    note_being_in_the_way(self, companion, player);
    if (companion->rescues && self->target) {
        companion->destination = self->target->position;
        srt_self_head_for(self, companion->destination, RESCUE_CLOSENESS * self->fighter->type.melee_range, false);
    } else if (settings->mode == SORTIE_COMPANION_FOLLOWS) {
        companion->destination = player->position;
        srt_self_head_for(self, companion->destination, settings->tight_distance, false);
    } else {
        if (self->now - companion->planned_at >= settings->review_time && self->agent->action_state == ACTION_NONE)
            review(self, companion, player);
        go_to_place(self, companion, player);
    }
    bool player_crouches = roster_get(&self->tactics->roster, settings->player.id)->stance == SORTIE_CROUCHING;
    self->stance = companion->is_sneaking || companion->ducks || (player_crouches && companion->is_unnoticed)
                       ? SORTIE_CROUCHING
                       : SORTIE_STANDING;
    if (self->target && self->target->visible && !companion->is_unnoticed)
        self_look_at(self, sighting_eye(self->target));
    if (fighter_has_gun(self->fighter) && !self->fighter->order.holds_fire)
        srt_self_fire_at_will(self);
}

const Skill srt_skill_accompany = {"accompany", SORTIE_PRIORITY_ROLE, wants_to_accompany, accompany};
