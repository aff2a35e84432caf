// Waits for a link's first message.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "net/socket_link.h"
#include "net/waiting_room.h"

namespace lair::net {

struct Greeting {
    WaitingRoom::Verdict verdict = WaitingRoom::Verdict::kReady;
    Link::Status status = Link::Status::kNothing;
    std::string message;
    std::unique_ptr<SocketLink> link;
};

// A link that is closed before it says anything is dropped, with no call.
void await_greeting(WaitingRoom& room, std::unique_ptr<SocketLink> link, std::function<void(Greeting&)> then);

}  // namespace lair::net
