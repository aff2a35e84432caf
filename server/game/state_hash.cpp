#include "game/state_hash.h"

#include <boost/pfr/core.hpp>
#include <type_traits>
#include <vector>

#include "core/hash.h"

namespace lair::game {
namespace {

// The fields of a struct or a list, each times an odd key of its own. Any one field that differs changes the
// sum, and unlike the steps of a Hash these do not wait for one another.
class Sum {
public:
    void add(uint64_t word) { value_ += word * (key_ *= 0xd1342543de82ef95); }
    uint64_t value() const { return value_; }

private:
    uint64_t key_ = 1;
    uint64_t value_ = 0;
};

template <class Item>
uint64_t hash_of_list(const std::vector<Item>& items);

// Walks integers, sequences and plain structs. Anything else fails to compile.
template <class T>
void add_to(Sum& sum, const T& value) {
    if constexpr (std::is_same_v<T, char>) {
        sum.add(static_cast<uint8_t>(value));  // its sign differs between platforms
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        sum.add(static_cast<uint64_t>(value));
    } else if constexpr (std::is_same_v<T, Player>) {
        add_to(sum, value.id);
        add_to(sum, value.name);
    } else if constexpr (requires { hash_of_list(value); }) {
        sum.add(hash_of_list(value));
    } else if constexpr (requires { value.begin(); }) {
        sum.add(value.size());
        for (const auto& item : value) add_to(sum, item);
    } else {
        boost::pfr::for_each_field(value, [&](const auto& field) { add_to(sum, field); });
    }
}

template <class T>
uint64_t sum_of(const T& value) {
    Sum sum;
    add_to(sum, value);
    return sum.value();
}

template <class Item>
[[gnu::flatten, gnu::noinline]] uint64_t hash_of_list(const std::vector<Item>& items) {
    Hash hash;
    hash.add(items.size());
    for (const Item& item : items) hash.add(sum_of(item));
    return hash.value();
}

template <class... T>
uint64_t hash_of(const T&... values) {
    Hash hash;
    (hash.add(sum_of(values)), ...);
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
