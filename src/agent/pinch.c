#include "agent/pinch.h"

#include "path/walk.h"
#include "path/wall.h"

enum { MOST_WALLS = 32, MOST_CROSSED = 16 };
static const double KEY_UNITS = 16; // to the metre, but for height
static const double TOUCH = 1e-3;   // metres
static const double SQUARE = 1e-3;  // the cosine of an angle that still counts as a right angle

typedef struct Survey {
    const sortie_host *host;
    sortie_search *search;
    const Costs *costs;
    double width;
    const Tile *tile;
    TilePinches *list;
} Survey;

uint64_t srt_pinch_key(Vec3 middle) {
    uint64_t x = (uint64_t)floor_to_int(middle.x * KEY_UNITS), z = (uint64_t)floor_to_int(middle.z * KEY_UNITS);
    return hash_combine(hash_combine(x, z), (uint64_t)floor_to_int(middle.y)) & ~UINT64_C(1);
}

// Keeps the list in order, with each pinch once for each polygon. False when memory runs out.
static bool attach(const Survey *survey, Pinch pinch, Face face) {
    TilePinches *list = survey->list;
    uint32_t place = list->pinches.count;
    if (face.tile != survey->tile)
        return true;
    while (place > 0 && list->pinches.items[place - 1].polygon > face.index)
        place--;
    for (uint32_t i = place; i > 0 && list->pinches.items[i - 1].polygon == face.index; i--)
        if (list->pinches.items[i - 1].key == pinch.key)
            return true;
    if (!ARRAY_RESERVE(survey->host, list->pinches, (size_t)list->pinches.count + 1))
        return false;
    Pinch *item = list->pinches.items + place;
    memmove(item + 1, item, (list->pinches.count++ - place) * sizeof *item);
    *item = pinch;
    item->polygon = face.index;
    return true;
}

// A pinch that lies along an edge belongs to the polygons on both sides.
static bool attach_with_neighbours(const Survey *survey, Pinch pinch, Face face) {
    Vec2 middle = vec2_lerp(pinch.a, pinch.b, 0.5);
    for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++) {
        Face next = edge_across(face.tile, &face_edges(face)[i]);
        if (next.tile && vec2_distance(srt_face_closest(next, middle), middle) < TOUCH && !attach(survey, pinch, next))
            return false;
    }
    return attach(survey, pinch, face);
}

// Two corners that face each other each find the pinch between them, so its ends are put in one order.
static bool add_pinch(const Survey *survey, Place corner, Vec2 foot) {
    Step crossed[MOST_CROSSED];
    Trail trail = {crossed, MOST_CROSSED, 0};
    Vec2 a = vec2_of(corner.position);
    Walk walk = srt_walk_ray(survey->costs, corner, foot, &trail);
    if (vec2_distance(vec2_of(walk.end.position), foot) > TOUCH)
        return true;
    bool ordered = a.x != foot.x ? a.x < foot.x : a.z < foot.z;
    Vec2 middle = vec2_scale(vec2_add(a, foot), 0.5);
    Pinch pinch = {ordered ? a : foot, ordered ? foot : a,
                   srt_pinch_key(vec3_of(middle, (corner.position.y + walk.end.position.y) / 2)), 0};
    for (uint32_t i = 0; i < MIN(trail.count, trail.capacity); i++)
        if (!attach_with_neighbours(survey, pinch, crossed[i].face))
            return false;
    return true;
}

// Whether no wall that ends at `end` comes any nearer to `other` than that end does.
static bool is_nearest_end(const Wall *walls, uint32_t count, Vec2 end, Vec2 other) {
    Vec2 across = vec2_normalise(vec2_subtract(other, end));
    for (uint32_t i = 0; i < count; i++) {
        bool starts = vec2_distance_squared(walls[i].from, end) == 0;
        if (starts || vec2_distance_squared(walls[i].to, end) == 0) {
            Vec2 along = vec2_normalise(vec2_subtract(starts ? walls[i].to : walls[i].from, end));
            if (vec2_dot(along, across) > SQUARE)
                return false;
        }
    }
    return true;
}

static bool survey_corner(const Survey *survey, Face face, Vec2 corner) {
    Place place = {face, vec3_of(corner, srt_face_height(face, corner))};
    Wall walls[MOST_WALLS];
    uint32_t count;
    if (!srt_walls_gather(survey->search, survey->costs, place, survey->width, walls, MOST_WALLS, &count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        double along = vec2_project(walls[i].from, walls[i].to, corner);
        Vec2 foot = along < 1 ? vec2_lerp(walls[i].from, walls[i].to, along) : walls[i].to;
        if (walls[i].distance > TOUCH && is_nearest_end(walls, count, corner, foot) &&
            is_nearest_end(walls, count, foot, corner) && !add_pinch(survey, place, foot))
            return false;
    }
    return true;
}

// The corners of a neighbouring tile count too, where their pinches could reach this one.
static bool survey_corners(const Survey *survey, const Tile *tile) {
    double half = survey->search->map->tile_size / 2, reach = half + survey->width;
    Vec2 centre = vec2_add(vec2_of(survey->tile->origin), (Vec2){half, half});
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++) {
        for (uint32_t i = 0; i < face_polygon(face)->edge_count; i++) {
            const Edge *edge = &face_edges(face)[i];
            Vec2 corner = edge_start(tile, edge);
            if (fabs(corner.x - centre.x) <= reach && fabs(corner.z - centre.z) <= reach &&
                !costs_face_across(survey->costs, face, edge).tile && !survey_corner(survey, face, corner))
                return false;
        }
    }
    return true;
}

static bool index_polygons(const Survey *survey) {
    TilePinches *list = survey->list;
    if (!ARRAY_RESIZE(survey->host, list->starts, (size_t)survey->tile->polygon_count + 1))
        return false;
    for (uint32_t polygon = 0, place = 0; polygon < list->starts.count; polygon++) {
        while (place < list->pinches.count && list->pinches.items[place].polygon < polygon)
            place++;
        list->starts.items[polygon] = place;
    }
    return true;
}

// A neighbour's revision also follows the tiles beyond it, which only a giant's pinches can reach.
static bool update_tile(const Survey *survey) {
    enum { AROUND = 9 };
    const Tile *around[AROUND];
    uint64_t stamp = (uint64_t)(survey->width * KEY_UNITS / TOUCH);
    bool reaches_far = 2 * survey->width >= survey->search->map->tile_size;
    for (int i = 0; i < AROUND; i++) {
        around[i] = srt_map_tile_at(survey->search->map, survey->tile->x + i % 3 - 1, survey->tile->z + i / 3 - 1);
        stamp = around[i] ? hash_combine(hash_combine(stamp, around[i]->id), reaches_far ? around[i]->revision : 0)
                          : hash_mix(stamp);
    }
    TilePinches *list = survey->list;
    if (stamp == list->stamp)
        return true;
    list->stamp = list->pinches.count = list->starts.count = 0;
    for (int i = 0; i < AROUND; i++)
        if (around[i] && !survey_corners(survey, around[i]))
            return false;
    if (list->pinches.count > 0 && !index_polygons(survey))
        return false;
    list->stamp = stamp;
    return true;
}

bool srt_pinches_update(const sortie_host *host, Pinches *pinches, sortie_search *search, const Costs *costs,
                        double width) {
    const sortie_map *map = search->map;
    if (pinches->revision == map->revision && pinches->width == width)
        return true;
    while (pinches->tiles.count < map->tiles.count)
        if (!ARRAY_PUSH(host, pinches->tiles, (TilePinches){0}))
            return false;
    for (uint32_t slot = 0; slot < map->tiles.count; slot++) {
        Survey survey = {host, search, costs, width, map->tiles.items[slot], &pinches->tiles.items[slot]};
        if (survey.tile && !update_tile(&survey))
            return false;
    }
    pinches->revision = map->revision;
    pinches->width = width;
    return true;
}

void srt_pinches_release(const sortie_host *host, Pinches *pinches) {
    for (uint32_t slot = 0; slot < pinches->tiles.count; slot++) {
        ARRAY_RELEASE(host, pinches->tiles.items[slot].pinches);
        ARRAY_RELEASE(host, pinches->tiles.items[slot].starts);
    }
    ARRAY_RELEASE(host, pinches->tiles);
}
