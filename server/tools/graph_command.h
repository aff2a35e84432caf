// `lair graph`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace lair::tools {

enum class GraphFormat : uint8_t { kDot, kMermaid };

// The state graph of one of a world's behaviours, with its default weights. Throws content::Error.
std::string draw_behaviour(const std::string& world, const std::string& behaviour,
                           const std::filesystem::path& library, GraphFormat format);

}  // namespace lair::tools
