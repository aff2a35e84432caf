// Rounds, and the world file's rules that answer events.
#pragma once

#include "game/game.h"

namespace lair::game {

void begin_round(Game& game);

// Raises `time_up` and `all_down` when they come about, and runs the rules on this tick's events.
void apply_rules(Game& game);

// Between rounds, in place of the rest of the tick.
void wait_for_next_round(Game& game);

}  // namespace lair::game
