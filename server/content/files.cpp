#include "content/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "content/report.h"

namespace lair::content {

std::string read_file(const std::filesystem::path& path, size_t limit) {
    const Position file = Position::of_file(path.string());
    std::error_code fault;
    const uintmax_t size = std::filesystem::file_size(path, fault);
    if (fault) throw Error(file, "cannot read the file: " + fault.message());
    if (size > limit)
        throw Error(file, fmt::format("the file is larger than the limit of {} MiB", limit >> 20));
    std::string text(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(text.data(), static_cast<std::streamsize>(size))) {
        throw Error(file, "cannot read the file: " + std::generic_category().message(errno));
    }
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line.substr(0, line.find_last_not_of(" \t\r") + 1);
}

}  // namespace lair::content
