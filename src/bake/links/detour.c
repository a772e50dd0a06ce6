// A* over polygons that gives up at a set length. Each portal is crossed where the way on to the goal is shortest, so
// every length is that of a real way: a link may be kept needlessly, but never left out wrongly.
#include "bake/links/detour.h"

#define INVITED_SHARE 0.5 // of the usual saving, which spaces links where they are invited

typedef struct Quest {
    Place from, to;
    double limit, walking_limit;
    bool two_way;
} Quest;

static Quest quest_of(const Limits *limits, const Leap *leap) {
    double length = vec3_distance(leap->from.position, leap->to.position);
    double least = 2 * limits->body.radius, saving = MAX(limits->abilities.least_saving, least);
    return (Quest){.from = leap->forward ? leap->from : leap->to,
                   .to = leap->forward ? leap->to : leap->from,
                   .limit = length + (leap->invited ? INVITED_SHARE * saving : saving),
                   .walking_limit = length + (leap->invited ? least : saving),
                   .two_way = leap->forward && leap->backward};
}

static bool answers(const Quest *quest, const DetourNode *end, double length) {
    return length <= (end->hops ? quest->limit : quest->walking_limit) && !(quest->two_way && end->one_way);
}

static KnownDetour *known_for(Detours *detours, const Quest *quest) {
    uint64_t pair = (uint64_t)quest->from.face.index << 32 | quest->to.face.index;
    return &detours
                ->known[hash_combine(pair, tile_key(quest->to.face.tile->x, quest->to.face.tile->z)) % KNOWN_DETOURS];
}

void srt_detours_start(Detours *detours, const Tile *tile) {
    detours->tile = tile;
    detours->hops.count = 0;
    detours->out_of_memory = !srt_marks_reset(detours->map, &detours->first_hops);
    for (uint32_t index = 0; index < KNOWN_DETOURS; index++)
        detours->known[index].from.face.tile = NULL;
}

static void add_hop(Detours *detours, Place from, Place to, bool two_way) {
    const sortie_host *host = &detours->map->host;
    uint32_t *first = marks_of_face(host, &detours->first_hops, from.face);
    if (first && ARRAY_PUSH(host, detours->hops, (Hop){to, from.position, *first, two_way}))
        *first = detours->hops.count;
    else
        detours->out_of_memory = true;
}

void srt_detours_keep(Detours *detours, const Leap *leap) {
    if (leap->forward)
        add_hop(detours, leap->from, leap->to, leap->backward);
    if (leap->backward)
        add_hop(detours, leap->to, leap->from, leap->forward);
}

bool srt_detours_recall(Detours *detours, const Leap *leap) {
    Quest quest = quest_of(detours->limits, leap);
    const KnownDetour *known = known_for(detours, &quest);
    return face_equal(known->from.face, quest.from.face) && face_equal(known->end.place.face, quest.to.face) &&
           answers(&quest, &known->end,
                   vec3_distance(quest.from.position, known->from.position) + known->end.length +
                       vec3_distance(known->end.place.position, quest.to.position));
}

static bool is_near(const Detours *detours, const Tile *tile) {
    int32_t across = tile->x - detours->tile->x, down = tile->z - detours->tile->z, rings = detours->limits->rings;
    return across >= -rings && across <= rings && down >= -rings && down <= rings;
}

static void offer(Detours *detours, const Quest *quest, DetourNode node) {
    const sortie_host *host = &detours->map->host;
    double estimate = node.length + vec3_distance(node.place.position, quest->to.position);
    if (estimate > quest->limit)
        return;
    detours->out_of_memory |= !ARRAY_PUSH(host, detours->nodes, node) ||
                              !heap_push(host, &detours->open, sort_key((float)estimate, detours->nodes.count - 1));
}

static Vec3 best_on_portal(Vec3 start, Vec3 end, Vec3 from, Vec3 to) {
    Vec2 along = vec2_of(vec3_subtract(end, start));
    Vec2 before = vec2_of(vec3_subtract(from, start)), after = vec2_of(vec3_subtract(to, start));
    double off_before = fabs(vec2_cross(along, before)), off_after = fabs(vec2_cross(along, after));
    double scale = (off_before + off_after) * vec2_dot(along, along);
    double share = scale > 0 ? (vec2_dot(along, before) * off_after + vec2_dot(along, after) * off_before) / scale : 0;
    return vec3_lerp(start, end, CLAMP(share, 0.0, 1.0));
}

// Null when memory runs out.
static uint32_t *mark_of(Detours *detours, Marks *marks, Face face) {
    uint32_t *mark = marks_of_face(&detours->map->host, marks, face);
    detours->out_of_memory |= !mark;
    return mark;
}

static void walk_on(Detours *detours, const Quest *quest, DetourNode node) {
    Face face = node.place.face;
    const Edge *edges = face_edges(face);
    for (uint32_t corner = 0, count = face_polygon(face)->edge_count; corner < count; corner++) {
        Face across = edge_across(face.tile, edges + corner);
        const uint32_t *closed =
            across.tile && is_near(detours, across.tile) ? mark_of(detours, &detours->closed, across) : NULL;
        if (!closed || *closed)
            continue;
        Vec3 point = best_on_portal(edge_start_3d(face.tile, edges + corner),
                                    edge_start_3d(face.tile, edges + corner_after(corner, count)), node.place.position,
                                    quest->to.position);
        offer(detours, quest,
              (DetourNode){
                  {across, point}, node.length + vec3_distance(node.place.position, point), node.hops, node.one_way});
    }
}

static void hop_on(Detours *detours, const Quest *quest, DetourNode node) {
    const uint32_t *first = mark_of(detours, &detours->first_hops, node.place.face);
    for (uint32_t number = first ? *first : 0; number > 0; number = detours->hops.items[number - 1].next) {
        const Hop *hop = &detours->hops.items[number - 1];
        double length = vec3_distance(node.place.position, hop->from) + vec3_distance(hop->from, hop->to.position);
        if (hop->two_way || !quest->two_way)
            offer(detours, quest, (DetourNode){hop->to, node.length + length, true, node.one_way || !hop->two_way});
    }
}

bool srt_detours_find(Detours *detours, const Leap *leap) {
    Quest quest = quest_of(detours->limits, leap);
    detours->nodes.count = detours->open.count = 0;
    detours->out_of_memory |= !srt_marks_reset(detours->map, &detours->closed);
    offer(detours, &quest, (DetourNode){.place = quest.from});
    while (detours->open.count > 0 && !detours->out_of_memory) {
        DetourNode node = detours->nodes.items[sort_key_index(heap_pop(&detours->open))];
        if (face_equal(node.place.face, quest.to.face)) {
            if (!answers(&quest, &node, node.length + vec3_distance(node.place.position, quest.to.position)))
                continue;
            *known_for(detours, &quest) = (KnownDetour){quest.from, node};
            return true;
        }
        uint32_t *closed = mark_of(detours, &detours->closed, node.place.face);
        if (!closed || *closed)
            continue;
        *closed = true;
        walk_on(detours, &quest, node);
        hop_on(detours, &quest, node);
    }
    return false;
}

void srt_detours_release(Detours *detours) {
    const sortie_host *host = &detours->map->host;
    ARRAY_RELEASE(host, detours->hops);
    ARRAY_RELEASE(host, detours->nodes);
    ARRAY_RELEASE(host, detours->open);
    srt_marks_release(host, &detours->first_hops);
    srt_marks_release(host, &detours->closed);
}
