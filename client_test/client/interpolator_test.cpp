#include "client/interpolator.h"

#include <gtest/gtest.h>

#include "client/test_messages.h"

namespace lair::client {
namespace {

// Ten ticks a second, drawn one tick behind.
class Interpolation : public testing::Test {
protected:
    void arrive(double seconds, const std::string& text) {
        view_.apply(test::snapshot(text));
        smooth_.record(view_, Interpolator::Time(seconds));
    }
    std::vector<Pose> at(double seconds) const { return smooth_.poses(Interpolator::Time(seconds)); }

    View view_ = test::view_of("tick_rate: 10");
    Interpolator smooth_{1};
};

TEST_F(Interpolation, BlendsPositionsAndTurnsTheShortWayRound) {
    EXPECT_TRUE(at(0).empty());
    arrive(5.0, "tick: 1 entities {id: 1 x: 256 vx: 256 facing: 224}");
    arrive(5.1, "tick: 2 changes: [2, 128]");
    EXPECT_NEAR(at(5.175).at(0).x, 1.75, 1e-9);
    EXPECT_NEAR(at(5.175).at(0).facing, 1.0 / 16, 1e-9);
    EXPECT_EQ(smooth_.view_delay(Interpolator::Time(5.175)), 64);
}

TEST_F(Interpolation, DoesNotSlideAcrossATeleport) {
    arrive(0.0, "tick: 1 entities {id: 1 x: 256}");
    arrive(0.1, "tick: 2 entities {id: 1 x: 25600 teleports: 1}");
    EXPECT_EQ(at(0.15).at(0).x, 1);
    EXPECT_EQ(at(0.21).at(0).x, 100);
}

TEST_F(Interpolation, DoesNotSlideAcrossAWelcome) {
    arrive(0.0, "tick: 1 entities {id: 1 x: 256}");
    view_.reset(test::parse<v1::Welcome>("tick_rate: 10"));
    arrive(0.1, "tick: 2 entities {id: 1 x: 25600}");
    EXPECT_EQ(at(0.15).at(0).x, 100);
}

TEST_F(Interpolation, EntitiesComeAndGoAtTheTickOnScreen) {
    arrive(0.0, "tick: 1 entities {id: 7}");
    arrive(0.1, "tick: 2 left: 1 entities {id: 3}");
    ASSERT_EQ(at(0.15).size(), 1);
    EXPECT_EQ(at(0.15)[0].id, 7);
    ASSERT_EQ(at(0.21).size(), 1);
    EXPECT_EQ(at(0.21)[0].id, 3);
}

TEST_F(Interpolation, RestsDuringAStallAndResumesAfterIt) {
    arrive(0.0, "tick: 1 entities {id: 1 vx: 256}");
    arrive(0.1, "tick: 2");
    EXPECT_EQ(at(3).at(0).x, 1);
    arrive(4.0, "tick: 3");
    EXPECT_NEAR(at(4.05).at(0).x, 1.5, 1e-9);
}

TEST_F(Interpolation, OneLateSnapshotBarelyMovesTheClock) {
    arrive(0.0, "tick: 1");
    arrive(0.1, "tick: 2");
    arrive(0.28, "tick: 3");
    EXPECT_NEAR(smooth_.tick_at(Interpolator::Time(0.28)), 2.8, 0.05);
}

}  // namespace
}  // namespace lair::client
