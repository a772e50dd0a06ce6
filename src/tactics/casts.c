#include "tactics/casts.h"

#include "base/hash.h"
#include "collision/cast.h"
#include "collision/geometry.h"

enum { MOST_AGE = 4 };                              // steps
enum { LEAST_MEMORY = 256, MOST_MEMORY = 1 << 20 }; // lines

void sortie_caster_init(sortie_caster *caster) {
    *caster = (sortie_caster){.size = sizeof *caster};
}

static sortie_request describe_ray(const Casts *casts, sortie_cast cast, sortie_outcome outcome) {
    return (sortie_request){.kind = SORTIE_REQUEST_RAY,
                            .outcome = outcome,
                            .actor = {casts->monitor->actor},
                            .from = cast.from,
                            .to = cast.to};
}

static uint64_t name_line(uint64_t name, Vec3 from, Vec3 to) {
    return hash_point(hash_point(name, from), to);
}

// Volumes move and switch without an edit, so only what shapes do is remembered.
static bool is_blocked(Casts *casts, Vec3 from, Vec3 to) {
    if (!casts->remembers)
        return srt_ray_is_blocked(casts->geometry, from, to, SHAPES_VISIBLE);
    uint64_t name = name_line(hash_mix(srt_geometry_count_edits(casts->geometry)), from, to) >> 1;
    uint64_t *kept = &casts->memory.items[name & (casts->memory.count - 1)];
    if (*kept >> 1 != name)
        *kept = name << 1 | srt_ray_meets_shape(casts->geometry, from, to, SHAPES_VISIBLE);
    return *kept & 1 || srt_ray_meets_volume(casts->geometry, from, to);
}

static CastAnswer cast_ourselves(Casts *casts, Vec3 from, Vec3 to) {
    casts->count++;
    double began = monitor_now(casts->monitor);
    bool blocked = casts->geometry && is_blocked(casts, from, to);
    if (casts->monitor)
        srt_monitor_finish(casts->monitor, began,
                           describe_ray(casts, (sortie_cast){from, to}, blocked ? SORTIE_BLOCKED : SORTIE_COMPLETE));
    return blocked ? CAST_BLOCKED : CAST_CLEAR;
}

// Each ray of the game's batch gets an equal share of its time.
static void note_batch(const Casts *casts, double began) {
    double share = (monitor_now(casts->monitor) - began) / casts->batch.count;
    for (uint32_t i = 0; i < casts->batch.count; i++) {
        sortie_request request = describe_ray(casts, casts->batch.items[i], SORTIE_PENDING);
        if (!casts->caster.deferred)
            request.outcome = casts->blocked.items[i] ? SORTIE_BLOCKED : SORTIE_COMPLETE;
        request.start = (float)(began + i * share - casts->monitor->step_began);
        request.seconds = (float)share;
        srt_monitor_add(casts->monitor, request);
    }
}

static bool add_question(Casts *casts, Question question) {
    uint32_t index = casts->questions.count;
    return ARRAY_RESERVE(casts->host, casts->questions, (size_t)index + 1) &&
           srt_table_set(casts->host, &casts->indices, question.key, index) &&
           ARRAY_PUSH(casts->host, casts->questions, question);
}

CastAnswer srt_cast_named(Casts *casts, uint64_t name, Vec3 from, Vec3 to) {
    if (!casts->caster.cast)
        return cast_ourselves(casts, from, to);
    uint32_t index = table_get(&casts->indices, name);
    if (index != TABLE_MISSING) {
        casts->questions.items[index].age = 0;
        return casts->questions.items[index].answer;
    }
    if (add_question(casts, (Question){.key = name, .cast = {from, to}, .answer = CAST_UNKNOWN}))
        casts->unsent++;
    else
        casts->short_of_memory = true;
    return CAST_UNKNOWN;
}

CastAnswer srt_cast_line(Casts *casts, Vec3 from, Vec3 to) {
    if (casts->caster.cast)
        return srt_cast_named(casts, name_line(0, from, to), from, to);
    return cast_ourselves(casts, from, to);
}

void srt_casts_start_remembering(Casts *casts, uint32_t lines) {
    if (casts->caster.cast || !casts->geometry || lines == 0)
        return;
    uint32_t room = LEAST_MEMORY;
    while (room < MIN(lines, (uint32_t)MOST_MEMORY))
        room *= 2;
    if (room > casts->memory.count) {
        if (!ARRAY_RESIZE(casts->host, casts->memory, room)) {
            casts->short_of_memory = true;
            return;
        }
        memset(casts->memory.items, 0, room * sizeof *casts->memory.items);
    }
    casts->remembers = true;
}

void srt_casts_stop_remembering(Casts *casts) {
    casts->remembers = false;
}

static bool send_batch(Casts *casts) {
    uint32_t count = casts->unsent;
    if (count == 0)
        return false;
    if (!ARRAY_RESIZE(casts->host, casts->batch, count) || !ARRAY_RESIZE(casts->host, casts->blocked, count)) {
        casts->short_of_memory = true;
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        casts->batch.items[i] = casts->questions.items[casts->questions.count - count + i].cast;
    memset(casts->blocked.items, 0, count);
    casts->unsent = 0;
    casts->count += count;
    double began = monitor_now(casts->monitor);
    casts->caster.cast(casts->caster.user, casts->batch.items, casts->blocked.items, count);
    if (casts->monitor)
        note_batch(casts, began);
    return true;
}

static void take_answers(Casts *casts) {
    uint32_t first = casts->questions.count - casts->unsent - casts->blocked.count;
    for (uint32_t i = 0; i < casts->blocked.count; i++)
        casts->questions.items[first + i].answer = casts->blocked.items[i] ? CAST_BLOCKED : CAST_CLEAR;
    casts->blocked.count = 0;
}

bool srt_casts_flush(Casts *casts) {
    if (casts->caster.deferred || !send_batch(casts))
        return false;
    take_answers(casts);
    return true;
}

void srt_casts_forget(Casts *casts) {
    casts->questions.count = casts->blocked.count = casts->unsent = 0;
    srt_table_clear(&casts->indices);
}

static void keep_question(Casts *casts, Question question, uint32_t index) {
    table_probe(&casts->indices, question.key)->value = index;
    casts->questions.items[index] = question;
}

void srt_casts_forget_near(Casts *casts, sortie_bounds bounds) {
    bounds.min.y = -INFINITY;
    bounds.max.y = INFINITY;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < casts->questions.count; i++) {
        Question question = casts->questions.items[i];
        sortie_bounds line = bounds_add(bounds_around(question.cast.from, 0), question.cast.to);
        if (question.answer != CAST_UNKNOWN && bounds_overlap(line, bounds))
            srt_table_remove(&casts->indices, question.key);
        else
            keep_question(casts, question, kept++);
    }
    casts->questions.count = kept;
}

void srt_casts_begin(Casts *casts, bool level_changed) {
    take_answers(casts);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < casts->questions.count; i++) {
        Question question = casts->questions.items[i];
        // Answers that have only just come are used all the same, or a level that keeps changing would starve them.
        bool outdated = question.age > (level_changed ? 0 : MOST_AGE);
        if (outdated && question.answer != CAST_UNKNOWN) {
            srt_table_remove(&casts->indices, question.key);
            continue;
        }
        question.age = MIN(question.age + 1, MOST_AGE + 1);
        keep_question(casts, question, kept++);
    }
    casts->questions.count = kept;
    casts->short_of_memory = false;
}

void srt_casts_end(Casts *casts) {
    if (casts->caster.deferred)
        send_batch(casts);
    else
        srt_casts_flush(casts);
}

void srt_casts_archive(Archive *archive, Casts *casts) {
    static const Field fields[] = {FIELD(Question, key), FIELD(Question, cast.from), FIELD(Question, cast.to),
                                   FIELD_IN(Question, answer, 0, CAST_UNKNOWN), FIELD(Question, age)};
    ARCHIVE_ARRAY(archive, casts->questions);
    for (uint32_t i = 0; i < casts->questions.count && !archive_failed(archive); i++) {
        Question *question = &casts->questions.items[i];
        srt_archive_fields(archive, question, FIELDS(fields));
        if (!archive->reader)
            continue;
        archive_require(archive, table_get(&casts->indices, question->key) == TABLE_MISSING);
        if (!srt_table_set(archive->host, &casts->indices, question->key, i))
            archive->short_of_memory = true;
    }
    srt_archive_u32(archive, &casts->unsent);
    ARCHIVE_ARRAY(archive, casts->blocked);
    for (uint32_t i = 0; i < casts->blocked.count; i++)
        srt_archive_u8(archive, &casts->blocked.items[i], UINT8_MAX);
    archive_require(archive, (uint64_t)casts->unsent + casts->blocked.count <= casts->questions.count);
}

void srt_casts_release(Casts *casts) {
    ARRAY_RELEASE(casts->host, casts->questions);
    ARRAY_RELEASE(casts->host, casts->batch);
    ARRAY_RELEASE(casts->host, casts->blocked);
    ARRAY_RELEASE(casts->host, casts->memory);
    srt_table_release(casts->host, &casts->indices);
}
