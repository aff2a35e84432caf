#include "room/hello.h"
#include "room/test_table.h"

namespace lair::room {
namespace {

std::shared_ptr<const game::Definition> runway() {
    return game::inline_world(R"(
        map = { width = 4000, height = 10 }
        max_players = 3
        separation = false
        starts = [{ at = [1, 1] }]
        classes.runner = { speed = 4, abilities = { jab = 'jab', slam = 'slam' } }
        weapons.jab = { duration = 0.05, cooldown = 0.05 }
        weapons.slam = { cooldown = 1 })");
}

int64_t actions_started(const Guest& guest) {
    std::set<uint64_t> starts;
    client::View view;
    for (const v1::ServerMessage& message : guest.received) {
        if (message.has_welcome()) view.reset(message.welcome());
        if (!message.has_snapshot()) continue;
        view.apply(message.snapshot());
        if (view.player()->action_start_tick != 0) starts.insert(view.player()->action_start_tick);
    }
    return static_cast<int64_t>(starts.size());
}

TEST(Inputs, EightMovesATickAreNoFasterThanOne) {
    Table table(runway());
    Guest& eager = table.join();
    Guest& plain = table.join();
    eager.inputs_per_tick = 8;
    eager.input.set_move_x(1000);
    plain.input.set_move_x(1000);
    table.run(1000);
    EXPECT_EQ(table.x_of(eager), table.x_of(plain));
    EXPECT_NEAR(table.x_of(plain), 201.5, 0.01);
    EXPECT_FALSE(eager.close);
}

TEST(Inputs, OneMoveInFiveTicksIsHeldForThreeMoreAndItsButtonIsNot) {
    Table table(runway());
    Guest& guest = table.join();
    guest.inputs_per_tick = 0;
    guest.input.set_move_x(1000);
    guest.input.set_buttons(1);
    for (int i = 0; i < 10; ++i) {
        guest.send_input();
        table.run(5);
    }
    EXPECT_NEAR(table.x_of(guest), 1.5 + 10 * 4 * 0.2, 0.01);
    EXPECT_EQ(guest.view.self().ticks_since_input(), 4U);
    EXPECT_EQ(actions_started(guest), 10);
}

TEST(Inputs, APressInTheMiddleOfABurstKeepsItsAim) {
    Table table(runway());
    Guest& guest = table.join();
    for (uint32_t i = 0; i < 30; ++i) {
        guest.input.set_buttons(i == 10 ? 1 : 0);
        guest.input.set_aim(i * 256);
        guest.send_input();
    }
    table.run();
    EXPECT_EQ(actions_started(guest), 1);
    EXPECT_EQ(guest.view.player()->facing, 10U);
    EXPECT_EQ(guest.view.self().last_input(), guest.sequence);
}

TEST(Inputs, ASmallBacklogIsPlayedInOrderAndDrainsWithinASecond) {
    Table table(runway());
    Guest& guest = table.join();
    guest.send_input();
    table.run(5);
    EXPECT_EQ(guest.view.self().last_input(), guest.sequence - 1);
    table.run(20);
    EXPECT_EQ(guest.view.self().last_input(), guest.sequence);
}

TEST(Pacing, AClientWithA300MsRoundTripGetsEverySnapshot) {
    Table table(runway());
    const Guest& guest = table.join(3);
    table.run(20);
    const int64_t before = guest.snapshots;
    table.run(20 * 30);
    EXPECT_EQ(guest.snapshots - before, 20 * 30);
}

TEST(Pacing, ARouteThatGetsLongerIsLearnt) {
    Table table(runway());
    const Guest& guest = table.join();
    table.run(100);
    guest.wire->delay = 8;
    table.run(400);
    const int64_t before = guest.snapshots;
    table.run(100);
    EXPECT_EQ(guest.snapshots - before, 100);
}

TEST(Pacing, AClientThatStopsReadingCostsLittleAndIsClosed) {
    std::vector<std::string> reasons;
    Table table(runway(),
                {.on_disconnect = [&](const game::Player&, std::string_view, const Closing& closing) {
                    reasons.push_back(name_of(closing));
                }});
    Guest& deaf = table.join();
    const Guest& other = table.join();
    table.run(20);
    deaf.reads = false;
    table.run(15 * 20);
    EXPECT_LE(deaf.wire->down.size(), 8U);
    EXPECT_FALSE(deaf.wire->closed);
    table.run(2);
    EXPECT_EQ(reasons, std::vector<std::string>{"not_reading"});
    EXPECT_EQ(other.snapshots, table.room.counters().ticks);
}

TEST(Pacing, AClientThatAcknowledgesWithoutReadingHasOneSnapshotQueued) {
    Table table(runway());
    Guest& liar = table.join();
    table.run(20);
    liar.wire->bandwidth = 0;
    liar.wire->most_queued = 0;
    table.run();
    v1::ClientMessage message;
    message.mutable_input()->set_ack_tick(table.world.tick.count);
    liar.post(message);
    const size_t one_snapshot = liar.wire->most_queued;
    table.run(14 * 20);
    EXPECT_EQ(liar.wire->most_queued, one_snapshot);
    table.run(2 * 20);
    EXPECT_TRUE(liar.wire->closed);
}

TEST(Pacing, AfterAStallOneSnapshotCatchesUpAndTheDelayIsAsBefore) {
    Table table(game::shipped_world("siege"));
    Guest& guest = table.join();
    guest.input.set_move_x(700);
    table.run(40);
    guest.reads = false;
    guest.wire->delay = 1000;
    table.run(60);
    for (Wire::Packet& packet : guest.wire->up) packet.arrives = 0;
    for (Wire::Packet& packet : guest.wire->down) packet.arrives = 0;
    guest.wire->delay = 0;
    table.deliver(guest);
    const int64_t before = guest.snapshots;
    ASSERT_LT(guest.view.tick(), 50U);

    guest.reads = true;
    table.run();
    EXPECT_EQ(guest.snapshots, before + 1);
    EXPECT_EQ(guest.view.tick(), 101U);
    EXPECT_EQ(guest.view.self().last_input(), guest.sequence);
    table.run(20);
    EXPECT_EQ(guest.snapshots, before + 21);
}

TEST(Pacing, CooldownsAndAcknowledgementsWorkAcross31And32Bits) {
    for (const int bits : {31, 32}) {
        Table table(runway(), {.start = {(int64_t{1} << bits) - 50}});
        Guest& guest = table.join();
        guest.input.set_buttons(2);
        guest.input.set_move_x(1000);
        table.run(100);
        EXPECT_EQ(guest.snapshots, 100);
        EXPECT_EQ(actions_started(guest), 5);
        EXPECT_EQ(guest.view.status().abilities(1).ready_tick(), (uint64_t{1} << bits) + 51);
    }
}

v1::Close::Reason fate_of(const std::function<void(Guest&)>& misdeed, int ticks = 2) {
    Table table(runway());
    Guest& guest = table.join();
    const Guest& other = table.join();
    misdeed(guest);
    table.run(ticks);
    EXPECT_EQ(other.snapshots, ticks);
    EXPECT_EQ(table.room.occupancy().players, guest.close ? 1 : 2);
    return guest.close.value_or(v1::Close()).reason();
}

TEST(Seats, ABadClientIsClosedWithItsReasonAndNobodyElseNotices) {
    using v1::Close;
    const auto sends = [](const std::string& bytes) {
        return [bytes](Guest& guest) { guest.wire->up.push_back({0, bytes}); };
    };
    EXPECT_EQ(fate_of(sends("\xff\xff")), Close::REASON_BAD_MESSAGE);
    EXPECT_EQ(fate_of(sends({"\x12\x00", 2})), Close::REASON_BAD_MESSAGE) << "a second Hello";
    EXPECT_EQ(fate_of(sends("\x0a\x02\x30\x7f")), Close::REASON_BAD_MESSAGE) << "an ack from the future";
    EXPECT_EQ(fate_of(sends("\x78\x01")), Close::REASON_UNSPECIFIED) << "an unknown field is ignored";
    EXPECT_EQ(fate_of([](Guest& guest) { guest.inputs_per_tick = 100; }, 30),
              Close::REASON_TOO_MANY_MESSAGES);
    EXPECT_EQ(fate_of([](Guest& guest) { guest.inputs_per_tick = 0; }, 302), Close::REASON_SILENT);
}

TEST(Seats, APingIsAnsweredAndASilentClientIsPinged) {
    Table table(runway());
    Guest& guest = table.join();
    guest.inputs_per_tick = 0;
    v1::ClientMessage message;
    message.mutable_ping()->set_nonce(77);
    guest.post(message);
    table.run(60);
    EXPECT_EQ(guest.received.at(1).pong().nonce(), 77U);
    EXPECT_TRUE(guest.received.back().has_ping());
}

TEST(Seats, AFullRoomAndAnUnknownClassAreRefused) {
    Table table(runway());
    for (int i = 0; i < 3; ++i) table.join();
    std::unique_ptr<Link> link = std::make_unique<PretendLink>(std::make_shared<Wire>());
    EXPECT_EQ(table.room.join({}, link).value_or(Closing{}).reason, v1::Close::REASON_ROOM_FULL);
    EXPECT_EQ(table.room.join({.player_class = "runer"}, link).value_or(Closing{}).message,
              "unknown class 'runer'; did you mean 'runner'?");
    EXPECT_NE(link, nullptr);
}

TEST(Seats, ANameIsCountedInCharactersAndHasNoControls) {
    const auto accepts = [](const std::string& name) { return !check_name(name); };
    std::string longest;
    for (int i = 0; i < 32; ++i) longest += "狼";
    EXPECT_TRUE(accepts(longest));
    EXPECT_FALSE(accepts(longest + "x"));
    EXPECT_FALSE(accepts(""));
    EXPECT_FALSE(accepts("a\nb"));
    EXPECT_FALSE(accepts("\xc2\x9b[2J"));
}

}  // namespace
}  // namespace lair::room
