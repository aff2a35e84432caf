#include "host/accounts/secrets.h"

#include <openssl/rand.h>

#include <boost/algorithm/hex.hpp>
#include <cstdlib>
#include <stdexcept>

#include "content/bundle.h"
#include "content/parsing/files.h"

namespace lair::host {

std::string random_code(size_t characters) {
    // No i, l, o or u, which are misread or spell words.
    constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
    std::vector<unsigned char> bytes(characters);
    if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
        throw std::runtime_error("the system gives no random numbers");
    std::string code;
    for (const unsigned char byte : bytes) code += kAlphabet[byte % kAlphabet.size()];
    return code;
}

std::string random_token() { return random_code(26); }

std::string to_hex(std::string_view bytes) { return boost::algorithm::hex_lower(std::string(bytes)); }

std::string fingerprint(std::string_view secret) { return content::sha256(secret); }

std::vector<std::string> read_secrets(const std::vector<std::filesystem::path>& files,
                                      std::initializer_list<const char*> variables) {
    constexpr size_t kLargestFile = size_t{1} << 20;
    std::vector<std::string> secrets;
    for (const std::filesystem::path& file : files) {
        const std::string text = content::read_file(file, kLargestFile);
        std::string_view rest = text;
        if (secrets.emplace_back(content::take_line(rest)).empty())
            throw std::invalid_argument(file.string() +
                                        ": its first line must hold the secret, and is empty");
    }
    for (const char* variable : variables) {
        const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets one
        if (files.empty() && value != nullptr && *value != '\0') secrets.emplace_back(value);
    }
    return secrets;
}

}  // namespace lair::host
