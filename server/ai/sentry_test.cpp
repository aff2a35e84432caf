#include <map>

#include "game/test_story.h"

namespace lair::ai {
namespace {

using game::point;

// A wolf at (20.5, 20.5) on an open field.
std::string sentry_field(const std::string& parameters) {
    return "include = ['sentry']\nmap.width = 64\nspawns = [{ kind = 'wolf', at = [20, 20], facing = 0 }]\n"
           "[monsters.wolf]\nbehaviour = 'sentry'\n" +
           parameters;
}

struct Meadow : game::Story {
    explicit Meadow(const std::string& parameters = "walk_speed = 0") : Story(sentry_field(parameters)) {}

    bool is_idle() const { return state(wolf) == "stand" || state(wolf) == "check" || state(wolf) == "walk"; }

    EntityId wolf = the("wolf");
    Vec2 home = point(20.5, 20.5);
};

TEST(Sentry, IdleIsAWeightedChoiceAndEachStateLastsItsTime) {
    Meadow story("rest_time = 0.1\ncheck_time = 0.2");
    story.run(6000);
    const Trace& trace = story.game.ai.trace;
    const Program& program = story.game.ai.programs[1];
    std::map<std::string, double> shares;
    for (uint64_t i = 1; i < trace.end(); ++i) {
        const std::string& from = program.states[trace[i].from].name;
        ASSERT_EQ(trace[i].tick - trace[i - 1].tick, from == "check" ? 4 : 2);
        shares[from] += 1.0 / static_cast<double>(trace.end());
    }
    EXPECT_NEAR(shares["stand"], 0.3, 0.03);
    EXPECT_NEAR(shares["check"], 0.3, 0.03);
    EXPECT_NEAR(shares["walk"], 0.4, 0.03);
}

TEST(Sentry, WalkFollowsAnAxisAndTurnsHomeAtTheWanderRadius) {
    Meadow story("wander_radius = 4");
    double furthest = 0;
    for (int tick = 0; tick < 4000; ++tick) {
        const uint64_t transitions = story.game.ai.trace.end();
        const double before = story.distance(story.wolf, story.home);
        story.run();
        furthest = std::max(furthest, before);
        if (story.state(story.wolf) != "walk" || story.game.ai.trace.end() == transitions || before > 4)
            continue;
        const Vec2 step = story.body(story.wolf).velocity;
        ASSERT_TRUE(step.x == Fixed{} || step.y == Fixed{});
        ASSERT_NEAR(game::cells(length(step)), 1.5 / 20, 0.001);
    }
    EXPECT_GT(furthest, 4);
    EXPECT_LT(furthest, 4.1);
}

TEST(Sentry, FromIdleTheNearestRadiusDecides) {
    for (const auto& [distance, expected] : {std::pair{0.9, "attack"}, {4.9, "chase"}, {7.9, "warn"}}) {
        Meadow story;
        story.add_player(20.5 + distance, 20.5);
        story.run();
        EXPECT_EQ(story.state(story.wolf), expected);
    }
    Meadow story;
    story.add_player(28.6, 20.5);
    story.run(40);
    EXPECT_TRUE(story.is_idle());
}

TEST(Sentry, WarnRaisesOneWarningStandsAndFacesThePlayer) {
    Meadow story;
    const EntityId player = story.add_player(13.5, 20.5);
    story.run(8);
    EXPECT_NEAR(std::abs(story.body(story.wolf).facing - Angle{}), 0.93 * Angle::kHalf, 0.03 * Angle::kHalf);
    story.put(player, 20.5, 27.5);
    story.run(40);
    EXPECT_EQ(story.body(story.wolf).facing, Angle::of(Angle::kQuarter));
    EXPECT_EQ(story.body(story.wolf).position, story.home);
    EXPECT_EQ(story.count("warning"), 1);

    story.put(player, 20.5, 28.6);
    story.run();
    EXPECT_TRUE(story.is_idle());
    story.put(player, 20.5, 27.5);
    story.run();
    story.put(player, 20.5, 25);
    story.run();
    EXPECT_EQ(story.last_transition(),
              "tick 51  wolf#1  warn -> chase  target_distance (4.5) <= defend_radius (5)");
}

TEST(Sentry, ChaseEndsBeyondAlertOrTooFarFromHome) {
    Meadow outrun;
    const EntityId runner = outrun.add_player(24.5, 20.5);
    outrun.run(5);
    outrun.put(runner, 40, 20.5);
    outrun.run();
    EXPECT_EQ(outrun.state(outrun.wolf), "return");

    Meadow lured("run_speed = 4");
    lured.inputs = {{lured.add_player(24.5, 20.5), 1000, 0}};
    ASSERT_TRUE(lured.reaches(lured.wolf, "return", 200));
    EXPECT_EQ(lured.last_transition(),
              "tick 77  wolf#1  chase -> return  home_distance (15.2) > chase_radius (15)");
}

TEST(Sentry, ReturnIgnoresPlayersUntilHome) {
    Meadow story;
    const EntityId player = story.add_player(24.5, 20.5);
    story.inputs = {{player, 1000, 0}};
    ASSERT_TRUE(story.reaches(story.wolf, "return", 200));
    story.inputs.clear();
    story.put(player, 30.5, 21.5);
    ASSERT_TRUE(story.run_until(200, [&] { return story.state(story.wolf) != "return"; }));
    EXPECT_TRUE(story.is_idle());
    EXPECT_LE(story.distance(story.wolf, story.home), 0.5);
    EXPECT_EQ(story.count("hit"), 0);
}

TEST(Sentry, AttackStrikesInRealTimeAndEndsWithRangeOrTarget) {
    Meadow story;
    const EntityId player = story.add_player(21.4, 20.5);
    story.run(60);
    EXPECT_EQ(story.body(player).health, 100 - 3 * 8);
    story.put(player, 24.5, 20.5);
    story.run();
    EXPECT_EQ(story.state(story.wolf), "chase");
    ASSERT_TRUE(story.run_until(400, [&] { return !story.world.is_living(player); }));
    story.run();
    EXPECT_EQ(story.state(story.wolf), "return");
}

TEST(Sentry, ItKeepsItsTargetUnlessToldToTakeTheNearest) {
    for (const bool nearest : {false, true}) {
        Meadow story(nearest ? "always_nearest = true" : "");
        const EntityId first = story.add_player(27.5, 20.5);
        story.run();
        const EntityId second = story.add_player(14.5, 20.5);
        story.run();
        EXPECT_EQ(story.brain(story.wolf).target, nearest ? second : first);
    }
}

std::string sentry_yard(const std::string& parameters, const std::string& rows) {
    return "include = ['sentry']\nmonsters.wolf = { behaviour = 'sentry', walk_speed = 0" + parameters +
           " }\nmap.legend.w = 'wolf'\nmap.text = '''\n" + rows + "'''";
}

TEST(Sentry, ItNeedsSightToNoticeButChasesRoundWalls) {
    game::Story story(sentry_yard("", R"(.......
                                         ...#...
                                         ..w#...
                                         ...#...
                                         ...#...)"));
    const EntityId wolf = story.the("wolf");
    const EntityId player = story.add_player(4.5, 3.5);
    story.run(40);
    EXPECT_FALSE(story.brain(wolf).target);
    story.put(player, 2.5, 0.5);
    story.run();
    story.put(player, 4.5, 3.5);
    EXPECT_TRUE(story.run_until(80, [&] { return story.count("hit") > 0; }));
    EXPECT_GT(story.body(wolf).position.x, Fixed::of(4));
}

TEST(Sentry, NoHitCrossesDiagonalWallsAndAnUnreachableTargetIsLost) {
    game::Story story("classes.knight.abilities.attack = 'bite'\n" +
                      sentry_yard(", needs_sight = false, attack_radius = 1.5", "w#\n#."));
    const EntityId wolf = story.the("wolf");
    story.inputs = {{.player = story.add_player(1.5, 1.5),
                     .move_x = -1000,
                     .move_y = -1000,
                     .buttons = 1,
                     .target = wolf}};
    EXPECT_TRUE(story.reaches(wolf, "return", 10));
    EXPECT_TRUE(story.last_transition().ends_with("path_failed"));
    story.run(100);
    EXPECT_EQ(story.count("hit"), 0);
}

}  // namespace
}  // namespace lair::ai
