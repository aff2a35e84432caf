#include "bots/profile.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace lair::bots {
namespace {

// The inputs, counted from 0, at which a walker's heading changes.
std::vector<int> turns_of(uint32_t bot) {
    const client::View view;
    const auto profile = make_profile("walk", bot);
    std::vector<int> turns;
    v1::Input last = profile->next_input(view);
    for (int count = 1; count < 100; ++count) {
        const v1::Input input = profile->next_input(view);
        EXPECT_NEAR(std::hypot(input.move_x(), input.move_y()), 1000, 1);
        if (input.move_x() != last.move_x() || input.move_y() != last.move_y()) turns.push_back(count);
        last = input;
    }
    return turns;
}

TEST(Profile, WalkersTurnEveryFortyInputsStaggeredByBot) {
    EXPECT_THAT(turns_of(0), testing::ElementsAre(40, 80));
    EXPECT_THAT(turns_of(7), testing::ElementsAre(33, 73));
}

TEST(Profile, WalkersSetOffInEveryDirection) {
    std::array<int, 4> quadrants{};
    for (uint32_t bot = 0; bot < 400; ++bot) {
        const v1::Input input = make_profile("walk", bot)->next_input({});
        ++quadrants.at((input.move_x() < 0 ? 1 : 0) + (input.move_y() < 0 ? 2 : 0));
    }
    EXPECT_THAT(quadrants, testing::Each(testing::Gt(70)));
}

TEST(Profile, AnIdleBotAsksForNothing) {
    EXPECT_EQ(make_profile("idle", 3)->next_input({}).ByteSizeLong(), 0);
}

TEST(Profile, AnUnknownNameIsRefused) { EXPECT_THROW(make_profile("fly", 0), std::invalid_argument); }

}  // namespace
}  // namespace lair::bots
