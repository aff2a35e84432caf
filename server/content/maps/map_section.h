// Reads the keys of [map] that say where a world's map comes from.
#pragma once

#include <optional>

#include "content/maps/map_file.h"
#include "content/parsing/table.h"
#include "content/world_file.h"

namespace lair::content {

// Gives nothing once it has reported why there is no map.
std::optional<MapFile> read_map(Table& table, const Position& at, const LoadOptions& options, Files& files,
                                Report& report);

}  // namespace lair::content
