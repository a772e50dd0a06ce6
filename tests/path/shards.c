// The graph's points are corners pulled a little way into the ground, and a line that so much as touches a hole is
// blocked. So its paths hug walls, but never squeeze between holes that touch.
#include "shards.h"

#include "support/check.h"

#define SPACING 6.4 // four to a tile
#define INSET 1e-4
#define TOUCH 4e-6 // closes the gaps that rounding leaves between a hole and a painted polygon

static Vec2 pulled_toward(Vec2 point, Vec2 middle) {
    return vec2_lerp(point, middle, INSET);
}

static Vec2 shard_middle(const Shard *shard) {
    return vec2_scale(vec2_add(shard->corners[0], vec2_add(shard->corners[1], shard->corners[2])), 1.0 / 3);
}

static void add_point(Shards *shards, Vec2 point) {
    require(shards->point_count < MOST_SIGHT_POINTS, "too many points");
    shards->points[shards->point_count++] = point;
}

static void add_shard(Shards *shards, Vec2 a, Vec2 b, Vec2 c, bool is_hole) {
    const Vec2 local[3] = {a, b, c};
    float vertices[3][3];
    Shard *shard = is_hole ? &shards->holes[shards->hole_count++] : &shards->ground[shards->ground_count++];
    for (int corner = 0; corner < 3; corner++) {
        memcpy(vertices[corner], (float[]){(float)local[corner].x, 0, (float)local[corner].z}, sizeof vertices[corner]);
        shard->corners[corner] = vec2_of(stage_point(&shards->stage, vertices[corner][0], 0, vertices[corner][2]));
    }
    if (is_hole)
        return;
    stage_add_triangles(&shards->stage, &vertices[0][0], 1);
    for (int corner = 0; corner < 3; corner++)
        add_point(shards, pulled_toward(shard->corners[corner], shard_middle(shard)));
}

// The baker would move such a vertex onto the border.
static bool is_beside_border(Vec3 point) {
    const double tile_size = 128 * 0.2F;
    return MIN(fabs(remainder(point.x, tile_size)), fabs(remainder(point.z, tile_size))) < 0.01;
}

static void add_grid(Shards *shards, double jitter, double hole_share) {
    Vec2 grid[SHARD_COLUMNS + 1][SHARD_COLUMNS + 1];
    for (int x = 0; x <= SHARD_COLUMNS; x++)
        for (int z = 0; z <= SHARD_COLUMNS; z++) {
            double play = x % SHARD_COLUMNS && z % SHARD_COLUMNS ? jitter : 0;
            do {
                grid[x][z].x = (x - 2 + random_between(&shards->random, -play, play)) * SPACING;
                grid[x][z].z = (z - 2 + random_between(&shards->random, -play, play)) * SPACING;
            } while (play > 0 && is_beside_border(stage_point(&shards->stage, grid[x][z].x, 0, grid[x][z].z)));
        }
    for (int x = 0; x < SHARD_COLUMNS; x++)
        for (int z = 0; z < SHARD_COLUMNS; z++) {
            const Vec2 square[4] = {grid[x][z], grid[x][z + 1], grid[x + 1][z + 1], grid[x + 1][z]};
            uint32_t turn = random_below(&shards->random, 2);
            for (uint32_t first = turn; first < 4; first += 2)
                add_shard(shards, square[first], square[(first + 1) % 4], square[(first + 2) % 4],
                          random_unit(&shards->random) < hole_share);
        }
}

Shards *shards_open(const sortie_host *host, uint32_t seed) {
    Shards *shards = calloc(1, sizeof *shards);
    require(shards, "out of memory");
    shards->stage = stage_open(host, stage_poses[seed / 2 % POSE_COUNT]);
    shards->stage.settings.as_is = true;
    shards->random = random_make(seed);
    shards->point_count = 2 * SHARD_LINKS;
    add_grid(shards, seed % 2 ? 0.24 : 0, random_between(&shards->random, 0.05, 0.3));
    stage_bake(&shards->stage);
    assert_ok(sortie_search_create(shards->stage.map, &shards->search, &error));
    return shards;
}

void shards_close(Shards *shards) {
    sortie_search_destroy(shards->search);
    stage_close(&shards->stage);
    free(shards);
}

void shards_add_links(Shards *shards) {
    for (; shards->link_count < SHARD_LINKS; shards->link_count++) {
        Vec2 *ends = &shards->points[2 * (size_t)shards->link_count];
        for (int end = 0; end < 2; end++)
            ends[end] = shard_middle(&shards->ground[random_below(&shards->random, shards->ground_count)]);
        sortie_link_settings settings;
        sortie_link_settings_init(&settings);
        settings.two_way = false;
        settings.from = vec3_of(ends[0], shards->stage.pose.offset.y);
        settings.to = vec3_of(ends[1], shards->stage.pose.offset.y);
        sortie_link link;
        assert_ok(sortie_link_add(shards->stage.map, &settings, &link, &error));
    }
}

static void add_point_toward(Shards *shards, Vec2 corner, Vec2 aim) {
    add_point(shards, vec2_add(corner, vec2_scale(vec2_normalise(vec2_subtract(aim, corner)), 5 * INSET)));
}

static void add_to_graph(Shards *shards, Face face) {
    Vec2 corners[MAX_CORNERS] = {0}, middle = {0};
    uint32_t count = face_polygon(face)->edge_count;
    for (uint32_t corner = 0; corner < count; corner++) {
        corners[corner] = edge_start(face.tile, &face_edges(face)[corner]);
        middle = vec2_add(middle, vec2_scale(corners[corner], 1.0 / count));
    }
    for (uint32_t corner = 0; corner < count; corner++)
        if (!face_polygon(face)->areas) {
            add_point_toward(shards, corners[corner], middle);
            if (face_edges(face)[corner].neighbour != NO_POLYGON)
                add_point_toward(shards, corners[corner], corners[(corner + 1) % count]);
        } else if (corner >= 2 && vec2_side(corners[0], corners[corner - 1], corners[corner]) > 0) {
            shards->holes[shards->hole_count++] = (Shard){{corners[0], corners[corner - 1], corners[corner]}};
        }
}

void shards_paint(Shards *shards, int area, bool as_holes) {
    sortie_map *map = shards->stage.map;
    for (uint32_t slot = 0; slot < map->tiles.count; slot++) {
        TileDraft draft = {0};
        assert_true(srt_tile_to_draft(&map->host, map->tiles.items[slot], &draft));
        for (uint32_t index = 0; index < draft.polygons.count; index++)
            draft.polygons.items[index].areas |= (uint32_t)(random_below(&shards->random, 5) == 0) << area;
        assert_ok(srt_map_commit(map, &draft, 1, &error));
        srt_tile_draft_release(&map->host, &draft);
    }
    for (uint32_t slot = 0; as_holes && slot < map->tiles.count; slot++)
        for (Face face = {map->tiles.items[slot], 0}; face.index < face.tile->polygon_count; face.index++)
            add_to_graph(shards, face);
}

Spot shards_spot(Shards *shards) {
    const Shard *shard = &shards->ground[random_below(&shards->random, shards->ground_count)];
    uint32_t corner = random_below(&shards->random, 3), kind = random_below(&shards->random, 3);
    Vec2 point = vec2_lerp(shard->corners[corner], shard->corners[(corner + 1) % 3], kind ? 0.5 : 0);
    point = vec2_lerp(point, shard_middle(shard), kind == 2 ? random_unit(&shards->random) : 0);
    Vec2 inner = vec2_lerp(point, shard_middle(shard), 3 * INSET);
    double height = shards->stage.pose.offset.y;
    Face face = srt_map_locate(shards->stage.map, (sortie_location){.position = vec3_of(inner, height)}, NULL).face;
    require(face.tile, "a source triangle has no ground");
    if (face_polygon(face)->areas || !shards_line_is_clear(shards, inner, inner))
        return shards_spot(shards);
    return (Spot){place_location((Place){face, vec3_of(srt_face_closest(face, point), height)}), inner};
}

static bool is_apart(const Shard *hole, Vec2 from, Vec2 to) {
    int left = 0, right = 0;
    double touch = TOUCH * vec2_distance(from, to);
    for (int corner = 0; corner < 3; corner++) {
        double side = vec2_side(from, to, hole->corners[corner]);
        left += side > touch;
        right += side < -touch;
    }
    bool apart = left == 3 || right == 3;
    for (int corner = 0; !apart && corner < 3; corner++) {
        Vec2 a = hole->corners[corner], b = hole->corners[(corner + 1) % 3];
        apart = MAX(vec2_side(a, b, from), vec2_side(a, b, to)) < -TOUCH * vec2_distance(a, b);
    }
    return apart;
}

bool shards_line_is_clear(const Shards *shards, Vec2 from, Vec2 to) {
    for (uint32_t hole = 0; hole < shards->hole_count; hole++)
        if (!is_apart(&shards->holes[hole], from, to))
            return false;
    return true;
}

static void relax_from(Shards *shards, Vec2 from, double distance, uint32_t link_end) {
    for (uint32_t point = 0; point < shards->point_count; point++) {
        double through = distance + vec2_distance(from, shards->points[point]);
        if (through < shards->distances[point] && (point < 2 * shards->link_count || point >= 2 * SHARD_LINKS) &&
            (point == link_end || shards_line_is_clear(shards, from, shards->points[point])))
            shards->distances[point] = through;
    }
}

void shards_solve_from(Shards *shards, Spot from) {
    bool settled[MOST_SIGHT_POINTS] = {0};
    for (uint32_t point = 0; point < shards->point_count; point++)
        shards->distances[point] = INFINITY;
    shards->source = from.inner;
    relax_from(shards, from.inner, 0, UINT32_MAX);
    for (;;) {
        uint32_t next = UINT32_MAX;
        double least = INFINITY;
        for (uint32_t point = 0; point < shards->point_count; point++)
            if (!settled[point] && shards->distances[point] < least) {
                least = shards->distances[point];
                next = point;
            }
        if (next == UINT32_MAX)
            return;
        settled[next] = true;
        relax_from(shards, shards->points[next], least,
                   next < 2 * shards->link_count && next % 2 == 0 ? next + 1 : UINT32_MAX);
    }
}

double shards_distance_to(const Shards *shards, Spot to) {
    double best =
        shards_line_is_clear(shards, shards->source, to.inner) ? vec2_distance(shards->source, to.inner) : INFINITY;
    for (uint32_t point = 0; point < shards->point_count; point++) {
        double through = shards->distances[point] + vec2_distance(shards->points[point], to.inner);
        if (through < best && shards_line_is_clear(shards, shards->points[point], to.inner))
            best = through;
    }
    return best;
}
