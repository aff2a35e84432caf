#include "game/state_hash.h"

#include <string_view>

#include "core/hash.h"
#include "core/walk.h"

namespace lair::game {
namespace {

// Odd, so that any one field that differs changes a sum of fields times their keys.
constexpr uint64_t key_of(std::string_view name) {
    Hash hash;
    for (const char letter : name) hash.add(static_cast<uint8_t>(letter));
    return hash.value() | 1;
}

template <class T>
uint64_t sum_of(const T& value);

// 0 for one that is empty.
template <class Items>
[[gnu::flatten, gnu::noinline]] uint64_t hash_of_items(const Items& items) {
    Hash hash;
    if constexpr (IsSlotSet<Items>) {
        items.for_each([&](Slot slot) { hash.add(slot); });
    } else if constexpr (IsText<Items>) {
        for (const char letter : items) hash.add(static_cast<uint8_t>(letter));
    } else {
        const uint64_t plain = sum_of(typename Items::value_type{});
        if constexpr (IsSparse<Items>) {
            items.for_each([&](Slot slot) {
                if (const uint64_t sum = sum_of(items[slot]) - plain) hash.add(slot).add(sum);
            });
        } else if constexpr (IsOptional<Items>) {
            if (items) hash.add(sum_of(*items) - plain);
        } else {
            for (const auto& item : items) hash.add(sum_of(item) - plain);
        }
    }
    return hash.value();
}

// Unlike the steps of a Hash, the terms of a sum do not wait for one another.
template <class T>
uint64_t sum_of(const T& value) {
    if constexpr (IsNumber<T>) {
        return static_cast<uint64_t>(value);
    } else if constexpr (IsSlotSet<T> || IsText<T> || IsSparse<T> || IsOptional<T> || IsSequence<T>) {
        return hash_of_items(value);
    } else {
        uint64_t sum = 0;
        for_each_field<T>([&](auto field) {
            constexpr uint64_t kKey = key_of(decltype(field)::name);
            sum += kKey * sum_of(value.*field.pointer);
        });
        return sum;
    }
}

template <class... States>
uint64_t hash_of(const States&... states) {
    Hash hash;
    (hash.add(sum_of(states) - sum_of(States{})), ...);
    return hash.value();
}

}  // namespace

uint64_t state_hash(const sim::WorldState& world, const ai::AiState& ai, const GameState& game) {
    return hash_of(world, ai, game);
}

}  // namespace lair::game
