// Fits a state to a changed definition on the same ground. Under an unchanged one it changes nothing, which
// is what makes a restored checkpoint exact.
#pragma once

#include "game/outline.h"
#include "game/state.h"

namespace lair::game {

// Classes lead the table of kinds, and every world has one.
inline constexpr sim::KindId kFirstClass = 0;

// `game` is bare, and has the new definition. `old` describes the one that `state` was captured under.
void carry_over(Game& game, State state, const Outline& old, const Renumbering& numbers);

}  // namespace lair::game
