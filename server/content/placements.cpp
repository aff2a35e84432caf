#include "content/placements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "content/map_file.h"
#include "core/limits.h"

namespace lair::content {
namespace {

MapFile read_map(Table& table, const Position& world_at, const std::filesystem::path& map_override,
                 Report& report) {
    const Node* file = table.find("file", Node::Type::kText);
    const Node* text = table.find("text", Node::Type::kText);
    const int32_t width = table.whole("width", 0, 1, limits::kMapSide);
    const int32_t height = table.whole("height", width, 1, limits::kMapSide);
    if (!map_override.empty()) return load_map(map_override);
    if ((file ? 1 : 0) + (text ? 1 : 0) + (width > 0 ? 1 : 0) != 1) {
        table.finish();
        report.error(table.at().file ? table.at() : world_at,
                     "[map] needs exactly one of 'file', 'text' and 'width'");
        report.throw_if_failed();
    }
    if (text != nullptr) return parse_text_map(text->text, text->text_at);
    if (file == nullptr) return {.grid = make_grid(width, height, table.at())};
    const std::filesystem::path path = std::filesystem::path(*file->at.file).parent_path() / file->text;
    std::error_code ignored;
    if (!exists(path, ignored)) throw Error(file->at, fmt::format("there is no file '{}'", path.string()));
    return load_map(path);
}

int64_t open_cells(const map::Grid& grid, const map::Rect& area) {
    if (area == grid.bounds()) return grid.open_count();
    int64_t count = 0;
    for (int32_t y = area.y; y < area.y + area.height; ++y) {
        for (int32_t x = area.x; x < area.x + area.width; ++x) count += grid.blocked({x, y}) ? 0 : 1;
    }
    return count;
}

class PlacementReader {
public:
    PlacementReader(game::Definition& definition, Report& report)
        : definition_(definition), grid_(definition.terrain->grid()), report_(report) {}

    void read_start(const Node& node) {
        Table table(&node, "start", report_);
        definition_.starts.push_back(read_place(table));
        table.finish();
    }

    // `cell` is where a marker puts it.
    void read_spawner(const Node& node, std::optional<map::Cell> cell = {}) {
        Table table(&node, "spawn", report_);
        game::Spawner spawner{.kind = spawnable_kind(table.require("kind"))};
        spawner.place = cell ? game::Place{map::centre_of(*cell)} : read_place(table);
        spawner.count = table.whole("count", 1, 0, limits::kEntities);
        if (const int32_t cells = table.whole("cells_each", 0, 1, limits::kAmount)) {
            spawner.count =
                static_cast<int32_t>(std::max<int64_t>(1, open_cells(grid_, spawner.place.area) / cells));
        }
        if (table.find("respawn_time") != nullptr) {
            spawner.respawn_after = table.seconds("respawn_time", 0, definition_.rules.tick_rate);
        }
        if (table.find("facing") != nullptr) {
            spawner.facing =
                Angle::of(static_cast<int32_t>(table.number("facing", 0, -360, 360) * Angle::kTurn / 360));
        }
        table.finish();
        total_ += spawner.count;
        if (total_ + definition_.max_players > limits::kEntities) {
            throw Error(node.at, fmt::format("with this the room would hold {} entities, and the limit is {}",
                                             total_ + definition_.max_players, limits::kEntities));
        }
        definition_.spawners.push_back(spawner);
    }

    void read_marker(const Marker& marker, std::span<const Node> legend) {
        const auto entry = std::find_if(legend.begin(), legend.end(),
                                        [&](const Node& node) { return node.key == marker.symbol; });
        if (entry == legend.end() && marker.symbol == "@") {
            definition_.starts.push_back({map::centre_of(marker.cell)});
        } else if (entry == legend.end()) {
            report_.error(
                marker.at,
                fmt::format("'{}' is not in the map's legend; '#' is wall, '.' floor and '@' a start",
                            marker.symbol));
        } else if (entry->type == Node::Type::kText) {
            Node spawner{.at = entry->at, .children = {*entry}};
            spawner.children[0].key = "kind";
            read_spawner(spawner, marker.cell);
        } else {
            read_spawner(*entry, marker.cell);
        }
    }

private:
    sim::KindId spawnable_kind(const Node* name) {
        if (name == nullptr) return 0;
        const std::vector<sim::Kind>& kinds = definition_.rules.kinds;
        const std::optional<size_t> kind = as_name(*name, "kind", names_of(kinds), report_);
        if (kind && kinds[*kind].role == sim::Role::kPlayer) {
            report_.error(name->at,
                          fmt::format("'{}' is a player class; place players with [[starts]]", name->text));
        }
        return static_cast<sim::KindId>(kind.value_or(0));
    }

    template <size_t Count>
    std::optional<std::array<double, Count>> numbers(const Node& node, std::string_view shape) {
        std::array<double, Count> values{};
        if (node.type != Node::Type::kList || node.children.size() != Count) {
            report_.error(node.at, fmt::format("'{}' must be {}", node.key, shape));
            return std::nullopt;
        }
        for (size_t i = 0; i < Count; ++i) {
            const auto value = as_number(node.children[i], -limits::kDistance, limits::kDistance, report_);
            if (!value) return std::nullopt;
            values.at(i) = *value;
        }
        return values;
    }

    // A whole number names a cell, and so means its centre.
    std::optional<Vec2> read_point(const Node& node) {
        const auto values = numbers<2>(node, "[x, y]");
        if (!values) return std::nullopt;
        const auto [x, y] = *values;
        const double half = std::floor(x) == x && std::floor(y) == y ? 0.5 : 0;
        const Vec2 point{to_fixed(x + half), to_fixed(y + half)};
        if (!grid_.contains(map::cell_of(point))) {
            report_.error(node.at, fmt::format("({}, {}) is outside the map, which is {} x {} cells", x, y,
                                               grid_.width(), grid_.height()));
        } else if (grid_.blocked(map::cell_of(point))) {
            report_.error(node.at, fmt::format("({}, {}) is inside a wall; move it to an open cell", x, y));
        }
        return point;
    }

    map::Rect read_area(const Node& node) {
        const auto values = numbers<4>(node, "[x, y, width, height]");
        if (!values) return {};
        const auto whole = [&](size_t i) { return static_cast<int32_t>(std::lround(values->at(i))); };
        const map::Rect area{whole(0), whole(1), whole(2), whole(3)};
        if (!grid_.contains({area.x, area.y}) ||
            !grid_.contains({area.x + area.width - 1, area.y + area.height - 1})) {
            report_.error(node.at, fmt::format("this area is not inside the map, which is {} x {} cells",
                                               grid_.width(), grid_.height()));
        } else if (open_cells(grid_, area) == 0) {
            report_.error(node.at, "this area has no open cell");
        }
        return area;
    }

    game::Place read_place(Table& table) {
        const Node* at = table.find("at");
        const Node* area = table.find("area");
        if (at != nullptr && area != nullptr) report_.error(area->key_at, "give 'at' or 'area', not both");
        if (at != nullptr) return {read_point(*at)};
        return {.area = area == nullptr ? grid_.bounds() : read_area(*area)};
    }

    game::Definition& definition_;
    const map::Grid& grid_;
    Report& report_;
    int64_t total_ = 0;
};

}  // namespace

void read_placements(Table& world, const std::filesystem::path& map_override, game::Definition& definition,
                     Report& report) {
    Table table(world.find("map"), "map", report);
    const std::span<const Node> legend = table.named("legend");
    MapFile file = read_map(table, world.at(), map_override, report);
    table.finish();
    if (file.grid.open_count() == 0) {
        throw Error(map_override.empty() ? table.at() : Position::of_file(map_override),
                    "the map has no open cell");
    }
    definition.layout = file.layout;
    definition.terrain = std::make_shared<const nav::Terrain>(std::move(file.grid));

    PlacementReader reader(definition, report);
    for (const Marker& marker : file.markers) reader.read_marker(marker, legend);
    for (const Node& node : world.list("starts")) reader.read_start(node);
    for (const Node& node : world.list("spawns")) reader.read_spawner(node);
    if (definition.starts.empty()) definition.starts.push_back({.area = definition.terrain->grid().bounds()});
}

}  // namespace lair::content
