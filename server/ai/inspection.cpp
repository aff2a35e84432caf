#include "ai/inspection.h"

#include <algorithm>

#include "ai/condition.h"
#include "ai/monster.h"

namespace lair::ai {
namespace {

Value value_of(const Operand& operand, const Monster& monster) {
    return operand.fact == nullptr ? operand.value
                                   : operand.fact(monster, static_cast<int32_t>(operand.value));
}

Verdict weigh(const Monster& monster, uint16_t rule) {
    const Conditions& conditions = monster.program.conditions;
    const int32_t tick_rate = monster.world.rules->tick_rate;
    const int32_t first = monster.program.rules[rule].first_test;
    std::vector<int32_t> passed;
    LastFact last;
    Verdict verdict{rule, holds(conditions, first, monster, tick_rate, last,
                                [&](int32_t test, Value, Value) { passed.push_back(test); })};
    for (int32_t next = first; next >= 0;) {
        const Test& test = conditions.tests[next];
        const bool is_true = std::find(passed.begin(), passed.end(), next) != passed.end();
        // A flag is worded by the value that the rule wants.
        const Value left = value_of(test.left.scale == Scale::kFlag ? test.right : test.left, monster);
        verdict.checks.push_back(
            {explain_reason({next, left, value_of(test.right, monster)}, conditions, tick_rate), is_true});
        next = is_true ? test.if_true : test.if_false;
    }
    return verdict;
}

}  // namespace

std::vector<Verdict> weigh_rules(Minds& minds, const sim::World& world, Slot slot) {
    sim::Intents unused;
    const Monster monster{world, minds, unused, slot};
    std::vector<Verdict> verdicts;
    for (const uint16_t rule : monster.program.states[monster.brain.state].rules)
        verdicts.push_back(weigh(monster, rule));
    return verdicts;
}

std::vector<Radius> find_radii(const Program& program) {
    std::vector<Radius> radii;
    for (size_t index = 0; index < program.conditions.tests.size(); ++index) {
        const Test& test = program.conditions.tests[index];
        const TestText& text = program.conditions.texts[index];
        if (test.left.scale != Scale::kSquared || test.right.fact != nullptr || test.right.value <= 0)
            continue;
        const auto is_same = [&](const Radius& known) {
            return known.name == text.right && known.fact == text.left;
        };
        if (std::none_of(radii.begin(), radii.end(), is_same))
            radii.push_back({text.right, text.left, isqrt(test.right.value)});
    }
    return radii;
}

}  // namespace lair::ai
