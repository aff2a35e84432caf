#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "host/event_log.h"
#include "host/rooms/tick_schedule.h"

namespace lair::host {
namespace {

using namespace std::chrono_literals;

TEST(TickSchedule, TicksEqualRateTimesTimeWhenTicksAreHalfFull) {
    for (const int32_t rate : {1, 20, 30, 128}) {
        const TickSchedule::Time start;
        TickSchedule schedule(rate, start);
        int64_t ticks = 0;
        for (TickSchedule::Time now = schedule.next(start); now <= start + 1h; ++ticks) {
            now += std::chrono::nanoseconds(500ms) / rate;
            now = std::max(now, schedule.next(now));
        }
        EXPECT_EQ(ticks, rate * 3600);
    }
}

TEST(TickSchedule, AStallIsCaughtUpByAFewTicksAndNoMore) {
    const TickSchedule::Time start;
    TickSchedule schedule(20, start);
    int64_t overdue = 0;
    while (schedule.next(start + 3s) <= start + 3s) ++overdue;
    EXPECT_EQ(overdue, TickSchedule::kMostCatchUp);
    EXPECT_EQ(schedule.dropped(), 60 - overdue);
}

TEST(EventLog, AFloodIsCountedAndHidesNoOtherTopic) {
    std::vector<std::string> lines;
    EventLog log([&](bool, const std::string& line) { lines.push_back(line); });
    const EventLog::Time start = EventLog::Time() + 1h;
    for (int i = 0; i < 1000; ++i) log.write("noise", true, "bad", start);
    log.write("joined", false, "a\nb", start);
    log.write("noise", true, "bad", start + 1s);
    ASSERT_EQ(lines.size(), EventLog::kBurst + 2U);
    EXPECT_EQ(lines[EventLog::kBurst], "a\\x0ab");
    EXPECT_EQ(lines.back(), "bad (and 980 more like it)");
    EXPECT_EQ(log.totals(), "joined 1, noise 1001");
}

}  // namespace
}  // namespace lair::host
