#include "ai/inspection.h"

#include "game/state_hash.h"
#include "game/test_story.h"

namespace lair::ai {
namespace {

constexpr const char* kWatcher = R"(
    map = { width = 30, height = 5 }
    starts = [{ at = [1, 1] }]
    classes.player = {}
    spawns = [{ kind = 'owl', at = [10, 2] }]
    monsters.owl.behaviour = 'watch'
    [behaviours.watch]
    initial = 'perch'
    params = { near = 3, leash = 12 }
    senses = { range = 8 }
    states.perch.on = [{ when = 'sees_target and target_distance < near', to = 'fly' },
                       { when = 'not has_target and home_distance > leash', to = 'fly' }]
    states.fly.on = [{ when = 'target_distance > near', to = 'perch' }])";

TEST(Inspection, GivesEachRuleWithItsPresentValuesAndChangesNothing) {
    game::Story story(kWatcher);
    story.add_player(15.5, 2.5);
    story.run();
    const uint64_t before = game::state_hash(story.game);
    std::vector<std::string> lines;
    for (const Verdict& verdict : weigh_rules(story.game.ai, story.world, 1)) {
        EXPECT_FALSE(verdict.holds);
        for (const Verdict::Check& check : verdict.checks)
            lines.push_back((check.holds ? "yes: " : "no: ") + check.text);
    }
    EXPECT_EQ(lines, (std::vector<std::string>{"yes: sees_target", "no: target_distance (5) < near (3)",
                                               "no: not has_target"}));
    EXPECT_EQ(game::state_hash(story.game), before);
}

TEST(Inspection, NamesEachRadiusOnce) {
    const game::Story story(kWatcher);
    const std::vector<Radius> radii = find_radii(story.game.ai.programs[story.world.bodies[1].kind]);
    ASSERT_EQ(radii.size(), 2U);
    EXPECT_EQ(std::tie(radii[0].name, radii[0].fact, radii[0].length),
              std::tuple("near", "target_distance", 3 * expr::kOne));
    EXPECT_EQ(std::tie(radii[1].name, radii[1].fact, radii[1].length),
              std::tuple("leash", "home_distance", 12 * expr::kOne));
}

}  // namespace
}  // namespace lair::ai
