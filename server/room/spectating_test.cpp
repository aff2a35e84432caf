// Who may see through whose eyes, and what all are told of a round.
#include "room/test_table.h"
#include "sim/combat.h"

namespace lair::room {
namespace {

std::shared_ptr<const game::Definition> long_field(const std::string& more) {
    return game::inline_world(more + R"(
        map = { width = 200, height = 10 }
        stats.score = { public = true }
        classes.knight = { respawns = false }
        )");
}

constexpr const char* kDeathmatch = "fog = true\nfriendly_fire = true\n";

Admission watcher(std::optional<bool> may_spectate = {}) {
    return {.name = "eve", .purpose = Admission::Purpose::kSpectator, .may_spectate = may_spectate};
}

TEST(Spectating, TheWorldAndTheTokenSayWhoMayAndFogBetweenFoesNeedsAnInvitation) {
    // For a token that is silent, allows it, and forbids it.
    for (const auto& [world, expected] :
         std::map<std::string, std::string>{{"fog = true", "yyn"},
                                            {"friendly_fire = true", "yyn"},
                                            {kDeathmatch, "nyn"},
                                            {std::string(kDeathmatch) + "spectators = 'anyone'", "yyn"},
                                            {"spectators = 'invited'", "nyn"},
                                            {"spectators = 'nobody'", "nnn"}}) {
        Table table(long_field(world));
        std::string found;
        for (const std::optional<bool> claim : {std::optional<bool>(), {true}, {false}}) {
            const std::optional<v1::Close> close = table.admit(watcher(claim)).close;
            EXPECT_TRUE(!close || close->reason() == v1::Close::REASON_NO_SPECTATING);
            found += close ? "n" : "y";
        }
        EXPECT_EQ(found, expected) << world;
        EXPECT_FALSE(table.admit({"admin", Admission::Purpose::kDebugger}).close);
    }
}

TEST(Spectating, PlayersSeeHowManyWatchAndAReloadSendsAwayThoseWhoNoLongerMay) {
    Table table(long_field(""));
    const Guest& player = table.join();
    const Guest& stranger = table.admit(watcher());
    const Guest& referee = table.admit(watcher(true));
    table.admit({"admin", Admission::Purpose::kDebugger});
    table.run();
    EXPECT_EQ(player.view.room().spectators(), 2U);
    table.room.reload(long_field(kDeathmatch));
    table.run();
    EXPECT_EQ(player.view.room().spectators(), 1U);
    EXPECT_EQ(stranger.close.value_or(v1::Close()).reason(), v1::Close::REASON_NO_SPECTATING);
    EXPECT_FALSE(referee.close);
}

TEST(Spectating, APlayerWhoIsOutGetsItsOwnDeathAndThenFollowsAnAllyButNoFoe) {
    for (const bool are_foes : {false, true}) {
        Table table(long_field(are_foes ? kDeathmatch : "fog = true"));
        const Guest& ada = table.join();
        const Guest& bea = table.join();
        table.put(ada.player, 2.5, 2.5);
        table.put(bea.player, 190.5, 2.5);
        table.run();
        sim::kill(table.world, {}, ada.player.slot);
        table.world.edit(table.world.injuries, ada.player.slot).died_at =
            table.world.tick + 1;  // as by a blow of the next tick
        table.run();
        const v1::Snapshot& snapshot = ada.received.back().snapshot();
        ASSERT_EQ(snapshot.events_size(), 1);
        EXPECT_EQ(snapshot.events(0).type(), sim::kDeath);
        EXPECT_EQ(snapshot.events(0).target(), ada.player.serial);
        table.run();
        EXPECT_EQ(ada.view.status().watching(), (are_foes ? ada : bea).player.serial);
    }
}

TEST(Standings, ThePauseShowsTheRoundsOwnWithSharedRanksAndOnesOwnRow) {
    Table table(long_field("rounds = { time = 1, pause = 5 }"));
    std::vector<const Guest*> guests;
    for (int32_t index = 0; index < 18; ++index) {
        guests.push_back(&table.join());
        sim::add_to_stat(table.world, guests.back()->player.slot, {sim::StatId{0}, 100 - index / 3});
    }
    table.run(25);
    table.room.remove(guests[0]->player.serial, {v1::Close::REASON_KICKED, "Out."});
    const Guest& late = table.join();
    table.run();
    const v1::RoomState& state = late.view.room();
    ASSERT_EQ(state.scores_size(), 16);
    EXPECT_EQ(state.scores(0).player_id(), guests[0]->player.serial);
    for (int row = 0; row < 16; ++row) EXPECT_EQ(state.scores(row).rank(), row / 3 * 3 + 1U);
    EXPECT_FALSE(state.has_own_score());
    EXPECT_FALSE(guests[15]->view.room().has_own_score());
    const v1::Score& own = guests[17]->view.room().own_score();
    EXPECT_EQ(std::tuple(own.player_id(), own.score(), own.rank()),
              std::tuple(guests[17]->player.serial, 95, 16U));
    table.run(100);
    EXPECT_FALSE(guests[17]->view.room().has_own_score());
}

}  // namespace
}  // namespace lair::room
