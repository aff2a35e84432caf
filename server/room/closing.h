// Ending a session with a reason.
#pragma once

#include <string>

#include "core/link.h"
#include "lair/v1/protocol.pb.h"

namespace lair::room {

struct Closing {
    v1::Close::Reason reason = v1::Close::REASON_UNSPECIFIED;  // unspecified when the client itself left
    std::string message;
    bool said_goodbye = false;  // it sent Leave

    // Whether the client went away with no word, and may be back.
    bool is_drop() const;
};

Closing frame_too_large();
Closing too_many_messages();
Closing seat_gone();
Closing room_full();

// Sends the Close message. The link is of no further use.
void send_close(Link& link, const Closing& closing);

// "not_reading" for REASON_NOT_READING; "left" for a client that said goodbye, and "lost" for one that did
// not.
std::string name_of(const Closing& closing);

}  // namespace lair::room
