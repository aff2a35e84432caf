#include "content/map_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "content/files.h"
#include "core/limits.h"

namespace lair::content {

MapFile load_map(const std::filesystem::path& path) {
    const Position file = Position::of_file(path.string());
    std::string extension = path.extension().string();
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (extension == ".map") return parse_moving_ai_map(read_file(path, limits::kMapBytes), file);
    if (extension == ".txt") return parse_text_map(read_file(path, limits::kMapBytes), file.at(1, 1));
    throw Error(file, "a map's name must end in .map or .txt");
}

map::Grid make_grid(int64_t width, int64_t height, const Position& at) {
    if (width < 1 || height < 1 || width > limits::kMapSide || height > limits::kMapSide) {
        throw Error(at, fmt::format("the map is {} x {} cells, but each side must be from 1 to {}", width,
                                    height, limits::kMapSide));
    }
    return {static_cast<int32_t>(width), static_cast<int32_t>(height)};
}

}  // namespace lair::content
