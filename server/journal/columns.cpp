#include "journal/columns.h"

#include <algorithm>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/tuple_size.hpp>
#include <type_traits>

#include "journal/fields.h"
#include "journal/format.h"

namespace lair::journal {
namespace {

// The same field of every row of a table.
template <class T>
using Cells = std::vector<T*>;

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T, class Pick>
auto narrow(const Cells<T>& cells, Pick pick) {
    Cells<std::remove_reference_t<decltype(pick(*cells[0]))>> parts(cells.size());
    for (size_t row = 0; row < cells.size(); ++row) parts[row] = &pick(*cells[row]);
    return parts;
}

// One walk serves both ways, so that reading cannot fall out of step with writing. `Way` has leaf() for
// numbers and texts, and sizes() for lists and optional values, which come before what they hold.
template <class Way, class T>
void walk(Way& way, const std::string& name, const Cells<T>& cells) {
    using Plain = std::remove_const_t<T>;
    if (cells.empty()) return;
    if constexpr (Number<Plain> || std::is_same_v<Plain, std::string> || std::is_same_v<Plain, Fixed> ||
                  std::is_same_v<Plain, Tick> || std::is_same_v<Plain, SlotSet>) {
        way.leaf(name, cells);
    } else if constexpr (std::is_same_v<Plain, Angle>) {
        way.leaf(name, narrow(cells, [](T& angle) -> auto& { return angle.raw; }));
    } else if constexpr (requires(T& list) { list.begin(); }) {
        if constexpr (requires(Plain& list) { list.resize(0); }) way.sizes(name + "#", cells);
        Cells<std::remove_reference_t<decltype(*cells[0]->begin())>> items;
        for (T* list : cells) {
            for (auto& item : *list) items.push_back(&item);
        }
        walk(way, name, items);
    } else if constexpr (requires(T& maybe) { maybe.has_value(); }) {
        way.sizes(name + "#", cells);
        Cells<std::remove_reference_t<decltype(**cells[0])>> items;
        for (T* maybe : cells) {
            if (*maybe) items.push_back(&**maybe);
        }
        walk(way, name, items);
    } else {
        using Fields = boost::describe::describe_members<Plain, boost::describe::mod_public>;
        static_assert(boost::mp11::mp_size<Fields>::value == boost::pfr::tuple_size_v<Plain>,
                      "name the new field in journal/fields.h");
        boost::mp11::mp_for_each<Fields>([&](auto field) {
            walk(way, name + "." + field.name,
                 narrow(cells, [&](T& row) -> auto& { return row.*field.pointer; }));
        });
    }
}

struct Saving {
    Columns columns;

    template <class T>
    void leaf(const std::string& name, const Cells<const T>& cells) {
        Column& column = columns[name];
        if constexpr (!std::is_same_v<T, std::string>) column.numbers.reserve(cells.size());
        for (const T* cell : cells) put(*cell, column);
    }

    template <class T>
    void sizes(const std::string& name, const Cells<const T>& cells) {
        Column& column = columns[name];
        for (const T* cell : cells) {
            if constexpr (requires { cell->size(); }) {
                put(cell->size(), column);
            } else {
                put(cell->has_value(), column);
            }
        }
    }

    static void put(Number auto value, Column& column) {
        column.numbers.push_back(static_cast<int64_t>(value));
    }
    static void put(Fixed value, Column& column) { put(value.raw, column); }
    static void put(Tick value, Column& column) { put(value.count, column); }
    static void put(const std::string& text, Column& column) { column.texts.push_back(text); }
    static void put(const SlotSet& set, Column& column) {
        set.for_each([&](Slot slot) { put(slot, column); });
    }
};

struct Loading {
    Columns columns;  // those not yet taken
    size_t longest = 0;

    static void expect(bool holds, const std::string& name) {
        if (!holds) throw Damaged("the checkpoint's column '" + name + "' does not fit its field");
    }

    template <class T>
    void leaf(const std::string& name, const Cells<T>& cells) {
        const auto taken = columns.extract(name);
        if (!taken) return;
        const auto& [numbers, texts] = taken.mapped();
        if constexpr (std::is_same_v<T, SlotSet>) {
            for (const int64_t slot : numbers) {
                expect(slot > 0 && static_cast<size_t>(slot) < longest, name);
                cells[0]->set(static_cast<Slot>(slot), true);
            }
        } else if constexpr (std::is_same_v<T, std::string>) {
            expect(texts.size() == cells.size(), name);
            for (size_t row = 0; row < cells.size(); ++row) *cells[row] = texts[row];
        } else {
            expect(numbers.size() == cells.size(), name);
            for (size_t row = 0; row < cells.size(); ++row) expect(take(numbers[row], *cells[row]), name);
        }
    }

    template <class T>
    void sizes(const std::string& name, const Cells<T>& cells) {
        const auto taken = columns.extract(name);
        if (!taken) return;
        const std::vector<int64_t>& numbers = taken.mapped().numbers;
        expect(numbers.size() == cells.size(), name);
        size_t left = longest;  // no table has more rows than the file has values for
        for (size_t row = 0; row < cells.size(); ++row) {
            const auto size = static_cast<size_t>(numbers[row]);
            expect(size <= left, name);
            left -= size;
            if constexpr (requires { cells[row]->size(); }) {
                cells[row]->resize(size);
            } else if (size > 0) {
                *cells[row] = typename T::value_type{};
            }
        }
    }

    // Each says whether the number fits.
    template <Number T>
    static bool take(int64_t number, T& value) {
        value = static_cast<T>(number);
        return static_cast<int64_t>(value) == number;
    }
    static bool take(int64_t number, Fixed& value) {
        return take(number, value.raw) && is_coordinate(number);
    }
    static bool take(int64_t number, Tick& value) {
        value.count = number;
        return is_tick(number);
    }
};

}  // namespace

Columns to_columns(const game::Outline& outline, const game::State& state) {
    Saving saving;
    walk(saving, "outline", Cells<const game::Outline>{&outline});
    walk(saving, "state", Cells<const game::State>{&state});
    return std::move(saving.columns);
}

void from_columns(Columns columns, game::Outline& outline, game::State& state) {
    Loading loading{std::move(columns)};
    for (const auto& [name, column] : loading.columns)
        loading.longest = std::max({loading.longest, column.numbers.size(), column.texts.size()});
    walk(loading, "outline", Cells<game::Outline>{&outline});
    walk(loading, "state", Cells<game::State>{&state});
    if (!loading.columns.empty())
        throw Damaged("the checkpoint has an unknown column, '" + loading.columns.begin()->first + "'");
}

}  // namespace lair::journal
