#include "tools/replay_command.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <sstream>

#include "journal/playback.h"
#include "journal/replayer.h"
#include "journal/test_session.h"
#include "tools/test_folder.h"

namespace lair::tools {
namespace {

using testing::HasSubstr;

// Ada walks at 2 cells a second towards a wolf that is 8 cells off, and on past it.
struct Walk {
    Walk() {
        journal::Session session(disk, journal::den());
        session.walks_right = true;
        session.join();
        session.run(30);
        session.recorder->noted("pause");
        session.run(1270);
    }

    int replay(ReplayOptions options) {
        std::ostringstream stream;
        options.path = "data";
        const int status = run_replay(disk, options, stream);
        out = stream.str();
        return status;
    }

    std::string segment(size_t index) const { return disk.paths_ending(".segment").at(index); }

    journal::FakeDisk disk;
    std::string out;
};

TEST(Replay, ListsWhatHappened) {
    Walk walk;
    EXPECT_EQ(walk.replay({}), 0);
    EXPECT_THAT(
        walk.out,
        HasSubstr(
            "  tick 0  Ada joins as knight#2\n  tick 30  admin: pause\n  tick 1300  the recording ends"));
}

TEST(Replay, VerifiesAndATamperedInputFails) {
    Walk walk;
    EXPECT_EQ(walk.replay({.verify = true}), 0);
    EXPECT_THAT(walk.out, HasSubstr("1300 ticks; all 68 hashes agree"));
    journal::tamper(walk.disk, walk.segment(0), [](auto&, auto& batches) {
        std::get<game::Step>(std::get<game::Change>(batches[2].entries[5])).inputs[0].move_x = 990;
    });
    EXPECT_EQ(walk.replay({.verify = true}), 1);
    EXPECT_THAT(walk.out, HasSubstr("the state hash differs at tick 60"));
}

TEST(Replay, AMissingSegmentOtherRulesOrNoTickDoNotVerify) {
    Walk walk;
    walk.disk.remove(walk.segment(1));
    EXPECT_EQ(walk.replay({.verify = true}), 1);
    EXPECT_THAT(walk.out, HasSubstr("is not where the segment before ends"));
    walk.disk.remove(walk.segment(0));
    journal::tamper(walk.disk, walk.segment(0), [](auto&, auto& batches) { batches.clear(); });
    EXPECT_EQ(walk.replay({.verify = true}), 1);
    EXPECT_THAT(walk.out, HasSubstr("nothing to verify"));
    journal::tamper(walk.disk, walk.segment(0), [](auto& start, auto&) { start.rules = 0; });
    EXPECT_EQ(walk.replay({.verify = true}), 1);
    EXPECT_THAT(walk.out, HasSubstr("version 0 of the rules"));
}

TEST(Replay, WhyGivesAMonstersTransitions) {
    Walk walk;
    for (const char* name : {"1", "wolf#1", "wolf"}) {
        EXPECT_EQ(walk.replay({.why = name}), 0);
        EXPECT_THAT(walk.out,
                    HasSubstr("tick 42  wolf#1  idle -> warn  target_distance (3.9) < alert (4)\n"));
    }
    EXPECT_EQ(walk.replay({.why = "bear"}), 1);
}

using ReplayWith = InFolder;

TEST_F(ReplayWith, FindsTheFirstDecisionThatDiffers) {
    Walk walk;
    const auto replay_with = [&](const std::string& alert) {
        write("den.toml", journal::den(alert).bundle->files.at("den.toml"));
        return walk.replay({.with = folder / "den.toml"});
    };
    EXPECT_EQ(replay_with("4"), 0);
    EXPECT_THAT(walk.out, HasSubstr("no decision differs in 1300 ticks"));
    EXPECT_EQ(replay_with("6"), 0);
    EXPECT_THAT(walk.out, HasSubstr("tick 22  wolf#1\n    recorded: stays in idle\n"
                                    "    changed:  idle -> warn  target_distance (5.9) < alert (6)\n"));
}

constexpr const char* kFixtures = "server/journal/fixtures";

// Run with LAIR_WRITE_FIXTURE=NAME after raising kFormat or kSimulationVersion. Old fixtures stay as they
// are.
void write_fixture(journal::Disk& disk, const std::string& name) {
    const std::string folder = kFixtures + ("/" + name);
    ASSERT_TRUE(disk.list(folder).empty());
    journal::Session session(disk, content::load_world("keep", {"server/worlds"}), {.folder = folder});
    const EntityId first = session.join();
    session.join();
    session.run(590);
    session.leave(first);
    session.join();
    session.run(30);
    session.recorder->suspend();
    session.journal->drain();
}

TEST(Replay, EveryFixtureStillOpensAndThoseOfTheseRulesVerify) {
    const std::unique_ptr<journal::Disk> disk = journal::real_disk();
    if (const char* name = std::getenv("LAIR_WRITE_FIXTURE"))
        write_fixture(*disk, name);  // NOLINT(concurrency-mt-unsafe)
    int verified = 0;
    for (const journal::Disk::Entry& entry : disk->list(kFixtures)) {
        const std::string folder = kFixtures + ("/" + entry.name);
        journal::Recording recording = journal::find_recordings(*disk, folder).at(0);
        const journal::Checkpoint last = recording.read(recording.segment_count() - 1).checkpoint.value();
        const game::Game game = journal::restore(last, recording.world(last.world).definition);
        EXPECT_EQ(game.players.size(), 2U) << folder;
        EXPECT_EQ(game::find_violation(game), "") << folder;
        if (last.rules != journal::kSimulationVersion) continue;
        std::ostringstream out;
        EXPECT_EQ(run_replay(*disk, {.path = folder, .verify = true}, out), 0)
            << out.str() << "If the rules were meant to change, raise kSimulationVersion.";
        ++verified;
    }
    EXPECT_GT(verified, 0);
}

TEST(Replay, ARecordingOfOtherRulesSaysSoAndShowsItsCheckpoints) {
    const std::unique_ptr<journal::Disk> disk = journal::real_disk();
    const std::string folder = kFixtures + std::string("/format1-rules1");
    std::ostringstream out;
    EXPECT_EQ(run_replay(*disk, {.path = folder}, out), 0);
    EXPECT_THAT(out.str(), AllOf(HasSubstr("version 1 of the rules"), HasSubstr("Ada joins")));
    journal::Recording recording = journal::find_recordings(*disk, folder).at(0);
    journal::Playback playback(recording);
    playback.seek(Tick{610});
    EXPECT_EQ(playback.game().world.tick, Tick{600});
    EXPECT_EQ(playback.game().players.size(), 2U);
}

}  // namespace
}  // namespace lair::tools
