// `lair new`.
#pragma once

#include <filesystem>
#include <iosfwd>

namespace lair::tools {

// Copies the library's template into `folder`, which is new or empty. Throws content::Error otherwise.
void create_world(const std::filesystem::path& folder, const std::filesystem::path& library,
                  std::ostream& out);

}  // namespace lair::tools
