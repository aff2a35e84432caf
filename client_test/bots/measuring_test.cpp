#include <gtest/gtest.h>

#include "bots/delay_line.h"
#include "bots/latency.h"
#include "bots/report.h"

namespace lair::bots {
namespace {

Time at_ms(int count) { return Time(std::chrono::milliseconds(count)); }

TEST(Histogram, GivesNearestRankPercentiles) {
    Histogram histogram;
    EXPECT_EQ(histogram.percentile_ms(0.5), 0);
    for (int count = 200; count >= 1; --count) histogram.add(std::chrono::microseconds(500 * count));
    EXPECT_EQ(histogram.percentile_ms(0.5), 50);
    EXPECT_EQ(histogram.percentile_ms(0.99), 99);
    EXPECT_EQ(histogram.percentile_ms(1), 100);
}

TEST(InputTimer, InputsThatTheServerMergedEachCountFromWhenTheyWereDue) {
    InputTimer timer;
    Histogram latencies;
    for (int sequence = 1; sequence <= 4; ++sequence) timer.sent(sequence, at_ms(50 * sequence));
    timer.covered(3, at_ms(1000), latencies);
    timer.covered(3, at_ms(2000), latencies);
    EXPECT_EQ(latencies.percentile_ms(0), 850);
    EXPECT_EQ(latencies.percentile_ms(1), 950);
}

TEST(InputTimer, AStallAtTheEndOfARunCountsButAFreshInputDoesNot) {
    InputTimer timer;
    Histogram latencies;
    timer.sent(1, at_ms(0));
    timer.sent(2, at_ms(990));
    timer.add_overdue(at_ms(1000), 40, latencies);
    EXPECT_EQ(latencies.percentile_ms(0), 1000);
}

TEST(DelayLine, HoldsBytesForTheDelayPlusJitterAndKeepsTheirOrder) {
    DelayLine line(std::chrono::milliseconds(100), std::chrono::milliseconds(50), 1);
    const std::string sent = "abcdefghijklmnopqrstuvwxyz";
    for (const char letter : sent) line.push({&letter, 1}, at_ms(0));
    std::string arrived;
    line.release(at_ms(99), arrived);
    EXPECT_EQ(arrived, "");
    line.release(at_ms(125), arrived);
    EXPECT_NE(arrived, sent);
    line.release(at_ms(150), arrived);
    EXPECT_EQ(arrived, sent);
    EXPECT_EQ(line.next_release(), Time::max());
}

TEST(Report, IsCleanOnlyIfEveryBotJoinedStayedAndAgreed) {
    EXPECT_TRUE((Report{.bots = 2, .joined = 2}).clean());
    EXPECT_FALSE((Report{.bots = 2, .joined = 1}).clean());
    EXPECT_FALSE((Report{.bots = 2, .joined = 2, .disconnects = 1}).clean());
    EXPECT_FALSE((Report{.bots = 2, .joined = 2, .errors = 1}).clean());
}

TEST(Report, ProblemsFitOneLineWithTheCommonestFirst) {
    const Report report{.problems = {{"a", 1}, {"b", 9}, {"c", 1}, {"d", 1}, {"e", 2}}};
    EXPECT_EQ(describe_problems(report), "b (9 bots); e (2 bots); a (1 bot); and 2 more");
}

}  // namespace
}  // namespace lair::bots
