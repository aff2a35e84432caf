#include "content/kinds.h"

#include <fmt/core.h>

#include <algorithm>

#include "content/behaviours/behaviours.h"
#include "content/items.h"
#include "core/limits.h"

namespace lair::content {

Kinds::Kinds(Table& world, game::Definition& definition, Report& report)
    : definition_(definition),
      config_(definition.config),
      report_(report),
      behaviours_(world.named("behaviours")),
      starting_stats_(read_stats(world.named("stats"), config_, report)) {
    // Every name comes first, so that definitions may refer to one another in any order.
    const std::span<const Node> classes = world.named("classes");
    // A world that only shows monsters still needs somebody to look at them.
    declare(classes.empty() ? std::span<const Node>(&visitor_, 1) : classes, sim::Role::kPlayer);
    declare(world.named("monsters"), sim::Role::kMonster);
    declare(world.named("projectiles"), sim::Role::kProjectile);
    declare(world.named("pickups"), sim::Role::kPickup);

    for (const Node& node : world.named("weapons"))
        config_.weapons.push_back(read_weapon(node, config_, report));
    for (const Node& node : behaviours_) read_behaviour_outline(node, config_.tick_rate, report);
    for (size_t id = 0; id < nodes_.size(); ++id) read(*nodes_[id], static_cast<sim::KindId>(id));
}

sim::KindId Kinds::vary(sim::KindId base, const Node& changes) {
    const auto [entry, is_new] = varied_.try_emplace({base, to_json(changes)});
    if (!is_new) return entry->second;
    Node node = *nodes_[base];
    for (const Node& change : changes.children) {
        std::erase_if(node.children, [&](const Node& old) { return old.key == change.key; });
        node.children.push_back(change);
    }
    entry->second = add(node, config_.kinds[base].role);
    config_.kinds.back().base = base;
    read(node, entry->second);
    return entry->second;
}

void Kinds::declare(std::span<const Node> nodes, sim::Role role) {
    for (const Node& node : nodes) {
        if (std::any_of(nodes_.begin(), nodes_.end(),
                        [&](const Node* other) { return other->key == node.key; })) {
            report_.error(node.key_at, fmt::format("'{}' already names another kind of entity", node.key));
        }
        nodes_.push_back(&node);
        add(node, role);
    }
}

sim::KindId Kinds::add(const Node& node, sim::Role role) {
    if (config_.kinds.size() == limits::kNames) {
        throw Error(node.key_at, fmt::format("a world has at most {} kinds, counting those that spawns vary",
                                             limits::kNames));
    }
    const auto id = static_cast<sim::KindId>(config_.kinds.size());
    const sim::Team team = role == sim::Role::kPlayer    ? sim::Team::kPlayers
                           : role == sim::Role::kMonster ? sim::Team::kMonsters
                                                         : sim::Team::kNone;
    config_.kinds.push_back(
        {.name = node.key, .role = role, .team = team, .base = id, .stats = starting_stats_});
    definition_.programs.emplace_back();
    return id;
}

void Kinds::read(const Node& node, sim::KindId id) {
    sim::Kind& kind = config_.kinds[id];
    switch (kind.role) {
        case sim::Role::kPlayer: read_class(node, kind); break;
        case sim::Role::kMonster: definition_.programs[id] = read_monster(node, kind); break;
        case sim::Role::kProjectile: read_projectile(node, kind, config_, report_); break;
        default: read_pickup(node, kind, config_, report_);
    }
}

void Kinds::read_creature(Table& table, sim::Kind& kind) {
    read_common(table, 0.375, kind, config_, report_);
    kind.max_health = table.whole("health", 100, 1, limits::kAmount);
    kind.drops = read_drops(table, config_, report_);
}

void Kinds::read_class(const Node& node, sim::Kind& kind) {
    Table table(&node, "class", report_);
    read_creature(table, kind);
    kind.speed = to_fixed(table.number("speed", 4, 0, limits::kSpeed)) / config_.tick_rate;
    kind.respawns = table.flag("respawns", true);
    kind.dead_for = std::max(1, table.seconds("respawn_time", 3, config_.tick_rate));
    kind.weapons = read_loadout(table.named("abilities"), config_, report_);
    table.finish();
}

ai::Program Kinds::read_monster(const Node& node, sim::Kind& kind) {
    Table table(&node, "monster", report_);
    const Node* name = table.require("behaviour");
    const auto behaviour = name ? as_name(*name, "behaviour", names_of(behaviours_), report_) : std::nullopt;
    if (!behaviour) return {};  // without its parameters, every other key would look unknown
    ai::Program program = read_behaviour(behaviours_[*behaviour], table, kind, config_, report_);
    read_creature(table, kind);
    const double turn_speed = table.number("turn_speed", 5, 0.01, limits::kAmount);
    kind.turn_rate = to_fixed(std::min(1.0, turn_speed / config_.tick_rate));
    // At least two ticks, so that its behaviour sees the death and clients see the answer.
    kind.dead_for = std::max(2, table.seconds("corpse_time", 1, config_.tick_rate));
    table.finish();
    return program;
}

}  // namespace lair::content
