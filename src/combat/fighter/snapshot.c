// Checking what the game gives a fighter, and storing it. Without its caches a fighter is cast again, and picks a new
// post; it keeps its ammunition and any action that the game has yet to finish.
#include "combat/combat.h"

#include "agent/settings.h"
#include "base/name.h"

static const Field ZONE[] = {FIELD(sortie_zone, follows), REGION_FIELDS(sortie_zone, region)};

static const Field BEHAVIOUR[] = {
    FIELD_IN(sortie_behaviour, kind, 0, SORTIE_BEHAVIOUR_KIND_COUNT - 1),
    FIELD(sortie_behaviour, has_position),
    FIELD_POSITION(sortie_behaviour, position),
    FIELD_IN(sortie_behaviour, seconds, 0, MOST_TIME),
    FIELD_IN(sortie_behaviour, tolerance, 0, MOST_LENGTH),
    FIELD_IN(sortie_behaviour, pace, 0, 1),
    FIELD(sortie_behaviour, pass_through),
    FIELD(sortie_behaviour, fires),
    FIELD(sortie_behaviour, crouches),
    FIELD(sortie_behaviour, scans),
};

static const Field FACTS[] = {
    FIELD(Fighter, encounter),
    FIELD_POSITION(Fighter, home),
    FIELD_IN(Fighter, home_facing, -2, 2),
    FIELD_IN(Fighter, health, 0, 1),
    FIELD(Fighter, grenades),
    FIELD(Fighter, joins_squads),
    FIELD(Fighter, stays_put),
    FIELD(Fighter, gun.rounds),
    FIELD_IN(Fighter, alert, 0, SORTIE_ALERT_SEARCH),
    FIELD(Fighter, alert_since),
    FIELD(Fighter, has_lead),
    FIELD_POSITION(Fighter, lead),
    FIELD(Fighter, lead_at),
    FIELD_IN(Fighter, action_state, 0, ACTION_ACCEPTED),
    FIELD_IN(Fighter, action.kind, 0, SORTIE_ACTION_GRAB),
    FIELD(Fighter, action.from),
    FIELD(Fighter, action.to),
    FIELD(Fighter, action.target.id),
    FIELD(Fighter, action.accuracy),
    FIELD(Fighter, action.rise),
    FIELD(Fighter, action.suppressing),
};

static const Field CACHES[] = {
    FIELD(Fighter, target),
    FIELD(Fighter, harmed_at),
    FIELD_IN(Fighter, confidence, SORTIE_CONFIDENCE_PANIC, SORTIE_CONFIDENCE_HEROIC),
    FIELD(Fighter, stalled_at),
    FIELD(Fighter, struck_at),
    FIELD(Fighter, jostled_at),
    FIELD(Fighter, action_failed),
    FIELD(Fighter, offered_at),
    FIELD_IN(Fighter, stance, 0, SORTIE_CROUCHING),
    FIELD(Fighter, stance_since),
    FIELD_IN(Fighter, aim, -2, 2),
};

static const Field ORDER[] = {
    FIELD_IN(Order, role, 0, SORTIE_ROLE_COUNT - 1),
    FIELD_IN(Order, query, 0, STOCK_QUERY_COUNT - 1),
    FIELD_IN(Order, errand, 0, ERRAND_COUNT - 1),
    FIELD(Order, has_point),
    FIELD(Order, holds_fire),
    FIELD(Order, suppresses),
    FIELD(Order, surplus),
    FIELD(Order, finds_no_hiding),
    FIELD(Order, keeps_formation),
    FIELD(Order, halts),
    REGION_FIELDS(Order, region),
    FIELD_POSITION(Order, point),
    FIELD(Order, hard_point),
    FIELD(Order, target),
    FIELD(Order, serial),
    FIELD(Order, given_at),
};

static const Field STAND[] = {
    FIELD(Stand, reason),     FIELD(Stand, serial),      FIELD_POSITION(Stand, against), FIELD(Stand, reached),
    FIELD(Stand, changed_at), FIELD(Stand, reviewed_at), FIELD(Stand, could_fire_at),
};

static const Field GUN[] = {
    FIELD(Gun, borrowed),      FIELD(Gun, burst_left),    FIELD(Gun, lines),       FIELD(Gun, ready_at),
    FIELD(Gun, fired_at),      FIELD(Gun, blocked_since), FIELD(Gun, tracked),     FIELD(Gun, tracked_position),
    FIELD(Gun, tracked_since), FIELD(Gun, tracked_at),    FIELD(Gun, token),       FIELD(Gun, last_token),
    FIELD(Gun, token_since),   FIELD(Gun, token_left_at), FIELD(Gun, wants_token), FIELD(Gun, must_stay),
};

static const Field BEAT[] = {
    FIELD(Beat, loop),
    FIELD_IN(Beat, next, 0, SORTIE_LOOP_MAX_POINTS),
    FIELD(Beat, backward),
    FIELD_IN(Beat, heading, -2, 2),
    FIELD(Beat, reversed_at),
    FIELD(Beat, detoured_at),
    FIELD(Beat, asks_at),
    FIELD_POSITION(Beat, strode_from),
    FIELD_IN(Beat, strides_since_turn, 0, BEAT_STRIDES),
};

static const Field DIRECTION[] = {FIELD_IN(Vec2, x, -2, 2), FIELD_IN(Vec2, z, -2, 2)};

static const Field PLAN[] = {
    FIELD_IN(Plan, skill, 0, STOCK_SKILL_COUNT - 1),
    FIELD(Plan, own_skill),
    FIELD(Plan, phase),
    FIELD(Plan, since),
    FIELD(Plan, serial),
    FIELD_IN(Plan, depth, 0, SORTIE_MAX_BEHAVIOURS),
    FIELD(Plan, ended),
    FIELD(Plan, outcome),
};

static const Field FRAME[] = {FIELD(Frame, phase), FIELD(Frame, reason), FIELD(Frame, shuns_fallback),
                              FIELD_MOMENT(Frame, since)};

void sortie_zone_init(sortie_zone *zone) {
    *zone = (sortie_zone){.size = sizeof *zone};
}

sortie_status srt_zone_check(const sortie_zone *zone, sortie_error *error) {
    TRY(CHECK_STRUCT(zone, error));
    return srt_fields_check("zone", zone, FIELDS(ZONE), error);
}

sortie_status srt_behaviour_check(const sortie_behaviour *behaviour, sortie_error *error) {
    TRY(CHECK_STRUCT(behaviour, error));
    TRY(name_check("behaviour.query", behaviour->query, sizeof behaviour->query, error));
    TRY(srt_fields_check("behaviour", behaviour, FIELDS(BEHAVIOUR), error));
    if (!behaviour->has_position &&
        (behaviour->kind == SORTIE_BEHAVIOUR_MOVE_TO || behaviour->kind == SORTIE_BEHAVIOUR_THROW))
        return FAIL(error, SORTIE_ERROR_ARGUMENT, "behaviour.has_position must be set for %s",
                    sortie_behaviour_kind_get_name(behaviour->kind));
    return SORTIE_OK;
}

void srt_fighter_archive_facts(Archive *archive, Fighter *fighter) {
    if (archive->reader)
        *fighter = srt_fighter_make(fighter->id);
    srt_type_archive(archive, &fighter->type);
    srt_archive_fields(archive, &fighter->zone, FIELDS(ZONE));
    srt_archive_name(archive, fighter->own_role, sizeof fighter->own_role);
    srt_archive_fields(archive, fighter, FIELDS(FACTS));
}

void srt_fighter_archive_caches(Archive *archive, Fighter *fighter) {
    srt_archive_fields(archive, fighter, FIELDS(CACHES));
    srt_archive_fields(archive, &fighter->order, FIELDS(ORDER));
    srt_byway_archive(archive, &fighter->order.way);
    srt_archive_name(archive, fighter->stand.query, sizeof fighter->stand.query);
    srt_archive_fields(archive, &fighter->stand, FIELDS(STAND));
    srt_archive_fields(archive, &fighter->gun, FIELDS(GUN));
    srt_archive_fields(archive, &fighter->beat, FIELDS(BEAT));
    for (uint32_t i = 0; i < BEAT_STRIDES; i++)
        srt_archive_fields(archive, &fighter->beat.strides[i], FIELDS(DIRECTION));
    srt_archive_fields(archive, &fighter->plan, FIELDS(PLAN));
    for (uint32_t i = 0; i < fighter->plan.depth && !archive_failed(archive); i++) {
        Frame *frame = &fighter->plan.frames[i];
        frame->behaviour.size = sizeof frame->behaviour;
        srt_archive_name(archive, frame->behaviour.query, sizeof frame->behaviour.query);
        srt_archive_fields(archive, &frame->behaviour, FIELDS(BEHAVIOUR));
        srt_archive_fields(archive, frame, FIELDS(FRAME));
    }
}
