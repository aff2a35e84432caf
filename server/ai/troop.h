// Monsters of one kind in one state think together, a step at a time. Each fact and action is compiled into a
// loop over them, which pays once for the call and whose branches the processor guesses right.
#pragma once

#include <algorithm>
#include <span>

#include "ai/monster.h"

namespace lair::ai {

struct Troop {
    const sim::World& world;
    Minds& minds;
    sim::Intents& intents;
    const Program& program;
    const sim::Body* const bodies = world.bodies.data();
    Brain* const brains = minds.brains.data();

    Monster member(Slot slot) const {
        return {world, minds, intents, slot, bodies[slot], brains[slot], program};
    }

    // Calls act(Monster&), and takes what it decides into the plan.
    template <class Act>
    void amend(Plan& plan, Act act) const {
        Monster monster = member(plan.slot);
        monster.step = plan.step;
        monster.buttons = plan.buttons;
        monster.draws = plan.draws;
        act(monster);
        plan = {monster.step, plan.slot, monster.draws, monster.buttons};
    }
};

// `Fact` and `Action` are lambdas without captures.

template <class Fact>
[[gnu::flatten]] void check_bound(const Troop& shared, const Bound& shared_bound, std::span<Doubt> doubts) {
    // Copies, which no store can change, stay in registers.
    const Troop troop = shared;
    const Bound bound = shared_bound;
    for (Doubt& doubt : doubts) {
        const Value value = Fact{}(troop.member(doubt.slot), bound.argument);
        if (value < bound.least || value > bound.most) [[unlikely]]
            doubt.failing = std::min(doubt.failing, bound.first_rule);
    }
}

template <class Action>
[[gnu::flatten]] void act_together(const Troop& shared, std::span<Plan> plans, Arguments arguments) {
    const Troop troop = shared;
    for (Plan& plan : plans) troop.amend(plan, [&](Monster& monster) { Action{}(monster, arguments); });
}

inline void run(const Troop& troop, std::span<Plan> plans, std::span<const Call> calls) {
    for (const Call& call : calls) call.action(troop, plans, call.arguments);
}

}  // namespace lair::ai
