#include "content/event_rules.h"

#include <algorithm>
#include <array>

#include "content/items.h"
#include "core/limits.h"
#include "game/effects.h"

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
    sim::Config& config = definition.config;
    Table table(&node, "event_rule", report);
    const auto kind_under = [&](std::string_view key) {
        const Node* name = table.find(key);
        return name ? find_kind(*name, {kPlayer, kMonster, kPickup}, "a class, monster or pickup", config,
                                report)
                    : std::nullopt;
    };
    game::EventRule rule{.source = kind_under("source"), .target = kind_under("target")};
    if (const Node* on = table.require("on")) {
        rule.on =
            static_cast<sim::EventType>(as_name(*on, "event", names_of(config.events), report).value_or(0));
    }
    if (const Node* group = table.find("group")) {
        rule.group =
            static_cast<int32_t>(as_name(*group, "group", names_of(definition.groups), report).value_or(0));
        if (rule.on != sim::kCleared) report.error(group->key_at, "'group' goes with on = \"cleared\"");
    }
    rule.effects = read_gifts(table, config, report);
    const bool gives = !rule.effects.empty();
    rule.to = static_cast<game::EventRule::To>(table.option("to", kRecipients));
    for (const char* verb : {"open", "close"}) {
        std::vector<uint16_t> doors = doors_named(table.list(verb), definition.doors, report);
        if (doors.empty()) continue;
        rule.effects.push_back(game::make_effect(verb, {static_cast<int32_t>(definition.door_sets.size())}));
        definition.door_sets.push_back(std::move(doors));
    }
    if (const std::string outcome = table.text("end_round"); !outcome.empty()) {
        if (!definition.rounds)
            report.error(table.find("end_round")->key_at, "'end_round' needs a [rounds] table");
        rule.effects.push_back(
            game::make_effect("end_round", {static_cast<int32_t>(definition.outcomes.size())}));
        definition.outcomes.push_back(outcome);
    }
    const bool concerns_nobody = rule.on >= sim::kCleared && rule.on <= sim::kDoorClose;
    if (gives && concerns_nobody && rule.to != game::EventRule::To::kPlayers) {
        report.error(node.at, "this event has no source or target to give anything to; add to = \"players\"");
    }
    if (rule.effects.empty()) report.warning(node.at, "this rule does nothing");
    table.finish();
    return rule;
}

}  // namespace

void read_event_rules(Table& world, game::Definition& definition, Report& report) {
    if (const Node* node = world.find("rounds")) {
        Table table(node, "rounds", report);
        const int32_t rate = definition.config.tick_rate;
        definition.rounds = {table.seconds("time", 0, rate), std::max(1, table.seconds("pause", 5, rate))};
        table.finish();
    }
    for (const sim::Kind& kind : definition.config.kinds) {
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
