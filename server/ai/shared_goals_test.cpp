#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "content/parsing/files.h"
#include "game/doors.h"
#include "game/reload.h"
#include "game/state_hash.h"
#include "game/test_story.h"

namespace lair::ai {
namespace {

// A winding hall of 120 x 60 cells, with a short cut behind a door.
std::string hunt(const std::string& movement) {
    return "movement = '" + movement + R"('
        path_work_per_tick = 20000
        map = { width = 120, height = 60 }
        doors = [{ area = [30, 0, 1, 52] }, { area = [60, 8, 1, 52] }, { area = [90, 0, 1, 20] },
                 { area = [90, 20, 1, 4] }, { area = [90, 24, 1, 28] }]
        monsters.hound.behaviour = 'hound'
        spawns = [{ kind = 'hound', area = [2, 2, 26, 40], count = 120 }]
        [behaviours.hound]
        initial = 'chase'
        senses = { range = 200, needs_sight = false }
        states.chase = { do = 'chase_target(8)', on = [{ when = 'path_failed', to = 'lost' }] }
        states.lost = {})";
}

class SharedGoals : public testing::TestWithParam<const char*> {
protected:
    int64_t count_near(EntityId player, double cells) const {
        return std::ranges::count_if(story.all("hound"), [&](EntityId hound) {
            return story.distance(hound, story.body(player).position) < cells;
        });
    }

    game::Story story{hunt(GetParam())};
};

TEST_P(SharedGoals, LeadACrowdToAPlayerWhoWalksAboutWithFewSearches) {
    const EntityId player = story.add_player(110.5, 10.5);
    story.run(40);
    EXPECT_LT(story.game.ai.searches, 60);
    for (int turn = 0; turn < 120 && count_near(player, 22) < 120; ++turn) {
        story.inputs = {{player, 0, turn % 4 < 2 ? 1000 : -1000}};
        story.run(20);
    }
    EXPECT_EQ(count_near(player, 22), 120);
}

TEST_P(SharedGoals, LeadEachOfTwoCrowdsToItsOwnPlayer) {
    const EntityId north = story.add_player(45.5, 2.5);
    const EntityId far = story.add_player(110.5, 2.5);
    const std::vector<EntityId> hounds = story.all("hound");
    for (const EntityId hound : hounds)
        story.game.ai.brains[hound.slot].target = hound.slot % 2 == 0 ? north : far;
    EXPECT_TRUE(
        story.run_until(2400, [&] { return count_near(north, 22) == 60 && count_near(far, 18) == 60; }))
        << count_near(north, 22) << " and " << count_near(far, 18);
}

TEST_P(SharedGoals, FollowADoorThatOpensAShorterWay) {
    story.add_player(95.5, 22.5);
    story.run(20);
    ASSERT_FALSE(story.game.ai.fields.empty());
    game::set_doors(story.game, std::array<uint16_t, 1>{3}, true);
    const auto is_through = [&](EntityId hound) { return story.body(hound).position.x > Fixed::of(91); };
    const std::vector<EntityId> hounds = story.all("hound");
    ASSERT_TRUE(story.run_until(600, [&] { return std::ranges::any_of(hounds, is_through); }));
    EXPECT_LT(game::cells(story.body(*std::ranges::find_if(hounds, is_through)).position.y), 30);
}

TEST_P(SharedGoals, TurnAtOnceToANewTarget) {
    story.add_player(110.5, 10.5);
    story.run(60);
    const EntityId hound = story.all("hound")[0];
    const EntityId behind = story.add_player(0.5, 0.5);
    story.game.ai.brains[hound.slot].target = behind;
    story.run(10);
    const Route& route = story.game.ai.routes[hound.slot];
    EXPECT_TRUE(route.waypoints.empty() || route.goal == story.body(behind).position);
}

TEST_P(SharedGoals, AreDroppedOnlyByADoorThatTheyHaveReached) {
    story.add_player(35.5, 50.5);
    story.run(10);
    game::set_doors(story.game, std::array<uint16_t, 1>{2}, true);
    EXPECT_FALSE(story.game.ai.fields.empty());
    game::set_doors(story.game, std::array<uint16_t, 1>{1}, true);
    EXPECT_TRUE(story.game.ai.fields.empty());
}

TEST_P(SharedGoals, GoOnAlikeInAGameThatIsRestoredAtAnyTick) {
    const EntityId player = story.add_player(110.5, 10.5);
    story.inputs = {{player, 0, 1000}};
    for (int turn = 0; turn < 24; ++turn) {
        game::Game twin = game::restore(game::capture(story.game), game::schema_of(*story.game.definition),
                                        story.game.definition, true);
        for (int tick = 0; tick <= turn % 6; ++tick) {
            for (game::Game* game : {&story.game, &twin}) {
                if (tick == 2) game::set_doors(*game, std::array<uint16_t, 1>{3}, turn % 2 == 0);
                game::step(*game, story.inputs);
            }
            ASSERT_EQ(game::state_hash(twin), game::state_hash(story.game)) << turn;
        }
    }
    EXPECT_FALSE(story.game.ai.shared_goals.empty());
}

TEST_P(SharedGoals, AreForgottenOnceNobodyFollowsThem) {
    const EntityId player = story.add_player(110.5, 10.5);
    story.run(10);
    ASSERT_FALSE(story.game.ai.fields.empty());
    leave(story.game, player);
    story.run(610);
    EXPECT_TRUE(story.game.ai.fields.empty());
}

// The tests of the world `horde`, on other maps.
TEST_P(SharedGoals, SetAHordeOnTheMoveWithinTwoSecondsOnMovingAiMaps) {
    const char* const maps = std::getenv("LAIR_TEST_MAPS");
    const auto folder = std::filesystem::path(maps != nullptr ? maps : "") / "movingai";
    if (!is_directory(folder)) GTEST_SKIP() << "LAIR_TEST_MAPS has no movingai folder";
    const bool on_grid = GetParam() == std::string("grid");
    const int count = on_grid ? 2000 : 5000;
    for (const char* name : {"den520d.map", "AR0011SR.map"}) {
        std::string text = content::read_file("server/worlds/horde/world.toml", limits::kTomlBytes);
        // Its start may be a wall there, so the players take the map's own.
        text.insert(text.find("starts ="), "#");
        const content::Settings settings{{"count", std::to_string(count)}, {"movement", GetParam()}};
        game::Story horde(
            content::parse_world(text, "horde.toml", {"server/worlds", folder / name, settings}).definition,
            1);
        for (int player = 0; player < 4; ++player) join(horde.game, {{.name = "tester"}});
        horde.run(40);
        const auto has_set_out = [&](EntityId id) { return horde.distance(id, horde.brain(id).home) >= 1; };
        EXPECT_GE(std::ranges::count_if(horde.all("zombie"), has_set_out), count * 9 / 10) << name;
    }
}

INSTANTIATE_TEST_SUITE_P(Movement, SharedGoals, testing::Values("free", "grid"),
                         [](const auto& movement) { return movement.param; });

TEST(SharedGoalsOnAGrid, LeadRoundALineOfCreaturesThatStandStill) {
    for (const int length : {3, 7, 9}) {
        std::string spawns = "spawns = [{ kind = 'hound', area = [40, 0, 1, 40], count = 40 }";
        for (int x = 40 - length / 2; x <= 40 + length / 2; ++x)
            spawns += fmt::format(", {{ kind = 'post', at = [{}.5, 50.5] }}", x);
        game::Story story(spawns + R"(]
            movement = 'grid'
            map = { width = 80, height = 90 }
            monsters = { hound.behaviour = 'hound', post.behaviour = 'post' }
            behaviours.post = { initial = 'stand', states.stand = {} }
            [behaviours.hound]
            initial = 'chase'
            senses = { range = 200, needs_sight = false }
            states.chase.do = 'chase_target(8)')");
        story.add_player(40.5, 80.5);
        story.run(5);
        ASSERT_FALSE(story.game.ai.fields.empty());
        const auto count_past = [&] {
            return std::ranges::count_if(story.all("hound"), [&](EntityId hound) {
                return story.body(hound).position.y > Fixed::of(51);
            });
        };
        story.run_until(2400, [&] { return count_past() == 40; });
        EXPECT_EQ(count_past(), 40) << "a line of " << length;
    }
}

TEST(Routes, ThatFailedAreTriedAgainOnceADoorOpens) {
    for (const char* movement : {"free", "grid"}) {
        for (const char* solid : {"true", "false"}) {
            game::Story story(fmt::format("movement = '{}'\nmonsters.hound.solid = {}", movement, solid) + R"(
                monsters.hound.behaviour = 'hound'
                map = { width = 20, height = 5 }
                doors = [{ area = [10, 0, 1, 5] }]
                spawns = [{ kind = 'hound', at = [2.5, 2.5] }]
                [behaviours.hound]
                initial = 'chase'
                senses = { range = 30, needs_sight = false }
                states.chase.do = 'chase_target(8)')");
            const EntityId player = story.add_player(17.5, 2.5);
            story.run(30);
            game::set_doors(story.game, std::array<uint16_t, 1>{0}, true);
            story.run(80);
            EXPECT_LT(story.distance(story.the("hound"), story.body(player).position), 2)
                << movement << ", solid = " << solid;
        }
    }
}

TEST(PlayerPatches, OfAFarSightedKindAreNotThoseOfTheOthers) {
    game::Story story(R"(
        map.width = 300
        behaviours.watch = { initial = 'on', params.sight = 8, senses.range = 'sight', states.on = {} }
        monsters = { rat.behaviour = 'watch', dragon = { behaviour = 'watch', sight = 250 } }
        spawns = [{ kind = 'rat', at = [10, 10] }, { kind = 'rat', at = [195, 10] }, { kind = 'dragon', at = [10, 20] }])");
    const EntityId player = story.add_player(200, 10);
    story.run(2);
    EXPECT_EQ(story.brain(story.the("dragon")).target, player);
    EXPECT_EQ(story.brain(story.all("rat")[1]).target, player);
    int looked_at = 0;
    story.game.ai.patches.back().for_each(game::point(10, 10),
                                          [&](const PlayerPatches::Find&) { ++looked_at; });
    EXPECT_EQ(looked_at, 0);
}

}  // namespace
}  // namespace lair::ai
