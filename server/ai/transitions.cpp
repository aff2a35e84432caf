#include "ai/transitions.h"

#include <algorithm>

#include "ai/vocabulary.h"

namespace lair::ai {
namespace {

// Conditions have no side effects, so running one again gives its reasons, and the many rules that do not
// fire pay nothing for the trace.
Transition begin_transition(const FactReader& read, uint16_t rule) {
    const Monster& monster = read.monster;
    const Program& program = monster.program;
    Transition transition{monster.world.tick, monster.body.serial, monster.body.kind, rule,
                          monster.brain.state};
    holds(program.conditions, program.rules[rule].first_test, read, [&](expr::Outcome outcome, bool is_true) {
        if (!is_true) return;
        auto& reasons = transition.reasons;
        if (transition.reason_count == reasons.size()) {
            std::rotate(reasons.begin(), reasons.begin() + 1, reasons.end());
            --transition.reason_count;
        }
        reasons[transition.reason_count++] = outcome;
    });
    return transition;
}

}  // namespace

std::optional<Transition> find_transition(const Monster& monster, std::span<const uint16_t> rules) {
    const Program& program = monster.program;
    const FactReader read{monster};
    for (const uint16_t rule : rules) {
        if (holds(program.conditions, program.rules[rule].first_test, read, [](auto...) {}))
            return begin_transition(read, rule);
    }
    return std::nullopt;
}

void fire(const Batch& batch, Plan& plan, Transition transition) {
    const std::vector<State>& states = batch.program.states;
    const TransitionRule& rule = batch.program.rules[transition.rule];
    batch.run(rule.calls, {&plan, 1});
    batch.amend(plan, [&](Monster& monster) { transition.to = choose_state(monster, rule.to); });
    // A parent that it was in already is entered again only if the rule leads to it, or to one above it.
    const std::vector<StateIndex>& left = states[transition.from].lineage;
    bool enters = false;
    for (const StateIndex outer : states[transition.to].lineage) {
        enters = enters || outer == rule.to || std::ranges::find(left, outer) == left.end();
        if (enters) batch.run(states[outer].on_entry, {&plan, 1});
    }
    batch.amend(plan, [&](Monster& monster) { set_state(monster, transition.to); });
    batch.ai.changed.push_back(plan.slot);
    batch.ai.trace.add(transition);
}

StateIndex choose_state(Monster& monster, StateIndex state) {
    const std::vector<State>& states = monster.program.states;
    while (!states[state].choices.empty()) state = monster.random().by_weight(states[state].choices).state;
    return state;
}

void set_state(Monster& monster, StateIndex to) {
    const State& state = monster.program.states[to];
    AiSystem& ai = monster.ai;
    monster.brain.state = to;
    monster.brain.entered = monster.world.tick;
    monster.brain.trying_for = 0;
    if (state.ignores_players) {
        monster.brain.target = {};
        ai.threats.erase(monster.slot);
    }
    ai.routes.erase(monster.slot);
    ai.sleepless.set(monster.slot, !state.may_sleep || ai.sleep_distance == Fixed{});
}

}  // namespace lair::ai
