// A whole step of many fights at once, with the default budgets. Nobody dies, so the numbers hold throughout. The time
// is that of the exchange with the library: reports, the step and the proposals.
#include "bench.h"
#include "peer_crowd.h"
#include "tools/progress.h"

extern "C" {
#include "sandbox/sandbox.h"
}

#include <algorithm>
#include <cstdio>

namespace {

constexpr int fight_seconds = 30, peer_steps = 150;
constexpr double camp_radius = 8, least_apart = 22, most_apart = 34; // metres, between the two sides of a fight
constexpr size_t encounter_size = 16, squad_size = 10;

double distance(sortie_vec3 a, sortie_vec3 b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

class Director {
  public:
    explicit Director(Navigator &ours) : navigator(ours), trips(draw_trips(ours, 2000)) {
    }

    // The sites that lie furthest apart, each with a far side in range and in reach.
    std::vector<Trip> choose_sites(size_t count) {
        std::vector<Trip> open, sites;
        for (const Trip &trip : trips) {
            sortie_vec3 far = pick(trip.from, most_apart);
            if (distance(trip.from, far) > least_apart)
                open.push_back({trip.from, far});
        }
        auto room = [&](const Trip &trip) {
            double least = INFINITY;
            for (const Trip &site : sites)
                least = std::min(least, distance(site.from, trip.from));
            return least;
        };
        while (sites.size() < count && !open.empty())
            sites.push_back(*std::max_element(open.begin(), open.end(),
                                              [&](const Trip &a, const Trip &b) { return room(a) < room(b); }));
        return sites;
    }

    void add_side(sortie_vec3 camp, size_t count, const std::string &faction, bool squad) {
        for (size_t index = 0; index < count; index++) {
            ScenarioNpc npc = scenario_default_npc();
            npc.type = SCENARIO_FIGHTER;
            npc.at = pick(camp, camp_radius);
            npc.fighter.invulnerable = true;
            npc.fighter.squad = squad;
            std::snprintf(npc.arms.faction, sizeof npc.arms.faction, "%s", faction.c_str());
            npcs.push_back(npc);
        }
    }

    // Each fight has a faction of its own, and so its own roles and tokens. They leave each other alone.
    void add_encounters(const std::vector<Trip> &sites) {
        for (size_t site = 0; site < sites.size(); site++) {
            add_side(sites[site].to, encounter_size, format("side%zu", site), false);
            ScenarioPlayer player = scenario_default_player();
            player.route = &sites[site].from;
            player.route_count = 1;
            player.invulnerable = true;
            player.conduct.tactic = TACTIC_CAMP;
            player.conduct.shoots = 1;
            players.push_back(player);
            for (size_t other = 0; other < site; other++) {
                ScenarioRelation &peace = relations.emplace_back();
                std::snprintf(peace.first, sizeof peace.first, "side%zu", site);
                std::snprintf(peace.second, sizeof peace.second, "side%zu", other);
                peace.relation = SORTIE_NEUTRAL;
            }
        }
    }

    struct Cost {
        size_t npcs;
        double mean, worst, in_combat;
    };

    Cost play() {
        Scenario scenario = scenario_default();
        scenario.encounter.alerted = true;
        scenario.players = players.data();
        scenario.player_count = static_cast<uint32_t>(players.size());
        scenario.npcs = npcs.data();
        scenario.npc_count = static_cast<uint32_t>(npcs.size());
        scenario.relations = relations.data();
        scenario.relation_count = static_cast<uint32_t>(relations.size());
        SandboxHooks hooks{};
        hooks.clock = clock_seconds;
        Sandbox *sandbox = nullptr;
        call(sandbox_create, &scenario, navigator.map.get(), &hooks, &sandbox);
        Owned<Sandbox> owner(sandbox, sandbox_destroy);
        Cost cost{npcs.size(), 0, 0, 0};
        constexpr int steps = fight_seconds * SANDBOX_STEPS_PER_SECOND;
        for (int step = 0; step < steps; step++) {
            call(sandbox_step, sandbox);
            // The first step also builds the level's ray tree and search tables.
            double seconds = step > 0 ? sandbox_get_status(sandbox).library_seconds : 0;
            cost.mean += seconds / (steps - 1);
            cost.worst = std::max(cost.worst, seconds);
        }
        for (uint32_t number = scenario.player_count; number < scenario.player_count + scenario.npc_count; number++)
            cost.in_combat +=
                sandbox_get_body(sandbox, number).fighter.alert == SORTIE_ALERT_COMBAT ? 1.0 / scenario.npc_count : 0;
        players.clear();
        npcs.clear();
        relations.clear();
        return cost;
    }

  private:
    sortie_vec3 pick(sortie_vec3 centre, double radius) {
        sortie_random_request request = initial(sortie_random_request_init);
        request.centre.position = centre;
        request.radius = radius;
        request.filter = navigator.filter.get();
        request.seed = ++seed;
        sortie_location spot{};
        call(sortie_search_pick_point, navigator.search.get(), &request, &spot);
        return spot.polygon.id != 0 ? spot.position : centre;
    }

    Navigator &navigator;
    std::vector<Trip> trips;
    std::vector<ScenarioPlayer> players;
    std::vector<ScenarioNpc> npcs;
    std::vector<ScenarioRelation> relations;
    uint64_t seed = 0;
};

void add_row(Table &table, const char *kind, const Director::Cost &cost) {
    double each = cost.mean / static_cast<double>(cost.npcs);
    table.row({kind, format("%zu", cost.npcs), format("%.3f", cost.mean * 1e3), format("%.2f", cost.worst * 1e3),
               format("%.1f", each * 1e6), format("%.0f%%", 100 * cost.in_combat)});
}

double time_walkers(const BenchLevel &level, Navigator &navigator, size_t count) {
    DetourNavigator detour(level);
    PeerCrowd peer(detour, draw_trips(navigator, count));
    auto walk = timed([&] {
        for (int step = 0; step < peer_steps; step++)
            peer.step();
        return 0;
    });
    return median({walk(), walk(), walk()}) / peer_steps;
}

struct Fight {
    const char *name;
    std::function<Director::Cost()> play;
    std::vector<Director::Cost> rounds{};

    std::vector<double> each() const {
        std::vector<double> seconds;
        seconds.reserve(rounds.size());
        for (const Director::Cost &cost : rounds)
            seconds.push_back(cost.mean / static_cast<double>(cost.npcs));
        return seconds;
    }

    Director::Cost middle_round() const {
        std::vector<Director::Cost> sorted = rounds;
        std::sort(sorted.begin(), sorted.end(), [](auto &one, auto &other) { return one.mean < other.mean; });
        return sorted[sorted.size() / 2];
    }
};

Fight encounters(Director &director, const std::vector<Trip> &sites) {
    return {"encounters of 16", [&director, sites] {
                director.add_encounters(sites);
                return director.play();
            }};
}

Fight squads(Director &director, const std::vector<Trip> &sites) {
    return {"squads of 10", [&director, sites] {
                for (const Trip &site : sites) {
                    director.add_side(site.from, squad_size, "blue", true);
                    director.add_side(site.to, squad_size, "red", true);
                }
                return director.play();
            }};
}

// Some sites cost twice what others do. Playing the same ones a few at a time tells that apart from growth.
Fight in_turns(const char *name, Fight (*stage)(Director &, const std::vector<Trip> &), Director &director,
               const std::vector<Trip> &sites, size_t at_once) {
    return {name, [=, &director] {
                Director::Cost sum{};
                double share = static_cast<double>(at_once) / static_cast<double>(sites.size());
                for (size_t first = 0; first + at_once <= sites.size(); first += at_once) {
                    Director::Cost cost = stage(director, {&sites[first], &sites[first] + at_once}).play();
                    sum = {cost.npcs, sum.mean + cost.mean * share, std::max(sum.worst, cost.worst),
                           sum.in_combat + cost.in_combat * share};
                }
                return sum;
            }};
}

void run(Bench &bench) {
    // Growth counts as linear while the cost of each NPC rises by less than this.
    constexpr double linear = 1.5;
    const BenchLevel *level = find_crowd_level(bench.levels);
    if (!level)
        return;
    Navigator navigator(*level);
    Director director(navigator);
    Fight of_16 = encounters(director, director.choose_sites(1)),
          of_64 = encounters(director, director.choose_sites(4));
    std::vector<Trip> sites = director.choose_sites(16);
    Fight of_256 = encounters(director, sites);
    Fight of_256_in_turns = in_turns("the 256, in turns", encounters, director, sites, 4);
    Fight of_100 = squads(director, director.choose_sites(5));
    sites = director.choose_sites(25);
    Fight of_500 = squads(director, sites);
    Fight of_500_in_turns = in_turns("the 500, in turns", squads, director, sites, 5);
    const auto fights = {&of_16, &of_64, &of_256, &of_256_in_turns, &of_100, &of_500, &of_500_in_turns};
    for (int round = 0; round < 2 * bench.rounds + 1; round++)
        for (Fight *fight : fights)
            fight->rounds.push_back(fight->play());

    Table table({"fights", "NPCs", "mean ms", "worst ms", "us an NPC", "in combat at the end"});
    for (const Fight *fight : fights)
        add_row(table, fight->name, fight->middle_round());
    double walkers = time_walkers(*level, navigator, 4 * encounter_size);
    table.row({"DetourCrowd, walking", "64", format("%.3f", walkers * 1e3), "", "", ""});
    bench.targets.at_most("a step of 64 NPCs in combat over DetourCrowd's of 64 walkers",
                          of_64.middle_round().mean / walkers, 5, "x");
    auto judge_growth = [&](const char *measure, const Fight &many, const Fight &few) {
        bench.targets.at_most(measure, median_ratio(many.each(), few.each()), linear, "x");
    };
    judge_growth("the cost of each of 256 NPCs in combat over each of 64", of_256, of_64);
    judge_growth("the cost of each of those 256 at once over 64 at a time", of_256, of_256_in_turns);
    judge_growth("the cost of each of 500 NPCs in squads over each of 100", of_500, of_100);
    judge_growth("the cost of each of those 500 at once over 100 at a time", of_500, of_500_in_turns);
}

const Section section(80, "fights", "a whole step of NPCs in combat and in squads, against DetourCrowd", run);

} // namespace
