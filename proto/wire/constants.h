// The numbers that docs/clients/protocol.md fixes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lair::wire {

inline constexpr uint32_t kProtocolVersion = 1;
inline constexpr uint16_t kDefaultPort = 7777;

inline constexpr int32_t kPositionUnits = 256;   // in a cell
inline constexpr int32_t kExactUnits = 65536;    // in a cell
inline constexpr int32_t kFacingSteps = 256;     // in a turn
inline constexpr int32_t kAimSteps = 65536;      // in a turn
inline constexpr int32_t kFullSpeed = 1000;      // the length of Input's move vector
inline constexpr int32_t kViewDelaySteps = 256;  // in a tick

inline constexpr size_t kMaxClientFrame = 4096;
inline constexpr size_t kMaxServerFrame = size_t{256} << 20;

// A record of Snapshot.changes opens with (gap << kChangeBits | mask). Its values follow in bit order.
inline constexpr uint32_t kChangeBits = 4;
inline constexpr uint32_t kChangeMotion =
    1;  // zigzag x and y against the extrapolation, vx and vy against the old
inline constexpr uint32_t kChangeFacing = 2;  // zigzag steps, modulo a turn
inline constexpr uint32_t kChangeState = 4;   // the new index
inline constexpr uint32_t kChangeHealth = 8;  // the new value

constexpr uint32_t zigzag(int32_t value) {
    return (static_cast<uint32_t>(value) << 1) ^ static_cast<uint32_t>(value >> 31);
}

constexpr int32_t unzigzag(uint32_t value) { return static_cast<int32_t>((value >> 1) ^ (0U - (value & 1))); }

}  // namespace lair::wire
