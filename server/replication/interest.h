// What a player may see.
#pragma once

#include <vector>

#include "game/game.h"

namespace lair::replication {

// The distance is that between the positions as clients get them.
bool can_see(const game::Game& game, Vec2 eye, Vec2 point);

// The entities in view, by a plain scan of the whole world, in slot order: the oracle that tests hold the
// fast path against.
std::vector<Slot> find_visible_slowly(const game::Game& game, Vec2 eye);

}  // namespace lair::replication
