// Moving AI .scen files: a version line, then one path query a line.
#pragma once

#include <filesystem>
#include <vector>

#include "map/grid.h"

namespace lair::tools {

struct ScenarioRow {
    map::Cell start;
    map::Cell goal;
    double stated_length = 0;
};

// The map's name and size in each row are passed over, but every cell must lie on `grid`.
// Throws content::Error.
std::vector<ScenarioRow> load_scenario(const std::filesystem::path& path, const map::Grid& grid);

}  // namespace lair::tools
