// All that decides a game's future, apart from its definition: what a reload carries over and a checkpoint
// saves. It points at nothing, so it may go to another thread.
#pragma once

#include "game/game.h"

namespace lair::game {

struct SavedGame {
    sim::WorldState world;
    ai::AiState ai;
    GameState game;
};
LAIR_FIELDS(SavedGame, world, ai, game)

// Between ticks.
inline SavedGame capture(const Game& game) { return {game.world, game.ai, game}; }

}  // namespace lair::game
