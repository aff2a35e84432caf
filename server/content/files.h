// Reading text files as people save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace lair::content {

// The whole file, less a byte-order mark. Throws Error, before reading, if it is larger than `limit` bytes.
std::string read_file(const std::filesystem::path& path, size_t limit);

// Takes the next line off `text`, without its ending (LF or CRLF) or trailing blanks.
std::string_view take_line(std::string_view& text);

}  // namespace lair::content
