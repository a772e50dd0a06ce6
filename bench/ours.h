// Sortie's side of each comparison, through the public interface. Failures become exceptions.
#ifndef SORTIE_BENCH_OURS_H
#define SORTIE_BENCH_OURS_H

#include "levels.h"

#include <sortie/path.h>

#include <array>
#include <memory>
#include <random>
#include <stdexcept>

// Calls a function of the library, adding its last argument.
template <typename Function, typename... Arguments> void call(Function function, Arguments... arguments) {
    sortie_error error;
    if (function(arguments..., &error) != SORTIE_OK)
        throw std::runtime_error(error.message);
}

inline void require(bool success, const Failure &failure) {
    if (!success)
        throw std::runtime_error(failure.message);
}

template <typename Struct> Struct initial(void (*init)(Struct *)) {
    Struct value;
    init(&value);
    return value;
}

template <typename Thing> using Owned = std::unique_ptr<Thing, void (*)(Thing *)>;

inline std::array<float, 3> to_floats(sortie_vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

inline sortie_vec3 raised(sortie_vec3 point, double lift) {
    return {point.x, point.y + lift, point.z};
}

// The same numbers with every standard library, which its distributions do not promise.
class Dice {
  public:
    double between(double least, double most) {
        return least + (most - least) * static_cast<double>(engine()) * 0x1p-32;
    }

  private:
    std::mt19937 engine;
};

using Polyline = std::vector<sortie_vec3>;

double length_of(const Polyline &line);

// As the command takes a position.
std::string describe(sortie_vec3 point);

Owned<sortie_geometry> make_geometry(const BenchLevel &level, const sortie_host *host = nullptr);

// From plain triangles to a map that answers queries.
Owned<sortie_map> bake(const BenchLevel &level, const sortie_host *host = nullptr);

// A baked level with one filter and its search tables.
struct Navigator {
    explicit Navigator(const BenchLevel &level);
    Navigator(const BenchLevel &level, Owned<sortie_map> its_map);

    // Snaps both ends, searches and reads the corners. False unless the path is complete.
    bool find_path(const Pair &pair, Polyline &line);

    Owned<sortie_map> map;
    Owned<sortie_filter> filter{nullptr, sortie_filter_destroy};
    Owned<sortie_search> search{nullptr, sortie_search_destroy};
    sortie_path_request request = initial(sortie_path_request_init);
    std::vector<sortie_path_point> points;
    double table_seconds = 0;
};

struct Polygon {
    sortie_polygon handle;
    std::vector<sortie_vec3> corners;
    std::vector<sortie_polygon> neighbours;
    double area;
};

std::vector<Polygon> list_polygons(const sortie_map *map);

// About `count` points spread evenly over the polygons. Each lies on the stored ground.
std::vector<sortie_location> draw_points(const sortie_map *map, size_t count);

#endif
