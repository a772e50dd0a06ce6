#include "bake/climbs.h"

#include "map/link.h"
#include "support/check.h"

#include <sortie/path.h>

enum { MOST_POINTS = 64 };

Passage stage_pass(const Stage *stage, Vec3 from, Vec3 to) {
    sortie_search *search;
    assert_ok(sortie_search_create(stage->map, &search, &error));
    sortie_path_request request;
    sortie_path_request_init(&request);
    request.from.position = stage_point(stage, from.x, from.y, from.z);
    request.to.position = stage_point(stage, to.x, to.y, to.z);
    request.reach = (sortie_reach){0.1F, 0.3F, 0.3F};
    sortie_path path;
    sortie_path_init(&path);
    assert_ok(sortie_path_find(search, &request, &path, &error));
    Passage passage = {.complete = path.outcome == SORTIE_COMPLETE, .length = path.length};
    sortie_path_point points[MOST_POINTS];
    if (passage.complete)
        assert_ok(sortie_path_get_points(search, points, MOST_POINTS, &error));
    for (uint32_t index = 0; passage.complete && index < path.point_count; index++) {
        if (!points[index].link.id)
            continue;
        require(passage.arc_count < MOST_ARCS, "too many links");
        passage.links[passage.arc_count] = points[index].link;
        sortie_arc *arc = &passage.arcs[passage.arc_count++];
        sortie_arc_init(arc);
        assert_ok(sortie_link_get_arc(stage->map, points[index].link, points[index].location.position,
                                      points[index + 1].location.position, arc, &error));
    }
    sortie_search_destroy(search);
    return passage;
}

sortie_arc stage_require_link(const Stage *stage, Vec3 from, Vec3 to, uint8_t kind) {
    Passage passage = stage_pass(stage, from, to);
    require(passage.arc_count == 1 && passage.arcs[0].kind == kind,
            "turned by %g, from %g,%g,%g to %g,%g,%g: %u links, the first of kind %u, not %u", stage->pose.turn, from.x,
            from.y, from.z, to.x, to.y, to.z, passage.arc_count, passage.arcs[0].kind, kind);
    return passage.arcs[0];
}

uint32_t count_links(const sortie_map *map) {
    return map->links.live_count;
}

uint64_t hash_links(const sortie_map *map) {
    uint64_t sum = 0;
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++)
        sum += pool_at(&map->links, slot) ? srt_link_hash(pool_at(&map->links, slot)) : 0;
    return sum;
}
