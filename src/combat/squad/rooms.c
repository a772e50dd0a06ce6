// In and around buildings a line means little, and doors and windows mean everything. A squad holds its own rooms from
// the openings that face the enemy, or gathers at the doors of the enemy's room and goes in through all at once.
#include "combat/combat.h"

enum { STORM_STARTING, STORM_GATHERING, STORM_INSIDE };
static const double LOOK_INTERVAL = 2, LOOK_LIFE = 12; // seconds: the least and the most between surveys
static const double LOOK_SHIFT = 3; // metres that either side moves before the rooms are looked at again
static const double SURVEY_REACH = 16, CEILING = 7; // metres
static const double LARGEST_ROOM = 300;             // square metres; a line serves in a hall
static const double GATHERING_TIME = 12;
static const double ENTRY_DEPTH = 2;   // metres into the room
static const double FACING_PRICE = 10; // metres further off that an opening counts as, if it faces away

static bool is_under_roof(const Huddle *huddle, Vec3 feet) {
    Casts *casts = &huddle->combat->tactics->casts;
    CastAnswer answer;
    do
        answer = srt_cast_line(casts, raised(feet, 1), raised(feet, CEILING));
    while (answer == CAST_UNKNOWN && srt_casts_flush(casts));
    return answer != CAST_CLEAR;
}

static const Terrain *terrain_of(const Huddle *huddle) {
    const Crowd *crowd = huddle->combat->tactics->crowd;
    return crowd_terrain(crowd, crowd_agent(crowd, huddle->fighters[0]->id));
}

// A room that is small enough to fight for, or NO_ROOM.
static uint32_t find_room(const Huddle *huddle, Vec3 position) {
    const Layout *layout = &huddle->combat->squads.layout;
    uint32_t number = srt_layout_room_at(layout, srt_terrain_locate_near(terrain_of(huddle), position));
    const Room *room = number == NO_ROOM ? NULL : &layout->rooms.items[number];
    return room && room->roofed && !room->partial && room->area < LARGEST_ROOM ? number : NO_ROOM;
}

// The nearest to `toward` come first, and are kept.
static void keep_opening(Rooms *rooms, Passage passage, Vec3 toward) {
    Vec2 outward = direction_between(passage.stands[0], passage.stands[1]);
    Gap gap = {passage.stands[0], passage.stands[1], passage.kind == SORTIE_PASSAGE_WINDOW,
               vec3_distance(passage.stands[1], toward) -
                   FACING_PRICE * vec2_dot(outward, direction_between(passage.position, toward))};
    uint32_t place = MIN(rooms->count, MOST_GAPS - 1U);
    if (rooms->count == MOST_GAPS && gap.rank >= rooms->gaps[place].rank)
        return;
    rooms->count = place + 1;
    for (; place > 0 && gap.rank < rooms->gaps[place - 1].rank; place--)
        rooms->gaps[place] = rooms->gaps[place - 1];
    rooms->gaps[place] = gap;
}

static void list_ways_in(const Huddle *huddle, uint32_t room, Rooms *rooms) {
    const Layout *layout = &huddle->combat->squads.layout;
    rooms->middle = layout->rooms.items[room].centre;
    for (uint32_t i = 0; i < layout->passages.count; i++)
        if (passage_serves(&layout->passages.items[i], room))
            keep_opening(rooms, passage_out_of(layout->passages.items[i], room), huddle->centre);
}

// Of the rooms that the members are in, unless most are outside or the enemy is in one.
static void list_ways_out(const Huddle *huddle, Vec3 enemy, Rooms *rooms) {
    const Layout *layout = &huddle->combat->squads.layout;
    uint32_t held[MOST_COMRADES], count = 0, theirs = find_room(huddle, enemy);
    for (uint32_t i = 0; i < huddle->squad->count; i++) {
        held[count] = find_room(huddle, combat_position(huddle->combat, huddle->fighters[i]));
        if (held[count] != NO_ROOM && held[count++] == theirs)
            return;
    }
    for (uint32_t i = 0; i < layout->passages.count && 2 * count > huddle->squad->count; i++) {
        const Passage *passage = &layout->passages.items[i];
        bool sides[2] = {false, false};
        for (uint32_t member = 0; member < count; member++)
            for (int side = 0; side < 2; side++)
                sides[side] |= passage->rooms[side] == held[member];
        if (sides[0] != sides[1])
            keep_opening(rooms, sides[0] ? *passage : passage_reversed(*passage), enemy);
    }
}

static Vec3 find_nearest_foe(const Huddle *huddle) {
    Vec3 nearest = huddle->foes[0].news.position;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++)
        nearest = vec3_distance(foe->news.position, huddle->centre) < vec3_distance(nearest, huddle->centre)
                      ? foe->news.position
                      : nearest;
    return nearest;
}

static bool is_mostly_under_roof(const Huddle *huddle) {
    uint32_t sheltered = 0;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        sheltered += is_under_roof(huddle, combat_position(huddle->combat, huddle->fighters[i]));
    return 2 * sheltered > huddle->squad->count;
}

// One squad a turn may survey. Until it has, it goes by what it found before.
static void look_at_rooms(const Huddle *huddle, bool attacks) {
    Squads *squads = &huddle->combat->squads;
    Rooms *rooms = &huddle->squad->rooms,
          found = {
              .looked_at = huddle->now, .own = huddle->centre, .enemy = find_nearest_foe(huddle), .attacks = attacks};
    bool has_changed = attacks != rooms->attacks || vec3_distance(found.enemy, rooms->enemy) > LOOK_SHIFT ||
                       (rooms->count == 0 && vec3_distance(found.own, rooms->own) > LOOK_SHIFT);
    if (huddle->now - rooms->looked_at < (has_changed ? LOOK_INTERVAL : LOOK_LIFE) ||
        squads->surveyed_at == huddle->now)
        return;
    if (attacks ? is_under_roof(huddle, found.enemy) : is_mostly_under_roof(huddle)) {
        squads->surveyed_at = huddle->now;
        sortie_bounds bounds = bounds_around(attacks ? found.enemy : found.own, SURVEY_REACH);
        if (srt_layout_survey(huddle->combat->tactics, terrain_of(huddle), bounds, NULL, &squads->layout) !=
            SORTIE_COMPLETE)
            return;
        uint32_t room = find_room(huddle, found.enemy);
        if (!attacks)
            list_ways_out(huddle, found.enemy, &found);
        else if (room != NO_ROOM)
            list_ways_in(huddle, room, &found);
    }
    if (huddle->squad->manoeuvre == SORTIE_MANOEUVRE_STORM && vec3_distance(found.middle, rooms->middle) > LOOK_SHIFT)
        huddle->squad->phase = STORM_STARTING;
    *rooms = found;
}

sortie_manoeuvre srt_huddle_choose_indoors(Huddle *huddle, bool is_eager, bool must_seek) {
    const Squad *squad = huddle->squad;
    bool is_committed = squad->manoeuvre == SORTIE_MANOEUVRE_STORM && squad->confidence >= SORTIE_CONFIDENCE_NEUTRAL;
    bool is_besieged =
        squad->rooms.count > 0 && !squad->rooms.attacks && huddle->now - squad->contact_at < 2 * LOOK_LIFE;
    bool attacks = !squad->line.far_mode && !huddle->faces_horde &&
                   (is_eager || is_committed || (must_seek && !is_besieged && squad->rooms.looked_at != NEVER));
    look_at_rooms(huddle, attacks);
    if (squad->rooms.count == 0 || squad->rooms.attacks != attacks)
        return SORTIE_MANOEUVRE_NONE;
    return attacks ? SORTIE_MANOEUVRE_STORM : SORTIE_MANOEUVRE_HOLD_ROOM;
}

// The free member who is nearest to a point, and is then no longer free. MOST_COMRADES if none is left.
static uint32_t take_nearest(const Huddle *huddle, bool *taken, Vec3 point) {
    uint32_t nearest = MOST_COMRADES;
    for (uint32_t i = 0; i < huddle->squad->count; i++)
        if (!taken[i] && srt_huddle_is_free(huddle, i) &&
            (nearest == MOST_COMRADES ||
             vec3_distance(huddle->slots[i], point) < vec3_distance(huddle->slots[nearest], point)))
            nearest = i;
    taken[nearest] = true;
    return nearest;
}

// Two to an opening, if there are more members than openings.
static void hold_room(const Huddle *huddle) {
    const Rooms *rooms = &huddle->squad->rooms;
    bool taken[MOST_COMRADES + 1] = {false};
    for (uint32_t turn = 0; turn < huddle->squad->count; turn++) {
        Vec3 point = rooms->gaps[turn % rooms->count].inside;
        uint32_t member = take_nearest(huddle, taken, point);
        if (member == MOST_COMRADES)
            return;
        Order *order = &huddle->fighters[member]->order;
        bool is_new = order->query != QUERY_OPENING || vec3_distance(order->point, point) > LOOK_SHIFT;
        order->serial += is_new;
        order->query = QUERY_OPENING;
        order->has_point = order->keeps_formation = true;
        order->point = point;
        order->region = (sortie_region){0};
    }
}

static const Gap *find_door(const Rooms *rooms, uint32_t rank) {
    for (const Gap *gap = rooms->gaps; gap < rooms->gaps + rooms->count; gap++)
        if (!gap->is_window && rank-- == 0)
            return gap;
    return NULL;
}

// Two thirds go to the two nearest doors, and the rest keep up the fire. With no door, all go to the windows.
static void gather(const Huddle *huddle) {
    Squad *squad = huddle->squad;
    const Gap *doors[] = {find_door(&squad->rooms, 0), find_door(&squad->rooms, 1)};
    bool taken[MOST_COMRADES + 1] = {false};
    uint32_t party = doors[0] ? (2 * squad->count + 2) / 3 : squad->count;
    for (uint32_t turn = 0; turn < party; turn++) {
        const Gap *gap = !doors[0]               ? &squad->rooms.gaps[turn % squad->rooms.count]
                         : doors[1] && turn >= 2 ? doors[1]
                                                 : doors[0];
        uint32_t member = take_nearest(huddle, taken, gap->outside);
        if (member < MOST_COMRADES)
            srt_huddle_send(huddle, member, ERRAND_RUN, doors[0] ? QUERY_STACK : QUERY_OPENING, gap->outside);
    }
    for (uint32_t i = 0; i < squad->count; i++) {
        squad->comrades[i].moves = taken[i] && doors[0];
        huddle->fighters[i]->order.suppresses = huddle->obeys[i] && !taken[i];
    }
    squad->phase = STORM_GATHERING;
    squad->phase_at = huddle->now;
}

static void go_in(const Huddle *huddle) {
    Squad *squad = huddle->squad;
    for (uint32_t i = 0; i < squad->count; i++) {
        const Gap *nearest = find_door(&squad->rooms, 0), *other = find_door(&squad->rooms, 1);
        if (!nearest || !squad->comrades[i].moves || !huddle->obeys[i])
            continue;
        nearest =
            other && vec3_distance(other->outside, huddle->slots[i]) < vec3_distance(nearest->outside, huddle->slots[i])
                ? other
                : nearest;
        srt_huddle_send(huddle, i, ERRAND_RUN, QUERY_ENTER,
                        shifted(nearest->inside, direction_between(nearest->outside, nearest->inside), ENTRY_DEPTH));
    }
    squad->phase = STORM_INSIDE;
    squad->phase_at = huddle->now;
}

// Once inside, each fights for itself.
static void storm(const Huddle *huddle) {
    const Squad *squad = huddle->squad;
    bool under_way = false;
    for (uint32_t i = 0; i < squad->count; i++) {
        Order *order = &huddle->fighters[i]->order;
        under_way |= squad->comrades[i].moves && order->errand != ERRAND_NONE;
        if (squad->phase == STORM_INSIDE && srt_huddle_is_free(huddle, i))
            *order = (Order){
                .role = order->role, .query = QUERY_ENGAGE, .serial = order->serial, .given_at = order->given_at};
    }
    if (squad->phase == STORM_STARTING)
        gather(huddle);
    else if (squad->phase == STORM_GATHERING && (!under_way || huddle->now - squad->phase_at > GATHERING_TIME))
        go_in(huddle);
    else if (squad->phase == STORM_INSIDE && huddle->now - MAX(squad->contact_at, squad->phase_at) > GATHERING_TIME / 2)
        srt_huddle_seek(huddle);
}

void srt_huddle_fight_indoors(Huddle *huddle) {
    if (huddle->squad->manoeuvre == SORTIE_MANOEUVRE_STORM)
        storm(huddle);
    else
        hold_room(huddle);
}
