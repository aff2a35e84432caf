// Where players start in a world that does not say.
#pragma once

#include <memory>

#include "map/grid.h"
#include "nav/terrain.h"

namespace lair::content {

// All but the painted cells of the region that has the most of them are blocked, so that players can reach
// one another and none starts on a margin. `painted` is blocked where the map has a tile. If it is empty, or
// has no tile on an open cell, every cell counts as painted. Gives null if any open cell will do.
std::shared_ptr<const map::Grid> find_default_starts(const nav::Terrain& terrain, const map::Grid& painted);

}  // namespace lair::content
