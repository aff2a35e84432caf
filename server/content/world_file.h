// Loads a world from its files.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "content/parsing/sources.h"
#include "game/definition.h"

namespace lair::content {

struct Art;

struct LoadOptions {
    std::filesystem::path library;  // the folder of the shipped worlds
    std::filesystem::path map;      // replaces the world's own, unless empty
    Settings settings;
    std::vector<std::string> collision;  // rules that replace the world's own, unless empty
    Amendment amend;
    bool replaces_fixtures =
        false;  // `amend` does, so the doors, zones, places and groups that the world names may be gone
    KeyLog* keys = nullptr;  // as Report::keys
    bool loads_art = false;
    std::vector<std::filesystem::path> art_folders;   // besides the world's own
    std::shared_ptr<const game::Definition> earlier;  // a version whose terrain is shared, if it is the same
};

struct LoadedWorld {
    std::shared_ptr<const game::Definition> definition;
    std::shared_ptr<const Bundle> bundle;  // it knows nothing of LoadOptions::amend
    std::vector<std::string> remarks;      // warnings and notes, a line each
    std::vector<std::string> variables;    // the names in [vars]
    std::shared_ptr<const Art> art;        // null unless it was asked for
};

// A world is named after its folder, or after its file if that is not world.toml.
std::string world_name(const std::filesystem::path& file);

// The names of the worlds in `library`, sorted.
std::vector<std::string> worlds_in(const std::filesystem::path& library);

// The rest throw Error.

// The world file that `world` stands for: a shipped world's name, a folder, or the file itself.
std::filesystem::path locate_world(const std::string& world, const std::filesystem::path& library);

// The shipped worlds that a bare `lair serve` hosts, in order.
std::vector<std::string> playable_worlds(const std::filesystem::path& library);

LoadedWorld load_world(const std::string& world, const LoadOptions& options);

// Reads no file, but for the art.
LoadedWorld load_world(const Bundle& bundle, bool loads_art = false);

// As if `text` were the content of `file`.
LoadedWorld parse_world(std::string_view text, const std::filesystem::path& file, const LoadOptions& options);

}  // namespace lair::content
