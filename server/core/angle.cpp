#include "core/angle.h"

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

}  // namespace

constexpr std::array<Chord<6>, 1280> kSineChords = [] {
    std::array<Chord<6>, 1280> chords{};
    for (int i = 0; i < std::ssize(chords); ++i) {
        const int quadrant = i / kEntries % 4;
        const bool rises = quadrant % 2 == 0;
        const int from = rises ? i % kEntries : kEntries - i % kEntries;
        const int32_t start = kSine[from] * 64;
        const int32_t slope = kSine[rises ? from + 1 : from - 1] - kSine[from];
        // Below zero it rounds up, so that opposite angles give opposite vectors.
        chords[i] = quadrant < 2 ? Chord<6>{start, slope} : Chord<6>{63 - start, -slope};
    }
    return chords;
}();

constexpr std::array<Chord<8>, 257> kArcTangentChords = [] {
    std::array<Chord<8>, 257> chords{};
    for (int i = 0; i <= kEntries; ++i)
        chords[i] = {kArcTangent[i] * 256, kArcTangent[i + 1] - kArcTangent[i]};
    return chords;
}();

}  // namespace lair
