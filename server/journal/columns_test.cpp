#include "journal/columns.h"

#include <gtest/gtest.h>

#include "core/walk.h"
#include "game/state_hash.h"
#include "journal/format.h"

namespace lair::journal {
namespace {

// Gives every field a value that is not its default, and every list and table some rows.
template <class T>
void fill(T& value) {
    if constexpr (IsNumber<T>) {
        value = static_cast<T>(static_cast<int64_t>(value) ^ 1);
    } else if constexpr (IsText<T>) {
        value = "text";
    } else if constexpr (IsSlotSet<T>) {
        value.insert(2);
    } else if constexpr (IsSparse<T>) {
        fill(static_cast<SparseTable<typename T::value_type>&>(value).edit(2));
    } else if constexpr (IsOptional<T>) {
        value = typename T::value_type{};
        fill(*value);
    } else if constexpr (IsSequence<T>) {
        if constexpr (IsList<T>) value.resize(4);
        for (auto& item : value) fill(item);
    } else {
        for_each_field<T>([&](auto field) { fill(value.*field.pointer); });
    }
}

uint64_t hash_of(const Columns& columns) {
    game::Schema schema;
    game::SavedGame state;
    from_columns(columns, schema, state);
    return game::state_hash(state.world, state.ai, state.game);
}

Columns full_columns() {
    game::SavedGame state;
    fill(state);
    Columns columns;
    for_each_column({}, state, [&](const std::string& name, const Column& column) {
        EXPECT_TRUE(columns.emplace(name, column).second) << "two columns are named " << name;
    });
    return columns;
}

TEST(Columns, EverySavedFieldMovesTheHash) {
    Columns columns = full_columns();
    const uint64_t hash = hash_of(columns);
    int fields = 0;
    for (auto& [name, column] : columns) {
        if (!name.starts_with("state.") || name.ends_with('#')) continue;
        const Column saved = column;
        if (column.texts.empty()) {
            column.numbers.back() ^= 1;
        } else {
            column.texts.back() += '!';
        }
        EXPECT_NE(hash_of(columns), hash) << name;
        column = saved;
        ++fields;
    }
    EXPECT_EQ(hash_of(columns), hash);
    EXPECT_GT(fields, 150);
}

TEST(Columns, ARowAtItsDefaultsDoesNotMoveTheHash) {
    game::SavedGame state;
    const uint64_t hash = game::state_hash(state.world, state.ai, state.game);
    state.ai.blackboards.edit(7);
    EXPECT_EQ(game::state_hash(state.world, state.ai, state.game), hash);
}

TEST(Columns, AFieldWithNoColumnKeepsItsDefaultAndAColumnWithNoFieldIsDamage) {
    Columns columns = full_columns();
    columns.erase("state.ai.blackboards.zone");
    game::Schema schema;
    game::SavedGame state;
    from_columns(columns, schema, state);
    EXPECT_EQ(state.ai.blackboards[2].zone, ai::Blackboard::kNoZone);
    columns["state.ai.blackboards.mood"].numbers = {1};
    EXPECT_THROW(hash_of(columns), Damaged);
}

}  // namespace
}  // namespace lair::journal
