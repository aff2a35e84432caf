#include "content/placements.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/maps/default_start.h"
#include "content/maps/geometry.h"
#include "content/maps/map_objects.h"
#include "content/maps/map_section.h"
#include "content/maps/object_imports.h"
#include "content/maps/portals.h"
#include "content/spawn_reader.h"
#include "core/limits.h"
#include "game/doors.h"

namespace lair::content {
namespace {

template <class Items>
void require_room(const Items& items, const Table& table, std::string_view what) {
    if (items.size() == limits::kNames)
        throw Error(table.at(), fmt::format("a world has at most {} {}", limits::kNames, what));
}

sim::Area read_named_area(Table& table, MapView view, Report& report) {
    const Node* area = table.require("area");
    return {table.text("name"), area == nullptr ? map::Footprint{} : read_area(*area, view, report)};
}

void read_gate(Table& table, MapView view, game::Definition& definition, Report& report) {
    require_room(definition.config.gates, table, "gates");
    definition.config.gates.push_back(read_named_area(table, view, report));
}

void read_zone(Table& table, MapView view, game::Definition& definition, Report& report) {
    require_room(definition.config.zones, table, "zones");
    Expressions names(definition, false, report);
    const auto [name, area] = read_named_area(table, view, report);
    sim::Zone& zone = definition.config.zones.emplace_back(sim::Zone{name, area});
    if (const Node* status = table.find("status"))
        zone.status = static_cast<sim::StatusId>(names.resolve(sim::kStatus, *status).value_or(0));
    if (const Node* team = table.find("team")) {
        zone.team = static_cast<sim::TeamId>(names.resolve(sim::kTeam, *team).value_or(0));
        if (!zone.status)
            report.error(team->key_at, "a zone's 'team' says who gets its 'status', and it has none");
    }
}

void read_place(Table& table, MapView view, game::Definition& definition, Report& report) {
    std::vector<sim::Place>& places = definition.config.places;
    require_room(places, table, "names of places");
    const Node* name = table.require("name", Node::Type::kText);
    const Node* at = table.require("at");
    const Node* patrol = table.find("patrol");
    if (name == nullptr || at == nullptr) return;
    const size_t index = game::index_of(places, name->text).value_or(places.size());
    if (index == places.size()) places.push_back({name->text});
    if (patrol != nullptr) {
        const std::vector<std::string_view> names = names_of(definition.config.patrols);
        if (const auto found = as_name(*patrol, "patrol", std::span(names).subspan(1), report))
            places[index].patrol = static_cast<sim::PatrolId>(*found + 1);
    }
    places[index].points.push_back(read_point(*at, view, report).value_or(Vec2{}));
}

void read_door(Table& table, MapView view, game::Definition& definition, Report& report) {
    require_room(definition.doors, table, "doors");
    const auto [name, area] = read_named_area(table, view, report);
    definition.doors.push_back({name, area, table.flag("open", false)});
    // A door may be drawn over wall tiles, and must still open.
    area.for_each_cell([&](map::Cell cell) { definition.walls.set_blocked(cell, false); });
}

void read_waypoints(Table& table, MapView view, game::Definition& definition, Report& report) {
    std::vector<sim::Patrol>& patrols = definition.config.patrols;
    require_room(patrols, table, "patrols");
    const std::string name = table.text("patrol");
    auto patrol = std::find_if(patrols.begin(), patrols.end(),
                               [&](const sim::Patrol& known) { return known.name == name; });
    if (patrol == patrols.end()) patrol = patrols.insert(patrol, {name});
    if (!patrol->points.empty() && !definition.config.atlas.on_same_map(patrol->points[0], view.map.origin()))
        report.error(
            table.at(),
            "earlier waypoints of this patrol are on another map; give these a 'patrol' of their own");
    if (const Node* points = table.require("points", Node::Type::kList)) {
        for (const Node& point : points->children)
            patrol->points.push_back(read_point(point, view, report).value_or(Vec2{}));
    }
    patrol->waits.resize(patrol->points.size(), table.seconds("wait", 0, definition.config.tick_rate));
    if (const Node* key = table.find("order")) {
        constexpr std::array<std::string_view, 4> kOrders{"random", "loop", "once", "back_and_forth"};
        const auto order = static_cast<sim::Patrol::Order>(table.option("order", kOrders));
        if (patrol->order != sim::Patrol::Order::kRandom && patrol->order != order)
            report.error(
                key->at,
                "earlier waypoints gave this patrol another order; give these a 'patrol' of their own");
        patrol->order = order;
    }
}

std::vector<Fixture> listed_fixtures(Table& world) {
    // In the order of Fixture::Type.
    constexpr std::array<std::string_view, 8> kKeys{"starts", "spawns", "waypoints", "zones",
                                                    "gates",  "doors",  "places",    "portals"};
    std::vector<Fixture> fixtures;
    for (size_t type = 0; type < kKeys.size(); ++type) {
        for (const Node& node : world.list(kKeys[type]))
            fixtures.push_back({static_cast<Fixture::Type>(type), node});
    }
    return fixtures;
}

// Calls read(Table&, const map::Atlas::Map&), with the map that it names or else lies on.
template <class Read>
void read_fixture(const Fixture& fixture, const map::Atlas& atlas, Report& report, Read read) {
    Table table(&fixture.node, std::ranges::find(kObjectClasses, fixture.type, &ObjectClass::type)->section,
                report);
    std::optional<size_t> index = fixture.map;
    if (const Node* name = table.find("map")) {
        if (atlas.maps()[0].name.empty())
            return report.error(name->key_at,
                                "this world's one map has no name; write [maps.NAME] in place of [map]");
        index = as_name(*name, "map", names_of(atlas.maps()), report);
    }
    if (!index) return;
    read(table, atlas.maps()[*index]);
    table.finish();
}

// Gives the definition its atlas and its walls.
void lay_out(std::vector<WorldMap>& maps, const Position& at, game::Definition& definition) {
    std::vector<map::Atlas::Map> sizes;
    for (const WorldMap& map : maps) {
        sizes.push_back({map.name, map.file.grid.bounds()});
        definition.layouts.push_back(map.file.layout);
    }
    const map::Atlas& atlas = definition.config.atlas = map::Atlas(std::move(sizes));
    if (atlas.height() > limits::kMapSide)
        throw Error(at,
                    fmt::format("side by side, the maps do not fit in {0} x {0} cells", limits::kMapSide));
    if (!atlas.has_many()) {
        definition.walls = std::move(maps[0].file.grid);
        return;
    }
    definition.walls = map::Grid(atlas.width(), atlas.height());
    definition.walls.block_all();
    for (size_t index = 0; index < maps.size(); ++index) {
        const map::Rect& area = atlas.maps()[index].area;
        for (int32_t y = 0; y < area.height; ++y) {
            for (int32_t x = 0; x < area.width; ++x) {
                if (!maps[index].file.grid.blocked({x, y}))
                    definition.walls.set_blocked({area.x + x, area.y + y}, false);
            }
        }
    }
}

void narrow_starts(const std::vector<WorldMap>& maps, game::Definition& definition) {
    const map::Atlas& atlas = definition.config.atlas;
    std::shared_ptr<map::Grid> excluded;
    for (game::SpawnArea& start : definition.starts) {
        const map::Rect& area = start.area.bounds;
        const map::MapIndex index = atlas.index_at(map::centre_of({area.x, area.y}));
        if (start.point || !start.area.parts.empty() || area != atlas.maps()[index].area) continue;
        if (!excluded) excluded = std::make_shared<map::Grid>(definition.terrain->grid());
        if (narrow_default_starts(*definition.terrain, area, maps[index].file.painted, *excluded))
            start.excluded = excluded;
    }
}

}  // namespace

Placements read_terrain(Table& world, const LoadOptions& options, Files& files, game::Definition& definition,
                        Report& report) {
    using enum Fixture::Type;
    const std::vector<Fixture> listed = listed_fixtures(world);
    world.find("max_entities");
    ObjectImports imports(world, report);
    Placements placements{read_maps(world, options, files, report)};
    if (placements.maps.empty()) return {};
    for (size_t index = 0; index < placements.maps.size(); ++index) {
        imports.apply_to(placements.maps[index].file);
        for (Fixture& fixture : fixtures_of(placements.maps[index].file, report))
            placements.fixtures.emplace_back(std::move(fixture)).map = static_cast<map::MapIndex>(index);
    }
    if (!options.replaces_fixtures) imports.finish();
    placements.fixtures.insert(placements.fixtures.end(), listed.begin(), listed.end());
    lay_out(placements.maps, world.at(), definition);

    for (const auto& reader : {std::pair{kDoor, &read_door},
                               {kZone, &read_zone},
                               {kGate, &read_gate},
                               {kWaypoints, &read_waypoints},
                               {kPlace, &read_place},
                               {kPortal, &read_portal}}) {
        for (const Fixture& fixture : placements.fixtures) {
            if (fixture.type != reader.first) continue;
            read_fixture(fixture, definition.config.atlas, report,
                         [&](Table& table, const map::Atlas::Map& map) {
                             reader.second(table, {definition.walls, map, fixture.parts}, definition, report);
                         });
        }
    }

    definition.terrain = game::make_terrain(definition, options.earlier.get());
    if (definition.terrain->grid().open_count() == 0)
        report.error(world.at(), "closed doors cover every open cell");
    return placements;
}

void read_placements(Table& world, const Placements& placements, Kinds& kinds, game::Definition& definition,
                     Expressions& expressions) {
    if (placements.maps.empty()) return;
    const map::Atlas& atlas = definition.config.atlas;
    SpawnReader reader(definition, kinds, expressions);
    for (size_t index = 0; index < placements.maps.size(); ++index)
        reader.read_markers(placements.maps[index].legend, placements.maps[index].file.markers,
                            atlas.maps()[index]);
    for (const Fixture& fixture : placements.fixtures) {
        if (fixture.type != Fixture::Type::kStart && fixture.type != Fixture::Type::kSpawn) continue;
        read_fixture(fixture, atlas, expressions.report(), [&](Table& table, const map::Atlas::Map& map) {
            const MapView view{definition.terrain->grid(), map, fixture.parts};
            fixture.type == Fixture::Type::kStart ? reader.read_start(table, view)
                                                  : reader.read_spawn(table, view, fixture.object_id);
        });
    }

    // Summons and drops can multiply, and must not take the server with them.
    constexpr int32_t kSpareEntities = 10'000;
    const auto spawned = static_cast<int32_t>(reader.total());
    const int32_t most = limits::kEntities - definition.max_players;
    definition.config.max_entities =
        world.whole("max_entities", std::min(spawned + kSpareEntities, most), spawned, most);

    if (definition.starts.empty()) definition.starts.push_back({.area = {atlas.maps()[0].area}});
    narrow_starts(placements.maps, definition);
}

}  // namespace lair::content
