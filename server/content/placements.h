// Reads a world's map and what stands on it.
#pragma once

#include "content/kinds.h"
#include "content/world_file.h"

namespace lair::content {

// Fills the definition's terrain, areas, patrols, starts and spawners. The terrain stays null if the map is
// faulty.
void read_placements(Table& world, const LoadOptions& options, Files& files, Kinds& kinds,
                     game::Definition& definition, Report& report);

}  // namespace lair::content
