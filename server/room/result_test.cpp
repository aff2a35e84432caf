// Every seat ends in a result, which says what it started and ended with.
#include <gmock/gmock.h>

#include "journal/playback.h"
#include "journal/test_session.h"
#include "room/test_table.h"

namespace lair::room {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::string vault(const std::string& stat = "gold", const std::string& cells = "....") {
    return "movement = 'grid'\nrounds = { time = 1, pause = 1 }\nclasses.knight = {}\nstats.score = "
           "{}\nstats." +
           stat + " = { outlasts_rounds = true }\nmap.text = '" + cells + "'\n";
}

Admission with_gold(const std::string& subject, int32_t gold) {
    return {.name = subject, .subject = subject, .stats = {{"gold", gold}}, .visit = "visit" + subject};
}

struct Bank {
    Options options() {
        return {.uid = "uid",
                .on_unknown_stat = [this](const std::string& stat) { unknown.push_back(stat); },
                .on_result = [this](Result result) { results.push_back(std::move(result)); }};
    }

    void earn(const Guest& guest, const std::string& stat, int32_t amount) {
        const auto id = static_cast<sim::StatId>(game::index_of(table.world.config->stats, stat).value_or(0));
        sim::add_to_stat(table.world, game::player_of(table.room.game(), guest.player).id.slot, {id, amount});
    }

    Departure close() {
        table.room.close({});
        return read_departure(results.back()).value_or(Departure{});
    }

    std::vector<Result> results;
    std::vector<std::string> unknown;
    Table table{game::inline_world(vault()), options()};
};

TEST(SeatResults, AStatThatTheWorldLacksIsReportedAndKept) {
    Bank bank;
    EXPECT_TRUE(
        bank.table.admit({.name = "ada", .subject = "ada", .stats = {{"gems", 4}}, .visit = "v"}).player);
    EXPECT_THAT(bank.unknown, ElementsAre("gems"));
    const Departure left = bank.close();
    EXPECT_EQ(left.stats.at("gems"), 4);
    EXPECT_EQ(left.start, left.stats);
}

TEST(SeatResults, ARenamedStatIsKeptThroughAReloadOrARestartAndComesBackWithItsName) {
    for (const std::string cells : {"....", "....."}) {
        for (const bool is_undone : {false, true}) {
            Bank bank;
            const Guest& ada = bank.table.admit(with_gold("ada", 100));
            bank.earn(ada, "gold", -30);
            bank.table.room.reload(game::inline_world(vault("coins", cells)));
            EXPECT_THAT(bank.unknown, ElementsAre("gold"));
            bank.earn(ada, "coins", 2);
            if (is_undone) {
                bank.table.room.reload(game::inline_world(vault()));
                bank.earn(ada, "gold", 1);
            }
            const Departure left = bank.close();
            EXPECT_THAT(left.start, ElementsAre(Pair("coins", 0), Pair("gold", 100), Pair("score", 0)));
            EXPECT_THAT(left.stats,
                        ElementsAre(Pair("coins", 2), Pair("gold", is_undone ? 71 : 70), Pair("score", 0)));
        }
    }
}

TEST(SeatResults, APlayerForWhomANewMapHasNoPlaceGetsOne) {
    Bank bank;
    bank.table.admit(with_gold("ada", 1));
    bank.earn(bank.table.admit(with_gold("bea", 100)), "gold", 5);
    bank.table.room.reload(game::inline_world(vault("gold", ".")));
    ASSERT_EQ(bank.results.size(), 1U);
    const Departure left = read_departure(bank.results[0]).value_or(Departure{});
    EXPECT_EQ(std::tuple(left.subject, left.start.at("gold"), left.stats.at("gold")),
              std::tuple("bea", 100, 105));
    EXPECT_EQ(bank.close().subject, "ada");
}

TEST(SeatResults, AScoreCountsInOneRoundWheneverTheMapChanges) {
    for (const bool is_over : {false, true}) {
        Bank bank;
        const Guest& ada = bank.table.admit(with_gold("ada", 100));
        bank.earn(ada, "score", 7);
        bank.table.run(is_over ? 25 : 5);
        EXPECT_EQ(bank.results.size(), is_over ? 1U : 0U);
        bank.table.room.reload(game::inline_world(vault("gold", ".....")));
        EXPECT_THAT(bank.close().stats, ElementsAre(Pair("gold", 100), Pair("score", is_over ? 0 : 7)));
    }
}

TEST(SeatResults, ANewRoundsResetIsNoLossToTheAccount) {
    for (const bool changes_map : {false, true}) {
        Bank bank;
        bank.earn(bank.table.admit({.name = "ada", .subject = "ada", .stats = {{"score", 20}}, .visit = "v"}),
                  "score", 7);
        bank.table.run(25);
        if (changes_map) bank.table.room.reload(game::inline_world(vault("gold", ".....")));
        bank.table.run(20);
        const Departure left = bank.close();
        EXPECT_EQ(left.stats.at("score"), 0);
        EXPECT_EQ(left.stats.at("score") - left.start.at("score"), 7);
    }
}

TEST(SeatResults, OtherSeatsInACopyOfARoomHaveOtherIds) {
    const auto ids_for = [](const std::string& subject) {
        Bank bank;
        bank.table.admit(with_gold(subject, 0));
        bank.table.run(25);
        bank.close();
        return std::pair(bank.results.at(0).id, bank.results.at(1).id);
    };
    EXPECT_EQ(ids_for("ada"), ids_for("ada"));
    EXPECT_NE(ids_for("ada").first, ids_for("bea").first);
    EXPECT_NE(ids_for("ada").second, ids_for("bea").second);
}

// A room with a journal on a pretend disk.
struct Recorded {
    Recorded(journal::FakeDisk& disk, const std::string& toml)
        : world(content::parse_world("format = 1\n" + toml, "vault.toml", {})),
          journal(disk, {.folder = "data",
                         .log = [](bool, const std::string&) {},
                         .publish = [this](const journal::Result& result) { ids.push_back(result.id); }}),
          rooms(journal.recover([this](const std::string&) { return &world; })) {}

    void record(Room& room) { room.record(journal, {"uid", "code", false, "vault"}, world.bundle); }

    std::vector<std::string> ids;
    content::LoadedWorld world;
    journal::Journal journal;
    std::vector<journal::Recovered> rooms;
};

TEST(SeatResults, APlayerWhomRecoveryHasNoPlaceForGetsOne) {
    journal::FakeDisk disk;
    Recorded before(disk, vault());
    Table table(before.world.definition, {.uid = "uid"});
    before.record(table.room);
    table.admit(with_gold("ada", 1));
    table.admit(with_gold("bea", 1));
    table.room.suspend({});
    before.journal.drain();
    disk.kill();
    Recorded after(disk, vault("gold", "."));
    Room room(std::move(after.rooms.at(0).game), {.uid = "uid"});
    after.record(room);
    after.journal.drain();
    EXPECT_THAT(after.ids, ElementsAre("uid-leave-2-visitbea"));
}

TEST(SeatResults, ATickThatThrowsIsRecordedAndItsPlayersGetTheirs) {
    journal::FakeDisk disk;
    Recorded server(disk, R"(map.width = 9
        projectiles.arrow = {}
        weapons.bow = { form = 'projectile', projectile = 'arrow' }
        classes.archer.abilities.attack = 'bow')");
    Table table(server.world.definition, {.uid = "uid"});
    // The player takes the last id, and leaves none for its arrow.
    table.world.last_serial = std::numeric_limits<uint32_t>::max() - 1;
    server.record(table.room);
    Guest& ada = table.admit(with_gold("ada", 1));
    table.run(25);
    ada.input.set_buttons(1);
    std::string cause;
    try {
        table.run(20);
    } catch (const std::overflow_error& fault) {
        table.room.fail(cause = fault.what());
    }
    ASSERT_FALSE(cause.empty());
    server.journal.drain();
    EXPECT_THAT(server.ids, ElementsAre(testing::EndsWith("-visitada")));

    journal::Recording recording = journal::find_recordings(disk, "data").at(0);
    const journal::Segment segment = recording.read(0);
    journal::Replayer replayer(recording,
                               journal::restore(segment.checkpoint.value(), server.world.definition),
                               journal::Replayer::Mode::kExact);
    replayer.feed(segment.batches);
    const std::string expected =
        std::to_string(table.world.tick.count) + ", as it did when it was recorded: " + cause;
    EXPECT_THAT(
        [&] {
            while (replayer.step()) {
            }
        },
        testing::ThrowsMessage<journal::Diverged>(testing::EndsWith(expected)));
    journal::Playback playback(recording);
    while (playback.step()) {
    }
    EXPECT_EQ(playback.game().world.tick, table.world.tick - 1);
}

}  // namespace
}  // namespace lair::room
