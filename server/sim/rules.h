// The immutable definitions that the simulation runs on. Lengths are in cells, speeds in cells a tick.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/angle.h"
#include "core/fixed.h"
#include "core/limits.h"
#include "core/tick.h"

namespace lair::sim {

// Indexes into the tables of Rules.
using KindId = uint16_t;
using WeaponId = uint16_t;
using StateId = uint16_t;
using EventType = uint16_t;
using StatId = uint16_t;

inline constexpr WeaponId kNoWeapon = 0xffff;

// A weapon for each button. A monster's buttons are the weapons that its behaviour names.
using Loadout = std::array<WeaponId, limits::kAbilities>;
inline constexpr Loadout kUnarmed = [] {
    Loadout loadout{};
    loadout.fill(kNoWeapon);
    return loadout;
}();

// Every world's tables open with these; its own names follow.
enum BuiltInState : StateId { kActive, kDead };
inline constexpr std::array<std::string_view, 2> kBuiltInStates{"active", "dead"};

enum BuiltInEvent : EventType { kHit, kDeath, kRespawn };
inline constexpr std::array<std::string_view, 3> kBuiltInEvents{"hit", "death", "respawn"};

enum class Role : uint8_t { kNone, kPlayer, kMonster };

struct Weapon {
    enum class Form : uint8_t { kMelee };

    std::string name;
    Form form = Form::kMelee;
    int32_t damage = 0;
    Fixed range;
    int32_t half_arc = 0;  // Angle steps to each side of the facing
    Ticks windup = 0;      // from the start to the effect
    Ticks duration = 1;    // from the start until another action may start
    Ticks cooldown = 1;    // from the start until this weapon is ready again
    bool roots = false;    // the user cannot move meanwhile
    std::string client;    // JSON, for clients
};

struct Kind {
    std::string name;
    Role role = Role::kNone;
    int32_t max_health = 0;
    Fixed radius;
    Fixed wall_radius;
    Fixed speed;                     // a player's; monsters' actions carry their own
    Fixed turn_rate = Fixed::of(1);  // the share of what is left of a turn that one tick covers
    Ticks dead_for = 1;              // until a player respawns, or a monster's corpse goes
    Loadout weapons = kUnarmed;
    std::vector<int32_t> stats;  // starting values, as Rules::stats
    std::string client;          // JSON, for clients
};

struct Stat {
    std::string name;
    bool is_public = false;
};

struct Rules {
    int32_t tick_rate = 20;
    bool separation = true;
    bool friendly_fire = false;
    std::vector<Kind> kinds;
    std::vector<Weapon> weapons;
    std::vector<Stat> stats;
    std::vector<std::string> states{kBuiltInStates.begin(), kBuiltInStates.end()};
    std::vector<std::string> events{kBuiltInEvents.begin(), kBuiltInEvents.end()};
    std::vector<std::string> buttons;
};

}  // namespace lair::sim
