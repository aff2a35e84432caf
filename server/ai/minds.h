// The brains of a room's monsters. They read the world and answer with intents, as players do.
#pragma once

#include <span>
#include <vector>

#include "ai/program.h"
#include "ai/routes.h"
#include "ai/senses.h"
#include "ai/trace.h"
#include "core/slot_set.h"
#include "sim/intent.h"
#include "sim/world.h"

namespace lair::ai {

struct Brain {
    Tick entered;  // the current state
    Vec2 home;
    EntityId target;
    RouteId route = 0;
    Angle heading;  // the way that it wants to face
    StateIndex state = 0;
};

struct Minds {
    // One for each kind; those of players and things are empty. They outlive the minds.
    std::span<const Program> programs;
    Fixed sleep_distance;  // 0 if monsters never sleep

    std::vector<Brain> brains;  // by slot
    Routes routes;
    Trace trace;
    SlotSet sleepless;  // the monsters that think wherever the players are

    // Scratch memory.
    SlotSet awake;
    Nearby nearby;
};

// Gives a new monster its brain, at home where it stands. Its first state's entry actions go to `intents`.
void wake(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents);
void forget(Minds& minds, Slot slot);

// Each monster that is awake looks for a target, fires at most one rule and runs its state's actions.
void decide(Minds& minds, const sim::World& world, sim::Intents& intents);

}  // namespace lair::ai
