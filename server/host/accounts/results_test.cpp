#include "host/accounts/results.h"

#include <gtest/gtest.h>

#include "host/accounts/handover.h"
#include "host/accounts/ledger.h"
#include "host/json.h"

namespace lair::host {
namespace {

struct Feed {
    explicit Feed(int64_t origin, bool has_journal = false)
        : results(origin, has_journal,
                  {[](const room::Result&, int64_t) {}, [this](const std::string&) { ++losses; }}) {}

    void publish(size_t count) {
        while (count-- > 0) results.publish({"id", std::to_string(++published)});
    }

    // Reads on from the last page.
    Json poll() {
        const Json page = Json::parse(results.page_after(cursor));
        cursor = page["cursor"];
        return page;
    }

    int losses = 0;
    int published = 0;
    int64_t cursor = 0;
    Results results;
};

TEST(Results, AReaderAndTheLogAreToldWhenSomeAreDroppedUncollected) {
    Feed feed(100);
    EXPECT_EQ(feed.poll()["missed"], false);
    feed.publish(Results::kMostKept + 2);
    EXPECT_EQ(feed.losses, 1);
    const Json page = feed.poll();
    EXPECT_EQ(page["missed"], true);
    EXPECT_EQ(page["results"][0], 3);
    EXPECT_EQ(page["results"].size(), Results::kPage);
    EXPECT_EQ(feed.poll()["missed"], false);
    while (!feed.poll()["results"].empty()) {
    }
    feed.publish(Results::kMostKept);
    EXPECT_EQ(feed.losses, 2);
    EXPECT_EQ(feed.poll()["missed"], false);
}

TEST(Results, OneIsCollectedOnlyOnceALaterCursorPassesIt) {
    Feed feed(100);
    feed.publish(2);
    feed.poll();
    feed.results.page_after(feed.cursor + 5000);
    EXPECT_EQ(feed.results.uncollected().size(), 2U);
    EXPECT_FALSE(feed.results.is_collected());
    feed.poll();
    EXPECT_TRUE(feed.results.is_collected());
}

TEST(Results, AnotherRunsCursorHasMissedSomeUnlessItIsThatRunsLast) {
    for (const int64_t next_origin : {50, 900'000}) {
        for (const bool sees_the_end : {false, true}) {
            Feed first(10'000);
            first.publish(1500);
            first.poll();
            first.poll();
            first.results.close(false);
            if (sees_the_end) first.poll();
            Feed second(next_origin);
            second.publish(1);
            second.cursor = first.cursor;
            const Json page = second.poll();
            EXPECT_EQ(page["missed"], !sees_the_end);
            EXPECT_EQ(page["results"].size(), 1U);
            EXPECT_EQ(second.poll()["missed"], false);
        }
    }
}

TEST(Results, AGapInTheJournalIsMissedByThoseWhoReadAcrossIt) {
    Feed feed(100, true);
    feed.results.publish({"a", "1"}, 5);
    EXPECT_EQ(feed.poll()["missed"], false);
    feed.results.publish({"gap-1", ""}, 101);
    EXPECT_EQ(text_of(feed.poll()), R"({"results":[],"cursor":101,"missed":true})");
    EXPECT_EQ(feed.poll()["missed"], false);
    feed.results.close(true);
    EXPECT_EQ(feed.poll()["missed"], true);
}

TEST(Handover, WaitsForABackendThatThereMayBeAndNoLongerThanItMay) {
    using std::chrono::seconds;
    using enum Handover::Backend;
    const ServerOptions options{.drain_seconds = 60};
    EventLog log{[](bool, const std::string&) {}};
    Metrics metrics;
    net::Loop loop;
    const Services services{options, log, metrics, loop};
    const net::Clock::time_point start = net::Clock::now();
    for (const auto& [backend, has_polled, count, wait] : {std::tuple{kExpected, false, 1, 60},
                                                           {kPossible, false, 1, 5},
                                                           {kNone, false, 1, 0},
                                                           {kNone, true, 1, 60},
                                                           {kExpected, false, 0, 0},
                                                           {kExpected, true, 0, 5}}) {
        Feed feed(100);
        Handover handover(services, feed.results, backend);
        if (has_polled) {
            feed.poll();
            handover.note_poll(start);
        }
        feed.publish(count);
        handover.begin(false, start);
        EXPECT_TRUE(wait == 0 || !handover.is_over(start + seconds(wait - 1)));
        EXPECT_TRUE(handover.is_over(start + seconds(wait)));
        feed.poll();
        feed.poll();
        EXPECT_TRUE(handover.is_over(start));
    }
}

room::Result leaving(const std::string& visit, int32_t gold, const std::string& world = "den") {
    const Json player{{"subject", "ada"}, {"stats", {{"gold", gold}}}, {"tokens", {"5000-old"}}};
    return {
        "uid-leave-1-" + visit,
        text_of({{"type", "leave"}, {"world", world}, {"room", "r"}, {"players", Json::array({player})}})};
}

int32_t gold_by(const Ledger& ledger, int64_t cursor, const std::string& token_world = "den") {
    room::Admission admission;
    ledger.fill_in({.subject = "ada", .world = token_world, .stats = {{"gold", 100}}}, cursor, "den",
                   admission);
    return admission.stats.at("gold");
}

TEST(Ledger, ATokenCountsOnlyIfItAllowsForEverySeatThatHasEnded) {
    Ledger ledger;
    EXPECT_EQ(gold_by(ledger, 10), 100);
    ledger.note_unpublished(leaving("a", 70), 0);
    ledger.note_unpublished(leaving("b", 40), 0);
    ledger.note_published(leaving("b", 40), 11, 0);
    EXPECT_EQ(gold_by(ledger, 11), 40);
    ledger.note_published(leaving("a", 70), 12, 0);
    EXPECT_EQ(gold_by(ledger, 11), 40);
    EXPECT_EQ(gold_by(ledger, 12), 100);
}

TEST(Ledger, WorldsShareABalanceOnlyByATokenForAnyWorld) {
    Ledger ledger;
    ledger.note_published(leaving("a", 70), 11, 0);
    ledger.note_published(leaving("b", 40, "keep"), 12, 0);
    EXPECT_EQ(gold_by(ledger, 10), 70);
    EXPECT_EQ(gold_by(ledger, 10, ""), 40);
}

TEST(Ledger, AnAccountIsForgottenOnlyWhenNoTokenCanBeMisread) {
    Ledger ledger;
    ledger.note_published(leaving("a", 70), 11, 0);
    EXPECT_LT(ledger.date_token({.subject = "ada", .id = "5000-old"}, 11), 11);
    EXPECT_EQ(ledger.date_token({.subject = "ada", .id = "5000-new"}, 11), 11);
    ledger.forget_old(4999, 11);
    ledger.forget_old(5000, 10);
    EXPECT_EQ(gold_by(ledger, 10), 70);
    ledger.forget_old(5000, 11);
    EXPECT_EQ(ledger.size(), 0U);
    EXPECT_FALSE(ledger.reaches_back_to(10));
    EXPECT_TRUE(ledger.reaches_back_to(11));
}

}  // namespace
}  // namespace lair::host
