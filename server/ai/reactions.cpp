#include "ai/reactions.h"

#include "map/sight.h"

namespace lair::ai {
namespace {

// Null for what is no living monster, or pays players no heed just now.
const Senses* heedful(const Minds& minds, const sim::World& world, Slot slot) {
    const sim::Body& body = world.bodies[slot];
    if (body.role != sim::Role::kMonster || !body.is_living()) return nullptr;
    const Program& program = minds.programs[body.kind];
    return program.states[minds.brains[slot].state].ignores_players ? nullptr : &program.senses;
}

void feel_hit(Minds& minds, const sim::World& world, const sim::Event& hit) {
    const Slot slot = hit.target.slot;
    if (!world.exists(hit.target)) return;
    const Senses* senses = heedful(minds, world, slot);
    if (senses != nullptr && senses->uses_threat && world.exists(hit.source)) {
        minds.threats[slot].add(hit.source, hit.amount);
    }
}

void hear(Minds& minds, const sim::World& world, const sim::Noise& noise) {
    world.for_each_within(noise.position, noise.radius, [&](Slot slot) {
        const Senses* senses = heedful(minds, world, slot);
        if (senses == nullptr || !senses->hears || minds.brains[slot].target) return;
        Memory& memory = minds.memories[slot];
        memory.heard_at = world.tick;
        memory.set_goal(noise.position);
        rouse(minds, slot);
    });
}

void answer(Minds& minds, const sim::World& world, const PackCall& call) {
    if (!world.exists(call.caller)) return;
    const Vec2 from = world.bodies[call.caller.slot].position;
    uint32_t& pack = minds.memories[call.caller.slot].pack;
    if (pack == 0) pack = ++minds.last_pack;
    world.for_each_within(from, call.radius, [&](Slot slot) {
        const Senses* senses = heedful(minds, world, slot);
        if (slot == call.caller.slot || senses == nullptr || !senses->answers_calls) return;
        if (!map::line_is_clear(*world.grid, from, world.bodies[slot].position)) return;
        Memory& memory = minds.memories[slot];
        // Two that notice a player in the same tick call each other, and must end up in one pack.
        if (memory.pack == 0) memory.pack = pack;
        if (minds.brains[slot].target || !world.is_living(call.target)) return;
        minds.brains[slot].target = call.target;
        memory.called_at = world.tick;
        memory.note_target_at(world.bodies[call.target.slot].position, world.tick);
        rouse(minds, slot);
    });
}

}  // namespace

void notice_changes(Minds& minds, const sim::World& world) {
    for (const sim::Event& event : world.events) {
        if (event.type != sim::kHit && event.type != sim::kHeal && event.type != sim::kDeath) continue;
        if (world.exists(event.target) && world.bodies[event.target.slot].role == sim::Role::kMonster)
            rouse(minds, event.target.slot);
    }
}

void react(Minds& minds, const sim::World& world) {
    notice_changes(minds, world);
    for (const sim::Event& event : world.events) {
        if (event.type == sim::kHit) feel_hit(minds, world, event);
    }
    for (const sim::Noise& noise : world.noises) hear(minds, world, noise);
    for (const PackCall& call : minds.calls) answer(minds, world, call);
    minds.calls.clear();
    minds.disbanded.swap(minds.disbanding);
    minds.disbanding.clear();
}

}  // namespace lair::ai
