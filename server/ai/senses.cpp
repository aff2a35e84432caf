// Players find monsters: they are the fewer, so that is cheaper than the reverse.
#include <algorithm>

#include "ai/minds.h"
#include "map/sight.h"

namespace lair::ai {
namespace {

void notice(Minds& minds, const sim::World& world, Slot slot, Slot player) {
    const sim::Body& body = world.bodies[slot];
    if (body.role != sim::Role::kMonster || !body.is_living()) return;
    const Program& program = minds.programs[body.kind];
    const Senses& senses = program.senses;
    const Brain& brain = minds.brains[slot];
    const Vec2 at = world.bodies[player].position;
    const Squared distance = distance_squared(body.position, at);
    if (distance > squared(senses.range) || program.states[brain.state].ignores_players) return;
    if (world.is_living(brain.target) &&
        (!senses.always_nearest ||
         distance >= distance_squared(body.position, world.bodies[brain.target.slot].position))) {
        return;
    }
    Sighting& sighting = minds.sightings[slot];
    if (sighting.player != 0 && sighting.distance <= distance) return;
    if (senses.needs_sight && !map::line_is_clear(*world.grid, body.position, at)) return;
    if (sighting.player == 0) minds.sighted.push_back(slot);
    sighting = {distance, player};
}

}  // namespace

void sense(Minds& minds, const sim::World& world) {
    Fixed furthest;
    for (const Program& program : minds.programs) furthest = std::max(furthest, program.senses.range);
    minds.sightings.resize(world.bodies.size());
    for (const Slot player : world.players) {
        if (!world.bodies[player].is_living()) continue;
        world.for_each_within(world.bodies[player].position, furthest,
                              [&](Slot slot) { notice(minds, world, slot, player); });
    }
    for (const Slot slot : minds.sighted) {
        minds.brains[slot].target = world.id_of(minds.sightings[slot].player);
        minds.sightings[slot] = {};
    }
    minds.sighted.clear();
}

}  // namespace lair::ai
