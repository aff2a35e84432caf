// Runs compiled conditions.
#pragma once

#include "ai/program.h"

namespace lair::ai {

constexpr uint8_t order(Value left, Value right) {
    return static_cast<uint8_t>(1 << ((left >= right ? 1 : 0) + (left > right ? 1 : 0)));
}

// A fact's result as a Value in cells or seconds.
inline Value plain_value(Value raw, Scale scale, int32_t tick_rate) {
    if (raw < 0 || raw >= kInfinite) return raw;
    if (scale == Scale::kSquared) return isqrt(raw);
    return scale == Scale::kTicks ? raw / tick_rate : raw;
}

// Successive rules often compare one fact with several bounds. Valid while the monster does not change.
struct LastFact {
    FactFunction fact = nullptr;
    Value argument = 0;
    Value result = 0;
};

// Calls passed(test, left, right) for each test that is true, with both sides in their own scale.
template <class Passed>
[[gnu::always_inline]] inline bool holds(const Conditions& conditions, int32_t next, const Monster& monster,
                                         int32_t tick_rate, LastFact& last, Passed passed) {
    while (next >= 0) {
        const Test& test = conditions.tests[next];
        if (test.left.fact != last.fact || test.left.value != last.argument) {
            last = {test.left.fact, test.left.value,
                    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the left side is always a fact
                    test.left.fact(monster, static_cast<int32_t>(test.left.value))};
        }
        const Value left = last.result;
        Value right = test.right.value;
        uint8_t found = order(left, right);
        if (test.right.fact != nullptr) [[unlikely]] {
            right = test.right.fact(monster, static_cast<int32_t>(right));
            found = order(plain_value(left, test.left.scale, tick_rate),
                          plain_value(right, test.right.scale, tick_rate));
        }
        if ((found & test.accepts) != 0) {
            passed(next, left, right);
            next = test.if_true;
        } else {
            next = test.if_false;
        }
    }
    return next == Test::kHolds;
}

}  // namespace lair::ai
