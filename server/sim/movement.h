// Turns intents into new positions and facings.
#pragma once

#include <span>
#include <vector>

#include "sim/intent.h"
#include "sim/neighbours.h"
#include "sim/world.h"

namespace lair::sim {

// Scratch memory.
struct Pushes {
    std::vector<EntityId> restless;
    std::vector<Slot> pushed;
    std::vector<Vec2> by_slot;
    Neighbours neighbours;
};

void move(World& world, std::span<const Move> moves, Pushes& scratch);

}  // namespace lair::sim
