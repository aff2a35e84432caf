// `lair serve`: a room for each world, joined to the network.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "host/worlds.h"
#include "wire/constants.h"

namespace lair::host {

struct ServerOptions {
    WorldOptions worlds;
    std::optional<uint64_t> seed;  // random if not given
    std::string bind = "127.0.0.1";
    uint16_t port = wire::kDefaultPort;
    std::vector<std::string> trusted_networks;
    int32_t connections_per_address = limits::kConnectionsPerAddress;
    int32_t hello_seconds = limits::kHelloSeconds;
    int32_t silence_seconds = limits::kSilenceSeconds;
    int32_t stall_seconds = limits::kStallSeconds;
};

// Runs until TERM or INT. Throws if it cannot start.
void serve(const ServerOptions& options);

}  // namespace lair::host
