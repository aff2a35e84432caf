// What monsters learn from a tick once it has happened: hits, noises, and one another's calls. All act on it
// in the next tick, whatever their order in this one.
#pragma once

#include "ai/minds.h"

namespace lair::ai {

void react(Minds& minds, const sim::World& world);

// The part of `react` that rouses those whose health the events so far have changed.
void notice_changes(Minds& minds, const sim::World& world);

}  // namespace lair::ai
