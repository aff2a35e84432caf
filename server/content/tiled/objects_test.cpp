#include "content/tiled/test_maps.h"

namespace lair::content::tiled {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using TiledObjects = TiledFolder;

std::vector<double> bounds_of(const MapObject& object) {
    return {object.corner.x, object.corner.y, object.width, object.height};
}

TEST_F(TiledObjects, LairsOwnArePlacedInCellsAndTheRestOnlyCounted) {
    for (
        const std::string& text :
        {tmx(R"(<group offsetx="16"><objectgroup offsety="8" visible="0">
            <object id="1" class="lair_start" x="8" y="4"><point/></object>
            <object id="2" type="lair_zone" name="den" x="-16" y="-8" width="32" height="8"/>
            <object id="3" type="lair_waypoint" x="8"><polyline points="0,0 16,-4"/></object>
            <object id="4" type="lair_door" y="-8" width="16" height="16" rotation="90"/>
            <object id="5" type="chest"/></objectgroup></group>)"),
         tmj(R"("layers":[{"type":"group","offsetx":16,"layers":[{"type":"objectgroup","offsety":8,"objects":[
            {"id":1,"class":"lair_start","x":8,"y":4,"point":true},
            {"id":2,"type":"lair_zone","name":"den","x":-16,"y":-8,"width":32,"height":8},
            {"id":3,"type":"lair_waypoint","x":8,"polyline":[{"x":0,"y":0},{"x":16,"y":-4}]},
            {"id":4,"type":"lair_door","y":-8,"width":16,"height":16,"rotation":90},
            {"id":5,"type":"chest"}]}]}])")}) {
        const MapFile file = load(text);
        EXPECT_EQ(file.tiled->objects, 5);
        ASSERT_EQ(file.objects.size(), 4U);
        EXPECT_TRUE(file.objects[0].is_point);
        EXPECT_THAT(bounds_of(file.objects[0]), ElementsAre(1.5, 1.5, 0, 0));
        EXPECT_FALSE(file.objects[1].is_point);
        EXPECT_EQ(file.objects[1].id, 2U);
        EXPECT_EQ(file.objects[1].name, "den");
        EXPECT_THAT(file.objects[1].at.text(), testing::EndsWith(":4:13"));
        EXPECT_THAT(bounds_of(file.objects[1]), ElementsAre(0, 0, 2, 1));
        EXPECT_THAT(file.objects[2].points, ElementsAre(FieldsAre(1.5, 1), FieldsAre(2.5, 0.5)));
        EXPECT_THAT(bounds_of(file.objects[3]), ElementsAre(0, 0, 1, 2));
    }
}

TEST_F(TiledObjects, AnObjectWinsOverItsTemplateAndThatOverItsTile) {
    write("parts/set.tsx",
          R"(<tileset tilewidth="16" tileheight="8"><tile id="1" type="lair_monster"><properties>
        <property name="a" value="tile"/><property name="b" value="tile"/><property name="c" value="tile"/>
        </properties></tile></tileset>)");
    write("parts/wolf.tx", R"(<template><tileset firstgid="1" source="set.tsx"/><object name="wolf" gid="2">
        <properties><property name="b" value="template"/><property name="c" value="template"/></properties></object></template>)");
    write("parts/wolf.tj",
          R"({"type":"template","tileset":{"firstgid":1,"source":"set.tsx"},"object":{"name":"wolf",
        "gid":2,"properties":[{"name":"b","value":"template"},{"name":"c","value":"template"}]}})");
    for (const std::string name : {"parts/wolf.tx", "parts/wolf.tj"}) {
        const MapFile file =
            load(tmx(R"(<tileset firstgid="1"/><objectgroup><object template=")" + name + R"(" x="16" y="16">
            <properties><property name="c" value="object"/></properties></object></objectgroup>)"));
        const MapObject& wolf = file.objects.at(0);
        EXPECT_EQ(wolf.type, "lair_monster");
        EXPECT_EQ(wolf.name, "wolf");
        EXPECT_TRUE(wolf.is_point);
        EXPECT_THAT(bounds_of(wolf), ElementsAre(1, 1, 1, 1));
        EXPECT_EQ(to_json(wolf.properties), R"({"a":"tile","b":"template","c":"object"})");
    }
}

TEST_F(TiledObjects, ATileObjectFollowsItsTilesetsAlignment) {
    const MapFile file =
        load(tmx(R"(<tileset firstgid="1" objectalignment="top"><tile id="0" class="lair_pickup"/></tileset>
        <objectgroup><object gid="2147483649" x="16" y="8" width="16" height="8"/></objectgroup>)"));
    EXPECT_THAT(bounds_of(file.objects.at(0)), ElementsAre(0.5, 1, 1, 1));
}

TEST_F(TiledObjects, PropertiesKeepTheirTypes) {
    const auto with = [](const std::string& properties) {
        return tmx(R"(<objectgroup><object id="7" name="round"/><object type="lair_monster"><properties>)" +
                   properties + "</properties></object></objectgroup>");
    };
    const Node properties = load(with(R"(<property name="speed" type="float" value="2.5"/>
        <property name="open" type="bool" value="true"/><property name="patrol" type="object" value="7"/>
        <property name="unset" type="object" value="0"/><property name="kind">wolf</property>)"))
                                .objects.at(0)
                                .properties;
    EXPECT_EQ(to_json(properties), R"({"kind":"wolf","open":true,"patrol":"round","speed":2.5})");
    EXPECT_THAT(refusal(with(R"(<property name="hp" type="int" value="ten"/>)")),
                HasSubstr("'hp' is 'ten', but must be a number"));
    EXPECT_THAT(refusal(with(R"(<property name="patrol" type="object" value="8"/>)")),
                HasSubstr("an object that has a name"));
}

}  // namespace
}  // namespace lair::content::tiled
