#include "content/placements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/maps/default_start.h"
#include "content/maps/geometry.h"
#include "content/maps/map_objects.h"
#include "content/maps/map_section.h"
#include "content/spawn_reader.h"
#include "core/limits.h"
#include "game/doors.h"

namespace lair::content {
namespace {

template <class Items>
void require_room(const Items& items, const Node& node, std::string_view what) {
    if (items.size() == limits::kNames)
        throw Error(node.at, fmt::format("a world has at most {} {}", limits::kNames, what));
}

sim::Area read_named_area(Table& table, const map::Grid& grid, Report& report) {
    const Node* area = table.require("area");
    return {table.text("name"), area == nullptr ? map::Rect{} : read_area(*area, grid, report)};
}

void read_region(const Node& node, std::vector<sim::Area>& regions, const map::Grid& grid, Report& report) {
    require_room(regions, node, "zones, and as many gates");
    Table table(&node, "area", report);
    regions.push_back(read_named_area(table, grid, report));
    table.finish();
}

void read_door(const Node& node, game::Definition& definition, Report& report) {
    require_room(definition.doors, node, "doors");
    Table table(&node, "door", report);
    const auto [name, area] = read_named_area(table, definition.walls, report);
    definition.doors.push_back({name, area, table.flag("open", false)});
    table.finish();
    // A door may be drawn over wall tiles, and must still open.
    for (int32_t y = area.y; y < area.y + area.height; ++y) {
        for (int32_t x = area.x; x < area.x + area.width; ++x) definition.walls.set_blocked({x, y}, false);
    }
}

void read_waypoints(const Node& node, game::Definition& definition, Report& report) {
    std::vector<sim::Patrol>& patrols = definition.config.patrols;
    require_room(patrols, node, "patrols");
    Table table(&node, "waypoints", report);
    const std::string name = table.text("patrol");
    auto patrol = std::find_if(patrols.begin(), patrols.end(),
                               [&](const sim::Patrol& known) { return known.name == name; });
    if (patrol == patrols.end()) patrol = patrols.insert(patrol, {name});
    if (const Node* points = table.require("points", Node::Type::kList)) {
        for (const Node& point : points->children)
            patrol->points.push_back(read_point(point, definition.walls, report).value_or(Vec2{}));
    }
    table.finish();
}

std::vector<Fixture> listed_fixtures(Table& world) {
    // In the order of Fixture::Type.
    constexpr std::array<std::string_view, 6> kKeys{"starts", "spawns", "waypoints",
                                                    "zones",  "gates",  "doors"};
    std::vector<Fixture> fixtures;
    for (size_t type = 0; type < kKeys.size(); ++type) {
        for (const Node& node : world.list(kKeys[type]))
            fixtures.push_back({static_cast<Fixture::Type>(type), node});
    }
    return fixtures;
}

}  // namespace

void read_placements(Table& world, const LoadOptions& options, Files& files, Kinds& kinds,
                     game::Definition& definition, Report& report) {
    using enum Fixture::Type;
    const std::vector<Fixture> listed = listed_fixtures(world);
    world.find("max_entities");
    const Node* section = world.find("map");
    if (section != nullptr && !is_type(*section, Node::Type::kTable, report)) return;
    Table table(section, "map", report);
    const std::span<const Node> legend = table.named("legend");
    std::optional<MapFile> file = read_map(table, section ? section->at : world.at(), options, files, report);
    table.finish();
    if (!file) return;
    definition.layout = file->layout;
    definition.walls = std::move(file->grid);
    std::vector<Fixture> fixtures = fixtures_of(file->objects, report);
    fixtures.insert(fixtures.end(), listed.begin(), listed.end());

    const auto for_each = [&](Fixture::Type type, auto read) {
        for (const Fixture& fixture : fixtures) {
            if (fixture.type == type) read(fixture);
        }
    };
    for_each(kDoor, [&](const Fixture& door) { read_door(door.node, definition, report); });
    for_each(kZone, [&](const Fixture& zone) {
        read_region(zone.node, definition.config.zones, definition.walls, report);
    });
    for_each(kGate, [&](const Fixture& gate) {
        read_region(gate.node, definition.config.gates, definition.walls, report);
    });
    for_each(kWaypoints, [&](const Fixture& points) { read_waypoints(points.node, definition, report); });
    std::vector<uint8_t> open;
    open.reserve(definition.doors.size());
    for (const game::Door& door : definition.doors) open.push_back(door.starts_open ? 1 : 0);
    definition.terrain =
        std::make_shared<const nav::Terrain>(game::with_doors(definition.walls, definition.doors, open));
    if (definition.terrain->grid().open_count() == 0)
        report.error(world.at(), "closed doors cover every open cell");

    SpawnReader reader(definition, kinds, report);
    for (const Node& entry : legend) reader.read_legend_entry(entry);
    for (const Marker& marker : file->markers) reader.read_marker(marker);
    for_each(kStart, [&](const Fixture& start) { reader.read_start(start.node); });
    for_each(kSpawn, [&](const Fixture& spawn) { reader.read_spawn(spawn.node, spawn.object_id); });
    // Summons and drops can multiply, and must not take the server with them.
    constexpr int32_t kSpareEntities = 10'000;
    const auto spawned = static_cast<int32_t>(reader.total());
    const int32_t most = limits::kEntities - definition.max_players;
    definition.config.max_entities =
        world.whole("max_entities", std::min(spawned + kSpareEntities, most), spawned, most);
    if (definition.starts.empty()) definition.starts.push_back({.area = definition.walls.bounds()});
    std::optional<std::shared_ptr<const map::Grid>> excluded;
    for (game::SpawnArea& start : definition.starts) {
        if (start.point || start.area != definition.walls.bounds()) continue;
        if (!excluded) excluded = find_default_starts(*definition.terrain, file->painted);
        start.excluded = *excluded;
    }
}

}  // namespace lair::content
