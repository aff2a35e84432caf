// Turns intents into new positions and facings.
#pragma once

#include <span>
#include <vector>

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::sim {

// Scratch memory, which a tick leaves empty.
struct Pushes {
    std::vector<EntityId> restless;
    std::vector<Slot> pushed;
    std::vector<Vec2> by_slot;
};

void move(World& world, std::span<const Intent> intents, Pushes& scratch);

}  // namespace lair::sim
