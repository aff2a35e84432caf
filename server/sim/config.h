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
#include "expr/vocabulary.h"
#include "map/grid.h"

namespace lair::sim {

// Indexes into the tables of Config. Each is a type of its own, by which a reload finds and renumbers it.
enum KindId : uint16_t {};
enum WeaponId : uint16_t { kNoWeapon = 0xffff };
enum StatId : uint16_t {};
enum ButtonId : uint16_t {};
enum PatrolId : uint16_t {};

// The sorts of name that a fact, an action or an effect can take.
inline constexpr expr::Type kWeapon = "weapon";  // as the monster's button for it
inline constexpr expr::Type kEvent = "event";
inline constexpr expr::Type kKind = "kind";  // a monster's or a pickup's
inline constexpr expr::Type kStat = "stat";

// A weapon for each button. A monster's buttons are the weapons that its behaviour names.
using Loadout = std::array<WeaponId, limits::kAbilities>;
inline constexpr Loadout kUnarmed = [] {
    Loadout loadout{};
    loadout.fill(kNoWeapon);
    return loadout;
}();

// Every world's tables open with these; its own names follow.
enum StateId : uint16_t { kActive, kDead, kDuelTurn, kDuelWait };
inline constexpr std::array<std::string_view, 4> kBuiltInStates{"active", "dead", "duel_turn", "duel_wait"};

// clang-format off
enum EventType : uint16_t {
    kHit, kDeath, kRespawn, kHeal, kShot, kPickup, kDuelStart, kDuelTurnBegins, kDuelFlee, kDuelEnd,
    kCleared, kAllDown, kTimeUp, kRoundStart, kRoundEnd, kDoorOpen, kDoorClose, kJoin,
};
inline constexpr std::array<std::string_view, 18> kBuiltInEvents{
    "hit", "death", "respawn", "heal", "shot", "pickup", "duel_start", "duel_turn", "duel_flee", "duel_end",
    "cleared", "all_down", "time_up", "round_start", "round_end", "door_open", "door_close", "join",
};
// clang-format on

// What moves an entity: a client, a brain, its own speed, or nothing. It says nothing of whose side it is on.
enum class Role : uint8_t { kNone, kPlayer, kMonster, kProjectile, kPickup };

enum class Team : uint8_t { kNone, kPlayers, kMonsters };

struct StatAmount {
    StatId stat{};
    int32_t amount = 0;
};
LAIR_FIELDS(StatAmount, stat, amount)

// Something that is done to an entity or to the room. game/effects.cpp has the table of them.
struct Effect {
    uint32_t type = 0;  // index into that table
    expr::Arguments arguments{};
};

// One outcome of a death. With a count of 0 it is the chance of nothing.
struct Drop {
    KindId kind{};
    int32_t count = 0;
    uint32_t weight = 1;
};

// A delivery, which finds whom it reaches, and the effects that it has on each of them.
struct Weapon {
    enum class Form : uint8_t { kMelee, kShot, kProjectile, kArea, kHeal, kFlee };

    std::string name;
    Form form = Form::kMelee;
    std::vector<Effect> effects;
    Fixed range;
    int32_t half_arc = 0;  // Angle steps to each side of the facing
    Ticks windup = 0;      // from the start to the effect
    Ticks duration = 1;    // from the start until another action may start
    Ticks cooldown = 1;    // from the start until this weapon is ready again
    bool roots = false;    // the user cannot move meanwhile
    bool stops_at_allies = false;
    KindId projectile{};
    Ticks max_rewind = 0;
    Fixed noise;  // how far monsters hear a player use it
    std::vector<StatAmount> cost;
    std::string client;  // JSON, for clients
};

struct Kind {
    std::string name;
    Role role = Role::kNone;
    Team team = Team::kNone;
    KindId base{};  // itself, or the kind that a spawn varied to make it
    int32_t max_health = 0;
    Fixed radius;
    Fixed wall_radius;
    Fixed speed;                     // a player's or projectile's; monsters' actions carry their own
    Fixed turn_rate = Fixed::of(1);  // the share of what is left of a turn that one tick covers
    Ticks dead_for = 1;              // until a player respawns, or a monster's corpse goes
    bool respawns = true;            // a player does, before the next round
    Ticks lifetime = 0;              // a pickup's; 0 for no end
    std::vector<Effect> effects;     // a pickup's, on its taker
    std::vector<Drop> drops;
    Loadout weapons = kUnarmed;
    std::vector<int32_t> stats;  // starting values, as Config::stats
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

struct Config {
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
