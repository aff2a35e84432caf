// The settings of `lair serve`. docs/hosting/server.md explains each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.h"
#include "host/worlds/worlds.h"
#include "wire/constants.h"

namespace lair::host {

inline constexpr uint16_t kDefaultHttpPort = 7780;
inline constexpr uint16_t kDefaultAdminPort = 7781;
inline constexpr int32_t kDefaultDataMib = 1024;
inline constexpr int32_t kDefaultLeaseSeconds = 30;

struct ServerOptions {
    WorldOptions worlds;
    bool watch = false;
    std::optional<uint64_t> seed;  // if not given, each room has a random one
    int32_t threads = 0;           // 0 for as many as it may use CPUs
    bool no_io_uring = false;

    std::string data;  // the journal's folder; empty for none
    int32_t data_mib = kDefaultDataMib;
    std::filesystem::path database_file;  // in place of LAIR_DATABASE
    std::string recordings;  // `lair replay --debug`: it shows those at this path, and hosts no game

    std::string bind = "127.0.0.1";
    uint16_t port = wire::kDefaultPort;
    uint16_t http_port = kDefaultHttpPort;
    std::string admin_bind = "127.0.0.1";
    uint16_t admin_port = kDefaultAdminPort;
    std::filesystem::path web;  // the folder of the user's own pages, if any
    std::filesystem::path shipped_web;
    std::vector<std::string> origins;
    std::vector<std::string> trusted_networks;
    std::vector<std::string> proxy_networks;

    std::filesystem::path admin_token_file;
    std::vector<std::filesystem::path> secret_files;
    std::string audience;
    std::string log_format = "text";

    int32_t connections_per_address = limits::kConnectionsPerAddress;
    int32_t joins_per_minute = limits::kJoinsPerMinute;
    int32_t rooms_per_minute = limits::kRoomsPerMinute;
    int32_t max_rooms = limits::kRooms;
    int32_t hello_seconds = limits::kHelloSeconds;
    int32_t silence_seconds = limits::kSilenceSeconds;
    int32_t stall_seconds = limits::kStallSeconds;
    int32_t resume_seconds = limits::kSeatSeconds;
    int32_t empty_seconds = limits::kEmptySeconds;
    int32_t drain_seconds = limits::kDrainSeconds;
    int32_t lease_seconds = kDefaultLeaseSeconds;
};

}  // namespace lair::host
