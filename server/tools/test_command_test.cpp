#include "tools/test_command.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "content/parsing/report.h"
#include "tools/new_command.h"
#include "tools/test_folder.h"

namespace lair::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TestCommand : public InFolder {
protected:
    TestCommand() {
        std::ostringstream ignored;
        create_world({folder, library, "docs/games"}, ignored);
    }

    // What it prints, or the error that it ends with.
    std::string run(const std::string& only = {}, bool trace = false) {
        std::ostringstream out;
        try {
            status = run_tests({folder, library, only, trace}, out);
        } catch (const content::Error& fault) {
            return fault.what();
        }
        return out.str();
    }

    // Ann stands six cells from a wolf, which warns her. The steps are on line 8.
    std::string play(const std::string& steps, const std::string& more = {}) {
        write("tests/wolf.toml", R"([[test]]
name = "story"
players = ["ann"]
map = "@.....w...#"
world.monsters.wolf.walk_speed = 0

steps = [
)" + steps + "\n]\n" + more);
        return run();
    }

    int status = -1;
};

TEST_F(TestCommand, ANewWorldPassesItsOwnTest) {
    EXPECT_THAT(run(), AllOf(HasSubstr("ok    The wolf warns"), HasSubstr("1 passed, 0 failed\n"),
                             Not(HasSubstr("->"))));
    EXPECT_EQ(status, 0);
    EXPECT_THAT(run("bites", true), HasSubstr("warn -> chase  target_distance"));
}

TEST_F(TestCommand, NewNeverOverwrites) {
    write("world.toml", "mine");
    std::ostringstream out;
    EXPECT_THROW(create_world({folder, library, "docs/games"}, out), content::Error);
    EXPECT_THROW(create_world({folder / "world.toml", library, "docs/games"}, out), content::Error);
    EXPECT_EQ(file_size(folder / "world.toml"), 4U);
}

TEST_F(TestCommand, AFailureShowsTheStepWhatWasFoundAndTheTrace) {
    EXPECT_THAT(play(R"({ expect = "wolf", state = "chase", within = 1 })"),
                AllOf(HasSubstr("FAIL  story"),
                      HasSubstr("wolf.toml:8:1: seed 1, tick 20: not within 1 s: wolf is in warn"),
                      HasSubstr("-> warn  target_distance (6) <= alert_radius (7)"),
                      HasSubstr("0 passed, 1 failed")));
    EXPECT_EQ(status, 1);
}

TEST_F(TestCommand, EveryKindOfExpectationCanPassAndFail) {
    struct Case {
        std::string subject, right, wrong, found;
    };
    const std::vector<Case> cases{
        {"wolf", "state = 'warn'", "state = 'idle'", "wolf is in warn"},
        {"wolf", "health = '<= 60'", "health = '< 60'", "wolf has health 60"},
        {"wolf", "health = '>= 60'", "health = '> 60'", "wolf has health 60"},
        {"wolf", "health = 60", "health = '!= 60'", "wolf has health 60"},
        {"wolf", "alive = true", "alive = false", "wolf is alive"},
        {"wolf", "gone = false", "gone = true", "wolf is there"},
        {"wolf", "target = 'ann'", "target = false", "wolf has the target ann"},
        {"wolf", "at = [6, 0]", "at = [5, 0]", "wolf is at [6.50, 0.50]"},
        {"ann", "x = 0.5, y = '0 to 1'", "x = 0.5, y = '1 to 2'", "ann is at [0.50, 0.50]"},
        {"ann", "distance = 6, from = 'wolf'", "distance = 6, from = [2, 0]", "ann is 2.00 away"},
        {"wolf", "speed = 0", "speed = 1", "wolf has speed 0.00"},
        {"wolf", "facing = 'ann'", "facing = [9, 0]", "degrees off"},
        {"wolf", "when = 'target_distance < alert_radius'", "when = 'hp < 9'", "wolf has hp (60)"},
        {"any wolf", "count = 1", "count = 1, state = 'chase'", "the count of such wolf is 0"},
        {"every wolf", "state = 'warn'", "state = 'chase'", "wolf#1 is in warn"},
        {"round", "number = 0, outcome = ''", "outcome = 'won'", "round 0 is being played"},
        {"event warning", "count = 1, source = 'wolf'", "source = 'ann'", "events is 0"},
    };
    for (const Case& one : cases) {
        const auto ask = [&](const std::string& verb, const std::string& keys) {
            return play(
                fmt::format("{{ wait = 1 }}, {{ {} = '{}', {}, for = 0.1 }}", verb, one.subject, keys));
        };
        EXPECT_THAT(ask("expect", one.right), HasSubstr("1 passed")) << one.right;
        EXPECT_THAT(ask("never", one.wrong), HasSubstr("1 passed")) << one.wrong;
        EXPECT_THAT(ask("never", one.right), HasSubstr("1 failed")) << one.right;
        EXPECT_THAT(ask("expect", one.wrong), AllOf(HasSubstr("1 failed"), HasSubstr(one.found)));
    }
}

TEST_F(TestCommand, StatsAndDoorsAreRead) {
    const std::string vault = R"(
        doors = [{ name = "vault", area = [3, 0, 1, 1] }]
        world.stats.gold = {}
        world.rules = [{ on = "hit", to = "source", add = { gold = 2 }, open = "vault" }])";
    const std::string hit = "{ hurt = 'wolf', by = 'ann', damage = 1 }, { wait = 0.05 }, ";
    EXPECT_THAT(play("{ expect = 'door vault', open = true }", vault), HasSubstr("the door vault is shut"));
    EXPECT_THAT(play("{ expect = 'ann', stats.gold = 2 }", vault), HasSubstr("ann has gold 0"));
    EXPECT_THAT(
        play(hit + "{ expect = 'door vault', open = true }, { expect = 'ann', stats.gold = 2 }", vault),
        HasSubstr("1 passed"));
}

TEST_F(TestCommand, TimeBoundsAreKept) {
    const std::string walk = "{ walk = 'ann', direction = 'east' }, ";
    EXPECT_THAT(play(walk + "{ expect = 'ann', x = '> 1.4', after = 0.25, within = 0.25 }"),
                HasSubstr("1 passed"));
    EXPECT_THAT(play(walk + "{ expect = 'ann', x = '> 1.4', after = 0.3, within = 1 }"),
                HasSubstr("too soon: after 0.25 s"));
    EXPECT_THAT(play(walk + "{ expect = 'ann', x = '< 1.4', for = 1 }"), HasSubstr("after 0.25 of 1 s"));
    EXPECT_THAT(play(walk + "{ wait = 1 }", "always = { never = 'wolf', state = 'chase' }"),
                AllOf(HasSubstr("wolf.toml:10:10: seed 1"), HasSubstr("wolf is in chase")));
}

TEST_F(TestCommand, PlayersFollowTheirScript) {
    EXPECT_THAT(play(R"(
        { join = "bob", at = [9, 0] }, { leave = "ann" }, { expect = "ann", gone = true },
        { put = "bob", at = "wolf", offset = [1, 0] },
        { press = "bob", button = "attack", at = "wolf" }, { expect = "wolf", health = 40, within = 0.1, for = 1 },
        { hurt = "wolf", by = "bob", damage = 5 }, { expect = "wolf", health = 35, within = 0.1 },
        { press = "bob", button = "attack", at = "wolf", hold = true }, { expect = "wolf", alive = false, within = 1 },
        { stand = "bob" }, { walk = "bob", to = [2, 0] }, { expect = "bob", x = "2.49 to 2.51", within = 3, for = 1 },
        { expect = "wolf 2", health = 60, within = 12 })"),
                HasSubstr("1 passed"));
}

TEST_F(TestCommand, NothingPassesForWantOfSomebodyToCheck) {
    EXPECT_THAT(play("{ never = 'wolf 2', state = 'chase', for = 1 }"), HasSubstr("wolf 2 has not appeared"));
    EXPECT_THAT(play("{ expect = 'every wolf', state = 'idle' }", "world.map.legend.w.count = 0"),
                HasSubstr("there is no wolf"));
    EXPECT_THAT(play("{ wait = 1 }"), HasSubstr("error: this test expects nothing"));
    EXPECT_THAT(play("{ expect = 'wolf' }"), HasSubstr("error: say what is expected of wolf"));
    EXPECT_THAT(run("no such"), HasSubstr("error: no test has 'no such' in its name"));
    remove_all(folder / "tests");
    EXPECT_THAT(run(), HasSubstr("error: there are no tests"));
}

TEST_F(TestCommand, AMistakeHasItsPlaceAndARemedy) {
    EXPECT_THAT(play("{ expect = 'wolf', state = 'chas' }"),
                HasSubstr(":8:28: error: unknown state 'chas'; did you mean 'chase'?"));
    EXPECT_THAT(play("{ expect = 'wolff', health = 1 }"), HasSubstr("did you mean 'wolf'?"));
    EXPECT_THAT(play("{ expekt = 'wolf' }"), HasSubstr("did you mean 'expect'?"));
    EXPECT_THAT(play("{ expect = 'ann', health = 1, withn = 1 }"), HasSubstr("did you mean 'within'?"));
    EXPECT_THAT(play("{ expect = 'ann', health = 'low' }"), HasSubstr("must be a number, or a bound"));
    EXPECT_THAT(play("{ expect = 'ann', when = 'hp > 1' }"), HasSubstr("'when' is for monsters"));
    EXPECT_THAT(play("{ expect = 'wolf', when = 'has_targt' }"), HasSubstr("did you mean 'has_target'?"));
    EXPECT_THAT(play("{ expect = 'event warnin' }"), HasSubstr("did you mean 'warning'?"));
    EXPECT_THAT(play("", "world.monsters.wolf.helth = 1"),
                HasSubstr("wolf.toml:10:21: error: unknown key 'helth'"));
    EXPECT_THAT(play("{ put = 'ann', at = [10, 0] }, { expect = 'ann', alive = true }"),
                HasSubstr("[10, 0] is a wall"));
}

}  // namespace
}  // namespace lair::tools
