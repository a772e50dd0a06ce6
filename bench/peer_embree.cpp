#include "peer_embree.h"

#include <cstring>

namespace {

template <typename Value>
void fill_buffer(RTCGeometry mesh, RTCBufferType type, RTCFormat format, const std::vector<Value> &triples) {
    void *buffer = rtcSetNewGeometryBuffer(mesh, type, 0, format, 3 * sizeof(Value), triples.size() / 3);
    if (!buffer)
        throw std::runtime_error("Embree could not take the level");
    std::memcpy(buffer, triples.data(), triples.size() * sizeof(Value));
}

RTCRay make_ray(sortie_vec3 from, sortie_vec3 to) {
    auto start = to_floats(from), along = to_floats({to.x - from.x, to.y - from.y, to.z - from.z});
    return {start[0], start[1], start[2], 0, along[0], along[1], along[2], 0, 1, ~0U, 0, 0};
}

} // namespace

EmbreeScene::EmbreeScene(const BenchLevel &level, bool watertight)
    : device(rtcNewDevice("threads=1"), rtcReleaseDevice), scene(rtcNewScene(device.get()), rtcReleaseScene) {
    Owned<RTCGeometryTy> mesh(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    fill_buffer(mesh.get(), RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, level.vertices);
    fill_buffer(mesh.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, level.indices);
    rtcCommitGeometry(mesh.get());
    rtcAttachGeometry(scene.get(), mesh.get());
    rtcSetSceneFlags(scene.get(), watertight ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE);
    rtcCommitScene(scene.get());
}

bool EmbreeScene::is_blocked(sortie_vec3 from, sortie_vec3 to) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRay ray = make_ray(from, to);
    rtcOccluded1(scene.get(), &context, &ray);
    return ray.tfar < 0;
}

std::optional<double> EmbreeScene::cast(sortie_vec3 from, sortie_vec3 to) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{make_ray(from, to), {}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene.get(), &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return std::nullopt;
    return query.ray.tfar;
}
