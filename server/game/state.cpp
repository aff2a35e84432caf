#include "game/state.h"

#include <boost/pfr/core.hpp>
#include <tuple>
#include <utility>

#include "game/doors.h"

namespace lair::game {
namespace {

// The bindings name every member, so a new one does not compile until it is listed here. If it decides the
// future, add it to State as well. If it follows from the state, rebuild it in install(). Scratch memory
// needs nothing more: a restored game starts with it empty.
template <class SomeGame>
auto state_within(SomeGame& game) {
    auto& [definition, terrain, world, minds, players, spawned_by, respawns, group_sizes, perishables,
           open_doors, round, rounds_begun, standings, departed, told_events, displaced, intents, pushes,
           planner, claims] = game;
    auto& [rules, grid, seed, tick, widest, bodies, actors, stats, free_slots, last_serial, player_slots,
           moving, acting, fallen, striding, flights, duels, past, events, noises, index, held] = world;
    auto& [programs, sleep_distance, skips_settled, brains, memories, threats, routes, trace, sleepless,
           last_pack, calls, disbanding, disbanded, summons, awake, nearby, turns, calm] = minds;
    auto& [all_routes, unused_routes, route_queue, searches, work] = routes;
    return std::tie(seed, tick, bodies, actors, stats, free_slots, last_serial, player_slots, moving, acting,
                    fallen, striding, flights, duels, past, events, brains, memories, threats, all_routes,
                    unused_routes, route_queue, sleepless, last_pack, calls, disbanding, disbanded, summons,
                    players, spawned_by, respawns, group_sizes, perishables, open_doors, round, rounds_begun,
                    standings, departed);
}

}  // namespace

State capture(const Game& game) {
    State state = std::apply([](const auto&... fields) { return State{fields...}; }, state_within(game));
    state.events.erase(state.events.begin(), state.events.begin() + static_cast<ptrdiff_t>(game.told_events));
    return state;
}

void install(Game& game, State state) {
    const Definition& definition = *game.definition;
    sim::World& world = game.world;
    if (state.open_doors != game.open_doors) {
        game.terrain = std::make_shared<const nav::Terrain>(
            with_doors(definition.walls, definition.doors, state.open_doors));
        world.grid = &game.terrain->grid();
    }
    state_within(game) =
        std::apply([](auto&... fields) { return std::forward_as_tuple(std::move(fields)...); },
                   boost::pfr::structure_tie(state));
    game.minds.calm.resize(game.minds.brains.size());
    for (Slot slot = 1; slot < world.bodies.size(); ++slot) {
        if (!world.id_of(slot)) continue;
        world.index.insert(slot, world.bodies[slot].position);
        if (!definition.rules.on_grid || !world.bodies[slot].is_living()) continue;
        world.held.set_blocked(world.actors[slot].stride.from, true);
        world.held.set_blocked(world.actors[slot].stride.to, true);
    }
}

}  // namespace lair::game
