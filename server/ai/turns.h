// The order in which monsters think: a stretch of slots at a time, so that it fits the cache, and within it
// troop by troop, in the order of their kinds and states. The order settles ties, so it is part of the rules.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "ai/program.h"
#include "ai/trace.h"
#include "core/entity_id.h"
#include "sim/world.h"

namespace lair::ai {

struct Minds;

// What a monster will do in this tick, so far.
struct Plan {
    Vec2 step;
    Slot slot = 0;
    uint32_t draws = 0;
    uint8_t buttons = 0;
};

// A monster for which a rule might hold.
struct Doubt {
    Slot slot = 0;
    uint32_t failing = 0;  // how many of its state's first rules are sure not to
};

// Scratch memory.
class Turns {
public:
    static constexpr Slot kStretch = 1024;
    // Once `minds` knows who is awake.
    void begin_tick(const Minds& minds);
    // The next troop, in the order of its slots. Empty after the last.
    std::span<const Slot> next(const Minds& minds, const sim::World& world);

    // For the troop's own use, with space for all of it.
    std::vector<Plan> plans;
    std::vector<Doubt> doubts;
    std::vector<std::pair<Slot, Transition>> firing;

private:
    struct Ranked {
        Slot slot = 0;
        uint32_t rank = 0;
    };

    void arrange_stretch(const Minds& minds, const sim::World& world);

    Slot next_stretch_ = 0;
    std::vector<uint32_t> first_ranks_;  // by kind; each of its states has a rank
    std::vector<uint32_t> tallies_;      // by rank; 0 between stretches
    std::vector<Ranked> ranked_;
    std::vector<Slot> order_;
    std::vector<uint32_t> ends_;  // of the stretch's troops in `order_`
    size_t given_ = 0;            // how many of those
};

}  // namespace lair::ai
