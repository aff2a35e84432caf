// The latest transitions of a room's monsters, each with the values that fired it.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "ai/program.h"
#include "core/entity_id.h"

namespace lair::ai {

struct Transition {
    Tick tick;
    uint32_t serial = 0;
    sim::KindId kind{};
    uint16_t rule = 0;
    StateIndex from = 0;
    StateIndex to = 0;
    uint8_t reason_count = 0;
    std::array<expr::Outcome, 4> reasons{};  // the last comparisons that held
};

// A ring. It is no part of the simulation's state.
class Trace {
public:
    static constexpr size_t kCapacity = 8192;

    void add(const Transition& transition);

    // Forgets those so far, whose numbers mean nothing to other programs. The count goes on.
    void clear() { cleared_at_ = added_; }

    // How many were ever added, and the oldest of them that is still kept.
    uint64_t end() const { return added_; }
    uint64_t begin() const { return std::max<uint64_t>(cleared_at_, added_ - ring_.size()); }
    const Transition& operator[](uint64_t number) const { return ring_[number % kCapacity]; }

private:
    std::vector<Transition> ring_;
    uint64_t added_ = 0;
    uint64_t cleared_at_ = 0;
};

// The rule's event, and the comparisons that held.
std::string explain_reasons(const Transition& transition, const Program& program);

// "tick 412  wolf#7  chase -> return  home_distance (15.2) > chase_radius (15)"
std::string explain(const Transition& transition, const Program& program, const sim::Config& config);

}  // namespace lair::ai
