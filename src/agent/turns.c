// Taking turns, by direction, at narrow places and links.
//
// An agent claims all the pinches of its run or none, so no two can each hold what the other needs. Any number may hold
// a pinch in one direction. Those kept out claim a place in its queue, with the time by which their turn is overdue as
// their priority; once that is positive, the other direction gets no new claims, drains, and the turn changes.
// Claims are renewed each step, and lapse by themselves.
#include "agent/stages.h"

#include "base/random.h"

static const double ASKING_MARGIN = 1.75; // metres behind the waiting line within which a turn is granted
static const double HOLDER_BONUS = 0.5;   // metres by which another must be nearer to take its place at an entrance
static const float DRAINS = 3;            // times the walk through a run, by which a turn is longer
static const float SLOWEST = 0.1F;        // metres a second
static const double SLOWDOWN = 2;         // times as long as it should, that a walk through a run may take
static const double CLEARANCE = 6;        // seconds between two who pass a pinch in opposite directions
enum { QUEUE_KEY = 1, ENTRANCE_KEY = 2 };
enum { APPROACHING = 4 };

static uint64_t opposite(uint64_t pinch) {
    return pinch ^ 1;
}

// Mixed first, since the keys of a pinch's two directions differ in one bit and so do the purposes.
static uint64_t key_for(uint64_t pinch, uint64_t purpose) {
    return hash_combine(hash_mix(pinch), purpose);
}

double srt_agent_distance_to_mouth(const Agent *agent) {
    Vec2 at = vec2_of(agent->ground.position);
    const Turn *turn = &agent->turn;
    return MAX(vec2_distance(at, turn->mouth), turn->lead - vec2_distance(at, agent->scanned_from));
}

static bool is_held(const Crowd *crowd, uint64_t owner, uint64_t pinch) {
    Holders holders = srt_claims_find(&crowd->claims, pinch);
    return holders.count > 1 || (holders.count == 1 && holders.items[0].owner != owner);
}

static double seconds_to(const Agent *agent, uint32_t index, double distance) {
    const Turn *turn = &agent->turn;
    return (distance + MAX((float)turn->leads[index] - turn->lead, 0.0F)) / MAX(agent->settings.speed, SLOWEST);
}

// A holder's priority is how soon it is due at the pinch. Nobody knows how long a link takes.
static bool would_meet_another(const Crowd *crowd, const Agent *agent, double distance) {
    const Turn *turn = &agent->turn;
    for (uint32_t i = 0; i < turn->count; i++) {
        Holders holders = srt_claims_find(&crowd->claims, opposite(turn->pinches[i]));
        double own = seconds_to(agent, i, distance);
        for (uint32_t j = 0; j < holders.count; j++) {
            double other = holders.items[j].priority;
            if (holders.items[j].owner != crowd_id(crowd, agent) &&
                (turn->ends_in_link || MAX(own, other) < SLOWDOWN * MIN(own, other) + CLEARANCE))
                return true;
        }
    }
    return false;
}

static bool any_is_held(const Crowd *crowd, const Agent *agent) {
    for (uint32_t i = 0; i < agent->turn.count; i++)
        if (is_held(crowd, crowd_id(crowd, agent), agent->turn.pinches[i]))
            return true;
    return false;
}

// A long run takes long to drain, so its turns are longer. That goes by the run of the one who waits, so that all agree
// on who is overdue: else some would stand back for one whom others still keep out.
static double seconds_overdue(const Crowd *crowd, const Agent *agent) {
    const Turn *turn = &agent->turn;
    return turn->waited - crowd->settings.turn_time - DRAINS * turn->length / MAX(agent->settings.speed, SLOWEST);
}

static bool others_are_overdue(const Crowd *crowd, const Agent *agent) {
    const Turn *turn = &agent->turn;
    double patience = MAX(seconds_overdue(crowd, agent) + crowd->seconds, 0.0);
    for (uint32_t i = 0; i < turn->count; i++) {
        Holders queue = srt_claims_find(&crowd->claims, key_for(opposite(turn->pinches[i]), QUEUE_KEY));
        for (uint32_t j = 0; j < queue.count; j++)
            if (queue.items[j].priority > patience)
                return true;
    }
    return false;
}

static Claim claim_of(const Crowd *crowd, const Agent *agent, uint64_t key, double priority) {
    return (Claim){key, crowd_id(crowd, agent), priority, crowd->time};
}

// Only the nearest few walk up to a narrow place, so that no crush forms and the ground before it is soon clear for the
// other direction. Only one walks up to a link; the next may come once the game has taken over.
static bool take_entrance(Crowd *crowd, const Agent *agent, double distance) {
    const Turn *turn = &agent->turn;
    if (turn->ends_in_link ? agent->action_state == ACTION_ACCEPTED : turn->entered)
        return true;
    double priority = agent->action_state == ACTION_OFFERED || turn->entered ? ASKING_MARGIN
                      : agent->turn_state == TURN_GRANTED                    ? HOLDER_BONUS - distance
                                                                             : -distance;
    uint64_t key = key_for(turn->ends_in_link ? turn->pinches[turn->count - 1] : turn->first, ENTRANCE_KEY);
    return srt_claims_take(&crowd->claims, claim_of(crowd, agent, key, priority), turn->ends_in_link ? 1 : APPROACHING);
}

// One who gets nowhere must not keep the other direction out for ever.
static bool keeps_turn(const Crowd *crowd, const Agent *agent, double distance) {
    if (agent->turn_state != TURN_GRANTED || agent->action_state != ACTION_NONE)
        return agent->turn_state == TURN_GRANTED;
    bool held_up = !agent->turn.entered && agent->stalled > crowd->settings.blocked_time &&
                   distance > crowd->settings.queue_distance / 2;
    return !held_up || !others_are_overdue(crowd, agent);
}

static TurnState ask(Crowd *crowd, Agent *agent, double distance) {
    Turn *turn = &agent->turn;
    if (would_meet_another(crowd, agent, distance)) {
        turn->waited += (float)crowd->seconds;
        return TURN_REFUSED;
    }
    if (turn->waited > 0 && any_is_held(crowd, agent))
        turn->waited = 0;
    if (others_are_overdue(crowd, agent))
        return TURN_REFUSED;
    if (distance <= crowd->settings.queue_distance + ASKING_MARGIN)
        return TURN_GRANTED;
    return srt_claims_find(&crowd->claims, key_for(turn->first, ENTRANCE_KEY)).count < APPROACHING ? TURN_ASKING
                                                                                                   : TURN_REFUSED;
}

bool srt_agent_take_turn(Crowd *crowd, Agent *agent) {
    Turn *turn = &agent->turn;
    double distance = srt_agent_distance_to_mouth(agent);
    if (!ARRAY_RESERVE(crowd->host, crowd->claims, (size_t)crowd->claims.count + turn->count + 1))
        return false;
    TurnState state = keeps_turn(crowd, agent, distance) ? TURN_GRANTED : ask(crowd, agent, distance);
    if (state == TURN_GRANTED && !take_entrance(crowd, agent, distance))
        state = TURN_REFUSED;
    agent->turn_state = (uint8_t)state;
    if (state == TURN_GRANTED)
        turn->waited = 0;
    for (uint32_t i = 0; i < turn->count && (state == TURN_GRANTED || turn->waited > 0); i++) {
        uint64_t key = state == TURN_GRANTED ? turn->pinches[i] : key_for(turn->pinches[i], QUEUE_KEY);
        double priority = state == TURN_GRANTED ? seconds_to(agent, i, distance) : seconds_overdue(crowd, agent);
        srt_claims_take(&crowd->claims, claim_of(crowd, agent, key, priority), CLAIM_SHARED);
    }
    return true;
}
