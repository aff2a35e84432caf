#include "core/text.h"

#include <algorithm>

namespace lair {
namespace {

// Whether it is one whole character of UTF-8, in its shortest form and no surrogate.
bool is_sound(std::string_view character) {
    const auto in = [&](size_t size, std::string_view low, std::string_view high) {
        return character.size() == size && character >= low && character <= high;
    };
    return in(1, {"\0", 1}, "\x7f") || in(2, "\xc2\x80", "\xdf\xbf") ||
           in(3, "\xe0\xa0\x80", "\xed\x9f\xbf") || in(3, "\xee\x80\x80", "\xef\xbf\xbf") ||
           in(4, "\xf0\x90\x80\x80", "\xf4\x8f\xbf\xbf");
}

bool is_control(std::string_view character) {
    const auto in = [&](std::string_view low, std::string_view high) {
        return character >= low && character <= high;
    };
    if (static_cast<unsigned char>(character[0]) < 0x20 || character[0] == 0x7f) return true;
    // C1 controls, then U+2028 to U+202E and U+2066 to U+2069.
    return in("\xc2\x80", "\xc2\x9f") ||
           (character.starts_with("\xe2\x80") && character.back() >= '\xa8' && character.back() <= '\xae') ||
           (character.starts_with("\xe2\x81") && character.back() >= '\xa6' && character.back() <= '\xa9');
}

}  // namespace

size_t count_characters(std::string_view text) {
    return std::count_if(text.begin(), text.end(), starts_character);
}

std::string_view first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const size_t most = 1 + (lead >= 0xc0 ? 1 : 0) + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    size_t size = 1;
    while (size < std::min(most, text.size()) && !starts_character(text[size])) ++size;
    return text.substr(0, size);
}

std::string printable(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string result;
    while (!text.empty()) {
        const std::string_view character = first_character(text);
        text.remove_prefix(character.size());
        if (is_sound(character) && !is_control(character)) {
            result += character;
            continue;
        }
        for (const char c : character) {
            const auto byte = static_cast<unsigned char>(c);
            result += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
        }
    }
    return result;
}

}  // namespace lair
