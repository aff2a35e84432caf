// What clients are told of an entity beside its motion, facing, state, health and action, which have deltas
// of their own. When one of these fields changes, the entity goes out whole.
#pragma once

#include "game/game.h"
#include "replication/message_writer.h"

namespace lair::replication {

// Appends them, as fields of a v1::Entity.
void write_replicated_fields(const game::Game& game, Slot slot, MessageWriter& out);

// As Config::stats, with 0 for those that are private.
std::vector<int32_t> public_stats(const sim::World& world, Slot slot);

}  // namespace lair::replication
