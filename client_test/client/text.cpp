#include "client/text.h"

#include <array>
#include <bit>
#include <cstdint>

namespace lair::client {
namespace {

// The length in bytes of the character that opens `text` if it must not be printed, else 0.
size_t unprintable_length(std::string_view text) {
    const auto is = [text](std::string_view lead, unsigned char low, unsigned char high) {
        if (!text.starts_with(lead) || text.size() == lead.size()) return false;
        const auto last = static_cast<unsigned char>(text[lead.size()]);
        return low <= last && last <= high;
    };
    if (is("", 0x00, 0x1f) || is("", 0x7f, 0x7f)) return 1;
    if (is("\xc2", 0x80, 0x9f)) return 2;      // U+0080 to U+009F: the 8-bit escapes
    if (is("\xd8", 0x9c, 0x9c)) return 2;      // U+061C: a mark of direction
    if (is("\xe2\x80", 0x8e, 0x8f)) return 3;  // U+200E and U+200F: marks of direction
    if (is("\xe2\x80", 0xa8, 0xae)) return 3;  // U+2028 to U+202E: line breaks and direction
    if (is("\xe2\x81", 0xa6, 0xa9)) return 3;  // U+2066 to U+2069: direction
    return 0;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string clean;
    while (!text.empty()) {
        const size_t skipped = unprintable_length(text);
        clean += skipped == 0 ? text[0] : '?';
        text.remove_prefix(skipped == 0 ? 1 : skipped);
    }
    return clean;
}

bool is_utf8(std::string_view text) {
    constexpr std::array<uint32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text[0]);
        const size_t length = std::countl_one(lead);
        if (length == 1 || length >= kLeastOfLength.size() || length > text.size()) return false;
        uint32_t point = lead & (0x7fU >> length);
        for (size_t index = 1; index < length; ++index) {
            const auto byte = static_cast<unsigned char>(text[index]);
            if (std::countl_one(byte) != 1) return false;
            point = point << 6 | (byte & 0x3fU);
        }
        if (point < kLeastOfLength[length] || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff))
            return false;
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return true;
}

}  // namespace lair::client
