// The store's real thread, over a database that the test can take away. These also run under TSan.
#include "host/characters/character_store.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "store/database.h"

namespace lair::host {
namespace {

struct Outage {
    std::atomic<bool> is_on = false;
    std::atomic<bool> loses_an_answer = false;  // to a save that was committed
    std::atomic<int> calls = 0;
};

class FailingDatabase final : public store::Database {
public:
    explicit FailingDatabase(Outage& outage) : outage_(outage) {}

    bool connect() override { return real_->connect(); }
    std::vector<store::Reply> run(const store::Batch& batch) override {
        ++outage_.calls;
        if (outage_.is_on) throw store::Error("no route");
        std::vector<store::Reply> replies = real_->run(batch);
        if (batch.size() > 4 && outage_.loses_an_answer.exchange(false)) throw store::Error("no answer");
        return replies;
    }
    void abandon() noexcept override { real_->abandon(); }

private:
    Outage& outage_;
    std::unique_ptr<store::Database> real_ = store::sqlite_database(":memory:");
};

class ThreadedStore : public testing::Test {
protected:
    void start(net::Clock::duration retry_time = std::chrono::milliseconds(1)) {
        auto own = std::make_unique<FailingDatabase>(outage);
        database = own.get();
        characters.emplace(store::Store(std::move(own), {}),
                           CharacterStore::Options{.keeps_results = true, .retry_time = retry_time}, metrics,
                           log);
    }

    std::function<store::Sync()> next(store::Sync sync) {
        sync.world = "vale";
        sync.holder = "east";
        sync.version = ++version;
        sync.lease_ms = 600'000;
        sync.opens = true;
        return [sync] { return sync; };
    }

    std::optional<store::Synced> sync(store::Sync asked = {}) {
        const auto answer = std::make_shared<std::promise<std::optional<store::Synced>>>();
        std::future<std::optional<store::Synced>> future = answer->get_future();
        characters->sync(next(std::move(asked)),
                         [answer](auto synced) { answer->set_value(std::move(synced)); });
        return future.get();
    }

    void wait_until_flushed() {
        while (!characters->is_flushed()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        characters->stop();
    }

    std::string cell(std::string_view sql) {
        return database->run({{sql}})[0].rows.at(0).text(0).value_or("");
    }
    bool is_up() { return metrics.store_up.Value() == 1; }

    Outage outage;
    int64_t version = 0;
    EventLog log{[](bool, const std::string&) {}};
    Metrics metrics;
    store::Database* database = nullptr;
    std::optional<CharacterStore> characters;
};

TEST_F(ThreadedStore, WorkRunsInOrderOnAnotherThread) {
    start();
    std::vector<int> order;
    for (int number = 0; number < 3; ++number) {
        characters->sync(next({}), [&, number, caller = std::this_thread::get_id()](const auto& synced) {
            if (synced && std::this_thread::get_id() != caller) order.push_back(number);
        });
    }
    EXPECT_TRUE(sync({.claims = {"ann"}})->claims.at(0).is_granted);
    EXPECT_THAT(order, testing::ElementsAre(0, 1, 2));
}

TEST_F(ThreadedStore, WhileTheDatabaseIsDownWorkFailsWithoutWaitingForIt) {
    start(std::chrono::hours(1));
    outage.is_on = true;
    EXPECT_FALSE(sync());
    const int calls = outage.calls;
    EXPECT_FALSE(sync());
    EXPECT_EQ(outage.calls, calls);
    EXPECT_FALSE(is_up());
}

TEST_F(ThreadedStore, OneSyncThatIsRefusedIsNoOutage) {
    start(std::chrono::hours(1));
    sync();
    --version;
    EXPECT_FALSE(sync());
    EXPECT_TRUE(sync());
    EXPECT_TRUE(is_up());
}

TEST_F(ThreadedStore, ALastSyncAndResultsOutlastAnOutage) {
    start();
    sync({.claims = {"ann"}});
    outage.is_on = true;
    characters->sync(next({.saves = {{"ann", "last"}}, .ends = true}), {});
    for (int number = 0; number < 500; ++number) characters->add_result({std::to_string(number), "{}"});
    EXPECT_FALSE(sync());
    EXPECT_FALSE(characters->is_flushed() || characters->has_stored_all_results());

    outage.is_on = false;
    wait_until_flushed();
    EXPECT_EQ(cell("SELECT record FROM lair_characters WHERE holder IS NULL"), "last");
    EXPECT_EQ(cell("SELECT COUNT(*) FROM lair_results"), "500");
    EXPECT_TRUE(is_up() && characters->has_stored_all_results());
}

TEST_F(ThreadedStore, ALastSyncWhoseAnswerIsLostIsRepeatedWithAHigherVersion) {
    start();
    sync({.claims = {"ann"}});
    outage.loses_an_answer = true;
    characters->sync(next({.saves = {{"ann", "last"}}}), {});
    wait_until_flushed();
    EXPECT_EQ(cell("SELECT version FROM lair_leases"), "3");
}

TEST_F(ThreadedStore, TheOldestResultsGoWhenTooManyWait) {
    start();
    outage.is_on = true;
    for (const char* id : {"a", "b", "c"})
        characters->add_result({id, std::string(CharacterStore::kMostResultBytes / 2, 'x')});
    EXPECT_EQ(metrics.missed_results.Value(), 1);
    EXPECT_FALSE(characters->has_stored_all_results());
}

}  // namespace
}  // namespace lair::host
