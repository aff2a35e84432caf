// How monsters come by a target. Players find the monsters near them, which is cheaper than the reverse
// because players are the fewer; each monster then looks through its own finds when it thinks.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/world.h"

namespace lair::ai {

struct Monster;

// For each monster, a chain of the players that may be within its senses in this tick. Scratch memory.
struct Nearby {
    struct Find {
        Slot monster = 0;
        Slot player = 0;
        uint32_t next = 0;
    };

    std::vector<uint32_t> first;  // by slot; 0 ends a chain
    std::vector<Find> finds{1};
    std::vector<uint64_t> order;
};

void find_nearby(Nearby& nearby, const sim::World& world, Fixed range);

// Drops a target that is gone, and takes one by threat or by sight.
void choose_target(Monster& monster);

}  // namespace lair::ai
