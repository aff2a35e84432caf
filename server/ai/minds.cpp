#include "ai/minds.h"

#include <algorithm>

#include "ai/condition.h"
#include "ai/leeway.h"
#include "ai/monster.h"
#include "core/prefetch.h"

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
    monster.minds.calm[monster.slot] = 0;
    if (state.ignores_players) monster.brain.target = {};
    if (state.ignores_players && monster.program.senses.uses_threat) monster.minds.threats[monster.slot] = {};
    release(monster.minds.routes, monster.brain.route);
    monster.minds.sleepless.set(monster.slot, !state.may_sleep || monster.minds.sleep_distance == Fixed{});
    monster.command(
        {.type = sim::Command::Type::kShowState, .value = state.shown_as, .amount = state.invulnerable});
}

// Conditions have no side effects, so running one again gives its reasons, and the many rules that do not
// fire pay nothing for the trace.
[[gnu::noinline]] Transition begin_transition(const Monster& monster, uint16_t rule) {
    const Program& program = monster.program;
    Transition transition{monster.world.tick, monster.body.serial, monster.body.kind, rule,
                          monster.brain.state};
    LastFact last;
    holds(program.conditions, program.rules[rule].first_test, monster, monster.world.rules->tick_rate, last,
          [&](int32_t test, Value left, Value right) {
              auto& reasons = transition.reasons;
              if (transition.reason_count == reasons.size()) {
                  std::rotate(reasons.begin(), reasons.begin() + 1, reasons.end());
                  --transition.reason_count;
              }
              reasons[transition.reason_count++] = {test, left, right};
          });
    return transition;
}

void fire(Monster& monster, uint16_t rule_index) {
    const Rule& rule = monster.program.rules[rule_index];
    Transition transition = begin_transition(monster, rule_index);
    run(monster, rule.calls);
    enter(monster, rule.to, monster.program.states[transition.from].lineage);
    transition.to = monster.brain.state;
    monster.minds.trace.add(transition);
}

// Says whether one of them held.
[[gnu::noinline]] bool fire_first(Monster& monster, std::span<const uint16_t> rules) {
    const Program& program = monster.program;
    const int32_t tick_rate = monster.world.rules->tick_rate;
    LastFact last;
    for (const uint16_t rule : rules) {
        if (holds(program.conditions, program.rules[rule].first_test, monster, tick_rate, last,
                  [](auto...) {})) {
            fire(monster, rule);
            return true;
        }
    }
    return false;
}

// Whether a player is in range of its senses and, if it has a target, nearer than that.
[[gnu::always_inline]] inline bool has_nearer_player(const Monster& monster) {
    const Vec2 eye = monster.body.position;
    const Slot held = monster.brain.target.slot;
    return monster.minds.nearby.any_of(eye, [&](const Nearby::Find& find) {
        if (find.player == held) return false;
        const Squared distance = distance_squared(eye, find.position);
        return distance <= squared(monster.program.senses.range) &&
               (!monster.brain.target || distance < distance_squared(eye, monster.target()->position));
    });
}

// Drops a target that is gone, and takes one by threat or by sight.
[[gnu::always_inline]] inline void choose_target(Monster& monster, const State& state) {
    const Brain& brain = monster.brain;
    if (brain.target && !monster.can_target(brain.target)) [[unlikely]]
        monster.drop_target();
    if (state.ignores_players || !monster.body.is_living()) return;
    if (monster.program.senses.uses_threat) follow_threat(monster);
    if (has_nearer_player(monster)) notice_players(monster);
}

// Says whether one fired.
[[gnu::always_inline]] inline bool try_rules(Monster& monster, const State& state) {
    Minds& minds = monster.minds;
    choose_target(monster, state);
    const uint32_t failing = minds.skips_settled ? count_failing(state.leeway, monster) : 0;
    if (failing != state.rules.size() && fire_first(monster, std::span(state.rules).subspan(failing)))
        return true;
    // One that was roused goes back to sleep.
    if (minds.sleep_distance != Fixed{} && state.may_sleep) minds.sleepless.set(monster.slot, false);
    // Twice, because a fact such as `was_hit` holds for one tick after the disturbance.
    uint8_t& calm = minds.calm[monster.slot];
    calm = monster.brain.target ? 0 : static_cast<uint8_t>(std::min(calm + 1, 2));
    return false;
}

[[gnu::always_inline]] inline void think(Minds& minds, const sim::World& world, sim::Intents& intents,
                                         Slot slot) {
    Monster monster{world, minds, intents, slot};
    const sim::Body& body = monster.body;
    const Brain& brain = monster.brain;
    const State* state = &monster.program.states[brain.state];
    const bool is_settled = minds.calm[slot] == 2 && world.tick - brain.entered < state->settled_for &&
                            minds.skips_settled && !has_nearer_player(monster);
    if (!is_settled && try_rules(monster, *state)) state = &monster.program.states[brain.state];
    if (!body.is_living()) return;
    run(monster, state->each_tick);
    if (monster.step != Vec2{} || monster.buttons != 0 || brain.heading != body.facing) {
        intents.moves.push_back({slot, monster.step, brain.heading, monster.buttons, brain.target});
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
    Monster monster{world, minds, intents, slot};
    enter(monster, monster.program.initial, {});
    monster.brain.entered = world.tick - monster.random().below(monster.program.stagger);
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

void decide(Minds& minds, const sim::World& world, sim::Intents& intents) {
    minds.calm.resize(world.bodies.size());
    Fixed furthest;
    for (const Program& program : minds.programs) furthest = std::max(furthest, program.senses.range);
    minds.nearby.rebuild(world, furthest);
    find_awake(minds, world);
    constexpr size_t kAhead = 8;
    const std::span<const Memory> memories = minds.memories;
    minds.awake.for_each([&](Slot slot) {
        // Only those on their way somewhere read this, too irregularly for it to arrive by itself.
        if (slot + kAhead < memories.size()) prefetch(&memories[slot + kAhead].progress_at, 1);
        think(minds, world, intents, slot);
    });
}

void decide_for_the_dead(Minds& minds, const sim::World& world, sim::Intents& intents) {
    for (const EntityId id : world.fallen) {
        if (!world.exists(id) || world.bodies[id.slot].role != sim::Role::kMonster) continue;
        Monster monster{world, minds, intents, id.slot};
        try_rules(monster, monster.program.states[monster.brain.state]);
    }
}

}  // namespace lair::ai
