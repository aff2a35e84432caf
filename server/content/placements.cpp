#include "content/placements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "content/map_section.h"
#include "core/limits.h"
#include "core/text.h"

namespace lair::content {
namespace {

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

    void read_spawn(const Node& node) { add_spawner(read_spawner(node, false), node.at); }

    // Entries that this map does not use are checked too, since `--map` may bring one that does.
    void read_legend_entry(const Node& entry) {
        if (count_characters(entry.key) != 1 || entry.key.find_first_of("#. \t") != std::string::npos) {
            report_.error(
                entry.key_at,
                fmt::format("'{}' cannot be a marker; use one character other than '#' and '.'", entry.key));
        }
        legend_[entry.key] = entry.type == Node::Type::kText ? game::Spawner{.kind = spawnable_kind(&entry)}
                                                             : read_spawner(entry, true);
    }

    void read_marker(const Marker& marker) {
        const game::Place place{map::centre_of(marker.cell)};
        if (const auto entry = legend_.find(marker.symbol); entry != legend_.end()) {
            entry->second.place = place;
            add_spawner(entry->second, marker.at);
        } else if (marker.symbol == "@") {
            definition_.starts.push_back(place);
        } else {
            report_.error(
                marker.at,
                fmt::format("'{}' is not in the map's legend; '#' is wall, '.' floor and '@' a start",
                            marker.symbol));
        }
    }

private:
    // A marker's spawner gets its place from the map.
    game::Spawner read_spawner(const Node& node, bool is_marker) {
        Table table(&node, "spawn", report_);
        game::Spawner spawner{.kind = spawnable_kind(table.require("kind"))};
        if (!is_marker) spawner.place = read_place(table);
        spawner.count = table.whole("count", 1, 0, limits::kEntities);
        if (const int32_t cells = table.whole("cells_each", 0, 1, limits::kAmount)) {
            const Position& at = table.find("cells_each")->key_at;
            if (is_marker || spawner.place.point) {
                report_.error(at, "'cells_each' fills an area; at one point, give a 'count'");
            } else if (table.find("count") != nullptr) {
                report_.error(at, "give 'count' or 'cells_each', not both");
            }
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
        return spawner;
    }

    void add_spawner(const game::Spawner& spawner, const Position& at) {
        total_ += spawner.count;
        if (total_ + definition_.max_players > limits::kEntities) {
            throw Error(at, fmt::format("with this the room would hold {} entities, and the limit is {}",
                                        total_ + definition_.max_players, limits::kEntities));
        }
        definition_.spawners.push_back(spawner);
    }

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
            return {};
        }
        if (open_cells(grid_, area) == 0) report_.error(node.at, "this area has no open cell");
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
    std::map<std::string, game::Spawner> legend_;
    int64_t total_ = 0;
};

}  // namespace

void read_placements(Table& world, const LoadOptions& options, game::Definition& definition, Report& report) {
    const std::span<const Node> starts = world.list("starts");
    const std::span<const Node> spawns = world.list("spawns");
    const Node* section = world.find("map");
    if (section != nullptr && !is_type(*section, Node::Type::kTable, report)) return;
    Table table(section, "map", report);
    const std::span<const Node> legend = table.named("legend");
    std::optional<MapFile> file = read_map(table, section ? section->at : world.at(), options, report);
    table.finish();
    if (!file) return;
    definition.layout = file->layout;
    definition.terrain = std::make_shared<const nav::Terrain>(std::move(file->grid));

    PlacementReader reader(definition, report);
    for (const Node& entry : legend) reader.read_legend_entry(entry);
    for (const Marker& marker : file->markers) reader.read_marker(marker);
    for (const Node& node : starts) reader.read_start(node);
    for (const Node& node : spawns) reader.read_spawn(node);
    if (definition.starts.empty()) definition.starts.push_back({.area = definition.terrain->grid().bounds()});
}

}  // namespace lair::content
