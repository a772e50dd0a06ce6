// The cover manager's settings, and saving and restoring it.
#include "agent/settings.h"
#include "base/error.h"
#include "tactics/tactics.h"

static const Field SETTINGS[] = {
    FIELD(sortie_cover_settings, check_budget),
    FIELD(sortie_cover_settings, checks_per_agent),
    FIELD_IN(sortie_cover_settings, threat_drift, 0, MOST_LENGTH),
    FIELD_IN(sortie_cover_settings, trusted_drift, 0, MOST_LENGTH),
    FIELD_IN(sortie_cover_settings, held_interval, 0, MOST_TIME),
    FIELD_IN(sortie_cover_settings, recheck_interval, 0.1, MOST_TIME),
    FIELD_IN(sortie_cover_settings, elbow_room, 0, MOST_LENGTH),
};

void sortie_cover_settings_init(sortie_cover_settings *settings) {
    *settings = (sortie_cover_settings){.size = sizeof *settings,
                                        .check_budget = 256,
                                        .checks_per_agent = 3,
                                        .threat_drift = 0.5F,
                                        .trusted_drift = 5,
                                        .held_interval = 0.25F,
                                        .recheck_interval = 3,
                                        .elbow_room = 1.5F};
}

sortie_status srt_cover_check_settings(const sortie_cover_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

void sortie_cover_request_init(sortie_cover_request *request) {
    *request = (sortie_cover_request){.size = sizeof *request, .radius = 20};
}

sortie_status srt_cover_check_request(const sortie_cover_request *request, sortie_error *error) {
    static const Field fields[] = {FIELD_IN(sortie_cover_request, radius, 0, MOST_LENGTH),
                                   FIELD_POSITION(sortie_cover_request, target),
                                   FIELD_IN(sortie_cover_request, threat_count, 0, SORTIE_COVER_MAX_THREATS)};
    TRY(CHECK_STRUCT(request, error));
    TRY(srt_fields_check("request", request, FIELDS(fields), error));
    if (request->threat_count > 0)
        TRY(CHECK_POINTER(request->threats, error));
    for (uint32_t index = 0; index < request->threat_count; index++)
        TRY(srt_check_position("request.threats", request->threats[index], error));
    return SORTIE_OK;
}

Cover srt_cover_make(void) {
    Cover cover = {.seekers = registry_make(sizeof(Seeker)),
                   .watches = registry_make(sizeof(Watch)),
                   .records = registry_make(sizeof(Record))};
    sortie_cover_settings_init(&cover.settings);
    return cover;
}

void srt_cover_release(const sortie_host *host, Cover *cover) {
    srt_registry_release(host, &cover->seekers);
    srt_registry_release(host, &cover->watches);
    srt_registry_release(host, &cover->records);
    ARRAY_RELEASE(host, cover->claims);
    ARRAY_RELEASE(host, cover->checks);
    ARRAY_RELEASE(host, cover->candidates);
    ARRAY_RELEASE(host, cover->keys);
    ARRAY_RELEASE(host, cover->neighbours);
    ARRAY_RELEASE(host, cover->reach.seen);
    ARRAY_RELEASE(host, cover->reach.stack);
}

static void archive_outlook(Archive *archive, const Crowd *crowd, Outlook *outlook, uint32_t most_threats) {
    static const Field fields[] = {FIELD(Outlook, terrain.id), FIELD(Outlook, has_target),
                                   FIELD_POSITION(Outlook, target), FIELD(Outlook, threat_count)};
    srt_archive_fields(archive, outlook, FIELDS(fields));
    archive_require(archive, outlook->terrain.id - 1 < crowd->terrains->count && outlook->threat_count <= most_threats);
    for (uint32_t index = 0; index < outlook->threat_count && !archive_failed(archive); index++)
        srt_archive_vec3(archive, &outlook->threats[index]);
}

// Each seeker has at most one claim, on the post that it holds, so they never outgrow their room.
static void archive_claims(Archive *archive, Cover *cover) {
    if (!archive->reader) {
        srt_claims_write(&cover->claims, archive->writer);
        return;
    }
    if (!srt_claims_read(archive->host, &cover->claims, archive->reader) ||
        !ARRAY_RESERVE(archive->host, cover->claims, (size_t)cover->seekers.count + 1))
        archive->short_of_memory = true;
    for (uint32_t index = 0; index < cover->claims.count && !archive_failed(archive); index++) {
        const Claim *claim = &cover->claims.items[index];
        const Seeker *seeker = cover_seeker(cover, claim->owner);
        archive_require(archive, seeker && claim->key && seeker->hold.post.id == claim->key);
    }
}

void srt_cover_archive_facts(Archive *archive, Tactics *tactics) {
    static const Field fields[] = {FIELD_IN(Seeker, radius, 0, MOST_LENGTH), FIELD(Seeker, perceived),
                                   FIELD(Seeker, hold.needs), FIELD(Seeker, hold.generated), FIELD(Seeker, hold.fault)};
    Cover *cover = &tactics->cover;
    srt_archive_fields(archive, &cover->settings, FIELDS(SETTINGS));
    srt_archive_registry(archive, &cover->seekers);
    for (uint32_t index = 0; index < cover->seekers.count && !archive_failed(archive); index++) {
        Seeker *seeker = registry_at(&cover->seekers, index);
        const Agent *agent = crowd_agent(tactics->crowd, seeker->id);
        archive_require(archive, agent && !agent->is_player);
        srt_archive_fields(archive, seeker, FIELDS(fields));
        archive_outlook(archive, tactics->crowd, &seeker->given, SORTIE_COVER_MAX_THREATS);
        srt_post_archive(archive, &seeker->hold.post);
    }
    archive_claims(archive, cover);
}

static void archive_watches(Archive *archive, Tactics *tactics) {
    static const Field fields[] = {FIELD(Watch, drift), FIELD(Watch, laid_at), FIELD(Watch, moved_at),
                                   FIELD(Watch, parent), FIELD(Watch, drift_at_split)};
    Cover *cover = &tactics->cover;
    srt_archive_registry(archive, &cover->watches);
    for (uint32_t index = 0; index < cover->watches.count && !archive_failed(archive); index++) {
        Watch *watch = registry_at(&cover->watches, index);
        archive_require(archive, watch->id <= cover->last_watch);
        srt_archive_fields(archive, watch, FIELDS(fields));
        archive_outlook(archive, tactics->crowd, &watch->outlook, COUNT_OF(watch->outlook.threats));
    }
}

void srt_cover_archive_caches(Archive *archive, Tactics *tactics) {
    static const Field own[] = {FIELD_IN(Cover, last_watch, 0, 1e18), FIELD(Cover, changed_at),
                                FIELD(Cover, next_holder), FIELD(Cover, next_seeker), FIELD(Cover, next_record)};
    static const Field of_seeker[] = {FIELD(Seeker, watch), FIELD(Seeker, rests_until), FIELD(Seeker, informed)};
    static const Field of_record[] = {FIELD(Record, drift), FIELD(Record, asked_at), FIELD(Record, verdict.known),
                                      FIELD(Record, verdict.is_protected),
                                      FIELD_IN(Record, verdict.opening, 0, SORTIE_OPENING_LEAN)};
    Cover *cover = &tactics->cover;
    srt_archive_fields(archive, cover, FIELDS(own));
    for (uint32_t index = 0; index < cover->seekers.count; index++)
        srt_archive_fields(archive, registry_at(&cover->seekers, index), FIELDS(of_seeker));
    archive_watches(archive, tactics);
    srt_archive_registry(archive, &cover->records);
    for (uint32_t index = 0; index < cover->records.count && !archive_failed(archive); index++)
        srt_archive_fields(archive, registry_at(&cover->records, index), FIELDS(of_record));
    ARCHIVE_ARRAY(archive, cover->checks);
    for (uint32_t index = 0; index < cover->checks.count && !archive_failed(archive); index++) {
        srt_archive_u64(archive, &cover->checks.items[index].watch);
        srt_post_archive(archive, &cover->checks.items[index].post);
    }
}
