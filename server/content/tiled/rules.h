// Collision rules: which layers and tiles of a Tiled map are walls.
#pragma once

#include <set>
#include <span>

#include "content/tiled/model.h"

namespace lair::content::tiled {

// It points into the map.
struct WallSources {
    std::set<const TileLayer*> tile_layers;
    std::set<const ObjectLayer*> object_layers;
    std::set<const Tile*> tiles;
};

// Throws Error at a rule that is misspelt or matches nothing. With no rules it takes the default ones, and
// reports what they found.
WallSources apply_rules(const Map& map, std::span<const CollisionRule> rules, Report& report);

}  // namespace lair::content::tiled
