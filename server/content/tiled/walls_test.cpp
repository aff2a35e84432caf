#include "content/tiled/test_maps.h"
#include "content/world_file.h"

namespace lair::content::tiled {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class TiledWalls : public TiledFolder {
protected:
    // Tile 1 collides, tile 2 has a shape, and tile 3 has neither.
    const std::string xml_tiles =
        R"(<tile id="0"><properties><property name="collides" type="bool" value="true"/>
        </properties></tile><tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>
        <tile id="2"><properties><property name="collides" type="bool" value="false"/></properties><objectgroup/></tile>)";
    const std::string json_tiles = R"("tilewidth":16,"tiles":[
        {"id":0,"properties":[{"name":"collides","type":"bool","value":true}]},
        {"id":1,"objectgroup":{"objects":[{"width":4,"height":4}]}},
        {"id":2,"properties":[{"name":"collides","type":"bool","value":false}],"objectgroup":{"objects":[]}}])";
    const std::string town =
        tmx(R"(<tileset firstgid="1">)" + xml_tiles + "</tileset>" + csv_layer("Ground", "1,2,3,3,3,3") +
            R"(<group name="Upper" visible="0">)" + csv_layer("Collision 2", "0,0,3,0,0,0") + R"(</group>
        <objectgroup name="Collisions" offsety="8"><object width="32" height="8"/></objectgroup>)");

    std::string drawn(const std::string& object) {
        return walls(R"(<map orientation="orthogonal" width="5" height="4" tilewidth="10" tileheight="10">
            <objectgroup name="Collision">)" +
                     object + "</objectgroup></map>");
    }
};

TEST_F(TiledWalls, EachRuleTakesItsOwnCells) {
    EXPECT_EQ(walls(town, {"layer:collision 2"}), "..# ...");
    EXPECT_EQ(walls(town, {"layer:C*l*2"}), "..# ...");
    EXPECT_EQ(walls(town, {"layer:upper/*"}), "..# ...");
    EXPECT_EQ(walls(town, {"property:collides"}), "#.. ...");
    EXPECT_EQ(walls(town, {"shapes"}), ".#. ...");
    EXPECT_EQ(walls(town, {"objects:Collisions"}), "... ##.");
    EXPECT_EQ(walls(town, {"shapes", "objects:*"}), ".#. ##.");
    EXPECT_THAT(report.remarks(), testing::IsEmpty());
}

TEST_F(TiledWalls, TheDefaultSaysWhatItTook) {
    EXPECT_EQ(walls(town), "#.# ##.");
    EXPECT_THAT(
        report.remarks(),
        ElementsAre(HasSubstr("note: no collision rule was given, so the walls are 'layer:Upper/Collision "
                              "2', 'objects:Collisions', 'property:collides'")));
    EXPECT_EQ(walls(tmx(csv_layer("Walls", "0,0,0,0,0,0"))), "... ...");
    EXPECT_THAT(report.remarks(), ElementsAre(AllOf(HasSubstr("warning: there are no walls"),
                                                    HasSubstr("offers 'layer:Walls'"))));
}

TEST_F(TiledWalls, ARuleThatMatchesNothingListsWhatWould) {
    for (const char* rule :
         {"layer:Collision", "layer:ound", "layer:Ground*d", "objects:Ground", "property:solid"}) {
        EXPECT_THAT(refusal(town, {"shapes", rule}),
                    HasSubstr("matches nothing; the map offers 'layer:Ground', 'layer:Upper/Collision 2', "
                              "'objects:Collisions', 'property:collides', 'shapes'"));
    }
    EXPECT_THAT(refusal(town, {"Ground"}), HasSubstr("'Ground' is not a collision rule"));
    EXPECT_THAT(refusal(town, {"layer:Ground"}), HasSubstr("a.tmx: error: the map has no open cell"));
}

TEST_F(TiledWalls, TilesetsOfEitherFormatServeFlippedTiles) {
    write("sets/x.tsx", "<tileset>" + xml_tiles + "</tileset>");
    write("sets/j.tsj", "{" + json_tiles + "}");
    const std::string json_layers =
        R"(],"layers":[{"type":"tilelayer","data":[4026531850,11,12,0,1073741835,10]}])";
    for (const std::string& text :
         {tmx(R"(<tileset firstgid="10" source="sets/j.tsj"/><tileset firstgid="1"/>)" +
              csv_layer("", "4026531850,11,12,1,1073741835,10")),
          tmj(R"("tilesets":[{"firstgid":10,"source":"sets/x.tsx"})" + json_layers),
          tmj(R"("tilesets":[{"firstgid":10,)" + json_tiles + "}" + json_layers),
          tmj(R"("tilesets":[{"firstgid":10,"tileproperties":{"0":{"collides":true},"2":{"collides":false}},
                 "tiles":{"1":{"objectgroup":{"objects":[{"width":4}]}}}})" +
              json_layers)}) {
        EXPECT_EQ(walls(text, {"property:collides"}), "#.. ..#") << text;
        EXPECT_EQ(walls(text, {"shapes"}), ".#. .#.") << text;
    }
}

TEST_F(TiledWalls, AnObjectBlocksTheCellsThatItReachesInto) {
    EXPECT_EQ(drawn(R"(<object x="9" y="9" width="22" height="12"/>)"), "..... .##.. ..... .....");
    EXPECT_EQ(drawn(R"(<object x="12" y="-50" width="1" height="70"/>)"), ".#... .#... ..... .....");
    EXPECT_EQ(drawn(R"(<object x="20" y="10" width="30" height="10" rotation="90"/>)"),
              "..... .#... .#... .#...");
    EXPECT_EQ(drawn(R"(<object><polygon points="0,0 40,40 0,40"/></object>)"), "#.... ##... ###.. ####.");
    EXPECT_EQ(drawn(R"(<object x="5" y="5"><polyline points="0,0 30,0 30,30"/></object>)"),
              "####. ...#. ...#. ...#.");
    EXPECT_EQ(drawn(R"(<object x="5" y="5" width="40" height="30"><ellipse/></object>)"),
              ".###. ##### ##### .###.");
    EXPECT_EQ(
        drawn(R"(<object type="lair_door" width="10" height="10"/><object x="5" y="5"><point/></object>)"),
        "..... ..... ..... .....");
}

TEST_F(TiledWalls, WhatMayNotBeAsDrawnGetsAWarning) {
    drawn(R"(<object x="10"><polyline points="0,0 0,40"/></object>)");
    EXPECT_THAT(report.remarks(), Contains(HasSubstr("blocks no cell")));
    load(tmx(R"(<tileset firstgid="1" tilecount="4"/><group offsetx="16">)" +
             csv_layer("Collision", "5,0,0,0,0,0") + "</group>"));
    EXPECT_THAT(report.remarks(), Contains(HasSubstr("tile 5, which is in no tileset")));
    EXPECT_THAT(report.remarks(), Contains(HasSubstr("is drawn at an offset")));
}

TEST_F(TiledWalls, TheFlagWinsOverTheKeyWhichIsOnlyForTheWorldsOwnMap) {
    const std::filesystem::path map = write("town.tmx", town);
    const auto count_walls = [&](const std::string& key, const LoadOptions& options) {
        const std::string world =
            "format = 1\n[classes.player]\n[map]\nfile = 'town.tmx'\ncollision = " + key;
        return parse_world(world, folder / "world.toml", options).definition->terrain->grid().blocked_count();
    };
    EXPECT_EQ(count_walls("'shapes'", {}), 1);
    EXPECT_EQ(count_walls("['shapes', 'objects:*']", {}), 3);
    EXPECT_EQ(count_walls("'shapes'", {.collision = {"objects:*"}}), 2);
    EXPECT_EQ(count_walls("'shapes'", {.map = map}), 4);
    EXPECT_THAT([&] { count_walls("'layer:x'", {}); },
                testing::ThrowsMessage<Error>(HasSubstr("world.toml:5:13: error: the collision rule")));
    const LoadOptions text_map{.map = write("a.txt", "#."), .collision = {"shapes"}};
    EXPECT_THAT([&] { count_walls("[]", text_map); },
                testing::ThrowsMessage<Error>(HasSubstr("only for Tiled maps")));
}

}  // namespace
}  // namespace lair::content::tiled
