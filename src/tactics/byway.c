#include "tactics/byway.h"

#include "path/flood.h"
#include "tactics/sample.h"

enum { MOST_STOPS = 40, MOST_LEG_SAMPLES = 40 };
static const double SAMPLE_SPACING = 1.5; // metres, unless the leg is too long for that
static const double STOPS_ACROSS = 10;    // of the ground that is in reach
static const double LEAST_GAIN = 0.03;    // the share of a leg's cost that a further stop must save

// An even choice of the places that lie within the detour: those whose hashes are least.
typedef struct Stops {
    const BywayQuery *query;
    double most_length;
    uint32_t count;
    Place places[MOST_STOPS];
    uint64_t ranks[MOST_STOPS];
} Stops;

typedef struct Price {
    double length, cost, toll;
} Price;

static Price add_prices(Price a, Price b) {
    return (Price){a.length + b.length, a.cost + b.cost, a.toll + b.toll};
}

typedef struct Tally {
    const BywayQuery *query;
    double toll;
} Tally;

static void add_toll(void *user, Vec3 position, double metres) {
    Tally *tally = user;
    tally->toll += tally->query->toll(tally->query->user, position) * metres;
}

// The cost is infinite if there is no path.
static bool price_leg(const BywayQuery *query, Place from, Place to, Price *price) {
    sortie_search *search = query->terrain->searches[0];
    if (!srt_path_find(
            search, &(PathQuery){.from = from, .to = to, .filter = query->terrain->filter, .node_budget = UINT32_MAX}))
        return false;
    Tally tally = {.query = query};
    srt_path_sample(search, MAX(SAMPLE_SPACING, search->path.length / MOST_LEG_SAMPLES), add_toll, &tally);
    *price = (Price){search->path.length,
                     search->path.outcome == SORTIE_COMPLETE ? search->path.cost + tally.toll : INFINITY, tally.toll};
    return true;
}

static void offer_stop(void *user, Place place) {
    Stops *stops = user;
    const BywayQuery *query = stops->query;
    uint32_t slot = srt_sample_slot(stops->ranks, stops->count, MOST_STOPS, place.position);
    if (slot == MOST_STOPS)
        return;
    sortie_flood_answer way = srt_flood_measure(query->terrain->searches[0], place);
    if (way.outcome != SORTIE_COMPLETE ||
        way.length + vec3_distance(place.position, query->to.position) > stops->most_length ||
        query->toll(query->user, place.position) >
            query->toll(query->user, query->to.position) + query->toll(query->user, query->from.position))
        return;
    stops->count = MAX(stops->count, slot + 1);
    stops->places[slot] = place;
    stops->ranks[slot] = srt_sample_rank(place.position);
}

static Place middle_of(Face face) {
    Vec2 sum = {0, 0};
    uint32_t count = face_polygon(face)->edge_count;
    for (uint32_t corner = 0; corner < count; corner++)
        sum = vec2_add(sum, edge_start(face.tile, face_edges(face) + corner));
    Vec2 middle = vec2_scale(sum, 1.0 / count);
    return (Place){face, vec3_of(middle, srt_face_height(face, middle))};
}

// A grid covers open ground, and the middles of polygons cover the alleys that it misses.
static bool choose_stops(Stops *stops) {
    const BywayQuery *query = stops->query;
    sortie_search *search = query->terrain->searches[0];
    if (!srt_flood_cover(search, &(FloodQuery){.from = query->from, .max_cost = stops->most_length}))
        return false;
    double spacing = MAX(stops->most_length / STOPS_ACROSS, SAMPLE_SPACING);
    for (uint32_t i = 0; i < srt_flood_face_count(search); i++) {
        Face face = srt_flood_face(search, i);
        srt_face_visit_grid(face, spacing, bounds_around(query->from.position, stops->most_length), offer_stop, stops);
        if (srt_face_area(face) > SAMPLE_SPACING * SAMPLE_SPACING)
            offer_stop(stops, middle_of(face));
    }
    return true;
}

// One leg of the way, and the best way to split it.
typedef struct Split {
    const Place *via; // null if none pays
    Price halves[2];
} Split;

static bool split_leg(const Stops *stops, Place from, Place to, Price whole, double spare, Split *split) {
    double to_beat = whole.cost * (1 - LEAST_GAIN), most_length = whole.length + spare;
    *split = (Split){0};
    for (uint32_t i = 0; i < stops->count && whole.toll > 0; i++) {
        const Place *via = &stops->places[i];
        double onward = vec3_distance(via->position, to.position);
        Price first, second;
        if (vec3_distance(from.position, via->position) + onward >= MIN(to_beat, most_length))
            continue;
        if (!price_leg(stops->query, from, *via, &first))
            return false;
        if (first.cost + onward >= to_beat)
            continue;
        if (!price_leg(stops->query, *via, to, &second))
            return false;
        if (first.cost + second.cost < to_beat && first.length + second.length <= most_length) {
            to_beat = first.cost + second.cost;
            *split = (Split){via, {first, second}};
        }
    }
    return true;
}

static bool improve(const BywayQuery *query, Price *price, Byway *way) {
    Stops stops = {.query = query, .most_length = price->length + query->most_detour};
    Split middle, side;
    if (!choose_stops(&stops) || !split_leg(&stops, query->from, query->to, *price, query->most_detour, &middle))
        return false;
    if (!middle.via)
        return true;
    const Place ends[] = {query->from, *middle.via, query->to};
    for (int half = 0; half < 2; half++) {
        double spare = stops.most_length - middle.halves[0].length - middle.halves[1].length;
        if (!split_leg(&stops, ends[half], ends[half + 1], middle.halves[half], spare, &side))
            return false;
        if (side.via) {
            middle.halves[half] = add_prices(side.halves[0], side.halves[1]);
            way->vias[way->via_count++] = side.via->position;
        }
        if (half == 0)
            way->vias[way->via_count++] = middle.via->position;
    }
    *price = add_prices(middle.halves[0], middle.halves[1]);
    return true;
}

bool srt_byway_find(const BywayQuery *query, Byway *way) {
    *way = (Byway){0};
    Price price = {.cost = INFINITY};
    if (query->from.face.tile && query->to.face.tile && !price_leg(query, query->from, query->to, &price))
        return false;
    if (isinf(price.cost))
        return true;
    if (price.toll > 0 && !improve(query, &price, way))
        return false;
    way->found = true;
    way->length = price.length;
    way->cost = price.cost;
    way->toll = price.toll;
    return true;
}

void srt_byway_archive(Archive *archive, Byway *way) {
    static const Field fields[] = {FIELD(Byway, found), FIELD_IN(Byway, via_count, 0, MOST_VIAS), FIELD(Byway, length),
                                   FIELD(Byway, cost), FIELD(Byway, toll)};
    srt_archive_fields(archive, way, FIELDS(fields));
    for (uint32_t i = 0; i < way->via_count && !archive_failed(archive); i++)
        srt_archive_vec3(archive, &way->vias[i]);
}
