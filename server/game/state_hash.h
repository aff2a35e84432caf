// One number for all that decides a game's future. It is the same on every compiler and build type. A field
// at its default adds nothing, so a feature that a world does not use leaves that world's hashes as they are.
#pragma once

#include <cstdint>

#include "game/game.h"

namespace lair::game {

uint64_t state_hash(const sim::WorldState& world, const ai::AiState& ai, const GameState& game);
inline uint64_t state_hash(const Game& game) { return state_hash(game.world, game.ai, game); }

}  // namespace lair::game
