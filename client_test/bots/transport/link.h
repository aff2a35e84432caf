// A bot's connection, over TCP or a WebSocket. It carries a session's frames, and never waits.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "bots/transport/websocket.h"
#include "client/socket.h"

namespace lair::bots {

// Calls that touch the network may throw client::ConnectionError.
class Link {
public:
    // `make_websocket` is empty for plain TCP, and must outlive the link.
    Link(client::Socket socket, const WebSocketMaker& make_websocket);

    struct Arrival {
        size_t bytes = 0;         // taken from the socket
        std::string_view frames;  // good until the next call
    };
    Arrival read(std::span<char> buffer);

    // Returns how much of `frames` it took, and adds to `sent` the bytes that the socket took.
    size_t write(std::string_view frames, uint64_t& sent);

    void close();
    void redial();  // to the same address
    bool is_closed() const { return socket_.fd() < 0; }

private:
    Arrival read_websocket(std::span<char> buffer);

    std::unique_ptr<WebSocket> websocket_;
    client::Socket socket_;
    const WebSocketMaker* make_websocket_;
    std::string frames_;
    bool answered_ = false;  // the WebSocket has had bytes
};

}  // namespace lair::bots
