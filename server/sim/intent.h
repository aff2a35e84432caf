// What creatures want to do in one tick. Players and monsters speak through the same structs.
#pragma once

#include <vector>

#include "core/angle.h"
#include "core/entity_id.h"
#include "core/fixed.h"
#include "sim/world.h"

namespace lair::sim {

struct Move {
    Slot slot = 0;
    Vec2 step;
    Angle face;  // the body turns towards this at its kind's rate
};

struct Press {
    Slot slot = 0;
    uint8_t buttons = 0;
    EntityId target;
    int32_t rewind = 0;  // as Action::rewind
};

// What a behaviour may do to its own monster beyond moving and pressing buttons.
struct Command {
    enum class Type : uint8_t {
        kShowState,  // value: StateId; amount: 1 if it cannot be hurt there
        kRaise,      // value: EventType; other: its target
        kTeleport,   // point
        kCancelAction,
        kHeal,     // amount
        kAddStat,  // value: StatId; amount
        kDie,
        kDefeat,  // other; value: the EventType to raise
        kEngage,  // other; value: the button; amount and more: the player's and the monster's turn, in ticks
    };

    Type type = Type::kShowState;
    Slot slot = 0;
    int32_t value = 0;
    int32_t amount = 0;
    int32_t more = 0;
    EntityId other;
    Vec2 point;
};

// Creatures that want nothing are left out, so a tick's cost follows those that do something.
struct Intents {
    std::vector<Move> moves;
    std::vector<Press> presses;
    std::vector<Command> commands;
};

void obey(World& world, std::span<const Command> commands);

}  // namespace lair::sim
