#include <gmock/gmock.h>

#include <stdexcept>

#include "bots/transport/address.h"
#include "bots/transport/websocket.h"

namespace lair::bots {
namespace {

using testing::FieldsAre;

TEST(Address, AUrlGetsItsUsualPortAndPath) {
    EXPECT_THAT(parse_game_address("host:1"), FieldsAre("host:1", ""));
    EXPECT_THAT(parse_game_address("ws://host:1"), FieldsAre("host:1", "/play"));
    EXPECT_THAT(parse_game_address("ws://[::1]/game/play"), FieldsAre("[::1]:80", "/game/play"));
    EXPECT_THAT(parse_metrics_address("host"), FieldsAre("host:7781", "/metrics"));
    EXPECT_THAT(parse_metrics_address("http://host:1/"), FieldsAre("host:1", "/metrics"));
}

TEST(Address, OtherSchemesAndBrokenUrlsAreRefused) {
    for (const char* text : {"wss://host/play", "http://host", "ws://", "ws:///play", "ws://host/a b"})
        EXPECT_THROW(parse_game_address(text), std::invalid_argument) << text;
    EXPECT_THROW(parse_metrics_address("https://host"), std::invalid_argument);
}

TEST(WebSocket, ARefusalNamesItsStatusHoweverItIsCut) {
    const WebSocketMaker make = websocket_maker({"host:1", "/play"});
    const auto websocket = make();
    EXPECT_THAT(websocket->outgoing(), testing::StartsWith("GET /play HTTP/1.1\r\nHost: host:1\r\n"));
    std::string frames;
    for (const char& byte : std::string_view("HTTP/1.1 429 Too Many\r\nContent-Length: 2\r\n\r\nno")) {
        EXPECT_EQ(websocket->failure(), "");
        websocket->receive({&byte, 1}, frames);
    }
    EXPECT_FALSE(websocket->is_open());
    EXPECT_THAT(websocket->failure(), testing::HasSubstr("status 429"));
}

}  // namespace
}  // namespace lair::bots
