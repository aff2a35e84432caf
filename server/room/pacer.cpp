#include "room/pacer.h"

namespace lair::room {
namespace {

constexpr int64_t kLongestTripSeconds = 2;

}  // namespace

Pacer::Pacer(int32_t tick_rate)
    : tick_rate_(tick_rate),
      slack_(std::max(1, tick_rate / 4)),
      shortest_(kLongestTripSeconds * tick_rate),
      shortest_before_(tick_rate) {}

bool Pacer::acknowledge(Tick snapshot, int64_t now) {
    const auto rest = std::find_if(unacknowledged_.begin(), unacknowledged_.end(),
                                   [&](const Sent& sent) { return sent.snapshot > snapshot; });
    if (rest == unacknowledged_.begin()) return false;
    shortest_ = std::min(shortest_, now - (rest - 1)->at);
    unacknowledged_.erase(unacknowledged_.begin(), rest);
    if (++samples_ == 2 * tick_rate_) {
        shortest_before_ = shortest_;
        shortest_ = kLongestTripSeconds * tick_rate_;
        samples_ = 0;
    }
    return true;
}

}  // namespace lair::room
