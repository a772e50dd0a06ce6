#include "peer_octree.h"

#include <algorithm>
#include <cmath>

namespace {

using Point = std::array<float, 3>;

float distance(const Point &a, const Point &b) {
    float x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return std::sqrt(x * x + y * y + z * z);
}

uint32_t octant_of(Voxel voxel, int half) {
    return (voxel[0] & half ? 1U : 0U) | (voxel[1] & half ? 2U : 0U) | (voxel[2] & half ? 4U : 0U);
}

} // namespace

OctreeNavigator::OctreeNavigator(const VoxelMap &map) : size(map.size), nodes(1) {
    while (width < *std::max_element(size.begin(), size.end()))
        width *= 2;
    std::vector<Voxel> blocked = map.blocked;
    std::vector<Cube> cubes;
    split(0, {{0, 0, 0}, width}, blocked.begin(), blocked.end(), cubes);
    for (const Cube &cube : cubes) {
        auto middle = [&](size_t axis) {
            return static_cast<float>(cube.corner[axis] + std::min(cube.corner[axis] + cube.width, size[axis])) / 2;
        };
        centres.push_back({middle(0), middle(1), middle(2)});
    }
    link(cubes);
    visits.resize(cubes.size());
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
void OctreeNavigator::split(uint32_t node, Cube cube, Voxels first, Voxels end, std::vector<Cube> &cubes) {
    if (first == end && cube.corner[0] < size[0] && cube.corner[1] < size[1] && cube.corner[2] < size[2]) {
        nodes[node].leaf = static_cast<uint32_t>(cubes.size());
        cubes.push_back(cube);
    }
    if (first == end || cube.width == 1)
        return;
    int half = cube.width / 2;
    uint32_t children = nodes[node].first_child = static_cast<uint32_t>(nodes.size());
    nodes.resize(nodes.size() + 8);
    for (uint32_t octant = 0; octant < 8; octant++) {
        auto rest = std::partition(first, end, [&](Voxel voxel) { return octant_of(voxel, half) == octant; });
        Cube child{cube.corner, half};
        for (uint32_t axis = 0; axis < 3; axis++)
            child.corner[axis] += octant >> axis & 1 ? half : 0;
        split(children + octant, child, first, rest, cubes);
        first = rest;
    }
}

uint32_t OctreeNavigator::find_leaf(Voxel voxel, int least_width) const {
    for (size_t axis = 0; axis < 3; axis++)
        if (voxel[axis] < 0 || voxel[axis] >= size[axis])
            return none;
    uint32_t node = 0;
    for (int half = width / 2; half >= least_width && nodes[node].first_child != none; half /= 2)
        node = nodes[node].first_child + octant_of(voxel, half);
    return nodes[node].leaf;
}

// Each pair of leaves that share a face is found from the smaller one.
void OctreeNavigator::link(const std::vector<Cube> &cubes) {
    std::vector<std::vector<uint32_t>> lists(cubes.size());
    for (uint32_t leaf = 0; leaf < cubes.size(); leaf++)
        for (size_t face = 0; face < 6; face++) {
            Voxel beside = cubes[leaf].corner;
            beside[face / 2] += face % 2 ? cubes[leaf].width : -1;
            uint32_t other = find_leaf(beside, cubes[leaf].width);
            if (other == none)
                continue;
            lists[leaf].push_back(other);
            if (cubes[other].width > cubes[leaf].width)
                lists[other].push_back(leaf);
        }
    starts.push_back(0);
    for (const auto &list : lists) {
        neighbours.insert(neighbours.end(), list.begin(), list.end());
        starts.push_back(static_cast<uint32_t>(neighbours.size()));
    }
}

bool OctreeNavigator::find_path(const VoxelQuery &query, float weight, Polyline &line) {
    uint32_t start = find_leaf(query.from, 1), goal = find_leaf(query.to, 1);
    if (start == none || goal == none)
        return false;
    auto later = [](const auto &a, const auto &b) { return a.first > b.first; };
    visits[start] = {0, none, ++search, 0};
    open.assign(1, {0, start});
    while (!open.empty() && visits[goal].closed != search) {
        std::pop_heap(open.begin(), open.end(), later);
        uint32_t leaf = open.back().second;
        open.pop_back();
        if (visits[leaf].closed == search)
            continue;
        visits[leaf].closed = search;
        for (uint32_t at = starts[leaf]; leaf != goal && at < starts[leaf + 1]; at++) {
            uint32_t next = neighbours[at];
            if (visits[next].closed == search)
                continue;
            float cost = visits[leaf].cost + distance(centres[leaf], centres[next]);
            if (visits[next].opened == search && visits[next].cost <= cost)
                continue;
            visits[next] = {cost, leaf, search, 0};
            open.emplace_back(cost + weight * distance(centres[next], centres[goal]), next);
            std::push_heap(open.begin(), open.end(), later);
        }
    }
    if (visits[goal].closed != search)
        return false;
    line.assign(1, centre_of(query.to));
    for (uint32_t leaf = goal; leaf != none; leaf = visits[leaf].parent)
        line.push_back({centres[leaf][0], centres[leaf][1], centres[leaf][2]});
    line.push_back(centre_of(query.from));
    return true;
}

size_t OctreeNavigator::count_leaves() const {
    return centres.size();
}

size_t OctreeNavigator::count_bytes() const {
    return nodes.size() * sizeof(Node) + centres.size() * sizeof(Point) +
           (starts.size() + neighbours.size()) * sizeof(uint32_t);
}
