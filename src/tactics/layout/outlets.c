#include "tactics/layout/outlets.h"

#include "path/flood.h"
#include "tactics/sample.h"

enum { MOST_ENDS = 32, MOST_TRIES = 3 };
static const double BEYOND = 1.6;        // how much further than the outlets the paths lead
static const double SHRINKING = 0.65;    // of the distance, with each try
static const double CLUSTER_WIDTH = 0.4; // as a share of the distance
static const double CLIFF_HEIGHT = 3, CLIFF_STEEPNESS = 0.4;

typedef struct Tally {
    uint32_t count;
    Vec3 points[MOST_ENDS];
    double weights[MOST_ENDS];
} Tally;

static bool is_under_cliff(Vec3 from, Vec3 point) {
    double drop = from.y - point.y;
    return drop > CLIFF_HEIGHT && drop > CLIFF_STEEPNESS * vec2_distance(vec2_of(from), vec2_of(point));
}

static void vote(Tally *tally, Vec3 point, double weight, double width) {
    uint32_t slot = 0;
    while (slot < tally->count && vec3_distance(tally->points[slot], point) > width)
        slot++;
    if (slot == tally->count)
        tally->points[tally->count++] = point;
    tally->weights[slot] += weight;
}

static Tally take_votes(Crowd *crowd, const Terrain *terrain, Place from, double distance) {
    Place ends[MOST_ENDS];
    uint64_t ranks[MOST_ENDS];
    Scatter scatter = {
        .least = distance, .most = BEYOND * distance, .capacity = MOST_ENDS, .places = ends, .ranks = ranks};
    Tally tally = {0};
    crowd->short_of_memory |= !srt_scatter(terrain->searches[0], from, &scatter);
    for (uint32_t i = 0; i < scatter.count; i++) {
        Stretch stretch = srt_stretch_find(crowd, terrain, from, ends[i]);
        Vec3 point = srt_path_point_at(terrain->searches[0], distance, from.position);
        if (stretch.arrives && !is_under_cliff(from.position, point))
            vote(&tally, point, stretch.length, CLUSTER_WIDTH * distance);
    }
    return tally;
}

Outlets srt_outlets_find(Crowd *crowd, const Terrain *terrain, Place from, double distance) {
    Tally tally = {0};
    for (int attempt = 0; attempt < MOST_TRIES && from.face.tile && tally.count == 0; attempt++) {
        tally = take_votes(crowd, terrain, from, distance);
        distance *= SHRINKING;
    }
    Outlets outlets = {0};
    while (outlets.count < MIN(tally.count, (uint32_t)MOST_OUTLETS)) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < tally.count; i++)
            best = tally.weights[i] > tally.weights[best] ? i : best;
        outlets.points[outlets.count++] = tally.points[best];
        tally.weights[best] = -1;
    }
    return outlets;
}

void srt_outlets_archive(Archive *archive, Outlets *outlets) {
    static const Field fields[] = {FIELD_IN(Outlets, count, 0, MOST_OUTLETS)};
    srt_archive_fields(archive, outlets, FIELDS(fields));
    for (uint32_t i = 0; i < outlets->count && !archive_failed(archive); i++)
        srt_archive_vec3(archive, &outlets->points[i]);
}
