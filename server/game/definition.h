// A world as loaded from its files. It is immutable, and rooms of one world share it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ai/program.h"
#include "ai/routes.h"
#include "map/grid.h"
#include "nav/terrain.h"
#include "sim/rules.h"

namespace lair::game {

// Where something appears: at a point, or else anywhere open in an area. It has an open cell.
struct Place {
    std::optional<Vec2> point;
    map::Rect area;
};

// Keeps `count` entities of a kind in the world.
struct Spawner {
    sim::KindId kind = 0;
    Place place;
    int32_t count = 1;
    std::optional<Ticks> respawn_after;  // from the removal; none for never
    std::optional<Angle> facing;
    uint32_t object_id = 0;
};

// What clients are sent, and how precisely.
struct ViewSettings {
    Fixed radius;
    bool fog = false;
    Fixed position_tolerance;
    int32_t facing_tolerance = 0;  // 1/256 turn
};

// How the grid lies in the file that it came from.
struct MapLayout {
    int32_t tile_width = 0;
    int32_t tile_height = 0;
    map::Cell origin;
};

struct Definition {
    std::string name;
    std::string description;
    int32_t max_players = 0;
    sim::Rules rules;
    std::vector<ai::Program> programs;  // by kind
    std::shared_ptr<const nav::Terrain> terrain;
    MapLayout layout;
    std::vector<Place> starts;  // at least one
    std::vector<Spawner> spawners;
    ViewSettings view;
    ai::PathBudget path_budget;
    Fixed sleep_distance;
};

}  // namespace lair::game
