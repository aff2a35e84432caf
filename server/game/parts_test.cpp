#include <set>

#include "game/doors.h"
#include "game/spawning.h"
#include "game/state_hash.h"
#include "game/test_story.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

constexpr const char* kHall = R"(
    include = ['robot']
    map.width = 30
    starts = [{ at = [1, 1] }]
    stats = { score = {}, mana.start = 5, gold.outlasts_rounds = true }
    classes.hero.abilities.attack = 'sword'
    weapons.sword = { damage = 100, arc = 360 }
    weapons.wand = { form = 'area', damage = 10, range = 3, cooldown = 0.5, cost.mana = 2 }
    pickups.crystal.add = { score = 2, gold = 1 }
    pickups.potion = { heal = 30, lifetime = 2 }
    pickups.wand.grant.cast = 'wand'
    behaviours.still = { initial = 'stand', states.stand = {} }
    monsters.robot.behaviour = 'robot'
    monsters.dummy = { behaviour = 'still', drops = [{ kind = 'crystal', weight = 3 }, { weight = 1 }] }
    rules = [{ on = 'death', target = 'dummy', add.score = 1, to = 'source' }, { on = 'all_down', end_round = 'lost' }]
    rounds.pause = 1
)";

struct Hall : Story {
    explicit Hall(const std::string& spawns) : Story(kHall + ("spawns = [" + spawns + "]")) {}

    int32_t stat(EntityId id, size_t index) const { return world.stats_of(id.slot)[index]; }
};

TEST(Ties, TwoPlayersTakeOneCrystalOrLandTheKillingBlowInOneTickAndOneScores) {
    Hall taking("{ kind = 'crystal', at = [5, 5] }");
    const std::array takers{taking.add_player(5, 5.5), taking.add_player(6, 5.5)};
    taking.run(2);
    EXPECT_EQ(taking.stat(takers[0], 0) + taking.stat(takers[1], 0), 2);

    Hall killing("{ kind = 'dummy', at = [5, 5] }");
    const std::array killers{killing.add_player(4.2, 5.5), killing.add_player(6.8, 5.5)};
    killing.inputs = {{.player = killers[0], .buttons = 1}, {.player = killers[1], .buttons = 1}};
    killing.run(30);
    EXPECT_EQ(killing.stat(killers[0], 0) + killing.stat(killers[1], 0), 1);
    EXPECT_EQ(killing.count("death"), 1);
}

TEST(Targets, NoMonsterKeepsATargetThatLeftEvenWhenItsSlotIsReused) {
    Hall story("{ kind = 'robot', at = [5, 5] }");
    const EntityId robot = story.the("robot");
    const EntityId player = story.add_player(11, 5.5);
    ASSERT_TRUE(story.reaches(robot, "chase", 2));
    leave(story.game, player);
    ASSERT_EQ(story.add_player(28, 28).slot, player.slot);
    story.run();
    EXPECT_FALSE(story.brain(robot).target);
    EXPECT_EQ(story.state(robot), "patrol");
}

TEST(PathBudget, FiveHundredChasersStayWithinTheBudgetAndEachGetsItsTurn) {
    constexpr int64_t kBudget = 2000;
    Story story(R"(
        path_work_per_tick = 2000
        path_work_per_search = 2000
        map.width = 100
        doors = [{ area = [50, 0, 1, 90] }, { area = [50, 90, 1, 10], open = true }]
        monsters.hound.behaviour = 'hound'
        spawns = [{ kind = 'hound', area = [5, 5, 30, 40], count = 500 }]
        [behaviours.hound]
        initial = 'chase'
        senses = { range = 200, needs_sight = false }
        states.chase = { do = 'chase_target(1)', on = [{ when = 'path_failed', to = 'lost' }] }
        states.lost = {})");
    const EntityId player = story.add_player(80, 10);
    const ai::AiSystem& ai = story.game.ai;
    std::set<uint32_t> served;
    size_t longest_queue = 0;
    const auto run_within_budget = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            story.inputs = {{player, 0, story.world.tick.count / 200 % 2 == 0 ? 1000 : -1000}};
            const int64_t before = ai.search_work;
            story.run();
            // The last search of a tick runs to its own cap.
            ASSERT_LE(ai.search_work - before, 2 * kBudget + nav::kWorkOverrun);
            longest_queue = std::max(longest_queue, ai.route_queue.size());
            ai.routes.for_each([&](Slot slot) {
                if (!ai.routes[slot].waypoints.empty()) served.insert(slot);
            });
        }
    };
    run_within_budget(200);
    EXPECT_GT(longest_queue, 100U) << "the budget must bite";
    EXPECT_EQ(served.size(), 500U);
    set_doors(story.game, std::array<uint16_t, 1>{1}, false);
    run_within_budget(100);
    for (const EntityId hound : story.all("hound")) ASSERT_EQ(story.state(hound), "lost");
}

TEST(Pickups, OneThatOnlyHealsWaitsForTheHurtAndThenPerishes) {
    Hall story("{ kind = 'potion', at = [5, 5], count = 2 }");
    const EntityId player = story.add_player(5.5, 5.5);
    story.run(5);
    EXPECT_EQ(story.all("potion").size(), 2U);
    sim::hurt(story.world, {}, player.slot, 20);
    story.run();
    EXPECT_EQ(story.body(player).health, 100);
    EXPECT_EQ(story.all("potion").size(), 1U);
    story.run(34);
    EXPECT_TRUE(story.all("potion").empty());
}

TEST(Pickups, OneGrantsAnAbilityThatWorksWhileItsCostIsCovered) {
    Hall story(
        "{ kind = 'wand', at = [5, 5] }, { kind = 'dummy', at = [7, 5] }, { kind = 'dummy', at = [9, 5] }");
    const EntityId player = story.add_player(5.5, 5.5);
    story.inputs = {{.player = player, .buttons = 2}};
    story.run(100);
    EXPECT_EQ(story.stat(player, 1), 1);
    EXPECT_EQ(story.body(story.all("dummy")[0]).health, 80);
    EXPECT_EQ(story.body(story.all("dummy")[1]).health, 100);
}

TEST(Pickups, DropsFollowTheirWeights) {
    Hall story("{ kind = 'dummy', count = 1000 }");
    for (const EntityId dummy : story.all("dummy")) sim::kill(story.world, {}, dummy.slot);
    story.run(2);
    EXPECT_NEAR(static_cast<double>(story.all("crystal").size()), 750, 45);
}

TEST(Pickups, ADropOfNoWeightNeverFalls) {
    Story story(R"(
        map.width = 20
        pickups.gold = {}
        behaviours.still = { initial = 'stand', states.stand = {} }
        monsters.dummy = { behaviour = 'still', drops = [{ kind = 'gold', weight = 0 }] }
        spawns = [{ kind = 'dummy' }])");
    sim::kill(story.world, {}, story.the("dummy").slot);
    story.run(2);
    EXPECT_EQ(story.count("death"), 1);
    EXPECT_TRUE(story.all("gold").empty());
}

TEST(Rounds, AnEventEndsOneAndTheNextResetsAllButLastingStats) {
    Hall story("{ kind = 'crystal', at = [5, 5] }");
    const EntityId player = story.add_player(5.5, 5.5);
    story.run();
    sim::kill(story.world, {}, player.slot);
    story.run();
    EXPECT_EQ(story.game.round.outcome, "lost");
    story.run(20);
    EXPECT_EQ(story.game.round.number, 2);
    EXPECT_EQ(story.stat(player, 0), 0);
    EXPECT_EQ(story.stat(player, 2), 1);
    EXPECT_EQ(story.body(player).position, point(1.5, 1.5));
    EXPECT_EQ(story.all("crystal").size(), 1U);
}

TEST(Doors, OneThatClosesPutsCreaturesBesideItAndTouchesNoOtherRoom) {
    Story story("map.width = 9\ndoors = [{ area = [3, 3, 3, 3], open = true }]");
    const Game other(story.game.definition, 1);
    const EntityId player = story.add_player(4.9, 4.5);
    set_doors(story.game, std::array<uint16_t, 1>{0}, false);
    story.run();
    EXPECT_EQ(story.body(player).position, point(6.5, 4.5)) << "the nearest side";
    EXPECT_FALSE(other.world.grid->blocked({4, 4}));
}

TEST(Doors, OneThatWouldLeaveNoRoomStaysOpen) {
    Story story("map.width = 3\ndoors = [{ area = [0, 0, 3, 3], open = true }]");
    story.add_player(1, 1);
    set_doors(story.game, std::array<uint16_t, 1>{0}, false);
    story.run();
    EXPECT_EQ(story.game.open_doors[0], 1);
}

TEST(Spawns, MonstersThatSummonTheirLikeStopAtTheLimitAndKeepNoPlayerOut) {
    Story story(R"(
        map.width = 50
        max_entities = 100
        behaviours.split = { initial = 'a', states.a.enter = 'summon(slime, 2, 3)' }
        monsters.slime.behaviour = 'split'
        spawns = [{ kind = 'slime' }])");
    story.run(40);
    EXPECT_EQ(story.world.entity_count(), 100U);
    EXPECT_TRUE(join(story.game, {{.name = "late"}}));
}

TEST(Rounds, ThePauseIsStillAndLeavesNobodyRootedOrMidStep) {
    Story story(R"(
        map.width = 9
        movement = 'grid'
        starts = [{ at = [1, 1] }]
        rounds = { time = 0.1, pause = 2 }
        classes.hero.abilities.attack = 'maul'
        weapons.maul = { duration = 1, roots = true })");
    const EntityId player = story.add_player(1, 1);
    story.inputs = {{player, 1, 0, 1}};
    story.run(2);
    EXPECT_NEAR(cells(story.body(player).position.x), 1.9, 0.001) << "the slightest push steps at full speed";
    story.run(39);
    EXPECT_NEAR(cells(story.body(player).position.x), 1.9, 0.001);
    story.run();
    EXPECT_EQ(story.game.round.number, 2);
    EXPECT_TRUE(story.body(player).can_move());
}

TEST(Spawns, ARespawnWithNoRoomWaitsForIt) {
    Story story(R"(
        map.width = 9
        max_entities = 1
        behaviours.still = { initial = 'a', states.a.on = [{ when = 'stuck_time > 3', to = 'b' }], states.b = {} }
        monsters.dummy = { behaviour = 'still', corpse_time = 0 }
        pickups.coin.lifetime = 1
        spawns = [{ kind = 'dummy', respawn_time = 0.25 }])");
    story.run(2);
    EXPECT_EQ(story.state(story.the("dummy")), "a") << "one that has not tried to move is not stuck";
    sim::kill(story.world, {}, story.the("dummy").slot);
    story.run(3);
    ASSERT_TRUE(create(story.game, sim::KindId{2}, point(1, 1)));
    story.run(15);
    EXPECT_TRUE(story.all("dummy").empty());
    story.run(10);
    EXPECT_EQ(story.all("dummy").size(), 1U);
}

TEST(Projectiles, HitACreatureThatRunsHeadOnAtAnyPhase) {
    for (int phase = 0; phase < 16; ++phase) {
        Story story(R"(
            map.width = 40
            friendly_fire = true
            separation = false
            classes.hero = { speed = 20, abilities.shoot = 'bow' }
            projectiles.arrow = {}
            weapons.bow = { form = 'projectile', projectile = 'arrow', range = 30 })");
        story.inputs = {{.player = story.add_player(2, 5), .buttons = 1},
                        {story.add_player(20 + phase / 10.0, 5), -1000, 0}};
        story.run(15);
        EXPECT_EQ(story.count("hit"), 1) << "phase " << phase;
    }
}

TEST(Spawns, SetVariesOneMonsterAndRulesStillKnowItsKind) {
    Hall story("{ kind = 'dummy', at = [5, 5], set.health = 7 }, { kind = 'dummy', at = [9, 9] }");
    EXPECT_EQ(story.body(story.all("dummy")[0]).health, 7);
    EXPECT_EQ(story.body(story.all("dummy")[1]).health, 100);
    const EntityId player = story.add_player(20, 20);
    sim::hurt(story.world, player, story.all("dummy")[0].slot, 7);
    story.run();
    EXPECT_EQ(story.stat(player, 0), 1);
}

}  // namespace
}  // namespace lair::game
