// Ending a session with a reason.
#pragma once

#include <string>

#include "core/link.h"
#include "lair/v1/protocol.pb.h"

namespace lair::room {

struct Closing {
    v1::Close::Reason reason = v1::Close::REASON_UNSPECIFIED;  // unspecified when the client itself left
    std::string message;
};

Closing frame_too_large();

// Sends the Close message. The link is of no further use.
void send_close(Link& link, const Closing& closing);

// "not_reading" for REASON_NOT_READING, and "left" for a client that left.
std::string name_of(v1::Close::Reason reason);

}  // namespace lair::room
