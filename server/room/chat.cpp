#include "room/chat.h"

#include "core/limits.h"
#include "core/text.h"
#include "lair/v1/protocol.pb.h"

namespace lair::room {
namespace {

std::string encode_line(uint32_t player, const std::string& name, const std::string& text) {
    v1::ServerMessage message;
    message.mutable_chat()->set_player_id(player);
    message.mutable_chat()->set_name(name);
    message.mutable_chat()->set_text(text);
    return message.SerializeAsString();
}

}  // namespace

void ChatLog::add(uint32_t player, const std::string& name, const std::string& text) {
    if (lines_.size() == kCapacity) lines_.pop_front();
    lines_.push_back(encode_line(player, name, printable(text)));
    ++end_;
}

std::optional<std::string> refuse_line(const std::string& text, bool is_too_fast) {
    if (text.find_first_not_of(' ') == std::string::npos ||
        count_characters(text) > limits::kChatCharacters) {
        return encode_line(0, {},
                           "Not sent: a line has 1 to " + std::to_string(limits::kChatCharacters) +
                               " characters, not all blank.");
    }
    if (is_too_fast) return encode_line(0, {}, "Not sent: one line a second is the most.");
    return std::nullopt;
}

}  // namespace lair::room
