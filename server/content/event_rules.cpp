#include "content/event_rules.h"

#include <algorithm>
#include <array>

#include "content/items.h"
#include "core/limits.h"

namespace lair::content {
namespace {

// Doors may share a name, and then move together.
std::vector<uint16_t> doors_named(std::span<const Node> names, const std::vector<game::Door>& doors,
                                  Report& report) {
    std::vector<uint16_t> found;
    for (const Node& name : names) {
        if (!as_name(name, "door", names_of(doors), report)) continue;
        for (size_t door = 0; door < doors.size(); ++door) {
            if (doors[door].name == name.text) found.push_back(static_cast<uint16_t>(door));
        }
    }
    return found;
}

game::EventRule read_event_rule(const Node& node, game::Definition& definition, Report& report) {
    using enum sim::Role;
    constexpr std::array<std::string_view, 3> kRecipients{"target", "source", "players"};
    sim::Rules& rules = definition.rules;
    Table table(&node, "event_rule", report);
    const auto kind_under = [&](std::string_view key) {
        const Node* name = table.find(key);
        return name ? find_kind(*name, {kPlayer, kMonster, kPickup}, "a class, monster or pickup", rules,
                                report)
                    : std::nullopt;
    };
    game::EventRule rule{.source = kind_under("source"), .target = kind_under("target")};
    if (const Node* on = table.require("on")) {
        rule.on =
            static_cast<sim::EventType>(as_name(*on, "event", names_of(rules.events), report).value_or(0));
    }
    if (const Node* group = table.find("group")) {
        rule.group =
            static_cast<int32_t>(as_name(*group, "group", names_of(definition.groups), report).value_or(0));
        if (rule.on != sim::kCleared) report.error(group->key_at, "'group' goes with on = \"cleared\"");
    }
    rule.gift = read_gift(table, rules, report);
    rule.to = static_cast<game::EventRule::To>(table.option("to", kRecipients));
    rule.opens = doors_named(table.list("open"), definition.doors, report);
    rule.closes = doors_named(table.list("close"), definition.doors, report);
    rule.ends_round = table.text("end_round");
    if (!rule.ends_round.empty() && !definition.rounds) {
        report.error(table.find("end_round")->key_at, "'end_round' needs a [rounds] table");
    }
    const bool gives = rule.gift.health > 0 || !rule.gift.stats.empty() || rule.gift.weapons != sim::kUnarmed;
    const bool concerns_nobody = rule.on >= sim::kCleared && rule.on <= sim::kDoorClose;
    if (gives && concerns_nobody && rule.to != game::EventRule::To::kPlayers) {
        report.error(node.at, "this event has no source or target to give anything to; add to = \"players\"");
    }
    if (!gives && rule.opens.empty() && rule.closes.empty() && rule.ends_round.empty())
        report.warning(node.at, "this rule does nothing");
    table.finish();
    return rule;
}

}  // namespace

void read_event_rules(Table& world, game::Definition& definition, Report& report) {
    if (const Node* node = world.find("rounds")) {
        Table table(node, "rounds", report);
        const int32_t rate = definition.rules.tick_rate;
        definition.rounds = {table.seconds("time", 0, rate), std::max(1, table.seconds("pause", 5, rate))};
        table.finish();
    }
    for (const sim::Kind& kind : definition.rules.kinds) {
        if (kind.respawns || definition.rounds) continue;
        report.warning(world.at(), "without [rounds], a dead '" + kind.name +
                                       "' stays dead until its player joins again");
    }
    const std::span<const Node> nodes = world.list("rules");
    if (!definition.terrain) return;  // without the map, its doors and groups would look unknown
    for (const Node& node : nodes)
        definition.event_rules.push_back(read_event_rule(node, definition, report));
}

}  // namespace lair::content
