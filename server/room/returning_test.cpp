// Leaving a room and coming back to it.
#include "room/test_table.h"
#include "sim/combat.h"

namespace lair::room {
namespace {

std::shared_ptr<const game::Definition> arena(
    const std::string& more = "rounds = { time = 100, pause = 1 }") {
    return game::inline_world(more + R"(
        map = { width = 40, height = 10 }
        starts = [{ at = [1.5, 1.5] }]
        stats = { ammo = { start = 1 }, gold = { outlasts_rounds = true } }
        weapons = { nova = { form = 'area', cooldown = 60 }, sword = {} }
        classes.knight = { health = 100, respawns = false, abilities = { attack = 'nova' } }
        classes.witch = { health = 40, respawn_time = 5, abilities = { attack = 'sword' } }
        rules = [{ on = 'join', add = { ammo = 10, gold = 5 } }]
        )");
}

struct Arena : Table {
    using Table::Table;

    void quit(const Guest& guest) {
        v1::ClientMessage message;
        message.mutable_leave();
        guest.post(message);
        run();
    }

    int32_t stat(const Guest& guest, const std::string& name) const {
        return world.stats_of(guest.player.slot)[game::index_of(world.config->stats, name).value_or(0)];
    }

    const sim::Body& body(const Guest& guest) const { return world.bodies[guest.player.slot]; }
};

// NOLINTNEXTLINE(cert-err58-cpp)
const std::array<Admission, 2> kKnown{
    {{.name = "ada", .subject = "ada"}, {.name = "ada", .guest = "browser"}}};

TEST(Returning, AnAccountOrAGuestComesBackAsItLeftInEitherMovement) {
    for (const Admission& ada : kKnown) {
        for (const std::string more : {"movement = 'grid'", "rounds = { time = 100 }"}) {
            Arena table(arena(more));
            Guest& first = table.admit(ada);
            table.put(first.player, 20.5, 5.5);
            sim::hurt(table.world, {}, first.player.slot, 30);
            first.input.set_buttons(1);
            table.run(2);
            const uint64_t ready = first.view.status().abilities(0).ready_tick();
            ASSERT_GT(ready, 1000U);
            table.quit(first);
            table.run(10);
            const Guest& second = table.admit(ada);
            table.run();
            EXPECT_TRUE(second.received.at(0).welcome().returned());
            EXPECT_FALSE(first.received.at(0).welcome().returned());
            EXPECT_EQ(table.body(second).health, 70);
            EXPECT_EQ(table.x_of(second), 20.5);
            EXPECT_EQ(second.view.status().abilities(0).ready_tick(), ready);
            EXPECT_EQ(table.stat(second, "ammo"), 11) << "what is given for a round is given once";
            EXPECT_EQ(table.stat(second, "gold"), 10);
        }
    }
}

TEST(Returning, TheDeadStayDeadUntilTheRoundEndsWhateverClassTheyAskFor) {
    for (Admission ada : kKnown) {
        Arena table(arena("rounds = { time = 3, pause = 0.5 }"));
        const Guest& first = table.admit(ada);
        sim::kill(table.world, {}, first.player.slot);
        table.quit(first);
        const Guest& second = table.admit(ada);
        table.run(30);
        EXPECT_FALSE(table.body(second).is_living());
        EXPECT_EQ(game::find_violation(table.room.game()), "");
        table.quit(second);
        ada.player_class = "witch";
        const Guest& third = table.admit(ada);
        table.run(20);
        EXPECT_FALSE(table.body(third).is_living());
        table.run(30);
        EXPECT_EQ(table.room.game().round.number, 2);
        EXPECT_EQ(table.body(third).health, 40);
    }
}

TEST(Returning, AWaitToRespawnGoesOnAndAnotherClassHasTheSameShareOfHealth) {
    Arena table(arena());
    Admission ada{.name = "ada", .player_class = "witch", .subject = "ada"};
    const Guest& first = table.admit(ada);
    table.run();
    sim::kill(table.world, {}, first.player.slot);
    table.quit(first);
    ada.player_class = "";
    const Guest& second = table.admit(ada);
    table.run(98);
    EXPECT_FALSE(table.body(second).is_living());
    table.run();
    EXPECT_EQ(table.body(second).health, 40);
    sim::hurt(table.world, {}, second.player.slot, 30);
    table.quit(second);
    ada.player_class = "knight";
    EXPECT_EQ(table.body(table.admit(ada)).health, 25);
}

TEST(Returning, ALastingStatIsTheAccountsAndNotWhatTheRoomRemembers) {
    Arena table(arena());
    table.quit(table.admit({.name = "ada", .subject = "ada", .stats = {{"gold", 50}}}));
    const Guest& back =
        table.admit({.name = "ada", .subject = "ada", .left_with = {{"ammo", 0}, {"gold", 7}}});
    EXPECT_EQ(table.stat(back, "gold"), 7);
    EXPECT_EQ(table.stat(back, "ammo"), 1);
}

TEST(Returning, AWorldWithoutRoundsForgetsAfterAWhile) {
    Arena table(arena("tick_rate = 1"));
    const Guest& first = table.admit(kKnown[0]);
    sim::kill(table.world, {}, first.player.slot);
    table.quit(first);
    table.run(limits::kRememberSeconds);
    EXPECT_TRUE(table.body(table.admit(kKnown[0])).is_living());
}

TEST(Returning, AnEmptyRoomHasAFreshRoundForAStrangerOrAfterAMinute) {
    struct Case {
        size_t who = 0;
        int wait = 0;
        int32_t round = 0;
    };
    for (const auto [who, wait, round] : {Case{0, 20, 1}, {1, 20, 2}, {0, 20 * limits::kAbandonSeconds, 2}}) {
        Arena table(arena("rounds = { time = 10 }"));
        const Guest& first = table.admit(kKnown[0]);
        table.run(80);
        table.quit(first);
        table.run(wait);
        const Guest& next = table.admit(kKnown.at(who));
        table.run();
        EXPECT_EQ(next.view.room().round(), static_cast<uint32_t>(round));
        EXPECT_NEAR(static_cast<double>(next.view.room().ends_tick() - next.view.tick()),
                    round == 1 ? 120 : 200, 2);
        EXPECT_EQ(game::find_violation(table.room.game()), "");
    }
}

TEST(Returning, AGuestsKeyTakesItsSeatOver) {
    Arena table(arena());
    const Guest& first = table.admit(kKnown[1]);
    EXPECT_EQ(table.admit(kKnown[1]).player, first.player);
    EXPECT_NE(table.admit({.name = "ada", .guest = "another"}).player, first.player);
    EXPECT_NE(table.join().player, table.join().player);
}

}  // namespace
}  // namespace lair::room
