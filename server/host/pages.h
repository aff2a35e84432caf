// The browser client's files. They are read once, at start, so no request ever touches the file system.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "net/http.h"

namespace lair::host {

class Pages {
public:
    // A folder that is not there has no files.
    explicit Pages(const std::filesystem::path& folder);

    // `front_page` is the file for "/".
    net::Response serve(const net::Request& request, const std::string& front_page) const;
    bool is_empty() const { return files_.empty(); }

private:
    std::map<std::vector<std::string>, net::Response> files_;  // by the segments of their paths
};

}  // namespace lair::host
