// The public calls for layouts.
#include "world/world.h"

#include "agent/settings.h"
#include "base/error.h"

void sortie_layout_init(sortie_layout *layout) {
    *layout = (sortie_layout){.size = sizeof *layout};
}

void sortie_room_init(sortie_room *room) {
    *room = (sortie_room){.size = sizeof *room};
}

void sortie_passage_init(sortie_passage *passage) {
    *passage = (sortie_passage){.size = sizeof *passage};
}

sortie_status sortie_layout_survey(sortie_world *world, sortie_terrain terrain, const sortie_bounds *bounds,
                                   const sortie_layout_settings *settings, sortie_layout *layout, sortie_error *error) {
    TRY(sortie_terrain_get(world, terrain, NULL, NULL, error));
    TRY(srt_world_check_bounds(bounds, error));
    TRY(CHECK_STRUCT(layout, error));
    if (settings)
        TRY(srt_layout_check_settings(settings, error));
    TRY(srt_world_prepare_casts(world, error));
    const Terrain *ground = &world->terrains.items[terrain.id - 1];
    Surveyed *surveyed = &world->tactics.surveyed;
    sortie_outcome outcome =
        srt_layout_survey(&world->tactics, ground, bounds ? *bounds : bounds_around((Vec3){0, 0, 0}, INFINITY),
                          settings, &surveyed->layout);
    surveyed->terrain = terrain;
    surveyed->revision = ground->map->revision;
    TRY(srt_world_check_memory(world, error));
    *layout = (sortie_layout){sizeof *layout, outcome, surveyed->layout.rooms.count, surveyed->layout.passages.count};
    return SORTIE_OK;
}

static sortie_status find_layout(const sortie_world *world, const Layout **layout, const Terrain **terrain,
                                 sortie_error *error) {
    TRY(CHECK_POINTER(world, error));
    const Surveyed *surveyed = &world->tactics.surveyed;
    if (!surveyed->terrain.id)
        return FAIL(error, SORTIE_ERROR_STATE, "no layout has been surveyed");
    *layout = &surveyed->layout;
    *terrain = &world->terrains.items[surveyed->terrain.id - 1];
    return (*terrain)->map->revision == surveyed->revision
               ? SORTIE_OK
               : FAIL(error, SORTIE_ERROR_STATE, "the map has changed since the layout was surveyed");
}

sortie_status sortie_layout_get_room(const sortie_world *world, uint32_t number, sortie_room *room,
                                     sortie_error *error) {
    const Layout *layout;
    const Terrain *terrain;
    TRY(find_layout(world, &layout, &terrain, error));
    TRY(CHECK_STRUCT(room, error));
    if (number >= layout->rooms.count)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "there is no room %u; the layout has %u", number,
                    layout->rooms.count);
    const Room *found = &layout->rooms.items[number];
    *room = (sortie_room){sizeof *room,  found->roofed, found->partial, found->volume,
                          found->centre, found->width,  found->area};
    return SORTIE_OK;
}

static sortie_status find_place(const Terrain *terrain, sortie_vec3 position, Place *place, sortie_error *error) {
    TRY(srt_check_position("position", position, error));
    *place = srt_map_locate(terrain->map, (sortie_location){.position = position}, NULL);
    return SORTIE_OK;
}

sortie_status sortie_layout_find_room(const sortie_world *world, sortie_vec3 position, uint32_t *number,
                                      sortie_error *error) {
    const Layout *layout;
    const Terrain *terrain;
    Place place;
    TRY(find_layout(world, &layout, &terrain, error));
    TRY(CHECK_POINTER(number, error));
    TRY(find_place(terrain, position, &place, error));
    *number = srt_layout_room_at(layout, place);
    return SORTIE_OK;
}

sortie_status sortie_layout_visit_ground(const sortie_world *world,
                                         void (*visit)(void *user, uint32_t room, const sortie_vec3 *corners,
                                                       uint32_t corner_count),
                                         void *user, sortie_error *error) {
    const Layout *layout;
    const Terrain *terrain;
    TRY(find_layout(world, &layout, &terrain, error));
    TRY(CHECK_POINTER(visit, error));
    for (uint32_t index = 0; index < layout->parcels.count; index++) {
        const Parcel *parcel = &layout->parcels.items[index];
        if (parcel->room == NO_ROOM)
            continue;
        Vec2 outline[MOST_PARCEL_CORNERS];
        Vec3 corners[MOST_PARCEL_CORNERS];
        uint32_t count = srt_parcel_outline(layout, parcel, outline);
        for (uint32_t i = 0; i < count; i++)
            corners[i] = vec3_of(outline[i], srt_face_height(parcel->face, outline[i]));
        visit(user, parcel->room, corners, count);
    }
    return SORTIE_OK;
}

static sortie_passage describe_passage(const Passage *passage) {
    return (sortie_passage){sizeof(sortie_passage),
                            passage->kind,
                            passage->volume,
                            passage->position,
                            vec3_of(passage->direction, 0),
                            passage->width,
                            {passage->rooms[0], passage->rooms[1]},
                            {passage->stands[0], passage->stands[1]}};
}

sortie_status sortie_layout_get_passage(const sortie_world *world, uint32_t number, sortie_passage *passage,
                                        sortie_error *error) {
    const Layout *layout;
    const Terrain *terrain;
    TRY(find_layout(world, &layout, &terrain, error));
    TRY(CHECK_STRUCT(passage, error));
    if (number >= layout->passages.count)
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "there is no passage %u; the layout has %u", number,
                    layout->passages.count);
    *passage = describe_passage(&layout->passages.items[number]);
    return SORTIE_OK;
}

typedef struct ExitList {
    sortie_passage *exits;
    uint32_t stride, capacity, count;
} ExitList;

static void list_exit(void *user, const Passage *passage) {
    ExitList *list = user;
    if (list->count < list->capacity)
        *ITEM_AT(sortie_passage, list->exits, list->count, list->stride) = describe_passage(passage);
    list->count++;
}

sortie_status sortie_layout_get_exits(sortie_world *world, sortie_vec3 position, double range, sortie_passage *exits,
                                      uint32_t stride, uint32_t capacity, uint32_t *count, sortie_error *error) {
    const Layout *layout;
    const Terrain *terrain;
    Place place;
    TRY(find_layout(world, &layout, &terrain, error));
    TRY(find_place(terrain, position, &place, error));
    TRY(srt_check_range("range", range, 1, MOST_LENGTH, error));
    TRY(CHECK_POINTER(count, error));
    if (capacity > 0)
        TRY(CHECK_ARRAY(exits, stride, error));
    ExitList list = {exits, stride, capacity, 0};
    TRY(srt_world_prepare_casts(world, error));
    srt_layout_visit_exits(&world->tactics, terrain, layout, place, (float)range, list_exit, &list);
    TRY(srt_world_check_memory(world, error));
    *count = list.count;
    return list.count <= capacity ? SORTIE_OK
                                  : FAIL(error, SORTIE_ERROR_BUFFER_TOO_SMALL, "there are %u exits, and room for %u",
                                         list.count, capacity);
}
