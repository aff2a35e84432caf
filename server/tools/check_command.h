// `lair check`.
#pragma once

#include <iosfwd>

#include "content/world_file.h"

namespace lair::tools {

// Prints the remarks on a world that has loaded, and a summary of it.
void print_check(const content::LoadedWorld& world, std::ostream& out, std::ostream& err);

}  // namespace lair::tools
