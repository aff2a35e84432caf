#include "wire/entity_state.h"

namespace lair::wire {

void ViewChecksum::mix(uint32_t word) {
    hash_ = (hash_ ^ word) * 0x01000193;
    hash_ ^= hash_ >> 15;
}

void ViewChecksum::add(const EntityState& entity, std::span<const int32_t> public_stats) {
    mix(entity.id);
    mix(entity.kind);
    mix(static_cast<uint32_t>(entity.anchor.x_at(tick_)));
    mix(static_cast<uint32_t>(entity.anchor.y_at(tick_)));
    mix(static_cast<uint32_t>(entity.anchor.vx));
    mix(static_cast<uint32_t>(entity.anchor.vy));
    mix(entity.facing);
    mix(entity.state);
    mix(entity.health);
    mix(entity.action_type);
    mix(static_cast<uint32_t>(entity.action_start_tick));
    for (uint32_t index = 0; index < public_stats.size(); ++index) {
        if (public_stats[index] == 0) continue;
        mix(index);
        mix(static_cast<uint32_t>(public_stats[index]));
    }
}

}  // namespace lair::wire
