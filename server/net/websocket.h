// A link whose messages are WebSocket messages.
#pragma once

#include <memory>
#include <string>

#include "net/http.h"
#include "net/socket_link.h"

namespace lair::net {

// Answers the handshake. Gives null if it refused it.
std::unique_ptr<SocketLink> accept_websocket(Closer& closer, Stream stream, const Request& request,
                                             const std::string& subprotocol);

}  // namespace lair::net
