// The admin token that was given, or else a new one, which is written to a file if stderr is no terminal.
#pragma once

#include <filesystem>
#include <string>

namespace lair::host {

class AdminToken {
public:
    explicit AdminToken(const std::filesystem::path& given_file);
    AdminToken(const AdminToken&) = delete;
    AdminToken& operator=(const AdminToken&) = delete;
    ~AdminToken();

    const std::string& value() const { return value_; }
    bool is_new() const { return is_new_; }
    // Tells the operator how to get in at `url`.
    void announce(const std::string& url);

private:
    std::string value_;
    bool is_new_ = false;
    std::string own_file_;
};

}  // namespace lair::host
