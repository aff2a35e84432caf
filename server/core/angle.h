// Directions, and integer trigonometry.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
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
LAIR_FIELDS(Angle, raw)

// A straight piece of a curve, in 1/2^Bits of the curve's unit. It spans 2^Bits steps.
template <int Bits>
struct Chord {
    int32_t start = 0;
    int32_t slope = 0;

    constexpr int32_t at(uint32_t step) const {
        return (start + slope * static_cast<int32_t>(step % (1U << Bits))) >> Bits;
    }
};

// The sine as Fixed::raw, over a turn and a quarter so that it gives the cosine too.
extern const std::array<Chord<6>, 1280> kSineChords;
// The arc tangent as Angle::raw, of slopes from 0 to 1 in 1/65536ths.
extern const std::array<Chord<8>, 257> kArcTangentChords;

// Exact along the axes. The zero vector gives angle 0.
inline Angle angle_of(Vec2 direction) {
    const auto x = static_cast<uint32_t>(abs(direction.x).raw);
    const auto y = static_cast<uint32_t>(abs(direction.y).raw);
    const uint32_t longer = std::max(x, y);
    if (longer == 0) return {};
    // Scaled to 16 bits, the slope needs a 32-bit division only.
    const int excess = 16 - std::countl_zero(longer | 0x8000U);
    const uint32_t slope = ((std::min(x, y) >> excess) << 16) / (longer >> excess);
    // Which octant it is in is a coin toss, so the mirrors take no branch.
    const auto mirror = [](int32_t steps, int32_t sum, bool wanted) {
        const int32_t mask = -static_cast<int32_t>(wanted);
        return (steps ^ mask) + ((sum + 1) & mask);
    };
    int32_t steps = mirror(kArcTangentChords[slope >> 8].at(slope), Angle::kQuarter, y > x);
    steps = mirror(steps, Angle::kHalf, direction.x.raw < 0);
    return Angle::of(mirror(steps, 0, direction.y.raw < 0));
}

// A vector of length 1. Exact along the axes.
inline Vec2 unit(Angle angle) {
    const size_t chord = angle.raw >> 6;
    return {{kSineChords[chord + (Angle::kQuarter >> 6)].at(angle.raw)}, {kSineChords[chord].at(angle.raw)}};
}

constexpr Angle nearest_axis(Angle angle) {
    return Angle::of((angle.raw + Angle::kQuarter / 2) / Angle::kQuarter * Angle::kQuarter);
}

}  // namespace lair
