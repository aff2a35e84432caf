// Walks over state by the lists of LAIR_FIELDS. It is heavy, so only source files include it.
#pragma once

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/tuple_size.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/fields.h"
#include "core/slot_set.h"
#include "core/sparse_table.h"

namespace lair {

// The shapes that state is made of, besides structs.
template <class T>
concept IsNumber = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept IsText = std::is_same_v<std::remove_const_t<T>, std::string>;
template <class T>
concept IsSlotSet = std::is_same_v<std::remove_const_t<T>, SlotSet>;
template <class T>
concept IsSparse = std::is_base_of_v<SparseTable<typename T::value_type>, T>;
template <class T>
concept IsOptional = requires(T& maybe) { maybe.has_value(); };
template <class T>
concept IsSequence = !IsText<T> && requires(T& items) { items.begin(); };
// A sequence whose length can change.
template <class T>
concept IsList = IsSequence<T> && requires(std::remove_const_t<T>& items) { items.resize(0); };

template <class T>
inline constexpr bool kIsTransient = false;
template <class T>
inline constexpr bool kIsTransient<Transient<T>> = true;

// Calls visit(field) for each field of T that is not transient. `field` has a `name` and a `pointer`.
template <class T, class Visit>
constexpr void for_each_field(Visit visit) {
    using Plain = std::remove_const_t<T>;
    using Fields = boost::describe::describe_members<Plain, boost::describe::mod_public>;
    static_assert(boost::mp11::mp_size<Fields>::value == boost::pfr::tuple_size_v<Plain>,
                  "name the new field in its struct's LAIR_FIELDS");
    boost::mp11::mp_for_each<Fields>([&](auto field) {
        using Type = std::remove_reference_t<decltype(std::declval<Plain&>().*decltype(field)::pointer)>;
        if constexpr (!kIsTransient<Type>) visit(field);
    });
}

// Takes a slot out of every sparse table and set of a state struct.
template <class State>
void erase_slot(State& state, Slot slot) {
    for_each_field<State>([&](auto field) {
        auto& member = state.*field.pointer;
        using Type = std::remove_reference_t<decltype(member)>;
        if constexpr (IsSparse<Type> || IsSlotSet<Type>) member.erase(slot);
    });
}

// A slot that is in a set, or has a row in a sparse table.
struct UsedSlot {
    Slot slot = 0;
};

// Calls visit(part) for each part of `value` that it accepts, and goes into the others. `visit` says whether
// the part is still good. One that is not takes with it the nearest list item, optional value or sparse row
// that holds it; with no such holder, the walk says false.
template <class T, class Visit>
bool walk(T& value, const Visit& visit) {
    bool is_good = true;
    if constexpr (requires { visit(value); }) {
        is_good = visit(value);
    } else if constexpr (IsSlotSet<T> || IsSparse<T>) {
        value.for_each([&](Slot slot) {
            if constexpr (requires { visit(UsedSlot{}); }) is_good &= visit(UsedSlot{slot});
            if constexpr (IsSparse<T> && std::is_const_v<T>) {
                is_good &= walk(value[slot], visit);
            } else if constexpr (IsSparse<T>) {
                if (!walk(static_cast<SparseTable<typename T::value_type>&>(value).edit(slot), visit))
                    value.erase(slot);
            }
        });
    } else if constexpr (IsOptional<T>) {
        is_good = !value || walk(*value, visit);
        if constexpr (!std::is_const_v<T>) {
            if (!std::exchange(is_good, true)) value.reset();
        }
    } else if constexpr (IsList<T> && !std::is_const_v<T>) {
        std::erase_if(value, [&](auto& item) { return !walk(item, visit); });
    } else if constexpr (IsSequence<T>) {
        for (auto& item : value) is_good &= walk(item, visit);
    } else if constexpr (!IsNumber<T> && !IsText<T>) {
        for_each_field<T>([&](auto field) { is_good &= walk(value.*field.pointer, visit); });
    }
    return is_good;
}

}  // namespace lair
