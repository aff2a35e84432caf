// lair-handlers: what a small handler adds to each `hit` of a game, beside a bare call into Lua.

#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>

#include "content/world_file.h"
#include "game/game.h"

namespace lair::bench {
namespace {

constexpr int kHitsPerTick = 1000;

constexpr std::string_view kBurningDummies = R"toml(
map.width = 64
separation = false
statuses.burning = { every = 0.05, do = ["damage(1)"] }
monsters.dummy = { behaviour = "still", health = 1e9 }
behaviours.still = { initial = "rest", states.rest.enter = ["apply(burning)"] }
spawns = [{ kind = "dummy", count = 1000 }])toml";

constexpr std::string_view kHandler = R"(
lair.on("hit", function(event)
  if event.target.kind == "dummy" then lair.storage.damage = (lair.storage.damage or 0) + event.amount end
end))";

game::Game burning_game(bool has_handler) {
    const std::string head = has_handler ? "format = 1\nscripts = ['game.lua']" : "format = 1";
    const content::Bundle bundle{
        .name = "burning",
        .root = "world.toml",
        .files = {{"world.toml", head + std::string(kBurningDummies)}, {"game.lua", std::string(kHandler)}}};
    return {content::load_world(bundle).definition, 1};
}

// `work` stands for kHitsPerTick calls.
double nanoseconds_each(const std::function<void()>& work) {
    constexpr int kRepeats = 50;
    const auto began = std::chrono::steady_clock::now();
    for (int repeat = 0; repeat < kRepeats; ++repeat) work();
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - began).count() /
           kRepeats / kHitsPerTick;
}

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void measure_handlers() {
    constexpr int kTurns = 41;
    game::Game plain = burning_game(false);
    game::Game scripted = burning_game(true);
    const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
    luaL_loadstring(lua.get(), "");
    std::vector<double> bare;
    std::vector<double> handled;
    for (int turn = 0; turn < kTurns; ++turn) {
        bare.push_back(nanoseconds_each([&] {
            for (int call = 0; call < kHitsPerTick; ++call) {
                lua_pushvalue(lua.get(), 1);
                lua_pcall(lua.get(), 0, 0, 0);
            }
        }));
        const double without = nanoseconds_each([&] { game::step(plain, {}); });
        handled.push_back(nanoseconds_each([&] { game::step(scripted, {}); }) - without);
    }
    const int64_t damage = scripted.script.storage.at(0)[game::Value::of(std::string("damage"))].number;
    if (damage < (scripted.world.tick.count - 1) * kHitsPerTick)
        throw std::runtime_error("the handler missed hits");
    std::cout << R"({"bare_ns":)" << median_of(bare) << R"(,"handler_ns":)" << median_of(handled) << "}\n";
}

}  // namespace
}  // namespace lair::bench

int main() {
    try {
        lair::bench::measure_handlers();
    } catch (const std::exception& fault) {
        std::cerr << "lair-handlers: " << fault.what() << "\n";
        return 1;
    }
}
