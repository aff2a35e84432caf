// A game's state as named columns. Like values lie together, which compresses well, and a field is found by
// its name, so that a later build may add fields or reorder them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "game/saved_game.h"
#include "game/schema.h"

namespace lair::journal {

struct Column {
    std::vector<int64_t> numbers;
    std::vector<std::string> texts;
};

using Columns = std::map<std::string, Column>;

// One at a time, as together they are several times the size of the state.
using ColumnSink = std::function<void(const std::string& name, const Column& column)>;
void for_each_column(const game::Schema& schema, const game::SavedGame& state, const ColumnSink& take);

// A field with no column keeps its default. Throws Damaged, also for a column with no field.
void from_columns(Columns columns, game::Schema& schema, game::SavedGame& state);

// Whether a raw Fixed is small enough for the simulation's sums and squares.
constexpr bool is_coordinate(int64_t raw) {
    constexpr int64_t kFurthest = int64_t{1} << 30;
    return raw > -kFurthest && raw < kFurthest;
}

// A span of such ticks still fits an expr::Value.
constexpr bool is_tick(int64_t count) { return count > -(int64_t{1} << 45) && count < int64_t{1} << 45; }

}  // namespace lair::journal
