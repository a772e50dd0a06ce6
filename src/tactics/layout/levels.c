// How far each border is from the walls. The nearest wall is handed from parcel to parcel, so floors never mix.
#include "tactics/layout/analysis.h"

#include "base/sets.h"
#include "tactics/sample.h"

enum { BORDER_SAMPLES = 5 };

static double distance_to_wall(const Layout *layout, uint32_t wall, Vec2 point) {
    const Rim *rim = &layout->walls.items[wall];
    return vec2_distance(point, nearest_between(rim->from, rim->to, point));
}

static bool offer_wall(const Analysis *analysis, uint32_t index, uint32_t wall) {
    Layout *layout = analysis->layout;
    Parcel *parcel = &layout->parcels.items[index];
    float distance =
        parcel->nearest_wall == wall ? INFINITY : (float)distance_to_wall(layout, wall, vec2_of(parcel->centre));
    if (distance >= parcel->wall_distance)
        return true;
    parcel->wall_distance = distance;
    parcel->nearest_wall = wall;
    return heap_push(analysis->host, &layout->keys, sort_key(distance, index));
}

static bool spread_walls(const Analysis *analysis) {
    Layout *layout = analysis->layout;
    const Parcel *parcels = layout->parcels.items;
    for (uint32_t index = 0; index < layout->parcels.count; index++)
        for (uint32_t i = 0; i < parcels[index].wall_count; i++)
            if (!offer_wall(analysis, index, parcels[index].walls[i]))
                return false;
    while (layout->keys.count > 0) {
        uint64_t key = heap_pop(&layout->keys);
        uint32_t index = sort_key_index(key);
        if (sort_key_value(key) > parcels[index].wall_distance)
            continue;
        for (uint32_t next = parcels[index].first_border; next != NO_INDEX;) {
            const Border *border = &layout->borders.items[next];
            int side = border->parcels[1] == index;
            if (!offer_wall(analysis, border->parcels[1 - side], parcels[index].nearest_wall))
                return false;
            next = border->next[side];
        }
    }
    return true;
}

static void note_wall(Parcel *parcel, uint32_t wall) {
    for (uint32_t i = 0; i < parcel->wall_count; i++)
        if (parcel->walls[i] == wall)
            return;
    if (wall != NO_INDEX && parcel->wall_count < NEAR_WALLS)
        parcel->walls[parcel->wall_count++] = wall;
}

static double clearance_at(const Layout *layout, const Border *border, Vec2 point) {
    double least = OPEN_LEVEL;
    for (int side = 0; side < 2; side++) {
        const Parcel *parcel = &layout->parcels.items[border->parcels[side]];
        for (uint32_t i = 0; i < parcel->wall_count; i++) {
            double distance = distance_to_wall(layout, parcel->walls[i], point);
            least = MIN(least, distance);
        }
    }
    return least;
}

static void find_level(const Analysis *analysis, Border *border) {
    for (int i = 0; i < BORDER_SAMPLES; i++) {
        float along = ((float)i + 0.5F) / BORDER_SAMPLES;
        float level = (float)clearance_at(analysis->layout, border, vec2_lerp(border->from, border->to, along)) +
                      analysis->body.radius;
        if (level > border->level) {
            border->level = level;
            border->along = along;
        }
    }
}

static bool measure_girths(const Analysis *analysis) {
    Layout *layout = analysis->layout;
    Rim *walls = layout->walls.items;
    if (!ARRAY_RESIZE(analysis->host, layout->pools, layout->walls.count))
        return false;
    uint32_t *outlines = layout->pools.items;
    sets_start(outlines, layout->walls.count);
    for (uint32_t i = 0; i < 2 * layout->walls.count; i++) {
        uint64_t key = srt_sample_rank(vec3_of(i % 2 ? walls[i / 2].to : walls[i / 2].from, 0));
        uint32_t other = table_get(&layout->wall_ends, key);
        if (other != TABLE_MISSING)
            sets_join(outlines, i / 2, other);
        else if (!srt_table_set(analysis->host, &layout->wall_ends, key, i / 2))
            return false;
    }
    for (uint32_t i = 0; i < layout->walls.count; i++)
        walls[sets_find(outlines, i)].girth += (float)vec2_distance(walls[i].from, walls[i].to);
    for (uint32_t i = 0; i < layout->walls.count; i++)
        walls[i].girth = walls[sets_find(outlines, i)].girth;
    return true;
}

bool srt_analysis_find_levels(Analysis *analysis) {
    Layout *layout = analysis->layout;
    Parcel *parcels = layout->parcels.items;
    Border *borders = layout->borders.items;
    if (!spread_walls(analysis) || !measure_girths(analysis))
        return false;
    for (uint32_t i = 0; i < layout->parcels.count; i++) {
        note_wall(&parcels[i], parcels[i].nearest_wall);
        parcels[i].peak = fminf(parcels[i].wall_distance, OPEN_LEVEL) + analysis->body.radius;
    }
    for (uint32_t i = 0; i < layout->borders.count; i++)
        for (int side = 0; side < 2; side++)
            note_wall(&parcels[borders[i].parcels[side]], parcels[borders[i].parcels[1 - side]].nearest_wall);
    for (uint32_t i = 0; i < layout->borders.count; i++)
        find_level(analysis, &borders[i]);
    return true;
}
