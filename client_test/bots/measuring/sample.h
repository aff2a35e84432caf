// Where each bot of a swarm is placed, and which of them time their inputs.
#pragma once

#include <cstdint>
#include <vector>

#include "bots/dealer.h"
#include "bots/options.h"

namespace lair::bots {

// Bots are served on a timer, one group of them at each beat. On loopback, waking a reader that
// sleeps on its socket would be charged to the server's CPU.
inline constexpr Duration kBeat = std::chrono::milliseconds(5);
inline constexpr uint32_t kGroups = 10;

// By rank, or a profile could fall into one group, and its latency would be that of one phase of the tick.
constexpr uint32_t group_of(Assignment assignment) { return (assignment.rank + assignment.share) % kGroups; }

// Which of the private rooms a bot is in; 0 if there are none.
uint32_t room_of(uint32_t index, const Options& options);

// A bot that reads once in 50 ms can time nothing more finely. So a sample, spread over the run, the groups
// and every room, reads at each beat, and input latency is theirs. Says for each bot whether it is in it.
std::vector<bool> pick_sample(uint32_t bots, const Options& options);

}  // namespace lair::bots
