// The public face of rays and sweeps.
#include "collision/cast.h"

#include "base/error.h"
#include "collision/store.h"

#define LEAST_RADIUS 1.0e-4
#define MAX_BODY_SIZE 1.0e4
#define HEIGHT_ROUNDING 1.0e-6 // lets a sphere's height be a float while its radius is a double

void sortie_hit_init(sortie_hit *hit) {
    *hit = (sortie_hit){.size = sizeof *hit};
}

static sortie_status check_segment(const sortie_geometry *geometry, Vec3 from, Vec3 to, sortie_error *error) {
    TRY(srt_geometry_check_prepared(geometry, error));
    TRY(srt_check_position("from", from, error));
    return srt_check_position("to", to, error);
}

// `contact` is null for a miss.
static void report(const Contact *contact, sortie_hit *hit) {
    sortie_hit_init(hit);
    if (!contact)
        return;
    hit->found = true;
    hit->material = shape_material(contact->shape, contact->triangle);
    hit->fraction = contact->fraction;
    hit->position = contact->position;
    hit->normal = contact->normal;
    hit->shape.id = contact->shape->id;
    hit->user = contact->shape->user;
}

sortie_status sortie_geometry_cast_ray(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                       sortie_hit *hit, sortie_error *error) {
    TRY(check_segment(geometry, from, to, error));
    TRY(CHECK_STRUCT(hit, error));
    Contact contact;
    report(srt_ray_cast(geometry, from, to, SHAPES_VISIBLE, &contact) ? &contact : NULL, hit);
    VolumeContact solid = srt_volumes_cast_ray(srt_geometry_volumes(geometry), from, to);
    if (solid.volume && (!hit->found || solid.fraction < hit->fraction))
        *hit = (sortie_hit){.size = sizeof *hit,
                            .found = true,
                            .fraction = solid.fraction,
                            .position = vec3_lerp(from, to, solid.fraction),
                            .normal = solid.normal,
                            .user = solid.volume->settings.user};
    return SORTIE_OK;
}

// Errs toward false. Calling the full checks would add a tenth to a sight ray's time.
static inline bool is_surely_valid(Vec3 from, Vec3 to) {
    return vec3_dot(from, from) + vec3_dot(to, to) <= (double)SORTIE_MAX_COORDINATE * SORTIE_MAX_COORDINATE;
}

sortie_status sortie_geometry_test_ray(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                       sortie_bool *blocked, sortie_error *error) {
    if (!geometry || geometry->stale || !is_surely_valid(from, to))
        TRY(check_segment(geometry, from, to, error));
    TRY(CHECK_POINTER(blocked, error));
    *blocked = srt_ray_is_blocked(geometry, from, to, SHAPES_VISIBLE);
    return SORTIE_OK;
}

sortie_status sortie_geometry_sweep_body(const sortie_geometry *geometry, sortie_vec3 from, sortie_vec3 to,
                                         double radius, double height, sortie_hit *hit, sortie_error *error) {
    TRY(check_segment(geometry, from, to, error));
    TRY(srt_check_range("radius", radius, LEAST_RADIUS, MAX_BODY_SIZE / 2, error));
    TRY(srt_check_range("height", height, 2 * radius * (1 - HEIGHT_ROUNDING), MAX_BODY_SIZE, error));
    TRY(CHECK_STRUCT(hit, error));
    Contact contact;
    bool found = srt_capsule_sweep(geometry, (Capsule){radius, height}, from, to, SHAPES_VISIBLE, &contact);
    report(found ? &contact : NULL, hit);
    return SORTIE_OK;
}
