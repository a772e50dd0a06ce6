#include "tools/telemetry/database.h"

#include "tools/text.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#define APPLICATION_ID 1397904468 // "SRTT"
#define QUOTED(number) #number
#define TEXT_OF(number) QUOTED(number)

enum { SCHEMA_VERSION = 1, PATIENCE_MS = 60000 }; // for other runs that are writing to the same file

static const char schema[] =
    "PRAGMA application_id = " TEXT_OF(APPLICATION_ID) "; PRAGMA user_version = 1;"
                                                       "CREATE TABLE runs (id INTEGER PRIMARY KEY, name TEXT, seconds "
                                                       "REAL, added TEXT DEFAULT CURRENT_TIMESTAMP);"
                                                       "CREATE TABLE requests (run INTEGER REFERENCES runs, time REAL, "
                                                       "actor INTEGER, name TEXT, terrain INTEGER,"
                                                       " outcome TEXT, reason TEXT, from_x REAL, from_y REAL, from_z "
                                                       "REAL, to_x REAL, to_y REAL, to_z REAL,"
                                                       " nodes INTEGER, seconds REAL);"
                                                       "CREATE TABLE footprints (run INTEGER REFERENCES runs, time "
                                                       "REAL, actor INTEGER, name TEXT, activity TEXT,"
                                                       " x REAL, y REAL, z REAL);"
                                                       "CREATE INDEX requests_by_actor ON requests (run, actor, time);";

static bool check(Database *database, bool well) {
    if (!well && !database->failed)
        failure_set(database->failure, "%s: %s", database->path, sqlite3_errmsg(database->handle));
    database->failed |= !well;
    return !database->failed;
}

static bool execute(Database *database, const char *sql) {
    return !database->failed && check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK);
}

sqlite3_stmt *database_prepare(Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (!database->failed)
        check(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) == SQLITE_OK);
    return statement;
}

bool database_step(Database *database, sqlite3_stmt *statement) {
    int result = database->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (result == SQLITE_ROW)
        return true;
    check(database, result == SQLITE_DONE);
    sqlite3_reset(statement);
    return false;
}

static int ask_number(Database *database, const char *sql) {
    sqlite3_stmt *statement = database_prepare(database, sql);
    int number = database_step(database, statement) ? sqlite3_column_int(statement, 0) : 0;
    sqlite3_finalize(statement);
    return number;
}

// SQLite notices that pages are missing, but reads zeros for the rest of one that is cut.
static bool ends_within_a_page(Database *database) {
    struct stat status;
    int page_size = ask_number(database, "PRAGMA page_size");
    return page_size > 0 && stat(database->path, &status) == 0 && status.st_size % page_size != 0;
}

bool database_open(Database *database, const char *path, bool to_write, Failure *failure) {
    *database = (Database){.path = path, .failure = failure};
    int flags = to_write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    char *file = text_format("%s%s", *path == '/' ? "" : "./", path); // SQLite gives some names a meaning of its own
    check(database, sqlite3_open_v2(file, &database->handle, flags, NULL) == SQLITE_OK);
    free(file);
    if (!database->failed)
        sqlite3_busy_timeout(database->handle, PATIENCE_MS);
    execute(database, to_write ? "BEGIN IMMEDIATE" : "BEGIN");
    if (to_write && ask_number(database, "SELECT count(*) FROM sqlite_schema") == 0)
        execute(database, schema);
    bool is_ours = ask_number(database, "PRAGMA application_id") == APPLICATION_ID &&
                   ask_number(database, "PRAGMA user_version") == SCHEMA_VERSION;
    if (!is_ours && !database->failed)
        database->failed = !REFUSE(failure, "%s: is not a telemetry database of this release", path);
    if (ends_within_a_page(database))
        database->failed = !REFUSE(failure, "%s: the database is cut short", path);
    return !database->failed;
}

bool database_close(Database *database) {
    bool well = execute(database, "COMMIT");
    sqlite3_close(database->handle);
    return well;
}

sortie_vec3 database_get_position(sqlite3_stmt *row, int first_column) {
    double parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] =
            fmin(fmax(sqlite3_column_double(row, first_column + axis), -SORTIE_MAX_COORDINATE), SORTIE_MAX_COORDINATE);
    return (sortie_vec3){parts[0], parts[1], parts[2]};
}

typedef struct Import {
    Database *database;
    sortie_recording *recording;
    sqlite3_int64 run;
    sqlite3_stmt *insert;
    TelemetryCounts *counts;
} Import;

// The first four columns of either table.
static void bind_who(const Import *import, double time, sortie_actor actor) {
    sqlite3_bind_int64(import->insert, 1, import->run);
    sqlite3_bind_double(import->insert, 2, time);
    sqlite3_bind_int64(import->insert, 3, (sqlite3_int64)actor.id);
    sqlite3_bind_text(import->insert, 4, recording_name_actor(import->recording, actor), -1, free);
}

static void bind_position(sqlite3_stmt *statement, int first, sortie_vec3 position) {
    sqlite3_bind_double(statement, first, position.x);
    sqlite3_bind_double(statement, first + 1, position.y);
    sqlite3_bind_double(statement, first + 2, position.z);
}

static void add_footprint(void *user, double time, const sortie_figure *figure) {
    const Import *import = user;
    if (figure->detail != SORTIE_DETAIL_FULL)
        return;
    bind_who(import, time, (sortie_actor){figure->actor});
    sqlite3_bind_text(import->insert, 5, figure->is_player ? "player" : sortie_activity_get_name(figure->activity), -1,
                      SQLITE_STATIC);
    bind_position(import->insert, 6, figure->position);
    database_step(import->database, import->insert);
    import->counts->footprints++;
}

static void add_requests(const Import *import, const sortie_frame *frame) {
    sqlite3_stmt *insert = import->insert;
    for (uint32_t index = 0; index < frame->request_count; index++) {
        const sortie_request *request = &frame->requests[index];
        if (request->kind != SORTIE_REQUEST_PATH)
            continue;
        bind_who(import, frame->time, request->actor);
        sqlite3_bind_int64(insert, 5, (sqlite3_int64)request->terrain.id);
        sqlite3_bind_text(insert, 6, sortie_outcome_get_name(request->outcome), -1, SQLITE_STATIC);
        sqlite3_bind_text(insert, 7, sortie_reason_get_name(request->reason), -1, SQLITE_STATIC);
        bind_position(insert, 8, request->from);
        bind_position(insert, 11, request->to);
        sqlite3_bind_int64(insert, 14, request->nodes);
        sqlite3_bind_double(insert, 15, frame->timed ? request->seconds : NAN); // which is stored as null
        database_step(import->database, insert);
        import->counts->requests++;
    }
}

void database_add_run(Database *database, sortie_recording *recording, const char *name, TelemetryCounts *counts) {
    sortie_recording_info info = recording_get_info(recording);
    sqlite3_stmt *run = database_prepare(database, "INSERT INTO runs (name, seconds) VALUES (?, ?)");
    sqlite3_bind_text(run, 1, text_copy_as_utf8(name), -1, free);
    sqlite3_bind_double(run, 2, info.end - info.start);
    database_step(database, run);
    sqlite3_finalize(run);
    Import import = {database, recording, sqlite3_last_insert_rowid(database->handle), NULL, counts};

    import.insert = database_prepare(database, "INSERT INTO footprints VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    sortie_recording_visit_figures(recording, add_footprint, &import, NULL);
    sqlite3_finalize(import.insert);

    import.insert =
        database_prepare(database, "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (uint32_t number = 0; number < info.frame_count; number++)
        add_requests(&import, recording_get_frame(recording, number, &(sortie_frame){0}));
    sqlite3_finalize(import.insert);
}
