// The part of a snapshot that is one viewer's own, and seldom changes.
#pragma once

#include <string>

#include "game/game.h"
#include "replication/interest.h"

namespace lair::replication {

bool can_move(const game::Game& game, EntityId player);

// A v1::Status.
std::string encode_status(const game::Game& game, const Viewer& viewer);

}  // namespace lair::replication
