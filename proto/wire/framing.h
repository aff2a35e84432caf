// Messages on a byte stream: each has a varint length in front.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace lair::wire {

inline constexpr size_t kMaxVarintBytes = 10;

// Returns the end of what it wrote.
inline char* write_varint(char* out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *out++ = static_cast<char>(value | 0x80);
    *out++ = static_cast<char>(value);
    return out;
}

void append_frame(std::string& stream, std::string_view message);

struct Frame {
    enum class Status : uint8_t { kWhole, kIncomplete, kTooLarge };
    Status status = Status::kIncomplete;
    std::string_view message;
};

// Takes a whole frame off the front of `stream`, or leaves `stream` as it is. A frame that is too
// large is refused on its prefix alone.
Frame take_frame(std::string_view& stream, size_t max_size);

}  // namespace lair::wire
