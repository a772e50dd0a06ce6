// The enemies that a squad knows of, and which of them make up the front.
#include "combat/combat.h"

static void take_in(Huddle *huddle, const Sighting *news) {
    Foe *foe = huddle->foes;
    while (foe < huddle->foes + huddle->foe_count && foe->news.actor != news->actor)
        foe++;
    if (foe < huddle->foes + huddle->foe_count) {
        foe->news = news->known_at > foe->news.known_at ? *news : foe->news;
    } else if (huddle->foe_count < MOST_FOES) {
        const Fighter *fighter = combat_fighter(huddle->combat, news->actor);
        *foe = (Foe){*news, crowd_agent(huddle->combat->tactics->crowd, news->actor)->is_player,
                     fighter && fighter->type.rushes, false};
        huddle->foe_count++;
    }
}

void srt_huddle_list_foes(Huddle *huddle) {
    Squad *squad = huddle->squad;
    for (uint32_t i = 0; i < squad->count; i++) {
        const Mind *mind = perception_mind(&huddle->combat->tactics->perception, squad->comrades[i].id);
        for (uint32_t known = 0; mind && known < mind->count; known++) {
            const Sighting *news = &mind->sightings[known];
            if (!news->sure || !news->actor)
                continue;
            take_in(huddle, news);
            squad->contact_at = MAX(squad->contact_at, news->seen_at);
        }
    }
    huddle->faces_horde = true;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++) {
        huddle->faces_horde &= foe->rushes;
        if (foe->is_player && vec2_length(foe->news.velocity) > huddle->settings->sprint_speed)
            squad->sprinted_at = MAX(squad->sprinted_at, foe->news.known_at);
    }
}

static bool counts(const Huddle *huddle, uint32_t foe) {
    return !huddle->foes[foe].rushes || huddle->faces_horde;
}

// Each cluster is named by its first foe.
static void find_clusters(const Huddle *huddle, uint8_t *clusters, uint8_t *sizes) {
    for (uint32_t a = 0; a < huddle->foe_count; a++) {
        clusters[a] = (uint8_t)a;
        for (uint32_t b = 0; b < a && counts(huddle, a); b++) {
            if (!counts(huddle, b) || vec3_distance(huddle->foes[a].news.position, huddle->foes[b].news.position) >
                                          huddle->settings->cluster_distance)
                continue;
            uint8_t kept = MIN(clusters[a], clusters[b]), merged = MAX(clusters[a], clusters[b]);
            for (uint32_t c = 0; c <= a; c++)
                clusters[c] = clusters[c] == merged ? kept : clusters[c];
        }
    }
    for (uint32_t a = 0; a < huddle->foe_count; a++)
        sizes[clusters[a]] += counts(huddle, a);
}

static void add_cluster(Huddle *huddle, const uint8_t *clusters, uint8_t cluster) {
    for (uint32_t i = 0; i < huddle->foe_count; i++)
        huddle->foes[i].in_front |= clusters[i] == cluster && counts(huddle, i);
}

// Of a line against those in front so far: ahead of the squad, and within its width.
static void add_covered_clusters(Huddle *huddle, const uint8_t *clusters) {
    Frontline line = {0};
    double count = 0, reach = huddle->settings->lane_width * huddle->squad->count / 2;
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++)
        if (foe->in_front)
            line.origin = vec3_lerp(line.origin, foe->news.position, 1 / ++count);
    line.direction = direction_between(huddle->centre, line.origin);
    for (const Foe *foe = huddle->foes; foe < huddle->foes + huddle->foe_count; foe++)
        reach = foe->in_front ? MAX(reach, fabs(line_across(&line, foe->news.position))) : reach;
    for (uint32_t i = 0; i < huddle->foe_count; i++) {
        Vec3 position = huddle->foes[i].news.position;
        if (fabs(line_across(&line, position)) <= reach + huddle->settings->slack &&
            line_depth(&line, position) < line_depth(&line, huddle->centre))
            add_cluster(huddle, clusters, clusters[i]);
    }
}

// Those left out are flankers. Once one has had its time, it is part of the front, and the line turns to meet it.
static void answer_flankers(Huddle *huddle) {
    Squad *squad = huddle->squad;
    EnemyFlanker flankers[MOST_FLANKERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < huddle->foe_count; i++) {
        Foe *foe = &huddle->foes[i];
        if (foe->in_front || !counts(huddle, i))
            continue;
        EnemyFlanker flanker = {foe->news.actor, huddle->now};
        for (uint32_t known = 0; known < squad->flanker_count; known++)
            flanker = squad->flankers[known].actor == flanker.actor ? squad->flankers[known] : flanker;
        foe->in_front = count == MOST_FLANKERS || huddle->now - flanker.since >= huddle->settings->flanker_grace;
        if (count < MOST_FLANKERS)
            flankers[count++] = flanker;
    }
    memcpy(squad->flankers, flankers, count * sizeof *flankers);
    squad->flanker_count = count;
}

void srt_huddle_find_front(Huddle *huddle) {
    uint8_t clusters[MOST_FOES], sizes[MOST_FOES] = {0}, largest = 0;
    find_clusters(huddle, clusters, sizes);
    for (uint32_t i = 0; i < huddle->foe_count; i++)
        largest = MAX(largest, sizes[i]);
    for (uint32_t i = 0; i < huddle->foe_count; i++)
        if (sizes[i] >= (double)huddle->settings->cluster_share * largest)
            add_cluster(huddle, clusters, (uint8_t)i);
    add_covered_clusters(huddle, clusters);
    answer_flankers(huddle);
}
