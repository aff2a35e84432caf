#include "journal/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace lair::journal::layout {

std::string room_folder(std::string_view world, std::string_view uid) {
    constexpr size_t kLongestName = 64;
    std::string name = fmt::format("{}-{}", world.substr(0, kLongestName), uid);
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
    return name;
}

std::string numbered(const std::string& folder, uint64_t number, std::string_view ending) {
    return fmt::format("{}/{:012}{}", folder, number, ending);
}

std::optional<uint64_t> number_of(std::string_view name, std::string_view ending) {
    uint64_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    return number > 0 && numbered("", number, ending).substr(1) == name ? std::optional(number)
                                                                        : std::nullopt;
}

}  // namespace lair::journal::layout
