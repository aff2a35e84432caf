// JSON, for source files only: it is slow to compile.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "net/http.h"

namespace lair::host {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD.
inline std::string text_of(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline net::Response json_response(const Json& value, int status = 200) {
    return {status, "application/json", text_of(value) + "\n"};
}

}  // namespace lair::host
