#include "tools/routes/verdict.h"

#include "tools/picture.h"
#include "tools/text.h"
#include "tools/vectors.h"

#include <stdlib.h>
#include <string.h>

static const double picture_margin = 6; // metres
static const double rounding_slack = 1e-9;

double course_length(const Course *course) {
    double length = 0;
    for (size_t index = 1; index < course->points.count; index++)
        length += distance_between(course->points.items[index - 1].position, course->points.items[index].position);
    return length;
}

static double distance_to_course(sortie_vec3 point, const Course *course) {
    const CoursePoint *points = course->points.items;
    double least = distance_between(point, points[0].position);
    for (size_t index = 1; index < course->points.count; index++) {
        sortie_vec3 from = points[index - 1].position, to = points[index].position, along = vector_between(from, to);
        double share = vector_dot(vector_between(from, point), along) / vector_dot(along, along);
        least = fmin(least, distance_between(point, point_between(from, to, fmin(fmax(share, 0), 1))));
    }
    return least;
}

static void note_shift(Verdict *verdict, double shift, sortie_vec3 where) {
    if (shift > verdict->shift) {
        verdict->shift = shift;
        verdict->where = where;
    }
}

// With as many points as before, each is held to its counterpart, which catches a corner that slides along the line.
// Else the lines are compared, so that a needless point on a straight is no change.
static void measure_shift(Verdict *verdict, const Course *one, const Course *other) {
    size_t count = one->points.count, other_count = other->points.count;
    for (size_t index = 0; other_count > 0 && index < count; index++) {
        sortie_vec3 point = one->points.items[index].position;
        if (count == other_count || index == 0 || index == count - 1)
            note_shift(
                verdict,
                distance_between(point, other->points.items[index == count - 1 ? other_count - 1 : index].position),
                point);
        else
            note_shift(verdict, distance_to_course(point, other), point);
    }
}

// The kind of the next link from `*index` on, or null.
static const char *take_link(const Course *course, size_t *index) {
    const char *link = NULL;
    while (!link && *index < course->points.count)
        link = course->points.items[(*index)++].link;
    return link;
}

static char *describe_links(const Course *before, const Course *after) {
    for (size_t old_index = 0, new_index = 0;;) {
        const char *old_link = take_link(before, &old_index), *new_link = take_link(after, &new_index);
        if (!old_link && !new_link)
            return NULL;
        if (!old_link || !new_link || strcmp(old_link, new_link) != 0)
            return text_format("takes %s in place of %s", new_link ? new_link : "no link",
                               old_link ? old_link : "no link");
    }
}

static char *describe(const Verdict *verdict, double tolerance) {
    const Course *before = &verdict->before->course, *after = &verdict->after->course;
    if (strcmp(before->outcome, after->outcome) != 0 || !before->points.count != !after->points.count)
        return text_format("was %s, is %s", before->outcome, after->outcome);
    char *links = describe_links(before, after);
    if (verdict->shift <= tolerance + rounding_slack)
        return links;
    char *change = text_format("moved %.3f m near %.2f,%.2f,%.2f; was %.2f m long, is %.2f%s%s", verdict->shift,
                               verdict->where.x, verdict->where.y, verdict->where.z, course_length(before),
                               course_length(after), links ? "; " : "", links ? links : "");
    free(links);
    return change;
}

Verdict verdict_make(const Survey *survey, const KeptRoute *before, const KeptRoute *after, double tolerance) {
    Verdict verdict = {survey, before, after, .name = kept_route_name(before)};
    measure_shift(&verdict, &before->course, &after->course);
    measure_shift(&verdict, &after->course, &before->course);
    verdict.change = describe(&verdict, tolerance);
    return verdict;
}

size_t verdicts_count_changes(const Verdicts *verdicts) {
    size_t count = 0;
    for (size_t index = 0; index < verdicts->count; index++)
        count += verdicts->items[index].change != NULL;
    return count;
}

void verdicts_release(Verdicts *verdicts) {
    for (size_t index = 0; index < verdicts->count; index++) {
        free(verdicts->items[index].name);
        free(verdicts->items[index].change);
        free(verdicts->items[index].picture);
    }
    free(verdicts->items);
    *verdicts = (Verdicts){0};
}

char *survey_title(const Survey *survey) {
    return text_format("%s (radius %g, height %g)", survey->map_name, survey->body.radius, survey->body.height);
}

static void add_course(Tracks *tracks, const char *name, TrackKind kind, const Course *course) {
    for (size_t index = 0; index < course->points.count; index++)
        tracks_add_point(tracks, name, kind, course->points.items[index].position);
}

bool verdict_draw(Verdict *verdict, const sortie_map *map, const char *folder, size_t number, Failure *failure) {
    Tracks tracks = {0};
    add_course(&tracks, "before", TRACK_BEFORE, &verdict->before->course);
    add_course(&tracks, "after", TRACK_AFTER, &verdict->after->course);
    tracks_add_point(&tracks, "start", TRACK_PLAYER, verdict->after->from.position);
    tracks_add_point(&tracks, "goal", TRACK_PLAYER, verdict->after->to.position);
    PictureSettings settings = picture_default_settings();
    char *title = text_format("%s: %s", verdict->name, verdict->change);
    settings.title = title;
    settings.tracks = &tracks;
    settings.region = tracks_get_region(&tracks, picture_margin);
    verdict->picture = text_format("%s/route-%zu.png", folder, number);
    bool drawn = picture_write(map, &settings, verdict->picture, NULL, failure);
    tracks_release(&tracks);
    free(title);
    return drawn;
}
