// Accepts TCP connections, and counts them against their addresses.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "net/address_limit.h"
#include "net/loop.h"
#include "net/stream.h"

namespace lair::net {

struct ListenerOptions {
    std::string address;
    uint16_t port = 0;  // 0 for a free one
    // One that is past its address's limit is to be told so, and closed.
    std::function<void(Stream, bool is_past_limit)> on_connection;
    // Accepting failed, and will be tried again shortly.
    std::function<void(const std::string& cause)> on_trouble;
};

class Listener {
public:
    // Throws std::runtime_error with a line fit for the user. `limit` outlives the loop.
    Listener(Loop& loop, AddressLimit& limit, ListenerOptions options);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    // "127.0.0.1:7777"
    std::string endpoint() const;
    uint16_t port() const;

    void stop();

private:
    class Acceptor;
    std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace lair::net
