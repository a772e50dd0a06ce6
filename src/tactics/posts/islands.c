// Which of a tile's polygons are joined, and which may have no post: forbidden ground, and sealed pockets.
//
// A pocket is ground within a closed shell of triangles, such as the floor inside a crate. Only our own geometry knows
// the inside of a triangle from its outside. Without it pockets get posts, which no path then leads to.
#include "collision/enclosure.h"
#include "tactics/posts/survey.h"

#define UNVISITED (NO_ISLAND - 1)

// More ground than either of these is meant for play, even if it is enclosed: a sky may face outward.
enum { POCKET_POLYGONS = 48 };
#define POCKET_AREA 1000.0 // square metres

static bool is_enclosed(Survey *survey, Face face) {
    Vec2 middle = srt_face_centre(face);
    survey->rays++;
    return srt_point_is_enclosed(survey->terrain->map->geometry,
                                 vec3_of(middle, srt_face_height(face, middle) + survey->figure.chest));
}

static bool is_among(const Face *faces, uint32_t count, Face face) {
    for (uint32_t index = 0; index < count; index++)
        if (face_equal(faces[index], face))
            return true;
    return false;
}

// A room whose walls face outward is enclosed too, but its door leads to ground that is not.
static bool is_pocket(Survey *survey, Face start) {
    Face faces[POCKET_POLYGONS] = {start};
    uint32_t count = 1;
    double area = 0;
    for (uint32_t next = 0; next < count; next++) {
        Face face = faces[next];
        area += srt_face_area(face);
        if (area > POCKET_AREA || count == POCKET_POLYGONS || !is_enclosed(survey, face))
            return false;
        for (uint32_t corner = 0; corner < face_polygon(face)->edge_count && count < POCKET_POLYGONS; corner++) {
            Face beyond = edge_across(face.tile, &face_edges(face)[corner]);
            if (beyond.tile && !is_among(faces, count, beyond))
                faces[count++] = beyond;
        }
    }
    return true;
}

static void mark_island(SurveyScratch *scratch, Face start, uint32_t island) {
    scratch->islands.items[start.index] = island;
    scratch->stack.items[0] = start.index;
    for (uint32_t count = 1; count > 0;) {
        Face face = {start.tile, scratch->stack.items[--count]};
        for (uint32_t corner = 0; corner < face_polygon(face)->edge_count; corner++) {
            Face beyond = edge_across(face.tile, &face_edges(face)[corner]);
            if (beyond.tile == face.tile && scratch->islands.items[beyond.index] == UNVISITED) {
                scratch->islands.items[beyond.index] = island;
                scratch->stack.items[count++] = beyond.index;
            }
        }
    }
}

void srt_survey_find_islands(Survey *survey) {
    const Tile *tile = survey->tile;
    uint32_t *islands = survey->scratch->islands.items;
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        islands[index] = UNVISITED;
    for (Face face = {tile, 0}; face.index < tile->polygon_count; face.index++) {
        if (islands[face.index] != UNVISITED)
            continue;
        bool sealed = survey->terrain->map->geometry && is_pocket(survey, face);
        mark_island(survey->scratch, face, sealed ? NO_ISLAND : face.index);
    }
    for (uint32_t index = 0; index < tile->polygon_count; index++)
        if (!costs_allow_step(survey->terrain->costs, 0, tile->polygons[index].areas))
            islands[index] = NO_ISLAND;
}
