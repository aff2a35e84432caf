#include "bots/profiles/profile.h"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "bots/dealer.h"
#include "bots/mix.h"
#include "client/test_messages.h"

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

TEST(Profile, ASlowReaderWalksAndReadsForOneSecondInThree) {
    const client::View view = client::test::view_of("tick_rate: 10");
    const auto profile = make_profile("slow", 4);
    std::string reads;
    for (int tick = 0; tick < 90; ++tick) {
        EXPECT_GT(profile->next_input(view).ByteSizeLong(), 0);
        reads += profile->is_reading() ? 'r' : '.';
    }
    EXPECT_THAT(reads, testing::HasSubstr("r....................rrrrrrrrrr."));
}

TEST(Mix, HoldsToItsWeightsAtEverySize) {
    const Mix mix = parse_mix("walk=70,play=20,slow=5,reconnect=5");
    Dealer dealer(mix);
    std::array<uint32_t, 4> dealt{};
    for (int bots = 1; bots <= 200; ++bots) {
        const Assignment assignment = dealer.next();
        EXPECT_EQ(assignment.rank, dealt.at(assignment.share)++);
        for (size_t share = 0; share < mix.size(); ++share)
            EXPECT_NEAR(dealt.at(share), bots * mix[share].weight / 100.0, 1);
    }
    EXPECT_THAT(dealt, testing::ElementsAre(140, 40, 10, 10));
}

TEST(Mix, RefusesWhatItCannotDeal) {
    for (const char* text :
         {"", "walk,", "fly=1", "walk=", "walk=0", "walk=-1", "walk=1.5", "walk=1000001", "idle,idle"})
        EXPECT_THROW(parse_mix(text), std::invalid_argument) << text;
}

TEST(Profile, AnUnknownNameIsRefused) { EXPECT_THROW(make_profile("fly", 0), std::invalid_argument); }

}  // namespace
}  // namespace lair::bots
