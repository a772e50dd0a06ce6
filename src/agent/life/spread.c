// Agents without a body meet nobody, so a fast-forward may leave many on one spot. Each is put down in turn, on the
// first free point of a spiral that it can walk to.
#include "agent/life/stages.h"

#include "path/walk.h"

enum { MOST_TRIES = 512 };
static const double GOLDEN_ANGLE = 2.399963229728653;
#define NO_SLOT UINT32_MAX

// The bodies put down so far, as a list for each cell. It borrows the arrays of the crowd's grid between steps.
typedef struct Occupancy {
    const Crowd *crowd;
    uint32_t *heads, *next;
} Occupancy;

static bool cell_is_free(const Occupancy *occupancy, uint32_t cell, const Agent *agent, Vec3 position) {
    for (uint32_t slot = occupancy->heads[cell]; slot != NO_SLOT; slot = occupancy->next[slot]) {
        const Agent *other = pool_at(&occupancy->crowd->agents, slot);
        double keep = agent->settings.radius + other->settings.radius;
        if (vec2_distance_squared(vec2_of(position), vec2_of(other->position)) < keep * keep &&
            position.y < other->position.y + other->settings.height &&
            other->position.y < position.y + agent->settings.height)
            return false;
    }
    return true;
}

static bool is_free(const Occupancy *occupancy, const Agent *agent, Vec3 position) {
    const BodyGrid *grid = &occupancy->crowd->grid;
    uint32_t middle = grid_cell(grid, vec2_of(position));
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t column = 0; column < 3; column++)
            if (!cell_is_free(occupancy, (middle + column - 1 + ((row - 1) << grid->row_shift)) & grid->mask, agent,
                              position))
                return false;
    return true;
}

static void move_to_free_ground(const Occupancy *occupancy, Agent *agent) {
    const Crowd *crowd = occupancy->crowd;
    Place from = crowd_place(crowd, agent), place = from;
    for (int tries = 1; from.face.tile && !is_free(occupancy, agent, place.position); tries++) {
        if (tries == MOST_TRIES)
            return;
        Vec2 outward = {srt_cos(tries * GOLDEN_ANGLE), srt_sin(tries * GOLDEN_ANGLE)};
        Vec2 to = vec2_add(vec2_of(from.position), vec2_scale(outward, agent->settings.radius * sqrt(tries)));
        place = srt_walk_ray(crowd_terrain(crowd, agent)->costs, from, to, NULL).end;
    }
    if (agent->settled)
        agent->rest += (float)vec3_distance(from.position, place.position);
    srt_agent_put_down(agent, place);
}

void srt_lives_spread(Crowd *crowd) {
    uint32_t count = pool_slot_count(&crowd->agents);
    float widest = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const Agent *agent = pool_at(&crowd->agents, slot);
        widest = agent ? MAX(widest, agent->settings.radius) : widest;
    }
    srt_grid_choose_cells(&crowd->grid, count, widest, crowd->settings.neighbour_range);
    Occupancy occupancy = {crowd, crowd->grid.starts.items, crowd->grid.cells.items};
    for (uint32_t cell = 0; cell <= crowd->grid.mask; cell++)
        occupancy.heads[cell] = NO_SLOT;
    // Those who stayed where they were come first.
    for (int leapt = 0; leapt < 2; leapt++) {
        for (uint32_t slot = 0; slot < count; slot++) {
            Agent *agent = pool_at(&crowd->agents, slot);
            if (!agent || !agent_is_on_foot(agent) || crowd->notes.items[slot] != leapt)
                continue;
            if (leapt)
                move_to_free_ground(&occupancy, agent);
            uint32_t *head = &occupancy.heads[grid_cell(&crowd->grid, vec2_of(agent->position))];
            occupancy.next[slot] = *head;
            *head = slot;
        }
    }
}
