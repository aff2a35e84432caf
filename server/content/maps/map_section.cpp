#include "content/maps/map_section.h"

#include <fmt/core.h>

#include "core/limits.h"

namespace lair::content {
namespace {

// The key describes the world's own map, so it says nothing about one that replaces it.
std::vector<CollisionRule> read_collision(Table& table, const Position& at, const LoadOptions& options,
                                          Report& report) {
    std::vector<CollisionRule> rules;
    for (const Node& rule : table.list("collision")) {
        if (is_type(rule, Node::Type::kText, report)) rules.push_back({rule.text, rule.at});
    }
    if (!options.map.empty()) return rules_from_flags(options.collision, options.map);
    return options.collision.empty() ? rules : rules_from_flags(options.collision, at.file ? *at.file : "");
}

MapFile load_map_beside(const Node& file, std::span<const CollisionRule> rules, Files& files,
                        Report& report) {
    const std::filesystem::path path = std::filesystem::path(*file.at.file).parent_path() / file.text;
    if (!files.has(path)) throw Error(file.at, fmt::format("there is no file '{}'", path.string()));
    return load_map(path, rules, files, report);
}

}  // namespace

std::optional<MapFile> read_map(Table& table, const Position& at, const LoadOptions& options, Files& files,
                                Report& report) {
    const Node* file = table.find("file");
    const Node* text = table.find("text");
    const bool is_field = table.find("width") != nullptr;
    const int32_t width = table.whole("width", 0, 1, limits::kMapSide);
    const int32_t height = table.whole("height", width, 1, limits::kMapSide);
    if (const Node* stray = table.find("height"); stray != nullptr && (file || text) && !is_field) {
        report.error(stray->key_at, "'height' goes with 'width'; a drawn map or a file has its own size");
    }
    const std::vector<CollisionRule> rules = read_collision(table, at, options, report);
    if (options.map.empty()) {
        if ((file ? 1 : 0) + (text ? 1 : 0) + (is_field ? 1 : 0) != 1) {
            report.error(at, "[map] needs exactly one of 'file', 'text' and 'width'");
            return std::nullopt;
        }
        if (is_field ? width == 0 : !is_type(file ? *file : *text, Node::Type::kText, report))
            return std::nullopt;
    }
    try {
        if (!options.map.empty()) return load_map(options.map, rules, files, report);
        if (file != nullptr) return load_map_beside(*file, rules, files, report);
        if (!rules.empty()) throw Error(rules[0].at, "collision rules are only for Tiled maps");
        MapFile result =
            text ? parse_text_map(text->text, text->text_at) : MapFile{.grid = make_grid(width, height, at)};
        if (result.grid.open_count() > 0) return result;
        throw Error(at, "the map has no open cell");
    } catch (const Error& fault) {
        report.error(fault);
        return std::nullopt;
    }
}

}  // namespace lair::content
