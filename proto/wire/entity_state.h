// What both ends hold of an entity in view, how it moves between updates, and the checksum that
// proves that they agree.
#pragma once

#include <cstdint>
#include <span>

namespace lair::wire {

// Straight motion from a known point, in position units and ticks.
struct Anchor {
    int32_t x = 0;
    int32_t y = 0;
    int32_t vx = 0;
    int32_t vy = 0;
    uint64_t tick = 0;

    // Unsigned, so that no message can cause an overflow.
    constexpr int32_t x_at(uint64_t now) const { return along(x, vx, now); }
    constexpr int32_t y_at(uint64_t now) const { return along(y, vy, now); }
    constexpr bool at_rest() const { return vx == 0 && vy == 0; }

private:
    constexpr int32_t along(int32_t from, int32_t velocity, uint64_t now) const {
        return static_cast<int32_t>(static_cast<uint32_t>(from) +
                                    static_cast<uint32_t>(velocity) * static_cast<uint32_t>(now - tick));
    }
};

struct EntityState {
    uint32_t id = 0;
    uint32_t kind = 0;
    Anchor anchor;
    uint32_t facing = 0;
    uint32_t state = 0;
    uint32_t health = 0;
    uint32_t action_type = 0;
    uint64_t action_start_tick = 0;  // 0 if it has no action
    uint32_t action_duration = 0;
    uint32_t teleports = 0;
};

// Add the entities of a view in view order.
class ViewChecksum {
public:
    explicit ViewChecksum(uint64_t tick) : tick_(tick) {}

    void add(const EntityState& entity, std::span<const int32_t> public_stats);
    uint32_t value() const { return hash_; }

private:
    void mix(uint32_t word);

    uint64_t tick_;
    uint32_t hash_ = 0x811c9dc5;
};

}  // namespace lair::wire
