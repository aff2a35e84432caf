// The room's chat as one player has it: the latest lines, and the line being typed.
#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "lair/v1/protocol.pb.h"
#include "terminal/canvas.h"

namespace lair::terminal {

class ChatBox {
public:
    using Time = std::chrono::steady_clock::time_point;

    // A line with no name is a notice, from the server or from this program.
    void add(const v1::Chat& line, Time now);

    // Hides the lines that have had their time. They show again while a line is typed.
    void age(Time now);

    void open() { draft_.emplace(); }
    bool typing() const { return draft_.has_value(); }

    // Takes the next byte typed. Enter closes the line and returns it, unless it is empty. Escape drops it.
    std::optional<std::string> type(char byte);

    // The lines go over the foot of `area`.
    void draw_lines(Canvas& canvas, Rect area) const;
    void draw_draft(Canvas& canvas, Rect bar) const;

private:
    struct Line {
        std::string speaker;  // "Ada:"
        std::string text;
        Time fades_at;
        bool faded = false;
    };

    std::deque<Line> lines_;  // oldest first
    std::optional<std::string> draft_;
};

}  // namespace lair::terminal
