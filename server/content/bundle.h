// All that one load of a world read, from which the same world loads again with no file at hand.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lair::content {

// New values for [vars], as `--set` gives them.
using Settings = std::map<std::string, std::string>;

struct Bundle {
    std::string name;  // the world's
    std::string root;  // the path of its world file

    // As in LoadOptions.
    std::string library;
    std::string map;
    Settings settings;
    std::vector<std::string> collision;

    std::map<std::string, std::string> files;    // path to bytes
    std::map<std::string, std::string> aliases;  // another path of a file, to the one in `files`

    std::string digest;  // of all the above

    std::vector<std::filesystem::path> paths() const;
};

// SHA-256, in hex.
std::string digest_of(const Bundle& bundle);

// In hex.
std::string sha256(std::string_view bytes);

}  // namespace lair::content
