#include "support/stage.h"

#include "support/check.h"

const Pose stage_poses[POSE_COUNT] = {
    {{0, 0, 0}, 0},
    {{10.07, 0.03, 12.13}, 0},
    {{12, 0, 12}, 17},
    {{-40.3, -7.77, -61.9}, 45},
    {{25.6, 1.234, -25.6}, 90},
    {{100000.1, 4321.05, -99999.7}, 17},
};

Stage stage_open(const sortie_host *host, Pose pose) {
    Stage stage = {.pose = pose};
    sortie_bake_settings_init(&stage.settings);
    assert_ok(sortie_geometry_create(host, &stage.geometry, &error));
    return stage;
}

void stage_close(Stage *stage) {
    sortie_geometry_destroy(stage->geometry); // first, since it may be the map's own
    sortie_map_destroy(stage->map);
}

static Vec3 turned(const Stage *stage, Vec3 local) {
    double sine = sin(radians(stage->pose.turn)), cosine = cos(radians(stage->pose.turn));
    return (Vec3){local.x * cosine + local.z * sine, local.y, local.z * cosine - local.x * sine};
}

Vec3 stage_point(const Stage *stage, double x, double y, double z) {
    return vec3_add(stage->pose.offset, turned(stage, (Vec3){x, y, z}));
}

sortie_placement stage_placement(const Stage *stage, Vec3 at) {
    sortie_placement placement;
    sortie_placement_init(&placement);
    placement.material = stage->material;
    placement.position = stage_point(stage, at.x, at.y, at.z);
    for (int axis = 0; axis < 3; axis++)
        placement.axes[axis] = turned(stage, placement.axes[axis]);
    return placement;
}

void stage_add_triangles(Stage *stage, const float *vertices, uint32_t triangle_count) {
    uint32_t *indices = calloc(triangle_count, 3 * sizeof *indices);
    require(indices, "out of memory");
    for (uint32_t index = 0; index < 3 * triangle_count; index++)
        indices[index] = index;
    sortie_mesh mesh;
    sortie_mesh_init(&mesh);
    mesh.vertices = vertices;
    mesh.vertex_count = 3 * triangle_count;
    mesh.indices = indices;
    mesh.triangle_count = triangle_count;
    sortie_placement placement = stage_placement(stage, (Vec3){0, 0, 0});
    assert_ok(sortie_geometry_add_mesh(stage->geometry, &mesh, &placement, NULL, &error));
    free(indices);
}

void stage_add_quad(Stage *stage, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const Vec3 corners[6] = {a, b, c, a, c, d};
    float vertices[6][3];
    for (int index = 0; index < 6; index++) {
        vertices[index][0] = (float)corners[index].x;
        vertices[index][1] = (float)corners[index].y;
        vertices[index][2] = (float)corners[index].z;
    }
    stage_add_triangles(stage, &vertices[0][0], 2);
}

void stage_add_floor(Stage *stage, double west, double north, double east, double south, double height) {
    stage_add_quad(stage, (Vec3){west, height, north}, (Vec3){west, height, south}, (Vec3){east, height, south},
                   (Vec3){east, height, north});
}

sortie_shape stage_add_box(Stage *stage, Vec3 least, Vec3 most) {
    sortie_placement placement = stage_placement(stage, vec3_lerp(least, most, 0.5));
    sortie_shape shape;
    assert_ok(sortie_geometry_add_box(stage->geometry, vec3_subtract(most, least), &placement, &shape, &error));
    return shape;
}

void stage_add_hollow_box(Stage *stage, Vec3 least, Vec3 most, bool with_bottom) {
    const Vec2 corners[4] = {{least.x, least.z}, {least.x, most.z}, {most.x, most.z}, {most.x, least.z}};
    for (int side = 0; side < 4; side++) {
        Vec2 from = corners[side], to = corners[(side + 1) % 4];
        stage_add_quad(stage, vec3_of(from, least.y), vec3_of(to, least.y), vec3_of(to, most.y), vec3_of(from, most.y));
    }
    stage_add_floor(stage, least.x, least.z, most.x, most.z, most.y);
    if (with_bottom)
        stage_add_floor(stage, most.x, least.z, least.x, most.z, least.y);
}

void stage_add_terrain(Stage *stage, double side, double spacing, double (*height)(double x, double z)) {
    sortie_heightmap heightmap;
    sortie_heightmap_init(&heightmap);
    heightmap.columns = heightmap.rows = (uint32_t)lround(side / spacing) + 1;
    heightmap.spacing = (float)spacing;
    float *heights = calloc(heightmap.rows, heightmap.columns * sizeof *heights);
    require(heights, "out of memory");
    for (uint32_t row = 0; row < heightmap.rows; row++)
        for (uint32_t column = 0; column < heightmap.columns; column++)
            heights[row * heightmap.columns + column] =
                (float)height(column * spacing - side / 2, row * spacing - side / 2);
    heightmap.heights = heights;
    sortie_placement placement = stage_placement(stage, (Vec3){-side / 2, 0, -side / 2});
    assert_ok(sortie_geometry_add_heightmap(stage->geometry, &heightmap, &placement, NULL, &error));
    free(heights);
}

void stage_bake(Stage *stage) {
    sortie_map_destroy(stage->map);
    assert_ok(sortie_map_bake(stage->geometry, &stage->settings, &stage->map, &error));
    assert_ok(srt_map_validate(stage->map, &error));
}

Place stage_ground(const Stage *stage, Vec3 point, double slack) {
    sortie_reach reach = {.sideways = 0, .up = (float)slack, .down = (float)slack};
    return srt_map_locate(stage->map, (sortie_location){.position = stage_point(stage, point.x, point.y, point.z)},
                          &reach);
}

static bool leads_to(const sortie_host *host, Face face, Face goal, Table *seen) {
    if (!face.tile || table_get(seen, face_id(face).id) != TABLE_MISSING)
        return false;
    assert_true(srt_table_set(host, seen, face_id(face).id, 0));
    bool found = face_equal(face, goal);
    for (uint32_t edge = 0; !found && edge < face_polygon(face)->edge_count; edge++)
        found = leads_to(host, edge_across(face.tile, &face_edges(face)[edge]), goal, seen);
    return found;
}

bool stage_is_joined(const Stage *stage, Vec3 from, Vec3 to) {
    Table seen = {0};
    bool joined =
        leads_to(&stage->map->host, stage_ground(stage, from, 0.3).face, stage_ground(stage, to, 0.3).face, &seen);
    srt_table_release(&stage->map->host, &seen);
    return joined;
}

uint64_t stage_hash(const Stage *stage) {
    sortie_map_save_settings settings;
    sortie_map_save_settings_init(&settings);
    settings.with_geometry = false;
    uint64_t size;
    assert_ok(sortie_map_save(stage->map, &settings, NULL, 0, &size, &error));
    void *bytes = malloc(size);
    assert_ok(sortie_map_save(stage->map, &settings, bytes, size, &size, &error));
    Writer writer = writer_make(NULL, 0);
    srt_write_bytes(&writer, bytes, size);
    free(bytes);
    return srt_writer_hash(&writer);
}
