// What a player may see.
#pragma once

#include <span>
#include <vector>

#include "game/game.h"

namespace lair::replication {

bool can_see(const game::Game& game, Vec2 eye, Vec2 point);

// The entities in view from `eye`. The result points into `scratch`.
std::span<const Slot> find_visible(const game::Game& game, Vec2 eye, std::vector<Slot>& scratch);

// The same by a plain scan of the whole world, in slot order: the oracle that tests hold the fast path
// against.
std::vector<Slot> find_visible_slowly(const game::Game& game, Vec2 eye);

}  // namespace lair::replication
