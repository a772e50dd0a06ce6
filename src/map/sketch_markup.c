#include "map/sketch.h"

#include "collision/geometry.h"
#include "map/flight/flight.h"
#include "map/ladder.h"
#include "map/link.h"

#include <sortie/graph.h>
#include <sortie/label.h>

enum { CYLINDER_SIDES = 32 };
static const double DOT_RADIUS = 0.2, SWITCHED_OFF = 0.3;

typedef struct Drawing {
    const sortie_map *map;
    sortie_sketch *sketch;
    const sortie_graph *graph;
    uint32_t graph_colour;
    uint32_t area_colours[SORTIE_AREA_COUNT];
} Drawing;

static void sketch_link_end(sortie_sketch *sketch, Vec3 middle, Vec3 half_edge, sortie_bounds box, uint32_t colour) {
    if (vec3_length(half_edge) > 0)
        srt_sketch_line(sketch, vec3_subtract(middle, half_edge), vec3_add(middle, half_edge), colour, NULL);
    if (vec3_distance(box.min, box.max) > 0)
        srt_sketch_box(sketch, box, colour, NULL);
}

static void describe_link(const Drawing *drawing, const sortie_link_settings *link, const sortie_arc *arc) {
    static const char *const origins[] = {"placed", "generated", "ladder"};
    sortie_sketch *sketch = drawing->sketch;
    const sortie_label *label = sortie_label_get(drawing->map->geometry, SORTIE_LABEL_LINK, link->user);
    if (label && link->origin == SORTIE_LINK_PLACED)
        sortie_sketch_add_word(sketch, "name", label->name);
    sortie_sketch_add_word(sketch, "kind", sortie_link_kind_get_name(drawing->map, link->kind));
    if (link->two_way)
        sortie_sketch_add_word(sketch, "way back", sortie_link_kind_get_name(drawing->map, link_kind(link, true)));
    sortie_sketch_add_word(sketch, "origin", NAME_AT(origins, link->origin));
    sortie_sketch_add_word(sketch, "enabled", yes_or_no(link->enabled));
    sortie_sketch_add_number(sketch, "length", arc->length);
    sortie_sketch_add_number(sketch, "span", arc->span);
    sortie_sketch_add_number(sketch, "rise", arc->rise);
    sortie_sketch_add_number(sketch, "cost", link->cost);
}

static void sketch_link(void *user, sortie_link handle, const sortie_link_settings *link) {
    static const uint32_t colours[] = {[SORTIE_LINK_JUMP] = COLOUR_YELLOW,
                                       [SORTIE_LINK_DROP] = COLOUR_ORANGE,
                                       [SORTIE_LINK_VAULT] = COLOUR_GREEN,
                                       [SORTIE_LINK_CLIMB] = COLOUR_VIOLET};
    const Drawing *drawing = user;
    sortie_sketch *sketch = drawing->sketch;
    sortie_arc arc;
    sortie_arc_init(&arc);
    sortie_link_get_arc(drawing->map, handle, link->from, link->to, &arc, NULL);
    uint32_t colour = link->kind < COUNT_OF(colours) ? colours[link->kind] : COLOUR_WHITE;
    colour = link->enabled ? colour : colour_faded(colour, SWITCHED_OFF);
    srt_sketch_begin(sketch, link->two_way ? SORTIE_MARK_TRAIL : SORTIE_MARK_ARROW, colour, 0, NULL);
    for (uint32_t index = 0; index < arc.point_count; index++)
        srt_sketch_point(sketch, arc.points[index]);
    describe_link(drawing, link, &arc);
    sketch_link_end(sketch, link->from, link->from_half_edge, link_box(link, 0), colour);
    sketch_link_end(sketch, link->to, link->to_half_edge, link_box(link, 1), colour);
}

static void sketch_ladder(sortie_sketch *sketch, const Ladder *ladder) {
    srt_sketch_line(sketch, ladder->placing.bottom, ladder->placing.top, COLOUR_ORANGE, NULL);
    sortie_sketch_add_number(sketch, "length", vec3_distance(ladder->placing.bottom, ladder->placing.top));
    sortie_sketch_add_number(sketch, "cost", ladder->placing.cost);
}

static Vec2 corner_of(const sortie_volume_settings *volume, uint32_t index) {
    if (volume->form == SORTIE_VOLUME_POLYGON)
        return vec2_of(volume->corners[index]);
    if (volume->form == SORTIE_VOLUME_BOX)
        return (Vec2){(index < 2 ? -0.5 : 0.5) * volume->width, (index % 3 ? 0.5 : -0.5) * volume->depth};
    return vec2_scale(vec2_at_angle(radians(360.0 * index / CYLINDER_SIDES)), volume->radius);
}

static void sketch_volume(const Drawing *drawing, const Volume *volume) {
    static const char *const effects[] = {"obstacle",     "areas",        "walkable",     "add_post",
                                          "forbid_posts", "forbid_links", "invite_links", "demand_links"};
    const sortie_volume_settings *settings = &volume->settings;
    sortie_sketch *sketch = drawing->sketch;
    uint32_t colour = settings->effect == SORTIE_EFFECT_BLOCK
                          ? COLOUR_RED
                          : srt_colour_of_areas(drawing->area_colours, settings->areas, COLOUR_VIOLET);
    uint32_t sides = settings->form == SORTIE_VOLUME_BOX ? 4 : CYLINDER_SIDES;
    Stance stance = srt_volume_stance(volume, settings->current_pose);
    srt_sketch_begin(sketch, SORTIE_MARK_PRISM, volume_is_active(volume) ? colour : colour_faded(colour, SWITCHED_OFF),
                     settings->top - settings->bottom, settings->name);
    for (uint32_t index = 0; index < (settings->form == SORTIE_VOLUME_POLYGON ? settings->corner_count : sides);
         index++)
        srt_sketch_point(sketch, vec3_add(stance.position,
                                          vec3_of(stance_turn(&stance, corner_of(settings, index)), settings->bottom)));
    sortie_sketch_add_word(sketch, "kind", NAME_AT(effects, settings->effect));
    srt_sketch_areas(sketch, drawing->map->geometry, settings->areas);
    sortie_sketch_add_word(sketch, "enabled", yes_or_no(settings->enabled));
    sortie_sketch_add_word(sketch, "moving", yes_or_no(settings->moving));
    sortie_sketch_add_word(sketch, "solid", yes_or_no(settings->solid));
}

static void sketch_waypoint(void *user, sortie_waypoint handle, const sortie_waypoint_settings *waypoint) {
    (void)handle;
    const Drawing *drawing = user;
    srt_sketch_dot(drawing->sketch, waypoint->position, DOT_RADIUS,
                   colour_faded(drawing->graph_colour, waypoint->enabled ? 1 : SWITCHED_OFF), waypoint->name);
    sortie_sketch_add_word(drawing->sketch, "kind", "waypoint");
    srt_sketch_areas(drawing->sketch, drawing->map->geometry, waypoint->areas);
    sortie_sketch_add_number(drawing->sketch, "cost", waypoint->cost);
}

static Vec3 position_of(const sortie_graph *graph, sortie_waypoint handle) {
    sortie_waypoint_settings waypoint;
    sortie_waypoint_settings_init(&waypoint);
    sortie_waypoint_get(graph, handle, &waypoint, NULL);
    return waypoint.position;
}

static void sketch_road(void *user, sortie_road handle, const sortie_road_settings *road) {
    (void)handle;
    const Drawing *drawing = user;
    Vec3 from = position_of(drawing->graph, road->from), to = position_of(drawing->graph, road->to);
    (road->two_way ? srt_sketch_line : srt_sketch_arrow)(
        drawing->sketch, from, to, colour_faded(drawing->graph_colour, road->enabled ? 0.8 : SWITCHED_OFF), NULL);
    sortie_sketch_add_word(drawing->sketch, "kind", "road");
    srt_sketch_areas(drawing->sketch, drawing->map->geometry, road->areas);
    sortie_sketch_add_number(drawing->sketch, "length", vec3_distance(from, to));
    sortie_sketch_add_number(drawing->sketch, "cost", road->cost);
}

static void sketch_graph(Drawing *drawing, const char *layer, const sortie_graph *graph, uint32_t colour) {
    if (!graph || !sortie_sketch_open_layer(drawing->sketch, layer, 0))
        return;
    drawing->graph = graph;
    drawing->graph_colour = colour;
    sortie_graph_visit_roads(graph, sketch_road, drawing, NULL);
    sortie_graph_visit_waypoints(graph, sketch_waypoint, drawing, NULL);
}

static void sketch_air(const Drawing *drawing, const Chunk *chunk) {
    for (Air air = {chunk, 0}; air.box < chunk->boxes.count; air.box++) {
        uint32_t areas = air_box(air)->areas;
        srt_sketch_box(drawing->sketch, air_bounds(air),
                       colour_faded(srt_colour_of_areas(drawing->area_colours, areas, COLOUR_BLUE), 0.25), NULL);
        srt_sketch_areas(drawing->sketch, drawing->map->geometry, areas);
        sortie_sketch_add_number(drawing->sketch, "component", air_component(drawing->map->flight, air));
    }
}

static void sketch_places(const sortie_geometry *geometry, sortie_sketch *sketch) {
    const sortie_label *place = sortie_label_get_next(geometry, SORTIE_LABEL_PLACE, NULL);
    if (place && sortie_sketch_open_layer(sketch, "places", 0))
        for (; place; place = sortie_label_get_next(geometry, SORTIE_LABEL_PLACE, place))
            srt_sketch_dot(sketch, place->position, DOT_RADIUS, COLOUR_WHITE, place->name);
}

void srt_map_sketch_markup(const sortie_map *map, sortie_sketch *sketch) {
    Drawing drawing = {.map = map, .sketch = sketch};
    srt_choose_area_colours(map->geometry, drawing.area_colours);
    if (map->links.live_count && sortie_sketch_open_layer(sketch, "links", 0))
        sortie_map_visit_links(map, sketch_link, &drawing, NULL);
    if (map->ladders.live_count && sortie_sketch_open_layer(sketch, "ladders", 0))
        for (uint32_t slot = 0; slot < pool_slot_count(&map->ladders); slot++)
            if (pool_at(&map->ladders, slot))
                sketch_ladder(sketch, pool_at(&map->ladders, slot));
    const Pool *volumes = map->geometry ? &srt_geometry_volumes(map->geometry)->pool : NULL;
    if (volumes && volumes->live_count && sortie_sketch_open_layer(sketch, "volumes", 0))
        for (uint32_t slot = 0; slot < pool_slot_count(volumes); slot++)
            if (pool_at(volumes, slot))
                sketch_volume(&drawing, pool_at(volumes, slot));
    sketch_graph(&drawing, "roads", map->roads, 0xF2DBA8FFU);
    sketch_graph(&drawing, "coarse graph", map->coarse_graph, COLOUR_BLUE);
    sketch_places(map->geometry, sketch);
    if (map->flight && sortie_sketch_open_layer(sketch, "air", 0))
        for (uint32_t place = 0; place < map->flight->chunks.order.count; place++)
            sketch_air(&drawing, map->flight->chunks.order.items[place]);
}
