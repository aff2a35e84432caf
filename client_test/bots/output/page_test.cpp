#include "bots/output/page.h"

#include <gmock/gmock.h>

#include "bots/measuring/tick_histogram.h"
#include "bots/output/json.h"
#include "bots/output/plot.h"
#include "bots/output/summary.h"

namespace lair::bots {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string metrics_text(int quick, int up_to_10_ms, int all, double seconds) {
    return "# TYPE lair_tick_seconds histogram\nlair_tick_lateness_seconds_sum 99\nlair_tick_seconds_sum " +
           std::to_string(seconds) + "\nlair_tick_seconds_bucket{le=\"5e-03\"} " + std::to_string(quick) +
           "\nlair_tick_seconds_bucket{le=\"0.01\"} " + std::to_string(up_to_10_ms) +
           "\nlair_tick_seconds_bucket{le=\"+Inf\"} " + std::to_string(all) + "\n";
}

TEST(TickHistogram, GivesTheTicksBetweenTwoReadings) {
    const TickHistogram before = parse_tick_histogram(metrics_text(10, 10, 50, 7)).value();
    const TickHistogram after = parse_tick_histogram(metrics_text(108, 110, 150, 7.25)).value();
    const TickTimes times = ticks_between(before, after).value();
    EXPECT_DOUBLE_EQ(times.mean_ms, 2.5);
    EXPECT_DOUBLE_EQ(times.p99_ms, 7.5);
    EXPECT_FALSE(ticks_between(after, after));
    EXPECT_FALSE(ticks_between(after, parse_tick_histogram(metrics_text(1, 1, 1, 0.001)).value()));
}

TEST(TickHistogram, AnAnswerThatWasCutOffIsNoReading) {
    const std::string text = metrics_text(10, 10, 50, 7);
    for (size_t size = 0; size < text.size(); ++size)
        EXPECT_FALSE(parse_tick_histogram(text.substr(0, size)));
}

TEST(Plot, AxesStepByRoundNumbers) {
    EXPECT_EQ(axis_step(0, 5), 1);
    EXPECT_EQ(axis_step(100, 5), 20);
    EXPECT_EQ(axis_step(101, 5), 50);
    EXPECT_DOUBLE_EQ(axis_step(0.4, 5), 0.1);
}

TEST(Page, TextFromOutsideStaysText) {
    const std::string markup = "<i a='\"&";
    const Outcome outcome{.report = {.bots = 1, .problems = {{markup, 1}}, .world = markup},
                          .timeline = {.metrics_failure = markup}};
    const std::string page = to_page(outcome, {.address = markup, .metrics_address = markup});
    EXPECT_THAT(page, Not(HasSubstr("<i ")));
    EXPECT_THAT(page, HasSubstr("&#60;i a=&#39;&#34;&#38; (1 bot)"));
}

TEST(Page, AMomentWithNoInputIsAGapAndNotAZero) {
    const Figures timed{.inputs_timed = 1, .latency_p50_ms = 50, .latency_p99_ms = 50, .latency_max_ms = 50};
    const Outcome outcome{
        .timeline = {.moments = {{.at = 0, .figures = timed}, {.at = 1}, {.at = 2, .figures = timed}}}};
    EXPECT_THAT(to_page(outcome, {}), HasSubstr("d='M46.0 10.0h0M504.0 10.0h0'"));
}

TEST(Page, NoOutputGivesALatencyThatWasNeverMeasured) {
    const Outcome outcome{.report = {.profiles = {{.name = "walk"}, {.name = "slow"}}}};
    EXPECT_THAT(to_page(outcome, {}), HasSubstr("<b>none timed</b><p>input latency, p99"));
    EXPECT_THAT(to_page(outcome, {}), HasSubstr("<td>none timed</td>"));
    EXPECT_THAT(to_summary(outcome), HasSubstr("input latency  none timed\n"));
    EXPECT_THAT(to_summary(outcome), Not(HasSubstr("0.0 ms")));
    EXPECT_THAT(to_json(outcome), HasSubstr(R"({"p50":null,"p99":null,"max":null})"));
    EXPECT_THAT(to_json(outcome), HasSubstr(R"("late_p99_ms":null)"));
}

TEST(Page, SaysAsTheSummaryDoesWhenTheBotsWereTheBottleneck) {
    for (const Strain strain : {Strain{0.5, 5}, Strain{0.95, 5}, Strain{0.5, 80}}) {
        const Outcome outcome{.report = {.strain = strain}};
        const bool pressed = strain.busy > 0.5 || strain.late_p99_ms > 5;
        for (const std::string& text : {to_page(outcome, {}), to_summary(outcome)})
            EXPECT_EQ(text.find("itself was the bottleneck") != std::string::npos, pressed);
    }
}

}  // namespace
}  // namespace lair::bots
