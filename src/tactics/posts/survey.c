#include "tactics/posts/survey.h"

#include "base/sort.h"
#include "collision/geometry.h"

#define ANKLE 0.1     // metres: a volume that stands on the ground holds the posts on it, whatever the rounding
#define ID_UNITS 32.0 // in a metre: posts of one kind that are nearer than one of these are the same

// A designer's post may float a little, or stand in the margin that the mesh keeps from walls.
static const sortie_reach AUTHORED_REACH = {1, 1, 2};

bool srt_survey_is_blocked(Survey *survey, Vec3 from, Vec3 to) {
    CastAnswer answer = srt_cast_line(survey->casts, from, to);
    survey->rays++;
    survey->unanswered += answer == CAST_UNKNOWN;
    return answer == CAST_BLOCKED;
}

static int32_t cell_of(const Survey *survey, double offset) {
    return (int32_t)CLAMP(offset * SURVEY_CELLS / survey->terrain->map->tile_size, 0, SURVEY_CELLS - 1);
}

bool srt_survey_is_crowded(const Survey *survey, Place place, double distance) {
    const SurveyScratch *scratch = survey->scratch;
    Vec3 local = vec3_subtract(place.position, survey->tile->origin);
    int32_t west = cell_of(survey, local.x - distance), east = cell_of(survey, local.x + distance);
    for (int32_t z = cell_of(survey, local.z - distance), south = cell_of(survey, local.z + distance); z <= south; z++)
        for (int32_t x = west; x <= east; x++)
            for (uint32_t number = survey->cells[z][x]; number;) {
                const PlacedPost *other = &scratch->placed.items[number - 1];
                if (other->island == scratch->islands.items[place.face.index] &&
                    vec3_distance_squared(other->post.location.position, place.position) < distance * distance)
                    return true;
                number = other->next;
            }
    return false;
}

static uint64_t id_of(const Tile *tile, const Post *post) {
    const Vec3 *position = &post->location.position;
    const double coordinates[] = {position->x, position->y / 8, position->z}; // heights shift when a tile is rebuilt
    uint64_t hash = post->kind;
    for (size_t axis = 0; axis < COUNT_OF(coordinates); axis++)
        hash = hash_combine(hash, (uint32_t)floor_to_int(coordinates[axis] * ID_UNITS + 0.5));
    return (uint64_t)tile_tag(tile->x, tile->z) << TILE_TAG_SHIFT | hash >> TILE_TAG_SHIFT | 1;
}

static void keep_post(Survey *survey, Post post, Face face) {
    SurveyScratch *scratch = survey->scratch;
    Vec3 local = vec3_subtract(post.location.position, survey->tile->origin);
    uint32_t *cell = &survey->cells[cell_of(survey, local.z)][cell_of(survey, local.x)];
    post.id = id_of(survey->tile, &post);
    if (ARRAY_PUSH(survey->host, scratch->placed, (PlacedPost){post, scratch->islands.items[face.index], *cell}))
        *cell = scratch->placed.count;
    else
        survey->short_of_memory = true;
}

static bool forbids(const Volume *volume, const Post *post) {
    const sortie_volume_settings *settings = &volume->settings;
    return (settings->effect == SORTIE_EFFECT_ADD_POST || settings->post_kinds >> post->kind & 1) &&
           srt_volume_holds(volume, raised(post->location.position, ANKLE));
}

void srt_survey_add(Survey *survey, Post post, Face face) {
    for (uint32_t index = 0; index < survey->scratch->markup.count; index++)
        if (forbids(survey->scratch->markup.items[index], &post))
            return;
    keep_post(survey, post, face);
}

// In the order of their slots, which is the same after saving and loading.
static void gather_markup(void *user, const Volume *volume) {
    Survey *survey = user;
    SurveyScratch *scratch = survey->scratch;
    uint8_t effect = volume->settings.effect;
    if ((effect != SORTIE_EFFECT_ADD_POST && effect != SORTIE_EFFECT_FORBID_POSTS) || !volume_is_active(volume))
        return;
    if (!ARRAY_RESERVE(survey->host, scratch->markup, (size_t)scratch->markup.count + 1)) {
        survey->short_of_memory = true;
        return;
    }
    uint32_t place = scratch->markup.count++;
    for (; place > 0 && scratch->markup.items[place - 1] > volume; place--)
        scratch->markup.items[place] = scratch->markup.items[place - 1];
    scratch->markup.items[place] = volume;
}

static void add_authored_post(Survey *survey, const Volume *volume) {
    Stance stance = srt_volume_stance(volume, volume->settings.current_pose);
    Place place = srt_map_locate(survey->terrain->map, (sortie_location){.position = stance.position}, &AUTHORED_REACH);
    unsigned kinds = volume->settings.post_kinds & ((1U << SORTIE_POST_KIND_COUNT) - 1);
    if (place.face.tile != survey->tile || !kinds)
        return;
    Post post = post_at(place_location(place));
    post.kind = (uint8_t)bits_lowest(kinds);
    if (post.kind != SORTIE_POST_OPEN) {
        post.facing = stance_turn(&stance, (Vec2){1, 0});
        srt_survey_measure(survey, &post, place.face);
    }
    keep_post(survey, post, place.face);
}

static void apply_markup(Survey *survey) {
    const sortie_map *map = survey->terrain->map;
    Vec3 origin = survey->tile->origin;
    double margin = AUTHORED_REACH.sideways, across = map->tile_size + margin;
    sortie_bounds box = {{origin.x - margin, -INFINITY, origin.z - margin},
                         {origin.x + across, INFINITY, origin.z + across}};
    if (map->geometry)
        srt_volumes_visit_box(srt_geometry_volumes(map->geometry), box, gather_markup, survey);
    for (uint32_t index = 0; index < survey->scratch->markup.count; index++)
        if (survey->scratch->markup.items[index]->settings.effect == SORTIE_EFFECT_ADD_POST)
            add_authored_post(survey, survey->scratch->markup.items[index]);
}

// The lattice is anchored at the world's origin, so it runs on from tile to tile.
static void strew_polygon(Survey *survey, Face face) {
    double spacing = survey->settings->open_spacing;
    sortie_bounds box = bounds_empty();
    for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++)
        box = bounds_add(box, edge_start_3d(face.tile, &face_edges(face)[corner]));
    for (int32_t row = -floor_to_int(0.5 - box.min.z / spacing); (row + 0.5) * spacing < box.max.z; row++)
        for (int32_t column = -floor_to_int(0.5 - box.min.x / spacing); (column + 0.5) * spacing < box.max.x;
             column++) {
            Vec2 point = {(column + 0.5) * spacing, (row + 0.5) * spacing};
            if (!srt_face_holds(face, point))
                continue;
            Place place = {face, vec3_of(point, srt_face_height(face, point))};
            if (!srt_survey_is_crowded(survey, place, spacing / 3))
                srt_survey_add(survey, post_at(place_location(place)), face);
        }
}

static bool list_by_id(const sortie_host *host, SurveyScratch *scratch, PostList *posts) {
    uint32_t count = scratch->placed.count;
    if (!ARRAY_RESIZE(host, scratch->keys, count) || !ARRAY_RESERVE(host, *posts, count))
        return false;
    for (uint32_t index = 0; index < count; index++)
        scratch->keys.items[index] = scratch->placed.items[index].post.id << TILE_TAG_SHIFT | index;
    srt_sort_keys(scratch->keys.items, count);
    posts->count = 0;
    for (uint32_t rank = 0; rank < count; rank++) {
        const Post *post = &scratch->placed.items[sort_key_index(scratch->keys.items[rank])].post;
        if (posts->count == 0 || posts->items[posts->count - 1].id != post->id)
            posts->items[posts->count++] = *post;
    }
    return true;
}

bool srt_survey_tile(Survey *survey, PostList *posts) {
    SurveyScratch *scratch = survey->scratch;
    uint32_t polygon_count = survey->tile->polygon_count;
    scratch->runs.count = scratch->placed.count = scratch->markup.count = 0;
    survey->short_of_memory = !ARRAY_RESIZE(survey->host, scratch->islands, polygon_count) ||
                              !ARRAY_RESERVE(survey->host, scratch->stack, polygon_count);
    if (survey->short_of_memory)
        return false;
    srt_survey_find_islands(survey);
    apply_markup(survey);
    srt_survey_walls(survey);
    if (survey->unanswered)
        return false;
    for (Face face = {survey->tile, 0}; face.index < polygon_count; face.index++)
        if (scratch->islands.items[face.index] != NO_ISLAND)
            strew_polygon(survey, face);
    survey->short_of_memory = survey->short_of_memory || !list_by_id(survey->host, scratch, posts);
    return !survey->short_of_memory;
}

void srt_survey_release(const sortie_host *host, SurveyScratch *scratch) {
    ARRAY_RELEASE(host, scratch->islands);
    ARRAY_RELEASE(host, scratch->stack);
    ARRAY_RELEASE(host, scratch->runs);
    ARRAY_RELEASE(host, scratch->placed);
    ARRAY_RELEASE(host, scratch->keys);
    ARRAY_RELEASE(host, scratch->markup);
}
