// Goals that a crowd of monsters is after. Each has one distance field, from which they all read their routes
// in place of a search each.
#pragma once

#include "nav/planner.h"
#include "nav/terrain.h"
#include "sim/world.h"

namespace lair::ai {

struct AiSystem;

// All that is saved of a field, as the rest follows from this and the grid.
struct SharedGoal {
    map::Cell cell;
    int32_t radius = 0;
    Tick used_at;
};
LAIR_FIELDS(SharedGoal, cell, radius, used_at)

inline constexpr size_t kMostSharedGoals = 128;

namespace shared_goals {

// Grows a field for each crowd that waits in the queue, until AiSystem::search_work is at `limit`.
void grow(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, int64_t limit);

// Gives routes to those in the queue that a field has reached, likewise.
void serve(AiSystem& ai, const sim::World& world, const nav::Terrain& terrain, nav::Planner& planner,
           int64_t limit);

// Drops the fields that have touched cells which are about to change.
void drop_near(AiSystem& ai, const sim::World& world, const map::Rect& area);

}  // namespace shared_goals
}  // namespace lair::ai
