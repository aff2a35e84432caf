// The parts of a snapshot that seldom change.
#pragma once

#include <string>

#include "game/game.h"

namespace lair::replication {

bool can_move(const game::Game& game, EntityId player);

// A v1::Status.
std::string encode_status(const game::Game& game, EntityId player);

}  // namespace lair::replication
