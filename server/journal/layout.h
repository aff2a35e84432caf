// Where things lie in a --data folder.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lair::journal::layout {

// In the folder itself.
inline constexpr const char* kFormatFile = "/format";
inline constexpr const char* kCurrentFile = "/current";
inline constexpr const char* kRooms = "/rooms";
inline constexpr const char* kAside = "/aside";
inline constexpr const char* kResults = "/results";

// In a room's folder.
inline constexpr const char* kEnded = "ended";
inline constexpr const char* kRecovering = "recovering";

// Endings.
inline constexpr const char* kSegment = ".segment";
inline constexpr const char* kWorld = ".world";
inline constexpr const char* kResultsFile = ".results";
inline constexpr const char* kDamaged = ".damaged";

// "keep-5f3a". The code is left out: paths reach the log, and a private room's code is a secret.
std::string room_folder(std::string_view world, std::string_view uid);

// "FOLDER/000000000042.segment", so that the order of names is that of numbers.
std::string numbered(const std::string& folder, uint64_t number, std::string_view ending);
// None for a file of another sort.
std::optional<uint64_t> number_of(std::string_view name, std::string_view ending);

}  // namespace lair::journal::layout
