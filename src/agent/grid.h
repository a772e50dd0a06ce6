// Bodies sorted into cells, to find each one's neighbours. The grid wraps round, so a world of any size fits; bodies
// that only share a cell through wrapping fail the test of distance.
#ifndef SORTIE_AGENT_GRID_H
#define SORTIE_AGENT_GRID_H

#include "base/array.h"
#include "base/maths.h"

typedef enum Role {
    ROLE_ABSENT,  // a free slot
    ROLE_FIXED,   // a player, an immovable agent or one in an action: others do all the avoiding
    ROLE_RESTING, // it has nowhere to go, and gives way
    ROLE_WAITING, // for its turn; it gives way to walkers
    ROLE_WALKING,
} Role;

#define WAY_UNITS 32.0 // to the metre

#define LANE_TICKS 32.0F // to the second

// All that others see of an agent, in one cache line.
typedef struct Body {
    Vec2 position;
    float y, height, radius;
    float velocity_x, velocity_z;
    float course_x, course_z; // the direction in which it means to go, even while it is held up
    float priority;
    float stalled;
    float urgency;    // its own or another's, in a jam
    uint8_t hops;     // from that other
    uint8_t way_left; // in WAY_UNITS to the end of its walk, or the most
    uint8_t role;
    uint8_t keeping_right; // LANE_TICKS left of it
    bool yields : 1;       // its course is out of another's way
    bool squeezing : 1;
    bool settled : 1; // at the end of a route
    bool thronged : 1;
    bool flows : 1;  // it walks by the rules of a throng (see throng.c)
    bool astray : 1; // of its lane
    bool stands_firm : 1;
} Body;

#define SAME_WAY (-0.2F) // the cosine of the widest angle between two courses that counts as one way

// Positive if the two go much the same way and `other` is in front, negative if it is behind, else zero.
static inline float body_lead(const Body *own, const Body *other, Vec2 offset) {
    if (own->role != ROLE_WALKING || other->role != ROLE_WALKING ||
        own->course_x * other->course_x + own->course_z * other->course_z < SAME_WAY)
        return 0;
    return (float)(offset.x * (own->course_x + other->course_x) + offset.z * (own->course_z + other->course_z));
}

// The arrays are in the order of the cells, and have LANES items to spare.
typedef struct BodyGrid {
    double cells_per_metre;
    uint32_t row_shift, mask;
    float widest;           // the greatest radius
    ARRAY(uint32_t) starts; // by cell
    ARRAY(uint32_t) cells;  // by slot
    ARRAY(uint32_t) slots;
    ARRAY(int32_t) x, z; // in GRID_UNITS, which reach every allowed coordinate and their differences
} BodyGrid;

#define GRID_UNITS 64.0 // to the metre

static inline uint32_t grid_cell(const BodyGrid *grid, Vec2 position) {
    uint32_t column = (uint32_t)floor_to_int(position.x * grid->cells_per_metre);
    uint32_t row = (uint32_t)floor_to_int(position.z * grid->cells_per_metre);
    return (column + (row << grid->row_shift)) & grid->mask;
}

static inline uint32_t grid_body_count(const BodyGrid *grid) {
    return grid->starts.items[grid->mask + 1];
}

// False when memory runs out.
bool srt_grid_reserve(const sortie_host *host, BodyGrid *grid, uint32_t body_count);

// Bodies with a gap of at most `range` between them end up in the same cell or in adjoining ones.
void srt_grid_choose_cells(BodyGrid *grid, uint32_t body_count, float widest, double range);

// Chooses the cells, and fills them.
void srt_grid_build(BodyGrid *grid, const Body *bodies, uint32_t body_count, double range);
void srt_grid_release(const sortie_host *host, BodyGrid *grid);

#endif
