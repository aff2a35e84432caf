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
    Angle face;                      // the body turns towards this at its kind's rate
    uint8_t most_cells = UINT8_MAX;  // on a grid, how far it may go straight on in one tick
};

struct Press {
    Slot slot = 0;
    uint8_t buttons = 0;
    EntityId target;
    int32_t rewind = 0;  // as Action::rewind
};

// An effect that is about to happen.
struct Application {
    Effect effect;
    EntityId source;   // who gets the credit, if anybody
    EntityId subject;  // whom it acts on
    EntityId target;   // the subject's own, if it is a monster's effect on itself
};

// Creatures that want nothing are left out, so a tick's cost follows those that do something.
struct Intents {
    std::vector<Move> moves;
    std::vector<Press> presses;
    std::vector<Application> effects;
};

}  // namespace lair::sim
