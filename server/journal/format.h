// How every file of the journal is framed. Numbers are 32 bits, least byte first.
//
//     header   "LAIRJRNL", format, CRC of those 12 bytes
//     record   length, CRC of the length, CRC of the payload, payload: a Protobuf message in a zstd frame
//
// The header and the length have CRCs of their own so that damage is taken neither for a newer format nor for
// a torn write.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lair::journal {

// Raise it when an older build would misread what this one writes.
inline constexpr uint32_t kFormat = 2;
// Raise it when the same inputs come to give another state hash.
inline constexpr uint32_t kSimulationVersion = 2;

struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct NewerFormat : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string file_header(uint32_t format = kFormat);
std::string frame(std::string_view message);
// The same for a message that `write_message` gives in pieces, and that is never whole in memory.
using Sink = std::function<void(std::string_view piece)>;
std::string frame(const std::function<void(const Sink&)>& write_message);

struct Framed {
    struct Record {
        std::optional<std::string> message;  // none if it is damaged
        size_t end = 0;                      // in the file
    };

    uint32_t format = kFormat;
    std::vector<Record> records;  // as far as their lengths lead
    bool is_torn = false;         // the file ends within a record
};

// Throws NewerFormat, in whose text `path` appears.
Framed unframe(std::string_view file, const std::string& path);

}  // namespace lair::journal
