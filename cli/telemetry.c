#include "command.h"

#include "tools/telemetry/database.h"

static const Option telemetry_options[] = {
    {"output", "FILE.db", OPTION_TEXT, 0, "the database to add to, which is made if need be", 0, 0},
    {0},
};

static bool run_telemetry(Invocation *invocation) {
    const char *output = NULL;
    Failure *failure = &invocation->failure;
    if (!invocation_parse(invocation, (const OptionGroup[]){{"Telemetry", telemetry_options, &output}, {0}}))
        return false;
    if (!output)
        return REFUSE(failure, "telemetry needs -o FILE.db, the database to add to");
    Database database;
    TelemetryCounts counts = {0};
    database_open(&database, output, true, failure);
    for (int index = 0; index < invocation->operand_count && !database.failed; index++) {
        sortie_recording *recording = NULL;
        if (recording_read(invocation->operands[index], &recording, failure))
            database_add_run(&database, recording, file_name_of(invocation->operands[index]), &counts);
        database.failed |= !recording;
        sortie_recording_destroy(recording);
    }
    if (!database_close(&database))
        return false;
    if (invocation->json)
        print_json(json_pack("{si sI sI}", "runs", invocation->operand_count, "requests", counts.requests, "footprints",
                             counts.footprints));
    else
        printf("Added %lld path requests and %lld footprints to %s.\n", counts.requests, counts.footprints, output);
    return true;
}

const Command telemetry_command = {
    .name = "telemetry",
    .synopsis = "RECORDING... -o FILE.db",
    .summary = "Add the path requests and footprints of a game's recordings to a database.",
    .details = "Either all of the recordings are added, or none. `sortie heatmap` reads the result.",
    .least_operands = 1,
    .most_operands = MAX_OPERANDS,
    .run = run_telemetry,
};
