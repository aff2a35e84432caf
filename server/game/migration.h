// Fits a state to a changed definition on the same ground. Under an unchanged one it changes nothing, which
// is what makes a restored checkpoint exact.
#pragma once

#include "game/renumbering.h"
#include "game/saved_game.h"
#include "game/schema.h"

namespace lair::game {

// `game` is bare, and has the new definition. `old` describes the one that `state` was captured under.
void migrate(Game& game, SavedGame state, const Schema& old, const Renumbering& numbers);

}  // namespace lair::game
