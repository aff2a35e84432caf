#include "game/state_hash.h"

#include <boost/pfr/core.hpp>
#include <type_traits>

#include "core/hash.h"

namespace lair::game {
namespace {

// Walks integers, sequences and plain structs. Anything else fails to compile.
template <class T>
void add_to(Hash& hash, const T& value) {
    if constexpr (std::is_same_v<T, char>) {
        hash.add(static_cast<uint8_t>(value));  // its sign differs between platforms
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        hash.add(static_cast<uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Player>) {
        add_to(hash, value.id);
        add_to(hash, value.name);
    } else if constexpr (requires { value.begin(); }) {
        hash.add(value.size());
        for (const auto& item : value) add_to(hash, item);
    } else {
        boost::pfr::for_each_field(value, [&](const auto& field) { add_to(hash, field); });
    }
}

template <class... T>
uint64_t hash_of(const T&... values) {
    Hash hash;
    (add_to(hash, values), ...);
    return hash.value();
}

}  // namespace

uint64_t state_hash(const Game& game) {
    const sim::World& world = game.world;
    const ai::Routes& routes = game.minds.routes;
    return hash_of(world.seed, world.tick, world.bodies, world.actors, world.stats, world.free_slots,
                   world.last_serial, world.players, world.moving, world.acting, world.fallen,
                   game.minds.brains, routes.all, routes.unused, routes.queue, game.players, game.spawned_by,
                   game.respawns, world.striding, world.flights, world.duels, world.past.moves,
                   game.minds.memories, game.minds.threats, game.minds.last_pack, game.minds.disbanded,
                   game.minds.summons, game.group_sizes, game.perishables, game.open_doors, game.round);
}

}  // namespace lair::game
