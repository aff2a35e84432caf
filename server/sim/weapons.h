// What each form of weapon does when it lands, and the flight of projectiles.
#pragma once

#include "sim/world.h"

namespace lair::sim {

void land(World& world, EntityId user, const Action& action);

void fly_projectiles(World& world);

}  // namespace lair::sim
