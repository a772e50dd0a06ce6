#include "play_report.h"

#include "fight_report.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_LISTED = 8 };

static double mean_step_ms(const PlayReport *report) {
    uint32_t steps = sandbox_get_status(report->sandbox).steps;
    return steps > 0 ? 1000 * report->library_seconds / steps : 0;
}

static uint64_t state_hash(const PlayReport *report) {
    return sortie_world_get_hash(sandbox_get_world(report->sandbox));
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void print_setting(const PlayReport *report) {
    sortie_map_info info;
    sortie_map_info_init(&info);
    sortie_map_get_info(report->source->map, &info, NULL);
    printf("%s: %u polygon%s, %.1f m²", report->level, info.polygon_count, plural(info.polygon_count), info.area);
    if (report->source->baked)
        printf(", baked in %.0f ms", 1000 * report->source->bake_seconds);
    SandboxStatus status = sandbox_get_status(report->sandbox);
    if (status.map_count > 1)
        printf("; maps for %u sizes of body", status.map_count);
    printf("\nPlayed %.4g s with %u NPC%s: %.3f ms a step, %.3f at most; state %016" PRIx64 "\n", status.time,
           report->scenario->npc_count, plural(report->scenario->npc_count), mean_step_ms(report),
           1000 * report->slowest_step_seconds, state_hash(report));
}

static void print_siege(const char *player, const SandboxSiege *siege) {
    printf("%u of %u chaser%s reached %s", siege->reached, siege->chasers, plural(siege->chasers), player);
    if (siege->reached > 0)
        printf(", the last after %.1f s", siege->last_arrival);
    if (siege->around > 1)
        printf("\n%u surround %s at the end, within %.1f m: the widest gap is %.0f degrees", siege->around, player,
               siege->farthest, siege->widest_gap);
    if (siege->around > 1 && siege->widest_escape < siege->widest_gap)
        printf(" (%.0f, counting walls)", siege->widest_escape);
    printf("\n");
}

static void print_npc(const SandboxBody *npc) {
    printf("  %s: ", npc->name);
    if (npc->alive && npc->has_routine)
        printf("%" PRIu64 " tasks done, %" PRIu64 " failed, %" PRIu64 " delivered; ", npc->routine.tasks_done,
               npc->routine.tasks_failed, npc->routine.delivered);
    if (npc->detail != SORTIE_DETAIL_FULL)
        printf("%s, ", npc->detail == SORTIE_DETAIL_LOW ? "at low detail" : "suspended");
    if (npc->arrived_at >= 0 && !npc->has_routine)
        printf("arrived after %.1f s", npc->arrived_at);
    else
        printf("%s at %.1f,%.1f,%.1f", npc->alive ? sortie_activity_get_name(npc->activity) : "last seen",
               npc->position.x, npc->position.y, npc->position.z);
    printf(", %u path%s%s\n", npc->repaths, plural(npc->repaths), npc->alive ? "" : ", removed");
}

// Of many NPCs, only those that did not arrive are worth a line.
static void print_npcs(const PlayReport *report) {
    uint32_t count = report->scenario->npc_count, listed = 0, walkers = 0, arrived = 0;
    for (uint32_t i = 0; i < count; i++) {
        SandboxBody npc = sandbox_get_body(report->sandbox, report->scenario->player_count + i);
        if (npc.is_companion)
            printf("%s: %.1f s near an enemy, %.1f in the line of fire, %.1f in view; in the way for %.1f s and %.1f m "
                   "off at most\n",
                   npc.name, npc.escort.near_enemy, npc.escort.in_line_of_fire, npc.escort.in_view,
                   npc.escort.longest_block, npc.escort.farthest);
        if (npc.is_fighter)
            continue;
        walkers += !npc.is_chaser;
        arrived += !npc.is_chaser && npc.arrived_at >= 0;
        if ((count <= MOST_LISTED || npc.arrived_at < 0) && listed++ < MOST_LISTED)
            print_npc(&npc);
    }
    if (listed > MOST_LISTED)
        printf("  and %u more that did not arrive\n", listed - MOST_LISTED);
    if (count > MOST_LISTED && walkers > 0)
        printf("%u of %u walker%s arrived\n", arrived, walkers, plural(walkers));
}

void play_report_print(const PlayReport *report) {
    print_setting(report);
    for (uint32_t player = 0; player < report->scenario->player_count; player++)
        if (report->sieges[player].chasers > 0)
            print_siege(report->scenario->players[player].name, &report->sieges[player]);
    print_npcs(report);
    fight_report_print(report->fight);
    battle_report_print(report->battle);
}

static json_t *json_of_routine(const sortie_routine_state *routine) {
    return json_pack("{ss sI sI sI sI sI}", "task", sortie_task_kind_get_name(routine->task_kind), "tasks_done",
                     (json_int_t)routine->tasks_done, "tasks_failed", (json_int_t)routine->tasks_failed, "laps",
                     (json_int_t)routine->laps, "carried", (json_int_t)routine->carried, "delivered",
                     (json_int_t)routine->delivered);
}

static json_t *json_of_escort(const EscortTally *tally) {
    return json_pack("{so so so so so}", "near_enemy", json_of_number(tally->near_enemy), "in_line_of_fire",
                     json_of_number(tally->in_line_of_fire), "in_view", json_of_number(tally->in_view), "longest_block",
                     json_of_number(tally->longest_block), "farthest", json_of_number(tally->farthest));
}

static json_t *json_of_npc(SandboxBody npc) {
    return json_pack("{ss so sI sb ss so ss so* so*}", "name", npc.name, "arrived_at",
                     npc.arrived_at >= 0 ? json_of_number(npc.arrived_at) : json_null(), "repaths",
                     (json_int_t)npc.repaths, "alive", npc.alive, "activity", sortie_activity_get_name(npc.activity),
                     "position", json_of_position(npc.position), "detail", sortie_detail_get_name(npc.detail),
                     "routine", npc.alive && npc.has_routine ? json_of_routine(&npc.routine) : NULL, "companion",
                     npc.is_companion ? json_of_escort(&npc.escort) : NULL);
}

static json_t *json_of_player(SandboxBody player, const SandboxSiege *siege) {
    return json_pack("{ss so sI sI sI so so}", "name", player.name, "position", json_of_position(player.position),
                     "chasers", (json_int_t)siege->chasers, "reached", (json_int_t)siege->reached, "around",
                     (json_int_t)siege->around, "widest_gap", json_of_number(siege->widest_gap), "widest_escape",
                     json_of_number(siege->widest_escape));
}

json_t *play_report_to_json(const PlayReport *report) {
    SandboxStatus status = sandbox_get_status(report->sandbox);
    json_t *npcs = json_array(), *players = json_array();
    for (uint32_t number = 0; number < status.body_count; number++) {
        SandboxBody body = sandbox_get_body(report->sandbox, number);
        if (body.is_player)
            json_array_append_new(players, json_of_player(body, &report->sieges[number]));
        else
            json_array_append_new(npcs, json_of_npc(body));
    }
    return json_pack("{so so so so so so so* so*}", "state_hash", json_sprintf("%016" PRIx64, state_hash(report)),
                     "seconds", json_of_number(status.time), "step_ms", json_of_number(mean_step_ms(report)),
                     "step_ms_max", json_of_number(1000 * report->slowest_step_seconds), "npcs", npcs, "players",
                     players, "fight", fight_report_to_json(report->fight), "battle",
                     battle_report_to_json(report->battle));
}
