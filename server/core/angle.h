// Directions, and integer trigonometry.
#pragma once

#include <cstdint>

#include "core/fixed.h"

namespace lair {

// In 1/65536ths of a turn, from +x towards +y (clockwise on a screen).
struct Angle {
    static constexpr int32_t kTurn = 65536;
    static constexpr int32_t kHalf = kTurn / 2;
    static constexpr int32_t kQuarter = kTurn / 4;

    uint16_t raw = 0;

    static constexpr Angle of(int32_t steps) { return {static_cast<uint16_t>(steps)}; }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr Angle operator+(Angle a, int32_t steps) { return of(a.raw + steps); }
    // The shorter way round from b to a, in steps.
    friend constexpr int32_t operator-(Angle a, Angle b) { return static_cast<int16_t>(a.raw - b.raw); }
};

// Exact along the axes. The zero vector gives angle 0.
Angle angle_of(Vec2 direction);

// A vector of length 1. Exact along the axes.
Vec2 unit(Angle angle);

constexpr Angle nearest_axis(Angle angle) {
    return Angle::of((angle.raw + Angle::kQuarter / 2) / Angle::kQuarter * Angle::kQuarter);
}

}  // namespace lair
