// Weapons, damage and death.
#pragma once

#include <span>

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::sim {

// Starts the actions that buttons ask for, and lands those that are due.
void fight(World& world, std::span<const Press> presses);

// Ends an action before its time. If it has not landed, it never does.
void cancel_action(World& world, Slot slot);

void hurt(World& world, EntityId attacker, Slot victim, int32_t damage);
void heal(World& world, EntityId healer, Slot patient, int32_t amount);
// Whatever its health and state. A death happens once.
void kill(World& world, EntityId killer, Slot victim);
void give(World& world, EntityId giver, Slot slot, const Gift& gift);

// Takes a weapon's cost from its user's stats, if they cover it.
bool pay_for(World& world, Slot user, WeaponId weapon);

// Makes a player whole again, dead or not, and puts it at a place.
void revive(World& world, Slot slot, Vec2 at);

}  // namespace lair::sim
