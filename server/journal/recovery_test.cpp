#include <gmock/gmock.h>

#include "journal/replayer.h"
#include "journal/test_session.h"

namespace lair::journal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// What a session leaves when it is killed after `ticks`.
struct Crash {
    explicit Crash(int ticks) {
        Session session(disk, den());
        player = session.join();
        session.run(ticks);
        hashes = session.hashes;
        disk.kill();
    }

    std::string segment(size_t index) const { return disk.paths_ending(".segment").at(index); }

    FakeDisk disk;
    EntityId player;
    std::map<int64_t, uint64_t> hashes;
};

TEST(Recovery, ARoomGoesOnThoughAnEarlierReleaseReadOtherWallsFromItsMap) {
    FakeDisk disk;
    Session before(disk, den());
    before.join();
    before.run(30);
    // As format 1 saved it, with the wolf where there is now no open cell.
    Checkpoint saved{.schema = game::schema_of(*before.world.definition),
                     .state = game::capture(*before.game)};
    saved.schema.ground += 1;
    saved.schema.pace = 0;
    saved.schema.maps.clear();
    saved.state.world.bodies[1].health = 7;
    auto walled = std::make_shared<game::Definition>(*before.world.definition);
    walled->walls.set_blocked({9, 1}, true);
    walled->terrain = std::make_shared<nav::Terrain>(walled->walls);

    const game::Game own = restore(saved, walled);
    EXPECT_EQ(own.world.bodies[1].health, 7);
    EXPECT_NE(map::cell_of(own.world.bodies[1].position), (map::Cell{9, 1}));
    EXPECT_EQ(own.world.bodies[2].position, before.game->world.bodies[2].position);
    EXPECT_NE(restore(saved, walled, false).world.bodies[2].health, 7);
    EXPECT_NE(restore(saved, walled, false).world.bodies[1].health, 7);
}

TEST(Recovery, ACrashIsLoggedThoughNothingOfItsLastSecondReachedTheDisk) {
    for (const bool is_orderly : {false, true}) {
        FakeDisk disk;
        Session first(disk, den());
        first.join();
        if (is_orderly) first.recorder->suspend();
        first.journal->drain();
        disk.kill();
        EXPECT_EQ(Session(disk, den()).log.find("was cut off") == std::string::npos, is_orderly);
    }
}

TEST(Recovery, EveryShippedWorldComesBackAndGoesOnHashForHash) {
    for (const std::string& name : content::playable_worlds("server/worlds")) {
        const content::LoadedWorld world = content::load_world(name, {"server/worlds"});
        if (world.definition->is_persistent) continue;  // it comes back without its players
        FakeDisk disk;
        Session first(disk, world);
        for (int i = 0; i < 6; ++i) {
            first.join();
            first.run(110);
        }
        FakeDisk copy = disk;
        copy.kill();
        Session second(copy, world);
        ASSERT_EQ(second.tick(), 660) << name << second.log;
        EXPECT_EQ(second.game->players[5].key, "key");
        first.run(300);
        second.run(300);
        EXPECT_EQ(second.hash(), first.hash()) << name;
    }
}

TEST(Recovery, ACutAtAnyByteLeavesAValidPrefix) {
    const Crash crash(60);
    const std::string whole = crash.disk.files.at(crash.segment(0)).bytes;
    const Framed framed = unframe(whole, "");
    const content::LoadedWorld world = den();
    for (size_t size = 0; size <= whole.size(); ++size) {
        FakeDisk disk = crash.disk;
        disk.write(crash.segment(0), size, "");
        const Session session(disk, world);
        const auto records = std::count_if(framed.records.begin(), framed.records.end(),
                                           [&](const auto& record) { return record.end <= size; });
        ASSERT_EQ(session.was_recovered, records > 0) << size;
        if (records == 0) {
            ASSERT_THAT(session.log, HasSubstr("is set aside"));
            continue;
        }
        ASSERT_EQ(session.tick(), (records - 1) * 20);
        ASSERT_EQ(session.hash(), crash.hashes.at(session.tick()));
        const size_t end = framed.records[records - 1].end;
        ASSERT_EQ(disk.read(crash.segment(0)).size(), end);
        ASSERT_EQ(session.log.find("are lost") != std::string::npos, end != size) << session.log;
    }
}

TEST(Recovery, AFlippedBitLeavesAValidPrefixAndTheEvidence) {
    const Crash crash(640);
    const content::LoadedWorld world = den();
    for (size_t at = 0; at < crash.disk.files.at(crash.segment(1)).bytes.size(); at += 5) {
        FakeDisk disk = crash.disk;
        std::string& file = disk.files[crash.segment(1)].bytes;
        file[at] = static_cast<char>(file[at] ^ (1 << at % 8));
        const std::string damaged = file;
        const Session session(disk, world);
        ASSERT_GE(session.tick(), 600) << at;
        ASSERT_EQ(session.hash(), crash.hashes.at(session.tick()));
        ASSERT_THAT(session.log, HasSubstr("is damaged"));
        ASSERT_EQ(disk.read(crash.segment(1) + ".damaged"), damaged);
    }
}

TEST(Recovery, AnInvalidCheckpointIsPassedOverWithNoTickLost) {
    Crash crash(640);
    tamper(crash.disk, crash.segment(1),
           [](Checkpoint& start, auto&) { start.state.world.bodies[1].state = sim::StateId{77}; });
    const Session session(crash.disk, den());
    EXPECT_THAT(session.log, HasSubstr("impossible ids; falling back"));
    EXPECT_EQ(session.hash(), crash.hashes.at(640));
}

TEST(Recovery, ACheckpointWithAThreatFromNobodyIsPassedOver) {
    Crash crash(640);
    tamper(crash.disk, crash.segment(1),
           [](Checkpoint& start, auto&) { start.state.ai.threats.edit(1).entries[0] = {EntityId{}, 5}; });
    const Session session(crash.disk, den());
    EXPECT_THAT(session.log, HasSubstr("impossible threats; falling back"));
    EXPECT_EQ(session.hash(), crash.hashes.at(640));
}

TEST(Recovery, ATailThatDivergesIsGivenUpButItsDeparturesStand) {
    FakeDisk disk;
    Session first(disk, den());
    const EntityId early = first.join();
    first.run(45);
    first.leave(early);
    const EntityId late = first.join();
    first.run(35);
    disk.kill();
    tamper(disk, disk.paths_ending(".segment")[0],
           [](auto&, std::vector<Batch>& batches) { ++batches[1].hash; });
    Session second(disk, den());
    EXPECT_THAT(second.log, HasSubstr("after tick 20 and up to tick 80 is lost"));
    EXPECT_THAT(second.game->players, IsEmpty());
    EXPECT_GT(second.join().serial, late.serial);
}

TEST(Recovery, DamageBringsBackNobodyWhoHasLeftAndGivesOutNoIdAgain) {
    FakeDisk disk;
    Session first(disk, den());
    const EntityId early = first.join();
    first.run(20);
    const std::string segment = disk.paths_ending(".segment")[0];
    const size_t second_batch = disk.read(segment).size();
    const EntityId late = first.join();
    for (const EntityId player : {early, late}) {
        first.recorder->result(leave_prefix("uid") + std::to_string(player.serial), "{}");
        first.leave(player);
    }
    first.run(40);
    disk.kill();
    disk.files[segment].bytes[second_batch + 20] ^= 1;
    Session second(disk, den());
    EXPECT_EQ(second.tick(), 20);
    EXPECT_THAT(second.game->players, IsEmpty());
    EXPECT_GT(second.join().serial, late.serial);
}

TEST(Recovery, ResultsThatCannotBeLoggedOutlastAnyNumberOfRestarts) {
    struct NoResults : FakeDisk {
        void write(const std::string& path, uint64_t offset, std::string_view bytes) override {
            if (path.ends_with(".results")) throw DiskError("no");
            FakeDisk::write(path, offset, bytes);
        }
    } disk;
    for (int run = 0; run < 3; ++run, disk.kill()) {
        Session session(disk, den());
        if (run == 0) session.leave(session.join());
        session.run(20);
        EXPECT_EQ(session.journal->gauges().waiting_results, 1U);
    }
    FakeDisk mended;
    mended.files = disk.files;
    EXPECT_THAT(Session(mended, den()).published, ElementsAre(testing::EndsWith(":leave-2")));
}

TEST(Recovery, AfterASuspensionNothingIsLostThoughTheWorldHasChanged) {
    FakeDisk disk;
    Session first(disk, den());
    first.run(7);
    const EntityId player = first.join({{.name = "Ada"}, {.stats = {{"gold", 12}}}});
    first.recorder->suspend();
    first.journal->drain();
    disk.lose_power({1});
    disk.remove(disk.paths_ending(".world")[0]);
    Session second(disk, den("9"));
    EXPECT_EQ(second.hash(), first.hash());
    EXPECT_EQ(second.game->world.stats_of(player.slot)[0], 12);
    EXPECT_EQ(second.game->world.raised.at(0).type, sim::kJoin);
    second.run(1);
    EXPECT_EQ(second.game->ai.trace.end(), 1U);
}

TEST(Recovery, ATailRunsUnderTheWorldsThatItRanUnder) {
    FakeDisk disk;
    Session first(disk, den("1"));
    first.walks_right = true;
    first.join();
    first.run(10);
    first.reload(den("7"));
    first.apply(game::Rekey{first.game->players[0].id.serial, "second login"});
    first.run(30);
    disk.kill();
    const Session second(disk, den("2"));
    EXPECT_EQ(second.hash(), first.hash());
    EXPECT_EQ(second.game->players[0].key, "second login");
    EXPECT_EQ(second.game->definition, second.world.definition);
}

TEST(Recovery, ARoomThatKeepsKillingTheServerIsSetAside) {
    struct Death {};
    Crash crash(40);
    const std::string segment = crash.disk.read(crash.segment(0));
    for (size_t attempt = 0; attempt < kRecoveryAttempts; ++attempt) {
        EXPECT_THROW(recover_rooms(crash.disk, "data",
                                   [](const std::string&) -> content::LoadedWorld* { throw Death(); }, {}),
                     Death);
    }
    const Session session(crash.disk, den());
    EXPECT_FALSE(session.was_recovered);
    EXPECT_EQ(crash.disk.read("data/aside/den-uid/000000000001.segment"), segment);
}

TEST(Recovery, AnEndedRoomStaysEnded) {
    FakeDisk disk;
    Session first(disk, den());
    first.run(30);
    first.recorder->end();
    first.journal->drain();
    disk.lose_power({1});
    EXPECT_FALSE(Session(disk, den()).was_recovered);
}

TEST(Recovery, ANewerFormatIsRefusedAndLeftUntouched) {
    for (const char* ending : {".segment", "/format"}) {
        Crash crash(40);
        crash.disk.files[crash.disk.paths_ending(ending)[0]].bytes.replace(0, 16, file_header(kFormat + 1));
        crash.disk.changes_left = 1000;
        EXPECT_THAT([&] { Session(crash.disk, den()); },
                    testing::ThrowsMessage<NewerFormat>(HasSubstr("use a newer release")));
        EXPECT_EQ(crash.disk.changes_left, 1000);
    }
}

TEST(Recovery, PowerLostAtAnyStepPublishesEachResultOnceAndOnlyForWhatStands) {
    const content::LoadedWorld world = den();
    for (uint64_t seed = 0; seed < 120; ++seed) {
        FakeDisk disk;
        Session first(disk, world);
        first.run(560);
        const std::vector<EntityId> players{first.join(), first.join(), first.join(), first.join()};
        disk.changes_left = static_cast<int64_t>(seed % 40);
        for (const EntityId player : players) {
            first.run(15);
            first.leave(player);
        }
        first.run(40);
        disk.lose_power({seed});
        const Session second(disk, world);
        ASSERT_GE(second.tick(), 560);
        std::vector<std::string> expected;
        for (const EntityId player : players) {
            if (second.tick() > 560 && game::find_player(*second.game, player.serial) == nullptr)
                expected.push_back("leave-" + std::to_string(player.serial));
        }
        ASSERT_EQ(second.published.size(), expected.size()) << seed << second.log;
        ASSERT_GE(second.published.size(), first.published.size());
        for (size_t index = 0; index < expected.size(); ++index) {
            ASSERT_THAT(second.published[index], testing::EndsWith(expected[index]));
            if (index < first.published.size()) {
                ASSERT_EQ(second.published[index], first.published[index]);
            }
        }
    }
}

TEST(Recovery, AResultThatComesAgainIsNotPublishedAgain) {
    FakeDisk disk;
    Session first(disk, den());
    first.recorder->result("round-1", "{}");
    first.run(20);
    disk.kill();
    Session second(disk, den());
    second.recorder->result("round-1", "{}");
    second.recorder->result("round-2", "{}");
    second.run(20);
    EXPECT_THAT(second.published, ElementsAre("1:round-1", "2:round-2"));
}

}  // namespace
}  // namespace lair::journal
