#include "journal/format.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <climits>
#include <memory>
#include <utility>

namespace lair::journal {
namespace {

constexpr std::string_view kMagic = "LAIRJRNL";
constexpr size_t kWord = 4;
constexpr size_t kHeaderBytes = kMagic.size() + 2 * kWord;
constexpr size_t kPrefixBytes = 3 * kWord;
constexpr int kCompressionLevel = 3;
constexpr size_t kPieceBytes = size_t{4} << 20;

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

size_t checked(size_t result) {
    if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
    return result;
}

std::string record_of(const std::string& payload) {
    const std::string length = word(static_cast<uint32_t>(payload.size()));
    return length + word(crc_of(length)) + word(crc_of(payload)) + payload;
}

std::optional<std::string> decompress(std::string_view payload) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_inBuffer in{payload.data(), payload.size(), 0};
    std::string message;
    // Protobuf parses no larger message.
    for (size_t size = 0; size < INT_MAX;) {
        message.resize(std::min<size_t>(INT_MAX, size + std::max(size, 4 * payload.size()) + 1));
        ZSTD_outBuffer out{message.data(), message.size(), size};
        const size_t left = ZSTD_decompressStream(context.get(), &out, &in);
        if (ZSTD_isError(left) != 0 || (left != 0 && out.pos < out.size)) break;
        size = out.pos;
        if (left != 0) continue;
        message.resize(size);
        return in.pos == in.size ? std::optional(std::move(message)) : std::nullopt;
    }
    return std::nullopt;
}

}  // namespace

std::string file_header(uint32_t format) {
    const std::string start = std::string(kMagic) + word(format);
    return start + word(crc_of(start));
}

std::string frame(const std::function<void(const Sink&)>& write_message) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kCompressionLevel);
    std::string payload;
    std::string buffer(ZSTD_CStreamOutSize(), '\0');
    const auto compress = [&](std::string_view piece, ZSTD_EndDirective end) {
        ZSTD_inBuffer in{piece.data(), piece.size(), 0};
        for (size_t left = 1; end == ZSTD_e_end ? left != 0 : in.pos < in.size;) {
            ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
            left = checked(ZSTD_compressStream2(context.get(), &out, &in, end));
            payload.append(buffer, 0, out.pos);
        }
    };
    // A message that comes whole in the last call is compressed with tables to its size, which are cheaper.
    std::string held;
    write_message([&](std::string_view piece) {
        held += piece;
        if (held.size() >= kPieceBytes) compress(std::exchange(held, {}), ZSTD_e_continue);
    });
    compress(held, ZSTD_e_end);
    return record_of(payload);
}

std::string frame(std::string_view message) {
    std::string payload(ZSTD_compressBound(message.size()), '\0');
    payload.resize(checked(
        ZSTD_compress(payload.data(), payload.size(), message.data(), message.size(), kCompressionLevel)));
    return record_of(payload);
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
