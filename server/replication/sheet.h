// The positions of one bucket's entities, packed so that a viewer tests four at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace lair::replication {

// Position units modulo 2^16. Differences come out right up to kSheetReach.
struct PackedPoint {
    uint16_t x = 0;
    uint16_t y = 0;
};

inline constexpr int32_t kSheetReach = 32767;
// How many points past the last `which_in_view` may read.
inline constexpr size_t kSheetPadding = 3;

// Bit i is set if points[i] is within the root of `limit` of `eye`. `count` is from 1 to 64.
inline uint64_t which_in_view(const PackedPoint* points, size_t count, PackedPoint eye, int32_t limit) {
    uint64_t far = 0;
#if defined(__SSE2__)
    // NOLINTBEGIN(portability-simd-intrinsics): the other branch is the portable one
    const __m128i eyes = _mm_set1_epi32(static_cast<int32_t>(uint32_t{eye.y} << 16 | eye.x));
    const __m128i limits = _mm_set1_epi32(limit);
    for (size_t group = (count + 3) / 4; group-- > 0;) {
        const __m128i offsets =
            _mm_sub_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(points + group * 4)), eyes);
        far = far << 4 |
              _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(_mm_madd_epi16(offsets, offsets), limits)));
    }
    // NOLINTEND(portability-simd-intrinsics)
#else
    for (size_t i = count; i-- > 0;) {
        const int32_t dx = static_cast<int16_t>(points[i].x - eye.x);
        const int32_t dy = static_cast<int16_t>(points[i].y - eye.y);
        far = far << 1 | (dx * dx + dy * dy > limit ? 1 : 0);
    }
#endif
    return ~far & (~uint64_t{0} >> (64 - count));
}

}  // namespace lair::replication
