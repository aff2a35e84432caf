#include "journal/format.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <climits>

namespace lair::journal {
namespace {

constexpr std::string_view kMagic = "LAIRJRNL";
constexpr size_t kWord = 4;
constexpr size_t kHeaderBytes = kMagic.size() + 2 * kWord;
constexpr size_t kPrefixBytes = 3 * kWord;
constexpr int kCompressionLevel = 3;

const unsigned char* unsigned_bytes(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

uint32_t crc_of(std::string_view bytes) {
    return static_cast<uint32_t>(crc32_z(0, unsigned_bytes(bytes), bytes.size()));
}

uint32_t word_at(std::string_view bytes, size_t at) {
    return boost::endian::load_little_u32(unsigned_bytes(bytes) + at);
}

std::string word(uint32_t value) {
    std::string bytes(kWord, '\0');
    boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(bytes.data()), value);
    return bytes;
}

std::optional<std::string> decompress(std::string_view payload) {
    // zstd spends at least four bytes on a block, so a few bytes cannot ask for much memory.
    const uint64_t most = std::min<uint64_t>(INT_MAX, payload.size() / 4 * ZSTD_BLOCKSIZE_MAX);
    const uint64_t size = ZSTD_getFrameContentSize(payload.data(), payload.size());
    if (size > most) return std::nullopt;
    std::string message(size, '\0');
    if (ZSTD_decompress(message.data(), size, payload.data(), payload.size()) != size) return std::nullopt;
    return message;
}

}  // namespace

std::string file_header(uint32_t format) {
    const std::string start = std::string(kMagic) + word(format);
    return start + word(crc_of(start));
}

std::string frame(std::string_view message) {
    std::string payload(ZSTD_compressBound(message.size()), '\0');
    const size_t size =
        ZSTD_compress(payload.data(), payload.size(), message.data(), message.size(), kCompressionLevel);
    if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
    payload.resize(size);
    const std::string length = word(static_cast<uint32_t>(size));
    return length + word(crc_of(length)) + word(crc_of(payload)) + payload;
}

Framed unframe(std::string_view file, const std::string& path) {
    if (file.size() < kHeaderBytes) return {.is_torn = true};
    const uint32_t format = word_at(file, kMagic.size());
    if (!file.starts_with(file_header(format))) return {.records = {{std::nullopt, file.size()}}};
    if (format > kFormat) {
        throw NewerFormat(
            fmt::format("{} is in journal format {}, and this release of Lair reads up to format {}; "
                        "use a newer release, or another folder",
                        path, format, kFormat));
    }
    Framed framed{format};
    for (size_t at = kHeaderBytes; at < file.size(); at = framed.records.back().end) {
        const std::string_view rest = file.substr(at);
        if (rest.size() >= kPrefixBytes && word_at(rest, kWord) != crc_of(rest.substr(0, kWord))) {
            framed.records.push_back({std::nullopt, file.size()});
            break;
        }
        framed.is_torn = rest.size() < kPrefixBytes || rest.size() - kPrefixBytes < word_at(rest, 0);
        if (framed.is_torn) break;
        const std::string_view payload = rest.substr(kPrefixBytes, word_at(rest, 0));
        const bool is_intact = word_at(rest, 2 * kWord) == crc_of(payload);
        framed.records.push_back(
            {is_intact ? decompress(payload) : std::nullopt, at + kPrefixBytes + payload.size()});
    }
    return framed;
}

}  // namespace lair::journal
