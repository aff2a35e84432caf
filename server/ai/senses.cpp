#include "ai/senses.h"

#include <algorithm>

#include "ai/monster.h"
#include "map/sight.h"

namespace lair::ai {

void find_nearby(Nearby& nearby, const sim::World& world, Fixed range) {
    nearby.first.resize(world.bodies.size());
    for (const Nearby::Find& find : nearby.finds) nearby.first[find.monster] = 0;
    nearby.finds.resize(1);
    // Across the map in order, so that the bodies are read in nearly the order in which they lie in memory.
    nearby.order.clear();
    for (const Slot player : world.players) {
        const sim::Body& body = world.bodies[player];
        if (body.is_living())
            nearby.order.push_back(static_cast<uint64_t>(world.index.bucket_of(body.position)) << 32 |
                                   player);
    }
    std::sort(nearby.order.begin(), nearby.order.end());
    for (const uint64_t key : nearby.order) {
        const auto player = static_cast<Slot>(key);
        world.for_each_within(world.bodies[player].position, range, [&](Slot slot) {
            if (world.bodies[slot].role != sim::Role::kMonster) return;
            nearby.finds.push_back({slot, player, nearby.first[slot]});
            nearby.first[slot] = static_cast<uint32_t>(nearby.finds.size() - 1);
        });
    }
}

void notice_players(Monster& monster) {
    const Senses& senses = monster.program.senses;
    const sim::Body* target = monster.target();
    if ((target != nullptr && !senses.always_nearest) || !monster.body.is_living() ||
        monster.program.states[monster.brain.state].ignores_players) {
        return;
    }
    const sim::World& world = monster.world;
    const Nearby& nearby = monster.minds.nearby;
    const Vec2 eye = monster.body.position;
    Squared nearest = squared(senses.range) + 1;
    if (target != nullptr) nearest = std::min(nearest, distance_squared(eye, target->position));
    for (uint32_t at = nearby.first[monster.slot]; at != 0; at = nearby.finds[at].next) {
        const Slot player = nearby.finds[at].player;
        const Vec2 position = world.bodies[player].position;
        const Squared distance = distance_squared(eye, position);
        if (distance >= nearest || (senses.needs_sight && !map::line_is_clear(*world.grid, eye, position)))
            continue;
        nearest = distance;
        monster.brain.target = world.id_of(player);
    }
}

}  // namespace lair::ai
