// A hint to the processor. A tick starts with a cold cache, so waiting for memory is much of its cost.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lair {

inline void prefetch(const void* start, size_t bytes) {
    constexpr size_t kCacheLine = 64;
    const auto address = reinterpret_cast<uintptr_t>(start);
    for (size_t offset = 0; offset < bytes; offset += kCacheLine) {
        __builtin_prefetch(
            reinterpret_cast<const void*>(address + offset));  // NOLINT(performance-no-int-to-ptr)
    }
}

}  // namespace lair
