// Names and sentences come from other people, so they are cleaned before they reach a terminal or a log.
#pragma once

#include <string>
#include <string_view>

namespace lair::client {

// Puts '?' for each control character, line break and control of text direction. `text` is valid
// UTF-8, as every string of a parsed message is.
std::string printable(std::string_view text);

// Whether `text` may go into a message. The server closes a client that sends any other string.
bool is_utf8(std::string_view text);

}  // namespace lair::client
