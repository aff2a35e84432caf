// Simulated time.
#pragma once

#include <compare>
#include <cstdint>

#include "core/fields.h"

namespace lair {

// A length of time, in ticks.
using Ticks = int32_t;

// A moment. It has 64 bits and so never wraps. The first tick is 1, and 0 stands for "none".
struct Tick {
    int64_t count = 0;

    constexpr explicit operator bool() const { return count != 0; }

    friend constexpr auto operator<=>(Tick, Tick) = default;
    friend constexpr Tick operator+(Tick a, int64_t ticks) { return {a.count + ticks}; }
    friend constexpr Tick operator-(Tick a, int64_t ticks) { return {a.count - ticks}; }
    friend constexpr int64_t operator-(Tick a, Tick b) { return a.count - b.count; }
};
LAIR_FIELDS(Tick, count)

}  // namespace lair
