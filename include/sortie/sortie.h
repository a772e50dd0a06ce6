// All of Sortie. Each header below also stands alone.
#ifndef SORTIE_SORTIE_H
#define SORTIE_SORTIE_H

#include <sortie/agent.h>
#include <sortie/bake.h>
#include <sortie/base.h>
#include <sortie/casts.h>
#include <sortie/collision.h>
#include <sortie/combat.h>
#include <sortie/companion.h>
#include <sortie/debug.h>
#include <sortie/detail.h>
#include <sortie/detour.h>
#include <sortie/encounter.h>
#include <sortie/flight.h>
#include <sortie/graph.h>
#include <sortie/label.h>
#include <sortie/layout.h>
#include <sortie/links.h>
#include <sortie/map.h>
#include <sortie/pack.h>
#include <sortie/paint.h>
#include <sortie/path.h>
#include <sortie/perception.h>
#include <sortie/posts.h>
#include <sortie/profile.h>
#include <sortie/query.h>
#include <sortie/recording.h>
#include <sortie/routine.h>
#include <sortie/sketch.h>
#include <sortie/skill.h>
#include <sortie/squad.h>
#include <sortie/stream.h>
#include <sortie/tile_cache.h>
#include <sortie/volume.h>
#include <sortie/waypoints.h>
#include <sortie/world.h>

#endif
