#include "journal/weight.h"

#include <type_traits>

#include "core/walk.h"

namespace lair::journal {
namespace {

// Beyond its own size.
template <class T>
size_t heap_bytes(const T& value) {
    size_t bytes = 0;
    if constexpr (std::is_trivially_copyable_v<T> || IsSlotSet<T>) {
        return 0;
    } else if constexpr (IsText<T>) {
        bytes = value.size();
    } else if constexpr (IsSparse<T>) {
        value.for_each(
            [&](Slot slot) { bytes += sizeof(value[slot]) + sizeof(Slot) + heap_bytes(value[slot]); });
    } else if constexpr (IsOptional<T>) {
        if (value) bytes = heap_bytes(*value);
    } else if constexpr (IsSequence<T>) {
        bytes = value.size() * sizeof(typename T::value_type);
        for (const auto& item : value) bytes += heap_bytes(item);
    } else {
        for_each_field<T>([&](auto field) { bytes += heap_bytes(value.*field.pointer); });
    }
    return bytes;
}

}  // namespace

size_t weight_of(const Job& job) {
    size_t bytes = sizeof(Job) + job.batch.entries.capacity() * sizeof(Entry);
    if (job.checkpoint) bytes += heap_bytes(job.checkpoint->schema) + heap_bytes(job.checkpoint->state);
    for (const Entry& entry : job.batch.entries) {
        if (const auto* step = change_in<game::Step>(entry)) bytes += heap_bytes(step->inputs);
        if (const auto* request = change_in<game::Request>(entry)) bytes += heap_bytes(request->data);
        if (const auto* result = std::get_if<Result>(&entry)) bytes += result->json.size();
    }
    return bytes;
}

}  // namespace lair::journal
