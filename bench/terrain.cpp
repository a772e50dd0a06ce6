#include "levels.h"
#include "ours.h"

#include <cmath>

namespace {

constexpr uint32_t square_metres_a_boulder = 50, boulder_sides = 6, pair_count = 1000;

double ground_height(double x, double z) {
    return 6 * std::sin(x / 23) * std::cos(z / 19) + 1.2 * std::sin(x / 5.3 + std::sin(z / 7.1)) +
           0.15 * std::sin(x * 0.9 + z * 1.3);
}

sortie_vec3 draw_ground(Dice &dice, uint32_t metres) {
    double x = dice.between(2, metres - 2), z = dice.between(2, metres - 2);
    return {x, ground_height(x, z), z};
}

void add_vertex(BenchLevel &level, sortie_vec3 position) {
    for (float value : to_floats(position))
        level.vertices.push_back(value);
}

void add_quad(BenchLevel &level, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    level.indices.insert(level.indices.end(), {a, b, c, a, c, d});
}

void add_ground(BenchLevel &level, uint32_t metres) {
    uint32_t columns = metres + 1;
    for (uint32_t sample = 0; sample < columns * columns; sample++) {
        uint32_t column = sample % columns, row = sample / columns;
        add_vertex(level, {static_cast<double>(column), ground_height(column, row), static_cast<double>(row)});
        if (column < metres && row < metres)
            add_quad(level, sample, sample + columns, sample + columns + 1, sample + 1);
    }
}

// A tapering prism, sunk into the ground.
void add_boulder(BenchLevel &level, sortie_vec3 foot, Dice &dice) {
    double radius = 0.3 + 1.7 * std::pow(dice.between(0, 1), 3), turn = dice.between(0, M_PI);
    uint32_t first = level.vertex_count();
    for (uint32_t side = 0; side < boulder_sides; side++) {
        double angle = turn + 2 * M_PI * side / boulder_sides;
        double x = radius * std::sin(angle), z = radius * std::cos(angle);
        add_vertex(level, {foot.x + x, foot.y - 1, foot.z + z});
        add_vertex(level, {foot.x + 0.7 * x, foot.y + radius, foot.z + 0.7 * z});
        uint32_t here = first + 2 * side, next = first + 2 * ((side + 1) % boulder_sides);
        add_quad(level, here, next, next + 1, here + 1);
        if (here != first && next != first)
            level.indices.insert(level.indices.end(), {first + 1, here + 1, next + 1});
    }
}

void add_wall(BenchLevel &level, sortie_vec3 middle, double length, double turn) {
    constexpr double half_thickness = 0.2, height = 3;
    uint32_t first = level.vertex_count();
    for (uint32_t side = 0; side < 4; side++) {
        double along = side < 2 ? length / 2 : -length / 2, across = side % 3 ? half_thickness : -half_thickness;
        double x = middle.x + along * std::cos(turn) + across * std::sin(turn);
        double z = middle.z - along * std::sin(turn) + across * std::cos(turn);
        add_vertex(level, {x, -1, z});
        add_vertex(level, {x, height, z});
        uint32_t here = first + 2 * side, next = first + 2 * ((side + 1) % 4);
        add_quad(level, here, next, next + 1, here + 1);
    }
}

} // namespace

BenchLevel generate_plain(uint32_t walls) {
    constexpr double side = 200;
    BenchLevel level("plain, " + std::to_string(walls) + " walls");
    for (sortie_vec3 corner : {sortie_vec3{0, 0, 0}, {0, 0, side}, {side, 0, side}, {side, 0, 0}})
        add_vertex(level, corner);
    add_quad(level, 0, 1, 2, 3);
    Dice dice;
    for (uint32_t wall = 0; wall < walls; wall++) {
        sortie_vec3 middle = {dice.between(0, side), 0, dice.between(0, side)};
        double length = dice.between(2, 30), turn = dice.between(0, M_PI);
        add_wall(level, middle, length, wall % 2 ? turn : std::round(turn / M_PI_2) * M_PI_2);
    }
    return level;
}

BenchLevel generate_terrain(uint32_t metres) {
    BenchLevel level("terrain " + std::to_string(metres) + " m");
    level.map_wide = true;
    Dice dice;
    add_ground(level, metres);
    for (uint32_t boulder = 0; boulder < metres * metres / square_metres_a_boulder; boulder++)
        add_boulder(level, draw_ground(dice, metres), dice);
    while (level.pairs.size() < pair_count)
        level.pairs.push_back({draw_ground(dice, metres), draw_ground(dice, metres), NAN});
    return level;
}
