// Loads the worlds that a server hosts.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "content/world_file.h"

namespace lair::host {

struct WorldOptions {
    std::filesystem::path library;
    std::vector<std::string> worlds;  // empty for all the playable ones
    std::filesystem::path map;
    std::vector<std::string> settings;  // "VAR=VALUE" or "WORLD:VAR=VALUE"
    std::vector<std::string> collision;
    std::vector<std::filesystem::path> art_folders;
};

// Throws content::Error about a file, and std::invalid_argument about the options.
// For a reload, `present` has the same worlds as they are now.
std::vector<content::LoadedWorld> load_worlds(const WorldOptions& options,
                                              std::span<const content::LoadedWorld> present = {});

}  // namespace lair::host
