// The client's end of a WebSocket, as bytes in and bytes out. Towards the session it speaks the framing of
// TCP, so that a bot is the same on either transport.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "bots/transport/address.h"

namespace lair::bots {

class WebSocket {
public:
    virtual ~WebSocket() = default;

    // Takes the server's bytes, cut anywhere, and appends each whole message to `frames` behind its length.
    virtual void receive(std::string_view bytes, std::string& frames) = 0;

    // Takes whole frames, once is_open().
    virtual void send(std::string_view frames) = 0;

    // Bytes for the server, from the handshake on. The caller erases those that it has sent.
    virtual std::string& outgoing() = 0;

    virtual bool is_open() const = 0;

    // Why nothing follows the messages so far; empty while more may.
    virtual const std::string& failure() const = 0;
};

// Each call starts a handshake. The maker must outlive what it makes, and all belong to one thread.
using WebSocketMaker = std::function<std::unique_ptr<WebSocket>()>;
WebSocketMaker websocket_maker(const Address& address);

}  // namespace lair::bots
