#include "tactics/roster.h"

#include "base/sort.h"

static const double CELL = 16;         // metres
static const double WIDEST_FRIEND = 4; // metres from its feet to any part of it
enum { CELL_BITS = 21, INDEX_BITS = 22 };

Roster srt_roster_make(void) {
    Roster roster = {.presences = registry_make(sizeof(Presence)), .names = {"player", "npc"}};
    for (uint32_t faction = 0; faction < SORTIE_FACTION_COUNT; faction++)
        roster.relations[faction][faction] = SORTIE_ALLIED;
    return roster;
}

void srt_roster_release(const sortie_host *host, Roster *roster) {
    srt_registry_release(host, &roster->presences);
    ARRAY_RELEASE(host, roster->cells);
}

static void take_measure(Presence *presence, const Agent *body) {
    presence->position = body->position;
    presence->height = body->settings.height;
    presence->radius = body->settings.radius;
    if (body->airborne) {
        presence->position.y -= presence->radius;
        presence->height = 2 * presence->radius;
    }
}

bool srt_roster_reserve(const sortie_host *host, Roster *roster, uint32_t count) {
    size_t total = (size_t)roster->presences.count + count;
    return total < (size_t)1 << INDEX_BITS && ARRAY_RESERVE(host, roster->cells, total) &&
           srt_registry_reserve(host, &roster->presences, count);
}

Presence *srt_roster_enter(Roster *roster, const Crowd *crowd, const Agent *body) {
    Presence *presence = roster_get(roster, crowd_id(crowd, body));
    if (presence || !srt_roster_reserve(crowd->host, roster, 1))
        return presence;
    presence = srt_registry_add(crowd->host, &roster->presences, crowd_id(crowd, body));
    presence->faction = body->is_player ? SORTIE_FACTION_PLAYERS : SORTIE_FACTION_NPCS;
    presence->visibility = 1;
    take_measure(presence, body);
    return presence;
}

void srt_roster_leave(Roster *roster, uint64_t id) {
    srt_registry_remove(&roster->presences, id);
    roster->cells.count = 0;
}

static uint64_t cell_of(double coordinate) {
    double held = CLAMP(coordinate, -SORTIE_MAX_COORDINATE, SORTIE_MAX_COORDINATE);
    return (uint64_t)(held / CELL + (1 << (CELL_BITS - 1)));
}

static uint64_t cell_key(uint64_t row, uint64_t column) {
    return (row << CELL_BITS | column) << INDEX_BITS;
}

void srt_roster_survey(Roster *roster, const Crowd *crowd) {
    roster->cells.count = roster->presences.count;
    for (uint32_t i = 0; i < roster->presences.count; i++) {
        Presence *presence = registry_at(&roster->presences, i);
        take_measure(presence, crowd_agent(crowd, presence->id));
        roster->cells.items[i] = cell_key(cell_of(presence->position.z), cell_of(presence->position.x)) | i;
    }
    srt_sort_keys(roster->cells.items, roster->cells.count);
}

static uint32_t find_first(const Roster *roster, uint32_t low, uint64_t key) {
    for (uint32_t high = roster->cells.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (roster->cells.items[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

RosterWalk srt_roster_walk(const Roster *roster, Vec3 centre, double radius) {
    RosterWalk walk = {.roster = roster, .centre = centre, .radius = radius};
    walk.west = cell_of(centre.x - radius);
    walk.east = cell_of(centre.x + radius);
    walk.south = cell_of(centre.z + radius);
    walk.next = find_first(roster, 0, cell_key(cell_of(centre.z - radius), walk.west));
    return walk;
}

bool srt_roster_next(RosterWalk *walk) {
    const Roster *roster = walk->roster;
    while (walk->next < roster->cells.count) {
        uint64_t key = roster->cells.items[walk->next];
        uint64_t row = key >> (INDEX_BITS + CELL_BITS), column = key >> INDEX_BITS & ((1U << CELL_BITS) - 1);
        if (row > walk->south)
            break;
        if (column < walk->west || column > walk->east) {
            walk->next = find_first(roster, walk->next, cell_key(row + (column > walk->east), walk->west));
            continue;
        }
        walk->next++;
        walk->presence = registry_at(&roster->presences, key & ((1U << INDEX_BITS) - 1));
        Vec3 offset = vec3_subtract(walk->presence->position, walk->centre);
        if (vec3_dot(offset, offset) <= walk->radius * walk->radius)
            return true;
    }
    return false;
}

static bool stands_in_line(const Presence *body, Vec3 from, Vec3 to, double margin) {
    Vec3 nearest = vec3_lerp(from, to, vec2_project(vec2_of(from), vec2_of(to), vec2_of(body->position)));
    double reach = body->radius + margin, run = vec2_distance(vec2_of(from), vec2_of(to));
    double slack = margin + fabs(to.y - from.y) * reach / MAX(run, reach); // a steep line falls while it passes
    return vec2_distance(vec2_of(nearest), vec2_of(body->position)) < reach && nearest.y > body->position.y - slack &&
           nearest.y < body->position.y + body->height + slack;
}

const Presence *srt_roster_find_friend_in_line(const Roster *roster, const Presence *own, Vec3 from, Vec3 to,
                                               double margin) {
    double radius = vec3_distance(from, to) / 2 + margin + WIDEST_FRIEND;
    for (RosterWalk walk = srt_roster_walk(roster, vec3_lerp(from, to, 0.5), radius); srt_roster_next(&walk);)
        if (walk.presence != own && roster_relation(roster, own, walk.presence) != SORTIE_HOSTILE &&
            stands_in_line(walk.presence, from, to, margin))
            return walk.presence;
    return NULL;
}

void srt_roster_archive(Archive *archive, Roster *roster, const Crowd *crowd) {
    static const Field fields[] = {FIELD_IN(Presence, faction, 0, SORTIE_FACTION_COUNT - 1),
                                   FIELD_IN(Presence, stance, 0, SORTIE_CROUCHING), FIELD(Presence, visibility),
                                   FIELD_IN(Presence, aim, -2, 2)};
    for (uint32_t own = 0; own < SORTIE_FACTION_COUNT; own++)
        for (uint32_t other = 0; other < SORTIE_FACTION_COUNT; other++)
            srt_archive_u8(archive, &roster->relations[own][other], SORTIE_ALLIED);
    for (uint32_t faction = 0; faction < SORTIE_FACTION_COUNT; faction++)
        srt_archive_name(archive, roster->names[faction], SORTIE_NAME_SIZE);
    srt_archive_registry(archive, &roster->presences);
    for (uint32_t i = 0; i < roster->presences.count; i++) {
        Presence *presence = registry_at(&roster->presences, i);
        srt_archive_fields(archive, presence, FIELDS(fields));
        archive_require(archive, crowd_agent(crowd, presence->id) != NULL);
    }
    if (!archive->reader || archive_failed(archive))
        return;
    if (srt_roster_reserve(archive->host, roster, 0))
        srt_roster_survey(roster, crowd);
    else
        archive->short_of_memory = true;
}
