#include "journal/columns.h"

#include <algorithm>
#include <type_traits>

#include "core/walk.h"
#include "journal/format.h"

namespace lair::journal {
namespace {

// The same field of every row of a table.
template <class T>
using Cells = std::vector<T*>;

template <class T, class Pick>
auto narrow(const Cells<T>& cells, Pick pick) {
    Cells<std::remove_reference_t<decltype(pick(*cells[0]))>> parts(cells.size());
    for (size_t row = 0; row < cells.size(); ++row) parts[row] = &pick(*cells[row]);
    return parts;
}

// One walk serves both ways, so that reading cannot fall out of step with writing. `Way` has leaf() for
// numbers and texts, sizes() for lists and optional values, and rows() for sparse tables.
template <class Way, class T>
void walk_columns(Way& way, const std::string& name, const Cells<T>& cells) {
    using Plain = std::remove_const_t<T>;
    if (cells.empty()) return;
    if constexpr (IsNumber<Plain> || IsText<T> || IsSlotSet<T> || std::is_same_v<Plain, Fixed> ||
                  std::is_same_v<Plain, Tick>) {
        way.leaf(name, cells);
    } else if constexpr (std::is_same_v<Plain, Angle>) {
        way.leaf(name, narrow(cells, [](T& angle) -> auto& { return angle.raw; }));
    } else if constexpr (IsSparse<T>) {
        walk_columns(way, name, way.rows(name + "@", *cells[0]));
    } else if constexpr (IsSequence<T>) {
        if constexpr (IsList<T>) way.sizes(name + "#", cells);
        Cells<std::remove_reference_t<decltype(*cells[0]->begin())>> items;
        for (T* list : cells) {
            for (auto& item : *list) items.push_back(&item);
        }
        walk_columns(way, name, items);
    } else if constexpr (IsOptional<T>) {
        way.sizes(name + "#", cells);
        Cells<std::remove_reference_t<decltype(**cells[0])>> items;
        for (T* maybe : cells) {
            if (*maybe) items.push_back(&**maybe);
        }
        // A list's length needs a column of its own.
        walk_columns(way, IsList<typename T::value_type> ? name + "?" : name, items);
    } else {
        for_each_field<T>([&](auto field) {
            walk_columns(way, name + "." + field.name,
                         narrow(cells, [&](T& row) -> auto& { return row.*field.pointer; }));
        });
    }
}

struct Saving {
    const ColumnSink& take;

    template <class T>
    void leaf(const std::string& name, const Cells<const T>& cells) {
        Column column;
        if constexpr (!std::is_same_v<T, std::string>) column.numbers.reserve(cells.size());
        for (const T* cell : cells) put(*cell, column);
        take(name, column);
    }

    template <class T>
    void sizes(const std::string& name, const Cells<const T>& cells) {
        Column column;
        for (const T* cell : cells) {
            if constexpr (requires { cell->size(); }) {
                put(cell->size(), column);
            } else {
                put(cell->has_value(), column);
            }
        }
        take(name, column);
    }

    template <class Row>
    Cells<const Row> rows(const std::string& name, const SparseTable<Row>& table) {
        Column column;
        Cells<const Row> cells;
        table.for_each([&](Slot slot) {
            put(slot, column);
            cells.push_back(&table[slot]);
        });
        if (!cells.empty()) take(name, column);
        return cells;
    }

    static void put(IsNumber auto value, Column& column) {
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

    Slot as_slot(int64_t number, const std::string& name) const {
        expect(number > 0 && static_cast<size_t>(number) < longest, name);
        return static_cast<Slot>(number);
    }

    template <class Row>
    Cells<Row> rows(const std::string& name, SparseTable<Row>& table) {
        Cells<Row> cells;
        if (const auto taken = columns.extract(name)) {
            for (const int64_t number : taken.mapped().numbers) {
                expect(!table.contains(as_slot(number, name)), name);
                cells.push_back(&table.edit(as_slot(number, name)));
            }
        }
        return cells;
    }

    template <class T>
    void leaf(const std::string& name, const Cells<T>& cells) {
        const auto taken = columns.extract(name);
        if (!taken) return;
        const auto& [numbers, texts] = taken.mapped();
        if constexpr (std::is_same_v<T, SlotSet>) {
            for (const int64_t slot : numbers) cells[0]->insert(as_slot(slot, name));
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
    template <IsNumber T>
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

void for_each_column(const game::Schema& schema, const game::SavedGame& state, const ColumnSink& take) {
    Saving saving{take};
    walk_columns(saving, "schema", Cells<const game::Schema>{&schema});
    walk_columns(saving, "state", Cells<const game::SavedGame>{&state});
}

void from_columns(Columns columns, game::Schema& schema, game::SavedGame& state) {
    Loading loading{std::move(columns)};
    for (const auto& [name, column] : loading.columns)
        loading.longest = std::max({loading.longest, column.numbers.size(), column.texts.size()});
    walk_columns(loading, "schema", Cells<game::Schema>{&schema});
    walk_columns(loading, "state", Cells<game::SavedGame>{&state});
    if (!loading.columns.empty())
        throw Damaged("the checkpoint has an unknown column, '" + loading.columns.begin()->first + "'");
}

}  // namespace lair::journal
