#include "ai/minds.h"

#include "ai/transitions.h"

namespace lair::ai {

uint16_t zone_at(const sim::Rules& rules, Vec2 point) {
    for (size_t zone = 0; zone < rules.zones.size(); ++zone) {
        if (rules.zones[zone].area.contains(map::cell_of(point))) return static_cast<uint16_t>(zone);
    }
    return Memory::kNoZone;
}

void wake(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents, uint16_t patrol) {
    minds.brains.resize(world.bodies.size());
    minds.memories.resize(world.bodies.size());
    minds.calm.resize(world.bodies.size());
    if (minds.programs[world.bodies[slot].kind].senses.uses_threat) minds.threats.resize(world.bodies.size());
    minds.memories[slot] = {.patrol = patrol, .zone = zone_at(*world.rules, world.bodies[slot].position)};
    minds.brains[slot] = {.home = world.bodies[slot].position, .heading = world.bodies[slot].facing};
    start_over(minds, world, slot, intents);
}

void start_over(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents) {
    const Troop troop{world, minds, intents, minds.programs[world.bodies[slot].kind]};
    Plan plan{.slot = slot};
    enter(troop, plan, troop.program.initial, {});
    troop.amend(plan, [&](Monster& monster) {
        monster.brain.entered = world.tick - monster.random().below(monster.program.stagger);
    });
}

void forget(Minds& minds, const sim::World& world, Slot slot) {
    const EntityId summoner = minds.memories[slot].summoner;
    if (world.exists(summoner)) --minds.memories[summoner.slot].minions;
    release(minds.routes, minds.brains[slot].route);
    minds.brains[slot] = {};
    minds.memories[slot] = {};
    if (slot < minds.threats.size()) minds.threats[slot] = {};
    minds.sleepless.set(slot, false);
}

void rouse(Minds& minds, Slot slot) {
    minds.sleepless.set(slot, true);
    if (slot < minds.calm.size()) minds.calm[slot] = 0;
}

}  // namespace lair::ai
