// A limit on how fast something may be used. Each use costs some time, and the user may owe up to `burst` of
// it.
#pragma once

#include <algorithm>

namespace lair {

template <class Time>
class RateLimit {
public:
    using Duration = decltype(Time() - Time());

    // A use that is refused costs nothing.
    bool allow(Time now, Duration cost, Duration burst) {
        const Time with_this = std::max(paid_until_, now) + cost;
        if (with_this > now + burst) return false;
        paid_until_ = with_this;
        return true;
    }

    bool is_paid(Time now) const { return paid_until_ <= now; }

private:
    Time paid_until_{};
};

}  // namespace lair
