#include "ai/turns.h"

#include <algorithm>
#include <utility>

#include "ai/minds.h"

namespace lair::ai {

void Turns::begin_tick(const Minds& minds) {
    first_ranks_.clear();
    uint32_t ranks = 0;
    for (const Program& program : minds.programs) {
        first_ranks_.push_back(ranks);
        ranks += static_cast<uint32_t>(program.states.size());
    }
    tallies_.resize(ranks);
    const size_t most = std::min<size_t>(kStretch, minds.brains.size());
    ranked_.resize(most);
    order_.resize(most);
    plans.resize(most);
    doubts.resize(most);
    ends_.clear();
    given_ = 0;
    next_stretch_ = 0;
}

std::span<const Slot> Turns::next(const Minds& minds, const sim::World& world) {
    while (given_ == ends_.size()) {
        if (next_stretch_ >= minds.brains.size()) return {};
        arrange_stretch(minds, world);
    }
    const uint32_t begin = given_ == 0 ? 0 : ends_[given_ - 1];
    return std::span(order_).subspan(begin, ends_[given_++] - begin);
}

// A counting sort.
void Turns::arrange_stretch(const Minds& minds, const sim::World& world) {
    const sim::Body* const bodies = world.bodies.data();
    const Brain* const brains = minds.brains.data();
    const uint32_t* const first_ranks = first_ranks_.data();
    uint32_t* const tallies = tallies_.data();
    // Apart from the counting, so that nothing holds up the loads, which find the cache cold.
    Ranked* end = ranked_.data();
    minds.awake.for_each(next_stretch_, next_stretch_ + kStretch, [&](Slot slot) {
        *end++ = {slot, first_ranks[bodies[slot].kind] + brains[slot].state};
    });
    next_stretch_ += kStretch;
    const std::span<const Ranked> awake(ranked_.data(), end);

    std::vector<uint32_t>& present = ends_;
    present.clear();
    for (const Ranked& one : awake) {
        if (tallies[one.rank]++ == 0) [[unlikely]]
            present.push_back(one.rank);
    }
    std::sort(present.begin(), present.end());
    uint32_t begin = 0;
    for (const uint32_t rank : present) begin += std::exchange(tallies[rank], begin);
    for (const Ranked one : awake) order_[tallies[one.rank]++] = one.slot;
    for (uint32_t& rank_then_end : present) rank_then_end = std::exchange(tallies[rank_then_end], 0);
    given_ = 0;
}

}  // namespace lair::ai
