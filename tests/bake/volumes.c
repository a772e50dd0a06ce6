#include "volumes.h"

#include "support/check.h"

sortie_pose stage_pose(const Stage *stage, double x, double y, double z, double turn) {
    return (sortie_pose){stage_point(stage, x, y, z), stage->pose.turn + turn};
}

sortie_volume_settings box_volume(const Stage *stage, Vec3 at, double width, double depth) {
    sortie_volume_settings settings;
    sortie_volume_settings_init(&settings);
    settings.pose = stage_pose(stage, at.x, at.y, at.z, 0);
    settings.width = width;
    settings.depth = depth;
    return settings;
}

sortie_volume_settings cylinder_volume(const Stage *stage, Vec3 at, double radius) {
    sortie_volume_settings settings = box_volume(stage, at, 0, 0);
    settings.form = SORTIE_VOLUME_CYLINDER;
    settings.radius = radius;
    return settings;
}

sortie_volume stage_add_volume(Stage *stage, sortie_volume_settings settings) {
    sortie_volume volume;
    assert_ok(sortie_volume_add(stage->geometry, &settings, &volume, &error));
    return volume;
}

sortie_update_report stage_update(Stage *stage) {
    sortie_update_report report;
    sortie_update_report_init(&report);
    assert_ok(sortie_map_update(stage->map, &report, &error));
    assert_ok(srt_map_validate(stage->map, &error));
    return report;
}

uint64_t mesh_hash(const sortie_map *map) {
    uint64_t hash = 0;
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        hash = hash_combine(hash, map_tile_in_order(map, rank)->hash);
    return hash;
}

static double distance_to_outline(const Vec3 *corners, uint32_t count, Vec2 point) {
    double least = INFINITY;
    bool inside = false;
    for (uint32_t corner = 0; corner < count; corner++) {
        Vec2 from = vec2_of(corners[corner]), to = vec2_of(corners[(corner + 1) % count]);
        least = fmin(least, vec2_distance(point, vec2_lerp(from, to, vec2_project(from, to, point))));
        if ((from.z > point.z) != (to.z > point.z))
            inside ^= point.x < from.x + (to.x - from.x) * (point.z - from.z) / (to.z - from.z);
    }
    return inside ? -least : least;
}

double distance_to_volume(const sortie_volume_settings *volume, Vec3 point) {
    sortie_pose pose = volume->pose_count ? volume->poses[volume->current_pose] : volume->pose;
    Vec3 offset = vec3_subtract(point, pose.position);
    double sine = sin(radians(pose.turn)), cosine = cos(radians(pose.turn));
    Vec2 local = {offset.x * cosine - offset.z * sine, offset.x * sine + offset.z * cosine};
    if (volume->form == SORTIE_VOLUME_CYLINDER)
        return vec2_length(local) - volume->radius;
    if (volume->form == SORTIE_VOLUME_POLYGON)
        return distance_to_outline(volume->corners, volume->corner_count, local);
    double x = volume->width / 2, z = volume->depth / 2;
    return distance_to_outline((const Vec3[]){{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}}, 4, local);
}

static void assert_walls_are_real(const sortie_map *map, Face face) {
    const Edge *edges = face_edges(face);
    for (uint32_t corner = 0, count = face_polygon(face)->edge_count; corner < count; corner++) {
        Vec2 from = edge_start(face.tile, &edges[corner]), to = edge_start(face.tile, &edges[(corner + 1) % count]);
        if (edges[corner].neighbour != NO_POLYGON || vec2_distance(from, to) < 0.05)
            continue;
        Vec2 middle = vec2_lerp(from, to, 0.5), outward = vec2_normalise(vec2_left(vec2_subtract(from, to)));
        Vec2 beyond = vec2_add(middle, vec2_scale(outward, 0.0002));
        sortie_location location = {.position = vec3_of(beyond, srt_face_height(face, middle))};
        Face other = srt_map_locate(map, location, &(sortie_reach){0, 0.02F, 0.02F}).face;
        require(!other.tile || face_equal(other, face), "a crack at %.4f, %.4f", middle.x, middle.z);
    }
}

void assert_no_cracks(const sortie_map *map) {
    for (uint32_t rank = 0; rank < map->order.count; rank++)
        for (Face face = {map_tile_in_order(map, rank), 0}; face.index < face.tile->polygon_count; face.index++)
            assert_walls_are_real(map, face);
}

sortie_map *reloaded(const sortie_map *map, bool with_geometry) {
    sortie_map_save_settings settings = {sizeof settings, with_geometry};
    uint64_t size;
    assert_ok(sortie_map_save(map, &settings, NULL, 0, &size, &error));
    void *bytes = malloc(size);
    sortie_map *copy;
    assert_ok(sortie_map_save(map, &settings, bytes, size, &size, &error));
    assert_ok(sortie_map_load(NULL, bytes, size, &copy, &error));
    free(bytes);
    return copy;
}
