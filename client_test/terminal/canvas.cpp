#include "terminal/canvas.h"

#include <langinfo.h>

#include <algorithm>
#include <array>
#include <climits>
#include <clocale>
#include <cwchar>
#include <sstream>

#include "client/text.h"

namespace lair::terminal {
namespace {

// What one cell of a curses window holds.
constexpr size_t kMaxCharactersInCell = 5;

std::wstring characters_of(std::string_view text) {
    const std::string clean = client::printable(text);
    std::wstring characters;
    for (std::string_view rest = clean; !rest.empty();) {
        std::mbstate_t state{};
        wchar_t character = 0;
        const size_t used = std::mbrtowc(&character, rest.data(), rest.size(), &state);
        const bool valid = used > 0 && used <= rest.size();
        characters += valid && wcwidth(character) >= 0 ? character : L'?';
        rest.remove_prefix(valid ? used : 1);
    }
    return characters;
}

}  // namespace

void use_utf8_locale() {
    std::setlocale(LC_CTYPE, "");
    // Containers and SSH sessions often have no locale, though their terminal speaks UTF-8.
    if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
}

int width_of(std::string_view text) {
    int columns = 0;
    for (const wchar_t character : characters_of(text)) columns += wcwidth(character);
    return columns;
}

std::vector<std::string> wrap(std::string_view text, int width) {
    std::vector<std::string> lines;
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
        if (!lines.empty() && width_of(lines.back()) + 1 + width_of(word) <= width) {
            lines.back() += " " + word;
            continue;
        }
        lines.emplace_back();
        int columns = 0;
        for (auto next = word.begin(); next != word.end();) {
            const std::string character(next, std::find_if_not(next + 1, word.end(), continues_character));
            next += std::ssize(character);
            if (columns > 0 && columns + width_of(character) > width) {
                lines.emplace_back();
                columns = 0;
            }
            lines.back() += character;
            columns += width_of(character);
        }
    }
    return lines;
}

Canvas::Canvas(int width, int height)
    : width_(std::max(width, 0)),
      height_(std::max(height, 0)),
      cells_(static_cast<size_t>(width_) * height_) {}

int Canvas::write(int x, int y, std::string_view text, Style style, Rect clip) {
    const bool row_shows = y >= std::max(clip.y, 0) && y < std::min(clip.bottom(), height_);
    std::wstring* last = nullptr;
    for (const wchar_t character : characters_of(text)) {
        const int columns = wcwidth(character);
        if (columns == 0) {
            if (last != nullptr && last->size() < kMaxCharactersInCell) *last += character;
            continue;
        }
        last = nullptr;
        if (row_shows && x >= std::max(clip.x, 0) && x + columns <= std::min(clip.right(), width_)) {
            put(x, y, character, columns, style);
            last = &cells_[y * width_ + x].text;
        }
        x += columns;
    }
    return x;
}

void Canvas::fill(Rect area, Style style) {
    for (int y = std::max(area.y, 0); y < std::min(area.bottom(), height_); ++y) {
        for (int x = std::max(area.x, 0); x < std::min(area.right(), width_); ++x) put(x, y, L' ', 1, style);
    }
}

void Canvas::put(int x, int y, wchar_t character, int columns, Style style) {
    Cell* const cell = &cells_[y * width_ + x];
    // Half of a wide character cannot stay behind.
    if (cell->text.empty()) cell[-1].text = L" ";
    if (x + columns < width_ && cell[columns].text.empty()) cell[columns].text = L" ";
    cell[0] = {{character}, style};
    if (columns == 2) cell[1] = {{}, style};
}

std::string Canvas::row_text(int y) const {
    std::string text;
    for (int x = 0; x < width_; ++x) {
        for (const wchar_t character : at(x, y).text) {
            std::mbstate_t state{};
            std::array<char, MB_LEN_MAX> bytes{};
            const size_t size = std::wcrtomb(bytes.data(), character, &state);
            if (size <= bytes.size()) text.append(bytes.data(), size);
        }
    }
    return text;
}

}  // namespace lair::terminal
