// `lair path`: the server's own search, run on every row of a Moving AI scenario.
#pragma once

#include <filesystem>
#include <ostream>

#include "map/grid.h"

namespace lair::tools {

// Paths are not smoothed and have no work cap. Returns the exit code: 1 for a bad scenario.
int run_path(const map::Grid& grid, const std::filesystem::path& scenario, bool json, std::ostream& out,
             std::ostream& err);

}  // namespace lair::tools
