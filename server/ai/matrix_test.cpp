// What must hold for every standard behaviour, in worlds made up from a seed: any size, speed and tick rate,
// among random walls.
#include <deque>
#include <map>
#include <sstream>

#include "game/test_story.h"
#include "map/sight.h"
#include "sim/combat.h"

namespace lair::ai {
namespace {

constexpr int kSide = 24;

using Family = std::tuple<std::string, std::string>;  // behaviour and movement

// As many below the middle in proportion as above it.
double pick_scale(Random& random, double least, double most) {
    return least * std::pow(most / least, random.between(0, 20) / 20.0);
}

// The steps from `from` to each cell that can be walked to, up to `most`.
std::map<std::pair<int, int>, int> steps_from(const map::Grid& grid, map::Cell from, int most) {
    std::map<std::pair<int, int>, int> steps{{{from.x, from.y}, 0}};
    for (std::deque<map::Cell> open{from}; !open.empty(); open.pop_front()) {
        const int next = steps[{open[0].x, open[0].y}] + 1;
        for (const map::Cell side : {map::Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            const map::Cell cell = open[0] + side;
            if (next <= most && !grid.blocked(cell) && steps.emplace(std::pair(cell.x, cell.y), next).second)
                open.push_back(cell);
        }
    }
    return steps;
}

struct Recipe {
    Recipe(const Family& family, uint64_t seed, bool players_are_slow) : random{seed} {
        const auto& [behaviour, movement] = family;
        const double player_speed =
            players_are_slow ? std::max(0.1, speed * random.between(1, 6) / 10) : pick_scale(random, 0.1, 20);
        std::ostringstream text;
        text << "include = ['" << behaviour << "']\nmovement = '" << movement
             << "'\ntick_rate = " << tick_rate
             << "\nclasses.hero = { health = 100000, radius = " << pick_scale(random, 0.1, 3)
             << ", speed = " << player_speed << " }"
             << "\nmonsters.beast = { behaviour = '" << behaviour
             << "', health = 100000, radius = " << pick_scale(random, 0.1, 3) << ", run_speed = " << speed
             << ", walk_speed = "
             << speed / 2
             // No leash, so that a blow is the only way out.
             << (behaviour == "sentry" ? ", chase_radius = 100" : "")
             << (behaviour == "hunter" ? ", leash = 100" : "") << " }"
             << "\npickups.coin = {}\nspawns = [{ kind = 'beast', at = [12, 12] }, { kind = 'coin', count = "
                "60 }]\nmap.text = \"\"\"\n";
        const int walls = random.between(0, 25);
        for (int y = 0; y < kSide; ++y) {
            for (int x = 0; x < kSide; ++x)
                text << (random.between(1, 100) <= walls && (std::abs(x - 12) > 1 || std::abs(y - 12) > 1)
                             ? '#'
                             : '.');
            text << '\n';
        }
        toml = text.str() + "\"\"\"\n";
    }

    Random random;
    int32_t tick_rate = random.between(10, 60);
    double speed = pick_scale(random, 0.1, 20);
    std::string toml;
};

// One monster, and players whom it can walk to.
struct Arena : game::Story {
    Arena(const Recipe& recipe, uint64_t seed) : Story(recipe.toml, seed), random(recipe.random) {
        const int most = std::clamp(static_cast<int>(recipe.speed * 20), 2, 20);
        const auto places = steps_from(*world.grid, {12, 12}, most);
        for (int count = random.between(1, 3); count > 0; --count) {
            const auto place = std::next(places.begin(), random.below(static_cast<uint32_t>(places.size())));
            inputs.push_back({add_player(place->first.first + 0.5, place->first.second + 0.5)});
        }
    }

    // Checks the bodies, and that the monster does not flap.
    void run_a_tick() {
        const std::vector<sim::Body> before = world.bodies;
        const auto teleports = world.teleports;
        run();
        for (Slot slot = 1; slot < before.size(); ++slot) {
            if (before[slot].is_living() && world.teleports[slot] == teleports[slot])
                check_move(slot, before[slot].position);
        }
        const sim::StateId from = before[beast.slot].state;
        const sim::StateId to = body(beast).state;
        if (from == to) return;
        std::deque<Tick>& times = changes[{from, to}];
        times.push_back(world.tick);
        while (world.tick - times[0] >= 2 * int64_t{world.config->tick_rate}) times.pop_front();
        ASSERT_LE(times.size(), 6U) << "it flaps: " << last_transition();
    }

    void check_move(Slot slot, Vec2 from) const {
        const Vec2 to = world.bodies[slot].position;
        const map::Cell start = map::cell_of(from);
        const map::Cell end = map::cell_of(to);
        const int cells = std::abs(end.x - start.x) + std::abs(end.y - start.y);
        ASSERT_TRUE(steps_from(*world.grid, start, cells).contains({end.x, end.y})) << "it crossed a wall";
        if (world.bodies[slot].role != sim::Role::kPlayer || !world.bodies[slot].is_living()) return;
        for (const EntityId coin : all("coin")) {
            const Vec2 at = body(coin).position;
            for (int eighth = 1; eighth <= 8 && within(at, to, Fixed::of(6)); ++eighth) {
                const Vec2 passed = from + (to - from) * Fixed::ratio(eighth, 8);
                ASSERT_FALSE(within(passed, at, world.kind_of(slot).radius) &&
                             map::line_is_clear(*world.grid, from, at) &&
                             map::line_is_clear(*world.grid, to, at) &&
                             map::line_is_clear(*world.grid, passed, at))
                    << "it passed over a pickup";
            }
        }
    }

    bool has_struck() const {
        return std::ranges::any_of(world.events, [&](const sim::Event& event) {
            return event.source == beast && (event.type == sim::kHit || event.type == sim::kDeath);
        });
    }

    Random random;
    EntityId beast = the("beast");
    std::map<std::pair<sim::StateId, sim::StateId>, std::deque<Tick>> changes;  // of the last two seconds
};

uint64_t seeds() {
    const char* many = std::getenv("LAIR_TEST_MATRIX_SEEDS");
    return many == nullptr ? 30 : std::stoull(many);
}

class Matrix : public testing::TestWithParam<Family> {};

TEST_P(Matrix, AMonsterThatIsHurtComesAndLandsABlow) {
    for (uint64_t seed = 1; seed <= seeds() && !HasFailure(); ++seed) {
        const Recipe recipe(GetParam(), seed, false);
        SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + recipe.toml);
        Arena arena(recipe, seed);
        for (int tick = 0; !arena.has_struck() && !HasFailure(); ++tick) {
            ASSERT_LT(tick, 60 * recipe.tick_rate) << "it stalls: " << arena.last_transition();
            // The players take turns.
            const EntityId attacker = arena.inputs[tick / recipe.tick_rate % arena.inputs.size()].player;
            if (tick % recipe.tick_rate == 0) sim::hurt(arena.world, attacker, arena.beast.slot, 1);
            arena.run_a_tick();
        }
    }
}

TEST_P(Matrix, AmongMovingPlayersNoneFlapsCrossesAWallOrMissesAPickup) {
    size_t coins = 0;
    for (uint64_t seed = 1; seed <= seeds() && !HasFailure(); ++seed) {
        const Recipe recipe(GetParam(), 1000 + seed, seed % 2 == 0);
        SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + recipe.toml);
        Arena arena(recipe, seed);
        for (int tick = 0; tick < 12 * recipe.tick_rate && !HasFailure(); ++tick) {
            if (tick % (3 * recipe.tick_rate) == 0) {
                for (game::PlayerInput& input : arena.inputs)
                    input = {input.player, arena.random.between(-1000, 1000),
                             arena.random.between(-1000, 1000)};
                sim::hurt(arena.world, arena.inputs[0].player, arena.beast.slot, 1);
            }
            arena.run_a_tick();
        }
        coins += arena.count("pickup");
    }
    EXPECT_GT(coins, seeds());
}

INSTANTIATE_TEST_SUITE_P(Behaviours, Matrix,
                         testing::Combine(testing::Values("sentry", "robot", "guard", "prowler", "hunter"),
                                          testing::Values("free", "grid")),
                         [](const auto& one) {
                             return std::get<0>(one.param) + "_" + std::get<1>(one.param);
                         });

}  // namespace
}  // namespace lair::ai
