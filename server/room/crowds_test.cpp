// What a room sends when there is too much of it: events past their bound, and a large map after a reload.
#include <map>

#include "room/test_table.h"
#include "sim/combat.h"

namespace lair::room {
namespace {

class CrowdedFight : public testing::Test {
protected:
    CrowdedFight() {
        table.put(ann.player, 10, 10);
        table.put(bob.player, 40, 10);
        table.run(2);
        for (Slot slot = 1; slot < world.bodies.size(); ++slot) {
            if (world.bodies[slot].role == sim::Role::kMonster) dummies.push_back(world.id_of(slot));
        }
        std::ranges::sort(dummies, {}, [&](EntityId id) {
            return distance_squared(world.bodies[id.slot].position, game::point(10, 10));
        });
    }

    void hit(EntityId source, EntityId target, int32_t amount) {
        sim::hurt(world, source, target.slot, amount);
    }

    // Of the next tick.
    std::vector<v1::Event> events_for(const Guest& guest) {
        if (!std::exchange(has_run, true)) table.run();
        const auto& events = guest.received.back().snapshot().events();
        return {events.begin(), events.end()};
    }

    Table table{game::inline_world(R"(
        map = { width = 50, height = 20 }
        view_radius = 60
        separation = false
        classes.hero.health = 100000
        behaviours.still = { initial = 'stand', states.stand = {} }
        monsters.dummy = { behaviour = 'still', health = 100000 }
        spawns = [{ kind = 'dummy', count = 400 }])")};
    sim::World& world = table.world;
    Guest& ann = table.join();
    Guest& bob = table.join();
    std::vector<EntityId> dummies;  // the nearest to Ann first
    bool has_run = false;
};

TEST_F(CrowdedFight, UpToTheBoundEveryEventComesAsItIsAndInOrder) {
    for (int32_t turn = 0; turn < 128; ++turn) hit(dummies[0], dummies[399 - turn % 5], turn + 1);
    const std::vector<v1::Event> events = events_for(ann);
    ASSERT_EQ(events.size(), 128U);
    for (int32_t turn = 0; turn < 128; ++turn) EXPECT_EQ(events[turn].amount(), turn + 1);
}

TEST_F(CrowdedFight, PastItTheHitsOnOneEntityAreOneAndComeBeforeItsDeath) {
    for (int32_t turn = 0; turn < 200; ++turn) {
        hit(dummies[turn], dummies[300], 2);
        hit(dummies[0], dummies[301], 3);
    }
    sim::kill(world, {}, dummies[301].slot);
    const std::vector<v1::Event> events = events_for(ann);
    ASSERT_EQ(events.size(), 3U);
    EXPECT_EQ(std::tuple(events[0].source(), events[0].target(), events[0].amount()),
              std::tuple(0U, dummies[300].serial, 400));
    EXPECT_EQ(std::tuple(events[1].source(), events[1].amount()), std::tuple(dummies[0].serial, 600));
    EXPECT_EQ(events[2].type(), sim::kDeath);
}

TEST_F(CrowdedFight, EachViewerKeepsItsNearestAndEveryDeathAndAnnouncement) {
    for (const EntityId dummy : dummies) hit({}, dummy, 1);
    sim::kill(world, {}, dummies.back().slot);
    sim::announce(world, sim::kTimeUp);
    for (const Guest* guest : {&ann, &bob}) {
        const std::vector<v1::Event> events = events_for(*guest);
        ASSERT_EQ(events.size(), limits::kEventsInSnapshot);
        EXPECT_EQ(events[126].type(), sim::kDeath);
        EXPECT_EQ(events[127].type(), sim::kTimeUp);
        std::array<std::vector<double>, 2> distances;  // of those left out, and of those kept
        for (const EntityId dummy : dummies) {
            distances
                .at(std::ranges::count(events.begin(), events.end() - 2, dummy.serial, &v1::Event::target))
                .push_back(game::cells(
                    length(world.bodies[dummy.slot].position - world.bodies[guest->player.slot].position)));
        }
        EXPECT_LT(std::ranges::max(distances[1]), std::ranges::min(distances[0]) + 0.2);
    }
}

TEST_F(CrowdedFight, APlayersOwnAreNeverMergedLeftOutOrCountedTwice) {
    for (int32_t turn = 0; turn < 150; ++turn) {
        hit(dummies[turn], ann.player, 1);
        hit(ann.player, dummies[0], 2);
        hit(bob.player, dummies[0], 5);
    }
    const auto count_by_amount = [&](const Guest& guest) {
        std::map<int32_t, int> counts;
        for (const v1::Event& event : events_for(guest)) ++counts[event.amount()];
        return counts;
    };
    EXPECT_EQ(count_by_amount(ann), (std::map<int32_t, int>{{1, 150}, {2, 150}, {750, 1}}));
    EXPECT_EQ(count_by_amount(bob), (std::map<int32_t, int>{{5, 150}, {150, 1}, {300, 1}}));
}

TEST(Welcomes, OfALargeMapAreSpreadOverTicksAndShareOneCopyOfIt) {
    const auto world = [] {
        return game::inline_world("map = { width = 4096, height = 2048 }\nmax_players = 40");
    };
    Table table(world());
    for (int guest = 0; guest < 20; ++guest) table.join();
    table.run();
    const auto next = world();
    table.room.reload(next);
    const auto count_welcomed = [&] {
        return std::ranges::count_if(table.guests, [](const Guest& guest) {
            return std::ranges::count(guest.received, true, &v1::ServerMessage::has_welcome) == 2;
        });
    };
    table.run();
    EXPECT_EQ(count_welcomed(), 16);
    table.run();
    EXPECT_EQ(count_welcomed(), 20);
    const auto cache = std::make_shared<replication::MapCache>();
    const auto map_of = [&](const auto& definition) {
        return replication::Welcome(definition, {}, cache).for_player(1, {}, 0).map;
    };
    const std::shared_ptr<const std::string> held = map_of(next);
    EXPECT_EQ(map_of(next), held);
    EXPECT_NE(map_of(game::inline_world("map.width = 8")), held);
}

}  // namespace
}  // namespace lair::room
