// Reads what a world's entities are: stats, weapons, player classes and monsters.
#pragma once

#include "content/table.h"
#include "game/definition.h"

namespace lair::content {

// Fills the definition's rules and programs from the world's top-level table.
void read_kinds(Table& world, game::Definition& definition, Report& report);

}  // namespace lair::content
