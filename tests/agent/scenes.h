// Baked stages that several tests of agents share.
#ifndef SORTIE_TESTS_AGENT_SCENES_H
#define SORTIE_TESTS_AGENT_SCENES_H

#include "support/stage.h"
#include "support/troupe.h"

Stage open_floor(Pose pose, double half_side);

// Two rooms parted at x = 0, with a door at z = 0 and, if asked, another at z = 6.
Stage two_rooms(Pose pose, float radius, double door, double thickness, bool second_door);

void finish(Troupe *troupe, Stage *stage);

#endif
