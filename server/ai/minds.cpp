#include "ai/minds.h"

#include <algorithm>

#include "ai/condition.h"
#include "ai/monster.h"

namespace lair::ai {
namespace {

void run(Monster& monster, const std::vector<Call>& calls) {
    for (const Call& call : calls) call.action(monster, call.arguments);
}

StateIndex choose(Monster& monster, const std::vector<Choice>& choices) {
    uint32_t total = 0;
    for (const Choice& choice : choices) total += choice.weight;
    uint32_t roll = monster.random().below(total);
    for (const Choice& choice : choices) {
        if (roll < choice.weight) return choice.state;
        roll -= choice.weight;
    }
    return choices.back().state;
}

// Enters `to`, the parents of it that are not in `current`, and children down to one without choices.
void enter(Monster& monster, StateIndex to, std::span<const StateIndex> current) {
    const std::vector<State>& states = monster.program.states;
    for (const StateIndex outer : states[to].lineage) {
        if (outer == to || std::find(current.begin(), current.end(), outer) == current.end()) {
            run(monster, states[outer].on_entry);
        }
    }
    while (!states[to].choices.empty()) {
        to = choose(monster, states[to].choices);
        run(monster, states[to].on_entry);
    }
    const State& state = states[to];
    monster.brain.state = to;
    monster.brain.entered = monster.world.tick;
    if (state.ignores_players) monster.brain.target = {};
    release(monster.minds.routes, monster.brain.route);
    monster.minds.sleepless.set(monster.slot, !state.may_sleep || monster.minds.sleep_distance == Fixed{});
    monster.command(
        {.type = sim::Command::Type::kShowState, .value = state.shown_as, .amount = state.invulnerable});
}

void fire(Monster& monster, uint16_t rule_index) {
    const Program& program = monster.program;
    const Rule& rule = program.rules[rule_index];
    Transition transition{monster.world.tick, monster.body.serial, monster.body.kind, rule_index,
                          monster.brain.state};
    // Conditions have no side effects, so running this one again gives its reasons, and the many rules
    // that do not fire pay nothing for the trace.
    LastFact last;
    holds(program.conditions, rule.first_test, monster, monster.world.rules->tick_rate, last,
          [&](int32_t test, Value left, Value right) {
              auto& reasons = transition.reasons;
              if (transition.reason_count == reasons.size()) {
                  std::rotate(reasons.begin(), reasons.begin() + 1, reasons.end());
                  --transition.reason_count;
              }
              reasons[transition.reason_count++] = {test, left, right};
          });
    run(monster, rule.calls);
    enter(monster, rule.to, program.states[transition.from].lineage);
    transition.to = monster.brain.state;
    monster.minds.trace.add(transition);
}

void think(Monster& monster) {
    const Program& program = monster.program;
    Brain& brain = monster.brain;
    if (brain.target && !monster.world.is_living(brain.target)) brain.target = {};
    if (monster.minds.nearby.first[monster.slot] != 0) notice_players(monster);
    LastFact last;
    const int32_t tick_rate = monster.world.rules->tick_rate;
    for (const uint16_t rule : program.states[brain.state].rules) {
        if (holds(program.conditions, program.rules[rule].first_test, monster, tick_rate, last,
                  [](auto...) {})) {
            fire(monster, rule);
            break;
        }
    }
    if (!monster.body.is_living()) return;
    run(monster, program.states[brain.state].each_tick);
    if (monster.step != Vec2{} || monster.buttons != 0 || brain.heading != monster.body.facing) {
        monster.intents.moves.push_back(
            {monster.slot, monster.step, brain.heading, monster.buttons, brain.target});
    }
}

void find_awake(Minds& minds, const sim::World& world) {
    minds.awake = minds.sleepless;
    if (minds.sleep_distance == Fixed{}) return;
    for (const Slot player : world.players) {
        world.for_each_within(world.bodies[player].position, minds.sleep_distance, [&](Slot slot) {
            if (world.bodies[slot].role == sim::Role::kMonster) minds.awake.set(slot, true);
        });
    }
}

}  // namespace

void wake(Minds& minds, const sim::World& world, Slot slot, sim::Intents& intents) {
    minds.brains.resize(world.bodies.size());
    minds.brains[slot] = {.home = world.bodies[slot].position, .heading = world.bodies[slot].facing};
    Monster monster{world, minds, intents, slot};
    enter(monster, monster.program.initial, {});
    monster.brain.entered = world.tick - monster.random().below(monster.program.stagger);
}

void forget(Minds& minds, Slot slot) {
    release(minds.routes, minds.brains[slot].route);
    minds.brains[slot] = {};
    minds.sleepless.set(slot, false);
}

void decide(Minds& minds, const sim::World& world, sim::Intents& intents) {
    Fixed furthest;
    for (const Program& program : minds.programs) furthest = std::max(furthest, program.senses.range);
    find_nearby(minds.nearby, world, furthest);
    find_awake(minds, world);
    minds.awake.for_each([&](Slot slot) {
        Monster monster{world, minds, intents, slot};
        think(monster);
    });
}

}  // namespace lair::ai
