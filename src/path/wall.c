// Polygons are taken nearest first, so the search ends as soon as no nearer wall can turn up.
#include "path/wall.h"

typedef struct Gathering {
    sortie_search *search;
    const Costs *costs;
    Vec2 centre;
    double radius; // shrinks once the list is full
    Wall *walls;
    uint32_t capacity, count;
} Gathering;

static void keep_wall(Gathering *gathering, Wall wall) {
    Wall *walls = gathering->walls;
    if (gathering->count == gathering->capacity && wall.distance >= gathering->radius)
        return;
    gathering->count += gathering->count < gathering->capacity;
    uint32_t place = gathering->count - 1;
    for (; place > 0 && walls[place - 1].distance > wall.distance; place--)
        walls[place] = walls[place - 1];
    walls[place] = wall;
    if (gathering->count == gathering->capacity)
        gathering->radius = walls[gathering->count - 1].distance;
}

// The search's corridor lists the polygons found, and its heap orders them.
static bool queue_face(sortie_search *search, Face face, double distance) {
    uint32_t *mark = marks_of_face(search->host, &search->marks, face);
    if (!mark || *mark)
        return mark != NULL;
    *mark = 1;
    return heap_push(search->host, &search->heap, sort_key((float)distance, search->corridor.count)) &&
           ARRAY_PUSH(search->host, search->corridor, (Step){face, NULL});
}

static double distance_squared_to(const Gathering *gathering, Vec2 from, Vec2 to) {
    return vec2_distance_squared(gathering->centre, vec2_lerp(from, to, vec2_project(from, to, gathering->centre)));
}

// A polygon that was queued under a wider circle may have fallen outside it since, and then offers nothing.
static bool look_round(Gathering *gathering, Face face) {
    const Edge *edges = face_edges(face);
    for (uint32_t corner = 0, count = face_polygon(face)->edge_count; corner < count; corner++) {
        Vec2 from = edge_start(face.tile, &edges[corner]),
             to = edge_start(face.tile, &edges[corner_after(corner, count)]);
        double squared = distance_squared_to(gathering, from, to);
        if (squared > gathering->radius * gathering->radius)
            continue;
        Face next = costs_face_across(gathering->costs, face, &edges[corner]);
        if (!next.tile)
            keep_wall(gathering, (Wall){from, to, face, sqrt(squared)});
        else if (!queue_face(gathering->search, next, sqrt(squared)))
            return false;
    }
    return true;
}

bool srt_walls_gather(sortie_search *search, const Costs *costs, Place centre, double radius, Wall *walls,
                      uint32_t capacity, uint32_t *count) {
    Gathering gathering = {search, costs, vec2_of(centre.position), radius, walls, capacity, 0};
    bool done = srt_search_begin(search) && queue_face(search, centre.face, 0);
    while (done && search->heap.count > 0)
        done = look_round(&gathering, search->corridor.items[sort_key_index(heap_pop(&search->heap))].face);
    search->corridor.count = 0;
    *count = gathering.count;
    return done;
}
