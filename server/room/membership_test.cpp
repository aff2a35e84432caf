#include "room/test_table.h"

namespace lair::room {
namespace {

using v1::Close;
using Purpose = Admission::Purpose;

std::shared_ptr<const game::Definition> small_hall(const std::string& more = "") {
    return game::inline_world(R"(
        map = { width = 200, height = 10 }
        max_players = 2
        starts = [{ at = [1, 1] }]
        stats = { score = { public = true }, gold = {} }
        classes.runner = { speed = 4 }
        )" + more);
}

Admission account(const std::string& subject, const std::string& key) {
    return {.name = subject, .subject = subject, .resume_token = "token-" + key, .key = key};
}

Admission resumer(const std::string& key) {
    return {.purpose = Purpose::kResumer, .resume_token = "token-" + key, .key = key};
}

Close::Reason reason_of(const Guest& guest) { return guest.close.value_or(Close()).reason(); }

// A table that keeps the results, and its seats for two seconds.
struct Club {
    explicit Club(const std::string& more = "")
        : table(small_hall(more),
                {.code = "club",
                 .timeouts = {.resume_seconds = 2},
                 .uid = "uid",
                 .on_result = [this](Result result) { results.push_back(std::move(result)); }}) {}

    std::vector<Result> results;
    Table table;
};

TEST(Resuming, ADroppedPlayerComesBackToTheSameBodyWithAWholeView) {
    Club club;
    Guest& first = club.table.admit(account("ada", "k1"));
    first.input.set_move_x(1000);
    club.table.run(10);
    first.wire->hung_up = true;
    club.table.run(30);
    EXPECT_EQ(club.table.room.occupancy(), (Occupancy{0, 1, 0}));

    const Guest& second = club.table.admit(resumer("k1"));
    club.table.run(100);
    EXPECT_EQ(second.player, first.player);
    EXPECT_EQ(second.view.welcome().resume_token(), "token-k1");
    EXPECT_EQ(second.view.player()->name, "ada");
    EXPECT_NEAR(club.table.x_of(second), 3.5, 0.01);
    EXPECT_EQ(club.table.room.occupancy(), (Occupancy{1, 1, 0}));
    EXPECT_TRUE(club.results.empty());
}

TEST(Resuming, AKeptSeatCountsUntilItsTimeIsUp) {
    Club club;
    club.table.join();
    club.table.admit(account("ada", "k1")).wire->hung_up = true;
    club.table.run(40);
    EXPECT_EQ(reason_of(club.table.join()), Close::REASON_ROOM_FULL);
    club.table.run();
    EXPECT_EQ(reason_of(club.table.admit(resumer("k1"))), Close::REASON_SEAT_GONE);
    EXPECT_FALSE(club.table.join().close);
    ASSERT_EQ(club.results.size(), 1U);
    EXPECT_NE(club.results[0].json.find(R"("outcome":"lost")"), std::string::npos);
}

TEST(Resuming, WhileTheOldLinkIsOpenOnePlayerRemainsOnTheNewOne) {
    Club club;
    Guest& old = club.table.admit(account("ada", "k1"));
    club.table.run(5);
    const Guest& fresh = club.table.admit(resumer("k1"));
    club.table.run(5);
    old.wire->hung_up = true;
    club.table.run(100);
    EXPECT_EQ(reason_of(old), Close::REASON_REPLACED);
    EXPECT_EQ(fresh.snapshots, 105);
    EXPECT_EQ(club.table.room.occupancy(), (Occupancy{1, 1, 0}));
}

TEST(Resuming, ASecondLoginTakesTheSeatAndTheFirstOnesTokenWithIt) {
    Club club;
    const Guest& first = club.table.admit(account("ada", "k1"));
    const Guest& second = club.table.admit(account("ada", "k2"));
    club.table.run();
    EXPECT_EQ(second.player, first.player);
    EXPECT_EQ(reason_of(first), Close::REASON_REPLACED);
    EXPECT_EQ(reason_of(club.table.admit(resumer("k1"))), Close::REASON_SEAT_GONE);
    EXPECT_EQ(club.table.admit(resumer("k2")).player, first.player);
}

TEST(Results, ALeavingPlayerIsReportedOnceWithItsPrivateStats) {
    Club club;
    Admission ada = account("ada", "k1");
    ada.stats = {{"gold", 7}, {"score", 3}};
    v1::ClientMessage leave;
    leave.mutable_leave();
    club.table.admit(ada).post(leave);
    club.table.run(100);
    ASSERT_EQ(club.results.size(), 1U);
    EXPECT_EQ(
        club.results[0].json,
        R"({"version":1,"id":"uid-leave-1","type":"leave","world":"story","room":"club","round":0,"tick":0,)"
        R"("outcome":"left","players":[{"id":1,"subject":"ada","name":"ada","class":"runner","score":3,)"
        R"("stats":{"score":3,"gold":7}}]})");
}

TEST(Results, EachRoundWithPlayersIsReportedOnce) {
    Club club("rounds = { time = 1, pause = 1 }");
    club.table.run(100);
    club.table.join();
    club.table.run(70);
    ASSERT_EQ(club.results.size(), 2U);
    EXPECT_EQ(club.results[0].id, "uid-round-1");
    EXPECT_EQ(club.results[1].id, "uid-round-2");
    EXPECT_NE(club.results[1].json.find(R"("outcome":"time_up")"), std::string::npos);
}

TEST(Results, AKickAndAClosedRoomFreeEverySeatConnectedOrNot) {
    Club club;
    const Guest& kicked = club.table.join();
    club.table.join().wire->hung_up = true;
    club.table.run();
    EXPECT_TRUE(club.table.room.remove(kicked.player.serial, {Close::REASON_KICKED, "Out."}));
    EXPECT_FALSE(club.table.room.remove(kicked.player.serial, {Close::REASON_KICKED, "Out."}));
    club.table.run();
    club.table.room.close({Close::REASON_ROOM_CLOSED, "Over."});
    EXPECT_EQ(reason_of(kicked), Close::REASON_KICKED);
    EXPECT_EQ(club.results.size(), 2U);
    EXPECT_EQ(club.table.room.occupancy(), Occupancy{});
}

std::vector<std::string> lines_heard(const Guest& guest) {
    std::vector<std::string> lines;
    for (const v1::ServerMessage& message : guest.received) {
        if (message.has_chat()) lines.push_back(message.chat().name() + ": " + message.chat().text());
    }
    return lines;
}

void say(const Guest& guest, const std::string& text) {
    v1::ClientMessage message;
    message.mutable_say()->set_text(text);
    guest.post(message);
}

TEST(Chat, EverybodyHearsALineWithItsControlsSpeltOut) {
    Club club;
    const Guest& speaker = club.table.admit(account("ada", "k1"));
    const Guest& watcher = club.table.admit({"eve", Purpose::kSpectator});
    say(speaker, "<b>hi</b>\n\x1b[2J");
    club.table.run();
    const std::vector<std::string> expected{R"(ada: <b>hi</b>\x0a\x1b[2J)"};
    EXPECT_EQ(lines_heard(speaker), expected);
    EXPECT_EQ(lines_heard(watcher), expected);
}

TEST(Chat, TheOthersHearOfAJoinAndALeaveButNotOfADrop) {
    Club club;
    const Guest& ada = club.table.admit(account("ada", "k1"));
    const Guest& bea = club.table.admit(account("bea", "k2"));
    club.table.run();
    bea.wire->hung_up = true;
    club.table.run();
    const Guest& back = club.table.admit(resumer("k2"));
    club.table.room.remove(back.player.serial, {Close::REASON_KICKED, "Out."});
    club.table.run();
    std::string heard;
    for (const Guest* guest : {&ada, &bea, &back}) {
        for (const v1::ServerMessage& message : guest->received) {
            if (message.has_presence())
                heard += message.presence().name() + (message.presence().joined() ? "+" : "-");
        }
    }
    EXPECT_EQ(heard, "bea+bea-");
}

TEST(Chat, ALineThatIsTooLongOrTooFastIsRefusedToItsSpeakerAlone) {
    Club club;
    const Guest& speaker = club.table.join();
    const Guest& other = club.table.join();
    say(speaker, std::string(257, 'x'));
    for (int i = 0; i < 6; ++i) say(speaker, std::string(256, 'x'));
    club.table.run(20);
    EXPECT_EQ(lines_heard(other).size(), 5U);
    EXPECT_EQ(lines_heard(speaker).at(5), ": Not sent: a line has 1 to 256 characters, not all blank.");
    EXPECT_EQ(lines_heard(speaker).at(6), ": Not sent: one line a second is the most.");
    say(speaker, "again");
    club.table.run();
    EXPECT_EQ(lines_heard(other).back(), "guest: again");
}

}  // namespace
}  // namespace lair::room
