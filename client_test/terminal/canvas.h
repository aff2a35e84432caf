// A screenful of coloured characters in memory. Everything is drawn here first, so drawing needs no
// terminal, and this is the one place where a server's strings become characters.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lair::terminal {

// Call it before drawing: the widths of characters come from the locale.
void use_utf8_locale();

using Colour = uint32_t;  // 0xrrggbb

struct Style {
    Colour ink = 0xd0d0d0;
    Colour paper = 0x121212;
    bool bold = false;

    bool operator==(const Style&) const = default;
};

struct Cell {
    std::wstring text = L" ";  // a character and its combining marks; empty to the right of a wide one
    Style style;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    int right() const { return x + width; }
    int bottom() const { return y + height; }
};

// The columns that Canvas::write takes for `text`.
int width_of(std::string_view text);

// Whether a byte of UTF-8 is any but the first of its character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

// Breaks at spaces, and inside a word that is wider than `width`.
std::vector<std::string> wrap(std::string_view text, int width);

class Canvas {
public:
    Canvas(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }
    const Cell& at(int x, int y) const { return cells_[y * width_ + x]; }

    // Writes UTF-8, as far as it falls inside `clip` and the canvas, with '?' for what cannot be
    // printed. Returns the column after the text.
    int write(int x, int y, std::string_view text, Style style, Rect clip);
    void fill(Rect area, Style style);

    std::string row_text(int y) const;

private:
    void put(int x, int y, wchar_t character, int columns, Style style);

    int width_;
    int height_;
    std::vector<Cell> cells_;
};

}  // namespace lair::terminal
