// A whole run on the calling thread: the bots join, warm up, are measured, and leave. A search for the
// capacity repeats the first three for each level.
#pragma once

#include <cstdint>
#include <functional>

#include "bots/measuring/report.h"
#include "bots/options.h"
#include "bots/output/outcome.h"

namespace lair::bots {

enum class Phase : uint8_t { kJoining, kWarmingUp, kMeasuring, kLeaving };

// Called as each phase starts and a few times a second, with the figures of that phase so far. It
// returns false to cut the run short. While the bots leave, the figures stay those of the measured time.
using ProgressHandler = std::function<bool(Phase, const Report&)>;

// Throws for a bad address, and if the first bot cannot connect. After any failed join no more bots
// are started, and the run ends early when none is left.
Outcome run_swarm(const Options& options, const ProgressHandler& on_progress);

}  // namespace lair::bots
