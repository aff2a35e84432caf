#include "ai/scheduler.h"

#include <algorithm>
#include <utility>

#include "ai/ai_system.h"

namespace lair::ai {

void Scheduler::begin_tick(const AiSystem& ai) {
    first_ranks_.clear();
    uint32_t ranks = 0;
    for (const Program& program : ai.programs) {
        first_ranks_.push_back(ranks);
        ranks += static_cast<uint32_t>(program.states.size());
    }
    tallies_.resize(ranks);
    const size_t most = std::min<size_t>(kChunk, ai.brains.size());
    ranked_.resize(most);
    order_.resize(most);
    plans.resize(most);
    candidates.resize(most);
    ends_.clear();
    given_ = 0;
    next_chunk_ = 0;
}

std::span<const Slot> Scheduler::next(const AiSystem& ai, const sim::World& world) {
    while (given_ == ends_.size()) {
        if (next_chunk_ >= ai.brains.size()) return {};
        arrange_chunk(ai, world);
    }
    const uint32_t begin = given_ == 0 ? 0 : ends_[given_ - 1];
    return std::span(order_).subspan(begin, ends_[given_++] - begin);
}

// A counting sort.
void Scheduler::arrange_chunk(const AiSystem& ai, const sim::World& world) {
    const sim::Body* const bodies = world.bodies.data();
    const Brain* const brains = ai.brains.data();
    const uint32_t* const first_ranks = first_ranks_.data();
    uint32_t* const tallies = tallies_.data();
    // Apart from the counting, so that nothing holds up the loads, which find the cache cold.
    Ranked* end = ranked_.data();
    ai.awake.for_each(next_chunk_, next_chunk_ + kChunk, [&](Slot slot) {
        *end++ = {slot, first_ranks[bodies[slot].kind] + brains[slot].state};
    });
    next_chunk_ += kChunk;
    const std::span<const Ranked> awake(ranked_.data(), end);

    std::vector<uint32_t>& present = ends_;
    present.clear();
    for (const Ranked& one : awake) {
        if (tallies[one.rank]++ == 0) [[unlikely]]
            present.push_back(one.rank);
    }
    uint32_t begin = 0;
    for (const uint32_t rank : present) begin += std::exchange(tallies[rank], begin);
    for (const Ranked one : awake) order_[tallies[one.rank]++] = one.slot;
    for (uint32_t& rank_then_end : present) rank_then_end = std::exchange(tallies[rank_then_end], 0);
    given_ = 0;
}

}  // namespace lair::ai
