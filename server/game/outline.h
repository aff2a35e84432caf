// What the numbers in a State stand for, and how they turn into those of another definition. Reloads and
// checkpoints both go by it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/definition.h"

namespace lair::game {

// A definition's names, and the few values that a change is measured from.
struct Outline {
    struct Kind {
        std::string name;  // shared with the kinds that spawns vary from it
        sim::Role role = sim::Role::kNone;
        Fixed wall_radius;
        sim::Loadout weapons = sim::kUnarmed;
        std::vector<std::string> states;  // a monster's, by ai::StateIndex
    };

    struct Weapon {
        std::string name;
        Ticks windup = 0;
    };

    struct Spawner {
        sim::KindId kind = 0;
        std::optional<Vec2> point;
        map::Rect area;
        int32_t count = 0;
        bool respawns = false;
    };

    uint64_t ground = 0;  // as ground_of
    std::vector<Kind> kinds;
    std::vector<Weapon> weapons;
    std::vector<Spawner> spawners;
    std::vector<std::string> stats;
    std::vector<std::string> states;
    std::vector<std::string> events;
    std::vector<std::string> buttons;
    std::vector<std::string> patrols;
    std::vector<std::string> groups;
    Ticks round_time = 0;
};

Outline outline_of(const Definition& definition);

// A hash of what no running game can outlive: the walls, the doors, the way of moving and the tick rate.
uint64_t ground_of(const Definition& definition);

// By old index, the new one; none for what is gone.
using Indexes = std::vector<std::optional<uint32_t>>;

struct Renumbering {
    Indexes kinds;
    Indexes weapons;
    Indexes spawners;  // by the name of their kind, and their place
    Indexes stats;
    Indexes states;
    Indexes events;
    Indexes buttons;
    Indexes patrols;
    Indexes groups;
};

// Things that share a name are paired in order.
Renumbering renumber(const Outline& from, const Outline& to);

}  // namespace lair::game
