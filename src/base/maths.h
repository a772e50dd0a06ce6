// Scalar and vector arithmetic. Of the C library's maths, only exactly rounded functions (sqrt, floor, fabs and the
// like) give the same bits everywhere, so trigonometry is our own.
#ifndef SORTIE_BASE_MATHS_H
#define SORTIE_BASE_MATHS_H

#include <sortie/base.h>

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

// These evaluate their arguments twice.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, least, most) MIN(MAX(value, least), most)

static inline double radians(double degrees) {
    return degrees * (PI / 180);
}

static inline double degrees(double angle) {
    return angle * (180 / PI);
}

// Faster than floor() where the processor's baseline lacks a rounding instruction. The value must fit.
static inline int32_t floor_to_int(double value) {
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

double srt_sin(double angle);
double srt_cos(double angle);
double srt_atan2(double y, double x);

// A point or direction seen from above.
typedef struct Vec2 {
    double x, z;
} Vec2;

typedef sortie_vec3 Vec3;

static inline Vec2 vec2_of(Vec3 point) {
    return (Vec2){point.x, point.z};
}

static inline Vec3 vec3_of(Vec2 point, double y) {
    return (Vec3){point.x, y, point.z};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.z + b.z};
}

static inline Vec2 vec2_subtract(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.z - b.z};
}

static inline Vec2 vec2_scale(Vec2 a, double factor) {
    return (Vec2){a.x * factor, a.z * factor};
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, double fraction) {
    return vec2_add(a, vec2_scale(vec2_subtract(b, a), fraction));
}

static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.z * b.z;
}

// Positive when `b` points to the left of `a`, seen from above: the Y part of the three-dimensional cross product.
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.z * b.x - a.x * b.z;
}

// Of length 1: X at an angle of zero, and Z a quarter turn on.
static inline Vec2 vec2_at_angle(double angle) {
    return (Vec2){srt_cos(angle), srt_sin(angle)};
}

// `a` turned a quarter turn to the left.
static inline Vec2 vec2_left(Vec2 a) {
    return (Vec2){a.z, -a.x};
}

// Twice the triangle's area; positive when `point` is left of the line from `from` to `to`.
static inline double vec2_side(Vec2 from, Vec2 to, Vec2 point) {
    return vec2_cross(vec2_subtract(to, from), vec2_subtract(point, from));
}

static inline double vec2_length(Vec2 a) {
    return sqrt(vec2_dot(a, a));
}

static inline double vec2_distance_squared(Vec2 a, Vec2 b) {
    Vec2 offset = vec2_subtract(b, a);
    return vec2_dot(offset, offset);
}

static inline double vec2_distance(Vec2 a, Vec2 b) {
    return sqrt(vec2_distance_squared(a, b));
}

// Zero stays zero.
static inline Vec2 vec2_normalise(Vec2 a) {
    double length = vec2_length(a);
    return length > 0 ? vec2_scale(a, 1 / length) : a;
}

// How far along the segment its nearest point to `point` lies, from 0 to 1.
static inline double vec2_project(Vec2 from, Vec2 to, Vec2 point) {
    Vec2 along = vec2_subtract(to, from);
    double span = vec2_dot(along, along);
    double fraction = span > 0 ? vec2_dot(vec2_subtract(point, from), along) / span : 0;
    return CLAMP(fraction, 0.0, 1.0);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, double fraction) {
    return vec3_add(a, vec3_scale(vec3_subtract(b, a), fraction));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_distance_squared(Vec3 a, Vec3 b) {
    Vec3 offset = vec3_subtract(b, a);
    return vec3_dot(offset, offset);
}

static inline double vec3_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_subtract(b, a));
}

// Zero stays zero.
static inline Vec3 vec3_normalise(Vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

// Axes are numbered X, Y, Z.
static inline Vec3 vec3_clamp_length(Vec3 a, double most) {
    double length = vec3_length(a);
    return length > most ? vec3_scale(a, most / length) : a;
}

static inline double vec3_axis(Vec3 a, uint32_t axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static inline Vec3 vec3_with_axis(Vec3 a, uint32_t axis, double value) {
    return (Vec3){axis == 0 ? value : a.x, axis == 1 ? value : a.y, axis == 2 ? value : a.z};
}

// Inside out, so that the first point added becomes the whole of it.
static inline sortie_bounds bounds_empty(void) {
    return (sortie_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline sortie_bounds bounds_union(sortie_bounds a, sortie_bounds b) {
    return (sortie_bounds){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y), MIN(a.min.z, b.min.z)},
                           {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y), MAX(a.max.z, b.max.z)}};
}

static inline sortie_bounds bounds_add(sortie_bounds bounds, Vec3 point) {
    return bounds_union(bounds, (sortie_bounds){point, point});
}

static inline sortie_bounds bounds_around(Vec3 centre, double reach) {
    Vec3 half = {reach, reach, reach};
    return (sortie_bounds){vec3_subtract(centre, half), vec3_add(centre, half)};
}

static inline Vec3 bounds_clamp(sortie_bounds bounds, Vec3 point) {
    return (Vec3){CLAMP(point.x, bounds.min.x, bounds.max.x), CLAMP(point.y, bounds.min.y, bounds.max.y),
                  CLAMP(point.z, bounds.min.z, bounds.max.z)};
}

static inline bool bounds_overlap(sortie_bounds a, sortie_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

#endif
