// Fixed-point numbers and vectors. The simulation has no floats, so that it gives the same result on
// every compiler.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>

#include "core/fields.h"

namespace lair {

// A number in 1/65536ths; as a length, in cells. Products and quotients round towards zero.
struct Fixed {
    static constexpr int kBits = 16;
    static constexpr int32_t kOne = 1 << kBits;

    int32_t raw = 0;

    static constexpr Fixed of(int32_t whole) { return {whole * kOne}; }
    static constexpr Fixed ratio(int64_t numerator, int64_t denominator) {
        return {static_cast<int32_t>(numerator * kOne / denominator)};
    }
    constexpr int32_t floor() const { return raw >> kBits; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        return {static_cast<int32_t>(int64_t{a.raw} * b.raw / kOne)};
    }
    friend constexpr Fixed operator*(Fixed a, int32_t b) { return {a.raw * b}; }
    friend constexpr Fixed operator/(Fixed a, int32_t b) { return {a.raw / b}; }
};
LAIR_FIELDS(Fixed, raw)

constexpr Fixed abs(Fixed a) { return a.raw < 0 ? -a : a; }

// A squared length, in raw units squared. Comparing these needs no root.
using Squared = int64_t;

constexpr Squared squared(Fixed a) { return int64_t{a.raw} * a.raw; }

// x grows to the right and y downwards.
struct Vec2 {
    Fixed x;
    Fixed y;

    // As one word, which takes one branch and not two.
    friend constexpr bool operator==(Vec2 a, Vec2 b) {
        return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
    }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Fixed b) { return {a.x * b, a.y * b}; }
    friend constexpr Vec2 operator/(Vec2 a, int32_t b) { return {a.x / b, a.y / b}; }
};
LAIR_FIELDS(Vec2, x, y)

constexpr Squared dot(Vec2 a, Vec2 b) { return int64_t{a.x.raw} * b.x.raw + int64_t{a.y.raw} * b.y.raw; }
constexpr Squared length_squared(Vec2 a) { return dot(a, a); }
constexpr Squared distance_squared(Vec2 a, Vec2 b) { return length_squared(a - b); }
constexpr bool within(Vec2 a, Vec2 b, Fixed range) { return distance_squared(a, b) <= squared(range); }

// The largest whole number whose square is at most `value`.
int64_t isqrt(int64_t value);

inline Fixed length(Vec2 a) { return {static_cast<int32_t>(isqrt(length_squared(a)))}; }

// The same direction with another length. Zero stays zero.
Vec2 with_length(Vec2 a, Fixed wanted);

}  // namespace lair
