#include <set>

#include "game/test_story.h"
#include "sim/combat.h"
#include "sim/neighbours.h"

namespace lair::sim {
namespace {

constexpr const char* kArena = R"(
    map.width = 20
    starts = [{ at = [1, 1] }]
    classes.knight = { abilities.attack = 'sword', respawn_time = 1 }
    weapons.sword = { damage = 30, range = 1.5, windup = 0.2, duration = 0.4, cooldown = 1, roots = true }
    behaviours.still = { initial = 'stand', states.stand = {} }
    monsters.dummy = { behaviour = 'still', health = 50, corpse_time = 0.5 }
    spawns = [{ kind = 'dummy', at = [10, 10], respawn_time = 1 }]
)";

TEST(Combat, ABlowLandsAfterItsWindupAndWaitsOutItsCooldown) {
    game::Story story(kArena);
    const EntityId dummy = story.the("dummy");
    story.inputs = {{.player = story.add_player(9.5, 10.5), .buttons = 1}};
    story.run(4);
    EXPECT_EQ(story.body(dummy).health, 50);
    story.run();
    EXPECT_EQ(story.body(dummy).health, 20);
    story.run(19);
    EXPECT_EQ(story.body(dummy).health, 20);
    story.run();
    EXPECT_EQ(story.count("death"), 1);
    EXPECT_EQ(story.events.rbegin()[1].amount, 20) << "a hit takes no more than is left";
}

TEST(Combat, AHitAndADeathNameTheirWeapon) {
    game::Story story(std::string(kArena) + "weapons.axe = {}");
    story.inputs = {{.player = story.add_player(9.5, 10.5), .buttons = 1}};
    story.run(25);
    for (const Event& event : std::span(story.events).last(2))
        EXPECT_EQ(story.world.config->weapons.at(event.weapon).name, "sword");
    hurt(story.world, {}, story.inputs[0].player.slot, 1);
    EXPECT_EQ(story.world.raised.back().weapon, kNoWeapon);
}

TEST(Combat, ABlowMissesWhatIsBehindAndSparesOtherPlayers) {
    game::Story story(kArena);
    story.add_player(8.5, 10.5);
    story.inputs = {{.player = story.add_player(9.5, 10.5), .buttons = 1, .aim = Angle::of(Angle::kHalf)}};
    story.run(40);
    EXPECT_EQ(story.count("hit"), 0);
}

TEST(Combat, AWeaponThatRootsHoldsItsUserForItsDuration) {
    game::Story story(kArena);
    const EntityId player = story.add_player(2, 2);
    story.inputs = {{player, 1000, 0, 1}};
    story.run(8);
    EXPECT_NEAR(game::cells(story.body(player).position.x), 2.2, 0.001);
    story.run();
    EXPECT_NEAR(game::cells(story.body(player).position.x), 2.4, 0.001);
}

TEST(Combat, ADeadPlayerRespawnsWholeAndAMonsterIsReplacedWithANewId) {
    game::Story story(kArena);
    const EntityId player = story.add_player(5, 5);
    const EntityId dummy = story.the("dummy");
    story.run();
    hurt(story.world, {}, player.slot, 1000);
    hurt(story.world, {}, dummy.slot, 1000);
    story.inputs = {{player, 1000, 0}};
    story.run(19);
    EXPECT_EQ(story.state(player), "dead");
    EXPECT_EQ(story.body(player).position, game::point(5, 5));
    EXPECT_FALSE(story.world.exists(dummy));
    story.run();
    EXPECT_EQ(story.body(player).health, 100);
    EXPECT_EQ(story.body(player).position, game::point(1.5, 1.5));
    story.run(10);
    EXPECT_EQ(story.the("dummy").slot, dummy.slot);
    EXPECT_NE(story.the("dummy").serial, dummy.serial);
}

TEST(Movement, NoInputMovesAPlayerFasterThanItsSpeed) {
    game::Story story(kArena);
    const EntityId player = story.add_player(2, 2);
    story.inputs = {{player, INT32_MAX, INT32_MAX}};
    story.run(20);
    EXPECT_NEAR(story.distance(player, game::point(2, 2)), 4, 0.01);
}

TEST(Movement, AHeapOfCreaturesSpreadsOutAndComesToRest) {
    game::Story story(kArena);
    std::vector<EntityId> heap(12);
    for (EntityId& id : heap) id = story.add_player(5, 5);
    story.inputs = {{heap[0], 100, 0}};
    story.run();
    story.inputs.clear();
    ASSERT_TRUE(story.run_until(200, [&] {
        return std::ranges::none_of(heap, [&](EntityId id) { return story.world.moving.contains(id.slot); });
    }));
    for (const EntityId a : heap) {
        for (const EntityId b : heap) EXPECT_TRUE(a == b || story.distance(a, story.body(b).position) > 0.7);
    }
}

TEST(Movement, AStandingCreatureDoesNotTrapOneThatWalksStraightAtIt) {
    game::Story story(kArena);
    const EntityId player = story.add_player(8.5, 10.5);
    story.inputs = {{player, 1000, 0}};
    story.run(40);
    EXPECT_GT(story.body(player).position.x, story.body(story.the("dummy")).position.x + Fixed::of(2));
}

TEST(Combat, OneButtonsCooldownRunsOnThroughAnothers) {
    game::Story story(
        "map.width = 9\nweapons = { slow.cooldown = 5, quick.cooldown = 0.5 }\nclasses.hero.abilities = { a "
        "= 'slow', b = 'quick' }");
    const EntityId player = story.add_player(4, 4);
    story.inputs = {{.player = player, .buttons = 1}};
    story.run(30);
    story.inputs[0].buttons = 2;
    story.run();
    EXPECT_EQ(story.world.ready_at(player.slot, 0), Tick{101});
    EXPECT_EQ(story.world.ready_at(player.slot, 1), Tick{41});
}

TEST(Neighbours, AreThoseOfAPlainSearchInItsOrderAtAnyRange) {
    const game::Story story(R"(
        map = { width = 600, height = 40 }
        behaviours.still = { initial = 'stand', states.stand = {} }
        monsters.dummy.behaviour = 'still'
        spawns = [{ kind = 'dummy', count = 500 }, { kind = 'dummy', count = 100, area = [250, 12, 10, 10] }])");
    const World& world = story.world;
    Neighbours neighbours;
    neighbours.forget(world);
    for (Slot slot = 2; slot < world.bodies.size(); ++slot) {
        const Vec2 centre = world.bodies[slot].position;
        // The second puts another body on the very edge.
        for (const Fixed range :
             {Fixed::of(1), length(world.bodies[slot - 1].position - centre) + Fixed{1}, Fixed::of(300)}) {
            std::vector<Slot> expected;
            std::vector<Slot> found;
            world.for_each_within(centre, range, [&](Slot near) { expected.push_back(near); });
            neighbours.for_each_near(world, centre, range, slot, [&](Slot near) {
                if (within(centre, world.bodies[near].position, range)) found.push_back(near);
                return true;
            });
            ASSERT_EQ(found, expected) << slot;
        }
    }
}

constexpr const char* kHeap = R"(
    map.width = 48
    behaviours.still = { initial = 'stand', states.stand = {} }
    monsters.dummy.behaviour = 'still'
    monsters.pillar = { behaviour = 'still', fixed = true }
    spawns = [{ kind = 'dummy', count = 1500, area = [8, 8, 24, 24] }, { kind = 'pillar', at = [20, 20] }])";

std::vector<Slot> sample_round(const World& world, Neighbours& neighbours, Slot slot) {
    const Vec2 centre = world.bodies[slot].position;
    std::vector<Slot> found;
    neighbours.for_each_near(world, centre, Fixed::of(1), slot * 2654435761U, [&](Slot near) {
        if (within(centre, world.bodies[near].position, Fixed::of(1))) found.push_back(near);
        return true;
    });
    std::ranges::sort(found);
    return found;
}

TEST(Neighbours, AreAllThereInACrowdedBucket) {
    const game::Story story(kHeap);
    Neighbours neighbours;
    neighbours.forget(story.world);
    for (Slot slot = 1; slot < story.world.bodies.size(); ++slot) {
        std::vector<Slot> expected;
        story.world.for_each_within(story.world.bodies[slot].position, Fixed::of(1),
                                    [&](Slot near) { expected.push_back(near); });
        std::ranges::sort(expected);
        ASSERT_EQ(sample_round(story.world, neighbours, slot), expected) << slot;
    }
}

TEST(Neighbours, AreABoundedSampleOfAHeapWithItsFixedBodies) {
    game::Story story(kHeap);
    for (const EntityId dummy : story.all("dummy"))
        set_position(story.world, dummy.slot, game::point(20.6, 20.6));
    Neighbours neighbours;
    neighbours.forget(story.world);
    std::set<Slot> ever_met;
    for (const EntityId dummy : story.all("dummy")) {
        const std::vector<Slot> found = sample_round(story.world, neighbours, dummy.slot);
        ASSERT_EQ(found.size(), 49U);
        ASSERT_EQ(found.back(), story.the("pillar").slot);
        ever_met.insert(found.begin(), found.end());
    }
    EXPECT_EQ(ever_met.size(), 1501U) << "each body has a sample of its own";
}

TEST(Separation, AHeapSpreadsAndDoesNotDrift) {
    game::Story story(R"(
        map.width = 96
        behaviours.still = { initial = 'stand', states.stand = {} }
        monsters.dummy.behaviour = 'still'
        spawns = [{ kind = 'dummy', count = 600, area = [39, 39, 3, 3] }])");
    const auto centre = [&] {
        Vec2 sum;
        for (const EntityId dummy : story.all("dummy")) sum = sum + story.body(dummy).position / 600;
        return sum;
    };
    const Vec2 before = centre();
    story.run(300);
    EXPECT_LT(game::cells(length(centre() - before)), 1.5);
    EXPECT_LT(std::ranges::count_if(story.all("dummy"),
                                    [&](EntityId id) { return story.distance(id, before) < 3; }),
              120);
}

}  // namespace
}  // namespace lair::sim
