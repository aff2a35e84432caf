#include "tools/graph_command.h"

#include <gmock/gmock.h>

#include "content/parsing/files.h"
#include "content/parsing/report.h"
#include "core/limits.h"
#include "tools/test_folder.h"

namespace lair::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using GraphCommand = InFolder;

TEST_F(GraphCommand, ShowsParentsWeightsAnyRulesAndEvents) {
    write("world.toml", R"(format = 1
        [behaviours.owl]
        initial = "rest"
        any = { when = "hp <= 0", to = "dead", event = "no_hp" }
        states.rest = { choose = { doze = 3, blink = 1 }, on = { when = "was_hit", to = "dead" } }
        states.doze = {}
        states.blink = {}
        states.dead.final = true)");
    EXPECT_EQ(draw_behaviour(folder, "owl", library, GraphFormat::kDot), R"(digraph "owl" {
  compound=true; node [shape=box, style=rounded]
  start [shape=point]
  any [label="any state", shape=plain]
  subgraph cluster0 { label="rest"
    s0 [label="rest", shape=diamond]
    s1 [label="doze"]
    s2 [label="blink"]
  }
  s3 [label="dead", peripheries=2]
  start -> s0
  any -> s3 [label="no_hp: hp <= 0"]
  s0 -> s1 [label="75%", style=dashed]
  s0 -> s2 [label="25%", style=dashed]
  s0 -> s3 [label="was_hit", ltail=cluster0]
}
)");
}

TEST_F(GraphCommand, NamesStayText) {
    write("world.toml", R"(format = 1
        [behaviours.odd]
        initial = '"]<b>\'
        states.'"]<b>\' = {})");
    EXPECT_THAT(draw_behaviour(folder, "odd", library, GraphFormat::kDot),
                HasSubstr(R"([label="\"]<b>\\"])"));
    EXPECT_THAT(draw_behaviour(folder, "odd", library, GraphFormat::kMermaid),
                HasSubstr(R"x(s0("#34;]#lt;b#gt;#92;"))x"));
}

TEST_F(GraphCommand, AMisspeltBehaviourIsAnError) {
    EXPECT_THAT([&] { draw_behaviour("meadow", "sentri", library, GraphFormat::kDot); },
                testing::ThrowsMessage<content::Error>(HasSubstr("did you mean 'sentry'?")));
}

TEST(FamiliesPage, ShowsTheGraphOfEachFamilyAsItIsNow) {
    const std::string page = content::read_file("docs/games/families.md", limits::kTomlBytes);
    for (const auto& [world, family] : {std::pair{"meadow", "sentry"},
                                        {"foundry", "robot"},
                                        {"crystals", "guard"},
                                        {"cellar", "prowler"}}) {
        const std::string graph = draw_behaviour(world, family, "server/worlds", GraphFormat::kMermaid);
        EXPECT_NE(page.find("```mermaid\n" + graph + "```"), std::string::npos)
            << "paste in the output of: lair graph " << world << " " << family << " --format mermaid";
    }
}

}  // namespace
}  // namespace lair::tools
