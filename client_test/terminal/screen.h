// The real terminal, through ncurses. It is taken over while a Screen lives, and then restored.
#pragma once

#include <memory>
#include <optional>

#include "terminal/canvas.h"

namespace lair::terminal {

class Screen {
public:
    // Throws std::runtime_error if the terminal's type is unknown or cannot place a cursor.
    Screen();
    ~Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    // Of the terminal's present size.
    Canvas blank_canvas() const;
    void show(const Canvas& canvas);

    // The next key pressed, without waiting. Arrows come as w, a, s and d: capitals with shift.
    std::optional<char> take_key();

private:
    struct Curses;
    std::unique_ptr<Curses> curses_;
};

}  // namespace lair::terminal
