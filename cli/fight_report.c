#include "fight_report.h"

static bool was_cast(const FightReport *report, sortie_role role) {
    for (uint32_t period = 0; period < report->period_count; period++)
        if (report->roles[period][role] > 0)
            return true;
    return false;
}

static void print_roles(const FightReport *report) {
    printf("  %-10s", "until (s)");
    for (uint32_t period = 0; period < report->period_count; period++)
        printf("%5.0f", (period + 1) * report->period);
    for (sortie_role role = 0; role < SORTIE_ROLE_COUNT; role++) {
        if (!was_cast(report, role))
            continue;
        printf("\n  %-10s", role == SORTIE_ROLE_NONE ? "no role" : sortie_role_get_name(role));
        for (uint32_t period = 0; period < report->period_count; period++)
            printf("%5u", report->roles[period][role]);
    }
    printf("\n");
}

static double percentage(FightShare share) {
    return share.cases > 0 ? 100.0 * share.count / share.cases : 0;
}

void fight_report_print(const FightReport *report) {
    if (report->fighters == 0)
        return;
    printf("Fight: %u fighters, %u dead, %u shots, %u grenades\n", report->fighters, report->deaths, report->shots,
           report->grenades);
    print_roles(report);
    if (report->shots > 0)
        printf("  shooters: at most %u at once; %.1f%% of aimed shots had a clear line, and %u went through a friend\n",
               report->most_shooters, percentage(report->clear_shots), report->through_friends);
    if (report->answered.cases > 0)
        printf("  an exposed player was fired on within 2 s in %u of %u cases\n", report->answered.count,
               report->answered.cases);
    if (report->reacted.cases > 0)
        printf("  a flanked NPC moved within 2 s in %u of %u cases\n", report->reacted.count, report->reacted.cases);
    printf("  in cover for %.0f%% of combat; within 1.5 m of another for %.1f%% of the time; idle for %.1f s at most\n",
           percentage(report->in_cover), percentage(report->bunched), report->longest_idle);
    printf("  %u changes of post, %u of them too soon against a still player\n", report->post_changes, report->fidgets);
    if (report->search_seconds > 0)
        printf(
            "  %.0f s and %.0f m of searching: %u reversals, %u within a minute of the last; %.0f%% of it at the rim\n",
            report->search_seconds, report->search_metres, report->reversals, report->hasty_reversals,
            percentage(report->at_the_rim));
    printf("  %u warning%s\n", report->warnings, report->warnings == 1 ? "" : "s");
}

static json_t *json_of_share(FightShare share) {
    return json_pack("{sI sI}", "count", (json_int_t)share.count, "of", (json_int_t)share.cases);
}

static json_t *json_of_roles(const FightReport *report) {
    json_t *periods = json_array();
    for (uint32_t period = 0; period < report->period_count; period++) {
        json_t *counts = json_pack("{so}", "until", json_of_number((period + 1) * report->period));
        for (sortie_role role = 0; role < SORTIE_ROLE_COUNT; role++)
            if (was_cast(report, role))
                json_object_set_new(counts, sortie_role_get_name(role), json_integer(report->roles[period][role]));
        json_array_append_new(periods, counts);
    }
    return periods;
}

json_t *fight_report_to_json(const FightReport *report) {
    if (report->fighters == 0)
        return NULL;
    json_t *fight = json_pack("{so so so so so so so so so}", "roles", json_of_roles(report), "clear_shots",
                              json_of_share(report->clear_shots), "exposures_answered", json_of_share(report->answered),
                              "flankings_answered", json_of_share(report->reacted), "in_cover",
                              json_of_share(report->in_cover), "bunched", json_of_share(report->bunched), "at_the_rim",
                              json_of_share(report->at_the_rim), "longest_idle", json_of_number(report->longest_idle),
                              "search_seconds", json_of_number(report->search_seconds));
    json_object_set_new(fight, "search_metres", json_of_number(report->search_metres));
    const struct {
        const char *key;
        uint32_t count;
    } counts[] = {{"fighters", report->fighters},
                  {"deaths", report->deaths},
                  {"shots", report->shots},
                  {"grenades", report->grenades},
                  {"most_shooters", report->most_shooters},
                  {"through_friends", report->through_friends},
                  {"post_changes", report->post_changes},
                  {"fidgets", report->fidgets},
                  {"reversals", report->reversals},
                  {"hasty_reversals", report->hasty_reversals},
                  {"warnings", report->warnings}};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        json_object_set_new(fight, counts[i].key, json_integer(counts[i].count));
    return fight;
}

static void print_squads(const BattleReport *report) {
    FightShare share = {0, 0};
    for (sortie_manoeuvre manoeuvre = SORTIE_MANOEUVRE_SEEK; manoeuvre < SORTIE_MANOEUVRE_COUNT; manoeuvre++)
        share.cases += report->manoeuvres[manoeuvre];
    printf("Squads: %u of %u bounds had covering fire", report->covered_bounds.count, report->covered_bounds.cases);
    for (sortie_manoeuvre manoeuvre = SORTIE_MANOEUVRE_SEEK; manoeuvre < SORTIE_MANOEUVRE_COUNT; manoeuvre++) {
        share.count = report->manoeuvres[manoeuvre];
        if (share.count > 0)
            printf("; %s %.0f%%", sortie_manoeuvre_get_name(manoeuvre), percentage(share));
    }
    printf("\n");
    if (report->still_seconds > 0)
        printf("  against a still enemy, the line turned %.1f degrees in 10 s at most\n", report->widest_turn);
}

void battle_report_print(const BattleReport *report) {
    if (report->has_squads)
        print_squads(report);
    if (!report->sides[1].faction)
        return;
    const BattleSide *sides = report->sides;
    printf("Sides: %u of %u %s and %u of %u %s are left\n", sides[0].survivors, sides[0].fighters, sides[0].faction,
           sides[1].survivors, sides[1].fighters, sides[1].faction);
    printf("  a straight line parted them for %.0f%% of the fight; cover was invalidated %u times\n",
           percentage(report->separated), report->invalidations);
}

json_t *battle_report_to_json(const BattleReport *report) {
    if (!report->has_squads && !report->sides[1].faction)
        return NULL;
    json_t *sides = json_array(), *manoeuvres = json_object();
    for (const BattleSide *side = report->sides; side < report->sides + 2 && side->faction; side++)
        json_array_append_new(sides, json_pack("{ss sI sI so}", "faction", side->faction, "fighters",
                                               (json_int_t)side->fighters, "survivors", (json_int_t)side->survivors,
                                               "confidence", json_of_number(side->confidence)));
    for (sortie_manoeuvre manoeuvre = 0; manoeuvre < SORTIE_MANOEUVRE_COUNT; manoeuvre++)
        json_object_set_new(manoeuvres, sortie_manoeuvre_get_name(manoeuvre),
                            json_integer(report->manoeuvres[manoeuvre]));
    return json_pack("{so so so so sI so so so}", "sides", sides, "contact_at",
                     report->contact_at < 0 ? json_null() : json_of_number(report->contact_at), "separated",
                     json_of_share(report->separated), "combat_seconds", json_of_number(report->combat_seconds),
                     "invalidations", (json_int_t)report->invalidations, "covered_bounds",
                     json_of_share(report->covered_bounds), "widest_turn", json_of_number(report->widest_turn),
                     "manoeuvres", manoeuvres);
}
