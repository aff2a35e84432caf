#include "ai/leeway.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace lair::ai {
namespace {

constexpr Value kLeast = std::numeric_limits<Value>::min();
constexpr Value kMost = std::numeric_limits<Value>::max();

// The values of its fact for which a test is false, if they are one range.
std::optional<std::pair<Value, Value>> failing_range(const Test& test) {
    if (test.right.fact != nullptr) return std::nullopt;
    const Value edge = test.right.value;
    switch (test.accepts) {
        case Test::kLess: return std::pair(edge, kMost);
        case Test::kLess | Test::kEqual: return std::pair(edge + 1, kMost);
        case Test::kGreater: return std::pair(kLeast, edge);
        case Test::kGreater | Test::kEqual: return std::pair(kLeast, edge - 1);
        case Test::kLess | Test::kGreater: return std::pair(edge, edge);
        default: break;
    }
    if (test.accepts == Test::kEqual && test.left.scale == Scale::kFlag) return std::pair(1 - edge, 1 - edge);
    return std::nullopt;
}

// Narrows the bounds until they make false every test that the next rule would run. Says whether they can.
bool rule_out(Leeway& leeway, const Conditions& conditions, int32_t next) {
    // Keeps the search below short, whatever a world file holds.
    constexpr size_t kMostBounds = 16;
    std::vector<Bound>& bounds = leeway.bounds;
    for (; next >= 0; next = conditions.tests[next].if_false) {
        const Test& test = conditions.tests[next];
        const auto range = failing_range(test);
        if (!range || bounds.size() == kMostBounds) return false;
        const auto argument = static_cast<int32_t>(test.left.value);
        auto bound = std::find_if(bounds.begin(), bounds.end(), [&](const Bound& known) {
            return known.fact == test.left.fact && known.argument == argument;
        });
        if (bound == bounds.end())
            bound = bounds.insert(bound,
                                  {test.left.fact, test.left.check, argument, leeway.rules, kLeast, kMost});
        bound->least = std::max(bound->least, range->first);
        bound->most = std::min(bound->most, range->second);
        if (bound->least > bound->most) return false;
    }
    return next == Test::kFails;
}

}  // namespace

Leeway find_leeway(const Program& program, std::span<const uint16_t> rules) {
    Leeway leeway;
    for (const uint16_t rule : rules) {
        Leeway narrower = leeway;
        if (!rule_out(narrower, program.conditions, program.rules[rule].first_test)) break;
        leeway = std::move(narrower);
        ++leeway.rules;
    }
    return leeway;
}

}  // namespace lair::ai
