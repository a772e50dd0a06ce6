// Regions: where queries look, and where NPCs are told to stay.
#ifndef SORTIE_TACTICS_REGION_H
#define SORTIE_TACTICS_REGION_H

#include <sortie/query.h>

#include "agent/archive.h"

// The rows for a region in a table of fields.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses
#define REGION_CORNER(type, member, i) FIELD_IN(type, member.corners[i][0], -1e5, 1e5), FIELD_IN(type, member.corners[i][1], -1e5, 1e5)
#define REGION_CORNERS(type, member, i) REGION_CORNER(type, member, i), REGION_CORNER(type, member, (i) + 1), \
    REGION_CORNER(type, member, (i) + 2), REGION_CORNER(type, member, (i) + 3)
#define REGION_FIELDS(type, member) FIELD_IN(type, member.form, 0, SORTIE_REGION_POLYGON), \
    FIELD_IN(type, member.turn, -1e6, 1e6), FIELD_POSITION(type, member.centre), FIELD_IN(type, member.size, 0, 1e5), \
    FIELD_IN(type, member.corner_count, 0, SORTIE_REGION_MAX_CORNERS), \
    REGION_CORNERS(type, member, 0), REGION_CORNERS(type, member, 4), REGION_CORNERS(type, member, 8)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

static inline bool region_holds(const sortie_region *region, Vec3 position) {
    return sortie_region_get_distance(region, position) == 0;
}

// Of the least circle about its centre that holds it, seen from above.
double srt_region_radius(const sortie_region *region);

// The nearest point within, which is the position itself if that is.
Vec3 srt_region_clamp(const sortie_region *region, Vec3 position);

#endif
