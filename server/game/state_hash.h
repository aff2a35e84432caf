// One number for all that decides a game's future. It is the same on every compiler and build type.
#pragma once

#include <cstdint>

#include "game/game.h"

namespace lair::game {

uint64_t state_hash(const Game& game);

}  // namespace lair::game
