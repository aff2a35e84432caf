// Checks what must hold of a game between any two ticks. It is slow, and meant for tests and tools.
#pragma once

#include <string>

#include "game/game.h"

namespace lair::game {

// The first broken invariant, or an empty string.
std::string find_violation(const Game& game);

}  // namespace lair::game
