// The addresses that a user gives: of the game, and of the server's metrics.
#pragma once

#include <string>
#include <string_view>

namespace lair::bots {

struct Address {
    std::string host_and_port;
    std::string path;  // empty for the game over plain TCP
};

// Each throws std::invalid_argument, with the remedy.
Address parse_game_address(std::string_view text);     // HOST:PORT or ws://HOST:PORT/play
Address parse_metrics_address(std::string_view text);  // HOST:PORT or http://HOST:PORT/metrics

}  // namespace lair::bots
