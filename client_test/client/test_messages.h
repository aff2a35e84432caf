// For tests: messages written in Protobuf's text form, and maps drawn in text.
#pragma once

#include <google/protobuf/text_format.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "client/view.h"

namespace lair::client::test {

template <typename Message>
Message parse(const std::string& text) {
    Message message;
    if (!google::protobuf::TextFormat::ParseFromString(text, &message)) throw std::invalid_argument(text);
    return message;
}

inline v1::Snapshot snapshot(const std::string& text) { return parse<v1::Snapshot>(text); }

// A view with no snapshot yet. '#' is a wall.
inline View view_of(const std::string& welcome_text, const std::vector<std::string>& rows = {}) {
    auto welcome = parse<v1::Welcome>(welcome_text);
    v1::Map& map = *welcome.mutable_map();
    map.set_height(static_cast<uint32_t>(rows.size()));
    map.set_width(rows.empty() ? 0 : static_cast<uint32_t>(rows[0].size()));
    std::string walls((map.width() * map.height() + 7) / 8, '\0');
    size_t cell = 0;
    for (const std::string& row : rows) {
        for (const char mark : row) {
            if (mark == '#') walls[cell / 8] = static_cast<char>(walls[cell / 8] | (1 << (cell % 8)));
            ++cell;
        }
    }
    map.set_walls(walls);
    View view;
    view.reset(welcome);
    return view;
}

}  // namespace lair::client::test
