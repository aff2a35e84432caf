#include <cstdlib>
#include <sstream>

#include "content/tiled/test_maps.h"

namespace lair::content::tiled {
namespace {

using testing::HasSubstr;
using TiledFiles = TiledFolder;

std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

TEST_F(TiledFiles, OtherOrientationsAreRefusedByName) {
    for (const std::string name : {"isometric", "staggered", "hexagonal"}) {
        EXPECT_THAT(refusal("<map orientation='" + name + "'/>"), HasSubstr("orientation is " + name));
        EXPECT_THAT(refusal(R"({"type":"map","orientation":")" + name + "\"}"),
                    HasSubstr("orientation is " + name));
    }
}

TEST_F(TiledFiles, AMissingTilesetOrTemplateIsNamedWhereItIsUsed) {
    EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="1" source="gone.tsx"/>)")),
                HasSubstr("a.tmx:2:1: error: the tileset 'gone.tsx' is missing"));
    EXPECT_THAT(refusal(tmj(R"("layers":[{"type":"objectgroup","objects":[{"template":"gone.tj"}]}])")),
                HasSubstr("a.tmj:2:44: error: the template 'gone.tj' is missing"));
}

TEST_F(TiledFiles, FilesCannotReferToEachOtherInACircle) {
    write("loop.tx", R"(<template><object template="loop.tx"/></template>)");
    write("loop.tsx", R"(<tileset source="loop.tsx"/>)");
    EXPECT_THAT(refusal(tmx(R"(<objectgroup><object template="loop.tx"/></objectgroup>)")),
                HasSubstr("loop.tx:1:11: error: a template cannot"));
    EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="1" source="loop.tsx"/>)")),
                HasSubstr("loop.tsx:1:1: error"));
    EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="1" source="a.tmx"/>)")),
                HasSubstr("holds a 'map', not a Tiled tileset"));
}

TEST_F(TiledFiles, AFileCutOffAnywhereIsRefused) {
    for (const std::string& text : {tmx(csv_layer("Collision", "1,0,0,0,0,0")),
                                    tmj(R"("layers":[{"type":"tilelayer","data":[1,0,0,0,0,0]}])")}) {
        EXPECT_EQ(refusal(text), "it loaded");
        for (size_t size = 0; size < text.size(); ++size)
            EXPECT_THAT(refusal(text.substr(0, size)), HasSubstr(": error: ")) << size;
    }
}

TEST_F(TiledFiles, SizesPastTheLimitsAreRefusedBeforeAnyCellIsRead) {
    EXPECT_THAT(
        refusal(R"(<map orientation="orthogonal" width="4097" height="1" tilewidth="1" tileheight="1"/>)"),
        HasSubstr("4097 x 1"));
    EXPECT_THAT(refusal(tmx(R"(<layer><data><chunk x="-4096" y="0" width="1" height="1"/>
        <chunk x="0" y="0" width="1" height="1"/></data></layer>)",
                            R"(infinite="1")")),
                HasSubstr("4097 x 1"));
    EXPECT_THAT(
        refusal(tmx(
            repeated(R"(<layer><data><chunk x="0" y="0" width="4096" height="4096"/></data></layer>)", 17),
            R"(infinite="1")")),
        HasSubstr("tile layers together"));
    resize_file(write("big.tsx", ""), (256 << 20) + 1);
    EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="1" source="big.tsx"/>)")), HasSubstr("limit of 256 MiB"));
}

TEST_F(TiledFiles, NestingIsLimited) {
    EXPECT_EQ(walls(tmx(repeated("<group>", 63) + repeated("</group>", 63))), "... ...");
    for (const std::string& text :
         {tmx(repeated("<group>", 64) + repeated("</group>", 64)),
          tmx(repeated("<group>", 100'000) + repeated("</group>", 100'000)),
          tmj("\"a\":" + repeated("[", 100'000)), tmj(repeated("\"a\":{", 100'000))}) {
        EXPECT_THAT(refusal(text), HasSubstr("nested deeper than the limit of 64"));
    }
}

TEST_F(TiledFiles, AValueOfTheWrongSortIsNeverReadAsZero) {
    EXPECT_THAT(refusal(tmx(R"(<objectgroup><object x="1,5"/></objectgroup>)")),
                HasSubstr("'x' of this object is '1,5'"));
    EXPECT_THAT(refusal(tmx(R"(<objectgroup offsetx="nan"/>)")), HasSubstr("must be a number"));
    EXPECT_THAT(refusal(tmx(R"(<layer width="2" height="3"><data/></layer>)")),
                HasSubstr("is 2 x 3 cells, but the map is 3 x 2"));
    EXPECT_THAT(refusal(tmj(R"("layers":[{"type":"tiles"}])")), HasSubstr("unknown type 'tiles'"));
    EXPECT_THAT(refusal(tmj(R"("layers":[{"type":"group","offsetx":null}])")), HasSubstr("must be a number"));
    EXPECT_THAT(refusal(tmj(R"("layers":[1])")), HasSubstr("'layers' must be a list of objects"));
    EXPECT_THAT(refusal(tmj(R"("layers":{"type":"tilelayer"})")),
                HasSubstr("'layers' must be a list of objects"));
    EXPECT_THAT(refusal(R"({"name":"something else"})"), HasSubstr("not a Tiled map"));
}

TEST(TiledSamples, MapsFromOtherProjectsGiveTheirExpectedCounts) {
    const char* const maps = std::getenv("LAIR_TEST_MAPS");
    const std::filesystem::path folder = std::filesystem::path(maps != nullptr ? maps : "") / "tiled";
    std::ifstream table(folder / "expected.tsv");
    if (!table) GTEST_SKIP() << "LAIR_TEST_MAPS has no tiled/expected.tsv";
    int rows = 0;
    std::string line;
    for (std::getline(table, line); std::getline(table, line); ++rows) {
        SCOPED_TRACE(line);
        std::vector<std::string> row;
        std::istringstream fields(line);
        for (std::string field; std::getline(fields, field, '\t');) row.push_back(field);
        ASSERT_GE(row.size(), 7U);
        const std::filesystem::path path = folder / row[0];
        if (row[1] != "orthogonal") {
            EXPECT_THAT([&] { load_map(path); },
                        testing::ThrowsMessage<Error>(HasSubstr("orientation is " + row[1])));
            continue;
        }
        const std::vector<std::string> rules(row[4] == "none" ? 0 : 1, row[4]);
        Report report;
        const MapFile file = load_map(path, rules_from_flags(rules, path), report);
        EXPECT_EQ(file.tiled->width, std::stoi(row[2]));
        EXPECT_EQ(file.tiled->height, std::stoi(row[3]));
        EXPECT_TRUE(rules.empty() || file.grid.blocked_count() == std::stoi(row[5]))
            << file.grid.blocked_count();
        EXPECT_EQ(file.tiled->objects, std::stoi(row[6]));
    }
    EXPECT_GT(rows, 0);
}

}  // namespace
}  // namespace lair::content::tiled
