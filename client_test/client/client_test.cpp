#include "client/client.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <unistd.h>

#include "client/test_messages.h"
#include "wire/framing.h"

namespace lair::client {
namespace {

// Holds a free loopback port, which refuses connections until listen() is called on it.
class LoopbackPort : public testing::Test {
protected:
    void SetUp() override {
        sockaddr_in bound{};
        bound.sin_family = AF_INET;
        bound.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof bound;
        ASSERT_EQ(bind(fd_, reinterpret_cast<sockaddr*>(&bound), size), 0);
        ASSERT_EQ(getsockname(fd_, reinterpret_cast<sockaddr*>(&bound), &size), 0);
        address_ = "127.0.0.1:" + std::to_string(ntohs(bound.sin_port));
    }
    void TearDown() override { close(fd_); }

    // Joins a server that sends `text` and hangs up, while the client keeps sending.
    Ending play_against(const std::string& text) {
        EXPECT_EQ(listen(fd_, 1), 0);
        Client client(address_, {});
        std::string stream;
        wire::append_frame(stream, test::parse<v1::ServerMessage>(text).SerializeAsString());
        const int peer = accept(fd_, nullptr, nullptr);
        EXPECT_EQ(send(peer, stream.data(), stream.size(), 0), stream.size());
        close(peer);
        for (int turns = 0; turns < 100 && client.poll(); ++turns) {
            client.send_input({});
            client.wait(std::chrono::seconds(1));
        }
        EXPECT_EQ(client.fd(), -1);
        return client.ending().value_or(Ending{});
    }

    int fd_ = socket(AF_INET, SOCK_STREAM, 0);
    std::string address_;
};

std::string connect_error(const std::string& address) {
    try {
        const Client client(address, {});
    } catch (const ConnectionError& error) {
        return error.what();
    }
    return "connected";
}

TEST_F(LoopbackPort, NoServerIsOneSentenceWithTheAddress) {
    EXPECT_EQ(connect_error(address_), "cannot connect to " + address_ + ": Connection refused");
}

TEST_F(LoopbackPort, ARefusalGivesItsReason) {
    EXPECT_EQ(play_against("close {reason: REASON_ROOM_FULL}").close.reason(), v1::Close::REASON_ROOM_FULL);
}

TEST_F(LoopbackPort, AHangUpIsALoss) {
    EXPECT_EQ(play_against("welcome {tick_rate: 20}").message, "the server closed the connection");
}

TEST(Address, AMalformedOneSaysWhatIsWrong) {
    for (const char* address :
         {"127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:77x", "[::1]:-1"}) {
        EXPECT_THAT(connect_error(address), testing::HasSubstr("1 to 65535")) << address;
    }
    for (const char* address : {"", ":7777", "::1"}) {
        EXPECT_THAT(connect_error(address), testing::HasSubstr("HOST:PORT")) << address;
    }
}

}  // namespace
}  // namespace lair::client
