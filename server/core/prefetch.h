// A hint to the processor. A tick starts with a cold cache, so waiting for memory is much of its cost.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lair {

inline constexpr size_t kCacheLine = 64;

// The line that holds this byte.
inline void prefetch(const void* byte) {
    __builtin_prefetch(byte);
    // g++ takes a function that only prefetches for one without effect, and drops the calls to it.
    asm volatile("");
}

inline void prefetch(const void* start, size_t bytes) {
    const auto address = reinterpret_cast<uintptr_t>(start);
    for (uintptr_t line = address & -kCacheLine; line < address + bytes; line += kCacheLine)
        prefetch(reinterpret_cast<const void*>(line));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace lair
