#include "wire/framing.h"

#include <array>

namespace lair::wire {

void append_frame(std::string& stream, std::string_view message) {
    std::array<char, kMaxVarintBytes> prefix{};
    stream.append(prefix.data(), write_varint(prefix.data(), message.size()) - prefix.data());
    stream.append(message);
}

Frame take_frame(std::string_view& stream, size_t max_size) {
    constexpr size_t kMaxPrefixBytes = 5;
    uint64_t size = 0;
    for (size_t used = 0; used < stream.size();) {
        const auto byte = static_cast<uint8_t>(stream[used]);
        size |= uint64_t{byte & 0x7fU} << (7 * used++);
        const bool more = (byte & 0x80U) != 0;
        if (size > max_size || (more && used == kMaxPrefixBytes)) return {Frame::Status::kTooLarge, {}};
        if (more) continue;
        if (stream.size() - used < size) break;
        const std::string_view message = stream.substr(used, size);
        stream.remove_prefix(used + size);
        return {Frame::Status::kWhole, message};
    }
    return {};
}

}  // namespace lair::wire
