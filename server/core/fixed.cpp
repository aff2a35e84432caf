#include "core/fixed.h"

#include <bit>

namespace lair {

int64_t isqrt(int64_t value) {
    if (value <= 0) return 0;
    auto rest = static_cast<uint64_t>(value);
    uint64_t root = 0;
    // Digit by digit, with masks for branches: the digits are as good as random.
    for (uint64_t bit = uint64_t{1} << ((std::bit_width(rest) - 1) & ~1U); bit != 0; bit >>= 2) {
        const uint64_t trial = root + bit;
        const uint64_t fits = rest >= trial ? ~uint64_t{0} : 0;
        rest -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return static_cast<int64_t>(root);
}

Vec2 with_length(Vec2 a, Fixed wanted) {
    const int64_t size = length(a).raw;
    if (size == 0) return {};
    return {{static_cast<int32_t>(int64_t{a.x.raw} * wanted.raw / size)},
            {static_cast<int32_t>(int64_t{a.y.raw} * wanted.raw / size)}};
}

}  // namespace lair
