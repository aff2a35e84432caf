// Reads a world's map and what stands on it.
#pragma once

#include <filesystem>

#include "content/table.h"
#include "content/world_file.h"
#include "game/definition.h"

namespace lair::content {

// Fills the definition's terrain, starts and spawners.  If the map is reported as faulty, the terrain stays
// null.
void read_placements(Table& world, const LoadOptions& options, game::Definition& definition, Report& report);

}  // namespace lair::content
