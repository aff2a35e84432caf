#include "content/behaviours/behaviours.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "content/behaviours/parameters.h"
#include "content/behaviours/state_links.h"
#include "core/limits.h"
#include "core/spelling.h"
#include "expr/compiler.h"
#include "game/vocabulary.h"

namespace lair::content {
namespace {

using Resolver = decltype(expr::Scope::resolve);

class BehaviourReader {
public:
    BehaviourReader(const Node& behaviour, Table& monster, const std::string& owner, Report& report)
        : table_(&behaviour, "behaviour", report),
          report_(report),
          parameters_(read_parameters(table_.named("params"), monster, owner, report)),
          state_nodes_(table_.named("states")),
          state_names_(names_of(state_nodes_)),
          drafts_(state_nodes_.size()) {
        program_.behaviour = behaviour.key;
        program_.states.resize(state_nodes_.size());
    }

    ai::Program read(int32_t tick_rate, Resolver resolve) {
        parameters_.scope.tick_rate = tick_rate;
        parameters_.scope.resolve = std::move(resolve);
        table_.text("description");
        const Node* initial = table_.require("initial");
        program_.initial = state_named(initial);
        program_.stagger = seconds(table_.find("stagger"));
        read_senses();
        program_.any_rules = read_rules(table_.list("any"));
        for (size_t index = 0; index < state_nodes_.size(); ++index)
            read_state(static_cast<ai::StateIndex>(index));
        table_.finish();
        // With a misspelt name, every state behind it would be called unreachable too.
        if (link_states(program_, drafts_, report_) && names_are_sound_) {
            report_unreachable_states(program_, drafts_, report_);
        }
        return std::move(program_);
    }

private:
    ai::StateIndex state_named(const Node* name) {
        const std::optional<size_t> index =
            name ? as_name(*name, "state", state_names_, report_) : std::nullopt;
        names_are_sound_ = names_are_sound_ && index;
        return static_cast<ai::StateIndex>(index.value_or(0));
    }

    template <class Compile>
    void compile(const Node& node, Compile run) {
        if (!is_type(node, Node::Type::kText, report_)) return;
        try {
            run();
        } catch (const expr::CompileError& fault) {
            report_compile_error(fault, node, parameters_, report_);
        }
    }

    // A setting is a plain value, or an expression over the parameters in a string.
    Node evaluate(const Node& node) {
        if (node.type != Node::Type::kText) return node;
        Node result = node;
        if (const auto own = parameters_.set_at.find(node.text); own != parameters_.set_at.end()) {
            result.at = own->second;
            result.key = own->first;
        }
        compile(node, [&] {
            const expr::Constant constant = expr::compile_constant(node.text, parameters_.scope);
            result.number = static_cast<double>(constant.value) / expr::kOne;
            result.flag = constant.value != 0;
            result.text = constant.name;
            if (constant.type == expr::Constant::Type::kNumber) result.type = Node::Type::kNumber;
            if (constant.type == expr::Constant::Type::kFlag) result.type = Node::Type::kFlag;
        });
        return result;
    }

    double number(const Node* node, double fallback, double most) {
        return node == nullptr ? fallback : as_number(evaluate(*node), 0, most, report_).value_or(fallback);
    }

    Ticks seconds(const Node* node) {
        return to_ticks(number(node, 0, limits::kSeconds), parameters_.scope.tick_rate);
    }

    std::optional<bool> flag(const Node* node) {
        if (node == nullptr) return std::nullopt;
        const Node value = evaluate(*node);
        return is_type(value, Node::Type::kFlag, report_) ? std::optional(value.flag) : std::nullopt;
    }

    void read_senses() {
        Table table(table_.find("senses"), "senses", report_);
        ai::Senses& senses = program_.senses;
        senses.range = to_fixed(number(table.find("range"), 8, limits::kDistance));
        senses.needs_sight = flag(table.find("needs_sight")).value_or(true);
        senses.always_nearest = flag(table.find("always_nearest")).value_or(false);
        senses.half_cone = static_cast<int32_t>(number(table.find("cone"), 360, 360) * Angle::kHalf / 360);
        senses.all_round = to_fixed(number(table.find("all_round"), 0, limits::kDistance));
        senses.interval = seconds(table.find("interval"));
        senses.own_zone = flag(table.find("own_zone")).value_or(false);
        senses.hears = flag(table.find("hears")).value_or(false);
        senses.answers_calls = flag(table.find("answers_calls")).value_or(false);
        senses.uses_threat = flag(table.find("threat")).value_or(false);
        senses.threat_margin =
            static_cast<int32_t>(std::lround(number(table.find("threat_margin"), 0.1, 100) * 1000));
        table.finish();
    }

    std::vector<ai::Call> read_calls(std::span<const Node> nodes) {
        std::vector<ai::Call> calls;
        for (const Node& node : nodes) {
            compile(node,
                    [&] { calls.push_back(game::link(expr::compile_call(node.text, parameters_.scope))); });
        }
        return calls;
    }

    std::vector<uint16_t> read_rules(std::span<const Node> nodes) {
        std::vector<uint16_t> indexes;
        for (const Node& node : nodes) {
            if (program_.rules.size() == limits::kNames) {
                throw Error(node.at, fmt::format("a behaviour has at most {} rules", limits::kNames));
            }
            Table table(&node, "rule", report_);
            ai::TransitionRule rule;
            if (const Node* when = table.require("when")) {
                rule.when = when->text;
                compile(*when, [&] {
                    rule.first_test =
                        expr::compile_condition(when->text, parameters_.scope, program_.conditions);
                });
            }
            rule.to = state_named(table.require("to"));
            rule.calls = read_calls(table.list("do"));
            rule.event = table.text("event");
            table.finish();
            indexes.push_back(static_cast<uint16_t>(program_.rules.size()));
            program_.rules.push_back(std::move(rule));
        }
        return indexes;
    }

    void adopt(ai::StateIndex child, ai::StateIndex parent, const Position& at) {
        std::optional<ai::StateIndex>& known = drafts_[child].parent;
        if (known && *known != parent) {
            report_.error(at, fmt::format("'{}' is already a child of '{}'", state_names_[child],
                                          state_names_[*known]));
        }
        known = parent;
    }

    void read_choices(Table& table, ai::StateIndex index) {
        constexpr double kHeaviest = 1'000'000;
        const std::span<const Node> choices = table.named("choose");
        // Scaled, so that 0.3 against 0.7 works as well as 3000 against 7000.
        std::vector<double> weights;
        double total = 0;
        for (const Node& choice : choices) total += weights.emplace_back(number(&choice, 1, limits::kAmount));
        if (!choices.empty() && total == 0)
            report_.error(choices[0].key_at, "every weight is 0; one must be above it");
        for (size_t i = 0; i < choices.size(); ++i) {
            const Node name{.type = Node::Type::kText, .at = choices[i].key_at, .text = choices[i].key};
            const ai::StateIndex child = state_named(&name);
            if (state_names_[child] != name.text || total == 0) continue;
            adopt(child, index, name.at);
            program_.states[index].choices.push_back(
                {child, static_cast<uint32_t>(weights[i] * kHeaviest / total)});
        }
    }

    void read_state(ai::StateIndex index) {
        const Node& node = state_nodes_[index];
        Table table(&node, "state", report_);
        ai::State& state = program_.states[index];
        StateDraft& draft = drafts_[index];
        state.name = node.key;
        draft.at = node.key_at;
        if (const Node* parent = table.find("parent")) {
            const ai::StateIndex outer = state_named(parent);
            if (state_names_[outer] == parent->text) adopt(index, outer, parent->at);
        }
        read_choices(table, index);
        state.on_entry = read_calls(table.list("enter"));
        draft.each_tick = read_calls(table.list("do"));
        state.own_rules = read_rules(table.list("on"));
        state.is_final = table.flag("final", false);
        if (state.is_final && !state.own_rules.empty()) {
            report_.warning(table.find("on")->key_at,
                            fmt::format("'{}' is final, so its rules never fire in it", state.name));
        }
        draft.ignores_players = flag(table.find("ignores_players"));
        draft.invulnerable = flag(table.find("invulnerable"));
        draft.may_sleep = flag(table.find("may_sleep"));
        table.finish();
    }

    Table table_;
    Report& report_;
    Parameters parameters_;
    std::span<const Node> state_nodes_;
    std::vector<std::string_view> state_names_;
    std::vector<StateDraft> drafts_;
    ai::Program program_;
    bool names_are_sound_ = true;
};

int32_t index_among(const std::vector<std::string_view>& names, std::string_view what,
                    const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::invalid_argument(unknown_name(what, name, names));
    return static_cast<int32_t>(found - names.begin());
}

int32_t summonable_kind(const sim::Config& config, const std::string& name) {
    const int32_t kind = index_among(names_of(config.kinds), "kind", name);
    const sim::Role role = config.kinds[kind].role;
    if (role == sim::Role::kMonster || role == sim::Role::kPickup) return kind;
    throw std::invalid_argument(fmt::format("'{}' is not a monster or a pickup", name));
}

int32_t own_event(sim::Config& config, const std::string& name) {
    const uint16_t event = intern(config.events, name);
    if (event >= sim::kBuiltInEvents.size()) return event;
    throw std::invalid_argument(
        fmt::format("'{}' is raised by the server alone; give your event another name", name));
}

int32_t button_for(sim::Kind& kind, sim::WeaponId weapon) {
    for (size_t button = 0; button < kind.weapons.size(); ++button) {
        if (kind.weapons[button] == sim::kNoWeapon) kind.weapons[button] = weapon;
        if (kind.weapons[button] == weapon) return static_cast<int32_t>(button);
    }
    throw std::invalid_argument(fmt::format("a monster has at most {} weapons", limits::kAbilities));
}

}  // namespace

uint16_t intern(std::vector<std::string>& names, const std::string& name) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<uint16_t>(found - names.begin());
    if (names.size() == limits::kNames) {
        throw std::invalid_argument(fmt::format("a world has at most {} names of one sort", limits::kNames));
    }
    names.push_back(name);
    return static_cast<uint16_t>(names.size() - 1);
}

ai::Program read_behaviour(const Node& behaviour, Table& monster, sim::Kind& kind, sim::Config& config,
                           Report& report) {
    const auto resolve = [&](expr::Type type, const std::string& name) -> int32_t {
        if (type == sim::kWeapon)
            return button_for(
                kind, static_cast<sim::WeaponId>(index_among(names_of(config.weapons), "weapon", name)));
        if (type == sim::kKind) return summonable_kind(config, name);
        return type == sim::kStat ? index_among(names_of(config.stats), "stat", name)
                                  : own_event(config, name);
    };
    ai::Program program =
        BehaviourReader(behaviour, monster, kind.name, report).read(config.tick_rate, resolve);
    try {
        for (ai::State& state : program.states) {
            if (state.choices.empty()) state.shown_as = sim::StateId{intern(config.states, state.name)};
        }
    } catch (const std::invalid_argument& cause) {
        throw Error(behaviour.key_at, cause.what());
    }
    return program;
}

ai::Program read_behaviour_outline(const Node& behaviour, int32_t tick_rate, Report& report) {
    Table nobody(nullptr, "monster", report);
    return BehaviourReader(behaviour, nobody, behaviour.key, report).read(tick_rate, [](const auto&...) {
        return 0;
    });
}

}  // namespace lair::content
