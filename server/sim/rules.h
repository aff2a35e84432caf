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
#include "map/grid.h"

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
enum BuiltInState : StateId { kActive, kDead, kDuelTurn, kDuelWait };
inline constexpr std::array<std::string_view, 4> kBuiltInStates{"active", "dead", "duel_turn", "duel_wait"};

// clang-format off
enum BuiltInEvent : EventType {
    kHit, kDeath, kRespawn, kHeal, kShot, kPickup, kDuelStart, kDuelTurnBegins, kDuelFlee, kDuelEnd,
    kCleared, kAllDown, kTimeUp, kRoundStart, kRoundEnd, kDoorOpen, kDoorClose, kJoin,
};
inline constexpr std::array<std::string_view, 18> kBuiltInEvents{
    "hit", "death", "respawn", "heal", "shot", "pickup", "duel_start", "duel_turn", "duel_flee", "duel_end",
    "cleared", "all_down", "time_up", "round_start", "round_end", "door_open", "door_close", "join",
};
// clang-format on

enum class Role : uint8_t { kNone, kPlayer, kMonster, kProjectile, kPickup };

struct StatAmount {
    StatId stat = 0;
    int32_t amount = 0;
};

// What a pickup or a rule gives.
struct Gift {
    int32_t health = 0;
    std::vector<StatAmount> stats;
    Loadout weapons = kUnarmed;
};

// One outcome of a death. With a count of 0 it is the chance of nothing.
struct Drop {
    KindId kind = 0;
    int32_t count = 0;
    uint32_t weight = 1;
};

struct Weapon {
    enum class Form : uint8_t { kMelee, kShot, kProjectile, kArea, kHeal, kFlee };

    std::string name;
    Form form = Form::kMelee;
    int32_t damage = 0;  // or what it heals
    Fixed range;
    int32_t half_arc = 0;  // Angle steps to each side of the facing
    Ticks windup = 0;      // from the start to the effect
    Ticks duration = 1;    // from the start until another action may start
    Ticks cooldown = 1;    // from the start until this weapon is ready again
    bool roots = false;    // the user cannot move meanwhile
    bool stops_at_allies = false;
    KindId projectile = 0;
    Ticks max_rewind = 0;
    Fixed noise;  // how far monsters hear a player use it
    std::vector<StatAmount> cost;
    std::string client;  // JSON, for clients
};

struct Kind {
    std::string name;
    Role role = Role::kNone;
    KindId base = 0;  // itself, or the kind that a spawn varied to make it
    int32_t max_health = 0;
    Fixed radius;
    Fixed wall_radius;
    Fixed speed;                     // a player's or projectile's; monsters' actions carry their own
    Fixed turn_rate = Fixed::of(1);  // the share of what is left of a turn that one tick covers
    Ticks dead_for = 1;              // until a player respawns, or a monster's corpse goes
    bool respawns = true;            // a player does, before the next round
    Ticks lifetime = 0;              // a pickup's; 0 for no end
    Gift gift;                       // a pickup's
    std::vector<Drop> drops;
    Loadout weapons = kUnarmed;
    std::vector<int32_t> stats;  // starting values, as Rules::stats
    std::string client;          // JSON, for clients
};

struct Stat {
    std::string name;
    bool is_public = false;
    bool outlasts_rounds = false;
};

struct Area {
    std::string name;
    map::Rect area;
};

struct Patrol {
    std::string name;
    std::vector<Vec2> points;
};

struct Rules {
    int32_t tick_rate = 20;
    size_t max_entities = 0;  // not counting players
    bool on_grid = false;
    bool separation = true;
    bool friendly_fire = false;
    std::vector<Kind> kinds;
    std::vector<Weapon> weapons;
    std::vector<Stat> stats;
    std::vector<std::string> states{kBuiltInStates.begin(), kBuiltInStates.end()};
    std::vector<std::string> events{kBuiltInEvents.begin(), kBuiltInEvents.end()};
    std::vector<std::string> buttons;
    std::vector<Area> zones;
    std::vector<Area> gates;
    std::vector<Patrol> patrols{1};  // the first has no name, and may be empty
};

}  // namespace lair::sim
