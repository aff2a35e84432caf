#include "host/accounts/secrets.h"

#include <openssl/rand.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <boost/algorithm/hex.hpp>
#include <cstdlib>
#include <stdexcept>

#include "content/bundle.h"
#include "content/parsing/files.h"
#include "core/text.h"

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

AdminToken::AdminToken(const std::filesystem::path& given_file) {
    std::vector<std::filesystem::path> files;
    if (!given_file.empty()) files.push_back(given_file);
    const std::vector<std::string> given = read_secrets(files, {"LAIR_ADMIN_TOKEN"});
    is_new_ = given.empty();
    value_ = is_new_ ? random_token() : given[0];
}

AdminToken::~AdminToken() {
    if (!own_file_.empty()) unlink(own_file_.c_str());
}

void AdminToken::announce(const std::string& url) {
    if (!is_new_) return;
    if (isatty(STDERR_FILENO) == 1) {
        fmt::print(stderr, "The monster debugger: {}#token={}\n", url, value_);
        return;
    }
    std::error_code ignored;
    std::string path = std::filesystem::temp_directory_path(ignored) / "lair-admin-token-XXXXXX";
    const int file = mkstemp(path.data());  // for its owner only
    if (file >= 0) own_file_ = path;
    if (file >= 0 && dprintf(file, "%s\n", value_.c_str()) > 0) {
        spdlog::info("the admin token is in {}", printable(path));
    } else {
        spdlog::warn("nobody has the admin token, as {} cannot be written: set LAIR_ADMIN_TOKEN",
                     printable(path));
    }
    if (file >= 0) close(file);
}

}  // namespace lair::host
