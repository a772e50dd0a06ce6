#include "combat/fighter/fighter.h"

#include "agent/settings.h"
#include "base/name.h"

// Mixing takes each to be a switch or four bytes.
static const Field TYPE[] = {
    FIELD_IN(sortie_type, role, SORTIE_ROLE_NONE, SORTIE_ROLE_DEFENDER),
    FIELD(sortie_type, takes_cover),
    FIELD(sortie_type, flanks),
    FIELD(sortie_type, rushes),
    FIELD_IN(sortie_type, least_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, most_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, reach, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, magazine, 0, 1e6),
    FIELD_IN(sortie_type, burst, 1, 1e6),
    FIELD_IN(sortie_type, shot_interval, 0, MOST_TIME),
    FIELD_IN(sortie_type, burst_pause, 0, MOST_TIME),
    FIELD_IN(sortie_type, accuracy, 0, 1),
    FIELD_IN(sortie_type, grenades, 0, 1e6),
    FIELD_IN(sortie_type, throw_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, melee_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, panic_health, 0, 1),
    FIELD_IN(sortie_type, sight_range, 0, MOST_LENGTH),
    FIELD_IN(sortie_type, damage, 0, 1000),
    FIELD_IN(sortie_type, armour, 0.001, 1000),
    FIELD_IN(sortie_type, firepower, 0, 1000),
    FIELD_IN(sortie_type, courage, 0, 1000),
};

void sortie_type_init(sortie_type *type) {
    *type = (sortie_type){.size = sizeof *type,
                          .name = "rifleman",
                          .takes_cover = true,
                          .flanks = true,
                          .least_range = 10,
                          .most_range = 25,
                          .reach = 50,
                          .magazine = 24,
                          .burst = 3,
                          .shot_interval = 0.12F,
                          .burst_pause = 0.6F,
                          .accuracy = 0.6F,
                          .grenades = 2,
                          .throw_range = 25,
                          .melee_range = 1.5F,
                          .sight_range = 50,
                          .damage = 0.12F,
                          .armour = 1,
                          .firepower = 1,
                          .courage = 1};
}

static void set_ranges(sortie_type *type, float least, float most, float reach) {
    type->least_range = least;
    type->most_range = most;
    type->reach = reach;
}

static void set_gun(sortie_type *type, uint32_t magazine, uint32_t burst, float burst_pause, float damage) {
    type->magazine = magazine;
    type->burst = burst;
    type->burst_pause = burst_pause;
    type->damage = damage;
}

static void make_pistol(sortie_type *type) {
    set_ranges(type, 6, 15, 35);
    set_gun(type, 8, 1, 0.55F, 0.15F);
    type->grenades = 1;
    type->panic_health = 0.2F;
    type->firepower = 0.6F;
}

static void make_shotgunner(sortie_type *type) {
    set_ranges(type, 3, 8, 16);
    set_gun(type, 6, 1, 1, 0.4F);
    type->role = SORTIE_ROLE_ENGAGER;
    type->rushes = true;
    type->grenades = 0;
}

static void make_sniper(sortie_type *type) {
    set_ranges(type, 25, 80, 120);
    set_gun(type, 5, 1, 2, 0.6F);
    type->role = SORTIE_ROLE_DEFENDER;
    type->flanks = false;
    type->accuracy = 0.85F;
    type->grenades = 0;
    type->sight_range = 120;
    type->firepower = 1.3F;
}

static void make_heavy(sortie_type *type) {
    type->magazine = 80;
    type->burst = 8;
    type->accuracy = 0.4F;
    type->takes_cover = type->flanks = false;
    type->armour = 2.5F;
    type->firepower = type->courage = 1.5F;
}

static void make_grenadier(sortie_type *type) {
    set_ranges(type, 14, 26, 40);
    type->grenades = 8;
    type->throw_range = 35;
    type->flanks = false;
}

static void make_chaser(sortie_type *type) {
    set_ranges(type, 0, 1.5F, 0);
    set_gun(type, 0, 1, 1, 0.2F);
    type->role = SORTIE_ROLE_ENGAGER;
    type->rushes = true;
    type->takes_cover = type->flanks = false;
    type->grenades = 0;
    type->armour = type->firepower = 0.5F;
}

static const struct {
    char name[SORTIE_NAME_SIZE];
    void (*make)(sortie_type *type);
} BUILT_IN[] = {
    {"pistol", make_pistol}, {"rifleman", sortie_type_init}, {"shotgunner", make_shotgunner}, {"sniper", make_sniper},
    {"heavy", make_heavy},   {"grenadier", make_grenadier},  {"chaser", make_chaser},
};

const char *sortie_type_get_built_in_name(uint32_t number) {
    return number < COUNT_OF(BUILT_IN) ? BUILT_IN[number].name : NULL;
}

sortie_status sortie_type_get_built_in(const char *name, sortie_type *type, sortie_error *error) {
    TRY(CHECK_POINTER(name, error));
    TRY(CHECK_STRUCT(type, error));
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++) {
        if (strcmp(name, BUILT_IN[i].name) != 0)
            continue;
        sortie_type_init(type);
        BUILT_IN[i].make(type);
        memcpy(type->name, BUILT_IN[i].name, sizeof type->name);
        return SORTIE_OK;
    }
    return FAIL(error, SORTIE_ERROR_ARGUMENT, "no built-in type is named \"%.40s\"", name);
}

sortie_status sortie_type_mix(sortie_type *type, const sortie_type *other, sortie_error *error) {
    TRY(CHECK_STRUCT(type, error));
    TRY(CHECK_STRUCT(other, error));
    sortie_type usual;
    sortie_type_init(&usual);
    for (const Field *field = TYPE; field < TYPE + COUNT_OF(TYPE); field++) {
        const char *value = (const char *)other + field->offset;
        size_t size = field->kind == FIELD_U8 ? sizeof(sortie_bool) : sizeof(uint32_t);
        if (memcmp(value, (const char *)&usual + field->offset, size) != 0)
            memmove((char *)type + field->offset, value, size);
    }
    return SORTIE_OK;
}

sortie_status srt_type_check(const sortie_type *type, sortie_error *error) {
    TRY(CHECK_STRUCT(type, error));
    TRY(name_check("type.name", type->name, sizeof type->name, error));
    TRY(srt_fields_check("type", type, FIELDS(TYPE), error));
    return srt_check_range("type.least_range", type->least_range, 0, type->most_range, error);
}

void srt_type_archive(Archive *archive, sortie_type *type) {
    srt_archive_name(archive, type->name, sizeof type->name);
    srt_archive_fields(archive, type, FIELDS(TYPE));
}
