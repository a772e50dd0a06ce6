// A search fails at its goal and a detour shows along its length, but the fault lies somewhere else. So the way is
// found again on the lenient map and followed in short strides: the culprit is at the stride that the real map makes
// dearest.
#include "tools/telemetry/trouble.h"

#include "tools/text.h"
#include "tools/vectors.h"

#include <sortie/bake.h>
#include <sortie/label.h>

#include <stdlib.h>
#include <string.h>

static const double stride = 0.5;      // metres
static const double least_excess = 4;  // metres that a stride must cost too much, to be blamed
static const float snapping_reach = 1; // beyond the body's radius

typedef LIST(sortie_volume) VolumeList;
typedef LIST(sortie_vec3) Line;

static void list_obstacle(void *user, sortie_volume volume, const sortie_volume_settings *settings) {
    if (settings->effect == SORTIE_EFFECT_BLOCK && settings->enabled)
        LIST_APPEND(*(VolumeList *)user, volume);
}

static void copy_link(void *lenient, sortie_link link, const sortie_link_settings *settings) {
    sortie_link_add(lenient, settings, &link, NULL);
}

static sortie_map_info info_of(const sortie_map *map) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    return info;
}

static sortie_status bake_lenient(Sleuth *sleuth, sortie_geometry *geometry, sortie_error *error) {
    sortie_map_info info = info_of(sleuth->map);
    sortie_bake_settings settings;
    sortie_bake_settings_init(&settings);
    settings.body = info.body;
    settings.body.radius = 0;
    settings.cell = info.cell;
    settings.cell_height = info.cell_height;
    settings.as_is = info.as_is;
    VolumeList obstacles = {0};
    sortie_geometry_visit_volumes(geometry, list_obstacle, &obstacles, NULL);
    for (size_t index = 0; index < obstacles.count; index++)
        sortie_volume_set_enabled(geometry, obstacles.items[index], false, NULL);
    sortie_status status = sortie_map_bake(geometry, &settings, &sleuth->lenient, error);
    for (size_t index = 0; index < obstacles.count; index++)
        sortie_volume_set_enabled(geometry, obstacles.items[index], true, NULL);
    free(obstacles.items);
    if (status != SORTIE_OK)
        return status;
    sortie_map_visit_links(sleuth->map, copy_link, sleuth->lenient, NULL);
    return sortie_search_create(sleuth->lenient, &sleuth->lenient_search, error);
}

bool sleuth_open(Sleuth *sleuth, sortie_map *map, Failure *failure) {
    *sleuth = (Sleuth){.map = map};
    sortie_filter_settings costs;
    sortie_filter_settings_init(&costs);
    sortie_error error;
    return succeeded(sortie_filter_settings_take_labels(&costs, map, &error), &error, failure) &&
           succeeded(sortie_filter_create(map, &costs, &sleuth->filter, &error), &error, failure) &&
           succeeded(sortie_search_create(map, &sleuth->search, &error), &error, failure) &&
           (!info_of(map).has_shapes ||
            succeeded(bake_lenient(sleuth, sortie_map_get_geometry(map), &error), &error, failure));
}

void sleuth_close(Sleuth *sleuth) {
    sortie_search_destroy(sleuth->search);
    sortie_search_destroy(sleuth->lenient_search);
    sortie_filter_destroy(sleuth->filter);
    sortie_map_destroy(sleuth->lenient);
}

// Adds its points to `line`, unless that is null.
static sortie_path find(sortie_search *search, const sortie_filter *filter, sortie_vec3 from, sortie_vec3 to,
                        Line *line) {
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = from;
    request.to.position = to;
    request.filter = filter;
    request.nearest = request.follow_ground = line != NULL;
    sortie_path path;
    sortie_path_init(&path);
    path.outcome = SORTIE_OFF_MESH;
    sortie_path_find(search, &request, &path, NULL);
    sortie_path_point *points = memory_allocate(path.point_count, sizeof *points);
    sortie_path_get_points(search, points, path.point_count, NULL);
    for (uint32_t index = 0; line && index < path.point_count; index++)
        LIST_APPEND(*line, points[index].location.position);
    free(points);
    return path;
}

// As near to `to` as the search can get.
static sortie_vec3 approach(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to) {
    Line line = {0};
    find(sleuth->search, sleuth->filter, from, to, &line);
    sortie_vec3 end = line.count ? line.items[line.count - 1] : from;
    free(line.items);
    return end;
}

// Empty unless the lenient map has a way.
static Line find_strides(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to) {
    Line corners = {0}, strides = {0};
    bool found = sleuth->lenient && find(sleuth->lenient_search, NULL, from, to, &corners).outcome == SORTIE_COMPLETE;
    for (size_t index = 1; found && index < corners.count; index++) {
        int count = 1 + (int)(distance_between(corners.items[index - 1], corners.items[index]) / stride);
        for (int step = index > 1; step <= count; step++)
            LIST_APPEND(strides, point_between(corners.items[index - 1], corners.items[index], (double)step / count));
    }
    free(corners.items);
    return strides;
}

typedef struct Hitch {
    size_t first, last; // strides
    double excess;
} Hitch;

static Hitch find_hitch(const Sleuth *sleuth, const Line *strides) {
    sortie_reach reach = {info_of(sleuth->map).body.radius + snapping_reach, snapping_reach, snapping_reach};
    Hitch worst = {0};
    sortie_location behind = {0};
    for (size_t index = 0, last = 0; index < strides->count && isfinite(worst.excess); index++) {
        sortie_location here;
        if (sortie_map_snap(sleuth->map, strides->items[index], &reach, &here, NULL) != SORTIE_OK || !here.polygon.id)
            continue;
        if (behind.polygon.id) {
            sortie_path path = find(sleuth->search, sleuth->filter, behind.position, here.position, NULL);
            double excess = path.outcome == SORTIE_COMPLETE
                                ? path.cost - distance_between(behind.position, here.position)
                                : INFINITY;
            worst = excess > worst.excess ? (Hitch){last, index, excess} : worst;
        }
        behind = here;
        last = index;
    }
    return worst;
}

static Trouble blame_obstacle(const Sleuth *sleuth, sortie_vec3 position, sortie_volume obstacle) {
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    sortie_volume_get(sortie_map_get_geometry(sleuth->map), obstacle, &settings, NULL);
    return (Trouble){position, 0, "obstacle", text_format("the obstacle \"%s\" is in the way", settings.name)};
}

// The area there that is forbidden or costs most, if any is worse than plain ground.
static const sortie_label *find_dear_area(const Sleuth *sleuth, sortie_vec3 position) {
    sortie_ground ground;
    sortie_ground_init(&ground);
    sortie_map_get_ground(sleuth->map, (sortie_location){.position = position}, &ground, NULL);
    const sortie_label *dearest = NULL;
    double most = 1;
    for (uint32_t area = 0; area < SORTIE_AREA_COUNT; area++) {
        const sortie_label *label = sortie_label_get(sortie_map_get_geometry(sleuth->map), SORTIE_LABEL_AREA, area);
        double price = !label || !(ground.areas >> area & 1) ? 0
                       : label->forbidden                    ? INFINITY
                                                             : label->cost + label->entry_cost;
        dearest = price > most ? label : dearest;
        most = fmax(most, price);
    }
    return dearest;
}

// The cause is null if nothing is wrong with the spot.
static Trouble blame_spot(const Sleuth *sleuth, sortie_vec3 position) {
    sortie_spot spot;
    sortie_spot_init(&spot);
    sortie_map_explain(sleuth->map, position, &spot, NULL);
    const sortie_label *area = find_dear_area(sleuth, position);
    if (spot.reason == SORTIE_SPOT_BLOCKED)
        return blame_obstacle(sleuth, position, spot.obstacle);
    if (area)
        return (Trouble){position, 0, "area",
                         text_format("the area \"%s\" is %s", area->name, area->forbidden ? "forbidden" : "costly")};
    if (spot.reason == SORTIE_SPOT_NEAR_EDGE)
        return (Trouble){position, 0, "too_narrow",
                         text_format("the way is too narrow for a radius of %g", info_of(sleuth->map).body.radius)};
    return (Trouble){.position = position};
}

// Looks from the middle of the hitch outward.
static Trouble blame_way(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to) {
    Line strides = find_strides(sleuth, from, to);
    Hitch hitch = find_hitch(sleuth, &strides);
    Trouble trouble = {0};
    for (size_t turn = 0;
         strides.count > 0 && hitch.excess >= least_excess && !trouble.cause && turn <= hitch.last - hitch.first;
         turn++) {
        size_t middle = (hitch.first + hitch.last + 1) / 2;
        trouble = blame_spot(sleuth, strides.items[turn % 2 ? middle - (turn + 1) / 2 : middle + turn / 2]);
    }
    free(strides.items);
    return trouble;
}

Trouble sleuth_blame_failure(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to) {
    sortie_outcome outcome = find(sleuth->search, sleuth->filter, from, to, NULL).outcome;
    if (outcome == SORTIE_COMPLETE) {
        Trouble at_goal = blame_spot(sleuth, to);
        if (at_goal.cause && strcmp(at_goal.cause, "obstacle") == 0)
            return at_goal;
        free(at_goal.hint);
        return (Trouble){to, 0, "not_on_this_map",
                         memory_copy_text("this map has a way; the run had other obstacles or bodies")};
    }
    if (outcome == SORTIE_OFF_MESH) {
        sortie_vec3 end = find(sleuth->search, NULL, from, from, NULL).outcome == SORTIE_OFF_MESH ? from : to;
        return (Trouble){end, 0, "off_mesh", memory_copy_text("there is no ground here; see `sortie why`")};
    }
    Trouble trouble = blame_way(sleuth, from, to);
    if (trouble.cause)
        return trouble;
    sortie_vec3 beyond = approach(sleuth, to, approach(sleuth, from, to)), rim = approach(sleuth, from, beyond);
    return (Trouble){point_between(rim, beyond, 0.5), 0, "no_link",
                     text_format("no link leads from %.1f,%.1f,%.1f to %.1f,%.1f,%.1f", rim.x, rim.y, rim.z, beyond.x,
                                 beyond.y, beyond.z)};
}

// Where even the lenient map goes the long way, the level's shape is the cause, and not what lies along that way.
Trouble sleuth_blame_detour(const Sleuth *sleuth, sortie_vec3 from, sortie_vec3 to) {
    double saving = sleuth->lenient ? find(sleuth->search, sleuth->filter, from, to, NULL).length -
                                          find(sleuth->lenient_search, NULL, from, to, NULL).length
                                    : 0;
    Trouble trouble = saving >= least_excess ? blame_way(sleuth, from, to) : (Trouble){0};
    if (trouble.cause)
        return trouble;
    sortie_walk walk;
    sortie_walk_init(&walk);
    sortie_walk_ray(sleuth->search, sleuth->filter, (sortie_location){.position = from}, to, &walk, NULL);
    return (Trouble){.position = walk.outcome == SORTIE_BLOCKED ? walk.end.position : point_between(from, to, 0.5)};
}
