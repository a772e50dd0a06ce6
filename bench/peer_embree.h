// Embree on one thread: the peer for rays, and the judge of where the source triangles really are.
#ifndef SORTIE_BENCH_PEER_EMBREE_H
#define SORTIE_BENCH_PEER_EMBREE_H

#include "ours.h"

#include <embree3/rtcore.h>

#include <optional>

class EmbreeScene {
  public:
    // A watertight scene is a little slower, but lets no ray slip between two triangles.
    EmbreeScene(const BenchLevel &level, bool watertight);

    bool is_blocked(sortie_vec3 from, sortie_vec3 to) const;

    // The fraction of the way at which the first surface lies.
    std::optional<double> cast(sortie_vec3 from, sortie_vec3 to) const;

  private:
    Owned<RTCDeviceTy> device;
    Owned<RTCSceneTy> scene;
};

#endif
