// Waypoints, and the roads that join them. A named waypoint is also a place.
#include "config/markup/markup.h"

#include "sandbox/support.h"

#include <sortie/waypoints.h>

#include <string.h>

#define MOST_COST 1e6

// Roads whose points are nearer than this, in metres, meet.
static const double junction_size = 0.05;

static sortie_status open_roads(sortie_map *map, sortie_graph **graph, sortie_error *error) {
    *graph = sortie_map_get_roads(map);
    if (*graph)
        return SORTIE_OK;
    SANDBOX_TRY(sortie_graph_create(NULL, graph, error));
    sortie_status status = sortie_map_attach_roads(map, *graph, error);
    if (status != SORTIE_OK)
        sortie_graph_destroy(*graph);
    return status;
}

static void init_waypoint(void *record) {
    sortie_waypoint_settings_init(record);
}

static bool define_place(ConfigDocument *document, const ConfigNode *node, void *record) {
    const sortie_waypoint_settings *waypoint = record;
    sortie_label place;
    sortie_label_init(&place);
    place.kind = SORTIE_LABEL_PLACE;
    place.position = waypoint->position;
    _Static_assert(sizeof place.name == sizeof waypoint->name, "a waypoint's name fits a label");
    memcpy(place.name, waypoint->name, sizeof place.name);
    return !place.name[0] || config_define_label(document, node, &place, 0);
}

static sortie_status add_waypoint(const void *record, sortie_map *map, sortie_error *error) {
    sortie_graph *graph = NULL;
    SANDBOX_TRY(open_roads(map, &graph, error));
    return sortie_waypoint_add(graph, record, NULL, error);
}

static const ConfigField waypoint_fields[] = {
    {CONFIG_NAME(sortie_waypoint_settings, name)},
    {CONFIG_KEY_AS("at", sortie_waypoint_settings, position), .read = config_read_position, .required = true},
    {CONFIG_KEY(sortie_waypoint_settings, areas), .read = config_read_areas},
    {CONFIG_NUMBER(sortie_waypoint_settings, cost, 0, MOST_COST)},
    {CONFIG_KEY(sortie_waypoint_settings, enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_waypoints = {
    .key = "waypoints",
    .noun = "waypoint",
    .placing = MARKUP_AT,
    .schema = &(const ConfigSchema){waypoint_fields, init_waypoint, define_place},
    .record_size = sizeof(sortie_waypoint_settings),
    .effect.on_map = add_waypoint,
};

typedef struct RoadItem {
    sortie_road_settings settings; // of each stretch
    sortie_label label;
    sortie_vec3 *through;
    uint32_t through_count;
} RoadItem;

static void init_road(void *record) {
    RoadItem *item = record;
    sortie_road_settings_init(&item->settings);
    sortie_label_init(&item->label);
    item->label.kind = SORTIE_LABEL_LINK;
}

// A road is named as a link is.
static bool check_road(ConfigDocument *document, const ConfigNode *node, void *record) {
    RoadItem *item = record;
    if (item->label.name[0] && !config_define_label(document, node, &item->label, 1))
        return false;
    item->settings.user = item->label.number;
    return item->through_count >= 2 || config_fail(document, node, "a road goes through at least two points");
}

typedef struct Junction {
    sortie_vec3 position;
    sortie_waypoint waypoint;
} Junction;

static void match_waypoint(void *user, sortie_waypoint waypoint, const sortie_waypoint_settings *settings) {
    Junction *junction = user;
    if (!junction->waypoint.id && distance_between(settings->position, junction->position) < junction_size)
        junction->waypoint = waypoint;
}

static sortie_status find_or_add(sortie_graph *graph, sortie_vec3 position, sortie_waypoint *waypoint,
                                 sortie_error *error) {
    Junction junction = {.position = position};
    SANDBOX_TRY(sortie_graph_visit_waypoints(graph, match_waypoint, &junction, error));
    *waypoint = junction.waypoint;
    sortie_waypoint_settings settings;
    sortie_waypoint_settings_init(&settings);
    settings.position = position;
    return waypoint->id ? SORTIE_OK : sortie_waypoint_add(graph, &settings, waypoint, error);
}

static sortie_status add_road(const void *record, sortie_map *map, sortie_error *error) {
    const RoadItem *item = record;
    sortie_graph *graph = NULL;
    SANDBOX_TRY(open_roads(map, &graph, error));
    sortie_road_settings stretch = item->settings;
    for (uint32_t i = 0; i < item->through_count; i++) {
        stretch.from = stretch.to;
        SANDBOX_TRY(find_or_add(graph, item->through[i], &stretch.to, error));
        if (i > 0 && stretch.from.id != stretch.to.id)
            SANDBOX_TRY(sortie_road_add(graph, &stretch, NULL, error));
    }
    return SORTIE_OK;
}

static const ConfigField road_fields[] = {
    {CONFIG_NAME(RoadItem, label.name)},
    {CONFIG_LIST(RoadItem, through, through_count, config_read_position), .required = true},
    {CONFIG_KEY_AS("areas", RoadItem, settings.areas), .read = config_read_areas},
    {CONFIG_KEY_AS("link_kinds", RoadItem, settings.link_kinds), .read = config_read_link_kinds},
    {CONFIG_NUMBER_AS("cost", RoadItem, settings.cost, 0, MOST_COST)},
    {CONFIG_KEY_AS("two_way", RoadItem, settings.two_way), .read = config_read_switch},
    {CONFIG_KEY_AS("enabled", RoadItem, settings.enabled), .read = config_read_switch},
    {0},
};

const MarkupSection markup_roads = {
    .key = "roads",
    .noun = "road",
    .placing = MARKUP_THROUGH,
    .schema = &(const ConfigSchema){road_fields, init_road, check_road},
    .record_size = sizeof(RoadItem),
    .effect.on_map = add_road,
};
