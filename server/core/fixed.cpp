#include "core/fixed.h"

#include <array>
#include <bit>

namespace lair {

namespace {

constexpr uint64_t root_by_digits(uint64_t rest) {
    uint64_t root = 0;
    for (uint64_t bit = uint64_t{1} << 62; bit != 0; bit >>= 2) {
        const bool fits = rest >= root + bit;
        if (fits) rest -= root + bit;
        root = (root >> 1) + (fits ? bit : 0);
    }
    return root;
}

// The roots of 256 to 1024, times 2^26.
constexpr auto kRoots = [] {
    std::array<uint32_t, 769> roots{};
    for (uint64_t i = 0; i < roots.size(); ++i)
        roots[i] = static_cast<uint32_t>(root_by_digits((256 + i) << 52));
    return roots;
}();

}  // namespace

int64_t isqrt(int64_t value) {
    if (value <= 0) return 0;
    const auto square = static_cast<uint64_t>(value);
    // A chord between two entries gives the first 20 bits, and a step of Newton's method doubles them.
    const int shift = std::countl_zero(square) & ~1;
    const uint64_t scaled = square << shift;
    const size_t entry = (scaled >> 54) - 256;
    const uint64_t rise = uint64_t{kRoots[entry + 1] - kRoots[entry]} * (scaled >> 38 & 0xffff) >> 16;
    uint64_t root = (kRoots[entry] + rise) * 2 >> (shift / 2);
    if (root >= 1 << 20) root = (root + square / root) / 2;
    while (root * root > square) --root;
    while ((root + 1) * (root + 1) <= square) ++root;
    return static_cast<int64_t>(root);
}

Vec2 with_length(Vec2 a, Fixed wanted) {
    const int64_t size = length(a).raw;
    if (size == 0) return {};
    return {{static_cast<int32_t>(int64_t{a.x.raw} * wanted.raw / size)},
            {static_cast<int32_t>(int64_t{a.y.raw} * wanted.raw / size)}};
}

}  // namespace lair
