// Draws a Tiled map's walls on a grid.
#pragma once

#include "content/tiled/rules.h"

namespace lair::content::tiled {

// Decodes every tile layer, so that a damaged one is found even if it has no walls. Throws Error.
map::Grid draw_walls(const Map& map, const WallSources& sources, Report& report);

}  // namespace lair::content::tiled
