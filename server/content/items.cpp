#include "content/items.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "content/behaviours/behaviours.h"
#include "core/limits.h"
#include "game/effects.h"
#include "map/collision.h"

namespace lair::content {
namespace {

std::string client_table(Table& table) {
    const Node* client = table.find("client", Node::Type::kTable);
    return client == nullptr ? "{}" : to_json(*client);
}

std::vector<sim::StatAmount> read_amounts(std::span<const Node> entries, int32_t least,
                                          const sim::Config& config, Report& report) {
    std::vector<sim::StatAmount> amounts;
    for (const Node& entry : entries) {
        const Node name{.type = Node::Type::kText, .at = entry.key_at, .text = entry.key};
        const std::optional<size_t> stat = as_name(name, "stat", names_of(config.stats), report);
        const std::optional<int32_t> amount = as_whole(entry, least, limits::kAmount, report);
        if (stat && amount) amounts.push_back({static_cast<sim::StatId>(*stat), *amount});
    }
    return amounts;
}

}  // namespace

std::optional<sim::KindId> find_kind(const Node& name, std::initializer_list<sim::Role> roles,
                                     std::string_view what, const sim::Config& config, Report& report) {
    std::vector<std::string_view> names;
    for (const sim::Kind& kind : config.kinds) {
        if (kind.base == names.size()) names.emplace_back(kind.name);  // varied kinds come last
    }
    const std::optional<size_t> kind = as_name(name, "kind", names, report);
    if (!kind) return std::nullopt;
    if (std::find(roles.begin(), roles.end(), config.kinds[*kind].role) != roles.end())
        return static_cast<sim::KindId>(*kind);
    report.error(name.at, fmt::format("'{}' is not {}", name.text, what));
    return std::nullopt;
}

void read_common(Table& table, double radius, sim::Kind& kind, const sim::Config& config, Report& report) {
    constexpr double kWidest = 8;
    kind.radius = to_fixed(table.number("radius", radius, 0.0625, kWidest));
    kind.wall_radius = std::clamp(kind.radius, map::kMinWallRadius, map::kMaxWallRadius);
    for (const sim::StatAmount start : read_amounts(table.named("stats"), -limits::kAmount, config, report)) {
        kind.stats[start.stat] = start.amount;
    }
    kind.client = client_table(table);
}

std::vector<int32_t> read_stats(std::span<const Node> nodes, sim::Config& config, Report& report) {
    std::vector<int32_t> starts;
    for (const Node& node : nodes) {
        if (starts.size() == limits::kStats)
            throw Error(node.key_at, fmt::format("a world has at most {} stats", limits::kStats));
        Table table(&node, "stat", report);
        config.stats.push_back({node.key, table.flag("public", false), table.flag("outlasts_rounds", false)});
        starts.push_back(table.whole("start", 0, -limits::kAmount, limits::kAmount));
        table.finish();
    }
    return starts;
}

sim::Weapon read_weapon(const Node& node, const sim::Config& config, Report& report) {
    using Form = sim::Weapon::Form;
    constexpr std::array<std::string_view, 6> kForms{"melee", "shot", "projectile", "area", "heal", "flee"};
    constexpr double kLongestRewind = 1;
    Table table(&node, "weapon", report);
    sim::Weapon weapon{.name = node.key, .form = static_cast<Form>(table.option("form", kForms))};
    const bool is_ranged = weapon.form == Form::kShot || weapon.form == Form::kProjectile;
    const bool heals = weapon.form == Form::kHeal;
    const int32_t amount = table.whole(heals ? "amount" : "damage", 10, 0, limits::kAmount);
    if (amount > 0) weapon.effects.push_back(game::make_effect(heals ? "heal" : "damage", {amount}));
    weapon.range = table.distance("range", is_ranged ? 12 : 1.5);
    const bool is_aimed = is_ranged || weapon.form == Form::kMelee;
    const double arc = is_aimed ? table.number("arc", is_ranged ? 10 : 120, 1, 360) : 360;
    weapon.half_arc = static_cast<int32_t>(arc * Angle::kHalf / 360);
    weapon.windup = table.seconds("windup", 0, config.tick_rate);
    weapon.duration = std::max(weapon.windup + 1, table.seconds("duration", 0.25, config.tick_rate));
    weapon.cooldown = std::max(weapon.duration, table.seconds("cooldown", 1, config.tick_rate));
    weapon.roots = table.flag("roots", false);
    weapon.noise = table.distance("noise", 0);
    weapon.cost = read_amounts(table.named("cost"), 0, config, report);
    if (is_ranged) weapon.stops_at_allies = table.flag("stops_at_allies", false);
    if (weapon.form == Form::kShot)
        weapon.max_rewind = to_ticks(table.number("max_rewind", 0.3, 0, kLongestRewind), config.tick_rate);
    if (const Node* name = weapon.form == Form::kProjectile ? table.require("projectile") : nullptr) {
        weapon.projectile = find_kind(*name, {sim::Role::kProjectile}, "a projectile", config, report)
                                .value_or(sim::KindId{});
    }
    weapon.client = client_table(table);
    table.finish();
    return weapon;
}

void read_projectile(const Node& node, sim::Kind& kind, const sim::Config& config, Report& report) {
    Table table(&node, "projectile", report);
    read_common(table, 0.125, kind, config, report);
    kind.wall_radius = map::kMinWallRadius;
    kind.speed = to_fixed(table.number("speed", 12, 0.1, limits::kSpeed)) / config.tick_rate;
    table.finish();
}

void read_pickup(const Node& node, sim::Kind& kind, sim::Config& config, Report& report) {
    Table table(&node, "pickup", report);
    read_common(table, 0.375, kind, config, report);
    kind.effects = read_gifts(table, config, report);
    kind.lifetime = table.seconds("lifetime", 0, config.tick_rate);
    table.finish();
}

std::vector<sim::Drop> read_drops(Table& table, const sim::Config& config, Report& report) {
    constexpr int32_t kHeaviest = 1'000'000;
    constexpr int32_t kMostAtOnce = 1000;
    std::vector<sim::Drop> drops;
    for (const Node& node : table.list("drops")) {
        if (drops.size() == limits::kNames)
            throw Error(node.at, fmt::format("a kind has at most {} drops", limits::kNames));
        Table entry(&node, "drop", report);
        const Node* name = entry.find("kind");
        const auto kind = name ? find_kind(*name, {sim::Role::kPickup, sim::Role::kMonster},
                                           "a pickup or a monster", config, report)
                               : std::nullopt;
        const int32_t count = entry.whole("count", 1, 0, kMostAtOnce);
        drops.push_back({kind.value_or(sim::KindId{}), kind ? count : 0,
                         static_cast<uint32_t>(entry.whole("weight", 1, 0, kHeaviest))});
        entry.finish();
    }
    return drops;
}

sim::Loadout read_loadout(std::span<const Node> buttons, sim::Config& config, Report& report) {
    sim::Loadout loadout = sim::kUnarmed;
    for (const Node& entry : buttons) {
        const size_t button = intern(config.buttons, entry.key);
        if (button >= limits::kAbilities)
            throw Error(entry.key_at, fmt::format("a world has at most {} buttons", limits::kAbilities));
        if (const auto weapon = as_name(entry, "weapon", names_of(config.weapons), report)) {
            loadout.at(button) = static_cast<sim::WeaponId>(*weapon);
        }
    }
    return loadout;
}

std::vector<sim::Effect> read_gifts(Table& table, sim::Config& config, Report& report) {
    std::vector<sim::Effect> effects;
    if (const int32_t health = table.whole("heal", 0, 0, limits::kAmount))
        effects.push_back(game::make_effect("heal", {health}));
    for (const auto [stat, amount] : read_amounts(table.named("add"), -limits::kAmount, config, report))
        effects.push_back(game::make_effect("add_stat", {stat, amount}));
    const sim::Loadout granted = read_loadout(table.named("grant"), config, report);
    for (int32_t button = 0; button < std::ssize(granted); ++button) {
        if (granted[button] != sim::kNoWeapon)
            effects.push_back(game::make_effect("grant", {button, granted[button]}));
    }
    return effects;
}

}  // namespace lair::content
