// Gathers a world's TOML files into one tree: includes merged, variables put in.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "content/node.h"

namespace lair::content {

inline constexpr int32_t kWorldFormat = 1;

// New values for [vars], as `--set` gives them.
using Settings = std::map<std::string, std::string>;

struct Sources {
    Node root;
    std::vector<std::string> variables;
    std::vector<std::filesystem::path> files;
};

// `text` is the content of `file`. `standard` is the folder of the standard behaviours. Settings that name
// no variable are left to the caller. Throws Error.
Sources gather_sources(std::string_view text, const std::filesystem::path& file,
                       const std::filesystem::path& standard, const Settings& settings, Report& report);

}  // namespace lair::content
