#include "sandbox/spot.h"

#include <stdio.h>

static const char *describe_without_figures(sortie_spot_reason reason) {
    switch (reason) {
    case SORTIE_SPOT_WALKABLE:
        return "walkable";
    case SORTIE_SPOT_PRUNED:
        return "pruned: the ground is fit to stand on, but --keep-reachable-from removed it as unreachable";
    case SORTIE_SPOT_INSIDE:
        return "inside a wall or a solid";
    case SORTIE_SPOT_FACING_DOWN:
        return "facing down: the triangles here are wound the other way (--flip-winding turns all of them)";
    default:
        return "no geometry here or just below";
    }
}

static Sentence describe(const sortie_spot *spot, sortie_body body, const sortie_volume_settings *obstacle) {
    Sentence sentence;
    char *text = sentence.text;
    size_t size = sizeof sentence.text;
    if (spot->reason == SORTIE_SPOT_TOO_STEEP)
        snprintf(text, size, "too steep: the slope is %.1f degrees, and --slope is %g", spot->measure, body.slope);
    else if (spot->reason == SORTIE_SPOT_TOO_LOW)
        snprintf(text, size, "too low: the headroom is %.2f m, and --height is %g", spot->measure, body.height);
    else if (spot->reason == SORTIE_SPOT_NEAR_EDGE)
        snprintf(text, size, "too near an edge: a wall or a drop leaves no room for --radius %g", body.radius);
    else if (spot->reason == SORTIE_SPOT_BLOCKED && obstacle->name[0])
        snprintf(text, size, "blocked: the obstacle \"%s\" stands here, or within the body's radius", obstacle->name);
    else if (spot->reason == SORTIE_SPOT_BLOCKED)
        snprintf(text, size, "blocked: the obstacle at %.2f,%.2f,%.2f stands here, or within the body's radius",
                 obstacle->pose.position.x, obstacle->pose.position.y, obstacle->pose.position.z);
    else
        snprintf(text, size, "%s", describe_without_figures(spot->reason));
    return sentence;
}

Sentence spot_describe(const sortie_map *map, const sortie_spot *spot) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(map, &info, NULL);
    sortie_volume_settings obstacle;
    sortie_volume_settings_init(&obstacle);
    sortie_volume_get(sortie_map_get_geometry(map), spot->obstacle, &obstacle, NULL);
    return describe(spot, info.body, &obstacle);
}
