// A world as loaded from its files. It is immutable, and rooms of one world share it.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <span>
#include "ai/program.h"
#include "ai/routes.h"
#include "game/scripts/machine.h"
#include "map/grid.h"
#include "nav/terrain.h"
#include "sim/config.h"

namespace lair::game {

// Indexes into the tables of Definition.
enum SpawnerId : uint32_t {};
enum GroupId : uint16_t {};

// Classes lead the table of kinds, and every world has one.
inline constexpr sim::KindId kFirstClass{0};

// Where something appears: at a point, or else anywhere open in an area. It has an open cell.
struct SpawnArea {
    std::optional<Vec2> point;
    map::Footprint area;                        // each of its parts has an open cell
    Fixed spread;                               // a random offset from the point, within its sight
    std::shared_ptr<const map::Grid> excluded;  // cells of the area that are not to be used, unless null
    std::optional<sim::TeamId> team;            // a start's
};

// Keeps `count` entities of a kind in the world.
struct Spawner {
    sim::KindId kind{};
    SpawnArea place;
    int32_t count = 1;
    std::optional<Ticks> respawn_after;  // from the removal; none for never
    std::optional<Angle> facing;
    uint32_t object_id = 0;
    std::optional<GroupId> group;
    sim::PatrolId patrol{};
    int32_t when = expr::Test::kHolds;  // in Config::formulas
};

struct Door {
    std::string name;
    map::Footprint area;
    bool starts_open = false;
};

struct Portal {
    map::Footprint area;
    Vec2 to;
};

// What the world file does when an event happens.
struct EventRule {
    enum class To : uint8_t { kTarget, kSource, kPlayers, kTargetTeam, kSourceTeam };

    std::optional<sim::EventType> on;
    Ticks every = 0;  // in place of `on`
    std::optional<sim::KindId> source;
    std::optional<sim::KindId> target;
    std::optional<int32_t> group;
    std::optional<std::string> zone;
    int32_t when = expr::Test::kHolds;  // in Config::formulas
    Fixed chance = Fixed::of(1);

    std::vector<sim::Effect> effects;
    To to = To::kTarget;
    std::string written_at;  // "file:line:column"
};

struct Rounds {
    Ticks time = 0;  // 0 for no limit
    Ticks pause = 0;
};

// Who may watch without a seat. The invited have a join token that says so.
enum class Spectators : uint8_t { kAnyone, kInvited, kNobody };
inline constexpr std::array<std::string_view, 3> kSpectatorsNames{"anyone", "invited", "nobody"};

// What clients are sent, and how precisely.
struct ViewSettings {
    Fixed radius;
    bool fog = false;
    bool hides = false;  // by fog or by a status
    Spectators spectators = Spectators::kAnyone;
    Fixed position_tolerance;
    int32_t facing_tolerance = 0;  // 1/256 turn
};

// How the grid lies in the file that it came from, and how clients are to draw it.
struct MapLayout {
    int32_t tile_width = 0;
    int32_t tile_height = 0;
    map::Cell origin;
    std::string client = "{}";  // JSON
    std::string art;            // its address, if it has any
};

struct Definition {
    std::string name;
    std::string description;
    std::string client = "{}";                 // JSON
    std::map<std::string, std::string> files;  // the address of each that a `client` table names
    int32_t max_players = 0;
    bool is_persistent = false;  // players' characters are kept in a store
    sim::Config config;
    std::vector<ai::Program> programs;            // by kind
    map::Grid walls;                              // without doors
    std::shared_ptr<const nav::Terrain> terrain;  // with the doors as they start
    std::vector<Door> doors;
    std::vector<MapLayout> layouts;            // by map
    std::vector<std::vector<Portal>> portals;  // by map; empty with none
    std::vector<SpawnArea> starts;             // at least one
    std::vector<Spawner> spawners;
    std::vector<SpawnerId> conditional_spawners;  // those with a `when`
    std::vector<std::string> groups;
    std::vector<EventRule> event_rules;
    std::shared_ptr<const Scripts> scripts;  // null in a world that has none
    // By bucket of the spatial index, the zones there that give a status or that a rule waits on. Empty with
    // none.
    std::vector<std::vector<sim::ZoneId>> watched_zones;
    std::optional<Rounds> rounds;
    ViewSettings view;
    ai::PathBudget path_budget;
    Fixed sleep_distance;
    bool empty_maps_sleep = false;

    std::span<const Portal> portals_on(size_t map) const {
        return portals.empty() ? std::span<const Portal>() : portals[map];
    }
    // Events that only rules and scripts have a use for are not raised without one.
    bool answers(sim::EventType type) const {
        return std::ranges::count(event_rules, type, &EventRule::on) != 0 || has_handler_of(type);
    }
    bool has_handler_of(sim::EventType type) const { return scripts && !scripts->by_event[type].empty(); }
};

}  // namespace lair::game
