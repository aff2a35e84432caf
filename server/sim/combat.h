// Weapons, damage and death.
#pragma once

#include "sim/intent.h"
#include "sim/world.h"

namespace lair::sim {

// Starts the actions that buttons ask for, and lands those that are due. It hurts nobody itself, but lists
// the effects, so that no blow of a tick can stop another.
void fight(World& world, Intents& intents);

// Ends an action before its time. If it has not landed, it never does.
void cancel_action(World& world, Slot slot);

// All damage goes through here.
void hurt(World& world, EntityId attacker, Slot victim, int32_t damage);
void heal(World& world, EntityId healer, Slot patient, int32_t amount);
// Whatever its health and state. A death happens once.
void kill(World& world, EntityId killer, Slot victim);

// Takes a weapon's cost from its user's stats, if they cover it.
bool pay_for(World& world, Slot user, WeaponId weapon);

// Makes a player whole again, dead or not, and puts it at a place.
void revive(World& world, Slot slot, Vec2 at);

}  // namespace lair::sim
