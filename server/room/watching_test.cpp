// Spectators, debuggers, pauses and reloads. The table holds every snapshot against the oracle.
#include "room/test_table.h"

namespace lair::room {
namespace {

void watch(const Guest& guest, uint32_t player) {
    v1::ClientMessage message;
    message.mutable_watch()->set_player_id(player);
    guest.post(message);
}

int64_t count_of(const Guest& guest, v1::ServerMessage::BodyCase body) {
    return std::count_if(guest.received.begin(), guest.received.end(),
                         [&](const v1::ServerMessage& message) { return message.body_case() == body; });
}

TEST(Spectators, SeeThroughOnePlayerAtATimeAndNothingWithoutOne) {
    Table table(game::shipped_world("keep"));
    const Guest& spectator = table.admit({"eve", Admission::Purpose::kSpectator});
    table.run(3);
    EXPECT_EQ(spectator.view.welcome().player_id(), 0U);
    EXPECT_TRUE(spectator.view.entities().empty());

    Guest& first = table.join();
    const Guest& second = table.join();
    first.input.set_move_x(1000);
    const auto followed_after = [&](uint32_t wish) {
        watch(spectator, wish);
        table.run(5);
        return spectator.view.status().watching();
    };
    table.run();
    EXPECT_EQ(followed_after(0), second.player.serial);
    EXPECT_EQ(followed_after(0), first.player.serial);
    EXPECT_EQ(followed_after(second.player.serial), second.player.serial);
    EXPECT_EQ(followed_after(1), second.player.serial) << "a monster is nobody to follow";
    table.room.remove(second.player.serial, {});
    table.run();
    EXPECT_EQ(spectator.view.status().watching(), first.player.serial);
    EXPECT_EQ(table.room.occupancy(), (Occupancy{1, 1, 1}));
}

TEST(Spectators, HaveALimitThatNeverKeepsADebuggerOut) {
    Table table(game::shipped_world("meadow"));
    for (size_t i = 0; i < limits::kSpectators; ++i)
        EXPECT_FALSE(table.admit({"eve", Admission::Purpose::kSpectator}).close);
    EXPECT_TRUE(table.admit({"eve", Admission::Purpose::kSpectator}).close);
    EXPECT_FALSE(table.admit({"designer", Admission::Purpose::kDebugger}).close);
}

TEST(Debuggers, SeeTheWholeRoomThroughFogWhilePlayersDoNot) {
    Table table(game::shipped_world("keep"));
    const Guest& debugger = table.admit({"designer", Admission::Purpose::kDebugger});
    const Guest& player = table.join();
    table.run(100);
    EXPECT_EQ(debugger.view.entities().size(), table.world.entity_count());
    EXPECT_LT(player.view.entities().size(), table.world.entity_count() / 2);
}

TEST(Pauses, StopTheGameOnlyAndAStepRunsOneTick) {
    Table table(game::shipped_world("meadow"));
    const Guest& player = table.join();
    table.join().wire->hung_up = true;
    table.run(10);
    table.room.set_paused(true);
    table.run(20 * 60);
    EXPECT_EQ(player.snapshots, 10);
    EXPECT_EQ(count_of(player, v1::ServerMessage::kPause), 61);
    EXPECT_EQ(table.room.occupancy(), (Occupancy{1, 2, 0})) << "the kept seat waits too";
    table.room.step_once();
    table.run(5);
    EXPECT_EQ(player.view.tick(), 11U);
    table.room.set_paused(false);
    table.run();
    EXPECT_EQ(player.view.tick(), 12U);
    EXPECT_FALSE(player.received.rbegin()[1].pause().paused());
}

TEST(Pauses, ViewsStayTrueThroughJoinsPausesAndReloads) {
    const auto world = [](uint32_t monsters, uint32_t size) {
        return game::shipped_world("crowd",
                                   {{"monsters", std::to_string(monsters)}, {"size", std::to_string(size)}});
    };
    Table table(world(60, 70));
    Random random{1};
    for (int turn = 0; turn < 300; ++turn) {
        const uint32_t deed = random.below(20);
        if (deed < 3 && table.guests.size() < 12) {
            using enum Admission::Purpose;
            table.admit({"guest", std::array{kPlayer, kSpectator, kDebugger}.at(deed)})
                .input.set_move_x(random.between(-1000, 1000));
        }
        if (deed == 3) table.room.reload(world(40 + random.below(40), 70 + 10 * (random.below(4) / 3)));
        table.room.set_paused(random.below(3) == 0);
        ASSERT_NO_FATAL_FAILURE(table.run(1 + static_cast<int>(random.below(3))));
    }
    EXPECT_GT(count_of(table.guests.front(), v1::ServerMessage::kWelcome), 5);
    for (const Guest& guest : table.guests)
        EXPECT_FALSE(guest.close) << guest.close.value_or(v1::Close()).message();
}

TEST(Reloads, ASlowClientHasOneWelcomeQueuedHoweverManyThereAre) {
    const auto meadow = game::shipped_world("meadow");
    Table table(meadow);
    const Guest& guest = table.join();
    table.run(5);
    const size_t welcome = guest.wire->most_queued;
    guest.wire->bandwidth = 0;
    for (int i = 0; i < 50; ++i) {
        table.room.reload(meadow);
        table.run();
    }
    EXPECT_LT(guest.wire->most_queued, 2 * welcome);
    guest.wire->bandwidth = welcome;
    table.run(10);
    EXPECT_EQ(guest.view.tick(), 65U);
}

}  // namespace
}  // namespace lair::room
