#include "content/kinds.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/behaviours.h"
#include "core/limits.h"
#include "map/collision.h"

namespace lair::content {
namespace {

std::string client_table(Table& table) {
    const Node* client = table.find("client", Node::Type::kTable);
    return client == nullptr ? "{}" : to_json(*client);
}

sim::Weapon read_weapon(const Node& node, int32_t tick_rate, Report& report) {
    constexpr std::array<std::string_view, 1> kForms{"melee"};
    Table table(&node, "weapon", report);
    sim::Weapon weapon{.name = node.key};
    weapon.form = static_cast<sim::Weapon::Form>(table.option("form", kForms));
    weapon.damage = table.whole("damage", 10, 0, limits::kAmount);
    weapon.range = table.distance("range", 1.5);
    weapon.half_arc = static_cast<int32_t>(table.number("arc", 120, 1, 360) * Angle::kHalf / 360);
    weapon.windup = table.seconds("windup", 0, tick_rate);
    weapon.duration = std::max(weapon.windup + 1, table.seconds("duration", 0.25, tick_rate));
    weapon.cooldown = std::max(weapon.duration, table.seconds("cooldown", 1, tick_rate));
    weapon.roots = table.flag("roots", false);
    weapon.client = client_table(table);
    table.finish();
    return weapon;
}

void read_body(Table& table, sim::Kind& kind) {
    constexpr double kWidest = 8;
    kind.max_health = table.whole("health", 100, 1, limits::kAmount);
    kind.radius = to_fixed(table.number("radius", 0.375, 0.0625, kWidest));
    kind.wall_radius = std::clamp(kind.radius, map::kMinWallRadius, map::kMaxWallRadius);
    kind.client = client_table(table);
}

void read_abilities(Table& table, sim::Kind& kind, sim::Rules& rules, Report& report) {
    for (const Node& ability : table.named("abilities")) {
        const size_t button = intern(rules.buttons, ability.key);
        if (button >= limits::kAbilities) {
            throw Error(ability.key_at, fmt::format("a world has at most {} buttons", limits::kAbilities));
        }
        if (const auto weapon = as_name(ability, "weapon", names_of(rules.weapons), report)) {
            kind.weapons.at(button) = static_cast<sim::WeaponId>(*weapon);
        }
    }
}

void read_class(const Node& node, sim::Kind& kind, sim::Rules& rules, Report& report) {
    Table table(&node, "class", report);
    read_body(table, kind);
    kind.speed = to_fixed(table.number("speed", 4, 0, limits::kSpeed)) / rules.tick_rate;
    kind.dead_for = std::max(1, table.seconds("respawn_time", 3, rules.tick_rate));
    read_abilities(table, kind, rules, report);
    table.finish();
}

ai::Program read_monster(const Node& node, std::span<const Node> behaviours, sim::Kind& kind,
                         sim::Rules& rules, Report& report) {
    Table table(&node, "monster", report);
    const Node* name = table.require("behaviour");
    const auto behaviour = name ? as_name(*name, "behaviour", names_of(behaviours), report) : std::nullopt;
    if (!behaviour) return {};  // without its parameters, every other key would look unknown
    ai::Program program = read_behaviour(behaviours[*behaviour], table, kind, rules, report);
    read_body(table, kind);
    const double turn_speed = table.number("turn_speed", 5, 0.01, limits::kAmount);
    kind.turn_rate = to_fixed(std::min(1.0, turn_speed / rules.tick_rate));
    // At least two ticks, so that its behaviour sees the death and clients see the answer.
    kind.dead_for = std::max(2, table.seconds("corpse_time", 1, rules.tick_rate));
    table.finish();
    return program;
}

// Every name comes first, so that definitions may refer to one another in any order.
void declare(std::span<const Node> nodes, sim::Role role, sim::Rules& rules, Report& report) {
    for (const Node& node : nodes) {
        if (rules.kinds.size() == limits::kNames) {
            throw Error(node.key_at, fmt::format("a world has at most {} kinds", limits::kNames));
        }
        if (std::any_of(rules.kinds.begin(), rules.kinds.end(),
                        [&](const auto& kind) { return kind.name == node.key; })) {
            report.error(node.key_at, fmt::format("'{}' already names another kind of entity", node.key));
        }
        rules.kinds.push_back({.name = node.key, .role = role});
    }
}

}  // namespace

void read_kinds(Table& world, game::Definition& definition, Report& report) {
    sim::Rules& rules = definition.rules;
    const std::span<const Node> classes = world.named("classes");
    const std::span<const Node> monsters = world.named("monsters");
    const std::span<const Node> behaviours = world.named("behaviours");
    // A world that only shows monsters still needs somebody to look at them.
    const Node visitor{.key = "player"};
    const std::span<const Node> players = classes.empty() ? std::span(&visitor, 1) : classes;
    declare(players, sim::Role::kPlayer, rules, report);
    declare(monsters, sim::Role::kMonster, rules, report);
    definition.programs.resize(rules.kinds.size());

    for (const Node& node : world.named("weapons"))
        rules.weapons.push_back(read_weapon(node, rules.tick_rate, report));
    for (const Node& node : behaviours) read_behaviour_outline(node, rules.tick_rate, report);
    size_t kind = 0;
    for (const Node& node : players) read_class(node, rules.kinds[kind++], rules, report);
    for (const Node& node : monsters) {
        definition.programs[kind] = read_monster(node, behaviours, rules.kinds[kind], rules, report);
        ++kind;
    }
}

}  // namespace lair::content
