// A handle that stays safe to hold after its entity is gone.
#pragma once

#include <cstdint>

#include "core/fields.h"

namespace lair {

// An index into a world's arrays. Slot 0 is never used.
using Slot = uint32_t;

// Slots are reused and serials are not, so the serial is both the slot's generation and the id that
// clients and traces see.
struct EntityId {
    Slot slot = 0;
    uint32_t serial = 0;

    constexpr explicit operator bool() const { return serial != 0; }
    friend constexpr bool operator==(EntityId, EntityId) = default;
};
LAIR_FIELDS(EntityId, slot, serial)

}  // namespace lair
