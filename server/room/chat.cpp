#include "room/chat.h"

#include "core/limits.h"
#include "core/text.h"
#include "lair/v1/protocol.pb.h"

namespace lair::room {
namespace {

std::string encode_refusal(const std::string& why) {
    v1::ServerMessage message;
    message.mutable_chat()->set_text("Not sent: " + why);
    message.mutable_chat()->set_refused(true);
    return message.SerializeAsString();
}

}  // namespace

std::string encode_line(uint32_t player, const std::string& name, const std::string& text) {
    v1::ServerMessage message;
    message.mutable_chat()->set_player_id(player);
    message.mutable_chat()->set_name(name);
    message.mutable_chat()->set_text(printable(text));
    return message.SerializeAsString();
}

std::string encode_presence(uint32_t player, const std::string& name, bool joined) {
    v1::ServerMessage message;
    message.mutable_presence()->set_player_id(player);
    message.mutable_presence()->set_name(name);
    message.mutable_presence()->set_joined(joined);
    return message.SerializeAsString();
}

std::optional<std::string> refuse_line(const std::string& text, bool is_too_fast) {
    if (is_blank(text) || count_characters(text) > limits::kChatCharacters)
        return encode_refusal("a line has 1 to " + std::to_string(limits::kChatCharacters) +
                              " characters, not all blank.");
    if (is_too_fast) return encode_refusal("one line a second is the most.");
    return std::nullopt;
}

}  // namespace lair::room
