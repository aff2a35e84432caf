#include "core/angle.h"

#include <algorithm>
#include <array>
#include <bit>

namespace lair {
namespace {

// Both tables are built by the compiler from power series, in 1/2^30ths.
constexpr int kSeriesBits = 30;
constexpr int64_t kSeriesOne = int64_t{1} << kSeriesBits;
constexpr int64_t kHalfPi = 1686629713;
constexpr int kEntries = 256;
using Table = std::array<int32_t, kEntries + 2>;  // one spare, so that the last entry can interpolate

// The sine over a quarter turn, as Fixed::raw.
constexpr Table kSine = [] {
    Table table{};
    for (int i = 0; i <= kEntries; ++i) {
        const int64_t x = kHalfPi * i / kEntries;
        int64_t sum = 0;
        for (int64_t term = x, n = 2; term != 0; n += 2) {
            sum += term;
            term = -(term * x / kSeriesOne) * x / kSeriesOne / (n * (n + 1));
        }
        table[i] = static_cast<int32_t>((sum * Fixed::kOne + kSeriesOne / 2) / kSeriesOne);
    }
    return table;
}();

// The arc tangent of slopes from 0 to 1, as Angle::raw, by Euler's series.
constexpr Table kArcTangent = [] {
    Table table{};
    for (int64_t i = 0; i <= kEntries; ++i) {
        const int64_t hypotenuse = int64_t{kEntries} * kEntries + i * i;
        int64_t sum = 0;
        for (int64_t term = kSeriesOne * i * kEntries / hypotenuse, n = 2; term != 0; n += 2) {
            sum += term;
            term = term * n * i * i / ((n + 1) * hypotenuse);
        }
        table[i] = static_cast<int32_t>((sum * Angle::kQuarter + kHalfPi / 2) / kHalfPi);
    }
    return table;
}();

int32_t interpolate(const Table& table, uint32_t at, int fraction_bits) {
    const uint32_t index = at >> fraction_bits;
    const auto fraction = static_cast<int32_t>(at & ((1U << fraction_bits) - 1));
    return table[index] + (((table[index + 1] - table[index]) * fraction) >> fraction_bits);
}

}  // namespace

Angle angle_of(Vec2 direction) {
    const auto x = static_cast<uint32_t>(abs(direction.x).raw);
    const auto y = static_cast<uint32_t>(abs(direction.y).raw);
    const uint32_t longer = std::max(x, y);
    if (longer == 0) return {};
    // Scaled to 16 bits, the slope needs a 32-bit division only.
    const int excess = std::max(0, static_cast<int>(std::bit_width(longer)) - 16);
    const uint32_t slope = ((std::min(x, y) >> excess) << 16) / (longer >> excess);
    int32_t steps = interpolate(kArcTangent, slope, 8);
    steps = y > x ? Angle::kQuarter - steps : steps;
    steps = direction.x.raw < 0 ? Angle::kHalf - steps : steps;
    return Angle::of(direction.y.raw < 0 ? -steps : steps);
}

Vec2 unit(Angle angle) {
    const uint32_t rest = angle.raw % Angle::kQuarter;
    const Fixed sine{interpolate(kSine, rest, 6)};
    const Fixed cosine{interpolate(kSine, Angle::kQuarter - rest, 6)};
    const std::array<Fixed, 5> turning{sine, cosine, -sine, -cosine, sine};
    const int quadrant = angle.raw / Angle::kQuarter;
    return {turning[quadrant + 1], turning[quadrant]};
}

}  // namespace lair
