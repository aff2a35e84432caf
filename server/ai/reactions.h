// What monsters learn from a tick once it has happened: hits, noises, and one another's calls. All act on it
// in the next tick, whatever their order in this one.
#pragma once

#include "ai/ai_system.h"

namespace lair::ai {

void react(AiSystem& ai, const sim::World& world);

// The part of `react` that wakes those whose health the events so far have changed.
void wake_the_hurt(AiSystem& ai, const sim::World& world);

}  // namespace lair::ai
