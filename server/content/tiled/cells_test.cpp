#include <zlib.h>
#include <zstd.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "content/tiled/test_maps.h"

namespace lair::content::tiled {
namespace {

using testing::HasSubstr;

class TiledCells : public TiledFolder {
protected:
    static std::string pack(const std::vector<uint32_t>& gids, const std::string& compression) {
        std::vector<unsigned char> bytes;
        for (const uint32_t gid : gids) {
            for (int shift = 0; shift < 32; shift += 8)
                bytes.push_back(static_cast<unsigned char>(gid >> shift));
        }
        if (compression.empty()) return {bytes.begin(), bytes.end()};
        std::vector<unsigned char> packed(bytes.size() + 100);
        if (compression == "zstd") {
            packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
        } else {
            z_stream stream{.next_in = bytes.data(),
                            .avail_in = static_cast<uInt>(bytes.size()),
                            .next_out = packed.data(),
                            .avail_out = static_cast<uInt>(packed.size())};
            deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8,
                         Z_DEFAULT_STRATEGY);
            deflate(&stream, Z_FINISH);
            packed.resize(stream.total_out);
            deflateEnd(&stream);
        }
        return {packed.begin(), packed.end()};
    }

    static std::string base64(const std::string& bytes) {
        namespace iterators = boost::archive::iterators;
        using Encoded = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
        return std::string(Encoded(bytes.data()), Encoded(bytes.data() + bytes.size()))
            .append((3 - bytes.size() % 3) % 3, '=');
    }

    static std::string packed_tmx(const std::string& digits, const std::string& compression) {
        return tmx(R"(<layer name="Collision"><data encoding="base64" compression=")" + compression +
                   "\">\n  " + digits + "\n </data></layer>");
    }
};

TEST_F(TiledCells, EveryEncodingGivesTheSameWalls) {
    EXPECT_EQ(walls(tmx(csv_layer("Collision", "\r\n1,0,2147483649,\r\n0,300,0\r\n"))), "#.# .#.");
    EXPECT_EQ(walls(tmx(R"(<layer name="Collision"><data><tile gid="1"/><tile/><tile gid="2147483649"/>
        <tile gid="0"/><tile gid="300"/><tile/></data></layer>)")),
              "#.# .#.");
    EXPECT_EQ(
        walls(tmj(R"("layers":[{"type":"tilelayer","name":"Collision","data":[1,0,2147483649,0,300,0]}])")),
        "#.# .#.");
    for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
        const std::string digits = base64(pack({1, 0, 0x8000'0001, 0, 300, 0}, compression));
        EXPECT_EQ(walls(packed_tmx(digits, compression)), "#.# .#.") << compression;
        std::string layers =
            R"("layers":[{"type":"tilelayer","name":"Collision","encoding":"base64","data":")";
        layers.append(digits).append(R"(","compression":")").append(compression).append("\"}]");
        EXPECT_EQ(walls(tmj(layers)), "#.# .#.") << compression;
    }
}

TEST_F(TiledCells, ALayerHoldsExactlyItsDeclaredCells) {
    EXPECT_THAT(refusal(tmx(csv_layer("Art", "1,0,0,0"))),
                HasSubstr("a.tmx:2:19: error: layer 'Art' is cut off: it holds 4 of its 3 x 2 cells"));
    EXPECT_THAT(refusal(tmx(csv_layer("Art", "1,0,0,0,0,0,0"))), HasSubstr("more than its declared 3 x 2"));
    for (const std::string compression : {"", "zlib", "gzip", "zstd"}) {
        const auto refusal_of = [&](const std::string& bytes) {
            return refusal(packed_tmx(base64(bytes), compression));
        };
        EXPECT_THAT(refusal_of(pack({1, 0, 0}, compression)), HasSubstr("holds 3 of its"));
        EXPECT_THAT(refusal_of(pack(std::vector<uint32_t>(100'000), compression)),
                    HasSubstr("more than its declared"));
        const std::string whole = pack({1, 0, 0, 0, 0, 0}, compression);
        for (size_t size = 0; size < whole.size(); ++size)
            EXPECT_THAT(refusal_of(whole.substr(0, size)), HasSubstr("cut off"));
    }
}

TEST_F(TiledCells, DataThatCannotBeReadIsNamed) {
    EXPECT_THAT(refusal(packed_tmx("AAAA", "lzma")), HasSubstr("unknown compression 'lzma'"));
    EXPECT_THAT(refusal(packed_tmx("AA!A", "")), HasSubstr("not valid Base64"));
    EXPECT_THAT(refusal(packed_tmx("AA=A", "")), HasSubstr("not valid Base64"));
    EXPECT_THAT(refusal(tmx(R"(<layer><data encoding="hex">00</data></layer>)")),
                HasSubstr("unknown encoding 'hex'"));
    EXPECT_THAT(refusal(tmx(csv_layer("Art", "1,0,0,0,-1,0"))), HasSubstr("'-1' at cell (1, 1)"));
    EXPECT_THAT(refusal(tmj(R"("layers":[{"type":"tilelayer","data":[1,null,0,0,0,0]}])")),
                HasSubstr("a.tmj:2:11: error: layer '' has 'null' at cell (1, 0)"));
}

TEST_F(TiledCells, TheGridOfAnInfiniteMapCoversItsChunks) {
    for (
        const std::string& text :
        {tmx(R"(<layer name="Collision"><data encoding="csv">
            <chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="1" width="2" height="1">0,1</chunk>
            </data></layer><objectgroup><object type="lair_start" x="0" y="0"/></objectgroup>)",
             R"(infinite="1")"),
         tmj(R"("infinite":true,"layers":[{"type":"tilelayer","name":"Collision","width":4,"height":3,"chunks":[
            {"x":-2,"y":-1,"width":2,"height":1,"data":[1,0]},{"x":0,"y":1,"width":2,"height":1,"data":[0,1]}]},
            {"type":"objectgroup","objects":[{"type":"lair_start","x":0,"y":0}]}])")}) {
        EXPECT_EQ(walls(text), "#... .... ...#");
        const MapFile file = load(text);
        EXPECT_EQ(file.layout.origin, (map::Cell{-2, -1}));
        EXPECT_EQ(file.layout.tile_height, 8);
        EXPECT_EQ(file.tiled->width, 3);
        EXPECT_EQ(file.objects.at(0).corner.x, 2);
        EXPECT_EQ(file.objects.at(0).corner.y, 1);
    }
}

}  // namespace
}  // namespace lair::content::tiled
