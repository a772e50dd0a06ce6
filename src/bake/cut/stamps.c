// Round outlines and margins become polygons that enclose them, so a body never gets less room than its radius.
#include "bake/cut/stamps.h"

#include "base/hash.h"
#include "base/sort.h"
#include "collision/geometry.h"

// How far the corners of such a polygon may stand out, in cells.
#define OVERSHOOT_CELLS 0.25
// An obstacle that reaches no further than this into a body's height, in metres, only grazes it.
#define GRAZE 0.01

enum { LEAST_CIRCLE_SIDES = 8, MOST_CIRCLE_SIDES = 1024, KIND_BITS = 2 };

typedef struct Gatherer {
    const sortie_map *map;
    Stamps *stamps;
    Vec2 origin;
    double overshoot;
    bool out_of_memory;
    // Of the stamp being made.
    Stamp stamp;
    double rounding;
    bool misses;
} Gatherer;

double srt_stamps_reach(const MapSettings *settings) {
    return settings->body.radius + OVERSHOOT_CELLS * settings->cell;
}

// Adds the side that touches the rounding about `point`.
static void add_side(Gatherer *gatherer, Vec2 point, Vec2 normal) {
    HalfPlane side = {normal, vec2_dot(normal, point) + gatherer->rounding};
    double half = gatherer->map->tile_size / 2, spread = half * (fabs(normal.x) + fabs(normal.z));
    double at_centre = half_plane_excess(side, (Vec2){half, half});
    gatherer->misses |= at_centre - spread >= 0;
    if (gatherer->misses || at_centre + spread <= 0)
        return;
    gatherer->out_of_memory |= !ARRAY_PUSH(&gatherer->map->host, gatherer->stamps->sides, side);
    gatherer->stamp.hash = hash_number(hash_number(hash_number(gatherer->stamp.hash, normal.x), normal.z), side.offset);
}

// Adds the sides that go round a corner, between two normals.
static void add_bevels(Gatherer *gatherer, Vec2 corner, Vec2 first, Vec2 last) {
    double least_cosine = gatherer->rounding / (gatherer->rounding + gatherer->overshoot);
    if (gatherer->rounding == 0 || (1 + vec2_dot(first, last)) / 2 >= least_cosine * least_cosine)
        return;
    Vec2 middle = vec2_normalise(vec2_left(vec2_subtract(first, last)));
    add_side(gatherer, corner, middle);
    add_bevels(gatherer, corner, first, middle);
    add_bevels(gatherer, corner, middle, last);
}

static void add_circle(Gatherer *gatherer, Vec2 centre) {
    double needed = ceil(PI * sqrt((gatherer->rounding + gatherer->overshoot) / (2 * gatherer->overshoot)));
    uint32_t count = (uint32_t)CLAMP(needed, LEAST_CIRCLE_SIDES, MOST_CIRCLE_SIDES);
    Stance step = {.cosine = srt_cos(2 * PI / count), .sine = srt_sin(2 * PI / count)};
    for (Vec2 normal = {1, 0}; count > 0 && !gatherer->misses; count--, normal = stance_turn(&step, normal))
        add_side(gatherer, centre, normal);
}

static Vec2 place_corner(const Gatherer *gatherer, const Stance *stance, Ring part, uint32_t corner) {
    return vec2_add(vec2_subtract(vec2_of(stance->position), gatherer->origin),
                    stance_turn(stance, part.points[corner]));
}

static Vec2 edge_normal(const Stance *stance, Ring part, uint32_t edge) {
    Vec2 backward = vec2_subtract(part.points[edge], part.points[ring_after(part, edge)]);
    return stance_turn(stance, vec2_normalise(vec2_left(backward)));
}

static void add_outline(Gatherer *gatherer, const Stance *stance, Ring part) {
    Vec2 before = edge_normal(stance, part, part.count - 1);
    for (uint32_t corner = 0; corner < part.count && !gatherer->misses; corner++) {
        Vec2 point = place_corner(gatherer, stance, part, corner), normal = edge_normal(stance, part, corner);
        add_side(gatherer, point, normal);
        add_bevels(gatherer, point, before, normal);
        before = normal;
    }
}

// False if the part is nowhere near the tile.
static bool measure_part(Gatherer *gatherer, const Stance *stance, Ring part) {
    sortie_bounds bounds = bounds_empty();
    for (uint32_t corner = 0; corner < part.count; corner++)
        bounds = bounds_add(bounds, vec3_of(place_corner(gatherer, stance, part, corner), 0));
    double reach = gatherer->rounding + gatherer->overshoot, size = gatherer->map->tile_size;
    Stamp *stamp = &gatherer->stamp;
    stamp->least = (Vec2){bounds.min.x - reach, bounds.min.z - reach};
    stamp->most = (Vec2){bounds.max.x + reach, bounds.max.z + reach};
    return stamp->least.x < size && stamp->least.z < size && stamp->most.x > 0 && stamp->most.z > 0;
}

static void add_part(Gatherer *gatherer, Stamp blank, const Stance *stance, Ring part) {
    Stamps *stamps = gatherer->stamps;
    gatherer->stamp = blank;
    gatherer->stamp.first_side = stamps->sides.count;
    gatherer->misses = !measure_part(gatherer, stance, part);
    if (part.count == 1)
        add_circle(gatherer, place_corner(gatherer, stance, part, 0));
    else
        add_outline(gatherer, stance, part);
    gatherer->stamp.side_count = stamps->sides.count - gatherer->stamp.first_side;
    if (gatherer->misses)
        stamps->sides.count = gatherer->stamp.first_side;
    else
        gatherer->out_of_memory |= !ARRAY_PUSH(&gatherer->map->host, stamps->stamps, gatherer->stamp);
}

// All but the outline. Areas reach a little beyond the volume's height, as the map's heights are not exact.
static Stamp blank_stamp(const MapSettings *map, const Volume *volume, const Stance *stance, uint32_t pose) {
    const sortie_volume_settings *settings = &volume->settings;
    bool blocks = settings->effect == SORTIE_EFFECT_BLOCK;
    double slack = blocks ? -GRAZE : map->cell_height, body = blocks || settings->margin ? map->body.height : 0;
    StampKind marking = settings->mode == SORTIE_AREAS_TAG ? STAMP_TAG : STAMP_PAINT;
    Stamp stamp = {.low = stance->position.y + settings->bottom - body - slack,
                   .high = stance->position.y + settings->top + slack,
                   .volume = volume->handle,
                   .areas = blocks ? 0 : settings->areas,
                   .kind = blocks ? STAMP_BLOCK : marking,
                   .switchable = settings->pose_count > 0,
                   .active = volume_is_active(volume) && pose == settings->current_pose};
    uint64_t effect = (uint64_t)stamp.areas << 32 | (uint64_t)stamp.kind << 1 | stamp.switchable;
    stamp.hash = hash_number(hash_number(effect, stamp.low), stamp.high);
    return stamp;
}

static void add_volume(void *user, const Volume *volume) {
    Gatherer *gatherer = user;
    const sortie_volume_settings *settings = &volume->settings;
    if (settings->effect > SORTIE_EFFECT_AREAS || (!volume_is_active(volume) && settings->pose_count == 0))
        return;
    bool widened = settings->effect == SORTIE_EFFECT_BLOCK || settings->margin;
    gatherer->rounding = volume->rounding + (widened ? gatherer->map->settings.body.radius : 0);
    for (uint32_t pose = 0; pose < volume_pose_count(volume); pose++) {
        Stance stance = srt_volume_stance(volume, pose);
        Stamp blank = blank_stamp(&gatherer->map->settings, volume, &stance, pose);
        for (uint32_t part = 0; part < volume->part_count; part++)
            add_part(gatherer, blank, &stance, volume_part(volume, part));
    }
}

static bool put_in_order(const sortie_host *host, Stamps *stamps) {
    if (!ARRAY_RESIZE(host, stamps->order, stamps->stamps.count))
        return false;
    for (uint32_t index = 0; index < stamps->stamps.count; index++) {
        const Stamp *stamp = &stamps->stamps.items[index];
        uint64_t key = (uint64_t)stamp->kind << (32 - KIND_BITS) | stamp->hash >> (32 + KIND_BITS);
        stamps->order.items[index] = key << 32 | index;
    }
    srt_sort_keys(stamps->order.items, stamps->order.count);
    stamps->hash = 0;
    for (uint32_t rank = 0; rank < stamps->order.count; rank++)
        stamps->hash = hash_combine(stamps->hash, stamp_at(stamps, rank)->hash);
    return true;
}

bool srt_stamps_gather(const sortie_map *map, int32_t x, int32_t z, Stamps *stamps) {
    double size = map->tile_size, reach = srt_stamps_reach(&map->settings);
    Gatherer gatherer = {.map = map,
                         .stamps = stamps,
                         .origin = {x * size, z * size},
                         .overshoot = OVERSHOOT_CELLS * map->settings.cell};
    sortie_bounds box = {{x * size - reach, -INFINITY, z * size - reach},
                         {(x + 1) * size + reach, INFINITY, (z + 1) * size + reach}};
    stamps->stamps.count = stamps->sides.count = 0;
    srt_volumes_visit_box(srt_geometry_volumes(map->geometry), box, add_volume, &gatherer);
    return !gatherer.out_of_memory && put_in_order(&map->host, stamps);
}

const Stamp *srt_stamps_find_block(const Stamps *stamps, Vec3 point) {
    for (uint32_t index = 0; index < stamps->stamps.count; index++) {
        const Stamp *stamp = &stamps->stamps.items[index];
        bool inside = stamp->kind == STAMP_BLOCK && stamp->active && point.y >= stamp->low && point.y <= stamp->high;
        for (uint32_t side = 0; inside && side < stamp->side_count; side++)
            inside = half_plane_excess(stamps->sides.items[stamp->first_side + side], vec2_of(point)) <= 0;
        if (inside)
            return stamp;
    }
    return NULL;
}

void srt_stamps_release(const sortie_host *host, Stamps *stamps) {
    ARRAY_RELEASE(host, stamps->stamps);
    ARRAY_RELEASE(host, stamps->sides);
    ARRAY_RELEASE(host, stamps->order);
}
