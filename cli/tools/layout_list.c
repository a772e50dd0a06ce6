#include "tools/layout_list.h"

#include "sandbox/support.h"
#include "tools/progress.h"
#include "tools/survey.h"

#include <sortie/world.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_EXITS = 1024, SHADES = 5 };
static const double survey_margin = 1.5; // times the range, so that the rooms beyond the exits show their width

LayoutList layout_list_default(void) {
    LayoutList list = {.range = 20, .room = SORTIE_NO_ROOM};
    sortie_layout_settings_init(&list.settings);
    return list;
}

LayoutName layout_name_of(const MapSource *source, sortie_volume volume) {
    LayoutName name = {""};
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    if (volume.id && sortie_volume_get(sortie_map_get_geometry(source->map), volume, &settings, NULL) == SORTIE_OK)
        memcpy(name.text, settings.name, sizeof name.text);
    return name;
}

static sortie_bounds bounds_of(const LayoutList *list) {
    double reach = list->at.given ? survey_margin * list->range : INFINITY;
    sortie_vec3 at = list->at.value;
    return (sortie_bounds){{at.x - reach, -INFINITY, at.z - reach}, {at.x + reach, INFINITY, at.z + reach}};
}

static void append_ground(void *user, uint32_t room, const sortie_vec3 *corners, uint32_t count) {
    LayoutList *list = user;
    Patch patch = {0};
    for (uint32_t index = 0; index < count; index++)
        LIST_APPEND(patch.corners, corners[index]);
    LIST_APPEND(list->grounds.items[room], patch);
}

static void copy_layout(const sortie_world *world, const sortie_layout *layout, LayoutList *list) {
    sortie_room room;
    sortie_passage passage;
    sortie_room_init(&room);
    sortie_passage_init(&passage);
    for (uint32_t number = 0; number < layout->room_count; number++) {
        sortie_layout_get_room(world, number, &room, NULL);
        LIST_APPEND(list->rooms, room);
        LIST_APPEND(list->grounds, (Plan){0});
    }
    for (uint32_t number = 0; number < layout->passage_count; number++) {
        sortie_layout_get_passage(world, number, &passage, NULL);
        LIST_APPEND(list->passages, passage);
    }
    sortie_layout_visit_ground(world, append_ground, list, NULL);
}

static bool find_exits(sortie_world *world, LayoutList *list, Failure *failure) {
    sortie_error error;
    sortie_vec3 at = list->at.value;
    if (!succeeded(sortie_layout_find_room(world, at, &list->room, &error), &error, failure))
        return false;
    if (list->room == SORTIE_NO_ROOM)
        return REFUSE(failure, "--at: %g,%g,%g lies in no room; `sortie why` tells why it has no ground", at.x, at.y,
                      at.z);
    sortie_passage exits[MOST_EXITS];
    sortie_passage_init(exits);
    uint32_t count;
    if (!succeeded(sortie_layout_get_exits(world, at, list->range, exits, sizeof *exits, MOST_EXITS, &count, &error),
                   &error, failure))
        return false;
    for (uint32_t index = 0; index < count; index++)
        LIST_APPEND(list->exits, exits[index]);
    return true;
}

static bool fill_from(sortie_world *world, sortie_terrain terrain, LayoutList *list, Failure *failure) {
    sortie_error error;
    sortie_layout layout;
    sortie_layout_init(&layout);
    sortie_bounds bounds = bounds_of(list);
    double start = clock_seconds();
    if (!succeeded(sortie_layout_survey(world, terrain, &bounds, &list->settings, &layout, &error), &error, failure))
        return false;
    list->seconds = clock_seconds() - start;
    copy_layout(world, &layout, list);
    return !list->at.given || find_exits(world, list, failure);
}

bool layout_list_fill(const MapSource *source, LayoutList *list, Failure *failure) {
    Survey survey;
    bool done = survey_open(source, "it has no roofs, doorways or windows", &survey, failure) &&
                fill_from(survey.world, survey.terrain, list, failure);
    sortie_world_destroy(survey.world);
    return done;
}

static const Colour open_shades[SHADES] = {
    {0.42, 0.55, 0.44}, {0.36, 0.50, 0.58}, {0.55, 0.62, 0.42}, {0.48, 0.47, 0.62}, {0.33, 0.56, 0.53}};
static const Colour roofed_shades[SHADES] = {
    {0.86, 0.66, 0.44}, {0.80, 0.52, 0.44}, {0.88, 0.78, 0.52}, {0.76, 0.58, 0.62}, {0.70, 0.56, 0.36}};

// The first that no earlier neighbour has.
static size_t choose_shade(const LayoutList *list, const size_t *shades, uint32_t room) {
    unsigned taken = 0;
    for (size_t index = 0; index < list->passages.count; index++) {
        const uint32_t *sides = list->passages.items[index].rooms;
        uint32_t other = sides[sides[0] == room];
        if ((sides[0] == room || sides[1] == room) && other < room)
            taken |= 1U << shades[other];
    }
    size_t shade = 0;
    while (shade + 1 < SHADES && taken >> shade & 1)
        shade++;
    return shade;
}

typedef LIST(Stain) Stains;

// Open ground comes first, so that a flat roof does not hide the rooms under it. The patches stay the list's.
static Stains stain_rooms(const LayoutList *list, double ceiling) {
    Stains stains = {0};
    LIST(size_t) shades = {0};
    for (size_t index = 0; index < 2 * (size_t)SHADES; index++)
        LIST_APPEND(stains, ((Stain){.colour = (index < SHADES ? open_shades : roofed_shades)[index % SHADES]}));
    stains.items[0].name = "open ground";
    stains.items[SHADES].name = "roofed room";
    for (uint32_t room = 0; room < list->rooms.count; room++) {
        size_t shade = choose_shade(list, shades.items, room);
        LIST_APPEND(shades, shade);
        const Plan *ground = &list->grounds.items[room];
        for (size_t index = 0; index < ground->count; index++)
            if (ground->items[index].corners.items[0].y <= ceiling)
                LIST_APPEND(stains.items[shade + (list->rooms.items[room].roofed ? SHADES : 0)].ground,
                            ground->items[index]);
    }
    free(shades.items);
    return stains;
}

bool layout_list_draw(const MapSource *source, const LayoutList *list, PictureSettings settings, const char *path,
                      Failure *failure) {
    enum { SET_EXIT = SORTIE_PASSAGE_PINCH + 1, SET_PLACE, SET_COUNT };
    MarkerSet sets[SET_COUNT] = {[SORTIE_PASSAGE_DOORWAY] = {"doorway", {1.00, 0.20, 0.15}, .size = 1},
                                 [SORTIE_PASSAGE_WINDOW] = {"window", {0.15, 0.85, 1.00}, .size = 1},
                                 [SORTIE_PASSAGE_PINCH] = {"pinch point", {1.00, 0.90, 0.15}, .size = 0.8},
                                 [SET_EXIT] = {"way out", {0.15, 1.00, 0.30}, .size = 1.3},
                                 [SET_PLACE] = {"the place", {1, 1, 1}, .size = 2}};
    for (size_t index = 0; index < list->passages.count; index++) {
        const sortie_passage *passage = &list->passages.items[index];
        sortie_vec3 across = {passage->direction.z, 0, -passage->direction.x};
        for (int side = -1; side <= 1 && passage->position.y <= settings.region.max.y; side += 2)
            LIST_APPEND(sets[passage->kind].markers,
                        ((Marker){advanced(passage->position, across, side * passage->width / 2), passage->position}));
    }
    for (size_t index = 0; index < list->exits.count; index++)
        LIST_APPEND(sets[SET_EXIT].markers,
                    ((Marker){list->exits.items[index].position, list->exits.items[index].stands[1]}));
    if (list->at.given)
        LIST_APPEND(sets[SET_PLACE].markers, ((Marker){list->at.value, list->at.value}));
    double ceiling = settings.region.max.y;
    Stains stains = stain_rooms(list, ceiling);
    settings.region = bounds_of(list);
    settings.region.max.y = fmin(ceiling, SORTIE_MAX_COORDINATE);
    settings.stains = stains.items;
    settings.stain_count = stains.count;
    settings.marker_sets = sets;
    settings.marker_set_count = SET_COUNT;
    bool drawn = picture_write(source->map, &settings, path, NULL, failure);
    for (size_t index = 0; index < stains.count; index++)
        free(stains.items[index].ground.items);
    for (size_t set = 0; set < SET_COUNT; set++)
        free(sets[set].markers.items);
    free(stains.items);
    return drawn;
}

void layout_list_release(LayoutList *list) {
    for (size_t index = 0; index < list->grounds.count; index++)
        plan_release(&list->grounds.items[index]);
    free(list->grounds.items);
    free(list->rooms.items);
    free(list->passages.items);
    free(list->exits.items);
}
