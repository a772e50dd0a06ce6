#include "voxel_map.h"

#include <algorithm>
#include <cmath>
#include <fstream>

namespace {

constexpr double samples_a_voxel = 8;
constexpr double touch = 1e-6; // a sample no deeper than this only touches a voxel

std::istream &operator>>(std::istream &stream, Voxel &voxel) {
    return stream >> voxel[0] >> voxel[1] >> voxel[2];
}

} // namespace

VoxelMap::VoxelMap(const std::string &path, size_t stride) {
    std::ifstream map(path), scenario(path + ".3dscen");
    std::string word;
    if (!(map >> word >> size) || !(scenario >> word >> word >> word))
        throw std::runtime_error(path + ": is not a voxel map with a .3dscen beside it");
    for (Voxel voxel; map >> voxel;)
        blocked.push_back(voxel);
    std::sort(blocked.begin(), blocked.end());
    VoxelQuery query{};
    double ratio = 0;
    for (size_t row = 0; scenario >> query.from >> query.to >> query.grid_length >> ratio; row++)
        if (row % stride == 0)
            queries.push_back(query);
}

bool VoxelMap::is_clear(const Polyline &line) const {
    for (size_t leg = 1; leg < line.size(); leg++) {
        sortie_vec3 a = line[leg - 1], b = line[leg];
        int steps = 1 + static_cast<int>(length_of({a, b}) * samples_a_voxel);
        for (int step = 0; step <= steps; step++) {
            auto is_blocked = [&](double shift_x, double shift_y, double shift_z) {
                auto at = [&](double from, double to, double shift) {
                    return static_cast<int>(std::floor(from + (to - from) * step / steps + shift));
                };
                Voxel voxel{at(a.x, b.x, shift_x), at(a.y, b.y, shift_y), at(a.z, b.z, shift_z)};
                return std::binary_search(blocked.begin(), blocked.end(), voxel);
            };
            bool inside = true;
            for (int corner = 0; inside && corner < 8; corner++)
                inside =
                    is_blocked(corner & 1 ? touch : -touch, corner & 2 ? touch : -touch, corner & 4 ? touch : -touch);
            if (inside)
                return false;
        }
    }
    return true;
}
