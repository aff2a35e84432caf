// Reads the things that creatures have and use: stats, weapons, projectiles, pickups and drops.
#pragma once

#include <vector>

#include "content/parsing/table.h"
#include "sim/config.h"

namespace lair::content {

// The kind that `name` names, if it has one of these roles. `what` says so in words, for the error.
std::optional<sim::KindId> find_kind(const Node& name, std::initializer_list<sim::Role> roles,
                                     std::string_view what, const sim::Config& config, Report& report);

// The keys that every kind has: `radius`, `stats` and `client`.
void read_common(Table& table, double radius, sim::Kind& kind, const sim::Config& config, Report& report);

// Gives the starting value of each.
std::vector<int32_t> read_stats(std::span<const Node> nodes, sim::Config& config, Report& report);

sim::Weapon read_weapon(const Node& node, const sim::Config& config, Report& report);
void read_projectile(const Node& node, sim::Kind& kind, const sim::Config& config, Report& report);
void read_pickup(const Node& node, sim::Kind& kind, sim::Config& config, Report& report);
std::vector<sim::Drop> read_drops(Table& table, const sim::Config& config, Report& report);

// A table of button = "weapon". New buttons are added to the rules.
sim::Loadout read_loadout(std::span<const Node> buttons, sim::Config& config, Report& report);

// The effects that the keys `heal`, `add` and `grant` stand for.
std::vector<sim::Effect> read_gifts(Table& table, sim::Config& config, Report& report);

}  // namespace lair::content
