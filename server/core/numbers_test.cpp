#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

#include "core/angle.h"
#include "core/fixed.h"
#include "core/random.h"

namespace lair {
namespace {

TEST(Fixed, TheRootIsTheLargestWhoseSquareFits) {
    Random random{1};
    for (int i = 0; i < 20000; ++i) {
        const auto value = static_cast<int64_t>(random.next() >> (2 + i % 62));
        const int64_t root = isqrt(value);
        ASSERT_LE(root * root, value);
        ASSERT_GT((root + 1) * (root + 1), value);
        ASSERT_EQ(isqrt(root * root), root);
        ASSERT_EQ(isqrt(root * root + 2 * root), root);
    }
}

TEST(Fixed, ProductsRoundAlikeOnBothSidesOfZero) {
    const Fixed third = Fixed::ratio(1, 3);
    EXPECT_EQ((-third * third).raw, -(third * third).raw);
    EXPECT_EQ(with_length({Fixed::of(3), Fixed::of(-4)}, Fixed::of(10)), (Vec2{Fixed::of(6), Fixed::of(-8)}));
}

TEST(Angle, UnitVectorsMatchTheRealOnesAndLeadBackToTheirAngle) {
    for (int32_t steps = 0; steps < Angle::kTurn; ++steps) {
        const Vec2 direction = unit(Angle::of(steps));
        const double radians = steps * 2 * std::numbers::pi / Angle::kTurn;
        ASSERT_NEAR(direction.x.raw, std::cos(radians) * Fixed::kOne, 2);
        ASSERT_NEAR(direction.y.raw, std::sin(radians) * Fixed::kOne, 2);
        ASSERT_LE(std::abs(angle_of(direction * Fixed::of(1 + steps % 4000)) - Angle::of(steps)), 2);
    }
}

TEST(Angle, TheAxesAreExact) {
    EXPECT_EQ(unit(Angle::of(Angle::kQuarter)), (Vec2{{}, Fixed::of(1)}));
    EXPECT_EQ(unit(Angle::of(Angle::kHalf)), (Vec2{Fixed::of(-1), {}}));
    EXPECT_EQ(angle_of({{}, Fixed::of(-7)}), Angle::of(3 * Angle::kQuarter));
    EXPECT_EQ(nearest_axis(Angle::of(-100)), Angle{});
}

TEST(Random, NeighbouringKeysGiveEvenlySpreadNumbers) {
    std::array<int, 10> counts{};
    for (uint64_t key = 0; key < 50000; ++key) ++counts.at(Random{7, key}.between(0, 9));
    for (const int count : counts) EXPECT_NEAR(count, 5000, 250);
}

}  // namespace
}  // namespace lair
