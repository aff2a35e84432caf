// What a run of bots is asked to do, and the clock that it runs on.
#pragma once

#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace lair::bots {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;

struct Options {
    std::string address = "127.0.0.1:7777";
    std::string world;
    std::string room;
    std::vector<std::string> tokens;  // none, or one for each bot
    std::string player_class;         // empty for each of the world's in turn
    std::string profile = "walk";
    uint32_t bots = 100;
    uint32_t rooms = 0;  // private ones to open; 0 for none
    double seconds = 10;
    double warmup_seconds = 2;
    uint32_t latency_ms = 0;            // added to a round trip
    uint32_t jitter_ms = 0;             // at most this much more, at random
    bool resume = false;                // after a loss that the bot did not cause
    std::ostream* score_log = nullptr;  // gets a line for each snapshot, unless null
};

}  // namespace lair::bots
