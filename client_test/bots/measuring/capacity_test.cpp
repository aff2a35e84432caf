#include "bots/measuring/capacity.h"

#include <gmock/gmock.h>

#include <utility>

#include "bots/output/outcome.h"

namespace lair::bots {
namespace {

using testing::HasSubstr;

// Searches a server that is healthy but for what `spoil` does. Each level takes 12 s.
Capacity search_with(const std::function<void(Report&)>& spoil, Options options = {.bots = 95, .step = 10}) {
    Time now;
    const auto hold = [&](uint32_t bots, Time /*deadline*/) {
        now += from_seconds(options.level_seconds());
        Report report{.bots = bots,
                      .joined = bots,
                      .tick_rate = 20,
                      .figures = {.snapshots_per_client_per_s = 20, .inputs_timed = 1, .latency_p99_ms = 60}};
        spoil(report);
        return report;
    };
    return find_capacity(options, hold, [&] { return now; });
}

void keep_healthy(Report& /*report*/) {}

TEST(Capacity, IsTheLastLevelWithinTheLatencyBound) {
    const Capacity capacity =
        search_with([](Report& report) { report.figures.latency_p99_ms = 6 * report.bots; });
    EXPECT_EQ(describe_capacity(capacity), "40 bots");
    EXPECT_EQ(capacity.limit, Limit::kLatency);
    EXPECT_EQ(capacity.reason, "at 50 bots, missed --max-p99-ms 250: the p99 of input latency was 300.0 ms");
    EXPECT_EQ(capacity.levels.size(), 5);
    EXPECT_EQ(capacity.best().bots, 40);
}

TEST(Capacity, EndsWhenTheSnapshotRateFallsBelowTheWorlds) {
    const Capacity capacity = search_with(
        [](Report& report) { report.figures.snapshots_per_client_per_s = report.bots > 20 ? 18.9 : 19; });
    EXPECT_EQ(capacity.bots, 20);
    EXPECT_EQ(capacity.limit, Limit::kSnapshotRate);
}

TEST(Capacity, TheUsualLatencyBoundAllowsForAddedLatencyAndSlowTicks) {
    const Capacity capacity = search_with([](Report& report) { report.tick_rate = 2; },
                                          {.bots = 1, .latency_ms = 100, .jitter_ms = 20});
    EXPECT_EQ(capacity.thresholds.max_p99_ms, 2620);
}

TEST(Capacity, IsExactlyTheSeatsWhenJoinsAreRefused) {
    for (const uint32_t seats : {0, 7, 20, 24}) {
        const Capacity capacity = search_with([&](Report& report) {
            report.joined = std::min(report.bots, seats);
            if (report.bots > seats) report.problems["cannot join: full"] = report.bots - seats;
        });
        EXPECT_EQ(capacity.bots, seats);
        EXPECT_EQ(capacity.limit, Limit::kJoins);
        EXPECT_THAT(capacity.reason, HasSubstr("cannot join: full"));
        EXPECT_EQ(describe_failure({.capacity = capacity}).empty(), seats > 0);
    }
}

TEST(Capacity, ADroppedBotFailsALevelAndAWrongChecksumTheRun) {
    const Capacity dropped = search_with([](Report& report) { report.disconnects = report.bots / 30; });
    EXPECT_EQ(dropped.bots, 20);
    EXPECT_EQ(dropped.limit, Limit::kDisconnects);
    EXPECT_EQ(describe_failure({.capacity = dropped}), "");
    const Capacity broken = search_with([](Report& report) { report.broken = report.bots / 30; });
    EXPECT_THAT(describe_failure({.capacity = broken}), HasSubstr("at 30 bots"));
}

TEST(Capacity, DoesNotBlameTheServerWhenTheBotsFellBehind) {
    const Capacity capacity = search_with([](Report& report) {
        report.strain.busy = 1;
        if (report.bots > 30) report.figures.latency_p99_ms = 400;
    });
    EXPECT_EQ(capacity.limit, Limit::kLoadTester);
    EXPECT_THAT(describe_capacity(capacity), HasSubstr("at least 30 bots"));
}

TEST(Capacity, BlamesBotsThatFellBehindForDropsAndFailedJoinsButNotForRefusals) {
    const auto limit_with = [](void (*spoil)(Report&)) {
        return search_with([&](Report& report) {
                   report.strain.busy = 1;
                   if (report.bots > 30) spoil(report);
               })
            .limit;
    };
    EXPECT_EQ(limit_with([](Report& report) { report.disconnects = 1; }), Limit::kLoadTester);
    EXPECT_EQ(limit_with([](Report& report) { report.joined = 35; }), Limit::kLoadTester);
    EXPECT_EQ(limit_with([](Report& report) {
                  report.joined = 35;
                  report.refused = 5;
              }),
              Limit::kJoins);
    EXPECT_EQ(limit_with([](Report& report) { report.broken = 1; }), Limit::kErrors);
}

TEST(Capacity, OneStarvedBotFailsALevel) {
    const Capacity capacity = search_with([](Report& report) { report.starved = report.bots / 30; });
    EXPECT_EQ(capacity.bots, 20);
    EXPECT_EQ(capacity.limit, Limit::kSnapshotRate);
}

TEST(Capacity, AWrongChecksumFailsTheRunEvenInALevelThatWasCutShort) {
    const Capacity capacity = search_with([](Report& report) {
        if (report.bots < 20) return;
        report.cut = Report::Cut::kByDeadline;
        report.broken = 1;
    });
    EXPECT_EQ(capacity.limit, Limit::kErrors);
}

TEST(Capacity, WhatGoesWrongWhileTheBotsLeaveCounts) {
    const auto after = [](void (*spoil)(Report&)) {
        Capacity capacity = search_with(keep_healthy);
        Report left = capacity.levels.back().report;
        spoil(left);
        judge_leaving(left, capacity);
        return std::pair(capacity.bots, capacity.limit);
    };
    EXPECT_EQ(after(keep_healthy), std::pair(95U, Limit::kMaxBots));
    EXPECT_EQ(after([](Report& left) { left.broken = 1; }), std::pair(90U, Limit::kErrors));
    EXPECT_EQ(after([](Report& left) { left.disconnects = 1; }), std::pair(90U, Limit::kDisconnects));
    EXPECT_EQ(after([](Report& left) { left.cut = Report::Cut::kBySignal; }), std::pair(95U, Limit::kSignal));
}

TEST(Capacity, StopsAtTheMostBots) {
    const Capacity capacity = search_with(keep_healthy);
    EXPECT_EQ(capacity.bots, 95);
    EXPECT_EQ(name_of(capacity.limit), "max_bots");
    EXPECT_FALSE(capacity.is_servers_limit());
}

TEST(Capacity, StartsNoLevelThatItHasNoTimeFor) {
    const Capacity capacity = search_with(keep_healthy, {.step = 10, .max_seconds = 47});
    EXPECT_EQ(capacity.levels.size(), 3);
    EXPECT_EQ(name_of(capacity.limit), "max_seconds");
}

TEST(Capacity, ALevelThatWasCutShortDoesNotHold) {
    for (const Report::Cut cut : {Report::Cut::kBySignal, Report::Cut::kByDeadline}) {
        const Capacity capacity = search_with([&](Report& report) {
            if (report.bots == 20) report.cut = cut;
        });
        EXPECT_EQ(capacity.bots, 10);
        EXPECT_EQ(capacity.limit, cut == Report::Cut::kBySignal ? Limit::kSignal : Limit::kMaxSeconds);
    }
}

}  // namespace
}  // namespace lair::bots
