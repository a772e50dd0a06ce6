#include "levels.h"

#include "ours.h"
#include "tools/level.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <unordered_map>

namespace {

enum class Kind { ordinary, map_wide, shooter, navmesh };

struct Entry {
    const char *name;
    Kind kind;
};

// All but the finished navmesh make up the benchmark set.
constexpr Entry entries[] = {
    {"nav_test", Kind::ordinary},  {"dungeon", Kind::ordinary},     {"undulating", Kind::ordinary},
    {"tower", Kind::ordinary},     {"big_city", Kind::map_wide},    {"rough", Kind::map_wide},
    {"ctf_inyard", Kind::shooter}, {"oa_dm4", Kind::shooter},       {"oasago2", Kind::shooter},
    {"oa_shouse", Kind::shooter},  {"iron_harvest", Kind::navmesh},
};
constexpr float shooter_climb = 0.6F;
constexpr uint32_t stand_in_metres = 256;

using Corner = std::array<float, 3>;

struct CornerHash {
    size_t operator()(const Corner &corner) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char *>(corner.data()), sizeof corner});
    }
};

struct Welder {
    BenchLevel &level;
    std::unordered_map<Corner, uint32_t, CornerHash> numbers;
};

void weld_triangle(void *user, const sortie_triangle *triangle) {
    auto &welder = *static_cast<Welder *>(user);
    for (sortie_vec3 position : triangle->corners) {
        Corner corner = to_floats(position);
        auto [place, is_new] = welder.numbers.try_emplace(corner, welder.level.vertex_count());
        if (is_new)
            welder.level.vertices.insert(welder.level.vertices.end(), corner.begin(), corner.end());
        welder.level.indices.push_back(place->second);
    }
}

void read_triangles(const std::string &path, BenchLevel &level) {
    Level file{};
    Failure failure;
    require(level_load(nullptr, path.c_str(), nullptr, &file, &failure), failure);
    Welder welder{level, {}};
    call(sortie_geometry_visit_triangles, file.geometry, weld_triangle, &welder);
    level_release(&file);
}

std::vector<Pair> read_pairs(const std::string &path) {
    Pairs pairs{};
    Failure failure;
    require(pairs_read(path.c_str(), &pairs, &failure), failure);
    std::vector<Pair> copy(pairs.items, pairs.items + pairs.count);
    std::free(pairs.items);
    return copy;
}

BenchLevel read_level(const std::string &folder, const Entry &entry) {
    BenchLevel level(entry.name);
    level.map_wide = entry.kind == Kind::map_wide;
    level.settings.as_is = entry.kind == Kind::navmesh;
    if (entry.kind == Kind::shooter)
        level.settings.body.climb = shooter_climb;
    read_triangles(folder + "/" + entry.name + ".obj", level);
    level.pairs = read_pairs(folder + "/" + entry.name + ".pairs.csv");
    return level;
}

const Entry &find_entry(const std::string &name) {
    std::string names;
    for (const Entry &entry : entries) {
        if (name == entry.name || name == std::string(entry.name) + ".obj")
            return entry;
        names += std::string(" ") + entry.name;
    }
    throw std::runtime_error("there is no level \"" + name + "\"; the levels are" + names);
}

} // namespace

BenchLevel::BenchLevel(std::string level_name)
    : name(std::move(level_name)), settings(initial(sortie_bake_settings_init)) {
}

uint32_t BenchLevel::vertex_count() const {
    return static_cast<uint32_t>(vertices.size() / 3);
}

uint32_t BenchLevel::triangle_count() const {
    return static_cast<uint32_t>(indices.size() / 3);
}

Levels::Levels() {
    if (const char *path = std::getenv("SORTIE_LEVELS"))
        folder = path;
}

void Levels::choose(const std::string &name) {
    if (folder.empty())
        throw std::runtime_error("--level needs SORTIE_LEVELS to name the folder of levels");
    chosen.insert(find_entry(name).name);
}

bool Levels::is_whole_set() const {
    return !folder.empty() && chosen.empty();
}

const char *Levels::describe_subset() const {
    return folder.empty() ? "SORTIE_LEVELS is not set: a generated terrain stands in for the benchmark set"
                          : "Only some levels were chosen";
}

std::string Levels::path_of(const std::string &file) const {
    return folder + "/" + file;
}

std::vector<const BenchLevel *> Levels::set() {
    if (folder.empty()) {
        if (loaded.empty())
            loaded.emplace("terrain", generate_terrain(stand_in_metres));
        return {&loaded.begin()->second};
    }
    std::vector<const BenchLevel *> levels;
    for (const Entry &entry : entries)
        if (const BenchLevel *level = entry.kind == Kind::navmesh ? nullptr : find(entry.name))
            levels.push_back(level);
    return levels;
}

const BenchLevel *Levels::find(const std::string &name) {
    if (folder.empty() || (!chosen.empty() && chosen.count(name) == 0))
        return nullptr;
    if (loaded.count(name) == 0)
        loaded.emplace(name, read_level(folder, find_entry(name)));
    return &loaded.at(name);
}
