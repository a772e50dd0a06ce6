// The posts along a tile's walls: cover, perches, climbs, and open ones where a wall is none of those.
#include "base/sort.h"
#include "path/walk.h"
#include "tactics/posts/survey.h"

#define OFF_THE_WALL 0.02  // metres: keeps a post within its polygon, however its position is rounded
#define DEEPEST_VIEW 100.0 // metres: a ledge with nothing this far under it is the end of the world
#define CROWDED 0.45       // of the spacing: a post this near to another adds nothing

static double body_radius(const Survey *survey) {
    return survey->terrain->map->settings.body.radius;
}

static Vec2 outward_of(const WallRun *run) {
    return vec2_left(vec2_normalise(vec2_subtract(run->from, run->to)));
}

static bool is_covered(Survey *survey, Vec3 feet, Vec2 facing, double height) {
    Vec3 from = raised(feet, height);
    return srt_survey_is_blocked(survey, from,
                                 shifted(from, facing, body_radius(survey) + survey->settings->cover_reach));
}

static void push_run(Survey *survey, WallRun run) {
    survey->short_of_memory |= !ARRAY_PUSH(survey->host, survey->scratch->runs, run);
}

static void feel_along(Survey *survey, WallRun wall) {
    Face face = {survey->tile, wall.polygon};
    Vec2 outward = outward_of(&wall);
    uint32_t count = (uint32_t)ceil(vec2_distance(wall.from, wall.to) / survey->settings->probe_spacing);
    WallRun run = wall;
    for (uint32_t probe = 0; probe < count; probe++) {
        Vec2 point = vec2_lerp(wall.from, wall.to, (probe + 0.5) / count);
        bool covered = is_covered(survey, vec3_of(point, srt_face_height(face, point)), outward, survey->figure.chest);
        if (probe > 0 && covered != run.covered) {
            run.to = vec2_lerp(wall.from, wall.to, (double)probe / count);
            push_run(survey, run);
            run = (WallRun){run.to, wall.to, wall.polygon, covered};
        }
        run.covered = covered;
    }
    if (count > 0)
        push_run(survey, run);
}

static void find_runs(Survey *survey) {
    const Tile *tile = survey->tile;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++) {
        const Edge *edges = face_edges(face);
        uint32_t count = face_polygon(face)->edge_count;
        for (uint32_t corner = 0; corner < count && survey->scratch->islands.items[face.index] != NO_ISLAND; corner++)
            if (edges[corner].neighbour == NO_POLYGON)
                feel_along(survey, (WallRun){edge_start(tile, &edges[corner]),
                                             edge_start(tile, &edges[corner_after(corner, count)]), face.index, false});
    }
}

static void try_side(Survey *survey, Post *post, Face face, sortie_opening side) {
    Vec3 feet = post->location.position;
    double step = survey->settings->side_step;
    Vec3 aside = shifted(feet, vec2_left(post->facing), side == SORTIE_OPENING_LEFT ? step : -step);
    aside = srt_walk_move(survey->terrain->costs, (Place){face, feet}, vec2_of(aside), NULL).end.position;
    double height = post->cover == SORTIE_COVER_LOW ? survey->figure.chest : survey->figure.muzzle;
    if (vec2_distance(vec2_of(aside), vec2_of(feet)) < step / 2 || is_covered(survey, aside, post->facing, height))
        return;
    Vec3 move = vec3_subtract(aside, feet);
    float *stored = post->steps[side - SORTIE_OPENING_LEFT];
    stored[0] = (float)move.x;
    stored[1] = (float)move.y;
    stored[2] = (float)move.z;
    post->openings |= (uint8_t)(1U << side);
}

static bool overlooks_a_drop(Survey *survey, const Post *post) {
    Vec3 muzzle = srt_post_firing(&survey->figure, post, SORTIE_OPENING_LEAN).muzzle;
    Vec3 under = raised(muzzle, -survey->figure.muzzle - survey->settings->perch_drop);
    return !srt_survey_is_blocked(survey, muzzle, under) &&
           !srt_survey_is_blocked(survey, raised(post->location.position, survey->figure.muzzle), muzzle) &&
           srt_survey_is_blocked(survey, under, raised(under, -DEEPEST_VIEW));
}

void srt_survey_measure(Survey *survey, Post *post, Face face) {
    const Figure *figure = &survey->figure;
    Vec3 feet = post->location.position;
    if (is_covered(survey, feet, post->facing, figure->chest) && is_covered(survey, feet, post->facing, figure->knee)) {
        post->cover = is_covered(survey, feet, post->facing, figure->muzzle) ? SORTIE_COVER_HIGH : SORTIE_COVER_LOW;
        try_side(survey, post, face, SORTIE_OPENING_LEFT);
        try_side(survey, post, face, SORTIE_OPENING_RIGHT);
    }
    if (post->cover == SORTIE_COVER_HIGH)
        post->openings &= (uint8_t) ~(1U << SORTIE_OPENING_TOP);
    else if (overlooks_a_drop(survey, post))
        post->openings |= 1U << SORTIE_OPENING_LEAN;
}

static Place place_on_run(const Survey *survey, const WallRun *run, double fraction) {
    Face face = {survey->tile, run->polygon};
    Vec2 point = vec2_add(vec2_lerp(run->from, run->to, fraction), vec2_scale(outward_of(run), -OFF_THE_WALL));
    point = srt_face_closest(face, point);
    return (Place){face, vec3_of(point, srt_face_height(face, point))};
}

static void try_post(Survey *survey, const WallRun *run, double fraction, double spacing) {
    Place place = place_on_run(survey, run, fraction);
    if (srt_survey_is_crowded(survey, place, CROWDED * spacing))
        return;
    Post post = post_at(place_location(place));
    post.facing = outward_of(run);
    srt_survey_measure(survey, &post, place.face);
    if (post_has_opening(&post, SORTIE_OPENING_LEAN))
        post.kind = SORTIE_POST_PERCH;
    else if (post.cover != SORTIE_COVER_NONE)
        post.kind = SORTIE_POST_COVER;
    else
        post.facing = (Vec2){0, 0};
    srt_survey_add(survey, post, place.face);
}

// The outermost posts stand just far enough in to hide a body, which leaves the least way to step out and fire.
static void line_cover(Survey *survey, const WallRun *run) {
    double length = vec2_distance(run->from, run->to), spacing = survey->settings->cover_spacing;
    double inset = survey->figure.flank + survey->settings->probe_spacing * 0.75, span = length - 2 * inset;
    uint32_t gaps = span > CROWDED * spacing ? (uint32_t)ceil(span / spacing) : 0;
    for (uint32_t index = 0; index <= gaps; index++)
        try_post(survey, run, gaps ? (inset + span * index / gaps) / length : 0.5, spacing);
}

static uint32_t open_count(const Survey *survey, const WallRun *run) {
    return (uint32_t)ceil(vec2_distance(run->from, run->to) / survey->settings->open_spacing);
}

static void line_bare_edge(Survey *survey, const WallRun *run) {
    for (uint32_t index = 0, count = open_count(survey, run); index < count; index++)
        try_post(survey, run, (index + 0.5) / count, survey->settings->open_spacing);
}

// Whether there is ground over the wall within reach, and room to rise to it and step on to it.
static bool has_ledge(Survey *survey, Place place, Vec2 facing) {
    const MapSettings *baked = &survey->terrain->map->settings;
    double least = survey->figure.muzzle, range = survey->settings->climb_reach - least;
    Vec3 beyond = raised(shifted(place.position, facing, 2 * (baked->body.radius + baked->cell)), least);
    sortie_reach reach = {baked->body.radius, (float)MAX(range, 0), 0};
    Place top = srt_map_locate(survey->terrain->map, (sortie_location){.position = beyond}, &reach);
    if (!top.face.tile)
        return false;
    Vec3 hands = vec3_of(vec2_of(place.position), top.position.y + survey->figure.knee);
    return !srt_survey_is_blocked(survey, hands, raised(top.position, survey->figure.knee)) &&
           !srt_survey_is_blocked(survey, raised(place.position, survey->figure.chest), hands);
}

static void add_climb(Survey *survey, Place place, Vec2 facing) {
    Post post = post_at(place_location(place));
    post.kind = SORTIE_POST_CLIMB;
    post.facing = facing;
    srt_survey_measure(survey, &post, place.face);
    srt_survey_add(survey, post, place.face);
}

static void line_climbs(Survey *survey, const WallRun *run) {
    if (vec2_distance(run->from, run->to) < 2 * body_radius(survey))
        return;
    for (uint32_t index = 0, count = open_count(survey, run); index < count; index++) {
        Place place = place_on_run(survey, run, (index + 0.5) / count);
        if (has_ledge(survey, place, outward_of(run)))
            add_climb(survey, place, outward_of(run));
    }
}

static void mark_ladders(Survey *survey) {
    for (uint32_t index = 0; index < survey->tile->exits.count; index++) {
        const Crossing *crossing = &survey->tile->exits.items[index];
        Place place = {{survey->tile, crossing->from_polygon}, crossing->from};
        if (crossing->kind == SORTIE_LINK_LADDER && crossing->to.y > crossing->from.y &&
            survey->scratch->islands.items[place.face.index] != NO_ISLAND &&
            !srt_survey_is_crowded(survey, place, body_radius(survey)))
            add_climb(survey, place, vec2_normalise(vec2_of(vec3_subtract(crossing->to, crossing->from))));
    }
}

void srt_survey_walls(Survey *survey) {
    SurveyScratch *scratch = survey->scratch;
    find_runs(survey);
    survey->short_of_memory |= !ARRAY_RESIZE(survey->host, scratch->keys, scratch->runs.count);
    if (survey->unanswered || survey->short_of_memory)
        return;
    // Long cover goes first, so that it is the bevels at its corners that are crowded out.
    for (uint32_t index = 0; index < scratch->runs.count; index++) {
        const WallRun *run = &scratch->runs.items[index];
        double length = vec2_distance(run->from, run->to);
        scratch->keys.items[index] = sort_key((float)(run->covered ? -length : 1 / length), index);
    }
    srt_sort_keys(scratch->keys.items, scratch->keys.count);
    mark_ladders(survey);
    for (uint32_t rank = 0; rank < scratch->keys.count; rank++) {
        const WallRun *run = &scratch->runs.items[sort_key_index(scratch->keys.items[rank])];
        (run->covered ? line_cover : line_bare_edge)(survey, run);
    }
    for (uint32_t index = 0; index < scratch->runs.count; index++)
        if (scratch->runs.items[index].covered)
            line_climbs(survey, &scratch->runs.items[index]);
}
