#include "bots/transport/delay_line.h"

namespace lair::bots {

void DelayLine::push(std::string_view bytes, Time now) {
    if (bytes.empty()) return;
    const Duration extra(std::uniform_int_distribution<Duration::rep>(0, jitter_.count())(random_));
    held_.push_back({now + delay_ + extra, std::string(bytes)});
}

void DelayLine::release(Time now, std::string& out) {
    for (; next_release() <= now; held_.pop_front()) out += held_.front().bytes;
}

}  // namespace lair::bots
