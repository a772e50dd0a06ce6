#include "support/arcs.h"

#include "map/map.h"
#include "support/check.h"

static const double graze = 0.005, ankle_share = 0.14;

bool arc_is_clear(SoupGrid *grid, sortie_body body, const Vec3 *points, uint32_t count) {
    for (uint32_t point = 1; point < count; point++) {
        Vec3 lift = {0, point == 1 || point == count - 1 ? ankle_share * body.height : graze, 0};
        if (soup_grid_blocks_body(grid, vec3_add(points[point - 1], lift), vec3_add(points[point], lift),
                                  body.radius - graze, body.height - lift.y - graze))
            return false;
    }
    return true;
}

uint32_t assert_arcs_clear(const sortie_map *map) {
    SoupGrid *grid = soup_grid_open(map->geometry);
    uint32_t count = 0, blocked = 0;
    for (uint32_t rank = 0; rank < map->order.count; rank++) {
        const CrossingList *exits = &map_tile_in_order(map, rank)->exits;
        for (uint32_t index = 0; index < exits->count; index++, count++) {
            Vec3 from = exits->items[index].from, to = exits->items[index].to;
            sortie_arc arc;
            sortie_arc_init(&arc);
            assert_ok(sortie_link_get_arc(map, exits->items[index].link, from, to, &arc, &error));
            if (!arc_is_clear(grid, map->settings.body, arc.points, arc.point_count) && blocked++ < 5)
                print_error("kind %u from %.3f,%.3f,%.3f to %.3f,%.3f,%.3f\n", arc.kind, from.x, from.y, from.z, to.x,
                            to.y, to.z);
        }
    }
    soup_grid_close(grid);
    require(blocked == 0, "%u of %u arcs pass through geometry", blocked, count);
    return count;
}
