#include "game/reload.h"

#include <gmock/gmock.h>

#include "game/spawning.h"
#include "game/state_hash.h"
#include "game/test_story.h"
#include "sim/combat.h"

namespace lair::game {
namespace {

constexpr const char* kPit = R"(
    stats.gold = { outlasts_rounds = true }
    stats.mana = { start = 3 }
    classes.knight = { health = 100000, abilities.attack = 'sword' }
    weapons.sword = { damage = 1, cooldown = 0.5 }
    weapons.bite = { damage = 7, windup = 0.3, duration = 0.8, cooldown = 1 }
    monsters.wolf = { behaviour = 'biter', health = 500 }
    spawns = [{ kind = 'wolf', at = [3.5, 1.5], count = 1 }]
    map = { width = 12, height = 4 }
    rounds = { time = 600 }
    [behaviours.biter]
    initial = 'idle'
    params.alert = 2
    senses.range = 10
    states.idle.on = [{ when = 'target_distance < alert', to = 'fight' }]
    states.fight.do = ['attack(bite)']
)";

std::string edited(std::string text, std::initializer_list<std::pair<std::string, std::string>> changes) {
    for (const auto& [from, to] : changes) {
        EXPECT_NE(text.find(from), std::string::npos) << from;
        for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    }
    return text;
}

struct Pit : Story {
    explicit Pit(double x = 2.5) : Story(kPit), knight(add_player(x, 1.5)) {}

    Reloaded change(std::initializer_list<std::pair<std::string, std::string>> changes) {
        const Reloaded how = reload(game, inline_world(edited(kPit, changes)));
        EXPECT_EQ(find_violation(game), "");
        return how;
    }

    int32_t damage() const { return 100000 - body(knight).health; }

    EntityId knight;
    EntityId wolf = the("wolf");
};

TEST(Reload, FiftyTimesInAFightChangesNoDamage) {
    Pit quiet;
    Pit reloaded;
    for (int i = 0; i < 50; ++i) {
        quiet.run(3);
        reloaded.run(3);
        ASSERT_EQ(reloaded.change({}), Reloaded::kUpdated);
        ASSERT_EQ(state_hash(reloaded.game), state_hash(quiet.game));
    }
    EXPECT_EQ(reloaded.damage(), 8 * 7);
}

TEST(Reload, AParameterReachesALivingMonster) {
    Pit pit(7.5);
    pit.run(10);
    ASSERT_EQ(pit.state(pit.wolf), "idle");
    pit.change({{"alert = 2", "alert = 5"}});
    pit.run();
    EXPECT_EQ(pit.last_transition(), "tick 11  wolf#1  idle -> fight  target_distance (4) < alert (5)");
}

TEST(Reload, AMonsterKeepsItsStateByNameOrStartsOver) {
    Pit pit;
    pit.run(10);
    const Tick entered = pit.brain(pit.wolf).entered;
    pit.change({{"states.idle.on", "states.first.on = [{ when = 'hp < 1', to = 'idle' }]\nstates.idle.on"},
                {"initial = 'idle'", "initial = 'first'"}});
    EXPECT_EQ(pit.state(pit.wolf), "fight");
    EXPECT_EQ(pit.brain(pit.wolf).entered, entered);
    EXPECT_EQ(pit.game.ai.trace.begin(), pit.game.ai.trace.end());
    pit.change({{"fight", "maul"}});
    EXPECT_EQ(pit.state(pit.wolf), "idle");
    EXPECT_TRUE(pit.reaches(pit.wolf, "maul", 1));
}

TEST(Reload, ABlowLandsOnceWhateverBecomesOfItsWindUp) {
    for (const char* windup : {"windup = 0", "windup = 0.7"}) {
        for (int ticks = 1; ticks < 15; ++ticks) {
            Pit pit;
            pit.run(ticks);
            pit.change({{"windup = 0.3", windup}});
            pit.run(19 - ticks);
            EXPECT_EQ(pit.damage(), 7) << windup << " after " << ticks;
        }
    }
}

TEST(Reload, StatsAndCooldownsFollowTheirNamesAndHealthIsClamped) {
    Pit pit;
    pit.inputs = {{.player = pit.knight, .buttons = 1}};
    sim::add_to_stat(pit.world, pit.knight.slot, {sim::StatId{0}, 42});
    pit.run();
    pit.change({{"stats.gold", "stats.luck = { start = 9 }\nstats.gold"},
                {"abilities.attack", "abilities.kick = 'bite', abilities.attack"},
                {"health = 500", "health = 20"}});
    EXPECT_THAT(pit.world.stats_of(pit.knight.slot), testing::ElementsAre(9, 42, 3));
    EXPECT_EQ(pit.world.ready_at(pit.knight.slot, 0), Tick{});
    EXPECT_EQ(pit.world.ready_at(pit.knight.slot, 1), Tick{11});
    EXPECT_EQ(pit.body(pit.wolf).health, 20);
}

TEST(Reload, KindsThatAreGoneGoAndAPlayerTakesTheFirstClass) {
    Pit pit;
    pit.run(3);
    pit.change({{"wolf", "bear"}, {"knight", "monk"}});
    EXPECT_FALSE(pit.world.exists(pit.wolf));
    EXPECT_EQ(pit.all("bear").size(), 1U);
    EXPECT_EQ(pit.the("monk"), pit.knight);
}

TEST(Reload, ASpawnersCountAndItsVariationAreFollowed) {
    Pit pit;
    pit.change({{"count = 1", "count = 4, set = { health = 30 }"}});
    EXPECT_EQ(pit.all("wolf").size(), 4U);
    EXPECT_EQ(pit.body(pit.wolf).health, 30);
    pit.change({{"count = 1", "count = 2"}});
    EXPECT_EQ(pit.all("wolf").size(), 2U);
    EXPECT_EQ(pit.world.kind_of(pit.wolf.slot).max_health, 500);
}

TEST(Reload, TheSlainStaySlain) {
    Pit pit;
    destroy(pit.game, pit.wolf.slot);
    pit.change({{"alert = 2", "alert = 3"}});
    EXPECT_TRUE(pit.all("wolf").empty());
}

TEST(Reload, ANewMapRestartsWithTheSamePlayers) {
    Pit pit;
    const EntityId ada = join(
        pit.game, {{{}, "Ada", "account", "key"},
                   {.stats = {{pit.world.config->stats[0].name, 42}, {pit.world.config->stats[1].name, 1}}}});
    pit.run(5);
    EXPECT_EQ(pit.change({{"width = 12", "width = 13"}}), Reloaded::kRestarted);
    const Player* player = find_player(pit.game, ada.serial);
    ASSERT_NE(player, nullptr);
    EXPECT_EQ(player->name + player->subject + player->key, "Adaaccountkey");
    EXPECT_THAT(pit.world.stats_of(player->id.slot), testing::ElementsAre(42, 1));
    EXPECT_EQ(pit.world.tick, Tick{5});
    EXPECT_EQ(pit.game.round.number, 2);
    EXPECT_EQ(pit.the("wolf").serial, ada.serial + 1);
    EXPECT_EQ(find_player(pit.game, pit.wolf.serial), nullptr);
}

TEST(Join, ARuleGivesToANewcomerOnceEvenBetweenRounds) {
    const std::string world = edited(kPit, {{"rounds = { time = 600 }", R"(rounds = { time = 1, pause = 1 }
        rules = [{ on = 'join', add.gold = 5 }])"}});
    Story story(world);
    const EntityId early = story.add_player(9.5, 1.5);
    story.run(25);
    ASSERT_TRUE(story.game.round.is_over());
    const EntityId late = story.add_player(9.5, 2.5);
    story.run(20);
    reload(story.game, inline_world(edited(world, {{"width = 12", "width = 13"}})));
    story.run();
    for (const EntityId id : {early, late})
        EXPECT_EQ(story.world.stats_of(find_player(story.game, id.serial)->id.slot)[0], 5);
}

std::vector<PlayerInput> wild_inputs(const Game& game) {
    std::vector<PlayerInput> inputs;
    for (const Player& player : game.players) {
        Random random{player.id.serial, static_cast<uint64_t>(game.world.tick.count / 15)};
        inputs.push_back({player.id, random.between(-1000, 1000), random.between(-1000, 1000),
                          static_cast<uint8_t>(random.below(8))});
    }
    return inputs;
}

TEST(Reload, NoShippedWorldNoticesBeingReloaded) {
    for (const std::string& name : content::playable_worlds("server/worlds")) {
        const auto world = shipped_world(name);
        Game quiet(world, 3);
        Game reloaded(world, 3);
        for (int tick = 0; tick < 900; ++tick) {
            for (Game* game : {&quiet, &reloaded}) {
                if (tick % 40 == 0 && tick < 300) join(*game, {{.name = "tester"}});
                if (game == &reloaded && tick % 4 == 0) reload(*game, world);
                step(*game, wild_inputs(*game));
            }
            if (tick % 20 == 0) {
                ASSERT_EQ(state_hash(reloaded), state_hash(quiet)) << name << " at " << tick;
            }
        }
    }
}

// The same names, in other orders and with other meanings.
TEST(Reload, QuiteDifferentWorldsOnOneMapBreakNoInvariant) {
    const std::vector<std::string> casts{
        R"(include = ['sentry']
           classes.knight = { health = 40, abilities.attack = 'sword' }
           weapons.sword = { damage = 25, cooldown = 0.5 }
           monsters.wolf = { behaviour = 'sentry', health = 50, radius = 0.2 }
           spawns = [{ kind = 'wolf', count = 9, respawn_time = 1, group = 'pack' }])",
        R"(include = ['hunter', 'prowler']
           stats.gold = {}
           rounds = { time = 4, pause = 0.5 }
           classes.archer = { health = 400, respawns = false, abilities = { loose = 'sword', attack = 'gun' } }
           projectiles.arrow = { speed = 3 }
           pickups.coin = { add.gold = 1, lifetime = 2, grant.attack = 'sword' }
           weapons.gun = { form = 'shot', damage = 30 }
           weapons.sword = { form = 'projectile', projectile = 'arrow', windup = 0.2 }
           monsters.cat = { behaviour = 'prowler', health = 20, drops = [{ kind = 'coin' }] }
           monsters.wolf = { behaviour = 'hunter', radius = 0.45 }
           spawns = [{ kind = 'cat', count = 4 }, { kind = 'wolf', count = 3, set = { health = 9 } }])",
        R"(include = ['robot', 'guard']
           classes.monk = { radius = 0.45 }
           classes.knight = { health = 900 }
           pickups.cat = { heal = 5 }
           monsters.arrow = { behaviour = 'guard' }
           monsters.wolf = { behaviour = 'robot' }
           waypoints = [{ points = [[1.5, 0.5], [12.5, 3.5]] }]
           spawns = [{ kind = 'cat', count = 4 }, { kind = 'wolf', count = 5 }, { kind = 'arrow' }])"};
    for (const std::string movement : {"free", "grid"}) {
        std::vector<std::shared_ptr<const Definition>> worlds;
        worlds.reserve(casts.size());
        const std::string setting = "\nmovement = '" + movement + "'";
        for (const std::string& cast : casts) {
            worlds.push_back(inline_world(std::string(cast).append(setting) + R"(
                map.text = '''
                    ..............
                    ..####...#....
                    .....#...#....
                    ..#...........
                    ..#.....###...'''
            )"));
        }
        Game game(worlds[0], 1);
        for (int i = 0; i < 3; ++i) join(game, {{.name = "tester"}});
        Random random{4};
        for (int turn = 0; turn < 300; ++turn) {
            ASSERT_EQ(reload(game, worlds[random.below(3)]), Reloaded::kUpdated);
            ASSERT_EQ(find_violation(game), "") << movement;
            for (int ticks = random.between(0, 60); ticks > 0; --ticks) {
                step(game, wild_inputs(game));
                ASSERT_EQ(find_violation(game), "") << movement;
            }
        }
        EXPECT_EQ(game.players.size(), 3U);
    }
}

}  // namespace
}  // namespace lair::game
