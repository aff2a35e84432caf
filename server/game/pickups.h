// Things that lie about: who takes them, what they give, and what the dead leave behind.
#pragma once

#include "game/game.h"

namespace lair::game {

void take_pickups(Game& game);

// For the deaths of this tick.
void drop_loot(Game& game);

}  // namespace lair::game
