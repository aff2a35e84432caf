#include "content/bundle.h"

#include <gmock/gmock.h>

#include "content/world_file.h"
#include "tools/test_folder.h"

namespace lair::content {
namespace {

using Bundles = tools::InFolder;

TEST_F(Bundles, AWorldLoadsAgainWithItsFilesGone) {
    write("wolf.toml", "include = ['sentry']\nmonsters.wolf = { behaviour = 'sentry' }");
    write("tiles.tsx", R"(<tileset tilewidth="8" tileheight="8" tilecount="1"><tile id="0">
        <properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>)");
    write("wolf.tx", R"(<template><object name="wolf" class="lair_monster"/></template>)");
    write("map.tmx", R"(<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="a" width="3" height="1"><data encoding="csv">0,0,1</data></layer>
        <objectgroup><object id="1" template="wolf.tx" x="4" y="4"/></objectgroup></map>)");
    write("den.toml", R"(format = 1
        include = ['wolf.toml', './wolf.toml']
        vars.rate = 20
        tick_rate = '$rate'
        map.file = 'map.tmx')");
    const LoadedWorld first =
        load_world(folder / "den.toml", {.library = library, .settings = {{"rate", "30"}}});
    std::filesystem::remove_all(folder);
    EXPECT_EQ(first.bundle->paths().size(), 6U);
    const LoadedWorld again = load_world(*first.bundle);
    EXPECT_EQ(again.bundle->digest, first.bundle->digest);
    EXPECT_EQ(again.definition->name, "den");
    EXPECT_EQ(again.definition->config.tick_rate, 30);
    EXPECT_EQ(again.definition->walls.blocked_count(), 1);
    EXPECT_EQ(again.definition->spawners.size(), 1U);
}

TEST_F(Bundles, TheDigestFollowsEveryByteAndOption) {
    const auto digest = [](const std::string& comment, const LoadOptions& options) {
        return parse_world("format = 1\nmap.width = 4\n#" + comment, "w.toml", options).bundle->digest;
    };
    EXPECT_EQ(digest("a", {}), digest("a", {}));
    EXPECT_NE(digest("a", {}), digest("b", {}));
    EXPECT_NE(digest("a", {.settings = {{"ab", "c"}}}), digest("a", {.settings = {{"a", "bc"}}}));
}

}  // namespace
}  // namespace lair::content
