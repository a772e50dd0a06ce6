#include "tactics/tactics.h"

#include "agent/settings.h"
#include "base/error.h"

static const Field SENSES[] = {
    FIELD_IN(sortie_senses, range, 0, MOST_LENGTH),
    FIELD_IN(sortie_senses, field_of_view, 0, 360),
    FIELD_IN(sortie_senses, near_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_senses, crouch_range, 0, 1),
    FIELD_IN(sortie_senses, grass_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_senses, notice_time, 0, MOST_TIME),
    FIELD_IN(sortie_senses, fade_time, 0.01, MOST_TIME),
    FIELD_IN(sortie_senses, memory_time, 0, 1e9),
    FIELD_IN(sortie_senses, hearing, 0, 10),
    FIELD_IN(sortie_senses, share_range, 0, MOST_LENGTH),
};

static const Field SETTINGS[] = {
    FIELD(sortie_perception_settings, concealing_areas),
    FIELD_IN(sortie_perception_settings, lines_per_look, 2, SORTIE_MAX_SIGHTINGS),
    FIELD_IN(sortie_perception_settings, look_interval, 0.01, 10),
    FIELD_IN(sortie_perception_settings, suspicion, 0.01, 0.99),
};

static const Field NOISE[] = {FIELD_IN(sortie_noise, range, 0, MOST_LENGTH), FIELD(sortie_noise, alarming),
                              FIELD(sortie_noise, source.id), FIELD_POSITION(sortie_noise, position)};

void sortie_senses_init(sortie_senses *senses) {
    *senses = (sortie_senses){.size = sizeof *senses,
                              .range = 50,
                              .field_of_view = 120,
                              .near_range = 1.5F,
                              .crouch_range = 0.6F,
                              .grass_range = 2.5F,
                              .notice_time = 2,
                              .fade_time = 8,
                              .memory_time = 45,
                              .hearing = 1,
                              .share_range = 30};
}

void sortie_perception_settings_init(sortie_perception_settings *settings) {
    *settings = (sortie_perception_settings){
        .size = sizeof *settings, .lines_per_look = 6, .look_interval = 0.2F, .suspicion = 0.3F};
}

void sortie_posture_init(sortie_posture *posture) {
    *posture = (sortie_posture){.size = sizeof *posture, .visibility = 1};
}

void sortie_noise_init(sortie_noise *noise) {
    *noise = (sortie_noise){.size = sizeof *noise, .range = 15};
}

void sortie_sighting_init(sortie_sighting *sighting) {
    *sighting = (sortie_sighting){.size = sizeof *sighting, .sense = SORTIE_SENSE_TOLD, .awareness = 1};
}

sortie_status srt_senses_check(const sortie_senses *senses, sortie_error *error) {
    TRY(CHECK_STRUCT(senses, error));
    return srt_fields_check("senses", senses, FIELDS(SENSES), error);
}

sortie_status srt_perception_check_settings(const sortie_perception_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

sortie_status srt_noise_check(const sortie_noise *noise, sortie_error *error) {
    TRY(CHECK_STRUCT(noise, error));
    return srt_fields_check("noise", noise, FIELDS(NOISE), error);
}

Perception srt_perception_make(void) {
    Perception perception = {.minds = registry_make(sizeof(Mind))};
    sortie_perception_settings_init(&perception.settings);
    return perception;
}

void srt_perception_release(const sortie_host *host, Perception *perception) {
    srt_registry_release(host, &perception->minds);
    ARRAY_RELEASE(host, perception->noises);
    ARRAY_RELEASE(host, perception->keys);
    ARRAY_RELEASE(host, perception->ears);
    ARRAY_RELEASE(host, perception->carried);
}

Mind *srt_perception_wake(Tactics *tactics, const Agent *agent, const sortie_senses *senses) {
    Perception *perception = &tactics->perception;
    const Crowd *crowd = tactics->crowd;
    uint64_t id = crowd_id(crowd, agent);
    Mind *mind = perception_mind(perception, id);
    if (!mind) {
        if (!srt_registry_reserve(crowd->host, &perception->minds, 1) ||
            !srt_roster_enter(&tactics->roster, crowd, agent))
            return NULL;
        mind = srt_registry_add(crowd->host, &perception->minds, id);
        // Spreads the looks of many NPCs over the steps.
        Random random = random_make(id);
        mind->looked_at = crowd->time - perception->settings.look_interval * random_unit(&random);
    }
    mind->senses = *senses;
    return mind;
}

void srt_perception_remove(Perception *perception, uint64_t id) {
    srt_registry_remove(&perception->minds, id);
    for (uint32_t i = 0; i < perception->minds.count; i++)
        srt_mind_forget(registry_at(&perception->minds, i), id);
}

static void look_if_due(Tactics *tactics, Mind *mind) {
    double interval = tactics->perception.settings.look_interval;
    double seconds = floor((tactics->crowd->time - mind->looked_at) / interval) * interval;
    if (seconds <= 0)
        return;
    monitor_set_actor(tactics->casts.monitor, mind->id);
    bool looked = srt_mind_look(tactics, mind, seconds);
    monitor_set_actor(tactics->casts.monitor, 0);
    if (!looked)
        return;
    mind->looked_at += seconds;
    mind->looks++;
    srt_mind_fade(tactics, mind, seconds);
    srt_mind_listen_to_allies(tactics, mind);
}

static void spread_noises(Tactics *tactics) {
    Perception *perception = &tactics->perception;
    float keenest = 0;
    for (uint32_t i = 0; i < perception->minds.count && perception->noises.count > 0; i++)
        keenest = MAX(keenest, ((const Mind *)registry_at(&perception->minds, i))->senses.hearing);
    for (uint32_t i = 0; i < perception->noises.count; i++)
        tactics->crowd->short_of_memory |= !srt_noise_spread(tactics, &perception->noises.items[i], keenest);
    perception->noises.count = 0;
}

void srt_perception_step(Tactics *tactics) {
    Perception *perception = &tactics->perception;
    spread_noises(tactics);
    do
        for (uint32_t i = 0; i < perception->minds.count; i++)
            look_if_due(tactics, registry_at(&perception->minds, i));
    while (srt_casts_flush(&tactics->casts));
}

static void archive_mind(Archive *archive, const Tactics *tactics, Mind *mind) {
    static const Field fields[] = {FIELD(Mind, looked_at), FIELD(Mind, looks),
                                   FIELD_IN(Mind, count, 0, SORTIE_MAX_SIGHTINGS)};
    static const Field sighting[] = {
        FIELD(Sighting, actor),
        FIELD_POSITION(Sighting, position),
        FIELD(Sighting, velocity),
        FIELD(Sighting, known_at),
        FIELD(Sighting, looked_at),
        FIELD(Sighting, seen_at),
        FIELD_IN(Sighting, awareness, 0, 1),
        FIELD_IN(Sighting, height, 0, MOST_LENGTH),
        FIELD_IN(Sighting, stance, 0, SORTIE_CROUCHING),
        FIELD_IN(Sighting, sense, 0, SORTIE_SENSE_TOLD),
        FIELD(Sighting, sure),
        FIELD(Sighting, visible),
        FIELD(Sighting, chest_seen),
    };
    if (archive->reader)
        sortie_senses_init(&mind->senses);
    srt_archive_fields(archive, &mind->senses, FIELDS(SENSES));
    srt_archive_fields(archive, mind, FIELDS(fields));
    archive_require(archive, roster_get(&tactics->roster, mind->id) != NULL);
    for (uint32_t i = 0; i < mind->count && !archive_failed(archive); i++) {
        srt_archive_fields(archive, &mind->sightings[i], FIELDS(sighting));
        archive_require(archive, !mind->sightings[i].actor || roster_get(&tactics->roster, mind->sightings[i].actor));
    }
}

void srt_perception_archive(Archive *archive, Tactics *tactics) {
    Perception *perception = &tactics->perception;
    srt_archive_fields(archive, &perception->settings, FIELDS(SETTINGS));
    srt_archive_registry(archive, &perception->minds);
    for (uint32_t i = 0; i < perception->minds.count && !archive_failed(archive); i++)
        archive_mind(archive, tactics, registry_at(&perception->minds, i));
    ARCHIVE_ARRAY(archive, perception->noises);
    for (uint32_t i = 0; i < perception->noises.count; i++) {
        if (archive->reader)
            sortie_noise_init(&perception->noises.items[i]);
        srt_archive_fields(archive, &perception->noises.items[i], FIELDS(NOISE));
    }
}
