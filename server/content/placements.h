// Reads a world's map and what stands on it.
#pragma once

#include <filesystem>

#include "content/table.h"
#include "game/definition.h"

namespace lair::content {

// Fills the definition's terrain, starts and spawners. A `map_override` that is not empty replaces the
// world's own map. If the map is reported as faulty, the terrain stays null.
void read_placements(Table& world, const std::filesystem::path& map_override, game::Definition& definition,
                     Report& report);

}  // namespace lair::content
