#include "play.h"

#include "config/fight/fight.h"
#include "sandbox/outpost/outpost.h"
#include "sandbox/staging.h"
#include "tools/obj_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The bytes of demos/stronghold.yaml, put here by the build.
static char outpost_fight[] = {
#include "outpost_fight.inc"
};

enum { USUAL_REDS = 8, USUAL_BLUES = 5 };

typedef struct DemoOptions {
    PlayOptions play;
    MapOptions map;
    uint32_t chasers; // 0 unless given
    uint32_t reds, blues;
    const char *tactic, *squads, *type;
    const char *export_path;
} DemoOptions;

static const Option demo_option_table[] = {
    {"output", "FILE.png", OPTION_TEXT, offsetof(DemoOptions, play.picture), "the same as --picture", 0, 0},
    {"chasers", "N", OPTION_COUNT, offsetof(DemoOptions, chasers),
     "play a chase by a pack of this many, in place of a fight", 1, STAGING_MAX_NPCS},
    {"reds", "N", OPTION_COUNT, offsetof(DemoOptions, reds), "the player's enemies in a fight", 1, STAGING_MAX_NPCS},
    {"blues", "N", OPTION_COUNT, offsetof(DemoOptions, blues), "the player's allies in it", 0, STAGING_MAX_NPCS},
    {"tactic", "NAME", OPTION_TEXT, offsetof(DemoOptions, tactic),
     "what the player does: stand, camp, rush, circle, or none for no player", 0, 0},
    {"squads", "SIDE", OPTION_TEXT, offsetof(DemoOptions, squads), "who forms squads: red, blue, both or none", 0, 0},
    {"type", "NAME", OPTION_TEXT, offsetof(DemoOptions, type), "a built-in type for all fighters, if not a mix", 0, 0},
    {"export", "FILE.obj", OPTION_TEXT, offsetof(DemoOptions, export_path), "write the level as OBJ, and play nothing",
     0, 0},
    {0},
};

static bool export_level(Invocation *invocation, const char *path, const DemoOptions *options) {
    Level level = {0};
    Failure *failure = &invocation->failure;
    bool written = output_check(options->export_path, path, failure) &&
                   level_load(NULL, path, &options->map.level, &level, failure) &&
                   obj_write(&level, options->export_path, failure);
    level_release(&level);
    if (written && invocation->json)
        print_json(json_object());
    else if (written)
        printf("Level: %s\n", options->export_path);
    return written;
}

static bool play_written_fight(Invocation *invocation, DemoOptions *options) {
    ScenarioFile file;
    MapSource source = {0};
    Failure *failure = &invocation->failure;
    FileBytes text = {outpost_fight, sizeof outpost_fight};
    bool played = scenario_source_read("stronghold.yaml", text, &file, &options->map, failure) &&
                  play_apply_options(&options->play, file.level, &file.scenario, failure) &&
                  invocation_open_map(invocation, file.level, &options->map, &source) &&
                  play_bind_scenario(&file, &source, &options->play, failure) &&
                  play_scenario(invocation, &file.scenario, (PageGame){.scenario = file.document.root}, file.level,
                                &source, &options->play);
    map_source_close(&source);
    config_free(&file.document);
    return played;
}

static bool cast_fight(const DemoOptions *options, FightCast *cast, Failure *failure) {
    *cast =
        (FightCast){.reds = options->reds, .blues = options->blues, .has_player = true, .conduct.tactic = TACTIC_CAMP};
    if (options->type && (size_t)snprintf(cast->type, sizeof cast->type, "%s", options->type) >= sizeof cast->type)
        return REFUSE(failure, "there is no built-in type \"%s\"", options->type);
    if (options->chasers > 0 &&
        (options->reds + options->blues > 0 || options->tactic || options->squads || options->type))
        return REFUSE(failure, "--chasers plays a chase, and takes none of the flags of a fight");
    if (options->chasers == 0 && options->reds == 0) {
        cast->reds = USUAL_REDS;
        cast->blues = options->blues > 0 ? options->blues : USUAL_BLUES;
        cast->conduct.shoots = true;
    }
    const char *squads = options->squads ? options->squads : cast->blues > 0 ? "both" : "none";
    cast->red_squads = strcmp(squads, "red") == 0 || strcmp(squads, "both") == 0;
    cast->blue_squads = strcmp(squads, "blue") == 0 || strcmp(squads, "both") == 0;
    if (!cast->red_squads && !cast->blue_squads && strcmp(squads, "none") != 0)
        return REFUSE(failure, "--squads must be red, blue, both or none, not \"%s\"", squads);
    if (!options->tactic)
        return true;
    cast->has_player = strcmp(options->tactic, "none") != 0;
    for (ScenarioTactic tactic = 0; config_tactics[tactic]; tactic++)
        if (strcmp(options->tactic, config_tactics[tactic]) == 0) {
            cast->conduct.tactic = tactic;
            return true;
        }
    return !cast->has_player ||
           REFUSE(failure, "--tactic must be stand, camp, rush, circle or none, not \"%s\"", options->tactic);
}

static bool play_staged(Invocation *invocation, const char *level, const DemoOptions *options) {
    Scenario asked = scenario_default();
    MapSource source = {0};
    Staged *plan = NULL;
    Failure *failure = &invocation->failure;
    sortie_error error;
    uint32_t chasers = options->chasers;
    StagedCast cast = {.chasers = chasers};
    bool staged = cast_fight(options, &cast.fight, failure) &&
                  play_apply_options(&options->play, level, &asked, failure) &&
                  invocation_open_map(invocation, level, &options->map, &source) &&
                  succeeded(staging_plan(source.map, &cast, asked.seed, &plan, &error), &error, failure);
    if (staged && options->play.seconds)
        plan->scenario.seconds = asked.seconds;
    if (staged && !cast.fight.reds && plan->scenario.npc_count < chasers)
        print_warning("%s: the main ground has room for only %u of %u chasers", level, plan->scenario.npc_count,
                      chasers);
    bool played =
        staged && play_scenario(invocation, &plan->scenario, (PageGame){.cast = &cast}, level, &source, &options->play);
    free(plan);
    map_source_close(&source);
    return played;
}

static bool show(Invocation *invocation, DemoOptions *options) {
    const char *level = invocation->operands[0] ? invocation->operands[0] : OUTPOST_LEVEL_NAME;
    if (options->export_path)
        return export_level(invocation, level, options);
    if (invocation->operands[0] || options->chasers + options->reds + options->blues > 0 || options->tactic ||
        options->squads || options->type)
        return play_staged(invocation, level, options);
    return play_written_fight(invocation, options);
}

static bool demo(Invocation *invocation) {
    DemoOptions options = {.play.picture = "demo.png", .map = map_options_default()};
    const OptionGroup groups[] = {
        {"Demo", demo_option_table, &options}, play_option_group(&options.play), map_option_group(&options.map), {0}};
    bool shown = invocation_parse(invocation, groups) && show(invocation, &options);
    map_options_release(&options.map);
    return shown;
}

const Command demo_command = {
    .name = "demo",
    .synopsis = "[MAP|LEVEL]",
    .summary = "Bake a level, play a fight or a chase on it, and draw that.",
    .details = "With no level and no flags it plays demos/stronghold.yaml on " OUTPOST_LEVEL_NAME ".\n"
               "Else it places everyone itself: the player and 5 blues against 8 reds. --seed varies their places.",
    .most_operands = 1,
    .run = demo,
};
