#include <gtest/gtest.h>

#include "bots/profiles/profile.h"
#include "bots/profiles/search.h"
#include "client/test_messages.h"

namespace lair::bots {
namespace {

using client::Square;
using client::test::snapshot;
using client::test::view_of;

TEST(Search, GoesRoundWallsAndCreaturesAndThroughOpenDoorsOnly) {
    client::View view = view_of("map {doors {x: 1 width: 1 height: 1}}", {"...", ".#.", "..."});
    const auto is_goal = [](Square cell) { return cell == Square{2, 0}; };
    EXPECT_EQ(search(view, {}, {}, is_goal), (Route{{2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}));
    EXPECT_EQ(search(view, {}, Route{{1, 2}}, is_goal), std::nullopt);
    view.apply(snapshot("tick: 1 room {open_doors: 0}"));
    EXPECT_EQ(search(view, {}, {}, is_goal), (Route{{2, 0}, {1, 0}}));
}

TEST(Search, KeepsToItsBudgetOnALargeMap) {
    const client::View view = view_of("", std::vector<std::string>(300, std::string(300, '.')));
    size_t offered = 0;
    EXPECT_EQ(search(view, {150, 150}, {}, [&](Square) { return ++offered == 0; }), std::nullopt);
    EXPECT_EQ(offered, kSearchBudget);
}

constexpr const char* kArena = R"(
    player_id: 1 tick_rate: 20 states: ["active", "duel_turn", "duel_wait"]
    kinds {name: "knight" role: ROLE_PLAYER max_health: 100} kinds {role: ROLE_MONSTER max_health: 100}
    kinds {role: ROLE_PICKUP} kinds {name: "priest" role: ROLE_PLAYER}
    actions {form: FORM_MELEE range: 384} actions {form: FORM_PROJECTILE range: 2048}
    actions {form: FORM_HEAL range: 512} actions {form: FORM_AREA range: 768 lands_after: 20})";

// What a bot at (2.5, 1.5), whose button 1 has `action`, does first among `others`.
v1::Input first_input(std::optional<int> action, const std::string& others, const std::string& welcome = "") {
    client::View view = view_of(kArena + welcome, {"........", "........", "........"});
    const std::string ability = action ? "abilities {button: 1 action: " + std::to_string(*action) + "}" : "";
    view.apply(snapshot("tick: 1 self {x: 163840 y: 98304 status {can_move: true radius: 20000 " + ability +
                        "}} entities {id: 1 x: 640 y: 384 health: 100} " + others));
    return make_profile("play", 0)->next_input(view);
}

TEST(Play, ClosesInWithASwordAndStandsOffWithABow) {
    const std::string monster = "entities {id: 2 kind: 1 x: 1664 y: 384 health: 9}";
    EXPECT_EQ(first_input(0, monster).ShortDebugString(), "move_x: 1000");
    EXPECT_EQ(first_input(1, monster).ShortDebugString(), "buttons: 2 target_id: 2");
}

TEST(Play, LinesUpBeforeItShootsOnAGrid) {
    const std::string monster = "entities {id: 2 kind: 1 x: 1664 y: 640 health: 9}";
    EXPECT_EQ(first_input(1, monster, " movement: MOVEMENT_GRID").ShortDebugString(), "move_y: 1000");
}

TEST(Play, FetchesAPickupButNotPastAMonsterWhenUnarmed) {
    const std::string pickup = "entities {id: 3 kind: 2 x: 1920 y: 384}";
    EXPECT_EQ(first_input({}, pickup).move_x(), 1000);
    EXPECT_LT(first_input({}, pickup + "entities {id: 2 kind: 1 x: 896 y: 384 health: 9}").move_x(), 0);
}

TEST(Play, LeavesAnAreaThatIsAboutToBeHit) {
    const v1::Input input = first_input(
        0, "entities {id: 2 kind: 1 x: 896 y: 384 health: 9 action {type: 3 start_tick: 1 duration: 30}}");
    EXPECT_EQ(input.ShortDebugString(), "move_x: -1000");
}

TEST(Play, RunsFromAGiantOnceItIsWounded) {
    const std::string giant = " kinds {role: ROLE_MONSTER max_health: 500}";
    EXPECT_EQ(first_input(0, "entities {id: 2 kind: 4 x: 1152 y: 384 health: 500}", giant).move_x(), 1000);
    EXPECT_LT(first_input(0, "entities {id: 2 kind: 4 x: 1152 y: 384 health: 499}", giant).move_x(), 0);
}

TEST(Play, HealsAnAllyWhoIsHurtAndInRange) {
    EXPECT_EQ(first_input(2, "entities {id: 2 x: 896 y: 384 health: 30}").buttons(), 2);
    EXPECT_EQ(first_input(2, "entities {id: 2 x: 896 y: 384 health: 99}").buttons(), 0);
    EXPECT_EQ(first_input(2, "entities {id: 2 x: 1920 y: 384 health: 30}").buttons(), 0);
}

TEST(Play, StrikesInADuelOnItsOwnTurnOnly) {
    EXPECT_EQ(first_input(0, "entities {id: 1 state: 1 health: 100}").buttons(), 2);
    EXPECT_EQ(first_input(0, "entities {id: 1 state: 2 health: 100}").ByteSizeLong(), 0);
}

TEST(Play, BotsTakeTheClassesInTurn) {
    const auto welcome = client::test::parse<v1::Welcome>(kArena);
    EXPECT_EQ(class_in_turn(welcome, 1), "priest");
    EXPECT_EQ(class_in_turn(welcome, 2), "knight");
}

}  // namespace
}  // namespace lair::bots
