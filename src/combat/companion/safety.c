// What a point costs a companion. A metre of safe ground costs a half to walk; all else is in proportion to that.
#include "combat/combat.h"

static const double ENEMY_TOLL = 40, LINE_TOLL = 8, LANE_TOLL = 25, VIEW_TOLL = 400;
static const double TOO_NEAR = 4, TOO_FAR = 1.5, OFF_THE_LEASH = 8, IN_FRONT = 10,
                    CROWDING = 8;          // most are by the metre
static const double TIGHT_COURAGE = 0.1;   // the share of its toll that an enemy costs one who keeps tight
static const double FORESIGHT = 1;         // seconds for which enemies are taken to run on
static const double LANE_TIME = 1.5;       // the same, for the player
static const double AIM_RANGE = 40;        // metres
static const double LANE_MARGIN = 0.5;     // metres between her body and the player's
static const double OTHER_FLOOR = 2.5;     // metres up or down
static const float SNEAKING_FORESIGHT = 4; // seconds
static const double FRESH_NEWS = 4;        // seconds
static const double WALKING_SPEED = 0.3;

void srt_prospect_make(Self *self, Companion *companion, Prospect *prospect) {
    const Agent *player = companion_player(self->crowd, companion);
    *prospect = (Prospect){
        .self = self,
        .companion = companion,
        .player = player,
        .aim = srt_tactics_gaze(self->tactics, roster_get(&self->tactics->roster, companion->settings.player.id)),
        .heading = vec2_length(player->velocity) > WALKING_SPEED ? vec2_normalise(player->velocity) : (Vec2){0, 0},
        .is_tight = companion->settings.mode == SORTIE_COMPANION_TIGHT};
    sortie_exposure_settings settings;
    sortie_exposure_settings_init(&settings);
    settings.agent.id = companion->id;
    settings.stance = SORTIE_CROUCHING;
    settings.all_knowing = true;
    settings.seconds = SNEAKING_FORESIGHT;
    if (companion->is_sneaking)
        srt_exposure_begin(self->tactics, &settings, &prospect->exposure);
}

// Seen from above, but infinite on another floor.
static double distance_to_line(Vec3 from, Vec3 to, Vec3 point) {
    Vec3 nearest = vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(point)));
    return fabs(nearest.y - point.y) > OTHER_FLOOR ? INFINITY : vec2_distance(vec2_of(nearest), vec2_of(point));
}

// 1 on the line, falling to a half at that width and then to nothing, so that she knows which way is out.
static double nearness(double distance, double width) {
    return distance < width ? 1 - distance / width / 2 : MAX(1.5 - distance / MAX(width, 0.01), 0.0);
}

static double aim_nearness(const Prospect *prospect, Vec3 point) {
    Vec3 player = prospect->player->position;
    Vec2 offset = vec2_of(vec3_subtract(point, player));
    return vec2_dot(offset, prospect->aim) <= 0
               ? 0
               : nearness(distance_to_line(player, shifted(player, prospect->aim, AIM_RANGE), point),
                          prospect->companion->settings.line_width);
}

bool srt_prospect_is_in_aim(const Prospect *prospect, Vec3 point) {
    return aim_nearness(prospect, point) > 0.75;
}

// The line between the player and any enemy may be a line of fire in a moment.
static double enemy_toll(const Prospect *prospect, Vec3 point) {
    const Self *self = prospect->self;
    const sortie_companion_settings *settings = &prospect->companion->settings;
    Vec3 player = prospect->player->position;
    double toll = 0, line = 0;
    for (uint32_t i = 0; self->mind && i < self->mind->count; i++) {
        const Sighting *enemy = &self->mind->sightings[i];
        if (!enemy->actor || self->now - enemy->known_at > FRESH_NEWS)
            continue;
        double distance =
            distance_to_line(enemy->position, shifted(enemy->position, enemy->velocity, FORESIGHT), point);
        double danger = distance < settings->enemy_distance ? 1 - distance / settings->enemy_distance : 0;
        toll += ENEMY_TOLL * danger * danger;
        Vec2 toward = direction_between(player, enemy->position);
        if (!prospect->companion->is_unnoticed && vec2_dot(vec2_of(vec3_subtract(point, player)), toward) > 0)
            line += nearness(distance_to_line(player, enemy->position, point), settings->line_width);
    }
    return (toll + LINE_TOLL * MIN(line, 1.0)) * (prospect->is_tight ? TIGHT_COURAGE : 1);
}

static double touching_distance(const Prospect *prospect) {
    return prospect->player->settings.radius + prospect->self->agent->settings.radius;
}

// It falls off ahead of the player, so in a corridor she runs on until she can step aside.
static double lane_toll(const Prospect *prospect, Vec3 point) {
    Vec3 player = prospect->player->position, ahead = shifted(player, prospect->player->velocity, LANE_TIME);
    if (vec2_dot(vec2_of(vec3_subtract(point, player)), prospect->heading) <= 0)
        return 0;
    double along = vec2_project(vec2_of(player), vec2_of(ahead), vec2_of(point));
    return LANE_TOLL * (1.2 - along) *
           nearness(distance_to_line(player, ahead, point), touching_distance(prospect) + LANE_MARGIN / 2);
}

// Ground that is in view now is far worse than ground that will be, which she can still hurry across.
double srt_prospect_toll(Prospect *prospect, Vec3 point) {
    double exposure = srt_exposure_at(&prospect->exposure, point);
    return enemy_toll(prospect, point) + LINE_TOLL * aim_nearness(prospect, point) + lane_toll(prospect, point) +
           VIEW_TOLL * exposure * exposure * exposure;
}

static double crowding(const Prospect *prospect, Vec3 point) {
    const Registry *all = &prospect->self->combat->companions.all;
    double room = touching_distance(prospect) + 2 * LANE_MARGIN, sum = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const Companion *other = registry_at(all, i);
        double distance = vec3_distance(agent_destination(crowd_agent(prospect->self->crowd, other->id)), point);
        sum += other == prospect->companion ? 0 : MAX(room - distance, 0.0);
    }
    return CROWDING * sum;
}

double srt_prospect_unease(const Prospect *prospect, Vec3 point, double distance) {
    const sortie_companion_settings *settings = &prospect->companion->settings;
    double least = prospect->is_tight ? touching_distance(prospect) + LANE_MARGIN : settings->least_distance;
    double most = prospect->is_tight ? settings->tight_distance : settings->most_distance;
    double leash = prospect->companion->is_sneaking ? settings->sneaking_leash : settings->leash;
    Vec2 bearing = direction_between(prospect->player->position, point);
    double front = MAX(vec2_dot(bearing, prospect->aim), vec2_dot(bearing, prospect->heading));
    // One who is behind a player on the move has that much further to go by the time that she gets there.
    double onward = distance - (prospect->is_tight ? 0 : FORESIGHT * vec2_dot(bearing, prospect->player->velocity));
    return TOO_NEAR * MAX(least - distance, 0.0) + TOO_FAR * (prospect->is_tight ? 2 : 1) * MAX(onward - most, 0.0) +
           OFF_THE_LEASH * MAX(onward - (most + 2 * leash) / 3, 0.0) +
           (prospect->is_tight ? IN_FRONT * MAX(front, 0.0) : 0) + crowding(prospect, point);
}

bool srt_prospect_bars(const Prospect *prospect, Vec3 from, Vec3 to) {
    Vec3 player = prospect->player->position;
    double gap = distance_to_line(from, to, player);
    return gap < touching_distance(prospect) && gap < vec2_distance(vec2_of(from), vec2_of(player)) - HOLD_TOLERANCE;
}
