// When a bot runs from a fight. Monsters give up and go home only when all their foes leave, so two of the
// three reasons are ones that every bot of a room sees at once.
#pragma once

#include "bots/profiles/scene.h"

namespace lair::bots {

enum class Retreat : uint8_t { kNone, kRun, kHide };

class RetreatPolicy {
public:
    // Call it every tick.
    Retreat judge(const Scene& scene, bool fighting);

private:
    Retreat retreat_ = Retreat::kNone;
    uint64_t retreat_ends_ = 0;
    bool was_low_ = false;
    uint32_t giant_ = 0;  // the last that it ran from
};

}  // namespace lair::bots
