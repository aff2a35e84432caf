// Accepts TCP connections, waits for each one's first message, and hands it on as a link.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/link.h"
#include "net/address_limit.h"
#include "net/loop.h"

namespace lair::net {

enum class Greeting : uint8_t { kMessage, kTooLarge, kTimedOut, kTooManyConnections, kStopping };

struct ListenerOptions {
    std::string address;
    uint16_t port = 0;  // 0 for a free one
    Clock::duration greeting_time{};
    // `message` is set with kMessage.
    std::function<void(Greeting, std::string_view message, std::unique_ptr<Link>)> on_greeting;
    // Accepting failed, and will be tried again shortly.
    std::function<void(const std::string& cause)> on_trouble;
};

class TcpListener {
public:
    // Throws std::runtime_error with a line fit for the user. `limit` outlives the loop.
    TcpListener(Loop& loop, AddressLimit& limit, ListenerOptions options);
    TcpListener(const TcpListener&) = delete;
    TcpListener& operator=(const TcpListener&) = delete;
    ~TcpListener();

    // "127.0.0.1:7777"
    std::string endpoint() const;

    // Accepts no more, and ends the waits for first messages with kStopping.
    void stop();

private:
    class Acceptor;
    std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace lair::net
