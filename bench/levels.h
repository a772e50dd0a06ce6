// The benchmark set, as plain triangles that every side starts from.
#ifndef SORTIE_BENCH_LEVELS_H
#define SORTIE_BENCH_LEVELS_H

#include "tools/pairs.h"

#include <sortie/bake.h>

#include <map>
#include <set>
#include <string>
#include <vector>

// A disc of dear ground, at every height. None overlaps another.
struct Bog {
    static constexpr float prices[] = {2, 4, 8}; // of a metre, by area
    static constexpr float half_height = 5000;

    sortie_vec3 centre;
    float radius;
    uint8_t area;
};

struct BenchLevel {
    explicit BenchLevel(std::string level_name);
    uint32_t vertex_count() const;
    uint32_t triangle_count() const;

    std::string name;
    sortie_bake_settings settings;
    bool map_wide = false; // so large that its pairs count as map-wide paths
    std::vector<float> vertices;
    std::vector<uint32_t> indices;
    std::vector<Pair> pairs;
    std::vector<Bog> bogs;
};

// Hills and boulders, alike everywhere, on a square with sides of `metres`.
BenchLevel generate_terrain(uint32_t metres);

// Flat ground with long walls far apart, which makes large polygons. It has no pairs.
BenchLevel generate_plain(uint32_t walls);

// Levels come from $SORTIE_LEVELS, and are read when first asked for. Without it the set is one generated terrain.
class Levels {
  public:
    Levels();
    void choose(const std::string &name);
    bool is_whole_set() const;
    const char *describe_subset() const;
    std::string path_of(const std::string &file) const;

    // The chosen levels of the benchmark set.
    std::vector<const BenchLevel *> set();

    // Null if the level is absent or not chosen.
    const BenchLevel *find(const std::string &name);

  private:
    std::string folder;
    std::set<std::string> chosen;
    std::map<std::string, BenchLevel> loaded;
};

#endif
