// What a player may see.
#pragma once

#include <vector>

#include "game/game.h"
#include "map/sight.h"

namespace lair::replication {

bool can_see(const game::Game& game, Vec2 eye, Vec2 point);

// Calls visit(Slot) for each entity in view from `eye`.
template <class Visit>
void for_each_visible(const game::Game& game, Vec2 eye, Visit visit) {
    const sim::World& world = game.world;
    const bool fog = game.definition->view.fog;
    world.for_each_within(eye, game.definition->view.radius, [&](Slot slot) {
        if (!fog || map::line_is_clear(*world.grid, eye, world.bodies[slot].position)) visit(slot);
    });
}

// The same by a plain scan of the whole world, in slot order: the oracle that tests hold the fast path
// against.
std::vector<Slot> find_visible_slowly(const game::Game& game, Vec2 eye);

}  // namespace lair::replication
