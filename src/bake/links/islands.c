// Islands are the strongly connected components of the map. Those are numbered so that arcs lead only to lower numbers,
// and one pass each way tells which of them the main one reaches and which reach it.
#include <sortie/links.h>

#include "base/error.h"
#include "base/sort.h"
#include "path/regions.h"

typedef struct Island {
    sortie_island shown;
    double largest; // polygon's area
    bool entered;
} Island;

typedef struct Survey {
    const sortie_map *map;
    Regions regions;
    Island *islands;         // by component
    ARRAY(uint32_t) met;     // slots of tiles at first; then components, in the order of the map's polygons
    ARRAY(uint64_t) ranking; // of those
} Survey;

static bool find_components(Survey *survey) {
    const sortie_map *map = survey->map;
    for (uint32_t slot = 0; slot < map->tiles.count; slot++)
        if (!ARRAY_PUSH(&map->host, survey->met, slot))
            return false;
    if (!srt_regions_update(map, srt_filter_costs(NULL), &survey->regions, survey->met.items, survey->met.count) ||
        !srt_regions_find_components(&map->host, &survey->regions))
        return false;
    uint32_t count = survey->regions.component_count;
    survey->met.count = 0;
    survey->islands = ALLOCATE_ZEROED(&map->host, Island, count);
    return survey->islands && ARRAY_RESERVE(&map->host, survey->met, count) &&
           ARRAY_RESERVE(&map->host, survey->ranking, count);
}

static void measure(Survey *survey, Face face) {
    uint32_t component = regions_component(&survey->regions, face);
    Island *island = &survey->islands[component];
    double area = srt_face_area(face);
    if (island->shown.polygon_count++ == 0)
        survey->met.items[survey->met.count++] = component;
    island->shown.area += area;
    if (area < island->largest)
        return;
    Vec2 centre = srt_face_centre(face);
    island->largest = area;
    island->shown.position = vec3_of(centre, srt_face_height(face, centre));
}

static void rank(Survey *survey) {
    for (uint32_t place = 0; place < survey->map->order.count; place++)
        for (Face face = {map_tile_in_order(survey->map, place), 0}; face.index < face.tile->polygon_count;
             face.index++)
            measure(survey, face);
    for (uint32_t place = 0; place < survey->met.count; place++)
        survey->ranking.items[survey->ranking.count++] =
            sort_key((float)-survey->islands[survey->met.items[place]].shown.area, place);
    srt_sort_keys(survey->ranking.items, survey->ranking.count);
}

static uint32_t ranked(const Survey *survey, uint32_t place) {
    return survey->met.items[sort_key_index(survey->ranking.items[place])];
}

static void relate(Survey *survey, uint32_t home) {
    Island *islands = survey->islands;
    const uint32_t *starts = survey->regions.component_arcs.starts.items;
    const uint32_t *targets = survey->regions.component_arcs.targets.items;
    islands[home].shown.is_main = islands[home].shown.reached = islands[home].shown.returns = true;
    for (uint32_t from = survey->regions.component_count; from-- > 0;)
        for (uint32_t arc = starts[from]; arc < starts[from + 1]; arc++) {
            islands[targets[arc]].entered = true;
            islands[targets[arc]].shown.reached |= islands[from].shown.reached;
        }
    for (uint32_t from = 0; from < survey->regions.component_count; from++) {
        sortie_island *shown = &islands[from].shown;
        for (uint32_t arc = starts[from]; arc < starts[from + 1]; arc++)
            shown->returns |= islands[targets[arc]].shown.returns;
        shown->is_trap =
            from != home && (shown->reached || (islands[from].entered && starts[from] == starts[from + 1]));
    }
}

sortie_status sortie_map_visit_islands(const sortie_map *map, const sortie_vec3 *home,
                                       void (*visit)(void *user, const sortie_island *island), void *user,
                                       sortie_error *error) {
    TRY(CHECK_POINTER(map, error));
    TRY(CHECK_POINTER(visit, error));
    Face start = {0};
    if (home) {
        TRY(srt_check_position("home", *home, error));
        start = srt_map_locate(map, (sortie_location){.position = *home}, NULL).face;
        if (!start.tile)
            return FAIL(error, SORTIE_ERROR_ARGUMENT, "(%g, %g, %g) has no walkable ground within reach", home->x,
                        home->y, home->z);
    }
    if (map->order.count == 0)
        return SORTIE_OK;
    Survey survey = {.map = map};
    bool found = find_components(&survey);
    if (found) {
        rank(&survey);
        relate(&survey, home ? regions_component(&survey.regions, start) : ranked(&survey, 0));
        for (uint32_t place = 0; place < survey.ranking.count; place++)
            visit(user, &survey.islands[ranked(&survey, place)].shown);
    }
    srt_regions_release(&map->host, &survey.regions);
    srt_release(&map->host, survey.islands);
    ARRAY_RELEASE(&map->host, survey.met);
    ARRAY_RELEASE(&map->host, survey.ranking);
    return found ? SORTIE_OK : FAIL_MEMORY(error);
}
