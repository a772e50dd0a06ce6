// A leg: a stretch of a path that is all walked, from its start or a link to its end or the next link.
#ifndef SORTIE_PATH_LEG_H
#define SORTIE_PATH_LEG_H

#include "path/funnel.h"
#include "path/search.h"

typedef struct Leg {
    Corridor steps;        // none has a crossing
    ARRAY(Corner) corners; // its start, its bends and its end
} Leg;

// Scratch for straightening.
typedef struct LegWorkshop {
    Corridor trail;
    Leg trial;
} LegWorkshop;

void srt_leg_release(const sortie_host *host, Leg *leg);

// Sets the corners. This and the next two are false when memory runs out.
bool srt_leg_pull(const sortie_host *host, Leg *leg, Vec2 from, Vec2 to);

// Sets the corners too, but moves the leg into other polygons wherever that is straighter and no costlier.
bool srt_leg_straighten(const sortie_host *host, const sortie_filter *filter, LegWorkshop *shop, Leg *leg, Vec2 from,
                        Vec2 to);

// Walks straight between two places, noting the polygons and the cost, which is infinite if a wall is in the way.
bool srt_leg_try_line(const sortie_host *host, const Costs *costs, Place from, Place to, Corridor *trail, double *cost);

// How far along the line from one corner to the next it leaves `step`: from `entered` up to 1.
double srt_leg_leave_step(const Leg *leg, const Corner *from, uint32_t step, double entered);

typedef struct StretchCost {
    double price; // of a metre, on average
    double entries;
} StretchCost;

// Of the line from one corner to the next.
StretchCost srt_leg_stretch_cost(const sortie_filter *filter, const Leg *leg, const Corner *from);

#endif
