#include "content/bundle.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>

namespace lair::content {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), sum.data());
    return fmt::format("{:02x}", fmt::join(sum, ""));
}

std::vector<std::filesystem::path> Bundle::paths() const {
    std::vector<std::filesystem::path> all;
    all.reserve(files.size());
    for (const auto& [path, bytes] : files) all.emplace_back(path);
    return all;
}

std::string digest_of(const Bundle& bundle) {
    // Each part has one length and each list an end mark, so two bundles cannot give one text.
    std::string parts;
    for (const std::string& part : {bundle.name, bundle.root, bundle.library, bundle.map})
        parts += sha256(part);
    for (const std::string& rule : bundle.collision) parts += sha256(rule);
    for (const auto* table : {&bundle.settings, &bundle.files, &bundle.aliases}) {
        parts += '/';
        for (const auto& [key, value] : *table) parts += sha256(key) + sha256(value);
    }
    return sha256(parts);
}

}  // namespace lair::content
