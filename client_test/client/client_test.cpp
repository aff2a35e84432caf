#include "client/client.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <unistd.h>

#include <array>

#include "client/test_messages.h"
#include "wire/framing.h"

namespace lair::client {
namespace {

using namespace std::chrono_literals;

constexpr const char* kWelcome = "welcome {tick_rate: 20 player_id: 3 room: 'K7' resume_token: 'key'}";

// The server's end of a connection.
class Peer {
public:
    explicit Peer(int listener) : fd_(accept(listener, nullptr, nullptr)) {}
    Peer(const Peer&) = delete;
    ~Peer() { close(fd_); }

    void send(const std::string& text) const {
        std::string stream;
        wire::append_frame(stream, test::parse<v1::ServerMessage>(text).SerializeAsString());
        EXPECT_EQ(::send(fd_, stream.data(), stream.size(), MSG_NOSIGNAL), stream.size());
    }

    // The next message, which must be short. At the end of the stream it has no body.
    v1::ClientMessage receive() const {
        unsigned char size = 0;
        std::array<char, 256> bytes{};
        v1::ClientMessage message;
        if (recv(fd_, &size, 1, 0) == 1 && recv(fd_, bytes.data(), size, MSG_WAITALL) == size)
            message.ParseFromArray(bytes.data(), size);
        return message;
    }

private:
    int fd_;
};

// Polls until `done()`, which must come about before the session ends.
void poll_until(Client& client, const std::function<bool()>& done) {
    for (int turns = 0; turns < 100 && client.poll() && !done(); ++turns) client.wait(1s);
    ASSERT_TRUE(done());
}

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
        // So that a failing test does not hang in accept() or recv().
        const timeval patience{.tv_sec = 30};
        setsockopt(fd_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        address_ = "127.0.0.1:" + std::to_string(ntohs(bound.sin_port));
    }
    void TearDown() override { close(fd_); }

    // Joins a server that sends `text` and hangs up, while the client keeps sending.
    Ending play_against(const std::string& text) {
        EXPECT_EQ(listen(fd_, 1), 0);
        Client client(address_, {}, {.give_up_after = 0s});
        Peer(fd_).send(text);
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

TEST_F(LoopbackPort, AClientThatIsDestroyedLeavesThoughTheServerNeverHangsUp) {
    ASSERT_EQ(listen(fd_, 1), 0);
    std::optional<Client> client(std::in_place, address_, v1::Hello());
    const Peer server(fd_);
    EXPECT_TRUE(server.receive().has_hello());
    client.reset();
    EXPECT_TRUE(server.receive().has_leave());
}

TEST_F(LoopbackPort, AHandlerMayLeave) {
    ASSERT_EQ(listen(fd_, 1), 0);
    Client client(address_, {});
    const Peer server(fd_);
    for (const char* text : {kWelcome, "snapshot {tick: 1}", "snapshot {tick: 2}"}) server.send(text);
    while (client.poll([&](const View&) { client.leave(0s); })) client.wait(1s);
    EXPECT_EQ(client.ending().value().cause, Ending::Cause::kLeft);
    EXPECT_EQ(client.view().tick(), 1);
}

TEST_F(LoopbackPort, ALostConnectionIsResumedAndTheCallerIsToldWhy) {
    ASSERT_EQ(listen(fd_, 1), 0);
    Client client(address_, {}, {.first_delay = 5ms});
    Peer(fd_).send(kWelcome);
    poll_until(client, [&] { return client.outage().has_value(); });
    EXPECT_EQ(client.outage().value().ending.message, "the server closed the connection");
    EXPECT_EQ(client.send_input({}), 0);

    poll_until(client, [&] { return client.fd() >= 0; });
    const Peer server(fd_);
    client.poll();
    EXPECT_EQ(server.receive().hello().resume_token(), "key");
    server.send(kWelcome);
    poll_until(client, [&] { return client.playing(); });
    EXPECT_FALSE(client.outage());
    EXPECT_EQ(client.resumes(), 1);
}

TEST_F(LoopbackPort, TheGuestKeyIsKeptThoughAReloadFollowsItAtOnce) {
    ASSERT_EQ(listen(fd_, 1), 0);
    Client client(address_, {});
    const Peer server(fd_);
    server.send("welcome {tick_rate: 20 player_id: 3 guest_key: 'mine'}");
    server.send(kWelcome);
    poll_until(client, [&] { return client.view().welcomes() == 2; });
    EXPECT_EQ(client.guest_key(), "mine");
    client.leave(0s);
}

TEST_F(LoopbackPort, ASilentServerIsRetriedAndThenGivenUp) {
    ASSERT_EQ(listen(fd_, 16), 0);
    Client client(address_, {}, {.first_delay = 5ms, .give_up_after = 200ms, .silence_limit = 100ms});
    const Peer server(fd_);
    server.send(kWelcome);
    poll_until(client, [&] { return client.ending().has_value(); });
    EXPECT_THAT(client.ending().value().message,
                testing::ContainsRegex("silent .could not reconnect: .*silent"));
}

TEST_F(LoopbackPort, LeavingDuringAnOutageEndsIt) {
    ASSERT_EQ(listen(fd_, 1), 0);
    Client client(address_, {});
    Peer(fd_).send(kWelcome);
    poll_until(client, [&] { return client.outage().has_value(); });
    client.leave();
    EXPECT_FALSE(client.poll());
    EXPECT_EQ(client.ending().value().cause, Ending::Cause::kLeft);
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
