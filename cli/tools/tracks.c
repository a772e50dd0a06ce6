#include "tools/picture.h"

#include "tools/text.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void tracks_add_point(Tracks *tracks, const char *name, TrackKind kind, sortie_vec3 point) {
    // From the end, since points of one track often come together.
    size_t after = tracks->count;
    while (after && (tracks->items[after - 1].kind != kind || strcmp(tracks->items[after - 1].name, name) != 0))
        after--;
    if (!after) {
        LIST_APPEND(*tracks, (Track){.name = memory_copy_text(name), .kind = kind});
        after = tracks->count;
    }
    LIST_APPEND(tracks->items[after - 1].points, point);
}

static bool add_record(json_t *record, Tracks *tracks, Failure *failure) {
    if (!json_is_object(record))
        return REFUSE(failure, "a line of a trace must be a JSON object");
    json_t *position = json_object_get(record, "position");
    if (!position)
        return true; // an event
    const char *name = json_string_value(json_object_get(record, "name"));
    if (!name)
        return REFUSE(failure, "\"name\" is missing or not a string");
    sortie_vec3 point;
    if (json_unpack(position, "[FFF!]", &point.x, &point.y, &point.z) != 0 ||
        fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z))) > SORTIE_MAX_COORDINATE)
        return REFUSE(failure, "\"position\" must be [x, y, z], within %.0f m of the origin", SORTIE_MAX_COORDINATE);
    tracks_add_point(tracks, name, strcmp(name, "player") == 0 ? TRACK_PLAYER : TRACK_NPC, point);
    return true;
}

static bool add_line(const char *line, Tracks *tracks, Failure *failure) {
    if (!line[strspn(line, " \t")])
        return true;
    json_error_t error;
    json_t *record = json_loads(line, 0, &error);
    bool added = record ? add_record(record, tracks, failure) : REFUSE(failure, "%s", error.text);
    json_decref(record);
    return added;
}

bool tracks_read(const char *path, Tracks *tracks, Failure *failure) {
    FileBytes text;
    if (!text_read(path, &text, failure))
        return false;
    size_t number = 0, count_before = tracks->count;
    bool sound = true;
    for (char *cursor = text.data, *line; sound && (line = text_take_line(&cursor)); number++)
        sound = add_line(line, tracks, failure);
    free(text.data);
    if (!sound)
        return REFUSE_WITHIN(failure, "%s: line %zu", path, number);
    return tracks->count > count_before || REFUSE(failure, "%s: no line has a \"position\"", path);
}

void tracks_release(Tracks *tracks) {
    for (size_t index = 0; index < tracks->count; index++) {
        free(tracks->items[index].name);
        free(tracks->items[index].points.items);
    }
    free(tracks->items);
    *tracks = (Tracks){0};
}

sortie_bounds tracks_get_region(const Tracks *tracks, double margin) {
    sortie_bounds region = {{INFINITY, -INFINITY, INFINITY}, {-INFINITY, INFINITY, -INFINITY}};
    for (size_t index = 0; index < tracks->count; index++) {
        const Track *track = &tracks->items[index];
        for (size_t step = 0; step < track->points.count; step++) {
            sortie_vec3 point = track->points.items[step];
            region.min.x = fmin(region.min.x, point.x - margin);
            region.min.z = fmin(region.min.z, point.z - margin);
            region.max.x = fmax(region.max.x, point.x + margin);
            region.max.z = fmax(region.max.z, point.z + margin);
        }
    }
    return region;
}
