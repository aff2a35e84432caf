// Turn-based fights of one monster and one player, which others can watch but not touch.
#pragma once

#include <span>

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::sim {

// Does nothing unless both live and neither is in a duel. The player has the first turn.
void begin_duel(World& world, Duel duel);

void run_duels(World& world, std::span<const Press> presses);

}  // namespace lair::sim
