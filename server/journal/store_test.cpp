#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "journal/playback.h"
#include "journal/test_session.h"

namespace lair::journal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Store, AFullOrReadOnlyDiskStopsNothingAndIsGotOver) {
    for (const bool is_full : {true, false}) {
        FakeDisk disk;
        Session session(disk, den());
        const EntityId player = session.join();
        session.run(40);
        disk.read_only = !is_full;
        if (is_full) disk.capacity = disk.used() + 30;
        session.leave(player);
        session.run(400);
        EXPECT_FALSE(session.recorder->is_durable());
        EXPECT_THAT(session.log, HasSubstr("room den-uid is not durable"));
        EXPECT_EQ(std::count(session.log.begin(), session.log.end(), '\n'), 1);
        EXPECT_THAT(session.published, IsEmpty());

        disk.read_only = false;
        disk.capacity = SIZE_MAX;
        session.run(20 * Recorder::kRetrySeconds);
        EXPECT_TRUE(session.recorder->is_durable());
        EXPECT_THAT(session.log, HasSubstr("room den-uid is durable again"));
        EXPECT_THAT(session.published, ElementsAre("1:leave-2"));
        disk.lose_power({1});
        EXPECT_EQ(Session(disk, den()).hash(), session.hash());
    }
}

TEST(Store, ResultsGoOnWhenTheirFileIsDeleted) {
    FakeDisk disk;
    Session session(disk, den());
    for (int visit = 0; visit < 2; ++visit) {
        session.leave(session.join());
        session.run(20);
        disk.remove("data/results");
    }
    EXPECT_THAT(session.published, ElementsAre("1:leave-2", "2:leave-3"));
}

TEST(Store, RoomsComeBackFromAReadOnlyDisk) {
    FakeDisk disk;
    Session(disk, den()).run(40);
    disk.kill();
    disk.read_only = true;
    Session session(disk, den());
    EXPECT_EQ(session.tick(), 40);
    session.run(1);
    EXPECT_FALSE(session.recorder->is_durable());
}

TEST(Store, AFullQueueDropsTicksAndNeverAResult) {
    FakeDisk disk;
    Session session(disk, den(), {.most_queued_bytes = 8000});
    const EntityId player = session.join();
    session.drains = false;
    session.run(200);
    session.leave(player);
    session.run(200);
    EXPECT_FALSE(session.recorder->is_durable());
    session.drains = true;
    session.run(20 * (Recorder::kRetrySeconds + 1));
    EXPECT_TRUE(session.recorder->is_durable());
    EXPECT_THAT(session.log, HasSubstr("queue was full"));
    EXPECT_THAT(session.published, ElementsAre("1:leave-2"));
    disk.kill();
    EXPECT_EQ(Session(disk, den()).hash(), session.hash());
}

TEST(Store, CheckpointsLargerThanTheQueueCostNoRoomItsTicks) {
    const content::LoadedWorld herd = content::parse_world(R"(format = 1
        map.width = 100
        monsters.cow.behaviour = 'stand'
        behaviours.stand = { initial = 'on', states.on = {} }
        spawns = [{ kind = 'cow', count = 4000 }])",
                                                           "herd.toml", {});
    FakeDisk disk;
    Session session(disk, herd, {.most_queued_bytes = 200'000});
    Recorder neighbour(*session.journal, {"other", "code"}, *session.game, herd.bundle);
    EXPECT_TRUE(neighbour.is_durable());
    session.run(20 * (Recorder::kCheckpointSeconds - 1));
    session.drains = false;
    session.run(20 * 4);
    EXPECT_TRUE(session.recorder->is_durable());
    neighbour.end();
    session.journal->drain();
    EXPECT_THAT(session.log, Not(HasSubstr("queue was full")));
    EXPECT_EQ(session.journal->gauges().checkpoints, 3);
}

TEST(Store, ACheckpointWaitsWhileTheDiskIsBehind) {
    FakeDisk disk;
    Session session(disk, den(), {.most_queued_bytes = 1'000'000});
    session.drains = false;
    session.run(20 * (Recorder::kCheckpointSeconds + 5));
    session.journal->drain();
    EXPECT_EQ(session.journal->gauges().checkpoints, 1);
    session.drains = true;
    session.run(20);
    EXPECT_EQ(session.journal->gauges().checkpoints, 2);
    EXPECT_THAT(session.log, Not(HasSubstr("queue was full")));
}

TEST(Store, TheCapTakesTheOldestAndNeverWhatALiveRoomNeeds) {
    FakeDisk disk;
    Session session(disk, den(), {.most_bytes = 1});
    Recorder(*session.journal, {"other", "ended"}, *session.game, session.world.bundle).end();
    session.reload(den("5"));
    session.run(2000);
    EXPECT_THAT(disk.paths_ending(".segment"), ElementsAre("data/rooms/den-uid/000000000004.segment",
                                                           "data/rooms/den-uid/000000000005.segment"));
    EXPECT_THAT(disk.paths_ending(".world"), ElementsAre(HasSubstr(session.world.bundle->digest)));
    EXPECT_EQ(disk.list("data/rooms").size(), 1U);
    EXPECT_THAT(session.log, HasSubstr("over its cap"));
    disk.kill();
    EXPECT_EQ(Session(disk, den("5")).hash(), session.hash());
}

TEST(Store, TheCapHoldsAcrossARestart) {
    constexpr uint64_t kCap = 40'000;
    FakeDisk disk;
    for (int run = 0; run < 3; ++run, disk.kill()) {
        Session session(disk, den(), {.most_bytes = kCap});
        session.run(600 * 6);
        EXPECT_LE(session.journal->gauges().disk_bytes, kCap);
    }
    EXPECT_EQ(disk.paths_ending(".segment").size(), kCap / 4096 - 1);
}

TEST(Store, TheResultsLogKeepsTheLatestAndItsCursors) {
    FakeDisk disk;
    Session first(disk, den());
    for (int id = 1; id <= 45'000; ++id) {
        first.recorder->result(std::to_string(id), "{}");
        if (id % 5000 == 0) first.run(600);
    }
    disk.kill();
    const Session second(disk, den());
    EXPECT_EQ(second.published.size(), 25'000U);
    EXPECT_EQ(second.published.back(), "45045:45000") << "one number in a thousand is a final cursor";
}

TEST(Store, AnEmptyRoomWritesNothingAndGoesOnFromACheckpoint) {
    FakeDisk disk;
    Session session(disk, den());
    session.rests = true;
    session.leave(session.join());
    session.run(20 * Recorder::kRestSeconds);
    const size_t used = disk.used();
    session.run(20 * 100);
    EXPECT_EQ(disk.used(), used);
    session.join();
    session.run(40);
    Recording recording = find_recordings(disk, "data").at(0);
    Playback playback(recording);
    int ticks = 0;
    for (; playback.step(); ++ticks)
        ASSERT_EQ(game::state_hash(playback.game()), session.hashes.at(playback.game().world.tick.count));
    EXPECT_EQ(ticks, 20 * Recorder::kRestSeconds + 40);
    disk.kill();
    EXPECT_EQ(Session(disk, den()).hash(), session.hash());
}

TEST(Store, AnEndOnAFullDiskIsReportedOnceByTheNextServerAndACrashOnASoundOneIsNot) {
    for (const bool is_mended : {false, true}) {
        FakeDisk disk;
        Session first(disk, den());
        const EntityId player = first.join();
        first.run(20);
        disk.capacity = disk.used();
        first.leave(player);
        first.run(40);
        disk.capacity = SIZE_MAX;
        if (is_mended) first.run(20 * (Recorder::kRetrySeconds + 1));
        for (int start = 0; start < 2; ++start) {
            disk.kill();
            Session next(disk, den(), {.first_cursor = 100U * (start + 1U)});
            next.run(20);
            EXPECT_EQ(next.gaps, is_mended ? 0 : 1);
            EXPECT_EQ(next.log.find("results may be missing") != std::string::npos, !is_mended && start == 0);
        }
    }
}

TEST(Store, ResultsThatAreDroppedWhileTheDiskIsFullLeaveAGap) {
    FakeDisk disk;
    Session session(disk, den());
    session.run(20);
    disk.capacity = disk.used();
    for (int id = 0; id < 20'002; ++id) session.recorder->result(std::to_string(id), "{}");
    session.run(20);
    disk.capacity = SIZE_MAX;
    session.run(20 * (Recorder::kRetrySeconds + 1));
    EXPECT_EQ(session.published.size(), 20'000U);
    EXPECT_EQ(session.gaps, 1);
}

TEST(Playback, SeeksToAnyTickForwardsOrBack) {
    FakeDisk disk;
    Session session(disk, den());
    session.join();
    session.run(650);
    session.reload(den("9"));
    session.run(650);
    Recording recording(disk, "data/rooms/den-uid");
    Playback playback(recording);
    EXPECT_EQ(playback.last_tick(), Tick{1300});
    for (const int64_t tick : {700, 3, 1300, 600, 601, 599, 1200, 0}) {
        playback.seek({tick});
        EXPECT_EQ(game::state_hash(playback.game()), session.hashes.at(tick)) << tick;
    }
    playback.seek({9999});
    EXPECT_EQ(playback.game().world.tick, Tick{1300});
}

TEST(RealDisk, TheWritersThreadFillsItAndASecondServerIsRefused) {
    const std::string folder = testing::TempDir() + "lair-journal-" + std::to_string(getpid());
    uint64_t hash = 0;
    {
        const std::unique_ptr<Disk> disk = real_disk();
        Session session(*disk, den(), {.folder = folder});
        session.drains = false;
        session.journal->start();
        session.leave(session.join());
        session.run(705);
        session.recorder->suspend();
        session.journal->stop();
        hash = session.hash();
        EXPECT_THAT([&] { Journal(*real_disk(), {.folder = folder}); },
                    testing::ThrowsMessage<DiskError>(HasSubstr("another server is using")));
    }
    const std::unique_ptr<Disk> disk = real_disk();
    const Session session(*disk, den(), {.folder = folder});
    EXPECT_EQ(session.hash(), hash);
    EXPECT_THAT(session.published, ElementsAre("1:leave-2"));
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace lair::journal
