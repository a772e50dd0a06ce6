// What removing, moving, switching and posing mean for each sort of named thing.
#include "sandbox/edit.h"

#include "sandbox/support.h"

#include <sortie/label.h>
#include <sortie/links.h>
#include <sortie/volume.h>
#include <sortie/waypoints.h>

#include <stdlib.h>
#include <string.h>

typedef struct Editor {
    const ScenarioEdit *edit;
    EditProgress progress;
    sortie_geometry *geometry;
    sortie_map *map;
    sortie_error *error;
    uint64_t link_user;
    // The things of one sort, gathered first, as none may change during a visit.
    uint64_t *ids;
    uint32_t id_count, found;
    bool out_of_memory;
} Editor;

typedef sortie_status EditOne(const Editor *editor, uint64_t id);

static void gather(Editor *editor, uint64_t id) {
    uint64_t *ids = realloc(editor->ids, (editor->id_count + 1) * sizeof *ids);
    editor->out_of_memory |= !ids;
    if (ids) {
        editor->ids = ids;
        ids[editor->id_count++] = id;
    }
}

static sortie_status edit_gathered(Editor *editor, EditOne *edit_one) {
    if (editor->out_of_memory)
        return SANDBOX_NO_MEMORY(editor->error);
    for (uint32_t i = 0; i < editor->id_count; i++)
        SANDBOX_TRY(edit_one(editor, editor->ids[i]));
    editor->found += editor->id_count;
    editor->id_count = 0;
    return SORTIE_OK;
}

// Of what remains of a move.
static double share_now(const Editor *editor) {
    return 1.0 / (editor->progress.total - editor->progress.done);
}

static sortie_vec3 shift_now(const Editor *editor, sortie_vec3 position) {
    const EditMove *move = &editor->edit->move;
    return move->has_to ? scaled(offset_between(position, move->to), share_now(editor))
                        : scaled(move->by, 1.0 / editor->progress.total);
}

// A volume with poses is moved as its present pose would be, and takes the others along.
static sortie_status move_volume(const Editor *editor, sortie_volume volume, sortie_volume_settings *settings) {
    const EditMove *move = &editor->edit->move;
    sortie_pose poses[SORTIE_VOLUME_MAX_POSES];
    sortie_pose now = settings->pose_count > 0 ? settings->poses[settings->current_pose] : settings->pose;
    sortie_vec3 shift = shift_now(editor, now.position);
    double turn = move->has_turn ? (move->turn - now.turn) * share_now(editor) : 0;
    if (settings->pose_count == 0) {
        if (settings->park_after > 0)
            SANDBOX_TRY(sortie_volume_set_parked(editor->geometry, volume, false, editor->error));
        sortie_pose next = {advanced(now.position, shift, 1), now.turn + turn};
        return sortie_volume_move(editor->geometry, volume, next, editor->error);
    }
    for (uint32_t i = 0; i < settings->pose_count; i++)
        poses[i] = (sortie_pose){advanced(settings->poses[i].position, shift, 1), settings->poses[i].turn + turn};
    settings->poses = poses;
    return sortie_volume_replace(editor->geometry, volume, settings, editor->error);
}

static sortie_status edit_volume(const Editor *editor, uint64_t id) {
    const ScenarioEdit *edit = editor->edit;
    sortie_volume volume = {id};
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    SANDBOX_TRY(sortie_volume_get(editor->geometry, volume, &settings, editor->error));
    if (edit->kind == EDIT_MOVE)
        return move_volume(editor, volume, &settings);
    if (edit->kind == EDIT_SWITCH)
        return sortie_volume_set_enabled(editor->geometry, volume, edit->enabled, editor->error);
    if (edit->kind == EDIT_REMOVE)
        return sortie_volume_remove(editor->geometry, volume, editor->error);
    if (edit->pose >= settings.pose_count)
        return SANDBOX_FAIL(editor->error, SORTIE_ERROR_ARGUMENT, "there is no pose %u: it has %u, counted from 0",
                            edit->pose, settings.pose_count);
    return sortie_volume_select_pose(editor->geometry, volume, edit->pose, editor->error);
}

static void gather_volume(void *user, sortie_volume volume, const sortie_volume_settings *settings) {
    Editor *editor = user;
    if (strcmp(settings->name, editor->edit->name) == 0)
        gather(editor, volume.id);
}

// A shape cannot move, so a copy takes its place and its label.
static sortie_status edit_shape(const Editor *editor, uint64_t id) {
    sortie_label label = *sortie_label_get(editor->geometry, SORTIE_LABEL_SHAPE, id);
    if (editor->edit->kind == EDIT_MOVE) {
        sortie_vec3 shift = shift_now(editor, label.position);
        sortie_shape copy;
        SANDBOX_TRY(sortie_geometry_add_copy(editor->geometry, (sortie_shape){id}, shift, &copy, editor->error));
        label.number = copy.id;
        label.position = advanced(label.position, shift, 1);
        SANDBOX_TRY(sortie_label_set(editor->geometry, &label, editor->error));
    }
    SANDBOX_TRY(sortie_label_remove(editor->geometry, SORTIE_LABEL_SHAPE, id, editor->error));
    return sortie_geometry_remove(editor->geometry, (sortie_shape){id}, editor->error);
}

static sortie_status edit_shapes(Editor *editor) {
    for (const sortie_label *shape = NULL;
         (shape = sortie_label_get_next(editor->geometry, SORTIE_LABEL_SHAPE, shape));)
        if (strcmp(shape->name, editor->edit->name) == 0)
            gather(editor, shape->number);
    sortie_map_info info;
    sortie_map_info_init(&info);
    if (editor->id_count > 0 && sortie_map_get_info(editor->map, &info, NULL) == SORTIE_OK && !info.has_shapes)
        return SANDBOX_FAIL(editor->error, SORTIE_ERROR_STATE, "the map was saved without its geometry");
    return edit_gathered(editor, edit_shape);
}

static sortie_status edit_link(const Editor *editor, uint64_t id) {
    sortie_link link = {id};
    if (editor->edit->kind == EDIT_SWITCH)
        return sortie_link_set_enabled(editor->map, link, editor->edit->enabled, editor->error);
    sortie_link_settings settings;
    sortie_link_settings_init(&settings);
    SANDBOX_TRY(sortie_link_get(editor->map, link, &settings, editor->error));
    sortie_vec3 via[SORTIE_LINK_MAX_VIA]; // the link's own go with it
    for (uint32_t i = 0; i < settings.via_count; i++)
        via[i] = settings.via[i];
    SANDBOX_TRY(sortie_link_remove(editor->map, link, editor->error));
    if (editor->edit->kind == EDIT_REMOVE)
        return SORTIE_OK;
    sortie_vec3 shift = shift_now(editor, settings.from);
    settings.from = advanced(settings.from, shift, 1);
    settings.to = advanced(settings.to, shift, 1);
    for (uint32_t i = 0; i < settings.via_count; i++)
        via[i] = advanced(via[i], shift, 1);
    settings.via = via;
    return sortie_link_add(editor->map, &settings, &link, editor->error);
}

static void gather_link(void *user, sortie_link link, const sortie_link_settings *settings) {
    Editor *editor = user;
    if (settings->user == editor->link_user && settings->origin == SORTIE_LINK_PLACED)
        gather(editor, link.id);
}

typedef struct LadderSearch {
    uint64_t id;
    sortie_ladder_settings settings;
} LadderSearch;

static void note_if_sought(void *user, const sortie_ladder_view *view) {
    LadderSearch *search = user;
    if (view->ladder.id == search->id)
        search->settings = *view->settings;
}

static sortie_status edit_ladder(const Editor *editor, uint64_t id) {
    LadderSearch search = {.id = id};
    SANDBOX_TRY(sortie_map_visit_ladders(editor->map, note_if_sought, &search, editor->error));
    SANDBOX_TRY(sortie_ladder_remove(editor->map, (sortie_ladder){id}, editor->error));
    if (editor->edit->kind == EDIT_REMOVE)
        return SORTIE_OK;
    sortie_vec3 shift = shift_now(editor, search.settings.bottom);
    search.settings.bottom = advanced(search.settings.bottom, shift, 1);
    search.settings.top = advanced(search.settings.top, shift, 1);
    return sortie_ladder_add(editor->map, &search.settings, &(sortie_ladder){0}, editor->error);
}

static void gather_ladder(void *user, const sortie_ladder_view *view) {
    Editor *editor = user;
    if (view->settings->user == editor->link_user && editor->edit->kind != EDIT_SWITCH)
        gather(editor, view->ladder.id);
}

static sortie_status edit_waypoint(const Editor *editor, uint64_t id) {
    sortie_graph *roads = sortie_map_get_roads(editor->map);
    sortie_waypoint waypoint = {id};
    if (editor->edit->kind == EDIT_REMOVE)
        return sortie_waypoint_remove(roads, waypoint, editor->error);
    sortie_waypoint_settings settings;
    sortie_waypoint_settings_init(&settings);
    SANDBOX_TRY(sortie_waypoint_get(roads, waypoint, &settings, editor->error));
    if (editor->edit->kind == EDIT_SWITCH)
        settings.enabled = editor->edit->enabled;
    else
        settings.position = advanced(settings.position, shift_now(editor, settings.position), 1);
    return sortie_waypoint_set(roads, waypoint, &settings, editor->error);
}

static sortie_status edit_road(const Editor *editor, uint64_t id) {
    sortie_graph *roads = sortie_map_get_roads(editor->map);
    sortie_road road = {id};
    if (editor->edit->kind == EDIT_REMOVE)
        return sortie_road_remove(roads, road, editor->error);
    sortie_road_settings settings;
    sortie_road_settings_init(&settings);
    SANDBOX_TRY(sortie_road_get(roads, road, &settings, editor->error));
    settings.enabled = editor->edit->enabled;
    return sortie_road_set(roads, road, &settings, editor->error);
}

// A road moves only with its waypoints, which others may share.
static void gather_road(void *user, sortie_road road, const sortie_road_settings *settings) {
    Editor *editor = user;
    if (settings->user == editor->link_user && editor->edit->kind != EDIT_MOVE)
        gather(editor, road.id);
}

static sortie_status edit_map(Editor *editor) {
    const sortie_label *label = sortie_label_find(editor->geometry, SORTIE_LABEL_LINK, editor->edit->name);
    if (label) {
        editor->link_user = label->number;
        SANDBOX_TRY(sortie_map_visit_links(editor->map, gather_link, editor, editor->error));
        SANDBOX_TRY(edit_gathered(editor, edit_link));
        SANDBOX_TRY(sortie_map_visit_ladders(editor->map, gather_ladder, editor, editor->error));
        SANDBOX_TRY(edit_gathered(editor, edit_ladder));
    }
    const sortie_graph *roads = sortie_map_get_roads(editor->map);
    if (label && roads) {
        SANDBOX_TRY(sortie_graph_visit_roads(roads, gather_road, editor, editor->error));
        SANDBOX_TRY(edit_gathered(editor, edit_road));
    }
    sortie_waypoint waypoint = roads ? sortie_waypoint_find(roads, editor->edit->name) : (sortie_waypoint){0};
    if (waypoint.id)
        gather(editor, waypoint.id);
    return edit_gathered(editor, edit_waypoint);
}

// Its volume has its name, and must not be changed without its shape.
static sortie_status remove_structures(Editor *editor) {
    for (;; editor->found++) {
        sortie_structure structure;
        SANDBOX_TRY(sortie_structure_find(editor->geometry, editor->edit->name, &structure, editor->error));
        if (!structure.id)
            return SORTIE_OK;
        if (editor->edit->kind != EDIT_REMOVE)
            return SANDBOX_FAIL(editor->error, SORTIE_ERROR_ARGUMENT, "a structure can only be added and removed");
        SANDBOX_TRY(sortie_structure_remove(editor->geometry, structure, editor->error));
    }
}

static sortie_status edit_all(Editor *editor, sortie_map *const *maps, uint32_t map_count) {
    SANDBOX_TRY(remove_structures(editor));
    SANDBOX_TRY(sortie_geometry_visit_volumes(editor->geometry, gather_volume, editor, editor->error));
    SANDBOX_TRY(edit_gathered(editor, edit_volume));
    if (editor->edit->kind == EDIT_POSE)
        return SORTIE_OK;
    if (editor->edit->kind != EDIT_SWITCH)
        SANDBOX_TRY(edit_shapes(editor));
    for (uint32_t i = 0; i < map_count; i++) {
        editor->map = maps[i];
        SANDBOX_TRY(edit_map(editor));
    }
    return SORTIE_OK;
}

sortie_status edit_things(const ScenarioEdit *edit, EditProgress progress, sortie_map *const *maps, uint32_t map_count,
                          uint32_t *found, sortie_error *error) {
    Editor editor = {edit, progress, sortie_map_get_geometry(maps[0]), maps[0], .error = error};
    sortie_status status = edit_all(&editor, maps, map_count);
    free(editor.ids);
    *found = editor.found;
    return status;
}
