#include "tactics/layout/exposure.h"

#include "agent/settings.h"
#include "base/error.h"
#include "base/sort.h"
#include "tactics/tactics.h"

static const double CELL = 0.5;           // metres; under a body's width, so that no cell's middle lies beyond a wall
static const double LEAST_SPEED = 0.2;    // of one who is taken to be going somewhere
static const double ANSWER_TIME = 0.5;    // seconds for which the game's casts are reused
static const double FARTHEST_ENEMY = 200; // metres
static const float VALUE_STEPS = 1024;

void sortie_exposure_settings_init(sortie_exposure_settings *settings) {
    *settings = (sortie_exposure_settings){.size = sizeof *settings, .seconds = 3, .margin = 15, .price = 20};
}

sortie_status srt_exposure_check_settings(const sortie_exposure_settings *settings, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_exposure_settings, stance, 0, SORTIE_CROUCHING),
                                   FIELD_IN(sortie_exposure_settings, seconds, 0, 60),
                                   FIELD_IN(sortie_exposure_settings, margin, 0, 180),
                                   FIELD_IN(sortie_exposure_settings, price, 0, MOST_LENGTH)};
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("exposure", settings, FIELDS(fields), error);
}

// One who gets to where it is going may turn any way there, and one who turns back looks all round in doing so.
static void foresee(const ExposureMap *map, Onlooker *onlooker, const Terrain *terrain, Vec3 feet, Vec3 goal,
                    double speed) {
    const sortie_search *search = terrain->searches[0];
    Stretch stretch = srt_stretch_find(map->tactics->crowd, terrain, srt_terrain_locate_near(terrain, feet),
                                       srt_terrain_locate_near(terrain, goal));
    double eye_height = onlooker->eyes[0].y - feet.y, stride = speed * map->settings.seconds / (EXPOSURE_MOMENTS - 1);
    for (uint32_t moment = 1; moment < EXPOSURE_MOMENTS && (moment - 1) * stride < stretch.length; moment++) {
        Vec3 point = srt_path_point_at(search, moment * stride, feet),
             onward = srt_path_point_at(search, moment * stride + CELL, feet);
        onlooker->eyes[moment] = raised(point, eye_height);
        onlooker->gazes[moment] = vec2_normalise(vec2_of(vec3_subtract(onward, point)));
        onlooker->moment_count++;
    }
    for (uint32_t moment = 1; moment < onlooker->moment_count; moment++)
        if (vec2_length(onlooker->gazes[moment - 1]) > 0 &&
            vec2_dot(onlooker->gazes[moment - 1], onlooker->gazes[moment]) < 0)
            onlooker->gazes[moment] = (Vec2){0, 0};
}

static Onlooker *add_onlooker(ExposureMap *map, const Presence *enemy, Vec3 feet, Vec2 gaze) {
    const Mind *mind = perception_mind(&map->tactics->perception, enemy->id);
    Onlooker *onlooker = &map->onlookers[map->count++];
    *onlooker = (Onlooker){
        .id = enemy->id, .moment_count = 1, .eyes = {eye_of(feet, enemy->height, SORTIE_STANDING)}, .gazes = {gaze}};
    sortie_senses_init(&onlooker->senses);
    if (mind && mind->senses.range > 0)
        onlooker->senses = mind->senses;
    onlooker->least_cosine = srt_cos(radians(MIN(onlooker->senses.field_of_view / 2 + map->settings.margin, 180.0)));
    return onlooker;
}

static void add_known(ExposureMap *map, const Sighting *sighting) {
    const Presence *enemy = roster_get(&map->tactics->roster, sighting->actor);
    if (!enemy)
        return;
    double speed = vec2_length(sighting->velocity);
    Vec2 heading = speed > LEAST_SPEED ? vec2_normalise(sighting->velocity) : (Vec2){0, 0};
    // Which way someone faces is plain to whoever sees them.
    Onlooker *onlooker = add_onlooker(map, enemy, sighting->position,
                                      sighting->visible ? srt_tactics_gaze(map->tactics, enemy) : heading);
    if (speed > LEAST_SPEED)
        foresee(map, onlooker, crowd_terrain(map->tactics->crowd, map->agent), sighting->position,
                shifted(sighting->position, heading, speed * map->settings.seconds + 2 * CELL), speed);
}

static void add_true(ExposureMap *map, const Presence *enemy) {
    const Crowd *crowd = map->tactics->crowd;
    const Agent *body = crowd_agent(crowd, enemy->id);
    Onlooker *onlooker = add_onlooker(map, enemy, enemy->position, srt_tactics_gaze(map->tactics, enemy));
    double speed = vec2_length(body->velocity);
    if (body->goal.is_set && !body->settled)
        speed = MAX(speed, body->settings.speed * (1.0 - body->slowing));
    if (speed <= LEAST_SPEED)
        return;
    Vec3 straight_on = shifted(enemy->position, body->velocity, map->settings.seconds + 2 * CELL / speed);
    foresee(map, onlooker, crowd_terrain(crowd, body->is_player ? map->agent : body), enemy->position,
            body->goal.is_set ? body->goal.position : straight_on, speed);
}

static void add_all(ExposureMap *map, const Presence *own) {
    const Roster *roster = &map->tactics->roster;
    const Presence *first = registry_at(&roster->presences, 0);
    uint64_t nearest[MOST_ONLOOKERS + 1];
    uint32_t count = 0;
    for (RosterWalk walk = srt_roster_walk(roster, own->position, FARTHEST_ENEMY); srt_roster_next(&walk);) {
        const Presence *other = walk.presence;
        bool has_eyes = perception_mind(&map->tactics->perception, other->id) ||
                        crowd_agent(map->tactics->crowd, other->id)->is_player;
        if (other == own || !has_eyes || roster_relation(roster, other, own) != SORTIE_HOSTILE)
            continue;
        nearest[count++] = sort_key((float)vec3_distance(own->position, other->position), (uint32_t)(other - first));
        srt_sort_keys(nearest, count);
        count = MIN(count, (uint32_t)MOST_ONLOOKERS);
    }
    for (uint32_t i = 0; i < count; i++)
        add_true(map, first + sort_key_index(nearest[i]));
}

void srt_exposure_begin(Tactics *tactics, const sortie_exposure_settings *settings, ExposureMap *map) {
    const Presence *own = roster_get(&tactics->roster, settings->agent.id);
    const Mind *mind = perception_mind(&tactics->perception, settings->agent.id);
    *map = (ExposureMap){
        .tactics = tactics, .agent = crowd_agent(tactics->crowd, settings->agent.id), .settings = *settings};
    srt_table_clear(&tactics->exposed_cells);
    if (own && settings->all_knowing)
        add_all(map, own);
    for (uint32_t i = 0; mind && !settings->all_knowing && i < MIN(mind->count, (uint32_t)MOST_ONLOOKERS); i++)
        add_known(map, &mind->sightings[i]);
}

static bool is_in_grass(const ExposureMap *map, Vec3 feet) {
    uint32_t areas = map->tactics->perception.settings.concealing_areas;
    if (!areas || map->settings.stance != SORTIE_CROUCHING)
        return false;
    Face face =
        srt_map_locate(crowd_terrain(map->tactics->crowd, map->agent)->map, (sortie_location){.position = feet}, NULL)
            .face;
    return face.tile && face_polygon(face)->areas & areas;
}

static bool is_in_view(const ExposureMap *map, const Onlooker *onlooker, uint32_t moment, Vec3 head, bool in_grass) {
    const sortie_senses *senses = &onlooker->senses;
    Vec2 offset = vec2_of(vec3_subtract(head, onlooker->eyes[moment])), gaze = onlooker->gazes[moment];
    double distance = vec3_distance(head, onlooker->eyes[moment]) - CELL;
    double range = in_grass ? senses->grass_range
                            : senses->range * (map->settings.stance == SORTIE_CROUCHING ? senses->crouch_range : 1);
    return distance <= senses->near_range ||
           (distance <= range &&
            (vec2_length(gaze) == 0 || vec2_dot(offset, gaze) >= vec2_length(offset) * onlooker->least_cosine));
}

// Onlookers move, so the casts are named by the cell and the time.
static float measure_cell(ExposureMap *map, Vec3 feet, uint64_t key) {
    Vec3 head = eye_of(feet, map->agent->settings.height, map->settings.stance);
    bool in_grass = is_in_grass(map, feet);
    uint64_t stamp = hash_combine(hash_combine(key, (uint64_t)map->settings.stance),
                                  (uint64_t)(map->tactics->crowd->time / ANSWER_TIME));
    float guess = 0;
    for (uint32_t moment = 0; moment < EXPOSURE_MOMENTS; moment++) {
        float value = 1 - 0.5F * (float)moment / (EXPOSURE_MOMENTS - 1);
        for (const Onlooker *onlooker = map->onlookers; onlooker < map->onlookers + map->count; onlooker++) {
            if (moment >= onlooker->moment_count || !is_in_view(map, onlooker, moment, head, in_grass))
                continue;
            CastAnswer answer = srt_cast_named(&map->tactics->casts, hash_combine(stamp, onlooker->id) + moment,
                                               onlooker->eyes[moment], head);
            if (answer == CAST_CLEAR)
                return fmaxf(guess, value);
            map->owed |= answer == CAST_UNKNOWN;
            guess = fmaxf(guess, answer == CAST_UNKNOWN ? value : 0);
        }
    }
    return guess;
}

float srt_exposure_at(ExposureMap *map, Vec3 feet) {
    Tactics *tactics = map->tactics;
    if (map->count == 0)
        return 0;
    int32_t column = floor_to_int(feet.x / CELL), row = floor_to_int(feet.z / CELL),
            layer = floor_to_int(feet.y / CELL);
    uint64_t key = hash_combine(hash_mix(tile_key(column, row)), (uint64_t)layer);
    uint32_t steps = table_get(&tactics->exposed_cells, key);
    if (steps == TABLE_MISSING) {
        steps =
            (uint32_t)(VALUE_STEPS * measure_cell(map, (Vec3){(column + 0.5) * CELL, feet.y, (row + 0.5) * CELL}, key));
        tactics->crowd->short_of_memory |= !srt_table_set(tactics->crowd->host, &tactics->exposed_cells, key, steps);
    }
    return (float)steps / VALUE_STEPS;
}

bool srt_exposure_flush(ExposureMap *map) {
    if (!map->owed || !srt_casts_flush(&map->tactics->casts))
        return false;
    map->owed = false;
    srt_table_clear(&map->tactics->exposed_cells);
    return true;
}
