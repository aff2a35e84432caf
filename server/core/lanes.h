// Tests on sixteen entities at once, with SSE2 where there is one.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace lair {

// In 1/256ths of a cell, modulo 2^16. Differences come out right up to kPackedReach.
struct PackedPoint {
    uint16_t x = 0;
    uint16_t y = 0;
};

inline constexpr int32_t kPackedReach = 32767;

// The functions here work on whole groups of this many, so every array needs as many spare items at its end.
inline constexpr size_t kLanes = 16;

#if defined(__SSE2__)
// NOLINTBEGIN(portability-simd-intrinsics): the other branch is the portable one
// A byte of ones for each point of a group that is beyond the root of `limit` from `eye`.
inline __m128i far_lanes(const PackedPoint* points, PackedPoint eye, int32_t limit) {
    const __m128i eyes = _mm_set1_epi32(static_cast<int32_t>(uint32_t{eye.y} << 16 | eye.x));
    const auto four = [&](size_t at) {
        const __m128i offsets =
            _mm_sub_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(points + at)), eyes);
        return _mm_cmpgt_epi32(_mm_madd_epi16(offsets, offsets), _mm_set1_epi32(limit));
    };
    return _mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
}
// NOLINTEND(portability-simd-intrinsics)
#else
inline bool is_near(PackedPoint point, PackedPoint eye, int32_t limit) {
    const int64_t dx = static_cast<int16_t>(point.x - eye.x);
    const int64_t dy = static_cast<int16_t>(point.y - eye.y);
    return static_cast<int32_t>(dx * dx + dy * dy) <= limit;
}
#endif

// Copies to `out` the marks of the points that are within the root of `limit` of `eye`, and counts them. The
// others get 0, and so may the rest of the last group.
inline size_t copy_if_near(const PackedPoint* points, const uint8_t* marks, size_t count, PackedPoint eye,
                           int32_t limit, uint8_t* out) {
#if defined(__SSE2__)
    // NOLINTBEGIN(portability-simd-intrinsics): the other branch is the portable one
    const __m128i lanes = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const auto load = [](const void* from) { return _mm_loadu_si128(static_cast<const __m128i*>(from)); };
    __m128i sums = _mm_setzero_si128();
    const auto copy = [&](size_t at, __m128i wanted) {
        const __m128i near = _mm_andnot_si128(far_lanes(points + at, eye, limit), wanted);
        _mm_storeu_si128(reinterpret_cast<__m128i*>(out + at), _mm_and_si128(near, load(marks + at)));
        sums = _mm_add_epi64(sums, _mm_sad_epu8(near, _mm_setzero_si128()));
    };
    size_t at = 0;
    for (; at + kLanes < count; at += kLanes) copy(at, _mm_set1_epi8(-1));
    copy(at, _mm_cmplt_epi8(lanes, _mm_set1_epi8(static_cast<char>(count - at))));
    return static_cast<uint32_t>(_mm_cvtsi128_si32(_mm_add_epi64(sums, _mm_srli_si128(sums, 8)))) / 255;
    // NOLINTEND(portability-simd-intrinsics)
#else
    size_t found = 0;
    for (size_t at = 0; at < count; ++at) {
        const bool near = is_near(points[at], eye, limit);
        out[at] = near ? marks[at] : 0;
        found += near ? 1 : 0;
    }
    return found;
#endif
}

// Bit i is set if points[i] is within the root of `limit` of `eye`, for one group.
inline uint32_t which_near(const PackedPoint* points, PackedPoint eye, int32_t limit) {
#if defined(__SSE2__)
    // NOLINTNEXTLINE(portability-simd-intrinsics): the other branch is the portable one
    return _mm_movemask_epi8(far_lanes(points, eye, limit)) ^ 0xffff;
#else
    uint32_t bits = 0;
    for (size_t at = 0; at < kLanes; ++at) bits |= uint32_t{is_near(points[at], eye, limit)} << at;
    return bits;
#endif
}

// Bit i is the top bit of bytes[i], for one group.
inline uint32_t top_bits(const uint8_t* bytes) {
#if defined(__SSE2__)
    // NOLINTNEXTLINE(portability-simd-intrinsics): the other branch is the portable one
    return _mm_movemask_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)));
#else
    uint32_t bits = 0;
    for (size_t at = 0; at < kLanes; ++at) bits |= uint32_t{bytes[at]} >> 7 << at;
    return bits;
#endif
}

}  // namespace lair
