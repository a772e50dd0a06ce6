// Playing the scenario in the page.
#include "viewer/wasm/bridge.h"

#include "config/compiled.h"
#include "config/fight/fight.h"
#include "config/scenario_file.h"
#include "sandbox/staging.h"

#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_SIZE = 32, KEPT_SECONDS = 120 };
static const float layer_interval = 0.1F;
static const float spawn_reach = 1000; // metres

// What session.game is made from.
static struct {
    sortie_map *map;
    ScenarioFile file;
    ConfigDocument notes;
    Markup markup;
    Staged *staged;
} parts;

static sortie_status refuse(const ConfigDocument *document) {
    return SANDBOX_FAIL(&session.error, SORTIE_ERROR_FORMAT, "%s", document->message);
}

static bool add_number(ConfigDocument *document, const ConfigNode *parent, const char *key, double value) {
    char *text = config_allocate(document, NUMBER_SIZE, 1);
    if (text)
        snprintf(text, NUMBER_SIZE, "%.17g", value);
    return text && config_add_node(document, parent, CONFIG_SCALAR, key, text);
}

// As if the scenario had said so, which keeps the numbers of its bodies right.
static bool add_player(ConfigDocument *document, sortie_vec3 near) {
    sortie_location spawn;
    sortie_map_snap(parts.map, near, &(sortie_reach){spawn_reach, spawn_reach, spawn_reach}, &spawn, NULL);
    const ConfigNode *player = config_add_node(document, document->root, CONFIG_MAPPING, "player", "");
    const ConfigNode *route = player ? config_add_node(document, player, CONFIG_SEQUENCE, "route", "") : NULL;
    const ConfigNode *at = route ? config_add_node(document, route, CONFIG_SEQUENCE, NULL, "") : NULL;
    return at && add_number(document, at, NULL, spawn.position.x) && add_number(document, at, NULL, spawn.position.y) &&
           add_number(document, at, NULL, spawn.position.z);
}

static sortie_status read_markup(void) {
    Blob blob = session.blobs[BLOB_MARKUP];
    ConfigDocument *notes = &parts.notes;
    if (!blob.bytes)
        return SORTIE_OK;
    if (!config_load(notes, "markup", blob.bytes, blob.size))
        return refuse(notes);
    notes->level = sortie_map_get_geometry(parts.map);
    return markup_read(&(MarkupSource){notes, notes->root}, 1, &parts.markup) ? refuse(notes) : SORTIE_OK;
}

static sortie_status read_scenario(bool needs_player, sortie_vec3 spawn) {
    Blob blob = session.blobs[BLOB_SCENARIO];
    ConfigDocument *document = &parts.file.document;
    SANDBOX_TRY(read_markup());
    if (!config_load(document, "scenario", blob.bytes, blob.size) ||
        (needs_player && !config_find(document->root, "player") && !add_player(document, spawn)) ||
        !scenario_file_bind(&parts.file, parts.map))
        return refuse(document);
    parts.file.scenario.markup = &parts.markup;
    return SORTIE_OK;
}

static sortie_status stage(uint64_t seed, bool needs_player) {
    if (session.blobs[BLOB_CAST].size != sizeof(StagedCast))
        return SANDBOX_FAIL(&session.error, SORTIE_ERROR_FORMAT, "the page holds nothing to play");
    StagedCast cast = *(const StagedCast *)(const void *)session.blobs[BLOB_CAST].bytes;
    cast.fight.has_player |= needs_player;
    return staging_plan(parts.map, &cast, seed, &parts.staged, &session.error);
}

static void pass_event(void *user, const SandboxEvent *event) {
    (void)user;
    if (session.game) {
        sortie_incident incident = sandbox_describe_event(session.game, event);
        page_add_incident(&incident);
    }
}

static sortie_status start_recording(void) {
    sortie_profile_settings profile;
    sortie_profile_settings_init(&profile);
    profile.clock = page_read_clock;
    sortie_recorder_settings settings;
    sortie_recorder_settings_init(&settings);
    settings.layer_interval = layer_interval;
    settings.most_candidates = UINT32_MAX;
    settings.keep_seconds = KEPT_SECONDS;
    SANDBOX_TRY(sortie_profile_configure(sandbox_get_world(session.game), &profile, &session.error));
    return sortie_recorder_start(sandbox_get_world(session.game), &settings, &session.error);
}

static sortie_status begin(uint64_t seed, bool by_hand, sortie_vec3 spawn) {
    Blob map = session.blobs[BLOB_MAP];
    SANDBOX_TRY(sortie_map_load(NULL, map.bytes, map.size, &parts.map, &session.error));
    SANDBOX_TRY(session.blobs[BLOB_SCENARIO].bytes ? read_scenario(by_hand, spawn) : stage(seed, by_hand));
    Scenario *scenario = parts.staged ? &parts.staged->scenario : &parts.file.scenario;
    scenario->seed = seed;
    SANDBOX_TRY(
        sandbox_create(scenario, parts.map, &(SandboxHooks){.on_event = pass_event}, &session.game, &session.error));
    if (by_hand)
        sandbox_steer(session.game, &(SandboxSteering){.aim = spawn});
    return by_hand ? start_recording() : SORTIE_OK;
}

// With `keep`, what was played takes the place of the recording.
EXPORT(sortie_status, stop_game, bool keep) {
    void *bytes = NULL;
    uint64_t size = 0;
    sortie_status status = keep ? sandbox_save_recording(session.game, &bytes, &size, &session.error) : SORTIE_OK;
    if (keep && status == SORTIE_OK)
        status = session_open_recording(bytes, size);
    free(bytes);
    session_forget_map();
    sandbox_destroy(session.game);
    session.game = NULL;
    sortie_map_destroy(parts.map);
    config_free(&parts.file.document);
    config_free(&parts.notes);
    free(parts.staged);
    parts = (__typeof__(parts)){0};
    return status;
}

// By hand, a scenario with no player gets one near the given point.
EXPORT(sortie_status, start_game, uint64_t seed, bool by_hand, double x, double y, double z) {
    session_forget_map();
    sortie_status status = begin(seed, by_hand, (sortie_vec3){x, y, z});
    if (status != SORTIE_OK)
        stop_game(false);
    return status;
}

EXPORT(void, steer, double x, double z, double aim_x, double aim_y, double aim_z, bool crouching, bool firing) {
    sandbox_steer(session.game, &(SandboxSteering){{x, 0, z}, {aim_x, aim_y, aim_z}, crouching, firing});
}

EXPORT(sortie_status, step_game, void) {
    page_open_layer("incidents", 0);
    return sandbox_step(session.game, &session.error);
}

EXPORT(uint64_t, hash_game, void) {
    return sortie_world_get_hash(sandbox_get_world(session.game));
}

static sortie_encounter_settings get_rules(void) {
    sortie_encounter_settings rules;
    sortie_encounter_settings_init(&rules);
    sortie_encounter_get_settings(sandbox_get_world(session.game), (sortie_encounter){0}, &rules, NULL);
    return rules;
}

// The settings are those of a scenario's `encounter`, from the same table. One with no range is a switch.
EXPORT(sortie_status, list_settings, void) {
    sortie_encounter_settings rules = get_rules();
    page_open_layer("settings", 0);
    for (const ConfigField *field = config_encounter_fields; field->key; field++) {
        const void *value = (const char *)&rules + field->offset;
        bool is_switch = field->read == config_read_switch;
        if (!is_switch && field->most <= field->least)
            continue;
        page_add_mark(SORTIE_MARK_DOTS, 0, 0, NULL, 0, field->key);
        page_add_number("number", (double)(field - config_encounter_fields));
        page_add_number("value", is_switch                          ? *(const sortie_bool *)value
                                 : field->read == config_read_float ? (double)*(const float *)value
                                                                    : *(const uint32_t *)value);
        if (!is_switch) {
            page_add_number("least", field->least);
            page_add_number("most", field->most);
        }
    }
    return SORTIE_OK;
}

EXPORT(sortie_status, set_setting, uint32_t number, double value) {
    const ConfigField *field = &config_encounter_fields[number];
    sortie_encounter_settings rules = get_rules();
    ConfigDocument document = {.name = "encounter"};
    const ConfigNode *root = config_add_node(&document, NULL, CONFIG_MAPPING, NULL, "");
    bool read = root &&
                (field->read == config_read_switch
                     ? config_add_node(&document, root, CONFIG_SCALAR, field->key, value ? "true" : "false") != NULL
                     : add_number(&document, root, field->key, value)) &&
                config_read(&document, root, &(ConfigSchema){.fields = config_encounter_fields}, &rules);
    config_free(&document);
    return read ? sortie_encounter_configure(sandbox_get_world(session.game), (sortie_encounter){0}, &rules,
                                             &session.error)
                : refuse(&document);
}
