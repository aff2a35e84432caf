// Movement cell by cell. A creature holds the cell that it leaves and the one that it enters until it
// arrives, so no two share a cell or swap through each other.
#pragma once

#include <span>

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::sim {

// One step along the axis nearest to `facing`.
map::Cell step_towards(Angle facing);

void move_on_grid(World& world, std::span<Move> moves);

}  // namespace lair::sim
