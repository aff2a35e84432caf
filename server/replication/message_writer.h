// Writes Protobuf fields by hand, so that a snapshot can be put together from bytes that were encoded once
// for all clients.
#pragma once

#include <cstring>
#include <string_view>
#include <vector>

#include "wire/framing.h"

namespace lair::replication {

inline constexpr uint32_t kShortVarintEnd = 1 << 14;

// wire::write_varint for a value below kShortVarintEnd, with no branch. It may write one byte past its end.
inline char* write_short_varint(char* out, uint32_t value) {
    const uint32_t is_long = value >= 0x80 ? 1 : 0;
    out[0] = static_cast<char>(value | is_long << 7);
    out[1] = static_cast<char>(value >> 7);
    return out + 1 + is_long;
}

class MessageWriter {
public:
    void clear() { size_ = 0; }
    std::string_view bytes() const { return {buffer_.data(), size_}; }

    // Room for `count` more bytes. Give `commit` the end of what was written.
    char* reserve(size_t count) {
        if (buffer_.size() < size_ + count) [[unlikely]]
            grow(count);
        return buffer_.data() + size_;
    }
    void commit(const char* end) { size_ = end - buffer_.data(); }

    // An item of a packed field.
    void add_bare(uint64_t value) { commit(wire::write_varint(reserve(wire::kMaxVarintBytes), value)); }

    // Left out when 0, as proto3 does.
    [[gnu::always_inline]] void add_number(int field, uint64_t value) {
        if (value != 0) add_present(field, value);
    }
    // For an `optional` field, whose 0 is written too.
    [[gnu::always_inline]] void add_present(int field, uint64_t value) {
        commit(wire::write_varint(open(field, kVarint, wire::kMaxVarintBytes), value));
    }

    void add_fixed32(int field, uint32_t value) {
        char* out = open(field, kFixed32, 4);
        for (int shift = 0; shift < 32; shift += 8) *out++ = static_cast<char>(value >> shift);
        commit(out);
    }

    void add_bytes(int field, std::string_view value) {
        begin_bytes(field, value.size());
        append(value);
    }

    // The value has to follow.
    void begin_bytes(int field, size_t size) {
        commit(wire::write_varint(open(field, kDelimited, wire::kMaxVarintBytes), size));
    }

    // Fields that are already encoded.
    void append(std::string_view value) {
        if (value.empty()) return;
        std::memcpy(reserve(value.size()), value.data(), value.size());
        size_ += value.size();
    }

private:
    enum WireType : uint8_t { kVarint = 0, kDelimited = 2, kFixed32 = 5 };

    [[gnu::noinline]] void grow(size_t count) { buffer_.resize(2 * (size_ + count)); }

    [[gnu::always_inline]] char* open(int field, WireType type, size_t more) {
        return wire::write_varint(reserve(wire::kMaxVarintBytes + more),
                                  static_cast<uint64_t>(field) << 3 | type);
    }

    std::vector<char> buffer_;
    size_t size_ = 0;
};

}  // namespace lair::replication
