#include <set>

#include "room/test_table.h"

namespace lair::room {
namespace {

constexpr const char* kFoggyRuins = R"(
    include = ['sentry', 'robot']
    fog = true
    map.file = 'server/worlds/siege/ruins.txt'
    starts = [{ area = [30, 30, 30, 30] }]
    stats = { score.public = true, gold.start = 7 }
    classes.scout = { health = 200, abilities = { fire = 'gun', shoot = 'bow' } }
    weapons.gun = { form = 'shot', damage = 25, range = 40, cooldown = 0.3 }
    weapons.bow = { form = 'projectile', projectile = 'arrow', damage = 25, range = 40, cooldown = 0.3 }
    projectiles.arrow = {}
    pickups.coin = { add = { gold = 1, score = 1 } }
    monsters.wolf = { behaviour = 'sentry', health = 25, drops = [{ kind = 'coin', count = 2 }] }
    monsters.gunner = { behaviour = 'robot', health = 50, weapon = 'gun', attack_range = 6 }
    spawns = [{ kind = 'wolf', count = 120, respawn_time = 1 }, { kind = 'gunner', count = 40, respawn_time = 1 }]
)";

// Table already holds each view against the oracle. This checks the rest of what a client is sent.
TEST(Fog, NoPositionOrEventOfAHiddenEntityReachesTheClient) {
    Table table(game::inline_world(kFoggyRuins));
    for (int i = 0; i < 6; ++i) table.join();
    Random random{1};
    int64_t seen = 0;
    int64_t hidden_nearby = 0;
    for (int tick = 0; tick < 1500; ++tick) {
        for (Guest& guest : table.guests) {
            if (tick % 20 != 0) continue;
            guest.input.set_move_x(random.between(-1000, 1000));
            guest.input.set_move_y(random.between(-1000, 1000));
            guest.input.set_buttons(random.below(4));
            guest.input.set_view_delay(random.below(1000));
        }
        ASSERT_NO_FATAL_FAILURE(table.run());
        for (const Guest& guest : table.guests) {
            const Vec2 eye = table.world.bodies[guest.player.slot].position;
            std::set<uint32_t> known{0};
            for (const client::Entity& entity : guest.view.entities()) known.insert(entity.id);
            for (const client::Departure& gone : guest.view.departures()) {
                if (gone.died) known.insert(gone.entity.id);
            }
            std::set<std::pair<int32_t, int32_t>> open_places;
            const auto allow = [&](Vec2 at) {
                if (replication::can_see(table.room.game(), eye, at))
                    open_places.emplace(replication::to_wire(at.x), replication::to_wire(at.y));
            };
            size_t may_know = 0;
            for (const sim::Event& event : table.world.events) {
                allow(event.position);
                allow(table.world.bodies[event.subject.slot].position);
                may_know += known.count(event.subject.serial);
                hidden_nearby +=
                    !known.contains(event.subject.serial) && within(eye, event.position, Fixed::of(20)) ? 1
                                                                                                        : 0;
            }
            ASSERT_LE(guest.view.events().size(), may_know);
            for (const v1::Event& event : guest.view.events()) {
                ++seen;
                ASSERT_TRUE(known.contains(event.source()) && known.contains(event.target()));
                const bool is_for_all = event.x() == 0 && event.y() == 0;
                ASSERT_TRUE(is_for_all || open_places.contains({event.x(), event.y()})) << "tick " << tick;
            }
        }
    }
    EXPECT_GT(seen, 1000);
    EXPECT_GT(hidden_nearby, 1000);
}

TEST(Fog, APrivateStatReachesItsOwnerAlone) {
    Table table(game::inline_world(
        "map.width = 8\nstats = { score = { public = true, start = 3 }, gold.start = 7 }"));
    const Guest& owner = table.join();
    const Guest& other = table.join();
    table.run();
    EXPECT_EQ(owner.view.status().stats(1), 7);
    EXPECT_EQ(other.view.find(owner.player.serial)->stats, std::vector<int32_t>{3});
    EXPECT_EQ(other.view.room().scores(0).score(), 3);
}

TEST(Fog, AStaleViewCannotAimAtWhatHasGoneOutOfSight) {
    Table table(game::inline_world("fog = true\nmap.text = '''\n@..\n#..\n...'''"));
    Guest& cheat = table.join();
    const Guest& other = table.join();
    table.put(other.player, 2.5, 0.5);
    table.run(2);
    cheat.reads = false;
    cheat.input.set_target_id(other.player.serial);
    table.run(20);
    table.put(other.player, 0.5, 2.5);
    table.run(2);
    EXPECT_EQ(table.world.bodies[cheat.player.slot].facing, Angle{});
}

TEST(Fog, SightAndClientsFollowADoor) {
    Table table(game::inline_world(R"(
        fog = true
        map = { text = '@k..c', legend = { k = 'key', c = 'chest' } }
        pickups = { key = {}, chest = {} }
        doors = [{ name = 'vault', area = [3, 0, 1, 1] }]
        rules = [{ on = 'pickup', source = 'key', open = 'vault' }])"));
    Guest& guest = table.join();
    table.run();
    EXPECT_TRUE(guest.view.is_wall(3, 0));
    EXPECT_EQ(guest.view.find(2), nullptr);
    guest.input.set_move_x(1000);
    table.run(3);
    EXPECT_FALSE(guest.view.is_wall(3, 0));
    EXPECT_NE(guest.view.find(2), nullptr);
}

}  // namespace
}  // namespace lair::room
