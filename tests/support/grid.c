#include "support/grid.h"

#include "support/check.h"

enum { SQUARES = GRID_TILE * GRID_TILE };

char grid_square(const Grid *grid, int32_t x, int32_t z) {
    const char *row = z >= grid->z && x >= grid->x ? grid->plan : NULL;
    for (int32_t line = grid->z; row && line < z; line++) {
        row = strchr(row, '\n');
        row = row ? row + 1 : NULL;
    }
    return row && (size_t)(x - grid->x) < strcspn(row, "\n") ? row[x - grid->x] : ' ';
}

bool grid_is_ground(const Grid *grid, int32_t x, int32_t z) {
    char square = grid_square(grid, x, z);
    return square == '.' || (square >= 'a' && square <= 'z');
}

sortie_location grid_location(const Grid *grid, double x, double z) {
    return (sortie_location){.position = {grid->x + x, grid->height, grid->z + z}};
}

sortie_map *grid_empty_map(const sortie_host *host) {
    MapSettings settings = {
        .body = {0.4f, 1.8f, 0.5f, 45}, .cell = (float)GRID_TILE / TILE_CELLS, .cell_height = 0.1f, .as_is = true};
    sortie_map *map = NULL;
    assert_ok(srt_map_create(host, &settings, NULL, &map, &error));
    return map;
}

static void draw_square(const uint16_t numbers[SQUARES], int x, int z, Edge *edges) {
    static const struct {
        int x, z;
        Side side;
    } corners[] = {{0, 0, SIDE_WEST}, {0, 1, SIDE_SOUTH}, {1, 1, SIDE_EAST}, {1, 0, SIDE_NORTH}};
    for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
        int next_x = x + side_step_x(corners[corner].side), next_z = z + side_step_z(corners[corner].side);
        bool inside = next_x >= 0 && next_x < GRID_TILE && next_z >= 0 && next_z < GRID_TILE;
        edges[corner] = (Edge){.x = (float)(x + corners[corner].x),
                               .z = (float)(z + corners[corner].z),
                               .neighbour = inside ? numbers[next_z * GRID_TILE + next_x] : NO_POLYGON,
                               .side = inside ? SIDE_INSIDE : corners[corner].side};
    }
}

sortie_status grid_commit_tile(sortie_map *map, const Grid *grid, int32_t tile_x, int32_t tile_z, sortie_error *error) {
    Polygon polygons[SQUARES];
    Edge edges[4 * SQUARES];
    uint16_t numbers[SQUARES], count = 0;
    for (int square = 0; square < SQUARES; square++) {
        int32_t x = tile_x * GRID_TILE + square % GRID_TILE, z = tile_z * GRID_TILE + square / GRID_TILE;
        char letter = grid_square(grid, x, z);
        polygons[count] =
            (Polygon){4U * count, letter >= 'a' && letter <= 'z' ? 1U << (letter - 'a') : 0, NO_SHEET, 4, false};
        numbers[square] = grid_is_ground(grid, x, z) ? count++ : NO_POLYGON;
    }
    for (int square = 0; square < SQUARES; square++)
        if (numbers[square] != NO_POLYGON)
            draw_square(numbers, square % GRID_TILE, square / GRID_TILE, &edges[4 * (size_t)numbers[square]]);
    TileDraft draft = {.x = tile_x,
                       .z = tile_z,
                       .base_height = grid->height,
                       .polygons = {polygons, count, count},
                       .edges = {edges, 4U * count, 4U * count}};
    return srt_map_commit(map, &draft, 1, error);
}

sortie_map *grid_map(const sortie_host *host, const Grid *grid) {
    int32_t east = grid->x, south = grid->z;
    for (int32_t x = grid->x, index = 0; grid->plan[index]; index++) {
        south += grid->plan[index] == '\n';
        x = grid->plan[index] == '\n' ? grid->x : x + 1;
        east = MAX(east, x);
    }
    sortie_map *map = grid_empty_map(host);
    for (int32_t z = floor_to_int((double)grid->z / GRID_TILE); z * GRID_TILE <= south; z++)
        for (int32_t x = floor_to_int((double)grid->x / GRID_TILE); x * GRID_TILE <= east; x++)
            assert_ok(grid_commit_tile(map, grid, x, z, &error));
    assert_ok(srt_map_validate(map, &error));
    return map;
}
