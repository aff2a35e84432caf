#include "ai/transitions.h"

#include <algorithm>

#include "ai/condition.h"

namespace lair::ai {
namespace {

// Conditions have no side effects, so running one again gives its reasons, and the many rules that do not
// fire pay nothing for the trace.
Transition begin_transition(const Monster& monster, uint16_t rule) {
    const Program& program = monster.program;
    Transition transition{monster.world.tick, monster.body.serial, monster.body.kind, rule,
                          monster.brain.state};
    LastFact last;
    holds(program.conditions, program.rules[rule].first_test, monster, monster.world.rules->tick_rate, last,
          [&](int32_t test, Value left, Value right) {
              auto& reasons = transition.reasons;
              if (transition.reason_count == reasons.size()) {
                  std::rotate(reasons.begin(), reasons.begin() + 1, reasons.end());
                  --transition.reason_count;
              }
              reasons[transition.reason_count++] = {test, left, right};
          });
    return transition;
}

}  // namespace

std::optional<Transition> find_transition(const Monster& monster, std::span<const uint16_t> rules) {
    const Program& program = monster.program;
    const int32_t tick_rate = monster.world.rules->tick_rate;
    LastFact last;
    for (const uint16_t rule : rules) {
        if (holds(program.conditions, program.rules[rule].first_test, monster, tick_rate, last,
                  [](auto...) {}))
            return begin_transition(monster, rule);
    }
    return std::nullopt;
}

void fire(const Troop& troop, Plan& plan, Transition transition) {
    const Rule& rule = troop.program.rules[transition.rule];
    run(troop, {&plan, 1}, rule.calls);
    enter(troop, plan, rule.to, troop.program.states[transition.from].lineage);
    transition.to = troop.brains[plan.slot].state;
    troop.minds.trace.add(transition);
}

void enter(const Troop& troop, Plan& plan, StateIndex to, std::span<const StateIndex> current) {
    const std::vector<State>& states = troop.program.states;
    for (const StateIndex outer : states[to].lineage) {
        if (outer == to || std::find(current.begin(), current.end(), outer) == current.end())
            run(troop, {&plan, 1}, states[outer].on_entry);
    }
    while (!states[to].choices.empty()) {
        troop.amend(plan,
                    [&](Monster& monster) { to = monster.random().by_weight(states[to].choices).state; });
        run(troop, {&plan, 1}, states[to].on_entry);
    }
    const State& state = states[to];
    Monster monster = troop.member(plan.slot);
    Minds& minds = troop.minds;
    monster.brain.state = to;
    monster.brain.entered = troop.world.tick;
    minds.calm[plan.slot] = 0;
    if (state.ignores_players) monster.brain.target = {};
    if (state.ignores_players && troop.program.senses.uses_threat) minds.threats[plan.slot] = {};
    release(minds.routes, monster.brain.route);
    minds.sleepless.set(plan.slot, !state.may_sleep || minds.sleep_distance == Fixed{});
    monster.command(
        {.type = sim::Command::Type::kShowState, .value = state.shown_as, .amount = state.invulnerable});
}

}  // namespace lair::ai
