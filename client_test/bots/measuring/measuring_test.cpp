#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "bots/dealer.h"
#include "bots/measuring/input_timer.h"
#include "bots/measuring/report.h"
#include "bots/measuring/sample.h"
#include "bots/measuring/tally.h"
#include "bots/measuring/thresholds.h"
#include "bots/ramp.h"
#include "bots/transport/delay_line.h"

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
    timer.covered(1, at_ms(40), latencies);
    timer.sent(2, at_ms(50));
    timer.sent(3, at_ms(1040));
    Histogram overdue;
    timer.add_overdue(at_ms(1050), overdue);
    EXPECT_EQ(overdue.size(), 1);
    EXPECT_EQ(overdue.percentile_ms(0), 1000);
}

// A second in which 2 walkers get 20 snapshots each, and a slow reader gets 5.
Report measure_a_second(std::string_view mix, const std::vector<Histogram>& overdue = {}) {
    Tally tally(parse_mix(mix), at_ms(0));
    for (const uint32_t share : {0, 0, 1}) tally.on_join(share);
    tally.traffic(0).snapshots = 999;
    tally.restart(at_ms(1000));
    tally.traffic(0).snapshots = 40;
    tally.traffic(0).input_latency.add(std::chrono::milliseconds(30));
    tally.traffic(1).snapshots = 5;
    tally.traffic(1).input_latency.add(std::chrono::milliseconds(2000));
    tally.on_sleep(std::chrono::milliseconds(750));
    Report report;
    tally.measure(at_ms(2000), overdue, report);
    return report;
}

TEST(Tally, KeepsSlowReadersOutOfTheTotals) {
    const Report report = measure_a_second("walk,slow");
    EXPECT_EQ(report.figures.snapshots_per_client_per_s, 20);
    EXPECT_EQ(report.figures.latency_max_ms, 30);
    EXPECT_EQ(report.profiles.at(1).figures.snapshots_per_client_per_s, 5);
    EXPECT_EQ(report.profiles.at(1).figures.latency_max_ms, 2000);
    EXPECT_EQ(report.strain.busy, 0.25);
}

TEST(Tally, WithNoSteadyProfileTheTotalsAreOfAllBots) {
    EXPECT_EQ(measure_a_second("reconnect,slow").figures.snapshots_per_client_per_s, 15);
}

TEST(Tally, WithNoSteadyBotTheTotalsAreOfAllBots) {
    EXPECT_EQ(measure_a_second("reconnect,slow,walk").figures.snapshots_per_client_per_s, 15);
}

TEST(Tally, InputsThatStillWaitCount) {
    std::vector<Histogram> overdue(2);
    overdue[0].add(std::chrono::milliseconds(900));
    EXPECT_EQ(measure_a_second("walk,slow", overdue).figures.latency_p99_ms, 900);
}

TEST(Tally, AMomentCoversTheTimeSinceTheLastWhateverThePhase) {
    Tally tally(parse_mix("walk"), at_ms(0));
    tally.on_join(0);
    tally.traffic(0).down_bytes = 5000;
    tally.take_moment(at_ms(500), {});
    tally.traffic(0).down_bytes = 100;
    tally.restart(at_ms(700));
    tally.traffic(0).down_bytes = 200;
    tally.traffic(0).snapshots = 10;
    const Moment moment = tally.take_moment(at_ms(1000), {});
    EXPECT_EQ(moment.at, 1);
    EXPECT_EQ(moment.down_bytes_per_s, 600);
    EXPECT_EQ(moment.figures.snapshots_per_client_per_s, 20);
}

TEST(Sample, ReachesEveryRoomWithFewBots) {
    for (const char* mix : {"walk", "walk,play"}) {
        for (const uint32_t rooms : {10, 20, 50, 100, 125, 500}) {
            const Options options{.mix = parse_mix(mix), .rooms = rooms};
            const std::vector<bool> sample = pick_sample(500, options);
            std::set<uint32_t> reached;
            for (uint32_t index = 0; index < sample.size(); ++index) {
                if (sample[index]) reached.insert(room_of(index, options));
            }
            EXPECT_EQ(reached.size(), rooms) << mix;
            EXPECT_GE(std::count(sample.begin(), sample.end(), true), 50);
            EXPECT_LE(std::count(sample.begin(), sample.end(), true), std::max(rooms, 50U) + 2)
                << mix << " in " << rooms;
        }
    }
}

TEST(Sample, TimesEachRoomWithABotThatCountsInTheTotals) {
    const Options options{.mix = parse_mix("slow,walk"), .rooms = 100};
    Dealer dealer(options.mix);
    const std::vector<bool> sample = pick_sample(400, options);
    std::set<uint32_t> reached;
    for (uint32_t index = 0; index < sample.size(); ++index) {
        if (options.mix[dealer.next().share].steady && sample[index]) reached.insert(room_of(index, options));
    }
    EXPECT_EQ(reached.size(), 100);
}

TEST(Sample, IsEvenOverTheGroupsAndHasSomeOfEachProfile) {
    const Options options{.mix = parse_mix("walk=99,slow=1")};
    Dealer dealer(options.mix);
    std::map<uint32_t, int> walkers_in_group;
    int slow = 0;
    for (const bool timed : pick_sample(2000, options)) {
        const Assignment assignment = dealer.next();
        if (timed) ++(assignment.share == 0 ? walkers_in_group[group_of(assignment)] : slow);
    }
    EXPECT_EQ(slow, 10);
    for (uint32_t group = 0; group < kGroups; ++group) EXPECT_NEAR(walkers_in_group[group], 4.5, 0.5);
    EXPECT_EQ(pick_sample(7, options), std::vector<bool>(7, true));
}

TEST(Ramp, StartsOneBotAtOnceAndTheLastAtItsEnd) {
    const Ramp ramp{.from = 100, .to = 111, .start = at_ms(5000), .seconds = 10};
    EXPECT_EQ(ramp.bots_at(at_ms(5000)), 101);
    EXPECT_EQ(ramp.bots_at(at_ms(10'000)), 106);
    EXPECT_EQ(ramp.bots_at(at_ms(14'999)), 110);
    EXPECT_EQ(ramp.bots_at(at_ms(99'000)), 111);
    EXPECT_EQ((Ramp{.to = 7, .start = at_ms(0)}).bots_at(at_ms(0)), 7);
}

TEST(Thresholds, EachMissNamesItsFlagAndTheFigure) {
    const Report report{
        .figures = {.snapshots_per_client_per_s = 18, .inputs_timed = 9, .latency_p99_ms = 120}};
    EXPECT_TRUE(find_misses(report, {.max_p99_ms = 120, .min_snapshot_rate = 18}).empty());
    EXPECT_EQ(describe_misses(find_misses(report, {.max_p99_ms = 100, .min_snapshot_rate = 19.5})),
              "missed --min-snapshot-rate 19.5: the mean for a bot was 18.00 snapshots a second; "
              "missed --max-p99-ms 100: the p99 of input latency was 120.0 ms");
}

TEST(Thresholds, ALatencyThatWasNeverMeasuredDoesNotPass) {
    EXPECT_EQ(describe_misses(find_misses({}, {.max_p99_ms = 100})),
              "missed --max-p99-ms 100: no input was timed");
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
