// The usual way to fly: A* between the centres of an octree's free leaves. It is given every advantage that costs no
// new idea: neighbours are listed ahead in flat arrays, nothing is cleared or allocated for a search, leaves are not
// split along the map's border, and its paths are not smoothed.
#ifndef SORTIE_BENCH_PEER_OCTREE_H
#define SORTIE_BENCH_PEER_OCTREE_H

#include "voxel_map.h"

class OctreeNavigator {
  public:
    explicit OctreeNavigator(const VoxelMap &map);

    // The heuristic is multiplied by `weight`. False if there is no path.
    bool find_path(const VoxelQuery &query, float weight, Polyline &line);

    size_t count_leaves() const;
    size_t count_bytes() const; // without the scratch of a search

  private:
    static constexpr uint32_t none = UINT32_MAX;

    struct Node {
        uint32_t first_child = none; // of eight
        uint32_t leaf = none;        // if it is free
    };
    struct Cube {
        Voxel corner;
        int width;
    };
    struct Visit {
        float cost;
        uint32_t parent, opened, closed; // the last two are the numbers of searches
    };
    using Voxels = std::vector<Voxel>::iterator;

    void split(uint32_t node, Cube cube, Voxels first, Voxels end, std::vector<Cube> &cubes);
    uint32_t find_leaf(Voxel voxel, int least_width) const;
    void link(const std::vector<Cube> &cubes);

    Voxel size;
    int width = 1;
    std::vector<Node> nodes;
    std::vector<std::array<float, 3>> centres;
    std::vector<uint32_t> starts, neighbours;

    std::vector<Visit> visits;
    std::vector<std::pair<float, uint32_t>> open;
    uint32_t search = 0;
};

#endif
