#include "room/hello.h"

#include "core/limits.h"
#include "core/text.h"
#include "wire/constants.h"

namespace lair::room {

std::optional<Closing> read_hello(std::string_view bytes, v1::Hello& hello) {
    v1::ClientMessage message;
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) || !message.has_hello()) {
        return Closing{v1::Close::REASON_BAD_MESSAGE,
                       "The first message must be a ClientMessage with a Hello."};
    }
    hello = message.hello();
    if (hello.protocol_version() == 0 || hello.protocol_version() > wire::kProtocolVersion) {
        return Closing{v1::Close::REASON_UNSUPPORTED_VERSION,
                       "The client speaks protocol version " + std::to_string(hello.protocol_version()) +
                           ", and this server versions from 1 to " + std::to_string(wire::kProtocolVersion) +
                           "."};
    }
    return std::nullopt;
}

std::optional<Closing> check_name(const std::string& name) {
    if (is_blank(name) || count_characters(name) > limits::kNameCharacters || printable(name) != name) {
        return Closing{v1::Close::REASON_BAD_NAME,
                       "A name has 1 to " + std::to_string(limits::kNameCharacters) +
                           " characters, some of them visible, and no control characters."};
    }
    return std::nullopt;
}

}  // namespace lair::room
