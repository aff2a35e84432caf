// A row a line: '#' is wall, '.' is floor, and anything else is floor with a marker on it.
#include <fmt/core.h>

#include "content/maps/map_file.h"
#include "content/parsing/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace lair::content {
namespace {

struct Row {
    std::string_view cells;
    Position at;
};

// Without indentation, and without the blank lines before and after.
std::vector<Row> split_rows(std::string_view text, const Position& start) {
    std::vector<Row> rows;
    for (int64_t line = start.line; !text.empty(); ++line) {
        const std::string_view whole = take_line(text);
        if (whole.empty()) continue;
        const size_t indent = whole.find_first_not_of(" \t");
        const Position at =
            start.at(line, static_cast<int64_t>(indent) + (line == start.line ? start.column : 1));
        if (!rows.empty() && rows.back().at.line != line - 1)
            throw Error(at, "there is a blank line inside the map");
        if (rows.size() == limits::kMapSide)
            throw Error(at, fmt::format("a map has at most {} rows", rows.size()));
        rows.push_back({whole.substr(indent), at});
    }
    if (rows.empty()) throw Error(start, "the map is empty");
    return rows;
}

}  // namespace

MapFile parse_text_map(std::string_view text, const Position& start) {
    const std::vector<Row> rows = split_rows(text, start);
    const auto width = static_cast<int64_t>(count_characters(rows[0].cells));
    MapFile result{.grid = make_grid(width, static_cast<int64_t>(rows.size()), rows[0].at)};
    for (int32_t y = 0; y < result.grid.height(); ++y) {
        std::string_view cells = rows[y].cells;
        const Position& at = rows[y].at;
        if (const size_t size = count_characters(cells); static_cast<int64_t>(size) != width) {
            throw Error(at, fmt::format("this row has {} cells, but the first has {}", size, width));
        }
        for (int32_t x = 0; x < width; ++x) {
            const std::string_view symbol = first_character(cells);
            cells.remove_prefix(symbol.size());
            result.grid.set_blocked({x, y}, symbol == "#");
            if (symbol == "#" || symbol == ".") continue;
            const Position here = at.at(at.line, at.column + x);
            if (symbol == " " || symbol == "\t")
                throw Error(here, "a blank is not a cell; draw floor with '.'");
            if (result.markers.size() == limits::kEntities)
                throw Error(here, "more markers than a room has entities");
            result.markers.push_back({std::string(symbol), {x, y}, here});
        }
    }
    return result;
}

}  // namespace lair::content
