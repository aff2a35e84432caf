// "type octile", "height H", "width W", "map", then H rows of W cells.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "content/maps/map_file.h"
#include "content/parsing/files.h"
#include "core/text.h"

namespace lair::content {
namespace {

int64_t header_number(std::string_view line, const Position& at) {
    const size_t start = std::min(line.find_first_not_of(" \t", line.find_first_of(" \t")), line.size());
    const std::string_view digits = line.substr(start);
    int64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault != std::errc() || end != digits.data() + digits.size()) {
        throw Error(at.at(at.line, static_cast<int64_t>(start) + 1), "expected a whole number");
    }
    return value;
}

// Leaves `text` at the first row, and `line` at the one before it.
map::Grid read_header(std::string_view& text, const Position& file, int64_t& line) {
    std::optional<int64_t> width;
    std::optional<int64_t> height;
    while (!text.empty()) {
        const std::string_view words = take_line(text);
        const Position at = file.at(++line, 1);
        if (words == "map" && width && height) return make_grid(*width, *height, at);
        if (words.starts_with("width")) {
            width = header_number(words, at);
        } else if (words.starts_with("height")) {
            height = header_number(words, at);
        } else if (!words.empty() && !words.starts_with("type")) {
            break;
        }
    }
    throw Error(file.at(std::max<int64_t>(line, 1), 1),
                "a .map file opens with the lines 'type octile', 'height N', 'width N' and 'map'");
}

}  // namespace

MapFile parse_moving_ai_map(std::string_view text, const Position& file) {
    int64_t line = 0;
    map::Grid grid = read_header(text, file, line);
    for (int32_t y = 0; y < grid.height(); ++y) {
        const Position at = file.at(++line, 1);
        if (text.empty())
            throw Error(at, fmt::format("the map ends after {} of its {} rows", y, grid.height()));
        const std::string_view row = take_line(text);
        if (const size_t x = row.find_first_not_of(".GS@OTW"); x != std::string_view::npos) {
            throw Error(at.at(line, static_cast<int64_t>(x) + 1),
                        fmt::format("unknown cell '{}'; open cells are . G S, and walls @ O T W",
                                    first_character(row.substr(x))));
        }
        if (row.size() != static_cast<size_t>(grid.width())) {
            throw Error(at,
                        fmt::format("this row has {} cells, but the width is {}", row.size(), grid.width()));
        }
        for (int32_t x = 0; x < grid.width(); ++x) {
            grid.set_blocked({x, y}, row[x] != '.' && row[x] != 'G' && row[x] != 'S');
        }
    }
    while (!text.empty()) {
        ++line;
        if (!take_line(text).empty()) {
            throw Error(file.at(line, 1),
                        fmt::format("the map has more rows than its height of {}", grid.height()));
        }
    }
    return {.grid = std::move(grid)};
}

}  // namespace lair::content
