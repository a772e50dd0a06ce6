// The voxel benchmarks of Brewer and Sturtevant (SoCS 2018).
#ifndef SORTIE_BENCH_VOXEL_MAP_H
#define SORTIE_BENCH_VOXEL_MAP_H

#include "ours.h"

using Voxel = std::array<int, 3>;

struct VoxelQuery {
    Voxel from, to;
    double grid_length; // the shortest over 26 neighbours
};

struct VoxelMap {
    // Reads PATH, and every `stride`th query of PATH.3dscen.
    VoxelMap(const std::string &path, size_t stride);

    // Whether the line stays within free voxels, judged at close samples.
    bool is_clear(const Polyline &line) const;

    Voxel size{};
    std::vector<Voxel> blocked; // sorted
    std::vector<VoxelQuery> queries;
};

inline sortie_vec3 centre_of(Voxel voxel) {
    return {voxel[0] + 0.5, voxel[1] + 0.5, voxel[2] + 0.5};
}

#endif
