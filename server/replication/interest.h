// What a player may see.
#pragma once

#include "game/game.h"

namespace lair::replication {

// The distance is that between the positions as clients get them.
bool can_see(const game::Game& game, Vec2 eye, Vec2 point);

// Whose view a client gets.
struct Viewer {
    EntityId player;    // none for a spectator
    EntityId watching;  // the player at the centre of the view. With none, only a debugger sees anything.
    Vec2 eye;
    bool sees_all = false;  // a debugger: no fog, and all that is within `debugger_reach` on each axis
};

// The whole map, unless the room has more entities than a browser can take.
Fixed debugger_reach(const sim::World& world);

}  // namespace lair::replication
