#include "ours.h"

#include "report.h"
#include "timing.h"

#include <cmath>

namespace {

double area_from_above(sortie_vec3 a, sortie_vec3 b, sortie_vec3 c) {
    return std::abs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x)) / 2;
}

void append_polygon(void *user, const sortie_polygon_view *view) {
    Polygon polygon{view->polygon,
                    {view->corners, view->corners + view->corner_count},
                    {view->neighbours, view->neighbours + view->corner_count},
                    0};
    for (uint32_t corner = 2; corner < view->corner_count; corner++)
        polygon.area += area_from_above(view->corners[0], view->corners[corner - 1], view->corners[corner]);
    static_cast<std::vector<Polygon> *>(user)->push_back(std::move(polygon));
}

sortie_vec3 draw_in_triangle(sortie_vec3 a, sortie_vec3 b, sortie_vec3 c, Dice &dice) {
    double reach = std::sqrt(dice.between(0, 1)), toward_c = reach * dice.between(0, 1);
    auto blend = [&](double at_a, double at_b, double at_c) {
        return at_a * (1 - reach) + at_b * (reach - toward_c) + at_c * toward_c;
    };
    return {blend(a.x, b.x, c.x), blend(a.y, b.y, c.y), blend(a.z, b.z, c.z)};
}

// On hills a polygon's ground lies well above or below the blend of its corners, so search outward for its floor.
sortie_location settle(const sortie_map *map, sortie_vec3 position, sortie_polygon polygon) {
    constexpr int most_probes = 200;
    constexpr sortie_reach reach = {0.01F, 0.5F, 0.5F};
    for (int probe = 1; probe < most_probes; probe++) {
        int steps = probe % 2 ? probe / 2 : -probe / 2;
        sortie_location found{};
        call(sortie_map_snap, map, raised(position, reach.up * static_cast<float>(steps)), &reach, &found);
        if (found.polygon.id == polygon.id)
            return found;
    }
    return {position, polygon};
}

} // namespace

std::string describe(sortie_vec3 point) {
    return format("%.2f,%.2f,%.2f", point.x, point.y, point.z);
}

double length_of(const Polyline &line) {
    double length = 0;
    for (size_t index = 1; index < line.size(); index++) {
        sortie_vec3 from = line[index - 1], to = line[index];
        length += std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
    }
    return length;
}

Owned<sortie_geometry> make_geometry(const BenchLevel &level, const sortie_host *host) {
    sortie_geometry *created = nullptr;
    call(sortie_geometry_create, host, &created);
    Owned<sortie_geometry> geometry(created, sortie_geometry_destroy);
    sortie_mesh mesh = initial(sortie_mesh_init);
    mesh.vertices = level.vertices.data();
    mesh.vertex_count = level.vertex_count();
    mesh.indices = level.indices.data();
    mesh.triangle_count = level.triangle_count();
    call(sortie_geometry_add_mesh, created, &mesh, nullptr, nullptr);
    for (const Bog &bog : level.bogs) {
        sortie_volume_settings volume = initial(sortie_volume_settings_init);
        volume.form = SORTIE_VOLUME_CYLINDER;
        volume.effect = SORTIE_EFFECT_AREAS;
        volume.areas = 1U << bog.area;
        volume.pose.position = bog.centre;
        volume.radius = bog.radius;
        volume.bottom = -Bog::half_height;
        volume.top = Bog::half_height;
        call(sortie_volume_add, created, &volume, nullptr);
    }
    return geometry;
}

Owned<sortie_map> bake(const BenchLevel &level, const sortie_host *host) {
    sortie_map *map = nullptr;
    call(sortie_map_bake, make_geometry(level, host).get(), &level.settings, &map);
    return {map, sortie_map_destroy};
}

std::vector<Polygon> list_polygons(const sortie_map *map) {
    std::vector<Polygon> polygons;
    call(sortie_map_visit_polygons, map, append_polygon, &polygons);
    return polygons;
}

Navigator::Navigator(const BenchLevel &level) : Navigator(level, bake(level)) {
}

Navigator::Navigator(const BenchLevel &level, Owned<sortie_map> its_map) : map(std::move(its_map)) {
    sortie_filter *created_filter = nullptr;
    sortie_filter_settings costs = initial(sortie_filter_settings_init);
    for (const Bog &bog : level.bogs)
        costs.area_costs[bog.area] = Bog::prices[bog.area];
    double start = thread_seconds();
    call(sortie_filter_create, map.get(), &costs, &created_filter);
    table_seconds = thread_seconds() - start;
    filter.reset(created_filter);
    request.filter = created_filter;
    sortie_search *created_search = nullptr;
    call(sortie_search_create, map.get(), &created_search);
    search.reset(created_search);
}

bool Navigator::find_path(const Pair &pair, Polyline &line) {
    request.from = {pair.from, {}};
    request.to = {pair.to, {}};
    sortie_path path = initial(sortie_path_init);
    call(sortie_path_find, search.get(), &request, &path);
    line.clear();
    if (path.outcome != SORTIE_COMPLETE)
        return false;
    points.resize(path.point_count);
    call(sortie_path_get_points, search.get(), points.data(), path.point_count);
    for (const sortie_path_point &point : points)
        line.push_back(point.location.position);
    return true;
}

std::vector<sortie_location> draw_points(const sortie_map *map, size_t count) {
    sortie_map_info info = initial(sortie_map_info_init);
    call(sortie_map_get_info, map, &info);
    std::vector<sortie_location> drawn;
    Dice dice;
    double owed = 0;
    for (const Polygon &polygon : list_polygons(map))
        for (size_t corner = 2; corner < polygon.corners.size(); corner++) {
            sortie_vec3 a = polygon.corners[0], b = polygon.corners[corner - 1], c = polygon.corners[corner];
            owed += area_from_above(a, b, c) / info.area * static_cast<double>(count);
            while (owed > static_cast<double>(drawn.size()))
                drawn.push_back(settle(map, draw_in_triangle(a, b, c, dice), polygon.handle));
        }
    return drawn;
}
