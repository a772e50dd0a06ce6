// The SQLite file in which runs add up. docs/file-formats.md gives its tables.
#ifndef SORTIE_TOOLS_TELEMETRY_DATABASE_H
#define SORTIE_TOOLS_TELEMETRY_DATABASE_H

#include "tools/recording_file.h"

#include <sqlite3.h>

// The first failure is kept, and later calls do nothing, so callers check once, at the close.
typedef struct Database {
    sqlite3 *handle;
    const char *path;
    Failure *failure;
    bool failed;
} Database;

// To write, the file and its tables are made if need be, and all up to the close is one transaction. Another program's
// database is refused. Close it even if this fails.
bool database_open(Database *database, const char *path, bool to_write, Failure *failure);
bool database_close(Database *database);

// Null on failure, which SQLite's calls on statements take in their stride.
sqlite3_stmt *database_prepare(Database *database, const char *sql);

// True while there is a row. After the last, the statement is ready to run again.
bool database_step(Database *database, sqlite3_stmt *statement);

sortie_vec3 database_get_position(sqlite3_stmt *row, int first_column);

typedef struct TelemetryCounts {
    long long requests, footprints;
} TelemetryCounts;

// Adds one run, and adds to the counts.
void database_add_run(Database *database, sortie_recording *recording, const char *name, TelemetryCounts *counts);

#endif
