// From the simulation's units to the protocol's.
#pragma once

#include "core/angle.h"
#include "core/fixed.h"
#include "wire/constants.h"

namespace lair::replication {

inline constexpr int32_t kRawPerPositionUnit = Fixed::kOne / wire::kPositionUnits;
inline constexpr int32_t kRawPerFacingStep = Angle::kTurn / wire::kFacingSteps;

static_assert(Fixed::kOne == wire::kExactUnits && Angle::kTurn == wire::kAimSteps);
static_assert(kRawPerPositionUnit == 1 << 8);

constexpr int32_t to_wire(Fixed value) { return (value.raw + kRawPerPositionUnit / 2) >> 8; }

constexpr uint32_t to_wire(Angle angle) {
    return (angle.raw + kRawPerFacingStep / 2) / kRawPerFacingStep % wire::kFacingSteps;
}

}  // namespace lair::replication
