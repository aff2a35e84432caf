// The search of --find-capacity: more bots, a step at a time, until a level fails or a bound is reached.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "bots/measuring/report.h"
#include "bots/options.h"

namespace lair::bots {

// What ended a search. The first five are the server's doing.
enum class Limit : uint8_t {
    kSnapshotRate,
    kLatency,
    kJoins,
    kDisconnects,
    kErrors,
    kLoadTester,
    kMaxBots,
    kMaxSeconds,
    kSignal,
};

std::string_view name_of(Limit limit);

struct Level {
    Report report;
    bool held = false;
};

struct Capacity {
    uint32_t bots = 0;  // at the last level that held
    Limit limit = Limit::kMaxBots;
    std::string reason;
    Thresholds thresholds;      // as applied
    std::vector<Level> levels;  // never empty

    bool is_servers_limit() const { return limit <= Limit::kErrors; }

    // Of the last level that held, or else of the first.
    const Report& best() const;
};

// Such as "240 bots" or "at least 500 bots".
std::string describe_capacity(const Capacity& capacity);

// Brings the swarm up to so many bots and measures it, but stops at the deadline.
using HoldLevel = std::function<Report(uint32_t bots, Time deadline)>;

Capacity find_capacity(const Options& options, const HoldLevel& hold, const std::function<Time()>& now);

// Amends a finished search. `left` is the last level's report, with what happened while the bots left.
void judge_leaving(const Report& left, Capacity& capacity);

}  // namespace lair::bots
