// Real tick threads under an acceptor thread that is the test's own. These also run under TSan.
#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <future>

#include "game/test_story.h"
#include "host/rooms/matchmaker.h"

namespace lair::host {
namespace {

// The client's end. The room's thread writes it and the test reads it.
struct Patron {
    std::atomic<bool> is_welcomed = false;
    std::atomic<int> reason = 0;
    std::atomic<int> snapshots = 0;
    std::atomic<bool> hangs_up = false;
    std::atomic<bool> is_closed = false;
    std::atomic<bool> breaks_the_room = false;

    bool is_answered() const { return is_welcomed || is_closed; }
};

class PatronLink final : public Link {
public:
    explicit PatronLink(std::shared_ptr<Patron> patron) : patron_(std::move(patron)) {}
    ~PatronLink() override { patron_->is_closed = true; }

    void poll() override {
        if (patron_->breaks_the_room) throw std::logic_error("a fault in a tick");
    }
    Incoming next() override {
        if (patron_->hangs_up) return {Status::kGone};
        return {std::exchange(owes_ack_, false) ? Status::kMessage : Status::kNothing, ack_};
    }
    void send(std::string_view bytes) override {
        v1::ServerMessage message;
        message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
        if (message.has_welcome()) patron_->is_welcomed = true;
        if (message.has_close()) patron_->reason = message.close().reason();
        if (!message.has_snapshot()) return;
        ++patron_->snapshots;
        v1::ClientMessage answer;
        tick_ = message.snapshot().has_tick() ? message.snapshot().tick() : tick_ + 1;
        answer.mutable_input()->set_ack_tick(tick_);
        ack_ = answer.SerializeAsString();
        owes_ack_ = true;
    }
    void flush() override {}
    size_t queued() const override { return 0; }
    std::string_view address() const override { return "patron"; }

private:
    std::shared_ptr<Patron> patron_;
    std::string ack_;
    uint64_t tick_ = 0;
    bool owes_ack_ = false;
};

content::LoadedWorld booth(int speed = 4) {
    return content::parse_world(
        "format = 1\ntick_rate = 100\nmax_players = 3\nmap.width = 16\nclasses.player.speed = " +
            std::to_string(speed),
        "booth.toml", {"server/worlds"});
}

class Threaded : public testing::Test {
protected:
    ~Threaded() override {
        directory.stop();
        bool is_settled = false;
        directory.when_settled([&] { is_settled = true; });
        run_until([&] { return is_settled; });
    }

    std::shared_ptr<Patron> arrive(const std::string& room = "", const std::string& subject = "") {
        const auto patron = std::make_shared<Patron>();
        matchmaker.place(std::make_shared<Arrival>(
            Arrival{.link = std::make_unique<PatronLink>(patron),
                    .ip = "127.0.0.1",
                    .admission = {.name = "patron", .subject = subject, .key = std::to_string(++arrivals)},
                    .room = room}));
        return patron;
    }

    // The deadline only ever ends a failing test.
    void run_until(const std::function<bool()>& is_done) {
        const net::Clock::time_point deadline = net::Clock::now() + std::chrono::seconds(120);
        while (!is_done()) {
            ASSERT_LT(net::Clock::now(), deadline);
            acceptor.run_for(std::chrono::milliseconds(2));
        }
    }

    int arrivals = 0;
    ServerOptions options{.resume_seconds = 0};
    EventLog log{[](bool, const std::string&) {}};
    Metrics metrics;
    net::Loop acceptor;
    net::Loop::Hold hold = acceptor.hold();
    Services services{options, log, metrics, acceptor};
    Ledger ledger;
    Results results{
        0,
        false,
        {[this](const room::Result& result, int64_t cursor) { ledger.note_published(result, cursor, 0); },
         [](const std::string&) {}}};
    Directory directory{services, {booth()}, results, ledger, 3};
    Matchmaker matchmaker{services, directory, ledger};
};

TEST_F(Threaded, ARaceForTheLastSeatsFillsTheRoomAndRefusesTheRest) {
    std::vector<std::shared_ptr<Patron>> patrons(50);
    for (auto& patron : patrons) patron = arrive("booth");
    run_until([&] {
        return std::all_of(patrons.begin(), patrons.end(), [](const auto& p) { return p->is_answered(); });
    });
    EXPECT_EQ(
        std::count_if(patrons.begin(), patrons.end(), [](const auto& p) { return p->is_welcomed.load(); }),
        3);
    EXPECT_EQ(std::count_if(patrons.begin(), patrons.end(),
                            [](const auto& p) { return p->reason == v1::Close::REASON_ROOM_FULL; }),
              47);
}

TEST_F(Threaded, QuickJoinsFillOneRoomAfterAnotherOverAllThreadsAndTheRoomsCloseAgain) {
    std::vector<std::shared_ptr<Patron>> patrons(30);
    for (auto& patron : patrons) patron = arrive();
    run_until([&] { return directory.totals().players == 30; });
    std::set<size_t> threads;
    for (const auto& [code, entry] : directory.rooms()) threads.insert(entry.room->thread_number());
    EXPECT_EQ(directory.rooms().size(), 10U);
    EXPECT_EQ(threads.size(), 3U);
    for (const auto& patron : patrons) patron->hangs_up = true;
    run_until([&] {
        directory.sweep(net::Clock::now());
        return directory.rooms().size() == 1 && metrics.results.Value() == 30;
    });
}

TEST_F(Threaded, AmidClosesReloadsAndDropsEverybodyGetsASeatOrAReason) {
    Random random{18};
    std::vector<std::shared_ptr<Patron>> patrons;
    for (int turn = 0; turn < 600; ++turn) {
        RoomEntry& some = std::next(directory.rooms().begin(),
                                    random.below(static_cast<uint32_t>(directory.rooms().size())))
                              ->second;
        patrons.push_back(arrive(random.below(2) == 0 ? some.spec().code : "",
                                 "account" + std::to_string(random.below(40))));
        patrons[random.below(static_cast<uint32_t>(patrons.size()))]->hangs_up = true;
        if (random.below(8) == 0) directory.close(some, {v1::Close::REASON_ROOM_CLOSED, "Closed."});
        if (random.below(50) == 0) directory.replace_world(0, booth(1 + turn % 5));
        if (random.below(3) == 0) acceptor.run_for(std::chrono::milliseconds(1));
        directory.sweep(net::Clock::now());
        for (const auto& [code, entry] : directory.rooms()) ASSERT_LE(entry.occupancy.seats, 3);
    }
    run_until([&] {
        return std::all_of(patrons.begin(), patrons.end(), [](const auto& p) { return p->is_answered(); });
    });
    for (const auto& patron : patrons) EXPECT_TRUE(patron->is_welcomed || patron->reason != 0);
    run_until([&] { return directory.totals().seats <= 40; });
}

TEST_F(Threaded, ARoomThatMovesBetweenThreadsTicksOnAndDoesItsWorkInOrder) {
    std::array<std::optional<TickThread>, 2> threads;
    for (size_t number = 0; number < threads.size(); ++number) threads.at(number).emplace(number, log, true);
    const auto room = std::make_shared<HostedRoom>(services, *threads[0], RoomSpec{"nomad"},
                                                   RoomListener{[](room::Occupancy) {}});
    room->start(booth());
    std::vector<int> order;
    int answers = 0;
    for (int turn = 0; turn < 200; ++turn) {
        room->move_to(*threads.at(turn % 2));
        // Work that is right behind a move races with it.
        if (turn % 4 == 1) run_until([&] { return room->thread_number() == 1; });
        room->visit([&order, turn](room::Room&, const RoomHistory&) { order.push_back(turn); },
                    [&](bool) { ++answers; });
        if (turn % 2 == 0) run_until([&] { return answers == turn + 1; });
    }
    run_until([&, tick = room->figures().tick.load()] {
        return answers == 200 && room->figures().tick > tick + 2;
    });
    EXPECT_TRUE(std::ranges::is_sorted(order));
    EXPECT_GT(metrics.room_moves.Value(), 0);
    room->close({});
}

TEST_F(Threaded, AnExceptionClosesItsOwnRoomOnly) {
    const std::shared_ptr<Patron> culprit = arrive("booth");
    const std::shared_ptr<Patron> neighbour = arrive("booth");
    std::vector<std::shared_ptr<Patron>> others(6);
    for (auto& other : others) other = arrive(directory.open(0, {}).spec().code);
    run_until([&] { return directory.totals().players == 8; });
    culprit->breaks_the_room = true;
    run_until([&] { return neighbour->is_closed && directory.find("booth") == nullptr; });
    EXPECT_EQ(neighbour->reason, v1::Close::REASON_INTERNAL_ERROR);
    for (const auto& other : others)
        run_until([&, before = other->snapshots.load()] { return other->snapshots > before + 2; });
    EXPECT_EQ(metrics.room_failures.Value(), 1);
    directory.sweep(net::Clock::now());
    const std::shared_ptr<Patron> next = arrive("booth");
    run_until([&] { return next->snapshots > 0; });
}

TEST_F(Threaded, AThreadThatStopsTurningIsHungUntilItTurnsAgain) {
    std::promise<void> release;
    std::atomic<bool> is_stuck = false;
    directory.find("booth")->room->visit(
        [&, wait = release.get_future().share()](room::Room&, const RoomHistory&) {
            is_stuck = true;
            wait.wait();
        });
    run_until([&] { return is_stuck.load(); });
    // Late enough for the others to be hung too, unless they turn from now on.
    const net::Clock::time_point later =
        net::Clock::now() + TickThread::kHangTime + std::chrono::nanoseconds(1);
    run_until([&] { return directory.hung_threads(later) < 2; });
    EXPECT_EQ(directory.hung_threads(later), 1U);
    release.set_value();
    run_until([&] { return directory.hung_threads(later) == 0; });
}

}  // namespace
}  // namespace lair::host
