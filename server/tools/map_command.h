// `lair map`: a map as the server sees it.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>

#include "content/maps/map_file.h"

namespace lair::tools {

// Loads a map that was named on the command line, and prints its warnings and notes. Throws content::Error.
content::MapFile load_named_map(const std::filesystem::path& path, std::span<const std::string> collision,
                                std::ostream& err);

// One JSON object, or a summary and a picture.
void print_map(const content::MapFile& file, bool json, std::ostream& out);

}  // namespace lair::tools
