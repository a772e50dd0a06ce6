#include "bake/ladders/ladder.h"
#include "bake/links/detour.h"
#include "bake/links/renew.h"

enum { VIA_COUNT = 4 };

// A run of spots with a short walk between each and the next.
typedef struct Landing {
    const LadderSpot *lowest, *highest; // the best for going toward the bottom, and toward the top
    const LadderSpot *latest;
} Landing;

typedef struct Via {
    Vec3 points[VIA_COUNT];
} Via;

typedef struct Linker {
    sortie_map *map;
    const Rungs *rungs;
    const Ladder *ladder;
    uint64_t id;
    Detours *detours;
    ARRAY(Landing) landings;
    ARRAY(Vec3) served; // ground that the present entrance leads to already
    LinkList links;
    ARRAY(Via) vias; // one for each link
    bool out_of_memory;
} Linker;

static bool is_short_walk(Linker *linker, Vec3 from, Vec3 to) {
    Leap leap = {.from = srt_map_locate(linker->map, (sortie_location){.position = from}, NULL),
                 .to = srt_map_locate(linker->map, (sortie_location){.position = to}, NULL),
                 .forward = true};
    if (!leap.from.face.tile || !leap.to.face.tile)
        return false;
    srt_detours_start(linker->detours, leap.from.face.tile);
    bool found = srt_detours_find(linker->detours, &leap);
    linker->out_of_memory |= linker->detours->out_of_memory;
    return found;
}

// A body would rather get on in line with the ladder than from the side, and face the way that it is to go.
static int rank_of(const Rungs *rungs, const LadderSpot *spot, int direction) {
    bool in_line = spot->side == SORTIE_MOUNT_BOTTOM || spot->side == SORTIE_MOUNT_TOP;
    bool ahead =
        (spot->side == SORTIE_MOUNT_BOTTOM) == (direction > 0) || (rungs->climbed && spot->side == SORTIE_MOUNT_BOTTOM);
    return 2 * direction * (int)spot->sample + (in_line ? 2 + ahead : 0);
}

static void join_landing(Linker *linker, const LadderSpot *spot) {
    for (Landing *landing = linker->landings.items;
         landing && landing < linker->landings.items + linker->landings.count; landing++) {
        if (landing->latest->sample + 1 < spot->sample || !is_short_walk(linker, landing->latest->ground, spot->ground))
            continue;
        landing->latest = spot;
        if (rank_of(linker->rungs, spot, -1) > rank_of(linker->rungs, landing->lowest, -1))
            landing->lowest = spot;
        if (rank_of(linker->rungs, spot, 1) > rank_of(linker->rungs, landing->highest, 1))
            landing->highest = spot;
        return;
    }
    linker->out_of_memory |= !ARRAY_PUSH(&linker->map->host, linker->landings, (Landing){spot, spot, spot});
}

static bool add_link(Linker *linker, const LadderSpot *on, const LadderSpot *off, bool jumps) {
    Vec3 mount[3], dismount[3];
    srt_spot_trace(linker->rungs, on, mount);
    srt_spot_trace(linker->rungs, off, dismount);
    Via via = {{mount[1], mount[2], dismount[2], dismount[1]}};
    if (!srt_arc_is_clear(&linker->rungs->around, via.points + 1, 2, 0, 0))
        return false;
    double length = vec3_distance(on->ground, mount[1]) + vec3_distance(dismount[1], off->ground);
    for (int point = 1; point < VIA_COUNT; point++)
        length += vec3_distance(via.points[point - 1], via.points[point]);
    Link link = {.owner = linker->id};
    sortie_link_settings *settings = &link.settings;
    sortie_link_settings_init(settings);
    settings->kind = SORTIE_LINK_LADDER;
    settings->origin = SORTIE_LINK_OF_LADDER;
    settings->two_way = !jumps;
    settings->fixed_ends = true;
    settings->from = on->ground;
    settings->to = off->ground;
    settings->mount = on->side;
    settings->dismount = jumps ? SORTIE_MOUNT_JUMP : off->side;
    settings->cost = linker->ladder->placing.cost + (float)MAX(length - vec3_distance(on->ground, off->ground), 0);
    settings->user = linker->ladder->placing.user;
    settings->via_count = VIA_COUNT;
    const sortie_host *host = &linker->map->host;
    linker->out_of_memory |= !ARRAY_PUSH(host, linker->vias, via) || !ARRAY_PUSH(host, linker->links, link);
    return true;
}

static bool is_served(Linker *linker, Vec3 ground) {
    for (uint32_t index = linker->served.count; index-- > 0;)
        if (is_short_walk(linker, linker->served.items[index], ground))
            return true;
    return false;
}

static void note_served(Linker *linker, Vec3 ground) {
    linker->out_of_memory |= !ARRAY_PUSH(&linker->map->host, linker->served, ground);
}

static void add_jumps(Linker *linker, const LadderSpot *on, int direction) {
    linker->served.count = 0;
    for (uint32_t index = 0; index < linker->landings.count; index++) {
        note_served(linker, linker->landings.items[index].lowest->ground);
        note_served(linker, linker->landings.items[index].highest->ground);
    }
    for (int sample = (int)on->sample + direction; sample >= 0 && sample < (int)linker->rungs->count;
         sample += direction)
        for (uint8_t side = LADDER_SIDES; side > 0; side--) {
            LadderSpot off = {.sample = (uint32_t)sample, .side = side};
            if (srt_spot_find_jump(linker->rungs, &off) && !is_served(linker, off.ground) &&
                add_link(linker, on, &off, true))
                note_served(linker, off.ground);
        }
}

static void find_links(Linker *linker) {
    for (uint32_t index = 0; index < linker->ladder->spots.count; index++)
        join_landing(linker, &linker->ladder->spots.items[index]);
    if (linker->landings.count == 0)
        return;
    const Landing *end = linker->landings.items + linker->landings.count;
    for (const Landing *landing = linker->landings.items; landing < end; landing++) {
        for (const Landing *later = landing + 1; later < end; later++)
            if (landing->highest->sample < later->lowest->sample)
                add_link(linker, landing->highest, later->lowest, false);
        add_jumps(linker, landing->highest, 1);
        add_jumps(linker, landing->lowest, -1);
    }
}

bool srt_ladder_list_links(const sortie_map *map, uint64_t id, LinkBatch *batch) {
    for (uint32_t slot = 0; slot < pool_slot_count(&map->links); slot++)
        if (link_is_of_ladder(pool_at(&map->links, slot), id) && !ARRAY_PUSH(&map->host, batch->removals, slot))
            return false;
    return true;
}

static bool commit(Linker *linker) {
    for (uint32_t index = 0; index < linker->links.count; index++)
        linker->links.items[index].settings.via = linker->vias.items[index].points;
    LinkBatch batch = {0};
    bool done = srt_ladder_list_links(linker->map, linker->id, &batch) &&
                srt_links_exchange(linker->map, &batch, 0, &linker->links) &&
                srt_link_batch_commit(linker->map, &batch);
    srt_link_batch_release(&linker->map->host, &batch);
    return done;
}

bool srt_ladder_link(sortie_map *map, const Rungs *rungs, uint64_t id) {
    Linker linker = {.map = map, .rungs = rungs, .ladder = pool_get(&map->ladders, id), .id = id};
    linker.detours = ALLOCATE_ZEROED(&map->host, Detours, 1);
    if (!linker.detours)
        return false;
    linker.detours->map = map;
    linker.detours->limits = rungs->around.limits;
    find_links(&linker);
    bool done = !linker.out_of_memory && commit(&linker);
    srt_detours_release(linker.detours);
    srt_release(&map->host, linker.detours);
    ARRAY_RELEASE(&map->host, linker.landings);
    ARRAY_RELEASE(&map->host, linker.served);
    ARRAY_RELEASE(&map->host, linker.links);
    ARRAY_RELEASE(&map->host, linker.vias);
    return done;
}
