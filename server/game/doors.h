// Doors: walls that come and go. A room shares its world's terrain until one of them moves.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "game/game.h"

namespace lair::game {

// As GameState::open_doors, at the start of a round.
std::vector<uint8_t> starting_doors(std::span<const Door> doors);

// Of a world's walls and doors. It is that of `earlier`, which may be null, if those are the same there.
std::shared_ptr<const nav::Terrain> make_terrain(const Definition& definition, const Definition* earlier);

// For a bare game with the walls and doors of the one that it is about to replace.
void take_over_terrain(Game& game, const Game& old);

// Puts every door as `open` says. It raises no event, and moves nobody out of the way.
void place_doors(Game& game, const std::vector<uint8_t>& open);

// Whatever stands in a door that closes is put beside it. Doors that would leave no room stay open.
void set_doors(Game& game, std::span<const uint16_t> doors, bool open);

// Those with the name of the door `first`, which may be expr::kAbsent.
void set_doors_named(Game& game, int32_t first, bool open);

}  // namespace lair::game
