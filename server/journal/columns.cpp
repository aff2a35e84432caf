#include "journal/columns.h"

#include <algorithm>
#include <type_traits>

#include "core/walk.h"
#include "journal/format.h"

namespace lair::journal {
namespace {

// The same field of every row of a table. They have no type, as a vector of each would take minutes to
// compile.
using Cells = std::vector<void*>;

template <class T>
T& at(void* cell) {
    return *static_cast<T*>(cell);
}

// Only a walk that loads writes through it.
void* cell_of(const void* part) { return const_cast<void*>(part); }

// The same part of each row as `part` is of the first.
Cells narrow(Cells rows, const void* part) {
    const ptrdiff_t offset = static_cast<const char*>(part) - static_cast<const char*>(rows[0]);
    for (void*& row : rows) row = static_cast<char*>(row) + offset;
    return rows;
}

template <class Way>
using Walk = void (*)(Way&, const std::string& name, const Cells&);

template <class Way>
[[gnu::noinline]] void walk_field(Way& way, const std::string& name, const char* field, const Cells& rows,
                                  const void* part, Walk<Way> walk) {
    walk(way, name + "." + field, narrow(rows, part));
}

// One walk serves both ways, so that reading cannot fall out of step with writing. `Way` has leaf() for
// numbers and texts, sizes() for lists and optional values, and rows() for sparse tables.
template <class Way, class T>
void walk_columns(Way& way, const std::string& name, const Cells& cells) {
    if (cells.empty()) return;
    if constexpr (IsNumber<T> || IsText<T> || IsSlotSet<T> || std::is_same_v<T, Fixed> ||
                  std::is_same_v<T, Tick>) {
        way.template leaf<T>(name, cells);
    } else if constexpr (std::is_same_v<T, Angle>) {
        way.template leaf<decltype(Angle::raw)>(name, narrow(cells, &at<T>(cells[0]).raw));
    } else if constexpr (IsSparse<T>) {
        walk_columns<Way, typename T::value_type>(way, name, way.rows(name, at<T>(cells[0])));
    } else if constexpr (IsSequence<T>) {
        if constexpr (IsList<T>) way.template sizes<T>(name, cells);
        Cells items;
        for (void* list : cells) {
            for (const auto& item : at<T>(list)) items.push_back(cell_of(&item));
        }
        walk_columns<Way, typename T::value_type>(way, name, items);
    } else if constexpr (IsOptional<T>) {
        way.template sizes<T>(name, cells);
        Cells items;
        for (void* maybe : cells) {
            if (at<T>(maybe)) items.push_back(&*at<T>(maybe));
        }
        // A list's length needs a column of its own.
        walk_columns<Way, typename T::value_type>(way, IsList<typename T::value_type> ? name + "?" : name,
                                                  items);
    } else {
        for_each_field<T>([&](auto field) {
            auto& part = at<T>(cells[0]).*field.pointer;
            walk_field<Way>(way, name, field.name, cells, &part,
                            walk_columns<Way, std::remove_reference_t<decltype(part)>>);
        });
    }
}

struct Saving {
    const ColumnSink& take;

    template <class T>
    void leaf(const std::string& name, const Cells& cells) {
        Column column;
        if constexpr (!std::is_same_v<T, std::string>) column.numbers.reserve(cells.size());
        for (void* cell : cells) put(at<T>(cell), column);
        take(name, column);
    }

    template <class T>
    void sizes(const std::string& name, const Cells& cells) {
        Column column;
        for (void* cell : cells) {
            if constexpr (IsOptional<T>) {
                put(at<T>(cell).has_value(), column);
            } else {
                put(at<T>(cell).size(), column);
            }
        }
        take(name + "#", column);
    }

    template <class Row>
    Cells rows(const std::string& name, const SparseTable<Row>& table) {
        Column column;
        Cells cells;
        table.for_each([&](Slot slot) {
            put(slot, column);
            cells.push_back(cell_of(&table[slot]));
        });
        if (!cells.empty()) take(name + "@", column);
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
    Cells rows(const std::string& table_name, SparseTable<Row>& table) {
        const std::string name = table_name + "@";
        Cells cells;
        if (const auto taken = columns.extract(name)) {
            for (const int64_t number : taken.mapped().numbers) {
                expect(!table.contains(as_slot(number, name)), name);
                cells.push_back(&table.edit(as_slot(number, name)));
            }
        }
        return cells;
    }

    template <class T>
    void leaf(const std::string& name, const Cells& cells) {
        const auto taken = columns.extract(name);
        if (!taken) return;
        const auto& [numbers, texts] = taken.mapped();
        if constexpr (std::is_same_v<T, SlotSet>) {
            for (const int64_t slot : numbers) at<T>(cells[0]).insert(as_slot(slot, name));
        } else if constexpr (std::is_same_v<T, std::string>) {
            expect(texts.size() == cells.size(), name);
            for (size_t row = 0; row < cells.size(); ++row) at<T>(cells[row]) = texts[row];
        } else {
            expect(numbers.size() == cells.size(), name);
            for (size_t row = 0; row < cells.size(); ++row)
                expect(take(numbers[row], at<T>(cells[row])), name);
        }
    }

    // None if there is no such column.
    std::vector<int64_t> take_sizes(const std::string& list_name, size_t count) {
        const std::string name = list_name + "#";
        const auto taken = columns.extract(name);
        if (!taken) return {};
        expect(taken.mapped().numbers.size() == count, name);
        size_t left = longest;  // no table has more rows than the file has values for
        for (const int64_t size : taken.mapped().numbers) {
            expect(static_cast<size_t>(size) <= left, name);
            left -= size;
        }
        return std::move(taken.mapped().numbers);
    }

    template <class T>
    void sizes(const std::string& name, const Cells& cells) {
        const std::vector<int64_t> numbers = take_sizes(name, cells.size());
        for (size_t row = 0; row < numbers.size(); ++row) {
            if constexpr (!IsOptional<T>) {
                at<T>(cells[row]).resize(numbers[row]);
            } else if (numbers[row] > 0) {
                at<T>(cells[row]) = typename T::value_type{};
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
    walk_columns<Saving, game::Schema>(saving, "schema", {cell_of(&schema)});
    walk_columns<Saving, game::SavedGame>(saving, "state", {cell_of(&state)});
}

void from_columns(Columns columns, game::Schema& schema, game::SavedGame& state) {
    Loading loading{std::move(columns)};
    for (const auto& [name, column] : loading.columns)
        loading.longest = std::max({loading.longest, column.numbers.size(), column.texts.size()});
    walk_columns<Loading, game::Schema>(loading, "schema", {&schema});
    walk_columns<Loading, game::SavedGame>(loading, "state", {&state});
    if (!loading.columns.empty())
        throw Damaged("the checkpoint has an unknown column, '" + loading.columns.begin()->first + "'");
}

}  // namespace lair::journal
