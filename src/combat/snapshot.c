// The combat layer's settings, and storing the whole of it.
#include "combat/combat.h"

#include "agent/settings.h"
#include "base/name.h"

#define TIME(member) FIELD_IN(sortie_combat_settings, member, 0, MOST_TIME)
#define LENGTH(member) FIELD_IN(sortie_combat_settings, member, 0, MOST_LENGTH)

static const Field SETTINGS[] = {
    FIELD_IN(sortie_combat_settings, query_budget, 1, 1e6),
    FIELD_IN(sortie_combat_settings, fighters_per_query, 1, UINT32_MAX),
    TIME(post_dwell),
    LENGTH(still_distance),
    TIME(review_interval),
    TIME(reaction_time),
    TIME(peek_time),
    TIME(glance_interval),
    TIME(suppress_time),
    LENGTH(friend_margin),
    TIME(offer_time),
    FIELD_IN(sortie_combat_settings, advance_stride, 3, MOST_LENGTH),
    LENGTH(guard_radius),
    FIELD_IN(sortie_combat_settings, walking_pace, 0.01, 1),
    TIME(inspect_time),
    LENGTH(elbow_room),
    TIME(least_dwell),
    FIELD_IN(sortie_combat_settings, pinned_accuracy, 0, 1),
};

void sortie_combat_settings_init(sortie_combat_settings *settings) {
    *settings = (sortie_combat_settings){.size = sizeof *settings,
                                         .query_budget = 2,
                                         .fighters_per_query = 32,
                                         .post_dwell = 10.5F,
                                         .still_distance = 3,
                                         .review_interval = 2,
                                         .reaction_time = 0.25F,
                                         .peek_time = 1,
                                         .glance_interval = 4,
                                         .suppress_time = 8,
                                         .friend_margin = 0.5F,
                                         .offer_time = 0.5F,
                                         .advance_stride = 9,
                                         .guard_radius = 5,
                                         .walking_pace = 0.45F,
                                         .inspect_time = 3,
                                         .elbow_room = 1.1F,
                                         .least_dwell = 3,
                                         .pinned_accuracy = 0.6F};
}

sortie_status srt_combat_check_settings(const sortie_combat_settings *settings, sortie_error *error) {
    TRY(CHECK_STRUCT(settings, error));
    return srt_fields_check("settings", settings, FIELDS(SETTINGS), error);
}

// An empty name ends the list.
static void write_own_skills(Archive *archive, const Registry *skills) {
    for (uint32_t i = 0; i < skills->count; i++) {
        OwnSkill *own = registry_at(skills, i);
        uint64_t size = 0;
        const void *bytes = own->skill.save ? own->skill.save(own->skill.user, &size) : NULL;
        if (!bytes)
            continue;
        srt_archive_name(archive, own->skill.name, sizeof own->skill.name);
        srt_write_u64(archive->writer, size);
        srt_write_bytes(archive->writer, bytes, (size_t)size);
    }
    srt_write_u8(archive->writer, 0);
}

// The state of a skill that is not registered is passed over.
static void read_own_skills(Archive *archive, const Registry *skills) {
    Reader *reader = archive->reader;
    for (;;) {
        char name[SORTIE_NAME_SIZE];
        srt_archive_name(archive, name, sizeof name);
        uint64_t size = name[0] ? srt_read_u64(reader) : 0;
        reader->failed |= size > reader->size - reader->offset;
        if (!name[0] || reader->failed)
            return;
        OwnSkill *own = registry_get(skills, name_hash(name));
        if (own) {
            own->saved = reader->bytes + reader->offset;
            own->saved_size = size;
        }
        reader->offset += size;
    }
}

bool srt_combat_copy_skills(const sortie_host *host, const Combat *combat, Combat *draft) {
    for (uint32_t i = 0; i < combat->own_skills.count; i++) {
        const OwnSkill *own = registry_at(&combat->own_skills, i);
        OwnSkill *copy = srt_registry_add(host, &draft->own_skills, own->id);
        if (!copy)
            return false;
        copy->skill = own->skill;
    }
    return true;
}

void srt_combat_load_skills(Combat *combat) {
    for (uint32_t i = 0; i < combat->own_skills.count; i++) {
        OwnSkill *own = registry_at(&combat->own_skills, i);
        const void *saved = own->saved;
        own->saved = NULL;
        if (saved && own->skill.load)
            own->skill.load(own->skill.user, saved, own->saved_size);
    }
}

void srt_combat_archive_facts(Archive *archive, Combat *combat) {
    static const Field hazard[] = {FIELD_POSITION(Hazard, position), FIELD_IN(Hazard, radius, 0, MOST_LENGTH),
                                   FIELD(Hazard, until)};
    srt_archive_fields(archive, &combat->settings, FIELDS(SETTINGS));
    srt_encounters_archive_facts(archive, &combat->encounters);
    srt_squads_archive_facts(archive, &combat->squads);
    ARCHIVE_ARRAY(archive, combat->hazards);
    for (uint32_t i = 0; i < combat->hazards.count; i++)
        srt_archive_fields(archive, &combat->hazards.items[i], FIELDS(hazard));
    srt_archive_registry(archive, &combat->fighters);
    for (uint32_t i = 0; i < combat->fighters.count && !archive_failed(archive); i++) {
        Fighter *fighter = registry_at(&combat->fighters, i);
        srt_fighter_archive_facts(archive, fighter);
        archive_require(archive, roster_get(&combat->tactics->roster, fighter->id) &&
                                     !crowd_agent(combat->tactics->crowd, fighter->id)->is_player &&
                                     encounters_rules(&combat->encounters, fighter->encounter));
    }
    if (!archive_failed(archive))
        srt_companions_archive_facts(archive, combat);
    if (archive->writer)
        write_own_skills(archive, &combat->own_skills);
    else
        read_own_skills(archive, &combat->own_skills);
    // This release may have stock queries that the one which wrote the snapshot lacked.
    if (archive->reader && !archive_failed(archive) && combat->fighters.count > 0)
        archive->short_of_memory = !srt_stock_queries_define(combat->tactics);
}

void srt_combat_archive_caches(Archive *archive, Combat *combat) {
    static const Field fields[] = {FIELD(Combat, directed_at), FIELD(Combat, first_fighter)};
    srt_archive_fields(archive, combat, FIELDS(fields));
    srt_archive_claims(archive, &combat->tokens);
    srt_archive_claims(archive, &combat->leads);
    srt_companions_archive_caches(archive, combat);
    srt_encounters_archive_caches(archive, &combat->encounters);
    srt_squads_archive_caches(archive, combat);
    for (uint32_t i = 0; i < combat->fighters.count && !archive_failed(archive); i++)
        srt_fighter_archive_caches(archive, registry_at(&combat->fighters, i));
}
