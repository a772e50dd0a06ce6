// Squads form by themselves. They merge at a shorter distance than they split at, so none flickers.
#include "combat/combat.h"

static const double ROLL_INTERVAL = 1; // seconds

Squads srt_squads_make(void) {
    Squads squads = {.holdings = pool_make(sizeof(sortie_holding_settings)), .squads = registry_make(sizeof(Squad))};
    sortie_squad_settings_init(&squads.settings);
    for (uint32_t faction = 0; faction < SORTIE_FACTION_COUNT; faction++)
        for (uint32_t other = 0; other < SORTIE_FACTION_COUNT; other++)
            squads.regards[faction][other] = 1;
    return squads;
}

void srt_squads_release(const sortie_host *host, Squads *squads) {
    srt_pool_release(host, &squads->holdings);
    srt_registry_release(host, &squads->squads);
    ARRAY_RELEASE(host, squads->casualties);
    srt_layout_release(host, &squads->layout);
}

void srt_squads_leave(Squads *squads, Fighter *fighter) {
    Squad *squad = registry_get(&squads->squads, fighter->squad);
    fighter->squad = 0;
    if (!squad)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < squad->count; i++)
        if (squad->comrades[i].id != fighter->id)
            squad->comrades[kept++] = squad->comrades[i];
    squad->count = kept;
    if (kept == 0)
        srt_registry_remove(&squads->squads, squad->id);
}

static void join(Combat *combat, Fighter *fighter, uint64_t id) {
    srt_squads_leave(&combat->squads, fighter);
    Squad *squad = registry_get(&combat->squads.squads, id);
    squad->comrades[squad->count++] = (Comrade){.id = fighter->id};
    fighter->squad = id;
}

// Zero when memory runs out.
static uint64_t found(Combat *combat) {
    Squads *squads = &combat->squads;
    Crowd *crowd = combat->tactics->crowd;
    Squad *squad = srt_registry_add(crowd->host, &squads->squads, squads->last_id + 1);
    crowd->short_of_memory |= !squad;
    if (!squad)
        return 0;
    *squad = (Squad){.id = ++squads->last_id,
                     .mustered_at = NEVER,
                     .surveyed_at = NEVER,
                     .contact_at = NEVER,
                     .sprinted_at = NEVER,
                     .ratio = 1,
                     .rooms.looked_at = NEVER,
                     .blocked_at = NEVER,
                     .flanked_at = NEVER};
    return squad->id;
}

static bool belongs_in_a_squad(const Combat *combat, const Fighter *fighter) {
    return fighter->joins_squads && fighter->type.role != SORTIE_ROLE_DEFENDER && !fighter->own_role[0] &&
           fighter->zone.region.form == SORTIE_REGION_NONE &&
           agent_has_body(crowd_agent(combat->tactics->crowd, fighter->id));
}

static bool are_of_a_side(const Combat *combat, const Fighter *one, const Fighter *other) {
    const Roster *roster = &combat->tactics->roster;
    return one->encounter == other->encounter &&
           roster_get(roster, one->id)->faction == roster_get(roster, other->id)->faction;
}

static Vec3 place_of(const Combat *combat, const Comrade *comrade) {
    return comrade->has_ghost ? comrade->ghost : crowd_agent(combat->tactics->crowd, comrade->id)->position;
}

// One bit for each member that is linked to `first` by others.
static uint32_t find_part(const Combat *combat, const Squad *squad, uint32_t first) {
    uint32_t part = 1U << first;
    for (uint32_t before = 0; part != before;) {
        before = part;
        for (uint32_t a = 0; a < squad->count; a++)
            for (uint32_t b = 0; b < squad->count && part >> a & 1; b++)
                if (vec3_distance(place_of(combat, &squad->comrades[a]), place_of(combat, &squad->comrades[b])) <
                        combat->squads.settings.split_distance &&
                    are_of_a_side(combat, combat_fighter(combat, squad->comrades[a].id),
                                  combat_fighter(combat, squad->comrades[b].id)))
                    part |= 1U << b;
    }
    return part;
}

static uint32_t count_bits(uint32_t bits) {
    uint32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

// The greater part keeps the squad, and with it the line.
static void split(Combat *combat, const Squad *original) {
    const Squad squad = *original;
    uint32_t all = (1U << squad.count) - 1, part = find_part(combat, &squad, 0);
    uint32_t leaving = 2 * count_bits(part) >= squad.count ? all & ~part : part;
    uint64_t id = leaving ? found(combat) : 0;
    for (uint32_t i = 0; i < squad.count && id; i++)
        if (leaving >> i & 1)
            join(combat, combat_fighter(combat, squad.comrades[i].id), id);
}

static const Squad *find_neighbour(const Combat *combat, const Squad *squad) {
    for (const Comrade *comrade = squad->comrades; comrade < squad->comrades + squad->count; comrade++)
        for (RosterWalk walk = srt_roster_walk(&combat->tactics->roster, place_of(combat, comrade),
                                               combat->squads.settings.merge_distance);
             srt_roster_next(&walk);) {
            const Fighter *other = combat_fighter(combat, walk.presence->id);
            const Squad *theirs =
                other && other->squad != squad->id ? registry_get(&combat->squads.squads, other->squad) : NULL;
            if (theirs && theirs->count + squad->count <= MOST_COMRADES && other->order.role != SORTIE_ROLE_FLANKER &&
                are_of_a_side(combat, other, combat_fighter(combat, comrade->id)))
                return theirs;
        }
    return NULL;
}

// Returns the id of the squad that is left.
static uint64_t merge(Combat *combat, const Squad *one, const Squad *other) {
    const Squad lesser = one->count < other->count ? *one : *other;
    uint64_t id = one->count < other->count ? other->id : one->id;
    for (uint32_t i = 0; i < lesser.count; i++)
        join(combat, combat_fighter(combat, lesser.comrades[i].id), id);
    return id;
}

static void review(Combat *combat, uint64_t id) {
    const Registry *squads = &combat->squads.squads;
    for (const Squad *other; (other = find_neighbour(combat, registry_get(squads, id)));)
        id = merge(combat, registry_get(squads, id), other);
    Squad *squad = registry_get(squads, id);
    squad->mustered_at = combat->tactics->crowd->time;
    split(combat, squad);
}

void srt_squads_call_roll(Combat *combat) {
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        Fighter *fighter = registry_at(&combat->fighters, i);
        bool belongs = belongs_in_a_squad(combat, fighter);
        uint64_t id = belongs && !fighter->squad ? found(combat) : 0;
        if (id)
            join(combat, fighter, id);
        if (!belongs && fighter->squad) {
            srt_squads_leave(&combat->squads, fighter);
            fighter->confidence = SORTIE_CONFIDENCE_NEUTRAL;
        }
    }
    for (uint32_t i = 0; i < combat->fighters.count; i++) {
        const Squad *squad =
            registry_get(&combat->squads.squads, ((const Fighter *)registry_at(&combat->fighters, i))->squad);
        if (squad && combat->tactics->crowd->time - squad->mustered_at >= ROLL_INTERVAL)
            review(combat, squad->id);
    }
}
