// How entities come and go: spawners, starting points, corpses and respawns.
#pragma once

#include "game/game.h"

namespace lair::game {

// Adds an entity with all that it needs. Gives no id when the room is at its limit of entities.
EntityId create(Game& game, sim::KindId kind, Vec2 at, std::optional<Angle> facing = {}, uint16_t patrol = 0);
// Removes an entity, and tells its spawner.
void destroy(Game& game, Slot slot);

// Carries out and clears the commands that behaviours have given.
void obey_commands(Game& game);

// `index` is a spawner's.
void spawn_from(Game& game, uint32_t index, int32_t count);
// Fills every spawner.
void populate(Game& game);
// Also brings in what monsters have summoned.
void run_spawners(Game& game);

// Respawns the players and removes the corpses whose time has come.
void clear_the_fallen(Game& game);

Vec2 pick_point(const sim::World& world, const Place& place, Random& random);
Vec2 start_point(const Game& game, uint32_t serial);

}  // namespace lair::game
