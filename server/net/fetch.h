// One HTTP request to a neighbour on this machine.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "net/http.h"

namespace lair::net {

struct Call {
    std::string ip;
    uint16_t port = 0;
    std::string method = "GET";
    std::string target;
    std::string json;
};

// Blocks for at most `patience`. With no answer the status is 0, and the body is the cause.
Response fetch(const Call& call, std::chrono::milliseconds patience);

}  // namespace lair::net
