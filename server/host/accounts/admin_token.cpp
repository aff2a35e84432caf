#include "host/accounts/admin_token.h"

#include <spdlog/spdlog.h>
#include <unistd.h>
#include <cstdlib>

#include "core/text.h"
#include "host/accounts/secrets.h"

namespace lair::host {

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
